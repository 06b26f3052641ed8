//! Moving boxes and circles through a map. There are no forces here: a game says how far, and learns what happened.
//!
//! The four responses are those of Enrique García's bump.lua.

mod body;
mod cells;
mod convex;
mod hull;
mod objects;
mod queries;
mod triggers;

use kurbo::{Point, Rect, Vec2};

pub use body::{Body, Contact, Motion, Obstacle, Response, Solid};
use cells::{Edge, SolidTiles};
use convex::Impact;
use hull::Hull;
use objects::SolidObjects;
pub use queries::Piece;
pub use triggers::{Trigger, Triggers};

use crate::{Grid, Map, ObjectRef, TileRef, Wrap};

/// A move ends after this many slides or bounces, wherever it has got to.
const MOST_DEFLECTIONS: usize = 64;
/// A move is searched in stretches of at most this many cells, so that it stops looking at the first wall.
const STRETCH: f64 = 4.;
/// How far along a side, in pixels, to look whether it is in the open.
const PROBE: f64 = 1e-3;
/// A longer move, in pixels, is cut to this. It is longer than any map.
const LONGEST: f64 = 1e13;
const MOST_LAPS: f64 = 64.;

type TileRule = Box<dyn Fn(&TileRef) -> Solid + Send + Sync>;
type ObjectRule = Box<dyn Fn(&ObjectRef) -> Solid + Send + Sync>;

/// What is solid in a map, by a game's own rules. Hidden layers count, with their offsets; parallax does not.
///
/// ```
/// # use tilewright::{Body, Collider, Map, Orientation, Point, Tileset};
/// # let mut map = Map::new(Orientation::Orthogonal, (50, 50), (8, 8));
/// # let wall = map.tilesets.add(Tileset::default()).tile(3);
/// # map.add_tile_layer("Walls").fill(tilewright::CellRect::new((4, 0), (1, 8)), wall);
/// let walls = Collider::new(&map, |tile| (3..=11).contains(&tile.id()));
/// let hero = Body::rect((100.0, 100.0), (20.0, 20.0));
/// let moved = walls.slide(hero, (500.0, 40.0));
/// assert_eq!(moved.body.center, Point::new(190.0, 140.0)); // Against the wall, and still 40 further down.
/// ```
pub struct Collider {
    tile_rule: Option<TileRule>,
    object_rule: Option<ObjectRule>,
    has_edge: bool,
    tiles: SolidTiles,
    objects: SolidObjects,
    edge: Option<Edge>,
    grid: Grid,
    /// These two are in pixels.
    stretch: f64,
    longest: f64,
}

/// The first thing that a move meets so far.
type Nearest = Option<(Impact, Obstacle, bool)>;

impl Collider {
    /// The tiles that `rule` calls [`Solid`].
    pub fn new<S: Into<Solid>>(map: &Map, rule: impl Fn(&TileRef) -> S + Send + Sync + 'static) -> Self {
        Self { tile_rule: Some(Box::new(move |tile| rule(tile).into())), ..Self::empty(map) }.synced(map)
    }

    /// Nothing, to add objects or the edge to.
    pub fn empty(map: &Map) -> Self {
        let (tile_rule, object_rule, has_edge, tiles, objects, edge) = Default::default();
        Self { tile_rule, object_rule, has_edge, tiles, objects, edge, grid: map.grid(), stretch: 0., longest: 0. }
            .synced(map)
    }

    /// Adds the objects that `rule` calls solid. A polyline is a thin wall.
    pub fn with_objects<S: Into<Solid>>(
        self,
        map: &Map,
        rule: impl Fn(&ObjectRef) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            object_rule: Some(Box::new(move |object| rule(object).into())),
            objects: SolidObjects::default(),
            ..self
        }
        .synced(map)
    }

    /// Adds the edges of the map, where it has any.
    pub fn with_edge(self, map: &Map) -> Self {
        Self { has_edge: true, ..self }.synced(map)
    }

    /// Catches up with edits to the map. It looks only at what changed, so call it every frame.
    pub fn sync(&mut self, map: &Map) {
        self.sync_noting_objects(map);
    }

    /// Returns whether any solid object may have changed.
    pub(crate) fn sync_noting_objects(&mut self, map: &Map) -> bool {
        self.grid = map.grid();
        self.tile_rule.iter().for_each(|rule| self.tiles.sync(map, rule));
        let have_objects_changed = self.object_rule.as_ref().is_some_and(|rule| self.objects.sync(map, rule));
        if self.has_edge && self.edge.as_ref().is_none_or(|edge| *edge.grid() != self.grid) {
            self.edge = Edge::of(map);
        }
        self.longest =
            if self.grid.wrap() == Wrap::NONE { LONGEST } else { MOST_LAPS * map.bounds().size().max_side() };
        self.stretch = STRETCH * self.tiles.smallest_cell().min(self.grid.cell_size().to_size().min_side());
        have_objects_changed
    }

    /// Moves `body` by `motion`, sliding along whatever it meets.
    pub fn slide(&self, body: Body, motion: impl Into<Vec2>) -> Motion {
        self.move_body(body, motion, |_| Response::Slide)
    }

    /// Moves `body` by `motion`, and asks `respond` what to do at each contact. At no speed does it pass anything unasked.
    ///
    /// A body that begins inside an obstacle may leave it. If it pushes deeper, it is put out on the nearest side where
    /// that is free, and otherwise stays.
    ///
    /// A move or a ray goes at most 64 times round a wrapped map.
    pub fn move_body(
        &self,
        mut body: Body,
        motion: impl Into<Vec2>,
        mut respond: impl FnMut(&Contact) -> Response,
    ) -> Motion {
        let (mut left, mut contacts) = (self.shortened(motion.into()), Vec::<(Contact, Response)>::new());
        let (mut crossed, mut deflections, mut sliding_on) = (rustc_hash::FxHashSet::default(), 0, None::<Vec2>);
        // On an axis that nothing blocks, the end is just the start plus the motion, with no rounding on the way.
        let (mut goal, keep) =
            (body.center + left, |goal: f64, deflected: f64, normal: f64| if normal == 0. { goal } else { deflected });
        while left != Vec2::ZERO && deflections < MOST_DEFLECTIONS {
            let Some((impact, obstacle, is_one_way)) =
                self.first_impact(&body, left, &|obstacle| crossed.contains(obstacle))
            else {
                body.center = goal;
                break;
            };
            let impact = Impact { normal: self.exposed_normal(body, &impact), ..impact };
            body.center = impact.end;
            let contact = Contact { obstacle, normal: impact.normal, position: body.center, is_one_way };
            let response = respond(&contact);
            contacts.push((contact, response));
            let freed = body.at(body.center + impact.normal * impact.depth);
            if impact.depth > 0. && response != Response::Cross && !self.is_blocked(freed) {
                body = freed;
            }
            left = response.apply(left * (1. - impact.time), impact.normal);
            goal = if response == Response::Cross {
                goal
            } else {
                Point::new(
                    keep(goal.x, body.center.x + left.x, impact.normal.x),
                    keep(goal.y, body.center.y + left.y, impact.normal.y),
                )
            };
            match response {
                Response::Cross => _ = crossed.insert(obstacle),
                // In a corner, a slide along one wall leads back into the other.
                Response::Slide if impact.time == 0. && sliding_on.is_some_and(|wall| left.dot(wall) < 0.) => break,
                _ => {
                    (deflections, sliding_on) =
                        (deflections + 1, (response == Response::Slide).then_some(impact.normal))
                }
            }
        }
        Motion { body, contacts }
    }

    /// `motion` if it is sane, and otherwise what can be made of it.
    #[inline]
    fn shortened(&self, motion: Vec2) -> Vec2 {
        let motion = Vec2::new(motion.x.clamp(-f64::MAX, f64::MAX), motion.y.clamp(-f64::MAX, f64::MAX));
        match motion.x.abs().max(motion.y.abs()) {
            _ if motion.is_nan() => Vec2::ZERO,
            length if length > self.longest => motion * (self.longest / length),
            _ => motion,
        }
    }

    fn synced(mut self, map: &Map) -> Self {
        self.sync(map);
        self
    }

    /// Of the two sides at a corner, one may be a joint inside a wall, and a body that slid along that would snag.
    #[inline]
    fn exposed_normal(&self, body: Body, impact: &Impact) -> Vec2 {
        let is_buried = |other: &Vec2| {
            let along = impact.normal.turn_90();
            self.is_blocked(body.at(impact.end - along * PROBE.copysign(along.dot(*other))))
        };
        impact.other_normal.filter(is_buried).unwrap_or(impact.normal)
    }

    #[inline]
    fn visit_cells(&self, area: Rect, visit: &mut impl FnMut(&Hull, Point, Obstacle)) {
        self.tiles.visit(area, visit);
        self.edge.iter().for_each(|edge| edge.visit(area, visit));
    }

    #[inline]
    fn first_impact(&self, body: &Body, motion: Vec2, is_ignored: &impl Fn(&Obstacle) -> bool) -> Nearest {
        let nearest = std::cell::Cell::new(None::<(Impact, Obstacle, bool)>);
        let length = motion.x.abs() + motion.y.abs();
        let mut visit = |hull: &Hull, origin: Point, obstacle| {
            let local = body.at(body.center - origin.to_vec2());
            for impact in hull.sweep(&local, motion, || !self.overlaps(*body).is_empty()) {
                if nearest.get().is_none_or(|(best, ..)| impact.time < best.time) && !is_ignored(&obstacle) {
                    let end = impact.end + origin.to_vec2();
                    nearest.set(Some((Impact { end, ..impact }, obstacle, hull.is_one_way)));
                }
            }
        };
        let swept = |from: f64, to: f64| (body.bounds() + motion * from).union(body.bounds() + motion * to);
        self.objects.visit(swept(0., 1.), &mut visit);
        if length <= self.stretch {
            self.visit_cells(swept(0., 1.), &mut visit);
            return nearest.get();
        }
        let mut stretches = vec![(0., 1.)];
        while let Some((from, to)) =
            stretches.pop().filter(|&(from, _)| nearest.get().is_none_or(|(best, ..)| from <= best.time))
        {
            let area = swept(from, to);
            if (to - from) * length <= self.stretch {
                self.visit_cells(area, &mut visit);
            } else if self.tiles.may_touch(area)
                || self.edge.as_ref().is_some_and(|edge| edge.strips(area).next().is_some())
            {
                stretches.extend([(f64::midpoint(from, to), to), (from, f64::midpoint(from, to))]);
            }
        }
        nearest.get()
    }
}

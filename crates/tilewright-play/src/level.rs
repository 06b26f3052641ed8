//! All that is worked out from a map before it is played. An edit makes a new one.

use rustc_hash::{FxHashMap, FxHashSet};
use tilewright::conventions::{HAZARD, LADDER, Role};
use tilewright::{
    Body, Collider, LayerId, Map, Navigator, Object, ObjectId, ObjectRef, Obstacle, Rect, Scene, Shape, Size, Solid,
    Vec2,
};

use crate::actor::Actor;
use crate::modes::Court;
use crate::{Mode, look, survey};

pub(crate) struct Level {
    /// As it was given, but with each actor an object of its own.
    pub(crate) source: Map,
    /// As it is played: see [`dressed`].
    pub(crate) map: Map,
    pub(crate) mode: Mode,
    pub(crate) cell: Size,
    /// The side of a square as large as a cell.
    pub(crate) unit: f64,
    /// Around its cells and its actors.
    pub(crate) bounds: Rect,
    /// Those with roles.
    pub(crate) actors: Vec<Actor>,
    /// An empty layer, for what play draws.
    pub(crate) stage: LayerId,
    pub(crate) walls: Collider,
    pub(crate) hazards: Collider,
    pub(crate) ladders: Collider,
    /// Where costs matter.
    pub(crate) navigator: Option<Navigator>,
    pub(crate) court: Option<Court>,
    roles: Collider,
    actor_by_id: FxHashMap<ObjectId, usize>,
}

impl Level {
    pub(crate) fn new(source: &Map, mode: Mode) -> Self {
        let source = &source.cast();
        let cell = source.grid().cell_size().to_size();
        let in_reach = layers_in_reach(source);
        // A pickup that cannot be seen would keep the goal shut.
        let counts = |found: &ObjectRef, role| {
            role != Role::Pickup || (found.object.visible && in_reach.contains(&found.layer.id))
        };
        let with_roles = source.object_refs().filter(|found| found.role().is_some_and(|role| counts(found, role)));
        let actors = Vec::from_iter(with_roles.map(Actor::of));
        let start = actors.iter().find(|actor| actor.is(Role::Start));
        let mut map = dressed(source, mode);
        let stage = look::add_stage(&mut map, mode, start);
        let court = (mode == Mode::Bricks).then(|| Court::build(source, &mut map, start, in_reach));
        let walls = match (mode, &court) {
            (_, Some(court)) => court.walls(&map),
            (Mode::TopDown, _) => Collider::by_convention(&map).with_edge(&map),
            (Mode::Platformer, _) => walls_and_ladders(&map),
            // A route minds the tiles.
            _ => Collider::empty(&map).with_objects(&map, |object| object.solid()),
        };
        let areas = |is_used, property| if is_used { survey::areas(&map, property) } else { Collider::empty(&map) };
        let needs_costs = mode == Mode::Click || (mode == Mode::TopDown && survey::has_costs(&map));
        Self {
            source: source.clone(),
            mode,
            cell,
            unit: cell.area().sqrt(),
            bounds: actors
                .iter()
                .map(|actor| actor.bounds)
                .filter(Rect::is_finite)
                .fold(source.bounds(), |a, b| a.union(b)),
            stage,
            walls,
            hazards: areas(!matches!(mode, Mode::Click | Mode::Tour), HAZARD),
            ladders: areas(mode == Mode::Platformer, LADDER),
            navigator: needs_costs.then(|| survey::navigator(&map)),
            court,
            roles: Collider::empty(&map).with_objects(&map, |object| object.role().is_some()),
            actor_by_id: actors.iter().enumerate().map(|(index, actor)| (actor.object.id, index)).collect(),
            actors,
            map,
        }
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(move |actor| actor.is(role))
    }

    /// Any object, as a door may lead to one that has no role.
    pub(crate) fn object(&self, id: ObjectId) -> Option<Actor> {
        self.source.object_refs().find(|found| found.object.id == id).map(Actor::of)
    }

    /// The actors whose outlines overlap `body`.
    pub(crate) fn actors_over(&self, body: Body) -> impl Iterator<Item = &Actor> {
        self.roles.overlaps(body).into_iter().filter_map(|obstacle| match obstacle {
            Obstacle::Object { id, .. } => self.actors.get(*self.actor_by_id.get(&id)?),
            _ => None,
        })
    }

    /// Those of them that a player there has reached. From above, a tall one is not reached by passing behind it.
    pub(crate) fn actors_met(&self, body: Body) -> impl Iterator<Item = &Actor> {
        let grid = self.map.grid();
        let cell_of = move |point| grid.normalize(grid.cell_at(point));
        self.actors_over(body).filter(move |actor| match self.mode {
            _ if actor.object.tile().is_none() => true,
            Mode::Click => cell_of(actor.spot.center) == cell_of(body.center),
            Mode::TopDown => {
                body.feet().y > grid.nearest_copy(actor.spot.center, body.center).y - self.cell.height / 2.
            }
            _ => true,
        })
    }

    pub(crate) fn hurts(&self, body: Body) -> bool {
        // A graze is forgiven.
        self.hazards.is_blocked(Body::rect(body.center, body.bounds().size() * 0.7))
    }
}

/// The layers that show, and are where they show.
fn layers_in_reach(map: &Map) -> FxHashSet<LayerId> {
    let shown = Scene::new(map, Default::default()).layers.into_iter();
    shown.filter(|layer| layer.parallax == Vec2::splat(1.)).map(|layer| layer.id).collect()
}

/// Without what only a designer should see, and with an area for each actor that is only a point.
fn dressed(source: &Map, mode: Mode) -> Map {
    let (mut map, grid) = (source.clone(), source.grid());
    let side =
        grid.object_motion(grid.center((1, 0)) - grid.center((0, 0))).length().min(grid.cell_size().height.into());
    map.hide_markup();
    map.visit_layers_mut(|layer| {
        let own = layer.clone();
        let role = |object: &Object| source.object_ref(&own, object).role();
        let is_marker = |object: &Object| object.is_sizeless() && role(object).is_some();
        let is_unseen =
            |object: &Object| is_marker(object) || (mode != Mode::Tour && role(object) == Some(Role::Start));
        layer.objects_mut().into_iter().for_each(|objects| {
            objects.update(is_unseen, |object| {
                object.visible = false;
                if is_marker(object) {
                    (object.shape, object.size, object.rotation) = (Shape::Ellipse, Size::new(side, side) * 0.8, 0.);
                    object.position -= Vec2::splat(side * 0.4);
                }
            })
        });
    });
    map
}

/// A ladder is a one-way platform too, so that its top can be stood on.
fn walls_and_ladders(map: &Map) -> Collider {
    let either = |solid: Solid, ladder: Solid| if ladder == Solid::No { solid } else { Solid::OneWay };
    Collider::new(map, move |tile| either(tile.solid(), tile.area(LADDER)))
        .with_objects(map, move |object| either(object.solid(), object.area(LADDER)))
}

//! Rays and overlaps: asking what is there, without moving anything.

use kurbo::{Point, Rect, Vec2};

use super::Collider;
use super::body::{Body, Contact, Form, Obstacle};
use super::convex::SKIN;
use super::hull::Hull;
use crate::{Adjacency, Cell, CellRect};

/// A convex part of an obstacle.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Its corners in the world, clockwise. A thin wall has two.
    pub corners: Vec<Point>,
    /// Whether it is [`Solid::OneWay`](crate::Solid::OneWay).
    pub is_one_way: bool,
}

impl Collider {
    /// What a ray from `from` to `to` meets first. One that begins inside an obstacle meets it at once.
    pub fn cast_ray(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<Contact> {
        // Thick enough not to slip between two tiles.
        let (from, thickness) = (from.into(), Vec2::splat(4. * SKIN));
        let ray = Body { center: from, form: Form::Box(thickness) };
        let motion = self.shortened(to.into() - from);
        let mut inside = None;
        self.visit_overlaps(&ray, &mut |obstacle, hull| inside = inside.or((!hull.is_one_way).then_some(obstacle)));
        if let Some(obstacle) = inside {
            return Some(Contact {
                obstacle,
                normal: -motion / motion.length().max(f64::MIN_POSITIVE),
                position: from,
                is_one_way: false,
            });
        }
        let (impact, obstacle, is_one_way) = self.first_impact(&ray, motion, &|_| false)?;
        Some(Contact { obstacle, normal: self.exposed_normal(ray, &impact), position: impact.end, is_one_way })
    }

    /// Whether `body` overlaps anything that would stop it from every side. Touching is not overlapping.
    pub fn is_blocked(&self, body: Body) -> bool {
        let mut is_blocked = false;
        self.visit_overlaps(&body, &mut |_, hull| is_blocked |= !hull.is_one_way);
        is_blocked
    }

    /// Everything that `body` overlaps, each once, one-way platforms too.
    pub fn overlaps(&self, body: Body) -> Vec<Obstacle> {
        let (mut found, mut met) = (Vec::new(), rustc_hash::FxHashSet::default());
        self.visit_overlaps(&body, &mut |obstacle, _| found.extend(met.insert(obstacle).then_some(obstacle)));
        found
    }

    /// The cells of `area`, on the map's grid, whose middle half is blocked.
    pub fn blocked_cells(&self, area: CellRect) -> Vec<Cell> {
        self.cells_near_obstacles(area).filter(|&cell| self.blocks(cell)).collect()
    }

    /// The pieces of the tiles and objects that touch `area`, for showing what is solid.
    pub fn pieces(&self, area: Rect) -> Vec<Piece> {
        let mut found = Vec::new();
        let mut visit = |hull: &Hull, origin: Point, _| {
            let near = hull.pieces.iter().filter(|piece| (piece.bounds + origin.to_vec2()).overlaps(area));
            found.extend(near.map(|piece| Piece {
                corners: piece.corners.iter().map(|corner| origin + corner.to_vec2()).collect(),
                is_one_way: hull.is_one_way,
            }));
        };
        self.objects.visit(area, &mut visit);
        self.tiles.visit(area, &mut visit);
        found
    }

    /// The steps from cells of `area` that something too thin to block a cell is in the way of.
    pub(crate) fn barred_steps(&self, area: CellRect) -> impl Iterator<Item = [Cell; 2]> {
        let is_barred = |&[from, to]: &[Cell; 2]| {
            let start = self.grid.center(from);
            let end = self.grid.nearest_copy(self.grid.center(to), start);
            // Whether a step may graze the corner of a blocked cell is for the navigator's moves to say.
            let beside = [-1e-3, 1e-3].map(|side| start.midpoint(end) + (end - start).turn_90() * side);
            self.cast_ray(start, end).is_some_and(|contact| !contact.is_one_way)
                && !self.blocks(to)
                && !beside.into_iter().any(|point| self.blocks(self.grid.cell_at(point)))
        };
        let open = self.cells_near_obstacles(area).filter(|&cell| !self.blocks(cell));
        let steps = open.flat_map(|from| self.grid.neighbors(from, Adjacency::Corners).map(move |to| [from, to]));
        steps.filter(is_barred).flat_map(|[from, to]| [[from, to], [to, from]])
    }

    /// An area that holds every cell that a solid object touches.
    pub(crate) fn cells_around_objects(&self) -> CellRect {
        self.objects.bounds().map_or_else(CellRect::default, |bounds| self.grid.cells_around(bounds))
    }

    fn blocks(&self, cell: Cell) -> bool {
        self.is_blocked(Body::rect(self.grid.center(cell), self.grid.cell_size().to_size() / 2.))
    }

    /// Those whose boxes touch anything. Halving the area skips the empty parts.
    fn cells_near_obstacles(&self, area: CellRect) -> impl Iterator<Item = Cell> {
        let mut parts = vec![area];
        std::iter::from_fn(move || {
            loop {
                let part @ CellRect { min, max } = parts.pop()?;
                let size = part.size();
                if part.is_empty() || !self.is_blocked(self.grid.bounds(part).inflate(1e-3, 1e-3).into()) {
                    continue;
                } else if size.area() == 1 {
                    return Some(min);
                }
                let (first_max, second_min) = match size.width > size.height {
                    true => [max.y, min.y].map(|y| Cell::new(min.x + size.width as i32 / 2, y)).into(),
                    false => [max.x, min.x].map(|x| Cell::new(x, min.y + size.height as i32 / 2)).into(),
                };
                parts.extend([CellRect { min: second_min, max }, CellRect { min, max: first_max }]);
            }
        })
    }

    fn visit_overlaps(&self, body: &Body, found: &mut impl FnMut(Obstacle, &Hull)) {
        let area = body.bounds();
        let mut visit = |hull: &Hull, origin: Point, obstacle| {
            if hull.overlaps(&body.at(body.center - origin.to_vec2())) {
                found(obstacle, hull);
            }
        };
        self.objects.visit(area, &mut visit);
        self.visit_cells(area, &mut visit);
        if self.edge.as_ref().is_some_and(|edge| edge.is_beyond(body.center)) {
            found(Obstacle::Edge, &Hull::default());
        }
    }
}

//! Rays and overlaps: asking what is there, without moving anything.

use kurbo::{Point, Vec2};

use super::Collider;
use super::body::{Body, Contact, Form, Obstacle};
use super::convex::SKIN;
use super::hull::Hull;
use crate::{Cell, CellRect};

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

    /// The cells of `area`, on the map's grid, whose middle half is blocked. It is how a [`Navigator`](crate::Navigator)
    /// can be told of solid objects.
    pub fn blocked_cells(&self, area: CellRect) -> Vec<Cell> {
        let (mut found, mut parts) = (Vec::new(), vec![area]);
        while let Some(part @ CellRect { min, max }) = parts.pop() {
            let (bounds, size) = (self.grid.bounds(part), part.size());
            if size.area() == 1 {
                found.extend(
                    self.is_blocked(Body::rect(self.grid.center(min), self.grid.cell_size().to_size() / 2.))
                        .then_some(min),
                );
            } else if !part.is_empty() && self.is_blocked(bounds.into()) {
                let (first_max, second_min) = match size.width > size.height {
                    true => [max.y, min.y].map(|y| Cell::new(min.x + size.width as i32 / 2, y)).into(),
                    false => [max.x, min.x].map(|x| Cell::new(x, min.y + size.height as i32 / 2)).into(),
                };
                parts.extend([CellRect { min: second_min, max }, CellRect { min, max: first_max }]);
            }
        }
        found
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

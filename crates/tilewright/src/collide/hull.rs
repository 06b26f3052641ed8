//! The solid form of a tile or an object.

use kurbo::{Affine, Ellipse, PathEl, Point, Rect, Shape as _, Vec2};

use super::body::{Body, Solid};
use super::convex::{Convex, Impact, SKIN, is_clockwise, outward, sides};
use crate::scene::{Figure, Layout};
use crate::{Cell, Object, Shape, Tile};

/// How far the polygon for a curve may be from it, in pixels.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Hull {
    pub(super) pieces: Vec<Convex>,
    /// Polygons that are not convex. Their sides are among the pieces, so these matter only to what is wholly inside.
    hollows: Vec<Vec<Point>>,
    pub(super) is_one_way: bool,
}

impl Hull {
    /// Relative to the anchor of `home`.
    pub(super) fn of_tile(layout: &Layout, tile: Tile, home: Cell, solid: Solid) -> Self {
        let grid = layout.grid();
        let mut hull = Self::of_shapes(layout, tile, solid, || layout.cell_transform(tile));
        if hull.wants_outline(solid) {
            let (cells, anchor) = (layout.tilesets.footprint(tile, home, grid), grid.anchor(home).to_vec2());
            cells.cells().for_each(|cell| hull.add(grid.outline(cell).map(|corner| corner - anchor).collect(), true));
        }
        hull
    }

    /// In the world, before the offset of its layer.
    pub(super) fn of_object(layout: &Layout, object: &Object, solid: Solid) -> Self {
        match layout.figure(object) {
            Figure::Tile(tile, quad) => {
                let own = layout.size_of(tile);
                let from_tile = quad.stretched_from(own);
                let mut hull = Self::of_shapes(layout, tile, solid, || from_tile);
                if hull.wants_outline(solid) {
                    hull.add_shape(&Object::default().sized(own), from_tile);
                }
                hull
            }
            _ => {
                let mut hull = Self { is_one_way: solid == Solid::OneWay, ..Self::default() };
                hull.add_shape(object, layout.placement(object));
                hull
            }
        }
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.pieces.iter().map(|piece| piece.bounds).reduce(|a, b| a.union(b))
    }

    /// Where a move meets each piece that stands in its way. `is_midway` tells if the body is passing through a platform.
    #[inline]
    pub(super) fn sweep(
        &self,
        body: &Body,
        motion: Vec2,
        is_midway: impl Fn() -> bool,
    ) -> impl Iterator<Item = Impact> {
        self.pieces.iter().filter_map(move |piece| {
            let impact =
                piece.sweep(body, motion).filter(|_| piece.facing.dot(motion) <= 0. || !self.overlaps(body))?;
            if !self.is_one_way {
                return Some(impact);
            }
            // The tip of a ramp counts as its top. A circle that is midway would catch on the corners at each joint.
            let normal = impact.other_normal.filter(|other| other.y < impact.normal.y).unwrap_or(impact.normal);
            let holds = normal.y < -0.3 && impact.depth == 0. && (piece.has_side(normal) || !is_midway());
            holds.then_some(Impact { normal, other_normal: None, ..impact })
        })
    }

    /// Whether the two share more than an edge.
    pub(super) fn overlaps(&self, body: &Body) -> bool {
        let crosses = |&(a, b): &(Point, Point)| {
            (a.y > body.center.y) != (b.y > body.center.y)
                && body.center.x < a.x + (body.center.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.pieces.iter().any(|piece| piece.depth(body) > 2. * SKIN)
            || self.hollows.iter().any(|corners| sides(corners).filter(crosses).count() % 2 == 1)
    }

    fn wants_outline(&self, solid: Solid) -> bool {
        solid == Solid::Full || (solid == Solid::OneWay && self.pieces.is_empty())
    }

    fn of_shapes(layout: &Layout, tile: Tile, solid: Solid, from_tile: impl Fn() -> Affine) -> Self {
        let mut hull = Self { is_one_way: solid == Solid::OneWay, ..Self::default() };
        let shapes = layout.tilesets.info(tile).filter(|_| matches!(solid, Solid::Shapes | Solid::OneWay));
        for shape in shapes.into_iter().flat_map(|info| info.collision_shapes()) {
            hull.add_shape(shape, from_tile() * layout.tile_shape_placement(tile, shape));
        }
        hull
    }

    /// `transform` places what is measured from the object's position.
    fn add_shape(&mut self, object: &Object, transform: Affine) {
        let area = object.size.to_rect().abs();
        let tolerance = TOLERANCE.max(area.size().max_side() * 1e-4);
        let path = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                return self.add(
                    points.iter().map(|&point| transform * point).collect(),
                    matches!(object.shape, Shape::Polygon(_)),
                );
            }
            _ if !area.is_finite() || area.size().max_side() > 1e12 => return,
            Shape::Ellipse if !area.is_zero_area() => Ellipse::from_rect(area).to_path(tolerance),
            Shape::Capsule if !area.is_zero_area() => {
                area.to_rounded_rect(area.size().min_side() / 2.).to_path(tolerance)
            }
            Shape::Point => Rect::ZERO.to_path(0.),
            _ => area.to_path(0.),
        };
        let mut corners = Vec::new();
        kurbo::flatten(path, tolerance, |element: PathEl| {
            corners.extend(element.end_point().map(|point| transform * point))
        });
        self.add(corners, true);
    }

    fn add(&mut self, mut corners: Vec<Point>, is_closed: bool) {
        corners.dedup_by(|a, b| a.distance(*b) < 100. * SKIN);
        if is_closed && corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < 100. * SKIN {
            corners.pop();
        }
        if corners.is_empty() || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let turns = || {
            sides(&corners)
                .zip(sides(&corners).cycle().skip(1))
                .map(|((a, b), (_, c))| (b - a).cross(c - b).atan2((b - a).dot(c - b)))
        };
        let is_convex = is_closed
            && (turns().map(f64::abs).sum::<f64>() - std::f64::consts::TAU).abs() < 1e-9
            && turns().all(|turn| turn.abs() < std::f64::consts::PI - 1e-9);
        if is_convex || corners.len() <= 2 {
            return self.pieces.push(Convex::new(corners));
        }
        let count = corners.len() - usize::from(!is_closed);
        let sign = if !is_closed {
            0.
        } else if is_clockwise(&corners) {
            1.
        } else {
            -1.
        };
        for (a, b) in sides(&corners).take(count) {
            self.pieces.push_mut(Convex::new(vec![a, b])).facing = outward(a, b) * sign;
        }
        self.hollows.extend(is_closed.then_some(corners));
    }
}

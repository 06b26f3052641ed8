//! Resizing, turning, mirroring and lining up objects.

use tilewright::scene::Layout;
use tilewright::{Affine, Flips, Object, Point, Rect, Shape, Size, Turn, Vec2};

use super::Placed;

/// A side or a middle line that objects can be lined up on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Edge {
    Left,
    Center,
    Right,
    Top,
    Middle,
    Bottom,
}

/// The box around some objects that has their handles. One object's turns with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Takes the square from 0,0 to 1,1 to the world.
    pub(crate) to_world: Affine,
    /// Whether it can only be scaled evenly, since some object lies askew in it.
    is_rigid: bool,
}

impl Frame {
    /// Where the handles are on its square.
    pub(crate) const HANDLES: [(f64, f64); 8] =
        [(0., 0.), (1., 0.), (1., 1.), (0., 1.), (0.5, 0.), (1., 0.5), (0.5, 1.), (0., 0.5)];

    pub(crate) fn around(objects: &[Placed], layout: &Layout) -> Option<Self> {
        let is_slanted = layout.grid().object_projection() != Affine::IDENTITY;
        let ((area, placement), is_rigid) = match objects {
            [only] if only.object.shape == Shape::Point => return None,
            [only] => (layout.frame(&only.object), false),
            _ => (
                (bounds_of(objects)?, Affine::IDENTITY),
                is_slanted || objects.iter().any(|placed| placed.object.rotation != 0.),
            ),
        };
        // A level line has no height to scale.
        let area = area.inflate(f64::from(area.width() == 0.), f64::from(area.height() == 0.));
        Some(Self {
            to_world: placement
                .pre_translate(area.origin().to_vec2())
                .pre_scale_non_uniform(area.width(), area.height()),
            is_rigid,
        })
    }

    /// `object` as it is when a handle is dragged to `point`. The opposite handle stays put.
    pub(crate) fn resized(
        &self,
        object: &Object,
        layout: &Layout,
        handle: usize,
        point: Point,
        keeps_shape: bool,
    ) -> Object {
        let ((x, y), to) = (Self::HANDLES[handle], self.to_world.inverse() * point);
        let [width, height] = [(1., 0.), (0., 1.)]
            .map(|corner| (self.to_world * Point::from(corner)).distance(self.to_world * Point::ZERO));
        // It stops at a pixel rather than turning inside out.
        let factor = |from: f64, to: f64, length: f64| {
            (from != 0.5).then(|| ((to - (1. - from)) / (2. * from - 1.)).max(length.recip()))
        };
        let scale = match (factor(x, to.x, width), factor(y, to.y, height)) {
            (across, down) if keeps_shape || self.is_rigid => {
                Vec2::splat(across.into_iter().chain(down).fold(0., f64::max))
            }
            (across, down) => Vec2::new(across.unwrap_or(1.), down.unwrap_or(1.)),
        };
        let fixed = Vec2::new(1. - x, 1. - y);
        let stretch = Affine::translate(-fixed).then_scale_non_uniform(scale.x, scale.y).then_translate(fixed);
        let (mut new, (own, _)) =
            (carried(object, layout, self.to_world * stretch * self.to_world.inverse()), layout.frame(object));
        let scaled = |point: Point| tidy(Point::new(point.x * scale.x, point.y * scale.y));
        match &mut new.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                points.iter_mut().for_each(|point| *point = scaled(*point))
            }
            Shape::Point => {}
            _ => new.size = scaled(own.size().to_vec2().to_point()).to_vec2().to_size(),
        }
        new
    }

    /// `object` turned about the frame's middle.
    pub(crate) fn rotated(&self, object: &Object, layout: &Layout, degrees: f64) -> Object {
        rotated(object, layout, degrees, self.to_world * Point::new(0.5, 0.5))
    }
}

/// Each mirrored or turned about their common middle.
pub(crate) fn turned(objects: &[Placed], layout: &Layout, turn: Turn) -> Vec<Object> {
    let center = bounds_of(objects).unwrap_or_default().center();
    let quarter = if layout.grid().is_hexagonal() { 60. } else { 90. };
    let turn_one = |placed: &Placed| match turn {
        Turn::Clockwise => rotated(&placed.object, layout, quarter, center),
        Turn::Anticlockwise => rotated(&placed.object, layout, -quarter, center),
        Turn::FlipX => mirrored(placed, layout, Affine::FLIP_X, Flips::HORIZONTAL, center),
        Turn::FlipY => mirrored(placed, layout, Affine::FLIP_Y, Flips::VERTICAL, center),
    };
    objects.iter().map(turn_one).collect()
}

/// Each moved to that line of the box around them all.
pub(crate) fn aligned(objects: &[Placed], layout: &Layout, edge: Edge) -> Vec<Object> {
    let line = |area: Rect| match edge {
        Edge::Left => Vec2::new(area.x0, 0.),
        Edge::Center => Vec2::new(area.center().x, 0.),
        Edge::Right => Vec2::new(area.x1, 0.),
        Edge::Top => Vec2::new(0., area.y0),
        Edge::Middle => Vec2::new(0., area.center().y),
        Edge::Bottom => Vec2::new(0., area.y1),
    };
    let goal = line(bounds_of(objects).unwrap_or_default());
    objects
        .iter()
        .map(|placed| carried(&placed.object, layout, Affine::translate(goal - line(placed.bounds))))
        .collect()
}

pub(crate) fn bounds_of(objects: &[Placed]) -> Option<Rect> {
    objects.iter().map(|placed| placed.bounds).reduce(|a, b| a.union(b))
}

fn rotated(object: &Object, layout: &Layout, degrees: f64, center: Point) -> Object {
    let mut new = carried(object, layout, Affine::rotate_about(degrees.to_radians(), center));
    if new.shape != Shape::Point {
        new.rotation = (((new.rotation + degrees) * 1000.).round() / 1000.) % 360. + 0.;
    }
    new
}

fn mirrored(placed: &Placed, layout: &Layout, mirror: Affine, flip: Flips, center: Point) -> Object {
    let (mut new, projection) = (placed.object.clone(), layout.grid().object_projection().with_translation(Vec2::ZERO));
    let (own_mirror, about) = (projection.inverse() * mirror * projection, Affine::translate(center.to_vec2()));
    new.rotation = 0. - new.rotation;
    match &mut new.shape {
        Shape::Point => return carried(&new, layout, about * mirror * about.inverse()),
        Shape::Tile(tile) => *tile = tile.with_flips(tile.flips() ^ flip),
        Shape::Polygon(points) | Shape::Polyline(points) => {
            points.iter_mut().for_each(|point| *point = tidy(own_mirror * *point))
        }
        Shape::Text(_) => {}
        // On a diamond grid a mirror swaps the axes.
        _ if layout.grid().orientation().is_diamond() => new.size = Size::new(new.size.height, new.size.width),
        _ => {}
    }
    let goal = about * mirror * about.inverse() * placed.bounds.center();
    carried(&new, layout, Affine::translate(goal - layout.figure(&new).bounds().center()))
}

/// With its position moved as `motion` moves the world.
fn carried(object: &Object, layout: &Layout, motion: Affine) -> Object {
    let (mut new, projection) = (object.clone(), layout.grid().object_projection());
    new.position = tidy(projection.inverse() * motion * projection * object.position);
    new
}

/// Keeps the noise of arithmetic out of the file.
fn tidy(point: Point) -> Point {
    ((point.to_vec2() * 1000.).round() / 1000. + Vec2::ZERO).to_point()
}

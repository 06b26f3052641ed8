//! How objects look.

use kurbo::{Affine, Arc, BezPath, Circle, Ellipse, ParamCurveNearest, Point, Rect, Shape as _, Size, Vec2};

use super::{Layout, Quad};
use crate::{Alignment, DrawOrder, Object, ObjectLayer, Shape, Text, Tile};

/// How far a curve may stray from the true one, in pixels.
const TOLERANCE: f64 = 0.01;
/// A shape is cut to this, since a larger curve would take countless pieces.
const LARGEST: Rect = Rect::new(-1e10, -1e10, 1e10, 1e10);

/// What to draw for an object, in world pixels before its layer's offset.
#[derive(Clone, Debug)]
pub enum Figure<'a> {
    /// A tile, and how it is drawn.
    Tile(Tile, Quad<'a>),
    /// A shape.
    Outline(Box<Outline>),
    /// Text, set in and cut to a box of `size`, which `transform` places.
    #[expect(missing_docs, reason = "described above")]
    Text { text: &'a Text, size: Size, transform: Affine },
}

/// A shape as Tiled draws it: a line of two screen pixels over a black shadow, around a faint fill.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// What is stroked.
    pub line: BezPath,
    /// What is faintly filled.
    pub area: BezPath,
    /// What is solidly filled and stroked, with no shadow.
    pub solid: BezPath,
    /// The first point of a polygon or polyline, which is marked by a dot four lines wide.
    pub first_point: Option<Point>,
    /// Where the shadow lies, in pixels.
    pub shadow: Vec2,
}

impl Layout {
    /// The visible objects of `layer`, from back to front, each with its figure.
    pub fn figures<'a>(&'a self, layer: &'a ObjectLayer) -> impl Iterator<Item = (&'a Object, Figure<'a>)> {
        let mut objects: Vec<_> =
            layer.objects.iter().filter(|object| object.visible).map(|object| (object.position.y, object)).collect();
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        objects.into_iter().map(|(_, object)| (object, self.figure(object)))
    }

    /// The [depth](Self::depth_at) of an object.
    pub fn depth_of(&self, object: &Object) -> f64 {
        self.depth_at(self.grid.object_projection() * object.position)
    }

    /// What to draw for one object.
    pub fn figure<'a>(&'a self, object: &'a Object) -> Figure<'a> {
        let projection = self.grid.object_projection();
        let upright = turn(object.rotation).then_translate((projection * object.position).to_vec2());
        match &object.shape {
            &Shape::Tile(tile) => {
                let quad = self.quad(tile, self.tile_box(tile, object.size));
                Figure::Tile(tile, Quad { transform: upright * quad.transform, ..quad })
            }
            Shape::Text(text) => Figure::Text { text, size: object.size, transform: upright },
            Shape::Point => Figure::Outline(Box::new(pin().transformed(upright))),
            _ => {
                let is_slanted = projection != Affine::IDENTITY;
                let shadow = turn(object.rotation) * if is_slanted { Point::new(0., 2.) } else { Point::new(1., 1.) };
                let outline = Outline { shadow: shadow.to_vec2(), ..self.outline(object) };
                Figure::Outline(Box::new(outline.transformed(self.placement(object))))
            }
        }
    }

    /// The box that turns with an object, measured from its position, and what takes that to the world.
    pub fn frame(&self, object: &Object) -> (Rect, Affine) {
        let upright = turn(object.rotation).then_translate((self.grid.object_projection() * object.position).to_vec2());
        match &object.shape {
            &Shape::Tile(tile) => (self.tile_box(tile, object.size).abs(), upright),
            Shape::Text(_) => (object.size.to_rect(), upright),
            Shape::Point => (pin().line.bounding_box(), upright),
            _ => (self.outline(object).line.bounding_box(), self.placement(object)),
        }
    }

    /// Takes what is measured from the position of a shape object to the world.
    pub(crate) fn placement(&self, object: &Object) -> Affine {
        object.placement(self.grid.object_projection())
    }

    /// Takes what is measured from the position of a tile's collision shape to the tile's own pixels.
    pub(crate) fn tile_shape_placement(&self, tile: Tile, shape: &Object) -> Affine {
        shape.placement(
            self.tilesets.get(tile.tileset()).map_or(Affine::IDENTITY, |tileset| tileset.shape_projection(tile.id())),
        )
    }

    /// The box of a tile object, relative to its position.
    fn tile_box(&self, tile: Tile, stated: Size) -> Rect {
        let own = self.size_of(tile);
        let side = |stated: f64, own: f64| if stated == 0. { own } else { stated };
        let size = Size::new(side(stated.width, own.width), side(stated.height, own.height));
        let (x, y) = match self.tilesets.get(tile.tileset()).map(|tileset| tileset.object_alignment).unwrap_or_default()
        {
            Alignment::Unspecified if self.grid.orientation().is_diamond() => (0.5, 1.),
            Alignment::Unspecified | Alignment::BottomLeft => (0., 1.),
            Alignment::Bottom => (0.5, 1.),
            Alignment::BottomRight => (1., 1.),
            Alignment::Left => (0., 0.5),
            Alignment::Center => (0.5, 0.5),
            Alignment::Right => (1., 0.5),
            Alignment::TopLeft => (0., 0.),
            Alignment::Top => (0.5, 0.),
            Alignment::TopRight => (1., 0.),
        };
        // Not normalised, so that a negative size mirrors the tile.
        Rect::new(-x * size.width, -y * size.height, (1. - x) * size.width, (1. - y) * size.height)
    }

    /// In the object's stored coordinates, relative to its position.
    fn outline(&self, object: &Object) -> Outline {
        let is_isometric = self.grid.orientation().is_diamond();
        let is_sizeless = object.size == Size::ZERO && !is_isometric;
        let area =
            if is_sizeless { Rect::new(-10., -10., 10., 10.) } else { object.size.to_rect().abs().intersect(LARGEST) };
        let filled = |path: BezPath| Outline { line: path.clone(), area: path, ..Outline::default() };
        let rounded = |path| {
            let mut outline = filled(path);
            if is_isometric {
                outline.line.extend(area.path_elements(TOLERANCE));
            }
            outline
        };
        match &object.shape {
            Shape::Polygon(points) => Outline { first_point: points.first().copied(), ..filled(through(points, true)) },
            Shape::Polyline(points) => {
                Outline { first_point: points.first().copied(), line: through(points, false), ..Outline::default() }
            }
            Shape::Ellipse if !area.is_zero_area() => rounded(Ellipse::from_rect(area).to_path(TOLERANCE)),
            Shape::Capsule if !area.is_zero_area() => {
                rounded(area.to_rounded_rect(area.size().min_side() / 2.).to_path(TOLERANCE))
            }
            _ => filled(area.to_path(TOLERANCE)),
        }
    }
}

impl Figure<'_> {
    /// Whether `at` is inside it or, if it has no inside, within `reach` of its line.
    pub fn touches(&self, at: Point, reach: f64) -> bool {
        match self {
            Self::Tile(_, quad) => quad.size.to_size().to_rect().contains(quad.transform.inverse() * at),
            Self::Text { size, transform, .. } => size.to_rect().contains(transform.inverse() * at),
            Self::Outline(outline) if outline.area.area() != 0. => outline.area.winding(at) % 2 != 0,
            Self::Outline(outline) => {
                outline.line.segments().any(|segment| segment.nearest(at, 0.1).distance_sq <= reach * reach)
            }
        }
    }

    /// The box around it, without the width of any line.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Tile(_, quad) => quad.bounds(),
            Self::Outline(outline) => outline.line.bounding_box(),
            Self::Text { size, transform, .. } => transform.transform_rect_bbox(size.to_rect()),
        }
    }
}

impl Object {
    /// Takes what is measured from its position to where it shows, given the `projection` of its coordinates.
    pub fn placement(&self, projection: Affine) -> Affine {
        turn(self.rotation).then_translate((projection * self.position).to_vec2())
            * projection.with_translation(Vec2::ZERO)
    }
}

impl Outline {
    fn transformed(mut self, transform: Affine) -> Self {
        [&mut self.line, &mut self.area, &mut self.solid].into_iter().for_each(|path| path.apply_affine(transform));
        Self { first_point: self.first_point.map(|point| transform * point), ..self }
    }
}

/// Degrees clockwise. Quarter turns are exact, so that they copy pixels.
fn turn(degrees: f64) -> Affine {
    match degrees {
        0. => Affine::IDENTITY,
        _ if degrees % 90. == 0. => Affine::new(Affine::rotate(degrees.to_radians()).as_coeffs().map(f64::round)),
        _ => Affine::rotate(degrees.to_radians()),
    }
}

fn through(points: &[Point], closed: bool) -> BezPath {
    let mut path = BezPath::new();
    if let [first, rest @ ..] = points {
        path.move_to(*first);
        rest.iter().for_each(|&point| path.line_to(point));
        if closed {
            path.close_path();
        }
    }
    path
}

/// The marker of a point object, with its tip at the origin.
fn pin() -> Outline {
    let (head, radius, sweep) = (Point::new(0., -20.), 10., 235f64.to_radians());
    let mut line = Arc::new(head, (radius, radius), (-std::f64::consts::PI - sweep) / 2., sweep, 0.).to_path(TOLERANCE);
    line.line_to(Point::ZERO);
    line.close_path();
    let solid = Circle::new(head, radius / 3.).to_path(TOLERANCE);
    Outline { area: line.clone(), line, solid, first_point: None, shadow: Vec2::new(1., 1.) }
}

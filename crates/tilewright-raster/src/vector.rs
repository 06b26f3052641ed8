//! Shapes and text, by way of tiny-skia.

use tilewright::kurbo::{BezPath, Circle, CubicBez, Line, ParamCurve, PathEl, PathSeg, QuadBez, Shape as _};
use tilewright::scene::Outline;
use tilewright::{Affine, Color, Point, Rect};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use crate::canvas::{Canvas, Mapping};
use crate::figures::Drawing;
use crate::text::Lettering;

const LINE_WIDTH: f64 = 2.;
const FILL_ALPHA: u8 = 50;
/// Tiled's colour for shapes in a layer that has none.
pub(crate) const GREY: Color = Color::rgb(160, 160, 164);
/// How many pixels of a canvas a line and its dot may stand out from a shape.
pub(crate) const OVERHANG: f64 = 14.;

/// How far outside the canvas a path may go. tiny-skia counts in fixed point, and panics on vast ones.
const MARGIN: f64 = 4096.;

/// What shapes are drawn with. Sizes are in the pixels of a canvas.
#[derive(Clone, Copy)]
pub(crate) struct Nib {
    pub(crate) color: Color,
    /// The size of a pixel of the screen.
    pub(crate) pixel: f64,
    /// That of a unit of a shadow's offset.
    pub(crate) shadow: f64,
}

pub(crate) struct Pen<'a> {
    /// `None` for a canvas of no pixels.
    pixmap: Option<PixmapMut<'a>>,
    bounds: Rect,
    to_pixmap: Affine,
    opacity: f32,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, mapping: Mapping, opacity: f64) -> Self {
        let area = canvas.area;
        Self {
            pixmap: PixmapMut::from_bytes(canvas.pixels.as_flattened_mut(), area.width() as u32, area.height() as u32),
            bounds: area.to_rect().with_origin(Point::ZERO),
            to_pixmap: mapping.after(Affine::IDENTITY).then_translate(-area.to_rect().origin().to_vec2()),
            opacity: opacity as f32,
        }
    }

    pub(crate) fn draw(self, drawing: &Drawing, nib: Nib) {
        match drawing {
            Drawing::Outline(outline) => self.outline(outline, nib),
            Drawing::Text(label) => self.lettering(label.lettering()),
        }
    }

    fn outline(mut self, outline: &Outline, nib @ Nib { color, .. }: Nib) {
        let (at, in_shadow, width) =
            (self.to_pixmap, self.to_pixmap.then_translate(outline.shadow * nib.shadow), LINE_WIDTH * nib.pixel);
        let dot = |at: Affine| {
            outline.first_point.map(|point| Circle::new(at * point, 2. * width).to_path(0.05)).unwrap_or_default()
        };
        self.stroke(&outline.line, in_shadow, Color::BLACK, width);
        self.fill(&dot(in_shadow), Affine::IDENTITY, Color::BLACK, FillRule::Winding, None);
        self.fill(&outline.area, at, color.with_alpha(FILL_ALPHA), FillRule::EvenOdd, None);
        self.stroke(&outline.line, at, color, width);
        self.fill(&dot(at), Affine::IDENTITY, color, FillRule::Winding, None);
        self.fill(&outline.solid, at, color, FillRule::Winding, None);
        self.stroke(&outline.solid, at, color, width);
    }

    fn lettering(mut self, lettering: &Lettering) {
        let at = self.to_pixmap * lettering.transform;
        let mask = lettering.clip.zip(self.pixmap.as_ref()).and_then(|(clip, pixmap)| {
            let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
            if let Some(clip) = convert(&clip.to_path(0.), at, self.bounds) {
                mask.fill_path(&clip, FillRule::Winding, true, Transform::identity());
            }
            Some(mask)
        });
        for path in [&lettering.glyphs_in(at.inverse().transform_rect_bbox(self.bounds)), &lettering.rules] {
            self.fill(path, at, lettering.color, FillRule::Winding, mask.as_ref());
        }
    }

    fn fill(&mut self, path: &BezPath, at: Affine, color: Color, rule: FillRule, mask: Option<&Mask>) {
        let paint = self.paint(color);
        if let (Some(pixmap), Some(path)) = (&mut self.pixmap, convert(path, at, self.bounds)) {
            pixmap.fill_path(&path, &paint, rule, Transform::identity(), mask);
        }
    }

    fn stroke(&mut self, path: &BezPath, at: Affine, color: Color, width: f64) {
        let paint = self.paint(color);
        let stroke =
            Stroke { width: width as f32, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let (Some(pixmap), Some(path)) = (&mut self.pixmap, convert(path, at, self.bounds)) {
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }

    fn paint(&self, color: Color) -> Paint<'static> {
        let mut color = tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a);
        color.apply_opacity(self.opacity);
        Paint { shader: tiny_skia::Shader::SolidColor(color), ..Paint::default() }
    }
}

/// Transforms before narrowing to `f32`, so that far-off shapes keep their form. `None` if nothing would show.
fn convert(path: &BezPath, transform: Affine, canvas: Rect) -> Option<Path> {
    let (mut builder, visible) = (PathBuilder::new(), canvas.inflate(OVERHANG, OVERHANG));
    let path = transform * path;
    if !path.is_finite() || !path.control_box().overlaps(visible) {
        return None;
    }
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    for element in path.iter() {
        let segment = match element {
            PathEl::MoveTo(to) => {
                let (x, y) = narrow(to, visible);
                builder.move_to(x, y);
                (start, last) = (to, to);
                continue;
            }
            PathEl::LineTo(to) => PathSeg::Line(Line::new(last, to)),
            PathEl::QuadTo(control, to) => PathSeg::Quad(QuadBez::new(last, control, to)),
            PathEl::CurveTo(first, second, to) => PathSeg::Cubic(CubicBez::new(last, first, second, to)),
            PathEl::ClosePath => PathSeg::Line(Line::new(last, start)),
        };
        push_segment(&mut builder, segment, visible, 0);
        last = segment.end();
        if element == PathEl::ClosePath {
            builder.close();
        }
    }
    builder.finish()
}

/// Adds what shows of `segment` as it is, and pulls the rest in to within `MARGIN`.
fn push_segment(builder: &mut PathBuilder, segment: PathSeg, visible: Rect, halvings: u32) {
    let CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
    let hull = Rect::from_points(p0, p1).union(Rect::from_points(p2, p3));
    let [(a, b), (c, d), (x, y)] = [p1, p2, p3].map(|point| narrow(point, visible));
    let is_near = visible.inflate(MARGIN, MARGIN).contains_rect(hull);
    if !is_near && hull.overlaps(visible) && halvings < 64 {
        for half in [0.0..0.5, 0.5..1.] {
            push_segment(builder, segment.subsegment(half), visible, halvings + 1);
        }
    } else if is_near && !matches!(segment, PathSeg::Line(_)) {
        builder.cubic_to(a, b, c, d, x, y);
    } else {
        builder.line_to(x, y);
    }
}

fn narrow(point: Point, visible: Rect) -> (f32, f32) {
    let near = visible.inflate(MARGIN, MARGIN);
    (point.x.clamp(near.x0, near.x1) as f32, point.y.clamp(near.y0, near.y1) as f32)
}

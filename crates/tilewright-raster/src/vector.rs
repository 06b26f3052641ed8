//! Shapes and text, by way of tiny-skia.

use tilewright::kurbo::{BezPath, Circle, PathEl, Shape as _};
use tilewright::scene::Outline;
use tilewright::{Affine, Color, Point};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use crate::canvas::{Canvas, Mapping};
use crate::text::Lettering;

const LINE_WIDTH: f64 = 2.;
const FILL_ALPHA: u8 = 50;
/// How many pixels of a canvas a line, its dot and their shadow may stand out from a shape.
pub(crate) const OVERHANG: f64 = 14.;

pub(crate) struct Pen<'a> {
    /// `None` for a canvas of no pixels.
    pixmap: Option<PixmapMut<'a>>,
    to_pixmap: Affine,
    opacity: f32,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, mapping: Mapping, opacity: f64) -> Self {
        let area = canvas.area;
        Self {
            pixmap: PixmapMut::from_bytes(canvas.pixels.as_flattened_mut(), area.width() as u32, area.height() as u32),
            to_pixmap: mapping.after(Affine::IDENTITY).then_translate(-area.to_rect().origin().to_vec2()),
            opacity: opacity as f32,
        }
    }

    /// `size` is that of a screen pixel on the canvas.
    pub(crate) fn outline(mut self, outline: &Outline, color: Color, size: f64) {
        let (at, in_shadow, width) =
            (self.to_pixmap, self.to_pixmap.then_translate(outline.shadow * size), LINE_WIDTH * size);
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

    pub(crate) fn lettering(mut self, lettering: &Lettering) {
        let at = self.to_pixmap * lettering.transform;
        let mask = lettering.clip.zip(self.pixmap.as_ref()).and_then(|(clip, pixmap)| {
            let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
            mask.fill_path(&convert(&clip.to_path(0.), at)?, FillRule::Winding, true, Transform::identity());
            Some(mask)
        });
        for path in [&lettering.glyphs, &lettering.rules] {
            self.fill(path, at, lettering.color, FillRule::Winding, mask.as_ref());
        }
    }

    fn fill(&mut self, path: &BezPath, at: Affine, color: Color, rule: FillRule, mask: Option<&Mask>) {
        let paint = self.paint(color);
        if let (Some(pixmap), Some(path)) = (&mut self.pixmap, convert(path, at)) {
            pixmap.fill_path(&path, &paint, rule, Transform::identity(), mask);
        }
    }

    fn stroke(&mut self, path: &BezPath, at: Affine, color: Color, width: f64) {
        let paint = self.paint(color);
        let stroke =
            Stroke { width: width as f32, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let (Some(pixmap), Some(path)) = (&mut self.pixmap, convert(path, at)) {
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }

    fn paint(&self, color: Color) -> Paint<'static> {
        let mut color = tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a);
        color.apply_opacity(self.opacity);
        Paint { shader: tiny_skia::Shader::SolidColor(color), ..Paint::default() }
    }
}

/// Transforms before narrowing to `f32`, so that far-off shapes keep their form.
fn convert(path: &BezPath, transform: Affine) -> Option<Path> {
    let narrow = |point: Point| (point.x as f32, point.y as f32);
    let mut builder = PathBuilder::new();
    for element in path.iter() {
        match transform * element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(control, to) => {
                let [(a, b), (x, y)] = [control, to].map(narrow);
                builder.quad_to(a, b, x, y);
            }
            PathEl::CurveTo(first, second, to) => {
                let [(a, b), (c, d), (x, y)] = [first, second, to].map(narrow);
                builder.cubic_to(a, b, c, d, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

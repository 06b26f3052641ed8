//! Text objects to outlines, in the system's fonts.

use std::sync::{LazyLock, Mutex};

use cosmic_text::{
    Align, Attrs, Buffer, Command, Family, FeatureTag, FontFeatures, FontSystem, Metrics, Shaping, Style, SwashCache,
    Weight, Wrap, fontdb,
};
use tilewright::kurbo::{BezPath, Shape as _};
use tilewright::{Affine, Color, HorizontalAlign, Point, Rect, Size, Text, Vec2, VerticalAlign};

use crate::sprites::lock;

/// Finding the fonts takes time, so it waits for the first text.
static FONTS: LazyLock<Mutex<(FontSystem, SwashCache)>> = LazyLock::new(|| {
    let mut fonts = FontSystem::new();
    // A server may have no fonts at all.
    fonts.db_mut().load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    Mutex::new((fonts, SwashCache::new()))
});

/// Set text, relative to the top left of its box.
pub(crate) struct Lettering {
    pub(crate) glyphs: BezPath,
    /// Lines under and through the glyphs.
    pub(crate) rules: BezPath,
    /// The box, if the text runs out of it.
    pub(crate) clip: Option<Rect>,
    pub(crate) color: Color,
    pub(crate) transform: Affine,
}

impl Lettering {
    pub(crate) fn new(text: &Text, size: Size, transform: Affine) -> Self {
        let (fonts, outlines) = &mut *lock(&FONTS);
        let font_size = text.pixel_size.clamp(1, 1 << 14) as f32;
        let mut buffer = Buffer::new_empty(Metrics::new(font_size, font_size));
        buffer.set_wrap(if text.wrap { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(Some(size.width as f32), None);
        let align = match text.horizontal {
            HorizontalAlign::Left => Align::Left,
            HorizontalAlign::Center => Align::Center,
            HorizontalAlign::Right => Align::Right,
            HorizontalAlign::Justify => Align::Justified,
        };
        buffer.set_text(&text.text, &attributes(text, fonts.db()), Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(fonts, false);

        let (mut glyphs, mut rules, mut height, mut line_height) =
            (BezPath::new(), BezPath::new(), 0., f64::from(font_size));
        for line in buffer.lines.iter().filter_map(|line| line.layout_opt()).flatten() {
            if !line.glyphs.is_empty() {
                line_height = f64::from(line.max_ascent + line.max_descent).ceil();
            }
            let baseline = height + f64::from(line.max_ascent).round();
            height += line_height;
            for glyph in &line.glyphs {
                let offset = Vec2::new(glyph.x_offset.into(), (-glyph.y_offset).into()) * f64::from(glyph.font_size);
                let origin = Point::new(glyph.x.into(), baseline + f64::from(glyph.y)) + offset;
                let commands = outlines.get_outline_commands(fonts, glyph.physical((0., 0.), 1.).cache_key);
                trace(commands.unwrap_or_default(), origin, &mut glyphs);
            }
            let left = line.glyphs.iter().map(|glyph| f64::from(glyph.x)).reduce(f64::min).unwrap_or_default();
            let thickness = (f64::from(font_size) / 20.).round().max(1.);
            for (_, rise) in [(text.underline, -thickness), (text.strikeout, f64::from(line.max_ascent) / 3.)]
                .into_iter()
                .filter(|rule| rule.0)
            {
                rules.extend(
                    Rect::from_origin_size((left, (baseline - rise).round()), (line.w.into(), thickness))
                        .path_elements(0.),
                );
            }
        }
        let drop = match text.vertical {
            VerticalAlign::Top => 0.,
            VerticalAlign::Center => ((size.height - height) / 2.).round(),
            VerticalAlign::Bottom => (size.height - height).round(),
        };
        [&mut glyphs, &mut rules].into_iter().for_each(|path| path.apply_affine(Affine::translate((0., drop))));
        let clip =
            Some(size.to_rect()).filter(|area| !area.is_zero_area() && !area.contains_rect(glyphs.control_box()));
        Self { glyphs, rules, clip, color: text.color, transform }
    }

    /// The box around it in the world.
    pub(crate) fn bounds(&self) -> Rect {
        self.transform
            .transform_rect_bbox(self.clip.unwrap_or_else(|| self.glyphs.control_box().union(self.rules.control_box())))
    }
}

fn attributes<'a>(text: &'a Text, fonts: &fontdb::Database) -> Attrs<'a> {
    let is_named = |(name, _): &(String, _)| *name == text.font_family;
    let family = match text.font_family.to_lowercase().as_str() {
        "serif" => Family::Serif,
        "monospace" => Family::Monospace,
        _ if fonts.faces().any(|face| face.families.iter().any(is_named)) => Family::Name(&text.font_family),
        _ => Family::SansSerif,
    };
    let mut features = FontFeatures::new();
    features.set(FeatureTag::KERNING, text.kerning.into());
    let attributes = Attrs::new().family(family).font_features(features);
    attributes.weight(if text.bold { Weight::BOLD } else { Weight::NORMAL }).style(if text.italic {
        Style::Italic
    } else {
        Style::Normal
    })
}

/// Adds a glyph's outline, in which y grows upwards from the baseline.
fn trace(commands: &[Command], origin: Point, path: &mut BezPath) {
    let at = |x: f32, y: f32| origin + Vec2::new(x.into(), (-y).into());
    for command in commands {
        match *command {
            Command::MoveTo(to) => path.move_to(at(to.x, to.y)),
            Command::LineTo(to) => path.line_to(at(to.x, to.y)),
            Command::QuadTo(control, to) => path.quad_to(at(control.x, control.y), at(to.x, to.y)),
            Command::CurveTo(first, second, to) => {
                path.curve_to(at(first.x, first.y), at(second.x, second.y), at(to.x, to.y))
            }
            Command::Close => path.close_path(),
        }
    }
}

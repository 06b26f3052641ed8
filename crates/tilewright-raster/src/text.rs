//! Text objects to outlines, in the system's fonts.

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use cosmic_text::{
    Align, Attrs, Buffer, CacheKey, Command, Family, FeatureTag, FontFeatures, FontSystem, Metrics, Shaping, Style,
    SubpixelBin, SwashCache, Weight, Wrap, fontdb,
};
use rustc_hash::FxHashMap;
use tilewright::kurbo::{BezPath, Shape as _};
use tilewright::{Affine, Color, HorizontalAlign, Point, Rect, Size, Text, Vec2, VerticalAlign};

use crate::sprites::lock;

struct Fonts {
    system: FontSystem,
    scaler: SwashCache,
    glyphs: FxHashMap<CacheKey, Arc<Glyph>>,
}

/// An outline that stands on the baseline at the origin, and the box around it.
type Glyph = (BezPath, Rect);

/// Finding the fonts takes time, so it waits for the first text.
static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| {
    let mut system = match cfg!(feature = "fs") {
        true => FontSystem::new(),
        false => FontSystem::new_with_locale_and_db("en-US".into(), fontdb::Database::new()),
    };
    // A server may have no fonts at all.
    system.db_mut().load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    Mutex::new(Fonts { system, scaler: SwashCache::new(), glyphs: FxHashMap::default() })
});

/// A text object, which is set when it first shows.
pub(crate) struct Label {
    text: Text,
    size: Size,
    transform: Affine,
    lettering: OnceLock<Lettering>,
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.size, self.transform) == (&other.text, other.size, other.transform)
    }
}

impl Label {
    pub(crate) fn new(text: &Text, size: Size, transform: Affine) -> Self {
        Self { text: text.clone(), size, transform, lettering: OnceLock::new() }
    }

    pub(crate) fn lettering(&self) -> &Lettering {
        self.lettering.get_or_init(|| Lettering::new(&self.text, self.size, self.transform))
    }

    /// The box around it in the world.
    pub(crate) fn bounds(&self) -> Rect {
        self.transform.transform_rect_bbox(if self.size.is_zero_area() {
            self.lettering().extent()
        } else {
            self.size.to_rect()
        })
    }
}

/// Set text, relative to the top left of its box.
pub(crate) struct Lettering {
    glyphs: Vec<(Vec2, Arc<Glyph>)>,
    /// Lines under and through the glyphs.
    pub(crate) rules: BezPath,
    /// The box, if the text runs out of it.
    pub(crate) clip: Option<Rect>,
    pub(crate) color: Color,
    pub(crate) transform: Affine,
}

impl Lettering {
    fn new(text: &Text, size: Size, transform: Affine) -> Self {
        let fonts = &mut *lock(&FONTS);
        let (font_size, wraps) = (text.pixel_size.clamp(1, 1 << 14) as f32, text.wrap && size.width > 0.);
        let mut buffer = Buffer::new_empty(Metrics::new(font_size, font_size));
        buffer.set_wrap(if wraps { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(wraps.then_some(size.width as f32), None);
        // Lines are aligned below, since one that is too long must still show its middle or its end.
        let align = if text.horizontal == HorizontalAlign::Justify { Align::Justified } else { Align::Left };
        buffer.set_text(
            &text.text.replace('\t', " "),
            &attributes(text, fonts.system.db()),
            Shaping::Advanced,
            Some(align),
        );
        buffer.shape_until_scroll(&mut fonts.system, false);

        let (mut glyphs, mut rules, mut height, mut line_height) =
            (Vec::new(), BezPath::new(), 0., f64::from(font_size));
        for line in buffer.lines.iter().filter_map(|line| line.layout_opt()).flatten() {
            if !line.glyphs.is_empty() {
                line_height = f64::from(line.max_ascent + line.max_descent).ceil();
            }
            let (baseline, width) = (height + f64::from(line.max_ascent).round(), f64::from(line.w));
            height += line_height;
            let left = match text.horizontal {
                HorizontalAlign::Left | HorizontalAlign::Justify => 0.,
                HorizontalAlign::Center => (size.width - width) / 2.,
                HorizontalAlign::Right => size.width - width,
            };
            for glyph in &line.glyphs {
                let offset = Vec2::new(glyph.x_offset.into(), (-glyph.y_offset).into()) * f64::from(glyph.font_size);
                let origin = Vec2::new(left + f64::from(glyph.x), baseline + f64::from(glyph.y)) + offset;
                let key = CacheKey {
                    x_bin: SubpixelBin::Zero,
                    y_bin: SubpixelBin::Zero,
                    ..glyph.physical((0., 0.), 1.).cache_key
                };
                let outline =
                    || trace(&fonts.scaler.get_outline_commands_uncached(&mut fonts.system, key).unwrap_or_default());
                glyphs.push((origin, fonts.glyphs.entry(key).or_insert_with(outline).clone()));
            }
            let thickness = (f64::from(font_size) / 20.).round().max(1.);
            for (_, rise) in [(text.underline, -thickness), (text.strikeout, f64::from(line.max_ascent) / 3.)]
                .into_iter()
                .filter(|rule| rule.0)
            {
                rules.extend(
                    Rect::from_origin_size((left, (baseline - rise).round()), (width, thickness)).path_elements(0.),
                );
            }
        }
        let drop = match text.vertical {
            VerticalAlign::Top => 0.,
            VerticalAlign::Center => ((size.height - height) / 2.).round(),
            VerticalAlign::Bottom => (size.height - height).round(),
        };
        glyphs.iter_mut().for_each(|(origin, _)| origin.y += drop);
        rules.apply_affine(Affine::translate((0., drop)));
        let mut lettering = Self { glyphs, rules, clip: None, color: text.color, transform };
        lettering.clip =
            Some(size.to_rect()).filter(|area| !area.is_zero_area() && !area.contains_rect(lettering.extent()));
        lettering
    }

    /// The outlines of the glyphs that touch `area`.
    pub(crate) fn glyphs_in(&self, area: Rect) -> BezPath {
        let area = self.clip.map_or(area, |clip| area.intersect(clip));
        let shown = self.glyphs.iter().filter(|(origin, glyph)| (glyph.1 + *origin).overlaps(area));
        shown.flat_map(|(origin, glyph)| glyph.0.iter().map(|element| Affine::translate(*origin) * element)).collect()
    }

    fn extent(&self) -> Rect {
        self.glyphs.iter().fold(self.rules.control_box(), |extent, (origin, glyph)| extent.union(glyph.1 + *origin))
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

/// In `commands`, y grows upwards.
fn trace(commands: &[Command]) -> Arc<Glyph> {
    let (at, mut path) = (|x: f32, y: f32| Point::new(x.into(), (-y).into()), BezPath::new());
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
    let bounds = path.control_box();
    Arc::new((path, bounds))
}

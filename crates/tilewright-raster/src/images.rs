//! Art that is no tile of a map: image layers, and the sprites of a game.

use std::sync::Arc;

use fearless_simd::Simd;
use rustc_hash::FxHashMap;
use tilewright::scene::{Quad, SceneLayer};
use tilewright::{Affine, Bitmap, Color, Crop, ImageLayer, Point, Rect};

use crate::blend::Ink;
use crate::canvas::{Area, Canvas, Mapping, snap};
use crate::sample::{Filter, Sampler};
use crate::sprite::Sprite;

/// How many frames an image is kept for after its last use, so that the steps of a walk are each prepared once.
const KEPT_FRAMES: u64 = 300;
/// A larger one is kept only from one frame to the next.
const KEPT_BYTES: usize = 1 << 18;

/// The address of the bitmap, the part of it, its tint and how often it is halved.
type Key = (usize, Crop, Color, u8);

struct Stored {
    /// Keeps the address from being used again.
    _bitmap: Option<Arc<Bitmap>>,
    sprite: Arc<Sprite>,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct Images {
    stored: FxHashMap<Key, Stored>,
    frame: u64,
}

/// An image, ready to paint.
#[derive(Clone)]
pub(crate) struct Picture {
    /// What stands lower than this is in front of it.
    pub(crate) depth: f64,
    pub(crate) sprite: Arc<Sprite>,
    pub(crate) sampler: Sampler,
    pub(crate) ink: Ink,
}

/// Where and how the images of one layer are painted.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) layer: &'a SceneLayer,
    pub(crate) mapping: Mapping,
    /// The part of the layer that shows.
    pub(crate) visible: Rect,
    pub(crate) style: Sampler,
}

impl Images {
    pub(crate) fn begin_frame(&mut self) {
        let age_limit = |stored: &Stored| if stored.sprite.bytes() > KEPT_BYTES { 0 } else { KEPT_FRAMES };
        self.stored.retain(|_, stored| self.frame - stored.last_used <= age_limit(stored));
        self.frame += 1;
    }

    /// The copies of an image layer that show.
    pub(crate) fn of_layer(&mut self, layer: &ImageLayer, setting: &Setting) -> Vec<Picture> {
        let Setting { mapping, visible, .. } = *setting;
        let style = Sampler { repeats: [layer.repeat_x, layer.repeat_y], ..setting.style };
        let (tint, ink) = (setting.layer.tint, Ink::new(setting.layer.opacity, setting.layer.blend));
        setting.layer.images_in(visible).iter().map(|quad| self.picture(quad, tint, ink, mapping, style)).collect()
    }

    /// The copies of the layer's sprites that show, from back to front.
    pub(crate) fn of_sprites(&mut self, setting: &Setting) -> Vec<Picture> {
        let pictures = setting.layer.sprites_in(setting.visible).into_iter().map(|(depth, sprite, quad)| {
            let ink = Ink::new(sprite.opacity, Default::default());
            Picture { depth, ..self.picture(&quad, sprite.tint, ink, setting.mapping, setting.style) }
        });
        pictures.collect()
    }

    fn picture(&mut self, quad: &Quad, tint: Color, ink: Ink, mapping: Mapping, style: Sampler) -> Picture {
        let mut sampler = Sampler { transform: mapping.after(quad.transform), ..style };
        let full = Area::new(0, 0, quad.size.width as usize, quad.size.height as usize);
        let halvings = sampler.halvings(full);
        let (address, crop) = quad.art.map_or((0, quad.size.into()), |art| (Arc::as_ptr(art.bitmap).addr(), art.crop));
        let stored = self.stored.entry((address, crop, tint, halvings)).or_insert_with(|| {
            let plain = Sprite::plain(quad, tint);
            let sprite = Arc::new(if halvings == 0 { plain } else { plain.halved(halvings) });
            Stored { _bitmap: quad.art.map(|art| art.bitmap.clone()), sprite, last_used: 0 }
        });
        stored.last_used = self.frame;
        sampler.shrink(full, stored.sprite.area);
        Picture { depth: 0., sprite: stored.sprite.clone(), sampler, ink }
    }
}

/// Paints, and takes off the front of `pictures`, those that are behind something at `depth`.
#[inline(always)]
pub(crate) fn paint_behind<S: Simd>(simd: S, canvas: &mut Canvas, pictures: &mut &[Picture], depth: f64) {
    while let [first, rest @ ..] = pictures
        && (first.depth < depth || depth == f64::INFINITY)
    {
        first.paint(simd, canvas);
        *pictures = rest;
    }
}

impl Picture {
    /// A plain sprite, stretched over `area`.
    pub(crate) fn over(area: Area, sprite: Arc<Sprite>, ink: Ink) -> Self {
        let mut sampler = Sampler::new(Affine::translate(area.to_rect().origin().to_vec2()), Filter::Nearest);
        sampler.shrink(area, sprite.area);
        Self { depth: 0., sprite, sampler, ink }
    }

    fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        simd.vectorize(
            #[inline(always)]
            || self.paint_copies(simd, canvas),
        );
    }

    #[inline(always)]
    fn paint_copies<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        let (sprite, transform) = (&self.sprite, self.sampler.transform);
        if self.sampler.is_far || transform != Affine::translate(transform.translation()) {
            return sprite.draw(simd, canvas, self.sampler, self.ink);
        }
        let (x, y) = snap(transform * Point::ZERO);
        let copies = |repeats: bool, at: i64, period: usize, start: i64, end: i64| {
            let range = if repeats { start - (start - at).rem_euclid(period as i64)..end } else { at..at + 1 };
            range.step_by(period)
        };
        let area = canvas.area;
        for y in copies(self.sampler.repeats[1], y, sprite.area.height(), area.top, area.bottom) {
            for x in copies(self.sampler.repeats[0], x, sprite.area.width(), area.left, area.right) {
                sprite.blit(simd, canvas, x, y, self.ink);
            }
        }
    }
}

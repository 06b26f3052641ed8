//! Image layers.

use std::sync::Arc;

use fearless_simd::Simd;
use tilewright::scene::Quad;
use tilewright::{Affine, Art, Bitmap, Color, ImageLayer, Point};

use crate::blend::Ink;
use crate::canvas::{Area, Canvas, Mapping, snap};
use crate::sample::Sampler;
use crate::sprite::Sprite;

/// The sprite of an image layer, kept for as long as each frame uses it.
#[derive(Clone)]
pub(crate) struct StoredImage {
    bitmap: Option<Arc<Bitmap>>,
    tint: Color,
    halvings: u8,
    sprite: Arc<Sprite>,
}

/// An image layer, ready to paint.
pub(crate) struct Picture {
    pub(crate) image: StoredImage,
    sampler: Sampler,
    ink: Ink,
}

impl Picture {
    /// `None` if the layer has nothing to show.
    pub(crate) fn new(
        layer: &ImageLayer,
        tint: Color,
        ink: Ink,
        mapping: Mapping,
        style: Sampler,
        earlier: &[StoredImage],
    ) -> Option<Self> {
        let image = layer.image.as_ref().filter(|image| !image.size().is_empty())?;
        let bitmap = image.bitmap();
        let quad = Quad::new(
            bitmap.map(|bitmap| Art { bitmap, crop: bitmap.size().into() }),
            image.size().to_size().to_rect(),
        );
        let mut sampler =
            Sampler { transform: mapping.after(quad.transform), repeats: [layer.repeat_x, layer.repeat_y], ..style };
        let full = Area::new(0, 0, quad.size.width as usize, quad.size.height as usize);
        let halvings = sampler.halvings(full);
        let is_same = |stored: &&StoredImage| {
            stored.bitmap.as_ref().zip(bitmap).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
                && (stored.tint, stored.halvings) == (tint, halvings)
        };
        let image = earlier.iter().find(is_same).cloned().unwrap_or_else(|| {
            let plain = Sprite::plain(&quad, tint);
            let sprite = Arc::new(if halvings == 0 { plain } else { plain.halved(halvings) });
            StoredImage { bitmap: bitmap.cloned(), tint, halvings, sprite }
        });
        sampler.shrink(full, image.sprite.area);
        Some(Self { image, sampler, ink })
    }

    #[inline(always)]
    pub(crate) fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        let (sprite, transform) = (&self.image.sprite, self.sampler.transform);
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

//! Drawing a sprite that is scaled or turned.

use fearless_simd::Simd;
use tilewright::{Affine, Point, Vec2};

use crate::Pixel;
use crate::blend::{Ink, LANES, fade};
use crate::canvas::{Area, CLEAR, Canvas, floor, snap};
use crate::sprite::Sprite;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filter {
    Nearest,
    Bilinear,
}

/// Where a plain sprite goes on the canvas, and how it is read.
#[derive(Clone, Copy)]
pub(crate) struct Sampler {
    pub(crate) transform: Affine,
    pub(crate) filter: Filter,
    /// Whether a pixel on the edge shows by how much is covered, rather than wholly if its centre is.
    pub(crate) soft_edges: bool,
    /// Whether the view is zoomed out, so that small art must be averaged rather than sampled.
    pub(crate) is_far: bool,
    /// Whether the sprite repeats without end across, and down.
    pub(crate) repeats: [bool; 2],
}

/// Moves each pixel's centre up and left, so that a tie goes to the right and bottom edges and tiles never overlap.
pub(crate) const NUDGE: f64 = 1e-6;
/// Positions in the sprite are stepped in fixed point.
const ONE: f64 = (1u64 << 32) as f64;
/// The pixels that are read before they are laid.
const BATCH: usize = 256;
const UPRIGHT_BATCH: usize = 64;

impl Sampler {
    pub(crate) fn new(transform: Affine, filter: Filter) -> Self {
        Self { transform, filter, soft_edges: false, is_far: false, repeats: [false; 2] }
    }

    /// Where to copy the sprite to, if it is only moved. As in Tiled, it then snaps to a pixel.
    #[inline(always)]
    pub(crate) fn as_move(&self) -> Option<(i64, i64)> {
        let [a, b, c, d, x, y] = self.transform.as_coeffs();
        ([a, b, c, d] == [1., 0., 0., 1.] && !self.soft_edges && self.repeats == [false; 2])
            .then(|| snap(Point::new(x, y)))
    }

    /// The matrix, and where to copy to, if the sprite is only mirrored or turned by quarters and lands on whole pixels.
    #[inline(always)]
    pub(crate) fn as_turn(&self) -> Option<([i8; 4], (i64, i64))> {
        let [a, b, c, d, x, y] = self.transform.as_coeffs();
        let copies = matches!([a.abs(), b.abs(), c.abs(), d.abs()], [1., 0., 0., 1.] | [0., 1., 1., 0.]);
        let is_whole = x == x.floor() && y == y.floor();
        (copies && is_whole).then(|| ([a, b, c, d].map(|entry| entry as i8), snap(Point::new(x, y))))
    }

    /// How many times to halve art of that size before it is sampled.
    #[inline(always)]
    pub(crate) fn halvings(&self, full: Area) -> u8 {
        let [a, b, c, d, ..] = self.transform.as_coeffs();
        let shrinkage = || f64::max(a * a + b * b, c * c + d * d).sqrt().recip() as usize;
        if self.is_far { shrinkage().min(2 * full.width().max(full.height())).max(1).ilog2() as u8 } else { 0 }
    }

    /// Makes ready to draw `halved` in place of `full`.
    #[inline(always)]
    pub(crate) fn shrink(&mut self, full: Area, halved: Area) {
        let ratio = |full: usize, halved: usize| full as f64 / halved as f64;
        self.transform = self
            .transform
            .pre_scale_non_uniform(ratio(full.width(), halved.width()), ratio(full.height(), halved.height()));
    }

    #[inline(always)]
    pub(crate) fn draw<S: Simd>(self, simd: S, canvas: &mut Canvas, sprite: &Sprite, ink: Ink) {
        simd.vectorize(
            #[inline(always)]
            || self.draw_rows(simd, canvas, sprite, ink),
        );
    }

    #[inline(always)]
    fn draw_rows<S: Simd>(self, simd: S, canvas: &mut Canvas, sprite: &Sprite, ink: Ink) {
        let inverse = self.transform.inverse();
        let mut clip = Area::around(self.transform.transform_rect_bbox(sprite.area.to_rect()).inflate(1., 1.));
        if self.repeats[0] {
            (clip.left, clip.right) = (canvas.area.left, canvas.area.right);
        }
        if self.repeats[1] {
            (clip.top, clip.bottom) = (canvas.area.top, canvas.area.bottom);
        }
        let clip = clip.intersect(canvas.area);
        if clip.is_empty() || sprite.area.is_empty() || !inverse.is_finite() {
            return;
        }
        let [a, b, c, d, ..] = inverse.as_coeffs();
        let axes = [(sprite.area.width(), a, c, self.repeats[0]), (sprite.area.height(), b, d, self.repeats[1])];
        let [across, down] = axes.map(|(length, step, step_down, repeats)| Axis {
            length: length as f64,
            step,
            pixel: if self.soft_edges { Vec2::new(step, step_down).length() } else { 0. },
            repeats,
        });
        if b == 0. && c == 0. && self.filter == Filter::Nearest && !self.soft_edges {
            let corner = Point::new(clip.left as f64 + 0.5 - NUDGE, clip.top as f64 + 0.5 - NUDGE);
            let first = inverse.with_translation(Vec2::ZERO) * (corner - self.transform.translation());
            return draw_upright(
                simd,
                canvas,
                clip,
                sprite,
                [(across, first.x), (Axis { step: d, ..down }, first.y)],
                ink,
            );
        }
        let mut batch = [CLEAR; BATCH];
        for y in clip.top..clip.bottom {
            let center = Point::new(clip.left as f64 + 0.5 - NUDGE, y as f64 + 0.5 - NUDGE);
            let at = inverse.with_translation(Vec2::ZERO) * (center - self.transform.translation());
            let (x_range, y_range) = (across.covered(at.x), down.covered(at.y));
            let (start, end) = (x_range.0.max(y_range.0).max(0), x_range.1.min(y_range.1).min(clip.width() as i64));
            if start >= end {
                continue;
            }
            let row = &mut canvas.row_from(clip.left + start, y)[..(end - start) as usize];
            for (under, first) in row.chunks_mut(BATCH).zip((start..).step_by(BATCH)) {
                let (at, batch) = (at + Vec2::new(a, b) * first as f64, &mut batch[..under.len()]);
                let places = across.places(at.x, self.filter).zip(down.places(at.y, self.filter));
                match self.filter {
                    Filter::Nearest => {
                        batch.iter_mut().zip(places).for_each(|(pixel, (x, y))| *pixel = sprite.row(y.before)[x.before])
                    }
                    Filter::Bilinear => {
                        batch.iter_mut().zip(places).for_each(|(pixel, (x, y))| *pixel = bilinear(sprite, x, y))
                    }
                }
                if self.soft_edges {
                    for (pixel, index) in batch.iter_mut().zip(0..) {
                        let at = at + Vec2::new(a, b) * f64::from(index);
                        *pixel = fade(*pixel, (across.coverage(at.x) * down.coverage(at.y) * 255. + 0.5) as u8);
                    }
                }
                ink.lay(simd, under, batch);
            }
        }
    }
}

/// The nearest pixels of a sprite that is not turned, as when zoomed in. Each row is read once, however often it shows.
///
/// Each axis comes with the position of the first pixel of `clip`; the second runs down the canvas.
#[inline(always)]
fn draw_upright<S: Simd>(simd: S, canvas: &mut Canvas, clip: Area, sprite: &Sprite, axes: [(Axis, f64); 2], ink: Ink) {
    let [(across, x), (down, y)] = axes;
    let ((left, right), (top, bottom)) = (across.covered(x), down.covered(y));
    let (right, top, bottom) = (right.min(clip.width() as i64), top.max(0), bottom.min(clip.height() as i64));
    for left in (left.max(0)..right).step_by(UPRIGHT_BATCH) {
        let count = ((right - left) as usize).min(UPRIGHT_BATCH);
        let (mut columns, mut batch, mut held) = ([0; UPRIGHT_BATCH], [CLEAR; UPRIGHT_BATCH + LANES], None);
        for (column, place) in
            columns[..count].iter_mut().zip(across.places(x + across.step * left as f64, Filter::Nearest))
        {
            *column = place.before as u32;
        }
        for (row, place) in (top..bottom).zip(down.places(y + down.step * top as f64, Filter::Nearest)) {
            if held.replace(place.before) != Some(place.before) {
                let source = sprite.row(place.before);
                batch.iter_mut().zip(&columns[..count]).for_each(|(pixel, &column)| *pixel = source[column as usize]);
            }
            ink.lay_padded(simd, canvas.row_from(clip.left + left, clip.top + row), &batch, count);
        }
    }
}

/// One axis of the sprite, as it is met along a row of the canvas.
struct Axis {
    length: f64,
    /// From one pixel of the canvas to the next.
    step: f64,
    /// The width of a pixel of the canvas, if edges are soft.
    pixel: f64,
    repeats: bool,
}

/// A position between two pixels of the sprite.
struct Place {
    before: usize,
    after: usize,
    /// In 256ths.
    toward_after: u64,
}

impl Axis {
    /// The pixels of a row that fall on the sprite, given the position of the first.
    #[inline(always)]
    fn covered(&self, first: f64) -> (i64, i64) {
        let (low, high) = (-self.pixel / 2. - first, self.length + self.pixel / 2. - first);
        if self.repeats || (self.step == 0. && low <= 0. && 0. < high) {
            (0, i64::MAX)
        } else if self.step == 0. {
            (0, 0)
        } else {
            let (a, b) = (low / self.step, high / self.step);
            (floor(a.min(b)) + 1, floor(a.max(b)) + 1)
        }
    }

    #[inline(always)]
    fn coverage(&self, at: f64) -> f64 {
        let overlap = (at + self.pixel / 2.).min(self.length) - (at - self.pixel / 2.).max(0.);
        if self.repeats { 1. } else { overlap / self.pixel }
    }

    #[inline(always)]
    fn places(&self, first: f64, filter: Filter) -> impl Iterator<Item = Place> {
        // Between the centres of two pixels, with the weight rounded rather than cut off.
        let first = if filter == Filter::Bilinear { first - 0.5 + 0.5 / 256. } else { first };
        let wrap = |position: f64| if self.repeats { position.rem_euclid(self.length) } else { position };
        let (mut at, step) = ((wrap(first) * ONE) as i64, (wrap(self.step) * ONE) as i64);
        let (last, period) = (self.length as i64 - 1, if self.repeats { (self.length * ONE) as i64 } else { i64::MAX });
        let past_last = if self.repeats { 0 } else { last };
        std::iter::repeat_with(move || {
            let pixel = at >> 32;
            let after = if pixel >= last { past_last } else { (pixel + 1).max(0) };
            let place = Place {
                before: pixel.max(0).min(last) as usize,
                after: after as usize,
                toward_after: (at >> 24) as u64 & 255,
            };
            at = at.wrapping_add(step);
            at -= if at >= period { period } else { 0 };
            place
        })
    }
}

#[inline(always)]
fn bilinear(sprite: &Sprite, x: Place, y: Place) -> Pixel {
    const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
    // With each channel in 16 bits of its own, one product weighs all four.
    let spread =
        |pixel: Pixel| (u64::from(u32::from_le_bytes(pixel)) | u64::from(u32::from_le_bytes(pixel)) << 24) & CHANNELS;
    let between =
        |a: u64, b: u64, toward_b: u64| (a * (256 - toward_b) + b * toward_b + 0x0080_0080_0080_0080) >> 8 & CHANNELS;
    let along = |row: &[Pixel]| between(spread(row[x.before]), spread(row[x.after]), x.toward_after);
    let mixed = between(along(sprite.row(y.before)), along(sprite.row(y.after)), y.toward_after);
    ((mixed | mixed >> 24) as u32).to_le_bytes()
}

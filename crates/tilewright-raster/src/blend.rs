//! Mixing colours.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};
use tilewright::{BlendMode, Color};

use crate::Pixel;

/// The pixels in one vector.
pub(crate) const LANES: usize = 16;

/// How pixels are laid on a canvas.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ink {
    pub(crate) alpha: u8,
    pub(crate) mode: BlendMode,
    /// Whether what is partly clear is so from being shrunk; see [`beside`].
    pub(crate) abuts: bool,
}

impl Ink {
    pub(crate) const PLAIN: Self = Self { alpha: 255, mode: BlendMode::Normal, abuts: false };

    /// Rounds the opacity as Tiled does.
    pub(crate) fn new(opacity: f64, mode: BlendMode) -> Self {
        Self { alpha: (((opacity.clamp(0., 1.) * 256.) as u32 * 255) >> 8) as u8, mode, abuts: false }
    }

    #[inline(always)]
    pub(crate) fn lay<S: Simd>(self, simd: S, under: &mut [Pixel], source: &[Pixel]) {
        if self.mode != BlendMode::Normal {
            return self.lay_in_mode(under, source);
        } else if self.abuts && self.alpha == 255 {
            return lay_beside(simd, under, source);
        }
        let ((under, under_rest), (source, source_rest)) = (under.as_chunks_mut(), source.as_chunks());
        for (under, source) in under.iter_mut().zip(source) {
            over_lanes(simd, under, source, self.alpha);
        }
        for (under, &source) in under_rest.iter_mut().zip(source_rest) {
            *under = over(*under, fade(source, self.alpha));
        }
    }

    /// Lays `count` pixels. `source` must go on with a vector of clear ones, unless `under` ends there.
    ///
    /// A last vector may then run past the end, which is much quicker than finishing pixel by pixel.
    #[inline(always)]
    pub(crate) fn lay_padded<S: Simd>(self, simd: S, under: &mut [Pixel], source: &[Pixel], count: usize) {
        let padded = count.next_multiple_of(LANES);
        if self.mode != BlendMode::Normal || self.abuts || padded > under.len() {
            return self.lay(simd, &mut under[..count], &source[..count]);
        }
        for (under, source) in under[..padded].as_chunks_mut().0.iter_mut().zip(source[..padded].as_chunks().0) {
            over_lanes(simd, under, source, self.alpha);
        }
    }

    fn lay_in_mode(self, under: &mut [Pixel], source: &[Pixel]) {
        let opacity = f32::from(self.alpha) / 255.;
        for (under, source) in under.iter_mut().zip(source).filter(|(_, source)| source[3] > 0) {
            let [back, front] = [*under, *source].map(|pixel| pixel.map(|channel| f32::from(channel) / 255.));
            *under = std::array::from_fn(|channel| {
                let (b, s, both) = (back[channel], front[channel], back[3] * front[3]);
                let mixed = match (self.mode, channel) {
                    (BlendMode::Add, _) => (b + s).min(1.),
                    (_, 3) => b + s - both,
                    _ if both == 0. => s,
                    (mode, _) => s * (1. - back[3]) + b * (1. - front[3]) + both * mix(mode, b / back[3], s / front[3]),
                };
                ((b + (mixed - b) * opacity) * 255. + 0.5) as u8
            });
        }
    }
}

#[inline(always)]
fn lay_beside<S: Simd>(simd: S, under: &mut [Pixel], source: &[Pixel]) {
    let is_partial = |pixel: &Pixel| u32::from_le_bytes(*pixel).wrapping_add(1 << 24) >> 25;
    for (under, source) in under.chunks_mut(LANES).zip(source.chunks(LANES)) {
        match (under.first_chunk_mut::<LANES>(), source.first_chunk::<LANES>()) {
            // The two ways of laying differ only where both pixels are partly clear.
            (Some(under), Some(source)) if under.iter().fold(0, |any, pixel| any | is_partial(pixel)) == 0 => {
                over_lanes(simd, under, source, 255);
            }
            _ => under.iter_mut().zip(source).for_each(|(under, &source)| *under = beside(*under, source)),
        }
    }
}

/// The separable modes of *Compositing and Blending Level 1*, section 10.1, on straight colours.
fn mix(mode: BlendMode, b: f32, s: f32) -> f32 {
    let screen = |b: f32, s: f32| b + s - b * s;
    let hard_light = |b: f32, s: f32| if s <= 0.5 { b * 2. * s } else { screen(b, 2. * s - 1.) };
    match mode {
        BlendMode::Normal | BlendMode::Add => s,
        BlendMode::Multiply => b * s,
        BlendMode::Screen => screen(b, s),
        BlendMode::Overlay => hard_light(s, b),
        BlendMode::Darken => b.min(s),
        BlendMode::Lighten => b.max(s),
        BlendMode::ColorDodge if b == 0. => 0.,
        BlendMode::ColorDodge => (b / (1. - s)).min(1.),
        BlendMode::ColorBurn if b == 1. => 1.,
        BlendMode::ColorBurn => 1. - ((1. - b) / s).min(1.),
        BlendMode::HardLight => hard_light(b, s),
        BlendMode::SoftLight if s <= 0.5 => b - (1. - 2. * s) * b * (1. - b),
        BlendMode::SoftLight => {
            b + (2. * s - 1.) * (if b <= 0.25 { ((16. * b - 12.) * b + 4.) * b } else { b.sqrt() } - b)
        }
        BlendMode::Difference => (b - s).abs(),
        BlendMode::Exclusion => b + s - 2. * b * s,
    }
}

#[inline(always)]
fn over_lanes<S: Simd>(simd: S, under: &mut [Pixel; LANES], source: &[Pixel; LANES], alpha: u8) {
    let mut source = u8x64::from_slice(simd, source.as_flattened());
    if alpha != 255 {
        source = times_lanes(source, u16x32::splat(simd, alpha.into()));
    }
    // Each pixel's alpha in the low byte of both its 16-bit halves; an index of 128 gives zero.
    let spread: u8x64<S> = u16x32::from_fn(simd, |half| 0x8000 | (half as u16 % 8 / 2 * 4 + 3)).bitcast();
    let showing = (!source).swizzle_dyn_within_blocks(spread).bitcast::<u16x32<S>>() & 255;
    let under = under.as_flattened_mut();
    (source + times_lanes(u8x64::from_slice(simd, under), showing)).store_slice(under);
}

/// [`times`] for each byte, with a factor for each pair of bytes.
#[inline(always)]
fn times_lanes<S: Simd>(bytes: u8x64<S>, factors: u16x32<S>) -> u8x64<S> {
    let pairs: u16x32<S> = bytes.bitcast();
    let (low, high) = ((pairs & 255) * factors + 128, (pairs >> 8) * factors + 128);
    (((low + (low >> 8)) >> 8) | ((high + (high >> 8)) & 0xff00)).bitcast()
}

/// `a * b / 255`, rounded.
#[inline(always)]
pub(crate) fn times(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline(always)]
pub(crate) fn fade(pixel: Pixel, alpha: u8) -> Pixel {
    pixel.map(|channel| times(channel, alpha))
}

#[inline(always)]
fn over(under: Pixel, source: Pixel) -> Pixel {
    std::array::from_fn(|channel| source[channel].wrapping_add(times(under[channel], !source[3])))
}

/// Lays `source` on the part of the pixel that `under` leaves clear, and hides `under` only with the rest.
///
/// Shrunk tiles that meet in a pixel each cover a part of it. Plain blending would leave a gap there, and so a seam.
#[inline(always)]
pub(crate) fn beside(under: Pixel, source: Pixel) -> Pixel {
    let room = !source[3];
    let kept =
        if under[3] <= room { under } else { fade(under, (u16::from(room) * 255).div_ceil(under[3].into()) as u8) };
    std::array::from_fn(|channel| source[channel].saturating_add(kept[channel]))
}

#[inline(always)]
pub(crate) fn premultiply([r, g, b, a]: [u8; 4]) -> Pixel {
    [times(r, a), times(g, a), times(b, a), a]
}

#[inline(always)]
pub(crate) fn unpremultiply([r, g, b, a]: Pixel) -> [u8; 4] {
    let scale = 255. / f32::from(a.max(1));
    let [r, g, b] = [r, g, b].map(|channel| (f32::from(channel) * scale + 0.5) as u8);
    [r, g, b, a]
}

/// Tiled's tint, in which see-through pixels drift towards the tint's own colour.
pub(crate) fn tint([r, g, b, a]: Pixel, tint: Color) -> Pixel {
    let on_white = [times(r + !a, tint.r), times(g + !a, tint.g), times(b + !a, tint.b), 255];
    fade(fade(on_white, a), tint.a)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn vectors_blend_like_the_formula() {
        let pixel = |seed: u32| premultiply(seed.wrapping_mul(0x9e37_79b1).to_le_bytes());
        let (under, source): (Vec<_>, Vec<_>) = (0..4099).map(|seed| (pixel(seed), pixel(seed * 7 + 1))).unzip();
        let scaled = |channel: u8, alpha: u8| (f64::from(channel) * f64::from(alpha) / 255.).round() as u8;
        for (level, alpha) in
            [Level::new(), Level::baseline()].into_iter().flat_map(|level| [(level, 255), (level, 90)])
        {
            let mut result = under.clone();
            dispatch!(level, simd => Ink { alpha, ..Ink::PLAIN }.lay(simd, &mut result, &source));
            for ((result, under), source) in result.iter().zip(&under).zip(&source) {
                let source = source.map(|channel| scaled(channel, alpha));
                assert_eq!(*result, std::array::from_fn(|at| source[at] + scaled(under[at], 255 - source[3])));
            }
        }
    }
}

//! Shrinking by averaging over area, which neither aliases nor loses light.

use fearless_simd::{Level, dispatch};
use tilewright::Rect;

use crate::Pixel;
use crate::canvas::{Area, Canvas, floor};

/// Fills `target` with the averages of `window`. The `source` pixels lie at `place`, and all else is clear.
pub(crate) fn average(source: &[Pixel], place: Area, window: Rect, target: &mut Canvas) {
    if place.is_empty() || target.area.is_empty() {
        return;
    }
    let across = Taps::new(window.x0 - place.left as f64, window.width(), target.area.width(), place.width());
    let down = Taps::new(window.y0 - place.top as f64, window.height(), target.area.height(), place.height());
    let (mut columns, mut sums) = (vec![[0f32; 4]; place.width()], vec![[0f32; 4]; target.area.width()]);
    dispatch!(Level::new(), _simd => {
        for (row, (first, weights)) in target.pixels.chunks_mut(target.area.width()).zip(down.iter()) {
            columns.fill([0.; 4]);
            for (source, &weight) in source[first * place.width()..].chunks(place.width()).zip(weights).filter(|(_, weight)| **weight > 0.) {
                for (sum, &channel) in columns.as_flattened_mut().iter_mut().zip(source.as_flattened()) {
                    *sum += f32::from(channel) * weight;
                }
            }
            // The usual counts are spelled out so that their loops unroll.
            match across.count {
                2 => across.apply(2, &columns, &mut sums),
                3 => across.apply(3, &columns, &mut sums),
                count => across.apply(count, &columns, &mut sums),
            }
            for (channel, sum) in row.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                // Adding 2^23 rounds, and leaves the result in the low bits. Unlike a cast, it vectorises.
                *channel = (sum + 8_388_608.).to_bits() as u8;
            }
        }
    });
}

/// For each target pixel along one axis, the weights of `count` source pixels in a row.
struct Taps {
    count: usize,
    firsts: Vec<usize>,
    weights: Vec<f32>,
}

impl Taps {
    fn new(start: f64, length: f64, targets: usize, sources: usize) -> Self {
        let step = length / targets as f64;
        let is_aligned = start.fract() == 0. && step.fract() == 0.;
        let count = (step.ceil() as usize + usize::from(!is_aligned)).clamp(1, sources);
        let mut taps =
            Self { count, firsts: Vec::with_capacity(targets), weights: Vec::with_capacity(targets * count) };
        for from in (0..targets).map(|target| start + step * target as f64) {
            let first = floor(from).clamp(0, (sources - count) as i64) as usize;
            let overlap = |source: usize| ((from + step).min(source as f64 + 1.) - from.max(source as f64)).max(0.);
            taps.firsts.push(first);
            taps.weights.extend((first..first + count).map(|source| (overlap(source) / step) as f32));
        }
        taps
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.count))
    }

    #[inline(always)]
    fn apply(&self, count: usize, source: &[[f32; 4]], target: &mut [[f32; 4]]) {
        for ((sum, &first), weights) in target.iter_mut().zip(&self.firsts).zip(self.weights.chunks_exact(count)) {
            let weighted = source[first..][..count].iter().zip(weights);
            *sum =
                weighted.fold([0.; 4], |sum, (pixel, weight)| std::array::from_fn(|at| sum[at] + pixel[at] * weight));
        }
    }
}

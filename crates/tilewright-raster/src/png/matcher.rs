//! Finds repeats in rows of tiles.
//!
//! A general compressor tries every byte, and searches long chains. Here repeats begin on pixels, and one row of tiles
//! is many rows of pixels that all repeat at the same places: the distance that served above usually serves again.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::deflate::{Block, WINDOW};

/// The bytes past the last row that may be read.
pub(super) const SLACK: usize = 128;
/// Long repeats are looked for at every so many pixels.
const STEP: usize = 4;
const TABLE: usize = 1 << 12;

pub(super) struct Matcher {
    /// By hash, where the same few pixels last began.
    long: Box<[u32; TABLE]>,
    /// By hash, where the same pixel last began a match or was left over.
    short: Box<[u32; TABLE]>,
    /// For each step of this row, the distance back to the same few pixels.
    found: Vec<u16>,
    /// For each step, the distance of the match that last covered it.
    above: Vec<u16>,
}

impl Default for Matcher {
    fn default() -> Self {
        Self { long: Box::new([0; TABLE]), short: Box::new([0; TABLE]), found: Vec::new(), above: Vec::new() }
    }
}

impl Matcher {
    pub(super) fn reset(&mut self, width: usize) {
        self.long.fill(0);
        self.short.fill(0);
        for distances in [&mut self.found, &mut self.above] {
            distances.clear();
            distances.resize(width / STEP + 2, 0);
        }
    }

    #[inline(always)]
    pub(super) fn match_row<S: Simd>(&mut self, simd: S, raw: &[u8], row: Range<usize>, block: &mut Block) {
        let word = |at: usize| u64::from_le_bytes(raw[at..at + 8].try_into().expect("eight bytes"));
        let slot = |hash: u64| (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE.ilog2())) as usize;
        let distance =
            |at: usize, earlier: u32| Some(at - earlier as usize).filter(|&distance| distance <= WINDOW).unwrap_or(0);
        for (found, at) in self.found.iter_mut().zip(row.clone().step_by(4 * STEP)) {
            let hash =
                word(at) ^ word(at + 8).rotate_left(13) ^ word(at + 16).rotate_left(26) ^ word(at + 24).rotate_left(39);
            *found = distance(at, std::mem::replace(&mut self.long[slot(hash)], at as u32)) as u16;
        }
        let mut at = row.start;
        while at < row.end {
            let step = (at - row.start).div_ceil(4 * STEP);
            let recent = distance(at, std::mem::replace(&mut self.short[slot(word(at) << 32)], at as u32));
            let (mut best, mut best_distance) = (0, 0);
            for distance in [recent, self.found[step].into(), self.above[step].into()] {
                if distance != 0 && distance <= at {
                    let length = common_length(simd, raw, at - distance, at, row.end) & !3;
                    if length > best {
                        (best, best_distance) = (length, distance);
                    }
                }
            }
            if best == 0 {
                at += 4;
                continue;
            }
            block.push(at, best, best_distance);
            at += best;
            self.above[step..(at - row.start).div_ceil(4 * STEP)].fill(best_distance as u16);
        }
    }
}

/// How many bytes from `at` up to `end` repeat those from `earlier`.
#[inline(always)]
fn common_length<S: Simd>(simd: S, raw: &[u8], earlier: usize, at: usize, end: usize) -> usize {
    let mut length = 0;
    loop {
        let [a, b] = [earlier + length, at + length];
        let same = u8x64::from_slice(simd, &raw[a..a + 64]).simd_eq(u8x64::from_slice(simd, &raw[b..b + 64]));
        let run = same.to_bitmask().trailing_ones() as usize;
        length += run;
        if run < 64 || at + length >= end {
            return length.min(end - at);
        }
    }
}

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
const PIXEL: usize = 4;
/// Long repeats are looked for at every so many bytes, by a hash of that many.
const STEP: usize = 8 * PIXEL;
const TABLE: usize = 1 << 12;
/// A far distance takes over a byte more to write, for every 258 bytes, so one colour for this long is coded as a run.
const LONG_RUN: usize = 512;

pub(super) struct Matcher {
    /// By hash, where the same step of pixels last began.
    long: Box<[u32; TABLE]>,
    /// By hash, where the same pixel last began a match or was left over.
    short: Box<[u32; TABLE]>,
    /// For each step of this row, the distance back to the same pixels.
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
    /// Begins a block whose rows are `width` pixels.
    pub(super) fn reset(&mut self, width: usize) {
        self.long.fill(0);
        self.short.fill(0);
        for distances in [&mut self.found, &mut self.above] {
            distances.clear();
            distances.resize(width * PIXEL / STEP + 2, PIXEL as u16);
        }
    }

    /// Adds to `block` the matches for the pixels that lie at `row` in `raw`.
    #[inline(always)]
    pub(super) fn match_row<S: Simd>(&mut self, simd: S, raw: &[u8], row: Range<usize>, block: &mut Block) {
        let slot = |hash: u64| (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE.ilog2())) as usize;
        // What is out of reach becomes the pixel before, which is always worth a try.
        let distance =
            |at: usize, earlier: u32| if at - earlier as usize <= WINDOW { at - earlier as usize } else { PIXEL };
        let steps = raw[row.start..row.end + STEP - 1].as_chunks::<STEP>().0;
        for ((found, bytes), at) in self.found.iter_mut().zip(steps).zip((row.start..).step_by(STEP)) {
            let hash =
                bytes.as_chunks().0.iter().fold(0u64, |hash, &word| hash.rotate_left(13) ^ u64::from_le_bytes(word));
            *found = distance(at, std::mem::replace(&mut self.long[slot(hash)], at as u32)) as u16;
        }
        // The first pixel of the block has nothing before it.
        let mut at = row.start + if row.start < PIXEL { PIXEL } else { 0 };
        while at < row.end {
            let step = (at - row.start).div_ceil(STEP);
            let pixel = u32::from_le_bytes(raw[at..at + PIXEL].try_into().expect("a pixel"));
            let recent = distance(at, std::mem::replace(&mut self.short[slot(pixel.into())], at as u32));
            let distances =
                [PIXEL, recent, usize::from(self.found[step]).min(at), usize::from(self.above[step]).min(at)];
            let (length, distance) = longest(simd, raw, at..row.end, distances);
            if length == 0 {
                at += PIXEL;
                continue;
            }
            block.push(at, length, distance);
            at += length;
            let covered = step..(at - row.start).div_ceil(STEP);
            match self.above[step..].first_chunk_mut::<8>() {
                Some(few) if covered.len() <= 8 => {
                    *few =
                        std::array::from_fn(|index| if index < covered.len() { distance as u16 } else { few[index] });
                }
                _ => self.above[covered].fill(distance as u16),
            }
        }
    }
}

/// The length in whole pixels' bytes, and the distance, of the best match for the start of `ahead`.
#[inline(always)]
fn longest<S: Simd>(simd: S, raw: &[u8], ahead: Range<usize>, distances: [usize; 4]) -> (usize, usize) {
    let rank = |length: usize, distance: usize| (length.min(ahead.len()) & !(PIXEL - 1)) << 16 | (0xffff - distance);
    // Most matches are settled by one vector each, and with no branch to mispredict.
    let mut lengths = [0; 4];
    for (length, distance) in lengths.iter_mut().zip(distances) {
        *length = same_bytes(simd, raw, ahead.start, distance);
    }
    let mut best = lengths.iter().zip(distances).fold(0, |best, (&length, distance)| best.max(rank(length, distance)));
    if best >> 16 == 64 {
        for (index, distance) in distances.into_iter().enumerate() {
            if lengths[index] < 64 || (best >> 16 > 64 && 0xffff - (best & 0xffff) == distance) {
                continue;
            }
            let (mut length, mut more) = (64, 64);
            while more == 64 && length < ahead.len() {
                more = same_bytes(simd, raw, ahead.start + length, distance);
                length += more;
            }
            best = best.max(rank(length, distance));
            if distance == PIXEL && length >= LONG_RUN {
                break;
            }
        }
    }
    (best >> 16, 0xffff - (best & 0xffff))
}

/// How many of the 64 bytes from `at` repeat those `distance` before, up to the first that does not.
#[inline(always)]
fn same_bytes<S: Simd>(simd: S, raw: &[u8], at: usize, distance: usize) -> usize {
    let (earlier, here) = (&raw[at - distance..][..64], &raw[at..][..64]);
    u8x64::from_slice(simd, earlier).simd_eq(u8x64::from_slice(simd, here)).to_bitmask().trailing_ones() as usize
}

//! Pixels to PNG's filtered rows, and those to a deflate block.

use fearless_simd::{Level, dispatch};

use super::deflate::Block;
use super::matcher::{Matcher, SLACK};
use crate::Pixel;
use crate::blend::unpremultiply;

#[derive(Default)]
pub(super) struct Compressor {
    raw: Vec<u8>,
    matcher: Matcher,
    deflated: Vec<u8>,
}

impl Compressor {
    /// The filtered rows of a band, and their compressed form.
    pub(super) fn compress(&mut self, pixels: &mut [Pixel], width: usize) -> (&[u8], &[u8]) {
        let stride = 4 * width + 1;
        let len = pixels.len() / width * stride;
        self.raw.resize(len + SLACK, 0);
        let mut block = Block::default();
        dispatch!(Level::new(), simd => {
            self.matcher.reset(width);
            for (y, row) in pixels.chunks_mut(width).enumerate() {
                straighten(row);
                self.raw[y * stride] = 0;
                self.raw[y * stride + 1..][..4 * width].copy_from_slice(row.as_flattened());
                self.matcher.match_row(simd, &self.raw, y * stride + 1..(y + 1) * stride, &mut block);
            }
        });
        let size = block.write(&self.raw[..len], &mut self.deflated);
        (&self.raw[..len], &self.deflated[..size])
    }
}

/// Undoes premultiplying, which changes only pixels that are neither solid nor clear.
#[inline(always)]
fn straighten(row: &mut [Pixel]) {
    for pixels in row.chunks_mut(64) {
        let partly = pixels.iter().fold(0, |partly, &pixel| partly | u32::from_le_bytes(pixel).wrapping_add(1 << 24));
        if partly >> 25 != 0 {
            pixels.iter_mut().for_each(|pixel| *pixel = unpremultiply(*pixel));
        }
    }
}

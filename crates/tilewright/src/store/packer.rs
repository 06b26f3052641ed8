//! Building chunks in bulk.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::chunk::{CHUNK_AREA, CHUNK_SIDE, Chunk, Indexed};

/// Turns numbers, as files hold them, into chunks.
pub(crate) struct Packer {
    /// Open addressing: a number, and its palette index or `FREE`.
    table: [(u32, u32); Self::TABLE],
    /// The table entries in use, in palette order.
    used: Vec<usize>,
}

impl Packer {
    const TABLE: usize = 2048;
    const FREE: u32 = u32::MAX;

    pub(crate) fn new() -> Self {
        Self { table: [(0, Self::FREE); Self::TABLE], used: Vec::new() }
    }

    /// Packs the chunk whose rows begin `stride` apart in `numbers`.
    ///
    /// `convert` must keep different numbers apart, unless it makes them empty.
    pub(crate) fn pack<T: Copy + Default + PartialEq>(
        &mut self,
        numbers: &[u32],
        stride: usize,
        convert: impl Fn(u32) -> T,
    ) -> Chunk<T> {
        let row = |y: usize| &numbers[y * stride..][..CHUNK_SIDE];
        // Only where a number differs from the one before is it looked up, and then written as if it went on for good.
        let mut padded = [0; CHUNK_AREA + CHUNK_SIDE];
        dispatch!(Level::new(), simd => for y in 0..CHUNK_SIDE {
            let row = row(y);
            let mut starts = 1;
            for at in [1, 16] {
                let (here, before) = (u32x16::from_slice(simd, &row[at..][..16]), u32x16::from_slice(simd, &row[at - 1..][..16]));
                starts |= here.simd_ne(before).to_bitmask() << at;
            }
            while starts != 0 {
                let x = starts.trailing_zeros() as usize % CHUNK_SIDE;
                padded[y * CHUNK_SIDE + x..][..CHUNK_SIDE].fill(self.index_of(row[x]));
                starts &= starts - 1;
            }
        });
        let indices = *padded.first_chunk().expect("it is longer than a chunk");
        let palette: Vec<_> = self.used.iter().map(|&entry| convert(self.table[entry].0)).collect();
        self.used.drain(..).for_each(|entry| self.table[entry].1 = Self::FREE);
        let empties = palette.iter().filter(|&&value| value == T::default()).count();
        match palette.len() {
            count if count == 1 || count == empties => Chunk::Uniform(palette[0]),
            ..=256 if empties <= 1 => Chunk::Indexed(Arc::new(Indexed::new(palette, indices))),
            _ => Chunk::Plain(Arc::new(std::array::from_fn(|at| convert(row(at / CHUNK_SIDE)[at % CHUNK_SIDE])))),
        }
    }

    #[inline(always)]
    fn index_of(&mut self, number: u32) -> u8 {
        let mut entry = (number.wrapping_mul(0x9e37_79b1) >> (32 - Self::TABLE.ilog2())) as usize;
        loop {
            match self.table[entry] {
                (_, Self::FREE) => {
                    self.table[entry] = (number, self.used.len() as u32);
                    self.used.push(entry);
                }
                (known, index) if known == number => return index as u8,
                _ => entry = (entry + 1) % Self::TABLE,
            }
        }
    }
}

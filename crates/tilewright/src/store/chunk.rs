//! A square of cells, in the smallest of three forms that can hold it.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use rustc_hash::FxBuildHasher;

use crate::{Cell, Extent};

pub(crate) const CHUNK_SIDE: usize = 32;
pub(crate) const CHUNK_AREA: usize = CHUNK_SIDE * CHUNK_SIDE;
pub(crate) const CHUNK: Extent = Extent::new(CHUNK_SIDE as u32, CHUNK_SIDE as u32);

/// For each row of a chunk, a bit for each cell.
pub(super) type Mask = [u32; CHUNK_SIDE];

#[derive(Clone, Debug)]
pub(crate) enum Chunk<T> {
    Uniform(T),
    /// A byte per cell: chunks of real maps hardly ever hold more than 256 different tiles.
    Indexed(Arc<Indexed<T>>),
    Plain(Arc<[T; CHUNK_AREA]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Indexed<T> {
    /// At least two values, all different and all in use.
    palette: Vec<T>,
    indices: [u8; CHUNK_AREA],
    /// The cells that are not empty.
    filled: Mask,
}

impl<T: Default> Default for Chunk<T> {
    fn default() -> Self {
        Self::Uniform(T::default())
    }
}

/// The place of a cell within its chunk.
pub(super) fn slot(cell: Cell) -> usize {
    (cell.y as usize % CHUNK_SIDE) * CHUNK_SIDE + cell.x as usize % CHUNK_SIDE
}

/// The top-left cell of the chunk that holds `cell`.
#[inline]
pub(super) fn corner_of(cell: Cell) -> Cell {
    Cell::new(cell.x & -(CHUNK_SIDE as i32), cell.y & -(CHUNK_SIDE as i32))
}

impl<T: Copy + Default + PartialEq> Chunk<T> {
    pub(super) fn of(values: &[T; CHUNK_AREA]) -> Self
    where
        T: Hash,
    {
        let (mut palette, mut indices) = (Vec::new(), [0; CHUNK_AREA]);
        // By hash, the index that was last found for a value. It is only a hint.
        let mut hints = [0u8; 1024];
        for (index, &value) in indices.iter_mut().zip(values) {
            let hint = &mut hints[FxBuildHasher.hash_one(value) as usize % 1024];
            if palette.get(usize::from(*hint)) != Some(&value) {
                let Some(found) = index_in(&mut palette, value) else { return Self::Plain(Arc::new(*values)) };
                *hint = found;
            }
            *index = *hint;
        }
        Self::indexed(palette, indices)
    }

    fn indexed(palette: Vec<T>, indices: [u8; CHUNK_AREA]) -> Self {
        match palette[..] {
            [only] => Self::Uniform(only),
            _ => Self::Indexed(Arc::new(Indexed::new(palette, indices))),
        }
    }

    pub(super) fn to_values(&self) -> [T; CHUNK_AREA] {
        std::array::from_fn(|slot| self.get(slot))
    }

    /// The cells whose value is `wanted`.
    pub(super) fn mask(&self, wanted: impl Fn(T) -> bool) -> Mask {
        fn rows(is_set: impl Fn(usize) -> bool) -> Mask {
            std::array::from_fn(|y| (0..CHUNK_SIDE).fold(0, |row, x| row | u32::from(is_set(y * CHUNK_SIDE + x)) << x))
        }
        match self {
            Self::Uniform(value) => [if wanted(*value) { u32::MAX } else { 0 }; CHUNK_SIDE],
            Self::Indexed(chunk) => {
                let mut verdicts = [false; 256];
                verdicts.iter_mut().zip(&chunk.palette).for_each(|(verdict, &value)| *verdict = wanted(value));
                if verdicts == [false; 256] {
                    Mask::default()
                } else {
                    rows(|slot| verdicts[usize::from(chunk.indices[slot])])
                }
            }
            Self::Plain(values) => rows(|slot| wanted(values[slot])),
        }
    }

    pub(super) fn get(&self, slot: usize) -> T {
        match self {
            Self::Uniform(value) => *value,
            Self::Indexed(chunk) => chunk.palette[usize::from(chunk.indices[slot])],
            Self::Plain(values) => values[slot],
        }
    }

    pub(super) fn set(&mut self, slot: usize, value: T) {
        match self {
            Self::Uniform(old) if *old == value => {}
            Self::Uniform(old) => {
                let mut indices = [0; CHUNK_AREA];
                indices[slot] = 1;
                *self = Self::Indexed(Arc::new(Indexed::new(vec![*old, value], indices)));
            }
            Self::Indexed(chunk) => {
                let chunk = Arc::make_mut(chunk);
                if !chunk.set(slot, value) {
                    *self = Self::Plain(Arc::new(self.to_values()));
                    self.set(slot, value);
                } else if let [only] = chunk.palette[..] {
                    *self = Self::Uniform(only);
                }
            }
            Self::Plain(values) => {
                Arc::make_mut(values)[slot] = value;
                if values.iter().all(|&other| other == value) {
                    *self = Self::Uniform(value);
                }
            }
        }
    }

    /// Calls `visit` for each filled cell among `count` cells, from 1 to a row of them, that are `stride` slots apart.
    #[inline(always)]
    pub(super) fn visit(&self, first: usize, stride: isize, count: u32, mut visit: impl FnMut(u32, T)) {
        let slot = |step: u32| first.wrapping_add_signed(stride * step as isize) % CHUNK_AREA;
        let all = u32::MAX >> (CHUNK.width - count);
        let (palette, indices, mut steps): (&[T], _, _) = match self {
            _ if self.is_empty() => return,
            Self::Uniform(value) => (std::slice::from_ref(value), Some(&[0; CHUNK_AREA]), all),
            Self::Indexed(chunk) if stride == 1 => {
                (&chunk.palette, Some(&chunk.indices), all & chunk.filled[first / CHUNK_SIDE] >> (first % CHUNK_SIDE))
            }
            Self::Indexed(chunk) => (&chunk.palette, Some(&chunk.indices), all),
            Self::Plain(values) => (&values[..], None, all),
        };
        while steps != 0 {
            let step = steps.trailing_zeros();
            let value = palette[indices.map_or(slot(step), |indices| indices[slot(step)].into())];
            if value != T::default() {
                visit(step, value);
            }
            steps &= steps - 1;
        }
    }

    /// Converts each value, not each cell.
    pub(super) fn map<U: Copy + Default + PartialEq>(&self, mut convert: impl FnMut(T) -> U) -> Chunk<U> {
        let Self::Indexed(chunk) = self else {
            let mut derived = Chunk::Uniform(convert(self.get(0)));
            self.values().iter().enumerate().skip(1).for_each(|(slot, &value)| derived.set(slot, convert(value)));
            return derived;
        };
        let (mut palette, mut new_indices) = (Vec::new(), [0; 256]);
        for (index, value) in new_indices.iter_mut().zip(chunk.palette.iter().map(|&value| convert(value))) {
            *index = index_in(&mut palette, value).expect("there are no more values than before");
        }
        Chunk::indexed(palette, chunk.indices.map(|index| new_indices[usize::from(index)]))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Uniform(value) if *value == T::default())
    }

    /// Every value in the chunk, and no other; one may come more than once.
    pub(super) fn values(&self) -> &[T] {
        match self {
            Self::Uniform(value) => std::slice::from_ref(value),
            Self::Indexed(chunk) => &chunk.palette,
            Self::Plain(values) => &values[..],
        }
    }

    pub(super) fn count_filled(&self) -> usize {
        match self {
            Self::Uniform(_) => usize::from(!self.is_empty()) * CHUNK_AREA,
            Self::Indexed(chunk) => chunk.filled.iter().map(|bits| bits.count_ones() as usize).sum(),
            Self::Plain(values) => values.iter().filter(|&&value| value != T::default()).count(),
        }
    }

    /// True only if the two are equal.
    pub(super) fn is_stored_like(&self, other: &Self) -> bool {
        self.shares(other)
            || matches!((self, other), (Self::Indexed(a), Self::Indexed(b)) if a.palette == b.palette && a.indices == b.indices)
    }

    /// True only if the two are equal, and found without looking at a cell.
    pub(super) fn shares(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(a), Self::Uniform(b)) => a == b,
            (Self::Indexed(a), Self::Indexed(b)) => Arc::ptr_eq(a, b),
            (Self::Plain(a), Self::Plain(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// The place of `value` in `palette`, which gains it if need be; `None` if there is no room.
fn index_in<T: PartialEq>(palette: &mut Vec<T>, value: T) -> Option<u8> {
    let index = u8::try_from(palette.iter().position(|known| *known == value).unwrap_or(palette.len())).ok()?;
    palette.extend((usize::from(index) == palette.len()).then_some(value));
    Some(index)
}

impl<T: Copy + Default + PartialEq> Indexed<T> {
    pub(super) fn new(palette: Vec<T>, indices: [u8; CHUNK_AREA]) -> Self {
        let mut filled = [u32::MAX; CHUNK_SIDE];
        if let Some(empty) = palette.iter().position(|&value| value == T::default()) {
            dispatch!(Level::new(), simd => for (bits, row) in filled.iter_mut().zip(indices.chunks_exact(CHUNK_SIDE)) {
                *bits = u8x32::from_slice(simd, row).simd_ne(empty as u8).to_bitmask() as u32;
            });
        }
        Self { palette, indices, filled }
    }

    /// Returns false, and changes nothing, if the palette has no room.
    fn set(&mut self, slot: usize, value: T) -> bool {
        let Some(new) = index_in(&mut self.palette, value) else { return false };
        let (bits, bit) = (&mut self.filled[slot / CHUNK_SIDE], 1 << (slot % CHUNK_SIDE));
        *bits = if value == T::default() { *bits & !bit } else { *bits | bit };
        let old = std::mem::replace(&mut self.indices[slot], new);
        if memchr::memchr(old, &self.indices).is_none() {
            self.palette.swap_remove(old.into());
            let moved = self.palette.len() as u8;
            self.indices = self.indices.map(|index| if index == moved { old } else { index });
        }
        true
    }
}

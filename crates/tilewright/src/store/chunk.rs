//! A square of cells, in the smallest of three forms that can hold it.

use std::sync::Arc;

use crate::{Cell, Extent};

pub(crate) const CHUNK_SIDE: usize = 32;
pub(crate) const CHUNK_AREA: usize = CHUNK_SIDE * CHUNK_SIDE;
pub(crate) const CHUNK: Extent = Extent::new(CHUNK_SIDE as u32, CHUNK_SIDE as u32);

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

impl<T: Copy + Default + PartialEq> Chunk<T> {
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
                *self = Self::Indexed(Arc::new(Indexed { palette: vec![*old, value], indices }));
            }
            Self::Indexed(chunk) => {
                let chunk = Arc::make_mut(chunk);
                if !chunk.set(slot, value) {
                    *self = Self::Plain(Arc::new(std::array::from_fn(|slot| self.get(slot))));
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

    /// Calls `visit` for each filled cell among `count` cells that are `stride` slots apart.
    #[inline(always)]
    pub(super) fn visit(&self, first: usize, stride: isize, count: u32, mut visit: impl FnMut(u32, T)) {
        let slot = |step: u32| first.wrapping_add_signed(stride * step as isize) % CHUNK_AREA;
        let (palette, indices): (&[T], _) = match self {
            _ if self.is_empty() => return,
            Self::Uniform(value) => (std::slice::from_ref(value), Some(&[0; CHUNK_AREA])),
            Self::Indexed(chunk) => (&chunk.palette, Some(&chunk.indices)),
            Self::Plain(values) => (&values[..], None),
        };
        for step in 0..count {
            let value = palette[indices.map_or(slot(step), |indices| indices[slot(step)].into())];
            if value != T::default() {
                visit(step, value);
            }
        }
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
        let empty = match self {
            Self::Uniform(_) => usize::from(self.is_empty()) * CHUNK_AREA,
            Self::Indexed(chunk) => match chunk.palette.iter().position(|&value| value == T::default()) {
                Some(index) => memchr::memchr_iter(index as u8, &chunk.indices).count(),
                None => 0,
            },
            Self::Plain(values) => values.iter().filter(|&&value| value == T::default()).count(),
        };
        CHUNK_AREA - empty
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

impl<T: Copy + PartialEq> Indexed<T> {
    /// Returns false, and changes nothing, if the palette has no room.
    fn set(&mut self, slot: usize, value: T) -> bool {
        let index = self.palette.iter().position(|&known| known == value).unwrap_or(self.palette.len());
        let Ok(new) = u8::try_from(index) else { return false };
        if index == self.palette.len() {
            self.palette.push(value);
        }
        let old = std::mem::replace(&mut self.indices[slot], new);
        if memchr::memchr(old, &self.indices).is_none() {
            self.palette.swap_remove(old.into());
            let moved = self.palette.len() as u8;
            self.indices = self.indices.map(|index| if index == moved { old } else { index });
        }
        true
    }
}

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
        let mut indices = [0; CHUNK_AREA];
        for (y, indices) in indices.as_chunks_mut::<CHUNK_SIDE>().0.iter_mut().enumerate() {
            let row = row(y);
            if row.iter().fold(0, |differences, number| differences | (number ^ row[0])) == 0 {
                indices.fill(self.index_of(row[0]));
            } else {
                indices.iter_mut().zip(row).for_each(|(index, &number)| *index = self.index_of(number));
            }
        }
        let palette: Vec<_> = self.used.iter().map(|&entry| convert(self.table[entry].0)).collect();
        self.used.drain(..).for_each(|entry| self.table[entry].1 = Self::FREE);
        let empties = palette.iter().filter(|&&value| value == T::default()).count();
        match palette.len() {
            count if count == 1 || count == empties => Chunk::Uniform(palette[0]),
            ..=256 if empties <= 1 => Chunk::Indexed(Arc::new(Indexed { palette, indices })),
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

//! What a cell holds.

use std::num::NonZeroU32;
use std::ops::{BitOr, BitXor};

/// Names a tileset within one map. It stays the same when the file's tile numbers change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TilesetId(NonZeroU32);

impl TilesetId {
    /// Stands in where a file has a tile number below those of all its tilesets. The tile's id is that number.
    pub const NONE: Self = Self(NonZeroU32::MAX);

    /// Its tile number `id`, unflipped. Sheets count from 0, row by row.
    pub const fn tile(self, id: u32) -> Tile {
        Tile { tileset: self, bits: id & Tile::MAX_ID }
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A tile of a tileset, and which way it faces. Make one with [`TilesetId::tile`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    tileset: TilesetId,
    /// The id, under four bits of flips.
    bits: u32,
}

impl Tile {
    /// The highest id that Tiled's files can hold.
    pub const MAX_ID: u32 = (1 << 28) - 1;

    /// The tileset that it comes from.
    pub const fn tileset(self) -> TilesetId {
        self.tileset
    }

    /// Its number within the tileset.
    pub const fn id(self) -> u32 {
        self.bits & Self::MAX_ID
    }

    /// How it is mirrored and turned.
    pub const fn flips(self) -> Flips {
        Flips::from_gid(self.bits)
    }

    /// The tile of `tileset` that has the same id and flips.
    pub const fn of(self, tileset: TilesetId) -> Self {
        Self { tileset, bits: self.bits }
    }

    /// The same tile with these flips in place of its own.
    pub const fn with_flips(self, flips: Flips) -> Self {
        Self { tileset: self.tileset, bits: self.id() | flips.to_gid() }
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Tile({} of tileset {}, {:?})", self.id(), self.tileset.index(), self.flips())
    }
}

/// How a tile is mirrored and turned. Combine them with `|`, and toggle one with `^`.
///
/// A tile is transposed first and then mirrored. On a hexagonal grid it is mirrored first and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips(u8);

impl Flips {
    /// As drawn in the tileset.
    pub const NONE: Self = Self(0);
    /// Left and right swapped.
    pub const HORIZONTAL: Self = Self(8);
    /// Top and bottom swapped.
    pub const VERTICAL: Self = Self(4);
    /// Transposed, so that x and y swap. It shares its bit with `HEX_60`.
    pub const DIAGONAL: Self = Self(2);
    /// On a hexagonal grid, turned 60 degrees clockwise.
    pub const HEX_60: Self = Self(2);
    /// On a hexagonal grid, turned 120 degrees clockwise. Other grids keep it and ignore it.
    pub const HEX_120: Self = Self(1);

    /// Whether all of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn from_gid(gid: u32) -> Self {
        Self((gid >> 28) as u8)
    }

    pub(crate) const fn to_gid(self) -> u32 {
        (self.0 as u32) << 28
    }
}

impl BitOr for Flips {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Flips {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

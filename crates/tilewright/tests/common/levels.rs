//! Random levels on every kind of grid.

use proptest::prelude::*;
use tilewright::{Bitmap, Cell, Color, HexTop, Image, Map, Orientation, Stagger, Tile, Tileset, Wrap};

pub(crate) fn orientations() -> impl Strategy<Value = Orientation> {
    let staggers =
        prop::sample::select(&[Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns][..]);
    let tops = prop::sample::select(&[HexTop::Flat, HexTop::Pointy][..]);
    prop_oneof![
        2 => Just(Orientation::Orthogonal),
        1 => Just(Orientation::Isometric),
        1 => staggers.clone().prop_map(Orientation::Staggered),
        1 => (staggers, 0..8u32).prop_map(|(stagger, side)| Orientation::Hexagonal { stagger, side }),
        1 => (tops, 1..8u32).prop_map(|(top, side)| Orientation::HexDiamond { top, side }),
        1 => (-7..8, -7..8).prop_map(|(skew_x, skew_y)| Orientation::Oblique { skew_x, skew_y }),
    ]
}

pub(crate) fn wraps() -> impl Strategy<Value = Wrap> {
    prop::sample::select(&[Wrap::NONE, Wrap::NONE, Wrap::EAST_WEST, Wrap::NORTH_SOUTH, Wrap::BOTH][..])
}

/// Gives `map` twelve white tiles of its cells' size, and an empty layer called "Walls".
pub(crate) fn furnished(mut map: Map) -> Map {
    let sheet = Bitmap::from_fn((map.cell_size.width * 12, map.cell_size.height), |_, _| Color::WHITE);
    map.tilesets.add(Tileset::from_sheet("Tiles", Image::embed(sheet), map.cell_size));
    map.add_tile_layer("Walls");
    map
}

/// A furnished map of squares.
pub(crate) fn squares(cell: u32, size: (u32, u32)) -> Map {
    furnished(Map::new(Orientation::Orthogonal, (cell, cell), size))
}

/// Of a furnished map.
pub(crate) fn tile(map: &Map, id: u32) -> Tile {
    map.tilesets.named("Tiles").unwrap().tile(id)
}

pub(crate) fn tileset(map: &mut Map) -> &mut Tileset {
    map.tilesets.get_mut(map.tilesets.named("Tiles").unwrap()).unwrap()
}

pub(crate) fn put(map: &mut Map, cell: impl Into<Cell>, id: u32) {
    let tile = tile(map, id);
    map.tiles_mut("Walls").unwrap().set(cell, tile);
}

/// Furnished maps of under `side` cells a side, with tiles whose ids are below `kinds` in up to half of their cells.
pub(crate) fn levels(side: u32, kinds: u32) -> impl Strategy<Value = Map> {
    let shape = (orientations(), wraps(), (10..40u32, 10..40u32), (3..side, 3..side));
    (shape, 0.0..0.5, any::<u64>()).prop_map(move |((orientation, wrap, cell_size, size), share, seed)| {
        let (mut map, mut dice) = (furnished(Map::new(orientation, cell_size, size)), Dice(seed));
        map.wrap = wrap;
        for cell in map.area().cells() {
            if dice.between(0., 1.) < share {
                put(&mut map, cell, dice.below(kinds));
            }
        }
        map
    })
}

/// SplitMix64, for choices that depend on the level.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % u64::from(end)) as u32
    }

    pub(crate) fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * f64::from(self.below(u32::MAX)) / f64::from(u32::MAX)
    }

    pub(crate) fn cell(&mut self, map: &Map) -> Cell {
        Cell::new(self.below(map.size().width) as i32, self.below(map.size().height) as i32)
    }
}

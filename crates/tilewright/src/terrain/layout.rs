//! The usual ways in which artists lay out the tiles of a terrain.

use super::{Marks, places};
use crate::{Cell, CellRect, Color, Extent, Grid, WangColor, WangKind, WangSet, WangTile};

/// In a table, a cell that is not used.
const SPARE: u16 = 256;

/// What each tile of a block shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainLayout {
    /// What a menu calls it.
    pub name: &'static str,
    /// The columns and rows of the block.
    pub size: Extent,
    /// Which places it marks.
    pub kind: WangKind,
    table: Table,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Table {
    /// For each tile, a bit for each slot that has the terrain.
    Slots(&'static [u16]),
    /// Each tile's number has a bit for each of these slots.
    Counting([usize; 6]),
}

const fn table(name: &'static str, kind: WangKind, width: u32, slots: &'static [u16]) -> TerrainLayout {
    TerrainLayout { name, size: Extent::new(width, slots.len() as u32 / width), kind, table: Table::Slots(slots) }
}

#[rustfmt::skip]
impl TerrainLayout {
    /// For roads and fences: each way of joining four neighbours. The lone tile is at the bottom left.
    pub const EDGES: Self = table("16 tiles, by edges", WangKind::Edge, 4, &[
        16, 20, 84, 80,
        17, 21, 85, 81,
         1,  5, 69, 65,
         0,  4, 68, 64,
    ]);
    /// Each way of covering four corners, which is also the layout of a dual grid.
    pub const CORNERS: Self = table("16 tiles, by corners or dual grid", WangKind::Corner, 4, &[
         32, 10, 168,  40,
        136, 42, 170, 162,
          2, 130, 138, 160,
          0,  8,  34, 128,
    ]);
    /// The 47 tiles of a blob, as in Godot's template.
    pub const BLOB: Self = table("47-tile blob, 12 by 4", WangKind::Mixed, 12, &[
        16, 20, 84, 80, 213,  92, 116,  87, 28, 125,   124, 112,
        17, 21, 85, 81,  29, 127, 253, 113, 31, 119, SPARE, 245,
         1,  5, 69, 65,  23, 223, 247, 209, 95, 255,   221, 241,
         0,  4, 68, 64, 117,  71, 197,  93,  7, 199,   215, 193,
    ]);
    /// The same tiles, fitted together in a square.
    pub const SQUARE_BLOB: Self = table("47-tile blob, 7 by 7", WangKind::Mixed, 7, &[
         0,   4,  92, 124, 116,  80, SPARE,
        16,  20,  87, 223, 241,  21,  64,
        29, 117,  85,  71, 221, 125, 112,
        31, 253, 113,  28, 127, 247, 209,
        23, 199, 213,  95, 255, 245,  81,
         5,  84,  93, 119, 215, 193,  17,
        SPARE, 1,  7, 197,  69,  68,  65,
    ]);
    /// A patch of 3 by 3, and to its right four inner corners round a hole.
    pub const PATCH: Self = table("3 by 3, with inner corners beside", WangKind::Corner, 5, &[
         8,  40,  32,   162,   138,
        10, 170, 160,   168,    42,
         2, 130, 128, SPARE, SPARE,
    ]);
    /// The same, with the inner corners a row lower.
    pub const LOW_PATCH: Self = table("3 by 3, with inner corners low beside", WangKind::Corner, 5, &[
         8,  40,  32, SPARE, SPARE,
        10, 170, 160,   162,   138,
         2, 130, 128,   168,    42,
    ]);
    /// The same, with the inner corners below.
    pub const TALL_PATCH: Self = table("3 by 3, with inner corners below", WangKind::Corner, 3, &[
          8,  40,    32,
         10, 170,   160,
          2, 130,   128,
        162, 138, SPARE,
        168,  42, SPARE,
    ]);
}

impl TerrainLayout {
    /// Those that suit `grid`. For hexagons they are of 8 by 8 tiles that count in binary, clockwise from the top.
    pub fn all(grid: &Grid) -> Vec<Self> {
        let counting = |name, kind| {
            let mut slots = Vec::from_iter(places::of(grid, kind).iter().map(|place| place.slot));
            slots.sort_unstable();
            Self { name, size: Extent::new(8, 8), kind, table: Table::Counting(std::array::from_fn(|bit| slots[bit])) }
        };
        match grid.is_hexagonal() {
            true => vec![
                counting("64 hexagons, by edges", WangKind::Edge),
                counting("64 hexagons, by corners", WangKind::Corner),
            ],
            false => vec![
                Self::EDGES,
                Self::CORNERS,
                Self::BLOB,
                Self::SQUARE_BLOB,
                Self::PATCH,
                Self::LOW_PATCH,
                Self::TALL_PATCH,
            ],
        }
    }

    /// Each cell of the block that is used, with 1 in the slots that have the terrain.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Marks)> {
        let bits = |index: usize| match self.table {
            Table::Slots(table) => table[index],
            Table::Counting(slots) => (0..6).map(|bit| (index as u16 >> bit & 1) << slots[bit]).sum(),
        };
        let used = CellRect::new((0, 0), self.size).cells().zip((0..).map(bits)).filter(|&(_, bits)| bits != SPARE);
        used.map(|(cell, bits)| (cell, std::array::from_fn(|slot| (bits >> slot & 1) as u8)))
    }

    /// A set of one colour. `tile_in` gives the id of the tile in each cell of the block, unless that is blank.
    ///
    /// By corners, a tile that shows none of the terrain is taken to be the ground around it, which is a second colour.
    pub fn wang_set(&self, name: &str, color: Color, tile_in: impl Fn(Cell) -> Option<u32>) -> WangSet {
        let tiles =
            Vec::from_iter(self.cells().filter_map(|(cell, marks)| Some(WangTile { tile: tile_in(cell)?, marks })));
        let bare = tiles.iter().find(|tile| tile.marks == Marks::default()).map(|tile| tile.tile);
        let mut set = WangSet { colors: vec![WangColor::new(name, color)], tiles, ..WangSet::new(name, self.kind) };
        if self.kind == WangKind::Corner && bare.is_some() {
            let is_used: [bool; 8] = std::array::from_fn(|slot| self.cells().any(|(_, marks)| marks[slot] > 0));
            let around = |marks: Marks| std::array::from_fn(|slot| if is_used[slot] { 2 - marks[slot] } else { 0 });
            set.tiles.iter_mut().for_each(|tile| tile.marks = around(tile.marks));
            set.colors.push(WangColor::new(format!("Around {name}"), Color::rgb(160, 166, 178)));
        } else {
            set.colors[0].icon = bare;
            set.tiles.retain(|tile| tile.marks != Marks::default());
        }
        set
    }
}

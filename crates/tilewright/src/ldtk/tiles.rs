//! The tiles that LDtk stored, in layers that draw them in the same order.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Import, json};
use crate::rules::{Slot, Stack};
use crate::{Cell, CellMap, CellRect, Extent, Flips, Tileset, TilesetId};

/// Where the tiles of one layer come from, and what they lie on.
pub(super) struct Stored<'a> {
    pub(super) layer: &'a json::Layer,
    pub(super) cell_side: u32,
    pub(super) theirs: &'a json::TilesetDef,
    pub(super) ours: (TilesetId, &'a Tileset),
    /// By the uid of each rule.
    pub(super) bands: FxHashMap<u32, u32>,
}

impl Stored<'_> {
    pub(super) fn stack(&self, import: &Import) -> Stack {
        let (mut lists, mut heap, mut band) =
            (BTreeMap::<Slot, Vec<_>>::new(), Heap::new(self.theirs.tile_grid_size), 0);
        for stored in self.layer.auto_layer_tiles.iter().chain(&self.layer.grid_tiles) {
            let Some(id) = self.theirs.id_of_pixel(stored.src, self.ours.1) else {
                import.leave_out(format!("tiles that are not wholly on the sheet of {:?}", self.theirs.identifier));
                continue;
            };
            let (rule, place) = if let [rule, index] = stored.d[..] { (Some(rule), Some(index)) } else { (None, None) };
            let Some((cell, offset)) = self.cell_of(stored.px, place) else { continue };
            band = rule.and_then(|rule| self.bands.get(&rule)).map_or(band, |&own| band.max(own));
            let only = |bit: u8, flip| if stored.f & bit == 0 { Flips::NONE } else { flip };
            let tile = self.ours.0.tile(id).with_flips(only(1, Flips::HORIZONTAL) | only(2, Flips::VERTICAL));
            let slot = heap.put(stored.px, Slot::new(band, offset, stored.a.clamp(0., 1.)));
            lists.entry(slot).or_default().push((cell, Some(tile)));
        }
        lists.into_iter().map(|(slot, tiles)| (slot, CellMap::from_iter(tiles))).collect()
    }

    /// The cell and offset that our rules would give it, from the cell with that index; `None` if it is out of sight.
    fn cell_of(&self, [x, y]: [i32; 2], index: Option<u32>) -> Option<(Cell, [i32; 2])> {
        let (area, side) = (CellRect::new((0, 0), (self.layer.columns, self.layer.rows)), i64::from(self.cell_side));
        let shows = |pixel: i32, cells: u32| {
            (1 - i64::from(self.theirs.tile_grid_size)..i64::from(cells) * side).contains(&pixel.into())
        };
        let columns = Some(self.layer.columns)
            .filter(|&columns| columns > 0 && shows(x, columns) && shows(y, self.layer.rows))?;
        let from = |cell: Cell| {
            [(x, cell.x), (y, cell.y)].map(|(pixel, line)| (i64::from(pixel) - i64::from(line) * side) as i32)
        };
        let place = area.nearest(
            index.map_or(Cell::default(), |index| Cell::new((index % columns) as i32, (index / columns) as i32)),
        );
        let cell = area.nearest(Slot::split(place, from(place), Extent::new(self.cell_side, self.cell_side)).0);
        Some((cell, from(cell)))
    }
}

/// Finds each tile a depth at which it is drawn after those that it overlaps.
struct Heap {
    side: i32,
    /// By squares of that side, the topmost tile at each position.
    tops: FxHashMap<Cell, Vec<([i32; 2], Slot)>>,
}

impl Heap {
    fn new(side: u32) -> Self {
        Self { side: side as i32, tops: FxHashMap::default() }
    }

    fn put(&mut self, at: [i32; 2], mut slot: Slot) -> Slot {
        let square = Cell::new(at[0].div_euclid(self.side), at[1].div_euclid(self.side));
        let near = CellRect::from(square).grown(1).cells().filter_map(|square| self.tops.get(&square)).flatten();
        let overlaps = |other: [i32; 2]| (0..2).all(|axis| other[axis].abs_diff(at[axis]) < self.side as u32);
        if let Some(under) =
            near.filter(|(other, _)| overlaps(*other)).map(|&(_, under)| under).max().filter(|&under| under >= slot)
        {
            slot.depth = under.depth;
            slot.depth += u32::from(slot <= under);
        }
        let tops = self.tops.entry(square).or_default();
        tops.retain(|(other, _)| *other != at);
        tops.push((at, slot));
        slot
    }
}

//! Tiles that are stacked, moved or faint, kept as Tiled can: in a layer for each depth, offset and opacity.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kurbo::Vec2;
use rustc_hash::FxHashMap;

use crate::{Cell, CellMap, CellRect, Content, Extent, Layer, LayerId, Map, Tile, TileLayer};

/// Which of those layers a tile is in. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub(crate) band: u32,
    pub(crate) depth: u32,
    /// Down, and then across. A tile that is moved back overlaps those before it, so it comes later.
    offset: Reverse<[i32; 2]>,
    thousandths: u32,
}

pub(crate) type Stack = BTreeMap<Slot, CellMap<Option<Tile>>>;

impl Slot {
    #[inline]
    pub(crate) fn new(band: u32, [x, y]: [i32; 2], opacity: f64) -> Self {
        Self { band, depth: 0, offset: Reverse([y, x]), thousandths: (opacity * 1000. + 0.5) as u32 }
    }

    /// The cell and offset of a tile that is that many pixels from `place` on a square grid.
    ///
    /// It leans towards `place`, so that a tile which shows at the map's edge has a cell.
    pub(crate) fn split(place: Cell, [x, y]: [i32; 2], size: Extent) -> (Cell, [i32; 2]) {
        let [width, height] = [size.width, size.height].map(|side| side.max(1) as i32);
        (place + Cell::new(x / width, y / height), [x % width, y % height])
    }

    fn of(layer: &Layer) -> Option<Self> {
        let (band, depth) = layer.name.strip_prefix("Tiles ").filter(|_| layer.tiles().is_some())?.split_once('.')?;
        let [band, depth] = [band, depth].map(|number| number.parse::<u32>().ok()?.checked_sub(1));
        Some(Self { depth: depth?, ..Self::new(band?, [layer.offset.x as i32, layer.offset.y as i32], layer.opacity) })
    }

    fn to_layer(self, tiles: TileLayer) -> Layer {
        let (name, Reverse([y, x])) = (format!("Tiles {}.{}", self.band + 1, self.depth + 1), self.offset);
        let (offset, opacity) = (Vec2::new(x.into(), y.into()), f64::from(self.thousandths) / 1000.);
        Layer { locked: true, offset, opacity, ..Layer::new(name, Content::Tiles(tiles)) }
    }
}

impl Layer {
    /// Whether `child`, which is in this layer, holds tiles that its rules made.
    pub fn has_made(&self, child: &Layer) -> bool {
        self.ruled.is_some() && Slot::of(child).is_some()
    }
}

/// Stacks the tiles of a window as they come, from the bottom up.
pub(super) struct Piles {
    window: CellRect,
    /// By the slot of the lowest.
    piles: FxHashMap<Slot, Pile>,
}

struct Pile {
    heights: Vec<u32>,
    levels: Vec<Vec<(Cell, Option<Tile>)>>,
}

impl Piles {
    pub(super) fn new(window: CellRect) -> Self {
        Self { window, piles: FxHashMap::default() }
    }

    #[inline]
    pub(super) fn put(&mut self, slot: Slot, cell: Cell, tile: Tile) {
        if self.window.contains(cell) {
            let empty = || Pile { heights: vec![0; self.window.size().area() as usize], levels: Vec::new() };
            let Pile { heights, levels } = self.piles.entry(slot).or_insert_with(empty);
            let height = &mut heights[self.window.index_of(cell)];
            *height += 1;
            levels.resize_with(levels.len().max(*height as usize), Vec::new);
            levels[*height as usize - 1].push((cell, Some(tile)));
        }
    }

    pub(super) fn into_stack(self) -> Stack {
        let levels = |(slot, pile): (Slot, Pile)| {
            (0..).zip(pile.levels).map(move |(depth, tiles)| (Slot { depth, ..slot }, CellMap::from_iter(tiles)))
        };
        self.piles.into_iter().flat_map(levels).collect()
    }
}

impl Map {
    /// Has each stack replace the tiles of its area in a group, or with `is_whole`, all of them. New layers are `like` that one.
    ///
    /// Layers that someone else has put in the group stay, on top.
    pub(crate) fn put_stacks(
        &mut self,
        group: LayerId,
        like: &TileLayer,
        is_whole: bool,
        stacks: Vec<(CellRect, Stack)>,
    ) {
        let mut next_id = self.next_layer_id;
        let Some(Content::Group(children)) = self.layer_mut(group).map(|layer| &mut layer.content) else { return };
        let blank = TileLayer { cells: CellMap::new(), values: None, ..like.clone() };
        let (mut ours, mut others) = (BTreeMap::new(), Vec::new());
        for mut child in children.drain(..) {
            let Some(slot) = Slot::of(&child).filter(|slot| !ours.contains_key(slot)) else {
                others.push(child);
                continue;
            };
            if let Some(tiles) = child.tiles_mut().filter(|_| is_whole) {
                *tiles = TileLayer { encoding: tiles.encoding, ..blank.clone() };
            }
            ours.insert(slot, child);
        }
        for &slot in stacks.iter().flat_map(|(_, stack)| stack.keys()) {
            ours.entry(slot).or_insert_with(|| slot.to_layer(blank.clone()));
        }
        for (slot, mut layer) in ours {
            let Some(TileLayer { cells, .. }) = layer.tiles_mut() else { continue };
            stacks.iter().for_each(|(area, stack)| cells.copy_from(stack.get(&slot).unwrap_or(&blank.cells), *area));
            if !cells.is_empty() {
                layer.id.0 =
                    Some(layer.id.0).filter(|&id| id > 0).unwrap_or_else(|| crate::model::take_id(&mut next_id));
                children.push(layer);
            }
        }
        children.extend(others);
        self.next_layer_id = next_id;
    }
}

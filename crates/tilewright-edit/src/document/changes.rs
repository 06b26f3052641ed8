//! Keeping a few changed cells apart from their map.
//!
//! A layer that is just as it was read is saved by copying its text, but one changed cell has it compressed anew. Taking
//! the changes out first makes the journal of a large map quick to write.

use std::collections::HashMap;

use tilewright::{CellMap, CellRect, Layer, LayerId, Map, Region, Tile};

/// A layer with changes in more chunks than this is left as it is.
const MOST_CHUNKS: usize = 8192;

/// Gives the tile layers of `map` back the cells that they were read with, and returns a map of what that took away.
///
/// For each such layer it has two, which are named by its id: the old tiles that are gone, and then the new ones.
pub(super) fn take_out(map: &mut Map) -> Map {
    let mut changes = Map::infinite(tilewright::Orientation::Orthogonal, (1, 1));
    changes.tilesets = map.tilesets.clone();
    // With fewer tilesets, the old cells could not be written.
    let Some(old) = map.as_read().filter(|old| old.tilesets.iter().len() <= map.tilesets.iter().len()).cloned() else {
        return changes;
    };
    map.visit_layers_mut(|layer| {
        let name = layer.id.0.to_string();
        let Some((old, new)) = old.tiles(layer.id).zip(layer.tiles_mut()).filter(|(old, new)| old.area() == new.area())
        else {
            return;
        };
        if (1..=MOST_CHUNKS).contains(&new.cells().changed_areas(old.cells(), CellRect::EVERYWHERE).count()) {
            let changed = Region::from_iter(new.cells().changes(old.cells(), CellRect::EVERYWHERE));
            for side in [old, &*new] {
                let mut cells = CellMap::new();
                cells.rewrite(&changed, |cell, _| side.get(cell));
                changes.add_tile_layer(&name).set_cells(cells);
            }
            new.set_cells(old.cells().clone());
        }
    });
    changes
}

/// Undoes [`take_out`], after both maps have been saved and opened.
pub(super) fn put_back(map: &mut Map, changes: &Map) {
    let mut ids = HashMap::new();
    for (index, layer) in changes.layers.iter().enumerate() {
        let Some((id, source)) = layer.name.parse().ok().map(LayerId).zip(Layer::tiles(layer)) else { continue };
        let is_new = index % 2 == 1;
        for tileset in source.cells().values().flatten().map(Tile::tileset).filter(|_| is_new) {
            ids.entry(tileset).or_insert_with(|| map.tilesets.import(&changes.tilesets, tileset));
        }
        if let Some(tiles) = map.tiles_mut(id) {
            let (mut cells, filled) = (tiles.cells().clone(), source.cells().select(CellRect::EVERYWHERE, |_| true));
            cells.rewrite(&filled, |cell, _| {
                source.get(cell).filter(|_| is_new).map(|tile| tile.of(ids[&tile.tileset()]))
            });
            tiles.set_cells(cells);
        }
    }
}

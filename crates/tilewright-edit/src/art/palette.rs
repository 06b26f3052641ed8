//! A tileset laid out to choose from.

use std::collections::HashMap;
use std::sync::Arc;

use tilewright::{Cell, Extent, FillMode, Map, Orientation, RenderSize, Tile, Tileset, TilesetId, Tilesets, Vec2};

use crate::Stamp;

/// The side of a cell for the images of a collection, in pixels.
const THUMBNAIL: u32 = 64;
const THUMBNAIL_COLUMNS: u32 = 4;
/// More tiles than this are not shown. Only a damaged tileset claims so many.
const MOST_TILES: usize = 1 << 20;

/// The tiles of one tileset as a small map, so that any renderer can draw them.
pub struct Palette {
    id: TilesetId,
    tileset: Arc<Tileset>,
    cells: HashMap<u32, Cell>,
    map: Map,
}

impl Palette {
    /// A sheet keeps its own columns, and the images of a collection are fitted into squares.
    pub fn new(id: TilesetId, tileset: &Arc<Tileset>) -> Self {
        let ids: Vec<_> = tileset.ids().take(MOST_TILES).collect();
        let (cell_size, columns) = match tileset.sheet {
            Some(_) => (tileset.tile_size, tileset.sheet_grid().width.max(1)),
            None => (Extent::new(THUMBNAIL, THUMBNAIL), THUMBNAIL_COLUMNS),
        };
        let mut shown = Tileset::clone(tileset);
        (shown.tile_offset, shown.render_size, shown.fill_mode) = (Vec2::ZERO, RenderSize::Grid, FillMode::Fit);
        shown.tiles.values_mut().for_each(|tile| tile.animation.clear());

        let mut map = Map::new(Orientation::Orthogonal, cell_size, (columns, (ids.len() as u32).div_ceil(columns)));
        let (shown, cells) = (map.tilesets.add(shown), map.area().cells());
        let layer = map.add_tile_layer("");
        let cells: HashMap<_, _> = ids.into_iter().zip(cells).collect();
        cells.iter().for_each(|(&id, &cell)| _ = layer.set(cell, shown.tile(id)));
        Self { id, tileset: tileset.clone(), cells, map }
    }

    /// Whether it still shows that tileset as it is.
    pub fn shows(&self, id: TilesetId, tileset: &Arc<Tileset>) -> bool {
        self.id == id && Arc::ptr_eq(&self.tileset, tileset)
    }

    /// What to draw.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The tile in a cell of [`map`](Self::map).
    pub fn tile_in(&self, cell: Cell) -> Option<Tile> {
        self.map.layers[0].tiles()?.get(cell).map(|tile| tile.of(self.id))
    }

    /// The cell of [`map`](Self::map) that holds `tile`, if any does.
    pub fn cell_of(&self, tile: Tile) -> Option<Cell> {
        self.cells.get(&tile.id()).copied().filter(|_| tile.tileset() == self.id)
    }

    /// A stamp of the tiles in `cells`, as they lie there.
    pub fn stamp(&self, tilesets: &Tilesets, cells: impl IntoIterator<Item = Cell>) -> Option<Stamp> {
        Stamp::of_tiles(tilesets, cells.into_iter().filter_map(|cell| Some((cell, self.tile_in(cell)?))))
    }
}

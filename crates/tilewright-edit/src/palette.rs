//! A tileset laid out to choose from.

use std::sync::Arc;

use tilewright::{Cell, Extent, FillMode, Map, Orientation, Point, Rect, RenderSize, Tile, Tileset, TilesetId, Vec2};

/// The side of a cell for the images of a collection, in pixels.
const THUMBNAIL: u32 = 64;
const THUMBNAIL_COLUMNS: u32 = 4;
/// More tiles than this are not shown. Only a damaged tileset claims so many.
const MOST_TILES: usize = 1 << 20;

/// The tiles of one tileset as a small map, so that any renderer can draw them.
pub struct Palette {
    id: TilesetId,
    tileset: Arc<Tileset>,
    /// Row by row.
    ids: Vec<u32>,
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
        cells.zip(&ids).for_each(|(cell, &id)| _ = layer.set(cell, shown.tile(id)));
        Self { id, tileset: tileset.clone(), ids, map }
    }

    /// Whether it still shows that tileset as it is.
    pub fn shows(&self, id: TilesetId, tileset: &Arc<Tileset>) -> bool {
        self.id == id && Arc::ptr_eq(&self.tileset, tileset)
    }

    /// What to draw.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The tile at that point of [`map`](Self::map).
    pub fn tile_at(&self, point: Point) -> Option<Tile> {
        let cell = Some(self.map.grid().cell_at(point)).filter(|&cell| self.map.area().contains(cell))?;
        let index = cell.y as usize * self.map.size().width as usize + cell.x as usize;
        self.ids.get(index).map(|&id| self.id.tile(id))
    }

    /// Where `tile` is in [`map`](Self::map), if it is there.
    pub fn place_of(&self, tile: Tile) -> Option<Rect> {
        let index = self.ids.iter().position(|&id| id == tile.id()).filter(|_| tile.tileset() == self.id)? as i32;
        let columns = self.map.size().width as i32;
        Some(self.map.grid().bounds(Cell::new(index % columns, index / columns).into()))
    }
}

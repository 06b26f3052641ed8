//! A layer of cells.

use super::Aside;
use crate::{Cell, CellMap, CellRect, Extent, Tile};

/// A tile, or nothing, for each cell. Make one with [`Map::add_tile_layer`](crate::Map::add_tile_layer).
#[derive(Clone, Debug, PartialEq)]
pub struct TileLayer {
    pub(crate) cells: CellMap<Option<Tile>>,
    pub(crate) area: CellRect,
    pub(crate) encoding: Aside<Encoding>,
    pub(crate) cell_size: Option<Extent>,
    /// For a layer of values, the name of their tileset.
    pub(crate) values: Option<String>,
    /// Draws the layer this many cells away. Only very old maps use it; prefer [`Layer::offset`](crate::Layer::offset).
    pub shift: Cell,
}

impl TileLayer {
    pub(crate) fn new(size: Option<Extent>, encoding: Encoding) -> Self {
        let area = size.map_or(CellRect::EVERYWHERE, |size| CellRect::new((0, 0), size));
        Self {
            cells: CellMap::new(),
            area,
            encoding: Aside(encoding),
            cell_size: None,
            values: None,
            shift: Cell::default(),
        }
    }

    /// The tile in a cell, or `None` if the cell is empty or outside the map.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Tile> {
        self.cells.get(cell)
    }

    /// Puts a tile in a cell, or empties it with `None`. Returns false, and does nothing, outside the map.
    ///
    /// This is the bare cell. [`Map::paint`](crate::Map::paint) also crosses seams and minds footprints.
    pub fn set(&mut self, cell: impl Into<Cell>, tile: impl Into<Option<Tile>>) -> bool {
        let cell = cell.into();
        let inside = self.area.contains(cell);
        if inside {
            self.cells.set(cell, tile.into());
        }
        inside
    }

    /// Sets every cell of `area` that is inside the map.
    ///
    /// Returns false, and does nothing, if that would be more tiles than [a layer may hold](crate::limits::LAYER_CELLS).
    pub fn fill(&mut self, area: CellRect, tile: impl Into<Option<Tile>>) -> bool {
        let (area, tile) = (area.intersect(self.area), tile.into());
        let fits = tile.is_none() || area.size().area() <= crate::limits::LAYER_CELLS;
        if fits {
            self.cells.fill(area, tile);
        }
        fits
    }

    /// The filled cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.cells.iter().filter_map(|(cell, tile)| Some((cell, tile?)))
    }

    /// The cells, for counting them, finding their bounds or comparing them with a snapshot.
    pub fn cells(&self) -> &CellMap<Option<Tile>> {
        &self.cells
    }

    /// Replaces all its cells with those of `cells` that are inside the map.
    pub fn set_cells(&mut self, mut cells: CellMap<Option<Tile>>) {
        cells.keep_within(self.area);
        self.cells = cells;
    }

    /// The cells that can be set: [`CellRect::EVERYWHERE`] on an infinite map.
    pub fn area(&self) -> CellRect {
        self.area
    }

    /// The size of its cells in pixels, if it has its own; see [`Map::grid_of`](crate::Map::grid_of).
    pub fn cell_size(&self) -> Option<Extent> {
        self.cell_size
    }

    /// Whether it is a [layer of values](crate::Map::add_value_layer).
    pub fn holds_values(&self) -> bool {
        self.values.is_some()
    }

    /// How its cells are written in the file.
    pub fn encoding(&self) -> Encoding {
        self.encoding.0
    }

    /// Chooses how its cells are written in the file.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.encoding.0 = encoding;
    }
}

/// How a layer's cells are written in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// Numbers and commas.
    #[default]
    Csv,
    /// Four bytes a cell, in base64.
    Base64,
    /// Base64, compressed with zlib.
    Zlib,
    /// Base64, compressed with gzip.
    Gzip,
    /// Base64, compressed with Zstandard.
    Zstd,
    /// An XML element for each cell, as early versions of Tiled wrote. In JSON it becomes `Csv`.
    Xml,
}

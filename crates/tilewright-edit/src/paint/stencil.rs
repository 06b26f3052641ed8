//! Where paint may land, and how it gets there across seams and between layers whose cells differ in size.

use std::borrow::Cow;

use tilewright::{Cell, CellMap, CellRect, Grid, LayerId, Map, Region, Tile, Wrap};

/// Lets paint through to the selection, or everywhere if there is none.
#[derive(Clone, Copy)]
pub(crate) struct Stencil<'a> {
    /// The grid of the chosen layer, which the tools count in.
    pub(crate) grid: Grid,
    pub(crate) selection: Option<&'a Region>,
    /// A preview need not be right outside this.
    pub(crate) window: CellRect,
}

impl Stencil<'_> {
    /// Puts `tile` in `cells` of that layer, which are its own and may lie across seams.
    pub(crate) fn fill(&self, map: &mut Map, layer: LayerId, cells: &Region, tile: Option<Tile>) {
        self.pieces(map, layer, cells).into_iter().for_each(|(piece, _)| map.fill_region(layer, &piece, tile));
    }

    /// Like [`fill`](Self::fill), with a tile for each of `cells`.
    pub(crate) fn paint(
        &self,
        map: &mut Map,
        layer: LayerId,
        cells: &Region,
        tile_for: impl Fn(Cell) -> Option<Tile> + Sync,
    ) {
        for (piece, offset) in self.pieces(map, layer, cells) {
            map.paint_region(layer, &piece, |cell| tile_for(cell + offset));
        }
    }

    /// Paints the tiles that `source` has in `cells`, carried as the first of `way` is to the second.
    pub(crate) fn carry(
        &self,
        map: &mut Map,
        layer: LayerId,
        source: &CellMap<Option<Tile>>,
        cells: &Region,
        way: [Cell; 2],
    ) {
        let (grid, [from, to]) = (self.grid, way);
        self.paint(map, layer, &cells.carried(&grid, from, to), |cell| source.get(grid.carry(cell, to, from)));
    }

    /// Those of `cells` that paint may land in, on the chosen layer.
    pub(crate) fn allowed(&self, cells: &Region) -> Region {
        let mut cells = if self.grid.wrap() == Wrap::NONE { cells.within(self.window.grown(1)) } else { cells.clone() };
        if let Some(selection) = self.selection {
            cells = cells.normalized(&self.grid);
            cells.intersect(selection);
        }
        cells
    }

    fn pieces(&self, map: &Map, layer: LayerId, cells: &Region) -> Vec<(Region, Cell)> {
        let own = grid_of(map, layer);
        // Across a seam, what is out of the window may show in it.
        let is_windowed = own.cell_size() == self.grid.cell_size() && own.wrap() == Wrap::NONE;
        let cells = cells.within(if is_windowed { self.window } else { CellRect::EVERYWHERE });
        let mut pieces = Vec::from_iter(cells.pieces(&own));
        if let Some(selection) = self.selection {
            pieces.iter_mut().for_each(|(piece, _)| confine(piece, &own, selection, &self.grid));
        }
        pieces
    }
}

/// That of a tile layer, or else the map's.
pub(crate) fn grid_of(map: &Map, layer: LayerId) -> Grid {
    map.tiles(layer).map_or(map.grid(), |tiles| map.grid_of(tiles))
}

/// Keeps those `cells` of `own` whose middles lie in `region` of `grid`.
fn confine(cells: &mut Region, own: &Grid, region: &Region, grid: &Grid) {
    match own.cell_size() == grid.cell_size() {
        true => cells.intersect(region),
        false => cells.retain(|cell| region.contains(grid.cell_at(own.center(cell)))),
    }
}

/// The filled cells of a layer whose middles lie in `region` of `grid`, which may run over a seam, as they then do.
pub(crate) fn filled_in(map: &Map, layer: LayerId, region: &Region, grid: &Grid) -> Region {
    let Some(tiles) = map.tiles(layer) else { return Region::new() };
    let own = map.grid_of(tiles);
    let area = if own.cell_size() == grid.cell_size() {
        region.bounds()
    } else {
        own.cells_around(grid.bounds(region.bounds()))
    };
    let searched = if own.area().covers(area) { area } else { CellRect::EVERYWHERE };
    let mut filled = tiles.cells().select(if own.wrap() == Wrap::NONE { area } else { searched }, |_| true);
    if own.wrap() != Wrap::NONE {
        filled = filled.repeated_in(&own, area, usize::MAX);
    }
    confine(&mut filled, &own, region, grid);
    filled
}

/// The cells of `other` whose middles lie in `cells` of `grid`.
pub(crate) fn recut<'a>(cells: &'a Region, grid: &Grid, other: &Grid) -> Cow<'a, Region> {
    if grid.cell_size() == other.cell_size() {
        return Cow::Borrowed(cells);
    }
    let near = |cell| other.cells_around(grid.bounds(CellRect::from(cell))).cells();
    let inside = |cell| near(cell).filter(move |&theirs| grid.cell_at(other.center(theirs)) == cell);
    Cow::Owned(cells.cells().flat_map(inside).collect())
}

/// The nearest way on `other` to one from cell to cell of `grid`.
pub(crate) fn reroute([from, to]: [Cell; 2], grid: &Grid, other: &Grid) -> [Cell; 2] {
    if grid.cell_size() == other.cell_size() {
        return [from, to];
    }
    let start = other.cell_at(grid.center(from));
    [start, other.cell_at(other.center(start) + (grid.center(to) - grid.center(from)))]
}

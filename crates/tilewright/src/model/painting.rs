//! Painting many cells at once, with the same care for footprints as [`Map::paint`] has.

use rustc_hash::FxHashSet;

use crate::{Cell, CellMap, CellRect, LayerKey, Map, Occupant, Region, Tile};

impl Map {
    /// Puts `tile` in each cell of `region` that is in that layer, or empties it. No seam is crossed; see [`Region::pieces`].
    pub fn fill_region(&mut self, layer: impl LayerKey, region: &Region, tile: Option<Tile>) {
        if tile.is_some_and(|tile| self.tilesets.is_large(tile)) {
            return self.paint_region(layer, region, |_| tile);
        }
        self.clear_large_tiles(layer, region.bounds(), |cell| region.contains(cell));
        if let Some(tiles) = self.tiles_mut(layer) {
            tiles.cells.fill_region(&region.within(tiles.area), tile);
        }
    }

    /// Like [`fill_region`](Self::fill_region) with a tile for each cell. Where there is none, the cell stays as it is.
    ///
    /// Tiles with a footprint are laid from the bottom left, and one that would overlap an earlier one is left out.
    pub fn paint_region(
        &mut self,
        layer: impl LayerKey,
        region: &Region,
        tile_for: impl Fn(Cell) -> Option<Tile> + Sync,
    ) {
        let Some(grid) = self.tiles(layer).map(|tiles| self.grid_of(tiles)) else { return };
        let (region, tilesets) = (region.within(grid.area()), self.tilesets.clone());
        let small = |cell| tile_for(cell).filter(|&tile| !tilesets.is_large(tile));
        self.clear_large_tiles(layer, region.bounds(), |cell| region.contains(cell) && small(cell).is_some());
        if let Some(tiles) = self.tiles_mut(layer) {
            tiles.cells.rewrite(&region, |cell, old| small(cell).or(old));
        }
        if tilesets.longest_footprint() == 1 {
            return;
        }
        let large =
            region.cells().filter_map(|cell| Some((cell, tile_for(cell).filter(|&tile| tilesets.is_large(tile))?)));
        let (mut large, mut taken) = (Vec::from_iter(large), Region::new());
        large.sort_unstable_by_key(|(cell, _)| (-cell.y, cell.x));
        for (home, tile) in large {
            let covered = || tilesets.footprint(tile, home, &grid).cells().filter_map(|cell| grid.normalize(cell));
            if !covered().any(|cell| taken.contains(cell)) && self.paint(layer, home, tile) {
                taken.extend(covered());
            }
        }
    }

    /// The cells of that layer as they look: a tile with a footprint is in each cell of `area` that it takes up.
    pub fn covered_cells(&self, layer: impl LayerKey, area: CellRect) -> CellMap<Option<Tile>> {
        let Some(tiles) = self.tiles(layer) else { return CellMap::new() };
        let (grid, mut cells) = (self.grid_of(tiles), tiles.cells.clone());
        for Occupant { tile, cells: covered, .. } in self.large_tiles(layer, area) {
            grid.pieces(covered).for_each(|(part, _)| cells.fill(part, Some(tile)));
        }
        cells
    }

    /// The tiles with a footprint that may take up any of `area`.
    fn large_tiles(&self, layer: impl LayerKey, area: CellRect) -> Vec<Occupant> {
        let Some(tiles) = self.tiles(layer).filter(|_| self.tilesets.longest_footprint() > 1) else {
            return Vec::new();
        };
        let (grid, mut homes) = (self.grid_of(tiles), FxHashSet::default());
        for (part, _) in grid.pieces(self.tilesets.homes_reaching(area.intersect(tiles.area))) {
            homes
                .extend(tiles.cells.select(part, |tile| tile.is_some_and(|tile| self.tilesets.is_large(tile))).cells());
        }
        let occupant = |home| {
            tiles.get(home).map(|tile| Occupant { tile, home, cells: self.tilesets.footprint(tile, home, &grid) })
        };
        homes.into_iter().filter_map(occupant).collect()
    }

    fn clear_large_tiles(&mut self, layer: impl LayerKey, area: CellRect, is_hit: impl Fn(Cell) -> bool) {
        let Some(grid) = self.tiles(layer).map(|tiles| self.grid_of(tiles)) else { return };
        let is_in_the_way = |large: &Occupant| large.cells.cells().filter_map(|cell| grid.normalize(cell)).any(&is_hit);
        let homes =
            Region::from_iter(self.large_tiles(layer, area).into_iter().filter(is_in_the_way).map(|large| large.home));
        if let Some(tiles) = self.tiles_mut(layer) {
            tiles.cells.fill_region(&homes, None);
        }
    }
}

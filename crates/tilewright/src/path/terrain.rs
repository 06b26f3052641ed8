//! What the tiles of all layers make of each cell of the map's grid.

use super::Passage;
use crate::model::{Change, Judged, Verdicts};
use crate::{Cell, CellMap, CellRect, Collider, Extent, Grid, Map, TileRef, Wrap, limits};

/// Any way round all the tiles is as short within this many cells of them.
const MARGIN: i32 = 4;
/// An area that must grow takes this many more, so that it seldom does.
const SLACK: i32 = 32;
/// How far around a question is searched, if the tiles span too much to search them all.
const HORIZON: i32 = 1024;

type Rule = Box<dyn Fn(&TileRef) -> Passage + Send + Sync>;

pub(super) struct Terrain {
    pub(super) grid: Grid,
    pub(super) fallback: Passage,
    pub(super) horizon: Option<i32>,
    pub(super) objects: Collider,
    rule: Rule,
    /// With the size of the tile's footprint.
    verdicts: Verdicts<(Passage, Extent)>,
    overrules: CellMap<Passage>,
    /// A box around the cells that are not plain.
    eventful: CellRect,
}

impl Terrain {
    pub(super) fn new(map: &Map, rule: Rule) -> Self {
        let (verdicts, overrules, eventful) = Default::default();
        let mut terrain = Self {
            grid: map.grid(),
            fallback: Passage::Clear,
            horizon: None,
            objects: Collider::empty(map),
            rule,
            verdicts,
            overrules,
            eventful,
        };
        terrain.sync(map);
        terrain
    }

    /// The areas in which something may have changed; `None` if anything may have.
    pub(super) fn sync(&mut self, map: &Map) -> Option<Vec<CellRect>> {
        let has_new_grid = std::mem::replace(&mut self.grid, map.grid()) != self.grid;
        let has_new_objects = self.objects.sync_noting_objects(map);
        let change = self.verdicts.sync(map, |tile, grid| match (self.rule)(&tile) {
            Passage::Clear => Default::default(),

            passage => (passage.settled(), map.tilesets.footprint(tile.tile, Cell::default(), grid).size()),
        });
        let areas = match change {
            Change::Cells(areas) if !has_new_grid && !has_new_objects => Some(Vec::from_iter(
                areas.into_iter().map(|(layer, area)| self.affected(&self.verdicts.layers[layer], area)),
            )),
            _ => None,
        };
        self.eventful = match &areas {
            Some(areas) => areas.iter().copied().fold(self.eventful, CellRect::union),
            None => self
                .verdicts
                .layers
                .iter()
                .map(|layer| self.affected(layer, layer.eventful.rough_bounds()))
                .fold(self.overrules.rough_bounds().union(self.objects.cells_around_objects()), CellRect::union),
        };
        areas
    }

    /// Returns the cell, normalised.
    pub(super) fn overrule(&mut self, cell: Cell, passage: Passage) -> Option<Cell> {
        let cell = self.grid.normalize(cell)?;
        self.overrules.set(cell, passage.settled());
        self.eventful = self.eventful.union(cell.into());
        Some(cell)
    }

    pub(super) fn is_overruled_shut(&self, cell: Cell) -> bool {
        self.overrules.get(cell) == Passage::Blocked
    }

    /// What must be searched to answer a question about `needed`.
    pub(super) fn least_area(&self, needed: CellRect) -> CellRect {
        let all = self.grid.area();
        let with_margin = self.eventful.union(needed).grown(MARGIN).intersect(all);
        match () {
            () if self.grid.wrap() != Wrap::NONE || all.size().area() <= limits::PATH_CELLS => all,
            () if with_margin.grown(SLACK).size().area() <= limits::PATH_CELLS => with_margin,
            () => needed.grown(HORIZON).intersect(all),
        }
    }

    /// That, with room to spare.
    pub(super) fn area_for(&self, needed: CellRect) -> CellRect {
        self.least_area(needed).grown(SLACK).intersect(self.grid.area())
    }

    /// If a game has set a horizon, what lies within it. It is in whole blocks, so that it seldom changes.
    pub(super) fn within_horizon(&self, from: CellRect) -> Option<CellRect> {
        const BLOCK: Extent = Extent::new(64, 64);
        let horizon = self.horizon.filter(|_| self.grid.wrap() == Wrap::NONE)?;
        let blocks = from.in_blocks(BLOCK);
        let [min, max] = [blocks.min, blocks.max].map(|place| CellRect::of_block(place, BLOCK).min);
        Some(CellRect { min, max }.grown(horizon).intersect(self.grid.area()))
    }

    /// Calls `put` with cells of `area` and what is in them, from the bottom up, leaving out what is clear.
    #[inline]
    pub(super) fn stamp(&self, area: CellRect, mut put: impl FnMut(Cell, Passage)) {
        if self.fallback != Passage::Clear {
            area.cells().for_each(|cell| put(cell, self.fallback));
            self.stamp_tiles(area, |cell, passage| _ = (passage == Passage::Floor).then(|| put(cell, passage)));
        }
        self.stamp_tiles(area, |cell, passage| _ = (passage != Passage::Floor).then(|| put(cell, passage)));
        self.objects.blocked_cells(area).into_iter().for_each(|cell| put(cell, Passage::Blocked));
        self.overrules.iter_in(area).for_each(|(cell, passage)| put(cell, passage));
    }

    #[inline]
    fn stamp_tiles(&self, area: CellRect, mut put: impl FnMut(Cell, Passage)) {
        let extra = self.extra_cells();
        for layer in self.verdicts.layers.iter().filter(|layer| !layer.eventful.is_empty()) {
            if layer.grid == self.grid && extra == 0 {
                visit_rows(layer, area, |cell, (passage, _)| put(cell, passage));
                continue;
            }
            let near = if layer.grid == self.grid { area } else { covering(&layer.grid, &self.grid, area) };

            for (part, offset) in layer.grid.pieces(self.verdicts.tilesets.homes_reaching(near)) {
                visit_rows(layer, part, |home, (passage, size)| {
                    let footprint = CellRect::new(home + offset + Cell::new(0, 1 - size.height as i32), size);
                    let covered = footprint
                        .cells()
                        .flat_map(|cell| self.cells_under(&layer.grid, cell))
                        .filter_map(|cell| self.grid.normalize(cell));
                    covered.filter(|&cell| area.contains(cell)).for_each(|cell| put(cell, passage));
                });
            }
        }
    }

    /// How many cells beyond its home a tile may take up.
    fn extra_cells(&self) -> i32 {
        self.verdicts.tilesets.longest_footprint() as i32 - 1
    }

    /// The map's cells whose middles lie in a cell of another grid, and the one that its own middle lies in.
    fn cells_under(&self, other: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
        let near = if *other == self.grid { CellRect::default() } else { covering(&self.grid, other, cell.into()) };
        near.cells()
            .filter(move |&ours| other.cell_at(self.grid.center(ours)) == cell)
            .chain([self.grid.cell_at(other.center(cell))])
    }

    /// The map's cells that the tiles in `homes` of a layer may take up. They are not normalised.
    fn affected(&self, layer: &Judged<(Passage, Extent)>, homes: CellRect) -> CellRect {
        let extra = self.extra_cells();
        let cells = CellRect { min: homes.min - Cell::new(0, extra), max: homes.max + Cell::new(extra, 0) };
        match () {
            () if homes.is_empty() => homes,
            () if layer.grid == self.grid => cells,
            () => covering(&self.grid, &layer.grid, cells),
        }
    }
}

/// Cells of `grid` that cover those `cells` of the `other`.
fn covering(grid: &Grid, other: &Grid, cells: CellRect) -> CellRect {
    grid.cells_reaching(other.bounds(cells), grid.cell_box())
}

#[inline]
fn visit_rows<T: Copy + Default + PartialEq>(layer: &Judged<T>, area: CellRect, mut visit: impl FnMut(Cell, T)) {
    for part in layer.eventful.occupied(area).map(|chunk| chunk.intersect(area)) {
        for y in part.min.y..part.max.y {
            let run = part.row(y);
            layer.along(run, |index, value| visit(run.cell(index), value));
        }
    }
}

//! Finds where a pattern is, a chunk of places at a time.
//!
//! The cells that a probe accepts are a bit mask. Shifted by the probe's offset, the masks of a pattern are and-ed.

use rustc_hash::FxHashMap;

use super::accepted::Accepted;
use crate::{Cell, CellMap, CellRect, Grid, Region, Tile, TilesetId};

/// What is asked of a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub(super) layer: usize,
    pub(super) accepts: Accepted,
    /// Whether a cell beyond an edge passes. With `None`, the nearest cell stands in for it.
    pub(super) beyond: Option<bool>,
}

/// One look at a cell, from the place that is being tried.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    pub(super) offset: Cell,
    pub(super) test: Test,
}

/// It is at a place if all its probes pass.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    probes: Vec<Probe>,
    /// Whether it is for the places whose line is shifted, from which the same shape has other offsets.
    is_shifted: bool,
}

impl Pattern {
    /// One for each kind of line that `grid` has. `probes` gives those for a place in such a line.
    pub(super) fn for_lines<P: Iterator<Item = Probe>>(
        grid: &Grid,
        probes: impl Fn(Cell) -> P,
    ) -> impl Iterator<Item = Self> {
        let lines = [false, true].into_iter().take(1 + usize::from(grid.orientation().stagger().is_some()));
        lines.map(move |is_shifted| {
            let can_fail = |probe: &Probe| !probe.test.accepts.is_anything() || probe.test.beyond == Some(false);
            let mut probes = Vec::from_iter(probes(grid.cell_in_line(is_shifted)).filter(can_fail));
            probes.sort_by_key(|probe| probe.test.accepts.breadth());
            Self { probes, is_shifted }
        })
    }

    pub(super) fn probes(&self) -> &[Probe] {
        &self.probes
    }

    /// Whether it cannot be where all is empty.
    pub(super) fn needs_a_tile(&self) -> bool {
        self.probes.first().is_some_and(|probe| !probe.test.accepts.contains(None))
    }

    /// The box around its offsets.
    pub(super) fn reach(&self) -> CellRect {
        self.probes.iter().fold(CellRect::default(), |reach, probe| reach.union(probe.offset.into()))
    }
}

/// The layers that rules read and write.
pub(super) struct Boards {
    layers: Vec<CellMap<Option<Tile>>>,
    /// Gives their edges and seams.
    pub(super) grid: Grid,
    /// For each tileset of the layers, the id that the rules know it by. With `None`, only a tile's number counts.
    pub(super) known_as: Option<Vec<TilesetId>>,
    /// For a test, an area and the cells in it that are judged otherwise than an empty one.
    masks: FxHashMap<Test, (CellRect, Region)>,
}

impl Boards {
    pub(super) fn new(layers: Vec<CellMap<Option<Tile>>>, grid: Grid, known_as: Option<Vec<TilesetId>>) -> Self {
        Self { layers, grid, known_as, masks: FxHashMap::default() }
    }

    pub(super) fn layer(&self, layer: usize) -> &CellMap<Option<Tile>> {
        &self.layers[layer]
    }

    /// To change. Call [`forget`](Self::forget) before the next search.
    pub(super) fn layer_mut(&mut self, layer: usize) -> &mut CellMap<Option<Tile>> {
        &mut self.layers[layer]
    }

    pub(super) fn forget(&mut self, layer: usize) {
        self.masks.retain(|test, _| test.layer != layer);
    }

    pub(super) fn is_at(&self, pattern: &Pattern, place: Cell) -> bool {
        self.grid.shifts(place) == pattern.is_shifted
            && pattern.probes.iter().all(|probe| self.passes(&probe.test, place + probe.offset))
    }

    /// Those of `places` that `pattern` is at; `None` if it asks for no tile and they are too many to try.
    pub(super) fn find(&mut self, pattern: &Pattern, places: CellRect) -> Option<Region> {
        let reach = pattern.reach();
        let seen = CellRect { min: places.min + reach.min, max: places.max + reach.max };
        let mut found = match pattern.probes.first().filter(|_| pattern.needs_a_tile()) {
            _ if places.is_empty() => Region::new(),
            Some(Probe { offset, test }) => {
                self.mask(test, seen).around(places.translate(*offset), *offset * -1).within(places)
            }
            None => Some(places).filter(|places| places.size().area() <= crate::limits::REGION_CELLS)?.into(),
        };
        for Probe { offset, test } in &pattern.probes {
            if !found.is_empty() {
                found.keep_where(self.mask(test, seen), *offset, !test.accepts.contains(None));
            }
        }
        if self.grid.orientation().stagger().is_some() {
            found.retain(|place| self.grid.shifts(place) == pattern.is_shifted);
        }
        Some(found)
    }

    fn mask(&mut self, test: &Test, area: CellRect) -> &Region {
        if self.masks.get(test).is_none_or(|(known, _)| !known.covers(area)) {
            // With a margin, so that it serves the next pattern too.
            let (area, of_empty, mut cells) = (area.grown(4), test.accepts.contains(None), Region::new());
            for (part, offset) in self.grid.pieces(area) {
                let own = self.layers[test.layer].select(part, |tile| self.accepts(&test.accepts, tile) != of_empty);
                cells.add(&if offset == Cell::default() { own } else { own.translated(offset) });
            }
            for strip in area.around(area.intersect(self.grid.unrolled())).filter(|_| test.beyond != Some(of_empty)) {
                cells.add(&Region::from_fn(strip, |cell| self.passes(test, cell) != of_empty));
            }
            self.masks.insert(test.clone(), (area, cells));
        }
        &self.masks[test].1
    }

    #[inline]
    fn passes(&self, test: &Test, cell: Cell) -> bool {
        let (cell, area) = (self.grid.fold(cell), self.grid.area());
        let judged = || self.accepts(&test.accepts, self.layers[test.layer].get(area.nearest(cell)));
        test.beyond.filter(|_| !area.contains(cell)).unwrap_or_else(judged)
    }

    #[inline]
    fn accepts(&self, accepted: &Accepted, content: Option<Tile>) -> bool {
        accepted.contains(content.map(|tile| match &self.known_as {
            Some(ids) => tile.of(ids.get(tile.tileset().index()).copied().unwrap_or(TilesetId::NONE)),
            None => TilesetId::NONE.tile(tile.id()),
        }))
    }
}

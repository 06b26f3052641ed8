//! Finds where a pattern is, a chunk of places at a time.
//!
//! The cells that a probe accepts are a bit mask. Shifted by the probe's offset, the masks of a pattern are and-ed.

use rustc_hash::FxHashMap;

use super::accepted::Accepted;
use crate::{Cell, CellMap, CellRect, Grid, Region, Tile, TilesetId};

/// One look at a cell, from the place that is being tried.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    pub(super) layer: usize,
    pub(super) offset: Cell,
    pub(super) accepts: Accepted,
}

/// It is at a place if all its probes accept what they find.
#[derive(Clone, Debug)]
pub(super) struct Pattern(Vec<Probe>);

impl Pattern {
    pub(super) fn new(probes: impl IntoIterator<Item = Probe>) -> Self {
        let mut probes = Vec::from_iter(probes.into_iter().filter(|probe| !probe.accepts.is_anything()));
        probes.sort_by_key(|probe| probe.accepts.breadth());
        Self(probes)
    }

    pub(super) fn probes(&self) -> &[Probe] {
        &self.0
    }

    /// The box around its offsets.
    fn reach(&self) -> CellRect {
        self.0.iter().fold(CellRect::default(), |reach, probe| reach.union(probe.offset.into()))
    }
}

/// The layers that rules read and write.
pub(super) struct Boards {
    layers: Vec<CellMap<Option<Tile>>>,
    /// Gives their edges and seams.
    pub(super) grid: Grid,
    /// Whether the nearest cell stands in for one beyond an edge, which is otherwise empty.
    overflows: bool,
    /// For each tileset of the layers, the id that the rules know it by.
    pub(super) known_as: Vec<TilesetId>,
    /// For a layer and what is accepted, an area and the filled cells in it that are judged otherwise than an empty one.
    masks: FxHashMap<(usize, Accepted), (CellRect, Region)>,
}

impl Boards {
    pub(super) fn new(
        layers: Vec<CellMap<Option<Tile>>>,
        grid: Grid,
        overflows: bool,
        known_as: Vec<TilesetId>,
    ) -> Self {
        Self { layers, grid, overflows, known_as, masks: FxHashMap::default() }
    }

    pub(super) fn layer(&self, layer: usize) -> &CellMap<Option<Tile>> {
        &self.layers[layer]
    }

    /// To change. Call [`forget`](Self::forget) before the next search.
    pub(super) fn layer_mut(&mut self, layer: usize) -> &mut CellMap<Option<Tile>> {
        &mut self.layers[layer]
    }

    pub(super) fn forget(&mut self, layer: usize) {
        self.masks.retain(|(of, _), _| *of != layer);
    }

    pub(super) fn is_at(&self, pattern: &Pattern, place: Cell) -> bool {
        pattern.0.iter().all(|probe| self.accepts(&probe.accepts, self.read(probe.layer, place + probe.offset)))
    }

    /// Those of `places` that `pattern` is at; `None` if it asks for no tile and they are too many to try.
    pub(super) fn find(&mut self, pattern: &Pattern, places: CellRect) -> Option<Region> {
        let (reach, area) = (pattern.reach(), self.grid.area());
        let seen = CellRect { min: places.min + reach.min, max: places.max + reach.max };
        let mut found = match pattern.0.first().filter(|probe| !probe.accepts.contains(None)) {
            Some(probe) => {
                self.mask(probe, seen).within(places.translate(probe.offset)).translated(Cell::default() - probe.offset)
            }
            None => Some(places).filter(|places| places.size().area() <= crate::limits::REGION_CELLS)?.into(),
        };
        for probe in &pattern.0 {
            if !found.is_empty() {
                found.keep_where(self.mask(probe, seen), probe.offset, !probe.accepts.contains(None));
            }
        }
        // The masks take all beyond the map to be empty.
        if self.overflows || self.grid.wrap() != crate::Wrap::NONE {
            let inland =
                CellRect { min: area.min - reach.min, max: area.max - reach.max + Cell::new(1, 1) }.intersect(places);
            found = found.within(inland);
            found.extend(places.around(inland).flat_map(CellRect::cells).filter(|&place| self.is_at(pattern, place)));
        }
        Some(found)
    }

    fn mask(&mut self, probe: &Probe, area: CellRect) -> &Region {
        let key = (probe.layer, probe.accepts.clone());
        if self.masks.get(&key).is_none_or(|(known, _)| !known.covers(area)) {
            // With a margin, so that it serves the next pattern too.
            let (area, of_empty) = (area.grown(8), probe.accepts.contains(None));
            let cells = self.layers[probe.layer].select(area, |tile| self.accepts(&probe.accepts, tile) != of_empty);
            self.masks.insert(key.clone(), (area, cells));
        }
        &self.masks[&key].1
    }

    #[inline]
    fn read(&self, layer: usize, cell: Cell) -> Option<Tile> {
        let (cell, CellRect { min, max }) = (self.grid.fold(cell), self.grid.area());
        let nearest = || Cell::new(cell.x.min(max.x - 1).max(min.x), cell.y.min(max.y - 1).max(min.y));
        self.layers[layer].get(if self.overflows { nearest() } else { cell })
    }

    #[inline]
    fn accepts(&self, accepted: &Accepted, content: Option<Tile>) -> bool {
        let known = |tile: Tile| tile.of(self.known_as.get(tile.tileset().index()).copied().unwrap_or(TilesetId::NONE));
        accepted.contains(content.map(known))
    }
}

//! The tools that change cells.

use tilewright::{Cell, CellMap, Grid, LayerId, Map, Point, Tile};

/// What a drag with the primary button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Paints the chosen tile.
    #[default]
    Brush,
    /// Empties cells.
    Eraser,
}

/// A stroke is cut off after this many steps of one move, which only a view of millions of cells can need.
const MOST_STEPS: f64 = (1 << 20) as f64;

/// One drag of the brush or the eraser.
pub(crate) struct Stroke {
    layer: LayerId,
    tile: Option<Tile>,
    /// Where the pointer last was, in the world.
    last: Point,
    painted: CellMap<bool>,
}

impl Stroke {
    pub(crate) fn new(layer: LayerId, tile: Option<Tile>, start: Point) -> Self {
        Self { layer, tile, last: start, painted: CellMap::new() }
    }

    /// Its name in the history.
    pub(crate) fn label(&self) -> &'static str {
        if self.tile.is_some() { "paint" } else { "erase" }
    }

    /// Sets each cell on the way to `point`, so that a fast stroke leaves no gaps.
    pub(crate) fn extend(&mut self, map: &mut Map, grid: &Grid, point: Point) {
        let from = std::mem::replace(&mut self.last, point);
        for cell in cells_between(grid, from, point) {
            let Some(tile) = self.tile else {
                map.erase(self.layer, cell);
                continue;
            };
            // A large tile would otherwise knock out the one that it has just laid.
            let covered = || map.tilesets.footprint(tile, cell, grid).cells().filter_map(|cell| grid.normalize(cell));
            if !covered().any(|cell| self.painted.get(cell)) {
                let covered = Vec::from_iter(covered());
                if map.paint(self.layer, cell, tile) {
                    covered.into_iter().for_each(|cell| self.painted.set(cell, true));
                }
            }
        }
    }
}

/// The cells under points along the line, which are close enough that each cell touches the one before.
fn cells_between(grid: &Grid, from: Point, to: Point) -> impl Iterator<Item = Cell> {
    let spacing = grid.cell_size().to_size().min_side() / 4.;
    let steps = (from.distance(to) / spacing).ceil().max(1.);
    (0..=steps.min(MOST_STEPS) as u32).map(move |step| grid.cell_at(from.lerp(to, f64::from(step) / steps)))
}

//! A flood fill on any grid, which spreads a row of a chunk at a time.

use rustc_hash::FxHashMap;

use super::chunk::{CHUNK_SIDE, Mask, corner_of};
use super::region::{bits_of, mask_of};
use super::{CellMap, Region};
use crate::{Adjacency, Cell, CellRect, Grid, limits};

/// What the flood knows of one chunk.
struct Pool {
    corner: Cell,
    /// The cells that it may enter, and has not yet.
    open: Mask,
    reached: Mask,
    /// The cells that it has reached and not yet spread from.
    fresh: Mask,
    fresh_rows: u32,
    /// The cells that are in the map.
    inside: Mask,
}

impl Pool {
    #[inline]
    fn enter(&mut self, y: usize, cells: u32) {
        let new = cells & self.open[y];
        self.open[y] ^= new;
        self.fresh[y] |= new;
        self.fresh_rows |= u32::from(new != 0) << y;
    }

    /// Spreads as far as the chunk allows, and tells `leave` of each step out of it or out of the map.
    fn spread(&mut self, steps: &[Vec<(Cell, u32)>; 2], mut leave: impl FnMut(Cell)) {
        let runs_along_rows = steps[0].contains(&(Cell::new(1, 0), u32::MAX));
        while self.fresh_rows != 0 {
            let y = self.fresh_rows.trailing_zeros() as usize;
            self.fresh_rows &= self.fresh_rows - 1;
            let mut row = std::mem::take(&mut self.fresh[y]);
            if runs_along_rows {
                row = whole_runs(row, self.open[y] | row);
                self.open[y] &= !row;
            }
            self.reached[y] |= row;
            for &(step, columns) in &steps[y % 2] {
                let (to, moved) = (y as i32 + step.y, u64::from(row & columns) << (step.x + 1));
                let inside = self.inside.get(to as usize).copied().unwrap_or(0);
                if inside != 0 {
                    self.enter(to as usize, (moved >> 1) as u32);
                }
                let leaving = ((moved & !(u64::from(inside) << 1)) >> (step.x + 1)) as u32;
                bits_of(leaving).for_each(|x| leave(self.corner + Cell::new(x + step.x, to)));
            }
        }
    }
}

/// The runs of `open` that hold any of `seeds`. A carry runs up each one, and then does so again in a mirror.
#[inline]
fn whole_runs(seeds: u32, open: u32) -> u32 {
    let upwards = |seeds: u32, open: u32| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upwards(seeds, open) | upwards(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

/// For even and odd rows, each step to a neighbour and the columns that have it.
fn steps_of(grid: &Grid) -> [Vec<(Cell, u32)>; 2] {
    let grid = grid.endless();
    [0, 1].map(|y| {
        let mut steps = FxHashMap::<Cell, u32>::default();
        for cell in [Cell::new(0, y), Cell::new(1, y)] {
            grid.neighbors(cell, Adjacency::Edges)
                .for_each(|next| *steps.entry(next - cell).or_default() |= 0x5555_5555 << cell.x);
        }
        Vec::from_iter(steps)
    })
}

impl<T: Copy + Default + PartialEq> CellMap<T> {
    /// The cells that hold the same as `start` and are joined to it by edges, across seams too.
    ///
    /// It keeps to `area`, and to `allowed` if there is one. Returns `None` past [a limit](limits::REGION_CELLS).
    pub fn flood(&self, grid: &Grid, start: Cell, area: CellRect, allowed: Option<&Region>) -> Option<Region> {
        let Some(start) = grid.normalize(start) else { return Some(Region::new()) };
        let (value, steps) = (self.get(start), steps_of(grid));
        let new_pool = |corner| {
            let same = self.chunk(corner).cloned().unwrap_or_default().mask(|other| other == value);
            let allowed =
                allowed.map_or([u32::MAX; CHUNK_SIDE], |region| region.masks.get(&corner).copied().unwrap_or_default());
            let within = mask_of(area.intersect(grid.area()), corner);
            let (open, inside) =
                (std::array::from_fn(|y| same[y] & allowed[y] & within[y]), mask_of(grid.area(), corner));
            Pool { corner, open, reached: Mask::default(), fresh: Mask::default(), fresh_rows: 0, inside }
        };
        let (mut pools, mut places) = (Vec::<Pool>::new(), FxHashMap::default());
        let (mut arrivals, mut waiting) = (vec![start], Vec::new());
        loop {
            for cell in arrivals.drain(..) {
                let (corner, Cell { x, y }) = (corner_of(cell), cell - corner_of(cell));
                let place = *places.entry(corner).or_insert_with(|| {
                    pools.push(new_pool(corner));
                    pools.len() - 1
                });
                let was_idle = pools[place].fresh_rows == 0;
                pools[place].enter(y as usize, 1 << x);
                waiting.extend((was_idle && pools[place].fresh_rows != 0).then_some(place));
            }
            let Some(place) = waiting.pop() else { break };
            if (pools.len() * CHUNK_SIDE * CHUNK_SIDE) as u64 > limits::REGION_CELLS {
                return None;
            }
            pools[place].spread(&steps, |cell| arrivals.extend(grid.normalize(cell)));
        }
        Some(Region::of_masks(pools.iter().map(|pool| (pool.corner, pool.reached))))
    }
}

//! The way to a goal from everywhere at once.

use super::board::{Board, UNIT};
use super::search::Search;
use crate::{Cell, CellRect, Grid};

/// For each cell, the next step towards the nearest goal. Make one with [`Navigator::flow_field`](crate::Navigator::flow_field).
#[derive(Clone, Debug)]
pub struct FlowField {
    grid: Grid,
    area: CellRect,
    /// The index of the next cell, and the cost from here, which is infinite if there is no way.
    steps: Vec<(u32, f32)>,
}

impl FlowField {
    pub(super) fn empty(grid: Grid) -> Self {
        Self { grid, area: CellRect::default(), steps: Vec::new() }
    }

    pub(super) fn new(board: &Board, search: &mut Search, goals: &[Cell]) -> Self {
        let mut steps = vec![(0, f32::INFINITY); board.len()];
        search.begin(
            board,
            goals.iter().map(|&goal| (board.index(goal), 0)).filter(|&(index, _)| board.is_open(index)),
            0,
        );
        search.run_all(|search, index| {
            let (so_far, weights) = (search.cost(index), board.weights(index));
            steps[index] = (search.parent(index) as u32, (so_far as f64 / UNIT) as f32);
            // The crowd comes the other way, so it is this cell that it pays to enter.
            board.visit_neighbors(index, |next, _, step| search.relax(next, index, so_far + weights[step], || 0));
        });
        Self { grid: board.grid, area: board.area, steps }
    }

    /// The cell to step to, normalised; `None` at a goal, and where none can be reached.
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let (next, _) = self.step(cell.into()).filter(|&(_, cost)| cost > 0.)?;
        let width = self.area.size().width;
        Some(self.area.min + Cell::new((next % width) as i32, (next / width) as i32))
    }

    /// The cost from a cell to the nearest goal; `None` if none can be reached.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.step(cell.into()).map(|(_, cost)| cost.into())
    }

    fn step(&self, cell: Cell) -> Option<(u32, f32)> {
        let cell = self.grid.normalize(cell).filter(|&cell| self.area.contains(cell))?;
        Some(self.steps[self.area.index_of(cell)]).filter(|(_, cost)| cost.is_finite())
    }
}

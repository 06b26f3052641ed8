//! Which open cells are joined, so that an unreachable goal needs no search.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::board::Board;

/// Runs of open cells along the rows, joined in a union-find. Opening a cell joins more, but closing one parts nothing.
pub(super) struct Regions {
    /// The indices of the cells of each run, in order.
    runs: Vec<Range<u32>>,
    /// The first run of each row, and one past the last.
    rows: Vec<usize>,
    /// For each run, and then for each cell that has opened since.
    parents: Vec<u32>,
    opened: FxHashMap<usize, u32>,
    may_have_parted: bool,
    cells: usize,
}

impl Regions {
    pub(super) fn of(board: &Board) -> Self {
        let (grid, width) = (board.grid, board.width() as u32);
        // Staggered diamonds only touch at corners, along a row or down a column.
        let rows_join = grid.is_rectilinear() || grid.is_hexagonal();
        let (mut runs, mut rows) = (Vec::<Range<u32>>::new(), vec![0]);
        for (row, words) in (0..).zip(board.open_bits()) {
            for (first, mut bits) in (row * width..).step_by(64).zip(words) {
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let length = if rows_join { (bits >> skipped).trailing_ones() } else { 1 };
                    let start = first + skipped;
                    match runs.last_mut().filter(|last| rows_join && last.end == start && start != row * width) {
                        Some(last) => last.end += length,
                        None => runs.push(start..start + length),
                    }
                    bits &= u64::MAX.checked_shl(skipped + length).unwrap_or(0);
                }
            }
            rows.push(runs.len());
        }
        let (parents, height) = ((0..runs.len() as u32).collect(), rows.len() - 1);
        let mut regions =
            Self { runs, rows, parents, opened: FxHashMap::default(), may_have_parted: false, cells: board.len() };
        for row in (0..height).filter(|&row| rows_join && (row + 1 < height || grid.wrap().y)) {
            regions.join_rows(row, (row + 1) % height, width);
        }
        // Any other link leaves from the end of a run: slantwise, or across the seam.
        for run in 0..regions.runs.len() {
            let Range { start, end } = regions.runs[run];
            if !grid.is_rectilinear() || (grid.wrap().x && start % width == 0) {
                [start, end - 1].into_iter().for_each(|index| regions.join_neighbors(board, index as usize));
            }
        }
        regions
    }

    /// Notes that a cell has just opened or closed.
    pub(super) fn flip(&mut self, board: &Board, index: usize) {
        if board.is_open(index) {
            self.opened.entry(index).or_insert_with(|| *self.parents.push_mut(self.parents.len() as u32));
            self.join_neighbors(board, index);
        } else {
            self.may_have_parted = true;
        }
    }

    /// False only if no way joins the two open cells.
    pub(super) fn may_join(&mut self, board: &Board, a: usize, b: usize) -> bool {
        self.region(board, a) == self.region(board, b)
    }

    /// How many nodes a search should expand before the regions are found anew, which by then adds little to its time.
    pub(super) fn patience(&self) -> usize {
        if self.may_have_parted { self.cells / 32 + self.runs.len() + 1 } else { usize::MAX }
    }

    fn join_rows(&mut self, upper: usize, lower: usize, width: u32) {
        let (mut a, mut b) = (self.rows[upper], self.rows[lower]);
        let columns = |run: &Range<u32>, row: usize| run.start - row as u32 * width..run.end - row as u32 * width;
        while a < self.rows[upper + 1] && b < self.rows[lower + 1] {
            let (above, below) = (columns(&self.runs[a], upper), columns(&self.runs[b], lower));
            if above.start < below.end && below.start < above.end {
                let roots = [a, b].map(|run| self.root(run as u32));
                self.join(roots);
            }
            *if above.end < below.end { &mut a } else { &mut b } += 1;
        }
    }

    /// A step across a corner joins nothing that two across edges do not.
    fn join_neighbors(&mut self, board: &Board, index: usize) {
        board.visit_neighbors(index, |next, _, _| {
            let roots = [index, next].map(|index| self.region(board, index));
            self.join(roots);
        });
    }

    fn join(&mut self, [a, b]: [u32; 2]) {
        self.parents[a.max(b) as usize] = a.min(b);
    }

    fn region(&mut self, board: &Board, index: usize) -> u32 {
        let in_runs = || {
            let Range { start, end } = self.rows[index / board.width()]..self.rows[index / board.width() + 1];
            (start + self.runs[start..end].partition_point(|run| run.end as usize <= index)) as u32
        };
        let member = self.opened.get(&index).copied().unwrap_or_else(in_runs);
        self.root(member)
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            (self.parents[member as usize], member) = (grandparent, grandparent);
        }
        member
    }
}

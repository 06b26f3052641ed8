//! Jump point search, for squares that all cost the same: Harabor and Grastien, "Improving Jump Point Search", 2014.
//!
//! Of all equally short ways it tries only those that go slantwise first, and so need stop only at the corners of walls.
//! Rows and columns are kept as bits, so it looks for the next corner 56 cells at a time.

use std::convert::identity;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::Moves;
use super::board::{Board, Weights, octile};
use super::search::{Outcome, Search};
use crate::grid::cells;
use crate::{Cell, Wrap};

/// How many cells one read of the bits looks ahead.
const WINDOW: u32 = 56;
/// A jump ends after this many cells, so that a short way over a wide plain costs little.
const LONGEST_STRAIGHT: u32 = 9 * WINDOW;
const LONGEST_SLANT: i32 = 16;

/// A bit for each open cell, in lines that run one way, with closed ones all round.
struct Lines {
    bytes: Vec<u8>,
    /// The bit of cell 0,0, and how much further on those of 1,0 and 0,1 are.
    origin: isize,
    steps: [isize; 2],
    /// The bits from one line to the next.
    stride: usize,
}

impl Lines {
    /// Closed bytes at either end, so that a read may run over.
    const PADDING: usize = 16;

    fn new(lines: usize, length: usize, are_rows: bool) -> Self {
        let stride = (length + 1).next_multiple_of(8);
        let steps = if are_rows { [1, stride as isize] } else { [stride as isize, 1] };
        let bytes = vec![0; stride / 8 * (lines + 2) + 2 * Self::PADDING];
        Self { bytes, origin: (8 * Self::PADDING + stride) as isize, steps, stride }
    }

    fn reversed(&self) -> Self {
        let bytes = self.bytes.iter().rev().map(|byte| byte.reverse_bits()).collect();
        let origin = 8 * self.bytes.len() as isize - 1 - self.origin;
        Self { bytes, origin, steps: self.steps.map(|step| -step), stride: self.stride }
    }

    #[inline(always)]
    fn locate(&self, cell: Cell) -> usize {
        (self.origin + cell.x as isize * self.steps[0] + cell.y as isize * self.steps[1]) as usize
    }

    fn flip(&mut self, cell: Cell) {
        let bit = self.locate(cell);
        self.bytes[bit / 8] ^= 1 << (bit % 8);
    }

    /// That bit, and at least a window of those after it.
    #[inline(always)]
    fn read(&self, bit: usize) -> u64 {
        bytemuck::pod_read_unaligned::<u64>(&self.bytes[bit / 8..bit / 8 + 8]).to_le() >> (bit % 8)
    }

    /// The open cells among the nine around `cell`, if the lines run east.
    #[inline(always)]
    fn around(&self, cell: Cell) -> usize {
        let left = self.locate(cell) - 1;
        (self.read(left - self.stride) & 7 | (self.read(left) & 7) << 3 | (self.read(left + self.stride) & 7) << 6)
            as usize
    }

    /// How far one can go from `cell`, and whether that is to a stop: the goal, or a cell just past a wall beside the line.
    #[inline(always)]
    fn jump(&self, cell: Cell, goal: Cell) -> (u32, bool) {
        // A goal in another line is beyond the wall at the end of this one.
        let (start, mut done) = (self.locate(cell), 0);
        let to_goal = self.locate(goal).wrapping_sub(start).min(LONGEST_STRAIGHT as usize) as u32;
        loop {
            let bit = start + done as usize;
            let (before, after) = (self.read(bit - self.stride), self.read(bit + self.stride));
            let corners = (before >> 1 & !before) | (after >> 1 & !after);
            let to_stop = (corners.trailing_zeros() + 1).min(to_goal - done);
            let free = (!self.read(bit) >> 1).trailing_zeros();
            if to_stop.min(free + 1) <= WINDOW {
                return (done + to_stop.min(free), to_stop <= free);
            }
            done += WINDOW;
        }
    }
}

pub(super) struct Jumper {
    /// North, west, east and south, as in a set of headings. With one for each, a jump has no direction to branch on.
    lines: [Lines; 4],
}

impl Jumper {
    /// `None` if the board's moves are not those that it knows.
    pub(super) fn of(board: &Board) -> Option<Self> {
        if board.moves != Moves::Eight
            || !board.grid.is_rectilinear()
            || board.grid.wrap() != Wrap::NONE
            || !board.barred.is_empty()
        {
            return None;
        }
        let (width, height) = (board.width(), board.area.size().height as usize);
        let (mut east, mut south) = (Lines::new(height, width, true), Lines::new(width, height, false));
        for (y, words) in (0..).zip(board.open_bits()) {
            for (x, mut bits) in (0..).step_by(64).zip(words) {
                let first = east.locate(Cell::new(x, y)) / 8;
                east.bytes[first..first + 8].copy_from_slice(&bits.to_le_bytes());
                while bits != 0 {
                    south.flip(Cell::new(x + bits.trailing_zeros() as i32, y));
                    bits &= bits - 1;
                }
            }
        }
        Some(Self { lines: [south.reversed(), east.reversed(), east, south] })
    }

    pub(super) fn flip(&mut self, board: &Board, index: usize) {
        self.lines.iter_mut().for_each(|lines| lines.flip(board.cell(index) - board.area.min));
    }

    #[inline(always)]
    fn running(&self, heading: usize) -> &Lines {
        &self.lines[heading / 2 % 4]
    }

    /// Goes on with `search`, as [`Search::run`] does.
    pub(super) fn run(
        &self,
        board: &Board,
        search: &mut Search,
        (goal, weights): (Cell, Weights),
        most: usize,
    ) -> Outcome {
        // For the instructions that count and shift bits.
        dispatch!(Level::new(), _ => search.run(
            board.index(goal),
            most,
            #[inline(always)]
            |search, index| self.expand(board, search, index, (goal, weights))
        ))
    }

    /// Relaxes the stops that can be jumped to from the node at `index`.
    #[inline(always)]
    fn expand(&self, board: &Board, search: &mut Search, index: usize, (goal, [edge, corner]): (Cell, Weights)) {
        let (origin, so_far, width) = (board.area.min, search.cost(index), board.width());
        let (here, goal, rows) = (board.cell(index) - origin, goal - origin, self.running(EAST));
        let ways = ONWARD[search.heading(index)][rows.around(here)];
        // Only a closure that is an argument can have an attribute.
        let mut stop = identity(
            #[inline(always)]
            |cell: Cell, heading: usize, cost: u64| {
                let estimate = identity(
                    #[inline(always)]
                    || octile(goal - cell, [edge, corner]),
                );
                search.relax_heading(cell.y as usize * width + cell.x as usize, (index, heading), cost, estimate)
            },
        );
        let straight = identity(
            #[inline(always)]
            |from: Cell, heading: usize, cost: u64| {
                let (length, is_stop) = self.running(heading).jump(from, goal);
                let cost = cost + u64::from(length) * edge;
                // No stop is the same as one that is too dear, at a node that is already in the cache.
                select_unpredictable(is_stop, (from + WAYS[heading] * length as i32, cost), (here, u64::MAX))
            },
        );
        for heading in headings(ways & STRAIGHT) {
            let (cell, cost) = straight(here, heading, so_far);
            stop(cell, heading, cost);
        }
        for heading in headings(ways & !STRAIGHT) {
            let (way, mut cell, mut cost) = (WAYS[heading], here, so_far);
            let (across, down) = (heading_of(Cell::new(way.x, 0)), heading_of(Cell::new(0, way.y)));
            let needed = 1 << heading | 1 << across | 1 << down;
            for length in 1.. {
                (cell, cost) = (cell + way, cost + corner);
                if cell == goal || length == LONGEST_SLANT {
                    stop(cell, heading, cost);
                    break;
                }
                let (beside, below) = (straight(cell, across, cost), straight(cell, down, cost));
                stop(beside.0, across, beside.1);
                stop(below.0, down, below.1);
                if rows.around(cell) & needed != needed {
                    break;
                }
            }
        }
    }
}

/// The step for each heading. A set of headings is nine bits, for the three rows of three around a cell.
const WAYS: [Cell; 9] = cells([(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]);
const STRAIGHT: u16 = 0b010_101_010;
const EAST: usize = 5;

#[inline(always)]
fn heading_of(way: Cell) -> usize {
    (way.y * 3 + way.x + 4) as usize
}

#[inline(always)]
fn headings(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let heading = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(heading as usize)
    })
}

/// By the heading and the open cells around, the headings worth trying. Among scattered walls, branches would be guessed wrong.
static ONWARD: LazyLock<[[u16; 512]; 9]> = LazyLock::new(|| {
    let onward = |heading: Cell, open: usize| {
        let is_open = |way: Cell| open >> heading_of(way) & 1 == 1;
        let is_wanted = |way: Cell| match (heading.x, heading.y) {
            (0, 0) => true,
            (0, _) | (_, 0) => {
                let side = Cell::new(way.x * heading.y.abs(), way.y * heading.x.abs());
                way == heading || (side != Cell::default() && way != side - heading && !is_open(side - heading))
            }
            (x, y) => way.x != -x && way.y != -y,
        };
        let is_free = |way: Cell| is_open(way) && is_open(Cell::new(way.x, 0)) && is_open(Cell::new(0, way.y));
        headings(0b111_101_111).filter(|&next| is_wanted(WAYS[next]) && is_free(WAYS[next])).map(|next| 1 << next).sum()
    };
    WAYS.map(|way| std::array::from_fn(|open| onward(way, open)))
});

/// Every cell of the way through `stops`.
pub(super) fn fill_in(stops: &[Cell]) -> Vec<Cell> {
    let mut cells = stops[..1].to_vec();
    for &[mut cell, next] in stops.array_windows() {
        while cell != next {
            cell = cell + Cell::new((next.x - cell.x).signum(), (next.y - cell.y).signum());
            cells.push(cell);
        }
    }
    cells
}

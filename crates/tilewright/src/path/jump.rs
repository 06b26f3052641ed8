//! Jump point search, for squares that all cost the same: Harabor and Grastien, "Improving Jump Point Search", 2014.
//!
//! Of all equally short ways it tries only those that go slantwise first, and so need stop only at the corners of walls.
//! Rows and columns are kept as bits, so it looks for the next corner 63 cells at a time.

use super::Moves;
use super::board::{Board, Weights};
use super::search::Search;
use crate::{Cell, Wrap};

/// A jump ends after this many cells, so that a short way over a wide plain costs little.
const LONGEST_STRAIGHT: i32 = 8 * 63;
const LONGEST_SLANT: i32 = 16;

/// A bit for each open cell, line by line, with a line and a word of closed ones on every side.
struct Lines {
    words: Vec<u64>,
    stride: usize,
}

impl Lines {
    fn new(lines: usize, length: usize) -> Self {
        let stride = length.div_ceil(64) + 3;
        Self { words: vec![0; stride * (lines + 2)], stride }
    }

    #[inline(always)]
    fn locate(&self, line: i32, place: i32) -> (usize, u32) {
        let bit = (place + 64) as usize;
        ((line + 1) as usize * self.stride + bit / 64, bit as u32 % 64)
    }

    fn flip(&mut self, line: i32, place: i32) {
        let (word, bit) = self.locate(line, place);
        self.words[word] ^= 1 << bit;
    }

    /// The 64 cells from `place` on.
    #[inline(always)]
    fn read(&self, line: i32, place: i32) -> u64 {
        let (word, bit) = self.locate(line, place);
        let pair = &self.words[word..word + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> bit) as u64
    }

    /// How far the next stop is from `place` in direction `sign`: the goal, or a cell just past a wall beside the line.
    #[inline(always)]
    fn jump(&self, line: i32, place: i32, sign: i32, (goal_line, goal_place): (i32, i32)) -> Option<i32> {
        let to_goal =
            Some((goal_place - place) * sign).filter(|&distance| distance > 0 && goal_line == line).unwrap_or(i32::MAX);
        for done in (0..LONGEST_STRAIGHT).step_by(63) {
            let first = if sign > 0 { place + done } else { place - done - 63 };
            let [before, here, after] = [line - 1, line, line + 1].map(|line| self.read(line, first));
            let (to_corner, to_wall) = match sign > 0 {
                true => (
                    (((before & !(before << 1)) | (after & !(after << 1))) & !1).trailing_zeros(),
                    (!here).trailing_zeros(),
                ),
                false => (
                    (((before & !(before >> 1)) | (after & !(after >> 1))) << 1 >> 1).leading_zeros(),
                    (!here).leading_zeros(),
                ),
            };
            let to_stop = (to_corner as i32).min(to_goal - done);
            if to_stop < to_wall as i32 {
                return Some(done + to_stop);
            } else if to_wall < 64 {
                return None;
            }
        }
        Some(LONGEST_STRAIGHT)
    }
}

pub(super) struct Jumper {
    rows: Lines,
    columns: Lines,
}

impl Jumper {
    /// `None` if the board's moves are not those that it knows.
    pub(super) fn of(board: &Board) -> Option<Self> {
        if board.moves != Moves::Eight || !board.grid.is_rectilinear() || board.grid.wrap() != Wrap::NONE {
            return None;
        }
        let (width, height) = (board.width(), board.area.size().height as usize);
        let (mut rows, mut columns) = (Lines::new(height, width), Lines::new(width, height));
        for (y, words) in (0..).zip(board.open_bits()) {
            for (x, mut bits) in (0..).step_by(64).zip(words) {
                let word = rows.locate(y, x).0;
                rows.words[word] = bits;
                while bits != 0 {
                    columns.flip(x + bits.trailing_zeros() as i32, y);
                    bits &= bits - 1;
                }
            }
        }
        Some(Self { rows, columns })
    }

    pub(super) fn flip(&mut self, board: &Board, index: usize) {
        let Cell { x, y } = board.cell(index) - board.area.min;
        self.rows.flip(y, x);
        self.columns.flip(x, y);
    }

    /// Relaxes the stops that can be jumped to from the node at `index`.
    #[inline(always)]
    pub(super) fn expand(
        &self,
        board: &Board,
        search: &mut Search,
        index: usize,
        (goal, [edge, corner]): (Cell, Weights),
        estimate: &impl Fn(Cell) -> u64,
    ) {
        let (origin, so_far) = (board.area.min, search.cost(index));
        let (here, goal) = (board.cell(index) - origin, goal - origin);
        let came = here - (board.cell(search.parent(index)) - origin);
        let mut stop =
            |cell: Cell, cost: u64| search.relax(board.index(cell + origin), index, cost, || estimate(cell + origin));
        let is_open = |Cell { x, y }: Cell| {
            let (word, bit) = self.rows.locate(y, x);
            self.rows.words[word] >> bit & 1 == 1
        };
        let straight = |from: Cell, way: Cell, cost: u64| {
            let length = match way.y {
                0 => self.rows.jump(from.y, from.x, way.x, (goal.y, goal.x)),
                _ => self.columns.jump(from.x, from.y, way.y, (goal.x, goal.y)),
            };
            length.map(|length| (from + way * length, cost + length as u64 * edge))
        };

        // A jump goes slantwise and then straight, so it ended along its longer axis.
        let heading = Cell::new(
            came.x.signum() * i32::from(came.x.abs() >= came.y.abs()),
            came.y.signum() * i32::from(came.y.abs() >= came.x.abs()),
        );
        let (mut straights, mut slants) = (Ways::default(), Ways::default());
        if heading == Cell::default() {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().for_each(|way| straights.push(way.into()));
            [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter().for_each(|way| slants.push(way.into()));
        } else if heading.x != 0 && heading.y != 0 {
            [(heading.x, 0), (0, heading.y)].into_iter().for_each(|way| straights.push(way.into()));
            slants.push(heading);
        } else {
            straights.push(heading);
            for side in [1, -1].map(|sign| Cell::new(heading.y, heading.x) * sign) {
                if is_open(here + side) && !is_open(here + side - heading) {
                    straights.push(side);
                    slants.push(heading + side);
                }
            }
        }

        for &way in straights.as_slice() {
            if let Some((cell, cost)) = straight(here, way, so_far) {
                stop(cell, cost);
            }
        }
        for &way in slants.as_slice() {
            let (sides, mut cell, mut cost) = ([Cell::new(way.x, 0), Cell::new(0, way.y)], here, so_far);
            for length in 1.. {
                if !(is_open(cell + sides[0]) & is_open(cell + sides[1]) & is_open(cell + way)) {
                    break;
                }
                (cell, cost) = (cell + way, cost + corner);
                if cell == goal || length == LONGEST_SLANT {
                    stop(cell, cost);
                    break;
                }
                for side in sides {
                    if let Some((cell, cost)) = straight(cell, side, cost) {
                        stop(cell, cost);
                    }
                }
            }
        }
    }
}

/// Up to four directions.
#[derive(Default)]
struct Ways([Cell; 4], usize);

impl Ways {
    #[inline(always)]
    fn push(&mut self, way: Cell) {
        self.0[self.1] = way;
        self.1 += 1;
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Cell] {
        &self.0[..self.1]
    }
}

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

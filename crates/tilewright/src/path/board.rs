//! The costs of the cells that are searched, in one array, and the steps between them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::terrain::Terrain;
use super::{Moves, Passage};
use crate::{Adjacency, Cell, CellRect, Grid};

/// Costs are whole numbers of this many to one, so that equal ways are exactly equal.
pub(super) const UNIT: f64 = (1 << 20) as f64;
const BLOCKED: u16 = 0;
const PLAIN: u16 = 1;
/// No step goes further than this on either axis.
const STRIDE: i32 = 2;

/// What it costs to enter a cell across an edge, and across a corner.
pub(super) type Weights = [u64; 2];

/// A way to another cell: in columns and rows, and in indices.
#[derive(Clone, Copy, Default)]
struct Offset(Cell, isize);

struct Step {
    to: Offset,
    /// For a step across a corner, the two cells that it passes between.
    between: Option<[Offset; 2]>,
}

pub(super) struct Board {
    pub(super) grid: Grid,
    pub(super) area: CellRect,
    pub(super) moves: Moves,
    /// For each cell, the index of its kind.
    cells: Vec<u16>,
    /// For each kind, its weights and how many cells are of it.
    kinds: Vec<(Weights, usize)>,
    kinds_by_weight: FxHashMap<u64, u16>,
    /// From a line that is not shifted, and from one that is.
    steps: [Vec<Step>; 2],
    /// The steps that thin walls are in the way of.
    pub(super) barred: FxHashSet<[Cell; 2]>,
}

impl Board {
    pub(super) fn new(terrain: &Terrain, area: CellRect, moves: Moves) -> Self {
        let (grid, len) = (terrain.grid, area.size().area() as usize);
        let steps = [false, true].map(|shifted| steps(&grid, shifted, moves, area.size().width as isize));
        let (cells, kinds) = (Vec::new(), vec![([0; 2], 0)]);
        let barred = terrain.objects.barred_steps(area).collect();
        let mut board = Self { grid, area, moves, cells, kinds, kinds_by_weight: FxHashMap::default(), steps, barred };
        board.kind_of(Passage::Cost(1.));
        board.kinds[usize::from(PLAIN)].1 = len;
        let mut cells = vec![PLAIN; len];
        terrain.stamp(area, |cell, passage| {
            let kind = board.kind_of(passage);
            board.recount(std::mem::replace(&mut cells[area.index_of(cell)], kind), kind);
        });
        Self { cells, ..board }
    }

    /// Reads `area` anew, and calls `flipped` after each cell that has opened or closed.
    pub(super) fn refresh(&mut self, terrain: &Terrain, area: CellRect, mut flipped: impl FnMut(&Self, usize)) {
        for part in terrain
            .grid
            .pieces(area)
            .map(|(part, _)| part.intersect(self.area))
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
        {
            let mut fresh = vec![PLAIN; part.size().area() as usize];
            terrain.stamp(part, |cell, passage| fresh[part.index_of(cell)] = self.kind_of(passage));
            for (y, row) in (part.min.y..).zip(fresh.chunks(part.size().width as usize)) {
                let first = self.index(Cell::new(part.min.x, y));
                if self.cells[first..][..row.len()] == *row {
                    continue;
                }
                for (index, &kind) in (first..).zip(row) {
                    let old = std::mem::replace(&mut self.cells[index], kind);
                    self.recount(old, kind);
                    if (old == BLOCKED) != (kind == BLOCKED) {
                        flipped(self, index);
                    }
                }
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn width(&self) -> usize {
        (self.area.max.x - self.area.min.x) as usize
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y - self.area.min.y) as usize * self.width() + (cell.x - self.area.min.x) as usize
    }

    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.width() as u32);
        self.area.min + Cell::new((index % width) as i32, (index / width) as i32)
    }

    #[inline]
    pub(super) fn is_open(&self, index: usize) -> bool {
        self.cells[index] != BLOCKED
    }

    /// For each row, a bit for each cell that is open, in words of 64.
    pub(super) fn open_bits(&self) -> impl Iterator<Item = impl Iterator<Item = u64>> {
        let word = |cells: &[u16]| {
            cells.iter().enumerate().fold(0, |bits, (bit, &kind)| bits | u64::from(kind != BLOCKED) << bit)
        };
        self.cells.chunks(self.width().max(1)).map(move |row| row.chunks(64).map(word))
    }

    #[inline]
    pub(super) fn weights(&self, index: usize) -> Weights {
        self.kinds[usize::from(self.cells[index])].0
    }

    /// The weights of every open cell, if they are all alike.
    pub(super) fn uniform_weights(&self) -> Option<Weights> {
        let mut in_use = self.weights_in_use();
        in_use.next().filter(|_| in_use.next().is_none())
    }

    /// No way that enters each cell once costs more.
    pub(super) fn cost_of_a_tour(&self) -> u64 {
        self.len() as u64 * self.weights_in_use().max().map_or(0, |[_, corner]| corner)
    }

    /// Calls `visit` with each open cell that is a step from `index`, and with 1 if that is across a corner.
    #[inline(always)]
    pub(super) fn visit_neighbors(&self, index: usize, mut visit: impl FnMut(usize, Cell, usize)) {
        let cell = self.cell(index);
        let is_inland = self.area.grown(-STRIDE).contains(cell);
        let open = |Offset(way, indices): Offset| {
            let found = match is_inland {
                true => Some((index.wrapping_add_signed(indices), cell + way)),
                false => Some(self.grid.fold(cell + way))
                    .filter(|&next| self.area.contains(next))
                    .map(|next| (self.index(next), next)),
            };
            found.filter(|&(next, _)| self.is_open(next))
        };
        let needed = if self.moves == Moves::EightCuttingCorners { 1 } else { 2 };
        for step in &self.steps[usize::from(self.grid.shifts(cell))] {
            if let Some((next, beside)) = open(step.to)
                && (self.barred.is_empty() || !self.barred.contains(&[cell, beside]))
                && step.between.is_none_or(|[a, b]| u8::from(open(a).is_some()) + u8::from(open(b).is_some()) >= needed)
            {
                visit(next, beside, usize::from(step.between.is_some()));
            }
        }
    }

    /// What the way from a cell to `goal` would cost with nothing in it and every cell the cheapest.
    pub(super) fn estimator(&self, goal: Cell) -> impl Fn(Cell) -> u64 {
        let (grid, [edge, corner]) = (self.grid, self.weights_in_use().min().unwrap_or_default());
        let corner = if self.moves == Moves::Four { 2 * edge } else { corner };
        let to_copy = move |way: Cell| {
            if grid.is_hexagonal() {
                u64::from(grid.axial_length(way, Adjacency::Edges)) * edge
            } else {
                octile(way, [edge, corner])
            }
        };
        let (own, copies) =
            (grid.to_axial(goal), Vec::from_iter(grid.other_copies().map(|offset| grid.to_axial(goal + offset))));
        #[inline(always)]
        move |cell| {
            let here = grid.to_axial(cell);
            copies.iter().fold(to_copy(own - here), |least, &copy| least.min(to_copy(copy - here)))
        }
    }

    fn weights_in_use(&self) -> impl Iterator<Item = Weights> {
        self.kinds[1..].iter().filter(|(_, count)| *count > 0).map(|&(weights, _)| weights)
    }

    #[inline]
    fn recount(&mut self, old: u16, new: u16) {
        self.kinds[usize::from(old)].1 -= 1;
        self.kinds[usize::from(new)].1 += 1;
    }

    #[inline]
    fn kind_of(&mut self, passage: Passage) -> u16 {
        let Some(cost) = passage.cost() else { return BLOCKED };
        let weights = [1., std::f64::consts::SQRT_2].map(|length| (cost * length * UNIT + 0.5) as u64);
        *self.kinds_by_weight.entry(weights[0]).or_insert_with(|| match u16::try_from(self.kinds.len()) {
            Ok(kind) => {
                self.kinds.push((weights, 0));
                kind
            }
            // With so many costs, one of them is very near.
            Err(_) => (1..=u16::MAX)
                .min_by_key(|&kind| self.kinds[usize::from(kind)].0[0].abs_diff(weights[0]))
                .unwrap_or(PLAIN),
        })
    }
}

/// The cost of `way` over open squares.
#[inline(always)]
pub(super) fn octile(way: Cell, [edge, corner]: Weights) -> u64 {
    let (x, y) = (way.x.unsigned_abs(), way.y.unsigned_abs());
    u64::from(x.min(y)) * corner + u64::from(x.abs_diff(y)) * edge
}

fn steps(grid: &Grid, shifted: bool, moves: Moves, width: isize) -> Vec<Step> {
    let from = grid.cell_in_line(shifted);
    let offset = |axial: Cell| {
        let way = grid.to_cell(grid.to_axial(from) + axial) - from;
        Offset(way, way.y as isize * width + way.x as isize)
    };
    let step = |&axial: &Cell| {
        let is_corner = !grid.steps(Adjacency::Edges).contains(&axial);
        Step {
            to: offset(axial),
            between: is_corner.then(|| [Cell::new(axial.x, 0), Cell::new(0, axial.y)].map(offset)),
        }
    };
    grid.steps(if moves == Moves::Four { Adjacency::Edges } else { Adjacency::Corners }).iter().map(step).collect()
}

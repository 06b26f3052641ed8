//! Neighbours, distances, lines and rings.
//!
//! In *axial* coordinates the steps to a cell's neighbours are the same everywhere, so there are only two kinds of grid:
//! squares and hexagons. See Amit Patel's "Hexagonal Grids" for the idea.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Grid, HexTop, Orientation};
use crate::{Cell, CellMap, CellRect};

/// Which cells count as a cell's neighbours. A hexagon has its six either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Adjacency {
    /// Those that share an edge: four, or six.
    #[default]
    Edges,
    /// Those that share an edge or a corner: eight, or six.
    Corners,
}

pub(crate) const fn cells<const N: usize>(pairs: [(i32, i32); N]) -> [Cell; N] {
    let (mut cells, mut index) = ([Cell::new(0, 0); N], 0);
    while index < N {
        cells[index] = Cell::new(pairs[index].0, pairs[index].1);
        index += 1;
    }
    cells
}

/// Each in order round the cell.
const FOUR: [Cell; 4] = cells([(1, 0), (0, 1), (-1, 0), (0, -1)]);
const SIX: [Cell; 6] = cells([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]);
const EIGHT: [Cell; 8] = cells([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]);
const DIAGONALS: [Cell; 4] = cells([(1, 1), (-1, 1), (-1, -1), (1, -1)]);

impl Grid {
    /// Whether its cells have six sides.
    pub fn is_hexagonal(&self) -> bool {
        self.corner_count == 6
    }

    /// The cells beside `cell`, in order round it. Those beyond an edge are left out.
    ///
    /// ```
    /// # use tilewright::{Adjacency, Cell, Grid, Orientation, Wrap};
    /// let grid = Grid::new(Orientation::Orthogonal, (16, 16)).bounded((10, 10), Wrap::EAST_WEST);
    /// let beside: Vec<_> = grid.neighbors((0, 0), Adjacency::Edges).collect();
    /// assert_eq!(beside, [Cell::new(1, 0), Cell::new(0, 1), Cell::new(9, 0)]);
    /// ```
    pub fn neighbors(&self, cell: impl Into<Cell>, adjacency: Adjacency) -> impl Iterator<Item = Cell> {
        let axial = self.to_axial(cell.into());
        self.steps(adjacency).iter().filter_map(move |&step| self.normalize(self.to_cell(axial + step)))
    }

    /// The fewest steps from one cell to the other, by the short way on a wrapped grid.
    pub fn distance(&self, from: impl Into<Cell>, to: impl Into<Cell>, adjacency: Adjacency) -> u32 {
        self.axial_length(self.shortest_way(from.into(), to.into(), adjacency), adjacency)
    }

    /// The cells of a straight line, with both its ends, by the short way. Each is a [corner](Adjacency) neighbour of the last.
    pub fn line(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let (from, to) = (from.into(), to.into());
        // Along a ragged edge, one of two equally good cells is off the map.
        let stays_on = self.area == CellRect::EVERYWHERE
            || self.leaning_line(from, to, 1).all(|cell| self.normalize(cell).is_some());
        self.leaning_line(from, to, if stays_on { 1 } else { -1 }).filter_map(|cell| self.normalize(cell))
    }

    /// The cells that are exactly `radius` steps from `center`, in order round it.
    pub fn ring(&self, center: impl Into<Cell>, radius: u32, adjacency: Adjacency) -> impl Iterator<Item = Cell> {
        let center = center.into();
        let (axial, mut met) = (self.to_axial(center), FxHashSet::default());
        let radius = radius.min(CellRect::EVERYWHERE.max.x as u32 / 2);
        let sides = self.sectors(adjacency).flat_map(move |(corner, along, steps)| {
            (0..(steps * radius).max(1)).map(move |step| axial + corner * radius as i32 + along * step as i32)
        });
        // On a wrapped grid a ring can meet itself, or come round nearer from the other side.
        let cells = sides.filter_map(|axial| self.normalize(self.to_cell(axial)));
        cells
            .filter(move |&cell| self.distance(center, cell, adjacency) == radius)
            .filter(move |&cell| met.insert(cell))
    }

    /// The cells that are at most `radius` steps from `center`, nearest first.
    pub fn range(&self, center: impl Into<Cell>, radius: u32, adjacency: Adjacency) -> impl Iterator<Item = Cell> {
        let center = center.into();
        (0..=radius.min(self.farthest_from(center))).flat_map(move |radius| self.ring(center, radius, adjacency))
    }

    /// The cells that can be reached from `start` through cells that are `inside`; none if `start` is not.
    ///
    /// On a grid with no edges, `inside` must be false beyond some area.
    pub fn flood(
        &self,
        start: impl Into<Cell>,
        adjacency: Adjacency,
        mut inside: impl FnMut(Cell) -> bool,
    ) -> CellMap<bool> {
        let (mut reached, mut waiting) = (CellMap::<bool>::new(), VecDeque::new());
        let mut reach = |cell: Cell, waiting: &mut VecDeque<Cell>| {
            if !reached.get(cell) && inside(cell) {
                reached.set(cell, true);
                waiting.push_back(cell);
            }
        };
        self.normalize(start).into_iter().for_each(|start| reach(start, &mut waiting));
        while let Some(cell) = waiting.pop_front() {
            self.neighbors(cell, adjacency).for_each(|neighbor| reach(neighbor, &mut waiting));
        }
        reached
    }

    /// The axial steps to a cell's neighbours, in order round it.
    pub(crate) fn steps(&self, adjacency: Adjacency) -> &'static [Cell] {
        match adjacency {
            _ if self.is_hexagonal() => &SIX,
            Adjacency::Edges => &FOUR,
            Adjacency::Corners => &EIGHT,
        }
    }

    #[inline]
    pub(crate) fn to_axial(self, Cell { x, y }: Cell) -> Cell {
        match (self.orientation, self.orientation.stagger()) {
            (Orientation::HexDiamond { top: HexTop::Flat, .. }, _) => Cell::new(x, -y),
            (_, None) => Cell::new(x, y),
            (_, Some(stagger)) => {
                let (along, line) = if stagger.shifts_rows() { (x, y) } else { (y, x) };
                let along = along - ((line + i32::from(!stagger.shifts_odd())) >> 1);
                Cell::new(along, if self.is_hexagonal() { line } else { along + line })
            }
        }
    }

    #[inline]
    pub(crate) fn to_cell(self, axial: Cell) -> Cell {
        let Some(stagger) = self.orientation.stagger() else { return self.to_axial(axial) };
        let line = if self.is_hexagonal() { axial.y } else { axial.y - axial.x };
        let along = axial.x + ((line + i32::from(!stagger.shifts_odd())) >> 1);
        if stagger.shifts_rows() { Cell::new(along, line) } else { Cell::new(line, along) }
    }

    #[inline]
    pub(crate) fn axial_length(&self, Cell { x, y }: Cell, adjacency: Adjacency) -> u32 {
        match adjacency {
            _ if self.is_hexagonal() => x.unsigned_abs().max(y.unsigned_abs()).max(x.abs_diff(-y)),
            Adjacency::Edges => x.unsigned_abs() + y.unsigned_abs(),
            Adjacency::Corners => x.unsigned_abs().max(y.unsigned_abs()),
        }
    }

    /// The axial way to the nearest copy of `to`. Of two with as many steps, it is the straighter.
    pub(super) fn shortest_way(&self, from: Cell, to: Cell, adjacency: Adjacency) -> Cell {
        let ways = self.copies_around(from - to).map(|offset| self.to_axial(to + offset) - self.to_axial(from));
        ways.min_by_key(|&way| (self.axial_length(way, adjacency), self.axial_length(way, Adjacency::Edges)))
            .unwrap_or_default()
    }

    /// The sides of a ring of radius 1: the corner that each begins at, its direction, and its steps.
    pub(super) fn sectors(&self, adjacency: Adjacency) -> impl Iterator<Item = (Cell, Cell, u32)> + use<> {
        let (corners, steps) = match self.steps(adjacency) {
            all if all.len() == 8 => (&DIAGONALS[..], 2),
            all => (all, 1),
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).map(move |(&corner, &next)| {
            (corner, Cell::new((next.x - corner.x) / steps, (next.y - corner.y) / steps), steps as u32)
        })
    }

    /// A line that takes the cell on one `side`, 1 or -1, wherever it passes exactly between two. It is not normalised.
    pub(super) fn leaning_line(&self, from: Cell, to: Cell, side: i64) -> impl Iterator<Item = Cell> {
        let (start, way) = (self.to_axial(from), self.shortest_way(from, to, Adjacency::Corners));
        let length = i64::from(self.axial_length(way, Adjacency::Corners));
        // The end lies on one side of the ring of that radius, some way along it.
        let place_on_side = |(corner, along, steps): (Cell, Cell, u32)| {
            let rest = way - corner * length as i32;
            let place = if along.x != 0 { rest.x / along.x } else { rest.y / along.y };
            (along * place == rest && (0..=i64::from(steps) * length).contains(&place.into()))
                .then_some((corner, along, place))
        };
        let (corner, along, place) = self.sectors(Adjacency::Corners).find_map(place_on_side).unwrap_or_default();
        (0..=length).map(move |depth| {
            let rounded = (2 * depth * i64::from(place) + length + side.min(0)).checked_div(2 * length).unwrap_or(0);
            self.to_cell(start + corner * depth as i32 + along * rounded as i32)
        })
    }

    /// No cell is more steps than this from `center`.
    pub(super) fn farthest_from(&self, center: Cell) -> u32 {
        let size = self.area.union(self.fold(center).into()).size();
        (size.width + size.height).saturating_mul(2)
    }
}

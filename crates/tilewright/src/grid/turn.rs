//! Moving, mirroring and turning a group of cells so that it keeps its shape.

use kurbo::Vec2;

use super::{Adjacency, Grid, Orientation};
use crate::{Cell, Flips};

/// A change of facing, as it is seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Left and right swap.
    FlipX,
    /// Top and bottom swap.
    FlipY,
    /// By a quarter, or by a sixth on hexagons.
    Clockwise,
    /// The opposite of `Clockwise`.
    Anticlockwise,
}

impl Turn {
    /// The one that takes it back.
    pub fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            flip => flip,
        }
    }
}

impl Grid {
    /// The cell that lies from `to` as `cell` does from `from`. It is not normalised.
    ///
    /// ```
    /// # use tilewright::{Cell, Grid, Orientation, Stagger};
    /// let grid = Grid::new(Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 }, (14, 16));
    /// // Down and to the right, from a plain row and then from a shifted one.
    /// assert_eq!(grid.carry(Cell::new(0, 1), Cell::new(0, 0), Cell::new(0, 1)), Cell::new(1, 2));
    /// ```
    #[inline]
    pub fn carry(&self, cell: Cell, from: Cell, to: Cell) -> Cell {
        self.to_cell(self.to_axial(cell) - self.to_axial(from) + self.to_axial(to))
    }

    /// The steps from one cell to another along the grid's two axes. Unlike columns and rows on a staggered grid, the
    /// same way leads in the same direction from every cell.
    pub fn way(&self, from: Cell, to: Cell) -> [i32; 2] {
        let way = self.to_axial(to) - self.to_axial(from);
        [way.x, way.y]
    }

    /// The cell that such a way leads to. It is not normalised.
    pub fn along(&self, from: Cell, [x, y]: [i32; 2]) -> Cell {
        self.to_cell(self.to_axial(from) + Cell::new(x, y))
    }

    /// Takes each cell to where it is after `turn` about the cell `about`. It is not normalised.
    pub fn turning(&self, turn: Turn, about: Cell) -> impl Fn(Cell) -> Cell + use<> {
        let (grid, center, steps) = (*self, self.to_axial(about), self.steps(Adjacency::Edges));
        // A slanted grid has no mirror on screen, so it is taken upright.
        let is_oblique = matches!(self.orientation, Orientation::Oblique { .. });
        let upright = if is_oblique { Self::new(Orientation::Orthogonal, self.cell_size) } else { grid };
        let way = |step: Cell| upright.center(grid.to_cell(step)) - upright.center((0, 0));
        let step_towards = |goal: Vec2| {
            let miss = |step: &Cell| (way(*step) - goal).length();
            steps.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default()
        };
        let runs_clockwise = way(steps[0]).cross(way(steps[1])) > 0.;
        // The first two steps are the axes.
        let [x, y] = [0, 1].map(|axis: usize| match (turn, way(steps[axis])) {
            (Turn::FlipX, way) => step_towards(Vec2::new(-way.x, way.y)),
            (Turn::FlipY, way) => step_towards(Vec2::new(way.x, -way.y)),
            _ if (turn == Turn::Clockwise) == runs_clockwise => steps[axis + 1],
            _ => steps[(axis + steps.len() - 1) % steps.len()],
        });
        move |cell| {
            let offset = grid.to_axial(cell) - center;
            grid.to_cell(center + x * offset.x + y * offset.y)
        }
    }

    /// The flips that show a tile with `flips` after `turn`. Art that is drawn at a slant is mirrored, but never turned.
    pub fn turn_flips(&self, flips: Flips, turn: Turn) -> Flips {
        let (is, only) = (|flip| flips.contains(flip), |flip, wanted: bool| if wanted { flip } else { Flips::NONE });
        let mirror = only(Flips::HORIZONTAL, turn == Turn::FlipX) | only(Flips::VERTICAL, turn == Turn::FlipY);
        let half_turn = Flips::HORIZONTAL | Flips::VERTICAL;
        match self.orientation {
            Orientation::Hexagonal { .. } => {
                let sixths = i32::from(is(Flips::HEX_60)) + 2 * i32::from(is(Flips::HEX_120));
                let sixths = match turn {
                    Turn::Clockwise => sixths + 1,
                    Turn::Anticlockwise => sixths + 5,
                    Turn::FlipX | Turn::FlipY => 6 - sixths,
                } % 6;
                let mirrored =
                    only(Flips::HORIZONTAL, is(Flips::HORIZONTAL)) | only(Flips::VERTICAL, is(Flips::VERTICAL));
                (mirrored ^ mirror ^ only(half_turn, sixths >= 3))
                    | only(Flips::HEX_60, sixths % 3 == 1)
                    | only(Flips::HEX_120, sixths % 3 == 2)
            }
            Orientation::Orthogonal | Orientation::Oblique { .. } if mirror == Flips::NONE => {
                let swapped = only(half_turn, is(Flips::HORIZONTAL) != is(Flips::VERTICAL));
                flips
                    ^ swapped
                    ^ Flips::DIAGONAL
                    ^ if turn == Turn::Clockwise { Flips::HORIZONTAL } else { Flips::VERTICAL }
            }
            _ => flips ^ mirror,
        }
    }

    /// A brush about `center`: `size` cells each way, or a hexagon with sides of `size`. It is not normalised.
    pub fn block(&self, center: Cell, size: u32) -> impl Iterator<Item = Cell> {
        let width = if self.is_hexagonal() { (2 * size).saturating_sub(1) } else { size };
        let square = crate::CellRect::new(Cell::new(1, 1) * -((width as i32 - 1) / 2), (width, width));
        let offsets = square.cells().filter(move |&offset| self.axial_length(offset, Adjacency::Corners) < size);
        offsets.map(move |offset| self.to_cell(self.to_axial(center) + offset))
    }
}

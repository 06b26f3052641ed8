//! The kinds of grid, as a map states them.

/// The shape of the cells and how they fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds that form a diamond: x runs down to the right, and y down to the left.
    Isometric,
    /// Diamonds that form a rectangle, with every other row or column shifted.
    Staggered(Stagger),
    /// Hexagons, with every other row or column shifted.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length in pixels of the two edges that are upright (shifted rows) or level (shifted columns).
        side: u32,
    },
    /// Parallelograms.
    Oblique {
        /// How many pixels each row lies to the right of the one before.
        skew_x: i32,
        /// How many pixels each column lies below the one before.
        skew_y: i32,
    },
}

/// Which lines of cells are shifted by half a cell: rows to the right, or columns downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Stagger {
    /// Whether rows are shifted, rather than columns.
    pub fn shifts_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// Whether the odd lines are shifted, rather than the even ones.
    pub fn shifts_odd(self) -> bool {
        matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// Whether `cell` is in a shifted line.
    pub fn shifts(self, cell: crate::Cell) -> bool {
        let line = if self.shifts_rows() { cell.y } else { cell.x };
        (line & 1 == 1) == self.shifts_odd()
    }
}

impl Orientation {
    /// Which lines are shifted, if any are.
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Staggered(stagger) | Self::Hexagonal { stagger, .. } => Some(stagger),
            _ => None,
        }
    }

    /// Its name in Tiled's files, such as `"isometric"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

/// The order in which an orthogonal or oblique layer is painted: along each row, then from row to row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

impl RenderOrder {
    pub(super) fn is_leftwards(self) -> bool {
        matches!(self, Self::LeftDown | Self::LeftUp)
    }

    pub(super) fn is_upwards(self) -> bool {
        matches!(self, Self::RightUp | Self::LeftUp)
    }
}

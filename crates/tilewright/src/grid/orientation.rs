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
    /// Hexagons that form a diamond, with x and y running as on an isometric grid. Tiled sees an isometric map.
    HexDiamond {
        /// Which way up the hexagons are.
        top: HexTop,
        /// The length in pixels of the two edges that are level (flat top) or upright (pointy top).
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

/// Which way up a hexagon is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HexTop {
    /// An edge is at the top.
    Flat,
    /// A corner is at the top.
    Pointy,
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

    /// The one that shifts rows or else columns, and the odd or else the even ones.
    pub(crate) fn of(rows: bool, odd: bool) -> Self {
        [[Self::EvenColumns, Self::OddColumns], [Self::EvenRows, Self::OddRows]][usize::from(rows)][usize::from(odd)]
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

    /// Whether the cells form a diamond.
    pub fn is_diamond(self) -> bool {
        matches!(self, Self::Isometric | Self::HexDiamond { .. })
    }

    /// How much wider and higher than a cell the diamonds of the lattice are, which are what Tiled's files state.
    pub(crate) fn diamond_excess(self) -> (u32, u32) {
        match self {
            Self::HexDiamond { top: HexTop::Flat, side } => (side, 0),
            Self::HexDiamond { top: HexTop::Pointy, side } => (0, side),
            _ => (0, 0),
        }
    }

    /// The same kind of grid for cells that are larger by those factors.
    pub(crate) fn scaled(self, x: f64, y: f64) -> Self {
        let side_of = |side: u32, is_upright: bool| (f64::from(side) * if is_upright { y } else { x }).round() as u32;
        match self {
            Self::Hexagonal { stagger, side } => {
                Self::Hexagonal { stagger, side: side_of(side, stagger.shifts_rows()) }
            }
            Self::HexDiamond { top, side } => Self::HexDiamond { top, side: side_of(side, top == HexTop::Pointy) },
            Self::Oblique { skew_x, skew_y } => Self::Oblique {
                skew_x: (f64::from(skew_x) * y).round() as i32,
                skew_y: (f64::from(skew_y) * x).round() as i32,
            },
            _ => self,
        }
    }

    /// Its name in Tiled's files, such as `"isometric"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric | Self::HexDiamond { .. } => "isometric",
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

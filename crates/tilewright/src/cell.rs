//! Positions, sizes and areas counted in whole cells.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

/// A place on the grid: column `x`, row `y`. Rows run downwards, and both may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Reads what `Display` writes, such as `3,-4`.
impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        pair(text, &[',']).map(Self::from).ok_or("it must be a column and a row, such as 3,4")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A whole-numbered width and height, of cells or of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extent {
    /// The size from left to right.
    pub width: u32,
    /// The size from top to bottom.
    pub height: u32,
}

impl Extent {
    /// `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Width times height.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether either side is zero.
    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// The same size in floating point.
    pub fn to_size(self) -> kurbo::Size {
        kurbo::Size::new(self.width.into(), self.height.into())
    }
}

impl From<(u32, u32)> for Extent {
    fn from((width, height): (u32, u32)) -> Self {
        Self { width, height }
    }
}

/// Reads what `Display` writes, such as `16x12`.
impl FromStr for Extent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        pair(text, &['x', 'X', '×']).map(Self::from).ok_or("it must be a width and a height, such as 16x12")
    }
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellRect {
    /// The top-left cell.
    pub min: Cell,
    /// One past the bottom-right cell on both axes.
    pub max: Cell,
}

impl CellRect {
    /// All cells that can hold a tile. The limit leaves room to add and subtract cells without overflow.
    pub const EVERYWHERE: Self = Self { min: Cell::new(-1 << 28, -1 << 28), max: Cell::new(1 << 28, 1 << 28) };

    /// The area of `size` whose top-left cell is `min`.
    pub fn new(min: impl Into<Cell>, size: impl Into<Extent>) -> Self {
        let (min, size) = (min.into(), size.into());
        let max = Cell::new(min.x.saturating_add_unsigned(size.width), min.y.saturating_add_unsigned(size.height));
        Self { min, max }
    }

    /// Its width and height.
    pub fn size(self) -> Extent {
        let span = |min: i32, max: i32| max.max(min).abs_diff(min);
        Extent::new(span(self.min.x, self.max.x), span(self.min.y, self.max.y))
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.max.x <= self.min.x || self.max.y <= self.min.y
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..self.max.x).contains(&cell.x) && (self.min.y..self.max.y).contains(&cell.y)
    }

    /// Whether it holds every cell of `other`.
    pub fn covers(self, other: Self) -> bool {
        other.is_empty() || self.intersect(other) == other
    }

    /// Its cell that is nearest to `cell`.
    #[inline]
    pub(crate) fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.min(self.max.x - 1).max(self.min.x), cell.y.min(self.max.y - 1).max(self.min.y))
    }

    /// Whether the two have a cell in common.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// The cells that are in both.
    pub fn intersect(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
                max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
            },
        }
    }

    /// The same area moved by `offset`.
    pub fn translate(self, offset: Cell) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The same area with that many more cells on each side.
    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Cell::new(by, by), max: self.max + Cell::new(by, by) }
    }

    /// The cells of row `y` that lie between its left and right.
    #[inline]
    pub fn row(self, y: i32) -> Run {
        Run { start: Cell::new(self.min.x, y), step: Cell::new(1, 0), len: self.size().width }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| Cell::new(x, y)))
    }

    /// Up to four strips that hold all of its cells that are not in `inside`.
    pub(crate) fn around(self, inside: Self) -> impl Iterator<Item = Self> {
        let inside = Some(inside).filter(|inside| !inside.is_empty()).unwrap_or(Self { min: self.min, max: self.min });
        let between = Self { min: Cell::new(self.min.x, inside.min.y), max: Cell::new(self.max.x, inside.max.y) };
        let strips = [
            Self { max: Cell::new(self.max.x, inside.min.y), ..self },
            Self { min: Cell::new(self.min.x, inside.max.y), ..self },
            Self { max: Cell::new(inside.min.x, inside.max.y), ..between },
            Self { min: Cell::new(inside.max.x, inside.min.y), ..between },
        ];
        strips.into_iter().map(move |strip| strip.intersect(self)).filter(|strip| !strip.is_empty())
    }

    /// With the plane cut into blocks of `block` cells, the columns and rows of the blocks that this touches.
    pub fn in_blocks(self, block: Extent) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let block_of =
            |cell: Cell| Cell::new(cell.x.div_euclid(block.width as i32), cell.y.div_euclid(block.height as i32));
        Self { min: block_of(self.min), max: block_of(self.max - Cell::new(1, 1)) + Cell::new(1, 1) }
    }

    /// The cells of the block in that column and row.
    pub(crate) fn of_block(place: Cell, block: Extent) -> Self {
        Self::new((place.x * block.width as i32, place.y * block.height as i32), block)
    }

    /// Where `cell` comes in [`cells`](Self::cells).
    pub(crate) fn index_of(self, cell: Cell) -> usize {
        (cell.y - self.min.y) as usize * self.size().width as usize + (cell.x - self.min.x) as usize
    }
}

impl From<Cell> for CellRect {
    fn from(cell: Cell) -> Self {
        Self::new(cell, (1, 1))
    }
}

/// Evenly spaced cells on a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first cell.
    pub start: Cell,
    /// What is added to get from one cell to the next.
    pub step: Cell,
    /// How many cells there are.
    pub len: u32,
}

impl Run {
    /// The cell that is `index` steps from the start.
    pub fn cell(self, index: u32) -> Cell {
        self.start + self.step * index as i32
    }

    /// Its cells in order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len).map(move |index| self.cell(index))
    }
}

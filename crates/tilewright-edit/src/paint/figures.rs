//! The cells of lines, rectangles and ellipses. None is normalised.

use tilewright::{Adjacency, Cell, CellRect, Grid, Region, Vec2, limits};

use crate::{Figure, Options, Outcome};

/// A line is cut off after this many cells, which only a view of a million cells across can need.
const LONGEST_LINE: usize = 1 << 18;

/// From one cell to the other, straight across any seam.
pub(crate) fn line(grid: &Grid, from: Cell, to: Cell) -> Vec<Cell> {
    grid.endless().line(from, to).take(LONGEST_LINE).collect()
}

/// The nearest to `motion` that takes the middle of a cell to that of another.
pub(crate) fn by_cells(grid: &Grid, motion: Vec2) -> Vec2 {
    let start = grid.center((0, 0));
    grid.center(grid.cell_at(start + motion)) - start
}

/// What a brush of `size` touches in going through `cells`.
pub(crate) fn brushed(grid: &Grid, cells: &[Cell], size: u32) -> Region {
    let (origin, mut touched) = (Cell::default(), Region::new());
    let brush = Region::from_iter(grid.block(origin, size));
    cells.iter().for_each(|&cell| touched.add(&brush.carried(grid, origin, cell)));
    touched
}

/// The rectangle with those corners. With `is_even`, it grows to have as many rows as columns.
pub(crate) fn spanned(from: Cell, to: Cell, is_even: bool) -> CellRect {
    let way = to - from;
    let side = |toward: i32| way.x.abs().max(way.y.abs()) * if toward < 0 { -1 } else { 1 };
    CellRect::from(from).union(if is_even { from + Cell::new(side(way.x), side(way.y)) } else { to }.into())
}

/// All of `area`, unless that is too much.
pub(crate) fn whole(area: CellRect) -> Outcome<Region> {
    (area.size().area() <= limits::REGION_CELLS).then(|| area.into()).ok_or_else(too_large)
}

pub(crate) fn too_large() -> String {
    format!(
        "That is over the limit of {} million cells at a time. Select a part first.",
        limits::REGION_CELLS / 1_000_000
    )
}

/// What the shape tool draws from one cell to the other, as far as it lies in `window`.
pub(crate) fn figure(
    grid: &Grid,
    options: &Options,
    [from, to]: [Cell; 2],
    is_even: bool,
    window: CellRect,
) -> Outcome<Region> {
    let area = spanned(from, to, is_even);
    // The margin keeps the rim from following the window's edge.
    let part = area.intersect(window.grown(2 * options.size as i32 + 2));
    let mut cells = match options.figure {
        Figure::Line => return Ok(brushed(grid, &line(grid, from, to), options.size)),
        Figure::Rectangle => whole(part)?,
        Figure::Ellipse => whole(part).map(|_| ellipse(grid, area, part))?,
    };
    if !options.filled {
        cells.subtract(&(0..options.size).fold(cells.clone(), |inner, _| shrunk(grid, &inner)));
    }
    Ok(cells)
}

fn ellipse(grid: &Grid, area: CellRect, part: CellRect) -> Region {
    // Shifted lines lie a quarter of a cell to one side of the middle, and the others to the other.
    let nudge = |cell: Cell, along_rows: bool| match grid.orientation().stagger() {
        Some(stagger) if stagger.shifts_rows() == along_rows => f64::from(stagger.shifts(cell)) / 2. - 0.25,
        _ => 0.,
    };
    // A little short of the edge, so that three cells by three are a cross and not a square.
    let share = |at: i32, nudge: f64, min: i32, max: i32| {
        (2. * (f64::from(at - min) + nudge) + 1. - f64::from(max - min)) / (f64::from(max - min) - 0.2)
    };
    Region::from_fn(part, |cell| {
        let x = share(cell.x, nudge(cell, true), area.min.x, area.max.x);
        let y = share(cell.y, nudge(cell, false), area.min.y, area.max.y);
        x * x + y * y <= 1.
    })
}

/// The cells whose neighbours are all in `cells` too.
fn shrunk(grid: &Grid, cells: &Region) -> Region {
    let (origin, mut inner) = (Cell::default(), cells.clone());
    grid.endless()
        .neighbors(origin, Adjacency::Edges)
        .for_each(|next| inner.intersect(&cells.carried(grid, next, origin)));
    inner
}

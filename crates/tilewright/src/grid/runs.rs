//! The cells of a view, in the order that they are painted.

use kurbo::{Point, Rect, Vec2};

use super::{Grid, Orientation, RenderOrder, floor};
use crate::{Cell, CellRect, Run};

impl Grid {
    /// An area that holds every cell whose anchor lies in `anchors`.
    pub(crate) fn cells_anchored_in(&self, anchors: Rect) -> CellRect {
        let Rect { x0, y0, x1, y1 } = anchors;
        let (x0, y0) = (x0 - self.shift.x, y0 - self.shift.y);
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)];
        corners
            .map(|corner| floor(self.unproject(corner.into())).into())
            .into_iter()
            .fold(CellRect::default(), CellRect::union)
    }

    /// An area that holds every cell that touches `area`. It is not normalised, and may run past the edges.
    pub fn cells_around(&self, area: Rect) -> CellRect {
        self.cells_reaching(area, self.cell_box())
    }

    /// An area that holds every cell from whose anchor `reach` touches `area`. On a plain grid it holds no other.
    #[inline]
    pub(crate) fn cells_reaching(&self, area: Rect, reach: Rect) -> CellRect {
        let anchors = super::anchors_reaching(area, reach);
        let (middle, half) =
            (self.unproject(anchors.center() - self.shift / 2.), (anchors.size().to_vec2() + self.shift) / 2.);
        let ([a, b, c, d, ..], per_area) = (self.lattice.as_coeffs(), self.lattice.determinant().abs().recip());
        let spread = Vec2::new(d.abs() * half.x + c.abs() * half.y, b.abs() * half.x + a.abs() * half.y) * per_area
            + Vec2::splat(1e-6);
        CellRect { min: floor(middle - spread) + Cell::new(1, 1), max: floor(middle + spread) + Cell::new(1, 1) }
    }

    /// Runs from back to front that hold every cell of `within` anchored in `anchors`, and a few beside them.
    ///
    /// Along one run, the anchors are evenly spaced.
    pub(crate) fn runs(&self, anchors: Rect, within: CellRect, order: RenderOrder) -> Box<dyn Iterator<Item = Run>> {
        let cells = self.cells_anchored_in(anchors).intersect(within);
        if cells.is_empty() {
            return Box::new(std::iter::empty());
        }
        match (self.orientation, self.orientation.stagger()) {
            (Orientation::Isometric | Orientation::HexDiamond { .. }, _) => Box::new(diagonals(*self, anchors, cells)),
            (_, Some(stagger)) if !stagger.shifts_rows() => {
                Box::new(split_rows(cells, i32::from(stagger.shifts(cells.min))))
            }
            (_, Some(_)) => Box::new(rows(cells, RenderOrder::RightDown)),
            (_, None) => Box::new(rows(cells, order)),
        }
    }

    /// Sorts cells into the order of [`runs`](Self::runs).
    pub(crate) fn paint_rank(&self, cell: Cell, order: RenderOrder) -> (i32, bool, i32) {
        let toward = |backwards: bool, line: i32| if backwards { -line } else { line };
        match (self.orientation, self.orientation.stagger()) {
            (Orientation::Isometric | Orientation::HexDiamond { .. }, _) => (cell.x + cell.y, false, cell.x),
            (_, Some(stagger)) => (cell.y, stagger.shifts(cell), cell.x),
            (_, None) => (toward(order.is_upwards(), cell.y), false, toward(order.is_leftwards(), cell.x)),
        }
    }
}

fn rows(cells: CellRect, order: RenderOrder) -> impl Iterator<Item = Run> {
    let (x, step) = if order.is_leftwards() { (cells.max.x - 1, -1) } else { (cells.min.x, 1) };
    (0..cells.size().height as i32).map(move |row| Run {
        start: Cell::new(x, if order.is_upwards() { cells.max.y - 1 - row } else { cells.min.y + row }),
        step: Cell::new(step, 0),
        len: cells.size().width,
    })
}

/// Each row as its higher columns, which begin `first_high` from the left, and then its lower ones.
fn split_rows(cells: CellRect, first_high: i32) -> impl Iterator<Item = Run> {
    (cells.min.y..cells.max.y).flat_map(move |y| {
        [first_high, 1 - first_high].map(|skip| Run {
            start: Cell::new(cells.min.x + skip, y),
            step: Cell::new(2, 0),
            len: (cells.size().width - skip as u32).div_ceil(2),
        })
    })
}

/// The lines of equal x + y, which are level on screen. Each is cut to the view, since `cells` is a diamond around it.
fn diagonals(grid: Grid, anchors: Rect, cells: CellRect) -> impl Iterator<Item = Run> {
    let sum_and_difference = |corner: Point| {
        let Point { x, y } = grid.unproject(corner);
        ((x + y).floor() as i64, (x - y).floor() as i64)
    };
    let (top, left) = sum_and_difference(anchors.origin());
    let (bottom, right) = sum_and_difference(Point::new(anchors.x1, anchors.y1));
    let [x0, y0, x1, y1] = [cells.min.x, cells.min.y, cells.max.x - 1, cells.max.y - 1].map(i64::from);
    (top.max(x0 + y0)..=bottom.min(x1 + y1)).filter_map(move |sum| {
        let first = (sum.saturating_add(left) >> 1).max(x0).max(sum - y1);
        let last = (sum.saturating_add(right) >> 1).min(x1).min(sum - y0);
        (first <= last).then(|| Run {
            start: Cell::new(first as i32, (sum - first) as i32),
            step: Cell::new(1, -1),
            len: (last - first + 1) as u32,
        })
    })
}

//! The places round a cell that a terrain marks, and which cells share each.

use crate::{Adjacency, Cell, Flips, Grid, Orientation, Point, Vec2, WangKind};

/// A colour for each of Tiled's eight slots, clockwise from the top. 0 is unmarked.
pub type Marks = [u8; 8];

/// An edge or a corner of a cell.
#[derive(Clone, Debug)]
pub struct Place {
    /// Where it is in a tile's [`Marks`].
    pub slot: usize,
    /// Whether it is a corner rather than an edge.
    pub is_corner: bool,
    /// From the middle of the cell, in pixels.
    pub position: Vec2,
    /// In degrees clockwise from straight up, were the cell regular.
    angle: i32,
    /// The other cells that have it: the axial step to each, and its slot there.
    pub(super) sharers: Vec<(Cell, usize)>,
}

/// Those that a set of that kind marks, clockwise.
///
/// A diamond's top slot is its upper right side. A hexagon's six edges, or six corners, take the slots of the points of
/// the compass that they are nearest to.
pub(super) fn of(grid: &Grid, kind: WangKind) -> Vec<Place> {
    let (grid, origin) = (grid.endless(), Cell::default());
    let way = |step: Cell| grid.center(grid.to_cell(grid.to_axial(origin) + step)) - grid.center(origin);
    let mut steps = grid.steps(Adjacency::Edges).to_vec();
    if way(steps[0]).cross(way(steps[1])) < 0. {
        steps.reverse();
    }
    let sides = steps.len();
    let height = |index: &usize| way(steps[*index]).y - 1e-3 * way(steps[*index]).x;
    let top = match grid.orientation() {
        Orientation::Oblique { .. } => steps.iter().position(|&step| step == Cell::new(0, -1)),
        _ => (0..sides).min_by(|a, b| height(a).total_cmp(&height(b))),
    };
    steps.rotate_left(top.unwrap_or(0));

    let is_upright = way(steps[0]).x.abs() < 1e-9 || matches!(grid.orientation(), Orientation::Oblique { .. });
    let (turn, step) = (360 / sides as i32, |side: usize| steps[side % sides]);
    let angle = |side: usize, is_corner: bool| {
        (side as i32 * turn + (i32::from(is_corner) + i32::from(!is_upright)) * turn / 2) % 360
    };
    let slot = |side: usize, is_corner: bool| match sides {
        4 => side % 4 * 2 + usize::from(is_corner),
        _ => (angle(side % 6, is_corner) + 22) as usize / 45 % 8,
    };
    let place = |side: usize, is_corner: bool| {
        let (ahead, next) = (step(side), step(side + 1));
        let sharers = match (is_corner, sides) {
            (false, _) => vec![(ahead, side + sides / 2)],
            (true, 4) => vec![(ahead, side + 1), (ahead + next, side + 2), (next, side + 3)],
            (true, _) => vec![(ahead, side + 2), (next, side + 4)],
        };
        let middle = sharers.iter().fold(Vec2::ZERO, |sum, &(step, _)| sum + way(step)) / (sharers.len() + 1) as f64;
        let corners = grid.outline(origin).map(|corner: Point| corner - grid.center(origin));
        let nearest = corners.min_by(|a, b| (*a - middle).length().total_cmp(&(*b - middle).length()));
        Place {
            slot: slot(side, is_corner),
            is_corner,
            position: nearest.filter(|_| is_corner).unwrap_or(middle),
            angle: angle(side, is_corner),
            sharers: sharers.into_iter().map(|(step, side)| (step, slot(side, is_corner))).collect(),
        }
    };
    // Twelve places would not fit the slots.
    let is_marked = |is_corner: bool| {
        if is_corner {
            kind == WangKind::Corner || (kind == WangKind::Mixed && sides == 4)
        } else {
            kind != WangKind::Corner
        }
    };
    (0..sides)
        .flat_map(|side| [(side, false), (side, true)])
        .filter(|&(_, is_corner)| is_marked(is_corner))
        .map(|(side, is_corner)| place(side, is_corner))
        .collect()
}

/// From the middle of a cell to the corner that stands for it, if it has four.
pub(crate) fn top_left(grid: &Grid) -> Vec2 {
    of(grid, WangKind::Corner).last().map_or(Vec2::ZERO, |corner| corner.position)
}

/// The marks of a tile once it has those flips. Slots that are none of `places` are left unmarked.
pub(super) fn flipped(places: &[Place], grid: &Grid, marks: Marks, flips: Flips) -> Marks {
    let is_hexagonal = matches!(grid.orientation(), Orientation::Hexagonal { .. });
    let mirrors =
        [(Flips::DIAGONAL, 270), (Flips::HORIZONTAL, 0), (Flips::VERTICAL, 180)].into_iter().skip(is_hexagonal.into());
    let turns = [(Flips::HEX_60, 60), (Flips::HEX_120, 120)]
        .into_iter()
        .filter(|&(flip, _)| is_hexagonal && flips.contains(flip));
    let (mirrors, turn) =
        (mirrors.filter(|&(flip, _)| flips.contains(flip)), turns.map(|(_, degrees)| degrees).sum::<i32>());
    let mut moved = Marks::default();
    for place in places {
        let angle = (mirrors.clone().fold(place.angle, |angle, (_, about)| about - angle) + turn).rem_euclid(360);
        places.iter().filter(|to| to.angle == angle).for_each(|to| moved[to.slot] = marks[place.slot]);
    }
    moved
}

impl Place {
    /// The nearest of eight directions on the screen, clockwise from the top.
    pub(super) fn compass(&self) -> usize {
        (self.angle + 22) as usize / 45 % 8
    }
}

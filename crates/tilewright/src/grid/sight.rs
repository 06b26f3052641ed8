//! What can be seen from a cell.

use super::{Adjacency, Grid};
use crate::{Cell, CellMap};

/// How far across a sector a ray points: `place` cells along the ring at `depth`.
#[derive(Clone, Copy)]
struct Slope {
    place: i64,
    depth: i64,
}

impl Grid {
    /// Whether no `opaque` cell lies between two cells. It is the same both ways, and takes the short way round.
    /// What is beyond an edge is opaque.
    pub fn sees(&self, from: impl Into<Cell>, to: impl Into<Cell>, mut opaque: impl FnMut(Cell) -> bool) -> bool {
        let (from, to) = (from.into(), to.into());
        // Where two ways round are equally short, both ends must pick the same.
        let (from, to) = if (from.y, from.x) <= (to.y, to.x) { (from, to) } else { (to, from) };
        let between = self.distance(from, to, Adjacency::Corners).saturating_sub(1) as usize;
        [1, -1].into_iter().any(|side| {
            let mut cells = self.leaning_line(from, to, side).skip(1).take(between);
            cells.all(|cell| self.normalize(cell).is_some_and(|cell| !opaque(cell)))
        })
    }

    /// The cells within `radius` steps that `from` [sees](Self::sees), and the opaque ones that any of its light falls on.
    ///
    /// This is Albert Ford's symmetric shadowcasting, in four sectors or six.
    pub fn field_of_view(
        &self,
        from: impl Into<Cell>,
        radius: u32,
        mut opaque: impl FnMut(Cell) -> bool,
    ) -> CellMap<bool> {
        let (from, mut seen) = (from.into(), CellMap::new());
        let (center, radius) = (self.to_axial(from), i64::from(radius.min(self.farthest_from(from))));
        self.normalize(from).into_iter().for_each(|cell| seen.set(cell, true));
        for (corner, along, steps) in self.sectors(Adjacency::Corners) {
            let mut beams = vec![(1, Slope { place: 0, depth: 1 }, Slope { place: steps.into(), depth: 1 })];
            while let Some((depth, mut start, end)) = beams.pop() {
                if depth > radius {
                    continue;
                }
                let nearest =
                    |slope: Slope, lean: i64| (2 * depth * slope.place + slope.depth + lean) / (2 * slope.depth);
                let mut was_open = false;
                for (index, place) in (nearest(start, 0)..=nearest(end, -1)).enumerate() {
                    let cell = self.normalize(self.to_cell(center + corner * depth as i32 + along * place as i32));
                    let is_open = cell.is_some_and(|cell| !opaque(cell));
                    let is_lit = place * start.depth >= depth * start.place && place * end.depth <= depth * end.place;
                    cell.filter(|_| is_lit || !is_open).into_iter().for_each(|cell| seen.set(cell, true));
                    let near_edge = Slope { place: 2 * place - 1, depth: 2 * depth };
                    if was_open && !is_open {
                        beams.push((depth + 1, start, near_edge));
                    } else if index > 0 && !was_open && is_open {
                        start = near_edge;
                    }
                    was_open = is_open;
                }
                if was_open {
                    beams.push((depth + 1, start, end));
                }
            }
        }
        seen
    }
}

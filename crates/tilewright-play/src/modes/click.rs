//! Walking from cell to cell, by the cheapest route to a click.

use std::collections::VecDeque;

use tilewright::{Adjacency, Cell, NoRoute, Point, Region, Vec2};

use super::{Controls, Event, pace};
use crate::clock::STEP;
use crate::hero::Hero;
use crate::level::Level;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Walker {
    /// The cells that are still to be reached.
    route: VecDeque<Cell>,
}

/// What a click would do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// The hovered cell, if one can stand there.
    pub lit: Option<Cell>,
    /// The middle of each cell of the way there, unbroken across seams, with the cost so far. Empty if there is no way.
    pub route: Vec<(Point, f64)>,
    /// The cells that are within the [range](crate::Knob::Range).
    pub range: Region,
}

impl Walker {
    pub(super) fn step(&mut self, hero: &mut Hero, level: &mut Level, controls: Controls) -> Option<Event> {
        let (grid, from) = (level.map.grid(), self.next_stop(hero, level));
        let mut refusal = None;
        if let Some(click) = controls.held.click {
            match level.navigator.as_mut()?.path(from, grid.cell_at(click)) {
                Ok(route) => self.route = route.cells.into(),
                Err(NoRoute::Blocked(_) | NoRoute::OffTheMap(_)) => {
                    refusal = Some("That cell is solid, is a hazard, or has no tile.")
                }
                Err(NoRoute::Unreachable | NoRoute::TooFar) => refusal = Some("There is no way there."),
            }
        } else if self.route.is_empty() {
            self.route.extend(neighbor_towards(level, from, controls.held.heading()));
        }
        let mut time = STEP;
        hero.velocity = Vec2::ZERO;
        while let Some(&next) = self.route.front().filter(|_| time > 0.) {
            let here = grid.cell_at(hero.body.center);
            let speed = pace(level, controls.tuning, level.navigator.as_ref()?.cost(here).unwrap_or(1.));
            let way = grid.nearest_copy(grid.center(next), hero.body.center) - hero.body.center;
            let needed = way.length() / speed;
            if needed > 0. {
                hero.velocity = way / needed;
                hero.body.center += way * (time / needed).min(1.);
            }
            self.route.pop_front_if(|_| needed <= time);
            time -= needed;
        }
        refusal.map(Event::Say)
    }

    /// For a pointer over `hovered`.
    pub(crate) fn preview(&self, hero: &Hero, level: &mut Level, hovered: Option<Cell>, budget: f64) -> Preview {
        let (grid, from) = (level.map.grid(), self.next_stop(hero, level));
        let Some(navigator) = &mut level.navigator else { return Preview::default() };
        let lit = hovered.filter(|&cell| navigator.cost(cell).is_some());
        let cells = lit.and_then(|goal| navigator.path(from, goal).ok()).map_or(Vec::new(), |route| route.cells);
        let (mut last, mut spent, mut route) = ((from, hero.body.center), 0., Vec::new());
        for cell in cells {
            let length = match grid.distance(last.0, cell, Adjacency::Edges) {
                2.. => std::f64::consts::SQRT_2,
                steps => steps.into(),
            };
            (last, spent) = (
                (cell, grid.nearest_copy(grid.center(cell), last.1)),
                spent + length * navigator.cost(cell).unwrap_or(0.),
            );
            route.push((last.1, spent));
        }
        let range = if self.route.is_empty() { navigator.range(from, budget) } else { Vec::new() };
        Preview { lit, route, range: range.into_iter().map(|(cell, _)| cell).collect() }
    }

    /// A step that has begun is finished before any new route.
    pub(crate) fn next_stop(&self, hero: &Hero, level: &Level) -> Cell {
        let grid = level.map.grid();
        self.route.front().copied().unwrap_or_else(|| grid.cell_at(grid.normalize_point(hero.body.center)))
    }
}

/// The cell that is one step from `from` and most nearly in that direction.
fn neighbor_towards(level: &mut Level, from: Cell, heading: Vec2) -> Option<Cell> {
    let (grid, navigator) = (level.map.grid(), level.navigator.as_mut()?);
    let here = grid.center(from);
    let fit = |cell: Cell| (grid.nearest_copy(grid.center(cell), here) - here).normalize().dot(heading);
    let ahead = grid.neighbors(from, Adjacency::Corners).filter(|&cell| fit(cell) > 0.4);
    let open = ahead.filter(|&cell| navigator.path(from, cell).is_ok_and(|route| route.cells.len() == 2));
    open.max_by(|&a, &b| fit(a).total_cmp(&fit(b)))
}

//! The cheapest ways across a map.

mod board;
mod flow;
mod jump;
mod queue;
mod regions;
mod search;
mod terrain;

use std::fmt;

use board::{Board, UNIT};
pub use flow::FlowField;
use jump::Jumper;
use regions::Regions;
use search::{Outcome, Search};
use terrain::Terrain;

use crate::{Cell, CellRect, Collider, Map, ObjectRef, Solid, TileRef, limits};

/// The steps that can be taken. On hexagons there are always the six.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Across an edge.
    Four,
    /// Also across a corner, for √2 times the cost, if both cells beside that corner are open.
    #[default]
    Eight,
    /// Also across a corner if just one of those cells is open.
    EightCuttingCorners,
}

/// What a tile does to the cells that it takes up. A rule may also answer with a `bool`, for `Blocked` or `Clear`.
///
/// The topmost tile that is not `Clear` decides, so a bridge has a `Cost` and a flower is `Clear`. With none, a cell costs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Passage {
    /// Nothing.
    #[default]
    Clear,
    /// They cost 1 whatever the [fallback](Navigator::with_fallback), unless another tile, above or below, decides.
    Floor,
    /// They cannot be entered.
    Blocked,
    /// Entering one costs this much, from 0.001 to 10,000. A negative or infinite cost blocks.
    Cost(f64),
}

impl From<bool> for Passage {
    fn from(is_blocked: bool) -> Self {
        if is_blocked { Self::Blocked } else { Self::Clear }
    }
}

/// A way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every cell of it, normalised, from the start to the goal.
    pub cells: Vec<Cell>,
    /// The sum of the costs of the cells entered.
    pub cost: f64,
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoute {
    /// That end is blocked.
    Blocked(Cell),
    /// That end is beyond an edge.
    OffTheMap(Cell),
    /// Nothing joins the two.
    Unreachable,
    /// The cells to search are over [`limits::PATH_CELLS`], or the goal is over the [horizon](Navigator::with_horizon).
    TooFar,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Blocked(cell) => write!(f, "cell {cell} is blocked"),
            Self::OffTheMap(cell) => write!(f, "cell {cell} is off the map"),
            Self::Unreachable => f.write_str("no way joins the two cells"),
            Self::TooFar => write!(f, "the area to search is over the limit of {} cells", limits::PATH_CELLS),
        }
    }
}

impl std::error::Error for NoRoute {}

/// Finds optimal routes on the map's grid. Hidden layers count.
///
/// If the tiles of a map span more than [`limits::PATH_CELLS`], only the cells within 1,024 of a question are searched.
///
/// ```
/// # use tilewright::{CellRect, Map, Moves, Navigator, Orientation, Tileset};
/// # let mut map = Map::new(Orientation::Orthogonal, (16, 16), (8, 8));
/// # let wall = map.tilesets.add(Tileset::default()).tile(3);
/// # map.add_tile_layer("Walls").fill(CellRect::new((4, 0), (1, 7)), wall);
/// let mut navigator = Navigator::new(&map, Moves::Four, |tile| tile.id() == 3);
/// assert_eq!(navigator.path((0, 0), (7, 0))?.cost, 21.0);
///
/// map.erase("Walls", (4, 0));
/// navigator.sync(&map);
/// assert_eq!(navigator.path((0, 0), (7, 0))?.cost, 7.0);
/// # Ok::<(), tilewright::NoRoute>(())
/// ```
pub struct Navigator {
    terrain: Terrain,
    moves: Moves,
    /// Made by the first question, and again by one that it is too small for.
    prepared: Option<Prepared>,
}

struct Prepared {
    board: Board,
    regions: Regions,
    /// Where the moves allow jump point search.
    jumper: Option<Jumper>,
    search: Search,
}

impl Navigator {
    /// Routes that keep to what `rule` says of each kind of tile.
    pub fn new<P: Into<Passage>>(
        map: &Map,
        moves: Moves,
        rule: impl Fn(&TileRef) -> P + Send + Sync + 'static,
    ) -> Self {
        Self { terrain: Terrain::new(map, Box::new(move |tile| rule(tile).into())), moves, prepared: None }
    }

    /// Says what a cell is if no tile decides. With `Blocked`, and `Floor` for plain tiles, routes keep out of the void.
    pub fn with_fallback(mut self, passage: Passage) -> Self {
        (self.terrain.fallback, self.prepared) = (passage, None);
        self
    }

    /// Adds the objects that `rule` calls solid. One blocks the cells whose middle half it overlaps, and any step across it.
    pub fn with_objects<S: Into<Solid>>(
        mut self,
        map: &Map,
        rule: impl Fn(&ObjectRef) -> S + Send + Sync + 'static,
    ) -> Self {
        (self.terrain.objects, self.prepared) = (Collider::empty(map).with_objects(map, rule), None);
        self
    }

    /// Searches only that many cells, and up to 63 more, around where each question starts, so that the first costs no
    /// more on a huge map than on a small one. A way that goes further is not found. A wrapped map is searched whole.
    pub fn with_horizon(mut self, cells: u16) -> Self {
        (self.terrain.horizon, self.prepared) = (Some(cells.into()), None);
        self
    }

    /// Catches up with edits to the map. It looks only at what changed, so call it every frame.
    pub fn sync(&mut self, map: &Map) {
        match self.terrain.sync(map) {
            Some(areas) => areas.into_iter().for_each(|area| self.refresh(area)),
            None => self.prepared = None,
        }
    }

    /// Overrules the tiles in one cell, as for a unit that stands there. `Clear` takes that back.
    ///
    /// A route may still start there.
    pub fn set(&mut self, cell: impl Into<Cell>, passage: impl Into<Passage>) {
        if let Some(cell) = self.terrain.overrule(cell.into(), passage.into()) {
            self.refresh(cell.into());
        }
    }

    /// What it costs to enter a cell; `None` if it is blocked or beyond an edge.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let (cell, mut cost) = (self.terrain.grid.normalize(cell)?, Some(1.));
        self.terrain.stamp(cell.into(), |_, passage| cost = passage.cost());
        cost
    }

    /// The cheapest route between two cells, by the short way round a wrapped map.
    pub fn path(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Route, NoRoute> {
        let [from, to] =
            [from.into(), to.into()].map(|cell| self.terrain.grid.normalize(cell).ok_or(NoRoute::OffTheMap(cell)));
        let (from, to) = (from?, to?);
        if !self.terrain.is_overruled_shut(from) {
            return self.search(from, to);
        }
        self.set(from, Passage::Clear);
        let route = self.search(from, to);
        self.set(from, Passage::Blocked);
        route
    }

    fn search(&mut self, from: Cell, to: Cell) -> Result<Route, NoRoute> {
        let Prepared { board, regions, jumper, search } = self
            .prepare(from.into(), CellRect::from(from).union(to.into()))
            .filter(|it| it.board.area.contains(to))
            .ok_or(NoRoute::TooFar)?;
        if let Some(blocked) = [from, to].into_iter().find(|&cell| !board.is_open(board.index(cell))) {
            return Err(NoRoute::Blocked(blocked));
        }
        let (start, goal, estimate) = (board.index(from), board.index(to), board.estimator(to));
        let uniform = board.uniform_weights();
        let jumper = jumper.as_ref().zip(uniform);
        // Where all cells cost the same, any detour costs over half a step, so a finer order would save little.
        let slack = uniform.map_or(0, |[edge, _]| edge / 2);
        search.begin(board, [(start, estimate(from))], slack);
        // After a cell closes, two regions may have come apart unnoticed. A search that drags on is the time to look.
        while regions.may_join(board, start, goal) {
            let outcome = match jumper {
                Some((jumper, weights)) => jumper.run(board, search, (to, weights), regions.patience()),
                None => search.run(goal, regions.patience(), |search, index| {
                    let so_far = search.cost(index);
                    board.visit_neighbors(index, |next, cell, step| {
                        search.relax(next, index, so_far + board.weights(next)[step], || estimate(cell))
                    });
                }),
            };
            if outcome == Outcome::Found {
                let corners = Vec::from_iter(search.trail(goal).into_iter().map(|index| board.cell(index)));
                let cells = if jumper.is_some() { jump::fill_in(&corners) } else { corners };
                return Ok(Route { cells, cost: search.cost(goal) as f64 / UNIT });
            }
            *regions = Regions::of(board);
            if outcome == Outcome::Exhausted {
                break;
            }
        }
        Err(NoRoute::Unreachable)
    }

    /// The cells that can be reached from `from` for at most `budget`, cheapest first, each with its cost.
    ///
    /// On an infinite map it looks no further than 1,024 cells from `from` where there are no tiles.
    pub fn range(&mut self, from: impl Into<Cell>, budget: f64) -> Vec<(Cell, f64)> {
        let (mut found, Some(from)) = (Vec::new(), self.terrain.grid.normalize(from)) else { return Vec::new() };
        // Beyond the tiles each step costs 1, and a step of a staggered grid may be two rows.
        let reach = 2 * budget.clamp(0., 512.) as i32;
        let Some(Prepared { board, search, .. }) = self.prepare(from.into(), CellRect::from(from).grown(reach)) else {
            return found;
        };
        // Thirds and the like are rounded, which must not put the last cell out of reach.
        let most = (budget * (1. + 1e-5) * UNIT) as u64;
        search.begin(board, Some((board.index(from), 0)).filter(|_| budget >= 0.), 0);
        search.run_all(|search, index| {
            let so_far = search.cost(index);
            found.push((board.cell(index), so_far as f64 / UNIT));
            board.visit_neighbors(index, |next, _, step| {
                Some(so_far + board.weights(next)[step])
                    .filter(|&cost| cost <= most)
                    .into_iter()
                    .for_each(|cost| search.relax(next, index, cost, || 0));
            });
        });
        found
    }

    /// The way from every cell to the nearest of `goals`, for a crowd to share. It does not follow later edits.
    ///
    /// On an infinite map it covers the box around the tiles and the goals.
    pub fn flow_field(&mut self, goals: impl IntoIterator<Item = Cell>) -> FlowField {
        let (grid, goals) = (self.terrain.grid, Vec::from_iter(goals));
        let goals = Vec::from_iter(goals.into_iter().filter_map(|goal| grid.normalize(goal)));
        let around = goals.iter().fold(CellRect::default(), |area, &goal| area.union(goal.into()));
        match self.prepare(around, around) {
            Some(Prepared { board, search, .. }) => FlowField::new(board, search, &goals),
            None => FlowField::empty(grid),
        }
    }

    /// For a question that starts at `from`, and is about the cells that are `needed`.
    fn prepare(&mut self, from: CellRect, needed: CellRect) -> Option<&mut Prepared> {
        // Within a horizon the area must be just this, or an answer would depend on what was asked before.
        let near = self.terrain.within_horizon(from);
        let serves =
            |area: CellRect| near.map_or_else(|| area.covers(self.terrain.least_area(needed)), |near| near == area);
        if self.prepared.as_ref().is_none_or(|prepared| !serves(prepared.board.area)) {
            self.prepared = None;
            let area = near.unwrap_or_else(|| self.terrain.area_for(needed));
            if area.size().area() > limits::PATH_CELLS {
                return None;
            }
            let board = Board::new(&self.terrain, area, self.moves);
            let (regions, jumper, search) = (Regions::of(&board), Jumper::of(&board), Search::new(board.len()));
            self.prepared = Some(Prepared { board, regions, jumper, search });
        }
        self.prepared.as_mut()
    }

    fn refresh(&mut self, area: CellRect) {
        if let Some(Prepared { board, regions, jumper, .. }) = &mut self.prepared {
            board.refresh(&self.terrain, area, |board, index| {
                regions.flip(board, index);
                jumper.iter_mut().for_each(|jumper| jumper.flip(board, index));
            });
        }
    }
}

impl Passage {
    /// As it is stored: a cost that is no number would equal nothing, not even itself.
    fn settled(self) -> Self {
        if matches!(self, Self::Clear | Self::Floor) { self } else { self.cost().map_or(Self::Blocked, Self::Cost) }
    }

    /// For one that is not `Clear`.
    fn cost(self) -> Option<f64> {
        match self {
            Self::Cost(cost) if (0.0..f64::INFINITY).contains(&cost) => Some(cost.clamp(1e-3, 1e4)),
            Self::Floor => Some(1.),
            _ => None,
        }
    }
}

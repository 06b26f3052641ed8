//! Routes, beside the `pathfinding` crate and hexx, on Moving AI's maps.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use hexx::{Hex, HexOrientation, OffsetHexMode};
use tilewright::{Cell, Map, Moves, Navigator, Orientation, Stagger, Tileset};

use super::table::{Table, Target};

/// The peer's costs are whole numbers, of which these make a step across an edge and a corner.
const STEP: [u32; 2] = [100_000, 141_421];

struct Scenario {
    name: String,
    width: i32,
    /// The plain array that a game would give the peers.
    open: Vec<bool>,
    problems: Vec<(Cell, Cell)>,
}

/// `list` names maps, relative to itself.
pub(super) fn run(table: &mut Table, list: &Path, runs: u32) -> Result<()> {
    let scenarios =
        fs::read_to_string(list)?.lines().map(|name| Scenario::open(list, name)).collect::<Result<Vec<_>>>()?;
    let large = Vec::from_iter(scenarios.iter().filter(|scenario| scenario.open.len() >= 1 << 16));
    let mut ratios = Vec::new();
    for scenario in &large {
        let (map, problems) = (scenario.map(Orientation::Orthogonal), &scenario.problems);
        let (ours, lengths) = best(runs, || solve(&map, problems));
        let (theirs, expected) = best(1, || Vec::from_iter(problems.iter().map(|&ends| scenario.by_pathfinding(ends))));
        check(&lengths, &expected)?;
        let job = format!("{} paths on {}", problems.len(), scenario.name);
        ratios.push(table.faster(&job, ours, ("pathfinding", theirs), 4.));
    }
    table.mean("Paths, geometric mean of those", "pathfinding", &ratios, 30.);

    ratios.clear();
    for scenario in &large {
        let map = scenario.map(Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 });
        let problems = Vec::from_iter(scenario.problems.iter().copied().step_by(5));
        let (ours, lengths) = best(runs, || solve(&map, &problems));
        let (theirs, expected) = best(1, || Vec::from_iter(problems.iter().map(|&ends| scenario.by_hexx(ends))));
        check(&lengths, &expected)?;
        let job = format!("{} paths on {} as hexagons", problems.len(), scenario.name);
        ratios.push(table.faster(&job, ours, ("hexx", theirs), 5.));
    }
    table.mean("Hexagonal paths, geometric mean of those", "hexx", &ratios, 5.);

    for scenario in &large {
        let (edited, plain) = scenario.with_edits(runs);
        let job = format!("Change a cell and ask again, {}", scenario.name);
        table.relative(&job, edited, ("a plain query", plain), Target::AtMost(2.));
    }
    Ok(())
}

/// With the set-up.
fn solve(map: &Map, problems: &[(Cell, Cell)]) -> Vec<Option<f64>> {
    let mut navigator = Navigator::new(map, Moves::Eight, |_| true);
    problems.iter().map(|&(from, to)| Some(navigator.path(from, to).ok()?.cost)).collect()
}

fn check(ours: &[Option<f64>], theirs: &[Option<f64>]) -> Result<()> {
    let agree = |(a, b): (&Option<f64>, &Option<f64>)| (a.unwrap_or(-1.) - b.unwrap_or(-1.)).abs() < 0.01;
    ensure!(ours.iter().zip(theirs).all(agree), "the peer found other lengths");
    Ok(())
}

/// The seconds of the quickest run, and the result of the last.
fn best<T>(runs: u32, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut timed = || {
        let (start, result) = (Instant::now(), work());
        (start.elapsed().as_secs_f64(), result)
    };
    let least = (1..runs).map(|_| timed().0).fold(f64::INFINITY, f64::min);
    let (seconds, result) = timed();
    (seconds.min(least), result)
}

impl Scenario {
    fn open(list: &Path, name: &str) -> Result<Self> {
        let read = |name: &str| fs::read_to_string(list.with_file_name(name)).with_context(|| name.to_owned());
        let (map, scenario) = (read(name)?, read(&(name.replace("/maps/", "/scenarios/") + ".scen"))?);
        let rows = Vec::from_iter(map.lines().skip(4));
        let problem = |line: &str| {
            let numbers = Vec::from_iter(line.split_whitespace().skip(4).filter_map(|word| word.parse().ok()));
            numbers.first_chunk().map(|&[x, y, goal_x, goal_y]| (Cell::new(x, y), Cell::new(goal_x, goal_y)))
        };
        Ok(Self {
            name: Path::new(name).file_stem().unwrap_or_default().display().to_string(),
            width: rows.first().context("the map has no rows")?.len() as i32,
            open: rows.concat().chars().map(|letter| ".GS".contains(letter)).collect(),
            problems: scenario.lines().filter_map(problem).collect(),
        })
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && y >= 0 && self.open.get((y * self.width + x) as usize) == Some(&true)
    }

    fn map(&self, orientation: Orientation) -> Map {
        let mut map = Map::new(orientation, (16, 16), (self.width as u32, self.open.len() as u32 / self.width as u32));
        let (area, wall, walls) =
            (map.area(), map.tilesets.add(Tileset::default()).tile(0), map.add_tile_layer("Walls"));
        area.cells().filter(|cell| !self.is_open(cell.x, cell.y)).for_each(|cell| _ = walls.set(cell, wall));
        map
    }

    fn by_pathfinding(&self, (from, to): (Cell, Cell)) -> Option<f64> {
        let successors = |&(x, y): &(i32, i32)| {
            let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter();
            ways.filter(move |(dx, dy)| {
                self.is_open(x + dx, y + dy) && self.is_open(x + dx, y) && self.is_open(x, y + dy)
            })
            .map(move |(dx, dy)| ((x + dx, y + dy), STEP[usize::from(dx * dy != 0)]))
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (across, down) = (x.abs_diff(to.x), y.abs_diff(to.y));
            across.abs_diff(down) * STEP[0] + across.min(down) * STEP[1]
        };
        let (_, cost) = pathfinding::prelude::astar(&(from.x, from.y), successors, octile, |&at| at == (to.x, to.y))?;
        Some(f64::from(cost) / f64::from(STEP[0]))
    }

    fn by_hexx(&self, (from, to): (Cell, Cell)) -> Option<f64> {
        let (mode, top) = (OffsetHexMode::Odd, HexOrientation::Pointy);
        let [from, to] = [from, to].map(|cell| Hex::from_offset_coordinates([cell.x, cell.y], mode, top));
        let route = hexx::algorithms::a_star(from, to, |_, next| {
            let [x, y] = next.to_offset_coordinates(mode, top);
            self.is_open(x, y).then_some(1)
        })?;
        Some(route.len() as f64 - 1.)
    }

    /// The seconds for a query after a cell in the middle of its route has been walled up or cleared, and for one alone.
    fn with_edits(&self, runs: u32) -> (f64, f64) {
        let mut map = self.map(Orientation::Orthogonal);
        let (wall, mut navigator) =
            (map.tilesets.add(Tileset::default()).tile(0), Navigator::new(&map, Moves::Eight, |_| true));
        let middle = |&(from, to): &(Cell, Cell)| {
            navigator.path(from, to).map_or(from, |route| route.cells[route.cells.len() / 2])
        };
        let middles = Vec::from_iter(self.problems.iter().map(middle));
        let mut ask_twice = |edits: bool| {
            for (&(from, to), &middle) in self.problems.iter().zip(&middles) {
                for tile in [Some(wall), None] {
                    if edits && let Some(walls) = map.tiles_mut("Walls") {
                        walls.set(middle, tile);
                        navigator.sync(&map);
                    }
                    std::hint::black_box(navigator.path(from, to)).ok();
                }
            }
        };
        [true, false].map(|edits| best(runs, || ask_twice(edits)).0 / (2 * middles.len()) as f64).into()
    }
}

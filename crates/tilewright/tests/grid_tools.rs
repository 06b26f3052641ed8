//! Neighbours, distances, lines, rings, fills and sight, on every grid and across seams.

mod common;

use std::collections::{HashMap, HashSet, VecDeque};

use common::levels::{Dice, levels, orientations};
use proptest::prelude::*;
use tilewright::{Adjacency, Cell, Grid, Orientation, Point, Stagger, Wrap};

fn adjacencies() -> impl Strategy<Value = Adjacency> {
    prop_oneof![Just(Adjacency::Edges), Just(Adjacency::Corners)]
}

fn steps_from(grid: &Grid, start: Cell, adjacency: Adjacency, open: impl Fn(Cell) -> bool) -> HashMap<Cell, u32> {
    let (mut steps, mut waiting) = (HashMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((cell, so_far)) = waiting.pop_front() {
        for next in grid.neighbors(cell, adjacency).filter(|&next| open(next)) {
            steps.entry(next).or_insert_with(|| waiting.push_back_mut((next, so_far + 1)).1);
        }
    }
    steps
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn neighbours_are_the_cells_that_share_corners(orientation in orientations(), x in -9..9, y in -9..9, adjacency in adjacencies()) {
        let (grid, cell) = (Grid::new(orientation, (32, 24)), Cell::new(x, y));
        let shared = |other| grid.outline(other).filter(|a| grid.outline(cell).any(|b| a.distance(b) < 1e-6)).count();
        let near = tilewright::CellRect::new((x - 3, y - 3), (7, 7)).cells().filter(|&other| other != cell);
        let touching: HashSet<_> = near.filter(|&other| shared(other) > usize::from(adjacency == Adjacency::Edges)).collect();
        prop_assert_eq!(grid.neighbors(cell, adjacency).collect::<HashSet<_>>(), touching);
    }

    #[test]
    fn distances_rings_and_ranges_agree_with_counting_steps(map in levels(12, 1), seed: u64, adjacency in adjacencies(), radius in 0..7u32) {
        let (grid, start) = (map.grid(), Dice(seed).cell(&map));
        // Along the ragged edge of a staggered map, the fewest steps may be outside it.
        let endless = Grid::new(map.orientation, map.cell_size);
        let mut steps = HashMap::new();
        for (cell, count) in steps_from(&endless, start, adjacency, |cell| cell.x.abs().max(cell.y.abs()) < 26) {
            if let Some(cell) = grid.normalize(cell) {
                steps.insert(cell, count.min(*steps.get(&cell).unwrap_or(&count)));
            }
        }
        for (&cell, &count) in &steps {
            prop_assert_eq!(grid.distance(start, cell, adjacency), count);
        }
        let range = Vec::from_iter(grid.range(start, radius, adjacency).map(|cell| steps[&cell]));
        prop_assert!(range.is_sorted());
        prop_assert_eq!(range.len(), steps.values().filter(|&&count| count <= radius).count());
        let ring = HashSet::<Cell>::from_iter(grid.ring(start, radius, adjacency));
        prop_assert_eq!(ring, steps.keys().copied().filter(|cell| steps[cell] == radius).collect());
    }

    #[test]
    fn a_line_is_unbroken_and_straight(orientation in orientations(), from in (-20..20, -20..20), to in (-20..20, -20..20)) {
        let grid = Grid::new(orientation, (32, 32));
        let line = Vec::from_iter(grid.line(from, to));
        prop_assert_eq!((line[0], line[line.len() - 1]), (from.into(), to.into()));
        prop_assert_eq!(line.len() as u32, grid.distance(from, to, Adjacency::Corners) + 1);
        prop_assert!(line.array_windows().all(|&[a, b]| grid.distance(a, b, Adjacency::Corners) == 1));
        let way = grid.center(to) - grid.center(from);
        prop_assert!(line.iter().all(|&cell| way.cross(grid.center(cell) - grid.center(from)).abs() <= 24. * way.length()));
    }

    #[test]
    fn a_flood_reaches_what_steps_do(map in levels(20, 1), seed: u64, adjacency in adjacencies()) {
        let (grid, start, walls) = (map.grid(), Dice(seed).cell(&map), map.tiles("Walls").unwrap());
        let is_alike = |cell| walls.get(cell) == walls.get(start);
        let flooded = HashSet::<Cell>::from_iter(grid.flood(start, adjacency, is_alike).iter().map(|(cell, _)| cell));
        prop_assert_eq!(flooded, steps_from(&grid, start, adjacency, is_alike).into_keys().collect());
    }

    #[test]
    fn the_field_of_view_is_what_is_seen_and_sees_back(map in levels(16, 1), seed: u64, radius in 0..12u32) {
        let (grid, eye, walls) = (map.grid(), Dice(seed).cell(&map), map.tiles("Walls").unwrap());
        let is_wall = |cell| walls.get(cell).is_some();
        let field = grid.field_of_view(eye, radius, is_wall);
        for cell in map.area().cells().filter(|&cell| !is_wall(cell)) {
            let sees = grid.sees(eye, cell, is_wall);
            prop_assert_eq!(sees, grid.sees(cell, eye, is_wall));
            let expected = sees && grid.distance(eye, cell, Adjacency::Corners) <= radius;
            // Light also goes the long way round.
            prop_assert!(field.get(cell) == expected || (field.get(cell) && grid.wrap() != Wrap::NONE), "{cell} from {eye}");
        }
    }
}

#[test]
fn a_line_crosses_the_seam_by_the_short_way() {
    let grid = Grid::new(Orientation::Orthogonal, (10, 10)).bounded((10, 10), Wrap::BOTH);
    assert_eq!(Vec::from_iter(grid.line((8, 9), (1, 2))), [(8, 9), (9, 0), (0, 1), (1, 2)].map(Cell::from));
}

#[test]
fn snapping_floors() {
    let grid = Grid::new(Orientation::Orthogonal, (50, 50));
    let snapped = [20., 49., 51., 75., 124., -1.].map(|at| grid.snap((at, at)));
    assert_eq!(snapped, [0., 0., 50., 50., 100., -50.].map(|at| Point::new(at, at)));
}

#[test]
fn lines_and_sight_keep_within_a_ragged_edge() {
    for (stagger, x) in [(Stagger::OddRows, 0), (Stagger::EvenRows, 2)] {
        let grid = Grid::new(Orientation::Hexagonal { stagger, side: 4 }, (10, 10)).bounded((3, 3), Wrap::NONE);
        for (from, to) in [((x, 0), (x, 2)), ((x, 2), (x, 0))] {
            assert_eq!(Vec::from_iter(grid.line(from, to)), [from, (x, 1), to].map(Cell::from));
            assert!(grid.sees(from, to, |_| false) && !grid.sees(from, to, |cell| cell.y == 1));
            assert!(!grid.field_of_view(from, 9, |cell| cell.y == 1).get(to));
        }
    }
}

#[test]
fn the_nearest_copy_on_a_slanting_band_is_straight_across() {
    let grid = Grid::new(Orientation::Isometric, (32, 16)).bounded((3, 60), Wrap::EAST_WEST);
    // Fifty rows are 800 px left and 400 down, which is thirty columns back along the band.
    assert_eq!(grid.nearest_copy(grid.center((0, 0)), grid.center((0, 50))), grid.center((-30, 0)));
}

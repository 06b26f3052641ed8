//! Routes, ranges and flow fields, against a plain Dijkstra's search.

mod common;

use std::collections::{BTreeSet, HashMap};

use common::levels::{Dice, furnished, levels, put, squares, tile, tileset};
use proptest::prelude::*;
use tilewright::{Adjacency, Cell, CellRect, Extent, Map, Moves, Navigator, NoRoute, Orientation, Passage, Wrap};

const COSTS: [Option<f64>; 4] = [None, Some(3.), None, Some(0.5)];

fn navigator(map: &Map, moves: Moves) -> Navigator {
    Navigator::new(map, moves, |tile| COSTS[tile.id() as usize].map_or(Passage::Blocked, Passage::Cost))
}

fn all_moves() -> impl Strategy<Value = Moves> {
    prop::sample::select(&[Moves::Four, Moves::Eight, Moves::Eight, Moves::EightCuttingCorners][..])
}

/// The cells that are a step from `cell`, with the cost of that step.
fn steps(map: &Map, moves: Moves, cell: Cell) -> Vec<(Cell, f64)> {
    let (grid, endless) = (map.grid(), tilewright::Grid::new(map.orientation, map.cell_size));
    let cost = |cell| map.tiles("Walls")?.get(grid.normalize(cell)?).map_or(Some(1.), |tile| COSTS[tile.id() as usize]);
    let beside = |cell| Vec::from_iter(endless.neighbors(cell, Adjacency::Edges));
    let step = |next| {
        let open_between = beside(cell).into_iter().filter(|by| beside(next).contains(by) && cost(*by).is_some());
        let length = match (moves, open_between.count()) {
            _ if beside(cell).contains(&next) => 1.,
            (Moves::Eight, 2) | (Moves::EightCuttingCorners, 1..) => 2f64.sqrt(),
            _ => return None,
        };
        Some((grid.normalize(next)?, cost(next)? * length))
    };
    endless.neighbors(cell, Adjacency::Corners).filter_map(step).collect()
}

fn costs_from(map: &Map, moves: Moves, start: Cell) -> HashMap<Cell, f64> {
    let (mut costs, mut waiting) = (HashMap::new(), BTreeSet::from([(0, start.x, start.y)]));
    while let Some((bits, x, y)) = waiting.pop_first() {
        let (cell, so_far) = (Cell::new(x, y), f64::from_bits(bits));
        if *costs.entry(cell).or_insert(so_far) == so_far {
            let unreached = steps(map, moves, cell).into_iter().filter(|(next, _)| !costs.contains_key(next));
            waiting.extend(unreached.map(|(next, cost)| ((so_far + cost).to_bits(), next.x, next.y)));
        }
    }
    costs
}

/// Checks routes from one cell to several.
fn check_routes(map: &Map, moves: Moves, navigator: &mut Navigator, dice: &mut Dice) {
    let from = dice.cell(map);
    let costs = if navigator.cost(from).is_some() { costs_from(map, moves, from) } else { HashMap::new() };
    for to in [(); 12].map(|()| dice.cell(map)) {
        let (route, expected) = (navigator.path(from, to), costs.get(&to));
        assert_eq!(route.is_ok(), expected.is_some(), "{from} to {to}: {route:?}");
        let (Ok(route), Some(expected)) = (route, expected) else { continue };
        let step_cost = |&[a, b]: &[Cell; 2]| {
            steps(map, moves, a).iter().filter(|step| step.0 == b).fold(f64::INFINITY, |least, step| least.min(step.1))
        };
        let walked: f64 = route.cells.array_windows().map(step_cost).sum();
        assert_eq!((route.cells[0], route.cells[route.cells.len() - 1]), (from, to));
        assert!((route.cost - expected).abs() < 1e-3 && (walked - expected).abs() < 1e-3, "{route:?}, not {expected}");
    }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn routes_are_optimal_and_follow_edits(mut map in prop_oneof![levels(14, 1), levels(14, 4)], moves in all_moves(), seed: u64) {
        let (mut navigator, mut dice) = (navigator(&map, moves), Dice(seed));
        for _ in 0..3 {
            check_routes(&map, moves, &mut navigator, &mut dice);
            for _ in 0..8 {
                let [opened, closed] = [(); 2].map(|()| dice.cell(&map));
                map.erase("Walls", opened);
                put(&mut map, closed, 0);
            }
            navigator.sync(&map);
        }
    }

    #[test]
    fn ranges_and_flow_fields_cost_what_routes_do(map in levels(14, 4), moves in all_moves(), seed: u64, budget in (0..18).prop_map(|halves| f64::from(halves) / 2.)) {
        let (mut navigator, center) = (navigator(&map, moves), Dice(seed).cell(&map));
        prop_assume!(navigator.cost(center).is_some());
        let (costs, range) = (costs_from(&map, moves, center), navigator.range(center, budget));
        prop_assert_eq!(range.len(), costs.values().filter(|&&cost| cost <= budget).count());
        prop_assert!(range.iter().all(|(cell, cost)| (costs[cell] - cost).abs() < 1e-3));

        let field = navigator.flow_field([center]);
        for cell in map.area().cells() {
            let route = navigator.path(cell, center).ok();
            prop_assert_eq!(field.cost(cell).is_some(), route.is_some());
            prop_assert!(route.is_none_or(|route| (route.cost - field.cost(cell).unwrap()).abs() < 1e-3));
            let leads_on = |next| steps(&map, moves, cell).iter().any(|&(to, cost)| {
                to == next && (field.cost(next).unwrap() + cost - field.cost(cell).unwrap()).abs() < 1e-3
            });
            prop_assert!(field.next(cell).map_or(cell == center || field.cost(cell).is_none(), leads_on));
        }
    }
}

#[test]
fn long_jumps_find_the_optimum() {
    for (seed, size, walls) in [(1, (700, 9), 40), (2, (9, 700), 40), (3, (70, 130), 60), (4, (64, 128), 900)] {
        let (mut map, mut dice) = (squares(8, size), Dice(seed));
        (0..walls).map(|_| dice.cell(&squares(1, size))).for_each(|cell| put(&mut map, cell, 0));
        check_routes(&map, Moves::Eight, &mut navigator(&map, Moves::Eight), &mut dice);
    }
}

#[test]
fn a_failure_says_why() {
    let mut map = squares(8, (9, 3));
    (0..3).for_each(|y| put(&mut map, (4, y), 0));
    let mut navigator = navigator(&map, Moves::Eight);
    assert_eq!(navigator.path((0, 0), (8, 0)), Err(NoRoute::Unreachable));
    assert_eq!(navigator.path((0, 0), (4, 1)), Err(NoRoute::Blocked(Cell::new(4, 1))));
    assert_eq!(navigator.path((-1, 0), (1, 1)), Err(NoRoute::OffTheMap(Cell::new(-1, 0))));

    map.wrap = Wrap::EAST_WEST;
    navigator.sync(&map);
    assert_eq!(navigator.path((0, 0), (8, 0)).unwrap().cost, 1.);
    navigator.set((8, 0), true);
    assert_eq!(navigator.path((0, 0), (7, 0)).unwrap().cells.len(), 5);
}

#[test]
fn an_infinite_map_is_open_beyond_its_tiles() {
    let mut map = furnished(Map::infinite(Orientation::Orthogonal, (8, 8)));
    let wall = tile(&map, 0);
    map.tiles_mut("Walls").unwrap().fill(CellRect::new((0, -100), (1, 201)), wall);
    let mut navigator = navigator(&map, Moves::Four);
    assert_eq!(navigator.path((-1, 0), (1, 0)).unwrap().cost, 204.);
    assert_eq!(navigator.path((-900, 0), (-5, 0)).unwrap().cost, 895.);
    assert_eq!(navigator.path((-9_000_000, -9_000_000), (5, 0)), Err(NoRoute::TooFar));
}

#[test]
fn footprints_and_coarse_layers_block_all_that_they_cover() {
    let mut map = squares(8, (8, 8));
    tileset(&mut map).tile_mut(0).footprint = Extent::new(2, 3);
    put(&mut map, (1, 2), 0);
    let wall = tile(&map, 2);
    map.add_tile_layer_sized("Coarse", (16, 16)).set((3, 3), wall);
    let navigator = navigator(&map, Moves::Four);
    let blocked = Vec::from_iter(map.area().cells().filter(|&cell| navigator.cost(cell).is_none()));
    let expected = CellRect::new((1, 0), (2, 3)).cells().chain(CellRect::new((6, 6), (2, 2)).cells());
    assert_eq!(blocked, Vec::from_iter(expected));
}

#[test]
fn a_unit_leaves_its_own_cell_and_keeps_to_the_floor() {
    let mut map = furnished(Map::infinite(Orientation::Orthogonal, (8, 8)));
    [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)].into_iter().for_each(|cell| put(&mut map, cell, 1));
    put(&mut map, (1, 0), 2);
    let rule = |tile: &tilewright::TileRef| Passage::Cost(if tile.id() == 1 { 3. } else { -1. });
    let mut navigator = Navigator::new(&map, Moves::Four, rule).with_fallback(Passage::Blocked);
    navigator.set((0, 0), true);
    assert_eq!(navigator.path((0, 0), (2, 0)).unwrap().cost, 12.);
    assert_eq!((navigator.cost((0, 0)), navigator.range((0, 0), f64::INFINITY).len()), (None, 5));
}

#[test]
fn walls_move_with_their_layer() {
    let mut map = squares(8, (4, 1));
    put(&mut map, (1, 0), 0);
    let mut navigator = navigator(&map, Moves::Four);
    assert!(navigator.path((0, 0), (1, 0)).is_err());
    map.layers[0].offset.x = 8.;
    navigator.sync(&map);
    assert!(navigator.path((0, 0), (1, 0)).is_ok() && navigator.path((0, 0), (2, 0)).is_err());
}

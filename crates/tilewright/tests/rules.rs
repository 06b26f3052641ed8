//! Layers of values, and the tiles that follow them.

mod common;

use std::collections::BTreeMap;

use common::{reopened, seeded};
use proptest::prelude::*;
use tilewright::conventions::{COST, SOLID};
use tilewright::{
    Bitmap, Cell, CellRect, Check, Color, Content, HexTop, Image, Layer, LayerId, Map, Modulo, Moves, Navigator, Noise,
    Orientation, Outside, Region, Rule, Stagger, Terrain, TerrainLayout, Tile, Tileset, Turn, Warning, Wrap,
};

const GRIDS: [Orientation; 6] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::OddRows),
    Orientation::Hexagonal { stagger: Stagger::EvenRows, side: 8 },
    Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 8 },
    Orientation::HexDiamond { top: HexTop::Flat, side: 8 },
];

/// With the values wall and water in "Cave", which "Rock" follows. Of the sheet's 12x8 tiles, only the last is opaque.
fn cave(mut map: Map, rules: impl IntoIterator<Item = Rule>) -> Map {
    let sheet =
        Bitmap::from_fn((192, 128), |x, y| Color::WHITE.with_alpha(if x >= 176 && y >= 112 { 255 } else { 99 }));
    let mut tileset = Tileset::from_sheet("Art", Image::embed(sheet), (16, 16));
    let set = tileset.add_rule_set("Rock");
    set.add_group("All", rules);
    let (rules, _, values) = (set.id, map.tilesets.add(tileset), map.add_value_layer("Cave"));
    ["wall", "water"].into_iter().for_each(|name| _ = map.add_value(values, name, Color::rgb(9, 99, 199)));
    map.add_ruled_layer("Rock", values, rules);
    map
}

fn square(rules: impl IntoIterator<Item = Rule>) -> Map {
    cave(Map::new(GRIDS[0], (16, 16), (40, 40)), rules)
}

fn on_walls(tiles: &[u32]) -> Rule {
    Rule { checks: vec![Check { values: vec![1], ..Check::default() }], choices: vec![tiles.into()], ..Rule::default() }
}

fn paint(map: &mut Map, cells: impl Into<Region>, name: &str) {
    let (before, cells) = (map.clone(), cells.into().normalized(&map.grid()));
    map.fill_region("Cave", &cells, before.value("Cave", name));
    map.follow_rules(&before);
}

fn ids(map: &Map, cell: impl Into<Cell>) -> Vec<u32> {
    map.tiles_at("Rock", cell).into_iter().map(Tile::id).collect()
}

/// All but the ids of its layers, which depend on when each was first needed.
fn made(map: &Map) -> Vec<Layer> {
    let without_id = |mut layer: Layer| (layer.id = LayerId(0), layer).1;
    map.layer("Rock").unwrap().children().iter().cloned().map(without_id).collect()
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let check = ([-2..3, -2..3], any::<bool>(), prop::collection::vec(1..3u32, 0..2))
        .prop_map(|(at, not, values)| Check { at, not, values });
    let outside = prop::sample::select(vec![Outside::Nearest, Outside::Fails, Outside::Value(0), Outside::Value(1)]);
    (prop::collection::vec(check, 0..4), outside, any::<[bool; 2]>(), any::<bool>(), 0..90u32).prop_map(
        |(checks, outside, flips, stacks, tile)| Rule {
            checks,
            outside,
            flips,
            stacks,
            choices: vec![vec![tile]],
            ..Rule::default()
        },
    )
}

fn any_map() -> impl Strategy<Value = Map> {
    (0..GRIDS.len(), 0..4usize).prop_map(|(grid, edges)| {
        let mut map =
            if edges == 3 { Map::infinite(GRIDS[grid], (16, 16)) } else { Map::new(GRIDS[grid], (16, 16), (36, 10)) };
        map.wrap = [Wrap::NONE, Wrap::EAST_WEST, Wrap::BOTH, Wrap::NONE][edges];
        map
    })
}

fn any_strokes() -> impl Strategy<Value = Vec<(CellRect, &'static str)>> {
    let stroke = (-2..36, -2..10, 1..6u32, 1..4u32, prop::sample::select(vec!["wall", "wall", "water", ""]));
    prop::collection::vec(
        stroke.prop_map(|(x, y, width, height, name)| (CellRect::new((x, y), (width, height)), name)),
        1..10,
    )
}

/// The rules as the manual states them, a cell at a time.
fn obvious(map: &Map, rules: &[Rule], cell: Cell) -> Vec<(u32, [bool; 2])> {
    let (grid, mut tiles) = (map.grid(), Vec::new());
    let number = |cell| map.tiles("Cave").unwrap().get(cell).map_or(0, Tile::id);
    for rule in rules {
        let passes = |check: &Check, flips: [bool; 2]| {
            let turns = [Turn::FlipX, Turn::FlipY].into_iter().zip(flips).filter(|(_, is_on)| *is_on);
            let Cell { x, y } =
                turns.fold(grid.along(cell, check.at), |seen, (turn, _)| grid.turning(turn, cell)(seen));
            let CellRect { min, max } = grid.unrolled();
            let found = match (grid.normalize((x, y)), rule.outside) {
                (Some(own), _) => number(own),
                (_, Outside::Nearest) => {
                    number(grid.normalize((x.clamp(min.x, max.x - 1), y.clamp(min.y, max.y - 1))).unwrap())
                }
                (_, Outside::Value(number)) => number,
                (_, Outside::Fails) => return false,
            };
            check.not != if check.values.is_empty() { found > 0 } else { check.values.contains(&found) }
        };
        let ways = [[false, false], [true, false], [false, true], [true, true]].into_iter();
        let ways = ways.filter(|flips| (0..2).all(|axis| rule.flips[axis] || !flips[axis]));
        let matching = ways
            .filter(|&flips| rule.checks.iter().all(|check| passes(check, flips)))
            .take(if rule.stacks { 4 } else { 1 });
        let own = Vec::from_iter(matching.map(|flips| (rule.choices[0][0], flips)));
        tiles.splice(..0, own.clone());
        if !own.is_empty() && !rule.stacks {
            break;
        }
    }
    tiles
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn tiles_are_those_that_the_rules_say(map in any_map(), rules in prop::collection::vec(any_rule(), 1..5), strokes in any_strokes()) {
        let is_infinite = map.is_infinite();
        let rules = Vec::from_iter(rules.into_iter().filter(|rule| !is_infinite || rule.checks.iter().any(|check| !check.not)));
        let mut map = cave(map, rules.clone());
        strokes.into_iter().for_each(|(area, name)| paint(&mut map, area, name));
        for cell in CellRect::new((0, 0), (36, 10)).cells() {
            let flips = |tile: Tile| [tilewright::Flips::HORIZONTAL, tilewright::Flips::VERTICAL].map(|flip| tile.flips().contains(flip));
            let ours = Vec::from_iter(map.tiles_at("Rock", cell).into_iter().map(|tile| (tile.id(), flips(tile))));
            prop_assert_eq!(ours, obvious(&map, &rules, cell), "{}", cell);
        }
    }

    #[test]
    fn strokes_leave_what_a_whole_run_would(map in any_map(), rules in prop::collection::vec((any_rule(), 0..6), 1..5), strokes in any_strokes()) {
        let rules = rules.into_iter().map(|(rule, kind)| match kind {
            0 => Rule { choices: vec![vec![0, 1, 2, 13, 25], vec![95]], pivot: [0.5, 1.], chance: 0.4, ..rule },
            1 => Rule { choices: vec![vec![0, 1]], pivot: [0.5, 0.], offset: [-20, 3], ..rule },
            2 => Rule { scatter: [[-2, 1], [0, 1]], opacity: 0.3, ..rule },
            3 => Rule { noise: Some(Noise { seed: 1, scale: 0.2, octaves: 2 }), ..rule },
            4 => Rule { on_corner: true, ..rule },
            _ => rule,
        });
        let mut map = cave(map, rules);
        strokes.into_iter().for_each(|(area, name)| paint(&mut map, area, name));
        let mut whole = map.clone();
        whole.apply_rules();
        prop_assert!(made(&map) == made(&whole));
    }
}

#[test]
fn chance_modulo_and_noise_leave_their_shares() {
    let filled = |rule: Rule| {
        let mut map = square([rule]);
        paint(&mut map, CellRect::new((0, 0), (40, 40)), "wall");
        Region::from_fn(map.area(), |cell| !ids(&map, cell).is_empty())
    };
    assert!((340..460).contains(&filled(Rule { chance: 0.25, ..on_walls(&[0]) }).count()));
    let bricks = filled(Rule {
        modulo: Some(Modulo { every: [4, 1], from: [1, 0], alternates: [true, false] }),
        ..on_walls(&[0])
    });
    assert_eq!(
        (bricks.count(), [(1, 0), (5, 2), (0, 1), (1, 1)].map(|cell| bricks.contains(cell))),
        (400, [true, true, true, false])
    );
    let patches = filled(Rule { noise: Some(Noise { seed: 3, scale: 0.15, octaves: 2 }), ..on_walls(&[0]) });
    let beside = patches.cells().filter(|&cell| patches.contains(cell + Cell::new(1, 0))).count() as u64;
    assert!((600..1000).contains(&patches.count()) && beside * 10 > patches.count() * 7);
}

#[test]
fn stamps_lie_round_their_pivot_and_an_opaque_tile_hides_the_rest() {
    let tree = Rule { pivot: [0.5, 1.], stacks: true, ..on_walls(&[0, 1, 2, 13]) };
    let mut map = square([tree, Rule { stacks: true, ..on_walls(&[95]) }, on_walls(&[50])]);
    assert!(map.set_value("Cave", (5, 5), Some("wall")));
    assert_eq!([(5, 5), (4, 4), (6, 4), (4, 5)].map(|cell| ids(&map, cell)), [vec![95, 13], vec![0], vec![2], vec![]]);
    assert!(
        !map.set_value("Cave", (5, 5), Some("wal"))
            && !map.set_value("Cave", (40, 5), None)
            && map.set_value("Cave", (5, 5), None)
    );
    assert_eq!(made(&map), []);
}

#[test]
fn the_rules_for_a_terrain_give_its_tiles() {
    for (orientation, layout) in [(0, 0), (0, 2), (1, 3), (3, 0), (0, 1), (1, 1)] {
        let empty = Map::new(GRIDS[orientation], (16, 16), (12, 12));
        let (layout, mut painted) = (TerrainLayout::all(&empty.grid())[layout], cave(empty.clone(), []));
        let art = painted.tilesets.named("Art").unwrap();
        let set = layout.wang_set("Rock", Color::WHITE, |cell| Some((cell.y * 12 + cell.x) as u32));
        painted.tilesets.get_mut(art).unwrap().wang_sets.push(set);
        let terrain = Terrain::new(&painted.tilesets, art, 0, empty.grid()).unwrap();
        let shape = Region::from_fn(CellRect::new((1, 1), (9, 9)), |cell| {
            (cell.x * cell.x + cell.y * 7 + cell.x * cell.y) % 5 < 3
        });
        let mut ruled = cave(empty, terrain.rules(1, 1));
        paint(&mut ruled, shape.clone(), "wall");
        painted.add_tile_layer("Ground");
        terrain.paint(&mut painted, "Ground", &CellRect::new((0, 0), (13, 13)).into(), 2);
        terrain.paint(&mut painted, "Ground", &shape, 1);
        // On a dual grid, a value is a corner of the tiles, which are moved to meet there.
        let back = Cell::new(1, 1) * i32::from(terrain.painted_corner().is_some());
        let theirs = painted
            .tiles("Ground")
            .unwrap()
            .iter()
            .filter(|&(_, tile)| terrain.marks_of(tile).is_none_or(|marks| marks.contains(&1)));
        let ours = ruled
            .area()
            .cells()
            .flat_map(|cell| ruled.tiles_at("Rock", cell).into_iter().map(move |tile| (cell - back, tile)));
        let sorted = |tiles: &mut dyn Iterator<Item = (Cell, Tile)>| {
            BTreeMap::from_iter(tiles.map(|(cell, tile)| ((cell.x, cell.y), tile.id())))
        };
        assert_eq!(sorted(&mut { ours }), sorted(&mut { theirs }), "{}", layout.name);
    }
}

#[test]
fn values_decide_what_is_solid_and_what_a_path_costs() {
    let mut map = square([on_walls(&[0])]);
    let values = map.tilesets.get_mut(map.values_of("Cave").unwrap()).unwrap();
    values.tile_mut(1).properties.set(SOLID, true);
    values.tile_mut(2).properties.set(COST, 5);
    map.layer_mut("Cave").unwrap().visible = false;
    paint(&mut map, CellRect::new((0, 0), (40, 40)), "water");
    paint(&mut map, CellRect::new((1, 0), (1, 2)), "wall");
    let route = Navigator::by_convention(&map, Moves::Four).path((0, 0), (2, 0)).unwrap();
    assert_eq!(route.cost, 30.);
}

#[test]
fn all_of_it_is_saved_and_a_change_of_shared_rules_is_noticed() {
    let noisy = Rule {
        noise: Some(Noise { seed: 1, scale: 0.3, octaves: 1 }),
        offset: [3, -3],
        opacity: 0.35,
        stacks: true,
        ..on_walls(&[3])
    };
    let mut map = cave(Map::new(GRIDS[3], (16, 16), (8, 8)), [noisy, on_walls(&[0])]);
    let rules = map.layer("Rock").unwrap().ruled.as_ref().unwrap().rules;
    map.rule_set_mut(rules).unwrap().groups[0].name = "{\"id\": <a>\n".into();
    paint(&mut map, CellRect::new((1, 1), (6, 6)), "wall");
    let mut saved = reopened(&map, "/cave.tmx".as_ref());
    assert_eq!((&saved, saved.warnings(), made(&saved).len()), (&map, vec![], 2));
    assert_eq!(reopened(&saved, "/cave.tmj".as_ref()).layers, map.layers);

    let own = Layer::new("Mine", Content::Tiles(map.tiles("Cave").unwrap().clone()));
    let id = saved.add_layer(own).id;
    saved.move_layer(id, Some(map.layer("Rock").unwrap().id), 0);
    saved.rule_set_mut(rules).unwrap().groups[0].rules[1].choices = vec![vec![9]];
    let mut saved = reopened(&saved, "/cave.tmx".as_ref());
    assert_eq!(saved.warnings(), [Warning::OutdatedTiles { layer: "Rock".into() }]);
    saved.set_value("Cave", (0, 0), Some("wall"));
    assert_eq!(
        (saved.warnings(), ids(&saved, (6, 6))[0], saved.tiles("Mine").unwrap().cells().count()),
        (vec![], 9, 36)
    );
}

#[test]
fn a_rule_past_its_limits_is_named_and_kept_and_the_rest_run() {
    let mut map = reopened(&square([Rule { opacity: 1.5, ..on_walls(&[1]) }, on_walls(&[2])]), "map.tmx".as_ref());
    paint(&mut map, CellRect::new((3, 3), (1, 1)), "wall");
    assert_eq!(ids(&map, (3, 3)), [2]);
    assert!(matches!(&map.warnings()[..], [Warning::UnsoundRule { rules, .. }] if rules == "Rock"));
    assert!(square([Rule { chance: f64::NAN, ..on_walls(&[1]) }]).to_bytes("map.tmx").is_err());
}

#[test]
fn rules_of_a_terrain_turn_its_tiles_where_that_is_allowed() {
    let mut map = square([]);
    let art = map.tilesets.named("Art").unwrap();
    let one_end = |cell: Cell| (cell == Cell::new(1, 3)).then_some(5);
    let tileset = map.tilesets.get_mut(art).unwrap();
    tileset.wang_sets.push(TerrainLayout::EDGES.wang_set("Road", Color::WHITE, one_end));
    tileset.transformations.rotate = true;
    let mut map = square(Terrain::new(&map.tilesets, art, 0, map.grid()).unwrap().rules(1, 1));
    paint(&mut map, CellRect::new((3, 3), (2, 1)), "wall");
    let half_turn = tilewright::Flips::HORIZONTAL | tilewright::Flips::VERTICAL;
    assert_eq!([3, 4].map(|x| map.tiles_at("Rock", (x, 3))), [[art.tile(5)], [art.tile(5).with_flips(half_turn)]]);
}

#[test]
fn ruled_tiles_follow_what_automapping_writes() {
    let mut map = square([on_walls(&[1])]);
    paint(&mut map, CellRect::new((3, 3), (1, 1)), "water");
    let mut rules = Map::new(GRIDS[0], (16, 16), (1, 1));
    rules.tilesets = map.tilesets.clone();
    rules.add_tile_layer("input_Cave").set((0, 0), map.value("Cave", "water"));
    rules.add_tile_layer("output_Cave").set((0, 0), map.value("Cave", "wall"));
    tilewright::Automap::of(&rules).unwrap().apply(&mut map).unwrap();
    assert_eq!(ids(&map, (3, 3)), [1]);
}

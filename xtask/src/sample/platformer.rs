//! Run, jump and climb for six gems, in front of four layers of parallax.

use tilewright::conventions::{HAZARD, LADDER, ONE_WAY};
use tilewright::{
    Cell, CellRect, Color, Image, Map, Object, Orientation, Point, Rect, Rule, Shape, Terrain, TerrainLayout, Tileset,
    TilesetId, Vec2,
};
use tilewright_edit::Preset;

use super::paint::{ball, cone, masonry, outlined, speck, tileset, wave, within};
use super::palette::{BERRY, GOLD, INK, LEAF, SKY, SNOW, STONE, WOOD};
use super::{Plan, cast, luck, props, rule, scenery};

/// `#` is earth, `=` a one-way platform, `H` a ladder, `^` spikes and `:` a cave.
const PLAN: Plan = Plan(&[
    r"                                                                                ",
    r"                                                                                ",
    r"                                                                                ",
    r"                                                  #########                     ",
    r"                                                  #########                     ",
    r"                                                  ##########                    ",
    r"                                           o      ##########                    ",
    r"                                      H########===##########                    ",
    r"                              o       H########:::###########                   ",
    r"                                      H########:::###########                   ",
    r"                             ====     H########===###########                   ",
    r"                                      H########:::###########                   ",
    r"             o        o               H########:::##########     o              ",
    r"                             ====     H########===:::::::::                  G  ",
    r"          /#####\                     H########::::::::::::     ===     /#######",
    r"   S     /#######\        ^^      ^^  H########:::::::^:o::          ###########",
    r"#####################   ######################################       ###########",
    r"#####################   ######################################       ###########",
    r"#####################   ######################################       ###########",
    r"#####################   ######################################       ###########",
]);
/// The corners that have the cave's wall behind them.
const CAVE: CellRect = CellRect { min: Cell::new(47, 8), max: Cell::new(60, 17) };
const VALUES: [(char, &str, Color); 6] = [
    ('#', "earth", WOOD[2]),
    ('/', "slope up", LEAF[3]),
    ('\\', "slope down", LEAF[1]),
    ('=', "platform", SKY[0]),
    ('H', "ladder", GOLD[2]),
    ('^', "spikes", BERRY[2]),
];

/// The first 16 tiles are earth, with a bit for each side that is open: top, right, bottom, left.
const SLOPES: u32 = 16;
const UNDER_SLOPES: u32 = 18;
const FILLS: u32 = 20;
const PLANKS: u32 = 24;
const RUNGS: u32 = 27;
const SPIKES: u32 = 28;
const PLANTS: u32 = 30;
const TILES: u32 = 36;

pub(super) fn level() -> Map {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), PLAN.size());
    (map.background, map.parallax_origin) = (Some(SKY[0]), map.bounds().center());
    let tiles = map.tilesets.add(meadow());
    let trees = map.tilesets.add(Tileset::from_images("Trees", [props::oak(0), props::pine(0)].map(Image::embed)));
    add_distance(&mut map);

    let cave = map.tilesets.add(cave());
    map.add_tile_layer("Cave");
    let wall = Terrain::new(&map.tilesets, cave, 0, map.grid()).expect("the tileset has a terrain");
    wall.paint(&mut map, "Cave", &CAVE.into(), 1);
    let forest = map.add_tile_layer("Trees");
    for (cell, _) in PLAN.cells().filter(|&(cell, letter)| letter == ' ' && PLAN.at(cell + Cell::new(0, 1)) == '#') {
        let has_tree = [0, 5, 11, 14, 18, 40, 52, 56, 69, 74].contains(&cell.x) && !CAVE.contains(cell);
        forest.set(cell, has_tree.then(|| trees.tile(cell.x as u32 % 2)));
    }
    let level = PLAN.add_values(&mut map, "Level", &VALUES);
    let rules = add_rules(&mut map, tiles);
    map.add_ruled_layer("Ground", level, rules);

    cast::add(&mut map, PLAN.cells(), false, |_, picture| picture);
    map
}

fn add_distance(map: &mut Map) {
    map.add_layer(scenery::band("Sky", scenery::sky(320), 0., 0.));
    map.add_layer(scenery::band("Clouds", scenery::clouds(), 50., 0.1));
    map.add_layer(scenery::band("Mountains", scenery::mountains(), 120., 0.25));
    let tiles = map.tilesets.add(scenery::woods());
    let woods = map.add_tile_layer_sized("Woods", (scenery::WOODS, scenery::WOODS));
    for cell in woods.area().cells().filter(|cell| cell.y >= 3) {
        woods.set(cell, tiles.tile(if cell.y == 3 { luck(cell, 2) % 3 } else { 3 }));
    }
    map.layer_mut("Woods").into_iter().for_each(|layer| layer.parallax = Vec2::new(0.55, 1.));
}

fn add_rules(map: &mut Map, meadow: TilesetId) -> u32 {
    const HERE: [i32; 2] = [0, 0];
    const SIDES: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
    let [earth, up, down, platform, ladder, spikes] = [1, 2, 3, 4, 5, 6];
    let (set, [above, right, below, left]) =
        (map.tilesets.get_mut(meadow).expect("it was added").add_rule_set("Meadow"), SIDES);

    let mut plants =
        rule(&[(HERE, &[]), (above, &[]), ([0, -2], &[]), ([0, -3], &[]), (below, &[earth])], PLANTS..TILES);
    plants.checks[..4].iter_mut().for_each(|check| check.not = true);
    set.add_group("Plants", [Rule { chance: 0.6, ..plants }]);
    set.add_group(
        "Things",
        [
            rule(&[(HERE, &[platform]), (left, &[platform]), (right, &[platform])], [PLANKS + 1]),
            rule(&[(HERE, &[platform]), (left, &[platform])], [PLANKS + 2]),
            rule(&[(HERE, &[platform])], [PLANKS]),
            rule(&[(HERE, &[ladder])], [RUNGS]),
            rule(&[(HERE, &[spikes])], [SPIKES]),
        ],
    );
    set.add_group(
        "Slopes",
        [
            rule(&[(HERE, &[up])], [SLOPES]),
            rule(&[(HERE, &[down])], [SLOPES + 1]),
            rule(&[(HERE, &[earth]), (above, &[up])], [UNDER_SLOPES]),
            rule(&[(HERE, &[earth]), (above, &[down])], [UNDER_SLOPES + 1]),
        ],
    );
    // A block comes before those that have more sides open, so it need only ask for the closed ones.
    let ground = [earth, up, down];
    let block = |open: u32| {
        let closed = (0..).zip(SIDES).filter(|(bit, _)| open >> bit & 1 == 0).map(|(_, side)| (side, &ground[..]));
        let checks = Vec::from_iter(closed.chain([(HERE, &ground[..1])]));
        if open == 0 {
            rule(&checks, [0, 0, 0, 0, 0, 0, 1, 2, 3].map(|kind| FILLS + kind))
        } else {
            rule(&checks, [open])
        }
    };
    set.add_group("Earth", (0..SLOPES).map(block));
    set.id
}

/// A wall of stones that ends in round edges, laid out as a terrain of corners.
fn cave() -> Tileset {
    let (layout, corners) = (TerrainLayout::CORNERS, Vec::from_iter(TerrainLayout::CORNERS.cells()));
    let mut tileset = tileset("Cave", (16, 16), (4, 4), |id, x, y| {
        let (marks, [right, low]) = (corners[id as usize].1.map(f64::from), [x / 16., y / 16.]);
        let depth = (marks[7] * (1. - right) + marks[1] * right) * (1. - low)
            + (marks[5] * (1. - right) + marks[3] * right) * low;
        (depth > 0.44).then(|| if depth < 0.5 { INK } else { [INK, WOOD[0], WOOD[0]][masonry((x, y), (16., 8.), 1)] })
    });
    let tile_in = |cell: Cell| (cell != Cell::new(0, 3)).then_some((cell.y * 4 + cell.x) as u32);
    tileset.wang_sets.push(layout.wang_set("Cave wall", BERRY[2], tile_in));
    tileset
}

fn meadow() -> Tileset {
    let mut tileset = tileset("Meadow", (16, 16), (6, TILES / 6), draw);
    let polygon =
        |preset: Preset| Object::new(Shape::Polygon(preset.corners(Rect::new(0., 0., 16., 16.))), Point::ZERO);
    let band = |top: f64, size: (f64, f64)| Object::new(Shape::Rectangle, (8. - size.0 / 2., top)).sized(size);
    for id in 0..=SPIKES {
        let (shape, property) = match id {
            SLOPES => (polygon(Preset::Slope(0., 1.)), None),
            ..UNDER_SLOPES if id > SLOPES => (polygon(Preset::Slope(1., 0.)), None),
            ..PLANKS => (band(0., (16., 16.)), None),
            PLANKS..RUNGS => (band(0., (16., 4.)), Some(ONE_WAY)),
            RUNGS => (band(0., (16., 16.)), Some(LADDER)),
            _ => (band(8., (14., 8.)), Some(HAZARD)),
        };
        tileset.tile_mut(id).add_collision_shape(shape);
        property.into_iter().for_each(|name| tileset.tile_mut(id).properties.set(name, true));
    }
    tileset
}

fn draw(id: u32, x: f64, y: f64) -> Option<Color> {
    match id {
        ..SLOPES => block(id, x, y),
        SLOPES..FILLS => {
            let across = if id.is_multiple_of(2) { x } else { 16. - x };
            earth(y + across - if id < UNDER_SLOPES { 15.5 } else { -0.5 }, x, y, 0)
        }
        FILLS..PLANKS => earth(99., x, y, id - FILLS),
        PLANKS..RUNGS => outlined(|x, y| plank(id - PLANKS, x, y), x, y),
        RUNGS => outlined(ladder, x, y),
        SPIKES => {
            outlined(|x, y| [4., 12.].into_iter().find_map(|tip| cone(STONE, (x, y), (tip, 4.), (3.6, 13.))), x, y)
        }
        _ => plant(id.checked_sub(PLANTS)?, x, y),
    }
}

/// With round corners, and a line along each side that is open.
fn block(open: u32, x: f64, y: f64) -> Option<Color> {
    let [top, right, bottom, left] =
        [(0, y), (1, 16. - x), (2, 16. - y), (3, x)].map(|(bit, to)| if open >> bit & 1 == 1 { to } else { 99. });
    let (across, down) = (left.min(right), top.min(bottom));
    match across.min(down).min(across + down - 2.5) {
        ..0. => None,
        ..1. => Some(INK),
        ..3. if top > 7. => Some(if left < 3. && bottom > 3. { WOOD[3] } else { WOOD[1] }),
        _ => earth(top, x, y, 0),
    }
}

/// That far under the grass.
fn earth(depth: f64, x: f64, y: f64, kind: u32) -> Option<Color> {
    let fringe = 6. + 1.3 * wave(x / 8.) + 0.6 * wave(x / 3.2);
    let stone =
        [None, Some(((5., 6.), (2.5, 2.))), Some(((10., 10.), (3.5, 2.5))), Some(((9., 4.), (2., 1.5)))][kind as usize];
    Some(match depth {
        ..0. => return None,
        ..1. => INK,
        ..3. => LEAF[3],
        _ if depth < fringe - 1. => LEAF[2],
        _ if depth < fringe => LEAF[1],
        _ if depth < fringe + 2. => WOOD[1],
        _ if speck(x / 2., y, kind, 23) => WOOD[1],
        _ if speck(x, y, kind + 7, 47) => WOOD[3],
        _ => stone
            .and_then(|(center, radii)| ball([WOOD[1], STONE[0], STONE[1], STONE[2]], (x, y), center, radii))
            .unwrap_or(WOOD[2]),
    })
}

/// The left end, the middle or the right end.
fn plank(part: u32, x: f64, y: f64) -> Option<Color> {
    let from_end = [x, 99., 16. - x][part as usize];
    let is_nail = y == 2.5 && x % 8. == 3.5;
    let board =
        within(from_end, y, [1., 1., 100., 5.]).then(|| WOOD[if is_nail { 0 } else { [3, 3, 3, 2, 1][y as usize] }]);
    board.or(within(from_end, y, [3., 5., 11. - y + 1., 8.]).then_some(WOOD[1]))
}

fn ladder(x: f64, y: f64) -> Option<Color> {
    let rail = [2., 12.]
        .into_iter()
        .find(|&left| (left..left + 2.).contains(&x))
        .map(|left| WOOD[2 + usize::from(x < left + 1.)]);
    rail.or(within(x, y.rem_euclid(8.), [4., 1., 12., 3.]).then(|| WOOD[2 + usize::from(y % 8. < 2.)]))
}

fn plant(kind: u32, x: f64, y: f64) -> Option<Color> {
    let bush =
        |x, y| [(5., 14.), (11., 14.), (8., 11.)].into_iter().find_map(|center| ball(LEAF, (x, y), center, (4., 4.)));
    match kind {
        0 => props::flowers(SNOW, (x, y), &[(3.5, 12.5), (10.5, 13.5)]),
        1 => props::flowers(BERRY[2], (x, y), &[(5.5, 13.5), (11.5, 12.5)]),
        2 => outlined(bush, x, y),
        3 => outlined(|x, y| ball(STONE, (x, y), (8., 15.), (5., 4.)), x, y),
        _ => (y > 12. + f64::from(x as u32 * kind % 3) && speck(x, 0., kind, 2)).then(|| LEAF[1 + x as usize % 2]),
    }
}

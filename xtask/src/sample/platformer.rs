//! Run, jump and climb for six gems, in front of four layers of parallax.

use tilewright::conventions::{HAZARD, LADDER, ONE_WAY};
use tilewright::{Cell, Color, Image, Map, Object, Orientation, Point, Rect, Shape, Tileset, Vec2};
use tilewright_edit::Preset;

use super::paint::{ball, cone, masonry, outlined, speck, tileset, wave, within};
use super::palette::{BERRY, INK, LEAF, SKY, SNOW, STONE, WOOD};
use super::{Plan, cast, luck, props, scenery};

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
const CAVE: Rect = Rect::new(47., 7., 59., 16.);

/// The first 16 tiles are earth, with a bit for each side that is open: top, right, bottom, left.
const SLOPES: u32 = 16;
const UNDER_SLOPES: u32 = 18;
const FILLS: u32 = 20;
const PLANKS: u32 = 24;
const RUNGS: u32 = 27;
const SPIKES: u32 = 28;
const ROCK: u32 = 29;
const PLANTS: u32 = 30;
const TILES: u32 = 36;

pub(super) fn level() -> Map {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), PLAN.size());
    (map.background, map.parallax_origin) = (Some(SKY[0]), map.bounds().center());
    let tiles = map.tilesets.add(meadow());
    let trees = map.tilesets.add(Tileset::from_images("Trees", [props::oak(0), props::pine(0)].map(Image::embed)));
    add_distance(&mut map);

    let behind = map.add_tile_layer("Behind");
    for (cell, letter) in PLAN.cells() {
        let is_on_grass = letter == ' ' && PLAN.at(cell + Cell::new(0, 1)) == '#';
        let tile = match luck(cell, 1) % 10 {
            _ if CAVE.contains(Point::new(cell.x.into(), cell.y.into())) => tiles.tile(ROCK),
            _ if !is_on_grass => continue,
            _ if [0, 5, 11, 14, 18, 40, 52, 56, 69, 74].contains(&cell.x) => trees.tile(cell.x as u32 % 2),
            kind @ 0..6 => tiles.tile(PLANTS + kind),
            _ => continue,
        };
        behind.set(cell, tile);
    }
    let ground = map.add_tile_layer("Ground");
    PLAN.cells().for_each(|(cell, letter)| _ = ground.set(cell, ground_tile(cell, letter).map(|id| tiles.tile(id))));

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

fn ground_tile(cell: Cell, letter: char) -> Option<u32> {
    let beside = |x, y| PLAN.at(cell + Cell::new(x, y));
    let open = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| u32::from(!r"#/\".contains(beside(x, y))));
    Some(match (letter, beside(0, -1)) {
        ('#', '/') => UNDER_SLOPES,
        ('#', '\\') => UNDER_SLOPES + 1,
        ('#', _) if open == [0; 4] => FILLS + (luck(cell, 3) % 9).saturating_sub(5),
        ('#', _) => (0..).zip(open).map(|(bit, is_open)| is_open << bit).sum(),
        ('/', _) => SLOPES,
        ('\\', _) => SLOPES + 1,
        ('=', _) => PLANKS + u32::from(beside(-1, 0) == '=') + u32::from(beside(1, 0) != '='),
        ('H', _) => RUNGS,
        ('^', _) => SPIKES,
        _ => return None,
    })
}

fn meadow() -> Tileset {
    let mut tileset = tileset("Meadow", (16, 16), (6, TILES / 6), draw);
    let polygon =
        |preset: Preset| Object::new(Shape::Polygon(preset.corners(Rect::new(0., 0., 16., 16.))), Point::ZERO);
    let band = |top: f64, size: (f64, f64)| Object::new(Shape::Rectangle, (8. - size.0 / 2., top)).sized(size);
    for id in 0..ROCK {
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
        ROCK => Some([INK, WOOD[0], WOOD[0]][masonry((x, y), (16., 8.), 1)]),
        _ => plant(id - PLANTS, x, y),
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

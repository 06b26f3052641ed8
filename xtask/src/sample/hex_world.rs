//! A world of hexagons that wraps from east to west, where an ocean bars the short way to the flag.

use tilewright::conventions::{COST, SOLID};
use tilewright::{
    Adjacency, Bitmap, Cell, Color, Grid, Map, Orientation, Region, Stagger, Terrain, TerrainLayout, Tileset, Vec2,
    Wrap,
};

use super::paint::{ball, cone, outlined, speck, tileset, wave, within};
use super::palette::{BERRY, GOLD, LEAF, PINE, Ramp, SAND, SEA, SKY, SNOW, STONE, WOOD};
use super::{Plan, cast, frames, props, rule};

/// Its letters are those of [`LANDS`].
const PLAN: Plan = Plan(&[
    "***~~******~~~~~~~*****~~***",
    "~**~~~*~~~~~~~~~~~~~**~~~~*~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~ff.ff~~~~~~~~~~~~.ff~~~~~",
    "~~fffo.ff.~~~~~~~~..fMff.~~~",
    "~.ffnn...f.~~~~~~.v.nMMfo.~~",
    "..nMMn..v..~~~~~~.G..nMn...~",
    "f..nMn...S.~~.~~~~..f.nMn.ff",
    "ff..Mn.f...~~~~~~~.ff..n...f",
    "f.~.nMff..~~~~~~~~~.f.~~..f.",
    "~~~..n....~~~~~~~~~..~~~dd.~",
    "~~~dd..n.~~~~.f~~~~~~~~ddd~~",
    "~~dddod.~~~~~~~~~~~~~~dddd~~",
    "~~~ddd~~~~~~~~~~~~~~~~~dd~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "**~~~***~~~~****~~~***~~~***",
]);

/// Each but the sea has two tiles. What has no cost is solid.
const LANDS: [(char, &str, Color, Option<f64>); 8] = [
    ('.', "plain", LEAF[3], Some(1.)),
    ('v', "village", BERRY[2], Some(1.)),
    ('f', "forest", PINE[2], Some(2.)),
    ('d', "desert", SAND[3], Some(2.)),
    ('n', "hills", WOOD[2], Some(3.)),
    ('*', "ice", SNOW, Some(3.)),
    ('M', "mountain", STONE[1], None),
    ('~', "sea", SEA[2], None),
];
/// The cells that each road leads straight between.
const ROADS: [&[(i32, i32)]; 2] = [&[(8, 6), (9, 8), (7, 10), (5, 12)], &[(18, 5), (20, 7), (21, 8), (22, 8)]];
const DEEP: u32 = 16;
const SHALLOW: u32 = 20;
const SHAPE: Orientation = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 18 };
const CELL: (u32, u32) = (32, 36);

pub(super) fn level() -> Map {
    let mut map = Map::new(SHAPE, CELL, PLAN.size());
    (map.wrap, map.background) = (Wrap::EAST_WEST, Some(SEA[0]));
    let (grid, lands, roads) = (map.grid(), lands(), map.tilesets.add(roads()));
    let rules = lands.rule_sets[0].id;
    map.tilesets.add(lands);
    let land = PLAN.add_values(&mut map, "Land", &LANDS.map(|(letter, name, color, _)| (letter, name, color)));
    let under_cast =
        PLAN.cells().filter(|&(cell, _)| map.value_at(land, cell).is_none()).map(|(cell, _)| cell).collect();
    map.fill_region(land, &under_cast, map.value(land, "plain"));
    let values = map.values_of(land).and_then(|id| map.tilesets.get_mut(id)).expect("the layer is of values");
    for (number, (.., cost)) in (1..).zip(LANDS) {
        match cost {
            Some(cost) => values.tile_mut(number).properties.set(COST, cost),
            None => values.tile_mut(number).properties.set(SOLID, true),
        }
    }
    map.add_ruled_layer("World", land, rules);
    map.add_tile_layer("Roads");
    let paved =
        Region::from_iter(ROADS.iter().flat_map(|road| road.windows(2)).flat_map(|ends| grid.line(ends[0], ends[1])));
    Terrain::new(&map.tilesets, roads, 0, grid).expect("the tileset has a terrain").paint(&mut map, "Roads", &paved, 1);
    // An object stands on the bottom of its cell, and these belong in the middle.
    let raised = |_, picture: Bitmap| {
        let (size, pixels) = (picture.size(), picture.pixels());
        Bitmap::from_fn((size.width, size.height + 8), |x, y| {
            pixels.get((y * size.width + x) as usize).map_or_else(Color::default, |&[r, g, b, a]| Color { r, g, b, a })
        })
    };
    cast::add(&mut map, PLAN.cells(), true, raised);
    map
}

fn lands() -> Tileset {
    let mut tileset = tileset("Lands", CELL, (4, 6), draw);
    for id in DEEP..SHALLOW + 4 {
        tileset.tile_mut(id).animation = frames((id..id + 4).map(|frame| id / 4 * 4 + frame % 4), 300);
    }
    let (grid, origin, sea) = (Grid::new(SHAPE, CELL), Cell::default(), &[LANDS.len() as u32][..]);
    let all_round = Vec::from_iter(grid.range(origin, 1, Adjacency::Edges).map(|cell| (grid.way(origin, cell), sea)));
    let set = tileset.add_rule_set("Lands");
    set.add_group("Sea", [rule(&all_round, DEEP..SHALLOW), rule(&all_round[..1], SHALLOW..SHALLOW + 4)]);
    set.add_group(
        "Land",
        (0..LANDS.len() as u32 - 1).map(|land| rule(&[([0, 0], &[land + 1])], [2 * land, 2 * land + 1])),
    );
    tileset
}

/// A tile for each way of joining six neighbours. On a road, any land costs what a plain does.
fn roads() -> Tileset {
    let grid = Grid::new(SHAPE, CELL);
    let layout = TerrainLayout::all(&grid)[0];
    let (marks, set) =
        (Vec::from_iter(layout.cells()), layout.wang_set("Road", GOLD[2], |cell| Some((cell.y * 8 + cell.x) as u32)));
    let places = Terrain::places_of(&grid, layout.kind);
    let mut tileset = tileset("Roads", CELL, (8, 8), |id, x, y| {
        let (point, marks) = (Vec2::new(x, y) - grid.center((0, 0)).to_vec2(), marks[id as usize].1);
        let from_arm = |arm: Vec2| (point - arm * (point.dot(arm) / arm.hypot2()).max(0.)).length();
        let arms = places.iter().filter(|place| marks[place.slot] > 0).map(|place| from_arm(place.position));
        let away = arms.fold(point.length() - 0.5, f64::min);
        (away < 3. && grid.cell_at((x, y)) == Cell::default())
            .then(|| if away > 2. { SAND[0] } else { SAND[if speck(x, y, 3, 9) { 1 } else { 2 }] })
    });
    tileset.wang_sets.push(set);
    (0..tileset.len()).for_each(|id| tileset.tile_mut(id).properties.set(COST, 1.));
    tileset
}

fn draw(id: u32, x: f64, y: f64) -> Option<Color> {
    let is_inside = |x: f64, y: f64| Grid::new(SHAPE, CELL).cell_at((x, y)) == (0, 0).into();
    if !is_inside(x, y) {
        return None;
    } else if id >= DEEP {
        return Some(props::waves(usize::from(id >= SHALLOW), id % 4, (x, y), &[(6., 12.), (15., 23.)]));
    }
    let (letter, other) = (LANDS.get(id as usize / 2)?.0, id % 2 == 1);
    let ground: Ramp = match letter {
        'd' => SAND,
        '*' => [SKY[0], SKY[1], SKY[3], SNOW],
        'M' => [WOOD[1], SAND[0], SAND[1], SAND[2]],
        _ => LEAF,
    };
    let shade = match () {
        () if !is_inside(x, y + 2.) || !is_inside(x + 1., y) => 1,
        () if !is_inside(x, y - 1.) || !is_inside(x - 1., y) || speck(x / 2., y, id, 43) => 3,
        () => 2,
    };
    let flip = |x: f64| if other { 32. - x } else { x };
    let things = |x: f64, y: f64| match letter {
        'v' => [(20., 20.), (10., 14.)].into_iter().find_map(|(left, top)| house(x - flip(left), y - top)),
        'f' => [(15., 15.), (8., 9.), (23., 10.), (16., 3.)]
            .into_iter()
            .find_map(|(left, top)| fir(x - flip(left), y - top)),
        'n' => [(19., 26., 9.), (12., 19., 8.5)].into_iter().find_map(|(left, foot, radius)| {
            ball([LEAF[1], SAND[0], SAND[1], SAND[2]], (x, y), (flip(left), foot), (radius, radius))
                .filter(|_| y < foot)
        }),
        'M' => [(22., 14., 15.), (14., 4., 23.)].into_iter().find_map(|(left, top, height)| {
            let is_snow = y - top < height * 0.36 + 1.5 * wave(x / 4.);
            cone(
                if is_snow { [SKY[1], SKY[2], SNOW, SNOW] } else { [STONE[0], STONE[1], STONE[2], STONE[2]] },
                (x, y),
                (flip(left), top),
                (height * 0.52, height),
            )
        }),
        _ => None,
    };
    let marks = match letter {
        'd' => [(8., 13.), (13., 23.)]
            .into_iter()
            .any(|(left, top)| within(flip(x), y + 1.5 * wave((x - left) / 14.), [left, top, left + 12., top + 1.]))
            .then_some(SAND[1]),
        '.' if other => props::flowers(GOLD[3], (x, y), &[(9.5, 13.5), (22.5, 21.5)]),
        _ => None,
    };
    outlined(things, x, y).or(marks).or(Some(ground[shade]))
}

/// Measured from its tip.
fn fir(x: f64, y: f64) -> Option<Color> {
    let crown = cone(PINE, (x, y), (0., 0.), (4., 8.)).or(cone(PINE, (x, y), (0., 3.), (5.5, 10.)));
    crown.or(within(x, y, [-1., 13., 1., 15.]).then_some(WOOD[1]))
}

/// Measured from the middle of its eaves.
fn house(x: f64, y: f64) -> Option<Color> {
    let wall = within(x, y, [-5., 0., 5., 6.]).then(|| if within(x, y, [-1., 2., 2., 6.]) { WOOD[1] } else { SAND[3] });
    within(x.abs(), y, [0., -5., 6.5 + y * 0.5, 0.]).then(|| BERRY[if y > -1. { 1 } else { 2 }]).or(wall)
}

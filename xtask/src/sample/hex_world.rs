//! A world of hexagons that wraps from east to west, where an ocean bars the short way to the flag.

use tilewright::conventions::{COST, SOLID};
use tilewright::{Adjacency, Bitmap, Color, Grid, Map, Orientation, Stagger, Tileset, Wrap};

use super::paint::{ball, cone, outlined, speck, tileset, wave, within};
use super::palette::{BERRY, GOLD, LEAF, PINE, Ramp, SAND, SEA, SKY, SNOW, STONE, WOOD};
use super::{Plan, cast, frames, luck, props};

/// `~` is sea, and the rest is in [`LANDS`].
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

/// Each has two tiles. What has no cost is solid.
const LANDS: [(char, &str, Option<f64>); 7] = [
    ('.', "Plain", Some(1.)),
    ('v', "Village", Some(1.)),
    ('f', "Forest", Some(2.)),
    ('d', "Desert", Some(2.)),
    ('n', "Hills", Some(3.)),
    ('*', "Ice", Some(3.)),
    ('M', "Mountain", None),
];
const DEEP: u32 = 16;
const SHALLOW: u32 = 20;
const SHAPE: Orientation = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 18 };
const CELL: (u32, u32) = (32, 36);

pub(super) fn level() -> Map {
    let mut map = Map::new(SHAPE, CELL, PLAN.size());
    (map.wrap, map.background) = (Wrap::EAST_WEST, Some(SEA[0]));
    let (grid, tiles) = (map.grid(), map.tilesets.add(lands()));
    let world = map.add_tile_layer("World");
    for (cell, letter) in PLAN.cells() {
        let id = match letter {
            '~' if grid.neighbors(cell, Adjacency::Edges).all(|beside| PLAN.at(beside) == '~') => {
                DEEP + luck(cell, 1) % 4
            }
            '~' => SHALLOW + luck(cell, 1) % 4,
            _ => 2 * LANDS.iter().position(|land| land.0 == letter).unwrap_or(0) as u32 + luck(cell, 2) % 2,
        };
        world.set(cell, tiles.tile(id));
    }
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
    for (id, &(_, class, cost)) in (0..).zip(LANDS.iter().flat_map(|land| [land; 2])) {
        tileset.tile_mut(id).class = class.into();
        match cost {
            Some(cost) => tileset.tile_mut(id).properties.set(COST, cost),
            None => tileset.tile_mut(id).properties.set(SOLID, true),
        }
    }
    for id in DEEP..SHALLOW + 4 {
        let sea = tileset.tile_mut(id);
        (sea.class, sea.animation) = ("Sea".into(), frames((id..id + 4).map(|frame| id / 4 * 4 + frame % 4), 300));
        sea.properties.set(SOLID, true);
    }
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

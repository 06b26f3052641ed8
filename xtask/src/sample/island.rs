//! An isometric island: round the water, over a bridge, and through a ring of stones to an islet.

use tilewright::conventions::{COST, SOLID};
use tilewright::{Adjacency, Bitmap, Color, Image, Map, Orientation, Tileset, Vec2};

use super::paint::{ball, masonry, outlined, picture, speck, standing, tileset};
use super::palette::{BERRY, LEAF, NIGHT, SAND, SEA, SNOW, STONE, WOOD};
use super::{Plan, cast, frames, luck, props};

/// `~` is water, `,` sand, `=` a bridge, `#` a wall, `+` paving, `T` and `P` trees, and `*` a boulder.
const PLAN: Plan = Plan(&[
    "~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~P..P~~~~~~~~,,,~~",
    "~~~P.P...P..~~~~,..o,~",
    "~~P..#####..P~~~,D..,~",
    "~~...#+G+#...~~~~,,,~~",
    "~.P..#+++#..T.~~~~~~~~",
    "~....##+##.....~~~~~~~",
    "~..T...+....*..,~~~~~~",
    "~~.....+.......,,~~~~~",
    "~~~~...+..~~~~~=~~~~~~",
    "~~~~~~~~~~~~~~~=~~~~~~",
    "~~,,~~~~~~~...,.,..~~~",
    "~,,..T..~~..T.......~~",
    "~,o.....~~.....P..D.~~",
    "~,.....~~~~....*....~~",
    "~,,....~~~~..o.....,~~",
    "~~,..T..~~..T.....,,~~",
    "~~,,.............,,~~~",
    "~~~,,,....*...S.,,,~~~",
    "~~~~~,,,,,~~,,,,,~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~",
]);

const GRASSES: u32 = 0;
const BEACH: u32 = 5;
const PAVING: u32 = 6;
const BRIDGE: u32 = 7;
const DEEP: u32 = 8;
const SHALLOW: u32 = 12;
/// How far the side of a tile of land hangs below its cell.
const BANK: f64 = 6.;

pub(super) fn level() -> Map {
    let mut map = Map::new(Orientation::Isometric, (32, 16), PLAN.size());
    map.background = Some(SEA[0]);
    let (grid, ground, tall) = (map.grid(), map.tilesets.add(ground()), map.tilesets.add(tall_things()));

    let water = map.add_tile_layer("Water");
    for (cell, _) in PLAN.cells().filter(|(_, letter)| "~=".contains(*letter)) {
        let is_shallow = grid.neighbors(cell, Adjacency::Corners).any(|beside| PLAN.at(beside) != '~');
        water.set(cell, ground.tile(if is_shallow { SHALLOW } else { DEEP } + luck(cell, 1) % 4));
    }
    let land = map.add_tile_layer("Land");
    for (cell, letter) in PLAN.cells().filter(|&(_, letter)| letter != '~') {
        let id = match letter {
            ',' => BEACH,
            '+' | '#' | 'G' => PAVING,
            '=' => BRIDGE,
            _ => GRASSES + [0, 1, 2, 0, 1, 2, 3, 0, 1, 4][luck(cell, 2) as usize % 10],
        };
        land.set(cell, ground.tile(id));
    }
    let standing = map.add_tile_layer("Walls and trees");
    PLAN.cells().for_each(|(cell, letter)| _ = standing.set(cell, "TP#*".find(letter).map(|id| tall.tile(id as u32))));

    cast::add(&mut map, PLAN.cells(), true, |_, picture| picture);
    map
}

fn ground() -> Tileset {
    let mut tileset = tileset("Ground", (32, 16 + BANK as u32), (4, 4), draw);
    tileset.tile_offset = Vec2::new(0., BANK);
    // It lies over water, and the topmost tile that says anything decides.
    tileset.tile_mut(BRIDGE).properties.set(COST, 1.);
    for id in DEEP..SHALLOW + 4 {
        tileset.tile_mut(id).animation = frames((id..id + 4).map(|frame| id / 4 * 4 + frame % 4), 280);
        tileset.tile_mut(id).properties.set(SOLID, true);
    }
    tileset
}

/// How far a point is below the lower edges of a diamond of 32 by 16 whose top is at 0; `None` above its upper edges.
fn below_diamond(x: f64, y: f64) -> Option<f64> {
    let inset = (x - 16.).abs() / 2.;
    (y > inset && (0.0..32.).contains(&x)).then_some(y - 16. + inset)
}

fn draw(id: u32, x: f64, y: f64) -> Option<Color> {
    let (below, is_lit) = (below_diamond(x, y)?, x < 16.);
    // Along the two axes of the grid, from 0 to 16.
    let (u, v) = (y + (x - 16.) / 2., y - (x - 16.) / 2.);
    Some(match id {
        DEEP.. if below > 0. => return None,
        DEEP.. => props::waves(usize::from(id >= SHALLOW), id % 4, (x, y), &[(10., 6.)]),
        BRIDGE if below > 2. => return (below < BANK - 1. && (x % 16. - 8.).abs() > 6.).then_some(WOOD[0]),
        BRIDGE if below > 0. => WOOD[usize::from(is_lit)],
        BRIDGE => WOOD[if v % 4. < 1. { 1 } else { 2 + v as usize / 4 % 2 }],
        _ if below > BANK => return None,
        _ if below > BANK - 1. => SEA[3],
        BEACH if below > 0. => SAND[usize::from(is_lit)],
        BEACH => {
            if speck(x, y, 1, 31) {
                SAND[2]
            } else {
                SAND[3]
            }
        }
        _ if below > 2. => WOOD[1 + usize::from(is_lit)],
        _ if below > 0. => LEAF[usize::from(is_lit)],
        PAVING => STONE[if u % 8. < 1. || v % 8. < 1. { 2 } else { 3 }],
        _ => {
            let petal = [SNOW, BERRY[2]][id as usize % 2];
            let is_tuft = |x: f64, y: f64| speck(x, y, id, 83);
            let grass =
                if is_tuft(x, y) || is_tuft(x + 1., y + 1.) || is_tuft(x - 1., y + 1.) { LEAF[3] } else { LEAF[2] };
            props::flowers(petal, (x, y), &[(12.5, 6.5), (19.5, 8.5)]).filter(|_| id >= 3).unwrap_or(grass)
        }
    })
}

fn tall_things() -> Tileset {
    let mut tileset =
        Tileset::from_images("Tall things", [props::oak(7), props::pine(7), wall(), boulder()].map(Image::embed));
    (0..4).for_each(|id| tileset.tile_mut(id).properties.set(SOLID, true));
    tileset
}

fn wall() -> Bitmap {
    const HEIGHT: f64 = 15.;
    let block = |x: f64, y: f64| {
        Some(match below_diamond(x, y - 1.)? {
            ..-1. => {
                if speck(x / 2., y, 3, 11) {
                    LEAF[2]
                } else {
                    STONE[2]
                }
            }
            ..0. => STONE[3],
            below @ ..HEIGHT => [[NIGHT[2], STONE[0], STONE[0]], [STONE[0], STONE[1], STONE[2]]][usize::from(x < 16.)]
                [masonry((x, below), (8., 5.), 2)],
            _ => return None,
        })
    };
    picture((32, 32), |x, y| outlined(block, x, y))
}

fn boulder() -> Bitmap {
    let rocks = |x, y| ball(STONE, (x, y), (22., 17.), (3.6, 2.8)).or(ball(STONE, (x, y), (15., 13.), (8., 6.5)));
    picture((32, 24), |x, y| standing(rocks, (x, y), [(17., 17.5), (11., 4.)]))
}

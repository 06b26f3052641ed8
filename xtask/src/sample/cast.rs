//! The actors: a hero, a gem, a flag and a ring of stones.

use tilewright::conventions::{ROLE, Role, TO_OBJECT};
use tilewright::{Bitmap, Cell, Color, Image, LayerId, Map, Object, ObjectId, Shape, Tile, Tileset};
use tilewright_edit::Actor;

use super::frames;
use super::paint::{ball, outlined, picture, standing, wave, within};
use super::palette::{BERRY, GOLD, INK, PLUM, SAND, SEA, SNOW, STONE, WOOD};

/// The first of the four frames of each.
const HERO: u32 = 0;
const GEM: u32 = 4;
const FLAG: u32 = 8;
const RING: u32 = 12;

#[rustfmt::skip]
const BODY: [&str; 12] = [
    "...RRRR...",
    "..RLLRRR..",
    ".RLRRRRRR.",
    ".rRRfffff.",
    ".rRffkffk.",
    ".rRffkffk.",
    ".rrRcfffc.",
    "..rrrrrr..",
    "..bBBBBb..",
    ".fbBBBBbf.",
    "..wwwgww..",
    "..bBBBBb..",
];
#[rustfmt::skip]
const LEGS: [[&str; 2]; 4] = [
    ["...w..w...", "...ww.ww.."],
    [".www...w..", ".w.....ww."],
    ["....ww....", "....www..."],
    ["..ww..www.", "..ww......"],
];

/// Adds a layer of actors, which are `S`, `o`, `D` and `G` among those letters. Two doors lead to each other.
///
/// `redraw` has the last word on each picture.
pub(super) fn add(
    map: &mut Map,
    letters: impl Iterator<Item = (Cell, char)>,
    is_from_above: bool,
    redraw: impl Fn(Role, Bitmap) -> Bitmap,
) {
    let (layer, cast) = (map.add_actor_layer("Actors"), map.tilesets.add(tileset(is_from_above, redraw)));
    let mut doors = Vec::new();
    for (cell, first) in
        letters.filter_map(|(cell, letter)| Some((cell, [HERO, GEM, RING, FLAG]["SoDG".find(letter)?])))
    {
        doors.extend(Some(put_tile(map, layer, cast.tile(first), cell)).filter(|_| first == RING));
    }
    for (&from, to) in doors.iter().zip(doors.iter().rev()) {
        map.object_mut(from).into_iter().for_each(|ring| ring.properties.set(TO_OBJECT, i64::from(to.0)));
    }
}

/// With a ring only if it is seen from above.
fn tileset(is_from_above: bool, redraw: impl Fn(Role, Bitmap) -> Bitmap) -> Tileset {
    type Draw = fn(u32, bool) -> Bitmap;
    let all: [(u32, Role, &str, u32, Draw); 4] = [
        (HERO, Role::Start, "Hero", 90, hero),
        (GEM, Role::Pickup, "Gem", 160, gem),
        (FLAG, Role::Goal, "Flag", 150, flag),
        (RING, Role::Door, "Ring", 140, ring),
    ];
    let mut tileset = Tileset::from_images("Cast", []);
    for (first, role, class, milliseconds, draw) in all.into_iter().take(3 + usize::from(is_from_above)) {
        tileset.add_images((0..4).map(|frame| Image::embed(redraw(role, draw(frame, is_from_above)))));
        let info = tileset.tile_mut(first);
        (info.class, info.animation) = (class.into(), frames(first..first + 4, milliseconds));
        info.properties.set(Actor::MARK, true);
        info.properties.set(ROLE, role.name());
    }
    tileset
}

pub(super) fn put_tile(map: &mut Map, layer: LayerId, tile: Tile, cell: impl Into<Cell>) -> ObjectId {
    let size = map.tilesets.art(tile).expect("it was drawn").crop.size.to_size();
    map.put_object(layer, Object::new(Shape::Tile(tile), (0., 0.)).sized(size), cell).expect("it is on the map").0
}

/// A picture 16 wide of `shape`, whose foot is at `foot`. From above it has a shadow, and room for that.
fn figure(foot: u32, is_from_above: bool, shape: impl Fn(f64, f64) -> Option<Color>) -> Bitmap {
    let shadow = [(8., f64::from(foot) - 1.), (6., if is_from_above { 2.6 } else { 0. })];
    picture((16, foot + if is_from_above { 6 } else { 0 }), |x, y| standing(&shape, (x, y), shadow))
}

fn hero(frame: u32, is_from_above: bool) -> Bitmap {
    figure(16, is_from_above, |x, y| {
        let row = BODY.iter().chain(&LEGS[frame as usize]).nth((y as usize).checked_sub(1)?)?;
        let colors = [BERRY[1], BERRY[2], BERRY[3], SAND[3], BERRY[3], INK, SEA[0], SEA[1], WOOD[1], GOLD[2]];
        "rRLfckbBwg".find(row.chars().nth((x as usize).checked_sub(3)?)?).map(|index| colors[index])
    })
}

fn gem(frame: u32, is_from_above: bool) -> Bitmap {
    figure(16, is_from_above, |x, y| {
        let (across, down) = (x - 8., y - 2. - [0., 1., 2., 1.][frame as usize]);
        let half_width = if down < 3. { 2.6 + down } else { (9.6 - down) * 0.8 };
        (down > 0. && across.abs() < half_width).then(|| match (across / half_width, down) {
            (..-0.2, 1.0..2.) => SNOW,
            (..0.4, ..3.) => GOLD[3],
            (..-0.35, _) | (_, ..3.) => GOLD[2],
            (..0.35, _) => GOLD[1],
            _ => GOLD[0],
        })
    })
}

fn flag(frame: u32, is_from_above: bool) -> Bitmap {
    figure(30, is_from_above, |x, y| {
        let ripple = wave((x - 5.) / 10. - f64::from(frame) / 4.);
        let down = y - 6. - ripple * (x - 4.) / 9.;
        let cloth = within(x, down, [5., 0., 15., 9.]).then(|| match ((x - 9.5).abs() + (down - 4.5).abs(), ripple) {
            (..2.2, _) => SNOW,
            (_, 0.4..) => BERRY[1],
            _ => BERRY[2],
        });
        let base = within(x, y, [1., 26., 7., 29.]).then(|| STONE[1 + usize::from(y < 27.)]);
        let pole = within(x, y, [3., 4., 5., 27.]).then(|| STONE[2 + usize::from(x < 4.)]);
        ball(GOLD, (x, y), (4., 3.), (2., 2.)).or(base).or(pole).or(cloth)
    })
}

fn ring(frame: u32, _: bool) -> Bitmap {
    let shape = |x: f64, y: f64| {
        let out = (((x - 14.) / 12.).powi(2) + ((y - 8.) / 6.).powi(2)).sqrt();
        match out {
            ..0.72 => Some(PLUM[((out * 5.5) as usize + 4 - frame as usize) % 4]),
            ..1. => Some(STONE[if y < 9. { 3 } else { 2 }]),
            _ => None,
        }
    };
    picture((28, 16), |x, y| outlined(shape, x, y))
}

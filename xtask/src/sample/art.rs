//! The sheet of ground tiles.

use tilewright::{Bitmap, Color};

use super::palette::{BERRY, CLEAR, GOLD, LEAF, SAND, SEA, STONE, WOOD, ball, noise, standing};

pub(super) const TILE: u32 = 16;
const COLUMNS: u32 = 8;

/// The first id of each kind of tile. Shores and paths have one for each set of corners.
pub(super) const DETAILS: u32 = 0;
pub(super) const GRASSES: u32 = 8;
pub(super) const WAVES: u32 = 12;
pub(super) const SHORES: u32 = 16;
pub(super) const PATHS: u32 = 32;

pub(super) fn sheet() -> Bitmap {
    Bitmap::from_fn((COLUMNS * TILE, 6 * TILE), |x, y| {
        let (id, x, y) = (y / TILE * COLUMNS + x / TILE, x % TILE, y % TILE);
        match id {
            DETAILS..GRASSES => detail(id - DETAILS, x, y),
            GRASSES..WAVES => grass(id, x, y),
            WAVES..SHORES => wave(id - WAVES, x, y),
            SHORES..PATHS => shore(id - SHORES, x, y),
            PATHS.. => path(id - PATHS, x, y),
        }
    })
}

/// How much a pixel belongs to the set `corners`, from 0 to 1. It agrees along the edges that two tiles share.
fn share(corners: u32, x: u32, y: u32) -> f64 {
    let ease = |at: u32| Some((f64::from(at) + 0.5) / f64::from(TILE)).map_or(0., |t| (t + t * t * (3. - 2. * t)) / 2.);
    let (u, v) = (ease(x), ease(y));
    let weights = [(1. - u) * (1. - v), u * (1. - v), (1. - u) * v, u * v];
    let smooth: f64 = (0..4).filter(|bit| corners >> bit & 1 == 1).map(|bit| weights[bit]).sum();
    smooth + (f64::from(noise(x / 2, y / 2, 9) % 16) / 15. - 0.5) * 0.3 * smooth * (1. - smooth)
}

fn shore(corners: u32, x: u32, y: u32) -> Color {
    let bands = [(0.1, SEA[1]), (0.26, SEA[2]), (0.33, SEA[3]), (0.42, SAND[1]), (0.66, SAND[3]), (0.74, LEAF[1])];
    bands
        .into_iter()
        .find(|&(limit, _)| share(corners, x, y) < limit)
        .map_or_else(|| grass(0, x, y), |(_, color)| color)
}

fn path(corners: u32, x: u32, y: u32) -> Color {
    match share(corners, x, y) {
        ..0.46 => CLEAR,
        ..0.53 => LEAF[1],
        ..0.62 => SAND[1],
        _ if noise(x / 2, y, corners).is_multiple_of(23) => SAND[1],
        _ => SAND[2],
    }
}

fn grass(salt: u32, x: u32, y: u32) -> Color {
    let is_tuft = |x: u32, y: u32| (1..15).contains(&x) && (1..15).contains(&y) && noise(x, y, salt).is_multiple_of(71);
    match () {
        () if is_tuft(x, y) || is_tuft(x + 1, y + 1) || is_tuft(x.wrapping_sub(1), y + 1) => LEAF[3],
        () if salt > 0 && noise(x, y, salt + 50).is_multiple_of(97) => LEAF[1],
        () => LEAF[2],
    }
}

fn wave(frame: u32, x: u32, y: u32) -> Color {
    let crest = |left: u32, top: u32, length: u32| {
        (left..left + length).contains(&x) && y == top + u32::from(x == left || x == left + length - 1)
    };
    if crest(2 + frame, 4, [4, 6, 7, 5][frame as usize]) || crest(9 - frame, 11, [6, 4, 3, 5][frame as usize]) {
        SEA[2]
    } else {
        SEA[1]
    }
}

fn detail(kind: u32, x: u32, y: u32) -> Color {
    let on_ground =
        |shape: &dyn Fn(f64, f64) -> Option<Color>, width| standing(shape, (x, y), [(8.5, 13.), (width, 2.6)]);
    let flowers = |petal: Color, heart: Color| {
        let color = |(fx, fy): (u32, u32)| match (x.abs_diff(fx) + y.abs_diff(fy), x == fx && y == fy + 2) {
            (0, _) => Some(heart),
            (1, _) => Some(petal),
            (_, is_stem) => is_stem.then_some(LEAF[0]),
        };
        [(3 + kind, 4), (11, 7 - kind), (6, 11)].into_iter().find_map(color).unwrap_or(CLEAR)
    };
    let bush =
        |x, y| [(5.5, 10.), (10.5, 10.), (8., 7.)].into_iter().find_map(|center| ball(LEAF, (x, y), center, (4., 3.6)));
    let is_speck = |x: f64, y: f64| noise(x as u32, y as u32, kind).is_multiple_of(8);
    match kind {
        0 => flowers(SEA[3], GOLD),
        1 => flowers(BERRY[2], GOLD),
        2 => flowers(GOLD, BERRY[2]),
        3 => on_ground(&bush, 7.5),
        4 => on_ground(&|x, y| bush(x, y).map(|leaf| if is_speck(x, y) { BERRY[2] } else { leaf }), 7.5),
        5 => on_ground(
            &|x, y| ball(STONE, (x, y), (11.5, 12.), (2.6, 2.)).or(ball(STONE, (x, y), (7., 9.5), (4.8, 3.8))),
            7.,
        ),
        6 => on_ground(
            &|x, y| {
                let cap = ball(BERRY, (x, y), (8., 9.), (4.2, 4.))
                    .filter(|_| y < 10.)
                    .map(|cap| if is_speck(x, y) { SAND[3] } else { cap });
                cap.or(((7.0..9.).contains(&x) && (9.0..13.).contains(&y)).then_some(SAND[3]))
            },
            4.5,
        ),
        _ => on_ground(
            &|x, y| {
                ball([SAND[1], SAND[1], SAND[2], SAND[2]], (x, y), (8., 7.5), (4., 2.2)).or(ball(
                    WOOD,
                    (x, y),
                    (8., 10.),
                    (4.6, 3.6),
                ))
            },
            6.5,
        ),
    }
}

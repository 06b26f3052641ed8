//! The few ways of drawing that give all the art one look: lit from the top left, with a dark line round things.

use tilewright::{Bitmap, Color, Image, Tileset};

use super::palette::{CLEAR, INK, Ramp, SHADOW};

pub(super) type Place = (f64, f64);

/// The same random number for the same place and salt.
pub(super) fn noise(x: u32, y: u32, salt: u32) -> u32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13) >> 4
}

/// True for about one in `rarity` of the pixels.
pub(super) fn speck(x: f64, y: f64, salt: u32, rarity: u32) -> bool {
    noise(x.floor() as i32 as u32, y.floor() as i32 as u32, salt + 1).is_multiple_of(rarity)
}

pub(super) fn within(x: f64, y: f64, [left, top, right, bottom]: [f64; 4]) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

/// The colour at a point of a ball; `None` outside it.
pub(super) fn ball(ramp: Ramp, (x, y): Place, (cx, cy): Place, (rx, ry): Place) -> Option<Color> {
    let (u, v) = ((x - cx) / rx, (y - cy) / ry);
    let from_light = (u + 0.35) * (u + 0.35) + (v + 0.5) * (v + 0.5);
    (u * u + v * v <= 1.).then(|| ramp[[1.55, 0.75, 0.17].into_iter().filter(|&limit| from_light < limit).count()])
}

/// The same for a cone with its tip at `tip`.
pub(super) fn cone(ramp: Ramp, (x, y): Place, tip: Place, (half_width, height): Place) -> Option<Color> {
    let down = (y - tip.1) / height;
    let across = (x - tip.0) / (half_width * down);
    ((0.0..1.).contains(&down) && across.abs() <= 1.)
        .then(|| ramp[[0.5, -0.1, -0.6].into_iter().filter(|&limit| across < limit).count()])
}

/// Courses of stones of that size, as an index into a ramp: 0 is a joint.
pub(super) fn masonry((x, y): Place, (width, height): Place, salt: u32) -> usize {
    let course = (y / height).floor();
    let along = x + course * width / 2.;
    match (along.rem_euclid(width), y.rem_euclid(height)) {
        (across, down) if across < 1. || down >= height - 1. => 0,
        (_, ..1.) => 2,
        _ => 1 + usize::from(speck(along / width, course, salt, 5)),
    }
}

/// A wave from -1 to 1. It is made of parabolas, since `sin` differs between systems.
pub(super) fn wave(turns: f64) -> f64 {
    let t = turns.rem_euclid(1.) * 2. - 1.;
    -4. * t * (1. - t.abs())
}

/// `shape` with a dark line round it.
pub(super) fn outlined(shape: impl Fn(f64, f64) -> Option<Color>, x: f64, y: f64) -> Option<Color> {
    let is_beside =
        || [(1., 0.), (-1., 0.), (0., 1.), (0., -1.)].into_iter().any(|(dx, dy)| shape(x + dx, y + dy).is_some());
    shape(x, y).or_else(|| is_beside().then_some(INK))
}

/// The same, standing on a shadow of that centre and radii.
pub(super) fn standing(shape: impl Fn(f64, f64) -> Option<Color>, (x, y): Place, shadow: [Place; 2]) -> Option<Color> {
    outlined(shape, x, y).or(ball([SHADOW; 4], (x, y), shadow[0], shadow[1]))
}

/// `color` is asked about the middle of each pixel.
pub(super) fn picture(size: (u32, u32), color: impl Fn(f64, f64) -> Option<Color>) -> Bitmap {
    Bitmap::from_fn(size, |x, y| color(f64::from(x) + 0.5, f64::from(y) + 0.5).unwrap_or(CLEAR))
}

/// With each pixel that many across.
pub(super) fn enlarged(bitmap: &Bitmap, scale: u32) -> Bitmap {
    let size = bitmap.size();
    Bitmap::from_fn((size.width * scale, size.height * scale), |x, y| {
        let [r, g, b, a] = bitmap.pixels()[(y / scale * size.width + x / scale) as usize];
        Color { r, g, b, a }
    })
}

/// Columns and rows of tiles, each drawn from its id and a place on it.
pub(super) fn sheet(
    tile: (u32, u32),
    (columns, rows): (u32, u32),
    color: impl Fn(u32, f64, f64) -> Option<Color>,
) -> Bitmap {
    let (width, height) = (f64::from(tile.0), f64::from(tile.1));
    picture((columns * tile.0, rows * tile.1), |x, y| {
        color((y / height) as u32 * columns + (x / width) as u32, x % width, y % height)
    })
}

pub(super) fn tileset(
    name: &str,
    tile: (u32, u32),
    grid: (u32, u32),
    color: impl Fn(u32, f64, f64) -> Option<Color>,
) -> Tileset {
    Tileset::from_sheet(name, Image::embed(sheet(tile, grid, color)), tile)
}

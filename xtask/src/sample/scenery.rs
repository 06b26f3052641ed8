//! What lies behind the platformer and the bricks.

use tilewright::{Bitmap, Color, Content, Image, ImageLayer, Layer, Tileset, Vec2};

use super::paint::{ball, cone, noise, picture, speck, tileset, wave};
use super::palette::{GOLD, HAZE, NIGHT, Ramp, SKY, SNOW};

/// The side of a tile of the far woods.
pub(super) const WOODS: u32 = 64;

/// A picture that repeats across, and scrolls at that share of the speed.
pub(super) fn band(name: &str, bitmap: Bitmap, top: f64, parallax: f64) -> Layer {
    let content = ImageLayer { image: Some(Image::embed(bitmap)), repeat_x: true, repeat_y: false };
    let mut layer = Layer::new(name, Content::Image(content));
    (layer.offset, layer.parallax) = (Vec2::new(0., top), Vec2::new(parallax, 1.));
    layer
}

/// Four bands of colour, dithered where they meet. `depth` is from 0 to 1.
fn graded(ramp: Ramp, x: f64, y: f64, depth: f64) -> Color {
    let dither = [[0., 0.5], [0.75, 0.25]][y as usize % 2][x as usize % 2];
    ramp[((depth * 4. + (dither - 0.4) * 0.3) as usize).min(3)]
}

pub(super) fn sky(height: u32) -> Bitmap {
    picture((64, height), |x, y| Some(graded(SKY, x, y, y / f64::from(height))))
}

pub(super) fn clouds() -> Bitmap {
    let clouds = [(50., 52., 1.), (190., 26., 0.7), (300., 70., 1.25), (400., 38., 0.6)];
    picture((448, 80), |x, y| {
        clouds.into_iter().find_map(|(left, floor, scale)| {
            let at = ((x - left) / scale, (y - floor) / scale);
            let puffs = [((-20., 0.), 9.), ((-6., -6.), 13.), ((12., -3.), 11.), ((26., 0.), 7.)];
            let puff = puffs
                .into_iter()
                .find_map(|(center, radius)| ball([SKY[2], SKY[3], SNOW, SNOW], at, center, (radius * 1.2, radius)));
            puff.filter(|_| at.1 < 3.)
        })
    })
}

pub(super) fn mountains() -> Bitmap {
    let peaks = [(130., 44.), (330., 30.), (40., 8.), (230., 0.)];
    picture((384, 200), |x, y| {
        let copies = peaks.into_iter().flat_map(|(left, top)| [-384., 0., 384.].map(|copy| (left + copy, top)));
        copies.into_iter().find_map(|(left, top)| {
            let (across, down) = (x - left + 2. * wave(y / 23.), y - top);
            let is_lit = across < 5. * wave(y / 37.) + down * 0.15;
            let is_snow = down < 26. + 5. * wave(across / 13.);
            (across.abs() < down * 0.95)
                .then(|| [[HAZE[2], HAZE[3]], [SKY[2], SNOW]][usize::from(is_snow)][usize::from(is_lit)])
        })
    })
}

/// Three tiles of treetops, which join in any order, and one of what is under them.
pub(super) fn woods() -> Tileset {
    tileset("Woods", (WOODS, WOODS), (4, 1), |id, x, y| {
        let tree = |index: u32| {
            // The trees at the edges are shared with any neighbour.
            let top = if index.is_multiple_of(5) { 26. } else { f64::from(4 + noise(index, id, 1) % 30) };
            let boughs = [0., 9., 18.].into_iter();
            let ramp = [HAZE[0], HAZE[0], HAZE[1], HAZE[1]];
            boughs
                .filter_map(move |drop| {
                    cone(ramp, (x, y), (f64::from(index) * 12.8, top + drop), (7. + drop * 0.45, 16. + drop * 0.8))
                })
                .next()
        };
        (id == 3 || y > 50. + 2. * wave(x / 16.)).then_some(HAZE[0]).or_else(|| (0..=5).find_map(tree))
    })
}

pub(super) fn night(size: (u32, u32)) -> Bitmap {
    let height = f64::from(size.1);
    picture(size, |x, y| {
        let ridge = |base: f64, length: f64| y > height - base + 13. * wave(x / length + base) + 4. * wave(x / 47.);
        let moon = ball(GOLD, (x, y), (545., 215.), (20., 20.))
            .filter(|_| ball(GOLD, (x, y), (555., 209.), (17., 17.)).is_none());
        let star = [(0., 0.), (1., 0.), (-1., 0.), (0., 1.), (0., -1.)]
            .into_iter()
            .position(|(dx, dy)| speck(x + dx, y + dy, 4, 5000));
        let star = star.map(|ray| if ray == 0 { SNOW } else { NIGHT[3] }).or(speck(x, y, 5, 1300).then_some(HAZE[2]));
        let hills = ridge(34., 260.).then_some(NIGHT[0]).or(ridge(72., 190.).then_some(NIGHT[1]));
        hills.or(moon).or(star).or(Some(graded(NIGHT, x, y, y / height * 1.05)))
    })
}

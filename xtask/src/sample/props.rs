//! Things that stand on the ground of more than one sample.

use tilewright::{Bitmap, Color};

use super::paint::{Place, ball, cone, noise, picture, standing, within};
use super::palette::{GOLD, LEAF, PINE, SEA, WOOD};

fn trunk(x: f64, y: f64) -> Option<Color> {
    let half_width = if y > 34. { 3.5 } else { 2.5 };
    within(x, y, [16. - half_width, 20., 16. + half_width, 36.])
        .then(|| WOOD[usize::from(y > 29.) + usize::from(y > 29. && x < 16.)])
}

/// Its foot is `rise` pixels above the bottom of the picture.
fn tree(crown: impl Fn(f64, f64) -> Option<Color>, rise: u32) -> Bitmap {
    picture((32, 36 + rise), |x, y| {
        standing(|x, y| crown(x, y).or(trunk(x, y)), (x, y), [(17., 36.), (11., f64::from(rise.min(4)))])
    })
}

pub(super) fn oak(rise: u32) -> Bitmap {
    let clumps = [
        ((16., 20.), 7.5),
        ((9., 19.), 7.),
        ((23., 19.), 7.),
        ((11.5, 11.5), 7.),
        ((21., 11.5), 7.),
        ((16., 8.5), 6.8),
    ];
    let crown = |x: f64, y: f64| {
        let ruffle = f64::from(noise(x as u32 / 2, y as u32 / 2, 3) % 3) * 0.5 - 0.5;
        clumps.into_iter().find_map(|(center, radius)| ball(LEAF, (x, y + ruffle), center, (radius, radius)))
    };
    tree(crown, rise)
}

pub(super) fn pine(rise: u32) -> Bitmap {
    let crown = |x: f64, y: f64| {
        [(1., 14., 7.), (7., 22., 10.), (14., 31., 13.)].into_iter().find_map(|(top, bottom, half_width)| {
            let hem = bottom - f64::from(x as u32 / 2 % 2);
            let bough = cone(PINE, (x, y), (16., top), (half_width, bottom - top)).filter(|_| y < hem)?;
            Some(if y > hem - 1. { PINE[0] } else { bough })
        })
    };
    tree(crown, rise)
}

/// Each place is the middle of a flower.
pub(super) fn flowers(petal: Color, (x, y): Place, places: &[Place]) -> Option<Color> {
    places.iter().find_map(|&(fx, fy)| {
        match ((x - fx).abs() + (y - fy).abs(), x == fx && (2.0..4.).contains(&(y - fy))) {
            (..0.5, _) => Some(GOLD[1]),
            (..1.5, _) => Some(petal),
            (_, is_stem) => is_stem.then_some(LEAF[0]),
        }
    })
}

/// Water, with a crest at each place. `frame` is from 0 to 3.
pub(super) fn waves(shade: usize, frame: u32, (x, y): Place, places: &[Place]) -> Color {
    let is_crest = (frame..).step_by(2).zip(places).any(|(phase, &(left, top))| {
        let (left, length) = (left + f64::from(phase % 4), [3., 6., 7., 4.][phase as usize % 4]);
        let is_end = x < left + 1. || x > left + length - 1.;
        (left..left + length).contains(&x) && y.floor() == top + f64::from(u8::from(is_end))
    });
    SEA[shade + usize::from(is_crest)]
}

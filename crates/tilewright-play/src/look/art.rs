//! Pictures for what has none of its own, drawn at the size that the map needs.

use std::sync::Arc;

use tilewright::kurbo::{Circle, Line, ParamCurveNearest, RoundedRect, Shape as _};
use tilewright::{Affine, Bitmap, Color, Point, Size, Sprite};

const INK: Color = Color::rgb(0x22, 0x30, 0x3a);
const WHITE: Color = Color::rgb(0xfb, 0xf7, 0xec);
const CORAL: [Color; 3] = [Color::rgb(0xb0, 0x44, 0x3f), Color::rgb(0xe8, 0x6a, 0x4a), Color::rgb(0xf8, 0xa8, 0x78)];
const GOLD: [Color; 3] = [Color::rgb(0xc8, 0x88, 0x2c), Color::rgb(0xf4, 0xc4, 0x48), Color::rgb(0xff, 0xf0, 0xa8)];
const STEEL: [Color; 3] = [Color::rgb(0x9a, 0xa4, 0xb8), Color::rgb(0xd8, 0xde, 0xe8), WHITE];
const VIOLET: [Color; 3] = [Color::rgb(0x3a, 0x2c, 0x68), Color::rgb(0x74, 0x54, 0xc0), Color::rgb(0xb8, 0x9c, 0xf0)];
/// A larger picture is stretched from one of this many pixels.
const LARGEST: f64 = 256.;

pub(super) fn pawn(size: Size) -> Sprite {
    outlined(size, |at| {
        let is_eye = |x: f64, reach: f64| (at.x - x).abs() < reach && (0.26..0.48).contains(&at.y);
        let body = RoundedRect::new(0., 0., 1., 1., (0.45, 0.45, 0.2, 0.2)).contains(at).then(|| shaded(CORAL, at));
        body.map(|body| match () {
            () if is_eye(0.5, 0.06) || is_eye(0.8, 0.06) => INK,
            () if is_eye(0.44, 0.12) || is_eye(0.74, 0.12) => WHITE,
            () => body,
        })
    })
}

pub(super) fn ball(side: f64) -> Sprite {
    outlined(Size::new(side, side), |at| (at.distance(MIDDLE) < 0.5).then(|| shaded(STEEL, at)))
}

pub(super) fn coin(side: f64) -> Sprite {
    let is_slot = |at: Point| (at.x - 0.5).abs() < 0.08 && (at.y - 0.5).abs() < 0.22;
    outlined(Size::new(side, side), |at| {
        (at.distance(MIDDLE) < 0.5).then(|| if is_slot(at) { GOLD[0] } else { shaded(GOLD, at) })
    })
}

pub(super) fn flag(side: f64) -> Sprite {
    outlined(Size::new(side, side * 1.3), |Point { x, y }| match (x, y) {
        (0.2..0.32, _) => Some(STEEL[1]),
        (0.32.., ..0.48) => Some([INK, WHITE][(((x - 0.32) / 0.17) as usize + (y / 0.16) as usize) % 2]),
        _ => None,
    })
}

pub(super) fn portal(side: f64) -> Sprite {
    outlined(Size::new(side * 0.8, side), |at| {
        Circle::new(MIDDLE, 0.5).contains(at).then(|| VIOLET[((at.distance(MIDDLE) * 6.) as usize).min(2)])
    })
}

/// A paddle, or a brick that is to be tinted.
pub(super) fn slab(size: Size) -> Sprite {
    outlined(size, |at| Some(STEEL[if at.y < 0.25 { 2 } else { usize::from(at.y < 0.7) }]))
}

pub(super) fn spark(side: f64) -> Sprite {
    drawn(Size::new(side, side), |at, _| ((at.x - 0.5).abs() + (at.y - 0.5).abs() < 0.6).then_some(GOLD[2]))
}

/// To lay over a brick: a few, or many.
pub(super) fn cracks(size: Size, are_many: bool) -> Sprite {
    const FIRST: &[(f64, f64)] = &[(0.42, 0.08), (0.5, 0.35), (0.38, 0.55), (0.5, 0.9)];
    const MORE: [&[(f64, f64)]; 3] = [
        &[(0.5, 0.35), (0.66, 0.45), (0.74, 0.25), (0.9, 0.35)],
        &[(0.38, 0.55), (0.24, 0.45), (0.1, 0.68)],
        &[(0.66, 0.45), (0.72, 0.9)],
    ];
    drawn(size, |at, pixel| {
        let in_pixels = |(x, y): (f64, f64)| Point::new(x / pixel.width, y / pixel.height);
        let sides = [FIRST].into_iter().chain(MORE.into_iter().filter(|_| are_many)).flat_map(|line| line.windows(2));
        let mut lines = sides.map(|ends| Line::new(in_pixels(ends[0]), in_pixels(ends[1])));
        lines.any(|line| line.nearest(in_pixels(at.into()), 0.1).distance_sq < 0.7).then_some(INK.with_alpha(200))
    })
}

const MIDDLE: Point = Point::new(0.5, 0.5);

/// Lit from the top left.
fn shaded(ramp: [Color; 3], at: Point) -> Color {
    ramp[[0.62, 0.2].into_iter().filter(|&reach| at.distance(Point::new(0.32, 0.26)) < reach).count()]
}

/// `shape`, which fills a square of side 1, with a dark line round it.
fn outlined(size: Size, shape: impl Fn(Point) -> Option<Color>) -> Sprite {
    drawn(size, |at, pixel| {
        let rim = pixel * (1. / pixel.max_side() / 20.).round().max(1.);
        let inside = |(x, y): (f64, f64)| {
            let at = Point::new(
                (at.x + (x - 1.) * rim.width) / (1. - 2. * rim.width),
                (at.y + (y - 1.) * rim.height) / (1. - 2. * rim.height),
            );
            shape(at).filter(|_| (0.0..1.).contains(&at.x) && (0.0..1.).contains(&at.y))
        };
        let is_beside = [(1., 0.), (-1., 0.), (0., 1.), (0., -1.)].into_iter().any(|way| inside(way).is_some());
        inside((0., 0.)).or(is_beside.then_some(INK))
    })
}

/// A sprite that stands at the origin. `color` is given a place from 0,0 to 1,1, and the size of a pixel there.
fn drawn(size: Size, color: impl Fn(Point, Size) -> Option<Color>) -> Sprite {
    let side = |length: f64| length.round().clamp(3., LARGEST);
    let pixels = Size::new(side(size.width), side(size.height));
    let pixel = Size::new(pixels.width.recip(), pixels.height.recip());
    let bitmap = Bitmap::from_fn((pixels.width as u32, pixels.height as u32), |x, y| {
        color(Point::new((f64::from(x) + 0.5) * pixel.width, (f64::from(y) + 0.5) * pixel.height), pixel)
            .unwrap_or_default()
    });
    let stretch = |wanted: f64, have: f64| if (wanted - have).abs() <= 0.5 { 1. } else { wanted / have };
    let transform = Affine::scale_non_uniform(stretch(size.width, pixels.width), stretch(size.height, pixels.height));
    Sprite { transform, ..Sprite::new(&Arc::new(bitmap), Point::ZERO) }
}

//! The colours of all sample art, in ramps from dark to light.

use tilewright::Color;

const fn hex(rgb: u32) -> Color {
    Color::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub(super) const CLEAR: Color = Color::BLACK.with_alpha(0);
pub(super) const INK: Color = hex(0x22303a);
pub(super) const SHADOW: Color = INK.with_alpha(70);
pub(super) const SEA: [Color; 4] = [hex(0x2f6fa8), hex(0x3c88c0), hex(0x62b2d8), hex(0xdaf3f2)];
pub(super) const SAND: [Color; 4] = [hex(0xa8804e), hex(0xc9a46a), hex(0xe2c58a), hex(0xf3e2b0)];
pub(super) const LEAF: [Color; 4] = [hex(0x2d6044), hex(0x468a48), hex(0x6fb454), hex(0x9bd268)];
pub(super) const PINE: [Color; 4] = [hex(0x1f4a45), hex(0x2a6650), hex(0x3b8558), hex(0x5ea666)];
pub(super) const STONE: [Color; 4] = [hex(0x555c70), hex(0x7b8496), hex(0xa3acb8), hex(0xd0d6dc)];
pub(super) const WOOD: [Color; 4] = [hex(0x4d3230), hex(0x70493a), hex(0x966644), hex(0xb98a56)];
pub(super) const BERRY: [Color; 4] = [hex(0x7e3040), hex(0xb0443f), hex(0xd9654a), hex(0xf09466)];
pub(super) const GOLD: Color = hex(0xf8d45c);

/// The same random number for the same place and salt.
pub(super) fn noise(x: u32, y: u32, salt: u32) -> u32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13) >> 4
}

/// The colour at a point of a ball that is lit from the top left; `None` outside it.
pub(super) fn ball(ramp: [Color; 4], (x, y): (f64, f64), (cx, cy): (f64, f64), (rx, ry): (f64, f64)) -> Option<Color> {
    let (u, v) = ((x - cx) / rx, (y - cy) / ry);
    let from_light = (u + 0.35) * (u + 0.35) + (v + 0.5) * (v + 0.5);
    (u * u + v * v <= 1.).then(|| ramp[[1.55, 0.75, 0.17].into_iter().filter(|&limit| from_light < limit).count()])
}

/// A pixel of `shape` with a dark line around it, standing on a shadow of that centre and radii.
pub(super) fn standing(
    shape: impl Fn(f64, f64) -> Option<Color>,
    (x, y): (u32, u32),
    shadow: [(f64, f64); 2],
) -> Color {
    let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
    let is_beside =
        [(1., 0.), (-1., 0.), (0., 1.), (0., -1.)].into_iter().any(|(dx, dy)| shape(x + dx, y + dy).is_some());
    shape(x, y).or(is_beside.then_some(INK)).or(ball([SHADOW; 4], (x, y), shadow[0], shadow[1])).unwrap_or(CLEAR)
}

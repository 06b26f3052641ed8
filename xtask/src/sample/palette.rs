//! The colours of all sample art, in ramps from dark to light.

use tilewright::Color;

pub(super) type Ramp = [Color; 4];

const fn hex(rgb: u32) -> Color {
    Color::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const fn ramp([a, b, c, d]: [u32; 4]) -> Ramp {
    [hex(a), hex(b), hex(c), hex(d)]
}

pub(super) const CLEAR: Color = Color::BLACK.with_alpha(0);
pub(super) const INK: Color = hex(0x22303a);
pub(super) const SHADOW: Color = INK.with_alpha(70);
pub(super) const SEA: Ramp = ramp([0x2f6fa8, 0x3c88c0, 0x62b2d8, 0xdaf3f2]);
pub(super) const SKY: Ramp = ramp([0x62b2d8, 0x84c6e0, 0xaadce8, 0xdaf3f2]);
pub(super) const HAZE: Ramp = ramp([0x5c9c98, 0x74b0a8, 0x88b4d0, 0x9cc8dc]);
pub(super) const NIGHT: Ramp = ramp([0x1a1e36, 0x252a4c, 0x353a66, 0x4c4c84]);
pub(super) const SAND: Ramp = ramp([0xa8804e, 0xc9a46a, 0xe2c58a, 0xf3e2b0]);
pub(super) const LEAF: Ramp = ramp([0x2d6044, 0x468a48, 0x6fb454, 0x9bd268]);
pub(super) const PINE: Ramp = ramp([0x1f4a45, 0x2a6650, 0x3b8558, 0x5ea666]);
pub(super) const STONE: Ramp = ramp([0x555c70, 0x7b8496, 0xa3acb8, 0xd0d6dc]);
pub(super) const WOOD: Ramp = ramp([0x4d3230, 0x70493a, 0x966644, 0xb98a56]);
pub(super) const BERRY: Ramp = ramp([0x7e3040, 0xb0443f, 0xd9654a, 0xf09466]);
pub(super) const GOLD: Ramp = ramp([0xb87828, 0xe0a838, 0xf8d45c, 0xfff4b8]);
pub(super) const PLUM: Ramp = ramp([0x4c3478, 0x7450ac, 0xa07cdc, 0xd4bcf8]);
pub(super) const SNOW: Color = hex(0xf8fbfa);

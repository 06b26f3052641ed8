//! Colours as Tiled stores them.

use std::fmt;

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear and 255 is solid.
    pub a: u8,
}

impl Color {
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Solid white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Reads `#RRGGBB`, `#AARRGGBB` or `#RGB`; the `#` is optional.
    ///
    /// ```
    /// # use tilewright::Color;
    /// assert_eq!(Color::from_hex("#80ff0000"), Some(Color::rgb(255, 0, 0).with_alpha(128)));
    /// ```
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?.to_be_bytes();
        match digits.len() {
            3 => Some(Self::rgb(g * 17, (b >> 4) * 17, (b & 15) * 17)),
            6 => Some(Self::rgb(r, g, b)),
            8 => Some(Self { r, g, b, a }),
            _ => None,
        }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The product of each channel, which is how nested tints combine.
    pub fn multiply(self, other: Self) -> Self {
        let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        Self {
            r: times(self.r, other.r),
            g: times(self.g, other.g),
            b: times(self.b, other.b),
            a: times(self.a, other.a),
        }
    }
}

/// `#rrggbb` if solid, else `#aarrggbb`. The alternate form, `{:#}`, always has the alpha.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { r, g, b, a } = *self;
        if a == 255 && !f.alternate() {
            write!(f, "#{r:02x}{g:02x}{b:02x}")
        } else {
            write!(f, "#{a:02x}{r:02x}{g:02x}{b:02x}")
        }
    }
}

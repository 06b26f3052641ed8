//! Pixels that are being drawn, and where they lie.

use tilewright::{Affine, Point, Rect, Vec2};

use crate::Pixel;

pub(crate) const CLEAR: Pixel = [0; 4];

/// A rectangle of whole pixels, with its right and bottom edges outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Area {
    pub(crate) fn new(left: i64, top: i64, width: usize, height: usize) -> Self {
        Self { left, top, right: left + width as i64, bottom: top + height as i64 }
    }

    /// Every pixel that `rect` touches.
    pub(crate) fn around(rect: Rect) -> Self {
        Self { left: floor(rect.x0), top: floor(rect.y0), right: -floor(-rect.x1), bottom: -floor(-rect.y1) }
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub(crate) fn pixel_count(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(crate) fn translate(self, x: i64, y: i64) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::new(self.left as f64, self.top as f64, self.right as f64, self.bottom as f64)
    }
}

/// Rounds down, and stops where `f64` runs out of whole numbers, so that sums of the result cannot overflow.
#[inline(always)]
pub(crate) fn floor(position: f64) -> i64 {
    const LIMIT: f64 = (1u64 << 53) as f64;
    position.floor().clamp(-LIMIT, LIMIT) as i64
}

/// The nearest whole position, halves upwards.
#[inline(always)]
pub(crate) fn snap(position: Point) -> (i64, i64) {
    (floor(position.x + 0.5), floor(position.y + 0.5))
}

/// Takes the world to a canvas's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    pub(crate) origin: Point,
    pub(crate) scale: Vec2,
}

impl Mapping {
    /// Each level is half as large as the one before, and level 0 is the world.
    pub(crate) fn of_level(level: u32) -> Self {
        Self { origin: Point::ZERO, scale: Vec2::splat(0.5f64.powi(level as i32)) }
    }

    /// The mapping for a layer that is moved by `offset`.
    pub(crate) fn moved(self, offset: Vec2) -> Self {
        Self { origin: self.origin - offset, ..self }
    }

    pub(crate) fn is_full_size(self) -> bool {
        self.scale == Vec2::new(1., 1.)
    }

    /// `to_world` followed by this. Subtracting before scaling keeps far-off places exact.
    pub(crate) fn after(self, to_world: Affine) -> Affine {
        to_world.then_translate(-self.origin.to_vec2()).then_scale_non_uniform(self.scale.x, self.scale.y)
    }

    pub(crate) fn to_canvas(self, world: Rect) -> Rect {
        self.after(Affine::IDENTITY).transform_rect_bbox(world)
    }

    /// The part of the world that can show in `area`, with a pixel to spare for snapping.
    pub(crate) fn to_world(self, area: Area) -> Rect {
        let shrink = Affine::scale_non_uniform(self.scale.x.recip(), self.scale.y.recip());
        shrink.transform_rect_bbox(area.to_rect()).inflate(1., 1.) + self.origin.to_vec2()
    }
}

pub(crate) struct Canvas<'a> {
    pub(crate) pixels: &'a mut [Pixel],
    pub(crate) area: Area,
}

impl<'a> Canvas<'a> {
    /// Fills `buffer` with enough of `color` for `area`.
    pub(crate) fn filled(buffer: &'a mut Vec<Pixel>, area: Area, color: Pixel) -> Self {
        buffer.clear();
        buffer.resize(area.pixel_count(), color);
        Self { pixels: buffer, area }
    }

    /// Does nothing outside the canvas.
    #[inline(always)]
    pub(crate) fn set(&mut self, x: i64, y: i64, pixel: Pixel) {
        let Area { left, top, right, bottom } = self.area;
        if (left..right).contains(&x) && (top..bottom).contains(&y) {
            self.pixels[((y - top) * (right - left) + x - left) as usize] = pixel;
        }
    }

    /// Row `y`, from `x` to the right edge.
    #[inline(always)]
    pub(crate) fn row_from(&mut self, x: i64, y: i64) -> &mut [Pixel] {
        let width = self.area.width();
        &mut self.pixels[(y - self.area.top) as usize * width..][(x - self.area.left) as usize..width]
    }

    /// Calls `mix` with each pair of rows where this overlaps `source`, whose pixels lie at `place`.
    #[inline(always)]
    pub(crate) fn combine(&mut self, source: &[Pixel], place: Area, mut mix: impl FnMut(&mut [Pixel], &[Pixel])) {
        let both = self.area.intersect(place);
        for y in (both.top..both.bottom).filter(|_| !both.is_empty()) {
            let start = (y - place.top) as usize * place.width() + (both.left - place.left) as usize;
            mix(&mut self.row_from(both.left, y)[..both.width()], &source[start..][..both.width()]);
        }
    }
}

//! Art made ready to copy: tinted, premultiplied, and with its clear and solid rows known.

use fearless_simd::{Level, Simd, dispatch};
use tilewright::scene::Quad;
use tilewright::{Affine, Color, Extent, Rect};

use crate::Pixel;
use crate::blend::{self, Ink, LANES};
use crate::canvas::{Area, CLEAR, Canvas};
use crate::resample::average;
use crate::sample::{Filter, Sampler};

/// Premultiplied pixels that are ready to draw.
pub struct Sprite {
    /// Where its pixels lie from the point that it is drawn at.
    pub(crate) area: Area,
    /// The part of that which is not clear.
    visible: Area,
    /// Rows are `stride` apart, and end in enough clear pixels that a vector may begin anywhere.
    pixels: Vec<Pixel>,
    stride: usize,
    rows: Vec<Span>,
    is_solid: bool,
}

/// The part of a row from its first pixel that shows to its last.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Sprite {
    /// `paint` is given each row in turn.
    fn new(area: Area, mut paint: impl FnMut(usize, &mut [Pixel])) -> Self {
        let (width, stride) = (area.width(), area.width() + LANES);
        let mut pixels = vec![CLEAR; stride * area.height()];
        let (mut visible, mut is_solid) = (None::<Area>, true);
        let measure = |(y, row): (usize, &mut [Pixel])| {
            let row = &mut row[..width];
            paint(y, row);
            is_solid = is_solid && row.iter().fold(255, |alpha, pixel| alpha & pixel[3]) == 255;
            let Some(start) = row.iter().position(|pixel| pixel[3] > 0) else { return Span::default() };
            let end = row.iter().rposition(|pixel| pixel[3] > 0).unwrap_or(start) + 1;
            let shown = Area::new(area.left + start as i64, area.top + y as i64, end - start, 1);
            visible = Some(visible.map_or(shown, |visible| visible.union(shown)));
            Span { start: start as u32, end: end as u32 }
        };
        let rows = pixels.chunks_mut(stride).enumerate().map(measure).collect();
        Self { area, visible: visible.unwrap_or_default(), pixels, stride, rows, is_solid }
    }

    pub(crate) fn from_pixels(area: Area, pixels: &[Pixel]) -> Self {
        Self::new(area, |y, row| row.copy_from_slice(&pixels[y * area.width()..][..row.len()]))
    }

    /// The art of `quad`, or a placeholder, with its top-left corner at the origin.
    pub(crate) fn plain(quad: &Quad, tint: Color) -> Self {
        let area = Area::new(0, 0, quad.size.width as usize, quad.size.height as usize);
        let Some(art) = quad.art else { return Self::placeholder(area) };
        let mut rows = art.rows();
        Self::new(area, |_, row| {
            let source = rows.next().unwrap_or_default();
            dispatch!(Level::new(), _simd => {
                row.iter_mut().zip(source).for_each(|(pixel, &straight)| *pixel = blend::premultiply(straight));
            });
            if tint != Color::WHITE {
                row.iter_mut().for_each(|pixel| *pixel = blend::tint(*pixel, tint));
            }
        })
    }

    /// A dim box with a red border and cross.
    fn placeholder(area: Area) -> Self {
        let (right, bottom) = (area.width() - 1, area.height() - 1);
        Self::new(area, |y, row| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let on_diagonal = |x: usize| 2 * (x * bottom).abs_diff(y * right) <= right.max(bottom);
                let on_line = x == 0 || y == 0 || x == right || y == bottom || on_diagonal(x) || on_diagonal(right - x);
                *pixel = if on_line { [255, 0, 0, 255] } else { [0, 0, 0, 128] };
            }
        })
    }

    /// A plain sprite as `transform` draws it.
    pub(crate) fn transformed(&self, transform: Affine, filter: Filter) -> Self {
        let (area, mut pixels) = (Area::around(transform.transform_rect_bbox(self.area.to_rect())), Vec::new());
        let mut canvas = Canvas::filled(&mut pixels, area, CLEAR);
        dispatch!(Level::new(), simd => self.draw(simd, &mut canvas, Sampler::new(transform, filter), Ink::PLAIN));
        Self::from_pixels(area, &pixels)
    }

    /// The averages of `window`, which is in this sprite's coordinates, as the pixels of `area`.
    pub(crate) fn averaged(&self, window: Rect, area: Area) -> Self {
        let mut pixels = Vec::new();
        let padded = Area::new(self.area.left, self.area.top, self.stride, self.area.height());
        average(&self.pixels, padded, window, &mut Canvas::filled(&mut pixels, area, CLEAR));
        Self::from_pixels(area, &pixels)
    }

    /// A plain sprite with each side halved that many times, rounding up.
    pub(crate) fn halved(&self, halvings: u8) -> Self {
        let [width, height] = [self.area.width(), self.area.height()].map(|side| side.div_ceil(1 << halvings));
        self.averaged(self.area.to_rect(), Area::new(0, 0, width, height))
    }

    /// What is not clear, with its top-left corner at the origin, and where that lay.
    pub(crate) fn trimmed(&self) -> (Self, Area) {
        let Area { left, top, .. } = self.visible.translate(-self.area.left, -self.area.top);
        let area = Area::new(0, 0, self.visible.width(), self.visible.height());
        let copy =
            |y, row: &mut [Pixel]| row.copy_from_slice(&self.row(top as usize + y)[left as usize..][..row.len()]);
        (Self::new(area, copy), self.visible)
    }

    /// Its width and height.
    pub fn size(&self) -> Extent {
        Extent::new(self.area.width() as u32, self.area.height() as u32)
    }

    /// Its rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.stride).map(|row| &row[..self.area.width()])
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.pixels) + size_of_val(&*self.rows)
    }

    /// Whether it is just `area`, and hides all that is under it.
    #[inline(always)]
    pub(crate) fn is_solid_over(&self, area: Area) -> bool {
        self.is_solid && self.area == area
    }

    /// Its rows, which are [`stride`](Self::stride) apart.
    #[inline(always)]
    pub(crate) fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Row `y`, counted from its own top, with the clear pixels after it.
    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.stride..][..self.stride]
    }

    /// Draws a plain sprite through the sampler's transform.
    #[inline(always)]
    pub(crate) fn draw<S: Simd>(&self, simd: S, canvas: &mut Canvas, sampler: Sampler, ink: Ink) {
        match sampler.as_move() {
            Some((x, y)) => self.blit(simd, canvas, x, y, ink),
            None => sampler.draw(simd, canvas, self, ink),
        }
    }

    #[inline(always)]
    pub(crate) fn blit<S: Simd>(&self, simd: S, canvas: &mut Canvas, x: i64, y: i64, ink: Ink) {
        let clip = self.visible.translate(x, y).intersect(canvas.area);
        if clip.is_empty() {
            return;
        }
        let (left, top, width) = (self.area.left + x, self.area.top + y, canvas.area.width());
        let (first_column, first_row) = ((clip.left - left) as usize, (clip.top - top) as usize);
        let mut to = (clip.top - canvas.area.top) as usize * width + (clip.left - canvas.area.left) as usize;
        let mut from = first_row * self.stride + first_column;

        if self.is_solid && ink == Ink::PLAIN && clip.width() >= LANES {
            for _ in 0..clip.height() {
                copy(&mut canvas.pixels[to..to + clip.width()], &self.pixels[from..from + clip.width()]);
                (to, from) = (to + width, from + self.stride);
            }
            return;
        }
        for span in &self.rows[first_row..][..clip.height()] {
            let start = (span.start as usize).saturating_sub(first_column);
            let end = (span.end as usize).saturating_sub(first_column).min(clip.width());
            if start < end {
                let room = (canvas.area.right - clip.left) as usize;
                ink.lay_padded(
                    simd,
                    &mut canvas.pixels[to + start..to + room],
                    &self.pixels[from + start..],
                    end - start,
                );
            }
            (to, from) = (to + width, from + self.stride);
        }
    }

    /// Like `blit`, for a shrunk tile among others; see [`blend::beside`].
    #[inline(always)]
    pub(crate) fn blit_beside(&self, canvas: &mut Canvas, x: i64, y: i64) {
        // The usual case at a layer's last level, and so the one with the most tiles.
        if self.is_solid && self.rows.len() == 1 && self.stride == 1 + LANES {
            return canvas.set(self.area.left + x, self.area.top + y, self.pixels[0]);
        }
        let clip = self.visible.translate(x, y).intersect(canvas.area);
        for row in (clip.top..clip.bottom).filter(|_| !clip.is_empty()) {
            let source = &self.row((row - y - self.area.top) as usize)[(clip.left - x - self.area.left) as usize..];
            for (under, &source) in canvas.row_from(clip.left, row)[..clip.width()].iter_mut().zip(source) {
                *under = if self.is_solid { source } else { blend::beside(*under, source) };
            }
        }
    }
}

/// Fills `to` from the start of `from`. Rows of tiles are too short for a call to `memcpy` to pay.
#[inline(always)]
pub(crate) fn copy(to: &mut [Pixel], from: &[Pixel]) {
    let Some(last) = to.len().checked_sub(LANES) else { return to.copy_from_slice(&from[..to.len()]) };
    let mut at = 0;
    while at < last {
        to[at..at + LANES].copy_from_slice(&from[at..at + LANES]);
        // Without this, the compiler turns the loop back into that call.
        at = (at + LANES).min(last);
    }
    to[last..].copy_from_slice(&from[last..last + LANES]);
}

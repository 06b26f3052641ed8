//! Shapes and text as pixels. They are cut into pieces that move with their layer, so a pan draws only the new ones.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright::parallel::*;
use tilewright::{Rect, Vec2};

use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping, snap};
use crate::figures::Drawing;
use crate::frame::Frame;
use crate::images::Picture;
use crate::objects::{Objects, Shown};
use crate::sprite::Sprite;
use crate::vector::{Nib, OVERHANG, Pen};

const SIDE: usize = 256;
const MOST_ALIKE: usize = 4;

/// A piece's area, and the bits of all else that decides its pixels but for its drawing.
type Key = (Area, [u64; 8]);
/// The pixels that show, and the area that they are stretched over.
type Drawn = Option<(Arc<Sprite>, Area)>;

/// The pieces of this frame and of the last. Drawings that lie just alike share a key.
#[derive(Default)]
pub(crate) struct Drawings {
    now: FxHashMap<Key, Vec<(Drawing, Drawn)>>,
    before: FxHashMap<Key, Vec<(Drawing, Drawn)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    drawing: &'a Drawing,
    /// The layer's own, which no pan changes.
    mapping: Mapping,
    area: Area,
    /// From that mapping's pixels to the canvas's.
    shift: (i64, i64),
    opacity: f64,
    nib: Nib,
    depth: f64,
}

impl<'a> Piece<'a> {
    /// The pieces of a drawing that are on the canvas.
    pub(super) fn all_of(
        drawing: &'a Drawing,
        shown: &Shown,
        objects: &Objects,
        frame: &Frame,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let (Shown { opacity, depth, .. }, scale, nib) = (*shown, shown.mapping.scale, objects.nib(frame.pen));
        let within_pixel = |offset: f64, scale: f64| (offset * scale).rem_euclid(1.) / scale;
        let phase = Vec2::new(within_pixel(objects.offset.x, scale.x), within_pixel(objects.offset.y, scale.y));
        let mapping = Mapping { origin: (-phase).to_point(), scale };
        let shift = snap(shown.mapping.to_canvas(Rect::ZERO - phase).origin());

        let whole = Area::around(mapping.to_canvas(shown.bounds).inflate(OVERHANG, OVERHANG));
        let seen = whole.intersect(frame.bands.painted(0).translate(-shift.0, -shift.1));
        let starts = move |first: i64, from: i64, to: i64| {
            (from - (from - first) % SIDE as i64..if seen.is_empty() { i64::MIN } else { to }).step_by(SIDE)
        };
        let corners = starts(whole.top, seen.top, seen.bottom)
            .flat_map(move |top| starts(whole.left, seen.left, seen.right).map(move |left| (left, top)));
        corners.map(move |(left, top)| {
            let area = Area::new(left, top, SIDE, SIDE).intersect(whole);
            Self { drawing, mapping, area, shift, opacity, nib, depth }
        })
    }

    fn key(&self) -> Key {
        let (Mapping { origin, scale }, Nib { pixel, shadow, color }) = (self.mapping, self.nib);
        let color = u32::from_le_bytes(color.to_array()).into();
        (self.area, [origin.x, origin.y, scale.x, scale.y, pixel, shadow, color, self.opacity].map(f64::to_bits))
    }

    fn draw(&self) -> Drawn {
        let mut pixels = Vec::new();
        Pen::new(&mut Canvas::filled(&mut pixels, self.area, CLEAR), self.mapping, self.opacity)
            .draw(self.drawing, self.nib);
        // Most pieces of a large shape are one colour.
        if pixels.iter().all(|pixel| *pixel == pixels[0]) {
            return (pixels[0] != CLEAR)
                .then(|| (Sprite::from_pixels(Area::new(0, 0, 1, 1), &pixels).into(), self.area));
        }
        let (sprite, area) = Sprite::from_pixels(self.area, &pixels).trimmed();
        Some((sprite.into(), area))
    }

    fn picture(&self, drawn: &Drawn) -> Option<Picture> {
        let (sprite, area) = drawn.clone()?;
        Some(Picture {
            depth: self.depth,
            ..Picture::over(area.translate(self.shift.0, self.shift.1), sprite, Ink::PLAIN)
        })
    }
}

impl Drawings {
    pub(super) fn begin_frame(&mut self) {
        self.before = std::mem::take(&mut self.now);
    }

    /// Puts a picture of each piece at the index that comes with it.
    pub(super) fn draw(&mut self, mut pieces: Vec<(usize, Piece)>, pictures: &mut [Option<Picture>]) {
        pieces.retain(|(index, piece)| {
            let known =
                self.now.entry(piece.key()).or_insert_with_key(|key| self.before.remove(key).unwrap_or_default());
            let drawn = known.iter().find(|(drawing, _)| drawing == piece.drawing);
            drawn.map(|(_, drawn)| pictures[*index] = piece.picture(drawn)).is_none()
        });
        let fresh: Vec<_> = pieces.par_iter().map(|(_, piece)| piece.draw()).collect();
        for ((index, piece), drawn) in pieces.iter().zip(fresh) {
            pictures[*index] = piece.picture(&drawn);
            let known = self.now.entry(piece.key()).or_default();
            // Text that keeps changing in one box would otherwise pile up.
            known.truncate(MOST_ALIKE - 1);
            known.insert(0, (piece.drawing.clone(), drawn));
        }
    }
}

//! Shapes and text as pixels. They are cut into pieces that move with their layer, so a pan draws only the new ones.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright::parallel::*;
use tilewright::{Rect, Vec2};

use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping, snap};
use crate::figures::{Drawing, Mark};
use crate::frame::{Frame, Pass};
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
struct Piece<'a> {
    drawing: &'a Drawing,
    /// The layer's own, which no pan changes.
    mapping: Mapping,
    area: Area,
    /// From that mapping's pixels to the canvas's.
    shift: (i64, i64),
    opacity: f64,
    nib: Nib,
    depth: f64,
    number: u32,
}

impl<'a> Piece<'a> {
    /// The pieces of a drawing that are on the canvas.
    fn all_of(
        drawing: &'a Drawing,
        shown: Shown,
        offset: Vec2,
        canvas: Area,
        nib: Nib,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let (Shown { opacity, depth, number, .. }, scale) = (shown, shown.mapping.scale);
        let within_pixel = |offset: f64, scale: f64| (offset * scale).rem_euclid(1.) / scale;
        let phase = Vec2::new(within_pixel(offset.x, scale.x), within_pixel(offset.y, scale.y));
        let mapping = Mapping { origin: (-phase).to_point(), scale };
        let shift = snap(shown.mapping.to_canvas(Rect::ZERO - phase).origin());

        let whole = Area::around(mapping.to_canvas(shown.bounds).inflate(OVERHANG, OVERHANG));
        let seen = whole.intersect(canvas.translate(-shift.0, -shift.1));
        let starts = move |first: i64, from: i64, to: i64| {
            (from - (from - first) % SIDE as i64..if seen.is_empty() { i64::MIN } else { to }).step_by(SIDE)
        };
        let corners = starts(whole.top, seen.top, seen.bottom)
            .flat_map(move |top| starts(whole.left, seen.left, seen.right).map(move |left| (left, top)));
        corners.map(move |(left, top)| {
            let area = Area::new(left, top, SIDE, SIDE).intersect(whole);
            Self { drawing, mapping, area, shift, opacity, nib, depth, number }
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
    /// Gives each object layer of `frame` the pieces of its shapes and text.
    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        self.before = std::mem::take(&mut self.now);
        for pass in &mut frame.passes {
            if let Pass::Objects(objects) = pass {
                objects.drawn = Some(self.of_layer(objects, frame.bands.whole(), objects.nib(frame.pen)));
            }
        }
    }

    fn of_layer(&mut self, objects: &Objects, canvas: Area, nib: Nib) -> FxHashMap<u32, Vec<Picture>> {
        let (mut pictures, mut missing) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        let mut add =
            |piece: &Piece, drawn: &Drawn| pictures.entry(piece.number).or_default().extend(piece.picture(drawn));
        for shown in objects.all_shown() {
            let Mark::Drawing(drawing) = shown.mark else { continue };
            for piece in Piece::all_of(drawing, shown, objects.offset, canvas, nib) {
                let known =
                    self.now.entry(piece.key()).or_insert_with_key(|key| self.before.remove(key).unwrap_or_default());
                match known.iter().find(|(own, _)| own == drawing) {
                    Some((_, drawn)) => add(&piece, drawn),
                    None => missing.push(piece),
                }
            }
        }
        for (piece, drawn) in missing.iter().zip(missing.par_iter().map(Piece::draw).collect::<Vec<_>>()) {
            add(piece, &drawn);
            let known = self.now.entry(piece.key()).or_default();
            // Text that keeps changing in one box would otherwise pile up.
            known.truncate(MOST_ALIKE - 1);
            known.insert(0, (piece.drawing.clone(), drawn));
        }
        pictures
    }
}

//! Tile layers seen from afar.
//!
//! Level `n` is the world halved `n` times. While a cell is at least a pixel, tiles that were shrunk beforehand are
//! drawn straight into a level; any smaller level is the average of a larger one.

use fearless_simd::{Level, dispatch};
use tilewright::parallel::*;

use crate::Pixel;
use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping};
use crate::resample::average;
use crate::sprites::Sprites;
use crate::tiles::Tiles;

/// The side of the squares that a level is averaged in, which keeps each in the cache.
const PIECE: usize = 128;

/// Tile layers that scroll together, and so can be flattened.
#[derive(Clone)]
pub(crate) struct Plane(pub(crate) Vec<Tiles>);

impl Plane {
    /// Whether it has no sprites, and so is worth keeping. A layer that has any is a plane by itself.
    pub(crate) fn is_still(&self) -> bool {
        self.0.first().is_none_or(|layer| layer.actors.is_empty())
    }

    /// The pixels of `area` at `level`, which is at least 1; `None` if they are all clear.
    pub(crate) fn paint(&self, level: u32, area: Area, sprites: &Sprites) -> Option<Vec<Pixel>> {
        let world = Mapping::of_level(level).to_world(area);
        let mut layers = self.0.iter().filter(|layer| layer.may_show_in(world)).peekable();
        layers.peek()?;
        let mut pixels = Vec::new();
        let mut canvas = Canvas::filled(&mut pixels, area, CLEAR);
        if level == 1 || self.0.iter().all(|layer| level <= layer.last_level()) {
            let (mut shelf, mut scratch) = (sprites.shelf(), Vec::new());
            dispatch!(Level::new(), simd => for layer in layers {
                layer.paint_shrunk(simd, &mut Canvas::filled(&mut scratch, area, CLEAR), &mut shelf, level);
                Ink { alpha: layer.ink.alpha, abuts: true, ..Ink::PLAIN }.lay(simd, canvas.pixels, &scratch);
            });
        } else {
            let halve = |piece: Area| {
                let larger = Area::new(2 * piece.left, 2 * piece.top, 2 * piece.width(), 2 * piece.height());
                let (source, mut halved) = (self.paint(level - 1, larger, sprites)?, Vec::new());
                average(&source, larger, larger.to_rect(), &mut Canvas::filled(&mut halved, piece, CLEAR));
                Some((piece, halved))
            };
            for (piece, halved) in self.pieces(level, area).into_par_iter().filter_map(halve).collect::<Vec<_>>() {
                canvas.combine(&halved, piece, <[Pixel]>::copy_from_slice);
            }
        }
        Some(pixels)
    }

    /// Cuts `area` up, leaving out what is clear. In a sparse world, that is nearly all.
    fn pieces(&self, level: u32, area: Area) -> Vec<Area> {
        let mapping = Mapping::of_level(level);
        let corners =
            (0..area.height()).step_by(PIECE).flat_map(|y| (0..area.width()).step_by(PIECE).map(move |x| (x, y)));
        let squares =
            corners.map(|(x, y)| Area::new(area.left + x as i64, area.top + y as i64, PIECE, PIECE).intersect(area));
        let trim = |square: Area| {
            let filled = self
                .0
                .iter()
                .filter_map(|layer| layer.filled_in(mapping.to_world(square)))
                .reduce(|a, b| a.union(b))?;
            Some(Area::around(mapping.to_canvas(filled)).intersect(square)).filter(|piece| !piece.is_empty())
        };
        squares.filter_map(trim).collect()
    }
}

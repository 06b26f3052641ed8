//! Object layers.

use std::sync::Arc;

use fearless_simd::Simd;
use rustc_hash::FxHashMap;
use tilewright::scene::Standing;
use tilewright::{BlendMode, Rect, Vec2};

use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping};
use crate::figures::{Drawing, Figures, Mark, Placed};
use crate::images::{Picture, Setting, paint_behind};
use crate::sample::Sampler;
use crate::sprites::Shelf;
use crate::vector::{self, Nib, Pen};

/// An object layer, ready to paint.
pub(crate) struct Objects {
    pub(crate) figures: Arc<Figures>,
    /// The figures in view, each with how far it is moved as a copy on a wrapped map.
    copies: Vec<(usize, Vec2)>,
    /// For each band, those that may touch it.
    bins: Vec<Vec<u32>>,
    /// The pieces of shapes and text, by the number of each figure. Without them, those are drawn straight on the canvas.
    pub(crate) drawn: Option<FxHashMap<u32, Vec<Picture>>>,
    pub(crate) actors: Vec<Picture>,
    /// It holds the layer's offset and its parallax.
    mapping: Mapping,
    pub(crate) offset: Vec2,
    opacity: f64,
    pub(crate) mode: BlendMode,
}

/// One copy of a figure.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub(crate) mark: &'a Mark,
    pub(crate) bounds: Rect,
    pub(crate) mapping: Mapping,
    pub(crate) opacity: f64,
    pub(crate) depth: f64,
    /// Its place among those in view.
    pub(crate) number: u32,
}

impl Objects {
    /// `bands` are the areas of the canvases that it will be painted on, from the top down.
    pub(crate) fn new(figures: Arc<Figures>, actors: Vec<Picture>, setting: &Setting, bands: &[Area]) -> Self {
        let Setting { layer, mapping, visible, .. } = *setting;
        let bands: Vec<_> = bands.iter().map(|&band| mapping.to_world(band)).collect();
        let pixel = mapping.scale.x.min(mapping.scale.y).recip();
        let with_margin = |figure: &Placed| {
            let margin =
                pixel * if let Mark::Drawing(Drawing::Outline(_)) = figure.mark { vector::OVERHANG } else { 1. };
            Standing { bounds: figure.standing.bounds.inflate(margin, margin), ..figure.standing }
        };
        let copies = layer.objects_in(figures.placed.iter().map(with_margin), visible);
        let mut bins = vec![Vec::new(); bands.len()];
        for (number, &(index, copy)) in (0..).zip(&copies) {
            let bounds = with_margin(&figures.placed[index]).bounds + copy;
            let first = bands.partition_point(|band| band.y1 < bounds.y0);
            let touched = bands[first..].iter().take_while(|band| band.y0 <= bounds.y1);
            bins[first..].iter_mut().zip(touched).for_each(|(bin, _)| bin.push(number));
        }
        Self {
            figures,
            copies,
            bins,
            drawn: None,
            actors,
            mapping,
            offset: layer.offset,
            opacity: layer.opacity,
            mode: layer.blend,
        }
    }

    /// All that are in view, from back to front.
    pub(crate) fn all_shown(&self) -> impl Iterator<Item = Shown<'_>> {
        (0..self.copies.len() as u32).map(|number| self.shown(number))
    }

    #[inline(always)]
    fn shown(&self, number: u32) -> Shown<'_> {
        let (index, copy) = self.copies[number as usize];
        let Placed { standing: Standing { bounds, depth, .. }, opacity, ref mark } = self.figures.placed[index];
        let (mapping, opacity) = (self.mapping.moved(copy), self.opacity * f64::from(opacity));
        Shown {
            mark,
            bounds,
            mapping,
            opacity,
            depth: depth + self.figures.look.layout.depth_at(copy.to_point()),
            number,
        }
    }

    pub(crate) fn pieces(&self, number: u32) -> &[Picture] {
        self.drawn.as_ref().and_then(|drawn| drawn.get(&number)).map_or(&[], Vec::as_slice)
    }

    /// That of a tile object. From afar, the layer's blend mode applies to all of them at once.
    #[inline(always)]
    pub(crate) fn ink(&self, opacity: f64, style: Sampler) -> Ink {
        Ink { abuts: style.is_far, ..Ink::new(opacity, if style.is_far { BlendMode::Normal } else { self.mode }) }
    }

    /// `nib` in the layer's colour, if it has one.
    pub(crate) fn nib(&self, nib: Nib) -> Nib {
        Nib { color: self.figures.layer.color.unwrap_or(nib.color), ..nib }
    }

    #[inline(always)]
    pub(crate) fn paint<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        shelf: &mut Shelf,
        band: usize,
        style: Sampler,
        nib: Nib,
    ) {
        // Shrunk objects that abut must close up among themselves before they hide what is under them.
        let (is_apart, mut apart) = (style.is_far && !self.bins[band].is_empty(), Vec::new());
        let mut own = Canvas::filled(&mut apart, if is_apart { canvas.area } else { Area::default() }, CLEAR);
        let target = if is_apart { &mut own } else { &mut Canvas { pixels: canvas.pixels, area: canvas.area } };
        let mut actors = &self.actors[..];
        for Shown { mark, mapping, opacity, depth, number, .. } in
            self.bins[band].iter().map(|&number| self.shown(number))
        {
            paint_behind(simd, target, &mut actors, depth);
            match mark {
                &Mark::Tile(tile, transform) => {
                    let sampler = Sampler { transform: mapping.after(transform), ..style };
                    shelf.draw(simd, target, &self.figures.look, tile, sampler, self.ink(opacity, style));
                }
                Mark::Drawing(_) if self.drawn.is_some() => {
                    paint_behind(simd, target, &mut self.pieces(number), f64::INFINITY)
                }
                Mark::Drawing(drawing) => Pen::new(target, mapping, opacity).draw(drawing, self.nib(nib)),
            }
        }
        paint_behind(simd, target, &mut actors, f64::INFINITY);
        if is_apart {
            Ink { mode: self.mode, abuts: true, ..Ink::PLAIN }.lay(simd, canvas.pixels, &apart);
        }
    }
}

//! A frame with everything decided and nothing painted, for a GPU to finish.
//!
//! Tiles stay [`Cells`]. All else becomes a [`Stamp`]: objects, images, sprites, shapes, text, and tile layers that are too
//! far off to be drawn tile by tile. So what goes where is written once, for both renderers.

mod cells;

use std::sync::Arc;

use tilewright::scene::interleave;
use tilewright::{Affine, BlendMode, Extent, Rect, Scene, Vec2, View};

pub use crate::sprite::Sprite as Patch;
pub use cells::{Cells, TileArt, TileKind};

use crate::blend::Ink;
use crate::canvas::{Area, CLEAR};
use crate::figures::Mark;
use crate::frame::{Bands, Far, Frame, Pass};
use crate::images::Picture;
use crate::objects::Objects;
use crate::renderer::{Painter, is_sound};
use crate::sample::{Filter, Sampler};
use crate::sprites::Sprites;
use crate::{Pixel, Renderer};

/// What to paint on a canvas, which is then averaged down to the view.
pub struct Plan<'a> {
    /// The size of the canvas. Zoomed out, it is up to twice the view's.
    pub size: Extent,
    /// The part of the canvas that the view shows.
    pub window: Rect,
    /// What the canvas is filled with first.
    pub background: Pixel,
    /// From back to front.
    pub steps: Vec<Step>,
    sprites: &'a Sprites,
}

/// A layer, or several that were flattened.
pub struct Step {
    /// Its tiles. Each stamp goes before the first tile that is deeper.
    pub cells: Option<Cells>,
    /// From back to front.
    pub stamps: Vec<Stamp>,
    /// From afar, all that is first gathered on a clear canvas, where things can [abut](Finish::abuts). This lays that down.
    pub gathered: Option<Finish>,
}

/// Pixels, and how they are laid on the canvas.
#[derive(Clone)]
pub struct Stamp {
    /// It never changes, and the same one comes back for as long as it serves.
    pub patch: Arc<Patch>,
    /// Takes a position in the patch to the canvas.
    pub transform: Affine,
    /// Whether it repeats without end across, and down.
    pub repeats: [bool; 2],
    /// Whether a pixel on its edge shows by how much is covered, rather than wholly if its centre is.
    pub has_soft_edges: bool,
    /// How it is read and mixed.
    pub finish: Finish,
    /// See [`Layout::depth_at`](tilewright::scene::Layout::depth_at).
    pub depth: f64,
}

/// How a patch is read and mixed.
#[derive(Clone, Copy, PartialEq)]
pub struct Finish {
    /// Whether it is read between its pixels, rather than at the nearest.
    pub is_smooth: bool,
    /// Its opacity.
    pub alpha: u8,
    /// How it mixes with what is under it.
    pub blend: BlendMode,
    /// Whether its alpha is added to that under it. Shrunk things that meet in a pixel would otherwise leave a seam.
    pub abuts: bool,
}

impl Renderer {
    /// Prepares `view` of `scene` as [`draw`](Self::draw) does, but leaves the painting to the caller.
    pub fn plan(&mut self, scene: &Scene, view: &View) -> Plan<'_> {
        if view.size.is_empty() || !is_sound(view) {
            let (size, window) = (view.size, view.size.to_size().to_rect());
            return Plan { size, window, background: CLEAR, steps: Vec::new(), sprites: &self.sprites };
        }
        let bands = Bands { rows: view.size.height as usize, ..self.bands(view) };
        let frame = self.prepare_from_kept(scene, bands, Painter::Gpu);
        let steps = frame.passes.iter().map(|pass| self.step(pass, &frame)).collect();
        let (canvas, background) = (bands.painted(0), frame.background);
        self.keep(frame);

        let whole = canvas.to_rect();
        let window = if bands.level.is_some() { bands.in_level(0) } else { whole } - whole.origin().to_vec2();
        let size = Extent::new(canvas.width() as u32, canvas.height() as u32);
        Plan { size, window, background, steps, sprites: &self.sprites }
    }

    fn step(&self, pass: &Pass, frame: &Frame) -> Step {
        let canvas = frame.bands.painted(0);
        let stamps = |pictures: &[Picture]| Vec::from_iter(pictures.iter().map(|picture| Stamp::new(picture, canvas)));
        let gathered = |ink| frame.style.is_far.then(|| Finish::new(Filter::Nearest, ink));
        let (cells, stamps, gathered) = match pass {
            Pass::Tiles(tiles) => (Some(Cells::new(tiles, frame)), stamps(&tiles.actors), gathered(tiles.ink)),
            Pass::Objects(objects) => {
                (None, self.stamps(objects, frame), gathered(Ink { mode: objects.mode, ..Ink::PLAIN }))
            }
            Pass::Pictures(pictures) => (None, stamps(pictures), None),
            &Pass::Far { source: Far::Kept(ref pages), shift: (x, y), mode } => {
                let pages = pages.within(frame.bands.level.unwrap_or(0), canvas.translate(-x, -y));
                let ink = Ink { mode, ..Ink::PLAIN };
                let pictures = pages.map(|(page, area)| Picture::over(area.translate(x, y), page.clone(), ink));
                (None, stamps(&Vec::from_iter(pictures)), None)
            }
            Pass::Far { source: Far::Painted(_), .. } => unreachable!("with no sprites in it, every plane is kept"),
        };
        Step { cells, stamps, gathered }
    }

    fn stamps(&self, objects: &Objects, frame: &Frame) -> Vec<Stamp> {
        let (mut stamps, mut shelf) = (Vec::new(), self.sprites.shelf());
        let canvas = frame.bands.painted(0);
        let with_depth = |picture: &Picture| (picture.depth, Stamp::new(picture, canvas));
        for shown in objects.all_shown() {
            stamps.extend(objects.pieces(shown.number).iter().map(with_depth));
            if let &Mark::Tile(tile, transform) = shown.mark {
                let mut sampler = Sampler { transform: shown.mapping.after(transform), ..frame.style };
                let sprite = shelf.fitted(&objects.figures.look, tile, &mut sampler).cloned();
                let ink = objects.ink(shown.opacity, frame.style);
                stamps.extend(sprite.map(|sprite| with_depth(&Picture { depth: shown.depth, sprite, sampler, ink })));
            }
        }
        interleave(stamps, objects.actors.iter().map(with_depth)).collect()
    }
}

impl Stamp {
    fn new(Picture { depth, sprite, sampler, ink }: &Picture, canvas: Area) -> Self {
        let transform = sampler.transform.then_translate(-canvas.to_rect().origin().to_vec2());
        // What is only moved snaps to a pixel, as in Tiled.
        let (transform, filter) = match !sampler.is_far && transform == Affine::translate(transform.translation()) {
            true => (Affine::translate((transform.translation() + Vec2::splat(0.5)).floor()), Filter::Nearest),
            false => (transform, sampler.filter),
        };
        Self {
            patch: sprite.clone(),
            transform,
            repeats: sampler.repeats,
            has_soft_edges: sampler.soft_edges,
            finish: Finish::new(filter, *ink),
            depth: *depth,
        }
    }
}

impl Finish {
    fn new(filter: Filter, ink: Ink) -> Self {
        Self { is_smooth: filter == Filter::Bilinear, alpha: ink.alpha, blend: ink.mode, abuts: ink.abuts }
    }
}

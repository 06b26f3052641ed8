//! A tile layer in a plan.

use std::sync::Arc;

use tilewright::scene::{Layout, interleave};
use tilewright::{Affine, LayerId, Orientation, Point, Rect, Tile, TileLayer, Vec2};

use super::{Finish, Patch, Plan, Stamp};
use crate::blend::Ink;
use crate::canvas::{Mapping, snap};
use crate::frame::Frame;
use crate::sample::{Filter, Sampler};
use crate::sprites::{Form, Look};
use crate::tiles::{Tiles, phase_at};

/// A tile layer that is to be drawn tile by tile.
#[derive(Clone)]
pub struct Cells {
    /// Its tiles.
    pub layer: TileLayer,
    /// The part of it that shows, before its offset.
    pub area: Rect,
    /// The point of it that is at the canvas's top-left corner.
    pub origin: Point,
    /// The canvas's pixels to one of the world's.
    pub scale: Vec2,
    /// Whether an anchor is rounded to a pixel of the world, counting from `origin`, and then down to one of the canvas.
    pub snaps: bool,
    /// How its tiles are read and mixed.
    pub finish: Finish,
    id: LayerId,
    look: Look,
    /// How often its tiles are halved.
    level: u32,
    /// As much of its offset as decides where in a pixel they fall.
    phase: Vec2,
}

/// All that decides the pixels of a cell: its tile and, from afar, where in a pixel it lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKind {
    /// What the cell holds.
    pub tile: Tile,
    phase: [u8; 2],
}

/// The pixels of one kind of tile.
pub struct TileArt {
    /// They are tinted already.
    pub patch: Arc<Patch>,
    /// Takes a position in them to where it is from a cell's anchor: on the canvas if that snaps, and otherwise in the world.
    pub transform: Affine,
}

impl Cells {
    pub(super) fn new(tiles: &Tiles, frame: &Frame) -> Self {
        let (mapping, canvas) = (frame.bands.mapping().moved(tiles.offset), frame.bands.painted(0));
        let (Mapping { origin, scale }, level) = (mapping, frame.bands.level.unwrap_or(0));
        let in_pixel = |offset: f64| if level == 0 { 0. } else { offset.rem_euclid(scale.x.recip()) };
        Self {
            layer: tiles.layer.clone(),
            area: tiles.limited(mapping.to_world(canvas)),
            origin: origin + Vec2::new(canvas.left as f64 / scale.x, canvas.top as f64 / scale.y),
            scale,
            snaps: level > 0 || mapping.is_full_size(),
            finish: match level {
                0 => Finish::new(frame.style.filter, tiles.ink),
                _ => Finish::new(Filter::Nearest, Ink { abuts: true, ..Ink::PLAIN }),
            },
            id: tiles.id,
            look: tiles.look.clone(),
            level,
            phase: Vec2::new(in_pixel(tiles.offset.x), in_pixel(tiles.offset.y)),
        }
    }

    /// Where its tiles go. It is the same `Arc` from frame to frame, until an animation moves on.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.look.layout
    }

    /// Whether the two are one layer, with the same kinds and art. Their cells may differ, and so may their animations' frames.
    pub fn continues(&self, earlier: &Self) -> bool {
        // Parallax adds whole pixels to the offset, which can disturb its last bits.
        (self.id, self.level) == (earlier.id, earlier.level)
            && (self.phase - earlier.phase).length() < 1e-6
            && self.look.is_at_any_time(&earlier.look)
    }

    /// That of `tile` in the cell whose anchor is given, if need be, by `anchor`.
    #[inline]
    pub fn kind_of(&self, tile: Tile, anchor: impl FnOnce() -> Point) -> TileKind {
        TileKind {
            tile,
            phase: if self.level == 0 { [0; 2] } else { phase_at(snap(anchor() + self.phase), self.level) },
        }
    }

    /// The most of its tiles that can lie on one pixel.
    pub fn overlap(&self) -> usize {
        let (grid, reach) = (self.layout().grid(), self.layout().reach());
        let cell = grid.cell_size().to_size();
        let boxes = (reach.width() / cell.width).ceil() * (reach.height() / cell.height).ceil();
        (boxes * if grid.orientation() == Orientation::Orthogonal { 1. } else { 2. }) as usize
    }
}

impl Plan<'_> {
    /// How that kind of tile looks in `cells` just now.
    pub fn art_of(&self, cells: &Cells, TileKind { tile, phase }: TileKind) -> Option<TileArt> {
        let (mut shelf, Cells { look, level, .. }) = (self.sprites.shelf(), cells);
        if let Some(patch) =
            (*level > 0).then(|| shelf.shared(look, tile, Form::Cell { level: *level as u8, phase })).flatten()
        {
            return Some(TileArt { transform: Affine::translate(patch.area.to_rect().origin().to_vec2()), patch });
        }
        let transform = look.layout.cell_quad(tile).transform.then_scale(Mapping::of_level(*level).scale.x);
        let mut sampler = Sampler { is_far: *level > 0, ..Sampler::new(transform, Filter::Nearest) };
        Some(TileArt { patch: shelf.fitted(look, tile, &mut sampler)?.clone(), transform: sampler.transform })
    }

    /// A stamp for each tile of `cells`, with `sprites` among them: the slow way, for a view that a GPU cannot hold.
    pub fn stamps_of(&self, cells: &Cells, sprites: &[Stamp]) -> Vec<Stamp> {
        let (mut stamps, &Cells { scale, finish, .. }) = (Vec::new(), cells);
        cells.layout().visit_tiles(&cells.layer, cells.area, |anchor, tile| {
            let (moved, depth) = (anchor - cells.origin, cells.layout().depth_of_tile(anchor));
            let place = match cells.snaps {
                true => Affine::translate(((moved + Vec2::splat(0.5)).floor() * scale.x).floor()),
                false => Affine::translate(moved).then_scale_non_uniform(scale.x, scale.y),
            };
            stamps.extend(self.art_of(cells, cells.kind_of(tile, || anchor)).map(|TileArt { patch, transform }| {
                let (transform, repeats) = (place * transform, [false; 2]);
                (depth, Stamp { patch, transform, repeats, has_soft_edges: false, finish, depth })
            }));
        });
        interleave(stamps, sprites.iter().map(|sprite| (sprite.depth, sprite.clone()))).collect()
    }
}

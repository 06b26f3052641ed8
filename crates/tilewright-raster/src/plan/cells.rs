//! A tile layer in a plan.

use std::sync::Arc;

use tilewright::scene::{Layout, interleave};
use tilewright::{Affine, LayerId, Orientation, Point, Rect, Tile, TileLayer, Vec2};

use super::{Finish, Patch, Plan, Stamp};
use crate::canvas::Mapping;
use crate::frame::Frame;
use crate::sample::{Filter, Sampler};
use crate::sprites::Look;
use crate::tiles::Tiles;

/// A tile layer that is to be drawn tile by tile.
#[derive(Clone)]
pub struct Cells {
    /// The layer of the map that it shows.
    pub id: LayerId,
    /// Its tiles.
    pub layer: TileLayer,
    /// The part of it that shows, before its offset.
    pub area: Rect,
    /// The point of it that is at the canvas's top-left corner.
    pub origin: Point,
    /// The canvas's pixels to one of the world's.
    pub scale: Vec2,
    /// Whether anchors are rounded to whole pixels of the world, counting from `origin`.
    pub snaps: bool,
    /// How its tiles are read and mixed.
    pub finish: Finish,
    look: Look,
    is_far: bool,
}

/// The pixels of one kind of tile.
pub struct TileArt {
    /// At their own size, tinted but not flipped.
    pub full: Arc<Patch>,
    /// The same, halved as often as suits the canvas.
    pub shrunk: Arc<Patch>,
    /// Takes a position in `full` to where it is from a cell's anchor.
    pub transform: Affine,
}

impl Cells {
    pub(super) fn new(tiles: &Tiles, frame: &Frame) -> Self {
        let (mapping, canvas) = (frame.bands.mapping().moved(tiles.offset), frame.bands.painted(0));
        let Mapping { origin, scale } = mapping;
        let is_far = frame.style.is_far;
        Self {
            id: tiles.id,
            layer: tiles.layer.clone(),
            area: tiles.limited(mapping.to_world(canvas)),
            origin: origin + Vec2::new(canvas.left as f64 / scale.x, canvas.top as f64 / scale.y),
            scale,
            snaps: is_far || mapping.is_full_size(),
            finish: Finish::new(if is_far { Filter::Nearest } else { frame.style.filter }, tiles.ink),
            look: tiles.look.clone(),
            is_far,
        }
    }

    /// Where its tiles go. It is the same `Arc` from frame to frame, until an animation moves on.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.look.layout
    }

    /// Whether the two are one layer with the same grid, tilesets and tint. Their cells may differ.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.id == earlier.id && self.look.is_at_any_time(&earlier.look)
    }

    /// Whether [`Plan::art_of`] gives the two the same for a tile that is not animated.
    pub fn is_shrunk_like(&self, other: &Self) -> bool {
        self.is_far == other.is_far && (!self.is_far || self.scale == other.scale)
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
    /// How `tile` looks in `cells` just now.
    pub fn art_of(&self, cells: &Cells, tile: Tile) -> Option<TileArt> {
        let (transform, mut shelf) = (cells.layout().cell_quad(tile).transform, self.sprites.shelf());
        let mut fitted = |is_far| {
            let on_canvas = transform.then_scale_non_uniform(cells.scale.x, cells.scale.y);
            shelf
                .fitted(&cells.look, tile, &mut Sampler { is_far, ..Sampler::new(on_canvas, Filter::Nearest) })
                .cloned()
        };
        Some(TileArt { full: fitted(false)?, shrunk: fitted(cells.is_far)?, transform })
    }

    /// A stamp for each tile of `cells`, with `sprites` among them: the slow way, for a view that a GPU cannot hold.
    pub fn stamps_of(&self, cells: &Cells, sprites: &[Stamp]) -> Vec<Stamp> {
        let mut stamps = Vec::new();
        cells.layout().visit_tiles(&cells.layer, cells.area, |anchor, tile| {
            let (moved, depth) = (anchor - cells.origin, anchor.y + cells.layout().depth_of_tiles());
            let moved = if cells.snaps { (moved + Vec2::splat(0.5)).floor() } else { moved };
            stamps.extend(self.art_of(cells, tile).map(|TileArt { full, transform, .. }| {
                let transform = transform.then_translate(moved).then_scale_non_uniform(cells.scale.x, cells.scale.y);
                (depth, Stamp { patch: full, transform, repeats: [false; 2], finish: cells.finish, depth })
            }));
        });
        interleave(stamps, sprites.iter().map(|sprite| (sprite.depth, sprite.clone()))).collect()
    }
}

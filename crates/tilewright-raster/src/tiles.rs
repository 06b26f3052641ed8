//! Tile layers.

use fearless_simd::Simd;
use tilewright::{Affine, CellRect, Point, Rect, Tile, TileLayer, Vec2};

use crate::blend::Ink;
use crate::canvas::{Canvas, Mapping, snap};
use crate::sample::{Filter, NUDGE, Sampler};
use crate::sprites::{Form, Look, Shelf};

/// A tile layer, ready to paint.
#[derive(Clone)]
pub(crate) struct Tiles {
    pub(crate) layer: TileLayer,
    pub(crate) look: Look,
    pub(crate) offset: Vec2,
    pub(crate) ink: Ink,
}

impl Tiles {
    /// Paints each tile at the scale of `mapping`.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        shelf: &mut Shelf,
        mapping: Mapping,
        filter: Filter,
    ) {
        let (mapping, reach) = (mapping.moved(self.offset), self.look.layout.reach());
        // From afar, most tiles fall between the centres of the pixels.
        let may_be_hit = |anchor: Point| {
            let Rect { x0, y0, x1, y1 } = reach + (anchor - mapping.origin);
            let holds_center = |from: f64, to: f64, scale: f64| {
                (from * scale + 0.5 + NUDGE).floor() != (to * scale + 0.5 + NUDGE).floor()
            };
            holds_center(x0, x1, mapping.scale.x) && holds_center(y0, y1, mapping.scale.y)
        };
        self.look.layout.visit_tiles(
            &self.layer,
            mapping.to_world(canvas.area),
            #[inline(always)]
            |anchor, tile| {
                if mapping.is_full_size()
                    && let Some(sprite) = shelf.get(&self.look, tile, Form::FULL_CELL)
                {
                    let (x, y) = snap(anchor - mapping.origin.to_vec2());
                    sprite.blit(simd, canvas, x, y, self.ink);
                } else if may_be_hit(anchor) {
                    shelf.draw(
                        simd,
                        canvas,
                        &self.look,
                        tile,
                        Sampler::new(self.place(tile, anchor, mapping), filter),
                        self.ink,
                    );
                }
            },
        );
    }

    /// Paints tiles that were shrunk to `level` on a canvas of their own, and without the layer's ink.
    #[inline(always)]
    pub(crate) fn paint_shrunk<S: Simd>(&self, simd: S, canvas: &mut Canvas, shelf: &mut Shelf, level: u32) {
        let (mapping, mut last) = (Mapping::of_level(level).moved(self.offset), None);
        self.look.layout.visit_tiles(
            &self.layer,
            mapping.to_world(canvas.area),
            #[inline(always)]
            |anchor, tile| {
                let (x, y) = snap(anchor + self.offset);
                let phase = [x, y].map(|position| (position & ((1 << level) - 1)) as u8);
                let index = match last {
                    Some((same, index)) if same == (tile, phase) => index,
                    _ => shelf.index(&self.look, tile, Form::Cell { level: level as u8, phase }),
                };
                last = Some(((tile, phase), index));
                match shelf.at(index) {
                    Some(sprite) => sprite.blit_beside(canvas, x >> level, y >> level),
                    None => {
                        let sampler = Sampler {
                            is_far: true,
                            ..Sampler::new(self.place(tile, anchor, mapping), Filter::Bilinear)
                        };
                        shelf.draw(simd, canvas, &self.look, tile, sampler, Ink::PLAIN);
                    }
                }
            },
        );
    }

    /// The last level at which a cell is still a pixel or more. Smaller tiles would be lost in rounding.
    pub(crate) fn last_level(&self) -> u32 {
        let cell = self.look.layout.grid().cell_size();
        cell.width.min(cell.height).ilog2().min(7)
    }

    pub(crate) fn may_show_in(&self, world: Rect) -> bool {
        self.occupied(world).next().is_some()
    }

    /// A box around all that it draws in that part of the world.
    pub(crate) fn filled_in(&self, world: Rect) -> Option<Rect> {
        self.occupied(world).reduce(CellRect::union).map(|cells| self.art_bounds(cells))
    }

    /// Whether the two differ in nothing but their cells.
    pub(crate) fn is_placed_like(&self, other: &Self) -> bool {
        self.look.is(&other.look)
            && self.offset == other.offset
            && self.ink == other.ink
            && self.layer.shift == other.layer.shift
    }

    /// Parts of the world that hold all that looks different from `earlier`.
    pub(crate) fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Rect> {
        let changed = self.layer.cells().changed_areas(earlier.layer.cells(), CellRect::EVERYWHERE);
        changed.map(|cells| self.art_bounds(cells))
    }

    fn occupied(&self, world: Rect) -> impl Iterator<Item = CellRect> {
        self.layer.cells().occupied(self.look.layout.cells_near(&self.layer, world - self.offset))
    }

    fn art_bounds(&self, cells: CellRect) -> Rect {
        self.look.layout.art_bounds(&self.layer, cells).inflate(1., 1.) + self.offset
    }

    fn place(&self, tile: Tile, anchor: Point, mapping: Mapping) -> Affine {
        mapping.after(self.look.layout.cell_quad(tile).transform.then_translate(anchor.to_vec2()))
    }
}

//! How much of the world a map takes up, by the same rules as Tiled's pictures.

use kurbo::{Insets, Rect, Vec2};

use crate::{CellRect, Content, Extent, Layer, Map};

/// An infinite map is measured in whole blocks of this size.
const BLOCK: Extent = Extent::new(16, 16);

impl Map {
    /// The box around its cells, in whole pixels. On an infinite map those are the filled 16x16 blocks.
    pub fn bounds(&self) -> Rect {
        let mut cells = self.area();
        if self.is_infinite() {
            let blocks = cells.in_blocks(BLOCK);
            let corners = [blocks.min, blocks.max].map(|place| CellRect::of_block(place, BLOCK).min);
            cells = if cells.is_empty() {
                CellRect::new((0, 0), (1, 1))
            } else {
                CellRect { min: corners[0], max: corners[1] }
            };
        }
        let grid = self.grid();
        // Only an isometric grid of odd size has halves to drop.
        let (exact, top_corner) = (grid.bounds(cells), grid.object_projection().translation());
        Rect::from_origin_size((exact.origin() - top_corner).trunc() + top_corner, exact.size().trunc())
    }

    /// [`bounds`](Self::bounds), grown to hold the image layers and the offsets of the tile layers, hidden or not.
    pub fn picture_bounds(&self) -> Rect {
        let (mut bounds, mut margins) = (self.bounds(), Insets::ZERO);
        grow(&self.layers, Vec2::ZERO, &mut bounds, &mut margins);
        bounds + margins
    }
}

fn grow(layers: &[Layer], group_offset: Vec2, bounds: &mut Rect, margins: &mut Insets) {
    for layer in layers {
        let offset = group_offset + layer.offset;
        match &layer.content {
            Content::Tiles(_) => {
                let (before, after) = ((-offset).ceil(), offset.ceil());
                let Insets { x0, y0, x1, y1 } = *margins;
                *margins = Insets::new(x0.max(before.x), y0.max(before.y), x1.max(after.x), y1.max(after.y));
            }
            Content::Image(layer) => {
                let Some(image) = layer.image.as_ref().filter(|image| !image.size().is_empty()) else { continue };
                let grown = bounds.union(Rect::from_origin_size(offset.to_point(), image.size().to_size()).expand());
                if !layer.repeat_x {
                    (bounds.x0, bounds.x1) = (grown.x0, grown.x1);
                }
                if !layer.repeat_y {
                    (bounds.y0, bounds.y1) = (grown.y0, grown.y1);
                }
            }
            Content::Group(layers) => grow(layers, offset, bounds, margins),
            Content::Objects(_) => {}
        }
    }
}

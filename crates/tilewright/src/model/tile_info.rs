//! What a tileset says about one tile.

use std::time::Duration;

use crate::format::Origin;
use crate::{Content, Crop, Extent, Image, Layer, Object, ObjectLayer, Properties};

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct TileInfo {
    /// Its custom class, or empty. Tile objects inherit it.
    pub class: String,
    /// Its weight when one of several tiles is chosen at random.
    pub probability: f64,
    /// Its own image, in a collection.
    pub image: Option<Image>,
    /// The part of its own image to use, if not all.
    pub crop: Option<Crop>,
    /// The cells that it takes up, rightwards and upwards from its own. Art that is merely large leaves this at 1x1.
    pub footprint: Extent,
    /// The tiles that are shown in its place, in a loop.
    pub animation: Vec<Frame>,
    /// The object layer that holds its collision shapes, measured from the tile's top-left corner.
    pub collision: Option<Box<Layer>>,
    /// Its custom properties. Tile objects inherit them.
    pub properties: Properties,
    pub(crate) origin: Origin,
}

impl Default for TileInfo {
    fn default() -> Self {
        Self {
            class: String::new(),
            probability: 1.,
            image: None,
            crop: None,
            footprint: Extent::new(1, 1),
            animation: Vec::new(),
            collision: None,
            properties: Properties::new(),
            origin: Origin::default(),
        }
    }
}

impl TileInfo {
    /// Its collision shapes.
    pub fn collision_shapes(&self) -> impl Iterator<Item = &Object> {
        self.collision.iter().filter_map(|layer| layer.objects()).flat_map(|objects| objects.iter())
    }

    /// Adds a collision shape, and gives it an id.
    pub fn add_collision_shape(&mut self, mut shape: Object) {
        shape.id.0 = self.collision_shapes().map(|shape| shape.id.0).max().unwrap_or(0).saturating_add(1);
        let shapes = ObjectLayer { draw_order: crate::DrawOrder::Index, ..ObjectLayer::default() };
        let layer = self.collision.get_or_insert_with(|| Box::new(Layer::new("", Content::Objects(shapes))));
        if let Some(shapes) = layer.objects_mut() {
            shapes.push(shape);
        }
    }

    /// As in Tiled, a frame ends once its duration is *exceeded*, and one of no duration stops the animation.
    pub(crate) fn frame_at(&self, time: Duration) -> Option<u32> {
        let durations = || self.animation.iter().map(|frame| u128::from(frame.milliseconds));
        let mut left = time.as_millis().saturating_sub(1);
        if durations().all(|duration| duration > 0) {
            left = left.checked_rem(durations().sum())?;
        }
        let current = durations().position(|duration| {
            let is_showing = duration == 0 || left < duration;
            left = left.saturating_sub(duration);
            is_showing
        });
        Some(self.animation[current?].tile)
    }
}

/// One step of an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The id of the tile to show, in the same tileset.
    pub tile: u32,
    /// How long it is shown.
    pub milliseconds: u32,
}

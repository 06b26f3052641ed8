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
        self.set_collision_shapes(self.collision_shapes().cloned().chain([shape]).collect());
    }

    /// Replaces its collision shapes, which must have ids of their own.
    pub fn set_collision_shapes(&mut self, shapes: Vec<Object>) {
        let empty = ObjectLayer { draw_order: crate::DrawOrder::Index, ..ObjectLayer::default() };
        let layer = self.collision.get_or_insert_with(|| Box::new(Layer::new("", Content::Objects(empty))));
        let is_bare = shapes.is_empty() && layer.properties.is_empty();
        layer.objects_mut().into_iter().for_each(|old| *old = shapes.iter().cloned().collect());
        self.collision.take_if(|_| is_bare);
    }

    /// How long it is from `time` until another frame of its animation shows, if one ever does.
    pub fn until_next_frame(&self, time: Duration) -> Option<Duration> {
        let (_, left) = self.place_in_animation(time).filter(|_| self.animation.len() > 1)?;
        Some(Duration::from_millis(left as u64)).filter(|left| !left.is_zero())
    }

    pub(crate) fn frame_at(&self, time: Duration) -> Option<u32> {
        self.place_in_animation(time).map(|(frame, _)| frame.tile)
    }

    /// The frame that shows, and its milliseconds that are left.
    ///
    /// As in Tiled, a frame ends once its duration is *exceeded*, and one of no duration stops the animation.
    fn place_in_animation(&self, time: Duration) -> Option<(Frame, u128)> {
        let durations = || self.animation.iter().map(|frame| u128::from(frame.milliseconds));
        let mut left = time.as_millis().saturating_sub(1);
        if durations().all(|duration| duration > 0) {
            left = left.checked_rem(durations().sum())?;
        }
        self.animation.iter().zip(durations()).find_map(|(&frame, duration)| {
            let shown = (duration == 0 || left < duration).then(|| (frame, duration.saturating_sub(left)));
            left = left.saturating_sub(duration);
            shown
        })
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

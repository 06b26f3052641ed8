//! What to draw, with groups, visibility, parallax and animation worked out, so that a renderer need know none of them.

mod bounds;
mod figure;
mod layout;
mod view;

use std::sync::Arc;
use std::time::Duration;

use kurbo::{Point, Vec2};

pub use figure::{Figure, Outline};
pub use layout::{Layout, Quad};
pub use view::{ScreenPoint, View};

use crate::{BlendMode, Color, Content, ImageLayer, Layer, LayerId, Map, ObjectLayer, TileLayer};

/// The visible layers of one or more maps at one moment.
///
/// It is a snapshot that shares the maps' cells and objects, so making one for every frame is cheap.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The colour behind everything; clear if `None`.
    pub background: Option<Color>,
    /// From back to front.
    pub layers: Vec<SceneLayer>,
}

/// A layer with what it inherits from its groups applied.
#[derive(Clone, Debug)]
pub struct SceneLayer {
    /// The layer of the map that it shows.
    pub id: LayerId,
    /// What it holds.
    pub content: SceneContent,
    /// How its map's tiles and objects are placed.
    pub layout: Arc<Layout>,
    /// How far it is moved, before parallax.
    pub offset: Vec2,
    /// How fast it scrolls; see [`parallax_shift`](Self::parallax_shift).
    pub parallax: Vec2,
    /// The centre of the view at which parallax moves nothing.
    pub parallax_origin: Point,
    /// Applies to each tile and object on its own.
    pub opacity: f64,
    /// Multiplies the art, but not shapes or text.
    pub tint: Color,
    /// How the art mixes with what is under it.
    pub blend: BlendMode,
}

/// What a layer of a scene holds.
#[derive(Clone, Debug)]
pub enum SceneContent {
    /// Draw with [`Layout::visit_tiles`].
    Tiles(TileLayer),
    /// Draw with [`Layout::figures`].
    Objects(ObjectLayer),
    /// Its top-left corner is at the layer's offset.
    Image(ImageLayer),
}

impl Scene {
    /// `map` as it looks `time` into its animations.
    pub fn new(map: &Map, time: Duration) -> Self {
        let mut scene = Self { background: map.background, layers: Vec::new() };
        scene.add(map, Point::ZERO, time);
        scene
    }

    /// Adds another map in front, with its origin at `position`.
    pub fn add(&mut self, map: &Map, position: Point, time: Duration) {
        let whole = SceneLayer {
            id: LayerId(0),
            content: SceneContent::Image(ImageLayer::default()),
            layout: Arc::new(Layout::new(map, time)),
            offset: position.to_vec2(),
            parallax: Vec2::new(1., 1.),
            parallax_origin: map.parallax_origin + position.to_vec2(),
            opacity: 1.,
            tint: Color::WHITE,
            blend: BlendMode::Normal,
        };
        self.add_layers(&map.layers, &whole);
    }

    /// The same scene with every layer scrolling alike, as in an exported picture.
    pub fn without_parallax(mut self) -> Self {
        self.layers.iter_mut().for_each(|layer| layer.parallax = Vec2::new(1., 1.));
        self
    }

    fn add_layers(&mut self, layers: &[Layer], group: &SceneLayer) {
        for layer in layers.iter().filter(|layer| layer.visible) {
            let resolve = |content| SceneLayer {
                id: layer.id,
                content,
                layout: group.layout.clone(),
                offset: group.offset + layer.offset,
                parallax: Vec2::new(group.parallax.x * layer.parallax.x, group.parallax.y * layer.parallax.y),
                parallax_origin: group.parallax_origin,
                opacity: group.opacity * layer.opacity,
                tint: group.tint.multiply(layer.tint.unwrap_or(Color::WHITE)),
                blend: layer.blend,
            };
            match &layer.content {
                Content::Tiles(tiles) => self.layers.push(resolve(SceneContent::Tiles(tiles.clone()))),
                Content::Objects(objects) => self.layers.push(resolve(SceneContent::Objects(objects.clone()))),
                Content::Image(image) => self.layers.push(resolve(SceneContent::Image(image.clone()))),
                Content::Group(layers) => self.add_layers(layers, &resolve(group.content.clone())),
            }
        }
    }
}

impl SceneLayer {
    /// How far parallax moves the layer in that view, on top of its offset.
    pub fn parallax_shift(&self, view: &View) -> Vec2 {
        let from_origin = view.area().center() - self.parallax_origin;
        Vec2::new((1. - self.parallax.x) * from_origin.x, (1. - self.parallax.y) * from_origin.y)
    }
}

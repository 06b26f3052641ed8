//! A game's own pictures, drawn among a layer's tiles or objects.

use std::sync::Arc;
use std::time::Duration;

use kurbo::{Affine, Point, Vec2};

use super::{Figure, Layout, Quad, Scene, SceneContent, SceneLayer};
use crate::{Art, Bitmap, Color, Crop, LayerId, ObjectLayer, ObjectRef};

/// A picture that stands somewhere in the world.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// The sheet that it is cut from.
    pub bitmap: Arc<Bitmap>,
    /// The part of the sheet to draw.
    pub crop: Crop,
    /// Where it stands, as a tile of its layer would: the layer's offset and parallax move it too.
    pub position: Point,
    /// The point of the picture that is at `position`, from 0,0 at its top left to 1,1.
    pub pivot: Vec2,
    /// Scales, mirrors and turns it about its pivot.
    pub transform: Affine,
    /// How far above `position` it is drawn. A jump changes this, and not what it is in front of.
    pub height: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// A colour that it is multiplied by.
    pub tint: Color,
}

impl Sprite {
    /// `art`, standing with the middle of its bottom edge at `position`. [`Tilesets::art`](crate::Tilesets::art) gives a tile's.
    pub fn new<'a>(art: impl Into<Art<'a>>, position: impl Into<Point>) -> Self {
        let Art { bitmap, crop } = art.into();
        let (bitmap, position, pivot) = (bitmap.clone(), position.into(), Vec2::new(0.5, 1.));
        Self { bitmap, crop, position, pivot, transform: Affine::IDENTITY, height: 0., opacity: 1., tint: Color::WHITE }
    }

    /// The same sprite facing the other way, if `mirrored`.
    pub fn mirrored(self, mirrored: bool) -> Self {
        Self { transform: if mirrored { Affine::FLIP_X * self.transform } else { self.transform }, ..self }
    }

    /// How it is drawn, before its layer's offset; `None` if its crop holds no pixels.
    pub fn quad(&self) -> Option<Quad<'_>> {
        let art = Art::cut(&self.bitmap, self.crop)?;
        let size = art.crop.size.to_size();
        let about_pivot =
            self.transform.pre_translate(-Vec2::new(self.pivot.x * size.width, self.pivot.y * size.height));
        let transform = about_pivot.then_translate(self.position.to_vec2() - Vec2::new(0., self.height));
        Some(Quad { art: Some(art), size: art.crop.size, transform })
    }
}

impl ObjectRef<'_> {
    /// A tile object's picture, `time` into its animation and at the object's size, standing at `position`.
    pub fn sprite(&self, time: Duration, position: impl Into<Point>) -> Option<Sprite> {
        let layout = Layout::new(self.map, self.map.grid(), time);
        let Figure::Tile(_, quad) = layout.figure(self.object) else { return None };
        let feet = Vec2::new(quad.bounds().center().x, quad.bounds().y1);
        Some(Sprite { pivot: Vec2::ZERO, transform: quad.moved(-feet).transform, ..Sprite::new(quad.art?, position) })
    }
}

impl Scene {
    /// Adds a sprite that is drawn among the tiles or objects of `layer`: behind those that stand lower on the screen,
    /// and before the rest.
    ///
    /// With `None`, or a layer that is not showing, it goes in front of everything, in order with others like it.
    pub fn add_sprite(&mut self, layer: impl Into<Option<LayerId>>, sprite: Sprite) {
        let id = layer.into();
        let with_id = |id| self.layers.iter().rposition(|layer| Some(layer.id) == id);
        let index = with_id(id).or_else(|| with_id(Some(self.front.id))).unwrap_or_else(|| {
            self.layers
                .push(SceneLayer { content: SceneContent::Objects(ObjectLayer::default()), ..self.front.clone() });
            self.layers.len() - 1
        });
        self.layers[index].sprites.push(sprite);
    }
}

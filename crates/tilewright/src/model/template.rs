//! Objects that are stored in a file of their own and placed many times.

use std::path::PathBuf;
use std::sync::Arc;

use super::Aside;
use crate::format::{Origin, Source};
use crate::{Object, Properties, Shape, Tilesets};

/// A model for objects. Place one with [`Map::instantiate`](crate::Map::instantiate).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    /// The file that maps refer to it by.
    pub path: PathBuf,
    /// What its instances start as.
    pub object: Object,
    /// The tileset that its object's tile comes from, if it has one. It must be in a file of its own.
    pub tilesets: Tilesets,
    pub(crate) missing: Aside<Option<String>>,
    pub(crate) source: Source<Self>,
}

impl Template {
    /// A template that is to be saved as `path`. For a tile object, pass the tilesets of the map that it is from.
    pub fn new(path: impl Into<PathBuf>, mut object: Object, from: &Tilesets) -> Self {
        let mut tilesets = Tilesets::default();
        if let Some(tile) = object.tile()
            && let Some(tileset) = from.get(tile.tileset())
        {
            object.shape = Shape::Tile(tilesets.add(tileset.clone()).tile(tile.id()).with_flips(tile.flips()));
        }
        let object = Object { shape: object.shape.clone(), instance: None, ..object.without_identity() };
        Self { path: crate::format::locate(&path.into()), object, tilesets, ..Self::default() }
    }

    /// Why its file could not be read. A missing template is an empty stand-in that keeps the link.
    pub fn missing(&self) -> Option<&str> {
        self.missing.0.as_deref()
    }
}

/// An object's tie to its template.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instance {
    pub(crate) template: Arc<Template>,
    /// The template's shape, with its tile as the map names it.
    pub(crate) shape: Shape,
    /// Fields that the file states. They stay overrides even where they equal the template.
    pub(crate) stated: Aside<Vec<&'static str>>,
}

impl Instance {
    /// Ties to `template`, adding its tileset to `tilesets` if need be.
    pub(crate) fn new(template: Arc<Template>, tilesets: &mut Tilesets) -> Self {
        let mut shape = template.object.shape.clone();
        if let Shape::Tile(tile) = &mut shape {
            let tileset = template.tilesets.get(tile.tileset());
            let id = tileset.map_or(crate::TilesetId::NONE, |tileset| tilesets.imply(tileset));
            *tile = id.tile(tile.id()).with_flips(tile.flips());
        }
        Self { template, shape, stated: Aside::default() }
    }

    /// Whether a file can say what `object` overrides. There, an empty name, class, size or shape means the template's.
    pub(crate) fn can_express(&self, object: &Object) -> bool {
        let inherited = &self.template.object;
        let shape_shows = match (&self.shape, &object.shape) {
            (inherited, own) if inherited == own => true,
            (_, Shape::Tile(_)) => true,
            (Shape::Tile(_), _) | (_, Shape::Rectangle) => false,
            _ => true,
        };
        let text_shows = |own: &str, inherited: &str| !own.is_empty() || inherited.is_empty();
        let size_shows = object.size == inherited.size || !object.size.is_zero_area();
        shape_shows
            && size_shows
            && text_shows(&object.name, &inherited.name)
            && text_shows(&object.class, &inherited.class)
    }

    /// An instance that overrides nothing.
    pub(crate) fn to_object(&self) -> Object {
        Object {
            shape: self.shape.clone(),
            properties: Properties::new(),
            instance: Some(Box::new(self.clone())),
            ..self.template.object.clone().without_identity()
        }
    }
}

impl Object {
    fn without_identity(self) -> Self {
        Self { id: crate::ObjectId(0), position: kurbo::Point::ZERO, origin: Origin::default(), ..self }
    }
}

//! A level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kurbo::{Point, Vec2};

use super::Aside;
use crate::format::Source;
use crate::{
    CellRect, Color, Content, Encoding, Extent, Grid, Instance, Layer, LayerId, Object, ObjectId, ObjectLayer,
    Orientation, Project, Properties, RenderOrder, Template, TileLayer, Tilesets, Value,
};

/// A grid, tilesets and layers.
///
/// A clone is a snapshot: it takes time for each layer, but none for each cell or object.
/// Two maps are equal if they mean the same, whatever form their files had.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// The kind of grid.
    pub orientation: Orientation,
    /// The size of a cell, in pixels.
    pub cell_size: Extent,
    /// The order in which an orthogonal or oblique grid is painted.
    pub render_order: RenderOrder,
    /// Its custom class, or empty.
    pub class: String,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// The centre of the view at which parallax moves no layer.
    pub parallax_origin: Point,
    /// Where its tiles come from.
    pub tilesets: Tilesets,
    /// The layers that are in no group, from bottom to top.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) size: Extent,
    pub(crate) infinite: bool,
    pub(crate) next_layer_id: u32,
    pub(crate) next_object_id: u32,
    pub(crate) tiled_version: String,
    pub(crate) compression_level: Option<u32>,
    pub(crate) chunk_size: Option<Extent>,
    pub(crate) export: Export,
    /// The project that it was opened with, if one was named.
    pub(crate) project: Aside<Option<Arc<Project>>>,
    pub(crate) source: Source<Self>,
}

/// Where, and in what format, Tiled last exported a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Export {
    pub(crate) target: PathBuf,
    pub(crate) format: String,
}

impl Map {
    /// An empty map of `size` cells, each of `cell_size` pixels.
    pub fn new(orientation: Orientation, cell_size: impl Into<Extent>, size: impl Into<Extent>) -> Self {
        let (cell_size, size) = (cell_size.into(), size.into());
        Self { orientation, cell_size, size, next_layer_id: 1, next_object_id: 1, ..Self::default() }
    }

    /// An empty map with no edges.
    pub fn infinite(orientation: Orientation, cell_size: impl Into<Extent>) -> Self {
        Self { infinite: true, ..Self::new(orientation, cell_size, (0, 0)) }
    }

    /// The file that it was opened from.
    pub fn path(&self) -> Option<&Path> {
        self.source.path()
    }

    /// Its columns and rows. An infinite map's stated size limits nothing; see [`area`](Self::area).
    pub fn size(&self) -> Extent {
        self.size
    }

    /// Whether it has no edges.
    pub fn is_infinite(&self) -> bool {
        self.infinite
    }

    /// All cells of a finite map; on an infinite one, the box around the filled cells.
    pub fn area(&self) -> CellRect {
        if !self.infinite {
            return CellRect::new((0, 0), self.size);
        }
        let filled =
            self.all_layers().filter_map(Layer::tiles).map(|tiles| tiles.cells.bounds().translate(tiles.shift));
        filled.fold(CellRect::default(), CellRect::union)
    }

    /// Where its cells lie.
    pub fn grid(&self) -> Grid {
        let grid = Grid::new(self.orientation, self.cell_size);
        match self.orientation {
            // The left corner of the map, not the top one, is at x = 0.
            Orientation::Isometric => grid
                .translate(Vec2::new((f64::from(self.size.height) * f64::from(self.cell_size.width) / 2.).trunc(), 0.)),
            _ => grid,
        }
    }

    /// Every layer from bottom to top, each group before what is in it.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let mut waiting: Vec<_> = self.layers.iter().rev().collect();
        std::iter::from_fn(move || waiting.pop().inspect(|layer| waiting.extend(layer.children().iter().rev())))
    }

    /// The layer with that id, or the lowest with that name, in any group.
    pub fn layer(&self, key: impl LayerKey) -> Option<&Layer> {
        self.all_layers().find(|layer| key.names(layer))
    }

    /// Like [`layer`](Self::layer), to change.
    pub fn layer_mut(&mut self, key: impl LayerKey) -> Option<&mut Layer> {
        find_mut(&mut self.layers, &|layer| key.names(layer))
    }

    /// The cells of the tile layer with that id or name.
    pub fn tiles(&self, key: impl LayerKey) -> Option<&TileLayer> {
        self.all_layers().filter(|layer| key.names(layer)).find_map(Layer::tiles)
    }

    /// Like [`tiles`](Self::tiles), to change.
    pub fn tiles_mut(&mut self, key: impl LayerKey) -> Option<&mut TileLayer> {
        find_mut(&mut self.layers, &|layer| key.names(layer) && layer.tiles().is_some())?.tiles_mut()
    }

    /// Puts a layer on top. It, and the layers and objects in it, get new ids.
    pub fn add_layer(&mut self, mut layer: Layer) -> &mut Layer {
        layer.visit_mut(&mut |layer| {
            layer.id = LayerId(take_id(&mut self.next_layer_id));
            let objects = layer.objects_mut().into_iter().flat_map(|objects| objects.iter_mut());
            objects.for_each(|object| object.id = ObjectId(take_id(&mut self.next_object_id)));
        });
        self.layers.push_mut(layer)
    }

    /// Puts an empty tile layer on top, and returns its cells.
    pub fn add_tile_layer(&mut self, name: impl Into<String>) -> &mut TileLayer {
        let encoding = self.all_layers().find_map(Layer::tiles).map_or(Encoding::Csv, TileLayer::encoding);
        let tiles = TileLayer::new((!self.infinite).then_some(self.size), encoding);
        self.add_layer(Layer::new(name, Content::Tiles(tiles))).tiles_mut().expect("it was made a tile layer")
    }

    /// Puts an empty object layer on top.
    pub fn add_object_layer(&mut self, name: impl Into<String>) -> LayerId {
        self.add_layer(Layer::new(name, Content::Objects(ObjectLayer::default()))).id
    }

    /// Takes out the layer with that id or name, from any group.
    pub fn remove_layer(&mut self, key: impl LayerKey) -> Option<Layer> {
        let id = self.layer(key)?.id;
        let holds_it = |layers: &[Layer]| layers.iter().position(|layer| layer.id == id);
        if let Some(index) = holds_it(&self.layers) {
            return Some(self.layers.remove(index));
        }
        let group = find_mut(&mut self.layers, &|layer| holds_it(layer.children()).is_some())?;
        let Content::Group(layers) = &mut group.content else { return None };
        Some(layers.remove(holds_it(layers)?))
    }

    /// Every object of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.all_layers().filter_map(Layer::objects).flat_map(|objects| objects.iter())
    }

    /// The object with that id.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    /// The object with that id, to change.
    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let (layer, index) = self.place_of(id)?;
        self.layer_mut(layer)?.objects_mut()?.get_mut(index)
    }

    /// Adds an object, with a new id, to the object layer with that id or name; `None` if there is no such layer.
    pub fn add_object(&mut self, layer: impl LayerKey, mut object: Object) -> Option<ObjectId> {
        let found = find_mut(&mut self.layers, &|other| layer.names(other) && other.objects().is_some())?;
        let id = ObjectId(take_id(&mut self.next_object_id));
        object.id = id;
        found.objects_mut()?.push(object);
        Some(id)
    }

    /// Takes out the object with that id.
    pub fn remove_object(&mut self, id: ObjectId) -> Option<Object> {
        let (layer, index) = self.place_of(id)?;
        self.layer_mut(layer)?.objects_mut()?.remove(index)
    }

    /// An instance of `template` at `position`, ready for [`add_object`](Self::add_object).
    pub fn instantiate(&mut self, template: impl Into<Arc<Template>>, position: impl Into<Point>) -> Object {
        Object { position: position.into(), ..Instance::new(template.into(), &mut self.tilesets).to_object() }
    }

    /// An object's class, or else that of its tile.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        let inherited = object.tile().and_then(|tile| self.tilesets.info(tile)).filter(|_| object.class.is_empty());
        inherited.map_or(&object.class, |tile| &tile.class)
    }

    /// An object's own property, or else its template's, or else its tile's.
    pub fn property_of<'a>(&'a self, object: &'a Object, name: &str) -> Option<&'a Value> {
        let of_template = || object.template()?.object.properties.get(name);
        let of_tile = || self.tilesets.info(object.tile()?)?.properties.get(name);
        object.properties.get(name).or_else(of_template).or_else(of_tile)
    }

    /// Chooses how the cells of all tile layers are written.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        let mut set = |layer: &mut Layer| layer.tiles_mut().into_iter().for_each(|tiles| tiles.set_encoding(encoding));
        self.layers.iter_mut().for_each(|layer| layer.visit_mut(&mut set));
    }

    fn place_of(&self, id: ObjectId) -> Option<(LayerId, usize)> {
        self.all_layers()
            .find_map(|layer| Some((layer.id, layer.objects()?.iter().position(|object| object.id == id)?)))
    }
}

/// Something that picks out a layer: its [`LayerId`] or its name.
pub trait LayerKey {
    /// Whether this is the layer meant.
    fn names(&self, layer: &Layer) -> bool;
}

impl LayerKey for LayerId {
    fn names(&self, layer: &Layer) -> bool {
        layer.id == *self
    }
}

impl<Name: AsRef<str> + ?Sized> LayerKey for &Name {
    fn names(&self, layer: &Layer) -> bool {
        layer.name == self.as_ref()
    }
}

fn find_mut<'a>(layers: &'a mut [Layer], wanted: &impl Fn(&Layer) -> bool) -> Option<&'a mut Layer> {
    layers.iter_mut().find_map(|layer| if wanted(layer) { Some(layer) } else { find_mut(layer.children_mut(), wanted) })
}

pub(crate) fn take_id(next: &mut u32) -> u32 {
    let id = (*next).max(1);
    *next = id.saturating_add(1);
    id
}

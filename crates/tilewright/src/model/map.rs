//! A level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kurbo::{Point, Vec2};

use super::Aside;
use super::ids::take_id;
use super::reshape::cells_to_cover;
use crate::format::Source;
use crate::{
    Cell, CellRect, Color, Content, Encoding, Extent, Grid, Instance, Layer, LayerId, Object, ObjectId, ObjectLayer,
    Orientation, Project, Properties, RenderOrder, SharedList, Template, TileLayer, Tilesets, Value, Wrap,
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
    /// The axes on which it joins itself.
    pub wrap: Wrap,
    /// The order in which an orthogonal or oblique grid is painted.
    pub render_order: RenderOrder,
    /// Its custom class, or empty.
    pub class: String,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// The centre of the view at which parallax moves no layer.
    pub parallax_origin: Point,
    /// The cells of each block that an infinite map is written in, if not 16x16.
    pub chunk_size: Option<Extent>,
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
    /// Whether its file lacks some of its ids.
    pub(crate) has_made_up_ids: Aside<bool>,
    pub(crate) tiled_version: String,
    pub(crate) compression_level: Option<u32>,
    pub(crate) export: Export,
    /// The project that it was opened with, if one was named.
    pub(crate) project: Aside<Option<Arc<Project>>>,
    /// That, or else the one that was found beside it, if it has objects or tiles with classes.
    pub(crate) types: Aside<Arc<Project>>,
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

    /// The map as it was when it was opened, before any edit.
    pub fn as_read(&self) -> Option<&Self> {
        self.source.0.as_ref().map(|source| &source.1)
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
        let filled = self.all_layers().filter_map(Layer::tiles).map(|tiles| self.filled_cells(tiles));
        filled.fold(CellRect::default(), CellRect::union)
    }

    /// Where its cells lie.
    pub fn grid(&self) -> Grid {
        let grid = self.endless_grid(self.cell_size);
        if self.infinite { grid } else { grid.bounded(self.size, self.wrap) }
    }

    /// Where the cells of a layer lie before its offset. That is the map's grid unless it has its own cell size.
    pub fn grid_of(&self, tiles: &TileLayer) -> Grid {
        let grid = self.endless_grid(tiles.cell_size.unwrap_or(self.cell_size)).renumbered(tiles.shift);
        if tiles.area == CellRect::EVERYWHERE { grid } else { grid.bounded(tiles.area.size(), self.wrap) }
    }

    /// The box around the map's cells that the tiles of a layer lie in.
    fn filled_cells(&self, tiles: &TileLayer) -> CellRect {
        let filled = tiles.cells.bounds().translate(tiles.shift);
        let Some(own) = tiles.cell_size.filter(|_| !filled.is_empty()) else { return filled };
        let (own, usual) = (own.to_size(), self.cell_size.to_size());
        let corner = |cell: Cell| {
            Point::new(f64::from(cell.x) * own.width / usual.width, f64::from(cell.y) * own.height / usual.height)
        };
        let [min, max] = [corner(filled.min).floor(), corner(filled.max).ceil()]
            .map(|corner| Cell::new(corner.x as i32, corner.y as i32));
        CellRect { min, max }.intersect(CellRect::EVERYWHERE)
    }

    fn endless_grid(&self, cell_size: Extent) -> Grid {
        let (own, usual) = (cell_size.to_size(), self.cell_size.to_size());
        let grid = Grid::new(self.orientation.scaled(own.width / usual.width, own.height / usual.height), cell_size);
        // The left corner of a diamond map, not the top one, is at x = 0.
        let width = usual.width + f64::from(self.orientation.diamond_excess().0);
        let left = if self.orientation.is_diamond() { f64::from(self.size.height) * width / 2. } else { 0. };
        grid.translate(Vec2::new(left.trunc(), 0.))
    }

    /// Every layer from bottom to top, each group before what is in it.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        Layer::walk(&self.layers)
    }

    /// The layer with that id, or the lowest with that name, in any group.
    pub fn layer(&self, key: impl LayerKey) -> Option<&Layer> {
        self.all_layers().find(|layer| key.names(layer))
    }

    /// Like [`layer`](Self::layer), to change.
    pub fn layer_mut(&mut self, key: impl LayerKey) -> Option<&mut Layer> {
        find_mut(&mut self.layers, &|layer| key.names(layer))
    }

    /// Whether that layer is locked, or a group that it is in.
    pub fn is_locked(&self, id: LayerId) -> bool {
        self.all_layers()
            .filter(|layer| layer.locked)
            .any(|layer| Layer::walk(std::slice::from_ref(layer)).any(|it| it.id == id))
    }

    /// The cells of the tile layer with that id or name.
    pub fn tiles(&self, key: impl LayerKey) -> Option<&TileLayer> {
        self.all_layers().filter(|layer| key.names(layer)).find_map(Layer::tiles)
    }

    /// Like [`tiles`](Self::tiles), to change.
    pub fn tiles_mut(&mut self, key: impl LayerKey) -> Option<&mut TileLayer> {
        find_mut(&mut self.layers, &|layer| key.names(layer) && layer.tiles().is_some())?.tiles_mut()
    }

    /// Puts a layer on top. It, and the layers and objects in it, keep their ids if those are free, and get new ones if not.
    ///
    /// Its tiles must be of this map's tilesets.
    pub fn add_layer(&mut self, mut layer: Layer) -> &mut Layer {
        self.make_room_for(&mut layer);
        self.layers.push_mut(layer)
    }

    /// Puts an empty tile layer on top, and returns its cells.
    pub fn add_tile_layer(&mut self, name: impl Into<String>) -> &mut TileLayer {
        self.add_tile_layer_sized(name, self.cell_size)
    }

    /// Puts on top an empty tile layer whose cells are `cell_size` pixels, with enough of them to cover the map.
    pub fn add_tile_layer_sized(&mut self, name: impl Into<String>, cell_size: impl Into<Extent>) -> &mut TileLayer {
        let (own, usual) = (cell_size.into(), self.cell_size);
        let size = cells_to_cover(self.size, usual, own);
        let encoding = self.all_layers().find_map(Layer::tiles).map_or(Encoding::Csv, TileLayer::encoding);
        let mut tiles = TileLayer::new((!self.infinite).then_some(size), encoding);
        tiles.cell_size = Some(own).filter(|&own| own != usual);
        self.add_layer(Layer::new(name, Content::Tiles(tiles))).tiles_mut().expect("it was made a tile layer")
    }

    /// Puts an empty object layer on top.
    pub fn add_object_layer(&mut self, name: impl Into<String>) -> LayerId {
        self.add_layer(Layer::new(name, Content::Objects(ObjectLayer::default()))).id
    }

    /// Takes out the layer with that id or name, from any group.
    pub fn remove_layer(&mut self, key: impl LayerKey) -> Option<Layer> {
        take_out(&mut self.layers, &key)
    }

    /// Every object of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.all_layers().filter_map(Layer::objects).flat_map(|objects| objects.iter())
    }

    /// Every object of every layer, to change.
    pub fn objects_mut(&mut self) -> impl Iterator<Item = &mut Object> {
        self.object_lists_mut().into_iter().flat_map(SharedList::iter_mut)
    }

    /// The object with that id, which is found by looking through them all.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    /// The object with that id, to change.
    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let (objects, index) = self.place_of(id)?;
        objects.get_mut(index)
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
        let (objects, index) = self.place_of(id)?;
        objects.remove(index)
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

    /// What a designer would call an object, such as "Chest 31".
    pub fn label_of(&self, object: &Object) -> String {
        let name = [&object.name, self.class_of(object)].into_iter().find(|name| !name.is_empty());
        format!("{} {}", name.unwrap_or("Object"), object.id.0)
    }

    /// Each kind, some of them many times.
    pub(crate) fn tiles_in_cells(&self) -> impl Iterator<Item = crate::Tile> {
        self.all_layers().filter_map(Layer::tiles).flat_map(|tiles| tiles.cells.values().flatten())
    }

    /// Chooses how the cells of all tile layers are written.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.visit_layers_mut(|layer| layer.tiles_mut().into_iter().for_each(|tiles| tiles.set_encoding(encoding)));
    }

    fn place_of(&mut self, id: ObjectId) -> Option<(&mut SharedList<Object>, usize)> {
        self.object_lists_mut().into_iter().find_map(|objects| {
            let index = objects.iter().position(|object| object.id == id)?;
            Some((objects, index))
        })
    }

    fn object_lists_mut(&mut self) -> Vec<&mut SharedList<Object>> {
        let (mut waiting, mut lists) = (Vec::from_iter(self.layers.iter_mut().rev()), Vec::new());
        while let Some(layer) = waiting.pop() {
            match &mut layer.content {
                Content::Objects(layer) => lists.push(&mut layer.objects),
                Content::Group(layers) => waiting.extend(layers.iter_mut().rev()),
                _ => {}
            }
        }
        lists
    }
}

/// Something that picks out a layer: its [`LayerId`] or its name.
pub trait LayerKey: Copy {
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

fn take_out(layers: &mut Vec<Layer>, key: &impl LayerKey) -> Option<Layer> {
    (0..layers.len()).find_map(|index| match &mut layers[index] {
        layer if key.names(layer) => Some(layers.remove(index)),
        Layer { content: Content::Group(inner), .. } => take_out(inner, key),
        _ => None,
    })
}

//! The layer tree.

use kurbo::Vec2;

use crate::format::Origin;
use crate::{Color, Image, Object, Properties, Ruled, SharedList, TileLayer};

/// Names a layer within its map, for as long as the layer exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct LayerId(pub u32);

/// A layer of any kind. In a group, offsets add up, while opacity, tint and parallax multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Unique within the map.
    pub id: LayerId,
    /// What the designer calls it.
    pub name: String,
    /// Its custom class, or empty.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether editors refuse to change it.
    pub locked: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// A colour that its art is multiplied by.
    pub tint: Option<Color>,
    /// How it mixes with what is under it. The layers in a group do not inherit it.
    pub blend: BlendMode,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls on each axis: 1 moves with the map, and 0 stays with the camera.
    pub parallax: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: Content,
    /// For a group whose tiles are made by rules, what they follow.
    pub ruled: Option<Ruled>,
    pub(crate) origin: Origin,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A tile, or nothing, for each cell.
    Tiles(TileLayer),
    /// Freely placed objects.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
    /// More layers, from bottom to top.
    Group(Vec<Layer>),
}

impl Layer {
    /// A visible layer, which gets its id from [`Map::add_layer`](crate::Map::add_layer).
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self {
            id: LayerId(0),
            name: name.into(),
            class: String::new(),
            visible: true,
            locked: false,
            opacity: 1.,
            tint: None,
            blend: BlendMode::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::new(1., 1.),
            properties: Properties::new(),
            content,
            ruled: None,
            origin: Origin::default(),
        }
    }

    /// Its cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Its cells to change, if it is a tile layer.
    pub fn tiles_mut(&mut self) -> Option<&mut TileLayer> {
        if let Content::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }

    /// Its objects, if it is an object layer.
    pub fn objects(&self) -> Option<&SharedList<Object>> {
        if let Content::Objects(layer) = &self.content { Some(&layer.objects) } else { None }
    }

    /// Its objects to change, if it is an object layer.
    pub fn objects_mut(&mut self) -> Option<&mut SharedList<Object>> {
        if let Content::Objects(layer) = &mut self.content { Some(&mut layer.objects) } else { None }
    }

    /// The layers directly in it, from bottom to top; none unless it is a group.
    pub fn children(&self) -> &[Layer] {
        if let Content::Group(layers) = &self.content { layers } else { &[] }
    }

    /// The layers directly in it to change; none unless it is a group.
    pub fn children_mut(&mut self) -> &mut [Layer] {
        if let Content::Group(layers) = &mut self.content { layers } else { &mut [] }
    }

    /// Each of `layers`, and after it all that are in it.
    pub(crate) fn walk(layers: &[Self]) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<_> = layers.iter().rev().collect();
        std::iter::from_fn(move || waiting.pop().inspect(|layer| waiting.extend(layer.children().iter().rev())))
    }

    /// Calls `visit` on this layer, and then on all that are in it.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Layer)) {
        visit(self);
        self.children_mut().iter_mut().for_each(|child| child.visit_mut(visit));
    }
}

/// An empty group.
impl Default for Layer {
    fn default() -> Self {
        Self::new("", Content::Group(Vec::new()))
    }
}

/// Freely placed objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectLayer {
    /// The objects in file order.
    pub objects: SharedList<Object>,
    /// The order in which they are drawn.
    pub draw_order: DrawOrder,
    /// The colour of the shapes, if not the usual grey.
    pub color: Option<Color>,
    /// Whether editors stand its objects in cells.
    pub snaps: bool,
    /// Whether an object that is [put in a cell](crate::Map::put_object) replaces any that is there.
    pub one_per_cell: bool,
}

/// The order in which objects are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawOrder {
    /// By their stored y, with ties in list order.
    #[default]
    TopDown,
    /// In list order.
    Index,
}

/// One picture, with its top-left corner at the layer's offset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImageLayer {
    /// The picture, if one has been chosen.
    pub image: Option<Image>,
    /// Whether it repeats without end to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats without end upwards and downwards.
    pub repeat_y: bool,
}

/// How a layer mixes with what is under it. All but `Add` are as in the W3C's *Compositing and Blending*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the specification defines them")]
pub enum BlendMode {
    #[default]
    Normal,
    /// The sum of the two, clamped.
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

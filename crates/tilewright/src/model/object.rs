//! Things that are placed freely: actors, areas, paths and labels.

use std::sync::Arc;

use kurbo::{Point, Size};

use crate::format::Origin;
use crate::{Color, Instance, Properties, Template, Tile};

/// Names an object within its map. As a reference, 0 means no object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

/// A tile, shape or text with a position of its own.
///
/// An instance of a template holds the template's values in its fields, except where it overrides them.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique within the map.
    pub id: ObjectId,
    /// What the designer calls it.
    pub name: String,
    /// Its custom class, or empty. [`Map::class_of`](crate::Map::class_of) also looks at its tile.
    pub class: String,
    /// Where it is; see [`Grid::object_projection`](crate::Grid::object_projection).
    pub position: Point,
    /// Its width and height. On a tile object, zero means the tile's own.
    pub size: Size,
    /// Degrees clockwise about its position.
    pub rotation: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it looks like.
    pub shape: Shape,
    /// Its own custom properties. [`Map::property_of`](crate::Map::property_of) also finds inherited ones.
    pub properties: Properties,
    pub(crate) instance: Option<Box<Instance>>,
    pub(crate) origin: Origin,
}

impl Object {
    /// An object with no size, which gets its id from [`Map::add_object`](crate::Map::add_object).
    pub fn new(shape: Shape, position: impl Into<Point>) -> Self {
        Self {
            id: ObjectId(0),
            name: String::new(),
            class: String::new(),
            position: position.into(),
            size: Size::ZERO,
            rotation: 0.,
            opacity: 1.,
            visible: true,
            shape,
            properties: Properties::new(),
            instance: None,
            origin: Origin::default(),
        }
    }

    /// The same object with that name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same object with that size.
    pub fn sized(self, size: impl Into<Size>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Its tile, if it is a tile object.
    pub fn tile(&self) -> Option<Tile> {
        if let Shape::Tile(tile) = self.shape { Some(tile) } else { None }
    }

    /// Whether it only marks a place.
    pub fn is_sizeless(&self) -> bool {
        match self.shape {
            Shape::Point => true,
            Shape::Rectangle | Shape::Ellipse | Shape::Capsule => self.size.is_zero_area(),
            _ => false,
        }
    }

    /// The template that it is an instance of.
    pub fn template(&self) -> Option<&Arc<Template>> {
        self.instance.as_ref().map(|instance| &instance.template)
    }
}

impl Default for Object {
    fn default() -> Self {
        Self::new(Shape::Rectangle, Point::ZERO)
    }
}

/// What an object looks like.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// Fills the object's size, from its position at the top left.
    #[default]
    Rectangle,
    /// Fits in that rectangle.
    Ellipse,
    /// That rectangle with its short ends rounded.
    Capsule,
    /// Marks the position.
    Point,
    /// A closed line through points that are relative to the position.
    Polygon(Vec<Point>),
    /// An open line through points that are relative to the position.
    Polyline(Vec<Point>),
    /// Text set in that rectangle.
    Text(Box<Text>),
    /// A tile stretched to the object's size.
    Tile(Tile),
}

/// The words of a text object, and their style.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The words.
    pub text: String,
    /// The name of the font.
    pub font_family: String,
    /// The size of the font, in pixels.
    pub pixel_size: u32,
    /// The colour of the letters.
    pub color: Color,
    /// Whether lines break at the object's width.
    pub wrap: bool,
    /// Whether the letters are heavy.
    pub bold: bool,
    /// Whether the letters slant.
    pub italic: bool,
    /// Whether a line runs under the words.
    pub underline: bool,
    /// Whether a line runs through the words.
    pub strikeout: bool,
    /// Whether pairs of letters are fitted together.
    pub kerning: bool,
    /// Where lines lie across the object.
    pub horizontal: HorizontalAlign,
    /// Where the text lies down the object.
    pub vertical: VerticalAlign,
}

impl Text {
    pub(crate) const PIXEL_SIZE: u32 = 16;

    /// Black text in the default font.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            font_family: "sans-serif".into(),
            pixel_size: Self::PIXEL_SIZE,
            color: Color::BLACK,
            wrap: false,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            kerning: true,
            horizontal: HorizontalAlign::Left,
            vertical: VerticalAlign::Top,
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

/// Where the lines of a text lie across its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum HorizontalAlign {
    Left,
    Center,
    Right,
    Justify,
}

/// Where a text lies down its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum VerticalAlign {
    Top,
    Center,
    Bottom,
}

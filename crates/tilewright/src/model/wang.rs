//! Terrains: which kinds of ground meet on each tile.

use crate::format::Origin;
use crate::{Color, Properties};

/// Kinds of ground, and the tiles that show them meeting. Terrains from before Tiled 1.5 are read as one of these.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangSet {
    /// What the designer calls it.
    pub name: String,
    /// Its custom class, or empty.
    pub class: String,
    /// Which places of a tile are marked.
    pub kind: WangKind,
    /// The id of the tile that pictures it.
    pub icon: Option<u32>,
    /// The kinds of ground.
    pub colors: Vec<WangColor>,
    /// The marked tiles.
    pub tiles: Vec<WangTile>,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) origin: Origin,
}

impl WangSet {
    /// A set with no colours or tiles yet.
    pub fn new(name: impl Into<String>, kind: WangKind) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }
}

/// Which places of a tile are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WangKind {
    /// The four corners.
    Corner,
    /// The four edges.
    Edge,
    /// Both.
    #[default]
    Mixed,
}

/// One kind of ground.
#[derive(Clone, Debug, PartialEq)]
pub struct WangColor {
    /// What the designer calls it.
    pub name: String,
    /// Its custom class, or empty.
    pub class: String,
    /// The colour of its marks in an editor.
    pub color: Color,
    /// The id of the tile that pictures it.
    pub icon: Option<u32>,
    /// Its weight when there is a choice.
    pub probability: f64,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) origin: Origin,
}

impl WangColor {
    /// A kind of ground that is marked in `color`.
    pub fn new(name: impl Into<String>, color: Color) -> Self {
        let (class, properties, origin) = Default::default();
        Self { name: name.into(), class, color, icon: None, probability: 1., properties, origin }
    }
}

impl Default for WangColor {
    fn default() -> Self {
        Self::new("", Color::rgb(255, 0, 0))
    }
}

/// The marks on one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WangTile {
    /// The id of the tile.
    pub tile: u32,
    /// Clockwise from the top edge, edges and corners in turn. 0 is unmarked, and 1 is the first colour.
    pub marks: [u8; 8],
}

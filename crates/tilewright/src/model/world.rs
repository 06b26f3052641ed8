//! Maps laid out side by side.

use std::path::PathBuf;

use kurbo::{Point, Size, Vec2};

use super::Aside;
use crate::Properties;
use crate::format::{Origin, Source};

/// Maps and where they lie, as in Tiled's `.world` files. It names the maps without opening them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// The maps that are listed one by one.
    pub maps: Vec<WorldMap>,
    /// Rules that place maps of the world's folder by their file names.
    pub patterns: Vec<WorldPattern>,
    /// Whether an editor shows only the neighbours of the current map.
    pub only_show_adjacent: bool,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) matched: Aside<Vec<WorldMap>>,
    pub(crate) source: Source<Self>,
}

impl World {
    /// The listed maps, and then those that the patterns matched when it was opened: the order they are drawn in.
    pub fn all_maps(&self) -> impl Iterator<Item = &WorldMap> {
        self.maps.iter().chain(&self.matched.0)
    }
}

/// A map's place in a world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldMap {
    /// The map's file.
    pub path: PathBuf,
    /// Where the map's origin lies, in pixels.
    pub position: Point,
    /// The size that the world notes for it, in pixels; zero if none.
    pub size: Size,
    pub(crate) origin: Origin,
}

impl WorldMap {
    /// The map at `path`, with its origin at `position`.
    pub fn new(path: impl Into<PathBuf>, position: impl Into<Point>) -> Self {
        Self { path: path.into(), position: position.into(), ..Self::default() }
    }
}

/// Places each map whose file name matches at `captured * multiplier + offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldPattern {
    /// A regular expression that captures two whole numbers, x and y.
    pub regexp: String,
    /// The pixels for each step of those numbers.
    pub multiplier: Vec2,
    /// Where the map numbered 0, 0 lies.
    pub offset: Vec2,
    /// The size of each map; zero means the multiplier.
    pub map_size: Size,
}

impl Default for WorldPattern {
    fn default() -> Self {
        Self { regexp: String::new(), multiplier: Vec2::new(1., 1.), offset: Vec2::ZERO, map_size: Size::ZERO }
    }
}

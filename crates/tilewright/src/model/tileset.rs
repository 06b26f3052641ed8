//! Tiles: their art and their meaning.

use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;
use kurbo::{Affine, Point, Vec2};

use super::Aside;
use crate::format::Source;
use crate::{Art, Cell, Color, Crop, Extent, Grid, Image, Orientation, Properties, RuleSet, TileInfo, WangSet};

/// Tiles that are cut from one sheet, or a collection in which each tile has an image of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// What the designer calls it.
    pub name: String,
    /// Its custom class, or empty.
    pub class: String,
    /// Its own file, which maps refer to; `None` if it is stored inside the map.
    pub path: Option<PathBuf>,
    /// The image that the tiles are cut from; `None` for a collection.
    pub sheet: Option<Image>,
    /// The size of a tile on the sheet. For a collection, the largest width and height.
    pub tile_size: Extent,
    /// The pixels before the first tile of the sheet, at the left and the top.
    pub margin: u32,
    /// The pixels between two tiles of the sheet.
    pub spacing: u32,
    /// How far every tile is moved when it is drawn.
    pub tile_offset: Vec2,
    /// Which point of a tile object lies at its position.
    pub object_alignment: Alignment,
    /// How large the tiles are drawn in a tile layer.
    pub render_size: RenderSize,
    /// How a tile fills a box of another shape.
    pub fill_mode: FillMode,
    /// The grid that terrain and collision marks are shown on, if not the tile's own box.
    pub marking_grid: Option<MarkingGrid>,
    /// The flips that terrain may use.
    pub transformations: Transformations,
    /// The colour behind the tiles in an editor.
    pub background: Option<Color>,
    /// The tiles that something is said about, by id, in the order that an editor shows them.
    pub tiles: IndexMap<u32, TileInfo>,
    /// Its terrains.
    pub wang_sets: Vec<WangSet>,
    /// The rules that choose among its tiles.
    pub rule_sets: Vec<RuleSet>,
    /// Its custom properties.
    pub properties: Properties,
    /// For a tileset of values, the outline of a swatch.
    pub(crate) swatch: Option<Vec<Point>>,
    pub(crate) export: crate::Export,
    /// The columns and tile count that the file states, for when no image can give them.
    pub(crate) stated: Aside<(u32, u32)>,
    pub(crate) missing: Aside<Option<String>>,
    pub(crate) source: Source<Self>,
}

impl Tileset {
    /// Tiles of `tile_size` pixels cut from `sheet`.
    pub fn from_sheet(name: impl Into<String>, sheet: Image, tile_size: impl Into<Extent>) -> Self {
        Self { name: name.into(), sheet: Some(sheet), tile_size: tile_size.into(), ..Self::default() }
    }

    /// A collection with a tile for each image, numbered from 0.
    pub fn from_images(name: impl Into<String>, images: impl IntoIterator<Item = Image>) -> Self {
        let mut tileset = Self { name: name.into(), ..Self::default() };
        tileset.add_images(images);
        tileset
    }

    /// Adds a tile to a collection for each image, numbered on from its highest.
    pub fn add_images(&mut self, images: impl IntoIterator<Item = Image>) {
        let first = self.tiles.keys().max().map_or(0, |last| last.saturating_add(1));
        for (id, image) in (first..=crate::Tile::MAX_ID).zip(images) {
            let (largest, size) = (self.tile_size, image.size());
            self.tile_size = Extent::new(largest.width.max(size.width), largest.height.max(size.height));
            self.tile_mut(id).image = Some(image);
        }
    }

    /// What is said about a tile, if anything is.
    pub fn tile(&self, id: u32) -> Option<&TileInfo> {
        self.tiles.get(&id)
    }

    /// What is said about a tile, to change or to begin.
    pub fn tile_mut(&mut self, id: u32) -> &mut TileInfo {
        self.tiles.entry(id).or_default()
    }

    /// The columns and rows of tiles on the sheet as it is now; zero for a collection.
    pub fn sheet_grid(&self) -> Extent {
        self.sheet.as_ref().map_or_else(Extent::default, |sheet| self.tiles_within(sheet.size()))
    }

    /// The column and row of a tile on the sheet; 0,0 in a collection.
    pub fn cell_of(&self, id: u32) -> Cell {
        let (id, columns) = (id.min(crate::Tile::MAX_ID), self.sheet_grid().width);
        id.checked_div(columns).map_or(Cell::default(), |row| Cell::new((id % columns) as i32, row as i32))
    }

    /// How many tiles there are.
    pub fn len(&self) -> u32 {
        match self.sheet {
            Some(_) => self.sheet_grid().area().min(crate::Tile::MAX_ID.into()) as u32,
            None => self.tiles.len() as u32,
        }
    }

    /// Whether it has no tiles.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The ids of the tiles, in the order that an editor shows them. A collection may have gaps.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        let (on_sheet, collected) = if self.sheet.is_some() { (self.len(), 0) } else { (0, self.tiles.len()) };
        (0..on_sheet).chain(self.tiles.keys().copied().take(collected))
    }

    /// The pixels of a tile, or `None` if there is no such tile or its image is missing.
    pub fn art(&self, id: u32) -> Option<Art<'_>> {
        let (image, crop) = self.cut(id)?;
        Art::cut(image.bitmap()?, crop)
    }

    /// The size of a tile in pixels, even if its image is missing; `None` if there is no such tile.
    pub fn size_of(&self, id: u32) -> Option<Extent> {
        self.art(id).map(|art| art.crop).or(self.cut(id).map(|(_, crop)| crop)).map(|crop| crop.size)
    }

    /// The tile that stands in for `id` at that time of its animation: `id` itself if it has none.
    pub fn frame_at(&self, id: u32, time: Duration) -> u32 {
        self.tile(id).and_then(|tile| tile.frame_at(time)).unwrap_or(id)
    }

    /// Takes the coordinates that the collision shapes of a tile are stored in to its own pixels.
    pub fn shape_projection(&self, id: u32) -> Affine {
        let Some(marking) = self.marking_grid.filter(|grid| grid.isometric) else { return Affine::IDENTITY };
        // Such shapes lie on one diamond that stands at the bottom left of the tile.
        let (diamond, tile) = (marking.cell_size.to_size(), self.size_of(id).unwrap_or(marking.cell_size).to_size());
        let top_corner = Vec2::new(diamond.width / 2., tile.height - diamond.height);
        Grid::new(Orientation::Isometric, marking.cell_size).object_projection().then_translate(top_corner)
    }

    /// Why its file could not be read. A missing tileset is an empty stand-in that keeps the link.
    pub fn missing(&self) -> Option<&str> {
        self.missing.0.as_deref()
    }

    pub(crate) fn tiles_within(&self, image: Extent) -> Extent {
        let count = |length: u32, tile: u32| {
            let room = (u64::from(length) + u64::from(self.spacing)).saturating_sub(self.margin.into());
            if tile == 0 { 0 } else { (room / (u64::from(tile) + u64::from(self.spacing))) as u32 }
        };
        Extent::new(count(image.width, self.tile_size.width), count(image.height, self.tile_size.height))
    }

    fn cut(&self, id: u32) -> Option<(&Image, Crop)> {
        if let Some(TileInfo { image: Some(image), crop, .. }) = self.tile(id) {
            return Some((image, crop.unwrap_or(image.size().into())));
        }
        let (sheet, grid) = (self.sheet.as_ref()?, self.sheet_grid());
        let start = |index: u32, tile: u32| self.margin + index * tile + index * self.spacing;
        (u64::from(id) < grid.area()).then(|| {
            let (x, y) = (start(id % grid.width, self.tile_size.width), start(id / grid.width, self.tile_size.height));
            (sheet, Crop { x, y, size: self.tile_size })
        })
    }
}

/// Which point of a tile object lies at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Alignment {
    /// `Bottom` on an isometric map, and `BottomLeft` on any other.
    #[default]
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// How large tiles are drawn in a tile layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderSize {
    /// At their own size.
    #[default]
    Tile,
    /// At the size of a cell.
    Grid,
}

/// How a tile fills a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillMode {
    /// It is stretched to the box.
    #[default]
    Stretch,
    /// It keeps its shape, and is centred in the box.
    Fit,
}

/// The grid that an editor shows terrain and collision marks on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkingGrid {
    /// Whether its cell is a diamond.
    pub isometric: bool,
    /// The size of its cell, in pixels.
    pub cell_size: Extent,
}

/// The flips that terrain may use to get more out of a tileset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformations {
    /// Whether left and right may swap.
    pub flip_horizontally: bool,
    /// Whether top and bottom may swap.
    pub flip_vertically: bool,
    /// Whether tiles may turn by quarters.
    pub rotate: bool,
    /// Whether a flipped tile is used only where no plain one fits.
    pub prefer_untransformed: bool,
}

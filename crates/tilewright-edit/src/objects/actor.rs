//! What objects are placed from: a template, a class, or a tile.

use std::collections::BTreeSet;
use std::sync::Arc;

use tilewright::{
    Art, Bitmap, Color, Definition, Image, Map, Object, Point, Project, Shape, Template, Tile, TileInfo, Tileset,
    Tilesets,
};

/// The collection, inside the map, of the actors that have no other art.
const OWN_TILESET: &str = "Actors";

/// Something that can be placed many times.
#[derive(Clone, Debug, PartialEq)]
pub enum Actor {
    /// Its copies are instances.
    Template(Arc<Template>),
    /// Its copies are of this class, and fill a cell. The colour is for the palette.
    Class(String, Color),
    /// A tile of the map's tilesets, whose class and properties its copies inherit.
    Tile(Tile),
}

impl Actor {
    /// The property that puts a tile in the palette of actors.
    pub const MARK: &str = "tilewright.actor";

    /// The templates that are given or in use, the tiles that are marked or in use as objects, and the classes for objects.
    pub fn all(map: &Map, project: &Project, templates: &[Arc<Template>]) -> Vec<Self> {
        let (mut paths, mut tiles) = (BTreeSet::new(), BTreeSet::new());
        let known = templates.iter().chain(map.objects().filter_map(Object::template));
        let templates = Vec::from_iter(
            known
                .filter(|template| template.missing().is_none() && paths.insert(&template.path))
                .cloned()
                .map(Self::Template),
        );
        for (id, tileset) in map.tilesets.iter() {
            let is_actor =
                |info: &TileInfo| info.properties.get(Self::MARK).and_then(|mark| mark.as_bool()) == Some(true);
            tiles.extend(tileset.tiles.iter().filter(|(_, info)| is_actor(info)).map(|(&tile, _)| id.tile(tile)));
        }
        tiles.extend(
            map.objects()
                .filter(|object| object.template().is_none())
                .filter_map(Object::tile)
                .map(|tile| tile.tileset().tile(tile.id())),
        );
        let classes = project.types.iter().filter_map(|custom| match &custom.definition {
            Definition::Class(class) if class.is_for("object") => Some(Self::Class(custom.name.clone(), class.color)),
            _ => None,
        });
        templates.into_iter().chain(tiles.into_iter().map(Self::Tile)).chain(classes).collect()
    }

    /// What the palette calls it.
    pub fn name(&self, tilesets: &Tilesets) -> String {
        let stem = |path: &std::path::Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match (self, self.tile().and_then(|tile| tilesets.info(tile))) {
            (Self::Template(template), _) => stem(&template.path),
            (Self::Class(name, _), _) => name.clone(),
            (_, Some(info)) if !info.class.is_empty() => info.class.clone(),
            (Self::Tile(tile), info) => {
                info.and_then(|info| info.image.as_ref()?.path()).map_or(format!("Tile {}", tile.id()), stem)
            }
        }
    }

    /// Its picture, unless it is a shape.
    pub fn art<'a>(&'a self, tilesets: &'a Tilesets) -> Option<Art<'a>> {
        match self {
            Self::Template(template) => template.tilesets.art(template.object.tile()?),
            _ => tilesets.art(self.tile()?),
        }
    }

    /// A copy for `map`, which gains any tileset that it needs. It has no id yet.
    pub(crate) fn object_for(&self, map: &mut Map) -> Object {
        match self {
            Self::Template(template) => map.instantiate(template.clone(), Point::ZERO),
            Self::Class(name, _) => {
                let (grid, mut object) = (map.grid(), Object::default());
                let side = grid.object_motion(grid.center((1, 0)) - grid.center((0, 0))).length();
                object.class.clone_from(name);
                object.sized(if grid.orientation().is_diamond() {
                    (side, side).into()
                } else {
                    map.cell_size.to_size()
                })
            }
            &Self::Tile(tile) => {
                let size = map.tilesets.get(tile.tileset()).and_then(|tileset| tileset.size_of(tile.id()));
                Object::new(Shape::Tile(tile), Point::ZERO).sized(size.unwrap_or(map.cell_size).to_size())
            }
        }
    }

    fn tile(&self) -> Option<Tile> {
        if let Self::Tile(tile) = self { Some(*tile) } else { None }
    }
}

pub(crate) fn mark_as_actor(info: &mut TileInfo) {
    info.properties.set(Actor::MARK, true);
}

/// A token of `color` that fits a cell.
pub(crate) fn colored_actor(map: &mut Map, color: Color, class: &str) -> Tile {
    let side = map.cell_size.width.min(map.cell_size.height).clamp(4, 256);
    let from_rim = |x: u32, y: u32| {
        f64::from(side) * 0.46
            - Point::new(x.into(), y.into()).distance(Point::new(f64::from(side - 1) / 2., f64::from(side - 1) / 2.))
    };
    let token = Bitmap::from_fn((side, side), |x, y| match from_rim(x, y) {
        depth if depth < 0. => Color::default(),
        depth if depth < f64::from(side.div_ceil(16)) => color.multiply(Color::rgb(90, 90, 90)),
        _ => color,
    });
    pictured_actor(map, token, |info| info.class = class.into())
}

/// A new tile of the map's own collection of actors.
pub(crate) fn pictured_actor(map: &mut Map, picture: Bitmap, describe: impl FnOnce(&mut TileInfo)) -> Tile {
    let own = map
        .tilesets
        .iter()
        .find(|(_, tileset)| tileset.name == OWN_TILESET && tileset.sheet.is_none() && tileset.path.is_none())
        .map(|(id, _)| id);
    let id = own.unwrap_or_else(|| map.tilesets.add(Tileset::from_images(OWN_TILESET, [])));
    let tileset = map.tilesets.get_mut(id).expect("it was just found or added");
    tileset.add_images([Image::embed(picture)]);
    let (&tile, info) = tileset.tiles.last_mut().expect("one was just added");
    describe(info);
    mark_as_actor(info);
    id.tile(tile)
}

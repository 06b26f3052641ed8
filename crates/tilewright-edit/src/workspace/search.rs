//! Searching every map of a project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use tilewright::{Loader, Map, Properties, Tile, TileInfo, Tileset};

use super::{Spot, Workspace};
use crate::{FileKind, Listing, object_title, search_objects};

/// What to look for.
#[derive(Clone, Debug)]
pub enum Query {
    /// Objects as [`search_objects`] finds them, and maps, layers and tiles by their class or a property.
    Words(String),
    /// The tile with that id of that tileset, in cells and as an object.
    Tile(Arc<Tileset>, u32),
}

/// Something that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    /// The map that it is in.
    pub path: PathBuf,
    /// What it is.
    pub title: String,
    /// Where it is.
    pub spot: Spot,
}

impl Workspace {
    /// The work of searching the current map's project, for another thread. Open maps are searched as they are now.
    pub fn search(&self, query: Query) -> Option<impl FnOnce() -> Vec<Find> + Send + use<>> {
        let folder = self.editor()?.document().folder()?.to_owned();
        let documents = self.tabs.iter().map(|tab| tab.editor.document());
        let open = HashMap::from_iter(
            documents.filter_map(|document| Some((document.path()?.to_owned(), document.map().clone()))),
        );
        Some(move || {
            let (loader, files) = (Loader::default(), Listing::around(&folder).files);
            let read = |path: &PathBuf| open.get(path).cloned().or_else(|| loader.map(path).ok());
            let maps = files.par_iter().map(|(_, path)| path).filter(|path| FileKind::Map.fits(path));
            maps.flat_map_iter(|path| read(path).map_or(Vec::new(), |map| query.finds_in(&map, path))).collect()
        })
    }
}

impl Query {
    fn finds_in(&self, map: &Map, path: &Path) -> Vec<Find> {
        let (mut finds, middle) = (Vec::new(), Spot::Point(map.bounds().center(), None));
        let mut add = |title: String, spot| finds.push(Find { path: path.into(), title, spot });
        let tiles = HashSet::from_iter(
            map.tilesets
                .iter()
                .flat_map(|(id, tileset)| self.tiles_of(tileset).into_iter().map(move |tile| id.tile(tile))),
        );
        let is_wanted = |tile: Tile| tiles.contains(&tile.tileset().tile(tile.id()));
        let by_words =
            HashSet::from_iter(if let Self::Words(words) = self { search_objects(map, words) } else { Vec::new() });
        if self.describes(&map.class, &map.properties) {
            add("The map".into(), middle);
        }
        for layer in map.all_layers() {
            if self.describes(&layer.class, &layer.properties) {
                add(format!("Layer {}", layer.name), middle);
            }
            for (index, object) in layer.objects().into_iter().flat_map(|objects| objects.iter()).enumerate() {
                if by_words.contains(&(layer.id, index)) || object.tile().is_some_and(is_wanted) {
                    add(format!("{} #{}", object_title(map, object), object.id.0), Spot::Object(object.id));
                }
            }
            let mut cells = layer
                .tiles()
                .filter(|_| !tiles.is_empty())
                .into_iter()
                .flat_map(|tiles| tiles.iter())
                .filter(|&(_, tile)| is_wanted(tile));
            if let Some((first, _)) = cells.next() {
                add(
                    format!("{} in {}", cells.count() + 1, layer.name),
                    Spot::Point(crate::paint::grid_of(map, layer.id).center(first), None),
                );
            }
        }
        finds
    }

    fn tiles_of(&self, tileset: &Tileset) -> Vec<u32> {
        let fits = |info: &TileInfo| self.describes(&info.class, &info.properties);
        match self {
            Self::Words(_) => tileset.tiles.iter().filter(|(_, info)| fits(info)).map(|(&id, _)| id).collect(),
            Self::Tile(wanted, id) => Vec::from_iter(
                (wanted.path == tileset.path && (wanted.path.is_some() || wanted.name == tileset.name)).then_some(*id),
            ),
        }
    }

    fn describes(&self, class: &str, properties: &Properties) -> bool {
        let Self::Words(words) = self else { return false };
        let texts = properties.iter().flat_map(|(name, value)| [name, value.as_str().unwrap_or_default()]);
        let all = Vec::from_iter(texts.chain([class])).join("\n").to_lowercase();
        words.to_lowercase().split_whitespace().all(|word| all.contains(word))
    }
}

//! Going to the place of a problem, mending a broken link, and settling a conflict.

use std::path::Path;

use tilewright::{
    Asset, CONFLICTS, Conflict, Content, ImageSource, Layer, LayerId, Map, Object, Properties, Region, Side, Subject,
    Tileset, TilesetId, Warning,
};

use super::Editor;
use crate::Notice;

/// The file that a warning misses, which [`Editor::relink`] can replace.
pub fn missing_file(warning: &Warning) -> Option<&Path> {
    match warning {
        Warning::MissingImage { source: ImageSource::File(path), .. }
        | Warning::MissingTileset { path, .. }
        | Warning::MissingTemplate { path, .. } => Some(path),
        _ => None,
    }
}

impl Editor {
    /// Chooses the layer or tile that `warning` is about, and shows and selects its cell.
    pub fn jump_to(&mut self, warning: &Warning) {
        let map = self.map().clone();
        if let Some(object) = warning.object() {
            return self.choose_objects([object], true);
        } else if let Warning::Conflict {
            conflict: conflict @ Conflict { subject: Subject::Layer(layer), .. }, ..
        } = warning
        {
            return self.show_cells(*layer, conflict.cells());
        }
        let has = |properties: &Properties| match warning {
            Warning::UnreadableValue { property, .. } | Warning::UnusedSetting { property, .. } => {
                properties.get(property).is_some()
            }
            _ => false,
        };
        let is_missed = |path: Option<&Path>| path.is_some() && path == missing_file(warning);
        let is_it =
            |object: &&Object| has(&object.properties) || is_missed(object.template().map(|template| &*template.path));
        let tile = map.tilesets.iter().find_map(|(id, tileset)| {
            let own = tileset.tiles.iter().find(|(_, info)| {
                has(&info.properties) || is_missed(info.image.as_ref().and_then(|image| image.path()))
            });
            let is_whole = is_missed(tileset.path.as_deref())
                || is_missed(tileset.sheet.as_ref().and_then(|sheet| sheet.path()))
                || has(&tileset.properties);
            match warning {
                Warning::UnknownFrame { tileset: name, tile, .. } if *name == tileset.name => Some(id.tile(*tile)),
                _ => own.map(|(&tile, _)| id.tile(tile)).or(is_whole.then(|| id.tile(0))),
            }
        });
        let place_in = |layer: &Layer| match (&layer.content, warning) {
            (Content::Tiles(tiles), Warning::UnknownTiles { layer: name, first, .. }) => (*name == layer.name
                && tiles.get(*first).is_some_and(|tile| map.tilesets.art(tile).is_none()))
            .then_some(Some(*first)),
            (Content::Image(content), _) if is_missed(content.image.as_ref().and_then(|image| image.path())) => {
                Some(None)
            }
            _ if has(&layer.properties) => Some(None),
            _ => layer
                .objects()?
                .iter()
                .find(is_it)
                .map(|object| Some(map.grid().cell_at(map.grid().object_projection() * object.position))),
        };
        if let Some((layer, cell)) = map.all_layers().find_map(|layer| Some((layer.id, place_in(layer)?))) {
            self.show_cells(layer, Region::from_iter(cell));
        } else if let Some(tile) = tile {
            self.choose_tile(tile);
        }
    }

    fn show_cells(&mut self, layer: LayerId, cells: Region) {
        self.choose_layer(layer);
        if !cells.is_empty() {
            let middle = self.scope_of(layer).grid.bounds(cells.bounds()).center() + self.scope_of(layer).offset;
            self.select(cells.normalized(&self.grid()));
            self.look_at(middle, self.view().zoom().max(1.));
        }
    }

    /// Takes `side` for each conflict among `problems`, as one step.
    pub fn settle(&mut self, problems: &[Warning], side: Side) {
        let choose = |tileset: Option<TilesetId>| {
            let listed = problems.iter().filter_map(move |problem| match problem {
                Warning::Conflict { tileset: own, conflict } if *own == tileset => Some(conflict),
                _ => None,
            });
            let listed = std::collections::HashSet::<_>::from_iter(listed);
            move |conflict: &Conflict| listed.contains(conflict).then_some(side)
        };
        self.change(if side == Side::Ours { "Keep ours" } else { "Take theirs" }, |map| {
            let tilesets = map.tilesets.clone();
            let parts = tilesets.iter().filter(|(_, it)| it.properties.get(CONFLICTS).is_some());
            let parts = parts.map(|(id, tileset)| (Some(id), Asset::Tileset(Tileset::clone(tileset))));
            for (id, mut asset) in [(None, Asset::Map(map.clone()))].into_iter().chain(parts) {
                asset.settle(choose(id)).map_err(|error| error.to_string())?;
                match (asset, id) {
                    (Asset::Tileset(tileset), Some(id)) => map.tilesets.replace(id, tileset),
                    (Asset::Map(settled), _) => *map = settled,
                    _ => {}
                }
            }
            Ok(())
        });
    }

    /// Uses the file at `found` for the one that is `missing`, and finds the other missing files that have moved with it.
    pub fn relink(&mut self, missing: &Path, found: &Path) {
        let (mut map, found) = (self.map().clone(), tilewright::locate(found));
        if !self.document.tilesets_gone().is_empty() {
            // That makes them missing in the map too.
            map = self.document.reread(map.clone()).unwrap_or(map);
        }
        let moves = Vec::from_iter(missing.ancestors().zip(found.ancestors()).skip(1));
        map.relink(|path| match path == missing {
            true => Some(found.clone()),
            false => moves
                .iter()
                .filter_map(|(old, new)| Some(new.join(path.strip_prefix(old).ok()?)))
                .find(|new| new != path && new.is_file()),
        });
        let is_mended = |map: Map| match map.warnings().iter().find(|warning| missing_file(warning) == Some(&found)) {
            Some(warning) => Err(format!("That will not do: {warning}.")),
            None => Ok(map),
        };
        let reread =
            self.document.reread(map).map_err(|error| format!("That will not do: {error}.")).and_then(is_mended);
        if self.change("Relink", |map| reread.map(|new| *map = new)).is_some() {
            self.say(Notice::Done(format!("Linked {}.", found.display())));
        }
    }
}

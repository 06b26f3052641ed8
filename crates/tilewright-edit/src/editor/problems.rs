//! Going to the place of a problem, and mending a broken link.

use std::path::Path;

use tilewright::{Content, ImageSource, Layer, Map, Object, Properties, Region, Warning};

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
        let has = |properties: &Properties| match warning {
            Warning::UnreadableValue { property, .. } | Warning::UnusedSetting { property, .. } => {
                properties.get(property).is_some()
            }
            _ => false,
        };
        let is_missed = |path: Option<&Path>| path.is_some() && path == missing_file(warning);
        let is_it = |object: &&Object| {
            *warning == Warning::UnknownObjectTile { object: object.id }
                || has(&object.properties)
                || is_missed(object.template().map(|template| &*template.path))
        };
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
            self.choose_layer(layer);
            if let Some(cell) = cell {
                self.select(Region::from_iter(self.grid().normalize(cell)));
                self.look_at(
                    self.scope_of(layer).grid.center(cell) + self.scope_of(layer).offset,
                    self.view().zoom().max(1.),
                );
            }
        } else if let Some(tile) = tile {
            self.choose_tile(tile);
        }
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

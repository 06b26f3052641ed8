//! What only the text of a file can tell.

use std::path::{Path, PathBuf};

use super::reference;
use super::syntax::{Document, Kind};
use crate::{Asset, LayerId, Map, Tileset};

impl Asset {
    /// The file that it was opened from.
    pub fn path(&self) -> Option<&Path> {
        self.document().map(|document| &*document.path)
    }

    fn document(&self) -> Option<&Document> {
        match self {
            Self::Map(map) => map.source.document(),
            Self::Tileset(tileset) => tileset.source.document(),
            Self::Template(template) => template.source.document(),
            Self::World(world) => world.source.document(),
            Self::Project(project) => project.source.document(),
        }
    }
}

/// The comments, attributes, elements and members that are no part of Tiled's format.
pub(crate) fn unknown_parts(asset: &Asset) -> Vec<String> {
    let (Some(document), mut parts) = (asset.document(), Vec::new()) else { return Vec::new() };
    document.root().unread(&mut |node, parent| {
        let name = if node.kind() == Kind::Field { format!("{} = ", node.key()) } else { String::new() };
        parts.push(format!("{name}{} in {:?}", node.raw(), parent.name()));
    });
    let comments = document.text.split("<!--").skip(1).take(if document.comments > 0 { usize::MAX } else { 0 });
    parts.extend(comments.filter_map(|rest| Some(format!("the comment {:?}", rest.split_once("-->")?.0))));
    parts
}

/// The files that its text, or that of its tilesets, names by a path that begins at a root or a drive.
pub(crate) fn absolute_references(asset: &Asset) -> Vec<PathBuf> {
    let tilesets =
        if let Asset::Map(map) = asset { Vec::from_iter(map.tilesets.iter().map(|(_, it)| &**it)) } else { Vec::new() };
    let documents =
        asset.document().into_iter().chain(tilesets.into_iter().filter_map(|it: &Tileset| it.source.document()));
    let fields = documents.flat_map(|document| {
        ["source", "template", "image", "fileName", "value"].into_iter().flat_map(|name| document.fields_named(name))
    });
    let is_absolute =
        |text: &str| matches!(text.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'z', b':', b'/' | b'\\', ..]);
    fields
        .filter_map(|field| field.text().ok())
        .filter(|text| is_absolute(text))
        .map(|text| reference::resolve("".as_ref(), &text))
        .collect()
}

/// Opening has given the later layers of those ids others.
pub(crate) fn repeated_layer_ids(map: &Map) -> Vec<LayerId> {
    let stated = |layer: &crate::Layer| map.source.document()?.find(layer.origin)?.get::<LayerId>("id").ok()?;
    let read = map.as_read().into_iter().flat_map(Map::all_layers);
    read.filter_map(|layer| stated(layer).filter(|&id| id != layer.id && id.0 > 0)).collect()
}

pub(crate) fn lacks_object_ids(map: &Map) -> bool {
    let node = |object: &crate::Object| map.source.document()?.find(object.origin);
    map.has_made_up_ids.0 && map.objects().filter_map(node).any(|node| node.field("id").is_none())
}

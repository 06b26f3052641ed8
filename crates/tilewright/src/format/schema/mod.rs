//! Tiled's format, a file for each thing in it. Each says how its thing is read, and next to that, how it is drafted.

pub(super) mod extras;
mod image;
mod layer;
mod map;
mod object;
mod project;
mod property;
mod settings;
mod template;
mod tile;
mod tile_layer;
mod tileset;
mod tilesets;
mod wang;
mod world;

pub(super) use tile_layer::{filled_blocks, names_of};

use super::Writing;
use super::syntax::{Draft, Node};
use crate::Result;

/// The version of Tiled's format that new files follow. Tiled 1.12 still writes this one.
const VERSION: &str = "1.10";

/// Says what a file is.
fn stamp<'a>(root: &mut Draft<'a>, kind: &'a str, cx: &Writing) {
    root.put_first(Draft::field("version", VERSION));
    if cx.is_json() {
        root.set("type", kind);
    }
}

/// Objects and tiles have a `type`, which Tiled 1.9 alone called `class`.
fn read_old_class(node: Node, class: &mut String) -> Result<()> {
    node.field("class").map_or(Ok(()), |field| field.parse_into(class))
}

/// How an error names the layer, tileset or other thing that `node` holds.
fn subject(kind: &str, node: Node) -> String {
    format!("{kind} {:?}", node.get_or_default::<String>("name").unwrap_or_default())
}

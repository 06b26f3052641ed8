//! The `<tileset>` entries of a map or template, each a reference or a whole tileset.

use std::sync::Arc;

use super::tileset;
use crate::format::cells::Gids;
use crate::format::list::List;
use crate::format::syntax::{Draft, Node};
use crate::format::{Reading, Writing};
use crate::model::{Aside, Listing, TilesetEntry};
use crate::parallel::*;
use crate::{Result, Tile, Tilesets};

pub(super) const OF_MAP: List = List::of(&["tileset"], "tilesets").even_if_empty();

/// Reads the entries, and makes `cx` ready for the tiles and templates that come after them.
pub(super) fn read<'a>(nodes: impl Iterator<Item = Node<'a>>, root: Node, cx: &mut Reading) -> Result<Tilesets> {
    let read = |node: Node| {
        let first = node.require::<u32>("firstgid")?;
        if !(1..=Tile::MAX_ID).contains(&first) {
            return Err(node.error(format!("firstgid must be from 1 to {}, not {first}", Tile::MAX_ID)));
        }
        let tileset = match node.field("source").filter(|reference| reference.raw().len() > 2) {
            Some(reference) => cx.tileset(reference)?,
            None => Arc::new(tileset::read(node, cx)?),
        };
        Ok((Some(first), TilesetEntry { tileset, listing: Aside(Listing::Stored(first)), origin: node.origin() }))
    };
    let (firsts, entries) = Vec::from_iter(nodes).into_par_iter().map(read).collect::<Result<(Vec<_>, Vec<_>)>>()?;
    let mut tilesets = Tilesets::of(entries);
    cx.gids = Gids::new(firsts);
    cx.load_templates(root.document, &mut tilesets);
    Ok(tilesets)
}

pub(super) fn drafts<'a>(tilesets: &'a Tilesets, cx: &Writing) -> Result<Vec<Draft<'a>>> {
    let listed =
        tilesets.iter().zip(&*tilesets.entries).filter_map(|((id, _), entry)| Some((cx.gids.first(id)?, entry)));
    let draft = |(first, entry): (u32, &'a TilesetEntry)| {
        let mut draft = match &entry.tileset.path {
            Some(path) => Draft::record("tileset").with("source", cx.refer(path)),
            None => tileset::draft(&entry.tileset, cx.node(entry.origin), cx)?,
        };
        draft.put_first(Draft::field("firstgid", first));
        Ok(draft.with_origin(entry.origin))
    };
    listed.map(draft).collect()
}

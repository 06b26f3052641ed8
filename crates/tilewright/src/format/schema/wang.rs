//! `<wangset>`, and the two forms that came before it.

use super::{property, subject, tile};
use crate::format::field::{Fields, fields, keywords};
use crate::format::list::List;
use crate::format::syntax::{Draft, Node, Scalar};
use crate::format::{Origin, Reading, Writing};
use crate::{Color, Result, Tileset, WangColor, WangKind, WangSet, WangTile};

const SETS: List = List::of(&["wangset"], "wangsets").inside("wangsets");
const COLORS: List = List::of(&["wangcolor"], "colors").even_if_empty();
const TILES: List = List::of(&["wangtile"], "wangtiles").even_if_empty();
const OLD_EDGE_COLORS: List = List::of(&["wangedgecolor"], "edgecolors");
const OLD_CORNER_COLORS: List = List::of(&["wangcornercolor"], "cornercolors");
const OLD_TERRAINS: List = List::of(&["terrain"], "terrains").inside("terraintypes");

fields!(WangSet {
    "name" => name, Always;
    "class" => class;
    "type" => kind, Always;
    "tile" => icon, Always;
});

fields!(WangColor {
    "name" => name, Always;
    "class" => class;
    "color" => color, Always;
    "tile" => icon, Always;
    "probability" => probability, Always;
});

keywords!(WangKind { "corner" => Corner, "edge" => Edge, "mixed" => Mixed });

/// `tiles` are the tileset's `<tile>` entries, which held the marks of old terrains.
pub(super) fn read_all(tileset: Node, tiles: &[(u32, Node)], cx: &Reading) -> Result<Vec<WangSet>> {
    let sets =
        SETS.read(tileset, |node| read_set(node, cx).map_err(|error| error.within(subject("Wang set", node))))?;
    Ok(read_old_terrains(tileset, tiles, cx)?.into_iter().chain(sets).collect())
}

pub(super) fn put_all<'a>(tileset: &mut Draft<'a>, owner: &'a Tileset, cx: &Writing) {
    let sets = &owner.wang_sets;
    SETS.put(tileset, cx.syntax, sets.iter().map(|set| draft_set(set, cx)));
    // A set in an old form has no origin. It cannot be patched, so any edit writes all the sets anew.
    let has_no_entry = |marked: &WangTile| owner.tile(marked.tile).is_none_or(|tile| tile.origin.0.is_none());
    let formerly = match (cx.is_json(), sets.iter().any(|set| set.origin.0.is_none())) {
        (true, true) => &["tileproperties", "tilepropertytypes", "terrains", "wangsets"],
        (true, false) => tile::OLD_JSON,
        // Old marks are in the entries of the tiles. With one gone, a different list here makes this an edit.
        (false, true) if sets.iter().flat_map(|set| &set.tiles).any(has_no_entry) => &["wangsets", "terraintypes"],
        (false, true) => &["terraintypes", "wangsets"],
        (false, false) => &[],
    };
    tileset.replaces("wangsets", formerly);
}

fn read_set(node: Node, cx: &Reading) -> Result<WangSet> {
    let mut set =
        WangSet { properties: property::read(node, cx)?, origin: node.origin(), ..WangSet::from_fields(node)? };
    set.colors = COLORS.read(node, |color| read_color(color, cx))?;
    set.tiles = TILES.read(node, read_tile)?;

    // Before Tiled 1.5, edges and corners each counted their own colours.
    let edges = OLD_EDGE_COLORS.read(node, |color| read_old_color(color, cx))?;
    let corners = OLD_CORNER_COLORS.read(node, |color| read_old_color(color, cx))?;
    if !edges.is_empty() || !corners.is_empty() {
        set.origin = Origin::default();
        set.kind = match (edges.is_empty(), corners.is_empty()) {
            (true, _) => WangKind::Corner,
            (_, true) => WangKind::Edge,
            _ => WangKind::Mixed,
        };
        let corner_marks = set.tiles.iter_mut().flat_map(|tile| tile.marks.iter_mut().skip(1).step_by(2));
        corner_marks.filter(|mark| **mark > 0).for_each(|mark| *mark = mark.saturating_add(edges.len() as u8));
        set.colors.extend(edges.into_iter().chain(corners));
    }
    Ok(set)
}

fn draft_set<'a>(set: &'a WangSet, cx: &Writing) -> Draft<'a> {
    let color = |color: &'a WangColor| {
        let mut draft = color.to_draft("wangcolor", cx.syntax).with_origin(color.origin);
        property::put(&mut draft, &color.properties, cx);
        draft
    };
    let tile = |tile: &'a WangTile| {
        Draft::record("wangtile").with("tileid", tile.tile).with("wangid", Scalar::Numbers(&tile.marks))
    };
    let mut draft = set.to_draft("wangset", cx.syntax).with_origin(set.origin);
    COLORS.put(&mut draft, cx.syntax, set.colors.iter().map(color));
    TILES.put(&mut draft, cx.syntax, set.tiles.iter().map(tile));
    property::put(&mut draft, &set.properties, cx);
    draft
}

fn read_color(node: Node, cx: &Reading) -> Result<WangColor> {
    Ok(WangColor { properties: property::read(node, cx)?, origin: node.origin(), ..WangColor::from_fields(node)? })
}

fn read_old_color(node: Node, cx: &Reading) -> Result<WangColor> {
    Ok(WangColor { origin: Origin::default(), ..read_color(node, cx)? })
}

fn read_tile(node: Node) -> Result<WangTile> {
    let field = node.field("wangid").ok_or_else(|| node.error("wangid is missing"))?;
    let marks = match field.text()?.strip_prefix("0x") {
        Some(hex) => {
            u32::from_str_radix(hex, 16).ok().map(|id| std::array::from_fn(|slot| (id >> (4 * slot)) as u8 & 15))
        }
        None => {
            let marks = field.numbers::<u32>()?.into_iter().map(|mark| u8::try_from(mark?).ok());
            marks.collect::<Option<Vec<_>>>().and_then(|marks| marks.try_into().ok())
        }
    };
    Ok(WangTile {
        tile: node.require("tileid")?,
        marks: marks.ok_or_else(|| field.error("wangid must be eight numbers from 0 to 255"))?,
    })
}

/// Before Tiled 1.5, a tileset had one list of terrains, and a tile named one for each corner.
fn read_old_terrains(tileset: Node, tiles: &[(u32, Node)], cx: &Reading) -> Result<Option<WangSet>> {
    let mut set = WangSet::new("Terrains", WangKind::Corner);
    set.colors = OLD_TERRAINS.read(tileset, |terrain| read_old_color(terrain, cx))?;
    if set.colors.is_empty() {
        return Ok(None);
    }
    for (index, terrain) in (0u8..=255).zip(&mut set.colors) {
        // They had no colours, and need to be told apart.
        let channel = |step: u8| index.wrapping_add(1).wrapping_mul(step) | 0x20;
        terrain.color = Color::rgb(channel(211), channel(83), channel(151));
    }
    for (tile, field) in tiles.iter().filter_map(|&(id, node)| Some((id, node.field("terrain")?))) {
        let mut marks = [0; 8];
        // Top left, top right, bottom left, bottom right.
        for (slot, terrain) in [7, 1, 5, 3].into_iter().zip(field.numbers::<Option<u32>>()?) {
            marks[slot] = terrain.flatten().map_or(0, |index| index.min(254) as u8 + 1);
        }
        set.tiles.push(WangTile { tile, marks });
    }
    Ok(Some(set))
}

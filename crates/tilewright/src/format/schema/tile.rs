//! `<tile>`, in a tileset.

use indexmap::IndexMap;

use super::extras::{COLOR, FOOTPRINT};
use super::{image, layer, property, read_old_class};
use crate::format::field::{Field, Fields, fields};
use crate::format::list::List;
use crate::format::syntax::{Draft, Kind, Node, Syntax};
use crate::format::{Origin, Reading, Writing};
use crate::parallel::*;
use crate::{Color, Crop, Frame, Properties, Result, TileInfo, Tileset, limits};

const TILES: List = List::of(&["tile"], "tiles");
const FRAMES: List = List::of(&["frame"], "animation").inside("animation");
/// Older JSON spreads the tiles and terrains over these, which lean on each other and so are brought up to date as one.
pub(super) const OLD_JSON: &[&str] = &["tileproperties", "tilepropertytypes", "terrains"];

fields!(TileInfo {
    "type" => class;
    "probability" => probability;
});

fields!(Crop {
    "x" => x, Always;
    "y" => y, Always;
    "width" => size.width, Always;
    "height" => size.height, Always;
});

fields!(Frame {
    "tileid" => tile, Always;
    "duration" => milliseconds, Always;
});

pub(super) fn read_all(tileset: Node, nodes: &[(u32, Node)], cx: &Reading) -> Result<IndexMap<u32, TileInfo>> {
    let mut tiles = IndexMap::with_capacity(nodes.len());
    for (id, tile) in nodes.par_iter().map(|&(id, node)| Ok((id, read_tile(node, cx)?))).collect::<Result<Vec<_>>>()? {
        match tiles.get_mut(&id) {
            Some(earlier) => merge_tile(earlier, tile),
            None => _ = tiles.insert(id, tile),
        }
    }
    for values in tileset.child("tileproperties").into_iter().flat_map(Node::children) {
        let types = tileset.child("tilepropertytypes").and_then(|types| types.child(values.name()));
        tiles.entry(old_tile_id(values)?).or_default().properties = property::read_old(values, types, cx)?;
    }
    Ok(tiles)
}

/// Makes the swatches of a tileset of values. A value that has been given a picture keeps that.
pub(super) fn read_values(tileset: &mut Tileset) {
    let bare = tileset.tiles.iter_mut().filter(|(id, tile)| (1..=limits::VALUES).contains(id) && tile.image.is_none());
    let colors = Vec::from_iter(bare.filter_map(|(&id, tile)| Some((id, COLOR.take(&mut tile.properties, |_| true)?))));
    colors.into_iter().for_each(|(id, color)| _ = tileset.set_value_color(id, color));
}

pub(super) fn put_all<'a>(tileset: &mut Draft<'a>, own: &'a Tileset, cx: &Writing) {
    TILES.put(tileset, cx.syntax, own.tiles.iter().map(|(&id, tile)| draft_tile(id, tile, own.value_color(id), cx)));
    tileset.replaces("tiles", OLD_JSON);
}

/// Each tile's id and node. Before Tiled 1.2, JSON had them in an object with the ids as names.
pub(super) fn nodes(tileset: Node<'_>) -> Result<Vec<(u32, Node<'_>)>> {
    match tileset.child("tiles").filter(|tiles| tiles.syntax() == Syntax::Json && tiles.kind() == Kind::Record) {
        Some(tiles) => tiles.children().map(|node| Ok((old_tile_id(node)?, node))).collect(),
        None => TILES.items(tileset)?.map(|node| Ok((node.require("id")?, node))).collect(),
    }
}

fn old_tile_id(node: Node) -> Result<u32> {
    u32::parse(node.mark_read().name()).ok_or_else(|| node.error(format!("{:?} is not a tile id", node.name())))
}

fn read_tile(node: Node, cx: &Reading) -> Result<TileInfo> {
    let mut tile = TileInfo::from_fields(node)?;
    let is_old_member = node.syntax() == Syntax::Json && !node.name().is_empty();
    tile.origin = if is_old_member { Origin::default() } else { node.origin() };
    read_old_class(node, &mut tile.class)?;
    tile.properties = property::read(node, cx)?;
    tile.footprint = FOOTPRINT.take(&mut tile.properties, |_| true).unwrap_or(tile.footprint);
    tile.image = image::read(node, cx)?;
    let whole = Crop::from(tile.image.as_ref().map(crate::Image::size).unwrap_or_default());
    let mut crop = whole;
    crop.read_fields(node)?;
    tile.crop = Some(crop).filter(|&crop| crop != whole && !crop.size.is_empty());
    tile.animation = FRAMES.read(node, Frame::from_fields)?;
    if node.syntax() == Syntax::Xml && node.child("animation").is_none() {
        tile.animation = animation_in_properties(&tile.properties);
    }
    tile.collision = node.child("objectgroup").map(|shapes| layer::read_objects(shapes, cx)).transpose()?.map(Box::new);
    Ok(tile)
}

/// The Mana World's way, from before the format had animations, which Tiled still reads. Delays are in 10 ms.
fn animation_in_properties(properties: &Properties) -> Vec<Frame> {
    let number = |name: &str, index: usize| {
        let value = properties.get(&format!("animation-{name}{index}"))?;
        value.as_str().map_or_else(|| value.as_int()?.try_into().ok(), u32::parse)
    };
    let frame =
        |index| Some(Frame { tile: number("frame", index)?, milliseconds: number("delay", index)?.saturating_mul(10) });
    (0..properties.0.len()).map_while(frame).collect()
}

/// A merge in version control can leave one tile in two entries, and Tiled takes from both.
fn merge_tile(earlier: &mut TileInfo, later: TileInfo) {
    later.properties.iter().for_each(|(name, value)| earlier.properties.set(name, value.clone()));
    if !later.class.is_empty() {
        earlier.class = later.class;
    }
    if later.footprint.area() > 1 {
        earlier.footprint = later.footprint;
    }
    if later.probability != 1. {
        earlier.probability = later.probability;
    }
    if later.image.is_some() {
        (earlier.image, earlier.crop) = (later.image, later.crop);
    }
    if !later.animation.is_empty() {
        earlier.animation = later.animation;
    }
    earlier.collision = later.collision.or(earlier.collision.take());
    earlier.origin = later.origin;
}

fn draft_tile<'a>(id: u32, tile: &'a TileInfo, color: Option<Color>, cx: &Writing) -> Draft<'a> {
    let mut draft = tile.to_draft("tile", cx.syntax).with_origin(tile.origin);
    draft.put_first(Draft::field("id", id));
    draft.replaces("type", &["class"]);
    if let Some(crop) = &tile.crop {
        crop.put_fields(&mut draft, crop, |_, _| true);
    }
    let footprint = Some(tile.footprint).filter(|footprint| footprint.area() > 1);
    let extras = [FOOTPRINT.draft(footprint, cx.node(tile.origin), cx), COLOR.draft(color, cx.node(tile.origin), cx)];
    property::put_with(&mut draft, &tile.properties, extras, cx);
    if let Some(picture) = &tile.image {
        image::put(&mut draft, picture, cx);
    }
    if let Some(shapes) = &tile.collision {
        draft.put(layer::draft_objects(shapes, cx));
    }
    let has_no_element = cx.node(tile.origin).is_some_and(|node| !cx.is_json() && node.child("animation").is_none());
    let implied = animation_in_properties(&tile.properties);
    if tile.animation.is_empty() && !implied.is_empty() && !cx.is_json() {
        // Without it, the properties would bring the animation back.
        draft.put(Draft::record("animation"));
    } else if !(has_no_element && tile.animation == implied) {
        FRAMES.put(&mut draft, cx.syntax, tile.animation.iter().map(|frame| frame.to_draft("frame", cx.syntax)));
    }
    draft
}

//! `<layer>`, `<objectgroup>`, `<imagelayer>` and `<group>`.

use kurbo::Vec2;

use super::extras::{CELL_SIZE, ONE_PER_CELL, RULED, SNAP, VALUES};
use super::{image, object, property, subject, tile_layer};
use crate::format::field::{Fields, fields, keywords};
use crate::format::list::List;
use crate::format::syntax::{Draft, Node, Syntax};
use crate::format::{Reading, Writing};
use crate::parallel::*;
use crate::{BlendMode, Content, DrawOrder, ImageLayer, Layer, Map, Object, ObjectLayer, Result, SharedList, limits};

const LAYERS: List = List::of(&["layer", "objectgroup", "imagelayer", "group"], "layers").even_if_empty();
const OBJECTS: List = List::of(&["object"], "objects").even_if_empty();

fields!(Layer {
    "id" => id;
    "name" => name, Always;
    "class" => class;
    "visible" => visible, InJson;
    "locked" => locked;
    "opacity" => opacity, InJson;
    "tintcolor" => tint;
    "offsetx" => offset.x;
    "offsety" => offset.y;
    "parallaxx" => parallax.x;
    "parallaxy" => parallax.y;
    "mode" => blend;
});

fields!(ObjectLayer {
    "color" => color;
    "draworder" => draw_order, InJson;
});

fields!(ImageLayer {
    "repeatx" => repeat_x;
    "repeaty" => repeat_y;
});

keywords!(DrawOrder { "topdown" => TopDown, "index" => Index });

keywords!(BlendMode {
    "normal" => Normal, "add" => Add, "multiply" => Multiply, "screen" => Screen, "overlay" => Overlay,
    "darken" => Darken, "lighten" => Lighten, "color-dodge" => ColorDodge, "color-burn" => ColorBurn,
    "hard-light" => HardLight, "soft-light" => SoftLight, "difference" => Difference, "exclusion" => Exclusion,
});

/// The layers of a map, or of a group that lies in `depth` others.
pub(super) fn read_all(owner: Node, map: &Map, cx: &Reading, depth: usize) -> Result<Vec<Layer>> {
    check_depth(depth).map_err(|cause| owner.error(cause))?;
    let read = |node: Node| {
        let kind = if node.syntax() == Syntax::Json { node.require("type")? } else { node.name().to_owned() };
        if kind == "group" {
            return read_common(node, Content::Group(read_all(node, map, cx, depth + 1)?), cx);
        }
        let layer = match kind.as_str() {
            "layer" | "tilelayer" => {
                tile_layer::read(node, map, cx).and_then(|tiles| read_common(node, Content::Tiles(tiles), cx))
            }
            "objectgroup" => read_objects(node, cx),
            "imagelayer" => read_image(node, cx),
            other => Err(node.error(format!("{other:?} is not a type of layer"))),
        };
        layer.map_err(|error| error.within(subject("layer", node)))
    };
    Vec::from_iter(LAYERS.items(owner)?).into_par_iter().map(read).collect()
}

pub(super) fn put_all<'a>(
    owner: &mut Draft<'a>,
    layers: &'a [Layer],
    map: &Map,
    cx: &'a Writing,
    depth: usize,
) -> Result<()> {
    check_depth(depth).map_err(|cause| cx.error(cause))?;
    let draft = |layer: &'a Layer| match &layer.content {
        Content::Tiles(tiles) => {
            let mut draft = draft_common(layer, "layer", cx);
            tile_layer::put(&mut draft, layer, tiles, map, cx).map(|()| draft)
        }
        Content::Objects(_) => Ok(draft_objects(layer, cx)),
        Content::Image(content) => Ok(draft_image(layer, content, cx)),
        Content::Group(layers) => {
            let mut draft = draft_common(layer, "group", cx);
            put_all(&mut draft, layers, map, cx, depth + 1).map(|()| draft)
        }
    };
    LAYERS.put(owner, cx.syntax, layers.iter().map(draft).collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn check_depth(depth: usize) -> Result<(), String> {
    let limit = limits::GROUP_NESTING;
    if depth > limit { Err(format!("the nesting depth of groups is over the limit of {limit}")) } else { Ok(()) }
}

fn read_common(node: Node, content: Content, cx: &Reading) -> Result<Layer> {
    let mut layer = Layer { properties: property::read(node, cx)?, origin: node.origin(), ..Layer::new("", content) };
    if let Content::Tiles(tiles) = &mut layer.content {
        tiles.cell_size = CELL_SIZE.take(&mut layer.properties, |_| true);
        tiles.values = VALUES.take(&mut layer.properties, |_| true);
    } else if let Content::Group(_) = layer.content {
        layer.ruled = RULED.take(&mut layer.properties, |_| true);
    } else if let Content::Objects(objects) = &mut layer.content {
        [objects.snaps, objects.one_per_cell] =
            [SNAP, ONE_PER_CELL].map(|switch| switch.take(&mut layer.properties, |_| true) == Some(true));
    }
    node.ignore(&["type", "x", "y", "width", "height"]);
    layer.read_fields(node).map(|()| layer)
}

fn draft_common<'a>(layer: &'a Layer, tag: &'a str, cx: &Writing) -> Draft<'a> {
    let mut draft = Draft::record(tag).with_origin(layer.origin);
    // Tiled ignores an image layer's offsety unless it has an offsetx.
    let is_moved = |name: &str| name.starts_with("offset") && layer.offset != Vec2::ZERO;
    layer.put_fields(&mut draft, &Layer::default(), |when, name| when.holds(cx.syntax) || is_moved(name));
    cx.hide_missing_id(&mut draft, layer.id.0);
    let shift = layer.tiles().map(|tiles| tiles.shift).unwrap_or_default();
    if cx.is_json() || shift != crate::Cell::default() {
        draft = draft.with("x", shift.x).with("y", shift.y);
    }
    if cx.is_json() {
        draft.set("type", if tag == "layer" { "tilelayer" } else { tag });
    }
    let cell_size = CELL_SIZE.draft(layer.tiles().and_then(|tiles| tiles.cell_size), cx.node(layer.origin), cx);
    let switches =
        if let Content::Objects(objects) = &layer.content { [objects.snaps, objects.one_per_cell] } else { [false; 2] };
    let [snap, one_per_cell] = [(SNAP, switches[0]), (ONE_PER_CELL, switches[1])]
        .map(|(switch, is_on)| switch.draft(is_on.then_some(true), cx.node(layer.origin), cx));
    let values = VALUES.draft(layer.tiles().and_then(|tiles| tiles.values.clone()), cx.node(layer.origin), cx);
    let ruled = RULED.draft(layer.ruled.clone(), cx.node(layer.origin), cx);
    property::put_with(&mut draft, &layer.properties, [cell_size, snap, one_per_cell, values, ruled], cx);
    draft
}

pub(super) fn read_objects(node: Node, cx: &Reading) -> Result<Layer> {
    let read_piece = |nodes: &[Node]| {
        let mut objects = Vec::with_capacity(nodes.len());
        nodes.iter().try_for_each(|&node| object::read(node, cx).map(|object| objects.push(object))).map(|()| objects)
    };
    let nodes = Vec::from_iter(OBJECTS.items(node)?);
    let pieces = nodes.par_chunks(SharedList::<Object>::PIECE).map(read_piece).collect::<Result<_>>()?;
    let content = ObjectLayer { objects: SharedList::from_pieces(pieces), ..ObjectLayer::from_fields(node)? };
    read_common(node, Content::Objects(content), cx)
}

pub(super) fn draft_objects<'a>(layer: &'a Layer, cx: &Writing) -> Draft<'a> {
    let mut draft = draft_common(layer, "objectgroup", cx);
    if let Content::Objects(content) = &layer.content {
        content.put_fields(&mut draft, &ObjectLayer::default(), |when, _| when.holds(cx.syntax));
        OBJECTS.put(&mut draft, cx.syntax, content.objects.iter().map(|object| object::draft(object, true, cx)));
    }
    draft
}

fn read_image(node: Node, cx: &Reading) -> Result<Layer> {
    let content = ImageLayer { image: image::read(node, cx)?, ..ImageLayer::from_fields(node)? };
    let mut layer = read_common(node, Content::Image(content), cx)?;
    // Before Tiled 0.15, x and y held the offset.
    if node.field("offsetx").is_none() && node.field("offsety").is_none() {
        layer.offset = Vec2::new(node.get_or_default("x")?, node.get_or_default("y")?);
    }
    Ok(layer)
}

fn draft_image<'a>(layer: &'a Layer, content: &'a ImageLayer, cx: &Writing) -> Draft<'a> {
    let mut draft = draft_common(layer, "imagelayer", cx);
    let has_old_offset = cx.node(layer.origin).is_some_and(|node| {
        ["x", "y"].into_iter().any(|name| node.get_or_default::<f64>(name).is_ok_and(|offset| offset != 0.))
    });
    if has_old_offset {
        ["offsetx", "offsety"].into_iter().for_each(|name| draft.replaces(name, &["x", "y"]));
    }
    content.put_fields(&mut draft, &ImageLayer::default(), |_, _| false);
    match &content.image {
        Some(picture) => image::put(&mut draft, picture, cx),
        None if cx.is_json() => draft.set("image", ""),
        None => {}
    }
    draft
}

//! `<object>`.

use kurbo::{Point, Size};

use super::{property, read_old_class};
use crate::format::field::{Field, Fields, When, fields, keywords};
use crate::format::list::List;
use crate::format::syntax::{Body, Draft, Kind, Node, Syntax};
use crate::format::{Reading, Writing};
use crate::{HorizontalAlign, Object, Result, Shape, Text, VerticalAlign, Warning};

const POLYGON: List = List::of(&[], "polygon").even_if_empty();
const POLYLINE: List = List::of(&[], "polyline").even_if_empty();
/// What an instance lists among its stated fields when it has a shape or tile of its own.
const SHAPE: &str = "shape";

fields!(Object {
    "id" => id;
    "name" => name, InJson;
    "type" => class, InJson;
    "x" => position.x, Always;
    "y" => position.y, Always;
    "width" => size.width, InJson;
    "height" => size.height, InJson;
    "rotation" => rotation, InJson;
    "opacity" => opacity;
    "visible" => visible, InJson;
});

fields!(Point {
    "x" => x, Always;
    "y" => y, Always;
});

fields!(Text {
    "fontfamily" => font_family;
    "wrap" => wrap;
    "color" => color;
    "bold" => bold;
    "italic" => italic;
    "underline" => underline;
    "strikeout" => strikeout;
    "kerning" => kerning;
    "halign" => horizontal;
    "valign" => vertical;
});

keywords!(HorizontalAlign { "left" => Left, "center" => Center, "right" => Right, "justify" => Justify });
keywords!(VerticalAlign { "top" => Top, "center" => Center, "bottom" => Bottom });

pub(super) fn read(node: Node, cx: &Reading) -> Result<Object> {
    let read = || {
        let template = node.field("template").filter(|reference| !matches!(reference.raw(), "\"\"" | "null"));
        let mut object = template.map_or_else(|| Ok(Object::default()), |reference| cx.instance(reference))?;
        object.origin = node.origin();
        object.read_fields(node)?;
        read_old_class(node, &mut object.class)?;
        object.properties = property::read(node, cx)?;
        let shape = read_shape(node, cx)?;
        if let Some(instance) = &mut object.instance {
            // As in Tiled, an empty name or size is no override.
            let has_size = !Size::new(node.get_or_default("width")?, node.get_or_default("height")?).is_zero_area();
            let is_stated = |name: &&str| match *name {
                "width" | "height" => has_size,
                name => node.get::<String>(name).is_ok_and(|value| value.is_some()),
            };
            instance.stated.0 =
                Object::NAMES.iter().copied().filter(is_stated).chain(shape.as_ref().map(|_| SHAPE)).collect();
            if !has_size {
                object.size = instance.template.object.size;
            }
        }
        if let Some(shape) = shape {
            object.shape = shape;
        }
        Ok(object)
    };
    read().map_err(|error: crate::Error| match node.get::<u32>("id") {
        Ok(Some(id)) => error.within(format!("object {id}")),
        _ => error.within(super::subject("object", node)),
    })
}

/// `is_placed` is false for the object of a template, which has no position.
pub(super) fn draft<'a>(object: &'a Object, is_placed: bool, cx: &Writing) -> Draft<'a> {
    let mut draft = Draft::record("object").with_origin(object.origin);
    if cx.is_unedited(object.origin) {
        return draft;
    }
    let instance = object.instance.as_ref().filter(|instance| instance.can_express(object));
    match instance {
        Some(instance) => {
            let inherited = &instance.template.object;
            let resized = |name: &str| matches!(name, "width" | "height") && object.size != inherited.size;
            let forced = |when, name: &str| {
                when == When::Always || name == "id" || resized(name) || instance.stated.0.contains(&name)
            };
            object.put_fields(&mut draft, inherited, forced);
            draft.put_after(&["id"], Draft::field("template", cx.refer(&instance.template.path)));
        }
        None => object.put_fields(&mut draft, &Object::default(), |when, _| {
            when.holds(cx.syntax) && (is_placed || when != When::Always)
        }),
    }
    draft.replaces("type", &["class"]);
    cx.hide_missing_id(&mut draft, object.id.0);
    match object.template().filter(|_| instance.is_none()) {
        Some(template) => {
            cx.warn(Warning::Detached { object: object.id });
            property::put_over(&mut draft, &object.properties, &template.object.properties, cx);
        }
        None => property::put(&mut draft, &object.properties, cx),
    }
    if states_shape(object) {
        put_shape(&mut draft, &object.shape, cx);
    }
    draft
}

/// Whether the object's shape or tile is written, rather than left to its template.
pub(super) fn states_shape(object: &Object) -> bool {
    object.instance.as_ref().is_none_or(|instance| {
        instance.shape != object.shape || instance.stated.0.contains(&SHAPE) || !instance.can_express(object)
    })
}

fn read_shape(node: Node, cx: &Reading) -> Result<Option<Shape>> {
    let is_json = node.syntax() == Syntax::Json;
    let mut shape = None;
    for child in node.children().filter(|child| is_json || child.kind() == Kind::Record) {
        let flag = |shape| Ok::<_, crate::Error>((!is_json || child.parse()? == Some(true)).then_some(shape));
        let points = |list: &List| if is_json { list.read(node, Point::from_fields) } else { read_points(child) };
        let found = match child.name() {
            _ if is_json && child.raw() == "null" => continue,
            "ellipse" => flag(Shape::Ellipse)?,
            "capsule" => flag(Shape::Capsule)?,
            "point" => flag(Shape::Point)?,
            "polygon" => Some(Shape::Polygon(points(&POLYGON)?)),
            "polyline" => Some(Shape::Polyline(points(&POLYLINE)?)),
            "text" => {
                // Qt writes -1 for a font that is sized in points.
                let pixel_size = child.get_or_default::<Option<u32>>("pixelsize")?.unwrap_or(Text::PIXEL_SIZE);
                let words = child.child(if is_json { "text" } else { "" }).map(Node::text).transpose()?;
                Some(Shape::Text(Box::new(Text {
                    text: words.unwrap_or_default().into(),
                    pixel_size,
                    ..Text::from_fields(child)?
                })))
            }
            _ => continue,
        };
        child.mark_read();
        shape = found.or(shape);
    }
    Ok(node.get("gid")?.and_then(|gid| cx.gids.tile(gid)).map(Shape::Tile).or(shape))
}

fn read_points(element: Node) -> Result<Vec<Point>> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Point::new(f64::parse(x)?, f64::parse(y)?)));
    let fault = |pair| element.error(format!("each point must be two finite numbers such as 3,-4.5, not {pair:?}"));
    element
        .get_or_default::<String>("points")?
        .split_whitespace()
        .map(|pair| point(pair).ok_or_else(|| fault(pair.to_owned())))
        .collect()
}

fn put_shape<'a>(draft: &mut Draft<'a>, shape: &'a Shape, cx: &Writing) {
    let flag = |name| if cx.is_json() { Draft::field(name, true) } else { Draft::record(name) };
    let mut put_points = |list: &List, name, points: &'a [Point]| match points.iter().find(|point| !point.is_finite()) {
        // JSON, and an unsound point in any syntax, go by way of fields, which the printer checks.
        None if !cx.is_json() => {
            let pairs = Vec::from_iter(points.iter().map(|point| format!("{},{}", point.x, point.y)));
            draft.put(Draft::record(name).with("points", pairs.join(" ")));
        }
        _ => list.put(draft, cx.syntax, points.iter().map(|point| point.to_draft(name, cx.syntax))),
    };
    match shape {
        Shape::Rectangle => {}
        Shape::Polygon(points) => put_points(&POLYGON, "polygon", points),
        Shape::Polyline(points) => put_points(&POLYLINE, "polyline", points),
        Shape::Ellipse => draft.put(flag("ellipse")),
        Shape::Capsule => draft.put(flag("capsule")),
        Shape::Point => draft.put(flag("point")),
        Shape::Tile(tile) => {
            draft.put_after(&["id", "template", "name", "type"], Draft::field("gid", cx.gids.gid(Some(*tile))))
        }
        Shape::Text(text) => {
            let mut element = text.to_draft("text", cx.syntax);
            if text.pixel_size != Text::PIXEL_SIZE {
                element.put_after(&["fontfamily"], Draft::field("pixelsize", text.pixel_size));
            }
            element.put(if cx.is_json() {
                Draft::field("text", text.text.as_str())
            } else {
                Draft::new("", Body::Text(text.text.as_str().into()))
            });
            draft.put(element);
        }
    }
}

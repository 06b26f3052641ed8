//! Values as a designer would say them.

use std::path::PathBuf;

use kurbo::{Point, Size, Vec2};

use crate::model::{Instance, Property};
use crate::*;

pub(super) trait Words {
    /// `None` for what is too large to say.
    fn words(&self) -> Option<String> {
        None
    }
}

macro_rules! words {
    ($($($type:ty),+ => |$value:ident| $words:expr;)*) => {$($(
        impl Words for $type {
            fn words(&self) -> Option<String> {
                let $value = self;
                $words.into()
            }
        }
    )+)*};
}

words! {
    bool, u32, f64, Color, Extent, Cell => |value| value.to_string();
    String => |text| format!("{text:?}");
    PathBuf => |path| path.file_name().unwrap_or_default().display().to_string();
    Point, Vec2 => |point| format!("{},{}", point.x, point.y);
    Size => |size| format!("{}x{}", size.width, size.height);
    Orientation, Wrap, RenderOrder, BlendMode, DrawOrder, Alignment, RenderSize, FillMode, WangKind, Crop =>
        |value| format!("{value:?}");
    Image => |image| image.path().map_or(Some("embedded".into()), |path| path.to_path_buf().words());
    Box<Instance> => |instance| instance.template.path.words();
    Property => |property| property.value.words();
    WorldMap => |map| map.position.words().map(|place| format!("at {place}"));
    WangTile => |tile| format!("{:?}", tile.marks);
    WangSet, RuleSet, Ruled, Box<Layer> => |_value| "present".to_owned();
    Value => |value| match value.stored() {
        Value::String(text) | Value::Unreadable { text, .. } => text.words(),
        Value::Int(number) => Some(number.to_string()),
        Value::Float(number) => Some(format!("{number:?}")),
        Value::Bool(truth) => truth.words(),
        Value::Color(color) => color.words(),
        Value::File(path) => path.words(),
        Value::Object(id) => Some(format!("object {}", id.0)),
        Value::List(items) => Some(format!("[{}]", Vec::from_iter(items.iter().filter_map(Words::words)).join(", "))),
        other => Some(format!("a {}", other.custom_type())),
    };
    Shape => |shape| match shape {
        Shape::Tile(tile) => format!("tile {}", tile.id()),
        Shape::Text(text) => format!("the text {:?}", text.text),
        Shape::Polygon(points) | Shape::Polyline(points) => format!("a line of {} points", points.len()),
        other => format!("{other:?}").to_lowercase(),
    };
}

impl<T: Words> Words for Option<T> {
    fn words(&self) -> Option<String> {
        self.as_ref().map_or(Some("none".into()), Words::words)
    }
}

impl<T> Words for Vec<T> {}
impl Words for MarkingGrid {}
impl Words for Transformations {}
impl Words for crate::model::Export {}

/// "1 cell", or "2 cells".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

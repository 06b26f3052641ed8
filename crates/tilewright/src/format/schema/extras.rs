//! What Tiled's format lacks. Each is a string property whose name begins with `tilewright.`, which Tiled keeps.
//!
//! In the model they are fields, and not among the user's properties. One that cannot be read stays there, with a warning.

use crate::format::Writing;
use crate::format::syntax::{Draft, Node};
use crate::{Color, Extent, HexTop, Point, Properties, RuleSet, Ruled, Wrap, limits};

/// A property, and how its text is read and written.
pub(super) struct Extra<T> {
    name: &'static str,
    parse: fn(&str) -> Option<T>,
    print: fn(T) -> String,
}

const WRAPS: [(Wrap, &str); 4] =
    [(Wrap::NONE, "none"), (Wrap::EAST_WEST, "x"), (Wrap::NORTH_SOUTH, "y"), (Wrap::BOTH, "xy")];
const TOPS: [(HexTop, &str); 2] = [(HexTop::Flat, "flat"), (HexTop::Pointy, "pointy")];

pub(super) const WRAP: Extra<Wrap> =
    Extra { name: "tilewright.wrap", parse: |text| by_word(&WRAPS, text), print: |wrap| word(&WRAPS, wrap).into() };

pub(super) const HEXAGONS: Extra<(HexTop, u32)> = Extra {
    name: "tilewright.hexagons",
    parse: |text| text.split_once(' ').and_then(|(top, side)| Some((by_word(&TOPS, top)?, side.trim().parse().ok()?))),
    print: |(top, side)| format!("{} {side}", word(&TOPS, top)),
};

pub(super) const CELL_SIZE: Extra<Extent> =
    Extra { name: "tilewright.cell-size", parse: |text| size(text, limits::TILE_SIDE), print: |size| size.to_string() };

pub(super) const FOOTPRINT: Extra<Extent> = Extra {
    name: "tilewright.footprint",
    parse: |text| size(text, limits::FOOTPRINT_SIDE),
    print: |size| size.to_string(),
};

/// On a layer.
pub(super) const VALUES: Extra<String> =
    Extra { name: "tilewright.values", parse: |text| Some(text.into()), print: |name| name };

/// On a tileset of values, and on each of them.
pub(super) const SWATCH: Extra<Vec<Point>> = Extra {
    name: "tilewright.swatch",
    parse: |text| {
        let corner =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
        let corners = text.split_whitespace().map(|pair| corner(pair).filter(|corner| corner.is_finite()));
        corners.collect::<Option<Vec<_>>>().filter(|corners| (3..=8).contains(&corners.len()))
    },
    print: |corners| Vec::from_iter(corners.iter().map(|corner| format!("{},{}", corner.x, corner.y))).join(" "),
};
pub(super) const COLOR: Extra<Color> =
    Extra { name: "tilewright.color", parse: Color::from_hex, print: |color| color.to_string() };

pub(super) const RULES: Extra<Vec<RuleSet>> = Extra {
    name: "tilewright.rules",
    parse: |text| serde_json::from_str(text).ok(),
    // A line for each set, group and rule. Within a name, the quotes would be escaped.
    print: |sets| serde_json::to_string(&sets).unwrap_or_default().replace(r#"{"id":"#, "\n{\"id\":"),
};

pub(super) const RULED: Extra<Ruled> = Extra {
    name: "tilewright.ruled",
    parse: |text| serde_json::from_str(text).ok(),
    print: |ruled| serde_json::to_string(&ruled).unwrap_or_default(),
};

pub(super) const SNAP: Extra<bool> = switch("tilewright.snap");
pub(super) const ONE_PER_CELL: Extra<bool> = switch("tilewright.one-per-cell");

const fn switch(name: &'static str) -> Extra<bool> {
    Extra { name, parse: |text| by_word(&[(true, "true"), (false, "false")], text), print: |is_on| is_on.to_string() }
}

/// The names of them all, each with an example of its value.
pub(crate) const EXAMPLES: [(&str, &str); 11] = [
    (VALUES.name, "the name of a tileset"),
    (SWATCH.name, "0,0 16,0 16,16 0,16"),
    (COLOR.name, "#b1824c"),
    (RULES.name, "the editor writes"),
    (RULED.name, r#"{"source":1,"rules":7}"#),
    (SNAP.name, "true"),
    (ONE_PER_CELL.name, "true"),
    (WRAP.name, "x, y or xy"),
    (HEXAGONS.name, "flat 16"),
    (CELL_SIZE.name, "32x32"),
    (FOOTPRINT.name, "2x3"),
];

/// The names and texts of those that a game's loader may want from a map.
pub(crate) fn of_map(map: &crate::Map) -> Vec<(&'static str, String)> {
    let hexagons =
        if let crate::Orientation::HexDiamond { top, side } = map.orientation { Some((top, side)) } else { None };
    HEXAGONS.pair(hexagons).chain(WRAP.pair(Some(map.wrap).filter(|&wrap| wrap != Wrap::NONE))).collect()
}

/// Likewise for a layer.
pub(crate) fn of_layer(layer: &crate::Layer) -> Vec<(&'static str, String)> {
    let tiles = layer.tiles();
    CELL_SIZE
        .pair(tiles.and_then(|it| it.cell_size))
        .chain(VALUES.pair(tiles.and_then(|it| it.values.clone())))
        .collect()
}

impl<T> Extra<T> {
    fn pair(&self, value: Option<T>) -> std::option::IntoIter<(&'static str, String)> {
        value.map(|value| (self.name, (self.print)(value))).into_iter()
    }

    /// Takes it out of `properties`, if it is there and can be read.
    pub(super) fn take(&self, properties: &mut Properties, is_sound: impl Fn(&T) -> bool) -> Option<T> {
        let stored = properties.get(self.name)?;
        let text = stored.as_bool().map(|is_on| if is_on { "true" } else { "false" }).or(stored.as_str())?;
        let value = (self.parse)(text.trim()).filter(is_sound)?;
        properties.remove(self.name).map(|_| value)
    }

    /// Its draft, if it has a value. `owner` is the node that held it, in a file that is being patched.
    pub(super) fn draft<'a>(&self, value: Option<T>, owner: Option<Node>, cx: &Writing) -> Option<Draft<'a>> {
        let is_it =
            |node: &Node| node.field("name").is_some_and(|name| name.text().is_ok_and(|name| name == self.name));
        let text = (self.print)(value?);
        let stored = owner.and_then(|owner| owner.child("properties")?.children().filter(is_it).last());
        let mut draft =
            Draft::record("property").with_origin(stored.map(Node::origin).unwrap_or_default()).with("name", self.name);
        if cx.is_json() {
            draft.set("type", "string");
        }
        Some(super::property::with_text(draft, text.into(), cx))
    }
}

fn by_word<T: Copy>(words: &[(T, &str)], text: &str) -> Option<T> {
    words.iter().find(|(_, word)| word.eq_ignore_ascii_case(text)).map(|&(value, _)| value)
}

fn word<T: PartialEq>(words: &[(T, &'static str)], value: T) -> &'static str {
    words.iter().find(|(known, _)| *known == value).map_or("", |&(_, word)| word)
}

fn size(text: &str, limit: u32) -> Option<Extent> {
    text.parse().ok().filter(|size: &Extent| !size.is_empty() && size.width.max(size.height) <= limit)
}

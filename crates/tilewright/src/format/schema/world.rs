//! `.world` files.

use std::path::PathBuf;

use kurbo::{Point, Size};
use regex_lite::Regex;

use super::property;
use crate::format::field::{Fields, fields};
use crate::format::list::List;
use crate::format::syntax::{Draft, Node};
use crate::format::{Reading, Source, Stored, Writing, locate};
use crate::{Result, World, WorldMap, WorldPattern};

const MAPS: List = List::of(&[], "maps");
const PATTERNS: List = List::of(&[], "patterns");

fields!(World {
    "onlyShowAdjacentMaps" => only_show_adjacent, Always;
});

fields!(WorldMap {
    "x" => position.x, Always;
    "y" => position.y, Always;
    "width" => size.width;
    "height" => size.height;
});

fields!(WorldPattern {
    "regexp" => regexp, Always;
    "multiplierX" => multiplier.x;
    "multiplierY" => multiplier.y;
    "offsetX" => offset.x;
    "offsetY" => offset.y;
    "mapWidth" => map_size.width;
    "mapHeight" => map_size.height;
});

impl Stored for World {
    const KIND: &str = "world";
    const XML_EXTENSIONS: &[&str] = &[];
    const JSON_EXTENSIONS: &[&str] = &["world"];

    fn read(root: Node, cx: &mut Reading) -> Result<Self> {
        let mut world = Self { properties: property::read(root, cx)?, ..Self::from_fields(root)? };
        world.maps = MAPS.read(root, |node| {
            Ok(WorldMap {
                path: cx.resolve(&node.require::<String>("fileName")?),
                origin: node.origin(),
                ..WorldMap::from_fields(node)?
            })
        })?;
        for node in PATTERNS.items(root)? {
            let pattern = WorldPattern::from_fields(node)?;
            let files =
                cx.loader.list(cx.folder()).map_err(|cause| node.error(format!("cannot list the folder: {cause}")))?;
            world.matched.0.extend(matches(&pattern, files).map_err(|cause| node.error(cause))?);
            world.patterns.push(pattern);
        }
        Ok(world)
    }

    fn draft<'a>(&'a self, cx: &'a Writing) -> Result<Draft<'a>> {
        // Patterns look only in the world's own folder, so from another the maps that they found must be listed.
        let left_behind = self.matched.0.iter().filter(|map| locate(&map.path).parent() != Some(cx.folder()));
        let map = |map: &'a WorldMap| {
            map.to_draft("", cx.syntax).with_origin(map.origin).with("fileName", cx.refer(&map.path))
        };
        let mut draft = self.to_draft("", cx.syntax).with("type", Self::KIND);
        MAPS.put(&mut draft, cx.syntax, self.maps.iter().chain(left_behind).map(map));
        PATTERNS.put(&mut draft, cx.syntax, self.patterns.iter().map(|pattern| pattern.to_draft("", cx.syntax)));
        property::put(&mut draft, &self.properties, cx);
        Ok(draft)
    }

    fn source(&self) -> &Source<Self> {
        &self.source
    }

    fn source_mut(&mut self) -> &mut Source<Self> {
        &mut self.source
    }
}

fn matches(pattern: &WorldPattern, files: Vec<PathBuf>) -> Result<Vec<WorldMap>, String> {
    let regex = Regex::new(&pattern.regexp).map_err(|cause| format!("regexp is not understood: {cause}"))?;
    if regex.captures_len() != 3 {
        return Err("regexp must capture two numbers".into());
    }
    let side = |stated: f64, multiplier: f64| if stated == 0. { multiplier.abs() } else { stated };
    let size = Size::new(
        side(pattern.map_size.width, pattern.multiplier.x),
        side(pattern.map_size.height, pattern.multiplier.y),
    );
    let place = |path: PathBuf| {
        let captures = regex.captures(path.file_name()?.to_str()?)?;
        let number =
            |group| f64::from(captures.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).unwrap_or(0));
        let position = Point::new(number(1) * pattern.multiplier.x, number(2) * pattern.multiplier.y) + pattern.offset;
        Some(WorldMap { size, ..WorldMap::new(path, position) })
    };
    Ok(files.into_iter().filter_map(place).collect())
}

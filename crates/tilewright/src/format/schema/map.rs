//! `<map>`.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{layer, property, settings, stamp, tilesets};
use crate::format::cells::Gids;
use crate::format::field::{Fields, fields, keywords};
use crate::format::syntax::{Draft, Node};
use crate::format::{Origin, Reading, Source, Stored, Writing};
use crate::model::Aside;
use crate::{Layer, Map, Object, Orientation, Project, RenderOrder, Result, Stagger, limits};

fields!(Map {
    "tiledversion" => tiled_version;
    "class" => class;
    "renderorder" => render_order, Always;
    "compressionlevel" => compression_level, InJson;
    "width" => size.width, Always;
    "height" => size.height, Always;
    "tilewidth" => cell_size.width, Always;
    "tileheight" => cell_size.height, Always;
    "infinite" => infinite, Always;
    "parallaxoriginx" => parallax_origin.x;
    "parallaxoriginy" => parallax_origin.y;
    "backgroundcolor" => background;
    "nextlayerid" => next_layer_id, Always;
    "nextobjectid" => next_object_id, Always;
});

keywords!(RenderOrder { "right-down" => RightDown, "right-up" => RightUp, "left-down" => LeftDown, "left-up" => LeftUp });

impl Stored for Map {
    const KIND: &str = "map";
    const XML_EXTENSIONS: &[&str] = &["tmx", "xml"];
    const JSON_EXTENSIONS: &[&str] = &["tmj", "json"];

    fn read(root: Node, cx: &mut Reading) -> Result<Self> {
        let mut map = Self::from_fields(root)?;
        map.orientation = read_orientation(root)?;
        check(&map).map_err(|cause| root.error(cause))?;
        (map.chunk_size, map.export) = settings::read(root, cx)?;
        map.project = Aside(cx.loader.project.clone());
        map.properties = property::read(root, cx)?;
        map.tilesets = tilesets::read(tilesets::OF_MAP.items(root)?, root, cx)?;
        map.layers = layer::read_all(root, &map, cx, 0)?;
        fill_in_ids(&mut map);
        Ok(map)
    }

    fn draft<'a>(&'a self, cx: &'a Writing) -> Result<Draft<'a>> {
        check(self).map_err(|cause| cx.error(cause))?;
        let mut draft = self.to_draft(Self::KIND, cx.syntax);
        stamp(&mut draft, Self::KIND, cx);
        put_orientation(&mut draft, self.orientation);
        settings::put(&mut draft, self.chunk_size, &self.export, cx);
        property::put(&mut draft, &self.properties, cx);
        tilesets::OF_MAP.put(&mut draft, cx.syntax, tilesets::drafts(&self.tilesets, cx)?);
        layer::put_all(&mut draft, &self.layers, self, cx, 0)?;
        Ok(draft)
    }

    fn source(&self) -> &Source<Self> {
        &self.source
    }

    fn source_mut(&mut self) -> &mut Source<Self> {
        &mut self.source
    }

    fn gids(&self) -> Result<Gids, String> {
        let in_cells = self.all_layers().filter_map(Layer::tiles).flat_map(|tiles| tiles.cells.values().flatten());
        let in_objects = self.objects().filter(|object| super::object::states_shape(object)).filter_map(Object::tile);
        Gids::assign(&self.tilesets, in_cells.chain(in_objects))
    }

    fn unedited_objects(&self, unedited: &Self) -> Vec<Origin> {
        let mut same: FxHashMap<_, _> = unedited.objects().map(|object| (object.origin.0, object)).collect();
        for object in self.objects() {
            if same.get(&object.origin.0).is_some_and(|&old| !std::ptr::eq(old, object) && old != object) {
                same.remove(&object.origin.0);
            }
        }
        same.into_keys().map(Aside).collect()
    }

    fn project(&self) -> Option<Arc<Project>> {
        self.project.0.clone()
    }
}

fn check(map: &Map) -> Result<(), String> {
    let (cell, side) = (map.cell_size, limits::TILE_SIDE);
    if cell.is_empty() || cell.width.max(cell.height) > side {
        Err(format!("tilewidth and tileheight must be positive and at most {side}, not {cell}"))
    } else if !map.grid().is_sound() {
        Err("the grid's cells have no area, given their size and skew".into())
    } else if map.infinite {
        Ok(())
    } else {
        super::tile_layer::check_size(map.size)
    }
}

fn read_orientation(root: Node) -> Result<Orientation> {
    let is = |name: &str, word: &str, default: &str| match root.get::<String>(name)? {
        Some(other) if other != word && other != default => {
            Err(root.error(format!("{name} must be {word} or {default}, not {other:?}")))
        }
        stated => Ok(stated.is_some_and(|stated| stated == word)),
    };
    let stagger = match (is("staggeraxis", "x", "y")?, is("staggerindex", "even", "odd")?) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let all = [
        Orientation::Orthogonal,
        Orientation::Isometric,
        Orientation::Staggered(stagger),
        Orientation::Hexagonal { stagger, side: root.get_or_default("hexsidelength")? },
        Orientation::Oblique { skew_x: root.get_or_default("skewx")?, skew_y: root.get_or_default("skewy")? },
    ];
    let name: String = root.require("orientation")?;
    let fault =
        || root.error(format!("orientation must be one of {}, not {name:?}", all.map(Orientation::name).join(", ")));
    all.into_iter().find(|orientation| orientation.name() == name).ok_or_else(fault)
}

fn put_orientation(draft: &mut Draft, orientation: Orientation) {
    draft.put_after(&["version", "tiledversion", "class"], Draft::field("orientation", orientation.name()));
    let mut put = |field| draft.put_after(&["infinite", "hexsidelength", "skewx", "staggeraxis"], field);
    match orientation {
        Orientation::Hexagonal { side, .. } => put(Draft::field("hexsidelength", side)),
        Orientation::Oblique { skew_x, skew_y } => {
            put(Draft::field("skewx", skew_x));
            put(Draft::field("skewy", skew_y));
        }
        _ => {}
    }
    if let Some(stagger) = orientation.stagger() {
        put(Draft::field("staggeraxis", if stagger.shifts_rows() { "y" } else { "x" }));
        put(Draft::field("staggerindex", if stagger.shifts_odd() { "odd" } else { "even" }));
    }
}

/// Old files have no ids. Taking the lowest free ones gives the same again after things are added.
fn fill_in_ids(map: &mut Map) {
    let free = |taken: FxHashSet<u32>| (1..).filter(move |id| !taken.contains(id));
    let mut layer_ids = free(map.all_layers().map(|layer| layer.id.0).collect());
    let mut object_ids =
        map.objects().any(|object| object.id.0 == 0).then(|| free(map.objects().map(|object| object.id.0).collect()));
    let fill_in = |id: &mut u32, free: &mut dyn Iterator<Item = u32>| {
        *id = Some(*id).filter(|&id| id > 0).or_else(|| free.next()).unwrap_or(0)
    };
    for layer in &mut map.layers {
        layer.visit_mut(&mut |layer| {
            fill_in(&mut layer.id.0, &mut layer_ids);
            if let (Some(objects), Some(ids)) = (layer.objects_mut(), &mut object_ids) {
                objects.iter_mut().for_each(|object| fill_in(&mut object.id.0, ids));
            }
        });
    }
    let past = |next: u32, id: u32| next.max(id.saturating_add(1));
    map.next_layer_id = map.all_layers().map(|layer| layer.id.0).fold(map.next_layer_id.max(1), past);
    map.next_object_id = map.objects().map(|object| object.id.0).fold(map.next_object_id.max(1), past);
}

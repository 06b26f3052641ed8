//! What is read of LDtk's JSON. A member that some versions lack has a default.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Loader, Result};

pub(super) fn read_project(loader: &Loader, path: &Path) -> Result<Project> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        json_version: Option<String>,
    }
    let text = loader.text(path)?;
    let project = read::<Project>(path, &text);
    let stated = match &project {
        Ok(project) => Some(project.json_version.clone()),
        Err(_) => read::<Versioned>(path, &text)?.json_version,
    };
    match stated {
        None => Err(Error::new(path, "this is not an LDtk project: it has no jsonVersion")),
        Some(old) if version(&old) < (0, 9) => {
            Err(Error::new(path, format!("it is of LDtk {old}; save it with LDtk 0.9 or later first")))
        }
        Some(_) => project,
    }
}

pub(super) fn read<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|fault| {
        let (message, place) = (fault.to_string(), (fault.line(), fault.column()));
        Error::at(path, place, message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    })
}

pub(super) fn version(text: &str) -> (u32, u32) {
    let mut numbers = text.split('.').map(|number| number.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

fn one() -> f64 {
    1.
}

fn yes() -> bool {
    true
}

macro_rules! records {
    ($($name:ident { $($(#[$option:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$option])* pub(super) $field: $type,)* }
    )*};
}

records! {
    Project {
        json_version: String,
        default_grid_size: u32,
        defs: Definitions,
        #[serde(default)] worlds: Vec<World>,
        // The one world of most projects.
        world_layout: Option<String>,
        levels: Vec<Level>,
    }
    World {
        identifier: String,
        world_layout: Option<String>,
        levels: Vec<Level>,
    }
    Definitions {
        layers: Vec<LayerDef>,
        entities: Vec<EntityDef>,
        tilesets: Vec<TilesetDef>,
        enums: Vec<EnumDef>,
        #[serde(default)] external_enums: Vec<EnumDef>,
    }
    LayerDef {
        identifier: String,
        uid: u32,
        #[serde(rename = "type")] kind: LayerKind,
        grid_size: u32,
        #[serde(default)] parallax_factor_x: f64,
        #[serde(default)] parallax_factor_y: f64,
        #[serde(default)] parallax_scaling: bool,
        #[serde(default)] tile_pivot_x: f64,
        #[serde(default)] tile_pivot_y: f64,
        #[serde(default)] int_grid_values: Vec<ValueDef>,
        #[serde(default)] int_grid_values_groups: Vec<ValueGroup>,
        #[serde(default)] auto_rule_groups: Vec<RuleGroup>,
        auto_source_layer_def_uid: Option<u32>,
        auto_tiles_killed_by_other_layer_uid: Option<u32>,
        tileset_def_uid: Option<u32>,
        auto_tileset_def_uid: Option<u32>,
        biome_field_uid: Option<u32>,
    }
    ValueDef {
        value: u32,
        identifier: Option<String>,
        color: String,
        tile: Option<Value>,
        #[serde(default)] group_uid: u32,
    }
    ValueGroup {
        uid: u32,
        identifier: Option<String>,
    }
    RuleGroup {
        uid: u32,
        name: String,
        active: bool,
        #[serde(default)] is_optional: bool,
        rules: Vec<Rule>,
        #[serde(default)] required_biome_values: Vec<String>,
        #[serde(default)] biome_requirement_mode: u8,
    }
    Rule {
        uid: u32,
        active: bool,
        size: u16,
        pattern: Vec<i32>,
        #[serde(default)] tile_rects_ids: Vec<Vec<u32>>,
        tile_ids: Option<Vec<u32>>,
        tile_mode: String,
        #[serde(default = "one")] alpha: f64,
        chance: f64,
        break_on_match: bool,
        flip_x: bool,
        flip_y: bool,
        x_modulo: u16,
        y_modulo: u16,
        #[serde(default)] x_offset: i32,
        #[serde(default)] y_offset: i32,
        checker: String,
        #[serde(default)] tile_x_offset: i32,
        #[serde(default)] tile_y_offset: i32,
        #[serde(default)] tile_random_x_min: i32,
        #[serde(default)] tile_random_x_max: i32,
        #[serde(default)] tile_random_y_min: i32,
        #[serde(default)] tile_random_y_max: i32,
        pivot_x: f64,
        pivot_y: f64,
        out_of_bounds_value: Option<u32>,
        perlin_active: bool,
        perlin_seed: f64,
        perlin_scale: f64,
        perlin_octaves: f64,
    }
    TilesetDef {
        identifier: String,
        uid: u32,
        rel_path: Option<String>,
        px_wid: u32,
        px_hei: u32,
        tile_grid_size: u32,
        spacing: u32,
        padding: u32,
        #[serde(default)] enum_tags: Vec<Tag>,
        #[serde(default)] custom_data: Vec<TileData>,
    }
    Tag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }
    TileData {
        tile_id: u32,
        data: String,
    }
    EntityDef {
        identifier: String,
        uid: u32,
        #[serde(default)] tags: Vec<String>,
        color: String,
        #[serde(default)] hollow: bool,
        render_mode: String,
        tile_render_mode: Option<String>,
        #[serde(default = "one")] tile_opacity: f64,
        #[serde(default)] max_count: u32,
        pivot_x: f64,
        pivot_y: f64,
        field_defs: Vec<FieldDef>,
    }
    FieldDef {
        identifier: String,
        #[serde(rename = "__type")] kind: String,
        default_override: Option<Parameters>,
        min: Option<f64>,
        max: Option<f64>,
        regex: Option<String>,
    }
    Parameters {
        #[serde(default)] params: Vec<Value>,
    }
    EnumDef {
        identifier: String,
        values: Vec<EnumValue>,
        icon_tileset_uid: Option<u32>,
        external_rel_path: Option<String>,
    }
    EnumValue {
        id: String,
    }
    Level {
        identifier: String,
        #[serde(default)] iid: String,
        world_x: i32,
        world_y: i32,
        #[serde(default)] world_depth: i32,
        px_wid: u32,
        px_hei: u32,
        #[serde(rename = "__bgColor")] color: String,
        bg_rel_path: Option<String>,
        bg_pos: Option<String>,
        #[serde(rename = "__bgPos")] placing: Option<Placing>,
        external_rel_path: Option<String>,
        #[serde(default)] field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
    }
    Placing {
        top_left_px: [f64; 2],
        scale: [f64; 2],
        crop_rect: [f64; 4],
    }
    Layer {
        layer_def_uid: u32,
        #[serde(rename = "__cWid")] columns: u32,
        #[serde(rename = "__cHei")] rows: u32,
        #[serde(rename = "__opacity")] opacity: f64,
        #[serde(rename = "__pxTotalOffsetX")] offset_x: i32,
        #[serde(rename = "__pxTotalOffsetY")] offset_y: i32,
        #[serde(rename = "__tilesetDefUid")] tileset: Option<u32>,
        #[serde(default = "yes")] visible: bool,
        #[serde(default)] optional_rules: Vec<u32>,
        seed: u32,
        int_grid_csv: Vec<u32>,
        auto_layer_tiles: Vec<Tile>,
        grid_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }
    Tile {
        px: [i32; 2],
        src: [i32; 2],
        f: u8,
        // From a rule, its uid and the index of its cell.
        #[serde(default)] d: Vec<u32>,
        #[serde(default = "one")] a: f64,
    }
    Entity {
        def_uid: u32,
        #[serde(default)] iid: String,
        px: [f64; 2],
        width: f64,
        height: f64,
        #[serde(rename = "__pivot")] pivot: [f64; 2],
        #[serde(rename = "__tile")] tile: Option<TileRect>,
        field_instances: Vec<Field>,
    }
    TileRect {
        tileset_uid: u32,
        #[serde(default)] x: u32,
        #[serde(default)] y: u32,
        #[serde(default)] w: u32,
        #[serde(default)] h: u32,
        // Those four, before 1.0.
        src_rect: Option<[u32; 4]>,
    }
    Field {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] kind: String,
        #[serde(rename = "__value")] value: Value,
        def_uid: u32,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

impl Level {
    /// From the bottom up.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.layer_instances.iter().flatten().rev()
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.layers().flat_map(|layer| &layer.entity_instances)
    }
}

impl LayerDef {
    /// The uid of the layer that its rules read, if it can have any.
    pub(super) fn source(&self) -> Option<u32> {
        match self.kind {
            LayerKind::IntGrid => Some(self.uid),
            LayerKind::AutoLayer => self.auto_source_layer_def_uid,
            _ => None,
        }
    }
}

impl Definitions {
    pub(super) fn layer(&self, uid: u32) -> Option<&LayerDef> {
        self.layers.iter().find(|def| def.uid == uid)
    }

    pub(super) fn entity(&self, uid: u32) -> Option<&EntityDef> {
        self.entities.iter().find(|def| def.uid == uid)
    }

    pub(super) fn tileset(&self, uid: u32) -> Option<&TilesetDef> {
        self.tilesets.iter().find(|def| def.uid == uid)
    }
}

//! The options of `path` that say what is in the way.

use std::ops::RangeInclusive;

use clap::Args;
use tilewright::conventions::COST;
use tilewright::{Layer, Map, Moves, Navigator, Passage, TileRef, Value};

#[derive(Args, Clone)]
#[command(next_help_heading = "What is in the way (with none of --solid-*: what is solid or a hazard in play)")]
pub(super) struct Solidity {
    /// Every tile or object of this layer is solid; may be repeated
    #[arg(long, value_name = "NAME")]
    solid_layer: Vec<String>,
    /// The tiles with these ids, in any tileset, are solid, as in 3-11,15
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_ids)]
    solid_tiles: Vec<RangeInclusive<u32>>,
    /// Tiles and objects for which this property, or that of their layer, is true are solid; may be repeated
    #[arg(long, value_name = "NAME")]
    solid_property: Vec<String>,
    /// Tiles that have collision shapes are solid
    #[arg(long)]
    solid_shapes: bool,
    /// The property of a tile, or of its layer, that says what it costs to enter
    #[arg(long, value_name = "NAME", default_value = COST)]
    cost_property: String,
}

impl Solidity {
    pub(super) fn navigator(&self, map: &Map, moves: Moves) -> Navigator {
        let (for_tiles, for_objects) = (self.clone(), self.clone());
        Navigator::new(map, moves, move |tile| for_tiles.passage(tile)).with_objects(map, move |object| {
            match for_objects.is_default() {
                true => object.obstacle(),
                false => for_objects.is_named(object.layer, |name| object.is(name)).into(),
            }
        })
    }

    fn is_default(&self) -> bool {
        self.solid_layer.is_empty()
            && self.solid_tiles.is_empty()
            && self.solid_property.is_empty()
            && !self.solid_shapes
    }

    /// Whether an option names a tile or an object of `layer`, which `is` what its properties say.
    fn is_named(&self, layer: &Layer, is: impl Fn(&str) -> bool) -> bool {
        self.solid_layer.iter().any(|name| super::filter::same(name, &layer.name))
            || self.solid_property.iter().any(|name| is(name))
    }

    fn passage(&self, tile: &TileRef) -> Passage {
        let is_solid = self.is_named(tile.layer, |name| tile.is(name))
            || self.solid_tiles.iter().any(|ids| ids.contains(&tile.id()))
            || (self.solid_shapes && tile.has_shapes())
            || (self.is_default() && tile.passage() == Passage::Blocked);
        let cost = tile.property(&self.cost_property).and_then(Value::to_number);
        cost.filter(|_| !is_solid).map_or(is_solid.into(), Passage::Cost)
    }

    /// A warning for each option that applies to nothing, as after a slip of the keys.
    pub(super) fn idle_options(&self, map: &Map) -> Vec<String> {
        let tilesets = || map.tilesets.iter().map(|(_, tileset)| tileset);
        let is_known = |name: &str| {
            tilesets().flat_map(|tileset| tileset.tiles.values()).any(|info| info.properties.get(name).is_some())
                || map.all_layers().any(|layer| layer.properties.get(name).is_some())
                || map.objects().any(|object| map.property_of(object, name).is_some())
        };
        let names = self.solid_property.iter().chain(Some(&self.cost_property).filter(|name| *name != COST));
        let ids = self
            .solid_tiles
            .iter()
            .filter(|ids| !tilesets().flat_map(|tileset| tileset.ids()).any(|id| ids.contains(&id)));
        let names = names.filter(|name| !is_known(name)).map(|name| format!("nothing has the property {name:?}"));
        names.chain(ids.map(|ids| format!("no tileset has a tile from {} to {}", ids.start(), ids.end()))).collect()
    }

    /// The first name given that is not that of a tile or object layer.
    pub(super) fn unknown_layer(&self, map: &Map) -> Option<&String> {
        self.solid_layer.iter().find(|name| {
            !map.all_layers().any(|layer| {
                (layer.tiles().is_some() || layer.objects().is_some()) && super::filter::same(name, &layer.name)
            })
        })
    }
}

fn parse_ids(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ids = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    ids.filter(|ids| !ids.is_empty()).ok_or("it must be an id such as 15, or a range such as 3-11")
}

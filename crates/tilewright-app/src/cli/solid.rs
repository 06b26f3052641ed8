//! The options of `path` that say what is in the way.

use std::ops::RangeInclusive;

use clap::Args;
use tilewright::{Map, Passage, TileRef};

#[derive(Args, Clone)]
#[command(
    next_help_heading = "What is in the way (with none of --solid-*: layers named collision..., tiles with collision shapes, and the property solid)"
)]
pub(super) struct Solidity {
    /// Every tile of this layer is solid; may be repeated
    #[arg(long, value_name = "NAME")]
    solid_layer: Vec<String>,
    /// The tiles with these ids, in any tileset, are solid, as in 3-11,15
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_ids)]
    solid_tiles: Vec<RangeInclusive<u32>>,
    /// Tiles for which this property, or that of their layer, is true are solid; may be repeated
    #[arg(long, value_name = "NAME")]
    solid_property: Vec<String>,
    /// Tiles that have collision shapes are solid
    #[arg(long)]
    solid_shapes: bool,
    /// The property of a tile, or of its layer, that says what it costs to enter
    #[arg(long, value_name = "NAME", default_value = "cost")]
    cost_property: String,
}

impl Solidity {
    pub(super) fn passage(&self, tile: &TileRef) -> Passage {
        let is_solid = if self.solid_layer.is_empty()
            && self.solid_tiles.is_empty()
            && self.solid_property.is_empty()
            && !self.solid_shapes
        {
            tile.layer.name.to_lowercase().starts_with("collision") || tile.has_shapes() || tile.is("solid")
        } else {
            self.solid_layer.iter().any(|name| super::filter::same(name, &tile.layer.name))
                || self.solid_tiles.iter().any(|ids| ids.contains(&tile.id()))
                || self.solid_property.iter().any(|name| tile.is(name))
                || (self.solid_shapes && tile.has_shapes())
        };
        // Maps from before Tiled 0.16 have only strings.
        let cost = tile
            .property(&self.cost_property)
            .and_then(|cost| cost.as_float().or_else(|| cost.as_str()?.trim().parse().ok()));
        cost.filter(|_| !is_solid).map_or(is_solid.into(), Passage::Cost)
    }

    /// The first name given that is not that of a tile layer.
    pub(super) fn unknown_layer(&self, map: &Map) -> Option<&String> {
        self.solid_layer.iter().find(|name| {
            !map.all_layers().any(|layer| layer.tiles().is_some() && super::filter::same(name, &layer.name))
        })
    }
}

fn parse_ids(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ids = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    ids.filter(|ids| !ids.is_empty()).ok_or("it must be an id such as 15, or a range such as 3-11")
}

//! Layers of values: making them, and taking a value in hand.

use tilewright::{Cell, Color, Layer, LayerId, Map, Tile, TilesetId};

use super::{Editor, first_stamp};
use crate::{Outcome, Stamp, Tool};

/// What new values are called, and their colours, in turn.
const FIRST_VALUES: [(&str, Color); 6] = [
    ("wall", Color::rgb(186, 134, 82)),
    ("water", Color::rgb(90, 150, 235)),
    ("grass", Color::rgb(110, 200, 100)),
    ("ladder", Color::rgb(240, 210, 90)),
    ("lava", Color::rgb(240, 90, 70)),
    ("stone", Color::rgb(160, 166, 178)),
];

impl Editor {
    /// The chosen layer if it holds values, or else the one that it follows.
    pub fn value_layer(&self) -> Option<LayerId> {
        let layer = self.chosen().ok()?;
        Some(layer.ruled.as_ref().map_or(layer.id, |ruled| ruled.source)).filter(|&id| holds_values(self.map(), id))
    }

    /// The values of that layer.
    pub fn values(&self) -> Option<TilesetId> {
        self.map().values_of(self.value_layer()?)
    }

    /// The one of those that the tools paint with. The stamp stays in hand meanwhile, for making rules.
    pub fn value(&self) -> Option<Tile> {
        let (id, tileset) = self.values().and_then(|id| Some((id, self.map().tilesets.get(id)?)))?;
        Some(id.tile(self.value))
            .filter(|_| tileset.tile(self.value).is_some())
            .or(tileset.ids().next().map(|first| id.tile(first)))
    }

    /// Takes a value in hand, with a layer that has it and a tool that paints.
    pub fn choose_value(&mut self, value: Tile) {
        self.begin_action();
        let map = self.map();
        let layers = Vec::from_iter(self.value_layer().into_iter().chain(map.all_layers().map(|layer| layer.id)));
        self.layer = layers.into_iter().find(|&id| map.values_of(id) == Some(value.tileset())).or(self.layer);
        if self.stamp.as_ref().is_some_and(Stamp::holds_values) {
            self.stamp = first_stamp(&self.tilesets, self.tilesets.iter().map(|(id, _)| id));
        }
        self.value = value.id();
        if !self.options.tool.uses_stamp() {
            self.options.tool = Tool::Stamp;
        }
        self.refresh();
    }

    /// Gives the layer another value, and takes that.
    pub fn add_value(&mut self) {
        let layer = self.value_layer();
        let added =
            self.change("New value", |map| add_next_value(map, layer.ok_or("Select a layer of values first.")?));
        added.into_iter().for_each(|value| self.choose_value(value));
    }

    /// Gives the value in hand another name. What a name such as "wall" implies comes and goes with it.
    pub fn rename_value(&mut self, name: &str) {
        self.adjust_tiles("Value: Name", &Vec::from_iter(self.value()), |_, info| info.name_value(name));
    }

    pub(super) fn refresh_value(&mut self) {
        self.value_stamp =
            self.value().and_then(|value| Stamp::of_tiles(&self.map().tilesets, [(Cell::default(), value)]));
    }
}

impl Stamp {
    /// Whether it is one layer of values.
    pub(crate) fn holds_values(&self) -> bool {
        let is_value =
            |tile: Tile| self.map().tilesets.get(tile.tileset()).is_some_and(|tileset| tileset.holds_values());
        let mut layers = self.tile_layers().map(|tiles| tiles.cells().values().flatten().next().is_some_and(is_value));
        (layers.next(), layers.next()) == (Some(true), None)
    }
}

pub(super) fn add_next_value(map: &mut Map, layer: LayerId) -> Outcome<Tile> {
    let values = map.values_of(layer).and_then(|id| Some((id, map.tilesets.get_mut(id)?)));
    let (id, tileset) =
        values.filter(|(_, own)| own.missing().is_none()).ok_or("The tileset of this layer's values is gone.")?;
    let free = FIRST_VALUES.iter().find(|(name, _)| tileset.tiles.values().all(|info| info.class != *name));
    let numbered = (format!("value {}", tileset.len() + 1), FIRST_VALUES[tileset.tiles.len() % FIRST_VALUES.len()].1);
    let (name, color) = free.map_or(numbered, |&(name, color)| (name.into(), color));
    let number = tileset.add_value(&name, color).ok_or("A layer can have no more values.")?;
    tileset.tile_mut(number).name_value(&name);
    Ok(id.tile(number))
}

pub(super) fn holds_values(map: &Map, layer: LayerId) -> bool {
    map.layer(layer).is_some_and(is_of_values)
}

pub(super) fn is_of_values(layer: &Layer) -> bool {
    layer.tiles().is_some_and(|tiles| tiles.holds_values())
}

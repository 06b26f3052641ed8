//! Ruled layers: making them, and changing their rules.

use tilewright::{Check, Layer, LayerId, Map, Rule, RuleSet, Ruled, Terrain, TerrainLayout, Tile, TilesetId};

use super::layers::{free_name, put};
use super::{Editor, Ground};
use crate::{Notice, Outcome};

impl Editor {
    /// The chosen layer if it is ruled, or else one that follows it: the last that was chosen, or the topmost.
    pub fn ruled_layer(&self) -> Option<(&Layer, &Ruled)> {
        let all = self.map().all_layers().filter_map(|layer| Some((layer, layer.ruled.as_ref()?)));
        let near = all.filter(|(layer, ruled)| [layer.id, ruled.source].map(Some).contains(&self.layer));
        near.max_by_key(|(layer, _)| Some(layer.id) == self.last_ruled)
    }

    /// Its rules, and the tileset that has them.
    pub fn rule_set(&self) -> Option<(TilesetId, &RuleSet)> {
        self.map().rule_set(self.ruled_layer()?.1.rules)
    }

    /// Changes those, as [`adjust`](Self::adjust) does the map. The tiles follow.
    pub fn adjust_rules(&mut self, label: &str, change: impl FnOnce(&mut RuleSet)) {
        if let Some((tileset, id)) = self.rule_set().map(|(tileset, set)| (tileset, set.id)) {
            self.adjust_tileset(label, tileset, |own| {
                _ = own.rule_sets.iter_mut().find(|set| set.id == id).map(change)
            });
        }
    }

    /// The same for what that layer follows.
    pub fn adjust_ruled(&mut self, label: &str, change: impl FnOnce(&mut Ruled)) {
        if let Some(id) = self.ruled_layer().map(|(layer, _)| layer.id) {
            self.adjust(label, |map| _ = map.layer_mut(id).and_then(|layer| layer.ruled.as_mut()).map(change));
        }
    }

    /// The chosen tiles as a rule has them: each a choice of its own, or all one stamp.
    pub fn chosen_as_choices(&self, is_stamp: bool) -> Outcome<Vec<Vec<u32>>> {
        let (tiles, (id, _)) = (self.chosen_tiles(), self.rule_set().ok_or("There are no rules here.")?);
        if tiles.is_empty() || tiles.iter().any(|tile| tile.tileset() != id) {
            let name = self.map().tilesets.get(id).map_or("", |tileset| &tileset.name);
            return Err(format!("Under Tiles, choose some of \"{name}\" first. These rules have only its tiles."));
        }
        let ids = tiles.into_iter().map(Tile::id);
        Ok(if is_stamp { vec![ids.collect()] } else { ids.map(|id| vec![id]).collect() })
    }

    /// Puts first in the group at that place a rule that shows the value in hand as the chosen tiles. Returns its id.
    pub fn add_rule(&mut self, group: usize) -> Option<u32> {
        let checks = vec![Check { values: Vec::from_iter(self.value().map(Tile::id)), ..Check::default() }];
        let (id, choices) = (self.rule_set()?.1.free_id(), self.chosen_as_choices(false).unwrap_or_default());
        let rule = Rule { id, checks, choices, ..Rule::default() };
        self.adjust_rules("New rule", |set| _ = set.groups.get_mut(group).map(|group| group.rules.insert(0, rule)));
        self.seal();
        Some(id)
    }

    /// Makes the rules that show the value in hand as the chosen block of tiles, and a ruled layer if need be.
    pub fn add_rules_of_layout(&mut self, layout: TerrainLayout) {
        let (mut tilesets, set) = (self.map().tilesets.clone(), self.wang_set_of(layout, ""));
        let Some((tileset, set)) = self.report(set) else { return };
        tilesets.get_mut(tileset).into_iter().for_each(|own| own.wang_sets = vec![set.clone()]);
        self.add_rules_of(Terrain::new(&tilesets, tileset, 0, self.grid()), tileset, 1);
    }

    /// The same for a terrain that has been set up.
    pub fn add_rules_of_ground(&mut self, Ground { tileset, set, color }: Ground) {
        self.add_rules_of(Terrain::new(&self.map().tilesets, tileset, set, self.grid()), tileset, color);
    }

    /// For the chosen tiles, or else the first that there are.
    pub(super) fn add_ruled_layer(&mut self) -> Outcome {
        let source = self.value_layer().ok_or("Select the layer of values that it is to follow first.")?;
        let (tilesets, chosen) = (&self.map().tilesets, self.chosen_tiles().into_iter().map(Tile::tileset));
        let mut all = chosen.chain(tilesets.iter().map(|(id, _)| id));
        let tileset =
            all.find(|&id| tilesets.get(id).is_some_and(|own| !own.holds_values())).ok_or("Add a tileset first.")?;
        drop(all);
        self.check_editable(tileset)?;
        let id = self.try_change("Add layer", |map| {
            let (id, rules) = add_ruled(map, source, tileset)?;
            map.rule_set_mut(rules).into_iter().for_each(|set| _ = set.add_group("Rules", []));
            Ok(id)
        })?;
        self.choose_layer(id);
        Ok(())
    }

    fn add_rules_of(&mut self, terrain: Option<Terrain>, tileset: TilesetId, color: u8) {
        let Some(((terrain, value), source)) = terrain.zip(self.value()).zip(self.value_layer()) else {
            return self.say(Notice::Refused("Select a layer of values first.".into()));
        };
        let known = self.rule_set().filter(|&(own, _)| own == tileset).map(|(_, set)| set.id);
        let (rules, editable) = (terrain.rules(color, value.id()), self.check_editable(tileset));
        let (count, name) =
            (rules.len(), self.map().tilesets.info(value).map(|info| info.class.clone()).unwrap_or_default());
        let made = self.change("New rules", |map| {
            editable?;
            let id = known.map_or_else(|| add_ruled(map, source, tileset).map(|(_, rules)| rules), Ok)?;
            Ok(map.rule_set_mut(id).map(|set| _ = set.add_group(&name, rules)))
        });
        made.into_iter().for_each(|_| self.say(Notice::Done(format!("Made {count} rules for {name}."))));
    }
}

/// Just above `source`, whose colours it takes the place of. Returns its id and that of its rules.
fn add_ruled(map: &mut Map, source: LayerId, tileset: TilesetId) -> Outcome<(LayerId, u32)> {
    let (group, index) = map.place_of_layer(source).unwrap_or_default();
    let values = map.layer_mut(source).ok_or("There is no such layer.")?;
    values.visible = false;
    let wanted = format!("Tiles of {}", values.name);
    let name = if map.layer(&wanted).is_some() { free_name(map, &wanted) } else { wanted };
    let rules = map.tilesets.get_mut(tileset).ok_or("There is no such tileset.")?.add_rule_set(&name).id;
    let id = map.add_ruled_layer(name, source, rules);
    put(map, id, (group, index + 1)).map(|()| (id, rules))
}

/// Has `rule` ask for a value at the cell that way, or with `not`, refuse it; or if it did so, no longer. `None` is any value.
pub fn toggle_check(rule: &mut Rule, at: [i32; 2], not: bool, value: Option<u32>) {
    let old = rule.checks.extract_if(.., |check| check.at == at).last().filter(|check| check.not == not);
    let values = match (old.map(|check| check.values), value) {
        (Some(old), _) if old == Vec::from_iter(value) => return,
        (Some(old), Some(value)) if old.contains(&value) => old.into_iter().filter(|&other| other != value).collect(),
        (Some(old), Some(value)) => [old, vec![value]].concat(),
        _ => Vec::from_iter(value),
    };
    rule.checks.push(Check { at, not, values });
}

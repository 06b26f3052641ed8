//! The rules of auto-layers.

use super::{Import, json};
use crate::{Check, Modulo, Noise, Outside, Rule, RuleGroup, limits};

/// In a pattern, any value. Below it, each thousand is a group of values.
const ANYTHING: u32 = 1_000_001;

impl Import<'_> {
    /// `id_here` gives our id for one of LDtk's tiles.
    pub(super) fn rule_groups(
        &self,
        layer: &json::LayerDef,
        source: &json::LayerDef,
        id_here: impl Fn(u32) -> Option<u32>,
    ) -> Vec<RuleGroup> {
        let name = &layer.identifier;
        if layer.auto_tiles_killed_by_other_layer_uid.is_some() {
            self.leave_out(format!("layer {name:?}: new tiles will not give way to those of another layer"));
        }
        let sound = |rule: &json::Rule| {
            let converted = Some(convert(rule, source, &id_here)).filter(Rule::is_sound);
            if converted.is_none() {
                self.leave_out(format!("layer {name:?}: rule {}, which is past the limits", rule.uid));
            } else if rule.perlin_active {
                self.leave_out(format!(
                    "layer {name:?}: the shape of its noise, so patches move where tiles are made anew"
                ));
            }
            converted
        };
        let group = |group: &json::RuleGroup| {
            let is_of_biome = layer.biome_field_uid.is_some() && !group.required_biome_values.is_empty();
            if is_of_biome {
                self.leave_out(format!(
                    "layer {name:?}: the link to a biome field; its groups are ticked level by level instead"
                ));
            }
            let (id, name, rules) = (group.uid, group.name.clone(), group.rules.iter().filter_map(sound).collect());
            RuleGroup {
                id,
                name,
                off: !group.active && !group.is_optional,
                optional: group.is_optional || is_of_biome,
                rules,
            }
        };
        layer.auto_rule_groups.iter().map(group).collect()
    }
}

/// The optional groups that run in one level's layer.
pub(super) fn options(def: &json::LayerDef, layer: &json::Layer, level: &json::Level) -> Vec<u32> {
    let field =
        level.field_instances.iter().find(|field| Some(field.def_uid) == def.biome_field_uid).map(|field| &field.value);
    let biomes = field.map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    let runs = |group: &&json::RuleGroup| match biomes
        .filter(|_| group.active && !group.required_biome_values.is_empty())
    {
        Some(biomes) => {
            let mut met = group.required_biome_values.iter().map(|needed| biomes.iter().any(|biome| biome == needed));
            if group.biome_requirement_mode == 0 { met.any(|is_met| is_met) } else { met.all(|is_met| is_met) }
        }
        None => layer.optional_rules.contains(&group.uid),
    };
    def.auto_rule_groups.iter().filter(runs).map(|group| group.uid).collect()
}

fn convert(rule: &json::Rule, source: &json::LayerDef, id_here: impl Fn(u32) -> Option<u32>) -> Rule {
    let size = i32::from(rule.size.max(1));
    let check = |(index, &asked): (i32, &i32)| Check {
        at: [index % size - size / 2, index / size - size / 2],
        not: asked < 0,
        values: values(asked.unsigned_abs(), source),
    };
    let choices = match (&rule.tile_ids, rule.tile_mode.as_str()) {
        (Some(ids), "Stamp") => vec![ids.clone()],
        (Some(ids), _) => ids.iter().map(|&id| vec![id]).collect(),
        (None, _) => rule.tile_rects_ids.clone(),
    };
    let (every, alternates) =
        ([rule.x_modulo, rule.y_modulo], ["Horizontal", "Vertical"].map(|way| rule.checker == way));
    let from = [0, 1].map(|axis| if alternates[axis] { 0 } else { [rule.x_offset, rule.y_offset][axis] });
    Rule {
        id: rule.uid,
        off: !rule.active,
        checks: (0..).zip(&rule.pattern).filter(|(_, asked)| **asked != 0).map(check).collect(),
        outside: rule.out_of_bounds_value.map_or(Outside::Fails, Outside::Value),
        choices: choices.into_iter().map(|ids| ids.into_iter().filter_map(&id_here).collect()).collect(),
        pivot: [rule.pivot_x, rule.pivot_y],
        flips: [rule.flip_x, rule.flip_y],
        chance: rule.chance.clamp(0., 1.),
        modulo: (every != [1, 1]).then_some(Modulo { every, from, alternates }),
        noise: rule.perlin_active.then_some(Noise {
            seed: rule.perlin_seed as u32,
            scale: rule.perlin_scale,
            octaves: rule.perlin_octaves as u8,
        }),
        stacks: !rule.break_on_match,
        opacity: rule.alpha,
        offset: [rule.tile_x_offset, rule.tile_y_offset],
        scatter: [[rule.tile_random_x_min, rule.tile_random_x_max], [rule.tile_random_y_min, rule.tile_random_y_max]],
        on_corner: false,
    }
}

fn values(asked: u32, source: &json::LayerDef) -> Vec<u32> {
    let members = source
        .int_grid_values
        .iter()
        .filter(|def| def.group_uid.saturating_add(1) == asked / 1000)
        .map(|def| def.value);
    match asked {
        ANYTHING => Vec::new(),
        ..1000 => vec![asked],
        // An empty list would stand for every value.
        _ => Some(Vec::from_iter(members)).filter(|members| !members.is_empty()).unwrap_or(vec![limits::VALUES]),
    }
}

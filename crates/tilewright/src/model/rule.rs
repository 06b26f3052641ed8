//! Rules that choose tiles for painted values. They are stored with the tileset whose tiles they choose.

use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};

use crate::{LayerId, Map, Tileset, TilesetId, limits};

/// The rules of one kind of [ruled layer](Ruled). Earlier ones are tried first, and their tiles are drawn on top.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSet {
    /// What layers refer to it by.
    pub id: u32,
    /// What the designer calls it.
    pub name: String,
    /// In order.
    pub groups: Vec<RuleGroup>,
}

/// Rules that belong together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleGroup {
    /// Unique among the groups and rules of its set.
    pub id: u32,
    /// What the designer calls it.
    pub name: String,
    /// Whether it is left out everywhere.
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
    /// Whether it runs only in the layers that [choose it](Ruled::options).
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// In order.
    pub rules: Vec<Rule>,
}

/// Where its checks all pass, a rule puts down one of its choices of tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// Unique among the groups and rules of its set. Its luck depends on this.
    pub id: u32,
    /// Whether it is left out.
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
    /// What it asks of the cells around.
    pub checks: Vec<Check>,
    /// What a check finds beyond the map's edge.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: Outside,
    /// One is taken at random. Several tiles in one are a stamp, and lie as they do on the sheet.
    ///
    /// Each is a tile's id, with any flips in its top four bits, as in Tiled's files.
    pub choices: Vec<Vec<u32>>,
    /// Which tile of a stamp is on the cell: 0 for the first column or row, and 1 for the last.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: [f64; 2],
    /// Whether it is also tried with left and right swapped, and with top and bottom swapped.
    #[serde(skip_serializing_if = "is_default")]
    pub flips: [bool; 2],
    /// From 0 to 1, in hundredths.
    #[serde(skip_serializing_if = "is_one")]
    pub chance: f64,
    /// The columns and rows that it is tried in, if not all.
    #[serde(skip_serializing_if = "is_default")]
    pub modulo: Option<Modulo>,
    /// Keeps it to patches that cover half of the map.
    #[serde(skip_serializing_if = "is_default")]
    pub noise: Option<Noise>,
    /// Whether later rules may put tiles under its own. They never do under one that hides them.
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "is_one")]
    pub opacity: f64,
    /// How far its tiles are moved, in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [i32; 2],
    /// For each axis, the least and the most that chance adds to that.
    #[serde(skip_serializing_if = "is_default")]
    pub scatter: [[i32; 2]; 2],
    /// Whether its tiles are centred on the cell's top left corner, as on a dual grid.
    #[serde(skip_serializing_if = "is_default")]
    pub on_corner: bool,
}

impl Default for Rule {
    fn default() -> Self {
        let (id, off, checks, outside, choices, pivot, flips, modulo, noise, stacks, offset, scatter) =
            Default::default();
        let (chance, opacity, on_corner) = (1., 1., false);
        Self {
            id,
            off,
            checks,
            outside,
            choices,
            pivot,
            flips,
            chance,
            modulo,
            noise,
            stacks,
            opacity,
            offset,
            scatter,
            on_corner,
        }
    }
}

/// What a rule asks of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// The [way](crate::Grid::way) to it from the rule's own cell.
    pub at: [i32; 2],
    /// Whether it must hold none of `values`, rather than one.
    #[serde(skip_serializing_if = "is_default")]
    pub not: bool,
    /// By number. If none is listed, every value is.
    #[serde(skip_serializing_if = "is_default")]
    pub values: Vec<u32>,
}

/// What lies beyond the map's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outside {
    /// The value of the nearest cell.
    #[default]
    Nearest,
    /// This value, or with 0, none.
    Value(u32),
    /// Nothing that any check passes on.
    Fails,
}

/// Every so many columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modulo {
    /// How many columns apart, and how many rows.
    pub every: [u16; 2],
    /// One of those columns, and one of those rows.
    pub from: [i32; 2],
    /// Whether the column, and whether the row, is one earlier every other time, as in a wall of bricks.
    pub alternates: [bool; 2],
}

/// Smooth patches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// Rules with the same noise share their patches.
    pub seed: u32,
    /// At 0.1, a patch is about ten cells across.
    pub scale: f64,
    /// From 1 to 8. More make the patches ragged.
    pub octaves: u8,
}

/// What makes a group a *ruled layer*: rules keep its tiles in step with a layer of values.
///
/// The tiles are in ordinary locked layers within it, one for each depth, offset and opacity, so any loader draws them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruled {
    /// The layer of values.
    pub source: LayerId,
    /// The id of a [`RuleSet`] in one of the map's tilesets.
    pub rules: u32,
    /// Another number gives other luck.
    pub seed: u32,
    /// The ids of the optional groups that run here.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<u32>,
    /// The fingerprint of the rules that its tiles were made by.
    pub(crate) made_by: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(number: &f64) -> bool {
    *number == 1.
}

impl RuleSet {
    /// An id that none of its groups and rules has.
    pub fn free_id(&self) -> u32 {
        let ids = self.groups.iter().flat_map(|group| group.rules.iter().map(|rule| rule.id).chain([group.id]));
        ids.max().map_or(1, |last| last.saturating_add(1))
    }

    /// Puts a group of `rules` last, and gives each an id.
    pub fn add_group(&mut self, name: impl Into<String>, rules: impl IntoIterator<Item = Rule>) -> &mut RuleGroup {
        let id = self.free_id();
        let rules = (1..).zip(rules).map(|(index, rule)| Rule { id: id.saturating_add(index), ..rule }).collect();
        self.groups.push_mut(RuleGroup { id, name: name.into(), rules, ..RuleGroup::default() })
    }

    /// Those of all its groups, in order.
    pub fn rules(&self) -> impl DoubleEndedIterator<Item = &Rule> {
        self.groups.iter().flat_map(|group| &group.rules)
    }

    /// The same, to change.
    pub fn rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        self.groups.iter_mut().flat_map(|group| &mut group.rules)
    }

    /// It is stored in maps, so it is a checksum of the stored text, in which names play no part.
    pub(crate) fn fingerprint(&self) -> u32 {
        let (mut sum, groups) = (flate2::Crc::new(), self.groups.iter());
        let meaning = Vec::from_iter(groups.map(|group| (group.id, group.off, group.optional, &group.rules)));
        sum.update(&serde_json::to_vec(&meaning).unwrap_or_default());
        sum.sum()
    }
}

impl Rule {
    /// JSON has no way to write any other number.
    pub(crate) fn is_finite(&self) -> bool {
        [self.chance, self.opacity]
            .into_iter()
            .chain(self.pivot)
            .chain(self.noise.map(|noise| noise.scale))
            .all(f64::is_finite)
    }

    /// Whether its numbers are within [the limits](limits). One that is not is left out.
    pub fn is_sound(&self) -> bool {
        let within = |limit: u32| move |number: &i32| number.unsigned_abs() <= limit;
        self.checks.iter().flat_map(|check| &check.at).all(within(limits::RULE_REACH))
            && self.scatter.iter().flatten().chain(&self.offset).all(within(limits::RULE_OFFSET))
            && self.scatter.iter().all(|[least, most]| least <= most)
            && self.pivot.iter().chain([&self.chance, &self.opacity]).all(|share| (0.0..=1.).contains(share))
            && self.modulo.is_none_or(|modulo| !modulo.every.contains(&0))
            && self.noise.is_none_or(|noise| (0.0..=100.).contains(&noise.scale) && (1..=8).contains(&noise.octaves))
    }
}

impl Tileset {
    /// Adds a set with no rules yet. Its id follows from the names, so that those of two tilesets differ.
    pub fn add_rule_set(&mut self, name: impl Into<String>) -> &mut RuleSet {
        let name = name.into();
        let ids = (0..).map(|attempt| rustc_hash::FxBuildHasher.hash_one((&self.name, &name, attempt)) as u32);
        let id = ids.into_iter().find(|&id| self.rule_sets.iter().all(|set| set.id != id)).unwrap_or_default();
        self.rule_sets.push_mut(RuleSet { id, name, groups: Vec::new() })
    }
}

impl Map {
    /// The set with that id, and the tileset that has it.
    pub fn rule_set(&self, id: u32) -> Option<(TilesetId, &RuleSet)> {
        self.tilesets.iter().find_map(|(tileset, own)| Some((tileset, own.rule_sets.iter().find(|set| set.id == id)?)))
    }

    /// The same set, to change. [`follow_rules`](Self::follow_rules) then brings the tiles up to date.
    pub fn rule_set_mut(&mut self, id: u32) -> Option<&mut RuleSet> {
        let (tileset, _) = self.rule_set(id)?;
        self.tilesets.get_mut(tileset)?.rule_sets.iter_mut().find(|set| set.id == id)
    }
}

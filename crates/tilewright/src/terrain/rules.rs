//! Turning a terrain into rules for a painted value.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Terrain;
use crate::{Cell, Check, Outside, Rule, Tile, WangKind};

/// The likeliest tile of a kind is listed at most this often.
const REPEATS: f64 = 16.;

impl Terrain {
    /// Rules that show the value with that number as `color`. A full set of corners makes a dual grid.
    ///
    /// They ask only for the neighbours that a tile needs, and the tiles that need the most come first. So where a tile is
    /// missing, the most alike stands in.
    pub fn rules(&self, color: u8, value: u32) -> Vec<Rule> {
        let mut kinds = BTreeMap::new();
        for (marks, tiles) in &self.kinds {
            let (covered, choices) = (marks.map(|own| own == color), choices(tiles));
            if covered.contains(&true) && !choices.is_empty() {
                kinds.entry(covered).or_insert(choices);
            }
        }
        let corner = self.painted_corner().filter(|_| kinds.len() == 15);
        let needed = |covered: [bool; 8]| match corner {
            // Each cell at the corner is under the opposite corner of the tile.
            Some(corner) => {
                let cells = corner.sharers.iter().copied().chain([(Cell::default(), corner.slot)]);
                Vec::from_iter(cells.filter(|&(_, slot)| covered[(slot + 4) % 8]).map(|(way, _)| way))
            }
            None => {
                let sharers = self.places.iter().filter(|place| covered[place.slot]).flat_map(|place| &place.sharers);
                sharers.map(|&(way, _)| way).chain([Cell::default()]).collect()
            }
        };
        let alone = self.lone_tile(color).map(|tile| vec![vec![tile.id()]]);
        let alone = alone.or(kinds.last_key_value().map(|(_, fullest)| fullest.clone())).filter(|_| corner.is_none());
        kinds.extend(alone.map(|choices| ([false; 8], choices)));
        let rule = |(covered, choices)| {
            let mut ways = Vec::from_iter(needed(covered).into_iter().map(|way| [way.x, way.y]));
            ways.sort_unstable();
            ways.dedup();
            Rule {
                checks: ways.into_iter().map(|at| Check { at, not: false, values: vec![value] }).collect(),
                // A road along the edge must not lead off it at every cell.
                outside: if self.set.kind == WangKind::Edge && self.joins(color) {
                    Outside::Value(0)
                } else {
                    Outside::Nearest
                },
                choices,
                on_corner: corner.is_some(),
                ..Rule::default()
            }
        };
        let mut rules = Vec::from_iter(kinds.into_iter().map(rule));
        rules.sort_by_key(|rule| Reverse(rule.checks.len()));
        rules
    }
}

/// Each about as often as its weight asks.
fn choices(tiles: &[(Tile, f64)]) -> Vec<Vec<u32>> {
    let weights = || tiles.iter().map(|&(_, weight)| weight);
    let most = weights().fold(0., f64::max);
    let unit = weights().fold(most, f64::min).max(most / REPEATS);
    let listed =
        |(tile, weight): &(Tile, f64)| vec![vec![tile.id() | tile.flips().to_gid()]; (weight / unit).round() as usize];
    tiles.iter().flat_map(listed).collect()
}

//! Tiled's automapping, as its manual describes it.

mod apply;
mod compile;
mod layers;
mod list;
mod options;
mod special;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use special::SPECIAL_TILESET;

use crate::{CellRect, LayerId, Loader, Map, Result};
use apply::Run;
use compile::RuleMap;

/// The rules of a `rules.txt`, or of one rule map, ready to run on any map.
///
/// ```no_run
/// # use tilewright::{Automap, Map};
/// let (rules, mut map) = (Automap::open("rules.txt")?, Map::open("cave.tmx")?);
/// rules.apply(&mut map)?;
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Automap {
    /// Chance comes from this and the place, so running the rules again changes nothing by luck.
    pub seed: u64,
    /// The file name that filters such as `[town*]` see, if not that of the map's own [path](Map::path).
    pub map_name: Option<String>,
    /// Each with its filter.
    maps: Vec<(Arc<RuleMap>, String)>,
    files: Vec<PathBuf>,
}

impl Automap {
    /// Opens a list of rule maps that ends in `.txt`, or one rule map.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::default().automap(path)
    }

    /// The rules in a map that is at hand.
    pub fn of(rules: &Map) -> Result<Self> {
        Ok(Self { maps: vec![(RuleMap::of(rules)?.into(), "*".into())], ..Self::default() })
    }

    /// The lists and rule maps that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What in the rule maps was not understood, and is left out.
    pub fn warnings(&self) -> Vec<crate::Error> {
        self.maps.iter().flat_map(|(rules, _)| rules.warnings.iter().cloned()).collect()
    }

    /// Runs every rule on the whole of `map`. After an error the map is as it was.
    pub fn apply(&self, map: &mut Map) -> Result<()> {
        self.run(map, None)
    }

    /// Runs the rules near `cells` of a layer that has just been painted, if any of them reads that layer.
    pub fn apply_near(&self, map: &mut Map, layer: LayerId, cells: CellRect) -> Result<()> {
        let name = map.layer(layer).map(|layer| layer.name.clone()).unwrap_or_default();
        let is_read = self.maps_for(map).any(|(_, rules)| rules.reads(&name));
        if is_read && !cells.is_empty() { self.run(map, Some(cells)) } else { Ok(()) }
    }

    fn run(&self, map: &mut Map, mut near: Option<CellRect>) -> Result<()> {
        let mut changed = map.clone();
        for (index, rules) in self.maps_for(map) {
            let area = near.map_or_else(|| changed.area(), |near| near.grown(rules.options.radius));
            let written = Run::new(rules, &mut changed, (self.seed, index as u64)).over(area)?;
            // What one rule map writes may be what the next looks for.
            near = near.map(|near| near.union(written));
        }
        changed.follow_rules(map);
        *map = changed;
        Ok(())
    }

    fn maps_for(&self, map: &Map) -> impl Iterator<Item = (usize, &RuleMap)> {
        let own = || Some(map.path()?.file_name()?.to_string_lossy().into_owned());
        let name = self.map_name.clone().or_else(own).unwrap_or_default();
        let fitting = self.maps.iter().enumerate().filter(move |(_, (_, filter))| list::fits(filter, &name));
        fitting.map(|(index, (rules, _))| (index, &**rules))
    }
}

//! Automapping: on request, and after each stroke.

use std::sync::Arc;

use tilewright::{Automap, CellRect, Map};

use super::Editor;
use crate::{Notice, Outcome};

impl Editor {
    /// Gives it the rules that go with its map.
    pub fn set_rules(&mut self, rules: Option<Arc<Automap>>) {
        self.rules = rules;
        self.refresh();
    }

    /// Runs them on the whole map, as one step.
    pub(crate) fn automap(&mut self, rules: &Automap) {
        let before = self.document.history.position();
        if self.change("Automap", |map| rules.apply(map).map_err(|error| error.to_string())).is_some() {
            let has_changed = self.document.history.position() != before;
            self.say(Notice::Done(if has_changed { "Automapped." } else { "The rules changed nothing." }.into()));
        }
    }

    /// Makes `change` to `map`, and has the rules follow what it painted: any that run while drawing, and those of ruled layers.
    pub(super) fn with_rules<T>(&self, map: &mut Map, change: impl FnOnce(&mut Map) -> Outcome<T>) -> Outcome<T> {
        super::following(map, |map| self.automapping(map, change))
    }

    fn automapping<T>(&self, map: &mut Map, change: impl FnOnce(&mut Map) -> Outcome<T>) -> Outcome<T> {
        let Some(rules) = self.rules.as_ref().filter(|_| self.options.looks.automap) else { return change(map) };
        let (before, done) = (map.clone(), change(map)?);
        let painted = Vec::from_iter(map.all_layers().filter_map(|layer| {
            let old = before.tiles(layer.id).map(|tiles| tiles.cells().clone()).unwrap_or_default();
            let cells = layer.tiles()?.cells().changes(&old, CellRect::EVERYWHERE);
            Some((layer.id, cells.fold(CellRect::default(), |area, cell| area.union(cell.into()))))
        }));
        painted
            .into_iter()
            .try_for_each(|(layer, cells)| rules.apply_near(map, layer, cells))
            .map_err(|error| error.to_string())?;
        Ok(done)
    }
}

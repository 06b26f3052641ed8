//! Keeps the pieces of one-per-cell layers in their cells, through commands that know nothing of cells.

use std::collections::BTreeSet;

use tilewright::{Content, Map, Object, ObjectId};

use super::Editor;
use super::chosen::settings_of;
use crate::Outcome;
use crate::objects::Placed;

pub(super) const OFF_THE_MAP: &str = "That would be off the map.";
const CROWDED: &str = "Two of them would share a cell.";

impl Editor {
    /// A selected object that has a cell to itself, or else the first that is selected. The others move as it does.
    pub(super) fn leader(&self) -> Option<&Placed> {
        let firsts = self.chosen.chunk_by(|a, b| a.layer == b.layer).map(|run| &run[0]);
        firsts.min_by_key(|placed| !settings_of(self.map(), placed.layer).1)
    }

    /// `objects` are the selected ones, reshaped. A lone piece stays in its cell, and the others stand in their new ones.
    pub(super) fn on_cells(&self, mut objects: Vec<Object>) -> Outcome<Vec<Object>> {
        let (layout, mut taken) = (self.map().layout(), BTreeSet::new());
        for (old, new) in self.chosen.iter().zip(&mut objects).filter(|(old, _)| settings_of(self.map(), old.layer).1) {
            let cell = layout.cell_of(if self.chosen.len() == 1 { &old.object } else { new }).ok_or(OFF_THE_MAP)?;
            taken.insert((old.layer, cell.x, cell.y)).then(|| layout.stand(new, cell)).ok_or(CROWDED)?;
        }
        Ok(objects)
    }
}

/// For objects that have just been put in their layers. It refuses if any of them has been evicted by another.
pub(super) fn stand_on_boards(map: &mut Map, ids: Vec<ObjectId>) -> Outcome<Vec<ObjectId>> {
    let (layout, new) = (map.layout(), BTreeSet::from_iter(&ids));
    let (is_new, mut is_off) = (|object: &Object| new.contains(&object.id), false);
    map.visit_layers_mut(|layer| match &mut layer.content {
        Content::Objects(board) if board.one_per_cell => {
            board.objects.update(is_new, |object| match layout.cell_of(object) {
                Some(cell) => layout.stand(object, cell),
                None => is_off = true,
            })
        }
        _ => {}
    });
    match (is_off, map.objects().filter(|object| is_new(object)).count() < new.len()) {
        (true, _) => Err(OFF_THE_MAP.into()),
        (_, true) => Err(CROWDED.into()),
        _ => Ok(ids),
    }
}

//! The actions that need nothing but the open map.

use tilewright::{Cell, Region, Tileset};

use super::Editor;
use crate::{Action, Notice, Options, Outcome, Request, Tool};

impl Editor {
    pub(super) fn act(&mut self, action: Action) -> Outcome<Option<Request>> {
        match action {
            Action::Cancel | Action::Undo
                if self.drag.is_some() || self.handling.is_some() || !self.sketch.shapes.is_empty() =>
            {
                self.cancel_drag()
            }
            Action::Cancel if self.pointing.is_some() => self.pointing = None,
            // A stroke can go on through these.
            Action::ZoomIn | Action::ZoomOut => self.viewport.step_zoom(action == Action::ZoomIn, self.pivot()),
            Action::ActualSize => self.viewport.zoom_to(1., self.pivot()),
            Action::Fit => self.viewport.fit(self.document.map().picture_bounds()),
            _ => return self.finish_drag().and_then(|()| self.act_at_rest(action)),
        }
        Ok(None)
    }

    fn act_at_rest(&mut self, action: Action) -> Outcome<Option<Request>> {
        if let Some(outcome) = self.act_on_objects(action) {
            return outcome;
        }
        let history = &mut self.document.history;
        match action {
            Action::Undo if history.undo_label().is_none() => return Err("There is nothing to undo.".into()),
            Action::Redo if history.redo_label().is_none() => return Err("There is nothing to redo.".into()),
            Action::Undo => history.go_to(history.position() - 1),
            Action::Redo => history.go_to(history.position() + 1),
            Action::Copy => {
                let text = self.copy_selected(&self.reading_scope()?)?;
                self.say(Notice::Done("Copied.".into()));
                return Ok(Some(Request::Copy(text)));
            }
            Action::Cut => {
                let text = self.copy_selected(&self.scope(self.options.all_layers)?)?;
                return self.delete_selected("Cut").map(|()| Some(Request::Copy(text)));
            }
            Action::Delete => self.delete_selected("Delete")?,
            Action::SelectAll => self.select(self.all_cells()?),
            Action::Cancel | Action::SelectNone => self.select(Region::new()),
            Action::InvertSelection => {
                let mut cells = self.all_cells()?;
                cells.subtract(self.selection());
                self.select(cells);
            }
            Action::Nudge(x, y) => {
                let from = self.selection().bounds().min;
                self.move_selection([from, from + Cell::new(x, y)], false)?;
            }
            Action::Use(tool) => {
                // The key of the stamp puts down a terrain, unless it comes back from another tool that painted with that.
                self.ground.take_if(|_| tool == Tool::Stamp && self.options.tool == Tool::Stamp);
                (self.options.tool, self.sketch) = (tool, Default::default())
            }
            Action::TakeTerrain => self.take_terrain()?,
            Action::AddSpecialTiles => self.add_tileset(Tileset::clone(&Tileset::for_rules())),
            Action::Turn(turn) => {
                let old = self.stamp_in_hand()?.fitted(self.map());
                let new = old.turned(turn);
                (old != new)
                    .then(|| self.stamp = Some(new))
                    .ok_or("On this grid the cells of a stamp turn, but not their art.")?;
            }
            Action::Toggle(switch) => *self.options.switch(switch) ^= true,
            Action::LargerBrush => self.options.size = (self.options.size + 1).min(Options::LARGEST_BRUSH),
            Action::SmallerBrush => self.options.size = (self.options.size - 1).max(1),
            Action::AddColors => self.add_tileset(crate::plain_colors(self.map())),
            Action::ApplyRules => self.commit("Apply rules", tilewright::Map::apply_rules),
            Action::Crop => self.crop()?,
            Action::AddLayer(kind) => self.add_empty_layer(kind)?,
            Action::GroupLayer => self.group_layer()?,
            Action::UngroupLayer => self.ungroup_layer()?,
            Action::DuplicateLayer => self.duplicate_layer()?,
            Action::MergeDown => self.merge_down()?,
            Action::RemoveLayer => self.remove_layer()?,
            Action::RaiseLayer | Action::LowerLayer => self.step_layer(action == Action::RaiseLayer)?,
            Action::LayerAbove | Action::LayerBelow => self.choose_next_layer(action == Action::LayerAbove)?,
            Action::ToggleVisible => self.toggle_visible(self.chosen()?.id),
            Action::ToggleLocked => self.toggle_locked(self.chosen()?.id),
            _ => return Ok(Some(Request::Act(action))),
        }
        Ok(None)
    }
}

//! Keeping the tabs that link one tileset in step.

use super::{Tab, Workspace};
use crate::document::Revision;

impl Tab {
    fn follow(&mut self, revisions: &[Revision]) {
        let document = &mut self.editor.document;
        let before = document.history.changes();
        revisions.iter().for_each(|revision| document.follow(revision));
        if document.history.changes() != before {
            self.shared = document.map().tilesets.clone();
            self.editor.refresh();
        }
    }
}

impl Workspace {
    /// Passes each tab's changes on to the others.
    pub(super) fn share_tilesets(&mut self) {
        for index in 0..self.tabs.len() {
            let Tab { editor, shared, .. } = &mut self.tabs[index];
            let revisions =
                editor.document().revisions_since(&std::mem::replace(shared, editor.map().tilesets.clone()));
            self.tabs
                .iter_mut()
                .enumerate()
                .filter(|(other, _)| *other != index)
                .for_each(|(_, tab)| tab.follow(&revisions));
        }
    }

    /// Gives a map that has just been read the edits that the open ones have.
    pub(super) fn share_with(&mut self, newcomer: &mut Tab) {
        self.share_tilesets();
        self.tabs.iter().for_each(|tab| newcomer.follow(&tab.editor.document().unsaved_revisions()));
    }

    /// Takes back the unsaved edits of a map that is closed, unless a map with unsaved work may have a part in them.
    pub(super) fn unshare(&mut self, gone: &Tab) {
        for [stored, edited] in gone.editor.document().unsaved_revisions() {
            let holds_it = |tab: &Tab| {
                tab.editor.document().is_modified() && tab.editor.map().tilesets.iter().any(|(_, ours)| *ours == edited)
            };
            if !self.tabs.iter().any(holds_it) {
                self.tabs.iter_mut().for_each(|tab| tab.follow(&[[edited.clone(), stored.clone()]]));
            }
        }
    }

    pub(super) fn share_save(&mut self, saved: usize) {
        for other in 0..self.tabs.len() {
            if let Ok([saved, other]) = self.tabs.get_disjoint_mut([saved, other]) {
                other.editor.document.note_save_of(saved.editor.document());
                other.outdate_journal();
            }
        }
    }
}

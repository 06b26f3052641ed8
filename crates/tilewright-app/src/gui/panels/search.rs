//! A search of every map of the project.

use std::time::Duration;

use eframe::egui::{Button, Role, ScrollArea, Ui, WidgetInfo};
use tilewright_edit::{Find, Job, Query, Workspace};

use crate::gui::window::waker_of;
use crate::gui::{form, theme};

#[derive(Default)]
pub(super) struct Search {
    words: String,
    pub(super) wants_focus: bool,
    job: Job<Vec<Find>>,
    finds: Option<Vec<Find>>,
}

impl Search {
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(editor) = workspace.editor().filter(|editor| editor.document().path().is_some()) else {
            return theme::hint(ui, "Save the map first, so that it has a project to search.");
        };
        let field = ui.add(form::line(&mut self.words).hint_text("Object, class or property; Enter"));
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search the project"));
        if std::mem::take(&mut self.wants_focus) {
            form::take_focus(&field);
        }
        let is_entered = form::is_entered(&field) && !self.words.trim().is_empty();
        let tile = editor
            .chosen_tiles()
            .first()
            .and_then(|tile| Some((editor.map().tilesets.get(tile.tileset())?, tile.id())));
        let is_clicked = ui.add_enabled(tile.is_some(), Button::new("Find the tile in hand")).clicked();
        let query = tile.filter(|_| is_clicked).map(|(tileset, id)| Query::Tile(tileset.clone(), id));
        if let Some(work) =
            query.or(is_entered.then(|| Query::Words(self.words.clone()))).and_then(|query| workspace.search(query))
        {
            self.job.start(&waker_of(ui.ctx()), work);
        }
        self.finds = self.job.take(Duration::ZERO).or(self.finds.take());
        let Some(finds) = self.finds.as_ref().filter(|_| !self.job.is_busy()) else {
            return theme::hint(ui, if self.job.is_busy() { "Searching…" } else { "" });
        };
        theme::heading(ui, &format!("{} found", finds.len()));
        ui.spacing_mut().item_spacing.y = 0.;
        ScrollArea::vertical().show_rows(ui, theme::ITEM, finds.len(), |ui, rows| {
            for Find { path, title, spot } in &finds[rows] {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                if theme::item(ui, false, title, &String::from_iter(name.chars().take(14)))
                    .on_hover_text(name)
                    .clicked()
                {
                    workspace.go_to(path, *spot);
                }
            }
        });
    }
}

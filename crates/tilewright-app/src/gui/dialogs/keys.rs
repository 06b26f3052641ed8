//! Changing which keys do what.

use eframe::egui::{Align, Button, Context, Layout, Role, ScrollArea, Ui, WidgetInfo, vec2};
use tilewright_edit::{Command, Keys, Workspace};

use super::finder::rank;
use super::{buttons, modal};
use crate::gui::keyboard::{pressed, spelled};
use crate::gui::{form, icons, theme};

#[derive(Default)]
pub(in crate::gui) struct KeyEditor {
    query: String,
    /// The command that the next key press is for.
    waiting: Option<&'static Command>,
    note: String,
}

impl KeyEditor {
    /// Returns whether it is done with.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        if let Some((command, (held, key))) = self.waiting.zip(ctx.input(|input| input.events.iter().find_map(pressed)))
        {
            if key != "Escape" {
                self.bind(workspace, command, &[&Keys::name(held, key)]);
            }
            self.waiting = None;
            ctx.input_mut(|input| input.events.clear());
        }
        let answer = modal(ctx, "Keys", 480., 0, |ui| {
            let field = ui.add(form::line(&mut self.query).hint_text("Search"));
            field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search"));
            let (height, query) = ((ctx.content_rect().height() - 240.).min(440.), self.query.clone());
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.;
                for command in Command::all()
                    .filter(|command| rank(command.label, &query).is_some_and(|(is_scattered, _)| !is_scattered))
                {
                    ui.horizontal(|ui| self.row(ui, workspace, command));
                }
            });
            theme::hint(ui, if self.note.is_empty() { "Click a key to change it." } else { &self.note });
            buttons(ui, &["Done"], true)
        });
        answer.is_some()
    }

    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, command: &'static Command) {
        let keys = workspace.keys().of(command);
        let (is_waiting, is_default, is_bound) =
            (self.waiting.is_some_and(|other| other.id == command.id), keys == command.keys, !keys.is_empty());
        let text = if is_waiting { "Press the new key".into() } else { spelled(ui, &keys.join(", ")) };
        ui.label(command.label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(8.);
            let mut is_clicked = |is_possible, icon, verb| {
                ui.add_enabled_ui(is_possible, |ui| {
                    icons::tipped(ui, icon, 22., false, &format!("{verb} the key of {}", command.label))
                })
                .inner
                .clicked()
            };
            match (is_clicked(!is_default, icons::UNDO, "Reset"), is_clicked(is_bound, icons::CROSS, "Clear")) {
                (true, _) => self.bind(workspace, command, command.keys),
                (_, true) => self.bind(workspace, command, &[]),
                _ => {}
            }
            let button = ui.add(Button::new(text).selected(is_waiting).min_size(vec2(160., form::ROW)));
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Key of {}", command.label)));
            if button.clicked() {
                self.waiting = Some(command);
                ui.memory_mut(|memory| memory.stop_text_input());
            }
        });
    }

    fn bind(&mut self, workspace: &mut Workspace, command: &Command, keys: &[&str]) {
        self.note = workspace
            .bind(command, keys)
            .iter()
            .map(|loser| format!("\"{}\" no longer has that key. ", loser.label))
            .collect();
    }
}

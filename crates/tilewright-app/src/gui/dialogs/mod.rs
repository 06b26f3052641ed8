//! Questions that must be answered before the work goes on.

mod command;
mod export;
mod finder;
mod grid;
mod keys;
mod picker;
mod reshape;
mod setup;
mod sheet;
mod types;

use eframe::egui::{Align, Align2, Button, Context, Frame, Id, Key, Layout, Modal, RichText, ScrollArea, Ui};
use tilewright_edit::{Answer, Launch, Shift};

use super::Window;
use super::window::Desk;
pub(super) use command::CommandForm;
pub(super) use export::ExportForm;
pub(super) use finder::Finder;
pub(super) use grid::grid_fields;
pub(super) use keys::KeyEditor;
pub(super) use picker::{Picker, Purpose};
pub(super) use reshape::ResizeForm;
pub(super) use setup::Setup;
pub(super) use types::TypeEditor;

pub(super) enum Dialog {
    Setup(Box<Setup>),
    Resize(Box<ResizeForm>),
    Shift(Shift),
    Export(ExportForm),
    Find(Finder),
    Keys(KeyEditor),
    Types(Box<TypeEditor>),
    Command(Box<CommandForm>),
    Confirm(Box<Launch>),
}

impl Window {
    /// Only the most pressing one shows.
    pub(super) fn show_dialogs(&mut self, desk: &mut Desk) {
        let ctx = self.ctx.clone();
        if let Some(text) = self.workspace.messages.first() {
            if question(&ctx, text, &["OK"]).is_some() {
                self.workspace.messages.remove(0);
            }
        } else if self.picker.is_open() {
            match self.picker.show(&ctx) {
                Some((_, paths)) if paths.is_empty() => _ = self.workspace.answer(Answer::Cancel),
                Some((purpose, paths)) => self.take_picked(purpose, paths),
                None => {}
            }
        } else if let Some(editor) = self.workspace.editor().filter(|_| self.workspace.is_asking()) {
            let text = format!("Save your changes to {}?\nThey will be lost otherwise.", editor.document().name());
            if let Some(answer) = question(&ctx, &text, &["Save", "Cancel", "Don't save"]) {
                let request = self.workspace.answer([Answer::Save, Answer::Cancel, Answer::Discard][answer]);
                self.serve(request);
            }
        } else if let Some(mut dialog) = self.dialog.take() {
            let is_done = match (&mut dialog, self.workspace.editor_mut()) {
                (Dialog::Resize(form), Some(editor)) => form.show(&ctx, editor),
                (Dialog::Shift(shift), Some(editor)) => reshape::shift(&ctx, shift, editor),
                (Dialog::Export(form), Some(editor)) => form.show(&ctx, editor.map(), desk),
                (Dialog::Resize(_) | Dialog::Shift(_) | Dialog::Export(_), None) => true,
                (Dialog::Setup(setup), _) => setup.show(&ctx, &mut self.workspace, desk),
                (Dialog::Find(finder), _) => finder.show(&ctx, &self.workspace, &mut self.dock, desk),
                (Dialog::Types(types), _) => types.show(&ctx, desk),
                (Dialog::Command(form), _) => form.show(&ctx, &mut self.workspace),
                (Dialog::Confirm(launch), _) => command::confirm(&ctx, launch, &mut self.workspace),
                (Dialog::Keys(keys), _) => keys.show(&ctx, &mut self.workspace),
            };
            self.dialog = (!is_done).then_some(dialog);
        }
    }
}

/// A window over all else. Returns what `add` does, or `dismissed` at Escape.
fn modal<T>(ctx: &Context, title: &str, width: f32, dismissed: T, add: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    // Hung from the top, so that its widgets stay put as it grows.
    let (id, top) = (Id::unique(title), (ctx.content_rect().height() - 620.).max(0.) / 2. + 10.);
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0., top]);
    let modal = Modal::new(id).area(area).frame(Frame::popup(&ctx.global_style()).inner_margin(18)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.));
        ui.label(RichText::new(title).size(16.).strong());
        ui.add_space(4.);
        add(ui)
    });
    let is_dismissed = !modal.any_popup_open && ctx.input(|input| input.key_pressed(Key::Escape));
    modal.inner.or(is_dismissed.then_some(dismissed)).inspect(|_| ctx.request_repaint())
}

/// The index of the one that is chosen. The first is the default, which Enter chooses if it `is_ready`.
fn buttons(ui: &mut Ui, labels: &[&str], is_ready: bool) -> Option<usize> {
    ui.add_space(10.);
    // The Enter that ends the typing of a number, or that opened the dialog, is not for this.
    let (id, frame, is_free) =
        (ui.scope_id().with("free"), ui.ctx().cumulative_frame_nr(), ui.memory(|memory| memory.focused().is_none()));
    let was_free = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), is_free.then_some(frame)))
        .is_some_and(|last: u64| last + 1 >= frame);
    let by_key = (is_ready && is_free && was_free && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0);
    let row = |ui: &mut Ui| {
        let button = |index: usize| Button::new(labels[index]).selected(index == 0).min_size([88., 28.].into());
        (0..labels.len()).filter(|&index| ui.add_enabled(is_ready || index > 0, button(index)).clicked()).last()
    };
    ui.allocate_ui_with_layout([ui.available_width(), 28.].into(), Layout::right_to_left(Align::Center), row)
        .inner
        .or(by_key)
}

/// `text` is a heading, and then any lines of detail. Escape is Cancel, or else the first answer.
fn question(ctx: &Context, text: &str, answers: &[&str]) -> Option<usize> {
    let (heading, detail) = text.split_once('\n').unwrap_or((text, ""));
    modal(ctx, heading, 420., answers.iter().position(|&answer| answer == "Cancel").unwrap_or(0), |ui| {
        ScrollArea::vertical().max_height(300.).show(ui, |ui| ui.label(detail));
        buttons(ui, answers, true)
    })
}

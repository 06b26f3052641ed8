//! Questions that must be answered before the work goes on.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Context, Frame, Id, Layout, Modal, RichText, ScrollArea};

#[derive(Debug, PartialEq)]
pub(super) enum Dialog {
    Unsaved,
    ChangedOnDisk,
    /// A heading, and then any lines of detail.
    Message(String),
}

#[derive(Clone, Copy)]
pub(super) enum Answer {
    Save,
    SaveAs,
    Overwrite,
    Discard,
    Cancel,
}

impl Dialog {
    pub(super) fn show(&self, ctx: &Context) -> Option<Answer> {
        let (text, answers): (_, &[_]) = match self {
            Self::Unsaved => (
                "Save your changes?\nThey will be lost otherwise.",
                &[("Save", Answer::Save), ("Cancel", Answer::Cancel), ("Don't save", Answer::Discard)],
            ),
            Self::ChangedOnDisk => (
                "The file has changed on disk.\nSaving over it would lose the changes that were made elsewhere.",
                &[("Save as…", Answer::SaveAs), ("Cancel", Answer::Cancel), ("Overwrite", Answer::Overwrite)],
            ),
            Self::Message(text) => (text.as_str(), &[("OK", Answer::Cancel)]),
        };
        let (heading, detail) = text.split_once('\n').unwrap_or((text, ""));
        let modal = Modal::new(Id::unique("dialog")).frame(Frame::popup(&ctx.global_style()).inner_margin(20)).show(
            ctx,
            |ui| {
                ui.set_width(420.);
                ui.label(RichText::new(heading).size(16.).strong());
                ScrollArea::vertical().max_height(300.).show(ui, |ui| ui.label(detail));
                ui.add_space(12.);
                let buttons = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    let mut chosen = None;
                    for (index, &(label, answer)) in answers.iter().enumerate() {
                        let button =
                            ui.add(eframe::egui::Button::new(label).selected(index == 0).min_size([84., 28.].into()));
                        if index == 0 && ui.memory(|memory| memory.focused().is_none()) {
                            button.request_focus();
                        }
                        chosen = chosen.or(button.clicked().then_some(answer));
                    }
                    chosen
                });
                buttons.inner
            },
        );
        modal.inner.or(modal.should_close().then_some(Answer::Cancel))
    }
}

pub(super) fn choose_to_open(current: Option<&Path>) -> Option<PathBuf> {
    beside(current).pick_file()
}

pub(super) fn choose_to_save(current: Option<&Path>) -> Option<PathBuf> {
    let name = current.and_then(Path::file_name).map_or("level.tmx".into(), |name| name.to_string_lossy());
    let path = beside(current).set_file_name(name).save_file()?;
    // The dialog has asked only about the name as typed, so another file is not replaced unasked.
    let completed =
        Some(path.with_extension("tmx")).filter(|completed| path.extension().is_none() && !completed.exists());
    completed.or(Some(path))
}

fn beside(current: Option<&Path>) -> rfd::FileDialog {
    let folder = current.and_then(Path::parent).map(PathBuf::from).or_else(|| std::env::current_dir().ok());
    rfd::FileDialog::new()
        .add_filter("Tiled maps", &["tmx", "tmj", "json", "xml"])
        .set_directory(folder.unwrap_or_default())
}

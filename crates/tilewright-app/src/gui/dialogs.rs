//! Questions that must be answered before the work goes on.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, RichText, ScrollArea, TextEdit, Ui};

#[derive(Debug, PartialEq)]
pub(super) enum Dialog {
    Unsaved,
    ChangedOnDisk,
    /// A file that the user has not yet been asked about is in the way.
    Replace(PathBuf),
    /// The system has no dialog for choosing files.
    TypePath(Purpose, String),
    /// A heading, and then any lines of detail.
    Message(String),
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save,
}

#[derive(Clone)]
pub(super) enum Answer {
    Save,
    SaveAs,
    /// With whether the user knows of any file that is there.
    Chose(Purpose, PathBuf, bool),
    Discard,
    Cancel,
}

impl Dialog {
    /// `current` is the file of the open map.
    pub(super) fn show(&mut self, ctx: &Context, current: Option<&Path>) -> Option<Answer> {
        let cancel = ("Cancel", Answer::Cancel);
        let overwrite = |path: &Path| ("Overwrite", Answer::Chose(Purpose::Save, path.into(), true));
        let (text, answers) = match &*self {
            Self::Unsaved => (
                format!("Save your changes to {}?\nThey will be lost otherwise.", name_of(current)),
                vec![("Save", Answer::Save), cancel, ("Don't save", Answer::Discard)],
            ),
            Self::ChangedOnDisk => (
                format!(
                    "{} has changed on disk.\nSaving over it would lose what was done elsewhere.",
                    name_of(current)
                ),
                [("Save as…", Answer::SaveAs), cancel].into_iter().chain(current.map(overwrite)).collect(),
            ),
            Self::Replace(path) => {
                (format!("There is already a file of that name.\n{}", path.display()), vec![cancel, overwrite(path)])
            }
            Self::TypePath(purpose, path) => (
                "Type the map's path.\nTo choose files by sight, install zenity or a desktop portal.".into(),
                vec![
                    (
                        if *purpose == Purpose::Open { "Open" } else { "Save" },
                        Answer::Chose(*purpose, path.into(), false),
                    ),
                    cancel,
                ],
            ),
            Self::Message(text) => (text.clone(), vec![("OK", Answer::Cancel)]),
        };
        let (heading, detail) = text.split_once('\n').unwrap_or((&text, ""));
        let modal = Modal::new(Id::unique("dialog")).frame(Frame::popup(&ctx.global_style()).inner_margin(20)).show(
            ctx,
            |ui| {
                ui.set_width(420.);
                let title = ui.label(RichText::new(heading).size(16.).strong());
                ScrollArea::vertical().max_height(300.).show(ui, |ui| ui.label(detail));
                if let Self::TypePath(_, path) = self {
                    let field = ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)).labelled_by(title.id);
                    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !field.changed() {
                        return Some(answers[0].1.clone());
                    } else if ui.memory(|memory| memory.focused().is_none()) {
                        field.request_focus();
                    }
                }
                ui.add_space(12.);
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| buttons(ui, &answers)).inner
            },
        );
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }
}

/// The first is the default.
fn buttons(ui: &mut Ui, answers: &[(&str, Answer)]) -> Option<Answer> {
    let mut chosen = None;
    for (index, (label, answer)) in answers.iter().enumerate() {
        let button = ui.add(Button::new(*label).selected(index == 0).min_size([84., 28.].into()));
        if index == 0 && ui.memory(|memory| memory.focused().is_none()) {
            button.request_focus();
        }
        chosen = chosen.or(button.clicked().then(|| answer.clone()));
    }
    chosen
}

pub(super) fn name_of(path: Option<&Path>) -> String {
    path.and_then(Path::file_name).map_or("Untitled".into(), |name| name.to_string_lossy().into())
}

/// Asks the system's dialog for a file beside `current`. If there is no such dialog, the error is ours to show.
pub(super) fn choose(purpose: Purpose, current: Option<&Path>) -> Result<Answer, Dialog> {
    let suggested =
        current.map_or_else(|| std::env::current_dir().unwrap_or_default().join("level.tmx"), PathBuf::from);
    let dialog = rfd::FileDialog::new()
        .add_filter("Tiled maps", &["tmx", "tmj", "json", "xml"])
        .set_directory(suggested.parent().unwrap_or(&suggested));
    let start = Instant::now();
    let chosen = match purpose {
        Purpose::Open => dialog.set_title("Open a map").pick_file(),
        Purpose::Save => dialog.set_title("Save the map as").set_file_name(name_of(Some(&suggested))).save_file(),
    };
    match chosen {
        Some(path) => Ok(Answer::Chose(purpose, path, true)),
        // rfd answers the same when it could show nothing, but nobody cancels this quickly.
        None if start.elapsed() < Duration::from_millis(400) => {
            Err(Dialog::TypePath(purpose, suggested.display().to_string()))
        }
        None => Ok(Answer::Cancel),
    }
}

//! The command that runs a team's own game: writing it, and agreeing to one that came with a project.

use eframe::egui::{Context, RichText, ScrollArea};
use tilewright_edit::{Launch, ProjectFile, Workspace};

use super::{buttons, modal};
use crate::gui::form::{self, Form};
use crate::gui::theme;

pub(in crate::gui) struct CommandForm {
    file: ProjectFile,
    fault: String,
    is_new: bool,
}

impl CommandForm {
    pub(in crate::gui) fn new(file: ProjectFile) -> Box<Self> {
        Box::new(Self { file, fault: String::new(), is_new: true })
    }

    /// Returns whether it is done with.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let answer = modal(ctx, "Your game's command", 520., 1, |ui| {
            theme::hint(ui, &format!("It is kept in {}, where Tiled finds it too.", self.file.path.display()));
            let (command, mut form) = (self.file.game_command(), Form::new(ui));
            form.row("Program", |ui| {
                let field = ui.add(form::line(&mut command.program).hint_text("game.sh, or cargo"));
                if std::mem::take(&mut self.is_new) {
                    field.request_focus();
                }
                field
            });
            form.text("Arguments", &mut command.arguments);
            form.text("In the folder", &mut command.folder);
            form.check("Before it", &mut command.saves_first, "Save the map");
            let is_ready = !command.program.trim().is_empty();
            theme::hint(
                ui,
                "%mapfile is the map, %pointerx and %pointery the pointer in its pixels, and %cellx and %celly its cell. \
                 With no folder, it runs in the project's.",
            );
            if !self.fault.is_empty() {
                ui.colored_label(ui.visuals().warn_fg_color, &self.fault);
            }
            buttons(ui, &["Save", "Cancel"], is_ready)
        });
        match answer {
            Some(0) => workspace.save_command(&self.file).map_err(|fault| self.fault = fault).is_ok(),
            _ => answer.is_some(),
        }
    }
}

/// Returns whether it is done with. Enter declines, so that no habit runs a stranger's program.
pub(super) fn confirm(ctx: &Context, launch: &Launch, workspace: &mut Workspace) -> bool {
    let answer = modal(ctx, "Run this command?", 560., 0, |ui| {
        ui.label(format!(
            "It came with {}, and can do anything that you can. Run it only if you trust that.",
            launch.project()
        ));
        // Quoted and escaped, so that nothing can hide in spaces or line breaks.
        let words =
            launch.arguments.iter().fold(format!("{:?}", launch.program), |line, word| format!("{line} {word:?}"));
        ScrollArea::vertical().max_height(260.).show(ui, |ui| {
            ui.label(RichText::new(words).monospace().strong());
            let [program, arguments] = launch.as_written().map(str::escape_debug);
            theme::hint(ui, &format!("With other maps it is filled in anew, from: {program} {arguments}"));
        });
        let saving = if launch.saves_first() { ", after the map is saved" } else { "" };
        theme::hint(
            ui,
            &format!("It runs in {}{saving}. You are asked again only if it changes.", launch.folder.display()),
        );
        buttons(ui, &["Cancel", "Run it"], true)
    });
    if answer == Some(1) {
        workspace.launch(launch.clone());
    }
    answer.is_some()
}

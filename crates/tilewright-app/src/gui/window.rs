//! Lays out the panels, and passes on what the user does in them.

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Context, Frame, Panel, Ui, ViewportCommand};
use tilewright::Warning;
use tilewright_edit::{Action, Document, Editor, Input, Notice, Request};

use super::canvas::Canvas;
use super::dialogs::{self, Answer, Dialog};
use super::tiles::TilePanel;
use super::{layers, menus, status, theme};

pub(super) struct Window {
    pub(super) editor: Editor,
    pub(super) canvas: Canvas,
    pub(super) dialog: Option<Dialog>,
    tiles: TilePanel,
    problems: Vec<Warning>,
    /// What the user was about to do when asked to save first.
    pending: Option<Leaving>,
    may_close: bool,
    title: String,
}

/// Something that would drop the open map.
enum Leaving {
    Open(PathBuf),
    Quit,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    // Unlike `ui`, this runs while the window is minimised, and it can be closed then too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_close(ctx);
    }
}

impl Window {
    pub(super) fn new(ctx: &Context, document: Document) -> Self {
        theme::install(ctx);
        let (problems, editor) = (document.map().warnings(), Editor::new(document));
        let (canvas, tiles, title) = Default::default();
        Self { editor, canvas, dialog: None, tiles, problems, pending: None, may_close: false, title }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut inputs = Vec::new();
        let name = self
            .editor
            .document()
            .path()
            .and_then(|path| path.file_name())
            .map_or("Untitled".into(), |name| name.to_string_lossy());
        let name = format!("{name}{}", if self.editor.document().is_modified() { " •" } else { "" });

        Panel::top("menus").show(ui, |ui| menus::bar(ui, &self.editor, &name, &mut inputs));
        Panel::bottom("status").show(ui, |ui| status::show(ui, &self.editor, &self.problems));
        let strip = Frame::side_top_panel(ui.style()).inner_margin(6);
        Panel::left("tools")
            .resizable(false)
            .exact_size(44.)
            .frame(strip)
            .show(ui, |ui| menus::tool_strip(ui, &self.editor, &mut inputs));
        Panel::right("side").default_size(290.).size_range(200.0..=640.).show(ui, |ui| {
            layers::show(ui, &self.editor, &mut inputs);
            ui.separator();
            self.tiles.show(ui, &self.editor, &mut inputs);
        });
        let backdrop = Frame::NONE.fill(ui.visuals().extreme_bg_color);
        CentralPanel::default().frame(backdrop).show(ui, |ui| {
            inputs.extend(self.canvas.interact(ui));
            let before = (self.editor.generation(), *self.editor.view());
            inputs.into_iter().for_each(|input| self.handle(&ctx, input));
            if before != (self.editor.generation(), *self.editor.view()) {
                // The panels were drawn before this.
                ctx.request_repaint();
            }
            self.canvas.draw(ui, &self.editor);
        });

        if let Some(dialog) = &self.dialog {
            dialog.show(&ctx).into_iter().for_each(|answer| self.answer(&ctx, answer));
        } else if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.leave(&ctx, Leaving::Open(path));
        }
        if self.title != name {
            ctx.send_viewport_cmd(ViewportCommand::Title(format!("{name} – Tilewright")));
            self.title = name;
        }
    }

    pub(super) fn guard_close(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.editor.document().is_modified()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.leave(ctx, Leaving::Quit);
        }
    }

    fn handle(&mut self, ctx: &Context, input: Input) {
        match self.editor.handle(input) {
            Some(Request::Open) => {
                dialogs::choose_to_open(self.editor.document().path())
                    .into_iter()
                    .for_each(|path| self.leave(ctx, Leaving::Open(path)));
            }
            Some(Request::SaveAs) => self.save_as(ctx, dialogs::choose_to_save(self.editor.document().path())),
            Some(Request::ConfirmOverwrite) => self.dialog = Some(Dialog::ChangedOnDisk),
            Some(Request::Quit) => self.leave(ctx, Leaving::Quit),
            None if input == Input::Act(Action::Save) => self.after_save(ctx),
            None => {}
        }
    }

    fn answer(&mut self, ctx: &Context, answer: Answer) {
        self.dialog = None;
        ctx.request_repaint();
        match answer {
            Answer::Save => self.handle(ctx, Input::Act(Action::Save)),
            Answer::SaveAs => self.handle(ctx, Input::Act(Action::SaveAs)),
            Answer::Overwrite => self.save_as(ctx, self.editor.document().path().map(PathBuf::from)),
            Answer::Discard => self.go(ctx),
            Answer::Cancel => self.pending = None,
        }
    }

    fn save_as(&mut self, ctx: &Context, path: Option<PathBuf>) {
        let Some(path) = path else { return self.pending = None };
        self.editor.save_as(&path);
        self.after_save(ctx);
    }

    fn after_save(&mut self, ctx: &Context) {
        self.problems = self.editor.map().warnings();
        match self.editor.notice() {
            Some(Notice::Trouble(text)) => (self.dialog, self.pending) = (Some(Dialog::Message(text.clone())), None),
            _ => self.go(ctx),
        }
    }

    fn leave(&mut self, ctx: &Context, leaving: Leaving) {
        self.pending = Some(leaving);
        if self.editor.document().is_modified() { self.dialog = Some(Dialog::Unsaved) } else { self.go(ctx) }
    }

    /// Does what is pending, whether or not the map is saved.
    fn go(&mut self, ctx: &Context) {
        match self.pending.take() {
            Some(Leaving::Quit) => {
                self.may_close = true;
                ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Some(Leaving::Open(path)) => match Document::open(&path) {
                Ok(document) => *self = Self::new(ctx, document),
                Err(error) => self.dialog = Some(Dialog::Message(format!("The map could not be opened.\n{error}"))),
            },
            None => {}
        }
        ctx.request_repaint();
    }
}

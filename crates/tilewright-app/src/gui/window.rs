//! Lays out the panels, and passes on what the user does in them.

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Context, Frame, Panel, Popup, Ui, ViewportCommand};
use tilewright::{Asset, LayerId, Warning};
use tilewright_edit::{Action, Document, Editor, Input, Notice, Request};

use super::canvas::Canvas;
use super::dialogs::{self, Answer, Dialog, Purpose};
use super::tiles::TilePanel;
use super::{layers, menus, status, theme};

pub(super) struct Window {
    pub(super) editor: Editor,
    pub(super) canvas: Canvas,
    pub(super) dialog: Option<Dialog>,
    tiles: TilePanel,
    followed_layer: Option<LayerId>,
    problems: Vec<Warning>,
    /// What the user was about to do when asked to save first.
    pending: Option<Leaving>,
    may_close: bool,
    /// Whether the next frame's input was made behind a system dialog.
    has_stale_input: bool,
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
        Self {
            editor,
            canvas,
            dialog: None,
            tiles,
            followed_layer: None,
            problems,
            pending: None,
            may_close: false,
            has_stale_input: false,
            title,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut inputs = Vec::new();
        let name = dialogs::name_of(self.editor.document().path())
            + if self.editor.document().is_modified() { " •" } else { "" };
        // Asked before the menus are drawn, since a click may close one, and must then do nothing else.
        let is_covered = Popup::is_any_open(&ctx);
        let is_listening = self.dialog.is_none() && !std::mem::take(&mut self.has_stale_input);

        Panel::top("menus").show(ui, |ui| menus::bar(ui, &self.editor, &mut inputs));
        Panel::bottom("status").show(ui, |ui| status::show(ui, &self.editor, &self.problems));
        let strip = Frame::side_top_panel(ui.style()).inner_margin(6);
        Panel::left("tools")
            .resizable(false)
            .exact_size(44.)
            .frame(strip)
            .show(ui, |ui| menus::tool_strip(ui, &self.editor, &mut inputs));
        Panel::right("side").default_size(290.).size_range(200.0..=640.).show(ui, |ui| {
            layers::show(ui, &self.editor, &mut self.followed_layer, &mut inputs);
            ui.separator();
            self.tiles.show(ui, &self.editor, &mut inputs);
        });
        let backdrop = Frame::NONE.fill(ui.visuals().extreme_bg_color);
        CentralPanel::default().frame(backdrop).show(ui, |ui| {
            inputs.extend(self.canvas.interact(ui, is_listening, is_covered));
            let before = (self.editor.generation(), *self.editor.view());
            inputs.into_iter().for_each(|input| self.handle(&ctx, input));
            if before != (self.editor.generation(), *self.editor.view()) {
                // The panels were drawn before this.
                ctx.request_repaint();
            }
            self.canvas.draw(ui, &self.editor);
        });

        if let Some(dialog) = &mut self.dialog {
            dialog.show(&ctx, self.editor.document().path()).into_iter().for_each(|answer| self.answer(&ctx, answer));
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
            Some(Request::Open) => self.choose_file(ctx, Purpose::Open),
            Some(Request::SaveAs) => self.choose_file(ctx, Purpose::Save),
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
            Answer::Chose(Purpose::Open, path, _) => self.leave(ctx, Leaving::Open(path)),
            Answer::Chose(Purpose::Save, path, may_replace) => self.save_as(ctx, path, may_replace),
            Answer::Discard => self.go(ctx),
            Answer::Cancel => self.pending = None,
        }
    }

    fn choose_file(&mut self, ctx: &Context, purpose: Purpose) {
        match dialogs::choose(purpose, self.editor.document().path()) {
            Ok(answer) => self.answer(ctx, answer),
            Err(ours) => self.dialog = Some(ours),
        }
        self.has_stale_input = true;
        ctx.request_repaint();
    }

    fn save_as(&mut self, ctx: &Context, mut path: PathBuf, mut may_replace: bool) {
        let extensions = Asset::Map(self.editor.map().clone()).extensions();
        let is_known = path
            .extension()
            .is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)));
        if !is_known && Some(path.as_path()) != self.editor.document().path() {
            may_replace = !path.add_extension("tmx");
        }
        if path.exists() && !may_replace {
            return self.dialog = Some(Dialog::Replace(path));
        }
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

//! `tilewright play`: a window with only the game in it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use eframe::egui::{Ui, ViewportCommand};
use tilewright_edit::{Action, Document, Follower, Keys, Options};
use tilewright_play::{Mode, SAMPLES, Sample, Setup};

use super::{Ask, Host, Stage, controls};
use crate::gui::window::waker_of;
use crate::gui::{open_window, theme};
use crate::{Drawing, cli};

/// Play a level in a window of its own. It follows its files, so the editor can stay open beside it
#[derive(Args)]
pub(crate) struct Play {
    /// A map, or one of the samples: platformer, maze, island, hex-world or bricks
    map: PathBuf,
    /// top-down, platformer, click-to-move, bricks or tour [default: the map's own, or as suits its grid]
    #[arg(long)]
    mode: Option<Mode>,
    #[command(flatten)]
    drawing: Drawing,
}

struct Alone {
    stage: Stage,
    home: Follower,
    keys: Keys,
    options: Options,
    is_paused: bool,
    was_typing: bool,
}

impl Play {
    pub(crate) fn run(self, before_command: Drawing) -> Result<()> {
        let document = match self.map.to_str().and_then(Sample::named).filter(|_| !self.map.is_file()) {
            Some(sample) => Document::untitled(sample.map()),
            None if self.map.extension().is_none() && !self.map.exists() => {
                let samples = SAMPLES.map(|sample| sample.name).join(", ");
                bail!("{}: there is no such file or sample; the samples are {samples}", self.map.display())
            }
            None => Document::open(&self.map)?,
        };
        cli::warn(&self.map, &document.map().warnings());
        cli::warn(&self.map, Mode::stated(document.map()).err().as_slice());
        let setup =
            Setup { path: document.path().map(PathBuf::from).unwrap_or_default(), mode: self.mode, ..Setup::default() };
        let title = format!("{} – Tilewright", self.map.file_name().unwrap_or_default().display());
        let drawing = Drawing { renderer: self.drawing.renderer.or(before_command.renderer) };
        open_window(&title, [1280., 800.], None, drawing, |ctx| {
            theme::install(ctx);
            let stage = Stage::new(0, &document, setup);
            let (keys, options, is_paused, was_typing) = Default::default();
            Box::new(Alone {
                stage,
                home: Follower::of(document, &waker_of(ctx)),
                keys,
                options,
                is_paused,
                was_typing,
            })
        })
    }
}

impl eframe::App for Alone {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.home.tend(Instant::now()).into_iter().for_each(|wait| ui.ctx().request_repaint_after(wait));
        let home = self.stage.game.setup().path.clone();
        let find = |path: &Path| Some((0, self.home.document()?.ok()?)).filter(|_| path == home);
        let host = Host {
            find: &find,
            keys: &self.keys,
            looks: self.options.looks,
            is_paused: self.is_paused,
            has_editor: false,
        };
        let action = |event| {
            controls::action(event, &self.keys).map(|action| if action == Action::Quit { Action::Stop } else { action })
        };
        let events = ui.input(|input| input.events.clone());
        let actions = events.iter().filter(|_| !self.was_typing).filter_map(action).collect();
        for ask in self.stage.show(ui, &host, actions) {
            match ask {
                Ask::Pause => self.is_paused ^= true,
                Ask::Stop => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                Ask::Toggle(switch) => *self.options.switch(switch) ^= true,
                Ask::Keep => {}
            }
            ui.ctx().request_repaint();
        }
        self.was_typing = ui.ctx().text_edit_focused();
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

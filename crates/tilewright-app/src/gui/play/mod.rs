//! Play mode in a window. It holds no rules: those are in `tilewright-play`.

mod alone;
mod bar;
mod controls;
mod hosting;
mod hud;
mod overlays;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{CentralPanel, Frame, Key, Panel, Sense, Ui};
use tilewright::{ScreenPoint, View};
use tilewright_edit::{Action, Document, Follower, Keys, Looks, Switch};
use tilewright_play::{FASTEST_FRAME, Game, Mode, Setup, Status};

pub(crate) use alone::Play;
pub(super) use bar::{mode_choices, play_button};
pub(super) use hosting::Playtest;
use hud::Hud;
pub(super) use overlays::Overlays;

use super::surface::{Placement, Surface};
use super::theme;
use super::window::waker_of;

/// A game, and all that is shown with it.
pub(super) struct Stage {
    pub(super) game: Game,
    /// Which document the game's map was last taken from, and the state of its history.
    taken_from: Option<Version>,
    /// The maps behind doors that are not open in the editor.
    followers: Vec<(PathBuf, Follower)>,
    last_frame: Option<Instant>,
    surface: Surface,
    overlays: Overlays,
    hud: Hud,
    shows_tuning: bool,
}

/// A tab's id, or 0, and the changes to its history.
type Version = (u64, u64);

/// What the window around a stage gives it.
struct Host<'a> {
    /// The document for a map's path, with the id of its tab, if the window has one.
    find: &'a dyn Fn(&Path) -> Option<(u64, &'a Document)>,
    keys: &'a Keys,
    looks: Looks,
    is_paused: bool,
    /// Whether there is an editor to go back to.
    has_editor: bool,
}

/// What a stage asks of the window around it.
#[derive(Clone, Copy, PartialEq)]
enum Ask {
    Pause,
    Stop,
    Toggle(Switch),
    /// To put the tuning in the map.
    Keep,
}

impl Stage {
    fn new(tab: u64, document: &Document, setup: Setup) -> Self {
        let game = Game::new(document.map(), setup);
        let (surface, (followers, last_frame, overlays, hud)) = (Surface::large(), Default::default());
        let (taken_from, shows_tuning) = (Some((tab, document.history().changes())), game.mode() == Mode::Platformer);
        Self { game, taken_from, followers, last_frame, surface, overlays, hud, shows_tuning }
    }

    /// Takes up the rest of `ui`. `actions` are those of this frame's keys.
    fn show(&mut self, ui: &mut Ui, host: &Host, mut actions: Vec<Action>) -> Vec<Ask> {
        let mut asks = Vec::new();
        Panel::top("play bar").show(ui, |ui| bar::show(ui, self, host, &mut actions));
        let is_over = matches!(self.game.status(), Status::Won | Status::Lost);
        actions.extend((is_over && ui.input(|input| input.key_pressed(Key::Enter))).then_some(Action::Restart));
        for action in actions {
            match action {
                Action::Play => asks.push(Ask::Pause),
                Action::Cancel | Action::Stop => asks.push(Ask::Stop),
                Action::Toggle(switch) if switch.is_overlay() => asks.push(Ask::Toggle(switch)),
                Action::Restart => {
                    let setup = self.game.setup().clone();
                    (host.find)(&setup.path)
                        .into_iter()
                        .for_each(|(tab, document)| self.restart(tab, document, setup.clone()));
                }
                Action::ZoomIn => self.game.magnify(2.),
                Action::ZoomOut => self.game.magnify(0.5),
                _ => {}
            }
        }
        let fault = self.follow_maps(ui, host);
        // As behind the map in the editor, so that what shows there shows here.
        let backdrop = Frame::NONE.fill(ui.visuals().extreme_bg_color.blend(theme::paper(ui)));
        CentralPanel::default().frame(backdrop).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
            let place = Placement::new(ui, rect);
            ui.set_clip_rect(place.rect);
            if place.size() != self.game.view().size {
                self.game.resize(place.size());
            }
            let pointer = response.hover_pos().map(|position| place.to_picture(position));
            self.advance(ui, host, pointer.filter(|_| ui.input(|input| input.pointer.primary_pressed())));
            self.draw(ui, host, place, pointer, fault.as_deref());
            asks.extend((self.shows_tuning && bar::tuning(ui, &mut self.game, host, place.rect)).then_some(Ask::Keep));
        });
        controls::keep_focus(ui.ctx());
        asks
    }

    /// A new run that keeps the tuning.
    fn restart(&mut self, tab: u64, document: &Document, setup: Setup) {
        let mode = self.game.mode();
        self.game.restart(document.map(), setup);
        (self.taken_from, self.last_frame) = (Some((tab, document.history().changes())), None);
        self.shows_tuning |= mode != self.game.mode() && self.game.mode() == Mode::Platformer;
    }

    /// Gives the game the map behind a door, and any change to the one that it is in. Returns why that cannot be read.
    fn follow_maps(&mut self, ui: &Ui, host: &Host) -> Option<String> {
        let leaving = if let Status::Leaving(path) = self.game.status() { Some(path.clone()) } else { None };
        let path = leaving.clone().unwrap_or_else(|| self.game.path().into());
        let open = (host.find)(&path);
        self.followers.retain(|(own, _)| open.is_none() && (*own == path || own == self.game.path()));
        if open.is_none() && self.followers.iter().all(|(own, _)| *own != path) {
            self.followers.push((path.clone(), Follower::open(&path, &waker_of(ui.ctx()))));
        }
        let follower = self.followers.iter_mut().find(|(own, _)| *own == path).map(|(_, follower)| {
            follower.tend(Instant::now()).into_iter().for_each(|wait| ui.ctx().request_repaint_after(wait));
            &*follower
        });
        let (tab, document) = match open.map(Ok).or(follower.and_then(|it| Some(it.document()?.map(|it| (0, it)))))? {
            Ok(found) => found,
            Err(error) => {
                self.game.enter(Err(error.to_string()));
                return None;
            }
        };
        let version = Some((tab, document.history().changes()));
        if leaving.is_some() {
            self.game.enter(Ok(document.map()));
        } else if self.taken_from != version {
            self.game.edit(document.map());
        }
        self.taken_from = version;
        document.conflicts().iter().find_map(|conflict| conflict.fault()).map(ToString::to_string)
    }

    fn advance(&mut self, ui: &Ui, host: &Host, click: Option<ScreenPoint>) {
        let Some(last) = self.last_frame.replace(Instant::now()).filter(|_| !host.is_paused) else {
            self.last_frame.take_if(|_| host.is_paused);
            return ui.ctx().request_repaint_after(if host.is_paused { Duration::MAX } else { Duration::ZERO });
        };
        // Not every display makes a frame wait.
        std::thread::sleep(FASTEST_FRAME.saturating_sub(last.elapsed()));
        let now = *self.last_frame.insert(Instant::now());
        let click = click.map(|point| self.view(host).to_world(point));
        self.game.advance(now - last, controls::input(ui.ctx(), click));
        if !matches!(self.game.status(), Status::Won | Status::Lost) {
            ui.ctx().request_repaint();
        }
    }

    fn draw(&mut self, ui: &mut Ui, host: &Host, place: Placement, pointer: Option<ScreenPoint>, fault: Option<&str>) {
        let view = self.view(host);
        self.surface.show(ui, place, &view, ui.ctx().cumulative_pass_nr(), || self.game.scene(&view));
        let looks = Looks {
            trail: host.looks.trail && (host.is_paused || *self.game.status() != Status::Playing),
            ..host.looks
        };
        self.overlays.draw(ui, place, &view, self.game.map(), looks, Some((&self.game, self.game.path())));
        self.hud.draw(ui, place, &view, &mut self.game, pointer);
        hud::announce(ui, place.rect, &self.game, host, fault);
    }

    /// From a little further off when the camera's frame is to be seen.
    fn view(&self, host: &Host) -> View {
        let view = self.game.view();
        let zoom = if view.zoom() >= 3. { view.zoom().floor() - 1. } else { view.zoom() * 0.75 };
        if host.looks.frame {
            view.zoomed(zoom, ScreenPoint::default()).centered_on(view.area().center())
        } else {
            view
        }
    }
}

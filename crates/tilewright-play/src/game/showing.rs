//! What a window shows of a game.

use std::path::Path;
use std::time::Duration;

use tilewright::conventions::Role;
use tilewright::{Cell, Extent, Map, Rect, Scene, Size, View};

use super::{FADING, Game};
use crate::clock::{STEP, duration};
use crate::hero::Hero;
use crate::look::Moment;
use crate::modes::Rules;
use crate::{Knob, Mode, Preview, Trail};

/// How far the player has got, in this map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The time played.
    pub time: Duration,
    /// How many are taken, and how many there were.
    pub pickups: (usize, usize),
    /// In the mode of bricks, how many are left, and how many balls.
    pub bricks: Option<(usize, u32)>,
    /// Whether the ball waits on the paddle.
    pub waits_to_serve: bool,
}

impl Game {
    /// Says how many pixels it is shown in. That changes nothing but the camera.
    pub fn resize(&mut self, screen: Extent) {
        let center = if self.level.mode == Mode::Tour { self.rig.camera.center() } else { self.position() };
        self.rig.cut_to(&self.level, screen, center);
    }

    /// Multiplies the zoom.
    pub fn magnify(&mut self, factor: f64) {
        self.rig.magnification = (self.rig.magnification * factor).clamp(0.125, 8.);
        self.resize(self.rig.camera.view().size);
    }

    /// What the camera sees at this moment, which is between two steps.
    pub fn view(&self) -> View {
        self.rig.view(self.clock.share())
    }

    /// The part of the world that the player can move in before the camera follows, if it follows.
    pub fn dead_zone(&self) -> Option<Rect> {
        let (view, size): (View, Size) = (self.view(), self.rig.camera.dead_zone);
        (!matches!(self.level.mode, Mode::Bricks | Mode::Tour))
            .then(|| Rect::from_center_size(view.area().center(), size / view.zoom()))
    }

    /// The box around the player's body at this moment, if there is a player.
    pub fn body(&self) -> Option<Rect> {
        (self.level.mode != Mode::Tour).then(|| self.hero_now().body.bounds())
    }

    /// What there is to draw in `view` at this moment.
    pub fn scene(&mut self, view: &View) -> Scene {
        let (state, share) = (&self.state, self.clock.share());
        let is_moving = state.status == super::Status::Playing;
        let now = Moment {
            time: duration(state.steps) + Duration::from_secs_f64(if is_moving { share * STEP } else { 1. }),
            share: if is_moving && state.fading.is_none() { share } else { 1. },
            hero: self.hero_now(),
            opacity: state.fading.map_or(1., |left| left as f64 / FADING as f64),
            taken: state.taken.get(&state.path).cloned().unwrap_or_default(),
            bricks: if let Rules::Bricks(bricks) = &state.rules { Some(bricks) } else { None },
            in_view: view.area(),
        };
        self.look.scene(&self.level, &now)
    }

    /// The map as it is played, without its collision layers and its broken bricks.
    pub fn map(&self) -> &Map {
        &self.level.map
    }

    /// In the mode of bricks, the area between the walls.
    pub fn court(&self) -> Option<Rect> {
        self.level.court.as_ref().map(|court| court.area)
    }

    /// In the mode of clicking to move, what a click on that cell would do.
    pub fn preview(&mut self, hovered: Option<Cell>) -> Option<Preview> {
        let Rules::Click(walker) = &self.state.rules else { return None };
        Some(walker.preview(&self.state.hero, &mut self.level, hovered, self.tuning[Knob::Range]))
    }

    /// How far the player has got.
    pub fn score(&self) -> Score {
        let (taken, mut score) = (self.state.taken.get(&self.state.path), Score::default());
        for pickup in self.level.with_role(Role::Pickup).filter(|_| self.level.mode != Mode::Tour) {
            score.pickups.0 += usize::from(taken.is_some_and(|taken| taken.contains(&pickup.object.id)));
            score.pickups.1 += 1;
        }
        if let (Rules::Bricks(bricks), Some(court)) = (&self.state.rules, &self.level.court) {
            (score.bricks, score.waits_to_serve) = (Some((bricks.left(court), bricks.balls)), !bricks.is_served);
        }
        Score { time: duration(self.state.steps), ..score }
    }

    /// What there is to tell the player just now.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().filter(|(_, until)| self.state.steps < *until).map(|(text, _)| text.as_str())
    }

    /// Where the player has been in that map.
    pub fn trail(&self, path: &Path) -> Option<&Trail> {
        self.trails.get(path)
    }

    fn hero_now(&self) -> Hero {
        let hero = self.state.hero;
        Hero { body: hero.body.at(self.before.lerp(hero.body.center, self.clock.share())), ..hero }
    }
}

//! One run: a level, its rules, and what the player has done.

mod doors;
mod showing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tilewright::conventions::Role;
use tilewright::{Body, Extent, Map, ObjectId, Point};

pub use showing::Score;

use crate::clock::{Clock, duration, steps};
use crate::hero::Hero;
use crate::level::Level;
use crate::look::Look;
use crate::modes::{self, Bricks, Controls, Event, Rules};
use crate::rig::Rig;
use crate::{Input, Mode, Trail, Tuning, settings};

/// How long the player takes to fade, before beginning again.
const FADING: u64 = steps(0.4);
/// How long a notice shows.
const READING: u64 = steps(4.);

/// How a run begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The map's file, if it has one, so that a door can lead back to it.
    pub path: PathBuf,
    /// The mode, if it is not to be each map's own.
    pub mode: Option<Mode>,
    /// Where to begin if the map has no start.
    pub pointer: Option<Point>,
    /// Whether to begin there even if it has.
    pub skips_start: bool,
}

impl Setup {
    fn mode_of(&self, map: &Map) -> Mode {
        self.mode.or(Mode::stated(map).unwrap_or_default()).unwrap_or(Mode::guess(map))
    }
}

/// How a run stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// It goes on.
    Playing,
    /// The player has gone through a door, and the game waits to be [given](Game::enter) that map.
    Leaving(PathBuf),
    /// The goal is reached, or the last brick broken.
    Won,
    /// The last ball is gone.
    Lost,
}

/// All that play has changed. The same map and input always give an equal one.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    steps: u64,
    status: Status,
    /// The file of the map that the player is in.
    path: PathBuf,
    hero: Hero,
    rules: Rules,
    last_input: Input,
    /// Where the player came into this map, and begins again.
    entry: Point,
    /// The steps until then, after a hurt.
    fading: Option<u64>,
    /// The pickups that are taken, in each map.
    taken: BTreeMap<PathBuf, Arc<BTreeSet<ObjectId>>>,
    /// The games of bricks that were left by a door.
    courts: BTreeMap<PathBuf, Bricks>,
    /// A door is not entered until the player has been clear of them all.
    is_in_doorway: bool,
    /// The object that the player is leaving for.
    arrival: Option<ObjectId>,
}

/// A level being played.
pub struct Game {
    /// How this map feels. It can be changed at any time.
    pub tuning: Tuning,
    /// For each map that was played, its own tuning and what that was changed to.
    tunings: BTreeMap<PathBuf, [Tuning; 2]>,
    setup: Setup,
    state: State,
    level: Level,
    look: Look,
    rig: Rig,
    clock: Clock,
    /// Where the hero was a step ago.
    before: Point,
    /// For each map.
    trails: BTreeMap<PathBuf, Trail>,
    /// With the step that it goes at.
    notice: Option<(String, u64)>,
}

impl Game {
    /// Begins at the map's start, or else at the pointer, or else somewhere open near the middle.
    pub fn new(map: &Map, setup: Setup) -> Self {
        let mode = setup.mode_of(map);
        let level = Level::new(map, mode);
        let look = Look::new(&level, None);
        let (steps, last_input, entry, fading, taken, courts, is_in_doorway, arrival) = Default::default();
        let (hero, rules) = (Hero::at_rest(modes::body(&level, look.costume.size)), Rules::new(&level));
        let (status, path) = (Status::Playing, setup.path.clone());
        let mut game = Self {
            tuning: Tuning::of(map, mode),
            tunings: BTreeMap::new(),
            setup: setup.clone(),
            state: State {
                steps,
                status,
                path,
                hero,
                rules,
                last_input,
                entry,
                fading,
                taken,
                courts,
                is_in_doorway,
                arrival,
            },
            level,
            look,
            rig: Rig::new(Extent::new(1280, 720)),
            clock: Clock::default(),
            before: Point::ZERO,
            trails: BTreeMap::new(),
            notice: None,
        };
        let pointer = setup.pointer.filter(|pointer| pointer.is_finite()).map(Into::into);
        game.arrive(pointer.filter(|_| setup.skips_start).or(game.start()).or(pointer));
        game.tell_of_faults();
        game
    }

    /// Begins a new run, as it is tuned and zoomed now. A map whose own tuning has been edited since gets that.
    pub fn restart(&mut self, map: &Map, setup: Setup) {
        self.remember_tuning();
        let old = std::mem::replace(self, Self::new(map, setup));
        (self.tunings, self.rig.magnification) = (old.tunings, old.rig.magnification);
        self.recall_tuning();
        self.resize(old.rig.camera.view().size);
    }

    /// Whether its [tuning](Self::tuning) differs from the map's own.
    pub fn is_retuned(&self) -> bool {
        self.tuning != Tuning::of(&self.level.source, self.level.mode)
    }

    /// How the run began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Lets the time of a frame pass, in as many [steps](Self::step) as have come due.
    pub fn advance(&mut self, elapsed: Duration, input: Input) {
        self.clock.advance(elapsed, input).into_iter().for_each(|input| self.step(input));
    }

    /// Moves on by one of [`STEPS_PER_SECOND`](crate::STEPS_PER_SECOND).
    pub fn step(&mut self, input: Input) {
        let Self { state, level, .. } = self;
        let controls = Controls { held: input, pressed: input.since(state.last_input), tuning: self.tuning };
        (self.before, state.last_input) = (state.hero.body.center, input);
        self.rig.step(level, self.before, input);
        if state.status != Status::Playing {
            return;
        }
        state.steps += 1;
        match state.fading {
            Some(0) => return self.begin_again(),
            Some(left) => return state.fading = Some(left - 1),
            None => {}
        }
        let event = state.rules.step(&mut state.hero, level, controls);
        state.hero.note_motion(self.before);
        if let Rules::Bricks(bricks) = &state.rules {
            bricks.just_broken.iter().for_each(|brick| self.look.burst(brick.center(), duration(state.steps)));
        }
        match event.or(level.hurts(state.hero.body).then_some(Event::Fell)) {
            _ if level.mode == Mode::Tour => return,
            Some(Event::Fell) => state.fading = Some(FADING),
            Some(Event::Won) => state.status = Status::Won,
            Some(Event::Say(text)) => self.say(text.into()),
            None => {}
        }
        self.note_trail();
        self.meet_actors();
    }

    /// Takes in an edit of the map that is being played. The player stays, unless that place is now solid.
    pub fn edit(&mut self, map: &Map) {
        let (mode, new_mode) = (self.level.mode, self.setup.mode_of(map));
        self.remember_tuning();
        let here = self.state.hero.body;
        let body = self.take_level(Level::new(map, new_mode));
        match &mut self.state.rules {
            _ if new_mode != mode => {
                self.state.rules = Rules::new(&self.level);
                return self.arrive(self.start().or(Some(here.center.into())));
            }
            Rules::Bricks(bricks) => {
                bricks.clear_away(&mut self.level);
                bricks.is_served &= !self.level.walls.is_blocked(body.at(here.center));
                self.state.hero.body = body.at(here.center);
            }
            Rules::Click(walker) => {
                let stop = self.level.map.grid().center(walker.next_stop(&self.state.hero, &self.level));
                let stop = self.level.map.grid().nearest_copy(stop, here.center);
                (self.state.hero.body, *walker) = (self.level.stand(body, stop.into()), Default::default());
            }
            _ => self.state.hero.body = self.level.free_up(body.at(here.feet() - (body.feet() - body.center))),
        }
        self.before = self.state.hero.body.center;
        self.resize(self.rig.camera.view().size);
    }

    /// All that play has changed.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// How the run stands.
    pub fn status(&self) -> &Status {
        &self.state.status
    }

    /// The mode of the map that the player is in.
    pub fn mode(&self) -> Mode {
        self.level.mode
    }

    /// The middle of the player, or of the ball. Past a seam it is in a copy of the map.
    pub fn position(&self) -> Point {
        self.state.hero.body.center
    }

    /// Whether the player is neither on the ground nor on a ladder.
    pub fn is_airborne(&self) -> bool {
        self.state.hero.is_airborne
    }

    fn meet_actors(&mut self) {
        let met = Vec::from_iter(self.level.actors_met(self.state.hero.body).cloned());
        for pickup in met.iter().filter(|actor| actor.is(Role::Pickup)) {
            let taken = self.state.taken.entry(self.state.path.clone()).or_default();
            if !taken.contains(&pickup.object.id) {
                Arc::make_mut(taken).insert(pickup.object.id);
                self.look.burst(pickup.bounds.center(), duration(self.state.steps));
            }
        }
        if met.iter().any(|actor| actor.is(Role::Goal)) && self.state.fading.is_none() {
            match self.score().pickups {
                (taken, all) if taken < all => self.say(format!("Collect everything first: {} to go.", all - taken)),
                _ => return self.state.status = Status::Won,
            }
        }
        let door = met.iter().find(|actor| actor.is(Role::Door));
        if !std::mem::replace(&mut self.state.is_in_doorway, door.is_some()) {
            door.into_iter().for_each(|door| self.go_through(door));
        }
    }

    fn begin_again(&mut self) {
        self.state.fading = None;
        if let Rules::Bricks(bricks) = &mut self.state.rules {
            (bricks.balls, bricks.is_served) = (bricks.balls - 1, false);
            self.state.status = if bricks.balls == 0 { Status::Lost } else { Status::Playing };
        }
        self.put(self.level.free_up(self.state.hero.body.at(self.state.entry)));
    }

    /// Returns the body that the player has there.
    fn take_level(&mut self, level: Level) -> Body {
        let worn =
            Some(self.look.costume.clone()).filter(|_| level.mode == self.level.mode && level.cell == self.level.cell);
        (self.look, self.level) = (Look::new(&level, worn), level);
        self.recall_tuning();
        self.tell_of_faults();
        modes::body(&self.level, self.look.costume.size)
    }

    fn remember_tuning(&mut self) {
        self.tunings.insert(self.state.path.clone(), [Tuning::of(&self.level.source, self.level.mode), self.tuning]);
    }

    fn recall_tuning(&mut self) {
        let own = Tuning::of(&self.level.source, self.level.mode);
        self.tuning =
            self.tunings.get(&self.state.path).filter(|[then, _]| *then == own).map_or(own, |&[_, tuned]| tuned);
    }

    fn note_trail(&mut self) {
        let Hero { body, is_airborne, .. } = self.state.hero;
        let (at, seconds) = match self.level.mode {
            Mode::Platformer => (body.feet(), 90.),
            Mode::Bricks => (body.center, 6.),
            _ => (body.center, 90.),
        };
        self.trails.entry(self.state.path.clone()).or_default().note(at, is_airborne, steps(seconds) as usize);
    }

    fn tell_of_faults(&mut self) {
        settings::fault(&self.level.source, self.level.mode).into_iter().for_each(|fault| self.say(fault));
    }

    fn say(&mut self, text: String) {
        self.notice = Some((text, self.state.steps + READING));
    }
}

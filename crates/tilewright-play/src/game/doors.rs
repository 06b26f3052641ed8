//! Putting the player into a level, and doors.

use std::path::Path;

use tilewright::conventions::Role;
use tilewright::{Body, Map, ObjectId, Point};

use super::{Game, Status};
use crate::actor::{Actor, Spot};
use crate::hero::Hero;
use crate::level::Level;
use crate::modes::{self, Rules};
use crate::{Mode, Tuning, settings};

impl Game {
    /// The file of the map that the player is in.
    pub fn path(&self) -> &Path {
        &self.state.path
    }

    /// Answers [`Status::Leaving`] with that map, or with why it cannot be had.
    pub fn enter(&mut self, map: Result<&Map, String>) {
        let Status::Leaving(path) = self.state.status.clone() else { return };
        self.state.status = Status::Playing;
        let map = match map {
            Ok(map) => map,
            Err(cause) => return self.say(format!("The door does not open. {cause}")),
        };
        // A map of the same kind that says nothing is played as the last one was.
        let kept = Some(self.level.mode).filter(|_| Mode::guess(map) == Mode::guess(&self.level.source));
        let mode = Mode::stated(map).unwrap_or_default().or(kept).unwrap_or(Mode::guess(map));
        self.tuning = if mode == self.level.mode { self.tuning } else { Tuning::usual(mode) }.overlaid(map, mode);
        self.state.path = path;
        self.take_level(Level::new(map, mode));
        self.state.rules = Rules::new(&self.level);
        settings::fault(map, mode).into_iter().for_each(|fault| self.say(fault));
        let spot = self.state.arrival.and_then(|id| self.spot_of(id));
        self.arrive(spot.or(self.start()));
    }

    pub(super) fn go_through(&mut self, door: &Actor) {
        match door.destination.clone() {
            Some((Some(path), object)) if path != self.state.path => {
                (self.state.status, self.state.arrival) = (Status::Leaving(path), object)
            }
            Some((_, object)) => {
                if let Some(spot) = object.map_or(self.start(), |id| self.spot_of(id)) {
                    if !matches!(self.state.rules, Rules::Bricks(_)) {
                        self.state.rules = Rules::new(&self.level);
                    }
                    self.arrive(Some(spot));
                }
            }
            None => self.say("This door leads nowhere. Link it under Objects.".into()),
        }
    }

    pub(super) fn start(&self) -> Option<Spot> {
        self.level.with_role(Role::Start).next().map(|start| start.spot)
    }

    /// Puts the player at `spot`, or else wherever seems best, and makes that the place to begin again.
    pub(super) fn arrive(&mut self, spot: Option<Spot>) {
        let (level, body) = (&self.level, modes::body(&self.level, self.look.costume.size));
        let body = match (spot, &level.court, &self.state.rules) {
            (_, Some(court), Rules::Bricks(bricks)) if !bricks.is_served => {
                body.at(Point::new(court.paddle.center().x, court.paddle.y0 - body.bounds().height() / 2.))
            }
            (None, ..) if level.mode == Mode::Tour => body.at(level.bounds.center()),
            (None, ..) => level.guess_start(body),
            (Some(spot), ..) => level.stand(body, spot),
        };
        self.state.entry = body.center;
        self.put(body);
    }

    pub(super) fn put(&mut self, body: Body) {
        self.state.hero =
            Hero { faces_left: self.state.hero.faces_left, velocity: self.kept_velocity(), ..Hero::at_rest(body) };
        (self.before, self.state.is_in_doorway) = (body.center, true);
        self.trails.entry(self.state.path.clone()).or_default().cut();
        self.rig.cut_to(&self.level, self.rig.camera.view().size, body.center);
    }

    /// A ball flies on out of a door.
    fn kept_velocity(&self) -> tilewright::Vec2 {
        if self.level.mode == Mode::Bricks { self.state.hero.velocity } else { Default::default() }
    }

    fn spot_of(&mut self, id: ObjectId) -> Option<Spot> {
        let spot = self.level.object(id).map(|actor| actor.spot);
        if spot.is_none() {
            self.say(format!("The door leads to object {}, which is not there.", id.0));
        }
        spot
    }
}

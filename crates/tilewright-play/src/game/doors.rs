//! Putting the player into a level, and doors.

use std::path::Path;

use tilewright::conventions::Role;
use tilewright::{Body, Map, ObjectId, Point, Vec2};

use super::{Game, Status};
use crate::Mode;
use crate::actor::{Actor, Spot};
use crate::hero::Hero;
use crate::level::Level;
use crate::modes::{self, Rules};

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
        self.remember_tuning();
        if let Rules::Bricks(bricks) = &self.state.rules {
            self.state.courts.insert(self.state.path.clone(), bricks.clone());
        }
        self.state.path = path;
        self.take_level(Level::new(map, self.setup.mode_of(map)));
        self.state.rules = Rules::new(&self.level);
        if let (Rules::Bricks(bricks), Some(left)) = (&mut self.state.rules, self.state.courts.remove(&self.state.path))
        {
            (bricks.hits, bricks.balls) = (left.hits, left.balls);
            bricks.clear_away(&mut self.level);
        }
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

    /// The player stops whatever it was doing, but a ball flies on.
    pub(super) fn put(&mut self, body: Body) {
        let Hero { faces_left, mut velocity, .. } = self.state.hero;
        if self.level.mode != Mode::Bricks {
            (self.state.rules, velocity) = (Rules::new(&self.level), Vec2::ZERO);
        }
        self.state.hero = Hero { faces_left, velocity, ..Hero::at_rest(body) };
        (self.before, self.state.is_in_doorway) = (body.center, true);
        self.trails.entry(self.state.path.clone()).or_default().cut();
        self.rig.cut_to(&self.level, self.rig.camera.view().size, body.center);
    }

    fn spot_of(&mut self, id: ObjectId) -> Option<Spot> {
        let spot = self.level.object(id).map(|actor| actor.spot);
        if spot.is_none() {
            self.say(format!("The door leads to object {}, which is not there.", id.0));
        }
        spot
    }
}

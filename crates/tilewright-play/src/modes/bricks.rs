//! A paddle, a ball and bricks.

use rustc_hash::FxHashMap;
use tilewright::{Contact, Obstacle, Point, Rect, Response, Vec2};

use super::{Controls, Court, Event};
use crate::Knob;
use crate::clock::STEP;
use crate::hero::Hero;
use crate::level::Level;

/// The seconds that the paddle takes to cross the court.
const CROSSING: f64 = 1.05;
/// How far the ball goes sideways for each pixel up, off the very end of the paddle.
const WIDEST: f64 = 1.7;
/// At least this share of the ball's speed is up or down, or it could rattle from wall to wall for minutes.
const FLATTEST: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bricks {
    /// The middle of the paddle, now and a step ago.
    paddle: [f64; 2],
    pub(crate) is_served: bool,
    pub(crate) balls: u32,
    pub(crate) hits: FxHashMap<Obstacle, u32>,
    /// Where the bricks were that the last step broke.
    pub(crate) just_broken: Vec<Rect>,
}

impl Bricks {
    pub(super) fn new(court: &Court) -> Self {
        let (is_served, hits, just_broken) = Default::default();
        Self { paddle: [court.paddle.center().x; 2], is_served, balls: 3, hits, just_broken }
    }

    /// Where it is, `share` of the way through the last step.
    pub(crate) fn paddle(&self, court: &Court, share: f64) -> Rect {
        let [now, before] = self.paddle;
        court.paddle + Vec2::new(before + (now - before) * share - court.paddle.center().x, 0.)
    }

    /// How many are not broken.
    pub(crate) fn left(&self, court: &Court) -> usize {
        court.bricks.len() - self.broken(court).count()
    }

    pub(super) fn step(&mut self, ball: &mut Hero, level: &mut Level, controls: Controls) -> Option<Event> {
        let (court, way) = (level.court.as_ref()?, controls.held.direction().x);
        let (half, radius) = (court.paddle.width() / 2., ball.body.bounds().width() / 2.);
        let moved = self.paddle[0] + way * court.area.width() * STEP / CROSSING;
        self.paddle = [moved.min(court.area.x1 - half).max(court.area.x0 + half), self.paddle[0]];
        self.just_broken.clear();
        if !self.is_served {
            ball.body.center = Point::new(self.paddle[0], court.paddle.y0 - radius);
            ball.velocity = Vec2::new(if way < 0. { -0.35 } else { 0.35 }, -1.);
            self.is_served = controls.pressed.action;
            return (self.is_served && court.bricks.is_empty())
                .then_some(Event::Say("There are no bricks. Give tiles or actors some hit points."));
        }

        let velocity = steep_enough(ball.velocity) * controls.tuning[Knob::Speed] * level.unit;
        let mut off_center = None;
        let moved = level.walls.move_body(ball.body, velocity * STEP, |contact: &Contact| match contact.obstacle {
            // The rail is as wide as the court, so no ball is too fast to be seen crossing it.
            Obstacle::Object { id, .. } if Some(id) == court.rail => {
                off_center =
                    Some((contact.position.x - self.paddle[0]) / (half + radius)).filter(|off| off.abs() <= 1.);
                if off_center.is_some() { Response::Stop } else { Response::Cross }
            }
            obstacle => self.hit(court, obstacle),
        });
        ball.body = moved.body;
        ball.velocity = off_center.map_or(moved.deflect(velocity), |off| Vec2::new(off * WIDEST, -1.));
        let is_out = ball.body.bounds().y0 > court.area.y1;
        if !self.just_broken.is_empty() {
            let is_won = self.left(court) == 0;
            self.clear_away(level);
            return is_won.then_some(Event::Won);
        }
        is_out.then_some(Event::Fell)
    }

    /// Takes what is broken out of the level's map.
    pub(crate) fn clear_away(&self, level: &mut Level) {
        let Some(court) = &level.court else { return };
        let is_broken = |obstacle| self.is_broken(court, obstacle);
        level.map.visit_layers_mut(|layer| {
            let id = layer.id;
            layer
                .objects_mut()
                .into_iter()
                .for_each(|objects| objects.retain(|object| !is_broken(Obstacle::Object { layer: id, id: object.id })));
        });
        for obstacle in self.broken(court) {
            if let Obstacle::Tile { layer, cell, .. } = obstacle {
                level.map.erase(layer, cell);
            }
        }
        level.walls.sync(&level.map);
    }

    pub(crate) fn is_broken(&self, court: &Court, obstacle: Obstacle) -> bool {
        self.hits.get(&obstacle).zip(court.bricks.get(&obstacle)).is_some_and(|(&hits, brick)| hits >= brick.hit_points)
    }

    fn broken(&self, court: &Court) -> impl Iterator<Item = Obstacle> {
        self.hits.keys().copied().filter(|&obstacle| self.is_broken(court, obstacle))
    }

    fn hit(&mut self, court: &Court, obstacle: Obstacle) -> Response {
        // A fast ball may come back to a brick within the step that broke it.
        if self.is_broken(court, obstacle) {
            return Response::Cross;
        } else if let Some(brick) = court.bricks.get(&obstacle) {
            *self.hits.entry(obstacle).or_default() += 1;
            self.just_broken.extend(self.is_broken(court, obstacle).then_some(brick.bounds));
        }
        Response::Bounce
    }
}

/// The way of `velocity`, of length 1.
fn steep_enough(velocity: Vec2) -> Vec2 {
    let way = velocity / velocity.length().max(f64::MIN_POSITIVE);
    let flattest = Vec2::new((1. - FLATTEST * FLATTEST).sqrt().copysign(way.x), FLATTEST.copysign(way.y));
    if way.y.abs() < FLATTEST { flattest } else { way }
}

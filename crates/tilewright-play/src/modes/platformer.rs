//! Running, jumping and climbing.

use tilewright::{Body, Contact, Motion, Response, Vec2};

use super::{Controls, Event};
use crate::Knob;
use crate::clock::{STEP, steps};
use crate::hero::Hero;
use crate::level::Level;

/// A jump still works this long after running off a ledge.
const COYOTE_TIME: u64 = steps(0.1);
/// A jump that is asked for this long before landing is made on landing.
const JUMP_BUFFER: u64 = steps(0.125);
/// The seconds from standing to full speed, on the ground and in the air.
const RUN_UP: [f64; 2] = [0.08, 0.16];
/// Once the key is let go, gravity is this many times as strong until the top of the jump.
const JUMP_CUT: f64 = 3.5;
/// The share of the running speed.
const CLIMBING: f64 = 0.65;
/// A bump underfoot, or a corner overhead, that is within this share of a cell does not stop the player.
const LEEWAY: f64 = 0.25;
/// In cells a second, unless a jump is faster.
const FASTEST_FALL: f64 = 26.;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Platformer {
    /// The steps that are left of each.
    coyote_time: u64,
    jump_buffer: u64,
    is_jumping: bool,
    is_climbing: bool,
    /// How far the ground goes down for each pixel to the right, while there is any underfoot.
    ground: Option<f64>,
    has_stood: bool,
}

impl Platformer {
    pub(super) fn step(&mut self, hero: &mut Hero, level: &Level, controls: Controls) -> Option<Event> {
        let (Controls { held, pressed, tuning }, cell) = (controls, level.cell);
        let (speed, gravity) = (tuning[Knob::Speed] * cell.width, tuning[Knob::Gravity] * cell.height);
        let leap = (2. * gravity * tuning[Knob::JumpHeight] * cell.height).sqrt();
        let mover = Mover { level, drops: held.down };

        self.is_jumping &= hero.velocity.y < 0.;
        let (is_at_ladder, has_rung_below) = (mover.is_at_ladder(hero.body, 0.), mover.is_at_ladder(hero.body, 1.));
        let goes_down = held.down && has_rung_below && !(is_at_ladder && self.ground.is_some());
        self.is_climbing = !self.is_jumping && (goes_down || (is_at_ladder && (self.is_climbing || held.up)));

        let has_footing = self.ground.is_some() || self.is_climbing;
        let asks = pressed.action || (pressed.up && !is_at_ladder);
        self.coyote_time = if has_footing { COYOTE_TIME + 1 } else { self.coyote_time.saturating_sub(1) };
        self.jump_buffer = if asks { JUMP_BUFFER + 1 } else { self.jump_buffer.saturating_sub(1) };
        if self.coyote_time > 0 && self.jump_buffer > 0 {
            *self = Self { is_jumping: true, has_stood: true, ..Self::default() };
            hero.velocity.y = -leap;
        }

        if self.is_climbing {
            self.climb(hero, mover, held.direction() * speed * CLIMBING);
        } else {
            let most = speed * STEP / RUN_UP[usize::from(self.ground.is_none())];
            hero.velocity.x += (held.direction().x * speed - hero.velocity.x).clamp(-most, most);
            self.run(hero, mover);
            let pull = if self.is_jumping && !held.action && !held.up { gravity * JUMP_CUT } else { gravity };
            self.fall(hero, mover, pull, leap.max(FASTEST_FALL * cell.height));
        }
        hero.is_airborne = self.ground.is_none() && !self.is_climbing;
        self.has_stood |= !hero.is_airborne;
        self.keep_in(hero, level)
    }

    fn climb(&mut self, hero: &mut Hero, mover: Mover, velocity: Vec2) {
        // Drawn to the middle of the ladder, so as to fit a shaft.
        let middles = mover.level.ladders.pieces(hero.body.bounds()).into_iter().map(|piece| {
            piece.corners.iter().map(|corner| corner.x).sum::<f64>() / piece.corners.len() as f64 - hero.body.center.x
        });
        let off_center =
            middles.min_by(|a, b| a.abs().total_cmp(&b.abs())).filter(|off| off.abs() < mover.level.cell.width);
        let most = if velocity.x == 0. { velocity.y.abs() * STEP } else { 0. };
        let motion = velocity * STEP + Vec2::new(off_center.unwrap_or(0.).clamp(-most, most), 0.);
        let moved = Mover { drops: true, ..mover }.go(hero.body, motion, |_| Response::Slide);
        (hero.body, hero.velocity, self.ground) = (moved.body, Vec2::new(velocity.x, 0.), slope(&moved));
        self.is_climbing = self.ground.is_none();
    }

    /// Along the ground, so that a slope does not slow it.
    fn run(&self, hero: &mut Hero, mover: Mover) {
        let stride = Vec2::new(1., self.ground.unwrap_or(0.)) * hero.velocity.x * STEP;
        let run = |from: Body| {
            mover.go(from, stride, |contact| if contact.is_ground() { Response::Slide } else { Response::Stop })
        };
        let is_stopped = |motion: &Motion| motion.contacts.iter().any(|(_, response)| *response == Response::Stop);
        let mut moved = run(hero.body);
        if is_stopped(&moved) && self.ground.is_some() {
            let over =
                run(mover.go(hero.body, Vec2::new(0., -LEEWAY * mover.level.cell.height), |_| Response::Stop).body);
            let lands = mover.go(over.body, Vec2::new(0., LEEWAY * mover.level.cell.height), |_| Response::Stop);
            moved = if !is_stopped(&over) && lands.is_on_ground() { over } else { moved };
        }
        (hero.body, hero.velocity.x) = (moved.body, if is_stopped(&moved) { 0. } else { hero.velocity.x });
    }

    fn fall(&mut self, hero: &mut Hero, mover: Mover, gravity: f64, fastest: f64) {
        let cell = mover.level.cell;
        // Stopping keeps gravity from dragging the player down a slope.
        let drop = |from: Body, by: f64| {
            mover.go(
                from,
                Vec2::new(0., by),
                |contact| if contact.is_ground() { Response::Stop } else { Response::Slide },
            )
        };
        let (before, after) = (hero.velocity.y, (hero.velocity.y + gravity * STEP).min(fastest));
        let distance = before.midpoint(after) * STEP;
        // Reaching down keeps the feet on ground that falls away.
        let reach = LEEWAY * cell.height + 2.5 * hero.velocity.x.abs() * STEP;
        let kept = self.ground.map(|_| drop(hero.body, reach)).filter(Motion::is_on_ground);
        let mut moved = kept.unwrap_or_else(|| drop(hero.body, distance));
        if distance < 0. && !moved.contacts.is_empty() {
            let nudges =
                (1..=4).flat_map(|step| [-1., 1.].map(|side| side * f64::from(step) / 4. * LEEWAY * cell.width));
            let mut beside = nudges
                .filter(|nudge| nudge * hero.velocity.x >= 0.)
                .map(|nudge| drop(mover.go(hero.body, Vec2::new(nudge, 0.), |_| Response::Stop).body, distance));
            moved = beside.find(|other| other.contacts.is_empty()).unwrap_or(moved);
        }
        (hero.body, hero.velocity.y, self.ground) = (moved.body, moved.deflect(Vec2::new(0., after)).y, slope(&moved));
    }

    /// The sides of a map are walls, its top is open sky, and its bottom is a pit.
    fn keep_in(&self, hero: &mut Hero, level: &Level) -> Option<Event> {
        let (wrap, half) = (level.map.grid().wrap(), hero.body.bounds().width() / 2.);
        if !wrap.x && !level.map.is_infinite() {
            hero.body.center.x = hero.body.center.x.min(level.bounds.x1 - half).max(level.bounds.x0 + half);
        }
        let depth = hero.body.bounds().y0 - level.bounds.y1 - level.cell.height;
        match self.has_stood {
            _ if wrap.y || depth < 0. || !hero.is_airborne => None,
            // Shapes may lie below the map's cells.
            _ if level.walls.cast_ray(hero.body.center, hero.body.center + Vec2::new(0., 1e6)).is_some() => None,
            false if depth < level.cell.height => {
                Some(Event::Say("Nothing under the start is solid. Tick Solid on the page Tile."))
            }
            _ => Some(Event::Fell),
        }
    }
}

#[derive(Clone, Copy)]
struct Mover<'a> {
    level: &'a Level,
    /// Whether it goes down through one-way platforms.
    drops: bool,
}

impl Mover<'_> {
    /// What the player passes through is left out of the contacts.
    fn go(self, body: Body, motion: Vec2, respond: impl Fn(&Contact) -> Response) -> Motion {
        // Of a ladder, only the top is a platform.
        let is_rung = |contact: &Contact| {
            let ladders = |down: f64| self.level.ladders.overlaps(body.at(contact.position + Vec2::new(0., down)));
            ladders(1.).contains(&contact.obstacle) && !ladders(0.).is_empty()
        };
        let mut moved = self.level.walls.move_body(body, motion, |contact| {
            if contact.is_one_way && (self.drops || is_rung(contact)) { Response::Cross } else { respond(contact) }
        });
        moved.contacts.retain(|(_, response)| *response != Response::Cross);
        moved
    }

    /// Whether the middle of `body` would be on a ladder, that many pixels lower.
    fn is_at_ladder(self, body: Body, down: f64) -> bool {
        let size = body.bounds().size();
        self.level.ladders.is_blocked(Body::rect(body.center + Vec2::new(0., down), (size.width * 0.4, size.height)))
    }
}

fn slope(motion: &Motion) -> Option<f64> {
    let (ground, _) = motion.contacts.iter().find(|(contact, _)| contact.is_ground())?;
    Some(-ground.normal.x / ground.normal.y)
}

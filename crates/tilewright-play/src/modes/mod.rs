//! The rules of each mode. They hold only what changes in play; the rest is in the [`Level`].

mod bricks;
mod click;
mod court;
mod platformer;

use tilewright::{Body, Size};

pub(crate) use bricks::Bricks;
pub use click::Preview;
use click::Walker;
pub(crate) use court::Court;
use platformer::Platformer;

use crate::clock::STEP;
use crate::hero::Hero;
use crate::level::Level;
use crate::{Input, Knob, Mode, Tuning};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rules {
    TopDown,
    Platformer(Platformer),
    Click(Walker),
    Bricks(Bricks),
    Tour,
}

/// What a step is given.
#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub(crate) held: Input,
    /// The keys that have just gone down.
    pub(crate) pressed: Input,
    pub(crate) tuning: Tuning,
}

/// What a step may end in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Fell,
    Won,
    Say(&'static str),
}

impl Rules {
    pub(crate) fn new(level: &Level) -> Self {
        match (level.mode, &level.court) {
            (_, Some(court)) => Self::Bricks(Bricks::new(court)),
            (Mode::TopDown, _) => Self::TopDown,
            (Mode::Platformer, _) => Self::Platformer(Platformer::default()),
            (Mode::Click, _) => Self::Click(Walker::default()),
            _ => Self::Tour,
        }
    }

    pub(crate) fn step(&mut self, hero: &mut Hero, level: &mut Level, controls: Controls) -> Option<Event> {
        match self {
            Self::TopDown => walk(hero, level, controls),
            Self::Platformer(platformer) => return platformer.step(hero, level, controls),
            Self::Click(walker) => return walker.step(hero, level, controls),
            Self::Bricks(bricks) => return bricks.step(hero, level, controls),
            Self::Tour => {}
        }
        None
    }
}

/// The body of a player whose picture is `figure` large.
pub(crate) fn body(level: &Level, figure: Size) -> Body {
    const MOST_CELLS: f64 = 8.;
    let (narrowest, figure) = (level.cell.min_side(), figure.min(level.cell * MOST_CELLS));
    match level.mode {
        // A little less than it looks, so that it fits the gaps that it seems to.
        Mode::Platformer => Body::rect((0., 0.), (figure.width * 0.75, figure.height * 0.92)),
        // A circle slips round the corners of a doorway.
        Mode::TopDown => Body::circle((0., 0.), (figure.width / 2.).min(narrowest * 0.34)),
        Mode::Bricks => Body::circle((0., 0.), figure.width / 2.),
        Mode::Click | Mode::Tour => Body::circle((0., 0.), narrowest * 0.2),
    }
}

fn walk(hero: &mut Hero, level: &Level, controls: Controls) {
    let cell = level.map.grid().cell_at(hero.body.center);
    let cost = level.navigator.as_ref().and_then(|navigator| navigator.cost(cell)).unwrap_or(1.);
    hero.velocity = controls.held.heading() * pace(level, controls.tuning, cost);
    hero.body = level.walls.slide(hero.body, hero.velocity * STEP).body;
}

/// In pixels a second, over ground of that cost. However dear or cheap that is, the player can still be steered.
fn pace(level: &Level, tuning: Tuning, cost: f64) -> f64 {
    tuning[Knob::Speed] * level.unit / cost.clamp(0.33, 5.)
}

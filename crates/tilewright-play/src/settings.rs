//! How a map is to be played, as its properties say.

use std::ops::{Index, IndexMut, RangeInclusive};
use std::str::FromStr;

use tilewright::{Map, Orientation, Properties, Value};

/// A kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Walking, seen from above.
    TopDown,
    /// Running, jumping and climbing.
    Platformer,
    /// Walking from cell to cell, to where the player clicks.
    Click,
    /// A paddle and a ball.
    Bricks,
    /// No player, only the camera.
    Tour,
}

impl Mode {
    /// The property of a map that holds the [name](Self::name) of its mode.
    pub const PROPERTY: &str = "tilewright.mode";
    /// All five.
    pub const ALL: [Self; 5] = [Self::TopDown, Self::Platformer, Self::Click, Self::Bricks, Self::Tour];

    /// The one that `map` names, if it names any. The error says what is wrong with the name.
    pub fn stated(map: &Map) -> Result<Option<Self>, String> {
        let name = map.properties.get(Self::PROPERTY).map(|name| name.as_str().unwrap_or(name.type_name()));
        name.filter(|name| !name.is_empty()).map(str::parse).transpose()
    }

    /// The one for a map that names none.
    pub fn guess(map: &Map) -> Self {
        match map.orientation {
            Orientation::Orthogonal | Orientation::Oblique { .. } => Self::TopDown,
            _ => Self::Click,
        }
    }

    /// How it is stored, and typed on the command line.
    pub fn name(self) -> &'static str {
        ["top-down", "platformer", "click-to-move", "bricks", "tour"][self as usize]
    }

    /// What a menu calls it.
    pub fn label(self) -> &'static str {
        ["Top-down", "Platformer", "Click to move", "Bricks", "Tour"][self as usize]
    }

    /// What can be tuned in it.
    pub fn knobs(self) -> &'static [Knob] {
        match self {
            Self::Platformer => &[Knob::Speed, Knob::Gravity, Knob::JumpHeight],
            Self::Click => &[Knob::Speed, Knob::Range],
            Self::TopDown | Self::Bricks => &[Knob::Speed],
            Self::Tour => &[],
        }
    }
}

/// Takes a name whatever its case, spaces and dashes.
impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        let is_it =
            |mode: &Self| letters(mode.name()) == letters(text) || (*mode, &*letters(text)) == (Self::Click, "click");
        let names = || Self::ALL.map(Self::name).join(", ");
        Self::ALL.into_iter().find(is_it).ok_or_else(|| format!("there is no mode {text:?}; there are {}", names()))
    }
}

/// A number that sets how a mode feels. Each is measured in cells, so it suits art of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    /// Of the player or the ball, in cells a second.
    Speed,
    /// In cells a second, each second.
    Gravity,
    /// With the key held.
    JumpHeight,
    /// The cost of the routes whose ends are shown.
    Range,
}

impl Knob {
    /// The property of a map that holds it.
    pub fn property(self) -> &'static str {
        ["tilewright.speed", "tilewright.gravity", "tilewright.jump-height", "tilewright.range"][self as usize]
    }

    /// What a panel calls it.
    pub fn label(self) -> &'static str {
        ["Speed", "Gravity", "Jump height", "Range"][self as usize]
    }

    /// What it is kept within.
    pub fn limits(self, mode: Mode) -> RangeInclusive<f64> {
        match (self, mode) {
            (Self::Speed, Mode::Bricks) => 1.0..=1000.,
            (Self::Speed, _) => 0.5..=40.,
            (Self::Gravity, _) => 2.0..=300.,
            (Self::JumpHeight, _) => 0.25..=30.,
            (Self::Range, _) => 1.0..=40.,
        }
    }
}

/// A value for each [`Knob`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning([f64; 4]);

impl Tuning {
    /// What a mode has if the map says nothing.
    pub fn usual(mode: Mode) -> Self {
        Self([[5., 7.5, 4., 10., 20.][mode as usize], 56., 3.25, 5.])
    }

    /// What `map` says, and otherwise the usual.
    pub(crate) fn of(map: &Map, mode: Mode) -> Self {
        let mut tuning = Self::usual(mode);
        for &knob in mode.knobs() {
            let stated = map.properties.get(knob.property()).and_then(Value::to_number).filter(|value| !value.is_nan());
            tuning[knob] = stated.unwrap_or(tuning[knob]).clamp(*knob.limits(mode).start(), *knob.limits(mode).end());
        }
        tuning
    }

    /// Puts into a map's properties those that `mode` uses.
    pub fn store(self, mode: Mode, properties: &mut Properties) {
        mode.knobs().iter().for_each(|&knob| properties.set(knob.property(), self[knob]));
    }
}

impl Index<Knob> for Tuning {
    type Output = f64;

    fn index(&self, knob: Knob) -> &f64 {
        &self.0[knob as usize]
    }
}

impl IndexMut<Knob> for Tuning {
    fn index_mut(&mut self, knob: Knob) -> &mut f64 {
        &mut self.0[knob as usize]
    }
}

/// What is wrong with the settings or the art of `map`, if anything.
pub(crate) fn fault(map: &Map, mode: Mode) -> Option<String> {
    let is_unreadable =
        |name: &&str| map.properties.get(name).is_some_and(|value| value.to_number().is_none_or(f64::is_nan));
    let knob = mode.knobs().iter().map(|knob| knob.property()).find(is_unreadable);
    let of_mode = Mode::stated(map).err().map(|cause| format!("The map's property {}: {cause}.", Mode::PROPERTY));
    let of_art =
        || map.images().find_map(|image| Some(format!("{} cannot be read: {}.", image.source(), image.missing()?)));
    of_mode.or(knob.map(|name| format!("The map's property {name} is not a number."))).or_else(of_art)
}

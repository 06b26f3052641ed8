//! The kinds of game that a map can be played as.

use std::str::FromStr;

use crate::{Map, Orientation};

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

//! The levels that come with the program. `cargo xtask samples` draws them.

use std::collections::HashMap;
use std::path::PathBuf;

use tilewright::{Loader, Map};

/// A level whose art is embedded, so that it can be saved anywhere.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its name on the command line, and that of its file.
    pub name: &'static str,
    /// What the welcome screen calls it.
    pub title: &'static str,
    /// Its TMX.
    pub text: &'static str,
}

macro_rules! samples {
    ($($name:literal $title:literal,)*) => {
        [$(Sample { name: $name, title: $title, text: include_str!(concat!("../samples/", $name, ".tmx")) }),*]
    };
}

/// All five.
pub const SAMPLES: [Sample; 5] = samples! {
    "platformer" "Platformer",
    "maze" "Maze",
    "island" "Isometric island",
    "hex-world" "Hex world",
    "bricks" "Bricks",
};

impl Sample {
    /// The one with that [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        SAMPLES.into_iter().find(|sample| sample.name == name)
    }

    /// The name of its file.
    pub fn file(&self) -> PathBuf {
        format!("{}.tmx", self.name).into()
    }

    /// Reads it.
    pub fn map(&self) -> Map {
        Loader::new(HashMap::from([(self.file(), self.text)])).map(self.file()).expect("the samples are tested")
    }
}

//! Rules that put down tiles where a pattern is found.

mod accepted;
mod automap;
mod matcher;

pub use automap::{Automap, SPECIAL_TILESET};

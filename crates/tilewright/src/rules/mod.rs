//! Rules that put down tiles where a pattern is found.

mod accepted;
mod automap;
mod matcher;
mod ruled;

pub use automap::{Automap, SPECIAL_TILESET};
pub(crate) use ruled::{Slot, Stack, bands};

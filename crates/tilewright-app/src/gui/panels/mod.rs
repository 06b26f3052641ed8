//! What stands around the canvas.

mod actors;
pub(super) mod banners;
mod dock;
mod layers;
mod marking;
pub(super) mod menus;
mod objects;
mod problems;
mod rules;
mod search;
mod side;
pub(super) mod status;
mod terrain;
mod tiles;
pub(super) mod tools;
mod values;
mod welcome;
mod world;

pub(super) use dock::{Dock, Drawer};
pub(super) use side::Side;
pub(super) use tiles::Armed;
pub(super) use welcome::Welcome;

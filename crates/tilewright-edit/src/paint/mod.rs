//! What the tools do to a map, given cells. None of it knows the pointer.

mod clipboard;
pub(crate) mod figures;
mod ink;
mod scope;
mod stamp;
mod stencil;

pub(crate) use ink::Ink;
pub(crate) use scope::{Scope, add_objects, moved};
pub use stamp::Stamp;
pub(crate) use stencil::{Stencil, grid_of, recut};

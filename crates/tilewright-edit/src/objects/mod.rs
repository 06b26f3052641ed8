//! Finding objects, reshaping them, and the actors that they are placed from. None of it knows the pointer.

mod actor;
mod index;
mod reshape;
mod search;

pub use actor::Actor;
pub(crate) use actor::{colored_actor, mark_as_actor, pictured_actor};
pub(crate) use index::{Index, Placed};
pub use reshape::Edge;
pub(crate) use reshape::{Frame, aligned, bounds_of, turned};
pub use search::{object_title, search_objects};

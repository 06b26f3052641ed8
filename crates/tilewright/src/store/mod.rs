//! Containers whose clones share what they have in common, so that a snapshot costs next to nothing.

mod bulk;
mod cell_map;
mod chunk;
mod flood;
mod packer;
mod region;
mod shared_list;

pub use cell_map::CellMap;
pub(crate) use chunk::{CHUNK, CHUNK_AREA, CHUNK_SIDE, Chunk};
pub(crate) use packer::Packer;
pub use region::Region;
pub use shared_list::SharedList;

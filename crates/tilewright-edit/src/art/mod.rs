//! Making tilesets, and the editors of what their tiles mean.

mod colors;
mod palette;
mod presets;
mod shapes;
mod sheet;

pub use colors::plain_colors;
pub use palette::Palette;
pub use presets::Preset;
pub use shapes::{ShapeEditor, ShapeTool, outline_of};
pub use sheet::{SheetGrid, guess_grids};

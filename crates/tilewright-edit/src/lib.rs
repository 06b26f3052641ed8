//! The Tilewright editor without a window. A window passes in what the user does, and shows what the editor holds.
//!
//! An [`Editor`] edits one map. A [`Workspace`] holds the editors of a window, and saves, journals and reloads their maps.
//!
//! ```
//! use tilewright::{Map, Orientation, ScreenPoint, Tileset};
//! use tilewright_edit::{Action, Button, Document, Editor, Input};
//!
//! let mut map = Map::new(Orientation::Orthogonal, (16, 16), (4, 4));
//! let tile = map.tilesets.add(Tileset::default()).tile(0);
//! map.add_tile_layer("Ground");
//!
//! let mut editor = Editor::new(Document::untitled(map));
//! editor.handle(Input::Resize((640, 480).into()));
//! editor.choose_tile(tile);
//! editor.handle(Input::Move(ScreenPoint::new(330.0, 250.0)));
//! editor.handle(Input::Press(Button::Primary));
//! editor.handle(Input::Release(Button::Primary));
//! assert_eq!(editor.map().tiles("Ground").unwrap().get((2, 2)), Some(tile));
//!
//! editor.handle(Input::Act(Action::Undo));
//! assert!(!editor.document().is_modified());
//! ```

mod action;
mod art;
mod document;
mod editor;
mod input;
mod job;
mod keys;
mod new_map;
mod objects;
mod options;
mod paint;
mod workspace;

pub use action::{Action, Command, MENUS, Menu};
pub use art::{Palette, Preset, ShapeEditor, ShapeTool, SheetGrid, guess_grids, outline_of, plain_colors};
pub use document::{Conflict, Document, History};
pub use editor::{DRAG_DISTANCE, Editor, Ground, Growth, LayerKind, Order, Shift, Stray, missing_file, toggle_check};
pub use input::{Button, Input, Modifiers, Notice, Outcome, Request};
pub use job::{Job, Waker};
pub use keys::Keys;
pub use new_map::{GRID_KINDS, check_size, new_map, usual_cell};
pub use objects::{Actor, Edge, object_title, search_objects};
pub use options::{Figure, Looks, Options, Switch, Tool};
pub use paint::Stamp;
pub use workspace::{
    Answer, Atlas, Catalogue, FileKind, Find, Follower, Imported, Launch, Level, Listing, ProjectFile, Query, Session,
    Spot, Tab, Workspace, WorldChange,
};

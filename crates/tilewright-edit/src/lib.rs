//! The Tilewright editor without a window. A window passes in what the user does, and shows what the editor holds.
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
//! editor.handle(Input::ChooseTile(tile));
//! editor.handle(Input::Move(ScreenPoint::new(330.0, 250.0)));
//! editor.handle(Input::Press(Button::Primary));
//! editor.handle(Input::Release(Button::Primary));
//! assert_eq!(editor.map().tiles("Ground").unwrap().get((2, 2)), Some(tile));
//!
//! editor.handle(Input::Act(Action::Undo));
//! assert!(!editor.document().is_modified());
//! ```

mod action;
mod document;
mod editor;
mod input;
mod palette;
mod target;
mod tool;
mod viewport;

pub use action::{Action, Command, Menu, Shortcut};
pub use document::{Document, SaveError};
pub use editor::Editor;
pub use input::{Button, Input, Notice, Request};
pub use palette::Palette;
pub use tool::Tool;

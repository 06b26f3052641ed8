//! What passes between the editor and its window.

use tilewright::{Extent, LayerId, ScreenPoint, Tile, Vec2};

use crate::Action;

/// Something that the user did. Positions and distances are in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The canvas has this size now.
    Resize(Extent),
    /// The pointer is here: over the canvas, or anywhere during a drag.
    Move(ScreenPoint),
    /// The pointer is no longer over the canvas.
    Leave,
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The picture is to move by this much, as from a wheel.
    Scroll(Vec2),
    /// The zoom is to be multiplied by this, about the pointer.
    Zoom(f64),
    /// A tile was clicked in the palette.
    ChooseTile(Tile),
    /// A layer was clicked in the list.
    ChooseLayer(LayerId),
    /// A layer's eye was clicked.
    ToggleVisible(LayerId),
    /// A layer's lock was clicked.
    ToggleLocked(LayerId),
    /// A menu item or its key.
    Act(Action),
}

/// What a pointer button is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Uses the tool.
    Primary,
    /// Picks up the tile under the pointer.
    Secondary,
    /// Drags the view: the middle button, or the primary one with Space held.
    Pan,
}

/// What only the window can do, since it needs a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Ask which map to open.
    Open,
    /// Ask where to save, and call [`Editor::save_as`](crate::Editor::save_as).
    SaveAs,
    /// The file was changed by something else. Ask before calling `save_as` on it.
    ConfirmOverwrite,
    /// Close the window.
    Quit,
}

/// The outcome of the last thing that the user did, if it needs saying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// It worked.
    Done(String),
    /// It did nothing, for this reason.
    Refused(String),
    /// It failed, or worked only in part. The user must not miss this.
    Trouble(String),
}

//! What passes between the editor and its window.

use tilewright::{Extent, ScreenPoint, Vec2};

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
    /// These keys are held now.
    Hold(Modifiers),
    /// The picture is to move by this much, as from a wheel.
    Scroll(Vec2),
    /// The zoom is to be multiplied by this, about the pointer.
    Zoom(f64),
    /// A menu item or its key.
    Act(Action),
}

/// What a pointer button is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Uses the tool.
    Primary,
    /// Captures a stamp from the map.
    Secondary,
    /// Drags the view: the middle button, or the primary one with Space held.
    Pan,
}

/// The keys that change what a click or another key does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    /// Alt, or Option on macOS.
    pub alt: bool,
}

/// What is left for the caller to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// An action that needs more than this has, such as a dialog.
    Act(Action),
    /// Put this text on the clipboard.
    Copy(String),
}

/// The outcome of the last thing that the user did, if it needs saying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// It worked.
    Done(String),
    /// It did nothing, for this reason.
    Refused(String),
}

/// A result, or a sentence that tells the user why there is none.
pub type Outcome<T = ()> = Result<T, String>;

//! The one table of what the user can do, which feeds the menus, the keys and the manual.

use std::fmt;

use crate::Tool;

/// Something that the user can do from a menu or with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their labels in `Command::ALL` describe them")]
pub enum Action {
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cancel,
    Use(Tool),
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    ToggleGrid,
    LayerAbove,
    LayerBelow,
    ToggleVisible,
    ToggleLocked,
}

/// A menu of the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are their labels")]
pub enum Menu {
    File,
    Edit,
    View,
    Layer,
}

/// A key, with the modifiers that are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// What is printed on the key, such as `"S"`, `"/"` or `"PageUp"`.
    pub key: &'static str,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    /// Shift.
    pub shift: bool,
}

const fn key(key: &'static str) -> Shortcut {
    Shortcut { key, command: false, shift: false }
}

const fn ctrl(key: &'static str) -> Shortcut {
    Shortcut { key, command: true, shift: false }
}

const fn ctrl_shift(key: &'static str) -> Shortcut {
    Shortcut { key, command: true, shift: true }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", if self.command { "Ctrl+" } else { "" }, if self.shift { "Shift+" } else { "" }, self.key)
    }
}

/// An action as the user meets it.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// What it does.
    pub action: Action,
    /// Its name in menus and tooltips.
    pub label: &'static str,
    /// The menu that lists it, if any.
    pub menu: Option<Menu>,
    /// Its keys, which are Tiled's. A menu shows the first.
    pub shortcuts: &'static [Shortcut],
}

impl Command {
    /// Every command, in the order of the menus.
    pub const ALL: &[Self] = &[
        Self::new(Action::Open, "Open…", Some(Menu::File), &[ctrl("O")]),
        Self::new(Action::Save, "Save", Some(Menu::File), &[ctrl("S")]),
        Self::new(Action::SaveAs, "Save as…", Some(Menu::File), &[ctrl_shift("S")]),
        Self::new(Action::Quit, "Quit", Some(Menu::File), &[ctrl("Q")]),
        Self::new(Action::Undo, "Undo", Some(Menu::Edit), &[ctrl("Z")]),
        Self::new(Action::Redo, "Redo", Some(Menu::Edit), &[ctrl("Y"), ctrl_shift("Z")]),
        Self::new(Action::Use(Tool::Brush), "Brush", Some(Menu::Edit), &[key("B")]),
        Self::new(Action::Use(Tool::Eraser), "Eraser", Some(Menu::Edit), &[key("E")]),
        Self::new(Action::Cancel, "Cancel the stroke", None, &[key("Escape")]),
        Self::new(Action::ZoomIn, "Zoom in", Some(Menu::View), &[ctrl("="), ctrl("+")]),
        Self::new(Action::ZoomOut, "Zoom out", Some(Menu::View), &[ctrl("-")]),
        Self::new(Action::ActualSize, "Actual size", Some(Menu::View), &[ctrl("0")]),
        Self::new(Action::Fit, "Fit the map", Some(Menu::View), &[ctrl("/")]),
        Self::new(Action::ToggleGrid, "Show the grid", Some(Menu::View), &[ctrl("G")]),
        Self::new(Action::LayerAbove, "Select the layer above", Some(Menu::Layer), &[ctrl("PageUp")]),
        Self::new(Action::LayerBelow, "Select the layer below", Some(Menu::Layer), &[ctrl("PageDown")]),
        Self::new(Action::ToggleVisible, "Show or hide", Some(Menu::Layer), &[ctrl("H")]),
        Self::new(Action::ToggleLocked, "Lock or unlock", Some(Menu::Layer), &[ctrl("L")]),
    ];

    const fn new(action: Action, label: &'static str, menu: Option<Menu>, shortcuts: &'static [Shortcut]) -> Self {
        Self { action, label, menu, shortcuts }
    }
}

impl Action {
    /// Its row of the table.
    pub fn command(self) -> &'static Command {
        Command::ALL.iter().find(|command| command.action == self).expect("every action is in the table")
    }
}

//! The one table of what the user can do, which feeds the menus, the keys, the command palette and the manual.

use tilewright::Turn;

use crate::{Edge, LayerKind, Order, ShapeTool, Switch, Tool};

/// Something that the user can do from a menu or with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their labels in `MENUS` describe them")]
pub enum Action {
    New,
    Open,
    OpenProject,
    FindFile,
    Save,
    SaveAs,
    SaveAll,
    Export,
    ExportAgain,
    NextTab,
    PreviousTab,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    PasteInPlace,
    Delete,
    SelectAll,
    SelectNone,
    InvertSelection,
    /// Moves the selection by columns and rows.
    Nudge(i32, i32),
    Cancel,
    Use(Tool),
    Turn(Turn),
    Toggle(Switch),
    TakeTerrain,
    LargerBrush,
    SmallerBrush,
    Store(u8),
    Recall(u8),
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    ShowFiles,
    ShowHistory,
    ShowProblems,
    ShowRules,
    ApplyRules,
    SwitchTheme,
    AddTileset,
    AddColors,
    Automap,
    AddSpecialTiles,
    Resize,
    Shift,
    Crop,
    AddLayer(LayerKind),
    AddImageLayer,
    GroupLayer,
    UngroupLayer,
    DuplicateLayer,
    MergeDown,
    RemoveLayer,
    RenameLayer,
    RaiseLayer,
    LowerLayer,
    LayerAbove,
    LayerBelow,
    ToggleVisible,
    ToggleLocked,
    Duplicate,
    Reorder(Order),
    Align(Edge),
    Finish,
    MakeActor,
    UpdateTemplate,
    Detach,
    ShowObjects,
    ShowWorld,
    ShowSearch,
    LinkDoor,
    EnterDoor,
    EditTypes,
    Play,
    PlayHere,
    Restart,
    Stop,
    RunGame,
    EditGameCommand,
    FindCommand,
    EditKeys,
}

/// An action as the user meets it.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// What it does.
    pub action: Action,
    /// Its name in the user's file of keys, which must never change.
    pub id: &'static str,
    /// Its name in menus and tooltips.
    pub label: &'static str,
    /// Its default keys, which are Tiled's.
    pub keys: &'static [&'static str],
}

/// A menu of the menu bar.
pub struct Menu {
    /// Its name; empty for the commands that no menu lists.
    pub title: &'static str,
    /// Its commands, with a line between each two groups.
    pub groups: &'static [&'static [Command]],
}

const fn row(action: Action, id: &'static str, label: &'static str, keys: &'static [&'static str]) -> Command {
    Command { action, id, label, keys }
}

macro_rules! stamp_slots {
    ($($slot:literal)*) => {&[
        $(row(Action::Store($slot), concat!("store-stamp-", $slot), concat!("Store the stamp as ", $slot), &[concat!("Ctrl+", $slot)]),)*
        $(row(Action::Recall($slot), concat!("recall-stamp-", $slot), concat!("Recall stamp ", $slot), &[concat!($slot)]),)*
    ]};
}

/// Every command, in the order of the menus.
#[rustfmt::skip]
pub const MENUS: &[Menu] = &[
    Menu { title: "File", groups: &[&[
        row(Action::New, "new", "New map…", &["Ctrl+N"]),
        row(Action::Open, "open", "Open…", &["Ctrl+O"]),
        row(Action::OpenProject, "open-project", "Open a project folder…", &[]),
        row(Action::FindFile, "find-file", "Find a file…", &["Ctrl+P"]),
    ], &[
        row(Action::Save, "save", "Save", &["Ctrl+S"]),
        row(Action::SaveAs, "save-as", "Save as…", &["Ctrl+Shift+S"]),
        row(Action::SaveAll, "save-all", "Save all", &[]),
        row(Action::Export, "export", "Export…", &["Ctrl+Shift+E"]),
        row(Action::ExportAgain, "export-again", "Export again", &["Ctrl+E"]),
    ], &[
        row(Action::Close, "close", "Close", &["Ctrl+W"]),
        row(Action::Quit, "quit", "Quit", &["Ctrl+Q"]),
    ]] },
    Menu { title: "Edit", groups: &[&[
        row(Action::Undo, "undo", "Undo", &["Ctrl+Z"]),
        row(Action::Redo, "redo", "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"]),
    ], &[
        row(Action::Cut, "cut", "Cut", &["Ctrl+X"]),
        row(Action::Copy, "copy", "Copy", &["Ctrl+C"]),
        row(Action::Paste, "paste", "Paste", &["Ctrl+V"]),
        row(Action::PasteInPlace, "paste-in-place", "Paste in place", &["Ctrl+Shift+V"]),
        row(Action::Delete, "delete", "Delete", &["Delete", "Backspace"]),
    ], &[
        row(Action::SelectAll, "select-all", "Select all", &["Ctrl+A"]),
        row(Action::SelectNone, "select-none", "Select none", &["Ctrl+Shift+A"]),
        row(Action::InvertSelection, "invert-selection", "Invert the selection", &["Ctrl+I"]),
    ]] },
    Menu { title: "Tools", groups: &[&[
        row(Action::Use(Tool::Stamp), "stamp", "Stamp", &["B"]),
        row(Action::TakeTerrain, "terrain", "Terrain", &["T"]),
        row(Action::Use(Tool::Bucket), "bucket", "Bucket", &["F"]),
        row(Action::Use(Tool::Shape), "shape", "Shape", &["P"]),
        row(Action::Use(Tool::Eraser), "eraser", "Eraser", &["E"]),
        row(Action::Use(Tool::Replace), "replace", "Replace a tile", &["G"]),
    ], &[
        row(Action::Use(Tool::Select), "select", "Rectangle select", &["R"]),
        row(Action::Use(Tool::Wand), "wand", "Wand", &["W"]),
        row(Action::Use(Tool::SameTile), "same-tile", "Select the same tile", &["S"]),
        row(Action::Use(Tool::Offset), "offset-layer", "Offset the layer", &["M"]),
    ], &[
        row(Action::Turn(Turn::FlipX), "flip-x", "Flip left and right", &["X"]),
        row(Action::Turn(Turn::FlipY), "flip-y", "Flip top and bottom", &["Y"]),
        row(Action::Turn(Turn::Anticlockwise), "turn-left", "Turn anticlockwise", &["Shift+Z"]),
        row(Action::Turn(Turn::Clockwise), "turn-right", "Turn clockwise", &["Z"]),
        row(Action::Toggle(Switch::Random), "random", "Random", &["D"]),
        row(Action::LargerBrush, "larger-brush", "Larger brush", &["]"]),
        row(Action::SmallerBrush, "smaller-brush", "Smaller brush", &["["]),
        row(Action::Toggle(Switch::AllLayers), "all-layers", "Select on all layers", &["A"]),
    ]] },
    Menu { title: "View", groups: &[&[
        row(Action::ZoomIn, "zoom-in", "Zoom in", &["Ctrl+=", "Ctrl++"]),
        row(Action::ZoomOut, "zoom-out", "Zoom out", &["Ctrl+-"]),
        row(Action::ActualSize, "actual-size", "Actual size", &["Ctrl+0"]),
        row(Action::Fit, "fit", "Fit the map", &["Ctrl+/"]),
    ], &[
        row(Action::Toggle(Switch::Grid), "grid", "Show the grid", &["Ctrl+G"]),
        row(Action::Toggle(Switch::Highlight), "highlight", "Highlight the layer", &["H"]),
        row(Action::Toggle(Switch::Animation), "animation", "Play animations", &[]),
        row(Action::Toggle(Switch::Parallax), "parallax", "Show parallax", &[]),
        row(Action::Toggle(Switch::Minimap), "minimap", "Show the minimap", &[]),
    ], &[
        row(Action::ShowFiles, "files", "Project files", &[]),
        row(Action::ShowObjects, "objects", "List of objects", &[]),
        row(Action::ShowRules, "rules", "Rules", &[]),
        row(Action::ShowWorld, "world", "World", &[]),
        row(Action::ShowSearch, "search", "Search the project", &["Ctrl+Shift+F"]),
        row(Action::ShowHistory, "history", "History", &[]),
        row(Action::ShowProblems, "problems", "Problems", &[]),
        row(Action::Toggle(Switch::Panels), "panels", "Show the panels", &["Tab"]),
        row(Action::SwitchTheme, "theme", "Dark or light", &[]),
    ], &[
        row(Action::NextTab, "next-tab", "Next map", &["Ctrl+Tab"]),
        row(Action::PreviousTab, "previous-tab", "Previous map", &["Ctrl+Shift+Tab"]),
    ]] },
    Menu { title: "Map", groups: &[&[
        row(Action::AddTileset, "add-tileset", "Add a tileset…", &[]),
        row(Action::AddColors, "add-colours", "Add plain colours", &[]),
    ], &[
        row(Action::ApplyRules, "apply-rules", "Make all ruled tiles anew", &[]),
        row(Action::Automap, "automap", "Automap", &["Ctrl+M"]),
        row(Action::Toggle(Switch::Automap), "automap-while-drawing", "Automap while drawing", &[]),
        row(Action::AddSpecialTiles, "add-special-tiles", "Add the special tiles of rules", &[]),
    ], &[
        row(Action::Resize, "resize", "Resize the map…", &[]),
        row(Action::Shift, "shift", "Shift the map…", &[]),
        row(Action::Crop, "crop", "Crop to the selection or content", &[]),
    ]] },
    Menu { title: "Layer", groups: &[&[
        row(Action::AddLayer(LayerKind::Tiles), "add-tile-layer", "New tile layer", &["Ctrl+Shift+N"]),
        row(Action::AddLayer(LayerKind::Objects), "add-object-layer", "New object layer", &[]),
        row(Action::AddLayer(LayerKind::Values), "add-value-layer", "New layer of values", &[]),
        row(Action::AddLayer(LayerKind::Ruled), "add-ruled-layer", "New ruled layer", &[]),
        row(Action::AddImageLayer, "add-image-layer", "New image layer…", &[]),
        row(Action::AddLayer(LayerKind::Group), "add-group", "New group", &[]),
    ], &[
        row(Action::RenameLayer, "rename-layer", "Rename the layer", &["F2"]),
        row(Action::DuplicateLayer, "duplicate-layer", "Duplicate the layer", &["Ctrl+Shift+D"]),
        row(Action::MergeDown, "merge-down", "Merge down", &[]),
        row(Action::GroupLayer, "group-layer", "Put in a group", &[]),
        row(Action::UngroupLayer, "ungroup-layer", "Ungroup", &[]),
        row(Action::RemoveLayer, "remove-layer", "Remove the layer", &[]),
    ], &[
        row(Action::RaiseLayer, "raise-layer", "Raise the layer", &["Ctrl+Shift+Up"]),
        row(Action::LowerLayer, "lower-layer", "Lower the layer", &["Ctrl+Shift+Down"]),
        row(Action::LayerAbove, "layer-above", "Select the layer above", &["Ctrl+PageUp"]),
        row(Action::LayerBelow, "layer-below", "Select the layer below", &["Ctrl+PageDown"]),
        row(Action::ToggleVisible, "hide-layer", "Show or hide", &["Ctrl+H"]),
        row(Action::ToggleLocked, "lock-layer", "Lock or unlock", &["Ctrl+L"]),
    ]] },
    Menu { title: "Objects", groups: &[&[
        row(Action::Use(Tool::Objects), "select-objects", "Select objects", &["S"]),
        row(Action::Use(Tool::Corners), "edit-corners", "Edit corners", &["O"]),
        row(Action::Use(Tool::Place), "place", "Place actors or tiles", &["T"]),
        row(Action::Use(Tool::Draw(ShapeTool::Rectangle)), "add-rectangle", "Add a rectangle", &["R"]),
        row(Action::Use(Tool::Draw(ShapeTool::Ellipse)), "add-ellipse", "Add an ellipse", &["C"]),
        row(Action::Use(Tool::Draw(ShapeTool::Capsule)), "add-capsule", "Add a capsule", &["Shift+C"]),
        row(Action::Use(Tool::Draw(ShapeTool::Point)), "add-point", "Add a point", &["I"]),
        row(Action::Use(Tool::Draw(ShapeTool::Polygon)), "add-polygon", "Add a polygon", &["P"]),
        row(Action::Use(Tool::Draw(ShapeTool::Polyline)), "add-polyline", "Add a line", &["L"]),
        row(Action::Use(Tool::Text), "add-text", "Add text", &["E"]),
    ], &[
        row(Action::Duplicate, "duplicate", "Duplicate", &["Ctrl+D"]),
        row(Action::Reorder(Order::Front), "to-front", "Bring to the front", &["Home"]),
        row(Action::Reorder(Order::Forward), "forward", "Bring forward", &["PageUp"]),
        row(Action::Reorder(Order::Backward), "backward", "Send backward", &["PageDown"]),
        row(Action::Reorder(Order::Back), "to-back", "Send to the back", &["End"]),
    ], &[
        row(Action::LinkDoor, "link-door", "Link as a door to an object…", &[]),
        row(Action::EnterDoor, "enter-door", "Go through the door", &[]),
    ], &[
        row(Action::MakeActor, "make-actor", "Make an actor of the object or tile", &[]),
        row(Action::UpdateTemplate, "update-template", "Write to the template", &[]),
        row(Action::Detach, "detach", "Detach from the template", &[]),
        row(Action::EditTypes, "types", "Classes and enums…", &[]),
    ]] },
    Menu { title: "Play", groups: &[&[
        row(Action::Play, "play", "Play, pause or resume", &["F5"]),
        row(Action::PlayHere, "play-here", "Play from the pointer", &["Shift+F5"]),
        row(Action::Restart, "restart", "Play again from the beginning", &["Ctrl+F5"]),
        row(Action::Stop, "stop", "Stop playing", &[]),
    ], &[
        row(Action::Toggle(Switch::Shapes), "show-shapes", "Show collision shapes", &["F7"]),
        row(Action::Toggle(Switch::Costs), "show-costs", "Show costs", &["F8"]),
        row(Action::Toggle(Switch::Frame), "show-frame", "Show the camera's frame", &["F9"]),
        row(Action::Toggle(Switch::Trail), "show-trail", "Show the trail of the last run", &["F10"]),
    ], &[
        row(Action::RunGame, "run-game", "Run your own game", &["F6"]),
        row(Action::EditGameCommand, "game-command", "Your game's command…", &[]),
    ]] },
    Menu { title: "Help", groups: &[&[
        row(Action::FindCommand, "find-command", "Find a command…", &["Ctrl+Shift+P"]),
        row(Action::EditKeys, "keys", "Keys…", &[]),
    ]] },
    Menu { title: "", groups: &[&[
        row(Action::Cancel, "cancel", "Cancel the drag, or select none", &["Escape"]),
        row(Action::Nudge(-1, 0), "nudge-left", "Nudge the selection left", &["Left"]),
        row(Action::Nudge(1, 0), "nudge-right", "Nudge the selection right", &["Right"]),
        row(Action::Nudge(0, -1), "nudge-up", "Nudge the selection up", &["Up"]),
        row(Action::Nudge(0, 1), "nudge-down", "Nudge the selection down", &["Down"]),
        row(Action::Finish, "finish", "Finish the polygon", &["Enter"]),
        row(Action::Align(Edge::Left), "align-left", "Align the left sides", &[]),
        row(Action::Align(Edge::Center), "align-centre", "Align the centres across", &[]),
        row(Action::Align(Edge::Right), "align-right", "Align the right sides", &[]),
        row(Action::Align(Edge::Top), "align-top", "Align the tops", &[]),
        row(Action::Align(Edge::Middle), "align-middle", "Align the middles down", &[]),
        row(Action::Align(Edge::Bottom), "align-bottom", "Align the bottoms", &[]),
    ], stamp_slots!(1 2 3 4 5 6 7 8 9)] },
];

impl Command {
    /// Every row of [`MENUS`].
    pub fn all() -> impl Iterator<Item = &'static Self> {
        MENUS.iter().flat_map(|menu| menu.groups.iter().copied().flatten())
    }
}

impl Action {
    /// For a tool, whether it works on objects. One of each kind can have the same key, and the chosen layer decides.
    pub(crate) fn is_for_objects(self) -> Option<bool> {
        match self {
            Self::Use(tool) => Some(tool.is_for_objects()),
            Self::TakeTerrain => Some(false),
            _ => None,
        }
    }

    /// Its row of the table.
    ///
    /// # Panics
    /// For a slot or a nudge that has none.
    pub fn command(self) -> &'static Command {
        Command::all().find(|command| command.action == self).expect("every action is in the table")
    }
}

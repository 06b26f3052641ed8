//! The tool in hand, and the switches that every open map shares.

use serde::{Deserialize, Serialize};

use crate::ShapeTool;

/// What the primary button does on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Paints the stamp.
    #[default]
    Stamp,
    /// Fills the cells that are joined and alike.
    Bucket,
    /// Draws a [`Figure`].
    Shape,
    /// Empties cells.
    Eraser,
    /// Changes every tile like the clicked one to that of the stamp.
    Replace,
    /// Selects a rectangle.
    Select,
    /// Selects the cells that are joined and alike.
    Wand,
    /// Selects the cells that are alike, anywhere.
    SameTile,
    /// Drags the whole layer by pixels.
    Offset,
    /// Selects, moves, resizes and turns objects.
    Objects,
    /// Edits the corners of a polygon or line.
    Corners,
    /// Draws a shape object.
    Draw(ShapeTool),
    /// Adds a text object.
    Text,
    /// Paints with the actor or tile in hand, as objects.
    Place,
}

impl Tool {
    /// Whether it paints with the stamp.
    pub fn uses_stamp(self) -> bool {
        matches!(self, Self::Stamp | Self::Bucket | Self::Shape | Self::Replace)
    }

    /// Whether it works on objects rather than cells.
    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::Objects | Self::Corners | Self::Draw(_) | Self::Text | Self::Place)
    }

    /// Whether it makes a selection, and drags one.
    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Wand | Self::SameTile)
    }
}

/// What the shape tool draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Figure {
    Line,
    #[default]
    Rectangle,
    Ellipse,
}

/// Something that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the field of `Options` or `Looks` with that name")]
pub enum Switch {
    Random,
    AllLayers,
    Grid,
    Highlight,
    Animation,
    Parallax,
    Minimap,
    Panels,
    Shapes,
    Costs,
    Frame,
    Trail,
    Automap,
}

impl Switch {
    /// Whether it is one of those that play has too.
    pub fn is_overlay(self) -> bool {
        matches!(self, Self::Shapes | Self::Costs | Self::Frame | Self::Trail)
    }
}

/// How the tools work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The tool in hand.
    pub tool: Tool,
    /// The cells across the brush, the eraser and a figure's line, from 1 to [`LARGEST_BRUSH`](Self::LARGEST_BRUSH).
    pub size: u32,
    /// Whether each cell gets one tile of the stamp, by chance.
    pub random: bool,
    /// What the shape tool draws.
    pub figure: Figure,
    /// Whether it fills that.
    pub filled: bool,
    /// Whether selections and captures take in every layer that is shown and unlocked.
    pub all_layers: bool,
    /// Whether the eraser does.
    pub erases_all_layers: bool,
    /// What the canvas shows.
    pub looks: Looks,
}

/// What the canvas shows, which is kept for the next start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    /// The outlines of the cells.
    pub grid: bool,
    /// The other layers dimmed.
    pub highlight: bool,
    /// Animated tiles moving.
    pub animation: bool,
    /// Layers scrolling at their own speeds.
    pub parallax: bool,
    /// A small picture of the whole map.
    pub minimap: bool,
    /// What is solid, a ladder or a hazard.
    pub shapes: bool,
    /// What each cell costs to enter.
    pub costs: bool,
    /// What the camera of the last game saw.
    pub frame: bool,
    /// Where the player of the last game went.
    pub trail: bool,
    /// What the automapping rules make of each stroke.
    pub automap: bool,
    /// The panels beside it.
    #[serde(skip)]
    pub panels: bool,
}

impl Options {
    /// The largest [`size`](Self::size).
    pub const LARGEST_BRUSH: u32 = 64;

    /// Where a switch is kept.
    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Random => &mut self.random,
            Switch::AllLayers => &mut self.all_layers,
            Switch::Grid => &mut self.looks.grid,
            Switch::Highlight => &mut self.looks.highlight,
            Switch::Animation => &mut self.looks.animation,
            Switch::Parallax => &mut self.looks.parallax,
            Switch::Minimap => &mut self.looks.minimap,
            Switch::Panels => &mut self.looks.panels,
            Switch::Shapes => &mut self.looks.shapes,
            Switch::Costs => &mut self.looks.costs,
            Switch::Frame => &mut self.looks.frame,
            Switch::Trail => &mut self.looks.trail,
            Switch::Automap => &mut self.looks.automap,
        }
    }
}

impl Looks {
    /// Whether that switch is on.
    pub fn shows(self, switch: Switch) -> bool {
        *Options { looks: self, ..Options::default() }.switch(switch)
    }
}

impl Default for Options {
    fn default() -> Self {
        let (tool, figure, looks) = Default::default();
        Self { tool, size: 1, random: false, figure, filled: true, all_layers: false, erases_all_layers: false, looks }
    }
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            grid: true,
            highlight: false,
            animation: true,
            parallax: true,
            minimap: true,
            shapes: false,
            costs: false,
            frame: false,
            trail: true,
            automap: false,
            panels: true,
        }
    }
}

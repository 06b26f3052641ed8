//! Turns what the user does into changes to the document and the view.

use std::path::Path;
use std::time::Duration;

use tilewright::{Cell, Grid, Layer, LayerId, Map, Scene, ScreenPoint, Tile, Vec2, View, Warning};

use crate::tool::Stroke;
use crate::viewport::Viewport;
use crate::{Action, Button, Document, Input, Notice, Request, SaveError, Tool, target};

/// One open map, and the state of the tools.
pub struct Editor {
    document: Document,
    viewport: Viewport,
    layer: Option<LayerId>,
    tile: Option<Tile>,
    tool: Tool,
    pointer: Option<ScreenPoint>,
    stroke: Option<Stroke>,
    is_panning: bool,
    shows_grid: bool,
    notice: Option<Notice>,
    generation: u64,
}

impl Editor {
    /// Shows the map fitted, with its topmost visible tile layer and its first tile that is not blank chosen.
    pub fn new(document: Document) -> Self {
        let map = document.map();
        let tiles = || map.tilesets.iter().flat_map(|(id, tileset)| tileset.ids().map(move |tile| id.tile(tile)));
        let shows =
            |&tile: &Tile| map.tilesets.art(tile).is_some_and(|art| art.rows().flatten().any(|pixel| pixel[3] > 0));
        let tile = tiles().take(1 << 12).find(shows).or(tiles().next());
        Self {
            viewport: Viewport::fitting(map.picture_bounds()),
            layer: target::first_choice(map),
            tile,
            document,
            tool: Tool::Brush,
            pointer: None,
            stroke: None,
            is_panning: false,
            shows_grid: true,
            notice: None,
            generation: 0,
        }
    }

    /// Acts on `input`, and returns what is left for the window to do.
    pub fn handle(&mut self, input: Input) -> Option<Request> {
        let hovered = self.hovered_cell();
        if !matches!(
            input,
            Input::Resize(_) | Input::Move(_) | Input::Leave | Input::Release(_) | Input::Scroll(_) | Input::Zoom(_)
        ) {
            (self.notice, self.generation) = (None, self.generation + 1);
        }
        match input {
            Input::Resize(size) => self.viewport.resize(size),
            Input::Move(point) => {
                if let Some(last) = self.pointer.replace(point).filter(|_| self.is_panning) {
                    self.viewport.pan(Vec2::new(point.x - last.x, point.y - last.y));
                }
            }
            Input::Leave => self.pointer = None,
            Input::Press(Button::Primary) => self.begin_stroke(),
            Input::Press(Button::Secondary) => self.pick_up(),
            Input::Press(Button::Pan) => self.is_panning = true,
            Input::Release(Button::Primary) => self.end_stroke(),
            Input::Release(Button::Secondary) => {}
            Input::Release(Button::Pan) => self.is_panning = false,
            Input::Scroll(by) => self.viewport.pan(by),
            Input::Zoom(factor) => self.viewport.zoom_to(self.view().zoom() * factor, self.pivot()),
            Input::ChooseTile(tile) => (self.tile, self.tool) = (Some(tile), Tool::Brush),
            Input::ChooseLayer(id) => self.choose_layer(id),
            Input::ToggleVisible(id) => self.edit_layer(id, "show or hide", |layer| layer.visible ^= true),
            Input::ToggleLocked(id) => self.edit_layer(id, "lock or unlock", |layer| layer.locked ^= true),
            Input::Act(action) => return self.act(action),
        }
        self.extend_stroke();
        self.generation += u64::from(self.stroke.is_some() || self.hovered_cell() != hovered);
        None
    }

    /// Saves to `path`, whatever is there. The [notice](Self::notice) tells how it went.
    pub fn save_as(&mut self, path: &Path) {
        self.end_stroke();
        let result = self.document.save_as(path);
        self.report_save(result);
    }

    /// The map and its history.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// What the canvas shows: the map, with what a click would paint under the pointer.
    pub fn scene(&self) -> Scene {
        let mut map = self.map().clone();
        if let (Some(mut click), Some(pointer), Tool::Brush) = (self.new_stroke().ok(), self.pointer, self.tool)
            && !self.is_panning
        {
            click.extend(&mut map, &self.grid(), self.view().to_world(pointer));
        }
        Scene::new(&map, Duration::ZERO)
    }

    /// Grows whenever the [scene](Self::scene) may have changed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The part of the map that is on the canvas.
    pub fn view(&self) -> &View {
        &self.viewport.view
    }

    /// Where the cells of the chosen layer lie in the world.
    pub fn grid(&self) -> Grid {
        target::grid_of(self.map(), self.layer, self.view())
    }

    /// The cell of [`grid`](Self::grid) under the pointer, which may be outside the map.
    pub fn hovered_cell(&self) -> Option<Cell> {
        self.pointer.map(|pointer| self.grid().cell_at(self.view().to_world(pointer)))
    }

    /// The tile that a click with the secondary button would pick up.
    pub fn hovered_tile(&self) -> Option<Tile> {
        target::tile_at(self.map(), self.layer, self.view(), self.pointer?)
    }

    /// The layer that the tools work on.
    pub fn layer(&self) -> Option<LayerId> {
        self.layer
    }

    /// The tile that the brush paints.
    pub fn tile(&self) -> Option<Tile> {
        self.tile
    }

    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Whether the outlines of the cells are to be drawn.
    pub fn shows_grid(&self) -> bool {
        self.shows_grid
    }

    /// Whether the view is being dragged.
    pub fn is_panning(&self) -> bool {
        self.is_panning
    }

    /// What there is to say about the last click or action.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        if action == Action::Cancel {
            self.stroke = None;
            self.document.cancel();
        }
        self.end_stroke();
        match action {
            Action::Open => return Some(Request::Open),
            Action::Quit => return Some(Request::Quit),
            Action::SaveAs => return Some(Request::SaveAs),
            Action::Save => match self.document.save() {
                Err(SaveError::Untitled) => return Some(Request::SaveAs),
                Err(SaveError::ChangedOnDisk) => return Some(Request::ConfirmOverwrite),
                Err(SaveError::Failed(error)) => self.report_save(Err(error)),
                Ok(warnings) => self.report_save(Ok(warnings)),
            },
            Action::Undo => {
                self.notice = (!self.document.undo()).then(|| Notice::Refused("There is nothing to undo.".into()))
            }
            Action::Redo => {
                self.notice = (!self.document.redo()).then(|| Notice::Refused("There is nothing to redo.".into()))
            }
            Action::Cancel => {}
            Action::Use(tool) => self.tool = tool,
            Action::ZoomIn | Action::ZoomOut => self.viewport.step_zoom(action == Action::ZoomIn, self.pivot()),
            Action::ActualSize => self.viewport.zoom_to(1., self.pivot()),
            Action::Fit => self.viewport.fit(self.document.map().picture_bounds()),
            Action::ToggleGrid => self.shows_grid ^= true,
            Action::LayerAbove | Action::LayerBelow => {
                let ids: Vec<_> = self.listed_layers().into_iter().map(|(_, layer)| layer.id).collect();
                let index = ids.iter().position(|&id| Some(id) == self.layer)?;
                self.choose_layer(*ids.get(if action == Action::LayerAbove {
                    index.checked_sub(1)?
                } else {
                    index + 1
                })?);
            }
            Action::ToggleVisible => return self.handle(Input::ToggleVisible(self.layer?)),
            Action::ToggleLocked => return self.handle(Input::ToggleLocked(self.layer?)),
        }
        None
    }

    /// The layers as a list shows them, from the top down, each with how many groups it lies in.
    pub fn listed_layers(&self) -> Vec<(usize, &Layer)> {
        let mut waiting: Vec<_> = self.map().layers.iter().map(|layer| (0, layer)).collect();
        let next = || {
            waiting
                .pop()
                .inspect(|&(depth, layer)| waiting.extend(layer.children().iter().map(|child| (depth + 1, child))))
        };
        std::iter::from_fn(next).collect()
    }

    fn pivot(&self) -> ScreenPoint {
        self.pointer.unwrap_or(self.viewport.center())
    }

    fn choose_layer(&mut self, id: LayerId) {
        self.end_stroke();
        self.layer = self.map().layer(id).map(|layer| layer.id).or(self.layer);
    }

    fn edit_layer(&mut self, id: LayerId, label: &'static str, change: impl FnOnce(&mut Layer)) {
        self.end_stroke();
        self.document.edit().layer_mut(id).map(change);
        self.document.commit(label);
    }

    fn pick_up(&mut self) {
        match self.hovered_tile() {
            Some(tile) => (self.tile, self.tool) = (Some(tile), Tool::Brush),
            None => self.notice = Some(Notice::Refused("There is no tile here to pick up.".into())),
        }
    }

    /// The stroke that a press would begin, or why there is none.
    fn new_stroke(&self) -> Result<Stroke, String> {
        let layer = target::check_paintable(self.map(), self.layer)?;
        let tile = match self.tool {
            Tool::Brush => Some(self.tile.ok_or("Choose a tile to paint with first.")?),
            Tool::Eraser => None,
        };
        Ok(Stroke::new(layer, tile, self.view().to_world(self.pivot())))
    }

    fn begin_stroke(&mut self) {
        self.end_stroke();
        match self.new_stroke() {
            Ok(stroke) => self.stroke = self.pointer.map(|_| stroke),
            Err(reason) => self.notice = Some(Notice::Refused(reason)),
        }
    }

    fn extend_stroke(&mut self) {
        if let Some(pointer) = self.pointer.filter(|_| self.stroke.is_some()) {
            let (grid, point) = (self.grid(), self.view().to_world(pointer));
            self.stroke.iter_mut().for_each(|stroke| stroke.extend(self.document.edit(), &grid, point));
        }
    }

    fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.document.commit(stroke.label());
        }
    }

    fn report_save(&mut self, result: tilewright::Result<Vec<Warning>>) {
        let saved = format!("Saved {}.", self.document.path().unwrap_or(Path::new("")).display());
        self.notice = Some(match result {
            Ok(warnings) if warnings.is_empty() => Notice::Done(saved),
            Ok(warnings) => Notice::Trouble(warnings.iter().fold(saved, |text, warning| format!("{text}\n{warning}"))),
            Err(error) => Notice::Trouble(format!("The map was not saved. Your work is still here.\n{error}")),
        });
    }
}

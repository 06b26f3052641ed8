//! A new map, a new tileset, or both at once.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{Context, Ui};
use tilewright::{Extent, Image, Map, Orientation, Tileset, Wrap, limits};
use tilewright_edit::{
    Action, Document, FileKind, GRID_KINDS, Input, Job, Outcome, Tool, Waker, Workspace, new_map, plain_colors,
    usual_cell,
};

use super::sheet::Sheet;
use super::{Purpose, buttons, grid, modal};
use crate::gui::form::{self, Form};
use crate::gui::surface::Surface;
use crate::gui::theme;
use crate::gui::window::{Desk, Want};

#[derive(Default)]
pub(in crate::gui) struct Setup {
    map: Option<MapFields>,
    art: Art,
    loading: Job<Outcome<Art>>,
    /// How many times art has been loaded.
    loads: u64,
    fault: Option<String>,
    surface: Surface,
}

#[derive(Default)]
enum Art {
    #[default]
    Colors,
    Sheet(Box<Sheet>),
    Tilesets(Vec<Tileset>),
}

struct MapFields {
    /// An index into [`GRID_KINDS`].
    kind: usize,
    orientation: Orientation,
    cell_size: Extent,
    /// The size of tile that the cell was last suited to.
    tile_size: Option<Extent>,
    size: Extent,
    is_infinite: bool,
    wrap: Wrap,
}

impl Setup {
    pub(in crate::gui) fn of_map() -> Box<Self> {
        let (cell_size, size) = (Extent::new(32, 32), Extent::new(40, 30));
        let map = MapFields {
            kind: 0,
            orientation: Orientation::Orthogonal,
            cell_size,
            tile_size: None,
            size,
            is_infinite: false,
            wrap: Wrap::NONE,
        };
        Box::new(Self { map: Some(map), ..Self::default() })
    }

    pub(in crate::gui) fn of_tileset() -> Box<Self> {
        Box::default()
    }

    pub(in crate::gui) fn load(&mut self, paths: Vec<PathBuf>, waker: &Waker) {
        self.loading.start(waker, || read(paths).map_err(|error| error.to_string()));
    }

    /// Returns whether it is done with.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace, desk: &mut Desk) -> bool {
        match self.loading.take(Duration::ZERO) {
            Some(Ok(art)) => (self.art, self.fault, self.loads) = (art, None, self.loads + 1),
            Some(Err(cause)) => self.fault = Some(cause),
            None => {}
        }
        let (title, verb) = if self.map.is_some() { ("New map", "Create") } else { ("Add a tileset", "Add") };
        let answer = modal(ctx, title, 760., 1, |ui| {
            let tile_size = self.tilesets().first().map(|tileset| tileset.tile_size).filter(|size| !size.is_empty());
            if let Some(map) = &mut self.map {
                map.choose_kind(ui, tile_size);
                ui.add_space(6.);
            }
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(270.);
                    self.map.iter_mut().for_each(|map| map.fields(ui));
                    if let Art::Sheet(sheet) = &mut self.art {
                        sheet.fields(ui);
                    }
                });
                ui.vertical(|ui| self.show_art(ui, desk));
            });
            let fault = self.fault.clone().or(self.check().err());
            fault.iter().for_each(|fault| _ = ui.colored_label(ui.visuals().warn_fg_color, fault));
            let has_art = self.map.is_some() || !matches!(self.art, Art::Colors);
            buttons(ui, &[verb, "Cancel"], self.check().is_ok() && has_art && !self.loading.is_busy())
        });
        if answer == Some(0) {
            self.finish(workspace);
        }
        answer.is_some()
    }

    fn show_art(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let height =
            (ui.ctx().content_rect().height() - if self.map.is_some() { 320. } else { 230. }).clamp(120., 380.);
        let mut whole = None;
        match &mut self.art {
            _ if self.loading.is_busy() => _ = ui.spinner(),
            Art::Sheet(sheet) => {
                sheet.preview(ui, &mut self.surface, self.loads, height);
                whole = Some(sheet.image().clone());
            }
            Art::Tilesets(tilesets) => {
                theme::heading(ui, "Tiles");
                tilesets
                    .iter()
                    .take(12)
                    .for_each(|tileset| _ = ui.label(format!("{}: {} tiles", tileset.name, tileset.len())));
            }
            Art::Colors if self.map.is_none() => {}
            Art::Colors => {
                theme::heading(ui, "Tiles");
                theme::hint(
                    ui,
                    "The map starts with sixteen plain colours, to block out a level with no art. Or drop a sheet of tiles here, or several images.",
                );
            }
        }
        ui.horizontal(|ui| {
            desk.wants.extend(ui.button("Choose art…").clicked().then_some(Want::Pick(Purpose::Art)));
            if let Some(image) = whole.filter(|_| {
                ui.button("It is one picture")
                    .on_hover_text("Starts a collection, which more images can join")
                    .clicked()
            }) {
                self.art = Art::Tilesets(vec![collection(vec![image])]);
            }
        });
    }

    fn tilesets(&self) -> Vec<Tileset> {
        match &self.art {
            Art::Colors => Vec::new(),
            Art::Sheet(sheet) => vec![sheet.tileset()],
            Art::Tilesets(tilesets) => tilesets.clone(),
        }
    }

    /// The map, if one is being made.
    fn check(&self) -> Outcome<Option<Map>> {
        if matches!(&self.art, Art::Sheet(sheet) if sheet.tileset().is_empty()) {
            return Err("No whole tile fits in the image that way.".into());
        }
        self.map
            .as_ref()
            .map(|map| new_map(map.orientation, map.cell_size, Some(map.size).filter(|_| !map.is_infinite), map.wrap))
            .transpose()
    }

    fn finish(&self, workspace: &mut Workspace) {
        let mut tilesets = self.tilesets();
        if let Ok(Some(mut map)) = self.check() {
            if tilesets.is_empty() {
                tilesets.push(plain_colors(&map));
            }
            tilesets.into_iter().for_each(|tileset| _ = map.tilesets.add(tileset));
            workspace.add(Document::untitled(map));
            workspace.handle(Input::Act(Action::Use(Tool::Stamp)));
        } else if let Some(editor) = workspace.editor_mut() {
            tilesets.into_iter().for_each(|tileset| editor.add_tileset(tileset));
        }
    }
}

impl MapFields {
    /// The cell follows the kind of grid and the art, until the user types another.
    fn choose_kind(&mut self, ui: &mut Ui, tile_size: Option<Extent>) {
        let has_new_art = std::mem::replace(&mut self.tile_size, tile_size) != tile_size;
        if grid::pictures(ui, &mut self.kind) || has_new_art {
            (self.orientation, self.cell_size) = usual_cell(GRID_KINDS[self.kind].1, tile_size);
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.;
        let mut form = Form::new(ui);
        if form.extent("Cell size", &mut self.cell_size, limits::TILE_SIDE) {
            self.orientation = usual_cell(self.orientation, Some(self.cell_size)).0;
        }
        grid::grid_fields(&mut form, &mut self.orientation);
        form.check("Edges", &mut self.is_infinite, "Infinite");
        if !self.is_infinite {
            form.extent("Map size", &mut self.size, limits::LAYER_SIDE);
            form.row("Wrap", |ui| {
                form::tick(ui, &mut self.wrap.x, "Across") | form::tick(ui, &mut self.wrap.y, "Down")
            });
        }
        ui.add_space(6.);
    }
}

/// One image is a sheet, and several are a collection.
fn read(mut paths: Vec<PathBuf>) -> tilewright::Result<Art> {
    paths.sort();
    let (images, tilesets): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| FileKind::Image.fits(path));
    let images = images.into_iter().map(Image::open).collect::<Result<Vec<_>, _>>()?;
    let mut tilesets = tilesets.into_iter().map(Tileset::open).collect::<Result<Vec<_>, _>>()?;
    if let ([image], []) = (&images[..], &tilesets[..]) {
        return Ok(Art::Sheet(Box::new(Sheet::new(image.clone()))));
    }
    tilesets.extend((!images.is_empty()).then(|| collection(images)));
    Ok(Art::Tilesets(tilesets))
}

/// Named after the folder of the first.
fn collection(images: Vec<Image>) -> Tileset {
    let folder = images.first().and_then(|image| image.path()?.parent()?.file_name());
    Tileset::from_images(folder.map_or("Images".into(), |name| name.to_string_lossy().into_owned()), images)
}

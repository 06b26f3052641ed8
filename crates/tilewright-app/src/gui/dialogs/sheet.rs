//! How an image is cut into tiles: the guesses, the numbers and a live preview.

use std::time::Duration;

use eframe::egui::{Color32, Rect, ScrollArea, Stroke, StrokeKind, Ui};
use tilewright::{Color, Content, Extent, Image, ImageLayer, Layer, Map, Scene, Tileset, limits};
use tilewright_edit::{SheetGrid, guess_grids};

use crate::gui::form::{self, Form};
use crate::gui::surface::Surface;
use crate::gui::theme;

/// With more tiles than this in sight, their outlines would hide the art.
const MOST_OUTLINED: usize = 12_000;

pub(super) struct Sheet {
    image: Image,
    guesses: Vec<SheetGrid>,
    grid: SheetGrid,
    /// The colour that stands for clear, and the image with that cleared.
    keyed: Option<Image>,
    /// As a multiple of what fits.
    zoom: f64,
    generation: u64,
}

impl Sheet {
    /// It takes a moment, so it is for another thread.
    pub(super) fn new(image: Image) -> Self {
        let guesses = image.bitmap().map(|bitmap| guess_grids(bitmap)).unwrap_or_default();
        let grid = guesses.first().copied().unwrap_or(SheetGrid { tile_size: image.size(), margin: 0, spacing: 0 });
        Self { image, guesses, grid, keyed: None, zoom: 1., generation: 0 }
    }

    pub(super) fn image(&self) -> &Image {
        self.keyed.as_ref().unwrap_or(&self.image)
    }

    pub(super) fn tileset(&self) -> Tileset {
        self.grid.cut(self.image().clone())
    }

    pub(super) fn fields(&mut self, ui: &mut Ui) {
        theme::heading(ui, "Likely grids");
        ui.spacing_mut().item_spacing.y = 2.;
        for guess in &self.guesses {
            let gutter = if guess.margin + guess.spacing > 0 {
                format!("margin {}, spacing {}", guess.margin, guess.spacing)
            } else {
                String::new()
            };
            let Extent { width, height } = guess.tile_size;
            if theme::item(ui, self.grid == *guess, format!("{width} × {height}"), &gutter).clicked() {
                self.grid = *guess;
            }
        }
        ui.spacing_mut().item_spacing.y = 4.;
        ui.add_space(4.);
        let mut form = Form::new(ui);
        form.extent("Tile size", &mut self.grid.tile_size, limits::TILE_SIDE);
        form.row("Margin, gap", |ui| {
            form::pair(
                ui,
                "Margin, gap",
                [&mut self.grid.margin, &mut self.grid.spacing]
                    .map(|gutter| form::number(gutter, 0..=limits::TILE_SIDE)),
                ",",
            )
        });
        let (old, mut clear) = (self.image().transparent(), self.image().transparent());
        if form.color("Clear colour", &mut clear) {
            // It is most often the colour of the corner.
            let corner =
                self.image.bitmap().and_then(|bitmap| bitmap.pixels().first()).map(|&[r, g, b, _]| Color::rgb(r, g, b));
            self.keyed =
                if old.is_none() { corner } else { clear }.map(|color| self.image.clone().with_transparent(color));
            self.generation += 1;
        }
    }

    /// In a box of that height. `id` tells it from the sheets that `surface` has shown before.
    pub(super) fn preview(&mut self, ui: &mut Ui, surface: &mut Surface, id: u64, height: f32) {
        let (size, tileset) = (self.image.size().to_size(), self.tileset());
        let fitted =
            (f64::from(ui.available_width() - 8.) / size.width).min(f64::from(height - 8.) / size.height).min(8.);
        ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            let (response, place, view) =
                surface.show_scrolled(ui, size, fitted * self.zoom, id << 32 | self.generation, || {
                    let mut map = Map::default();
                    map.add_layer(Layer::new(
                        "",
                        Content::Image(ImageLayer { image: Some(self.image().clone()), ..ImageLayer::default() }),
                    ));
                    Scene::new(&map, Duration::ZERO)
                });
            if response.contains_pointer() {
                self.zoom =
                    (self.zoom * f64::from(ui.input(|input| input.zoom_delta()))).clamp(1., (16. / fitted).max(1.));
            }
            let (SheetGrid { tile_size, margin, spacing }, seen) = (self.grid, view.area());
            let starts = |count: u32, tile: u32, min: f64, max: f64| {
                let all = (0..count).map(move |index| f64::from(margin) + f64::from(index) * f64::from(tile + spacing));
                Vec::from_iter(all.filter(|&start| start + f64::from(tile) > min && start < max))
            };
            let columns = starts(tileset.sheet_grid().width, tile_size.width, seen.x0, seen.x1);
            let rows = starts(tileset.sheet_grid().height, tile_size.height, seen.y0, seen.y1);
            let corners = rows
                .iter()
                .flat_map(|&y| columns.iter().map(move |&x| (x, y)))
                .take(if rows.len() * columns.len() <= MOST_OUTLINED { MOST_OUTLINED } else { 0 });
            let frames = Vec::<Rect>::from_iter(corners.map(|corner| {
                place.rect_in_window(&view, tilewright::Rect::from_origin_size(corner, tile_size.to_size()))
            }));
            for stroke in [Stroke::new(2.5, Color32::from_black_alpha(200)), Stroke::new(1., Color32::WHITE)] {
                frames.iter().for_each(|&frame| _ = ui.painter().rect_stroke(frame, 0, stroke, StrokeKind::Middle));
            }
        });
        let Extent { width, height } = tileset.sheet_grid();
        ui.weak(crate::gui::keyboard::spelled(ui, &format!("{width} × {height} tiles. Ctrl+wheel zooms.")));
    }
}

//! The palette of tiles.

use std::time::Duration;

use eframe::egui::{Color32, ComboBox, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use tilewright::{Scene, ScreenPoint, Tile, TilesetId, View, Warning};
use tilewright_edit::{Editor, Input, Palette};

use super::surface::{Placement, Surface};
use super::theme::{self, ACCENT};

/// A sheet is fitted to the panel's width, as far as that keeps its tiles between these sizes, in points.
const TILE_SIDES: (f64, f64) = (20., 72.);

#[derive(Default)]
pub(super) struct TilePanel {
    shown: Option<TilesetId>,
    /// The brush's tile when last seen. The panel follows it when it is picked up from the map.
    followed: Option<Tile>,
    palette: Option<Palette>,
    generation: u64,
    /// How far the user has zoomed it, as a power of two.
    zoom: f64,
    surface: Surface,
}

impl TilePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &Editor, inputs: &mut Vec<Input>) {
        theme::heading(ui, "Tiles");
        let tilesets = &editor.map().tilesets;
        let is_new_tile = std::mem::replace(&mut self.followed, editor.tile()) != editor.tile();
        if is_new_tile {
            self.shown = editor.tile().map(Tile::tileset);
        }
        let Some((id, tileset)) = tilesets.iter().find(|(id, _)| Some(*id) == self.shown).or(tilesets.iter().next())
        else {
            ui.weak("This map has no tilesets.");
            return;
        };
        let choice = ComboBox::from_id_salt("tileset")
            .width(ui.available_width())
            .truncate()
            .selected_text(&tileset.name)
            .show_ui(ui, |ui| {
                for (other, tileset) in tilesets.iter() {
                    if ui.selectable_label(other == id, &tileset.name).clicked() {
                        self.shown = Some(other);
                    }
                }
            });
        choice.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Tileset"));
        let is_about_a_file =
            |warning: &Warning| matches!(warning, Warning::MissingTileset { .. } | Warning::MissingImage { .. });
        if tileset.missing().is_some() || tileset.sheet.as_ref().is_some_and(|sheet| sheet.missing().is_some()) {
            let cause = tileset.warnings().into_iter().find(is_about_a_file);
            ui.colored_label(ui.visuals().warn_fg_color, cause.map(|cause| cause.to_string()).unwrap_or_default());
        }
        if !self.palette.as_ref().is_some_and(|palette| palette.shows(id, tileset)) {
            (self.palette, self.generation) = (Some(Palette::new(id, tileset)), self.generation + 1);
        }
        let width = ui.available_width();
        ScrollArea::both()
            .id_salt(id)
            .auto_shrink(false)
            .show(ui, |ui| self.show_palette(ui, width, is_new_tile, inputs));
    }

    fn show_palette(&mut self, ui: &mut Ui, width: f32, reveal: bool, inputs: &mut Vec<Input>) {
        let Some(palette) = &self.palette else { return };
        let (size, tile_side) = (palette.map().bounds().size(), palette.map().cell_size.to_size().area().sqrt());
        let pixels_per_point = f64::from(ui.pixels_per_point());
        let zoom = (f64::from(width) / size.width).clamp(TILE_SIDES.0 / tile_side, TILE_SIDES.1 / tile_side)
            * pixels_per_point;
        let zoom = zoom * self.zoom.exp2();
        let zoom = if zoom >= 2. { zoom.floor() } else { zoom };
        let points = size * zoom / pixels_per_point;
        let (whole, response) =
            ui.allocate_exact_size(vec2(points.width as f32, points.height as f32), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Palette"));

        if response.contains_pointer() {
            self.zoom = (self.zoom + f64::from(ui.input(|input| input.zoom_delta())).log2()).clamp(-2., 3.);
        }

        // Only what is scrolled into sight is drawn, so a sheet may be any size.
        let place = Placement::new(ui, whole.intersect(ui.clip_rect()));
        let ScreenPoint { x, y } = place.to_picture(whole.min);
        let view = View {
            scale: tilewright::Vec2::splat(zoom),
            ..View::new((-x.round() / zoom, -y.round() / zoom), place.size())
        };
        ui.painter().rect_filled(place.rect, 0, ui.visuals().faint_bg_color);
        self.surface.show(ui, place, &view, self.generation, || Scene::new(palette.map(), Duration::ZERO));

        let grid = palette.map().grid();
        for cell in grid.cells_in(view.area(), grid.area()).take(20_000) {
            let frame = place.rect_in_window(&view, grid.bounds(cell.into()));
            ui.painter().line(
                vec![frame.left_bottom(), frame.right_bottom(), frame.right_top()],
                Stroke::new(1., ui.visuals().panel_fill),
            );
        }

        let frame_of = |tile: Tile| palette.place_of(tile).map(|area| place.rect_in_window(&view, area));
        let outline = |frame: Rect, width: f32, color| {
            ui.painter().rect_stroke(frame, 0, Stroke::new(width, color), StrokeKind::Inside)
        };
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        if let Some(tile) = pointer.and_then(|position| palette.tile_at(view.to_world(place.to_picture(position)))) {
            frame_of(tile).map(|frame| outline(frame, 1., Color32::WHITE));
            if response.clicked()
                || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed()))
            {
                inputs.push(Input::ChooseTile(tile));
            }
        }
        if let Some(frame) = self.followed.and_then(frame_of) {
            outline(frame, 3., Color32::BLACK);
            outline(frame, 2., ACCENT);
            if reveal {
                ui.scroll_to_rect(frame, None);
            }
        }
    }
}

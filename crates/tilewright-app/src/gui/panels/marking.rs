//! Marking by hand which ground is at each edge and corner of a tile.

use eframe::egui::{Color32, PointerButton, Pos2, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use tilewright::{Grid, Place, Terrain, TerrainLayout};
use tilewright_edit::Editor;

use crate::gui::form::to_egui;
use crate::gui::theme::{self, ACCENT};
use crate::gui::thumbnails::Thumbnails;

/// Of a tile, in points.
const SIDE: f32 = 46.;
/// How far from the middle of a tile towards its place a mark is drawn.
const INSET: f32 = 0.72;

/// The tileset of the terrain in hand. The left button marks, and the right one clears.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, thumbnails: &mut Thumbnails) {
    let Some((ground, terrain)) = editor.ground().zip(editor.terrain()) else { return };
    let Some(tileset) = editor.map().tilesets.get(ground.tileset) else { return };
    theme::hint(ui, "Click or drag to mark. The right button clears.");
    let (ids, mut change) = (Vec::from_iter(tileset.ids()), None);
    let columns = Some(tileset.sheet_grid().width as usize).filter(|&columns| columns > 0).unwrap_or(6);
    ScrollArea::both().auto_shrink(false).min_scrolled_height(0.).show(ui, |ui| {
        let size = vec2(columns as f32, ids.len().div_ceil(columns) as f32) * SIDE;
        let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Tiles to mark"));
        let seen = whole.intersect(ui.clip_rect()).translate(-whole.min.to_vec2()) / SIDE;
        let lines = |min: f32, max: f32| min as usize..max.ceil() as usize;
        for (x, y) in lines(seen.min.y, seen.max.y)
            .flat_map(|y| lines(seen.min.x, seen.max.x.min(columns as f32)).map(move |x| (x, y)))
        {
            let Some(&id) = ids.get(y * columns + x) else { continue };
            let room = Rect::from_min_size(whole.min + vec2(x as f32, y as f32) * SIDE, vec2(SIDE, SIDE));
            let picture = thumbnails.paint(ui, tileset.art(id), room.shrink(1.)).unwrap_or(room);
            let marks = terrain.marks_of(ground.tileset.tile(id)).unwrap_or_default();
            let spots =
                spots(terrain.places(), terrain.grid(), picture, tileset.size_of(id).map_or(1, |size| size.width));
            for &(slot, spot) in &spots {
                let color = terrain.set().colors.get(usize::from(marks[slot]).wrapping_sub(1));
                color.into_iter().for_each(|color| {
                    _ = ui.painter().circle(spot, 4.5, to_egui(color.color), Stroke::new(1., Color32::BLACK))
                });
            }
            let Some(pointer) = response.hover_pos().filter(|&pointer| room.contains(pointer)) else { continue };
            let Some(&(slot, spot)) =
                spots.iter().min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))
            else {
                continue;
            };
            ui.painter().circle_stroke(spot, 6.5, Stroke::new(1.5, Color32::WHITE));
            let is_used = |button| {
                response.clicked_by(button)
                    || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.button_down(button)))
            };
            let wanted = [(PointerButton::Primary, ground.color), (PointerButton::Secondary, 0)]
                .into_iter()
                .find(|&(button, _)| is_used(button));
            change = wanted.filter(|&(_, color)| color != marks[slot]).map(|(_, color)| (id, slot, color));
        }
    });
    change.into_iter().for_each(|(tile, slot, color)| editor.mark_tile(tile, slot, color));
}

/// A small picture of where a layout has its terrain.
pub(super) fn draw_layout(ui: &mut Ui, layout: &TerrainLayout, editor: &Editor) {
    const CELL: f32 = 27.;
    let (grid, places) = (editor.grid(), Terrain::places_of(&editor.grid(), layout.kind));
    let (whole, _) =
        ui.allocate_exact_size(vec2(layout.size.width as f32, layout.size.height as f32) * CELL, Sense::HOVER);
    for (cell, marks) in layout.cells() {
        let room = Rect::from_min_size(whole.min + vec2(cell.x as f32, cell.y as f32) * CELL, vec2(CELL, CELL));
        ui.painter().rect_filled(room.shrink(1.), 2, ui.visuals().extreme_bg_color);
        let spots = spots(&places, &grid, room, grid.cell_size().width);
        spots
            .into_iter()
            .filter(|&(slot, _)| marks[slot] > 0)
            .for_each(|(_, spot)| _ = ui.painter().circle_filled(spot, 3.5, ACCENT));
    }
}

/// The slot of each place, and where its mark goes on the `picture` of a tile that is `width` pixels.
fn spots(places: &[Place], grid: &Grid, picture: Rect, width: u32) -> Vec<(usize, Pos2)> {
    let scale = picture.width() / width.max(grid.cell_size().width) as f32;
    let middle =
        picture.center_bottom() - vec2(0., (grid.cell_size().height as f32 * scale).min(picture.height()) / 2.);
    places
        .iter()
        .map(|place| (place.slot, middle + vec2(place.position.x as f32, place.position.y as f32) * scale * INSET))
        .collect()
}

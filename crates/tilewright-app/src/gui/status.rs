//! The line at the bottom: what is under the pointer, what the mouse does, problems and the zoom.

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};
use tilewright::Warning;
use tilewright_edit::{Editor, Notice, Tool};

pub(super) fn show(ui: &mut Ui, editor: &Editor, problems: &[Warning]) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.), Layout::right_to_left(Align::Center), |ui| {
        ui.label(percent(editor.view().zoom()));
        if !problems.is_empty() {
            let count = format!("{} problem{}", problems.len(), if problems.len() == 1 { "" } else { "s" });
            ui.menu_button(RichText::new(count).color(ui.visuals().warn_fg_color), |ui| {
                ui.set_width(520.);
                let list = |ui: &mut Ui| {
                    problems.iter().take(200).for_each(|problem| _ = ui.add(Label::new(problem.to_string()).wrap()))
                };
                ScrollArea::vertical().max_height(320.).show(ui, list);
            });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let width = ui.available_width() * 0.35;
            ui.allocate_ui_with_layout(vec2(width, 24.), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(width);
                ui.add(Label::new(under_pointer(editor)).truncate());
            });
            let text = match editor.notice() {
                Some(Notice::Done(text)) => RichText::new(text),
                Some(Notice::Refused(text) | Notice::Trouble(text)) => {
                    RichText::new(text.lines().next().unwrap_or_default()).color(ui.visuals().warn_fg_color)
                }
                None => {
                    let drag = if editor.tool() == Tool::Brush { "Drag to paint" } else { "Drag to erase" };
                    let zoom = if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
                    RichText::new(format!(
                        "{drag}  ·  Right-click picks up a tile  ·  Space+drag pans  ·  {zoom}+wheel zooms"
                    ))
                    .weak()
                }
            };
            ui.add(Label::new(text).truncate());
        });
    });
}

fn under_pointer(editor: &Editor) -> String {
    let cell = editor
        .hovered_cell()
        .map(|cell| editor.grid().normalize(cell).unwrap_or(cell))
        .map(|cell| format!("Cell {}, {}", cell.x, cell.y))
        .unwrap_or_default();
    let Some(tile) = editor.hovered_tile() else { return cell };
    let tileset = editor.map().tilesets.get(tile.tileset()).map_or("no tileset", |tileset| &tileset.name);
    format!("{cell}  ·  tile {} of {tileset}", tile.id())
}

/// With two figures that matter, however far out the view is.
fn percent(zoom: f64) -> String {
    let decimals = (1. - (zoom * 100.).log10().floor()).max(0.) as usize;
    format!("{:.decimals$}%", zoom * 100.)
}

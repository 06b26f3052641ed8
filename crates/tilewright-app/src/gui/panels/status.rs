//! The line at the bottom: what is under the pointer, what the mouse does, work under way, problems and the zoom.

use std::time::Duration;

use eframe::egui::{Align, Button, Label, Layout, ProgressBar, RichText, Ui, vec2};
use tilewright_edit::{Action, Editor, Notice, ShapeTool, Tool, Workspace};

use crate::gui::export::Export;
use crate::gui::keyboard::spelled;
use crate::gui::window::{Desk, Want};

pub(in crate::gui) fn show(ui: &mut Ui, workspace: &Workspace, export: &mut Export, desk: &mut Desk) {
    let Some(tab) = workspace.tab() else { return };
    let (editor, problems) = (&tab.editor, tab.problems().len());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.), Layout::right_to_left(Align::Center), |ui| {
        ui.label(percent(editor.view().zoom()))
            .on_hover_ui(|ui| _ = ui.label(crate::gui::graphics::describe(ui.ctx())));
        let count = RichText::new(format!("{problems} problem{}", if problems == 1 { "" } else { "s" }))
            .color(ui.visuals().warn_fg_color);
        if problems > 0 && ui.add(Button::new(count).frame_when_inactive(false)).clicked() {
            desk.wants.push(Want::Act(Action::ShowProblems));
        }
        if let Some(share) = export.progress() {
            if ui.button("Cancel the export").clicked() {
                export.cancel();
            }
            ui.add(ProgressBar::new(share).desired_width(120.).desired_height(8.));
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
        if tab.is_saving() {
            ui.weak("Saving…");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let width = ui.available_width() * 0.3;
            ui.allocate_ui_with_layout(vec2(width, 24.), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(width);
                ui.add(Label::new(under_pointer(editor)).truncate());
            });
            let text = match editor.notice() {
                Some(Notice::Done(text)) => RichText::new(text),
                Some(Notice::Refused(text)) => RichText::new(text).color(ui.visuals().warn_fg_color),
                None if let Some(gap) = gap(editor) => RichText::new(gap).color(ui.visuals().warn_fg_color),
                None if workspace.is_linking() => {
                    RichText::new("Click the object that it leads to, in any level or tab  ·  Escape cancels")
                }
                None if workspace.is_arranging() => RichText::new("Drag a level to move it  ·  Escape ends arranging"),
                None => RichText::new(spelled(ui, &advice(editor).join("  ·  "))).weak(),
            };
            ui.add(Label::new(text).truncate());
        });
    });
}

/// Names the tile that the terrain lacks: for the hovered cell, or else the first.
fn gap(editor: &Editor) -> Option<String> {
    let hovered = editor.pointed().and_then(|point| editor.grid().normalize(editor.grid().cell_at(point)));
    let gap = editor.gaps().min_by_key(|gap| Some(gap.cell) != hovered)?;
    Some(format!("No tile has {}.", editor.terrain()?.describe(gap.marks)))
}

fn advice(editor: &Editor) -> Vec<&'static str> {
    let (capture, combine) = ("Right-drag captures a stamp", "Shift adds, Ctrl subtracts");
    let mut advice = match editor.options().tool {
        _ if editor.is_asking_for_object() => return vec!["Click the object to refer to", "Escape cancels"],
        Tool::Objects => {
            return vec!["Drag to move", "Shift adds", "Alt+click reaches under", "Ctrl turns snapping round"];
        }
        Tool::Corners => return vec!["Drag a corner, or a side for a new one", "Delete removes it"],
        Tool::Draw(ShapeTool::Polygon | ShapeTool::Polyline) => {
            return vec!["Click each corner", "Enter finishes", "Escape cancels"];
        }
        Tool::Draw(ShapeTool::Point) | Tool::Text => return vec!["Click to add"],
        Tool::Draw(_) => return vec!["Drag to draw"],
        Tool::Place => return vec!["Click to place", "Drag to place one in each cell"],
        _ if editor.is_over_selection() => {
            return vec!["Drag to move", "Hold Alt or Ctrl as you let go to copy", "Arrows nudge"];
        }
        Tool::Stamp => vec!["Drag to paint", "Shift+click draws a line", capture],
        Tool::Bucket => vec!["Click to fill", capture],
        Tool::Shape => vec!["Drag to draw", "Shift makes a square or a circle"],
        Tool::Eraser => vec!["Drag to erase", "Shift+click erases a line"],
        Tool::Replace => vec!["Click the tile to replace", "Right-click picks up the new one"],
        Tool::Select => vec!["Drag to select", combine],
        Tool::Wand | Tool::SameTile => vec!["Click to select", combine],
        Tool::Offset => vec!["Drag the layer", "Ctrl moves by whole cells"],
    };
    let is_masked = !editor.selection().is_empty() && !editor.options().tool.selects();
    advice.push(if is_masked { "Only in the selection; Escape clears it" } else { "Space+drag pans" });
    advice
}

fn under_pointer(editor: &Editor) -> String {
    let Some(cell) = editor.hovered_cell().map(|cell| editor.grid().normalize(cell).unwrap_or(cell)) else {
        return String::new();
    };
    let (tilesets, cell) = (&editor.map().tilesets, format!("Cell {}, {}", cell.x, cell.y));
    let Some((tile, _)) = editor.hovered_tile() else { return cell };
    let class = tilesets
        .info(tile)
        .filter(|info| !info.class.is_empty())
        .map_or(String::new(), |info| format!(" \"{}\"", info.class));
    format!(
        "{cell}  ·  tile {}{class} of {}",
        tile.id(),
        tilesets.get(tile.tileset()).map_or("no tileset", |tileset| &tileset.name)
    )
}

/// With two figures that matter, however far out the view is.
fn percent(zoom: f64) -> String {
    let decimals = (1. - (zoom * 100.).log10().floor()).max(0.) as usize;
    format!("{:.decimals$}%", zoom * 100.)
}

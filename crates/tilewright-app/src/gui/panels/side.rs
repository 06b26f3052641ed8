//! The panel at the right: layers, tiles, and the inspector.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};
use tilewright_edit::{Editor, Tab};

use super::layers::LayerList;
use super::tiles::TilePanel;
use crate::gui::inspector::Inspector;
use crate::gui::window::Desk;

#[derive(Default)]
pub(in crate::gui) struct Side {
    layers: LayerList,
    tiles: TilePanel,
    inspector: Inspector,
}

impl Side {
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, Tab { editor, id, .. }: &mut Tab, desk: &mut Desk) {
        let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 4));
        Panel::right("side").frame(Frame::NONE).default_size(310.).size_range(290.0..=720.).show(ui, |ui| {
            let height = ui.available_height();
            // In a window of another height, the three share it anew.
            let stature = (height / 80.) as u32;
            let part = |panel: Panel, share: f32| {
                panel
                    .frame(frame)
                    .resizable(true)
                    .default_size(f32::max(height * share, 142.))
                    .size_range(height * 0.1..=height * 0.6)
            };
            part(Panel::top(("layers", stature)), 0.2).show(ui, |ui| {
                self.layers.show(ui, editor, desk);
                ui.take_available_space();
            });
            part(Panel::bottom(("inspector", stature)), 0.4).show(ui, |ui| {
                // A half-typed number must not go to the next map.
                ui.push_id(id, |ui| self.inspector.show(ui, editor, self.tiles.shown(editor), desk));
                ui.take_available_space();
            });
            let (armed, shows_shapes) = (self.inspector.armed(), self.inspector.shows_shapes());
            CentralPanel::default().frame(frame).show(ui, |ui| self.tiles.show(ui, editor, armed, shows_shapes, desk));
        });
    }

    pub(in crate::gui) fn rename(&mut self, editor: &Editor) {
        editor.layer().and_then(|id| editor.map().layer(id)).into_iter().for_each(|layer| self.layers.rename(layer));
    }

    /// Whether a press of `key` is for the inspector rather than the map.
    pub(in crate::gui) fn takes_key(&mut self, key: &str) -> bool {
        self.inspector.takes_key(key)
    }
}

//! The panel at the right: layers; tiles, terrain, values or actors; and the inspector.

use eframe::egui::{Align, CentralPanel, Frame, Id, Layout, Margin, Panel, Ui, UiBuilder, vec2};
use tilewright_edit::{Editor, Tab};

use super::actors::ActorPanel;
use super::layers::LayerList;
use super::terrain::TerrainPanel;
use super::tiles::TilePanel;
use super::{rules, values};
use crate::gui::inspector::Inspector;
use crate::gui::theme;
use crate::gui::window::Desk;

/// Which palette shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shelf {
    #[default]
    Tiles,
    /// Or on a layer of values, those.
    Terrain,
    Actors,
}

impl Shelf {
    /// Its tabs, with what `add` puts at the right end of their line, from right to left.
    pub(super) fn heading(&mut self, ui: &mut Ui, has_values: bool, add: impl FnOnce(&mut Ui)) {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.), Layout::left_to_right(Align::Center), |ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1., 5.);
            ui.selectable_value(self, Self::Tiles, "Tiles");
            ui.selectable_value(self, Self::Terrain, if has_values { "Values" } else { "Terrain" });
            ui.selectable_value(self, Self::Actors, "Actors");
            ui.add_space(6.);
            ui.with_layout(Layout::right_to_left(Align::Center), add);
        });
    }
}

#[derive(Default)]
pub(in crate::gui) struct Side {
    layers: LayerList,
    shelf: Shelf,
    /// Whether the chosen layer was of values when last seen.
    had_values: bool,
    tiles: TilePanel,
    terrain: TerrainPanel,
    actors: ActorPanel,
    inspector: Inspector,
}

impl Side {
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, Tab { editor, id, .. }: &mut Tab, desk: &mut Desk) {
        let has_values = editor.value_layer().is_some();
        if std::mem::replace(&mut self.had_values, has_values) != has_values && self.shelf != Shelf::Actors {
            self.shelf = if has_values { Shelf::Terrain } else { Shelf::Tiles };
        }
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
                let (tileset, tiles) = match editor.value().filter(|_| self.shelf == Shelf::Terrain) {
                    Some(value) => (Some(value.tileset()), vec![value]),
                    None => (self.tiles.shown(editor), editor.chosen_tiles()),
                };
                ui.push_id(id, |ui| self.inspector.show(ui, editor, tileset, &tiles, desk));
                ui.take_available_space();
            });
            let (armed, shows_shapes) = (self.inspector.armed(), self.inspector.shows_shapes());
            CentralPanel::default().frame(frame).show(ui, |ui| match self.shelf {
                Shelf::Tiles => {
                    if editor.ground().is_none() && !editor.fitting_layouts().is_empty() && !self.tiles.is_choosing() {
                        let offer = |ui: &mut Ui| {
                            if has_values {
                                return rules::offer_layouts(ui, editor);
                            }
                            theme::hint(ui, "Make a terrain of this block, as:");
                            self.terrain.offer_layouts(ui, editor)
                        };
                        let is_made = Panel::bottom("layouts")
                            .frame(Frame::NONE.inner_margin(Margin::symmetric(0, 4)))
                            .show(ui, offer)
                            .inner;
                        self.shelf = if is_made { Shelf::Terrain } else { Shelf::Tiles };
                    }
                    // With an id of its own, a drag goes on when the offer above comes or goes.
                    ui.scope_builder(UiBuilder::new().scope_id(Id::unique("tiles")), |ui| {
                        self.tiles.show(ui, editor, &mut self.shelf, armed, shows_shapes, desk)
                    });
                }
                Shelf::Terrain if has_values => values::show(ui, editor, &mut self.shelf, desk),
                Shelf::Terrain => self.terrain.show(ui, editor, &mut self.shelf, self.tiles.shown(editor)),
                Shelf::Actors => self.actors.show(ui, editor, &mut self.shelf, desk),
            });
        });
    }

    pub(in crate::gui) fn show_terrain(&mut self) {
        self.shelf = Shelf::Terrain;
    }

    pub(in crate::gui) fn show_actors(&mut self) {
        self.shelf = Shelf::Actors;
    }

    pub(in crate::gui) fn rename(&mut self, editor: &Editor) {
        editor.layer().and_then(|id| editor.map().layer(id)).into_iter().for_each(|layer| self.layers.rename(layer));
    }

    /// Whether a press of `key` is for the inspector rather than the map.
    pub(in crate::gui) fn takes_key(&mut self, key: &str) -> bool {
        self.inspector.takes_key(key)
    }
}

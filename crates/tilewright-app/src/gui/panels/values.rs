//! The values of the chosen layer.

use eframe::egui::{Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use tilewright_edit::{Action, Editor};

use super::side::Shelf;
use crate::gui::window::{Desk, Want};
use crate::gui::{form, icons, theme};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, shelf: &mut Shelf, desk: &mut Desk) {
    shelf.heading(ui, true, |ui| {
        icons::tipped(ui, icons::PLUS, 24., false, "New value").clicked().then(|| editor.add_value());
        desk.wants.extend(ui.button("Rules").clicked().then_some(Want::Act(Action::ShowRules)));
    });
    let Some((id, values)) = editor.values().and_then(|id| Some((id, editor.map().tilesets.get(id)?.clone()))) else {
        return theme::hint(ui, "The tileset of this layer's values is gone.");
    };
    let chosen = editor.value();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6., 2.);
        for (&number, info) in &values.tiles {
            ui.horizontal(|ui| {
                let (room, _) = ui.allocate_exact_size(vec2(22., 22.), Sense::HOVER);
                ui.painter().rect_filled(room, 4, form::to_egui(values.value_color(number).unwrap_or_default()));
                if theme::item(ui, chosen == Some(id.tile(number)), &info.class, &number.to_string()).clicked() {
                    editor.choose_value(id.tile(number));
                }
            });
        }
        let Some((value, info)) = chosen.and_then(|value| Some((value, values.tile(value.id())?))) else { return };
        ui.add_space(6.);
        ui.push_id(value, |ui| {
            ui.horizontal(|ui| {
                let (mut name, mut color) = (info.class.clone(), values.value_color(value.id()).unwrap_or_default());
                let field = ui.add(form::line(&mut name).desired_width(110.));
                field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Name of the value"));
                field.changed().then(|| editor.rename_value(&name));
                if form::swatch(ui, &mut color).changed() {
                    editor.adjust_tileset("Value: Colour", id, |values| _ = values.set_value_color(value.id(), color));
                }
            })
        });
        if editor.ruled_layer().is_none() {
            theme::hint(ui, "To have tiles follow a value, drag over their block under Tiles.");
        }
    });
}

//! The settings of a layer.

use eframe::egui::{Slider, SliderClamping, Ui};
use tilewright::{BlendMode, Content, DrawOrder, limits};
use tilewright_edit::Editor;

use super::properties;
use super::value::class_field;
use crate::gui::form::{self, Form};
use crate::gui::theme;
use crate::gui::window::Desk;

const BLEND_MODES: [(BlendMode, &str); 13] = [
    (BlendMode::Normal, "Normal"),
    (BlendMode::Add, "Add"),
    (BlendMode::Multiply, "Multiply"),
    (BlendMode::Screen, "Screen"),
    (BlendMode::Overlay, "Overlay"),
    (BlendMode::Darken, "Darken"),
    (BlendMode::Lighten, "Lighten"),
    (BlendMode::ColorDodge, "Colour dodge"),
    (BlendMode::ColorBurn, "Colour burn"),
    (BlendMode::HardLight, "Hard light"),
    (BlendMode::SoftLight, "Soft light"),
    (BlendMode::Difference, "Difference"),
    (BlendMode::Exclusion, "Exclusion"),
];

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, desk: &mut Desk) {
    let Some(mut layer) = editor.layer().and_then(|id| editor.map().layer(id)).cloned() else {
        return theme::hint(ui, "Add a layer first.");
    };
    // A half-typed number must not go to the next layer that is chosen.
    ui.push_id(layer.id, |ui| {
        let mut form = Form::new(ui);
        form.text("Name", &mut layer.name);
        if let Content::Objects(objects) = &mut layer.content {
            form.row("Cells", |ui| {
                form::tick(ui, &mut objects.snaps, "Snap") | form::tick(ui, &mut objects.one_per_cell, "One per cell")
            });
        }
        form.row("Opacity", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 60.;
            ui.add(Slider::new(&mut layer.opacity, 0.0..=1.).clamping(SliderClamping::Edits).max_decimals(2))
        });
        form.color("Tint", &mut layer.tint);
        if !matches!(layer.content, Content::Group(_)) {
            form.choice("Blend mode", &mut layer.blend, &BLEND_MODES);
        }
        form.vector("Offset", &mut layer.offset, 1.);
        form.vector("Parallax", &mut layer.parallax, 0.01);
        match &mut layer.content {
            Content::Tiles(tiles) => {
                let mut size = tiles.cell_size().unwrap_or(editor.map().cell_size);
                if form.extent("Cell size", &mut size, limits::TILE_SIDE) {
                    return editor.set_cell_size(layer.id, size);
                }
            }
            Content::Objects(objects) => {
                form.color("Colour", &mut objects.color);
                form.choice(
                    "Draw order",
                    &mut objects.draw_order,
                    &[(DrawOrder::TopDown, "From the top down"), (DrawOrder::Index, "As listed")],
                );
            }
            Content::Image(image) => {
                _ = form.row("Repeat", |ui| {
                    form::tick(ui, &mut image.repeat_x, "Across") | form::tick(ui, &mut image.repeat_y, "Down")
                })
            }
            Content::Group(_) => {}
        }
        form.row("Class", |ui| class_field(ui, &mut layer.class, "", "layer", &desk.catalogue.types));
        if let Some(label) = form.changed.or(properties::edit(ui, &layer.class, &mut layer.properties, desk)) {
            editor.adjust(&format!("Layer: {label}"), |map| _ = map.layer_mut(layer.id).map(|old| *old = layer));
        }
    });
}

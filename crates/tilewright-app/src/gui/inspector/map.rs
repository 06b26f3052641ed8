//! The settings of the map.

use eframe::egui::Ui;
use tilewright::{Orientation, RenderOrder, limits};
use tilewright_edit::{Action, Editor, Notice, check_size};

use super::properties;
use crate::gui::dialogs::grid_fields;
use crate::gui::form::{self, Form};
use crate::gui::play::mode_choices;
use crate::gui::window::{Desk, Want};

const ORDERS: [(RenderOrder, &str); 4] = [
    (RenderOrder::RightDown, "Right, down"),
    (RenderOrder::RightUp, "Right, up"),
    (RenderOrder::LeftDown, "Left, down"),
    (RenderOrder::LeftUp, "Left, up"),
];

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, desk: &mut Desk) {
    form::labelled(ui, "Played as", |ui| mode_choices(ui, editor));
    let (mut map, mut form) = (editor.map().clone(), Form::new(ui));
    let mut is_infinite = map.is_infinite();
    if !is_infinite {
        form.row("Size", |ui| {
            let size = ui.label(format!("{} × {}", map.size().width, map.size().height));
            desk.wants.extend(ui.button("Resize…").clicked().then_some(Want::Act(Action::Resize)));
            size
        });
    }
    let has_toggled = form.check("Edges", &mut is_infinite, "Infinite");
    match (has_toggled, is_infinite) {
        (true, true) => map.make_infinite(),
        (true, false) => desk.wants.push(Want::Act(Action::Resize)),
        _ => {}
    }
    let mut changes_grid =
        form.extent("Cell size", &mut map.cell_size, limits::TILE_SIDE) | grid_fields(&mut form, &mut map.orientation);
    if !is_infinite {
        changes_grid |=
            form.row("Wrap", |ui| form::tick(ui, &mut map.wrap.x, "Across") | form::tick(ui, &mut map.wrap.y, "Down"));
    }
    if matches!(map.orientation, Orientation::Orthogonal | Orientation::Oblique { .. }) {
        form.choice("Paint order", &mut map.render_order, &ORDERS);
    }
    form.color("Background", &mut map.background);
    let mut origin = map.parallax_origin.to_vec2();
    form.vector("Parallax from", &mut origin, 1.);
    map.parallax_origin = origin.to_point();
    form.text("Class", &mut map.class);
    if let Some(label) = form.changed.or(properties::edit(ui, &map.class, &mut map.properties, desk)) {
        match check_size(&map) {
            Err(reason) if changes_grid => editor.say(Notice::Refused(reason)),
            _ => editor.adjust(&format!("Map: {label}"), |old| *old = map),
        }
    }
}

//! The list of a world's levels, and the changes that can be made to it.

use eframe::egui::{ScrollArea, Ui};
use tilewright_edit::{Workspace, WorldChange};

use crate::gui::window::{Desk, Want};
use crate::gui::{form, icons, theme};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, desk: &mut Desk) {
    let (mut is_arranging, mut change) = (workspace.is_arranging(), None);
    let Some(path) = workspace.editor().and_then(|editor| editor.document().path()) else {
        return theme::hint(ui, "Save the map first. A world names its levels by their files.");
    };
    let Some(atlas) = workspace.atlas() else {
        theme::hint(ui, "A world lays levels out side by side, so that you see each one's neighbours.");
        return ui
            .button("Start a world with this map")
            .clicked()
            .then_some(WorldChange::Join)
            .into_iter()
            .for_each(|change| workspace.change_world(change));
    };
    let levels = Vec::from_iter(atlas.world.all_maps());
    let own = levels.iter().position(|level| level.path == path);
    theme::heading(ui, &atlas.path.file_name().unwrap_or_default().to_string_lossy());
    for (index, conflict) in tilewright::Conflict::all_in(&atlas.world.properties).iter().enumerate() {
        ui.colored_label(ui.visuals().warn_fg_color, conflict.to_string());
        let side = ui.horizontal(|ui| super::problems::choose_side(ui, ["Ours", "Theirs"])).inner;
        change = side.map(|side| WorldChange::Settle(index, side)).or(change);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.;
        let listed = own.filter(|&index| index < atlas.world.maps.len());
        let swap = |step: isize| {
            listed.and_then(|index| {
                Some(WorldChange::Swap(
                    index,
                    index.checked_add_signed(step).filter(|&other| other < atlas.world.maps.len())?,
                ))
            })
        };
        for (icon, label, own_change) in [
            (icons::PLUS, "New level", Some(WorldChange::New)),
            (icons::COPY, "Duplicate this level", Some(WorldChange::Duplicate)),
            (icons::UP, "Earlier in the list", swap(-1)),
            (icons::DOWN, "Later in the list", swap(1)),
            (icons::CROSS, "Take this level out of the world", listed.map(WorldChange::Remove)),
            (icons::UNDO, "Undo in the world", atlas.can_undo().then_some(WorldChange::Undo)),
        ] {
            if ui.add_enabled_ui(own_change.is_some(), |ui| icons::tipped(ui, icon, 24., false, label)).inner.clicked()
            {
                change = own_change;
            }
        }
    });
    if own.is_some() {
        form::tick(ui, &mut is_arranging, "Arrange by dragging");
    } else if ui.button("Add this map to the world").clicked() {
        change = Some(WorldChange::Join);
    }
    ui.spacing_mut().item_spacing.y = 0.;
    ScrollArea::vertical().show_rows(ui, theme::ITEM, levels.len(), |ui, rows| {
        for level in &levels[rows] {
            let (name, place) = (
                level.path.file_stem().unwrap_or_default().to_string_lossy(),
                format!("{}, {}", level.position.x, level.position.y),
            );
            if theme::item(ui, level.path == path, name.as_ref(), &place).clicked() {
                desk.wants.push(Want::Take(vec![level.path.clone()]));
            }
        }
    });
    workspace.set_arranging(is_arranging);
    change.into_iter().for_each(|change| workspace.change_world(change));
}

//! The animation of a tile, with a preview.

use std::time::Duration;

use eframe::egui::{Align, Button, Layout, Ui, Vec2};
use tilewright::{Frame, Tile};
use tilewright_edit::Editor;

use crate::gui::panels::Armed;
use crate::gui::thumbnails::Thumbnails;
use crate::gui::{form, icons, theme};

const USUAL_MILLISECONDS: u32 = 150;
const LONGEST: u32 = 3_600_000;

pub(super) fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    tiles: &[Tile],
    armed: &mut Option<Armed>,
    thumbnails: &mut Thumbnails,
) {
    let (tile, tilesets) = (tiles[0], editor.map().tilesets.clone());
    let Some(tileset) = tilesets.get(tile.tileset()) else { return };
    let before = tileset.tile(tile.id()).map(|info| info.animation.clone()).unwrap_or_default();
    let (mut frames, usual) = (before.clone(), before.last().map_or(USUAL_MILLISECONDS, |frame| frame.milliseconds));
    armed.take_if(|armed| !matches!(armed, Armed::Frame(animated, _) if *animated == tile));
    let mut picture = |ui: &mut Ui, id: u32, side: f32| {
        let square = ui.allocate_space(Vec2::splat(side)).1;
        ui.painter().rect_filled(square, 3, ui.visuals().extreme_bg_color);
        thumbnails.paint(ui, tileset.art(id), square.shrink(2.));
    };

    ui.horizontal_top(|ui| {
        let time = Duration::from_secs_f64(ui.input(|input| input.time));
        tileset
            .tile(tile.id())
            .and_then(|info| info.until_next_frame(time))
            .into_iter()
            .for_each(|wait| ui.ctx().request_repaint_after(wait));
        picture(ui, tileset.frame_at(tile.id(), time), 84.);
        ui.vertical(|ui| {
            theme::heading(ui, &super::tile::title(&[tile]));
            if tiles.len() > 1 {
                if ui.button(format!("Use these {} tiles as frames", tiles.len())).clicked() {
                    frames = tiles
                        .iter()
                        .filter(|other| other.tileset() == tile.tileset())
                        .map(|other| Frame { tile: other.id(), milliseconds: usual })
                        .collect();
                }
            } else {
                let is_adding = armed.is_some() ^ ui.add(Button::new("Add frames").selected(armed.is_some())).clicked();
                *armed = is_adding.then_some(Armed::Frame(tile, usual));
            }
            let mut each = usual;
            if !frames.is_empty()
                && ui.add(form::number(&mut each, 1..=LONGEST).prefix("All at ").suffix(" ms")).changed()
            {
                frames.iter_mut().for_each(|frame| frame.milliseconds = each);
            }
        });
    });
    if armed.is_some() {
        theme::hint(ui, "Click tiles in the palette to add them. Escape stops.");
    } else if frames.is_empty() {
        theme::hint(ui, "Add frames one by one, or drag over them all in the palette.");
    }
    let (mut raised, mut removed) = (None, None);
    for (index, frame) in frames.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            picture(ui, frame.tile, 28.);
            ui.add(form::number(&mut frame.milliseconds, 1..=LONGEST).suffix(" ms"));
            ui.weak(format!("tile {}", frame.tile));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.;
                let mut is_clicked =
                    |icon, verb| icons::tipped(ui, icon, 22., false, &format!("{verb} frame {}", index + 1)).clicked();
                removed = is_clicked(icons::CROSS, "Remove").then_some(index).or(removed);
                raised = is_clicked(icons::DOWN, "Delay").then_some(index + 1).or(raised);
                raised = is_clicked(icons::UP, "Advance").then_some(index).or(raised);
            });
        });
    }
    raised
        .filter(|index| (1..frames.len()).contains(index))
        .into_iter()
        .for_each(|index| frames.swap(index - 1, index));
    removed.into_iter().for_each(|index| _ = frames.remove(index));
    if frames != before {
        editor.adjust_tiles("Animation", &[tile], |_, info| info.animation.clone_from(&frames));
    }
}

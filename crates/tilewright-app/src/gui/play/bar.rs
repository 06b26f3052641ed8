//! The buttons that begin a game and steer it, and the panel that tunes it.

use eframe::egui::{
    Align, Align2, Area, Atom, Button, ComboBox, Frame, Id, IdSalt, Layout, Rect, RichText, Slider, Ui, vec2,
};
use tilewright::Map;
use tilewright_edit::{Action, Editor, Switch};
use tilewright_play::{Game, Knob, Mode, Tuning};

use super::{Host, Stage};
use crate::gui::keyboard::key_of;
use crate::gui::window::{Desk, Want};
use crate::gui::{icons, theme};

const OVERLAYS: [(Switch, &str); 4] =
    [(Switch::Shapes, "Shapes"), (Switch::Costs, "Costs"), (Switch::Frame, "Camera"), (Switch::Trail, "Trail")];

/// From right to left, in the editor's menu bar.
pub(in crate::gui) fn play_button(ui: &mut Ui, editor: &mut Editor, is_paused: bool, desk: &mut Desk) {
    let (room, text) = (Atom::custom(IdSalt::new("play"), vec2(12., 12.)), if is_paused { "Resume" } else { "Play" });
    let button = ui.add(Button::new((room, text)).selected(true));
    let square = Rect::from_center_size(button.rect.left_center() + vec2(14., 0.), vec2(12., 12.));
    icons::paint(ui.painter(), icons::PLAY, square, ui.visuals().selection.stroke.color);
    desk.wants.extend(
        button.on_hover_text(key_of(ui, &desk.keys, Action::Play)).clicked().then_some(Want::Act(Action::Play)),
    );
    desk.wants.extend((is_paused && ui.button("Stop").clicked()).then_some(Want::Act(Action::Stop)));
    mode_choices(ui, editor);
    ui.add_space(8.);
}

/// A menu of the modes, which stores the chosen one in the map.
pub(in crate::gui) fn mode_choices(ui: &mut Ui, editor: &mut Editor) -> eframe::egui::Response {
    let (stated, guess) = (Mode::stated(editor.map()).unwrap_or_default(), Mode::guess(editor.map()));
    let mut chosen = stated;
    let list = |ui: &mut Ui| {
        Mode::ALL.into_iter().for_each(|mode| _ = ui.selectable_value(&mut chosen, Some(mode), mode.label()));
        ui.selectable_value(&mut chosen, None, "As suits the grid");
    };
    let menu =
        ComboBox::from_id_salt("mode").width(112.).selected_text(stated.unwrap_or(guess).label()).show_ui(ui, list);
    if chosen != stated {
        let store = |map: &mut Map| match chosen {
            Some(mode) => map.properties.set(Mode::PROPERTY, mode.name()),
            None => _ = map.properties.remove(Mode::PROPERTY),
        };
        editor.adjust("Map: Mode", store);
        editor.seal();
    }
    menu.response.on_hover_text("How the map is played")
}

pub(super) fn show(ui: &mut Ui, stage: &mut Stage, host: &Host, actions: &mut Vec<Action>) {
    let mut button = |ui: &mut Ui, action: Action, text: &str, is_on: bool| {
        let response = ui.add(Button::new(text).selected(is_on));
        let tip = [action.command().label, &key_of(ui, host.keys, action)].join("  ");
        actions.extend(response.on_hover_text(tip).clicked().then_some(action));
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.;
        button(ui, Action::Stop, "Stop", false);
        let pause = match (host.is_paused, host.has_editor) {
            (_, true) => "Pause and edit",
            (true, _) => "Resume",
            (false, _) => "Pause",
        };
        button(ui, Action::Play, pause, false);
        button(ui, Action::Restart, "Restart", false);
        ui.separator();
        if !Knob::of(stage.game.mode()).is_empty() {
            ui.toggle_value(&mut stage.shows_tuning, "Tune");
        }
        for (switch, text) in OVERLAYS.into_iter().rev() {
            button(ui, Action::Toggle(switch), text, host.looks.shows(switch));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(stage.game.mode().label()).strong());
            ui.add_space(8.);
            ui.add(eframe::egui::Label::new(RichText::new(advice(stage.game.mode())).weak()).truncate());
        });
    });
}

fn advice(mode: Mode) -> &'static str {
    match mode {
        Mode::TopDown => "Arrows or WASD walk  ·  Escape stops",
        Mode::Platformer => "Arrows or WASD run and climb  ·  Space jumps  ·  Down drops  ·  Escape stops",
        Mode::Click => "Click to walk there  ·  Escape stops",
        Mode::Bricks => "Left and Right move the paddle  ·  Space serves  ·  Escape stops",
        Mode::Tour => "Click to glide there  ·  Arrows pan  ·  Escape stops",
    }
}

/// At the top right of `over`. Returns whether the user wants the values kept in the map.
pub(super) fn tuning(ui: &Ui, game: &mut Game, host: &Host, over: Rect) -> bool {
    let mode = game.mode();
    let panel = |ui: &mut Ui| {
        ui.spacing_mut().slider_width = 120.;
        theme::heading(ui, "Tuning, in cells");
        for &knob in Knob::of(mode) {
            let slider = Slider::new(&mut game.tuning[knob], knob.limits(mode)).logarithmic(true).text(knob.label());
            ui.add(slider.max_decimals(if knob == Knob::Range { 0 } else { 2 }));
        }
        ui.horizontal(|ui| {
            if ui.button("Reset").clicked() {
                game.tuning = Tuning::usual(mode);
            }
            let has_tab = host.has_editor && (host.find)(game.path()).is_some();
            has_tab && ui.add_enabled(game.is_retuned(), Button::new("Keep in the map")).clicked()
        })
        .inner
    };
    let area = Area::new(Id::unique("tuning")).pivot(Align2::RIGHT_TOP).fixed_pos(over.right_top() + vec2(-10., 10.));
    !Knob::of(mode).is_empty()
        && area.show(ui.ctx(), |ui| Frame::popup(ui.style()).inner_margin(10).show(ui, panel).inner).inner
}

//! What shows while no map is open.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{
    Align2, Button, Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use tilewright::{Loader, Map, Scene, View};
use tilewright_edit::{Action, Document, Workspace};

use super::menus;
use crate::gui::keyboard::key_of;
use crate::gui::surface::{Placement, Surface};
use crate::gui::theme::{self, ACCENT};
use crate::gui::window::{Desk, Want};

/// Their art is embedded, so they can be saved anywhere.
const SAMPLES: [(&str, &str); 1] = [("Island", include_str!("../../../samples/island.tmx"))];

#[derive(Default)]
pub(in crate::gui) struct Welcome {
    samples: Vec<(&'static str, Map, Surface)>,
}

impl Welcome {
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, desk: &mut Desk) {
        if workspace.opening().is_some() {
            return;
        } else if self.samples.is_empty() {
            let read = |text| Loader::new(HashMap::from([(PathBuf::from("sample.tmx"), text)])).map("sample.tmx").ok();
            self.samples =
                SAMPLES.into_iter().filter_map(|(name, text)| Some((name, read(text)?, Surface::default()))).collect();
        }
        let page =
            Rect::from_center_size(ui.max_rect().center(), vec2(720., 540.).min(ui.available_size() - vec2(40., 30.)));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(page));
        ui.label(RichText::new("Tilewright").size(30.).strong());
        ui.add_space(10.);
        ui.horizontal(|ui| {
            for action in [Action::New, Action::Open, Action::OpenProject] {
                let button =
                    Button::new(action.command().label).selected(action == Action::New).min_size(vec2(130., 34.));
                let key = key_of(ui, &desk.keys, action);
                let response = ui.add(button);
                if if key.is_empty() { response } else { response.on_hover_text(key) }.clicked() {
                    desk.wants.push(Want::Act(action));
                }
            }
        });
        ui.add_space(10.);
        drop_zone(ui, desk);
        ui.add_space(14.);
        ui.columns(2, |columns| {
            theme::heading(&mut columns[0], "Recent");
            if workspace.session.recent.is_empty() {
                theme::hint(&mut columns[0], "The maps that you open will be listed here.");
            }
            ScrollArea::vertical().show(&mut columns[0], |ui| menus::recent_files(ui, workspace, desk));
            theme::heading(&mut columns[1], "Samples");
            for (name, map, surface) in &mut self.samples {
                if sample(&mut columns[1], name, map, surface) {
                    workspace.add(Document::untitled(map.clone()));
                }
            }
        });
    }
}

fn drop_zone(ui: &mut Ui, desk: &mut Desk) {
    const TEXT: &str = "Drop an image or a map here, or click to choose an image";
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 100.), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, TEXT));
    let is_lit = response.hovered() || ui.input(|input| !input.raw.hovered_files.is_empty());
    let color = if is_lit { ACCENT } else { ui.visuals().weak_text_color() };
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
    ui.painter().rect_filled(rect, 0, ui.visuals().panel_fill);
    ui.painter().extend(Shape::dashed_line(&corners, Stroke::new(1., color), 6., 5.));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        TEXT,
        TextStyle::Body.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    if response.clicked() {
        desk.wants.push(Want::Act(Action::AddTileset));
    }
}

fn sample(ui: &mut Ui, name: &str, map: &Map, surface: &mut Surface) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(256., 176.), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open the sample {name}")));
    let place = Placement::new(ui, rect);
    surface.show(ui, place, &View::fitting(map.bounds(), place.size()), 0, || Scene::new(map, Duration::ZERO));
    if response.hovered() {
        ui.painter().rect_stroke(rect, 0, Stroke::new(2., ACCENT), StrokeKind::Inside);
    }
    ui.label(name);
    response.clicked()
}

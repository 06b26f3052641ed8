//! What shows while no map is open.

use std::time::Duration;

use eframe::egui::{
    Align2, Button, Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use tilewright::{Map, Scene, View};
use tilewright_edit::{Action, Document, Workspace};
use tilewright_play::SAMPLES;

use super::menus;
use crate::gui::keyboard::key_of;
use crate::gui::surface::{Placement, Surface};
use crate::gui::theme::{self, ACCENT};
use crate::gui::window::{Desk, Want};

#[derive(Default)]
pub(in crate::gui) struct Welcome {
    samples: Vec<(&'static str, Map, Surface)>,
}

impl Welcome {
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, desk: &mut Desk) {
        if workspace.opening().is_some() {
            return;
        } else if self.samples.is_empty() {
            self.samples = SAMPLES.map(|sample| (sample.title, sample.map(), Surface::default())).into();
        }
        let page =
            Rect::from_center_size(ui.max_rect().center(), vec2(920., 660.).min(ui.available_size() - vec2(40., 30.)));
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
        theme::heading(ui, "Samples: open one, and press F5");
        let width = (ui.available_width() - 4. * ui.spacing().item_spacing.x) / 5.;
        ui.horizontal_top(|ui| {
            for (name, map, surface) in &mut self.samples {
                if ui.vertical(|ui| sample(ui, name, map, surface, width)).inner {
                    workspace.add(Document::untitled(map.clone()));
                }
            }
        });
        ui.add_space(8.);
        theme::heading(ui, "Recent");
        if workspace.session.recent.is_empty() {
            theme::hint(ui, "The maps that you open will be listed here.");
        }
        ScrollArea::vertical().show(ui, |ui| menus::recent_files(ui, workspace, desk));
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

fn sample(ui: &mut Ui, name: &str, map: &Map, surface: &mut Surface, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, width * 0.72), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open the sample {name}")));
    let place = Placement::new(ui, rect);
    // As much of the level as fills the card, from its left if it is a long one.
    let (whole, shape) = (map.picture_bounds(), f64::from(rect.aspect_ratio()));
    let height = whole.height().min(whole.width() / shape);
    let middle = if whole.width() > 3. * height { whole.x0 + height * shape / 2. } else { whole.center().x };
    let view = View::fitting(
        tilewright::Rect::from_center_size((middle, whole.center().y), (height * shape, height)),
        place.size(),
    );
    surface.show(ui, place, &view, 0, || Scene::new(map, Duration::ZERO));
    if response.hovered() {
        ui.painter().rect_stroke(rect, 0, Stroke::new(2., ACCENT), StrokeKind::Inside);
    }
    ui.label(name);
    response.clicked()
}

//! What shows over objects: names, outlines, handles, arrows, and whatever is dragged outside the level.

use std::time::Duration;

use eframe::egui::{
    Color32, CursorIcon, FontId, Id, LayerId, Order, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, UiBuilder, emath::Rot2,
    vec2,
};
use tilewright::{Project, Scene, Vec2, View};
use tilewright_edit::{Editor, Stray, object_title};

use crate::gui::form::to_egui;
use crate::gui::surface::{Placement, Surface};
use crate::gui::theme::{ACCENT, MARK};

const SHADOW: Color32 = Color32::from_black_alpha(170);
/// Of a large selection, only this many pixels each way from the pointer follow it outside the level.
const STRAY_REACH: f64 = 400.;
const NARROWEST_NAMED: f32 = 28.;

#[derive(Default)]
pub(super) struct ObjectMarks {
    stray: Option<Surface>,
}

impl ObjectMarks {
    pub(super) fn draw(&mut self, ui: &mut Ui, editor: &Editor, types: &Project, place: Placement) {
        if editor.options().tool.is_for_objects() {
            draw_names(ui, editor, types, place);
            draw_selection(ui, editor, place);
        }
        match editor.stray().zip(ui.ctx().pointer_latest_pos()) {
            Some((stray, pointer)) => {
                draw_stray(ui, self.stray.get_or_insert_default(), &stray, editor.view().zoom(), pointer)
            }
            None => self.stray = None,
        }
        if editor.is_asking_for_object() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}

/// Each in the colour of its class, and no wider than its shape.
fn draw_names(ui: &Ui, editor: &Editor, types: &Project, place: Placement) {
    for (bounds, object) in editor.named_shapes() {
        let rect = place.rect_in_window(editor.view(), bounds);
        let color = types.class(&object.class).map(|class| to_egui(class.color).to_opaque());
        if color.is_some() || rect.width() >= NARROWEST_NAMED {
            let fill = color.unwrap_or(SHADOW);
            let ink = if fill.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
            let text =
                ui.painter().layout_no_wrap(object_title(editor.map(), &object).into(), FontId::proportional(11.), ink);
            let label = Rect::from_center_size(
                rect.center(),
                vec2((text.size().x + 4.).min(rect.width().max(8.)), text.size().y),
            );
            ui.painter().rect_filled(label, 3, fill);
            ui.painter().with_clip_rect(label).galley(label.min + vec2(2., 0.), text, ink);
        }
    }
}

fn draw_selection(ui: &Ui, editor: &Editor, place: Placement) {
    let (painter, to_window) = (ui.painter(), |point| place.to_window(editor.view(), point));
    let around = |corners: [Pos2; 4]| match Rect::from_points(&corners) {
        dot if dot.size().max_elem() < 8. => {
            let dot = Rect::from_center_size(dot.center(), vec2(14., 14.));
            [dot.left_top(), dot.right_top(), dot.right_bottom(), dot.left_bottom()]
        }
        _ => corners,
    };
    let outlines = Vec::from_iter(editor.object_outlines().into_iter().map(|corners| around(corners.map(to_window))));
    for stroke in [Stroke::new(3.5, SHADOW), Stroke::new(1.5, Color32::WHITE)] {
        painter.extend(outlines.iter().map(|corners| Shape::closed_line(corners.into(), stroke)));
    }
    editor.reference_arrows().into_iter().for_each(|ends| draw_arrow(ui, ends.map(to_window)));
    let corners = Vec::from_iter(editor.unfinished_corners().into_iter().map(to_window));
    let pointer = ui.ctx().pointer_hover_pos().filter(|_| !corners.is_empty());
    painter.line(corners.iter().copied().chain(pointer).collect(), Stroke::new(2., ACCENT));
    for handle in editor.object_handles().into_iter().map(to_window).chain(corners) {
        painter.rect(
            Rect::from_center_size(handle, vec2(7., 7.)),
            1,
            Color32::WHITE,
            Stroke::new(1., SHADOW),
            StrokeKind::Outside,
        );
    }
    if let Some(area) = editor.marquee() {
        painter.rect(
            place.rect_in_window(editor.view(), area),
            0,
            MARK.gamma_multiply(0.15),
            Stroke::new(1., MARK),
            StrokeKind::Inside,
        );
    }
}

pub(super) fn draw_arrow(ui: &Ui, [from, to]: [Pos2; 2]) {
    let barb = |angle: f32| to - Rot2::from_angle(angle) * (to - from).normalized() * 11.;
    for stroke in [Stroke::new(4., SHADOW), Stroke::new(2., ACCENT)] {
        ui.painter().extend([vec![from, to], vec![barb(0.45), to, barb(-0.45)]].map(|line| Shape::line(line, stroke)));
    }
}

fn draw_stray(ui: &mut Ui, surface: &mut Surface, stray: &Stray, zoom: f64, pointer: Pos2) {
    let near = tilewright::Rect::from_points(stray.grip, stray.grip).inflate(STRAY_REACH / zoom, STRAY_REACH / zoom);
    let area = stray.bounds.inflate(16. / zoom, 16. / zoom).intersect(near);
    let in_points = |span: Vec2| vec2((span.x * zoom) as f32, (span.y * zoom) as f32) / ui.pixels_per_point();
    let place = Placement::new(
        ui,
        Rect::from_min_size(pointer - in_points(stray.grip - area.origin()), in_points(area.size().to_vec2()).round()),
    );
    let mut over_all = ui.new_child(UiBuilder::new().layer_id(LayerId::new(Order::Tooltip, Id::unique("stray"))));
    over_all.set_clip_rect(ui.ctx().content_rect());
    over_all.set_opacity(0.5);
    let view = View { scale: Vec2::splat(zoom), ..View::new(area.origin(), place.size()) };
    surface.show(&over_all, place, &view, 0, || {
        let mut scene = Scene::new(&stray.map, Duration::ZERO).without_parallax();
        scene.background = None;
        scene.layers.iter_mut().for_each(|layer| layer.offset = Vec2::ZERO);
        scene
    });
    ui.ctx().set_cursor_icon(CursorIcon::NotAllowed);
}

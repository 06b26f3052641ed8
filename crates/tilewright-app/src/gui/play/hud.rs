//! What is written over a game: the score, the route to the pointer, and notices.

use std::time::Duration;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};
use tilewright::{Region, ScreenPoint, View};
use tilewright_edit::Action;
use tilewright_play::{Game, Knob, Preview, Score, Status};

use super::Host;
use crate::gui::canvas::Marks;
use crate::gui::keyboard::key_of;
use crate::gui::surface::Placement;
use crate::gui::theme::ACCENT;

const NIGHT: Color32 = Color32::from_rgb(0x14, 0x16, 0x1c);

#[derive(Default)]
pub(super) struct Hud {
    range: Marks,
    lit: Marks,
}

impl Hud {
    pub(super) fn draw(
        &mut self,
        ui: &Ui,
        place: Placement,
        view: &View,
        game: &mut Game,
        pointer: Option<ScreenPoint>,
    ) {
        let grid = game.map().grid();
        if let Some(court) = game.court() {
            ui.painter().rect_stroke(
                place.rect_in_window(view, court),
                0,
                Stroke::new(3., Color32::from_gray(120)),
                eframe::egui::StrokeKind::Outside,
            );
        }
        let hovered = pointer.map(|pointer| grid.cell_at(view.to_world(pointer)));
        let on_map = hovered.and_then(|cell| grid.normalize(cell));
        let preview = game.preview(on_map);
        if let Some(preview) = preview.as_ref().filter(|_| *game.status() == Status::Playing) {
            self.range.draw(ui, (&grid, view), place, &preview.range, (Color32::WHITE, 0.13));
            self.lit.draw(ui, (&grid, view), place, &Region::from_iter(preview.lit), (ACCENT, 0.45));
            draw_route(ui, place, view, preview, game.tuning[Knob::Range]);
        }
        if let Some(preview) = preview {
            let cell = on_map.or(hovered).unwrap_or_else(|| grid.cell_at(grid.normalize_point(game.position())));
            let verdict = match preview.route.last() {
                Some((_, cost)) => format!("cost {}", (cost * 10.).round() / 10.),
                None if hovered.is_none() => "you are here".into(),
                None if on_map.is_none() => "off the map".into(),
                None if preview.lit.is_some() => "no way there".into(),
                None => "blocked".into(),
            };
            let text = format!("Cell {}, {}  ·  {verdict}", cell.x, cell.y);
            plate(ui, place.rect.left_bottom() + vec2(12., -12.), Align2::LEFT_BOTTOM, &text, 15.);
        }
        if game.body().is_some() {
            plate(ui, place.rect.left_top() + vec2(12., 12.), Align2::LEFT_TOP, &score(game.score()), 15.);
        }
    }
}

/// How the run has ended, or else any notice.
pub(super) fn announce(ui: &Ui, over: Rect, game: &Game, host: &Host, fault: Option<&str>) {
    let again = "Enter plays again  ·  Escape stops".to_owned();
    let verdict = match game.status() {
        Status::Won => Some((format!("You won in {}", clock(game.score().time)), again)),
        Status::Lost => Some(("No balls left".into(), again)),
        _ if host.is_paused && !host.has_editor => {
            Some(("Paused".into(), format!("{} resumes", key_of(ui, host.keys, Action::Play))))
        }
        _ => None,
    };
    let low = over.center_bottom() - vec2(0., over.height() * 0.2);
    if let Some((title, advice)) = verdict {
        let high = over.center_top() + vec2(0., over.height() * 0.3);
        plate(ui, high, Align2::CENTER_BOTTOM, &title, 34.);
        plate(ui, high + vec2(0., 6.), Align2::CENTER_TOP, &advice, 15.);
    } else if let Some(text) = fault.or(game.notice()).or(game.score().waits_to_serve.then_some("Space serves")) {
        plate(ui, low, Align2::CENTER_BOTTOM, text, 17.);
    }
}

/// White text on a dark ground, which reads over any art.
pub(super) fn plate(ui: &Ui, at: Pos2, anchor: Align2, text: &str, size: f32) {
    let galley =
        ui.painter().layout(text.into(), FontId::proportional(size), Color32::WHITE, ui.clip_rect().width() * 0.7);
    let margin = vec2(size * 0.65, size * 0.35);
    let rect = anchor.anchor_size(at, galley.size() + margin * 2.);
    ui.painter().rect_filled(rect, size * 0.4, NIGHT.gamma_multiply(0.82));
    ui.painter().galley(rect.min + margin, galley, Color32::WHITE);
    // For screen readers.
    let id = ui.scope_id().with((at.x as i32, at.y as i32, text));
    ui.interact(rect, id, Sense::HOVER).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// White as far as the range reaches, and the accent beyond.
fn draw_route(ui: &Ui, place: Placement, view: &View, preview: &Preview, range: f64) {
    let points = Vec::from_iter(preview.route.iter().map(|&(point, _)| place.to_window(view, point)));
    ui.painter().add(Shape::line(points.clone(), Stroke::new(4.5, Color32::from_black_alpha(110))));
    for (ends, &(_, cost)) in points.windows(2).zip(preview.route.iter().skip(1)) {
        let color = if cost <= range + 1e-3 { Color32::WHITE } else { ACCENT };
        ui.painter().line_segment([ends[0], ends[1]], Stroke::new(2., color));
        ui.painter().circle(ends[1], 3.5, color, Stroke::new(1., Color32::from_black_alpha(150)));
    }
}

fn score(Score { time, pickups: (taken, all), bricks, .. }: Score) -> String {
    let parts = [
        (all > 0).then(|| format!("Collected {taken} of {all}")),
        bricks.map(|(left, balls)| format!("Bricks {left}  ·  Balls {balls}")),
        Some(clock(time)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("  ·  ")
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

//! What a rule asks for, as cells of the map's own shape.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use tilewright::{Adjacency, Cell, Grid, Point, Rule};
use tilewright_edit::toggle_check;

use super::Props;
use crate::gui::form::to_egui;
use crate::gui::{icons, theme};

const SIDE: f32 = 150.;
const LARGEST: u32 = 4;

#[derive(Default)]
pub(super) struct PatternEditor {
    /// The value that a click asks for. 0 is any, and `None` the rule's first.
    value: Option<u32>,
    /// How much wider than the rule needs it is shown.
    margin: u32,
}

impl PatternEditor {
    pub(super) fn show(&mut self, ui: &mut Ui, rule: &mut Rule, props: Props) {
        let first = || rule.checks.iter().find_map(|check| check.values.first().copied()).unwrap_or(0);
        let value = self.value.filter(|&value| value == 0 || props.values.tile(value).is_some()).unwrap_or_else(first);
        let needed = radius(rule, props.grid).max(1);
        let shown = self.margin.min(LARGEST).max(needed);
        ui.horizontal_top(|ui| {
            let (room, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Pattern"));
            let cells = draw(ui, rule, props, room, shown);
            let distance = |middle: Pos2| {
                response
                    .hover_pos()
                    .or(response.interact_pointer_pos())
                    .map_or(f32::MAX, |pointer| pointer.distance(middle))
            };
            let nearest = cells.into_iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            if let Some((at, _)) = nearest.filter(|_| response.clicked() || response.secondary_clicked()) {
                toggle_check(rule, at, response.secondary_clicked(), Some(value).filter(|&value| value > 0));
                self.value = Some(value);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(3., 1.);
                let listed = props.values.tiles.iter().map(|(&number, info)| (number, info.class.as_str()));
                for (number, name) in listed.chain([(0, "any value")]) {
                    ui.horizontal(|ui| {
                        let (square, _) = ui.allocate_exact_size(vec2(12., 12.), Sense::HOVER);
                        ui.painter().rect_filled(square, 2, color_of(ui, props, number));
                        theme::item(ui, value == number, name, "").clicked().then(|| self.value = Some(number));
                    });
                }
                ui.horizontal(|ui| {
                    ui.weak("Size");
                    icons::tipped(ui, icons::DOWN, 22., false, "A smaller pattern")
                        .clicked()
                        .then(|| self.margin = shown - 1);
                    icons::tipped(ui, icons::UP, 22., false, "A larger pattern")
                        .clicked()
                        .then(|| self.margin = shown + 1);
                });
            });
        });
        theme::hint(ui, "A click asks for the value there, and a right click refuses it.");
    }
}

/// How many steps from its own cell the rule looks.
pub(super) fn radius(rule: &Rule, grid: &Grid) -> u32 {
    let (grid, origin) = (grid.endless(), Cell::default());
    let is_in_reach =
        |check: &&tilewright::Check| check.at.iter().all(|way| way.unsigned_abs() <= tilewright::limits::RULE_REACH);
    rule.checks
        .iter()
        .filter(is_in_reach)
        .map(|check| grid.distance(origin, grid.along(origin, check.at), Adjacency::Corners))
        .fold(0, u32::max)
}

/// Returns the way to each cell, and where its middle is drawn.
pub(super) fn draw(ui: &Ui, rule: &Rule, props: Props, room: Rect, radius: u32) -> Vec<([i32; 2], Pos2)> {
    let (grid, origin) = (props.grid.endless(), Cell::default());
    let cells = Vec::from_iter(grid.range(origin, radius, Adjacency::Corners));
    let away = |point: Point| vec2((point - grid.center(origin)).x as f32, (point - grid.center(origin)).y as f32);
    let reach = cells
        .iter()
        .flat_map(|&cell| grid.outline(cell))
        .map(|corner| away(corner).abs().max_elem())
        .fold(1., f32::max);
    let place = |point: Point| room.center() + away(point) * room.width() / 2. / reach;
    let draw_cell = |&cell: &Cell| {
        let (at, middle) = (grid.way(origin, cell), place(grid.center(cell)));
        let outline = |share: f32| Vec::from_iter(grid.outline(cell).map(|corner| middle.lerp(place(corner), share)));
        let (check, size) =
            (rule.checks.iter().find(|check| check.at == at), Rect::from_points(&outline(1.)).size().min_elem());
        let rim = if cell == origin && size > 16. { Stroke::new(2., theme::ACCENT) } else { Stroke::NONE };
        ui.painter().add(Shape::convex_polygon(outline(0.92), ui.visuals().extreme_bg_color, rim));
        let Some(check) = check else { return (at, middle) };
        // Several values lie one within the other.
        let values = if check.values.is_empty() { &[0][..] } else { &check.values };
        for (index, &value) in values.iter().enumerate() {
            let color = color_of(ui, props, value).gamma_multiply(if check.not { 0.3 } else { 1. });
            ui.painter().add(Shape::convex_polygon(
                outline(0.86 * (1. - index as f32 / values.len() as f32)),
                color,
                // Or a black value would look like none.
                Stroke::new(1., Color32::from_white_alpha(if color.intensity() < 0.15 { 90 } else { 0 })),
            ));
        }
        if check.not {
            icons::paint(
                ui.painter(),
                icons::CROSS,
                Rect::from_center_size(middle, Vec2::splat(size * 0.8)),
                ui.visuals().error_fg_color,
            );
        } else if check.values.is_empty() && size > 16. {
            ui.painter().text(
                middle,
                Align2::CENTER_CENTER,
                "?",
                FontId::proportional(size * 0.55),
                ui.visuals().extreme_bg_color,
            );
        }
        (at, middle)
    };
    cells.iter().map(draw_cell).collect()
}

fn color_of(ui: &Ui, props: Props, value: u32) -> Color32 {
    props.values.value_color(value).map_or(ui.visuals().text_color(), to_egui)
}

//! Icons, drawn as lines on a square of 16 so that they are sharp at any scale.

use eframe::egui::{Color32, Painter, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

/// Lines through points.
pub(super) type Icon = &'static [&'static [(f32, f32)]];

pub(super) const BRUSH: Icon = &[
    &[(6., 8.), (13., 1.), (15., 3.), (8., 10.), (6., 8.)],
    &[(6., 8.), (3.5, 9.5), (2.8, 12.8), (1., 15.), (5., 14.3), (7.3, 12.6), (8., 10.)],
];
pub(super) const ERASER: Icon =
    &[&[(15., 14.), (4.5, 14.), (1., 10.5), (9.5, 2.), (14.5, 7.), (7.5, 14.)], &[(4.8, 6.7), (9.8, 11.7)]];
pub(super) const UNDO: Icon = &[
    &[(5.5, 2.), (2., 5.5), (5.5, 9.)],
    &[(2., 5.5), (10., 5.5), (13., 6.8), (14., 9.7), (13., 12.7), (10., 14.), (5., 14.)],
];
pub(super) const REDO: Icon = &[
    &[(10.5, 2.), (14., 5.5), (10.5, 9.)],
    &[(14., 5.5), (6., 5.5), (3., 6.8), (2., 9.7), (3., 12.7), (6., 14.), (11., 14.)],
];
pub(super) const GRID: Icon =
    &[&[(5., 1.), (5., 15.)], &[(11., 1.), (11., 15.)], &[(1., 5.), (15., 5.)], &[(1., 11.), (15., 11.)]];
pub(super) const FIT: Icon = &[
    &[(2., 6.), (2., 2.), (6., 2.)],
    &[(10., 2.), (14., 2.), (14., 6.)],
    &[(14., 10.), (14., 14.), (10., 14.)],
    &[(6., 14.), (2., 14.), (2., 10.)],
];
pub(super) const SHOWN: Icon = &[
    &[(1., 8.), (4., 4.7), (8., 3.5), (12., 4.7), (15., 8.), (12., 11.3), (8., 12.5), (4., 11.3), (1., 8.)],
    &[(8., 6.2), (9.3, 6.7), (9.8, 8.), (9.3, 9.3), (8., 9.8), (6.7, 9.3), (6.2, 8.), (6.7, 6.7), (8., 6.2)],
];
pub(super) const HIDDEN: Icon = &[
    &[(1., 6.), (4., 9.), (8., 10.), (12., 9.), (15., 6.)],
    &[(4., 9.), (2.5, 11.5)],
    &[(8., 10.), (8., 13.)],
    &[(12., 9.), (13.5, 11.5)],
];
const LOCK_BODY: &[(f32, f32)] = &[(3.5, 7.5), (12.5, 7.5), (12.5, 14.), (3.5, 14.), (3.5, 7.5)];
pub(super) const LOCKED: Icon = &[LOCK_BODY, &[(5.5, 7.5), (5.5, 4.), (6.7, 2.5), (9.3, 2.5), (10.5, 4.), (10.5, 7.5)]];
pub(super) const UNLOCKED: Icon = &[LOCK_BODY, &[(5.5, 7.5), (5.5, 3.), (6.7, 1.5), (9.3, 1.5), (10.5, 3.)]];
const SQUARE: &[(f32, f32)] = &[(2., 2.), (14., 2.), (14., 14.), (2., 14.), (2., 2.)];
pub(super) const TILES: Icon = &[SQUARE, &[(8., 2.), (8., 14.)], &[(2., 8.), (14., 8.)]];
pub(super) const IMAGE: Icon = &[SQUARE, &[(2., 12.), (6., 7.), (9.5, 11.), (11.5, 9.), (14., 11.5)]];
pub(super) const OBJECTS: Icon =
    &[&[(1.5, 9.), (5.5, 2.), (9.5, 9.), (1.5, 9.)], &[(11., 7.), (14.5, 7.), (14.5, 14.), (7.5, 14.), (7.5, 11.5)]];
pub(super) const GROUP: Icon = &[&[(1.5, 3.), (6., 3.), (8., 5.), (14.5, 5.), (14.5, 13.), (1.5, 13.), (1.5, 3.)]];

pub(super) const BUCKET: Icon = &[
    &[(4., 1.), (12., 8.), (6.5, 13.5), (1., 8.), (6.5, 3.2)],
    &[(1., 8.), (12., 8.)],
    &[(13.7, 10.5), (15., 13.), (14.6, 14.4), (12.8, 14.4), (12.4, 13.), (13.7, 10.5)],
];
#[rustfmt::skip]
pub(super) const ELLIPSE: Icon = &[&[
    (15., 8.), (14.3, 10.4), (12.4, 12.3), (9.6, 13.4), (6.4, 13.4), (3.6, 12.3), (1.7, 10.4), (1., 8.),
    (1.7, 5.6), (3.6, 3.7), (6.4, 2.6), (9.6, 2.6), (12.4, 3.7), (14.3, 5.6), (15., 8.),
]];
#[rustfmt::skip]
pub(super) const CAPSULE: Icon = &[&[
    (5., 4.), (11., 4.), (13.8, 5.2), (15., 8.), (13.8, 10.8), (11., 12.), (5., 12.), (2.2, 10.8), (1., 8.), (2.2, 5.2), (5., 4.),
]];
pub(super) const SHAPE: Icon = &[
    &[(6., 10.), (1., 10.), (1., 1.), (10., 1.), (10., 6.)],
    &[(10.5, 6.), (13.7, 7.3), (15., 10.5), (13.7, 13.7), (10.5, 15.), (7.3, 13.7), (6., 10.5), (7.3, 7.3), (10.5, 6.)],
];
pub(super) const RECTANGLE: Icon = &[&[(1.5, 3.), (14.5, 3.), (14.5, 13.), (1.5, 13.), (1.5, 3.)]];
pub(super) const LINE: Icon = &[&[(2., 14.), (14., 2.)]];
pub(super) const POLYGON: Icon = &[&[(7., 1.5), (14.5, 5.), (12., 14.), (3.5, 13.), (1.5, 6.), (7., 1.5)]];
pub(super) const POLYLINE: Icon = &[&[(1., 13.), (5., 4.), (10., 11.), (15., 3.)]];
pub(super) const POINT: Icon =
    &[&[(8., 15.), (3.8, 7.), (3.8, 4.), (6.3, 1.5), (9.7, 1.5), (12.2, 4.), (12.2, 7.), (8., 15.)]];
pub(super) const POINTER: Icon = &[&[(3.5, 1.5), (13., 9.), (8., 9.6), (4.5, 14.), (3.5, 1.5)]];
pub(super) const REPLACE: Icon = &[
    &[(2., 5.), (14., 5.)],
    &[(11., 2.), (14., 5.), (11., 8.)],
    &[(14., 11.), (2., 11.)],
    &[(5., 8.), (2., 11.), (5., 14.)],
];
#[rustfmt::skip]
pub(super) const SELECT: Icon = &[
    &[(2., 4.5), (2., 2.), (4.5, 2.)], &[(11.5, 2.), (14., 2.), (14., 4.5)], &[(14., 11.5), (14., 14.), (11.5, 14.)],
    &[(4.5, 14.), (2., 14.), (2., 11.5)], &[(6.8, 2.), (9.2, 2.)], &[(6.8, 14.), (9.2, 14.)], &[(2., 6.8), (2., 9.2)],
    &[(14., 6.8), (14., 9.2)],
];
#[rustfmt::skip]
pub(super) const WAND: Icon = &[
    &[(1.5, 14.5), (10., 6.)], &[(10.5, 0.5), (10.5, 3.)], &[(13., 5.5), (15.5, 5.5)], &[(12.3, 3.7), (14.3, 1.7)],
    &[(6.5, 1.7), (8., 3.2)], &[(12.8, 8.), (14.3, 9.5)],
];
pub(super) const SAME_TILE: Icon = &[
    &[(1.5, 1.5), (7., 1.5), (7., 7.), (1.5, 7.), (1.5, 1.5)],
    &[(9., 9.), (14.5, 9.), (14.5, 14.5), (9., 14.5), (9., 9.)],
    &[(10., 3.), (14., 3.)],
    &[(10., 5.7), (14., 5.7)],
];
#[rustfmt::skip]
pub(super) const MOVE: Icon = &[
    &[(8., 1.), (8., 15.)], &[(1., 8.), (15., 8.)], &[(6., 3.), (8., 1.), (10., 3.)], &[(6., 13.), (8., 15.), (10., 13.)],
    &[(3., 6.), (1., 8.), (3., 10.)], &[(13., 6.), (15., 8.), (13., 10.)],
];
pub(super) const FLIP_X: Icon = &[
    &[(8., 1.), (8., 15.)],
    &[(5., 4.), (5., 12.), (1., 12.), (5., 4.)],
    &[(11., 4.), (11., 12.), (15., 12.), (11., 4.)],
];
pub(super) const FLIP_Y: Icon = &[
    &[(1., 8.), (15., 8.)],
    &[(4., 5.), (12., 5.), (12., 1.), (4., 5.)],
    &[(4., 11.), (12., 11.), (12., 15.), (4., 11.)],
];
pub(super) const TURN_RIGHT: Icon = &[
    &[(13.5, 11.), (11., 13.6), (7.5, 14.3), (3.8, 12.6), (2., 8.5), (3.8, 4.3), (7.5, 2.6), (11., 3.4), (14., 6.)],
    &[(14., 1.5), (14., 6.), (9.5, 6.)],
];
pub(super) const TURN_LEFT: Icon = &[
    &[(2.5, 11.), (5., 13.6), (8.5, 14.3), (12.2, 12.6), (14., 8.5), (12.2, 4.3), (8.5, 2.6), (5., 3.4), (2., 6.)],
    &[(2., 1.5), (2., 6.), (6.5, 6.)],
];
pub(super) const DICE: Icon =
    &[SQUARE, &[(4.6, 5.3), (6., 5.3)], &[(7.3, 8.), (8.7, 8.)], &[(10., 10.7), (11.4, 10.7)]];
pub(super) const PLUS: Icon = &[&[(8., 2.), (8., 14.)], &[(2., 8.), (14., 8.)]];
pub(super) const CROSS: Icon = &[&[(3.5, 3.5), (12.5, 12.5)], &[(12.5, 3.5), (3.5, 12.5)]];
pub(super) const COPY: Icon =
    &[&[(5., 5.), (14.5, 5.), (14.5, 14.5), (5., 14.5), (5., 5.)], &[(2., 11.), (2., 2.), (11., 2.)]];
pub(super) const BIN: Icon = &[
    &[(2., 4.), (14., 4.)],
    &[(6., 4.), (6., 1.5), (10., 1.5), (10., 4.)],
    &[(3.5, 4.), (4.3, 14.5), (11.7, 14.5), (12.5, 4.)],
];
pub(super) const UP: Icon = &[&[(3.5, 10.5), (8., 5.5), (12.5, 10.5)]];
pub(super) const DOWN: Icon = &[&[(3.5, 5.5), (8., 10.5), (12.5, 5.5)]];
pub(super) const RIGHT: Icon = &[&[(5.5, 3.5), (10.5, 8.), (5.5, 12.5)]];

/// Draws `icon` to fill `square`.
pub(super) fn paint(painter: &Painter, icon: Icon, square: Rect, color: Color32) {
    for line in icon {
        let points = line.iter().map(|&(x, y)| square.min + vec2(x, y) * square.width() / 16.);
        painter.add(Shape::line(points.collect(), Stroke::new(1.4, color)));
    }
}

/// A square button that shows only an icon. `label` is for screen readers.
pub(super) fn button(ui: &mut Ui, icon: Icon, side: f32, is_on: bool, label: &str) -> Response {
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    let look = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() {
        ui.painter().rect_filled(square, look.corner_radius, look.weak_bg_fill);
    }
    paint(ui.painter(), icon, square.shrink(side * 0.21), look.text_color());
    response
}

/// A [`button`] whose tooltip is its label.
pub(super) fn tipped(ui: &mut Ui, icon: Icon, side: f32, is_on: bool, label: &str) -> Response {
    button(ui, icon, side, is_on, label).on_hover_text(label)
}

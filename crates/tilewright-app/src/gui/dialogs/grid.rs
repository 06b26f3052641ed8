//! Choosing a kind of grid from its picture, and the numbers that go with it.

use eframe::egui::{Align2, Rect, Role, Sense, Shape, Stroke, TextStyle, Ui, WidgetInfo, vec2};
use tilewright::{CellRect, Grid, HexTop, Orientation, Stagger, limits};
use tilewright_edit::{GRID_KINDS, usual_cell};

use crate::gui::form::{self, Form};

/// Returns whether the user chose one. `chosen` is an index into [`GRID_KINDS`].
pub(super) fn pictures(ui: &mut Ui, chosen: &mut usize) -> bool {
    let width = ((ui.available_width() + 4.) / GRID_KINDS.len() as f32 - 4.).min(104.);
    let cards = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.;
        GRID_KINDS
            .iter()
            .enumerate()
            .filter(|&(index, &(name, kind))| card(ui, name, kind, width, index == *chosen))
            .last()
            .map(|(index, _)| index)
    };
    ui.horizontal(cards).inner.inspect(|&index| *chosen = index).is_some()
}

fn card(ui: &mut Ui, name: &str, kind: Orientation, width: f32, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 76.), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let look = ui.style().interact_selectable(&response, is_chosen);
    ui.painter().rect_filled(rect, 5, look.weak_bg_fill);
    ui.painter().text(
        rect.center_bottom() - vec2(0., 5.),
        Align2::CENTER_BOTTOM,
        name,
        TextStyle::Body.resolve(ui.style()),
        look.text_color(),
    );

    let (orientation, cell_size) = usual_cell(kind, None);
    let rows = if matches!(kind, Orientation::Staggered(_)) { 6 } else { 3 };
    let (grid, cells) = (Grid::new(orientation, cell_size), CellRect::new((0, 0), (3, rows)));
    let (bounds, room) = (grid.bounds(cells), Rect::from_min_max(rect.min + vec2(10., 8.), rect.max - vec2(10., 26.)));
    let zoom = (room.size() / vec2(bounds.width() as f32, bounds.height() as f32)).min_elem();
    for cell in cells.cells() {
        let corners = grid
            .outline(cell)
            .map(|corner| corner - bounds.center())
            .map(|way| room.center() + vec2(way.x as f32, way.y as f32) * zoom);
        ui.painter().add(Shape::closed_line(corners.collect(), Stroke::new(1., look.text_color())));
    }
    response.clicked()
}

/// The stagger, side or skew, for a grid that has any. Returns whether the user changed one.
pub(in crate::gui) fn grid_fields(form: &mut Form, orientation: &mut Orientation) -> bool {
    const STAGGERS: [(Stagger, &str); 4] = [
        (Stagger::OddRows, "Odd rows"),
        (Stagger::EvenRows, "Even rows"),
        (Stagger::OddColumns, "Odd columns"),
        (Stagger::EvenColumns, "Even columns"),
    ];
    let most = limits::TILE_SIDE;
    match orientation {
        Orientation::Orthogonal | Orientation::Isometric => false,
        Orientation::Staggered(stagger) => form.choice("Shifted", stagger, &STAGGERS),
        Orientation::Hexagonal { stagger, side } => {
            form.choice("Shifted", stagger, &STAGGERS) | form.number("Side", side, 0..=most)
        }
        Orientation::HexDiamond { top, side } => {
            form.choice("Top", top, &[(HexTop::Flat, "Flat"), (HexTop::Pointy, "Pointy")])
                | form.number("Side", side, 1..=most)
        }
        Orientation::Oblique { skew_x, skew_y } => form.row("Skew", |ui| {
            form::pair(ui, "Skew", [skew_x, skew_y].map(|skew| form::number(skew, -(most as i32)..=most as i32)), ",")
        }),
    }
}

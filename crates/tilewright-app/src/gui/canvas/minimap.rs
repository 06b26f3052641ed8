//! The whole map in a corner of the canvas, while the canvas shows only a part of it.

use std::time::Duration;

use eframe::egui::{Align2, Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use tilewright::{Scene, View};
use tilewright_edit::Editor;

use crate::gui::surface::{Placement, Surface};
use crate::gui::theme::ACCENT;

/// Its longer side, in points.
const SIDE: f32 = 180.;

pub(super) struct Minimap {
    surface: Surface,
    rect: Rect,
    /// The map's bounds, which take time to find on an infinite one, and the state of the history that they are for.
    bounds: Option<(tilewright::Rect, u64)>,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { surface: Surface::unhurried(), rect: Rect::NOTHING, bounds: None }
    }
}

impl Minimap {
    pub(super) fn rect(&self) -> Rect {
        self.rect
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, canvas: Rect) {
        let history = editor.document().history();
        self.bounds.take_if(|(_, changes)| *changes != history.changes() && !history.has_draft());
        let (bounds, changes) = *self.bounds.get_or_insert_with(|| (editor.map().picture_bounds(), history.changes()));
        if !editor.options().looks.minimap || editor.view().area().contains_rect(bounds) {
            return self.rect = Rect::NOTHING;
        }
        let size = vec2(bounds.width() as f32, bounds.height() as f32);
        let size = (size * SIDE.min(canvas.height() / 4.) / size.max_elem()).max(vec2(24., 24.));
        self.rect = Align2::RIGHT_BOTTOM.align_size_within_rect(size + vec2(8., 8.), canvas.shrink(10.));
        let response = ui.interact(self.rect, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Minimap"));
        ui.painter().rect(self.rect, 5, ui.visuals().panel_fill, ui.visuals().window_stroke, StrokeKind::Inside);

        let place = Placement::new(ui, self.rect.shrink(4.));
        let view = View::fitting(bounds, place.size());
        self.surface.show(ui, place, &view, changes, || Scene::new(editor.map(), Duration::ZERO).without_parallax());
        let seen = editor.view().area();
        let seen = seen + (editor.map().grid().normalize_point(seen.center()) - seen.center());
        let frame = place.rect_in_window(&view, seen);
        let frame = Rect::from_center_size(frame.center(), frame.size().max(vec2(4., 4.))).intersect(place.rect);
        for stroke in [Stroke::new(3., Color32::from_black_alpha(150)), Stroke::new(1.5, ACCENT)] {
            ui.painter_at(self.rect).rect_stroke(frame, 0, stroke, StrokeKind::Middle);
        }
        if let Some(position) = response.interact_pointer_pos() {
            editor.look_at(view.to_world(place.to_picture(place.rect.clamp(position))), editor.view().zoom());
            ui.ctx().request_repaint();
        }
    }
}

//! The map, and the pointer over it.

use eframe::egui::{Color32, CursorIcon, Event, Key, PointerButton, Response, Sense, Shape, Stroke, StrokeKind, Ui};
use tilewright::{Vec2, Wrap};
use tilewright_edit::{Button, Editor, Input, Tool};

use super::menus;
use super::surface::{Placement, Surface};
use super::theme::ACCENT;

/// The grid fades out as a cell shrinks from the second of these sizes to the first, in points.
const GRID_FADE: (f64, f64) = (10., 24.);

#[derive(Default)]
pub(super) struct Canvas {
    surface: Surface,
    /// The buttons that went down on the canvas and are still held, each with what it is doing.
    held: Vec<(PointerButton, Button)>,
    pub(super) place: Option<Placement>,
}

impl Canvas {
    /// Takes up the rest of `ui`, and returns what the user did there and with the keys.
    pub(super) fn interact(&mut self, ui: &mut Ui) -> Vec<Input> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let place = *self.place.insert(Placement::new(ui, rect));
        self.inputs(ui, &response, place)
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(place) = self.place else { return };
        ui.set_clip_rect(place.rect);
        let (map, view) = (editor.map(), editor.view());
        let paper = map.background.map_or(ui.visuals().faint_bg_color.gamma_multiply(0.6), |color| {
            Color32::from_rgba_unmultiplied(color.r, color.g, color.b, color.a)
        });
        let extent = if map.is_infinite() || map.grid().wrap() != Wrap::NONE {
            place.rect
        } else {
            place.rect_in_window(view, map.bounds()).intersect(place.rect.expand(4.))
        };
        ui.painter().rect(extent, 0, paper, ui.visuals().window_stroke, StrokeKind::Outside);
        self.surface.show(ui, place, view, editor.generation(), || {
            let mut scene = editor.scene();
            scene.background = None;
            scene
        });
        draw_guides(ui, editor, place);

        if editor.is_panning() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if editor.hovered_cell().is_some() && ui.input(|input| input.key_down(Key::Space)) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }

    /// Every event of this frame in its order, since a quick hand fits a key and a whole stroke into one.
    fn inputs(&mut self, ui: &Ui, response: &Response, place: Placement) -> Vec<Input> {
        let mut inputs = vec![Input::Resize(place.size())];
        let (events, is_space_held) = ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
        let is_asking = ui.memory(|memory| memory.top_modal_layer().is_some());
        let is_covered = is_asking || eframe::egui::Popup::is_any_open(ui.ctx());
        // The edge of a panel takes presses from a little way into the canvas.
        let inside = place.rect.shrink(ui.style().interaction.resize_grab_radius_side);
        let is_over = |position| {
            !is_covered && inside.contains(position) && ui.ctx().layer_id_at(position) == Some(ui.layer_id())
        };
        for event in events {
            match event {
                Event::PointerMoved(position) if is_over(position) || !self.held.is_empty() => {
                    inputs.push(Input::Move(place.to_picture(position)));
                }
                Event::PointerMoved(_) | Event::PointerGone if self.held.is_empty() => inputs.push(Input::Leave),
                Event::PointerButton { pos, button, pressed: true, .. } if is_over(pos) => {
                    let purpose = match button {
                        PointerButton::Primary if !is_space_held => Button::Primary,
                        PointerButton::Primary | PointerButton::Middle => Button::Pan,
                        PointerButton::Secondary => Button::Secondary,
                        _ => continue,
                    };
                    self.held.push((button, purpose));
                    inputs.extend([Input::Move(place.to_picture(pos)), Input::Press(purpose)]);
                }
                Event::PointerButton { button, pressed: false, .. } => {
                    inputs.extend(
                        self.held.extract_if(.., |held| held.0 == button).map(|(_, purpose)| Input::Release(purpose)),
                    );
                }
                Event::Key { key, pressed: true, modifiers, .. } if !is_asking => {
                    inputs.extend(menus::bound_to(key, modifiers).map(Input::Act));
                }
                // The release may go to another window.
                Event::WindowFocused(false) => {
                    inputs.extend(self.held.drain(..).map(|(_, purpose)| Input::Release(purpose)))
                }
                _ => {}
            }
        }
        if response.contains_pointer() && !is_covered {
            let (scroll, zoom) =
                ui.input(|input| (input.smooth_scroll_delta * input.pixels_per_point, input.zoom_delta()));
            inputs.extend((scroll.length() > 0.).then(|| Input::Scroll(Vec2::new(scroll.x.into(), scroll.y.into()))));
            inputs.extend((zoom != 1.).then(|| Input::Zoom(zoom.into())));
        }
        inputs
    }
}

/// The grid, and the outline of the cell under the pointer.
fn draw_guides(ui: &Ui, editor: &Editor, place: Placement) {
    let (grid, view) = (editor.grid(), editor.view());
    let area = grid.unrolled();
    let outline = |cell| Vec::from_iter(grid.outline(cell).map(|corner| place.to_window(view, corner)));

    let cell_side = grid.cell_size().to_size().area().sqrt() * view.zoom() / f64::from(ui.pixels_per_point());
    let strength = ((cell_side - GRID_FADE.0) / (GRID_FADE.1 - GRID_FADE.0)).min(1.);
    if editor.shows_grid() && strength > 0. {
        let stroke = Stroke::new(
            ui.pixels_per_point().recip(),
            Color32::from_rgba_unmultiplied(60, 66, 80, (80. * strength) as u8),
        );
        for mut corners in grid.cells_in(view.area(), area).take(100_000).map(outline) {
            // The other half belongs to the neighbours.
            corners.truncate(corners.len() / 2 + 1);
            ui.painter().add(Shape::line(corners, stroke));
        }
    }
    if let Some(cell) = editor.hovered_cell().filter(|&cell| area.contains(cell) && !editor.is_panning()) {
        let color = if editor.tool() == Tool::Eraser { ui.visuals().error_fg_color } else { ACCENT };
        let fill = if editor.tool() == Tool::Eraser { color.gamma_multiply(0.25) } else { Color32::TRANSPARENT };
        ui.painter().add(Shape::convex_polygon(outline(cell), fill, Stroke::new(1.5, color)));
    }
}

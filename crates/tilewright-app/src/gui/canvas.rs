//! The map, and the pointer over it.

use eframe::egui::{CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Response, Sense, Ui};
use tilewright::Vec2;
use tilewright_edit::{Action, Button, Editor, Input};

use super::surface::{Placement, Surface};
use super::{guides, menus};

#[derive(Default)]
pub(super) struct Canvas {
    surface: Surface,
    /// The buttons that went down on the canvas and are still held, each with what it is doing.
    held: Vec<(PointerButton, Button)>,
    pub(super) place: Option<Placement>,
}

impl Canvas {
    /// Takes up the rest of `ui`, and returns what the user did there and with the keys.
    pub(super) fn interact(&mut self, ui: &mut Ui, is_listening: bool, is_covered: bool) -> Vec<Input> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let place = *self.place.insert(Placement::new(ui, rect));
        if is_listening && !is_covered && response.contains_pointer() {
            // Otherwise Space would press whatever Tab last reached.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let mut inputs = vec![Input::Resize(place.size())];
        if is_listening {
            inputs.extend(self.inputs(ui, &response, place, is_covered));
        } else {
            inputs.extend(self.release_all().chain([Input::Leave]));
        }
        inputs
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(place) = self.place else { return };
        ui.set_clip_rect(place.rect);
        let view = editor.view();
        guides::draw_under(ui, editor, place);
        self.surface.show(ui, place, view, editor.generation(), || {
            let mut scene = editor.scene();
            scene.background = None;
            scene
        });
        guides::draw_over(ui, editor, place);

        if editor.is_panning() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if editor.hovered_cell().is_some() && ui.input(|input| input.key_down(Key::Space)) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn release_all(&mut self) -> impl Iterator<Item = Input> {
        self.held.drain(..).map(|(_, purpose)| Input::Release(purpose))
    }

    /// Every event of this frame in its order, since a quick hand fits a key and a whole stroke into one.
    fn inputs(&mut self, ui: &Ui, response: &Response, place: Placement, is_covered: bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        let (events, is_space_held) = ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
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
                Event::Key { key, pressed: true, modifiers, .. } => {
                    inputs.extend(menus::bound_to(key, modifiers).map(Input::Act));
                }
                Event::MouseWheel { unit, delta, modifiers, .. }
                    if modifiers.command && response.contains_pointer() =>
                {
                    inputs.push(match unit {
                        MouseWheelUnit::Line if delta.y.abs() >= 1. => {
                            Input::Act(if delta.y > 0. { Action::ZoomIn } else { Action::ZoomOut })
                        }
                        MouseWheelUnit::Point => Input::Zoom(f64::from(delta.y / 200.).exp()),
                        _ => Input::Zoom(f64::from(delta.y / 3.).exp()),
                    });
                }
                Event::Zoom(factor) if response.contains_pointer() => inputs.push(Input::Zoom(factor.into())),
                // The release may go to another window.
                Event::WindowFocused(false) => inputs.extend(self.release_all()),
                _ => {}
            }
        }
        if response.contains_pointer() && !is_covered {
            let scroll = ui.input(|input| input.smooth_scroll_delta * input.pixels_per_point);
            inputs.extend((scroll.length() > 0.).then(|| Input::Scroll(Vec2::new(scroll.x.into(), scroll.y.into()))));
        }
        inputs
    }
}

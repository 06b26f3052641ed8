//! The tree of layers.

use std::collections::HashSet;

use eframe::egui::{
    Align, DragAndDrop, Key, Label, Layout, Popup, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use tilewright::{Content, Layer, LayerId};
use tilewright_edit::{Action, Editor, LayerKind, MENUS};

use super::menus;
use crate::gui::keyboard::key_of;
use crate::gui::theme::{self, ACCENT};
use crate::gui::window::Desk;
use crate::gui::{form, icons};

const ROW: f32 = 25.;

#[derive(Default)]
pub(super) struct LayerList {
    /// The chosen layer when last seen; the list scrolls to a new one.
    followed: Option<LayerId>,
    folded: HashSet<LayerId>,
    /// With the name so far, and whether its field has yet to take the focus.
    renaming: Option<(LayerId, String, bool)>,
}

/// Scrolls a list of rows to the one at `index`, where the cursor is at row `first`.
pub(super) fn reveal(ui: &Ui, index: usize, first: usize, height: f32) {
    let top = ui.cursor().min + vec2(0., (index as f32 - first as f32) * height);
    ui.scroll_to_rect(Rect::from_min_size(top, vec2(1., height)), None);
}

impl LayerList {
    pub(super) fn rename(&mut self, layer: &Layer) {
        (self.renaming, self.followed) = (Some((layer.id, layer.name.clone(), true)), None);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, desk: &mut Desk) {
        theme::heading_with(ui, "Layers", |ui| {
            for (action, icon) in [
                (Action::RemoveLayer, icons::BIN),
                (Action::DuplicateLayer, icons::COPY),
                (Action::LowerLayer, icons::DOWN),
                (Action::RaiseLayer, icons::UP),
            ] {
                menus::icon(ui, action, icon, 24., Some(editor), desk);
            }
            let kinds = [
                Action::AddLayer(LayerKind::Tiles),
                Action::AddLayer(LayerKind::Objects),
                Action::AddLayer(LayerKind::Values),
                Action::AddLayer(LayerKind::Ruled),
                Action::AddImageLayer,
                Action::AddLayer(LayerKind::Group),
            ];
            Popup::menu(&icons::tipped(ui, icons::PLUS, 24., false, "Add a layer"))
                .show(|ui| kinds.map(|kind| menus::item(ui, kind, Some(editor), desk)));
        });
        let is_new = std::mem::replace(&mut self.followed, editor.layer()) != editor.layer();
        let mut inner = editor.layer().filter(|_| is_new);
        while let Some(group) = inner.and_then(|id| editor.map().place_of_layer(id)?.0) {
            self.folded.remove(&group);
            inner = Some(group);
        }
        let mut hidden_below = usize::MAX;
        let rows = editor.listed_layers().into_iter().filter(|&(depth, layer)| {
            if depth <= hidden_below {
                hidden_below = if self.folded.contains(&layer.id) { depth } else { usize::MAX };
            }
            depth <= hidden_below
        });
        let (rows, map) = (Vec::from_iter(rows.map(|(depth, layer)| (depth, layer.id))), editor.map().clone());
        if rows.is_empty() {
            theme::hint(ui, "This map has no layers. Add one with the plus.");
        }
        ui.spacing_mut().item_spacing = vec2(2., 0.);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(ROW).show_rows(
            ui,
            ROW,
            rows.len(),
            |ui, shown| {
                rows.iter()
                    .position(|&(_, id)| is_new && Some(id) == editor.layer())
                    .into_iter()
                    .for_each(|index| reveal(ui, index, shown.start, ROW));
                for (depth, layer) in rows[shown].iter().filter_map(|&(depth, id)| Some((depth, map.layer(id)?))) {
                    let response = self.row(ui, editor, layer, depth, desk);
                    // A quick hand has left the row that it pressed by the time that the drag is known.
                    if let Some(origin) =
                        ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
                    {
                        let index = rows.iter().position(|&(_, id)| id == layer.id).unwrap_or(0);
                        let pressed =
                            index.saturating_add_signed(((origin.y - response.rect.top()) / ROW).floor() as isize);
                        let (_, id) = rows[pressed.min(rows.len() - 1)];
                        editor.choose_layer(id);
                        DragAndDrop::set_payload(ui.ctx(), id);
                    }
                }
            },
        );
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, layer: &Layer, depth: usize, desk: &mut Desk) -> Response {
        let (whole, is_chosen) =
            (ui.allocate_space(vec2(ui.available_width(), ROW)).1, editor.layer() == Some(layer.id));
        let response = ui.interact(whole, ui.scope_id().with(layer.id), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("Layer {}", layer.name)));
        if response.clicked() || response.secondary_clicked() {
            editor.choose_layer(layer.id);
        }
        if response.double_clicked() {
            self.rename(layer);
        }
        response.context_menu(|ui| {
            MENUS
                .iter()
                .filter(|menu| menu.title == "Layer")
                .for_each(|menu| menus::items(ui, menu, Some(editor), desk))
        });
        let look = ui.style().interact_selectable(&response, is_chosen);
        if is_chosen || response.contains_pointer() {
            ui.painter().rect_filled(whole.shrink2(vec2(0., 0.5)), look.corner_radius, look.weak_bg_fill);
        }
        take_drop(ui, editor, layer, &response);

        let ui = &mut ui.new_child(
            UiBuilder::new()
                .id_salt(layer.id)
                .max_rect(whole.shrink2(vec2(2., 0.)))
                .layout(Layout::right_to_left(Align::Center)),
        );
        if switch(
            ui,
            layer,
            Action::ToggleVisible,
            [(icons::HIDDEN, "Show"), (icons::SHOWN, "Hide")],
            layer.visible,
            desk,
        ) {
            editor.toggle_visible(layer.id);
        }
        if switch(
            ui,
            layer,
            Action::ToggleLocked,
            [(icons::LOCKED, "Unlock"), (icons::UNLOCKED, "Lock")],
            !layer.locked,
            desk,
        ) {
            editor.toggle_locked(layer.id);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let color = look.text_color().gamma_multiply(if layer.visible { 1. } else { 0.5 });
            ui.add_space(4. + 24. * depth.min(5) as f32);
            let is_folded = self.folded.contains(&layer.id);
            let icon = match layer.content {
                Content::Tiles(ref tiles) if tiles.holds_values() => icons::VALUES,
                Content::Group(ref all) if layer.ruled.is_some() && all.iter().all(|child| layer.has_made(child)) => {
                    icons::WAND
                }
                Content::Tiles(_) => icons::TILES,
                Content::Objects(_) => icons::OBJECTS,
                Content::Image(_) => icons::IMAGE,
                Content::Group(_) => {
                    let (icon, verb) = if is_folded { (icons::RIGHT, "Unfold") } else { (icons::DOWN, "Fold") };
                    if icons::button(ui, icon, 16., false, &format!("{verb} {}", layer.name)).clicked()
                        && !self.folded.remove(&layer.id)
                    {
                        self.folded.insert(layer.id);
                    }
                    icons::GROUP
                }
            };
            let square = ui.allocate_space(Vec2::splat(14.)).1;
            icons::paint(ui.painter(), icon, square, color.gamma_multiply(0.8));
            ui.add_space(6.);
            match self.renaming.take_if(|(id, ..)| *id == layer.id) {
                Some((_, name, is_new)) => self.name_field(ui, editor, layer.id, name, is_new),
                None => _ = ui.add(Label::new(RichText::new(layer.name.replace('\n', " ")).color(color)).truncate()),
            }
        });
        response
    }

    fn name_field(&mut self, ui: &mut Ui, editor: &mut Editor, id: LayerId, mut name: String, is_new: bool) {
        let field = ui.add(form::line(&mut name));
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "New name"));
        if is_new {
            form::take_focus(&field);
        }
        if is_new || field.has_focus() {
            self.renaming = Some((id, name, false));
        } else if !name.trim().is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            editor.adjust("Rename layer", |map| _ = map.layer_mut(id).map(|layer| layer.name = name));
        }
    }
}

/// Its usual state is the second, and is drawn faintly.
fn switch(
    ui: &mut Ui,
    layer: &Layer,
    action: Action,
    states: [(icons::Icon, &str); 2],
    is_usual: bool,
    desk: &Desk,
) -> bool {
    let (icon, verb) = states[usize::from(is_usual)];
    let button = ui.scope(|ui| {
        ui.set_opacity(if is_usual { 0.45 } else { 1. });
        icons::button(ui, icon, 24., false, &format!("{verb} {}", layer.name))
    });
    button.inner.on_hover_text(format!("{verb} ({})", key_of(ui, &desk.keys, action))).clicked()
}

/// A dragged layer goes above or below the row that it is let go on, or into the middle of a group's.
fn take_drop(ui: &Ui, editor: &mut Editor, layer: &Layer, response: &Response) {
    let dragged = response.dnd_hover_payload::<LayerId>().filter(|id| **id != layer.id);
    let (Some(dragged), Some(pointer), Some((group, index))) =
        (dragged, ui.ctx().pointer_interact_pos(), editor.map().place_of_layer(layer.id))
    else {
        return;
    };
    let (rect, stroke) = (response.rect, Stroke::new(2., ACCENT));
    let place = match (pointer.y - rect.top()) / rect.height() {
        share
            if matches!(layer.content, Content::Group(_)) && layer.ruled.is_none() && (0.25..0.8).contains(&share) =>
        {
            ui.painter().rect_stroke(rect, 5, stroke, StrokeKind::Inside);
            (Some(layer.id), layer.children().len())
        }
        share => {
            ui.painter().hline(rect.x_range(), if share < 0.5 { rect.top() + 1. } else { rect.bottom() - 1. }, stroke);
            if share < 0.5 {
                (group, index + 1)
            } else if layer.children().is_empty() || layer.ruled.is_some() {
                (group, index)
            } else {
                (Some(layer.id), layer.children().len())
            }
        }
    };
    if response.dnd_release_payload::<LayerId>().is_some() {
        editor.move_layer(*dragged, place.0, place.1);
    }
}

//! The list of layers.

use eframe::egui::{
    Align, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use tilewright::{Content, Layer, LayerId};
use tilewright_edit::{Action, Editor, Input};

use super::{icons, menus, theme};

const ROW: f32 = 26.;

/// `followed` is the chosen layer when last seen; the list scrolls to a new one.
pub(super) fn show(ui: &mut Ui, editor: &Editor, followed: &mut Option<LayerId>, inputs: &mut Vec<Input>) {
    theme::heading(ui, "Layers");
    let layers = editor.listed_layers();
    if layers.is_empty() {
        ui.weak("This map has no layers.");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4., 1.);
        let list = ScrollArea::vertical()
            .id_salt("layers")
            .max_height(ui.available_height() * 0.45)
            .auto_shrink([false, true]);
        list.min_scrolled_height(ROW).show_rows(ui, ROW, layers.len(), |ui, rows| {
            let is_new = std::mem::replace(followed, editor.layer()) != editor.layer();
            if let Some(index) = layers.iter().position(|(_, layer)| is_new && Some(layer.id) == editor.layer()) {
                let top = ui.cursor().min + vec2(0., (index as f32 - rows.start as f32) * (ROW + 1.));
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1., ROW)), None);
            }
            layers[rows]
                .iter()
                .for_each(|&(depth, layer)| row(ui, layer, depth, editor.layer() == Some(layer.id), inputs));
        });
    });
}

fn row(ui: &mut Ui, layer: &Layer, depth: usize, is_chosen: bool, inputs: &mut Vec<Input>) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("Layer {}", layer.name)));
    if response.clicked() {
        inputs.push(Input::ChooseLayer(layer.id));
    }
    let look = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.contains_pointer() {
        ui.painter().rect_filled(whole, look.corner_radius, look.weak_bg_fill);
    }

    let ui = &mut ui
        .new_child(UiBuilder::new().max_rect(whole.shrink2(vec2(4., 0.))).layout(Layout::right_to_left(Align::Center)));
    let switches = [
        (
            Action::ToggleVisible,
            Input::ToggleVisible(layer.id),
            [(icons::HIDDEN, "Show"), (icons::SHOWN, "Hide")],
            layer.visible,
        ),
        (
            Action::ToggleLocked,
            Input::ToggleLocked(layer.id),
            [(icons::LOCKED, "Unlock"), (icons::UNLOCKED, "Lock")],
            !layer.locked,
        ),
    ];
    for (action, input, states, is_usual) in switches {
        let (icon, verb) = states[usize::from(is_usual)];
        let switch = ui.scope(|ui| {
            ui.set_opacity(if is_usual { 0.45 } else { 1. });
            icons::button(ui, icon, 24., false, &format!("{verb} {}", layer.name))
        });
        if switch.inner.on_hover_text(format!("{verb} ({})", menus::keys(ui, action.command()))).clicked() {
            inputs.push(input);
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let icon = match layer.content {
            Content::Tiles(_) => icons::TILES,
            Content::Objects(_) => icons::OBJECTS,
            Content::Image(_) => icons::IMAGE,
            Content::Group(_) => icons::GROUP,
        };
        let color = look.text_color().gamma_multiply(if layer.visible { 1. } else { 0.5 });
        ui.add_space(4. + 14. * depth.min(8) as f32);
        let square = ui.allocate_space(Vec2::splat(14.)).1;
        icons::paint(ui.painter(), icon, square, color.gamma_multiply(0.8));
        ui.add_space(4.);
        ui.add(Label::new(RichText::new(layer.name.replace('\n', " ")).color(color)).truncate());
    });
}

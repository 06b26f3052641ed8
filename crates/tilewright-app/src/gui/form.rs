//! Rows of a label and a field. Looking at a value never changes it, even one that is out of a field's range.

use std::ops::RangeInclusive;

use eframe::egui::color_picker::{Alpha, color_edit_button_srgba};
use eframe::egui::emath::Numeric;
use eframe::egui::response::Flags;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Checkbox, Color32, ComboBox, DragValue, Key, KeyboardShortcut, Label, Layout, Modifiers, Response, RichText,
    Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2,
};
use tilewright::{Color, Extent, Vec2};

const LABEL_WIDTH: f32 = 88.;
pub(super) const ROW: f32 = 22.;

pub(super) struct Form<'a> {
    pub(super) ui: &'a mut Ui,
    /// The label of the row that the user changed, if any.
    pub(super) changed: Option<&'static str>,
}

impl<'a> Form<'a> {
    pub(super) fn new(ui: &'a mut Ui) -> Self {
        ui.spacing_mut().button_padding.y = 3.;
        Self { ui, changed: None }
    }

    /// Returns whether the user changed it.
    pub(super) fn row(&mut self, label: &'static str, field: impl FnOnce(&mut Ui) -> Response) -> bool {
        let has_changed = self.ui.push_id(label, |ui| labelled(ui, label, field).1.changed()).inner;
        self.changed = self.changed.or(has_changed.then_some(label));
        has_changed
    }

    pub(super) fn text(&mut self, label: &'static str, text: &mut String) -> bool {
        self.row(label, |ui| ui.add(line(text)))
    }

    pub(super) fn check(&mut self, label: &'static str, is_on: &mut bool, text: &str) -> bool {
        self.row(label, |ui| tick(ui, is_on, text))
    }

    pub(super) fn number<N: Numeric>(&mut self, label: &'static str, value: &mut N, range: RangeInclusive<N>) -> bool {
        self.row(label, |ui| ui.add(number(value, range)))
    }

    pub(super) fn extent(&mut self, label: &'static str, size: &mut Extent, most: u32) -> bool {
        self.row(label, |ui| {
            pair(ui, label, [number(&mut size.width, 1..=most), number(&mut size.height, 1..=most)], "×")
        })
    }

    pub(super) fn vector(&mut self, label: &'static str, vector: &mut Vec2, speed: f64) -> bool {
        let field =
            |value| number(value, -1e9..=1e9).speed(speed).min_decimals(0).max_decimals(if speed < 1. { 3 } else { 1 });
        self.row(label, |ui| pair(ui, label, [field(&mut vector.x), field(&mut vector.y)], ","))
    }

    pub(super) fn color(&mut self, label: &'static str, value: &mut Option<Color>) -> bool {
        self.row(label, |ui| color(ui, value))
    }

    pub(super) fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &'static str,
        value: &mut T,
        choices: &[(T, &str)],
    ) -> bool {
        self.row(label, |ui| {
            let (before, current) =
                (*value, choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, name)| name));
            let list =
                |ui: &mut Ui| choices.iter().for_each(|&(choice, name)| _ = ui.selectable_value(value, choice, name));
            let mut response = ComboBox::from_id_salt(label)
                .width(ui.available_width().min(190.))
                .height(400.)
                .selected_text(current)
                .show_ui(ui, list)
                .response;
            if before != *value {
                response.mark_changed();
            }
            response
        })
    }
}

/// The responses of the label and of the field.
pub(super) fn labelled(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> Response) -> (Response, Response) {
    let row = |ui: &mut Ui| {
        let title = ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(LABEL_WIDTH, ROW));
            ui.add(Label::new(RichText::new(label).weak()).truncate().sense(Sense::CLICK))
        });
        ui.spacing_mut().item_spacing.x = 5.;
        (title.inner.clone(), field(ui).labelled_by(title.inner.id))
    };
    ui.horizontal(row).inner
}

/// Whether Enter has just ended the typing in a field.
pub(super) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Gives a text field the focus, with all its text selected.
pub(super) fn take_focus(field: &Response) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(1 << 20))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// A checkbox with a rim, which the theme's buttons do without.
pub(super) fn tick(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let add = |ui: &mut Ui| {
        let (rim, widgets) = (Stroke::new(1., ui.visuals().weak_text_color()), &mut ui.visuals_mut().widgets);
        for look in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (look.bg_stroke, look.corner_radius) = (rim, 3.into());
        }
        ui.add(Checkbox::new(is_on, text))
    };
    ui.scope(add).inner
}

pub(super) fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6., 3.))
}

/// Shift+Enter begins a new line.
pub(super) fn lines(text: &mut String) -> TextEdit<'_> {
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    TextEdit::multiline(text).desired_rows(1).desired_width(f32::INFINITY).margin(vec2(6., 3.)).return_key(new_line)
}

pub(super) fn number<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).min_size(vec2(54., ROW))
}

pub(super) fn pair(ui: &mut Ui, label: &str, [first, second]: [DragValue; 2], between: &str) -> Response {
    let (first, _, second) = (ui.add(first), ui.weak(between), ui.add(second));
    second.widget_info(|| WidgetInfo::labeled(Role::SpinButton, true, format!("{label}, second")));
    first | second
}

/// A box to tick for having a colour, and then its picker.
pub(super) fn color(ui: &mut Ui, value: &mut Option<Color>) -> Response {
    let mut is_set = value.is_some();
    let tick = tick(ui, &mut is_set, "");
    *value = is_set.then(|| value.unwrap_or(Color::WHITE));
    let Some(color) = value else { return tick };
    tick | swatch(ui, color)
}

/// A picker, and the colour as text.
pub(super) fn swatch(ui: &mut Ui, color: &mut Color) -> Response {
    let mut picked = to_egui(*color);
    let button = color_edit_button_srgba(ui, &mut picked, Alpha::OnlyBlend);
    if button.changed() {
        let [r, g, b, a] = picked.to_srgba_unmultiplied();
        *color = Color { r, g, b, a };
    }
    ui.painter().rect_stroke(button.rect, 2, Stroke::new(1., ui.visuals().weak_text_color()), StrokeKind::Inside);
    // While it is being typed, the text need not be a colour.
    let id = button.id.with("hex");
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or(color.to_string());
    let mut field = ui.add(line(&mut text).desired_width(ui.available_width().min(84.)));
    match Color::from_hex(text.trim()).filter(|_| field.changed()) {
        Some(typed) => *color = typed,
        None => field.flags.remove(Flags::CHANGED),
    }
    let is_typing = field.has_focus();
    ui.data_mut(|data| if is_typing { _ = data.insert_temp(id, text) } else { data.remove::<String>(id) });
    button | field
}

pub(super) fn to_egui(Color { r, g, b, a }: Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

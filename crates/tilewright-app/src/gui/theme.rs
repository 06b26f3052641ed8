//! Colours and spacing, dark and light.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Align, Button, Color32, Context, CornerRadius, Label, Layout, Response, RichText, Stroke, Theme, Ui, Visuals,
    WidgetText, vec2,
};

pub(super) const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa9, 0x3b);
/// Marks what is selected on the map, and collision shapes.
pub(super) const MARK: Color32 = Color32::from_rgb(0x5c, 0xb8, 0xff);
/// The height of an [`item`].
pub(super) const ITEM: f32 = 24.;

pub(super) fn install(ctx: &Context) {
    ctx.set_visuals_of(
        Theme::Dark,
        visuals(Visuals::dark(), [0x14161c, 0x1f232c, 0x2b303c, 0x394050, 0xd5d9e2, 0x4d3d22]),
    );
    ctx.set_visuals_of(
        Theme::Light,
        visuals(Visuals::light(), [0xd9dce3, 0xf5f6f8, 0xe3e6ec, 0xd0d5de, 0x252a34, 0xfbe2b6]),
    );
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8., 6.);
        style.spacing.button_padding = vec2(8., 4.);
        style.spacing.scroll = ScrollStyle { foreground_color: true, ..ScrollStyle::thin() };
        style.interaction.selectable_labels = false;
    });
    // Those keys zoom the map.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn visuals(mut visuals: Visuals, colors: [u32; 6]) -> Visuals {
    let [backdrop, panel, raised, hovered, text, chosen] =
        colors.map(|hex| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8));
    (visuals.extreme_bg_color, visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) =
        (backdrop, panel, panel, raised);
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (chosen, Stroke::new(1., if visuals.dark_mode { ACCENT } else { text }));
    (visuals.slider_trailing_fill, visuals.weak_text_alpha) = (true, if visuals.dark_mode { 0.62 } else { 0.8 });
    visuals.window_stroke = Stroke::new(1., hovered);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, panel),
        (&mut widgets.inactive, raised),
        (&mut widgets.hovered, hovered),
        (&mut widgets.active, hovered),
        (&mut widgets.open, hovered),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.corner_radius, widget.bg_stroke, widget.expansion) = (CornerRadius::same(5), Stroke::NONE, 0.);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1., hovered);
    visuals
}

/// Laid over the backdrop, where a map has no background.
pub(super) fn paper(ui: &Ui) -> Color32 {
    ui.visuals().faint_bg_color.gamma_multiply(0.6)
}

/// The title of a panel.
pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).size(11.).weak().extra_letter_spacing(1.));
}

/// A title, with what `add` puts at the right end of its line, from right to left.
pub(super) fn heading_with(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.), Layout::left_to_right(Align::Center), |ui| {
        heading(ui, title);
        ui.spacing_mut().item_spacing.x = 2.;
        ui.with_layout(Layout::right_to_left(Align::Center), add);
    });
}

/// What an empty panel says to do next.
pub(super) fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

/// A row of tabs, of which `current` is one.
pub(super) fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, all: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(1., 1.), vec2(5., 4.));
        all.iter().for_each(|&(tab, name)| _ = ui.selectable_value(current, tab, name));
    });
}

/// A line of a list, as wide as the list.
pub(super) fn item(ui: &mut Ui, is_chosen: bool, text: impl Into<WidgetText>, aside: &str) -> Response {
    let button = Button::selectable(is_chosen, text.into()).right_text(RichText::new(aside).weak()).truncate();
    ui.add(button.min_size(vec2(ui.available_width(), ITEM)))
}

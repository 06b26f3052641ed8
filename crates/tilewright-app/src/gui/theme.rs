//! Colours and spacing, dark and light.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Color32, Context, CornerRadius, RichText, Stroke, Theme, Ui, Visuals, vec2};

pub(super) const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa9, 0x3b);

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
    widgets.noninteractive.bg_stroke = Stroke::new(1., raised);
    visuals
}

/// The title of a panel.
pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.);
    ui.label(RichText::new(title.to_uppercase()).size(11.).weak().extra_letter_spacing(1.));
}

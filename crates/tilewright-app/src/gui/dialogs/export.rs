//! The dialog that exports the map.

use eframe::egui::Context;
use tilewright::{Exporter, Map};
use tilewright_edit::Tab;
use tilewright_raster::check_picture_size;

use super::{Purpose, buttons, modal};
use crate::gui::export::view_of;
use crate::gui::form::{self, Form};
use crate::gui::theme;
use crate::gui::window::{Desk, Want};

/// A picture is offered at the largest halving that keeps it within this many pixels a side.
const USUAL_PICTURE: f64 = 16_384.;
const FORMATS: [(&str, &str); 5] =
    [("png", "Picture"), ("lua", "Lua, for LÖVE"), ("json", "JSON"), ("csv", "CSV for each layer"), ("tmx", "TMX")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct ExportForm {
    pub(in crate::gui) extension: &'static str,
    pub(in crate::gui) percent: f64,
    pub(in crate::gui) exporter: Exporter,
}

impl ExportForm {
    pub(in crate::gui) fn new(tab: &Tab) -> Self {
        let usual = (USUAL_PICTURE / tab.editor.map().picture_bounds().size().max_side()).log2().floor().min(0.).exp2();
        let last = tab
            .export
            .as_ref()
            .and_then(|(path, _)| FORMATS.into_iter().find(|it| path.extension() == Some(it.0.as_ref())));
        let percent = 100. * tab.export.as_ref().map_or(usual, |(_, scale)| *scale);
        Self { extension: last.unwrap_or(FORMATS[0]).0, percent, exporter: tab.exporter }
    }

    pub(super) fn show(&mut self, ctx: &Context, map: &Map, desk: &mut Desk) -> bool {
        let answer = modal(ctx, "Export", 380., 1, |ui| {
            Form::new(ui).choice("Format", &mut self.extension, &FORMATS);
            let mut fault = None;
            if self.extension == "png" {
                Form::new(ui).row("Scale", |ui| {
                    ui.add(form::number(&mut self.percent, 1e-4..=3200.).suffix("%").min_decimals(0))
                });
                let size = view_of(map, self.percent / 100.).size;
                fault = check_picture_size(size.to_size()).err();
                let usual = format!("{} × {} pixels, of the layers that are shown.", size.width, size.height);
                theme::hint(ui, &fault.as_ref().map_or(usual, ToString::to_string));
            } else {
                let Exporter { embeds_tilesets, detaches_templates, resolves_types, bakes } = &mut self.exporter;
                if self.extension != "csv" {
                    ui.checkbox(embeds_tilesets, "Embed tilesets");
                    ui.checkbox(detaches_templates, "Detach templates");
                    ui.checkbox(resolves_types, "Write out inherited classes and properties");
                }
                ui.checkbox(bakes, "Bake layers that have their own cell size");
            }
            buttons(ui, &["Export…", "Cancel"], fault.is_none())
        });
        desk.wants.extend((answer == Some(0)).then_some(Want::Pick(Purpose::Export(*self))));
        answer.is_some()
    }
}

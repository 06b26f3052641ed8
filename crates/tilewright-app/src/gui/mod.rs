//! The editor's window. It holds no editing logic: that is `tilewright-edit`.

mod canvas;
mod dialogs;
mod guides;
mod icons;
mod layers;
mod menus;
mod status;
mod surface;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;
mod window;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use eframe::egui::ViewportBuilder;
use tilewright::Loader;
use tilewright_edit::Document;

use window::Window;

/// Opens the window on the map at `path`, or on the sample.
pub(crate) fn run(path: Option<&Path>) -> Result<()> {
    let document = path.map_or_else(sample, Document::open)?;
    let viewport = ViewportBuilder::default()
        .with_app_id("tilewright")
        .with_inner_size([1280., 800.])
        .with_min_inner_size([640., 400.]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("Tilewright", options, Box::new(|cx| Ok(Box::new(Window::new(&cx.egui_ctx, document))))).map_err(
        |cause| {
            // winit puts a place in its own source before the cause.
            let cause = cause.to_string();
            let cause = cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
            anyhow!(
                "cannot open a window: {cause}. The editor needs a display and a graphics driver (on Debian, \
             mesa-vulkan-drivers and libxkbcommon-x11-0); render, convert and info need neither"
            )
        },
    )
}

/// Its art is embedded, so it can be saved anywhere.
fn sample() -> tilewright::Result<Document> {
    let files = HashMap::from([(PathBuf::from("island.tmx"), include_str!("../../samples/island.tmx"))]);
    Loader::new(files).map("island.tmx").map(Document::untitled)
}

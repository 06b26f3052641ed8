//! The editor's window. It holds no editing logic: that is `tilewright-edit`.

mod actions;
mod canvas;
mod catalogue;
mod dialogs;
mod export;
mod form;
mod icons;
mod inspector;
mod keyboard;
mod panels;
mod surface;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod window;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use eframe::egui::ViewportBuilder;
use tilewright_edit::{Document, FileKind};

use window::Window;

/// Opens the window on the last session, and on the map, art or project at `path`.
pub(crate) fn run(path: Option<&Path>) -> Result<()> {
    let is_map = |path: &&Path| {
        !path.exists() || (path.is_file() && FileKind::of(path).is_none_or(|kind| kind == FileKind::Map))
    };
    // A map that cannot be read is an error of the command, with no window.
    let document = path.filter(is_map).map(Document::open).transpose()?;
    let folder = data_folder()?;
    let viewport = ViewportBuilder::default()
        .with_app_id("tilewright")
        .with_inner_size([1400., 900.])
        .with_min_inner_size([800., 500.]);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        persistence_path: Some(folder.join("window.ron")),
        ..Default::default()
    };
    let create = |cx: &eframe::CreationContext| {
        let mut window = Window::new(&cx.egui_ctx, folder);
        match document {
            Some(document) => window.workspace.open_read(document),
            None => window.take_files(path.into_iter().map(tilewright::locate).collect()),
        }
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    eframe::run_native("Tilewright", options, Box::new(create)).map_err(|cause| {
        // winit puts a place in its own source before the cause.
        let cause = cause.to_string();
        let cause = cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        anyhow!(
            "cannot open a window: {cause}. The editor needs a display and a graphics driver (on Debian, \
             mesa-vulkan-drivers and libxkbcommon-x11-0); render, convert and info need neither"
        )
    })
}

fn data_folder() -> Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Tilewright")?.data_local_dir().into());
    let chosen = std::env::var_os("TILEWRIGHT_DATA")
        .filter(|folder| !folder.is_empty())
        .map(|folder| tilewright::locate(folder.as_ref()));
    chosen.or_else(usual).context("there is no home folder to keep unsaved work in; name a folder in TILEWRIGHT_DATA")
}

//! The settings of the chosen layer, the map, the shown tileset and the chosen tiles.

mod animation;
mod layer;
mod map;
mod properties;
mod shapes;
mod tile;
mod tileset;

use eframe::egui::{ScrollArea, Ui, UiBuilder};
use tilewright::TilesetId;
use tilewright_edit::Editor;

use super::panels::Armed;
use super::theme;
use super::thumbnails::Thumbnails;
use super::window::Desk;
use shapes::Shapes;
pub(super) use shapes::draw_outline;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Layer,
    Map,
    Tileset,
    Tile,
    Collision,
    Animation,
}

const PAGES: [(Page, &str); 6] = [
    (Page::Layer, "Layer"),
    (Page::Map, "Map"),
    (Page::Tileset, "Set"),
    (Page::Tile, "Tile"),
    (Page::Collision, "Collision"),
    (Page::Animation, "Animation"),
];

#[derive(Default)]
pub(super) struct Inspector {
    page: Page,
    armed: Option<Armed>,
    shapes: Shapes,
    thumbnails: Thumbnails,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, tileset: Option<TilesetId>, desk: &mut Desk) {
        let before = self.page;
        theme::tabs(ui, &mut self.page, &PAGES);
        self.armed.take_if(|_| self.page != before);
        self.shapes.has_pointer = false;
        let tiles = editor.chosen_tiles();
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(self.page as u8).max_rect(ui.available_rect_before_wrap()));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.;
            match (self.page, tileset) {
                (Page::Layer, _) => layer::show(ui, editor, desk),
                (Page::Map, _) => map::show(ui, editor, desk),
                (_, None) => theme::hint(ui, "Add a tileset first."),
                (Page::Tileset, Some(id)) => tileset::show(ui, editor, id, desk),
                (Page::Collision, _) => self.shapes.show(ui, editor, &tiles, &mut self.armed, &mut self.thumbnails),
                _ if tiles.is_empty() => theme::hint(ui, "Choose tiles in the palette, or right-click one on the map."),
                (Page::Tile, _) => tile::show(ui, editor, &tiles, desk),
                (Page::Animation, _) => animation::show(ui, editor, &tiles, &mut self.armed, &mut self.thumbnails),
            }
        });
    }

    pub(super) fn armed(&self) -> Option<Armed> {
        self.armed
    }

    pub(super) fn shows_shapes(&self) -> bool {
        self.page == Page::Collision
    }

    /// Escape puts down what is armed, and the shape editor has its keys while the pointer is over it.
    pub(super) fn takes_key(&mut self, key: &str) -> bool {
        (key == "Escape" && self.armed.take().is_some())
            || (self.shapes.has_pointer && ["Delete", "Backspace", "Enter", "Escape"].contains(&key))
    }
}

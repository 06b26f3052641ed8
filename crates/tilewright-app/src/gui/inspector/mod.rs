//! The settings of the selected objects, the chosen layer, the map, the shown tileset and the chosen tiles.

mod animation;
mod layer;
mod map;
mod meaning;
mod object;
pub(super) mod properties;
mod shapes;
mod tile;
mod tileset;
mod value;

use eframe::egui::{ScrollArea, Ui, UiBuilder};
use tilewright::{ObjectId, Tile, TilesetId};
use tilewright_edit::Editor;

use super::panels::Armed;
use super::theme;
use super::thumbnails::Thumbnails;
use super::window::Desk;
use shapes::Shapes;
pub(super) use shapes::draw_outline;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    Object,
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

const OBJECT_PAGES: [(Page, &str); 3] = [(Page::Object, "Object"), PAGES[0], PAGES[1]];

#[derive(Default)]
pub(super) struct Inspector {
    /// The first selected object, when last seen.
    object: Option<ObjectId>,
    page: Page,
    armed: Option<Armed>,
    shapes: Shapes,
    thumbnails: Thumbnails,
}

impl Inspector {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        tileset: Option<TilesetId>,
        tiles: &[Tile],
        desk: &mut Desk,
    ) {
        let before = self.page;
        let pages = if editor.options().tool.is_for_objects() { &OBJECT_PAGES[..] } else { &PAGES };
        let first = editor.selected_objects().first().copied();
        let has_new_object = std::mem::replace(&mut self.object, first) != first && first.is_some();
        if (has_new_object && pages.len() == OBJECT_PAGES.len()) || pages.iter().all(|&(page, _)| page != self.page) {
            self.page = pages[0].0;
        }
        theme::tabs(ui, &mut self.page, pages);
        self.armed.take_if(|_| self.page != before);
        self.shapes.has_pointer = false;
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(self.page as u8).max_rect(ui.available_rect_before_wrap()));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.;
            match (self.page, tileset) {
                (Page::Object, _) => object::show(ui, editor, desk),
                (Page::Layer, _) => layer::show(ui, editor, desk),
                (Page::Map, _) => map::show(ui, editor, desk),
                (_, None) => theme::hint(ui, "Add a tileset first."),
                (Page::Tileset, Some(id)) => tileset::show(ui, editor, id, desk),
                (Page::Collision, _) => self.shapes.show(ui, editor, tiles, &mut self.armed, &mut self.thumbnails),
                _ if tiles.is_empty() => theme::hint(ui, "Choose tiles in the palette, or right-click one on the map."),
                (Page::Tile, _) => tile::show(ui, editor, tiles, desk),
                (Page::Animation, _) => animation::show(ui, editor, tiles, &mut self.armed, &mut self.thumbnails),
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

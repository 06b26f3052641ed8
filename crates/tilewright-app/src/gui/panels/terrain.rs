//! The terrains of the map's tilesets: taking one in hand, and making one of a block of tiles.

use eframe::egui::{Key, Popup, PopupCloseBehavior, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use tilewright::{Map, Terrain, TerrainLayout, TilesetId, WangKind};
use tilewright_edit::{Editor, Ground};

use super::marking;
use super::side::Shelf;
use crate::gui::form::{self, Form};
use crate::gui::thumbnails::Thumbnails;
use crate::gui::{icons, theme};

const KINDS: [(WangKind, &str); 3] =
    [(WangKind::Corner, "Corners"), (WangKind::Edge, "Edges"), (WangKind::Mixed, "Both")];

#[derive(Default)]
pub(super) struct TerrainPanel {
    is_editing: bool,
    /// The layout of the terrain that waits for a name.
    naming: Option<TerrainLayout>,
    name: String,
    /// With the tilesets that they were found in: each ground, its names and a tile that pictures it.
    listed: Option<(tilewright::Tilesets, Vec<Entry>)>,
    thumbnails: Thumbnails,
}

struct Entry {
    ground: Ground,
    set: String,
    name: String,
    icon: Option<tilewright::Tile>,
}

impl TerrainPanel {
    /// `shown` is the tileset of the palette.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, shelf: &mut Shelf, shown: Option<TilesetId>) {
        shelf.heading(ui, false, |ui| {
            let button = icons::tipped(ui, icons::PLUS, 24., false, "New terrain");
            Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
                if self.offer(ui, editor, shown) {
                    ui.close();
                }
            });
            ui.add_enabled_ui(editor.ground().is_some(), |ui| ui.toggle_value(&mut self.is_editing, "Edit"));
        });
        if self.is_editing && editor.ground().is_some() {
            return self.edit(ui, editor);
        }
        let tilesets = editor.map().tilesets.clone();
        if self.listed.as_ref().is_none_or(|(old, _)| !old.shares(&tilesets)) {
            self.listed = Some((tilesets.clone(), entries(editor)));
        }
        let Some((_, entries)) = self.listed.as_ref().filter(|(_, entries)| !entries.is_empty()) else {
            theme::hint(ui, "With a terrain you paint what the ground is, and the right tiles appear.");
            ScrollArea::vertical().show(ui, |ui| self.offer(ui, editor, shown));
            return;
        };
        ui.spacing_mut().item_spacing.y = 1.;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.).show_rows(
            ui,
            34.,
            entries.len(),
            |ui, rows| {
                for Entry { ground, set, name, icon } in &entries[rows] {
                    ui.horizontal(|ui| {
                        let (room, _) = ui.allocate_exact_size(vec2(34., 34.), Sense::HOVER);
                        self.thumbnails.paint(ui, icon.and_then(|tile| tilesets.art(tile)), room.shrink(1.));
                        if theme::item(ui, editor.ground() == Some(*ground), name, if set == name { "" } else { set })
                            .clicked()
                        {
                            editor.choose_ground(*ground);
                        }
                    });
                }
            },
        );
    }

    /// The layouts that fit the chosen tiles, and then a field for the name. Returns whether a terrain was made.
    pub(super) fn offer_layouts(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let layouts = editor.fitting_layouts();
        self.naming.take_if(|layout| !layouts.contains(layout));
        for layout in layouts {
            let is_chosen = self.naming == Some(layout);
            let button =
                ui.selectable_label(is_chosen, layout.name).on_hover_ui(|ui| marking::draw_layout(ui, &layout, editor));
            self.naming = button.clicked().then_some(layout).or(self.naming);
        }
        let Some(layout) = self.naming else { return false };
        let field = ui.add(form::line(&mut self.name).hint_text("Its name, and then Enter").desired_width(200.));
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Name of the terrain"));
        field.request_focus();
        let is_named = ui.input(|input| input.key_pressed(Key::Enter));
        if is_named {
            let name = std::mem::take(&mut self.name);
            editor.add_terrain(layout, Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Terrain"));
            (self.naming, self.is_editing) = (None, false);
        }
        self.naming.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
        is_named
    }

    fn offer(&mut self, ui: &mut Ui, editor: &mut Editor, shown: Option<TilesetId>) -> bool {
        ui.set_max_width(270.);
        if editor.fitting_layouts().is_empty() {
            theme::hint(ui, &format!("Under Tiles, drag over its block of {}.", sizes(editor)));
        }
        let is_made = self.offer_layouts(ui, editor);
        let Some(tileset) = shown else { return is_made };
        theme::hint(ui, "Or mark the tiles by hand, by:");
        let kinds = &KINDS[..if editor.grid().is_hexagonal() { 2 } else { 3 }];
        let chosen = ui.horizontal(|ui| kinds.iter().filter(|(_, name)| ui.button(*name).clicked()).last()).inner;
        if let Some(&(kind, _)) = chosen {
            editor.add_blank_terrain(tileset, kind, "Terrain");
            self.is_editing = true;
        }
        is_made || chosen.is_some()
    }

    fn edit(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some((ground, set)) = editor.ground().zip(editor.terrain().map(|terrain| terrain.set().clone())) else {
            return;
        };
        let index = usize::from(ground.color) - 1;
        ui.spacing_mut().item_spacing = vec2(3., 3.);
        ui.horizontal_wrapped(|ui| {
            for (color, own) in (1..).zip(&set.colors) {
                let dot = RichText::new("⏺").color(form::to_egui(own.color));
                if ui.selectable_label(color == ground.color, (dot, own.name.as_str())).clicked() {
                    editor.choose_ground(Ground { color, ..ground });
                }
            }
            if icons::tipped(ui, icons::PLUS, 22., false, "Another ground that meets these").clicked() {
                editor.add_ground();
            }
            if icons::tipped(ui, icons::BIN, 22., false, "Remove this ground").clicked() {
                editor.remove_ground();
            }
        });
        let (mut own, mut form) = (set.colors[index].clone(), Form::new(ui));
        form.row("Name, weight", |ui| {
            ui.add(form::line(&mut own.name).desired_width(110.))
                | ui.add(form::number(&mut own.probability, 0.0..=1e6).speed(0.02))
        });
        if form.changed.is_some() {
            editor.adjust_terrain("Terrain: Ground", |set| {
                // A set of one ground goes by its name.
                if set.name == set.colors[index].name {
                    set.name.clone_from(&own.name);
                }
                set.colors[index] = own;
            });
        }
        let before =
            editor.map().tilesets.get(ground.tileset).map(|tileset| tileset.transformations).unwrap_or_default();
        let mut allowed = before;
        form.row("Tiles may", |ui| {
            form::tick(ui, &mut allowed.flip_horizontally, "Mirror")
                | form::tick(ui, &mut allowed.flip_vertically, "Flip")
                | form::tick(ui, &mut allowed.rotate, "Turn")
        });
        if allowed != before {
            editor.adjust_tileset("Terrain: Flips", ground.tileset, |tileset| tileset.transformations = allowed);
        }
        marking::show(ui, editor, &mut self.thumbnails);
    }
}

fn entries(editor: &Editor) -> Vec<Entry> {
    let (map, all) = (editor.map(), grounds(editor.map()));
    let of_set = |grounds: &[(Ground, String, String)]| {
        let terrain = Terrain::new(&map.tilesets, grounds[0].0.tileset, grounds[0].0.set, map.grid());
        let entry = |(ground, set, name): (Ground, _, _)| Entry {
            ground,
            set,
            name,
            icon: terrain.as_ref().and_then(|it| it.icon(ground.color)),
        };
        Vec::from_iter(grounds.iter().cloned().map(entry))
    };
    all.chunk_by(|_, next| next.0.color > 1).flat_map(of_set).collect()
}

/// Each with the name of its set, and its own.
pub(super) fn grounds(map: &Map) -> Vec<(Ground, String, String)> {
    let named = |ground: Ground| {
        let set = map.tilesets.get(ground.tileset)?.wang_sets.get(ground.set)?;
        Some((ground, set.name.clone(), set.colors.get(usize::from(ground.color) - 1)?.name.clone()))
    };
    Ground::all(map).filter_map(named).collect()
}

/// Those of the blocks that some layout fits.
pub(super) fn sizes(editor: &Editor) -> String {
    let mut sizes = Vec::from_iter(TerrainLayout::all(&editor.grid()).iter().map(|layout| layout.size.to_string()));
    sizes.dedup();
    sizes.join(" or ") + " tiles"
}

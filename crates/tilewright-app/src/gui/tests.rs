//! The window's widgets, clicked as a user clicks them.

use std::fs;
use std::path::PathBuf;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use tilewright::{Map, Tile};
use tilewright_edit::{Command, Document};

use super::dialogs::{Dialog, Purpose};
use super::{Window, menus};

struct Session {
    harness: Harness<'static, Option<Window>>,
    path: PathBuf,
    _folder: TempDir,
}

impl Session {
    /// On a saved copy of the sample.
    fn new(pixels_per_point: f32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.tmx");
        super::sample().unwrap().save_as(&path).unwrap();
        let opened = path.clone();
        let builder =
            Harness::builder().with_size(vec2(1024., 640.)).with_pixels_per_point(pixels_per_point).with_max_steps(40);
        let harness = builder.build_ui_state(
            move |ui, window: &mut Option<Window>| {
                window.get_or_insert_with(|| Window::new(ui.ctx(), Document::open(&opened).unwrap())).show(ui)
            },
            None,
        );
        Self { harness, path, _folder: folder }
    }

    fn window(&self) -> &Window {
        self.harness.state().as_ref().unwrap()
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run();
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.harness.run();
    }

    fn click_cell(&mut self, cell: (i32, i32), button: PointerButton) {
        let Window { editor, canvas, .. } = self.window();
        self.click_at(canvas.place.unwrap().to_window(editor.view(), editor.grid().center(cell)), button);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run();
    }

    fn ground(&self, cell: (i32, i32)) -> Option<u32> {
        self.window().editor.map().tiles("Ground").unwrap().get(cell).map(Tile::id)
    }
}

#[test]
fn pick_paint_erase_undo_redo_and_save() {
    for pixels_per_point in [1., 1.5] {
        let mut session = Session::new(pixels_per_point);
        let before = session.ground((3, 2));
        session.click("Layer Ground");
        let palette = session.harness.get_by_label("Palette").rect();
        session.click_at(palette.min + vec2(2.5, 1.5) * palette.width() / 8., PointerButton::Primary);
        session.click_cell((3, 2), PointerButton::Primary);
        assert_eq!(session.ground((3, 2)), Some(10));

        session.press(Modifiers::NONE, Key::E);
        session.click_cell((3, 2), PointerButton::Primary);
        assert_eq!(session.ground((3, 2)), None);
        session.press(Modifiers::COMMAND, Key::Z);
        session.click("Undo");
        assert_eq!(session.ground((3, 2)), before);
        session.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        session.press(Modifiers::COMMAND, Key::S);
        assert_eq!(Map::open(&session.path).unwrap().tiles("Ground").unwrap().get((3, 2)).map(Tile::id), Some(10));
    }
}

#[test]
fn a_right_click_picks_up_a_tile_and_the_palette_follows() {
    let mut session = Session::new(1.);
    let sheet = session.harness.get_by_label("Palette").rect();
    session.click_cell((11, 6), PointerButton::Secondary);
    let editor = &session.window().editor;
    assert_eq!(editor.tile(), editor.map().tilesets.named("Props").map(|props| props.tile(2)));
    assert_ne!(session.harness.get_by_label("Palette").rect(), sheet);
}

#[test]
fn a_locked_layer_says_so() {
    let mut session = Session::new(1.);
    session.click("Lock Trees and houses");
    session.click_cell((1, 1), PointerButton::Primary);
    assert!(session.harness.query_by_label("Layer \"Trees and houses\" is locked.").is_some());
}

#[test]
fn quitting_asks_and_saving_does_not_replace_other_work_unasked() {
    let mut session = Session::new(1.);
    session.click_cell((1, 1), PointerButton::Primary);
    session.press(Modifiers::COMMAND, Key::Q);
    assert_eq!(session.window().dialog, Some(Dialog::Unsaved));
    fs::write(&session.path, "someone else's").unwrap();
    session.click("Save");
    assert_eq!(
        (&session.window().dialog, fs::read_to_string(&session.path).unwrap().as_str()),
        (&Some(Dialog::ChangedOnDisk), "someone else's")
    );
    session.click("Overwrite");
    assert_eq!(&Map::open(&session.path).unwrap(), session.window().editor.map());
}

#[test]
fn the_click_that_closes_a_menu_does_not_paint() {
    let mut session = Session::new(1.);
    session.click("File");
    session.click_cell((20, 15), PointerButton::Primary);
    assert!(!session.window().editor.document().is_modified());
}

#[test]
fn a_typed_name_gets_its_extension_and_replaces_nothing_unasked() {
    let mut session = Session::new(1.);
    let (typed, completed) = (session.path.with_file_name("level1.5"), session.path.with_file_name("level1.5.tmx"));
    fs::write(&completed, "another map").unwrap();
    session.harness.state_mut().as_mut().unwrap().dialog =
        Some(Dialog::TypePath(Purpose::Save, typed.display().to_string()));
    session.harness.run_steps(3);
    session.harness.get_by_label("Save").click();
    session.harness.run_steps(6);
    assert_eq!(session.window().dialog, Some(Dialog::Replace(completed.clone())));
    session.click("Overwrite");
    assert_eq!(&Map::open(completed).unwrap(), session.window().editor.map());
}

#[test]
fn every_shortcut_reaches_its_action() {
    for command in Command::ALL {
        for shortcut in command.shortcuts.iter().map(|shortcut| menus::to_egui(shortcut).unwrap()) {
            assert_eq!(menus::bound_to(shortcut.logical_key, shortcut.modifiers), Some(command.action));
        }
    }
}

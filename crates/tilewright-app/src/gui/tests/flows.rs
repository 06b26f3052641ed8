//! Starting, painting, saving, closing and exporting.

use std::fs;

use eframe::egui::OutputCommand;
use tilewright::{Orientation, Wrap};
use tilewright_edit::{Action, Command, Keys, Tool};

use super::*;
use crate::gui::keyboard;

#[test]
fn a_sheet_with_gutters_becomes_a_saved_level_in_six_steps() {
    let mut user = User::new(1.);
    write_sheet(&user.at("sheet.png"));
    user.drop_files(&["sheet.png"]);
    user.until(|user| user.sees("6 × 4 tiles"));
    user.click("Create");
    user.choose_tiles(6., (2, 1), (2, 1));
    user.paint((3, 2), (5, 2));
    user.press(Modifiers::COMMAND, Key::S);
    user.enter("first");

    let map = Map::open(user.at("first.tmx")).unwrap();
    let (_, tileset) = map.tilesets.iter().next().unwrap();
    assert_eq!(
        (map.cell_size, tileset.tile_size, tileset.margin, tileset.spacing),
        ((16, 16).into(), (16, 16).into(), 1, 2)
    );
    assert_eq!(Vec::from_iter(map.tiles("Ground").unwrap().iter().map(|(_, tile)| tile.id())), [8; 3]);
}

#[test]
fn a_new_map_has_the_chosen_grid_and_plain_colours_and_images_join_as_a_collection() {
    let mut user = User::new(1.);
    for label in ["New map…", "Pointy hexes", "Down"] {
        user.click(label);
    }
    user.fill_in(Role::SpinButton, "Map size, second", "7");
    assert!(user.sees("even number"));
    user.fill_in(Role::SpinButton, "Map size, second", "8");
    user.click("Create");
    user.paint((1, -1), (1, -1));
    assert!(matches!(user.map().orientation, Orientation::Hexagonal { .. }) && user.map().wrap == Wrap::NORTH_SOUTH);
    assert_eq!(user.ground((1, 7)), Some(0));

    ["a.png", "b.png"].into_iter().for_each(|name| write_sheet(&user.at(name)));
    user.drop_files(&["a.png", "b.png"]);
    user.until(|user| user.sees(": 2 tiles"));
    user.click("Add");
    assert_eq!(user.map().images().count(), 3);
}

#[test]
fn pick_paint_erase_undo_redo_and_save() {
    for pixels_per_point in [1., 1.5] {
        let mut user = User::with_sample(pixels_per_point);
        let before = user.ground((3, 2));
        user.click("Layer Ground");
        user.choose_tiles(8., (2, 1), (3, 1));
        user.paint((3, 2), (3, 2));
        assert_eq!([user.ground((2, 2)), user.ground((3, 2))], [Some(10), Some(11)]);

        user.press(Modifiers::NONE, Key::E);
        user.paint((3, 2), (3, 2));
        assert_eq!(user.ground((3, 2)), None);
        user.press(Modifiers::COMMAND, Key::Z);
        user.click("Undo");
        assert_eq!(user.ground((3, 2)), before);
        user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        user.press(Modifiers::COMMAND, Key::S);
        assert_eq!(
            Map::open(user.at("level.tmx")).unwrap().tiles("Ground").unwrap().get((3, 2)).map(Tile::id),
            Some(11)
        );
    }
}

#[test]
fn a_selection_goes_by_the_clipboard_to_another_window() {
    let (mut first, mut second) = (User::with_sample(1.), User::new(1.));
    first.click("Layer Ground");
    first.press(Modifiers::NONE, Key::R);
    first.paint((10, 10), (12, 11));
    first.harness.event(Event::Copy);
    first.harness.step();
    let [OutputCommand::CopyText(text)] = &first.harness.output().platform_output.commands[..] else { panic!() };
    second.click("New map…");
    second.click("Create");
    second.harness.event(Event::Paste(text.clone()));
    second.paint((5, 5), (5, 5));
    assert_eq!(
        (second.map().tiles("Ground").unwrap().cells().count(), second.ground((5, 5))),
        (6, first.ground((11, 11)))
    );
}

#[test]
fn quitting_asks_and_saving_does_not_replace_other_work_unasked() {
    let mut user = User::with_sample(1.);
    user.paint((1, 1), (1, 1));
    fs::write(user.at("level.tmx"), "someone else's").unwrap();
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Save");
    assert!(user.sees("was not saved") && fs::read_to_string(user.at("level.tmx")).unwrap() == "someone else's");
    user.click("OK");
    user.click("Keep mine");
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Save");
    assert!(user.window().workspace.has_quit() && Map::open(user.at("level.tmx")).unwrap() == *user.map());
}

#[test]
fn after_a_crash_the_work_is_back_and_can_be_discarded() {
    let mut user = User::with_sample(1.);
    let original = user.map().clone();
    user.paint((1, 1), (1, 1));
    let edited = user.map().clone();
    user.until(|user| user.window().workspace.tabs()[0].is_journalled());
    *user.harness.state_mut() = None;
    user.wait();
    assert!(user.sees("were restored") && *user.map() == edited);
    user.click("Discard them");
    assert_eq!(*user.map(), original);
}

#[test]
fn tabs_are_switched_and_closed_and_come_back_from_the_recent_files() {
    let mut user = User::with_sample(1.);
    fs::copy(user.at("level.tmx"), user.at("cave.tmx")).unwrap();
    user.press(Modifiers::COMMAND, Key::P);
    user.until(|user| user.sees("cave.tmx"));
    user.enter("cv");
    user.paint((1, 1), (1, 1));
    user.click("level.tmx");
    user.press(Modifiers::COMMAND, Key::W);
    user.click("Close cave.tmx");
    user.click("Don't save");
    user.click_on("cave.tmx");
    assert_eq!((user.editor().document().name().as_str(), user.editor().document().is_modified()), ("cave.tmx", false));
}

#[test]
fn the_click_that_closes_a_menu_does_not_paint() {
    let mut user = User::with_sample(1.);
    user.click("File");
    user.paint((20, 15), (20, 15));
    assert!(!user.editor().document().is_modified());
}

#[test]
fn a_typed_name_gets_its_extension_and_replaces_nothing_unasked() {
    let mut user = User::with_sample(1.);
    fs::write(user.at("level1.5.tmx"), "another map").unwrap();
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.enter("level1.5");
    assert_eq!(fs::read_to_string(user.at("level1.5.tmx")).unwrap(), "another map");
    user.click("Overwrite");
    assert_eq!(Map::open(user.at("level1.5.tmx")).unwrap(), *user.map());
}

#[test]
fn the_map_is_resized_and_exported() {
    let mut user = User::with_sample(1.);
    let corner = user.ground((31, 21));
    user.command("resize");
    user.click("Anchor bottom right");
    user.fill_in(Role::SpinButton, "Size", "10");
    user.click("Resize");
    assert_eq!((user.map().size(), user.ground((9, 21))), ((10, 22).into(), corner));

    user.press(Modifiers::COMMAND, Key::E);
    user.fill_in(Role::SpinButton, "Scale", "200");
    user.click("Export…");
    user.enter("picture");
    user.until(|user| user.sees("Exported"));
    assert_eq!(Image::open(user.at("picture.png")).unwrap().size().width, 20 * user.map().cell_size.width);
}

#[test]
fn a_key_is_rebound() {
    let mut user = User::with_sample(1.);
    user.command("keys");
    user.harness.get_by_label("Search").focus();
    user.harness.event(Event::Text("wand".into()));
    user.wait();
    user.click("Key of Wand");
    user.press(Modifiers::NONE, Key::B);
    assert!(user.sees("\"Stamp\" no longer"));
    user.click("Done");
    user.press(Modifiers::NONE, Key::B);
    assert_eq!(user.editor().options().tool, Tool::Wand);
}

#[test]
fn every_default_key_can_be_pressed() {
    let modifiers = (0..4).map(|bits| Modifiers { command: bits & 1 > 0, shift: bits & 2 > 0, ..Modifiers::NONE });
    let events = modifiers.flat_map(|modifiers| {
        Key::ALL.iter().map(move |&key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
    });
    let presses = Vec::from_iter(events.filter_map(|event| keyboard::pressed(&event)));
    for (action, name) in Command::all().flat_map(|command| command.keys.iter().map(|&key| (command.action, key))) {
        let press = presses.iter().find(|(held, key)| Keys::name(*held, key) == name);
        assert_eq!(
            press.and_then(|&(held, key)| Keys::default().action(
                held,
                key,
                matches!(action, Action::Use(tool) if tool.is_for_objects())
            )),
            Some::<Action>(action),
            "{name}"
        );
    }
}

//! Playing from the editor.

use eframe::egui::{Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use tilewright::conventions::{ROLE, SOLID, TO_MAP};
use tilewright::{Map, Object, Orientation, Shape};
use tilewright_play::{Game, Mode, SAMPLES};

use super::User;

impl User {
    fn game(&self) -> &Game {
        &self.window().playtest.as_ref().unwrap().stage.game
    }

    #[track_caller]
    fn hold_until(&mut self, key: Key, is_done: impl Fn(&Self) -> bool) {
        self.harness.key_down(key);
        self.until(is_done);
        self.harness.key_up(key);
        self.wait();
    }

    fn tap(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }
}

#[test]
fn each_sample_opens_from_the_welcome_screen_and_plays() {
    let mut user = User::new(1.);
    for sample in SAMPLES {
        user.click(&format!("Open the sample {}", sample.title));
        user.tap(Key::F5);
        assert!(user.window().is_playing() && Mode::stated(user.map()) == Ok(Some(user.game().mode())));
        assert_eq!(user.sees("Cell "), user.game().mode() == Mode::Click);
        user.tap(Key::Escape);
        user.press(Modifiers::COMMAND, Key::W);
    }
}

#[test]
fn escape_returns_to_the_editor_as_it_was() {
    let mut user = User::with_sample(1.);
    user.paint((3, 3), (5, 3));
    user.tap(Key::R);
    user.paint((1, 1), (4, 4));
    let state = |user: &User| {
        let editor = user.editor();
        (
            editor.map().clone(),
            *editor.view(),
            editor.options(),
            editor.selection().clone(),
            editor.document().history().position(),
        )
    };
    let (before, spot) = (state(&user), user.on_map((9, 9)));
    user.tap(Key::F5);
    assert_eq!(user.game().map().tiles("Ground"), user.map().tiles("Ground"));
    let start = user.game().position();
    [Key::W, Key::D, Key::S, Key::A].into_iter().for_each(|key| user.tap(key));
    user.hold_until(Key::ArrowRight, |user| user.game().position().x > start.x + 8.);
    user.drag(PointerButton::Primary, spot, spot);
    user.tap(Key::Escape);
    assert!(!user.window().is_playing() && state(&user) == before);
    assert!(user.game().trail(user.editor().document().path().unwrap()).unwrap().lines().concat().len() > 2);
}

#[test]
fn a_game_is_paused_edited_and_resumed() {
    let mut user = User::with_sample(1.);
    user.tap(Key::F5);
    user.hold_until(Key::D, |user| user.game().position().x > 125.);
    user.tap(Key::F5);
    let paused_at = user.game().position();
    assert!(user.sees("The game is paused"));
    user.choose_tiles(8., (3, 0), (3, 0));
    user.click("Tile");
    user.click("Solid");
    assert_eq!(user.info(3).properties.get(SOLID), Some(&true.into()));
    user.paint((9, 15), (9, 17));
    user.click("Resume");
    assert!(user.game().position().distance(paused_at) < 1e-9);
    let since = user.game().score().time;
    user.hold_until(Key::D, |user| (user.game().score().time - since).as_millis() > 500);
    assert!((138.0..144.).contains(&user.game().position().x), "{}", user.game().position());
}

#[test]
fn the_mode_and_its_tuning_are_stored_in_the_map() {
    let mut user = User::with_sample(1.);
    user.harness.get_all_by_role(Role::ComboBox).next().unwrap().click();
    user.wait();
    user.click("Platformer");
    assert_eq!(Mode::stated(user.map()), Ok(Some(Mode::Platformer)));
    user.tap(Key::F5);
    user.fill_in(Role::SpinButton, "Gravity", "20");
    user.click("Keep in the map");
    assert_eq!(user.map().properties.get("tilewright.gravity"), Some(&20.0.into()));
}

#[test]
fn a_door_opens_another_map_and_a_pause_there_edits_that() {
    let mut user = User::new(1.);
    for (name, other) in [("here.tmx", "there.tmx"), ("there.tmx", "gone.tmx")] {
        let mut map = Map::new(Orientation::Orthogonal, (16, 16), (8, 3));
        let (layer, mut door) = (map.add_object_layer("Actors"), Object::new(Shape::Point, (40., 8.)));
        door.properties.set(TO_MAP, user.at(other));
        door.properties.set(ROLE, "door");
        [door, Object::new(Shape::Point, (8., 8.)).named("Start")]
            .into_iter()
            .for_each(|object| _ = map.add_object(layer, object));
        map.save(user.at(name)).unwrap();
    }
    user.drop_files(&["here.tmx"]);
    user.tap(Key::F5);
    user.hold_until(Key::D, |user| user.sees("The door does not open"));
    assert_eq!((user.game().path(), user.window().workspace.tabs().len()), (&*user.at("there.tmx"), 1));
    user.tap(Key::F5);
    assert!(user.editor().document().name() == "there.tmx" && user.sees("The game is paused"));
}

#[test]
#[cfg(unix)]
fn a_projects_command_is_shown_and_confirmed_before_its_first_run() {
    let mut user = User::with_sample(1.);
    let project = r#"{"commands": [{"command": "touch", "arguments": "ran", "enabled": true}], "folders": []}"#;
    std::fs::write(user.at("game.tiled-project"), project).unwrap();
    user.tap(Key::F6);
    assert!(user.sees(r#""touch" "ran""#));
    user.tap(Key::Enter);
    assert!(!user.sees("Run this command?") && !user.at("ran").exists());
    user.tap(Key::F6);
    user.click("Run it");
    user.until(|user| user.at("ran").exists());
    std::fs::remove_file(user.at("ran")).unwrap();
    user.tap(Key::F6);
    user.until(|user| user.at("ran").exists());
}

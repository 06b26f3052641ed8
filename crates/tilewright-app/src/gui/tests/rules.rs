//! Setting up and painting terrain and rules.

use eframe::egui::{Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use tilewright::Tile;

use super::{User, write_sheet};

fn with_new_map() -> User {
    let mut user = User::new(1.);
    write_sheet(&user.at("sheet.png"));
    user.drop_files(&["sheet.png"]);
    user.until(|user| user.sees("6 × 4 tiles"));
    user.press(Modifiers::NONE, Key::Enter);
    user
}

#[test]
fn a_terrain_takes_three_steps() {
    let mut user = with_new_map();
    user.choose_tiles(6., (2, 0), (5, 3));
    user.choose_tiles(6., (0, 0), (3, 3));
    user.click("16 tiles, by edges");
    user.enter("Road");
    user.paint((2, 2), (4, 2));
    assert_eq!([2, 3, 4].map(|x| user.ground((x, 2))), [19, 20, 21].map(Some));
    assert!(user.sees("Road"));
}

#[test]
fn a_value_is_painted_and_its_rules_are_made_and_changed() {
    let mut user = with_new_map();
    user.command("new layer of values");
    user.enter("Cave");
    user.fill_in(Role::TextInput, "Name of the value", "fence");
    user.paint((2, 2), (4, 2));
    user.click("Tiles");
    user.choose_tiles(6., (0, 0), (3, 3));
    user.click("16 tiles, by edges");
    let row = |user: &User| {
        [2, 3, 4, 5].map(|x| Vec::from_iter(user.map().tiles_at("Tiles of Cave", (x, 2)).into_iter().map(Tile::id)))
    };
    assert_eq!(row(&user), [vec![19], vec![20], vec![21], vec![]]);

    user.click("Rules");
    user.click("Tiles");
    user.choose_tiles(6., (5, 0), (5, 0));
    user.click("New rule in fence");
    assert_eq!(row(&user), [vec![5], vec![5], vec![5], vec![]]);
    let right = user.harness.get_by_label("Pattern").rect().center() + vec2(50., 0.);
    user.drag(PointerButton::Secondary, right, right);
    assert_eq!(row(&user), [vec![19], vec![20], vec![5], vec![]]);
    user.click("Remove the rule");
    user.click("Undo");
    assert_eq!(row(&user)[2], [5]);
}

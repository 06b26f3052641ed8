//! The layers, the inspector, the history and the problems.

use tilewright::{Shape, Value};

use super::*;

fn layer_names(user: &User) -> Vec<&str> {
    user.map().all_layers().map(|layer| layer.name.as_str()).collect()
}

#[test]
fn a_right_click_picks_up_a_tile_and_the_palette_follows() {
    let mut user = User::with_sample(1.);
    let sheet = user.harness.get_by_label("Palette").rect();
    user.drag(PointerButton::Secondary, user.on_map((11, 6)), user.on_map((11, 6)));
    assert_eq!(user.editor().chosen_tiles(), [user.map().tilesets.named("Props").unwrap().tile(2)]);
    assert_ne!(user.harness.get_by_label("Palette").rect(), sheet);
}

#[test]
fn a_locked_layer_says_so() {
    let mut user = User::with_sample(1.);
    user.click("Lock Trees and houses");
    user.paint((1, 1), (1, 1));
    assert!(user.sees("Layer \"Trees and houses\" is locked."));
}

#[test]
fn a_layer_is_added_renamed_dragged_and_faded_and_the_history_goes_back() {
    let mut user = User::new(1.);
    for label in ["New map…", "Create", "Add a layer"] {
        user.click(label);
    }
    user.click_on("New tile layer");
    user.enter("Walls");
    let [walls, ground] = ["Layer Walls", "Layer Ground"].map(|label| user.harness.get_by_label(label).rect());
    user.drag(PointerButton::Primary, walls.center(), ground.center() + vec2(0., 8.));
    user.fill_in(Role::SpinButton, "Parallax", "0.5");
    assert_eq!((layer_names(&user), user.map().layers[0].parallax.x), (vec!["Walls", "Ground"], 0.5));

    user.harness.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.wait();
    user.harness.event(Event::Text(" by mistake".into()));
    user.press(Modifiers::NONE, Key::Escape);
    assert_eq!(layer_names(&user), ["Walls", "Ground"]);

    user.command("history");
    user.click_on("Add layer");
    assert_eq!(layer_names(&user), ["Ground", "Layer 1"]);
}

#[test]
fn many_tiles_get_a_class_and_a_property_at_once() {
    let mut user = User::with_sample(1.);
    user.choose_tiles(8., (0, 0), (2, 0));
    user.click("Tile");
    user.fill_in(Role::TextInput, "Class", "sea");
    user.fill_in(Role::TextInput, "New property", "depth");
    user.click("int");
    user.fill_in(Role::SpinButton, "depth", "4");
    let facts = |id| (user.info(id).class, user.info(id).properties.get("depth").and_then(Value::as_int));
    assert_eq!([0, 2, 3].map(facts), [("sea".into(), Some(4)), ("sea".into(), Some(4)), (String::new(), None)]);
    assert_eq!(user.editor().document().history().position(), 3);
}

#[test]
fn presets_are_painted_onto_tiles_and_shapes_are_drawn() {
    let mut user = User::with_sample(1.);
    user.click("Collision");
    user.click("Slope up");
    user.choose_tiles(8., (1, 0), (3, 0));
    let shapes = |user: &User, id| Vec::from_iter(user.info(id).collision_shapes().map(|shape| shape.shape.clone()));
    assert_eq!([0, 1, 2, 3].map(|id| shapes(&user, id).len()), [0, 1, 1, 1]);

    user.press(Modifiers::NONE, Key::Escape);
    user.choose_tiles(8., (0, 0), (0, 0));
    user.click("Draw an ellipse");
    let middle = user.harness.get_by_label("Shape editor").rect().center();
    user.drag(PointerButton::Primary, middle, middle + vec2(30., 20.));
    assert_eq!((shapes(&user, 0), user.editor().document().history().position()), (vec![Shape::Ellipse], 2));
    user.press(Modifiers::NONE, Key::Delete);
    assert_eq!(shapes(&user, 0), []);
}

#[test]
fn an_animation_is_made_from_tiles_and_reordered() {
    let mut user = User::with_sample(1.);
    user.click("Animation");
    user.choose_tiles(8., (4, 1), (5, 1));
    user.click("Use these 2 tiles as frames");
    user.choose_tiles(8., (4, 1), (4, 1));
    user.click("Advance frame 2");
    user.click("Add frames");
    user.choose_tiles(8., (0, 0), (0, 0));
    assert_eq!(Vec::from_iter(user.info(12).animation.iter().map(|frame| frame.tile)), [13, 12, 0]);
}

#[test]
fn a_missing_sheet_is_relinked_from_the_problems() {
    let mut user = User::new(1.);
    write_sheet(&user.at("sheet.png"));
    user.drop_files(&["sheet.png"]);
    user.until(|user| user.sees("6 × 4 tiles"));
    user.click("Create");
    std::fs::rename(user.at("sheet.png"), user.at("renamed.png")).unwrap();
    user.click("1 problem");
    user.click("Relink…");
    user.enter("renamed.png");
    assert!(user.sees("No problems") && user.map().warnings().is_empty());
}

#[test]
fn a_conflict_is_shown_and_settled_with_a_click() {
    let mut user = User::with_sample(1.);
    let (base, path) = (user.map().clone(), user.at("merged.tmx"));
    let side = |id| {
        let mut map = base.clone();
        let tile = map.tilesets.iter().next().unwrap().0.tile(id);
        map.tiles_mut("Ground").unwrap().set((3, 4), tile);
        tilewright::Asset::Map(map)
    };
    tilewright::Asset::merge(&tilewright::Asset::Map(base.clone()), &side(14), &side(15))
        .unwrap()
        .asset
        .save(&path)
        .unwrap();
    user.drop_files(&["merged.tmx"]);
    user.until(|user| user.sees("A merge has left conflicts"));
    user.click("List them");
    user.click("Show");
    assert!(user.editor().selection().contains((3, 4)) && user.ground((3, 4)) == Some(14));
    user.click("Theirs");
    assert_eq!((user.ground((3, 4)), user.map().layers.len()), (Some(15), base.layers.len()));
    user.until(|user| user.sees("No problems"));
}

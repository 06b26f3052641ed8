//! The rules of dragging and dropping actors, driven by the pointer.

mod common;

use common::*;
use tilewright::scene::SceneContent;
use tilewright::{Color, Map, Orientation, ScreenPoint, Vec2};
use tilewright_edit::{Action, Actor, Button, Editor, Input, Request, Tool};

const OFF_CANVAS: ScreenPoint = ScreenPoint { x: 900., y: 300. };

fn pick_up(editor: &mut Editor, tile: u32) {
    let actor = Actor::Tile(editor.tile(tile));
    editor.bring(&actor, Vec2::new(0.25, 0.75));
}

fn let_go(editor: &mut Editor) {
    editor.handle(Input::Release(Button::Primary));
}

/// With the tiles 0, 1 and so on dropped on those cells.
fn board(map: Map, places: &[Place]) -> Editor {
    let mut editor = start(map);
    for (tile, &cell) in (0..).zip(places) {
        pick_up(&mut editor, tile);
        editor.point_at(cell);
        let_go(&mut editor);
    }
    editor
}

fn square_board(places: &[Place]) -> Editor {
    board(blank(Orientation::Orthogonal), places)
}

/// The tile and cell of each, sorted.
fn pieces(editor: &Editor) -> Vec<(u32, Place)> {
    let layout = editor.map().layout();
    let mut pieces = Vec::from_iter(
        editor.map().objects().map(|object| (object.tile().unwrap().id(), place(layout.cell_of(object).unwrap()))),
    );
    pieces.sort();
    pieces
}

/// Where the foot of each object that the scene draws is, and its opacity.
fn drawn(editor: &Editor) -> Vec<(tilewright::Point, f64)> {
    let (layout, mut drawn) = (editor.map().layout(), Vec::new());
    for layer in editor.scene().layers {
        let SceneContent::Objects(content) = &layer.content else { continue };
        let shown = content.objects.iter().filter(|object| object.visible && !layer.hidden.contains(&object.id));
        drawn.extend(shown.map(|object| (layout.foot(object) + layer.offset, layer.opacity * object.opacity)));
    }
    drawn
}

fn nudge_pointer(editor: &mut Editor, cell: Place, x: f64, y: f64) {
    let middle = editor.view().to_screen(editor.map().grid().center(cell));
    editor.handle(Input::Move(ScreenPoint::new(middle.x + x, middle.y + y)));
}

fn steps(editor: &Editor) -> usize {
    editor.document().history().position()
}

#[test]
fn the_palette_places_copies_and_a_drag_moves_one_on_every_grid() {
    for map in every_map() {
        let mut editor = board(map, &[(8, 8), (10, 11)]);
        assert_eq!((pieces(&editor), steps(&editor)), (vec![(0, (8, 8)), (1, (10, 11))], 2));
        editor.drag((8, 8), (12, 9));
        assert_eq!(pieces(&editor), [(0, (12, 9)), (1, (10, 11))]);
    }
}

#[test]
fn the_ghost_is_opaque_in_the_pointers_cell_and_the_actor_is_hidden_meanwhile() {
    let mut editor = square_board(&[(8, 8)]);
    nudge_pointer(&mut editor, (8, 8), -7., -7.);
    editor.handle(Input::Press(Button::Primary));
    nudge_pointer(&mut editor, (11, 9), 7., 7.);
    assert_eq!(drawn(&editor), [(editor.map().grid().center((11, 9)), 1.)]);
    assert!(editor.stray().is_none() && pieces(&editor) == [(0, (8, 8))]);
}

#[test]
fn a_drag_begins_after_four_pixels() {
    for (distance, cell) in [(3.9, (8, 8)), (4., (9, 8))] {
        let mut editor = square_board(&[(8, 8)]);
        nudge_pointer(&mut editor, (8, 8), 7., 0.);
        editor.handle(Input::Press(Button::Primary));
        nudge_pointer(&mut editor, (8, 8), 7. + distance, 0.);
        let_go(&mut editor);
        assert_eq!(pieces(&editor), [(0, cell)]);
    }
}

#[test]
fn outside_the_level_it_keeps_its_grip_and_a_drop_or_escape_changes_nothing() {
    let mut editor = square_board(&[]);
    pick_up(&mut editor, 0);
    editor.handle(Input::Move(OFF_CANVAS));
    let stray = editor.stray().unwrap();
    assert_eq!(stray.grip - stray.bounds.origin(), Vec2::new(8., 24.));
    let_go(&mut editor);
    assert_eq!((editor.layer_names(), steps(&editor)), (vec!["Ground".into()], 0));

    let mut editor = square_board(&[(8, 8)]);
    for (to, escapes) in [((-2, 8), false), ((40, 8), false), ((9, 9), true)] {
        editor.point_at((8, 8));
        editor.handle(Input::Press(Button::Primary));
        editor.point_at(to);
        assert_eq!((editor.stray().is_some(), drawn(&editor).len()), (!escapes, usize::from(escapes)));
        escapes.then(|| editor.act(Action::Cancel));
        let_go(&mut editor);
        assert_eq!((pieces(&editor), steps(&editor), drawn(&editor).len()), (vec![(0, (8, 8))], 1, 1));
    }
}

#[test]
fn a_drop_or_a_click_selects_a_click_on_nothing_deselects_and_delete_removes() {
    let mut editor = square_board(&[(8, 8), (10, 10)]);
    let selected = |editor: &Editor| Vec::from_iter(editor.chosen_objects().map(|object| object.tile().unwrap().id()));
    assert_eq!((selected(&editor), editor.object_outlines().len()), (vec![1], 1));
    editor.click((3, 3));
    assert_eq!((selected(&editor), editor.object_outlines().len()), (vec![], 0));
    editor.click((8, 8));
    editor.act(Action::Delete);
    assert_eq!(pieces(&editor), [(1, (10, 10))]);
}

#[test]
fn a_drop_replaces_the_occupant_and_one_undo_restores_both() {
    for map in every_map() {
        let mut editor = board(map, &[(8, 8), (10, 11)]);
        editor.drag((8, 8), (10, 11));
        assert_eq!(pieces(&editor), [(0, (10, 11))]);
        editor.act(Action::Undo);
        assert_eq!(pieces(&editor), [(0, (8, 8)), (1, (10, 11))]);
    }
    assert_eq!(pieces(&square_board(&[(8, 8), (8, 8)])), [(1, (8, 8))]);
}

#[test]
fn a_click_or_a_drop_on_its_own_cell_keeps_it() {
    let mut editor = square_board(&[(8, 8)]);
    editor.click((8, 8));
    editor.handle(Input::Press(Button::Primary));
    [(12, 12), (8, 8)].into_iter().for_each(|cell| editor.point_at(cell));
    let_go(&mut editor);
    assert_eq!((pieces(&editor), steps(&editor)), (vec![(0, (8, 8))], 1));
}

#[test]
fn paste_duplicate_and_nudge_keep_one_in_each_cell() {
    let paste = |editor: &mut Editor| {
        let Some(Request::Copy(text)) = editor.act(Action::Copy) else { panic!("nothing was copied") };
        editor.point_at((9, 8));
        editor.paste(&text, false);
    };
    let both = vec![(0, (8, 8)), (0, (9, 8))];
    let deeds: [(fn(&mut Editor), _); 3] = [
        (paste, both.clone()),
        (|editor| _ = editor.act(Action::Duplicate), both),
        (|editor| _ = editor.act(Action::Nudge(1, 0)), vec![(0, (9, 8))]),
    ];
    for (deed, after) in deeds {
        let mut editor = square_board(&[(8, 8), (9, 8)]);
        editor.click((8, 8));
        deed(&mut editor);
        assert_eq!(pieces(&editor), after);
        editor.act(Action::Undo);
        assert_eq!(pieces(&editor), [(0, (8, 8)), (1, (9, 8))]);
    }
}

#[test]
fn a_group_moves_by_whole_cells_and_replaces_only_strangers() {
    let mut editor = square_board(&[(8, 8), (9, 8), (10, 8)]);
    editor.drag((7, 7), (9, 9));
    editor.point_at((8, 8));
    editor.handle(Input::Press(Button::Primary));
    nudge_pointer(&mut editor, (9, 8), 5., -5.);
    let_go(&mut editor);
    assert_eq!(pieces(&editor), [(0, (9, 8)), (1, (10, 8))]);
    assert_eq!(drawn(&editor)[0].0, editor.map().grid().center((9, 8)));
    editor.drag((9, 8), (19, 8));
    assert_eq!(pieces(&editor), [(0, (9, 8)), (1, (10, 8))], "one would be off the level");
}

#[test]
fn a_layer_from_tiled_stays_free() {
    let mut map = blank(Orientation::Orthogonal);
    map.add_object_layer("Things");
    let mut editor = start(map);
    editor.choose_layer(editor.map().layer("Things").unwrap().id);
    for tile in 0..2 {
        pick_up(&mut editor, tile);
        nudge_pointer(&mut editor, (8, 8), 1., 0.);
        let_go(&mut editor);
    }
    let spot = editor.map().grid().center((8, 8)) + Vec2::new(2. + 8., -8.);
    assert_eq!(drawn(&editor), [(spot, 1.); 2]);
}

#[test]
fn a_stroke_paints_one_in_each_cell_of_any_shape_and_the_file_keeps_the_rule() {
    let mut editor = start(furnished(Map::new(Orientation::Orthogonal, (50, 25), (13, 6))));
    editor.add_colored_actor(Color::rgb(200, 0, 0), "Brick");
    editor.drag((9, 2), (14, 2));
    assert_eq!((pieces(&editor), steps(&editor)), (Vec::from_iter((9..13).map(|x| (0, (x, 2)))), 2));

    let folder = tempfile::tempdir().unwrap();
    for name in ["board.tmx", "board.tmj"] {
        editor.map().save(folder.path().join(name)).unwrap();
        let mut reopened = start(Map::open(folder.path().join(name)).unwrap());
        reopened.take(Tool::Objects).drag((9, 2), (12, 2));
        assert_eq!(pieces(&reopened).len(), 3);
    }
}

#[test]
fn an_actor_crosses_the_seam_of_a_wrapped_map() {
    let mut map = blank(Orientation::Orthogonal);
    map.wrap = tilewright::Wrap::BOTH;
    let mut editor = board(map, &[(19, 8), (1, 8)]);
    editor.drag((-1, 8), (21, 8));
    assert_eq!(pieces(&editor), [(0, (1, 8))]);
    assert_eq!(editor.map().objects().next().unwrap().position.x, 32.);
}

#[test]
fn turning_aligning_pasting_and_merging_lose_no_piece() {
    let mut editor = board(furnished(Map::new(Orientation::Orthogonal, (50, 25), (13, 6))), &[(8, 3), (9, 3), (9, 4)]);
    let before = pieces(&editor);
    editor.click((9, 3));
    for _ in 0..3 {
        editor.act(Action::Turn(tilewright::Turn::Clockwise));
        assert_eq!(pieces(&editor), before);
    }
    editor.act(Action::SelectAll);
    editor.act(Action::Align(tilewright_edit::Edge::Left));
    assert_eq!(editor.refusal(), "Two of them would share a cell.");
    let Some(Request::Copy(text)) = editor.act(Action::Copy) else { panic!("nothing was copied") };
    editor.point_at((15, 3));
    editor.paste(&text, false);
    assert_eq!((pieces(&editor), editor.refusal()), (before, "That would be off the map."));
    editor.act(Action::DuplicateLayer);
    editor.act(Action::MergeDown);
    assert_eq!((pieces(&editor).len(), editor.refusal()), (6, "Two objects would share a cell."));
}

#[test]
fn a_free_object_that_is_selected_with_a_piece_moves_by_cells() {
    let mut map = blank(Orientation::Orthogonal);
    let (free, tile) = (map.add_object_layer("Free"), map.tilesets.iter().next().unwrap().0.tile(7));
    map.add_object(free, tilewright::Object::new(tilewright::Shape::Tile(tile), (160., 192.)).sized((32., 32.)));
    let mut editor = board(map, &[(8, 8)]);
    editor.drag((3, 3), (10, 10));
    editor.point_at((5, 5));
    editor.handle(Input::Press(Button::Primary));
    nudge_pointer(&mut editor, (6, 5), 3., 3.);
    let_go(&mut editor);
    editor.act(Action::Nudge(0, 1));
    assert_eq!(drawn(&editor), [(6, 6), (9, 9)].map(|cell| (editor.map().grid().center(cell), 1.)));
}

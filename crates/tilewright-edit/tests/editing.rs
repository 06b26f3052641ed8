//! The editor, driven by the same input that a window gives it.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tilewright::scene::SceneContent;
use tilewright::{Cell, Content, Layer, Map, Orientation, Rect, ScreenPoint, Stagger, Tile, Tileset, Vec2};
use tilewright_edit::{Action, Button, Command, Document, Editor, Input, Notice, Palette, Request, Tool};

fn start(document: Document) -> Editor {
    let mut editor = Editor::new(document);
    editor.handle(Input::Resize((800, 600).into()));
    editor
}

/// An editor on an empty map of one layer, with a tile in hand.
fn blank(orientation: Orientation, prepare: impl FnOnce(&mut Map)) -> (Editor, Tile) {
    let mut map = Map::new(orientation, (32, 16), (20, 20));
    let tile = map.tilesets.add(Tileset::default()).tile(5);
    map.add_tile_layer("Ground");
    prepare(&mut map);
    let mut editor = start(Document::untitled(map));
    editor.handle(Input::ChooseTile(tile));
    (editor, tile)
}

fn point_at(editor: &mut Editor, cell: (i32, i32)) {
    editor.handle(Input::Move(editor.view().to_screen(editor.grid().center(cell))));
}

fn drag(editor: &mut Editor, from: (i32, i32), to: (i32, i32)) {
    point_at(editor, from);
    editor.handle(Input::Press(Button::Primary));
    point_at(editor, to);
    editor.handle(Input::Release(Button::Primary));
}

fn filled(editor: &Editor) -> Vec<(i32, i32)> {
    let mut cells: Vec<_> = editor.map().tiles("Ground").unwrap().iter().map(|(cell, _)| (cell.x, cell.y)).collect();
    cells.sort_unstable();
    cells
}

fn fixture(case: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/good").join(case).join("map.tmx")
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_undo() {
    let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 };
    for orientation in
        [Orientation::Orthogonal, Orientation::Isometric, hexagons, Orientation::Oblique { skew_x: 9, skew_y: 3 }]
    {
        let (mut editor, _) = blank(orientation, |_| {});
        drag(&mut editor, (-3, 4), (30, 4));
        assert_eq!(filled(&editor), Vec::from_iter((0..20).map(|x| (x, 4))), "{orientation:?}");
        editor.handle(Input::Act(Action::Use(Tool::Eraser)));
        drag(&mut editor, (1, 4), (18, 4));
        assert_eq!(filled(&editor), [(0, 4), (19, 4)]);
        for (action, count) in [(Action::Undo, 20), (Action::Undo, 0), (Action::Redo, 20), (Action::Redo, 2)] {
            editor.handle(Input::Act(action));
            assert_eq!(filled(&editor).len(), count);
        }
    }
}

#[test]
fn the_hover_shows_the_result_and_escape_drops_a_stroke() {
    let (mut editor, tile) = blank(Orientation::Orthogonal, |_| {});
    point_at(&mut editor, (2, 3));
    let SceneContent::Tiles(shown) = &editor.scene().layers[0].content else { panic!() };
    assert_eq!((shown.get((2, 3)), filled(&editor)), (Some(tile), vec![]));

    editor.handle(Input::Press(Button::Primary));
    editor.handle(Input::Act(Action::Cancel));
    point_at(&mut editor, (6, 3));
    editor.handle(Input::Release(Button::Primary));
    assert!(filled(&editor).is_empty() && !editor.document().is_modified());
}

#[test]
fn a_stroke_that_changes_nothing_is_no_step() {
    let (mut editor, _) = blank(Orientation::Orthogonal, |_| {});
    editor.handle(Input::Act(Action::Use(Tool::Eraser)));
    drag(&mut editor, (0, 0), (5, 5));
    assert_eq!((editor.document().undo_label(), editor.document().is_modified()), (None, false));
}

#[test]
fn paint_lands_under_the_pointer_through_offsets_and_parallax() {
    let (mut editor, tile) = blank(Orientation::Orthogonal, |map| {
        let mut ground = map.remove_layer("Ground").unwrap();
        (ground.offset, ground.parallax) = (Vec2::new(64., 0.), Vec2::new(1., 0.5));
        map.add_layer(Layer::new("Group", Content::Group(vec![ground]))).offset.x = 32.;
    });
    let (middle, view) = (editor.view().area().center(), *editor.view());
    editor.handle(Input::Move(view.to_screen((96. + 16., middle.y / 2. + 8.).into())));
    editor.handle(Input::Press(Button::Primary));
    assert_eq!((filled(&editor), editor.hovered_tile()), (vec![(0, 0)], Some(tile)));
}

#[test]
fn the_topmost_visible_tile_layer_starts_selected() {
    let (editor, _) = blank(Orientation::Orthogonal, |map| {
        map.add_tile_layer("In a hidden group");
        let inner = map.layers.pop().unwrap();
        map.add_layer(Layer::new("Group", Content::Group(vec![inner]))).visible = false;
        map.add_object_layer("Objects");
    });
    assert_eq!(editor.layer(), editor.map().layer("Ground").map(|layer| layer.id));
}

#[test]
fn a_layer_that_cannot_be_painted_says_why() {
    for (action, reason) in [
        (Action::ToggleLocked, "Layer \"Ground\" is locked."),
        (Action::ToggleVisible, "Layer \"Ground\" is hidden."),
        (Action::LayerAbove, "\"Objects\" holds no tiles. Select a tile layer."),
    ] {
        let (mut editor, _) = blank(Orientation::Orthogonal, |map| _ = map.add_object_layer("Objects"));
        editor.handle(Input::Act(action));
        drag(&mut editor, (0, 0), (3, 3));
        assert_eq!((filled(&editor), editor.notice()), (vec![], Some(&Notice::Refused(reason.into()))));
    }
}

#[test]
fn the_view_fits_pans_and_zooms_about_the_pointer() {
    let (mut editor, _) = blank(Orientation::Isometric, |_| {});
    assert!(editor.view().area().contains_rect(editor.map().bounds()) && editor.view().zoom() >= 1.);
    point_at(&mut editor, (3, 17));
    for input in [
        Input::Zoom(3.3),
        Input::Act(Action::ZoomOut),
        Input::Press(Button::Pan),
        Input::Move(ScreenPoint::new(5., 9.)),
    ] {
        let before = *editor.view();
        editor.handle(input);
        assert_eq!(editor.hovered_cell(), Some(Cell::new(3, 17)));
        assert_eq!(before == *editor.view(), input == Input::Press(Button::Pan));
    }
}

#[test]
fn the_view_stops_a_little_beyond_the_whole_map() {
    let (mut editor, _) = blank(Orientation::Orthogonal, |_| {});
    editor.handle(Input::Zoom(1e-9));
    assert_eq!(editor.view().zoom(), 0.125);
}

#[test]
fn a_stroke_crosses_seams_and_lays_large_tiles_side_by_side() {
    let (mut editor, _) = blank(Orientation::Orthogonal, |map| {
        map.wrap = tilewright::Wrap::EAST_WEST;
        let (id, _) = map.tilesets.iter().next().unwrap();
        map.tilesets.get_mut(id).unwrap().tile_mut(5).footprint = (2, 2).into();
    });
    drag(&mut editor, (17, 4), (22, 4));
    assert_eq!(filled(&editor), [(1, 4), (17, 4), (19, 4)]);
    editor.handle(Input::Act(Action::Use(Tool::Eraser)));
    drag(&mut editor, (0, 3), (0, 3));
    assert_eq!(filled(&editor), [(1, 4), (17, 4)]);
}

#[test]
fn a_save_never_silently_replaces_other_work_and_a_failed_one_keeps_ours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.tmx");
    let (mut editor, _) = blank(Orientation::Orthogonal, |_| {});
    drag(&mut editor, (0, 0), (0, 0));
    assert_eq!(editor.handle(Input::Act(Action::Save)), Some(Request::SaveAs));
    editor.save_as(&folder.path().join("no such folder/level.tmx"));
    assert!(matches!(editor.notice(), Some(Notice::Trouble(_))) && editor.document().is_modified());
    editor.save_as(&path);
    assert!(!editor.document().is_modified());

    editor.handle(Input::Act(Action::Undo));
    assert!(editor.document().is_modified() && filled(&editor).is_empty());
    fs::write(&path, "someone else's").unwrap();
    assert_eq!(editor.handle(Input::Act(Action::Save)), Some(Request::ConfirmOverwrite));
    assert_eq!(fs::read_to_string(&path).unwrap(), "someone else's");
}

#[test]
fn the_palette_keeps_a_collection_in_its_order() {
    let map = Map::open(fixture("collection-id-gaps")).unwrap();
    let (id, tileset) = map.tilesets.iter().next().unwrap();
    let palette = Palette::new(id, tileset);
    assert_eq!(
        [10., 70., 130., 200., -1.].map(|x| palette.tile_at((x, 5.).into()).map(Tile::id)),
        [Some(0), Some(9), Some(4), None, None]
    );
    assert_eq!(palette.place_of(id.tile(4)), Some(Rect::new(128., 0., 192., 64.)));
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../docs/editor.md");
    for command in Command::ALL {
        let keys = Vec::from_iter(command.shortcuts.iter().map(ToString::to_string)).join(" or ");
        assert!(manual.contains(&format!("| {keys} | {} |", command.label)), "| {keys} | {} |", command.label);
    }
}

fn inputs() -> impl Strategy<Value = Input> {
    let actions = Command::ALL.iter().map(|command| command.action).filter(|&action| action != Action::Save);
    prop_oneof![
        4 => (-50.0..850., -50.0..650.).prop_map(|(x, y)| Input::Move(ScreenPoint::new(x, y))),
        2 => prop::sample::select(&[Button::Primary, Button::Primary, Button::Secondary, Button::Pan][..]).prop_map(Input::Press),
        2 => prop::sample::select(&[Button::Primary, Button::Pan][..]).prop_map(Input::Release),
        2 => prop::sample::select(Vec::from_iter(actions)).prop_map(Input::Act),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undoing_everything_saves_the_original_bytes(
        case in prop::sample::select(&["csv-crlf-bom", "hex-odd-sizes", "infinite-negative-chunks", "isometric-objects", "group-inheritance"][..]),
        inputs in prop::collection::vec(inputs(), 0..60),
    ) {
        let path = fixture(case);
        let mut editor = start(Document::open(&path).unwrap());
        inputs.into_iter().chain([Input::Release(Button::Primary)]).for_each(|input| _ = editor.handle(input));
        let (edited, mut steps) = (editor.map().to_bytes(&path).unwrap(), 0);
        while editor.document().undo_label().is_some() {
            editor.handle(Input::Act(Action::Undo));
            steps += 1;
        }
        prop_assert!(editor.map().to_bytes(&path).unwrap() == fs::read(&path).unwrap());
        (0..steps).for_each(|_| _ = editor.handle(Input::Act(Action::Redo)));
        prop_assert!(editor.map().to_bytes(&path).unwrap() == edited);
    }
}

//! The tools that paint, on every grid.

mod common;

use std::collections::BTreeSet;

use common::*;
use tilewright::scene::SceneContent;
use tilewright::{
    Adjacency, Cell, CellRect, Content, Flips, Layer, Object, Orientation, ScreenPoint, Shape, Turn, Vec2, Wrap,
};
use tilewright_edit::{Action, Button, Editor, Figure, Input, Switch, Tool};

fn shown(editor: &Editor) -> BTreeSet<(Place, tilewright::Tile)> {
    let SceneContent::Tiles(tiles) = &editor.scene().layers[0].content else { panic!() };
    tiles.iter().map(|(cell, tile)| (place(cell), tile)).collect()
}

/// Those of `area` that are on the map, with those across a seam brought back.
fn on_map(editor: &Editor, area: CellRect) -> BTreeSet<Place> {
    area.cells().filter_map(|cell| editor.grid().normalize(cell)).map(place).collect()
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_undo() {
    for map in every_map() {
        let mut editor = start(map);
        editor.drag((-3, 4), (8, 4));
        let (painted, grid) = (editor.filled(), editor.grid());
        let is_painted = |cell| painted.contains(&place(cell));
        assert_eq!(grid.flood((8, 4), Adjacency::Corners, is_painted).count(), painted.len() as u64);
        assert_eq!(grid.normalize((-3, 4)).is_some(), grid.normalize((-3, 4)).is_some_and(is_painted));
        editor.take(Tool::Eraser).drag((-3, 4), (8, 4));
        assert_eq!(editor.filled(), cells([]));
        for (action, is_there) in [(Action::Undo, true), (Action::Undo, false), (Action::Redo, true)] {
            editor.act(action);
            assert_eq!(editor.filled(), if is_there { painted.clone() } else { cells([]) });
        }
    }
}

#[test]
fn the_hover_shows_just_what_a_click_does() {
    for map in every_map() {
        let mut editor = start(map);
        editor.drag((2, 2), (12, 9));
        editor.take(Tool::Shape).set(|options| options.filled = false);
        editor.drag((0, 0), (14, 14));
        for (tool, is_random) in [
            (Tool::Stamp, false),
            (Tool::Stamp, true),
            (Tool::Bucket, false),
            (Tool::Bucket, true),
            (Tool::Eraser, false),
        ] {
            editor.choose(&[5, 6, 9]).take(tool).set(|options| (options.random, options.size) = (is_random, 3));
            editor.handle(Input::Leave);
            let (before, steps) = (shown(&editor), editor.document().history().position());
            editor.point_at((2, 2));
            let preview = shown(&editor);
            assert!(preview != before && editor.document().history().position() == steps);
            editor.click((2, 2));
            editor.handle(Input::Leave);
            assert_eq!(shown(&editor), preview, "{tool:?}");
            editor.act(Action::Undo);
        }
    }
}

#[test]
fn escape_drops_a_stroke_and_one_that_changes_nothing_is_no_step() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.point_at((2, 3));
    editor.handle(Input::Press(Button::Primary));
    editor.act(Action::Cancel);
    editor.point_at((6, 3));
    editor.handle(Input::Release(Button::Primary));
    editor.take(Tool::Eraser).drag((0, 0), (5, 5));
    assert!(editor.filled().is_empty() && !editor.document().is_modified());
}

#[test]
fn a_stamp_keeps_its_shape_wherever_it_goes_and_however_it_turns() {
    for map in every_map() {
        let mut editor = start(map);
        editor.choose(&[0, 1, 2, 4]).click((9, 9));
        editor.capture((7, 7), (12, 12));
        let grid = editor.grid();
        let lengths = |editor: &mut Editor| {
            let tiles = Vec::from_iter(editor.map().tiles("Ground").unwrap().iter());
            let pairs = tiles.iter().flat_map(|a| {
                tiles.iter().map(move |b| (a.1.id(), b.1.id(), grid.distance(a.0, b.0, Adjacency::Edges)))
            });
            (BTreeSet::from_iter(pairs), editor.act(Action::Undo))
        };
        let first = lengths(&mut editor);
        let spots = if grid.area().contains(Cell::new(-1, 0)) || grid.wrap() != Wrap::NONE {
            [(0, 0), (19, 5)]
        } else {
            [(6, 6), (11, 5)]
        };
        for turn in [Turn::Clockwise, Turn::FlipX, Turn::Clockwise, Turn::FlipY, Turn::Anticlockwise] {
            editor.act(Action::Turn(turn));
            for spot in spots {
                editor.click(spot);
                assert_eq!(lengths(&mut editor), first, "{grid:?}");
            }
        }
    }
}

#[test]
fn six_turns_bring_a_stamp_round_on_hexagons_and_four_on_squares() {
    for (orientation, turns, flips) in
        [(HEXAGONS, 6, Flips::HEX_60), (Orientation::Orthogonal, 4, Flips::DIAGONAL | Flips::HORIZONTAL)]
    {
        let mut editor = start(blank(orientation));
        let first = editor.choose(&[0, 1, 5]).stamp().cloned();
        for turn in 1..=turns {
            editor.act(Action::Turn(Turn::Clockwise));
            assert_eq!(editor.stamp() == first.as_ref(), turn == turns);
        }
        editor.choose(&[3]).act(Action::Turn(Turn::Clockwise));
        assert_eq!(editor.stamp().unwrap().only_tile(), Some(editor.tile(3).with_flips(flips)));
    }
}

#[test]
fn a_stamp_of_all_layers_paints_each_and_makes_those_that_are_missing() {
    let mut map = blank(HEXAGONS);
    let tile = map.tilesets.named("Tiles").unwrap().tile(7);
    map.paint("Ground", (3, 3), tile);
    map.add_tile_layer("Roofs").set((4, 3), tile);
    let mut editor = start(map);
    editor.act(Action::Toggle(Switch::AllLayers));
    editor.capture((2, 2), (6, 6));
    editor.act(Action::RemoveLayer);
    editor.click((11, 10));
    assert_eq!((editor.filled(), editor.filled_on("Roofs")), (cells([(3, 3), (10, 10)]), cells([(11, 10)])));
}

#[test]
fn a_brush_has_a_size_and_shift_draws_a_line() {
    for map in every_map() {
        let mut editor = start(map);
        for action in [Action::LargerBrush, Action::LargerBrush] {
            editor.act(action);
        }
        editor.click((9, 9));
        let grid = editor.grid();
        let round = grid.range((9, 9), if grid.is_hexagonal() { 2 } else { 1 }, Adjacency::Corners);
        assert_eq!(editor.filled(), round.map(place).collect());
        editor.act(Action::Undo);
        editor.set(|options| options.size = 1);
        editor.drag_with(Button::Primary, SHIFT, (12, 15), (12, 15));
        assert_eq!(editor.filled(), grid.endless().line((9, 9), (12, 15)).map(place).collect());
    }
}

#[test]
fn shapes_are_filled_or_have_a_rim_that_holds_a_fill() {
    for map in every_map() {
        let mut editor = start(map);
        editor.take(Tool::Shape).drag((-2, 3), (4, 6));
        assert_eq!(editor.filled(), on_map(&editor, CellRect::new((-2, 3), (7, 4))));
        editor.act(Action::Undo);
        editor.set(|options| options.figure = Figure::Line);
        editor.drag((2, 3), (9, 8));
        assert_eq!(editor.filled(), editor.grid().endless().line((2, 3), (9, 8)).map(place).collect());
        for figure in [Figure::Rectangle, Figure::Ellipse] {
            editor.go_to(0);
            editor.take(Tool::Shape).set(|options| (options.figure, options.filled) = (figure, true));
            editor.drag((14, 15), (3, 2));
            let whole = editor.filled();
            assert_eq!((whole.contains(&(8, 8)), whole.contains(&(3, 2))), (true, figure == Figure::Rectangle));
            editor.act(Action::Undo);
            editor.set(|options| options.filled = false);
            editor.drag((14, 15), (3, 2));
            assert!(!editor.filled().contains(&(8, 8)));
            editor.take(Tool::Bucket).click((8, 8));
            assert_eq!(editor.filled(), whole);
        }
    }
}

#[test]
fn a_bucket_crosses_a_seam_repeats_a_stamp_and_keeps_to_the_selection() {
    let mut map = blank(Orientation::Orthogonal);
    map.wrap = Wrap::EAST_WEST;
    let mut editor = start(map);
    editor.drag((5, 0), (5, 19));
    editor.choose(&[1, 2]).take(Tool::Bucket).click((2, 2));
    assert_eq!([4, 5, 6, 19].map(|x| editor.id_at("Ground", (x, 7))), [1, 0, 1, 2].map(Some));
    editor.go_to(0);
    editor.take(Tool::Select).drag((18, 1), (21, 2));
    editor.take(Tool::Bucket).click((0, 1));
    assert_eq!(editor.filled(), on_map(&editor, CellRect::new((18, 1), (4, 2))));
}

#[test]
fn random_tiles_follow_their_probabilities() {
    let mut editor = start(furnished(tilewright::Map::new(Orientation::Orthogonal, (32, 32), (100, 100))));
    let tiles = [1, 2].map(|id| editor.tile(id));
    editor.adjust_tiles("Probability", &tiles, |tile, info| info.probability = if tile.id() == 1 { 3. } else { 0. });
    editor.choose(&[0, 1, 2]).act(Action::Toggle(Switch::Random));
    editor.take(Tool::Bucket).click((1, 1));
    let count = |id| editor.map().tiles("Ground").unwrap().iter().filter(|(_, tile)| tile.id() == id).count();
    assert!(count(0).abs_diff(2500) < 300 && count(0) + count(1) == 10_000, "{}", count(0));
}

#[test]
fn replacing_a_tile_reaches_every_unlocked_layer_and_object_and_keeps_flips() {
    let mut map = blank(Orientation::Isometric);
    let [old, other] = [3, 4].map(|id| map.tilesets.named("Tiles").unwrap().tile(id));
    map.paint("Ground", (1, 1), old);
    map.paint("Ground", (2, 1), other);
    for name in ["Hidden", "Locked"] {
        map.add_tile_layer(name).set((9, 9), old.with_flips(Flips::VERTICAL));
    }
    (map.layers[1].visible, map.layers[2].locked) = (false, true);
    let things = map.add_object_layer("Things");
    map.add_object(things, Object::new(Shape::Tile(old), (0., 0.)));
    let mut editor = start(map);
    editor.choose(&[8]).take(Tool::Replace).click((1, 1));
    let new = editor.tile(8);
    assert_eq!(
        [editor.id_at("Ground", (1, 1)), editor.id_at("Ground", (2, 1)), editor.id_at("Locked", (9, 9))],
        [8, 4, 3].map(Some)
    );
    assert_eq!(editor.map().tiles("Hidden").unwrap().get((9, 9)), Some(new.with_flips(Flips::VERTICAL)));
    assert_eq!(editor.map().objects().next().unwrap().tile(), Some(new));
}

#[test]
fn large_tiles_go_side_by_side_across_seams_and_a_fill_goes_round_them() {
    let mut map = blank(Orientation::Orthogonal);
    map.wrap = Wrap::EAST_WEST;
    let mut editor = start(map);
    let large = editor.tile(5);
    editor.adjust_tiles("Footprint", &[large], |_, info| info.footprint = (2, 2).into());
    editor.choose(&[5]).drag((17, 4), (22, 4));
    assert_eq!(editor.filled(), cells([(1, 4), (17, 4), (19, 4)]));
    editor.take(Tool::Eraser).click((0, 3));
    assert_eq!(editor.filled(), cells([(1, 4), (17, 4)]));
    editor.choose(&[0]).take(Tool::Bucket).click((9, 9));
    assert_eq!((editor.filled().len(), editor.id_at("Ground", (1, 4))), (400 - 6, Some(5)));
}

#[test]
fn paint_lands_under_the_pointer_through_offsets_and_parallax() {
    let mut map = blank(Orientation::Orthogonal);
    let mut ground = map.remove_layer("Ground").unwrap();
    (ground.offset, ground.parallax) = (Vec2::new(64., 0.), Vec2::new(1., 0.5));
    map.add_layer(Layer::new("Group", Content::Group(vec![ground]))).offset.x = 32.;
    let mut editor = start(map);
    let (middle, view) = (editor.view().area().center(), *editor.view());
    editor.handle(Input::Move(view.to_screen((96. + 16., middle.y / 2. + 8.).into())));
    editor.handle(Input::Press(Button::Primary));
    assert_eq!((editor.filled(), editor.hovered_tile().map(|(tile, _)| tile.id())), (cells([(0, 0)]), Some(0)));
}

#[test]
fn the_offset_tool_drags_a_layer_by_pixels_or_with_ctrl_by_cells() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.take(Tool::Offset);
    for (held, offset) in [(Default::default(), Vec2::new(40., 6.)), (CTRL, Vec2::new(72., 6.))] {
        let (from, to) = (ScreenPoint::new(100., 100.), ScreenPoint::new(120., 103.));
        for input in [
            Input::Hold(held),
            Input::Move(from),
            Input::Press(Button::Primary),
            Input::Move(to),
            Input::Release(Button::Primary),
        ] {
            editor.handle(input);
        }
        assert_eq!(editor.map().layers[0].offset, offset);
    }
}

#[test]
fn a_layer_that_cannot_be_painted_says_why() {
    for (action, reason) in [
        (Action::ToggleLocked, "Layer \"Ground\" is locked."),
        (Action::ToggleVisible, "Layer \"Ground\" is hidden."),
        (Action::LayerAbove, "\"Objects\" holds no tiles. Select a tile layer."),
    ] {
        for tool in [Tool::Stamp, Tool::Bucket, Tool::Shape, Tool::Eraser] {
            let mut map = blank(Orientation::Orthogonal);
            map.add_object_layer("Objects");
            let mut editor = start(map);
            editor.act(action);
            editor.take(tool).drag((0, 0), (3, 3));
            assert_eq!((editor.filled(), editor.refusal()), (cells([]), reason));
        }
    }
}

#[test]
fn the_view_fits_pans_and_zooms_about_the_pointer() {
    let mut editor = start(blank(Orientation::Isometric));
    editor.act(Action::Fit);
    assert!(editor.view().area().contains_rect(editor.map().bounds()) && editor.view().zoom() > 0.8);
    editor.point_at((3, 17));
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

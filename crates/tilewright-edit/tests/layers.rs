//! Changes to the layers and to the size of the map.

mod common;

use std::time::Duration;

use common::*;
use tilewright::{Cell, CellRect, Frame, Orientation, Vec2, Wrap};
use tilewright_edit::{Action, LayerKind, Shift, Tool};

#[test]
fn layers_are_added_grouped_moved_and_removed() {
    let mut editor = start(blank(Orientation::Orthogonal));
    for (action, names) in [
        (Action::AddLayer(LayerKind::Tiles), &["Layer 1", "Ground"][..]),
        (Action::GroupLayer, &["Group 1", "-Layer 1", "Ground"]),
        (Action::DuplicateLayer, &["Group 1", "-Layer 2", "-Layer 1", "Ground"]),
        (Action::LowerLayer, &["Group 1", "-Layer 1", "-Layer 2", "Ground"]),
        (Action::LowerLayer, &["Group 1", "-Layer 1", "Layer 2", "Ground"]),
        (Action::RemoveLayer, &["Group 1", "-Layer 1", "Ground"]),
        (Action::RaiseLayer, &["Ground", "Group 1", "-Layer 1"]),
        (Action::LayerBelow, &["Ground", "Group 1", "-Layer 1"]),
        (Action::UngroupLayer, &["Ground", "Layer 1"]),
    ] {
        editor.act(action);
        assert_eq!(editor.layer_names(), names, "{action:?}");
    }
}

#[test]
fn merging_down_keeps_the_picture_or_refuses() {
    let mut editor = start(blank(HEXAGONS));
    editor.drag((1, 1), (2, 1));
    editor.act(Action::AddLayer(LayerKind::Tiles));
    editor.choose(&[3]).drag((2, 1), (3, 1));
    editor.adjust("Offset", |map| map.layers[1].offset = Vec2::new(5., 0.));
    editor.act(Action::MergeDown);
    assert!(editor.refusal().starts_with("Their cells do not line up"));
    for action in [Action::Undo, Action::MergeDown] {
        editor.act(action);
    }
    assert_eq!([1, 2, 3].map(|x| editor.id_at("Ground", (x, 1))), [0, 3, 3].map(Some));
    assert_eq!(editor.layer_names(), ["Ground"]);
}

#[test]
fn one_drag_of_a_slider_is_one_step() {
    let mut editor = start(blank(Orientation::Orthogonal));
    for opacities in [[0.9, 0.8], [0.7, 0.6]] {
        for opacity in opacities {
            editor.adjust("Opacity", |map| map.layers[0].opacity = opacity);
        }
        editor.seal();
    }
    editor.act(Action::Undo);
    assert_eq!((editor.map().layers[0].opacity, editor.document().history().position()), (0.8, 1));
}

#[test]
fn a_larger_cell_size_loses_no_tiles() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.click((19, 19));
    editor.set_cell_size(editor.layer().unwrap(), (64, 64).into());
    assert_eq!((editor.filled(), editor.grid().cell_size()), (cells([(19, 19)]), (64, 64).into()));
}

#[test]
fn a_map_is_cropped_resized_and_shifted() {
    for map in every_map() {
        let is_wrapped = map.wrap != Wrap::NONE;
        let mut editor = start(map);
        for cell in [(3, 5), (6, 8)] {
            editor.click(cell);
        }
        let way = editor.grid().center((6, 8)) - editor.grid().center((3, 5));
        editor.act(Action::Crop);
        assert_eq!((editor.map().size(), editor.filled()), ((4, 4).into(), cells([(0, 0), (3, 3)])));
        assert_eq!(editor.grid().center((3, 3)) - editor.grid().center((0, 0)), way);

        editor.resize(CellRect::new((-2, -2), (8, 8)));
        assert_eq!(editor.filled(), cells([(2, 2), (5, 5)]));
        editor.shift(Shift { by: Cell::new(4, 0), wraps: true, only_chosen: false });
        assert_eq!(editor.filled(), cells([(6, 2), (1, 5)]));
        editor.shift(Shift { by: Cell::new(2, 0), ..Shift::default() });
        assert_eq!(editor.filled().contains(&(0, 2)), is_wrapped);

        editor.take(Tool::Select).drag((2, 4), (3, 5));
        editor.act(Action::Crop);
        assert_eq!(editor.filled(), cells([(1, 1)]));
    }
}

#[test]
fn a_size_that_would_break_a_seam_is_refused() {
    let mut map = blank(HEXAGONS);
    map.wrap = Wrap::BOTH;
    let mut editor = start(map);
    editor.resize(CellRect::new((0, 0), (20, 21)));
    assert!(editor.refusal().contains("even number") && !editor.document().is_modified());
}

#[test]
fn the_canvas_is_drawn_again_only_when_an_animation_moves_on() {
    let (mut editor, time) = (start(blank(Orientation::Orthogonal)), Duration::from_millis);
    assert_eq!(editor.animate(time(1)), None);
    let tile = editor.tile(0);
    editor.adjust_tiles("Animation", &[tile], |_, info| {
        info.animation = [0, 1].map(|tile| Frame { tile, milliseconds: 100 }).into()
    });
    assert_eq!(editor.animate(time(1)), None);
    editor.click((3, 3));
    let before = editor.generation();
    assert_eq!((editor.animate(time(31)), editor.generation()), (Some(time(70)), before));
    assert_eq!((editor.animate(time(101)), editor.generation()), (Some(time(100)), before + 1));
    assert_eq!(editor.scene().layers[0].layout.frame_of(tile), 1);
}

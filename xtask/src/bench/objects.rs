//! What the editor's object tools cost on a map of many objects.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Result, ensure};
use tilewright::ScreenPoint;
use tilewright_edit::{Action, Button, Editor, Input, Tool, object_title, search_objects};
use tilewright_raster::Renderer;

use super::editor::{SCREEN, drag, open, spot, time};
use super::frame::median;
use super::table::{Table, Target};

const GROUP: usize = 10_000;

pub(super) fn run(table: &mut Table, path: &Path) -> Result<()> {
    let mut within =
        |job: &str, seconds: f64, budget: f64| table.relative(job, seconds, ("the budget", budget), Target::AtMost(1.));
    let mut editor = open(path)?;
    editor.look_at(editor.map().bounds().center(), 1.);
    within("Taking up the object tool", time(|| _ = editor.handle(Input::Act(Action::Use(Tool::Objects)))), 0.1);
    let pick = |editor: &mut Editor, point| {
        editor.handle(Input::Move(point));
        editor.hovered_object().map(|object| (point, object.id))
    };
    within("Picking an object", median(|key| _ = black_box(pick(&mut editor, spot(key)))), 1e-4);

    let hits = Vec::from_iter((0..20_000).filter_map(|key| pick(&mut editor, spot(key))));
    ensure!(hits.len() > 100, "few objects are in view");
    let beside = |point: ScreenPoint, step: u32| ScreenPoint::new(point.x + f64::from(10 + step % 50), point.y + 7.);
    let mut moved = 0;
    let drag_and_undo = |key: u32| {
        let from = hits[key as usize % hits.len()].0;
        drag(&mut editor, &[from, beside(from, key)]);
        moved += editor.document().history().position();
        editor.handle(Input::Act(Action::Undo));
    };
    within("Dragging one, and its undo", median(drag_and_undo), 2e-3);
    ensure!(moved > 200, "most drags moved nothing");

    let (from, held) = hits[0];
    let group = Vec::from_iter(editor.map().objects().map(|object| object.id).step_by(10).take(GROUP).chain([held]));
    editor.choose_objects(group, false);
    editor.handle(Input::Move(from));
    editor.handle(Input::Press(Button::Primary));
    let (mut renderer, mut frame) = (Renderer::new(), vec![[0; 4]; (SCREEN.0 * SCREEN.1) as usize]);
    renderer.draw(&editor.scene(), editor.view(), &mut frame);
    within("Taking hold of 10,000", time(|| _ = editor.handle(Input::Move(beside(from, 0)))), 16e-3);
    let mut draw = |step| {
        editor.handle(Input::Move(beside(from, step)));
        black_box(editor.object_outlines());
        renderer.draw(&editor.scene(), editor.view(), &mut frame);
    };
    within("… the first frame", time(|| draw(0)), 16e-3);
    within("… each later frame of the drag", median(draw), 16e-3);
    within("… the drop", time(|| _ = editor.handle(Input::Release(Button::Primary))), 0.1);
    ensure!(editor.chosen_objects().len() >= GROUP && editor.document().is_modified(), "the group did not move");
    within("Searching the objects", time(|| _ = black_box(search_objects(editor.map(), "chest"))), 0.1);
    let listed = search_objects(editor.map(), "");
    let page = |step: u32| {
        let (map, first) = (editor.map().clone(), step as usize * 331 % listed.len());
        let objects =
            listed.iter().skip(first).take(45).filter_map(|&(layer, index)| map.layer(layer)?.objects()?.get(index));
        objects.for_each(|object| {
            _ = black_box((object_title(&map, object), editor.selected_objects().contains(&object.id)))
        });
    };
    within("A page of their list", median(page), 16e-3);
    editor.choose_objects(Vec::from_iter(editor.map().objects().map(|object| object.id)), false);
    within("Deleting them all", time(|| _ = editor.handle(Input::Act(Action::Delete))), 0.1);
    ensure!(editor.map().objects().next().is_none(), "some objects are left");
    Ok(())
}

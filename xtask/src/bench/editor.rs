//! What the editor's tools, history, canvas and saving cost on a large map.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tilewright::{Cell, CellRect, Region, ScreenPoint, Vec2};
use tilewright_edit::{Action, Button, Document, Editor, Input, LayerKind, Tool, Workspace};
use tilewright_raster::Renderer;

use super::engine::noise;
use super::frame::median;
use super::table::{Table, Target};

pub(super) const SCREEN: (u32, u32) = (1920, 1080);
const STROKES: u32 = 1000;

pub(super) fn run(table: &mut Table, path: &Path, scratch: &Path) -> Result<()> {
    let mut within =
        |job: &str, seconds: f64, budget: f64| table.relative(job, seconds, ("the budget", budget), Target::AtMost(1.));
    let mut editor = open(path)?;
    editor.look_at(editor.map().bounds().center(), 1.);
    within("A brush dab, with its preview", median(|key| drag(&mut editor, &[spot(key)])), 1e-3);
    ensure!(editor.document().history().position() > 200, "most dabs changed nothing");
    within("Its undo", median(|_| _ = editor.handle(Input::Act(Action::Undo))), 1e-3);

    editor.handle(Input::Act(Action::AddLayer(LayerKind::Tiles)));
    editor.handle(Input::Act(Action::Use(Tool::Bucket)));
    let area = editor.map().area();
    within("A bucket fill of all its cells", fill(&mut editor, area.size().area())?, 0.1);
    let (layer, corridors) = (editor.layer().context("no layer")?, maze(area));
    let (wall, mut walls) = (editor.chosen_tiles()[0].tileset().tile(9), Region::from(area));
    walls.subtract(&corridors);
    editor.change("Maze", |map| {
        map.fill_region(layer, &walls, Some(wall));
        Ok(())
    });
    within("… of a maze of that size", fill(&mut editor, area.size().area())?, 0.5);

    let mut editor = open(path)?;
    let (mut renderer, mut frame) = (Renderer::new(), vec![[0; 4]; (SCREEN.0 * SCREEN.1) as usize]);
    let (whole, mut firsts) = (editor.view().zoom(), Vec::new());
    let zooms =
        std::iter::successors(Some(64.), |zoom| Some(zoom / 1.3).filter(|&zoom| zoom > whole)).chain([1., whole]);
    let frames = Vec::from_iter(zooms.map(|zoom| {
        editor.look_at(editor.map().bounds().center(), zoom);
        let mut draw = |step: u32| {
            editor.handle(Input::Scroll(Vec2::new(3., 2.) * if step % 100 < 50 { 1. } else { -1. }));
            editor.handle(Input::Move(spot(step)));
            renderer.draw(&editor.scene(), editor.view(), &mut frame);
        };
        firsts.push(time(|| draw(0)));
        (median(draw), zoom)
    }));
    let (slowest, zoom) = frames.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0)).context("no zooms")?;
    within(&format!("A 1080p frame, at the slowest of {} zooms ({:.1}%)", frames.len(), zoom * 100.), slowest, 8e-3);
    let first = firsts.into_iter().fold(0., f64::max);

    let [blocked, save, journal] = save(path, scratch)?;
    within("The longest wait of the window during a save", blocked, 8e-3);
    within("From an edit of every layer to its journal", journal, 2.);
    table.relative("The save itself, in the background", save, ("the frame", slowest), Target::None);
    table.relative(
        "The slowest first frame at a new zoom, in the background",
        first,
        ("the frame", slowest),
        Target::None,
    );
    Ok(())
}

/// It must come first, while the process has no freed memory to hide the history in.
pub(super) fn history(table: &mut Table, path: &Path) -> Result<()> {
    let mut editor = open(path)?;
    let (bounds, before) = (editor.map().bounds(), resident()?);
    for stroke in 0..STROKES {
        editor.look_at((noise(3 * stroke) * bounds.width(), noise(3 * stroke + 1) * bounds.height()).into(), 1.);
        let way = Vec2::from_angle(noise(3 * stroke + 2) * 7.) * 10.;
        drag(
            &mut editor,
            &Vec::from_iter(
                (-50..50).map(|step| ScreenPoint::new(960. + way.x * f64::from(step), 540. + way.y * f64::from(step))),
            ),
        );
    }
    ensure!(editor.document().history().position() > 990, "too many strokes changed nothing");
    table.megabytes("1,000 strokes of 1,000 pixels in the history", resident()? - before, 50.);
    Ok(())
}

fn resident() -> Result<f64> {
    Ok(memory_stats::memory_stats().context("the system does not tell the memory in use")?.physical_mem as f64 / 1e6)
}

pub(super) fn spot(key: u32) -> ScreenPoint {
    ScreenPoint::new(noise(2 * key) * 1920., noise(2 * key + 1) * 1080.)
}

pub(super) fn open(path: &Path) -> Result<Editor> {
    let mut editor = Editor::new(Document::open(path)?);
    editor.handle(Input::Resize(SCREEN.into()));
    Ok(editor)
}

pub(super) fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub(super) fn drag(editor: &mut Editor, points: &[ScreenPoint]) {
    editor.handle(Input::Move(points[0]));
    black_box(editor.scene());
    editor.handle(Input::Press(Button::Primary));
    points.iter().for_each(|&point| _ = editor.handle(Input::Move(point)));
    editor.handle(Input::Release(Button::Primary));
}

/// The best of five clicks at cell 1,1, which must leave that many cells filled.
fn fill(editor: &mut Editor, count: u64) -> Result<f64> {
    editor.look_at(editor.grid().center((1, 1)), 1.);
    let mut once = |_| {
        let seconds = time(|| drag(editor, &[ScreenPoint::new(960., 540.)]));
        let filled = editor.layer().and_then(|layer| editor.map().tiles(layer)).map(|tiles| tiles.cells().count());
        editor.handle(Input::Act(Action::Undo));
        ensure!(filled == Some(count), "the fill reached {filled:?} cells of {count}");
        Ok(seconds)
    };
    (0..5).try_fold(f64::MAX, |best, run| Ok(best.min(once(run)?)))
}

/// Corridors one cell wide with one way between any two, dug by a random walk that backs up at dead ends.
fn maze(area: CellRect) -> Region {
    let (mut trail, mut dug, mut key) = (vec![Cell::new(1, 1)], Region::from_iter([Cell::new(1, 1)]), 0);
    while let Some(&here) = trail.last() {
        key += 1;
        let steps =
            [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Cell::from).into_iter().cycle().skip((noise(key) * 4.) as usize);
        match steps.take(4).find(|&step| area.contains(here + step * 2) && !dug.contains(here + step * 2)) {
            Some(step) => {
                dug.extend([here + step, here + step * 2]);
                trail.push(here + step * 2);
            }
            None => _ = trail.pop(),
        }
    }
    dug
}

/// The longest call on the window's thread during a save, the whole save, and the time until a second edit is journalled.
fn save(path: &Path, scratch: &Path) -> Result<[f64; 3]> {
    let mut workspace = Workspace::new(scratch.join("data"), Arc::new(|| {}));
    workspace.add(Document::open(path)?);
    let edit = |workspace: &mut Workspace, x| {
        let editor = workspace.editor_mut().expect("it was just added");
        let tile = editor.chosen_tiles()[0];
        editor.adjust("Edit", |map| {
            map.visit_layers_mut(|layer| _ = layer.tiles_mut().map(|tiles| tiles.set((x, 0), tile)))
        });
    };
    let settle = |workspace: &mut Workspace, is_done: fn(&Workspace) -> bool| {
        let mut longest = 0f64;
        loop {
            longest = longest.max(time(|| _ = workspace.tend(Instant::now())));
            if is_done(workspace) {
                return longest;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    let is_journalled = |workspace: &Workspace| workspace.tabs()[0].is_journalled();
    edit(&mut workspace, 1);
    workspace.tend(Instant::now());
    // At worst, an edit comes just after a write has begun.
    edit(&mut workspace, 2);
    let journal = time(|| _ = settle(&mut workspace, is_journalled));

    let mut blocked = time(|| workspace.save_as(&scratch.join("saved.tmx")));
    let save = time(|| blocked = blocked.max(settle(&mut workspace, |workspace| !workspace.tabs()[0].is_saving())));
    ensure!(workspace.messages.is_empty(), "{:?}", workspace.messages);
    Ok([blocked, save, journal])
}

//! Automapping beside Tiled's, and what a dab costs with terrain or live rules.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tilewright::{Automap, Cell, CellRect, Color, LayerId, Ldtk, Map, TerrainLayout};
use tilewright_edit::{Action, Document, Editor, Ground, Input, Switch};

use super::editor::{SCREEN, drag, spot};
use super::frame::median;
use super::process::measure;
use super::table::{Table, Target};

/// `programs` are ours and Tiled's.
pub(super) fn automap(
    table: &mut Table,
    [ours, tiled]: [&Path; 2],
    map: &Path,
    rules: &Path,
    scratch: &Path,
    runs: u32,
) -> Result<()> {
    let [our_result, their_result] = ["ours.tmx", "theirs.tmx"].map(|name| scratch.join(name));
    let cost = measure(runs, ours, "automap", &[map, rules, "-o".as_ref(), &our_result])?;
    let theirs =
        (0..runs).map(|_| in_tiled(tiled, [map, rules, &their_result], scratch)).collect::<Result<Vec<_>>>()?;
    table.faster(
        "`automap` sewers-512",
        cost.seconds,
        ("Tiled's rules alone", theirs.into_iter().fold(f64::MAX, f64::min)),
        4.,
    );
    let [ours, theirs] = [Map::open(our_result)?, Map::open(their_result)?];
    let is_same = |layer: &tilewright::Layer| {
        layer.tiles().map(|tiles| tiles.cells()) == theirs.tiles(&layer.name).map(|tiles| tiles.cells())
    };
    ensure!(ours.all_layers().all(is_same), "the result differs from Tiled's");
    Ok(())
}

/// Tiled automaps only a map that is open in its editor, so an extension does that and leaves the time in a file.
fn in_tiled(tiled: &Path, [map, rules, out]: [&Path; 3], scratch: &Path) -> Result<f64> {
    let home = tempfile::tempdir_in(scratch)?;
    let (extensions, told) = (home.path().join("tiled/extensions"), home.path().join("milliseconds"));
    fs::create_dir_all(&extensions)?;
    let script = format!(
        "tiled.assetOpened.connect(map => {{ const start = Date.now(); map.autoMap({rules:?}); const time = Date.now() - start; \
         tiled.mapFormat('tmx').write(map, {out:?}); const file = new TextFile({told:?}, TextFile.WriteOnly); file.write(time); file.commit(); }});"
    );
    fs::write(extensions.join("time.js"), script)?;
    let mut command = Command::new(tiled);
    command.arg("--new-instance").arg(map).env("QT_QPA_PLATFORM", "offscreen").stderr(Stdio::null());
    let (mut editor, start) =
        (command.envs([("XDG_CONFIG_HOME", home.path()), ("XDG_DATA_HOME", home.path())]).spawn()?, Instant::now());
    while !told.exists() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(100));
    }
    editor.kill().and_then(|()| editor.wait())?;
    Ok(fs::read_to_string(told).context("Tiled did not automap")?.parse::<f64>()? / 1e3)
}

pub(super) fn dabs(table: &mut Table, maps: &Path, rules: &Path) -> Result<()> {
    let [small, large] = ["ortho-128.tmx", "ortho-4096-zlib.tmx"].map(|name| terrain_dab(Map::open(maps.join(name))?));
    let (small, large) = (small?, large?);
    table.relative("A dab of terrain on 4096x4096", large, ("the budget", 2e-3), Target::AtMost(1.));
    table.relative("… against a small map", large, ("on 128x128", small), Target::AtMost(2.));

    let (sewers, rules) = (Map::open(maps.join("sewers-512.tmx"))?, Arc::new(Automap::open(rules)?));
    let [small, large] = [128, 4096].map(|side| rules_dab(repeated(&sewers, sewers.layers[0].id, side), &rules));
    let (small, large) = (small?, large?);
    table.relative("A dab with the sewers' rules on 4096x4096", large, ("the budget", 2e-3), Target::AtMost(1.));
    table.relative("… against a small map", large, ("on 128x128", small), Target::AtMost(2.));
    Ok(())
}

/// With the values of the first level of an LDtk project, repeated, and all the rules that follow them.
pub(super) fn values(table: &mut Table, project: &Path) -> Result<()> {
    let level = Ldtk::open(project)?.levels.swap_remove(0).map;
    let source = level.all_layers().find_map(|layer| layer.ruled.as_ref()).context("no rules")?.source;
    let dab_on = |side| {
        let (mut map, start) = (repeated(&level, source, side), Instant::now());
        map.apply_rules();
        let (whole, mut editor) = (start.elapsed().as_secs_f64(), in_editor(map));
        editor.choose_layer(source);
        dab(editor).map(|dab| (dab, whole))
    };
    let ((small, _), (large, whole)) = (dab_on(128)?, dab_on(4096)?);
    table.relative("A dab of a value on 4096x4096", large, ("the budget", 2e-3), Target::AtMost(1.));
    table.relative("… against a small map", large, ("on 128x128", small), Target::AtMost(2.));
    println!("All ruled tiles of 4096x4096 anew: {whole:.2} s");
    Ok(())
}

fn terrain_dab(mut map: Map) -> Result<f64> {
    let tileset = map.tilesets.iter().next().context("no tileset")?.0;
    let blob = TerrainLayout::BLOB.wang_set("Blob", Color::WHITE, |cell| Some((cell.y * 36 + cell.x) as u32));
    let set = map.tilesets.get_mut(tileset).map(|own| (own.wang_sets.len(), own.wang_sets.push(blob)).0).unwrap_or(0);
    let mut editor = in_editor(map);
    editor.choose_ground(Ground { tileset, set, color: 1 });
    dab(editor)
}

fn rules_dab(mut map: Map, rules: &Arc<Automap>) -> Result<f64> {
    let (layer, tile) = (
        map.layers[0].id,
        map.layers[0].tiles().and_then(|tiles| tiles.cells().values().flatten().max()).context("no tiles")?,
    );
    rules.apply(&mut map)?;
    let mut editor = in_editor(map);
    editor.choose_layer(layer);
    editor.choose_tile(tile);
    editor.set_rules(Some(rules.clone()));
    editor.handle(Input::Act(Action::Toggle(Switch::Automap)));
    dab(editor)
}

/// That layer, repeated to fill a square.
fn repeated(source: &Map, layer: LayerId, side: u32) -> Map {
    let (mut map, size) = (source.clone(), source.area().max);
    map.resize(CellRect::new((0, 0), (side, side)));
    let (all, tiles) = (map.area().into(), source.tiles(layer));
    map.paint_region(layer, &all, |cell| tiles?.get(Cell::new(cell.x % size.x, cell.y % size.y)));
    map
}

fn in_editor(map: Map) -> Editor {
    let mut editor = Editor::new(Document::untitled(map));
    editor.handle(Input::Resize(SCREEN.into()));
    editor.look_at(editor.map().bounds().center(), 1.);
    editor
}

fn dab(mut editor: Editor) -> Result<f64> {
    let seconds = median(|key| drag(&mut editor, &[spot(key)]));
    ensure!(editor.document().history().position() > 100, "most dabs changed nothing");
    Ok(seconds)
}

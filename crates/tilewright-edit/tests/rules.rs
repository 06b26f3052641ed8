//! Terrain, values and their rules, automapping and LDtk's projects, as the user works with them.

mod common;

use std::sync::Arc;
use std::time::{Duration, Instant};

use common::{Hand, blank, cells, every_map, repository, start};
use tilewright::conventions::SOLID;
use tilewright::{Automap, Check, Map, Orientation, Rule, TerrainLayout, Tile, WangKind};
use tilewright_edit::{Action, Document, Editor, Imported, LayerKind, Switch, Tool, Workspace, toggle_check};

const ALL: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

fn ruled(editor: &Editor, cell: (i32, i32)) -> Vec<u32> {
    editor.map().tiles_at(editor.ruled_layer().unwrap().0.id, cell).into_iter().map(Tile::id).collect()
}

fn settle(workspace: &mut Workspace) {
    let start = Instant::now();
    while (workspace.tend(Instant::now()), workspace.is_busy()).1 {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_block_becomes_a_terrain_that_each_tool_paints() {
    let mut editor = start(blank(Orientation::Orthogonal));
    assert_eq!(editor.choose(&ALL).fitting_layouts(), [TerrainLayout::EDGES, TerrainLayout::CORNERS]);
    editor.add_terrain(TerrainLayout::EDGES, "Road");
    editor.drag((2, 2), (4, 2));
    assert_eq!([(2, 2), (3, 2), (4, 2)].map(|cell| editor.id_at("Ground", cell)), [13, 14, 15].map(Some));
    editor.take(Tool::Eraser).click((3, 2));
    assert_eq!((editor.id_at("Ground", (2, 2)), editor.filled()), (Some(12), cells([(2, 2), (4, 2)])));
    editor.take(Tool::Shape).drag((8, 8), (10, 10));
    assert_eq!(editor.id_at("Ground", (8, 8)), Some(1));
    editor.take(Tool::Bucket).click((15, 15));
    assert_eq!((editor.id_at("Ground", (15, 15)), editor.id_at("Ground", (2, 2))), (Some(6), Some(6)));
    assert_eq!(
        Vec::from_iter(editor.document().history().labels())[1..],
        ["New terrain", "Paint", "Erase", "Draw shape", "Fill"]
    );
}

#[test]
fn a_tile_that_a_terrain_lacks_is_a_gap_until_it_is_marked() {
    let mut editor = start(blank(Orientation::Orthogonal));
    let tileset = editor.tile(0).tileset();
    editor.add_blank_terrain(tileset, WangKind::Edge, "Fence");
    editor.mark_tile(3, 2, 1);
    editor.drag((2, 2), (3, 2));
    let gap = *editor.gaps().next().unwrap();
    assert_eq!(
        (gap.cell, editor.terrain().unwrap().describe(gap.marks)),
        ((3, 2).into(), "Fence at the left, and nothing elsewhere".into())
    );
    editor.mark_tile(4, 6, 1);
    editor.drag((2, 5), (3, 5));
    assert_eq!([(2, 5), (3, 5)].map(|cell| editor.id_at("Ground", cell)), [3, 4].map(Some));
}

#[test]
fn tiles_follow_every_edit_of_values_on_every_grid() {
    for map in every_map() {
        let mut editor = start(map);
        editor.act(Action::AddLayer(LayerKind::Values));
        editor.choose(&[5]).act(Action::AddLayer(LayerKind::Ruled));
        editor.add_rule(0);
        editor.click((3, 3));
        assert!(editor.refusal().contains("Choose a value"));
        editor.choose_value(editor.value().unwrap());
        editor.click((3, 3));
        assert_eq!(
            (ruled(&editor, (3, 3)), editor.layer_names()),
            (vec![5], ["Tiles of Values 1", "Values 1", "Ground"].map(String::from).into())
        );

        editor.take(Tool::Select).drag((2, 2), (4, 4));
        editor.drag((3, 3), (9, 9));
        assert_eq!([(3, 3), (9, 9)].map(|cell| ruled(&editor, cell)), [vec![], vec![5]]);
        editor.adjust_rules("Tiles", |set| set.groups[0].rules[0].choices = vec![vec![7]]);
        assert_eq!(ruled(&editor, (9, 9)), [7]);
        editor.act(Action::Delete);
        assert!(ruled(&editor, (9, 9)).is_empty());
        (0..2).for_each(|_| _ = editor.act(Action::Undo));
        assert_eq!((ruled(&editor, (9, 9)), editor.map().warnings()), (vec![5], vec![]));
    }
}

#[test]
fn values_and_tiles_keep_to_their_own_layers() {
    let mut editor = start(blank(Orientation::Orthogonal));
    let ground = editor.layer().unwrap();
    editor.choose(&[5]).act(Action::AddLayer(LayerKind::Values));
    editor.drag((1, 1), (2, 1));
    editor.add_value();
    editor.click((3, 1));
    let names = [1, 3].map(|x| editor.map().value_at("Values 1", (x, 1)));
    assert_eq!(names, [Some("wall"), Some("water")]);
    editor.capture((1, 1), (1, 1));
    let is_solid =
        |editor: &Editor| editor.map().tilesets.info(editor.value().unwrap()).unwrap().properties.get(SOLID).is_some();
    assert!(is_solid(&editor));
    editor.rename_value("path");
    assert!(!is_solid(&editor));

    editor.choose_layer(ground);
    editor.click((1, 1));
    assert_eq!(editor.id_at("Ground", (1, 1)), Some(5));
    editor.act(Action::LayerAbove);
    editor.capture((2, 1), (3, 1));
    editor.choose_layer(ground);
    editor.click((8, 8));
    assert!(editor.refusal().contains("These are values") && editor.filled().len() == 1);
}

#[test]
fn the_assistant_makes_a_ruled_layer_of_a_block_and_ungrouping_frees_its_tiles() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.act(Action::AddLayer(LayerKind::Values));
    editor.drag((2, 2), (4, 2));
    editor.choose(&ALL).add_rules_of_layout(TerrainLayout::EDGES);
    assert_eq!([2, 3, 4].map(|x| ruled(&editor, (x, 2))), [[13], [14], [15]]);
    editor.act(Action::LayerAbove);
    editor.act(Action::UngroupLayer);
    editor.choose_layer(editor.map().layer("Tiles 1.1").unwrap().id);
    editor.choose(&[1]).click((3, 2));
    assert_eq!([2, 3].map(|x| editor.id_at("Tiles 1.1", (x, 2))), [13, 1].map(Some));
}

#[test]
fn clicks_on_a_pattern_ask_for_values_and_take_that_back() {
    let mut rule = Rule::default();
    let mut click = |not, value| (toggle_check(&mut rule, [1, 0], not, value), rule.checks.clone()).1;
    let check = |not, values: &[u32]| [Check { at: [1, 0], not, values: values.into() }];
    assert_eq!(
        [click(false, Some(1)), click(false, Some(2)), click(false, Some(1))],
        [&[1][..], &[1, 2], &[2]].map(|values| check(false, values))
    );
    assert_eq!([click(true, Some(2)), click(true, None)], [check(true, &[2]), check(true, &[])]);
    assert_eq!(click(true, None), []);
}

#[test]
fn automapping_runs_on_request_and_while_drawing() {
    let (folder, mut rules) = (tempfile::tempdir().unwrap(), blank(Orientation::Orthogonal));
    let (mut editor, path) = (start(rules.clone()), folder.path().join("level.tmx"));
    rules.remove_layer("Ground");
    rules.add_tile_layer("input_Ground").set((0, 0), editor.tile(1));
    rules.add_tile_layer("output_Plants").set((0, 0), editor.tile(9));
    editor.set_rules(Some(Automap::of(&rules).unwrap().into()));
    editor.choose(&[1]).click((2, 2));
    editor.map().save(&path).unwrap();
    editor.act(Action::Toggle(Switch::Automap));
    editor.drag((5, 5), (6, 5));
    assert_eq!((editor.filled_on("Plants"), editor.document().history().position()), (cells([(5, 5), (6, 5)]), 2));

    let mut workspace = Workspace::new(folder.path().join("data"), Arc::new(|| {}));
    workspace.add(Document::open(&path).unwrap());
    for has_rules in [false, true] {
        workspace.handle(tilewright_edit::Input::Act(Action::Automap));
        settle(&mut workspace);
        assert_eq!(workspace.messages.pop().is_some_and(|message| message.contains("no rules.txt")), !has_rules);
        rules.save(folder.path().join("plants.tmx")).unwrap();
        std::fs::write(folder.path().join("rules.txt"), "plants.tmx").unwrap();
    }
    assert_eq!(workspace.editor_mut().unwrap().filled_on("Plants"), cells([(2, 2)]));
}

#[test]
fn levels_of_ldtk_open_as_copies_and_their_edits_go_into_the_conversion() {
    let folder = tempfile::tempdir().unwrap();
    let mut workspace = Workspace::new(folder.path().join("data"), Arc::new(|| {}));
    workspace.open(&repository().join("fixtures/ldtk/game.ldtk"));
    settle(&mut workspace);
    let editor = workspace.editor_mut().unwrap();
    editor.handle(tilewright_edit::Input::Resize((800, 600).into()));
    editor.click((1, 0));
    assert_eq!((editor.document().path(), editor.document().name()), (None, "Hall".into()));
    editor.rename_value("rock");
    let imported = workspace.tab().unwrap().imported().unwrap().clone();
    workspace.open_level(Imported { level: 1, ..imported });
    workspace.convert_ldtk(&folder.path().join("game.world"));
    settle(&mut workspace);
    let names = Vec::from_iter(workspace.tabs().iter().map(|tab| tab.editor.document().name()));
    assert_eq!(
        (names, workspace.editor().unwrap().document().name(), &workspace.messages),
        (vec!["Vault.tmx".into()], "Vault.tmx".into(), &vec![])
    );
    assert_eq!(Map::open(folder.path().join("game/Hall.tmx")).unwrap().value_at("Cave", (1, 0)), Some("rock"));
    let mut values = workspace.editor().unwrap().map().tilesets.iter().flat_map(|(_, own)| own.tiles.values());
    assert!(values.any(|value| value.class == "rock"));
}

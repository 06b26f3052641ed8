//! Random use of every tool and action, and undoing it all.

mod common;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use common::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tilewright::{Cell, CellRect, Frame, Map, Object, ScreenPoint, Shape};
use tilewright_edit::{
    Action, Button, Command, Document, Editor, Figure, Input, Keys, Modifiers, Preset, Request, Shift,
};

#[derive(Clone, Debug)]
enum Deed {
    Input(Input),
    Drag(Button, Modifiers, Place, Place),
    Choose(Vec<u32>),
    Paste(bool),
    Resize(CellRect),
    Shift(Shift),
    /// One of the changes that the panels make.
    Panel(u8),
}

fn deeds() -> impl Strategy<Value = Deed> {
    let (place, buttons) = (
        || (-2..14, -2..14),
        || prop::sample::select(&[Button::Primary, Button::Primary, Button::Secondary, Button::Pan][..]),
    );
    let held = prop::array::uniform3(prop::bool::weighted(0.15)).prop_map(|[shift, command, alt]| Modifiers {
        shift,
        command,
        alt,
    });
    // Those two write files beside the map.
    let actions = Vec::from_iter(
        Command::all()
            .map(|command| command.action)
            .filter(|action| !matches!(action, Action::MakeActor | Action::UpdateTemplate)),
    );
    let tools = Vec::from_iter(
        actions.iter().copied().filter(|action| matches!(action, Action::Use(_) | Action::Copy | Action::SelectAll)),
    );
    prop_oneof![
        8 => prop::sample::select(actions).prop_map(|action| Deed::Input(Input::Act(action))),
        4 => prop::sample::select(tools).prop_map(|action| Deed::Input(Input::Act(action))),
        8 => (buttons(), held, place(), place()).prop_map(|(button, held, from, to)| Deed::Drag(button, held, from, to)),
        1 => buttons().prop_map(|button| Deed::Input(Input::Press(button))),
        1 => (-50.0..850., -50.0..650.).prop_map(|(x, y)| Deed::Input(Input::Move(ScreenPoint::new(x, y)))),
        2 => prop::collection::vec(0..8u32, 1..4).prop_map(Deed::Choose),
        1 => any::<bool>().prop_map(Deed::Paste),
        1 => (place(), (1..30u32, 1..30u32)).prop_map(|(min, size)| Deed::Resize(CellRect::new(min, size))),
        1 => (place(), any::<[bool; 2]>()).prop_map(|(by, [wraps, only_chosen])| Deed::Shift(Shift { by: by.into(), wraps, only_chosen })),
        3 => (0..10u8).prop_map(Deed::Panel),
    ]
}

fn perform(editor: &mut Editor, deed: Deed, clipboard: &mut String) {
    let (tiles, layer, tileset) = (
        editor.chosen_tiles(),
        editor.layer(),
        editor.map().tilesets.iter().next().map(|(id, tileset)| (id, tileset.clone())),
    );
    match (deed, layer, tileset) {
        (Deed::Input(input), ..) => {
            if let Some(Request::Copy(text)) = editor.handle(input) {
                *clipboard = text;
            }
        }
        (Deed::Drag(button, held, from, to), ..) => editor.drag_with(button, held, from, to),
        (Deed::Choose(ids), _, Some(_)) => _ = editor.choose(&ids),
        (Deed::Paste(in_place), ..) => editor.paste(clipboard, in_place),
        (Deed::Resize(area), ..) => editor.resize(area),
        (Deed::Shift(shift), ..) => editor.shift(shift),
        (Deed::Panel(0), Some(layer), _) => editor.set_cell_size(layer, (16, 24).into()),
        (Deed::Panel(1), Some(layer), _) => {
            editor.adjust("Name", |map| map.layer_mut(layer).unwrap().name.push_str("<&>"))
        }
        (Deed::Panel(2), ..) => {
            _ = editor.change("Infinite", |map| {
                map.make_infinite();
                Ok(())
            })
        }
        (Deed::Panel(3), _, Some((id, _))) => editor.embed_tileset(id),
        (Deed::Panel(4), _, Some((id, _))) => editor.remove_tileset(id),
        (Deed::Panel(5), ..) => editor.set(|options| (options.figure, options.filled) = (Figure::Ellipse, false)),
        // A linked tileset is in no map's bytes.
        (Deed::Panel(kind), _, Some((id, tileset)))
            if tileset.path.is_none() && tiles.iter().all(|tile| tile.tileset() == id) =>
        {
            editor.apply_preset(Preset::Solid, &tiles);
            editor.adjust_tiles("Tiles", &tiles, |_, info| match kind {
                7 => info.footprint = (2, 3).into(),
                8 => info.animation = vec![Frame { tile: 0, milliseconds: 50 }],
                _ => info.properties.set("cost", 3),
            });
        }
        _ => {}
    }
    // It works out the preview.
    editor.scene();
}

fn check(path: &Path, deeds: Vec<Deed>) -> Result<(), TestCaseError> {
    let (mut editor, mut clipboard) = (Editor::new(Document::open(path).unwrap()), String::new());
    editor.handle(Input::Resize((400, 300).into()));
    editor.look_at(editor.grid().center((5, 5)), 0.5);
    deeds.into_iter().for_each(|deed| perform(&mut editor, deed, &mut clipboard));
    editor.act(Action::Cancel);
    let (edited, steps) = (editor.map().to_bytes(path).unwrap(), editor.document().history().position());

    let reread = tilewright::Loader::new(Reread(path, &edited)).map(path).unwrap();
    prop_assert!(reread.layers == editor.map().layers, "the edited map does not read back");
    (0..steps).for_each(|_| _ = editor.act(Action::Undo));
    prop_assert!(editor.map().to_bytes(path).unwrap() == fs::read(path).unwrap() && !editor.document().is_modified());
    (0..steps).for_each(|_| _ = editor.act(Action::Redo));
    prop_assert!(editor.map().to_bytes(path).unwrap() == edited);
    Ok(())
}

struct Reread<'a>(&'a Path, &'a [u8]);

impl tilewright::Files for Reread<'_> {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        if path == self.0 { Ok(self.1.into()) } else { fs::read(path) }
    }
}

fn lived_in(mut map: Map) -> Map {
    let tile = map.tilesets.named("Tiles").unwrap().tile(2);
    map.paint("Ground", Cell::new(3, 3), tile);
    let things = map.add_object_layer("Things");
    map.add_object(things, Object::new(Shape::Tile(tile), (100., 100.)).sized((32., 32.)));
    map
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn on_every_grid_undoing_all_saves_the_original_bytes_and_redoing_all_the_edited(
        map in prop::sample::select(Vec::from_iter(every_map().map(lived_in))),
        deeds in prop::collection::vec(deeds(), 0..50),
    ) {
        let folder = tempfile::tempdir().unwrap();
        map.save(folder.path().join("level.tmx")).unwrap();
        check(&folder.path().join("level.tmx"), deeds)?;
    }

    #[test]
    fn so_too_on_files_as_people_save_them(
        case in prop::sample::select(&["csv-crlf-bom", "hex-odd-sizes", "infinite-negative-chunks", "isometric-objects", "group-inheritance"][..]),
        deeds in prop::collection::vec(deeds(), 0..40),
    ) {
        check(&fixture(case), deeds)?;
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../docs/keys.md");
    assert_eq!(Command::all().count(), HashSet::<_>::from_iter(Command::all().map(|command| command.id)).len());
    for command in Command::all().filter(|command| !matches!(command.action, Action::Store(2..) | Action::Recall(2..)))
    {
        let row = format!("| {} | {} | `{}` |", command.label, Keys::default().of(command).join(" or "), command.id);
        assert!(manual.contains(&row), "{row}");
    }
}

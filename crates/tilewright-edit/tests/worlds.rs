//! Worlds: neighbours, arranging, doors and searching.

mod common;

use std::sync::Arc;
use std::time::{Duration, Instant};

use common::*;
use tempfile::TempDir;
use tilewright::{Map, Object, ObjectId, Orientation, Point, World};
use tilewright_edit::{Action, Button, Input, Query, Spot, Tool, Workspace, WorldChange};

struct Game {
    workspace: Workspace,
    folder: TempDir,
}

impl Game {
    /// cave.tmx has a door and one tile, and is open. Its copy, cave-2.tmx, lies to the right.
    fn new() -> Self {
        let (folder, mut map) = (tempfile::tempdir().unwrap(), blank(Orientation::Orthogonal));
        let (layer, tile) = (map.add_object_layer("Things"), map.tilesets.iter().next().unwrap().0.tile(5));
        map.add_object(layer, Object::new(Default::default(), (64., 64.)).sized((64., 64.)).named("Door"));
        map.tiles_mut("Ground").unwrap().set((7, 9), tile);
        map.save(folder.path().join("cave.tmx")).unwrap();
        let mut game = Self { workspace: Workspace::new(folder.path().join(".data"), Arc::new(|| {})), folder };
        game.workspace.open(&game.folder.path().join("cave.tmx"));
        game.settle();
        [WorldChange::Join, WorldChange::Duplicate].into_iter().for_each(|change| game.change(change));
        game.act(Action::Close);
        game.workspace.editor_mut().unwrap().look_at(Point::new(640., 320.), 0.4);
        game.settle();
        game
    }

    fn settle(&mut self) {
        let start = Instant::now();
        for _ in 0..3 {
            self.workspace.handle(Input::Resize((800, 600).into()));
            self.workspace.tend(Instant::now());
            while self.workspace.is_busy() {
                assert!(start.elapsed() < Duration::from_secs(30));
                std::thread::sleep(Duration::from_millis(1));
                self.workspace.tend(Instant::now());
            }
        }
    }

    fn change(&mut self, change: WorldChange) {
        self.workspace.change_world(change);
        self.settle();
    }

    fn act(&mut self, action: Action) {
        self.workspace.handle(Input::Act(action));
        self.settle();
    }

    fn drag(&mut self, from: (f64, f64), to: (f64, f64)) {
        let view = *self.workspace.editor().unwrap().view();
        for (point, input) in [(from, Input::Press(Button::Primary)), (to, Input::Release(Button::Primary))] {
            self.workspace.handle(Input::Move(view.to_screen(point.into())));
            self.workspace.handle(input);
        }
        self.settle();
    }

    fn click(&mut self, at: (f64, f64)) {
        self.drag(at, at);
    }

    fn name(&self) -> String {
        self.workspace.editor().unwrap().document().name()
    }

    fn stored(&self) -> Vec<String> {
        let world = World::open(&self.workspace.atlas().unwrap().path).unwrap();
        world
            .maps
            .iter()
            .map(|level| format!("{} {}", level.path.file_stem().unwrap().display(), level.position))
            .collect()
    }
}

#[test]
fn levels_are_added_ordered_and_taken_out_in_the_file() {
    let mut game = Game::new();
    game.change(WorldChange::New);
    let map = game.workspace.editor().unwrap().map();
    assert_eq!(
        (game.name().as_str(), map.objects().count(), map.tiles("Ground").unwrap().iter().count()),
        ("level.tmx", 0, 0)
    );
    game.change(WorldChange::Swap(2, 1));
    game.change(WorldChange::Remove(0));
    assert_eq!(game.stored(), ["level (1280, 0)", "cave-2 (640, 0)"]);
    game.change(WorldChange::Undo);
    assert_eq!(game.stored()[0], "cave (0, 0)");
}

#[test]
fn a_click_enters_a_neighbour_and_keeps_the_view() {
    let mut game = Game::new();
    assert_eq!(
        Vec::from_iter(game.workspace.levels().iter().map(|level| (level.bounds.x0, level.map.is_some()))),
        [(0., true), (640., true)]
    );
    game.click((900., 500.));
    assert_eq!(
        (game.name().as_str(), game.workspace.editor().unwrap().view().area().center().round()),
        ("cave-2.tmx", Point::new(0., 320.))
    );
    assert!(game.workspace.tabs().iter().all(|tab| !tab.editor.document().is_modified()));
}

#[test]
fn a_drag_moves_a_level_by_cells_only_while_arranging_and_never_over_a_changed_file() {
    let mut game = Game::new();
    game.drag((900., 500.), (970., 400.));
    assert_eq!((game.name().as_str(), game.stored()[1].as_str()), ("cave.tmx", "cave-2 (640, 0)"));
    game.workspace.set_arranging(true);
    game.drag((900., 500.), (970., 400.));
    game.drag((300., 300.), (236., 300.));
    assert_eq!(game.stored(), ["cave (-64, 0)", "cave-2 (704, -96)"]);
    game.act(Action::Undo);
    assert_eq!(game.stored()[0], "cave (0, 0)");

    let path = game.workspace.atlas().unwrap().path.clone();
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("704", "800")).unwrap();
    game.drag((300., 300.), (236., 300.));
    assert_eq!(game.stored(), ["cave (0, 0)", "cave-2 (800, -96)"]);
    assert_eq!(game.workspace.levels()[1].origin.x, 800.);
}

#[test]
fn a_door_is_linked_by_a_click_and_leads_there() {
    let mut game = Game::new();
    game.act(Action::Use(Tool::Objects));
    game.click((90., 90.));
    game.act(Action::LinkDoor);
    game.click((730., 90.));
    assert_eq!(game.workspace.door_arrow(), Some([Point::new(96., 96.), Point::new(736., 96.)]));
    game.act(Action::Save);
    let saved = Map::open(game.folder.path().join("cave.tmx")).unwrap();
    let file = saved.object(ObjectId(1)).unwrap().properties.get("tilewright.to-map").unwrap().as_file();
    assert_eq!(file, Some(&*game.folder.path().join("cave-2.tmx")));
    game.act(Action::EnterDoor);
    assert_eq!((game.name().as_str(), game.workspace.editor().unwrap().chosen_objects().len()), ("cave-2.tmx", 1));
}

#[test]
fn a_search_covers_closed_maps_and_unsaved_edits() {
    let mut game = Game::new();
    let editor = game.workspace.editor_mut().unwrap();
    editor.choose_objects([ObjectId(1)], false);
    editor.adjust_objects("Set", |door| door.properties.set("key", "Brass"));
    let tileset = editor.map().tilesets.iter().next().unwrap().1.clone();
    let find =
        |query| Vec::from_iter(game.workspace.search(query).unwrap()().into_iter().map(|find| (find.title, find.spot)));
    let door = ("Door #1".to_owned(), Spot::Object(ObjectId(1)));
    assert_eq!(find(Query::Words("door".into())), [door.clone(), door.clone()]);
    assert_eq!(find(Query::Words("key brass".into())), [door]);
    assert_eq!(
        find(Query::Tile(tileset, 5)),
        vec![("1 in Ground".to_owned(), Spot::Point(Point::new(240., 304.), None)); 2]
    );
}

//! Actors, doors, edits while playing, what is drawn, and other people's maps.

mod common;

use std::path::{Path, PathBuf};

use common::{level, place, play, set, start};
use tilewright::conventions::{TO_MAP, TO_OBJECT};
use tilewright::{Bitmap, Body, Collider, Color, Image, Map, Object, Point, Shape, Tileset, View};
use tilewright_play::{Game, Knob, Mode, Setup, Status};
use tilewright_raster::Renderer;

const GREEN: Color = Color::rgb(0, 200, 0);

fn color_at(game: &mut Game, point: Point) -> [u8; 4] {
    let (view, mut pixel) = (View::new(point.floor(), (1, 1)), [[0; 4]]);
    Renderer::new().draw(&game.scene(&view), &view, &mut pixel);
    pixel[0]
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

#[test]
fn the_goal_waits_for_every_pickup() {
    let mut game = start(&level(Mode::TopDown, &["o.S.G"]));
    play(&mut game, "R100");
    assert_eq!((game.status(), game.notice()), (&Status::Playing, Some("Collect everything first: 1 to go.")));
    assert_ne!(color_at(&mut game, Point::new(8., 8.)), [255; 4]);
    play(&mut game, "L200 R200");
    assert_eq!((game.status(), game.score().pickups), (&Status::Won, (1, 1)));
    assert_eq!(color_at(&mut game, Point::new(8., 8.)), [255; 4]);
}

#[test]
fn repeated_ids_and_hidden_pickups_do_not_shut_the_goal() {
    let mut map = level(Mode::TopDown, &["oSoo.G"]);
    map.objects_mut().for_each(|actor| (actor.visible, actor.id.0) = (actor.id.0 > 1, 7));
    let mut game = start(&map);
    play(&mut game, "R20");
    assert_eq!(game.score().pickups, (1, 2));
    play(&mut game, "R200");
    assert_eq!(*game.status(), Status::Won);
}

#[test]
fn painted_tiles_have_their_roles_too() {
    let (mut map, art) = (level(Mode::TopDown, &["......"]), || Image::embed(Bitmap::from_fn((16, 16), |_, _| GREEN)));
    let mut cast = Tileset::from_images("Cast", [art(), art(), art()]);
    (0..).zip(["Player", "Coin", "Goal"]).for_each(|(id, class)| cast.tile_mut(id).class = class.into());
    let (cast, things) = (map.tilesets.add(cast), map.add_tile_layer("Things"));
    [(1, 0), (2, 1), (4, 1), (5, 2)].into_iter().for_each(|(x, id)| _ = things.set((x, 0), cast.tile(id)));
    let mut game = start(&map);
    assert_eq!((place(&game).x, color_at(&mut game, Point::new(64., 0.))), (1.5, [0, 200, 0, 255]));
    play(&mut game, "R20");
    map.paint("Things", (0, 0), cast.tile(2));
    game.edit(&map);
    assert_eq!(game.score().pickups, (1, 2));
    play(&mut game, "R200");
    assert_eq!((color_at(&mut game, Point::new(24., 8.)), game.status()), ([255; 4], &Status::Won));
}

#[test]
fn a_door_leads_to_its_object_and_not_straight_back() {
    let mut map = level(Mode::TopDown, &["S.D#D..D"]);
    set(&mut map, 2, TO_OBJECT, 3);
    set(&mut map, 3, TO_OBJECT, 2);
    set(&mut map, 4, TO_OBJECT, 99);
    let mut game = start(&map);
    assert!((4.0..5.).contains(&play(&mut game, "R34 .200")[233].x));
    play(&mut game, "R200");
    assert_eq!(game.notice(), Some("The door leads to object 99, which is not there."));
    assert!(play(&mut game, "L70")[69].x < 3.);
}

#[test]
fn a_door_leads_to_another_map_and_back_to_what_was_left() {
    let [first, second] = ["first.tmx", "second.tmx"].map(|name| tilewright::locate(name.as_ref()));
    let (mut here, mut there) = (level(Mode::TopDown, &["So.D"]), level(Mode::Platformer, &["D..S.o", "######"]));
    here.properties.remove(Mode::PROPERTY);
    set(&mut here, 3, TO_MAP, second.clone());
    set(&mut there, 1, TO_MAP, first.clone());
    set(&mut there, 1, TO_OBJECT, 3);
    let mut game = Game::new(&here, Setup { path: first.clone(), ..Setup::default() });
    play(&mut game, "R100");
    assert_eq!(*game.status(), Status::Leaving(second.clone()));
    game.enter(Err("It is missing.".into()));
    assert_eq!((game.path(), game.notice()), (&*first, Some("The door does not open. It is missing.")));
    game.tuning[Knob::Speed] = 6.;
    play(&mut game, "L30 R40");
    game.enter(Ok(&there));
    assert_eq!(
        (game.path(), game.mode(), game.score().pickups, place(&game).x),
        (&*second, Mode::Platformer, (0, 1), 3.5)
    );
    play(&mut game, "L100");
    game.enter(Ok(&here));
    assert_eq!((game.path(), game.score().pickups, place(&game).x), (&*first, (1, 1), 3.5));
    assert_eq!((game.mode(), game.tuning[Knob::Speed]), (Mode::TopDown, 6.));
}

#[test]
fn an_edit_is_played_from_where_the_player_stands() {
    let mut map = level(Mode::TopDown, &["So.#..", "......"]);
    let mut game = start(&map);
    let stop = play(&mut game, "R200")[199];
    let wall = map.tiles("Ground").unwrap().get((3, 0)).unwrap();
    map.paint("Ground", (3, 0), wall.tileset().tile(0));
    game.tuning[Knob::Speed] = 10.;
    game.edit(&map);
    assert!(place(&game).distance(stop) < 1e-9);
    assert_eq!((game.score().pickups, game.tuning[Knob::Speed]), ((1, 1), 10.));
    assert!(play(&mut game, "R100")[99].x > 5.);

    map.paint("Ground", (5, 0), wall);
    game.edit(&map);
    assert_eq!(place(&game), Point::new(5.5, 1.5), "out of the new wall");
    map.properties.set(Mode::PROPERTY, "click-to-move");
    game.edit(&map);
    assert_eq!((game.mode(), play(&mut game, "@2,1 .300")[300]), (Mode::Click, Point::new(2.5, 1.5)));
}

#[test]
fn collision_layers_and_shapes_are_solid_and_unseen() {
    let mut map = level(Mode::TopDown, &["S.....", "......"]);
    let tile = map
        .tilesets
        .add(Tileset::from_images("Marks", [Image::embed(Bitmap::from_fn((16, 16), |_, _| GREEN))]))
        .tile(0);
    map.add_tile_layer("COLLISIONS 2").set((3, 0), tile);
    let layer = map.add_object_layer("Collision");
    map.add_object(layer, Object::new(Shape::Rectangle, (0., 16.)).sized((96., 16.)));
    let mut game = start(&map);
    assert!(play(&mut game, "RD200").iter().all(|at| at.x < 3. && at.y < 1.));
    assert_eq!([(56., 8.), (8., 16.), (8., 24.)].map(|point| color_at(&mut game, point.into())), [[255; 4]; 3]);
}

#[test]
fn the_player_passes_behind_and_before_tall_tiles_and_objects_in_any_layer() {
    for kind in ["tile", "object", "Above player"] {
        let mut map = level(Mode::TopDown, &["...", ".S.", "...", "..."]);
        let tree = map
            .tilesets
            .add(Tileset::from_images("Trees", [Image::embed(Bitmap::from_fn((16, 48), |_, _| GREEN))]))
            .tile(0);
        let layer = map.add_object_layer(kind);
        match kind {
            "tile" => _ = map.add_tile_layer("Trees").set((1, 2), tree),
            _ => _ = map.add_object(layer, Object::new(Shape::Tile(tree), (16., 48.))),
        }
        map.add_tile_layer("Litter");
        let mut game = start(&map);
        let is_hidden = |game: &mut Game| {
            Some(color_at(game, game.position() - (0., 1.))).is_some_and(|[red, green, ..]| green > red)
        };
        assert!(is_hidden(&mut game), "{kind}");
        play(&mut game, "D31 .2");
        assert_eq!(is_hidden(&mut game), kind == "Above player", "{kind}");
    }
}

#[test]
fn every_fixture_plays_in_every_mode() {
    let folders = ["good", "bad"].into_iter().flat_map(|kind| root().join("fixtures").join(kind).read_dir().unwrap());
    let maps = Vec::from_iter(folders.filter_map(|folder| Map::open(folder.unwrap().path().join("map.tmx")).ok()));
    assert!(maps.len() > 30);
    for (map, mode) in maps.iter().flat_map(|map| Mode::ALL.map(|mode| (map, mode))) {
        let mut game = Game::new(map, Setup { mode: Some(mode), ..Setup::default() });
        play(&mut game, "J2 RD40 @1,1 .40 LUJ40");
        game.edit(map);
        game.preview(Some((0, 0).into()));
        game.scene(&game.view());
        assert!(game.position().is_finite() && game.view().area().is_finite(), "{:?} {mode:?}", map.path());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn other_games_maps_are_walkable_and_their_walls_are_solid() {
    let corpus = root().join("../shared/corpus");
    let list = std::fs::read_to_string(corpus.join("maps.txt")).unwrap();
    let is_level = |line: &&str| {
        ["Tuxemon", "themanaworld", "igorko"].iter().any(|game| line.starts_with(game)) && !line.contains("rules/")
    };
    let paths: Vec<PathBuf> = list.lines().filter(is_level).map(|line| corpus.join(line)).collect();
    assert_eq!(paths.len(), 19);
    for path in paths {
        let map = Map::open(&path).unwrap();
        // As those games have it, without our conventions.
        let walls = Collider::new(&map, |tile| tile.layer.name.eq_ignore_ascii_case("collision"))
            .with_objects(&map, |object| object.class().starts_with("collision"));
        let (mut game, grid) = (start(&map), map.grid());
        let (mut visited, mut luck) = (std::collections::HashSet::new(), 7u32);
        for _ in 0..120 {
            luck = luck.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let here = grid.cell_at(game.position());
            let words = match game.mode() {
                Mode::Click => {
                    format!("@{},{} .150", here.x + (luck >> 8) as i32 % 13 - 6, here.y + (luck >> 16) as i32 % 13 - 6)
                }
                _ => format!("{}100", ["L", "R", "U", "D", "LU", "RU", "LD", "RD"][(luck >> 20) as usize % 8]),
            };
            for input in common::inputs(&map, &words) {
                let from = game.position();
                game.step(input);
                assert!(walls.cast_ray(from, game.position()).is_none(), "{}: {from}", path.display());
                assert!(!walls.is_blocked(Body::circle(game.position(), 2.)));
                visited.insert(grid.cell_at(game.position()));
            }
        }
        assert!(visited.len() > 25, "{}: only {} cells", path.display(), visited.len());
    }
}

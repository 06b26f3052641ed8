//! Walking, clicking, bricks and the tour.

mod common;

use common::{level, level_on, place, play, start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilewright::{Cell, Map, Object, Orientation, Point, Shape, Stagger, Wrap};
use tilewright_play::{Game, Knob, Mode, Sample, Setup, Status};

const HEX: Orientation = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 };

fn cell(game: &Game) -> Cell {
    game.map().grid().normalize(game.map().grid().cell_at(game.position())).unwrap()
}

#[test]
fn a_map_that_names_no_mode_gets_one_that_suits_its_grid() {
    let mode = |orientation| start(&Map::new(orientation, (16, 16), (4, 4))).mode();
    assert_eq!(
        [Orientation::Orthogonal, Orientation::Isometric, HEX].map(mode),
        [Mode::TopDown, Mode::Click, Mode::Click]
    );

    let mut map = level(Mode::Tour, &["."]);
    assert_eq!(Game::new(&map, Setup { mode: Some(Mode::Bricks), ..Setup::default() }).mode(), Mode::Bricks);
    map.properties.set(Mode::PROPERTY, " Click To Move ");
    assert_eq!(start(&map).mode(), Mode::Click);
    map.properties.set(Mode::PROPERTY, "racing");
    assert!(start(&map).notice().unwrap().contains("no mode \"racing\""));
}

#[test]
fn the_player_begins_at_the_start_or_the_pointer_or_somewhere_with_room() {
    let at = |map: &Map, pointer: (f64, f64), skips_start| {
        cell(&Game::new(map, Setup { pointer: Some(pointer.into()), skips_start, ..Setup::default() }))
    };
    let with_start = level(Mode::TopDown, &["S..##"]);
    assert_eq!([at(&with_start, (40., 8.), false), at(&with_start, (40., 8.), true)], [(0, 0).into(), (2, 0).into()]);
    let without = level(Mode::TopDown, &["....###  ", "...##.#  ", "....###  "]);
    assert_eq!([at(&without, (8., 8.), false), at(&without, (50., 24.), false)], [(0, 0).into(), (2, 1).into()]);
    assert_eq!(at(&without, (-1e9, 8.), false), (0, 0).into());
    assert!(cell(&start(&without)).x < 4, "not in the sealed cell, nor in the void");
}

#[test]
fn walking_slides_along_walls_and_is_slowed_by_cost() {
    let mut game = start(&level(Mode::TopDown, &["S.....", "####.#", "......"]));
    play(&mut game, "RD300");
    assert_eq!(cell(&game), (5, 2).into());
    let far = |ground: &str| play(&mut start(&level(Mode::TopDown, &[ground])), "R60")[59].x - 0.5;
    assert!((far("S....") - 2.5).abs() < 1e-9 && far("Smmmm") < 1.1);
}

#[test]
fn the_camera_follows_and_stops_at_the_edge() {
    let row = ".".repeat(79);
    let mut game = start(&level(Mode::TopDown, &[&format!("S{row}")]));
    game.resize((640, 480).into());
    assert_eq!(game.view().origin.x, 0.);
    play(&mut game, "R900");
    assert!((game.view().area().center().x - game.position().x).abs() < 32.);
    play(&mut game, "R1500");
    assert_eq!(game.view().area().x1, 80. * 16.);
}

#[test]
fn a_click_walks_round_what_is_solid_dear_harmful_or_missing() {
    for orientation in [Orientation::Orthogonal, Orientation::Isometric, HEX] {
        for barrier in ['#', '^', ' ', 'm'] {
            let rows = [
                format!("S.{barrier}{barrier}{barrier}.."),
                format!("..{barrier}{barrier}{barrier}.."),
                ".......".into(),
            ];
            let map = level_on(orientation, Mode::Click, &rows.each_ref().map(String::as_str));
            let mut game = start(&map);
            let preview = game.preview(Some((6, 0).into())).unwrap();
            assert_eq!(preview.lit, Some((6, 0).into()));
            assert!(preview.range.contains((1, 1)) && !preview.range.contains((6, 0)));
            assert!(preview.route.iter().any(|&(point, _)| map.grid().cell_at(point) == (3, 2).into()));
            assert_eq!(game.preview(Some((3, 0).into())).unwrap().lit.is_some(), barrier == 'm');
            play(&mut game, "@6,0 .900");
            assert!(game.position().distance(map.grid().center((6, 0))) < 1e-9, "{orientation:?} {barrier}");
        }
    }
}

#[test]
fn a_click_minds_thin_walls_and_seams() {
    let mut map = level(Mode::Click, &["S...", "...."]);
    let layer = map.add_object_layer("collisions");
    map.add_object(layer, Object::new(Shape::Polyline(vec![Point::ZERO, Point::new(0., 32.)]), (32., 0.)));
    let mut game = start(&map);
    play(&mut game, "@3,0 .300");
    assert_eq!((cell(&game), game.notice()), ((0, 0).into(), Some("There is no way there.")));
    assert_eq!(play(&mut game, "R300")[299].x, 1.5);
    map.wrap = Wrap::EAST_WEST;
    assert_eq!(play(&mut start(&map), "@2,0 .300")[300].x, -1.5);
}

#[test]
fn a_bridge_carries_a_route_over_a_hazard() {
    let mut map = level(Mode::Click, &["S^."]);
    let bridge = map.tiles("Ground").unwrap().get((0, 0)).unwrap().tileset().tile(5);
    map.add_tile_layer("Bridge").set((1, 0), bridge);
    assert_eq!(play(&mut start(&map), "@2,0 .400")[400].x, 2.5);
}

#[test]
fn a_tour_has_no_player_and_glides_to_a_click() {
    let row = ".".repeat(200);
    let mut game = start(&level(Mode::Tour, &[&row]));
    play(&mut game, "@40,0 .10");
    assert!(game.body().is_none() && (700.0..1590.).contains(&game.view().area().center().x));
    play(&mut game, ".200");
    assert!((game.view().area().center().x - 40.5 * 16.).abs() < 0.5);
}

#[test]
fn a_brick_takes_as_many_hits_as_it_has_points() {
    let mut game = start(&level(Mode::Bricks, &["2222222222222222"]));
    play(&mut game, "J1 .120");
    assert_eq!(game.score().bricks, Some((16, 3)));
    while !game.score().waits_to_serve {
        play(&mut game, ".1");
    }
    play(&mut game, ".1 J1 .120");
    assert_eq!((game.score().bricks, game.map().tiles("Ground").unwrap().cells().count()), (Some((15, 2)), 15));
    play(&mut game, &".300 J1 ".repeat(3));
    assert_eq!(*game.status(), Status::Lost);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_ball_is_fast_enough_to_tunnel(speed in 10f64..1000., wait in 0..60) {
        // The bricks are behind a wall, and the paddle is as wide as the court.
        let mut map = Sample::named("bricks").unwrap().map();
        let paddle = map.objects_mut().last().unwrap();
        (paddle.position.x, paddle.size.width) = (0., 650.);
        let layer = map.add_object_layer("Collision");
        map.add_object(layer, Object::new(Shape::Polyline(vec![Point::ZERO, Point::new(650., 20.)]), (0., 160.)));
        let mut game = start(&map);
        game.tuning[Knob::Speed] = speed;
        let before = game.score().bricks;
        for at in play(&mut game, &format!("L{wait} J1 .600")) {
            prop_assert!((0.0..13.).contains(&at.x) && (160.0..350.).contains(&(at.y * 25.)), "{at}");
        }
        prop_assert_eq!(game.score().bricks, before);
    }

    #[test]
    fn no_input_gets_the_player_into_a_wall(
        rows in prop::collection::vec(r"[.....#=H/\\]{9}", 7),
        words in prop::collection::vec("[LR]?[UD]?J?[1-5][0-9]", 30),
        is_platformer: bool,
    ) {
        let rows = Vec::from_iter(["....S...."].into_iter().chain(rows.iter().map(String::as_str)).chain(["#########"]));
        let map = level(if is_platformer { Mode::Platformer } else { Mode::TopDown }, &rows);
        let mut game = start(&map);
        let walls = tilewright::Collider::by_convention(&map);
        for word in words {
            play(&mut game, &word);
            let size = game.body().unwrap().size() * if is_platformer { 0.999 } else { 0.7 };
            prop_assert!(!walls.is_blocked(tilewright::Body::rect(game.position(), size)) && place(&game).y < 8.);
        }
    }
}

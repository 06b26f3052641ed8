//! Each sample is won by its recorded input, and not without the mechanics of its mode.

mod common;

use std::time::Duration;

use common::{inputs, play, start};
use tilewright::conventions::{COST, HIT_POINTS, LADDER, ONE_WAY, SOLID, TO_OBJECT};
use tilewright::{Map, Point, Shape, TileInfo, Wrap};
use tilewright_play::{Game, Input, SAMPLES, STEPS_PER_SECOND, Sample, Status};

fn recording(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/recordings/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn replayed(name: &str, change: impl FnOnce(&mut Map)) -> Game {
    let mut map = Sample::named(name).unwrap().map();
    change(&mut map);
    let mut game = start(&map);
    play(&mut game, &recording(name));
    game
}

fn each_tile(map: &mut Map, change: impl Fn(&mut TileInfo)) {
    for (id, _) in map.tilesets.clone().iter() {
        map.tilesets.get_mut(id).unwrap().tiles.values_mut().for_each(&change);
    }
}

/// Makes solid the tiles that have that property, or else makes them nothing.
fn without(name: &'static str, is_solid: bool) -> impl FnOnce(&mut Map) {
    move |map| {
        each_tile(map, |info| {
            info.properties.remove(name).into_iter().for_each(|_| info.properties.set(SOLID, is_solid))
        })
    }
}

#[test]
fn each_sample_is_won_by_its_recording() {
    for Sample { name, .. } in SAMPLES {
        let game = replayed(name, |_| {});
        assert_eq!(*game.status(), Status::Won, "{name}");
        assert_eq!(game.score().pickups.0, game.score().pickups.1);
    }
}

#[test]
fn the_same_input_gives_the_same_state_whatever_is_drawn() {
    for sample in SAMPLES {
        let (map, words) = (sample.map(), recording(sample.name));
        let (mut plain, mut shown) = (start(&map), start(&map));
        for (step, input) in inputs(&map, &words).into_iter().enumerate() {
            if step % 97 == 0 {
                shown.resize((300 + step as u32 % 900, 400).into());
                shown.scene(&shown.view());
                shown.preview(Some((3, 13).into()));
            }
            plain.step(input);
            shown.step(input);
            assert_eq!(plain.state(), shown.state());
        }
    }
}

#[test]
fn idling_or_holding_one_key_wins_nothing() {
    for sample in SAMPLES {
        let map = sample.map();
        let steps = inputs(&map, &recording(sample.name)).len().max(60 * STEPS_PER_SECOND as usize);
        for key in [".", "L", "R", "U", "D", "J"] {
            let mut game = start(&map);
            play(&mut game, &format!("{key}{steps}"));
            assert_ne!(*game.status(), Status::Won, "{} by {key}", sample.name);
        }
    }
}

#[test]
fn each_mechanic_is_needed() {
    let is_won = |game: Game| *game.status() == Status::Won;
    let flatten_slopes = |map: &mut Map| {
        each_tile(map, |info| {
            if info.collision_shapes().any(|shape| matches!(shape.shape, Shape::Polygon(_))) {
                info.set_collision_shapes(Vec::new());
                info.properties.set(SOLID, true);
            }
        })
    };
    assert!(!is_won(replayed("platformer", flatten_slopes)));
    assert!(!is_won(replayed("platformer", without(LADDER, false))));
    assert!(!is_won(replayed("platformer", without(ONE_WAY, true))));
    assert!(!is_won(replayed("platformer", without(ONE_WAY, false))));
    assert!(!is_won(replayed("maze", without(SOLID, false))));
    assert!(!is_won(replayed("island", without(COST, false))), "the bridge");
    assert!(!is_won(replayed("island", |map| map
        .objects_mut()
        .for_each(|ring| _ = ring.properties.remove(TO_OBJECT)))));
    assert!(!is_won(replayed("hex-world", |map| map.wrap = Wrap::NONE)));
    assert!(!is_won(replayed("bricks", without(HIT_POINTS, true))));

    let mut served = start(&Sample::named("bricks").unwrap().map());
    play(&mut served, &"J1 .600 ".repeat(12));
    assert_eq!(*served.status(), Status::Lost, "the paddle must move");
    let steps_across = |change: fn(&mut TileInfo)| {
        let mut map = Sample::named("hex-world").unwrap().map();
        each_tile(&mut map, change);
        let way = play(&mut start(&map), "@24,5 .3000");
        way.iter().position(|at| at == way.last().unwrap()).unwrap()
    };
    assert!(steps_across(|_| {}) > steps_across(|info| _ = info.properties.remove(COST)), "costs slow the way");
}

#[test]
fn motion_is_even_at_any_frame_rate() {
    let map = Sample::named("platformer").unwrap().map();
    for rate in [30, 60, 75, 144, 165, 240] {
        let (mut game, frame) = (start(&map), Duration::from_secs(1) / rate);
        let mut draw = || {
            game.advance(frame, Input { right: true, ..Input::default() });
            game.body().unwrap().center()
        };
        let shown: Vec<Point> = (0..rate * 6 / 10).map(|_| draw()).skip(rate as usize / 5).collect();
        for pair in shown.windows(2) {
            assert!((pair[1].x - pair[0].x - 7.5 * 16. / f64::from(rate)).abs() < 1e-3, "at {rate}: {pair:?}");
        }
    }
}

#[test]
fn a_tap_between_two_steps_is_not_lost() {
    let mut game = start(&Sample::named("platformer").unwrap().map());
    play(&mut game, ".30");
    game.advance(Duration::from_millis(1), Input { action: true, ..Input::default() });
    game.advance(Duration::from_millis(20), Input::default());
    assert!(game.is_airborne());
}

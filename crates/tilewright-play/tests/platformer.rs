//! How the platformer feels.

mod common;

use common::{level, place, play, start};
use tilewright::{Object, Point, Shape};
use tilewright_play::{Game, Knob, Mode};

fn game(rows: &[&str]) -> Game {
    let mut game = start(&level(Mode::Platformer, rows));
    play(&mut game, ".30");
    game
}

/// In cells, from where it was.
fn rise(game: &mut Game, words: &str) -> f64 {
    let before = place(game).y;
    before - play(game, words).iter().map(|at| at.y).fold(before, f64::min)
}

#[test]
fn a_jump_is_as_high_as_it_is_tuned_and_as_long_as_it_is_held() {
    let mut game = game(&[".S.", "###"]);
    assert!((rise(&mut game, "J120 .1") - 3.25).abs() < 0.01);
    let (tap, half) = (rise(&mut game, "J1 .120"), rise(&mut game, "J15 .120"));
    assert!(0.5 < tap && tap < 1.3 && tap + 0.7 < half && half < 3., "{tap} {half}");
    (game.tuning[Knob::JumpHeight], game.tuning[Knob::Gravity]) = (7., 20.);
    assert!((rise(&mut game, "U300") - 7.).abs() < 0.01);
    let jump = game.trail("".as_ref()).unwrap().jumps().last().unwrap();
    assert!((jump.from.y - jump.top.y - 7. * 16.).abs() < 0.2 && (jump.to.y - jump.from.y).abs() < 1e-6);
}

#[test]
fn a_jump_works_just_after_the_ledge_and_just_before_landing() {
    let after_the_ledge = |late: u32| {
        let mut game = game(&["S.........", "##........", "..........", "..........", ".........."]);
        while !game.is_airborne() {
            play(&mut game, "R1");
        }
        play(&mut game, &format!("R{late}"));
        rise(&mut game, "J40")
    };
    assert!(after_the_ledge(10) > 3. && after_the_ledge(14) == 0.);

    let before_landing = |early: usize| {
        let mut game = game(&[".S.", "###"]);
        let way = play(&mut game, "J60 .100");
        let landing = way.iter().position(|at| at == way.last().unwrap()).unwrap();
        play(&mut game, &format!("J60 .{} J{}", landing - 60 - early, early + 10));
        game.is_airborne()
    };
    assert!(before_landing(12) && !before_landing(18));
}

#[test]
fn slopes_neither_slow_nor_throw_nor_drag() {
    let mut game = game(&[r".../#\....", r"S./###\...", "##########"]);
    play(&mut game, "R20");
    for _ in 0..110 {
        let before = place(&game).x;
        let stride = play(&mut game, "R1")[0].x - before;
        assert!(!game.is_airborne() && stride > 0.49 * 7.5 / 120., "at {before}: {stride}");
    }
    assert!((place(&game).x - 8.3).abs() < 0.15, "{}", place(&game));
    let still = play(&mut game, "L40 .20 .100");
    assert!(still[70] == still[159] && still[159].y < 1.2);
}

#[test]
fn a_one_way_platform_holds_from_above_until_down_is_pressed() {
    let mut game = game(&["...", "===", "...", ".S.", "###"]);
    assert!(play(&mut game, "J100 .20")[119].y < 1.);
    assert!(play(&mut game, "D60")[59].y > 3.);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_walked_past() {
    let mut game = game(&["....", ".H##", ".H..", ".H..", ".H..", ".H..", "SH..", "####"]);
    assert!(play(&mut game, "R50")[49].x > 2.5 && place(&game).y > 6.);
    while place(&game).x > 2. {
        play(&mut game, "L1");
    }
    let hung = play(&mut game, ".20 U40 .60");
    assert!(hung[60] == hung[119] && hung[119].y < 5.5 && (hung[119].x - 1.5).abs() < 1e-9);
    play(&mut game, "U300 .30");
    assert!(!game.is_airborne() && (game.body().unwrap().y1 - 16.).abs() < 1e-6);
    assert!(play(&mut game, "D40 .20")[59].y < 3., "it climbs down, and does not fall");
    assert!(play(&mut game, "D200")[199].y > 6.);
    // Up grabs it in the air, Space lets go, and its rungs are no platforms.
    assert!(play(&mut game, "U60 J30 .200")[289].y > 6.);
}

#[test]
fn small_bumps_and_corners_are_forgiven() {
    let mut map = level(Mode::Platformer, &["......", "S.....", "######"]);
    let layer = map.add_object_layer("Collision");
    map.add_object(layer, Object::new(Shape::Rectangle, (32., 29.)).sized((16., 3.)));
    map.add_object(layer, Object::new(Shape::Rectangle, (64., 24.)).sized((16., 8.)));
    let stop = play(&mut start(&map), ".30 R200")[229].x;
    assert!(3.5 < stop && stop < 4., "{stop}");

    let mut map = level(Mode::Platformer, &["#..", "...", ".S.", "###"]);
    map.objects_mut().for_each(|start| start.position.x = 19.);
    let mut game = start(&map);
    play(&mut game, ".30");
    assert!(rise(&mut game, "J60") > 3.2);
}

#[test]
fn a_pit_or_a_hazard_sends_the_player_back_with_what_was_collected() {
    for floor in ["###...", "###^^#"] {
        let mut game = game(&["S.o...", floor, "......"]);
        let first: Point = place(&game);
        let way = play(&mut game, "R52 .300");
        assert!(way.iter().any(|at| at.x > 3.2), "{floor}");
        assert_eq!((place(&game), game.score().pickups), (first, (1, 1)));
    }
    assert_eq!(play(&mut game(&["S..", "###"]), "L100")[99].x, game(&["S..", "###"]).body().unwrap().width() / 32.);
    let mut lost = start(&level(Mode::Platformer, &["S..", "..."]));
    play(&mut lost, ".200");
    assert!(lost.notice().unwrap().contains("solid"));
}

//! `path`, and grids of numbers, from the command line.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use common::{PROGRAM, picture, run, stderr, workspace};
use tempfile::{TempDir, tempdir};
use tilewright::{Map, Object, Shape};

const LEVEL: &str = "0,3,0\n0,3,0\n0,0,-1\n";

/// With level.map and level.tmx, and twelve tiles of 80 px.
fn converted(numbers: &str) -> TempDir {
    let folder = tempdir().unwrap();
    image::RgbaImage::from_pixel(320, 240, [0, 0, 99, 255].into()).save(folder.path().join("tiles.png")).unwrap();
    fs::write(folder.path().join("level.map"), numbers).unwrap();
    stdout(run_in(&folder, "convert level.map level.tmx --tileset tiles.png --tile-size 80x80"));
    folder
}

fn run_in(folder: &TempDir, words: &str) -> Output {
    Command::new(PROGRAM).current_dir(folder).args(words.split_whitespace()).output().unwrap()
}

#[track_caller]
fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

fn shared(path: impl AsRef<Path>) -> PathBuf {
    workspace().with_file_name("shared").join(path)
}

#[test]
fn numbers_convert_to_a_map_and_back() {
    let folder = converted(&LEVEL.replace(',', " "));
    stdout(run_in(&folder, "convert level.tmx back.csv"));
    assert_eq!(fs::read_to_string(folder.path().join("back.csv")).unwrap(), LEVEL);
}

#[test]
fn a_path_is_printed_and_drawn() {
    let folder = converted(LEVEL);
    let path = |options| stdout(run_in(&folder, &format!("path level.tmx --from 0,0 --to 2,0 {options}")));
    assert_eq!(path(""), "2\n0,0\n1,0\n2,0\n");
    assert_eq!(path("--solid-tiles 3-11 --picture way.png"), "6\n0,0\n0,1\n0,2\n1,2\n2,2\n2,1\n2,0\n");
    assert!(path("--solid-tiles 3 --cut-corners").starts_with("4.8284\n"));
    let way = picture(&folder.path().join("way.png"));
    assert!(way[(120, 200)][0] > 99 && way[(120, 40)][0] == 0);
}

#[test]
fn a_path_goes_round_the_objects_of_a_collision_layer() {
    let folder = converted(LEVEL);
    let mut map = Map::open(folder.path().join("level.tmx")).unwrap();
    let layer = map.add_object_layer("Collisions");
    map.add_object(layer, Object::new(Shape::Rectangle, (75., 0.)).sized((90., 165.)));
    map.save(folder.path().join("level.tmx")).unwrap();
    assert!(stdout(run_in(&folder, "path level.tmx --from 0,0 --to 2,0")).starts_with("6\n"));
}

#[test]
fn trouble_is_named() {
    let folder = converted(LEVEL);
    fs::write(folder.path().join("ai.map"), "type octile\nheight 1\nwidth 3\nmap\n.@.\n").unwrap();
    fs::write(folder.path().join("ai.scen"), "version 1\n0\tai.map\t3\t1\t0\t0\t2\t0\t2\n").unwrap();
    for (words, status, message) in [
        ("path level.tmx --from 0,0 --to 1,0 --solid-tiles 3", 1, "cell 1,0 is blocked"),
        ("path level.tmx --from 0,0 --to 1,0 --solid-layer Nope", 2, "layer is called \"Nope\""),
        ("path level.tmx --from 0,0 --to 3,0", 1, "cell 3,0 is off the map"),
        ("path level.tmx --from 0,0 --to 1,0 --solid-property soild", 0, "nothing has the property \"soild\""),
        ("convert level.map out.tmx --tileset tiles.png --tile-size 800x80", 2, "tiles.png"),
        ("path ai.map --scenario ai.scen", 1, "ai.scen:2: no way joins"),
        (
            "convert level.map out.tmx --tileset tiles.png --tile-size 80x80 --size 3x4",
            1,
            "level.map:3:7: there are 3 rows",
        ),
        (
            "convert level.map out.tmx --tileset tiles.png --tile-size 160x240",
            1,
            "level.map:1:3: 3 is not in the tileset",
        ),
    ] {
        let output = run_in(&folder, words);
        assert!(output.status.code() == Some(status) && stderr(&output).contains(message), "{words}: {output:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_tutorials_level_converts() {
    let text = fs::read_to_string(shared("cases/text/lazy.map")).unwrap();
    let folder = converted(&text);
    stdout(run_in(&folder, "convert level.tmx back.csv"));
    let back = fs::read_to_string(folder.path().join("back.csv")).unwrap();
    let expected = Vec::from_iter(text.split_whitespace().map(str::parse::<u32>));
    assert_eq!(Vec::from_iter(back.split_terminator([',', '\n']).map(str::parse)), expected);
    assert_eq!((back.lines().count(), expected.len()), (12, 16 * 12));
}

#[test]
#[ignore = "needs ../shared"]
fn every_moving_ai_length_is_met() {
    for name in fs::read_to_string(shared("corpus/movingai.txt")).unwrap().lines() {
        let [map, scenario] =
            [name.into(), name.replace("/maps/", "/scenarios/") + ".scen"].map(|name| shared("corpus").join(name));
        let found = stdout(run("path --scenario", &[&scenario, &map]));
        let text = fs::read_to_string(&scenario).unwrap();
        let stated = Vec::from_iter(text.lines().skip(1).filter_map(|line| line.split_whitespace().last()));
        assert!(found.lines().count() == stated.len() && stated.len() > 100, "{name}");
        for (found, stated) in found.lines().zip(stated) {
            assert!((found.parse::<f64>().unwrap() - stated.parse::<f64>().unwrap()).abs() <= 0.01, "{name}: {found}");
        }
    }
}

#[test]
fn the_samples_are_written_out_but_never_over_other_work() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        assert_eq!(stdout(run_in(&folder, "samples new")).lines().count(), 5);
    }
    assert!(stdout(run_in(&folder, "path new/hex-world.tmx --from 1,7 --to 26,7")).contains("\n27,"));
    fs::write(folder.path().join("new/maze.tmx"), "mine").unwrap();
    assert_eq!(run_in(&folder, "samples new").status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("new/maze.tmx")).unwrap(), "mine");
}

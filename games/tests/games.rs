//! Each game in its real window, driven by xdotool.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tilewright::conventions::Role;
use tilewright::{Color, Map};

const MAGENTA: Color = Color::rgb(255, 0, 255);
/// Of each game's window. Its pixels end xwd's dump.
const WIDTH: usize = 800;
const HEIGHT: usize = 600;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn output(program: &str, words: &str) -> Vec<u8> {
    Command::new(program).args(words.split_whitespace()).output().expect("xdotool and xwd are installed").stdout
}

#[track_caller]
fn wait_for(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn each_game_is_under_150_lines() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin").read_dir().unwrap();
    let lengths =
        Vec::from_iter(sources.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().lines().count()));
    assert!(lengths.len() == 3 && lengths.iter().all(|&lines| lines < 150), "{lengths:?}");
}

#[test]
#[ignore = "needs an X display, a graphics adapter, xdotool and xwd"]
fn each_game_draws_its_sample_reloads_it_and_moves_the_hero() {
    for (program, title, sample) in [
        (env!("CARGO_BIN_EXE_maze"), "Maze", "maze"),
        (env!("CARGO_BIN_EXE_jumper"), "Jumper", "platformer"),
        (env!("CARGO_BIN_EXE_island"), "Island", "island"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.tmx");
        let mut map = Map::open(format!("../crates/tilewright-play/samples/{sample}.tmx")).unwrap();
        map.save(&path).unwrap();
        let _game = Running(Command::new(program).arg(&path).spawn().unwrap());
        let find = || String::from_utf8(output("xdotool", &format!("search --onlyvisible --name ^{title}"))).unwrap();
        wait_for(title, || !find().is_empty());
        let window = find();
        let picture = || output("xwd", &format!("-silent -id {window}"));
        let colors =
            |picture: Vec<u8>| std::collections::HashSet::<&[u8]>::from_iter(picture.rchunks(4).take(200_000)).len();
        wait_for("the level", || colors(picture()) > 8);

        // With only the hero left, on a plain ground, nothing but a key changes the picture.
        let start = map.actors(Role::Start).next().unwrap().object.id;
        map.objects_mut().for_each(|object| object.visible = object.id == start);
        map.visit_layers_mut(|layer| layer.visible = layer.objects().is_some());
        map.background = Some(MAGENTA);
        map.save(&path).unwrap();
        let is_ground = |pixel: &[u8]| pixel.starts_with(&[255, 0, 255]);
        let place_of_hero = || picture().rchunks(4).take(WIDTH * HEIGHT).position(|pixel| !is_ground(pixel));
        wait_for("the reload", || picture().rchunks(4).filter(|pixel| is_ground(pixel)).count() > 350_000);
        std::thread::sleep(Duration::from_secs(1));
        let before = place_of_hero().expect("the hero shows") % WIDTH;
        output("xdotool", &format!("windowfocus --sync {window} keydown Right"));
        wait_for("a step", || place_of_hero().is_some_and(|place| (place % WIDTH).abs_diff(before) > 16));
        output("xdotool", "keyup Right");
    }
}

//! The real window, driven by xdotool.
#![cfg(feature = "gui")]

mod common;

use std::fs;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tilewright::Map;

/// A display has only one, so the tests take turns.
static KEYBOARD: Mutex<()> = Mutex::new(());

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn xdotool(words: &str) -> String {
    let output = Command::new("xdotool").args(words.split_whitespace()).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).trim().into()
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
#[ignore = "needs an X display, a graphics adapter and xdotool"]
fn erasing_a_cell_and_saving_changes_one_line() {
    ["cpu", "gpu"].into_iter().for_each(erase_and_save);
}

fn erase_and_save(renderer: &str) {
    let (_turn, folder) = (KEYBOARD.lock(), tempfile::tempdir().unwrap());
    let (path, mut map) = (
        folder.path().join("driven.tmx"),
        Map::open(common::workspace().join("crates/tilewright-app/tests/village.tmx")).unwrap(),
    );
    map.layers.truncate(1);
    map.save(&path).unwrap();
    let before = fs::read_to_string(&path).unwrap();

    let editor = Running(
        Command::new(common::PROGRAM)
            .arg(&path)
            .args(["--renderer", renderer])
            .env("TILEWRIGHT_DATA", folder.path().join("data"))
            .spawn()
            .unwrap(),
    );
    let find = || xdotool(&format!("search --all --onlyvisible --pid {} --name driven", editor.0.id()));
    wait_for("the window", || !find().is_empty());
    let window = find();
    xdotool(&format!("windowfocus --sync {window} mousemove --sync --window {window} 500 400 sleep 0.5 key e click 1"));
    wait_for("the edit", || xdotool(&format!("getwindowname {window}")).contains('•'));
    xdotool("key ctrl+s");
    wait_for("the save", || fs::read_to_string(&path).unwrap() != before);

    let after = fs::read_to_string(&path).unwrap();
    assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
    assert_eq!(Map::open(&path).unwrap().tiles("Ground").unwrap().cells().count(), 32 * 22 - 1);
}

#[test]
#[ignore = "needs an X display, a graphics adapter and xdotool"]
fn a_sample_plays_alone_from_any_folder_until_escape() {
    let (_turn, folder) = (KEYBOARD.lock(), tempfile::tempdir().unwrap());
    let mut command = Command::new(common::PROGRAM);
    command
        .args(["play", "maze", "--mode", "tour", "--renderer", "gpu"])
        .current_dir(&folder)
        .env("HOME", folder.path())
        .env_remove("XDG_DATA_HOME");
    let mut game = Running(command.spawn().unwrap());
    let find = || xdotool(&format!("search --all --onlyvisible --pid {} --name maze", game.0.id()));
    wait_for("the window", || !find().is_empty());
    xdotool(&format!("windowfocus --sync {} sleep 0.5 key Escape", find()));
    wait_for("the end", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());
}

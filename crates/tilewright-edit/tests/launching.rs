//! Running a team's own game, and following a map that is not open for editing.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tilewright::{Map, Orientation, Project, ScreenPoint};
use tilewright_edit::{Document, Follower, Input, Waker, Workspace};

/// Nothing in it may be taken for a variable, a quote or a second argument.
const MAP: &str = "my \"%cellx\" $(level).tmx";

struct Team {
    workspace: Workspace,
    folder: TempDir,
}

#[track_caller]
fn until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(20), "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

impl Team {
    fn new(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut team = Self { workspace: Workspace::new(folder.path().join(".data"), Arc::new(|| {})), folder };
        Map::new(Orientation::Orthogonal, (16, 16), (10, 10)).save(team.at(MAP)).unwrap();
        team.write_project(arguments);
        team.workspace.add(Document::open(&team.at(MAP)).unwrap());
        team.workspace.handle(Input::Resize((200, 200).into()));
        team.workspace.handle(Input::Move(ScreenPoint::new(60., 90.)));
        team
    }

    fn write_project(&self, arguments: &str) {
        let off = r#"{"command": "other", "enabled": false}"#;
        let on = format!(
            r#"{{"arguments": {arguments:?}, "command": "sh", "enabled": true, "shortcut": "F9", "showOutput": true}}"#
        );
        fs::write(self.at("game.tiled-project"), format!(r#"{{"commands": [{off}, {on}], "folders": ["."]}}"#))
            .unwrap();
    }

    fn at(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn is_trusted(&self) -> bool {
        self.workspace.is_trusted(&self.workspace.plan_launch().unwrap().unwrap())
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.workspace.launch(self.workspace.plan_launch().unwrap().unwrap());
        until(|| {
            self.workspace.tend(Instant::now());
            is_done(self)
        });
    }
}

#[test]
#[cfg(unix)]
fn the_game_is_given_the_saved_map_and_the_pointer() {
    let mut team = Team::new(r#"tell.sh %mapfile "at %pointerx,%pointery" %cellx %celly 100%"#);
    fs::write(team.at("tell.sh"), r#"{ printf '%s\n' "$@"; grep -c Edited "$1"; } > part && mv part told"#).unwrap();
    team.workspace.editor_mut().unwrap().adjust("Class", |map| map.class = "Edited".into());
    team.run_until(|team| team.at("told").exists());
    let told = fs::read_to_string(team.at("told")).unwrap();
    assert_eq!(told, format!("{}\nat 40,70\n2\n4\n100%\n1\n", team.at(MAP).display()));
}

#[test]
#[cfg(unix)]
fn a_command_is_trusted_once_it_has_been_run_and_until_it_changes() {
    let mut team = Team::new(r#"-c "echo broken; exit 3""#);
    assert!(!team.is_trusted());
    team.run_until(|team| !team.workspace.messages.is_empty());
    assert!(team.workspace.messages[0].starts_with("sh failed (exit status: 3).\nbroken"));
    assert!(team.is_trusted());
    team.write_project("-c true");
    assert!(!team.is_trusted());
}

#[test]
fn only_a_command_that_is_wholly_the_users_is_trusted_when_it_is_saved() {
    let mut team = Team::new("old");
    let before = fs::read_to_string(team.at("game.tiled-project")).unwrap();
    let mut file = team.workspace.project_file().unwrap();
    file.game_command().arguments = "new".into();
    team.workspace.save_command(&file).unwrap();
    assert_eq!(fs::read_to_string(team.at("game.tiled-project")).unwrap(), before.replace("\"old", "\"new"));
    assert!(!team.is_trusted());

    fs::remove_file(team.at("game.tiled-project")).unwrap();
    assert_eq!(team.workspace.plan_launch(), Ok(None));
    let mut file = team.workspace.project_file().unwrap();
    file.game_command().program = "./no such game".into();
    team.workspace.save_command(&file).unwrap();
    assert!(team.is_trusted());
    assert_eq!(Project::open(&file.path).unwrap().commands, file.project.commands);
    team.run_until(|team| !team.workspace.messages.is_empty());
    assert!(team.workspace.messages[0].starts_with("no such game could not be run."));
}

#[test]
fn a_follower_reads_its_map_again_when_that_changes() {
    let (folder, waker): (_, Waker) = (tempfile::tempdir().unwrap(), Arc::new(|| {}));
    let (path, mut map) = (folder.path().join("level.tmx"), Map::new(Orientation::Orthogonal, (16, 16), (4, 4)));
    let mut missing = Follower::open(&path, &waker);
    until(|| missing.tend(Instant::now()).is_none() && missing.document().is_some_and(|read| read.is_err()));
    map.save(&path).unwrap();
    let mut follower = Follower::open(&path, &waker);
    for class in ["First", "The second"] {
        map.class = class.into();
        map.save(&path).unwrap();
        until(|| {
            follower.tend(Instant::now());
            follower.document().is_some_and(|read| read.unwrap().map().class == class)
        });
    }
}

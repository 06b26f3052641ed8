//! Merging, comparing and checking, with real git.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use common::{PROGRAM, fixture, picture, stderr};
use tempfile::TempDir;
use tilewright::{Map, Object};

const MAP: &str = "my levels/map.tmx";

struct Repository(TempDir);

impl Repository {
    /// With a map, its art and a file of TypeScript, on two branches.
    fn new() -> Self {
        let (repository, source) = (Self(tempfile::tempdir().unwrap()), fixture("good/flip-bits"));
        fs::create_dir(repository.0.path().join("my levels")).unwrap();
        for file in source.parent().unwrap().read_dir().unwrap().map(Result::unwrap) {
            fs::write(repository.0.path().join("my levels").join(file.file_name()), fs::read(file.path()).unwrap())
                .unwrap();
        }
        fs::write(repository.0.path().join("App.tsx"), "export const App = () => <p/>;").unwrap();
        repository.git("init --initial-branch main");
        assert!(repository.run(PROGRAM, &["git-setup"]).status.success());
        repository.commit(|map| _ = map.add_object_layer("Things"));
        repository.git("branch other");
        repository
    }

    fn run(&self, program: &str, words: &[&str]) -> Output {
        let mut command = Command::new(program);
        for name in ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"] {
            command.env(name, "test");
        }
        command.env("GIT_CONFIG_GLOBAL", "/dev/null").args(words).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn git(&self, words: &str) -> String {
        let output = self.run("git", &Vec::from_iter(words.split(' ')));
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    fn map(&self) -> Map {
        Map::open(self.0.path().join(MAP)).unwrap()
    }

    fn commit(&self, edit: impl FnOnce(&mut Map)) {
        let mut map = self.map();
        edit(&mut map);
        map.save(self.0.path().join(MAP)).unwrap();
        self.git("add --all");
        self.git("commit --message edit");
    }

    fn merge(&self, ours: impl FnOnce(&mut Map), theirs: impl FnOnce(&mut Map)) -> Output {
        self.git("switch other");
        self.commit(theirs);
        self.git("switch main");
        self.commit(ours);
        self.run("git", &["merge", "--no-edit", "other"])
    }
}

fn paint(x: i32, id: u32) -> impl Fn(&mut Map) {
    move |map| {
        let tile = map.tilesets.iter().next().unwrap().0.tile(id);
        map.layers[0].tiles_mut().unwrap().set((x, 0), tile);
        map.add_object("Things", Object::default().named(format!("Thing{id}")));
    }
}

fn id_at(map: &Map, x: i32) -> u32 {
    map.layers[0].tiles().unwrap().get((x, 0)).unwrap().id()
}

#[test]
fn branches_that_edit_one_row_and_add_objects_merge_cleanly() {
    let repository = Repository::new();
    let output = repository.merge(paint(0, 6), paint(1, 7));
    assert!(output.status.success(), "{}", stderr(&output));
    let map = repository.map();
    assert_eq!((id_at(&map, 0), id_at(&map, 1), map.warnings()), (6, 7, vec![]));
    assert_eq!(Vec::from_iter(map.objects().map(|object| map.label_of(object))), ["Thing6 1", "Thing7 2"]);
    let diff = repository.git("diff HEAD~1");
    assert!(diff.starts_with(MAP) && diff.ends_with("1 cell at 1,0\n  Thing7 2 added to Things\n"), "{diff}");
    assert!(repository.git("show --ext-diff other~1").contains("  Added\n"));

    let attributes = || fs::read_to_string(repository.0.path().join(".gitattributes")).unwrap();
    let before = attributes();
    assert!(
        repository.run(PROGRAM, &["git-setup"]).status.success() && attributes() == before && !before.contains("*.tsx")
    );
}

#[test]
fn a_conflict_stops_git_fails_the_check_and_is_settled() {
    let repository = Repository::new();
    let output = repository.merge(paint(0, 6), paint(0, 7));
    assert!(
        !output.status.success() && stderr(&output).contains("1 cell at 0,0, painted by both"),
        "{}",
        stderr(&output)
    );
    assert_eq!(id_at(&repository.map(), 0), 6);
    let check = repository.run(PROGRAM, &["check", ".", "--json"]);
    let problems: serde_json::Value = serde_json::from_slice(&check.stdout).unwrap();
    assert_eq!(
        (check.status.code(), &problems[0]["severity"], &problems[1]),
        (Some(1), &"error".into(), &serde_json::Value::Null)
    );
    assert!(stderr(&repository.run(PROGRAM, &["convert", MAP, "out.lua"])).contains("are settled"));
    assert!(repository.run(PROGRAM, &["settle", MAP, "theirs"]).status.success());
    assert_eq!((id_at(&repository.map(), 0), repository.run(PROGRAM, &["check", "."]).status.code()), (7, Some(0)));
}

#[test]
fn merge_and_diff_exit_as_diff_does_and_an_unchanged_side_gives_the_others_bytes() {
    let repository = Repository::new();
    let at = |name: &str| repository.0.path().join(name);
    fs::copy(at(MAP), at("base")).unwrap();
    repository.commit(paint(0, 6));
    let changed = fs::read_to_string(at(MAP)).unwrap().replace("<layer", "<!-- ours alone -->\n  <layer");
    fs::write(at("changed"), &changed).and_then(|()| fs::write(at("broken"), "<map")).unwrap();
    let code = |words: &[&str]| repository.run(PROGRAM, words).status.code().unwrap();
    for sides in [["base", "changed"], ["changed", "base"]] {
        assert_eq!(code(&["merge", "base", sides[0], sides[1], "-o", "out", "--path", MAP]), 0);
        assert_eq!(fs::read_to_string(at("out")).unwrap(), changed);
    }
    assert_eq!([code(&["merge", "base", "changed", "broken"]), code(&["diff", "broken", MAP])], [2, 2]);
    assert_eq!(fs::read_to_string(at("changed")).unwrap(), changed);
    assert_eq!([code(&["diff", "changed", MAP]), code(&["diff", "base", MAP, "--picture", "diff.png"])], [0, 1]);
    let marked = picture(Path::new(&at("diff.png"))).pixels().filter(|pixel| pixel.0 == [255, 40, 200, 255]).count();
    assert!(marked > 20, "{marked}");
}

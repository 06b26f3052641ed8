//! What the tests of this crate share.
#![allow(dead_code, reason = "each test file uses some of it")]

pub(crate) mod levels;

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use tilewright::{Disk, Files, Loader, Map};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The map of a case such as `"good/flip-bits"`.
pub(crate) fn fixture(case: &str) -> PathBuf {
    let xml = workspace().join("fixtures").join(case).join("map.tmx");
    if xml.exists() { xml } else { xml.with_extension("tmj") }
}

/// Every file below `folder` that has one of those extensions.
pub(crate) fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut paths = Disk.list(folder).unwrap();
    paths.sort();
    let find = |path: PathBuf| match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => files_in(&path, extensions),
        Some(extension) if extensions.contains(&extension) => vec![path],
        _ => Vec::new(),
    };
    paths.into_iter().flat_map(find).collect()
}

pub(crate) fn corpus() -> PathBuf {
    workspace().parent().unwrap().join("shared/corpus")
}

pub(crate) fn corpus_maps() -> Vec<PathBuf> {
    fs::read_to_string(corpus().join("maps.txt")).unwrap().lines().map(|name| corpus().join(name)).collect()
}

/// The disk, with one file replaced or added.
pub(crate) struct Overlay(pub(crate) PathBuf, pub(crate) Vec<u8>);

impl Files for Overlay {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        if path == self.0 { Ok(self.1.clone()) } else { Disk.read(path) }
    }

    fn list(&self, folder: &Path) -> std::io::Result<Vec<PathBuf>> {
        Disk.list(folder)
    }
}

/// The map as it would open after a save to `path`, which is not touched.
pub(crate) fn reopened(map: &Map, path: &Path) -> Map {
    Loader::new(Overlay(path.into(), map.to_bytes(path).unwrap())).map(path).unwrap()
}

/// The map that `text` holds, as if it lay beside a sheet of 4x2 tiles of 16 px called tiles.png.
pub(crate) fn parse(name: &str, text: &str) -> tilewright::Result<Map> {
    let path = fixture("good/flip-bits").with_file_name(name);
    Loader::new(Overlay(path.clone(), text.into())).map(path)
}

/// What a save to its own file would write.
pub(crate) fn saved(map: &Map) -> String {
    String::from_utf8(map.to_bytes(map.path().unwrap()).unwrap()).unwrap()
}

/// A scratch folder with those files in it.
pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

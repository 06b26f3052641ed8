//! What the tests of the program share.
#![allow(dead_code, reason = "each test file uses some of it")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbaImage;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_tilewright");

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The map of a case such as `"good/flip-bits"`.
pub(crate) fn fixture(case: &str) -> PathBuf {
    let xml = workspace().join("fixtures").join(case).join("map.tmx");
    if xml.exists() { xml } else { xml.with_extension("tmj") }
}

pub(crate) fn cases(kind: &str) -> Vec<String> {
    let folders = workspace().join("fixtures").join(kind).read_dir().unwrap();
    folders.map(|entry| format!("{kind}/{}", entry.unwrap().file_name().display())).collect()
}

pub(crate) fn run(words: &str, files: &[&Path]) -> Output {
    Command::new(PROGRAM).args(words.split_whitespace()).args(files).output().unwrap()
}

pub(crate) fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

#[track_caller]
pub(crate) fn render(options: &str, map: &Path) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let output = run(&format!("render {options}"), &[map, &folder.path().join("out.png")]);
    assert!(output.status.success(), "{}", stderr(&output));
    picture(&folder.path().join("out.png"))
}

pub(crate) fn picture(path: &Path) -> RgbaImage {
    let mut reader = image::ImageReader::open(path).unwrap();
    reader.no_limits();
    reader.decode().unwrap().into_rgba8()
}

/// The share of pixels in which some premultiplied channel differs by more than `levels`.
pub(crate) fn share_off(ours: &RgbaImage, theirs: &RgbaImage, levels: u32) -> f64 {
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let premultiply =
        |&[r, g, b, a]: &[u8; 4]| [r, g, b, 255].map(|channel| (u32::from(channel) * u32::from(a) + 127) / 255);
    let is_off = |(a, b): &(&[u8; 4], &[u8; 4])| {
        a != b && premultiply(a).into_iter().zip(premultiply(b)).any(|(a, b)| a.abs_diff(b) > levels)
    };
    let rows =
        ours.chunks(ours.width() as usize * 4).zip(theirs.chunks(ours.width() as usize * 4)).filter(|(a, b)| a != b);
    let off = rows.flat_map(|(a, b)| a.as_chunks().0.iter().zip(b.as_chunks().0)).filter(is_off).count();
    off as f64 / (ours.len() / 4) as f64
}

//! Real maps on the GPU, beside the CPU's pictures of them.

mod common;

use std::path::{Path, PathBuf};
use std::time::Duration;

use common::{compare, renderer};
use tilewright::{Affine, Map, Rect, Scene, View};

/// The side of the squares that a map is compared in at 100%.
const SQUARE: u32 = 2048;

fn is_scaled_or_turned(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    !matches!([a, b, c, d], [1., 0., 0., 1.] | [0., 1., 1., 0.])
}

/// All of the map at 100%, and its middle enlarged and from three distances.
fn views(bounds: Rect) -> impl Iterator<Item = View> {
    let cuts = |length: f64| {
        (0..length as u32).step_by(SQUARE as usize).map(move |from| (f64::from(from), SQUARE.min(length as u32 - from)))
    };
    let squares = cuts(bounds.height()).flat_map(move |(y, height)| {
        cuts(bounds.width()).map(move |(x, width)| View::new(bounds.origin() + (x, y), (width, height)))
    });
    squares.chain([3., 0.7, 0.3, 0.06].map(|zoom| {
        let size = (bounds.size() * zoom).ceil().clamp((1., 1.).into(), (400., 400.).into());
        common::view(bounds.center(), zoom, (size.width as u32, size.height as u32))
    }))
}

/// It prints the worst of each measure.
fn compare_all(paths: &[PathBuf]) {
    let (mut renderer, mut faults, mut worst) = (renderer(), Vec::new(), std::collections::BTreeMap::new());
    for path in paths {
        let map = Map::open(path).unwrap();
        let scene = Scene::new(&map, Duration::from_millis(700)).without_parallax();
        for (zoom, view) in views(map.picture_bounds()).map(|view| (view.zoom(), view)) {
            let is_plain = || !scene.quads(&view).iter().any(|quad| is_scaled_or_turned(quad.transform));
            let found = compare(&mut renderer, &scene, &view);
            let (measure, value, allowed) = match zoom {
                1. if is_plain() => ("worst level", found.worst.into(), 3.),
                1.0.. => ("share of pixels over 3 levels", found.off, 0.002),
                // The smallest pictures are a few pixels, all of which are edges.
                _ => ("mean level", found.mean, if view.size.area() < 1000 { 6. } else { 2. }),
            };
            let entry = worst.entry(format!("{measure} at {zoom}")).or_insert(0.);
            *entry = value.max(*entry);
            faults.extend((value > allowed).then(|| format!("{} at {zoom}: {found:?}", path.display())));
        }
    }
    println!("{} maps: {worst:#?}", paths.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_fixture_looks_as_on_the_cpu() {
    let folders = workspace().join("fixtures/good").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps = folders
        .map(|folder| ["map.tmx", "map.tmj"].map(|name| folder.join(name)).into_iter().find(|path| path.exists()));
    compare_all(&Vec::from_iter(maps.map(Option::unwrap)));
}

#[test]
#[ignore = "needs a graphics adapter and ../shared"]
fn the_corpus_looks_as_on_the_cpu() {
    let list = workspace().with_file_name("shared").join("corpus/maps.txt");
    let paths = Vec::from_iter(std::fs::read_to_string(&list).unwrap().lines().map(|name| list.with_file_name(name)));
    assert!(paths.len() > 200);
    compare_all(&paths);
}

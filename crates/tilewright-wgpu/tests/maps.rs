//! Real maps on the GPU, beside the CPU's pictures of them.

mod common;

use std::path::{Path, PathBuf};
use std::time::Duration;

use common::{compare, renderer};
use tilewright::{Affine, Map, Scene, View};

/// The side of the largest picture at 100%. Of a larger map, that is the middle.
const LARGEST: f64 = 2048.;

fn is_scaled_or_turned(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    !matches!([a, b, c, d], [1., 0., 0., 1.] | [0., 1., 1., 0.])
}

/// Each map at 100%, enlarged, and from three distances. It prints the worst of each.
fn compare_all(paths: &[PathBuf]) {
    let (mut renderer, mut faults, mut worst) = (renderer(), Vec::new(), std::collections::BTreeMap::new());
    for path in paths {
        let map = Map::open(path).unwrap();
        let (scene, bounds) = (Scene::new(&map, Duration::from_millis(700)), map.picture_bounds());
        // A picture of a few pixels is all rim, where the two round differently.
        for zoom in [1., 3., 0.7, 0.3, 0.06].into_iter().filter(|&zoom| zoom > 0.5 || bounds.size().min_side() * zoom >= 64.) {
            let largest = if zoom == 1. { LARGEST } else { 400. };
            let size = (bounds.size() * zoom).ceil().clamp((1., 1.).into(), (largest, largest).into());
            let view = common::view(bounds.center(), zoom, (size.width as u32, size.height as u32));
            let view = View { origin: if zoom >= 1. { view.origin.floor() } else { view.origin }, ..view };
            let at_full_size = Affine::scale(zoom.recip());
            let is_plain = !scene.quads(&view).iter().any(|quad| is_scaled_or_turned(at_full_size * quad.transform));
            let found = compare(&mut renderer, &scene, &view);
            let (measure, value, allowed) = match zoom {
                1. if is_plain => ("worst level", found.worst.into(), 3.),
                1.0.. => ("share of pixels over 3 levels", found.off, 0.002),
                _ => ("mean level", found.mean, 6.),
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

//! Our pictures beside Tiled 1.12.2's.

mod common;

use common::{cases, fixture, picture, render, share_off, workspace};

#[test]
fn each_fixture_looks_as_in_tiled() {
    for case in cases("good") {
        let expected = picture(&fixture(&case).with_file_name("expected.png"));
        assert_eq!(share_off(&render("--hide-shapes", &fixture(&case)), &expected, 3), 0., "{case}");
    }
    let world = fixture("good/world-patterns").with_file_name("all.world");
    assert_eq!(share_off(&render("", &world), &picture(&world.with_file_name("expected-world.png")), 3), 0.);
}

#[test]
#[ignore = "needs ../shared"]
fn the_corpus_looks_as_in_tiled() {
    // Each with the share of its pixels that may be off by more than 8 levels.
    let known = [
        ("isometric/finite_diamond.tmx", 0.002, "an object on a half pixel"),
        ("formats/example-isometric.tmx", 0.009, "cells of odd width, and so on half pixels"),
        ("data/formosa.json", 0.003, "tile objects of no size, which Tiled leaves out"),
        ("test_hexagonal_tile_60x60x30.tmx", 0.0001, "the rims of turned tiles"),
        ("tiled_maps/test_objects.json", 0.0001, "the rims of turned objects"),
    ];
    let shared = workspace().parent().unwrap().join("shared");
    let mut compared = 0;
    for name in std::fs::read_to_string(shared.join("corpus/maps.txt")).unwrap().lines() {
        let expected = shared.join("pictures").join(format!("{name}.webp"));
        if expected.exists() {
            let (levels, allowed) =
                known.iter().find(|known| name.ends_with(known.0)).map_or((3, 0.), |known| (8, known.1));
            let off =
                share_off(&render("--hide-shapes", &shared.join("corpus").join(name)), &picture(&expected), levels);
            assert!(off <= allowed, "{name}: {off}");
            compared += 1;
        }
    }
    assert!(compared > 150);
}

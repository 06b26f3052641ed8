//! The commands, run as a user runs them.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{cases, fixture, picture, render, run, stderr, workspace};
use serde_json::json;
use tempfile::{TempDir, tempdir};
use tilewright::{Bitmap, Color, Content, Frame, Image, ImageLayer, Layer, Map, Object, Orientation, Shape, Tileset};

/// A row of 8x4 px cells with one thing in each: tiles in "Top", "Inner" (of "Group") and "Secret", tile objects
/// "Chest" and "Key", an image, and a shape. The first tile turns from red to blue after 100 ms.
fn one_of_each() -> (TempDir, PathBuf) {
    let art = |width| {
        Image::embed(Bitmap::from_fn(
            (width, 4),
            |x, _| if x < 8 { Color::rgb(255, 0, 0) } else { Color::rgb(0, 0, 255) },
        ))
    };
    let mut map = Map::new(Orientation::Orthogonal, (8, 4), (8, 1));
    let tiles = map.tilesets.add(Tileset::from_sheet("Art", art(16), (8, 4)));
    map.tilesets.get_mut(tiles).unwrap().tile_mut(0).animation =
        [0, 1].map(|tile| Frame { tile, milliseconds: 100 }).into();
    for (x, name) in (0..).zip(["Top", "Inner", "Secret"]) {
        map.add_tile_layer(name).set((x, 0), tiles.tile(0));
    }
    map.layers[2].visible = false;
    let inner = map.layers.remove(1);
    map.add_layer(Layer::new("Group", Content::Group(vec![inner])));
    let things = map.add_object_layer("Things");
    map.add_object(things, Object::new(Shape::Tile(tiles.tile(0)), (24., 4.)).named("Chest"));
    map.add_object(things, Object::new(Shape::Tile(tiles.tile(0)), (32., 4.)).named("Key"));
    map.add_object(things, Object::new(Shape::Rectangle, (52., 0.)).sized((9., 4.)));
    map.add_layer(Layer::new("Sky", Content::Image(ImageLayer { image: Some(art(8)), ..ImageLayer::default() })))
        .offset
        .x = 40.;
    let folder = tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    map.save(&path).unwrap();
    (folder, path)
}

#[test]
fn the_filters_choose_what_is_drawn() {
    let (_folder, map) = one_of_each();
    for (options, expected) in [
        ("", "##.####"),
        ("--ignore-visibility", "#######"),
        ("--hide-layer group --hide-layer SKY", "#..##.#"),
        ("--show-layer group --show-layer secret", ".#....."),
        ("--show-layer inner", ".#....."),
        ("--hide-tile-layers", "...####"),
        ("--hide-object-layers --hide-image-layers", "##....."),
        ("--hide-object chest", "##..###"),
        ("--show-object chest", "##.#.#."),
        ("--hide-shapes", "##.###."),
    ] {
        let picture = render(options, &map);
        assert_eq!(
            String::from_iter((0..7).map(|x| if picture.get_pixel(x * 8 + 6, 2)[3] > 0 { '#' } else { '.' })),
            expected,
            "{options}"
        );
    }
}

#[test]
fn the_options_choose_the_size() {
    let (_folder, map) = one_of_each();
    for (options, size) in [
        ("-s 1.5", (96, 6)),
        ("--scale 3 -t 2", (16, 2)),
        ("--tilesize 2 --size 48", (48, 3)),
        ("--size 1000", (64, 4)),
        ("--size 4 -a --no-smoothing", (4, 1)),
        ("--region -2,0,10,3 --scale 2", (20, 6)),
    ] {
        assert_eq!(render(options, &map).dimensions(), size, "{options}");
    }
    let part = render("--region -2,0,10,3", &map);
    assert_eq!([part.get_pixel(1, 0).0, part.get_pixel(2, 0).0], [[0; 4], [255, 0, 0, 255]]);
}

#[test]
fn frames_advance_the_animations() {
    let (folder, map) = one_of_each();
    assert!(
        run("render --frames 3 --advance-animations 50 --frame-duration 80", &[&map, &folder.path().join("a.b.png")])
            .status
            .success()
    );
    let blues = [0, 1, 2].map(|frame| picture(&folder.path().join(format!("a.b{frame}.png"))).get_pixel(0, 0)[2]);
    assert_eq!(blues, [0, 255, 0]);
}

#[test]
fn info_counts_cells_and_objects() {
    let (_folder, map) = one_of_each();
    let expected = "\
Grid: orthogonal, 8x1 cells of 8x4 px
Tilesets:
  Art: 2 tiles of 8x4 px from an embedded image
Layers, from the bottom:
  Top: 1 filled cell
  Secret: 1 filled cell (hidden)
  Group: a group of 1 layer
    Inner: 1 filled cell
  Things: 3 objects
  Sky: an embedded image
";
    assert_eq!(String::from_utf8(run("info", &[&map]).stdout).unwrap(), expected);
    let info: serde_json::Value = serde_json::from_slice(&run("info --json", &[&map]).stdout).unwrap();
    assert_eq!(
        [&info["grid"]["width"], &info["layers"][2]["layers"][0]["cells"], &info["layers"][3]["objects"]],
        [&json!(8), &json!(1), &json!(3)]
    );
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let folder = tempdir().unwrap();
    let (mut map, path) = (Map::new(Orientation::Orthogonal, (1, 1), (1, 1)), folder.path().join("a.tmj"));
    map.add_object_layer("\x1b[2J\nfake");
    map.save(&path).unwrap();
    assert!(String::from_utf8(run("info", &[&path]).stdout).unwrap().contains("  \\u{1b}[2J\\nfake: 0 objects"));
}

#[test]
fn convert_follows_the_extension_and_the_encoding() {
    let (folder, original) = (tempdir().unwrap(), fixture("good/template-own-tileset"));
    for (encoding, name, sign) in [
        ("zstd", "a.tmj", "\"compression\": \"zstd\""),
        ("gzip", "a.TMX", "compression=\"gzip\""),
        ("zlib", "b.json", "\"compression\": \"zlib\""),
        ("base64", "b.tmx", "<data encoding=\"base64\">"),
        ("csv", "c.tmj", "1,1,1,1,1,\n"),
    ] {
        let path = folder.path().join(name);
        assert_eq!(stderr(&run(&format!("convert --encoding {encoding}"), &[&original, &path])), "");
        assert!(fs::read_to_string(&path).unwrap().contains(sign), "{name}");
        assert_eq!(Map::open(&path).unwrap(), Map::open(&original).unwrap());
    }
    assert!(
        run("convert", &[&original.with_file_name("props.tsx"), &folder.path().join("props.tsj")]).status.success()
    );
    assert_eq!(Tileset::open(folder.path().join("props.tsj")).unwrap().name, "props");
}

#[test]
fn a_bad_call_exits_2_and_writes_nothing() {
    let (folder, map) = one_of_each();
    let (before, png) = (fs::read(&map).unwrap(), folder.path().join("a.png"));
    for (words, files) in [
        ("render", &[&*map][..]),
        ("render", &[&map, &map]),
        ("render --scale 0", &[&map, &png]),
        ("render --region 1,2,3", &[&map, &png]),
        ("convert", &[&map, &png]),
        ("convert --encoding rar", &[&map, &map]),
        ("info --wrong", &[&map]),
        ("rendre", &[&map, &png]),
    ] {
        assert_eq!(run(words, files).status.code(), Some(2), "{words} {files:?}");
    }
    assert!(!png.exists() && fs::read(&map).unwrap() == before);
}

#[test]
fn a_bad_file_exits_1_or_warns_and_draws_placeholders() {
    let opens = [
        "animation-frame-missing",
        "corrupt-image",
        "gid-below-first-tileset",
        "gid-outside-tilesets",
        "missing-image",
        "missing-template",
        "missing-tileset",
    ];
    for case in cases("bad") {
        let (folder, does_open) = (tempdir().unwrap(), opens.iter().any(|name| case.ends_with(name)));
        let png = folder.path().join("out.png");
        let output = run("render", &[&fixture(&case), &png]);
        assert_eq!((output.status.code(), png.exists()), (Some(i32::from(!does_open)), does_open), "{case}");
        let message = stderr(&output);
        assert!(
            message.starts_with(if does_open { "warning: " } else { "error: " })
                && message.contains(&case["bad/".len()..]),
            "{message}"
        );
        if does_open && !case.ends_with("template") {
            assert!(picture(&png).pixels().any(|pixel| pixel.0 == [255, 0, 0, 255]), "{case}");
        }
    }
    assert!(stderr(&run("render", &[&fixture("bad/far-apart-chunks"), Path::new("out.png")])).contains("--size"));
    assert_eq!(render("--size 64", &fixture("bad/far-apart-chunks")).dimensions(), (64, 64));
    assert_eq!(run("info", &[&workspace().join("no such map.tmx")]).status.code(), Some(1));
}

#[test]
fn art_may_be_in_any_of_five_formats() {
    let folder = tempdir().unwrap();
    let text = fs::read_to_string(fixture("good/csv-crlf-bom")).unwrap();
    for extension in ["png", "jpg", "gif", "bmp", "webp"] {
        image::RgbImage::from_pixel(64, 32, [0, 0, 250].into())
            .save(folder.path().join(format!("tiles.{extension}")))
            .unwrap();
        fs::write(folder.path().join("map.tmx"), text.replace("tiles.png", &format!("tiles.{extension}"))).unwrap();
        let [red, _, blue, alpha] = render("", &folder.path().join("map.tmx")).get_pixel(3, 3).0;
        assert!(red < 5 && blue > 245 && alpha == 255, "{extension}");
    }
}

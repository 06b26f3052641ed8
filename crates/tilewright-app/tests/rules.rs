//! `automap`, and LDtk's projects, from the command line.

mod common;

use std::fs;
use std::path::Path;

use common::{picture, render, run, share_off, stderr, workspace};
use image::RgbaImage;
use serde_json::Value;
use tilewright::{Image, Ldtk, Map, Orientation, Tileset, World};

const JUST_TILES: &str = "--hide-shapes --hide-object-layers --hide-image-layers";

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The tiles of a level as LDtk's manual says to draw them, straight from its JSON.
fn drawn_from_json(level: &Value, project: &Path) -> RgbaImage {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let int = |value: &Value| value.as_i64().unwrap();
    let level = &level["externalRelPath"].as_str().map_or(level.clone(), |file| read(&project.with_file_name(file)));
    let (width, height) = (int(&level["pxWid"]), int(&level["pxHei"]));
    let mut pixels = vec![[0f64; 4]; (width * height) as usize];
    for layer in list(&level["layerInstances"]).iter().rev() {
        let Some(sheet) = layer["__tilesetRelPath"].as_str() else { continue };
        let (sheet, side) = (Image::open(project.with_file_name(sheet)).unwrap(), int(&layer["__gridSize"]));
        for tile in [list(&layer["autoLayerTiles"]), list(&layer["gridTiles"])].concat() {
            let opacity = layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap_or(1.);
            let ([left, top], flips) = ([0, 1].map(|axis| int(&tile["src"][axis])), int(&tile["f"]));
            let at = [
                int(&tile["px"][0]) + int(&layer["__pxTotalOffsetX"]),
                int(&tile["px"][1]) + int(&layer["__pxTotalOffsetY"]),
            ];
            let places = (0..side * side).map(|index| (index % side, index / side));
            for (x, y) in
                places.filter(|(x, y)| (0..width).contains(&(at[0] + x)) && (0..height).contains(&(at[1] + y)))
            {
                let [u, v] =
                    [(x, 1), (y, 2)].map(|(along, bit)| if flips & bit == 0 { along } else { side - 1 - along });
                let [r, g, b, a] = sheet.bitmap().unwrap().pixels()
                    [((top + v) * i64::from(sheet.size().width) + left + u) as usize]
                    .map(f64::from);
                let (alpha, under) = (a / 255. * opacity, &mut pixels[((at[1] + y) * width + at[0] + x) as usize]);
                *under =
                    std::array::from_fn(|channel| [r, g, b, 255.][channel] * alpha + under[channel] * (1. - alpha));
            }
        }
    }
    let straight =
        |[r, g, b, a]: [f64; 4]| [r * 255. / a, g * 255. / a, b * 255. / a, a].map(|channel| channel.round() as u8);
    RgbaImage::from_vec(width as u32, height as u32, pixels.into_iter().flat_map(straight).collect()).unwrap()
}

/// Returns how many levels it has.
fn assert_draws_its_tiles(project: &Path) -> usize {
    let (json, folder) = (read(project), tempfile::tempdir().unwrap());
    let output = run("convert", &[project, &folder.path().join("out/game.world")]);
    assert!(output.status.success(), "{}", stderr(&output));
    let worlds = json["worlds"].as_array().into_iter().flatten().chain([&json]);
    let levels = Vec::from_iter(worlds.flat_map(|world| world["levels"].as_array().unwrap()));
    for (level, own) in levels.iter().zip(Ldtk::open(project).unwrap().levels) {
        let (expected, size) = (drawn_from_json(level, project), own.bounds.size());
        let converted = folder.path().join(format!("out/game/{}.tmx", own.name));
        for (options, file) in [
            (format!("--level {}", own.name), project),
            (format!("--region 0,0,{},{}", size.width, size.height), &converted),
        ] {
            assert_eq!(
                share_off(&render(&format!("{JUST_TILES} {options}"), file), &expected, 3),
                0.,
                "{} {options}",
                file.display()
            );
        }
    }
    levels.len()
}

#[test]
fn a_project_converts_and_is_drawn_whole_or_by_level() {
    let (game, folder) = (workspace().join("fixtures/ldtk/game.ldtk"), tempfile::tempdir().unwrap());
    let (out, png) = (folder.path().join("game.world"), folder.path().join("out.png"));
    assert!(stderr(&run("convert", &[&game, &out])).contains("not carried: the limits on fields"));
    assert_eq!(World::open(&out).unwrap().maps.len(), 2);
    assert_eq!(assert_draws_its_tiles(&game), 2);
    assert!(run("render", &[&game, &png]).status.success() && picture(&png).dimensions() == (88, 32));
    assert!(stderr(&run("render --level Attic", &[&game, &png])).contains("there are Hall, Vault"));
    assert_eq!(run("convert", &[&game, &game]).status.code(), Some(2));
}

#[test]
#[ignore = "needs ../shared"]
fn every_level_of_the_corpus_draws_the_tiles_that_ldtk_stored() {
    let corpus = workspace().with_file_name("shared/corpus");
    let projects = fs::read_to_string(corpus.join("ldtk.txt")).unwrap();
    assert_eq!(projects.lines().map(|name| assert_draws_its_tiles(&corpus.join(name))).sum::<usize>(), 101);
}

#[test]
fn automap_runs_a_list_of_rules_and_spares_them() {
    let folder = tempfile::tempdir().unwrap();
    let [level, rules, list, out] =
        ["level.tmx", "rules.tmx", "rules.txt", "out.tmx"].map(|name| folder.path().join(name));
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (4, 4));
    let sheet = Image::open(workspace().join("fixtures/good/flip-bits/tiles.png")).unwrap();
    let tiles = map.tilesets.add(Tileset::from_sheet("Tiles", sheet, (16, 16)));
    let mut rule_map = map.clone();
    map.add_tile_layer("Ground").set((2, 3), tiles.tile(1));
    rule_map.add_tile_layer("input_Ground").set((0, 1), tiles.tile(1));
    rule_map.add_tile_layer("output_Plants").set((0, 0), tiles.tile(5));
    map.save(&level).and(rule_map.save(&rules)).unwrap();
    fs::write(&list, "# Plants\r\nrules.tmx\r\n").unwrap();

    assert!(run("automap", &[&level, &list, "-o".as_ref(), &out]).status.success());
    assert_eq!(
        Vec::from_iter(Map::open(&out).unwrap().tiles("Plants").unwrap().iter()),
        [((2, 2).into(), tiles.tile(5))]
    );
    assert!(stderr(&run("automap", &[&level, &list, "-o".as_ref(), &rules])).contains("one of the rules' own files"));
}

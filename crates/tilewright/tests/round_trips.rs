//! Whatever is done to whatever file, it opens again as the same model.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Overlay, corpus, corpus_maps, files_in, reopened, workspace};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tilewright::{
    Asset, CellRect, Color, Content, Encoding, Flips, Frame, Layer, Loader, Map, Object, Point, Properties, Shape,
    Text, Value, WangColor, WangKind, WangSet, WangTile, Warning,
};

const TILED_FILES: &[&str] = &["tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "world", "tiled-project"];

fn good_files() -> Vec<PathBuf> {
    files_in(&workspace().join("fixtures/good"), TILED_FILES)
}

fn corpus_files() -> Vec<PathBuf> {
    // One file only exports a project's types.
    files_in(&corpus(), TILED_FILES).into_iter().filter(|path| !path.ends_with("propertytypes.json")).collect()
}

fn other_syntax(path: &Path) -> PathBuf {
    path.with_extension(if fs::read(path).unwrap().trim_ascii_start().starts_with(b"{") { "xml" } else { "json" })
}

fn reopen(asset: &Asset, path: &Path) -> Asset {
    let mut asset = Loader::new(Overlay(path.into(), asset.to_bytes(path).unwrap())).asset(path).unwrap();
    match &mut asset {
        Asset::Tileset(tileset) => tileset.path = None,
        Asset::Template(template) => template.path.clear(),
        _ => {}
    }
    asset
}

/// Returns what a conversion reported as lost.
fn check_file(path: &Path) -> Vec<Warning> {
    let asset = Loader::default().asset(path).unwrap();
    assert!(asset.to_bytes(path).unwrap() == fs::read(path).unwrap(), "{path:?} changed with no edit");
    let original = reopen(&asset, path);

    let elsewhere = common::folder(&[]);
    let moved = elsewhere.path().join(path.file_name().unwrap());
    assert!(
        asset.save(&moved).unwrap().iter().all(|warning| matches!(warning, Warning::MemberTypesGuessed { .. })),
        "{path:?}"
    );
    if matches!(asset, Asset::World(_)) {
        return Vec::new();
    }
    assert!(reopen(&Loader::default().asset(&moved).unwrap(), path) == original, "{path:?} changed in another folder");
    if matches!(asset, Asset::Project(_)) {
        return Vec::new();
    }
    let reported = asset.save(other_syntax(&moved)).unwrap();
    if !reported.iter().any(|warning| matches!(warning, Warning::MemberTypeLost { .. })) {
        let there = reopen(&asset, &other_syntax(path));
        assert!(there == original && reopen(&there, path) == original, "{path:?} changed in conversion");
    }
    reported
}

#[test]
fn fixtures_save_unchanged_move_and_convert() {
    let reported = Vec::from_iter(good_files().iter().flat_map(|path| check_file(path)));
    assert_eq!(reported.len(), 1, "only the member of properties-multiline-class-list: {reported:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_corpus_saves_unchanged_moves_and_converts() {
    let files = corpus_files();
    assert!(files.len() > 300);
    for path in files {
        for warning in check_file(&path) {
            let is_foreign = |name: &str| name.contains("distances");
            let is_expected = matches!(&warning, Warning::MemberTypeLost { .. } | Warning::MemberTypesGuessed { .. })
                || matches!(&warning, Warning::NotConverted { name, .. } if is_foreign(name));
            assert!(is_expected, "{path:?}: {warning}");
        }
    }
}

#[test]
fn random_edits_of_fixtures_survive_a_save() {
    let maps = good_files().into_iter().filter(|path| path.file_stem().unwrap() == "map");
    maps.for_each(|path| check_edits(&path, 12));
}

#[test]
#[ignore = "needs ../shared"]
fn random_edits_of_the_corpus_survive_a_save() {
    corpus_maps().iter().for_each(|path| check_edits(path, 3));
}

fn check_edits(path: &Path, seeds: u8) {
    let original = Map::open(path).unwrap();
    let converted = reopened(&original, &other_syntax(path));
    for (seed, start) in (0..seeds).flat_map(|seed| [(seed, &original), (seed, &converted)]) {
        let mut bytes = [seed; 32];
        bytes
            .iter_mut()
            .zip(path.as_os_str().as_encoded_bytes().iter().rev().take(24))
            .for_each(|(byte, letter)| *byte ^= letter);
        let (mut map, mut rng) = (start.clone(), TestRng::from_seed(RngAlgorithm::ChaCha, &bytes));
        (0..2 + seed * 3).for_each(|_| _ = edit(&mut map, &mut rng));
        let back = reopened(&map, start.path().unwrap());
        // Not the next ids: a file that states them too low has them put right only when they are used.
        let is_same = (&back.layers, &back.tilesets, &back.properties) == (&map.layers, &map.tilesets, &map.properties);
        assert!(is_same, "{:?}, seed {seed}:\n{}", start.path(), first_difference(&map, &back));
    }
}

fn first_difference(a: &Map, b: &Map) -> String {
    let (a, b) = (format!("{a:#?}"), format!("{b:#?}"));
    let line = a.lines().zip(b.lines()).take_while(|(a, b)| a == b).count();
    [a, b]
        .map(|text| Vec::from_iter(text.lines().skip(line.saturating_sub(3)).take(8).map(str::trim)).join(" "))
        .join("\n")
}

fn pick<T>(rng: &mut TestRng, items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.swap_remove(rng.random_range(0..items.len())))
}

fn text(rng: &mut TestRng) -> String {
    pick(rng, ["plain", "a<b>&\"c'", "two\nlines\r\n\t ", " \n ", "]]>\\u0041 森", "007"]).unwrap().into()
}

fn edit_properties(properties: &mut Properties, rng: &mut TestRng) -> Option<()> {
    let name = pick(rng, properties.iter().map(|(name, _)| name.to_owned()).chain(["new".into(), "né\"w".into()]))?;
    let members =
        [("a", Value::Float(2.)), ("b\"é", text(rng).into()), ("c", vec![1.into()].into())].into_iter().collect();
    let values = [
        text(rng).into(),
        "".into(),
        Value::Int(-3),
        Value::Float(0.1),
        true.into(),
        Color::rgb(1, 2, 3).into(),
        Value::Enum { name: "Side".into(), value: Box::new("left".into()) },
        Value::Class { name: "Undeclared".into(), members },
        Value::List(vec![text(rng).into(), Vec::new().into()]),
    ];
    if rng.random_ratio(1, 4) {
        _ = properties.remove(&name)
    } else {
        properties.set(&name, pick(rng, values)?)
    }
    Some(())
}

fn edit(map: &mut Map, rng: &mut TestRng) -> Option<()> {
    let layer = pick(rng, map.all_layers().map(|layer| layer.id));
    let tile_layer = pick(rng, map.all_layers().filter(|layer| layer.tiles().is_some()).map(|layer| layer.id));
    let object = pick(rng, map.objects().map(|object| object.id));
    let embedded = pick(rng, map.tilesets.iter().filter(|(_, tileset)| tileset.path.is_none()).map(|(id, _)| id));
    let flips = pick(rng, [Flips::NONE, Flips::HORIZONTAL | Flips::DIAGONAL])?;
    // An id past the end of its tileset makes the later ones move.
    let tile = map.tilesets.iter().next().map(|(id, _)| id.tile(pick(rng, [0, 1, 2, 5000]).unwrap()).with_flips(flips));
    let points = vec![Point::ZERO, Point::new(1.5, -rng.random_range(0.0..9.))];
    let shapes = [
        Shape::Ellipse,
        Shape::Point,
        Shape::Polygon(points.clone()),
        Shape::Polyline(points),
        Shape::Text(Box::new(Text::new(text(rng)))),
    ];
    let shape = pick(rng, shapes.into_iter().chain(tile.map(Shape::Tile)))?;
    match rng.random_range(0..24) {
        0..=3 => {
            let area = CellRect::new((rng.random_range(-9..9), rng.random_range(-9..9)), (rng.random_range(1..12), 9));
            map.tiles_mut(tile_layer?)?.fill(area, tile.filter(|_| rng.random()));
        }
        4 => {
            let all = [Encoding::Csv, Encoding::Base64, Encoding::Zlib, Encoding::Gzip, Encoding::Zstd, Encoding::Xml];
            map.tiles_mut(tile_layer?)?.set_encoding(pick(rng, all)?);
        }
        5 => edit_properties(&mut map.properties, rng)?,
        6 => edit_properties(&mut map.layer_mut(layer?)?.properties, rng)?,
        7 => edit_properties(&mut map.object_mut(object?)?.properties, rng)?,
        8 => edit_properties(&mut map.tilesets.get_mut(embedded?)?.tile_mut(rng.random_range(0..3)).properties, rng)?,
        9 => {
            let layer = map.layer_mut(layer?)?;
            (layer.name, layer.visible, layer.opacity) = (text(rng), rng.random(), pick(rng, [1., 0.25])?);
            layer.offset = pick(rng, [(0., 0.), (0., 4.5), (3., 0.)])?.into();
        }
        10 => _ = map.add_tile_layer(text(rng)).set((0, 0), tile),
        11 => {
            let layer = layer
                .filter(|&id| map.layer(id).unwrap().objects().is_some())
                .unwrap_or_else(|| map.add_object_layer("new"));
            map.add_object(layer, Object::new(shape, (1.25, -7.)).sized((3., 4.)));
        }
        12 => Some(map.object_mut(object?)?).filter(|object| object.template().is_none())?.shape = shape,
        13 => {
            let object = map.object_mut(object?)?;
            (object.class, object.rotation, object.visible) = (text(rng), pick(rng, [0., 45.])?, rng.random());
            object.position.x += 0.1;
        }
        14 => {
            let tile = map.tilesets.get_mut(embedded?)?.tile_mut(1);
            tile.animation.insert(0, Frame { tile: rng.random_range(0..2), milliseconds: 50 });
            tile.add_collision_shape(Object::new(Shape::Capsule, (1., 2.)));
        }
        15 => {
            let sets = &mut map.tilesets.get_mut(embedded?)?.wang_sets;
            if sets.is_empty() {
                sets.push(WangSet::new("Added", WangKind::Edge));
            }
            sets[0].colors.push(WangColor::new(text(rng), Color::BLACK));
            sets[0].tiles.insert(0, WangTile { tile: 3, marks: [1, 0, 1, 0, 0, 0, 1, 0] });
        }
        20 | 21 => {
            let moved = map.remove_object(object?)?;
            let layer = pick(rng, map.all_layers().filter(|layer| layer.objects().is_some()).map(|layer| layer.id))?;
            map.layer_mut(layer)?.objects_mut()?.insert(rng.random_range(0..3), moved);
        }
        22 => map.properties.set("target", object?),
        23 => _ = map.tilesets.get_mut(embedded?)?.tiles.shift_remove(&rng.random_range(0..3)),
        16 => _ = map.remove_object(object?),
        17 => _ = map.remove_layer(layer?),
        18 => {
            let moved = map.remove_layer(layer?)?;
            map.layers.insert(rng.random_range(0..=map.layers.len()), moved);
        }
        _ => {
            let moved = map.remove_layer(layer?)?;
            map.add_layer(Layer::default()).content = Content::Group(vec![moved]);
        }
    }
    Some(())
}

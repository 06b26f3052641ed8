//! Tiled's automapping.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilewright::{
    Adjacency, Automap, Cell, CellRect, Loader, Map, Object, Orientation, Shape, Stagger, Tileset, Value, Wrap,
};

/// A digit is that tile, and `!`, `_`, `+`, `x` and `?` are Negate, Ignore, NonEmpty, Empty and Other. `/` ends a row.
fn map_on(orientation: Orientation, layers: &[(&str, &str)]) -> Map {
    let rows = Vec::from_iter(layers[0].1.split('/'));
    let mut map = Map::new(orientation, (16, 16), (rows[0].len() as u32, rows.len() as u32));
    let mut plain = Tileset::default();
    plain.path = Some("tiles.tsx".into());
    let (tiles, special) = (map.tilesets.add(plain), map.tilesets.add(Tileset::for_rules()));
    for (name, rows) in layers {
        let layer = map.add_tile_layer(*name);
        for (cell, letter) in rows.split('/').zip(0..).flat_map(|(row, y)| (0..).map(move |x| (x, y)).zip(row.chars()))
        {
            layer.set(
                cell,
                letter.to_digit(10).map(|id| tiles.tile(id)).or("!_+x?".find(letter).map(|id| special.tile(id as u32))),
            );
        }
    }
    map
}

fn map(layers: &[(&str, &str)]) -> Map {
    map_on(Orientation::Orthogonal, layers)
}

fn with(mut map: Map, name: &str, value: impl Into<Value>) -> Map {
    map.properties.set(name, value);
    map
}

fn text(map: &Map, layer: &str) -> String {
    let letter = |cell| {
        map.tiles(layer).and_then(|tiles| tiles.get(cell)).map_or('.', |tile| char::from_digit(tile.id(), 10).unwrap())
    };
    Vec::from_iter((0..map.size().height as i32).map(|y| String::from_iter(map.area().row(y).cells().map(letter))))
        .join("/")
}

/// Layer `b` after the rules have run on a map with only a layer `a`.
fn mapped(rules: &Map, a: &str) -> String {
    let mut map = map(&[("a", a)]);
    Automap::of(rules).unwrap().apply(&mut map).unwrap();
    text(&map, if map.layers.len() > 1 { "b" } else { "a" })
}

#[test]
fn special_tiles_match_as_the_manual_says() {
    let second = |inputs: &[(&str, &str)]| mapped(&map(&[inputs, &[("output_b", "9.")]].concat()), "1.11121.");
    assert_eq!(second(&[("input_a", "1x")]), "9.....9.");
    assert_eq!(second(&[("input_a", "1+")]), "..999...");
    assert_eq!(second(&[("input_a", "1?")]), "9...9.9.");
    assert_eq!(second(&[("input_a", "1_")]), "9.999.9.");
    assert_eq!(second(&[("input_a", "12"), ("input_a", ".!")]), "9.99..9.");
    assert_eq!(second(&[("input_a", "1."), ("InputNot_a", ".1")]), "9...9.9.");
    assert_eq!(second(&[("input1_a", "12"), ("input2_a", "21")]), "....99..");
    assert_eq!(mapped(&map(&[("input_a", "1"), ("output_a", "x")]), "121"), ".2.");
}

#[test]
fn the_old_form_takes_its_regions_and_reads_a_gap_as_any_other_tile() {
    let rules = map(&[("regions", "000"), ("input_a", "1.1"), ("output_b", ".9.")]);
    assert_eq!(mapped(&rules, "111.121.1"), ".....9...");
    let growing = [("input_a", "1x"), ("output_a", ".1")];
    assert_eq!(mapped(&map(&growing), "1..."), "11..");
    assert_eq!(mapped(&with(map(&growing), "matchinorder", "yes"), "1..."), "1111");
}

#[test]
fn borders_overflow_or_wrap() {
    let rules = map(&[("input_a", "21"), ("output_b", ".9")]);
    assert_eq!(mapped(&with(rules.clone(), "WrapBorder", true), "1.2"), "9..");
    let mut wrapped = map(&[("a", "1.2")]);
    wrapped.wrap = Wrap::EAST_WEST;
    Automap::of(&rules).unwrap().apply(&mut wrapped).unwrap();
    assert_eq!(text(&wrapped, "b"), "9..");
    let rules = map(&[("input_a", "11"), ("output_b", ".9")]);
    assert_eq!(mapped(&with(rules, "OverflowBorder", true), "1.1"), "9..");
    let rules = map(&[("input_a", "x1"), ("output_b", ".9")]);
    assert_eq!([mapped(&rules, "1.1"), mapped(&with(rules, "MatchOutsideMap", true), "1.1")], ["..9", "9.9"]);
}

#[test]
fn options_apply_to_the_rules_that_their_rectangles_hold() {
    let mut rules = with(map(&[("input_a", "11.2"), ("output_b", "78.9")]), "NoOverlappingRules", true);
    assert_eq!(mapped(&rules, "111112222"), "7878.9999");
    let (layer, mut options) =
        (rules.add_object_layer("rule_options"), Object::new(Shape::Rectangle, (48., 0.)).sized((16., 16.)));
    options.properties = [("modx", 2), ("OffsetX", 1), ("Speed", 3)].into_iter().collect();
    rules.add_object(layer, options);
    assert_eq!(mapped(&rules, "111112222"), "7878.9.9.");
    let warnings = Automap::of(&rules).unwrap().warnings();
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|warning| warning.cause())),
        [r#"object 1: there is no option "Speed""#]
    );
}

#[test]
fn chance_follows_the_weights_and_the_seed() {
    let mut rules =
        with(map(&[("input_a", "1"), ("output1_b", "1"), ("output2_b", "2"), ("output3_b", ".")]), "Probability", 0.5);
    rules.layers[1].properties.set("probability", 3.);
    let run = |seed| {
        let (mut automap, mut map) = (Automap::of(&rules).unwrap(), map(&[("a", &"1".repeat(4000))]));
        automap.seed = seed;
        automap.apply(&mut map).unwrap();
        text(&map, "b")
    };
    let counts = ['.', '1', '2'].map(|letter| (run(0).matches(letter).count() + 50) / 100);
    assert_eq!((counts, run(0) == run(0), run(0) == run(1)), ([20, 15, 5], true, false));
}

#[test]
fn objects_and_properties_are_output_and_deleted_but_not_in_a_locked_layer() {
    let mut rules = map(&[("input_a", "..1")]);
    let layer = rules.add_object_layer("output_Things");
    rules.add_object(layer, Object::new(Shape::Point, (36., 5.)).named("Torch"));
    rules.layer_mut(layer).unwrap().properties.set("lit", true);
    let (plain, mut map) = (Automap::of(&rules).unwrap(), map(&[("a", "1./.1")]));
    let automap = Automap::of(&with(rules, "DeleteTiles", true)).unwrap();
    for automap in [&plain, &plain, &automap] {
        automap.apply(&mut map).unwrap();
        assert_eq!(
            Vec::from_iter(map.objects().map(|torch| (torch.position.x, torch.position.y))),
            [(4., 5.), (20., 21.)]
        );
    }
    assert_eq!(map.layers[1].properties.get("lit"), Some(&true.into()));
    map.layers[1].locked = true;
    let before = map.clone();
    automap.apply(&mut map).unwrap();
    assert_eq!(map, before);
}

#[test]
fn a_rule_keeps_its_shape_on_hexagons() {
    let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 };
    let rules = map_on(hexagons, &[("input_a", ".../.1./..."), ("output_b", ".99/9.9/.99")]);
    for cell in [(2, 2), (2, 3)] {
        let mut map = map_on(hexagons, &[("a", &["......"; 6].join("/"))]);
        let tile = map.tilesets.iter().next().unwrap().0.tile(1);
        map.paint("a", cell, tile);
        Automap::of(&rules).unwrap().apply(&mut map).unwrap();
        let ring = tilewright::Region::from_iter(map.tiles("b").unwrap().iter().map(|(cell, _)| cell));
        assert_eq!(ring, map.grid().neighbors(cell, Adjacency::Edges).collect());
    }
}

#[test]
fn a_list_is_read_as_people_write_it() {
    let rule = |from, to| map(&[("input_a", from), ("output_a", to)]).to_bytes("/r/x.tmx").unwrap();
    let files = |list: &str| {
        let files = [
            ("/r/rules.txt", list.into()),
            ("/r/in/more.TXT", b"[x]\n..\\two.tmx".to_vec()),
            ("/r/one.tmx", rule("1", "2")),
            ("/r/two.tmx", rule("2", "3")),
        ];
        Loader::new(HashMap::from(files.map(|(path, bytes)| (PathBuf::from(path), bytes)))).automap("/r/rules.txt")
    };
    let run = |list: &str, name: &str| {
        let (mut automap, mut map) = (
            files(list).unwrap(),
            Loader::new(HashMap::from([(PathBuf::from("/r/m.tmx"), map(&[("a", "1")]).to_bytes("/r/m.tmx").unwrap())]))
                .map("/r/m.tmx")
                .unwrap(),
        );
        automap.map_name = Some(name.into());
        automap.apply(&mut map).unwrap();
        text(&map, "a")
    };
    assert_eq!(run("\u{feff}# Ours\r\n\r\n  ./one.tmx \r\n// two\r\ntwo.tmx", "a.tmx"), "3");
    assert_eq!(["Town1.tmx", "cave.tmx"].map(|name| run("one.tmx\n[town*]\ntwo.tmx", name)), ["3", "2"]);
    assert_eq!(run("in/more.TXT\none.tmx", "a.tmx"), "2");
    for (list, cause) in [("#\n rules.txt", "lists itself"), ("#\n gone.tmx", "gone.tmx")] {
        let error = files(list).err().unwrap();
        assert!(error.place() == Some((2, 2)) && error.cause().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    /// The masks agree with trying each place in turn, across chunks and seams.
    #[test]
    fn a_pattern_is_found_wherever_a_plain_search_finds_it(
        pattern in "[12x+_]{2}/[12x+_]{2}",
        rows in prop::collection::vec("[12.]{37}", 35),
        wraps: bool,
    ) {
        let mut target = map(&[("a", &rows.join("/"))]);
        target.wrap = if wraps { Wrap::BOTH } else { Wrap::NONE };
        let mut result = target.clone();
        Automap::of(&map(&[("input_a", &pattern), ("output_b", "9./..")])).unwrap().apply(&mut result).unwrap();
        for place in target.area().cells() {
            let fits = |(cell, letter): (Cell, char)| target.grid().normalize(cell).is_some_and(|cell| {
                let found = char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]);
                letter == '_' || letter == found || (letter == 'x' && found == '.') || (letter == '+' && found != '.')
            });
            let is_match = CellRect::new(place, (2, 2)).cells().zip(pattern.replace('/', "").chars()).all(fits);
            prop_assert_eq!(result.tiles("b").is_some_and(|tiles| tiles.get(place).is_some()), is_match, "at {}", place);
        }
    }
}

fn shared() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared")
}

/// By layer and cell, the name of the tileset, the id and the flips.
fn contents(map: &Map) -> BTreeMap<(String, i32, i32), (String, u32, String)> {
    let layers = map.all_layers().filter_map(|layer| Some((layer, layer.tiles()?)));
    let name = |tile: tilewright::Tile| {
        (map.tilesets.get(tile.tileset()).unwrap().name.clone(), tile.id(), format!("{:?}", tile.flips()))
    };
    layers
        .flat_map(|(layer, tiles)| {
            tiles.iter().map(move |(cell, tile)| ((layer.name.clone(), cell.y, cell.x), name(tile)))
        })
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn tileds_fixtures_and_its_sewers_match_cell_for_cell() {
    let tiled = shared().join("corpus/mapeditor+tiled");
    let fixtures = tiled.join("tests/automapping").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut cases = Vec::from_iter(
        fixtures
            .map(|folder| [folder.join("map.tmx"), folder.join("map-result.tmx")])
            .filter(|[_, result]| result.exists()),
    );
    assert_eq!(cases.len(), 14);
    cases.push([tiled.join("examples/sewer_automap/sewers.tmx"), shared().join("cases/automap/sewers-result.tmx")]);
    let differs = |[path, result]: &&[PathBuf; 2]| {
        let mut map = Map::open(path).unwrap();
        Automap::open(path.with_file_name("rules.txt")).unwrap().apply(&mut map).unwrap();
        contents(&map) != contents(&Map::open(result).unwrap())
    };
    assert_eq!(Vec::from_iter(cases.iter().filter(differs)), [] as [&[PathBuf; 2]; 0]);
}

#[test]
#[ignore = "needs ../shared"]
fn tileds_other_fixtures_behave_as_its_manual_says() {
    let folder = |name: &str| shared().join("corpus/mapeditor+tiled/tests/automapping").join(name);
    let open =
        |name: &str| (Automap::open(folder(name).join("rules.txt")), Map::open(folder(name).join("map.tmx")).unwrap());
    assert!(open("rules-file-recursive").0.err().unwrap().cause().contains("lists itself"));
    let (rules, mut own) = open("rules-file-references-work-map");
    rules.unwrap().apply(&mut own).unwrap();
    assert_eq!(Some(&own), own.as_read());

    let (rules, mut map) = open("grow-region-while-drawing");
    let (layer, drawn, tile) =
        (map.layers[0].id, CellRect::new((1, 1), (1, 2)), map.tilesets.iter().next().unwrap().0.tile(2));
    map.tiles_mut(layer).unwrap().fill(drawn, tile);
    rules.unwrap().apply_near(&mut map, layer, drawn).unwrap();
    assert_eq!(text(&map, "set"), ".../.4./.4./.4./...", "the second rule map sees what the first wrote below");

    for (name, expected) in [("rule-probability", [0.675, 0.225, 0.1]), ("output-probability", [0., 0.75, 0.25])] {
        let ((rules, map), mut shares) = (open(name), [0f64; 3]);
        let mut rules = rules.unwrap();
        for seed in 0..200 {
            let mut result = map.clone();
            rules.seed = seed;
            rules.apply(&mut result).unwrap();
            result.tiles("auto").unwrap().iter().for_each(|(_, tile)| shares[tile.id() as usize - 4] += 1. / 5000.);
            assert!(result.tiles("auto_base").is_none_or(|base| base.cells().count() == 25));
        }
        assert!(
            shares.iter().zip(expected).all(|(share, expected)| (share - expected).abs() < 0.02),
            "{name}: {shares:?}"
        );
    }
}

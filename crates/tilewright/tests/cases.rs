//! Each fixture does what its note says. Their pictures are checked with the program.

mod common;

use common::{fixture, reopened, saved};
use tilewright::{Cell, Color, Flips, Map, ObjectId, Value, Vec2, WangKind, Warning, World};

fn open(case: &str) -> Map {
    Map::open(fixture(case)).unwrap_or_else(|error| panic!("{error}"))
}

fn as_json(map: &Map) -> Map {
    reopened(map, &map.path().unwrap().with_extension("json"))
}

#[test]
fn damaged_files_are_refused_with_file_place_and_cause() {
    for (case, line, cause) in [
        ("absurd-size", 2, "2000000000x2000000000 is over the limit"),
        ("groups-nested-10000", 0, "nesting depth"),
        ("nan-coordinates", 13, "object 1: x must be a finite number, not \"nan\""),
        ("negative-spacing", 3, "tileset \"tiles\": spacing must be a whole number from 0 up"),
        ("template-refers-to-itself", 3, "loop.tx refers to itself"),
        ("too-few-cells", 7, "layer \"layer1\": the data has the wrong number of cells for 2x2: 4 wanted, 3 found"),
        ("too-many-cells", 7, "layer \"layer1\": the data has the wrong number of cells for 2x2: 4 wanted, 6 found"),
        ("truncated-json", 0, "the file ends"),
        ("truncated-xml", 0, "the file ends"),
        ("unknown-compression", 7, "layer \"layer1\": the compression \"squash\" is unsupported"),
        ("zero-map-tile-size", 2, "tilewidth and tileheight must be positive"),
        ("zero-tileset-tile-size", 3, "tileset \"tiles\": tilewidth and tileheight must be positive"),
        (
            "zlib-inflates-past-layer",
            7,
            "layer \"layer1\": the data has the wrong number of cells for 2x2: 4 wanted, more",
        ),
    ] {
        let path = fixture(&format!("bad/{case}"));
        let error = Map::open(&path).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(error.path().parent(), path.parent());
        assert!(error.place().is_some_and(|place| place.0 == line || line == 0), "{error}");
    }
}

#[test]
fn what_is_missing_is_warned_of_and_kept() {
    for (case, warning) in [
        ("animation-frame-missing", "shows tile 77, which does not exist"),
        ("corrupt-image", "tiles.png"),
        ("gid-below-first-tileset", "layer \"layer1\": cell "),
        ("gid-outside-tilesets", "layer \"layer1\": cell "),
        ("missing-image", "tiles.png"),
        ("missing-template", "absent.tx"),
        ("missing-tileset", "absent.tsx"),
    ] {
        let map = open(&format!("bad/{case}"));
        let warnings = Vec::from_iter(map.warnings().iter().map(Warning::to_string));
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{case}: {warnings:?}");
        assert_eq!(saved(&map), std::fs::read_to_string(map.path().unwrap()).unwrap());
        assert_eq!(as_json(&map), map, "{case}");
    }
}

#[test]
fn far_apart_chunks_hold_only_their_cells() {
    let map = open("bad/far-apart-chunks");
    let cells = map.tiles("layer1").unwrap().cells();
    assert_eq!((cells.count(), cells.occupied(map.area()).count()), (8, 2));
    assert_eq!(as_json(&map), map);
}

#[test]
fn an_animation_of_no_duration_stays_on_its_first_frame() {
    let map = open("bad/animation-frame-missing");
    let (_, tileset) = map.tilesets.iter().next().unwrap();
    let (&id, tile) = tileset.tiles.first().unwrap();
    assert_eq!(tileset.frame_at(id, std::time::Duration::MAX), tile.animation[0].tile);
}

#[test]
fn class_and_type_are_the_same_and_a_tile_lends_its_own() {
    let map = open("good/class-vs-type");
    for map in [as_json(&map), map] {
        let heir = map.object(ObjectId(2)).unwrap();
        assert_eq!((heir.class.as_str(), map.class_of(heir)), ("", "Slope"));
        assert!(map.objects().all(|object| !map.class_of(object).is_empty()));
    }
}

#[test]
fn a_new_tileset_clears_the_highest_id_of_a_collection() {
    let mut map = open("good/collection-id-gaps");
    let (_, collection) = map.tilesets.iter().next().unwrap();
    assert_eq!(Vec::from_iter(collection.ids()), [0, 9, 4]);
    let mut alone = Map::new(map.orientation, map.cell_size, map.size());
    alone.tilesets.add(collection.clone());
    alone.tilesets.add(tilewright::Tileset::default());
    assert!(String::from_utf8(alone.to_bytes("new.tmx").unwrap()).unwrap().contains("firstgid=\"11\""));
    map.class = "edited".into();
    assert_eq!(reopened(&map, map.path().unwrap()), map);
}

#[test]
fn the_fourth_flip_bit_is_no_part_of_the_id() {
    let map = as_json(&open("good/flip-bits"));
    let tiles = Vec::from_iter(map.all_layers().filter_map(|layer| layer.tiles()).flat_map(|tiles| tiles.iter()));
    assert!(tiles.iter().any(|(_, tile)| tile.flips().contains(Flips::HEX_120)));
    assert!(tiles.iter().all(|(_, tile)| tile.id() < 8));
}

#[test]
fn old_terrains_become_a_corner_set() {
    let map = as_json(&open("good/legacy-terrain"));
    let set = &map.tilesets.iter().next().unwrap().1.wang_sets[0];
    assert_eq!((set.kind, set.colors[0].name.as_str(), set.colors[1].icon), (WangKind::Corner, "moss", None));
    assert_eq!(set.colors[0].properties.get("speed"), Some(&Value::Int(2)));
    let marks = Vec::from_iter(set.tiles.iter().map(|tile| tile.marks));
    assert_eq!(marks, [[0, 1, 0, 1, 0, 1, 0, 1], [0, 2, 0, 2, 0, 0, 0, 1], [0, 0, 0, 0, 0, 2, 0, 0]]);
}

#[test]
fn parallax_multiplies_through_groups() {
    let map = open("good/parallax-origin");
    let map = reopened(&map, &map.path().unwrap().with_extension("tmx"));
    let scene = tilewright::Scene::new(&map, Default::default());
    assert_eq!(Vec::from_iter(scene.layers.iter().map(|layer| layer.parallax)), [Vec2::ZERO, Vec2::new(0.125, -2.)]);
    // The centre of this view is 50.5, -14 from the origin, and a factor of 0 keeps a layer with it.
    assert_eq!(scene.layers[0].parallax_shift(&tilewright::View::new((0., 0.), (20, 20))), Vec2::new(50.5, -14.));
}

#[test]
fn properties_keep_their_types() {
    let map = open("good/properties-multiline-class-list");
    let get = |name| map.properties.get(name).unwrap();
    assert_eq!(get("speech").as_str(), Some("  first <line> & \"more\"\n\n\tthird é line \n"));
    assert_eq!((get("digits").as_str(), get("low").as_int()), (Some("007"), Some(-2147483648)));
    assert_eq!((get("shade").as_color(), get("noshade")), (Color::from_hex("#80112233"), &Value::Color(None)));
    assert_eq!(get("art").as_file(), Some(map.path().unwrap().with_file_name("tiles.png").as_path()));
    assert_eq!((get("facing").custom_type(), get("blank").custom_type()), ("Sides", "Stats"));
    assert_eq!(
        get("route").as_list().unwrap()[1..3],
        [vec![true.into(), Vec::new().into()].into(), "after the nested list".into()]
    );

    // JSON loses one thing, and says so: the class of a member of a class.
    let folder = common::folder(&[]);
    let lost = map.save(folder.path().join("map.tmj")).unwrap();
    assert_eq!(lost, [Warning::MemberTypeLost { class: "Stats".into(), member: "home".into(), kind: "Spot".into() }]);
    let mut back = Map::open(folder.path().join("map.tmj")).unwrap();
    let Some(Value::Class { members, .. }) = back.properties.get_mut("stats") else { panic!() };
    let Some(Value::Class { name, .. }) = members.get_mut("home") else { panic!() };
    *name = "Spot".into();
    assert_eq!(back, map);
}

#[test]
fn a_template_has_its_own_tilesets_and_only_overrides_are_saved() {
    let map = open("good/template-own-tileset");
    let art = |id| {
        map.object(ObjectId(id))
            .unwrap()
            .tile()
            .map(|tile| (map.tilesets.get(tile.tileset()).unwrap().name.as_str(), tile.id()))
    };
    assert_eq!([art(1), art(2), art(3)], [Some(("props", 2)), Some(("props", 0)), Some(("spare", 1))]);
    assert_eq!(map.property_of(map.object(ObjectId(1)).unwrap(), "weight"), Some(&Value::Int(4)));
    let afresh = saved(&reopened(&as_json(&map), map.path().unwrap()));
    assert!(afresh.contains(r#"<object id="2" template="templates/crate.tx" gid="9" x="28" y="24"/>"#), "{afresh}");
    assert!(!afresh.contains("spare.tsx"));
}

#[test]
fn tiles_are_cut_from_the_image_as_it_is_now() {
    let map = open("good/tileset-image-resized");
    assert_eq!(map.tilesets.iter().next().unwrap().1.sheet_grid(), (5, 3).into());
    assert_eq!(map.warnings(), []);
}

#[test]
fn chunks_may_be_negative_and_the_stated_size_limits_nothing() {
    let mut map = open("good/infinite-negative-chunks");
    assert_eq!(map.bounds().origin(), map.grid().bounds(Cell::new(-16, -16).into()).origin());
    let id = map.layers[0].id;
    let (_, tile) = map.tiles(id).unwrap().iter().next().unwrap();
    assert!(map.tiles_mut(id).unwrap().set(Cell::new(-900, 900), tile));
}

#[test]
fn patterns_place_maps_after_the_listed_ones() {
    let world = World::open(fixture("good/world-patterns").with_file_name("all.world")).unwrap();
    let places = Vec::from_iter(world.all_maps().map(|map| (map.position.x, map.position.y)));
    assert_eq!(places, [(-10., -12.), (-28., -6.), (4., 26.)]);

    let elsewhere = common::folder(&[]);
    world.save(elsewhere.path().join("moved.world")).unwrap();
    let moved = World::open(elsewhere.path().join("moved.world")).unwrap();
    assert!(moved.all_maps().eq(world.all_maps()));
}

//! Old forms of the format, files as people type them, and damage.

mod common;

use common::{fixture, parse, reopened, saved};
use proptest::prelude::*;
use tilewright::{Content, Frame, Map, Value, Vec2, WangKind, Warning};

fn map_with(inside: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">{inside}</map>"#)
}

fn with_tileset(inside: &str) -> String {
    map_with(&format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>{inside}</tileset>"#
    ))
}

fn with_data(attributes: &str, data: &str) -> tilewright::Result<Map> {
    parse(
        "a.tmx",
        &with_tileset("")
            .replace("</map>", &format!("<layer name=\"L\"><data {attributes}>{data}</data></layer></map>")),
    )
}

#[test]
fn cells_may_be_typed_in_many_ways() {
    let clean = with_data("encoding='csv'", "1,2,0,4").unwrap();
    for data in [
        "\r\n1 ,\t2,\r\n0,4,\r\n",
        "01,2.0,000,4",
        "<![CDATA[1,2,0,4]]>",
        "1,2,&#10;0,<!-- 9, -->4",
        "1,2,2147483648,4",
    ] {
        assert_eq!(with_data("encoding='csv'", data).unwrap(), clean, "{data}");
    }
    assert_eq!(
        with_data("encoding='csv'", "0,0,0,-2147483647").unwrap(),
        with_data("encoding='csv'", "0,0,0,2147483649").unwrap()
    );
    for data in ["AQAAAAIAAAAAAAAABAAAAA==", "\n AQAAAAIA\n AAAAAAAABAAAAA\n"] {
        assert_eq!(with_data("encoding='base64'", data).unwrap(), clean, "{data}");
    }
    assert_eq!(with_data("encoding='csv'", "1,2,2147483648,0").unwrap().tiles("L").unwrap().cells().count(), 2);
}

#[test]
fn a_bad_cell_is_pointed_at() {
    for (data, place, cause) in [
        ("\n1,2,\n3,x\n", (3, 3), "\"x\" is not a tile number"),
        ("\n1,2\n3,4\n", (2, 3), "\"2\\n3\" is not a tile number"),
        ("\n1,,3,4\n", (2, 3), "\"\" is not a tile number"),
        ("\n1,2,3,4294967296\n", (2, 7), "\"4294967296\" is not a tile number"),
        ("\n1,2,\n<<<<<<< HEAD\n3,4\n=======\n3,5\n>>>>>>> other\n", (3, 1), "there is an unresolved merge conflict"),
    ] {
        let error = with_data("encoding='csv'", data).unwrap_err();
        assert!(error.place() == Some(place) && error.cause().ends_with(cause), "{error}");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    for (text, cause) in [
        ("", "the file is empty"),
        ("version https://git-lfs.github.com/spec/v1", "not one of Tiled's XML or JSON files"),
        ("<html/>", "this is not a Tiled map"),
        ("<tileset name='t'/>", "this is a tileset, not a map"),
        ("{\"layers\": [], \"layers\": []}", "layers is given twice"),
        ("{\"layers\": [],}", "expected a value after the comma"),
    ] {
        let error = parse("a.tmx", text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn windows_paths_are_followed_and_foreign_ones_are_kept() {
    let text = with_tileset("").replace("tiles.png", "..\\flip-bits\\tiles.png");
    assert_eq!(parse("a.tmx", &text).unwrap(), parse("a.tmx", &with_tileset("")).unwrap());
    for reference in [":/automap-tiles.tsx", "https://example.com//a.tsx"] {
        let map = parse("a.tmx", &map_with(&format!("<tileset firstgid='1' source='{reference}'/>"))).unwrap();
        assert!(
            String::from_utf8(map.to_bytes("/elsewhere/b.tmj").unwrap()).unwrap().contains(&format!("\"{reference}\""))
        );
    }
}

#[test]
fn a_value_that_breaks_its_type_is_kept() {
    let map =
        parse("a.tmx", &map_with("<properties><property name='hp' type='int' value='lots'/></properties>")).unwrap();
    assert!(matches!(&map.warnings()[..], [Warning::UnreadableValue { property, .. }] if property == "hp"));
    assert_eq!(reopened(&map, &map.path().unwrap().with_extension("tmj")), map);
}

#[test]
fn wang_sets_from_before_1_5_count_their_colours_as_one() {
    let set = r##"<wangsets><wangset name="w" tile="-1"><wangedgecolor name="road" color="#111111" tile="-1"/>
        <wangcornercolor name="sand" color="#222222" tile="-1"/><wangtile tileid="2" wangid="0x10000001"/></wangset></wangsets>"##;
    let mut map = parse("a.tmx", &with_tileset(set)).unwrap();
    let set = &mut map.tilesets.get_mut(map.tilesets.named("t").unwrap()).unwrap().wang_sets[0];
    assert_eq!(
        (set.kind, set.colors[1].name.as_str(), set.tiles[0].marks),
        (WangKind::Mixed, "sand", [1, 0, 0, 0, 0, 0, 0, 2])
    );
    set.colors[0].name = "path".into();
    assert_eq!(reopened(&map, map.path().unwrap()), map);
    assert!(!saved(&map).contains("wangedgecolor"));
}

#[test]
fn json_from_before_1_2_is_read_and_brought_up_to_date_piece_by_piece() {
    let text = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "version": 1,
        "properties": {"hp": "3", "name": "x"}, "propertytypes": {"hp": "int"}, "layers": [],
        "tilesets": [{"firstgid": 1, "name": "t", "image": "tiles.png", "tilewidth": 16, "tileheight": 16,
            "terrains": [{"name": "moss", "tile": 0}], "tiles": {"1": {"terrain": [0, -1, -1, 0], "probability": 0.5}},
            "tileproperties": {"2": {"solid": true}}, "tilepropertytypes": {"2": {"solid": "bool"}}}]}"#;
    let original = parse("a.json", text).unwrap();
    let id = original.tilesets.named("t").unwrap();
    let tileset = original.tilesets.get(id).unwrap();
    assert_eq!(original.properties.get("hp"), Some(&Value::Int(3)));
    assert_eq!(
        (tileset.tile(1).unwrap().probability, tileset.tile(2).unwrap().properties.get("solid")),
        (0.5, Some(&Value::Bool(true)))
    );
    assert_eq!(tileset.wang_sets[0].tiles[0].marks, [0, 0, 0, 1, 0, 0, 0, 1]);

    let edits: [&dyn Fn(&mut Map); 3] = [
        &|map| map.properties.set("hp", "many"),
        &|map| _ = map.tilesets.get_mut(id).unwrap().tile_mut(2).properties.remove("solid"),
        &|map| map.tilesets.get_mut(id).unwrap().wang_sets.clear(),
    ];
    for edit in edits {
        let mut map = original.clone();
        edit(&mut map);
        assert_eq!(reopened(&map, map.path().unwrap()), map, "{}", saved(&map));
    }
}

#[test]
fn an_image_layer_from_before_0_15_has_its_offset_in_x_and_y() {
    let mut map =
        parse("a.tmx", &map_with("<imagelayer name='i' x='5' y='6'><image source='tiles.png'/></imagelayer>")).unwrap();
    assert!(matches!(map.layers[0].content, Content::Image(_)));
    assert_eq!(map.layers[0].offset, Vec2::new(5., 6.));
    for offset in [Vec2::new(5., 7.), Vec2::ZERO] {
        map.layers[0].offset = offset;
        assert_eq!(reopened(&map, map.path().unwrap()), map);
    }
}

#[test]
fn the_mana_world_animates_by_properties() {
    let tile = "<tile id='1'><properties><property name='animation-frame0' value='3'/><property name='animation-delay0' value='5'/></properties></tile>";
    let mut map = parse("a.tmx", &with_tileset(tile)).unwrap();
    let (id, tileset) = map.tilesets.iter().next().unwrap();
    assert_eq!(tileset.tile(1).unwrap().animation, [Frame { tile: 3, milliseconds: 50 }]);
    for frames in [vec![], vec![Frame { tile: 2, milliseconds: 70 }], vec![]] {
        map.tilesets.get_mut(id).unwrap().tile_mut(1).animation = frames.clone();
        map = reopened(&map, map.path().unwrap());
        assert_eq!(map.tilesets.get(id).unwrap().tile(1).unwrap().animation, frames);
    }
}

proptest! {
    #![proptest_config(common::seeded(1500))]

    /// What still opens must still save unchanged, and what does not must say where.
    #[test]
    fn no_damage_causes_a_panic(
        case in prop::sample::select(&["properties-multiline-class-list", "parallax-origin", "infinite-negative-chunks", "legacy-terrain", "isometric-objects"][..]),
        at in any::<prop::sample::Index>(),
        cut in 0..12usize,
        inserted in "[-<>/\"'&;:,=0-9e. \\[\\]{}é\\\\]{0,3}|99999999999",
    ) {
        let mut text = std::fs::read_to_string(fixture(&format!("good/{case}"))).unwrap();
        let start = text.floor_char_boundary(at.index(text.len()));
        text.replace_range(start..text.floor_char_boundary(start + cut), &inserted);
        match parse("a.tmx", &text) {
            Ok(map) => prop_assert_eq!(saved(&map), text),
            Err(error) => prop_assert!(error.place().is_some(), "{}", error),
        }
    }
}

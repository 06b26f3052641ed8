//! A save changes only what was edited, and never harms the old file.

mod common;

use std::fs;
use std::io;

use common::{fixture, folder, parse, reopened, saved};
use tilewright::{
    Bitmap, Color, Content, Encoding, Image, ImageSource, Layer, Loader, Map, Object, ObjectId, Orientation, Project,
    Shape, Template, Tileset, Value, Warning, write_atomically,
};

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Level one -->
<map version="1.9" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" studio="x" nextlayerid="3" nextobjectid="3">
	<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="./tiles.png"/></tileset>
	<!-- the floor -->
	<layer name='Ground' id="1" width="3" height="2" visible="1" baked="yes">
		<data encoding="csv">
1, 2, 3,<!-- a, b -->
4, 0, 6
</data>
		<lighting sun="3"/>
	</layer>
	<objectgroup id="2" name="Things">
		<object id="1" class="Door" x="1.50" y="2" key="red"/>
		<object id="2" x="3" y="4"/>
	</objectgroup>
</map>
"#;

const JSON: &str = r#"{ "height":2, "studio":{"a":[1,{}]},
 "layers":[
        {
         "data":[1, 2, 3,
            4, 0, 6],
         "height":2,
         "id":1,
         "name":"Ground",
         "type":"tilelayer",
         "width":3
        }],
 "nextlayerid":2,
 "orientation":"orthogonal",
 "tileheight":16,
 "tilesets":[{"firstgid":1,"image":".\/tiles.png","name":"tiles","tileheight":16,"tilewidth":16}],
 "tilewidth":16,
 "width":3
}"#;

/// Checks that `edit` makes just those replacements in `text`, with either kind of line ending.
#[track_caller]
fn check(name: &str, text: &str, edit: impl Fn(&mut Map), replacements: &[(&str, &str)]) {
    let expected = replacements.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    });
    for newline in ["\n", "\r\n"] {
        let mut map = parse(name, &text.replace('\n', newline)).unwrap();
        edit(&mut map);
        assert_eq!(saved(&map), expected.replace('\n', newline));
    }
}

fn paint(map: &mut Map) {
    let tile = map.tilesets.named("tiles").unwrap().tile(7);
    map.tiles_mut("Ground").unwrap().set((1, 1), tile);
}

#[test]
fn one_cell_changes_one_number() {
    check("a.tmx", XML, paint, &[("4, 0, 6", "4, 8, 6")]);
    check("a.tmj", JSON, paint, &[("4, 0, 6", "4, 8, 6")]);
    let elements = XML
        .replace(" encoding=\"csv\"", "")
        .replace("1, 2, 3,", "<tile gid='1'/><tile/><tile/>")
        .replace("4, 0, 6", "<tile/><tile gid='0'></tile><tile/>");
    check("a.tmx", &elements, paint, &[("<tile gid='0'></tile>", "<tile gid=\"8\"/>")]);
}

#[test]
fn a_field_changes_in_place_and_in_its_own_quotes() {
    let edit = |map: &mut Map| {
        let layer = map.layer_mut("Ground").unwrap();
        (layer.name, layer.visible, layer.opacity) = ("Bob's <floor>".into(), false, 0.5);
    };
    check(
        "a.tmx",
        XML,
        edit,
        &[("'Ground'", "'Bob&apos;s &lt;floor&gt;'"), ("visible=\"1\"", "visible=\"0\" opacity=\"0.5\"")],
    );
    check("a.tmj", JSON, |map| map.layers[0].locked = true, &[("\"id\":1,", "\"id\":1,\n         \"locked\": true,")]);
}

#[test]
fn an_old_spelling_goes_only_when_its_value_changes() {
    check("a.tmx", XML, |map| map.object_mut(ObjectId(1)).unwrap().position.y = 9., &[("y=\"2\"", "y=\"9\"")]);
    check(
        "a.tmx",
        XML,
        |map| map.object_mut(ObjectId(1)).unwrap().class = "Gate".into(),
        &[("class=\"Door\"", "type=\"Gate\"")],
    );
    check("a.tmx", XML, |map| map.object_mut(ObjectId(1)).unwrap().class.clear(), &[(" class=\"Door\"", "")]);
}

#[test]
fn things_are_added_and_removed_by_whole_lines() {
    let edit = |map: &mut Map| {
        map.remove_object(ObjectId(2));
        map.add_object("Things", Object::new(Shape::Rectangle, (5., 6.)));
    };
    check(
        "a.tmx",
        XML,
        edit,
        &[("id=\"2\" x=\"3\" y=\"4\"", "id=\"3\" x=\"5\" y=\"6\""), ("nextobjectid=\"3\"", "nextobjectid=\"4\"")],
    );
}

#[test]
fn a_moved_layer_takes_what_is_unknown_with_it() {
    let mut map = parse("a.tmx", XML).unwrap();
    paint(&mut map);
    let ground = map.remove_layer("Ground").unwrap();
    map.add_layer(Layer::default()).content = Content::Group(vec![ground]);
    let text = saved(&map);
    let (before, group) = text.split_once("<group").unwrap();
    assert!(before.contains("<!-- the floor -->") && !before.contains("baked"), "{text}");
    assert!(
        ["baked=\"yes\"", "<lighting sun=\"3\"/>", "<!-- a, b -->\n4, 8, 6"].iter().all(|part| group.contains(part)),
        "{text}"
    );
}

#[test]
fn unedited_objects_may_change_places() {
    let (first, second) =
        (r#"<object id="1" class="Door" x="1.50" y="2" key="red"/>"#, r#"<object id="2" x="3" y="4"/>"#);
    let swap = |map: &mut Map| {
        let objects = map.layer_mut("Things").unwrap().objects_mut().unwrap();
        let moved = objects.remove(0).unwrap();
        objects.push(moved);
    };
    check("a.tmx", XML, swap, &[(&format!("{first}\n\t\t{second}"), &format!("{second}\n\t\t{first}"))]);
}

#[test]
fn made_up_ids_are_written_once_they_matter() {
    let text = XML.replace("<object id=\"1\"", "<object").replace("<object id=\"2\"", "<object");
    check("a.tmx", &text, paint, &[("4, 0, 6", "4, 8, 6")]);
    let mut map = parse("a.tmx", &text).unwrap();
    let id = map.objects().last().unwrap().id;
    map.properties.set("door", id);
    assert!(saved(&map).contains(&format!("<object id=\"{}\" x=\"3\"", id.0)));
}

#[test]
fn layers_that_share_an_id_are_told_apart() {
    let text = XML.replace("<objectgroup id=\"2\"", "<objectgroup id=\"1\"");
    let mut map = parse("a.tmx", &text).unwrap();
    assert_eq!(saved(&map), text);
    assert_ne!(map.layers[0].id, map.layers[1].id);
    assert_eq!(map.remove_layer("Things").unwrap().name, "Things");
}

#[test]
fn references_follow_the_objects_of_a_copied_layer() {
    let mut map = parse("a.tmx", XML).unwrap();
    map.object_mut(ObjectId(1)).unwrap().properties.set("opens", ObjectId(2));
    let things = map.remove_layer("Things").unwrap();
    map.add_layer(things.clone());
    map.add_layer(things);
    let links = map.objects().map(|object| (object.id.0, object.properties.get("opens").and_then(Value::as_object)));
    assert_eq!(Vec::from_iter(links), [(1, Some(ObjectId(2))), (2, None), (3, Some(ObjectId(4))), (4, None)]);
}

#[test]
fn an_instance_that_clears_what_its_template_sets_is_saved_whole() {
    let (out, mut map) = (folder(&[]), Map::open(fixture("good/template-own-tileset")).unwrap());
    map.object_mut(ObjectId(1)).unwrap().name.clear();
    assert_eq!(map.save(out.path().join("a.tmx")).unwrap(), [Warning::Detached { object: ObjectId(1) }]);
    let back = Map::open(out.path().join("a.tmx")).unwrap();
    let (was, is) = (map.object(ObjectId(1)).unwrap(), back.object(ObjectId(1)).unwrap());
    assert_eq!((is.name.as_str(), is.size, is.tile()), ("", was.size, was.tile()));
    assert_eq!(back.property_of(is, "weight"), Some(&Value::Int(4)));
}

#[test]
fn odd_but_valid_files_stay_valid() {
    let rename = |map: &mut Map| map.layers[0].name = "é".into();
    check("a.tmx", &XML.replace("UTF-8", "ISO-8859-1"), rename, &[("Ground", "&#233;")]);
    for (name, text) in [
        ("a.tmx", XML.replace("\"csv\"", "\"csv\" compression=\"zlib\"")),
        ("a.tmj", JSON.replace("\"id\":1,", "\"encoding\":\"csv\", \"compression\":\"zlib\",")),
    ] {
        let mut map = parse(name, &text).unwrap();
        map.set_encoding(Encoding::Base64);
        assert_eq!(reopened(&map, map.path().unwrap()), map);
    }
    let late = "<map orientation='orthogonal' tilewidth='1' tileheight='1'><group/><properties><property name='a'/></properties></map>";
    let mut map = parse("a.tmx", late).unwrap();
    map.tilesets.add(Tileset::default());
    assert!(saved(&map).find("<tileset").unwrap() < saved(&map).find("<group").unwrap());
}

#[test]
fn guessing_the_types_of_members_is_reported() {
    let text = JSON.replace(
        "\"width\":3\n}",
        r#""width":3, "properties":[{"name":"p","type":"class","propertytype":"Gun","value":{"art":"a.png"}}]}"#,
    );
    let (map, out) = (parse("a.tmj", &text).unwrap(), folder(&[]));
    for name in ["a.tmx", "a.tmj"] {
        assert!(
            map.save(out.path().join(name)).unwrap().contains(&Warning::MemberTypesGuessed { class: "Gun".into() })
        );
    }
}

#[test]
fn a_conversion_reports_what_it_cannot_carry() {
    let out = folder(&[]);
    let left_out = |map: Map, name: &str| {
        Vec::from_iter(map.save(out.path().join(name)).unwrap().into_iter().map(|warning| match warning {
            Warning::NotConverted { name, count } => format!("{count} {name}"),
            other => other.to_string(),
        }))
    };
    let from_xml = [
        "1 attribute baked of <layer>",
        "1 attribute key of <object>",
        "1 attribute studio of <map>",
        "3 comment",
        "1 element <lighting> in <layer>",
    ];
    assert_eq!(left_out(parse("a.tmx", XML).unwrap(), "a.tmj"), from_xml);
    assert_eq!(left_out(parse("a.tmj", JSON).unwrap(), "a.tmx"), ["1 member \"studio\""]);
}

#[test]
fn an_edit_of_an_infinite_map_touches_one_chunk() {
    let text = fs::read_to_string(fixture("bad/far-apart-chunks")).unwrap();
    let edit = |map: &mut Map| _ = map.tiles_mut("layer1").unwrap().set((1_000_001, 1_000_000), None);
    check("a.tmx", &text, edit, &[("1,2,3,4\n</chunk>\n</data>", "1,0,3,4\n</chunk>\n</data>")]);
}

#[test]
fn a_map_made_in_code_opens_again_in_every_encoding() {
    let sheet = Image::embed(Bitmap::from_fn((64, 64), |x, y| Color::rgb(x as u8, y as u8, 0)));
    for mut map in [Map::new(Orientation::Isometric, (2, 2), (70, 45)), Map::infinite(Orientation::Orthogonal, (2, 2))]
    {
        let tiles = map.tilesets.add(Tileset::from_sheet("Sheet", sheet.clone(), (2, 2)));
        let layer = map.add_tile_layer("Ground");
        (0..3000).for_each(|id| _ = layer.set((id % 70 - 2, id / 70 - 1), tiles.tile(id as u32 % 1024)));
        let out = folder(&[]);
        for encoding in [Encoding::Csv, Encoding::Base64, Encoding::Zlib, Encoding::Gzip, Encoding::Zstd, Encoding::Xml]
        {
            map.set_encoding(encoding);
            let back = reopened(&map, &out.path().join("a.tmx"));
            assert!(back == map && back.tiles("Ground").unwrap().encoding() == encoding, "{encoding:?}");

            let warnings = map.save(out.path().join("a.tmj")).unwrap();
            let back = Map::open(out.path().join("a.tmj")).unwrap();
            let [Warning::ImageExtracted { path }] = &warnings[..] else { panic!("{warnings:?}") };
            let extracted = back.tilesets.get(tiles).unwrap().sheet.as_ref().unwrap();
            assert_eq!((extracted.source(), extracted.bitmap()), (&ImageSource::File(path.clone()), sheet.bitmap()));
            assert_eq!((path.parent(), &back.layers), (Some(out.path()), &map.layers));
        }
    }
}

#[test]
fn a_project_gives_json_the_types_of_members() {
    let project = r#"{"folders": ["."], "commands": [{"name": "Run"}], "propertyTypes": [
        {"id": 1, "name": "Stats", "type": "class", "members": [
            {"name": "hp", "type": "int", "value": 1}, {"name": "home", "type": "class", "propertyType": "Spot", "value": {"x": 1}}]},
        {"id": 2, "name": "Spot", "type": "class", "members": [{"name": "x", "type": "float", "value": 0}]}]}"#;
    let out = folder(&[("game.tiled-project", project), ("levels/.keep", "")]);
    let map = Map::open(fixture("good/properties-multiline-class-list")).unwrap();
    assert_eq!(map.save(out.path().join("levels/a.tmj")).unwrap(), []);
    assert_eq!(Map::open(out.path().join("levels/a.tmj")).unwrap(), map);

    let path = out.path().join("game.tiled-project");
    let mut opened = Project::open(&path).unwrap();
    let home = opened.members("Stats").unwrap().get("home").unwrap();
    assert_eq!(home.as_members().unwrap().get("x"), Some(&Value::Float(1.)));
    opened.types[1].name = "Place".into();
    opened.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), project.replace("\"name\": \"Spot\"", "\"name\": \"Place\""));
}

#[test]
fn a_new_template_is_saved_placed_and_overridden() {
    let (out, mut map) = (folder(&[]), Map::open(fixture("good/template-own-tileset")).unwrap());
    let sign = map.object(ObjectId(3)).unwrap().clone();
    let template = Template::new(out.path().join("post.tj"), sign.clone(), &map.tilesets);
    template.save(&template.path).unwrap();
    let instance = Object::named(map.instantiate(template, (8., 9.)), "Own name");
    let id = map.add_object("objectgroup2", instance).unwrap();
    map.save(out.path().join("a.tmx")).unwrap();

    assert!(
        fs::read_to_string(out.path().join("a.tmx"))
            .unwrap()
            .contains(r#"<object id="4" template="post.tj" name="Own name" x="8" y="9"/>"#)
    );
    let back = Loader::default().map(out.path().join("a.tmx")).unwrap();
    assert_eq!((back.object(id).unwrap().tile(), back.object(id).unwrap().size), (sign.tile(), sign.size));
}

#[test]
fn a_map_that_could_not_be_read_back_is_not_written() {
    let out = folder(&[("a.tmx", "old")]);
    let faults: [(fn(&mut Map), _); 4] = [
        (|map| map.object_mut(ObjectId(1)).unwrap().position.x = f64::NAN, "NaN"),
        (|map| map.object_mut(ObjectId(1)).unwrap().shape = Shape::Polygon(vec![(f64::INFINITY, 0.).into()]), "inf"),
        (|map| map.class = "bell\u{7}".into(), "XML cannot hold"),
        (|map| map.cell_size.width = 0, "must be positive"),
    ];
    for (spoil, cause) in faults {
        let mut map = parse("a.tmx", XML).unwrap();
        spoil(&mut map);
        let error = map.save(out.path().join("a.tmx")).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(fs::read_to_string(out.path().join("a.tmx")).unwrap(), "old");
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let out = folder(&[("a.tmx", "old")]);
    let path = out.path().join("a.tmx");
    let error = write_atomically(&path, |file| {
        file.write_all(&[b'x'; 1 << 20])?;
        // A kill at this point would leave the same.
        assert_eq!(fs::read_to_string(&path)?, "old");
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(error.unwrap_err().path(), path);
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), fs::read_dir(out.path()).unwrap().count()), ("old", 1));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (out, map) = (folder(&[("real.tmx", "old")]), parse("a.tmx", XML).unwrap());
    let (real, link) = (out.path().join("real.tmx"), out.path().join("link.tmx"));
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    map.save(&link).unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("Level one"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(map.save(&real).unwrap_err().cause().contains("read-only"));
}

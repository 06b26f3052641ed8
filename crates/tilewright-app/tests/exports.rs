//! Maps for other loaders.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{cases, fixture, render, run, share_off, stderr, workspace};
use tilewright::{Layer, Map, Tileset};

/// Gives each value in the table of a file, on a line with its place.
const FLATTEN: &str = "local function walk(value, place)
    if type(value) ~= 'table' then return print(place .. ' ' .. string.format('%q', value):gsub('\\n', 'n')) end
    print(place) for key, part in pairs(value) do walk(part, place .. '.' .. key) end
end walk(dofile(os.getenv('FILE')), '')";

#[track_caller]
fn convert(options: &str, input: &Path, output: &Path) {
    let result = run(&format!("convert {options}"), &[input, output]);
    assert!(result.status.success(), "{}", stderr(&result));
}

fn as_data(path: &Path) -> std::collections::BTreeSet<String> {
    let output = Command::new("lua5.4").args(["-e", FLATTEN]).env("FILE", path).output().expect("lua5.4 is installed");
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect()
}

#[test]
#[ignore = "needs lua5.4"]
fn lua_equals_tileds_export_as_data() {
    let folder = workspace().join("fixtures/lua");
    let output = tempfile::Builder::new().suffix(".lua").tempfile_in(&folder).unwrap();
    convert("", &folder.join("map.tmx"), output.path());
    let (ours, theirs) = (as_data(output.path()), as_data(&folder.join("expected.lua")));
    assert!(ours == theirs && ours.len() > 400, "{:#?}", Vec::from_iter(ours.symmetric_difference(&theirs)));
}

#[test]
#[ignore = "needs lua5.4"]
fn any_text_and_number_is_itself_in_lua() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), Map::default());
    map.properties.set("text", "\"]] .. os.exit(1) -- \\");
    map.properties.set("depth", f64::NEG_INFINITY);
    let path = folder.path().join("map.lua");
    tilewright::Exporter::default().write(&map, &path).unwrap();
    let script = r#"local all = dofile(os.getenv("FILE")).properties; io.write(all.text, all.depth)"#;
    let output = Command::new("lua5.4").args(["-e", script]).env("FILE", path).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "\"]] .. os.exit(1) -- \\-inf");
}

#[test]
fn a_baked_map_looks_the_same_with_only_tileds_own_features() {
    let folder = tempfile::tempdir().unwrap();
    let (own, baked) = (folder.path().join("own.tmx"), folder.path().join("baked.tmx"));
    for case in cases("good") {
        for (times, over) in [(2, 1), (1, 2), (3, 2)] {
            let mut map = Map::open(fixture(&case)).unwrap();
            let size = (map.cell_size.width * times / over, map.cell_size.height * times / over).into();
            let layers = Vec::from_iter(map.all_layers().map(|layer| layer.id));
            layers.into_iter().for_each(|layer| _ = map.set_cell_size_of(layer, size));
            map.save(&own).unwrap();
            tilewright::Exporter { bakes: true, ..Default::default() }.write(&map, &baked).unwrap();
            let draw = |path: &Path| {
                let (scene, bounds) =
                    (tilewright::Scene::new(&Map::open(path).unwrap(), Default::default()), map.bounds());
                let (view, mut pixels) = (tilewright::View::new(bounds.origin(), (200, 150)), vec![[0; 4]; 200 * 150]);
                tilewright_raster::Renderer::new().draw(&scene, &view, &mut pixels);
                image::RgbaImage::from_raw(200, 150, pixels.into_flattened()).unwrap()
            };
            assert!(share_off(&draw(&own), &draw(&baked), 3) < 0.002, "{case} at {times}/{over}");
            assert!(!fs::read_to_string(&baked).unwrap().contains("tilewright.cell-size"), "{case}");
        }
    }
    let sample = workspace().join("crates/tilewright-play/samples/platformer.tmx");
    convert("--bake", &sample, &baked);
    assert_eq!(share_off(&render("", &baked), &render("", &sample), 0), 0.);
    assert!(tiled::Loader::new().load_tmx_map(&baked).is_ok());
}

#[test]
fn options_embed_detach_and_resolve_but_never_in_place() {
    let (folder, source) = (tempfile::tempdir().unwrap(), workspace().join("fixtures/lua/map.tmx"));
    let out = folder.path().join("map.json");
    convert("--embed-tilesets --detach-templates --resolve-types", &source, &out);
    let map = Map::open(&out).unwrap();
    assert!(map.tilesets.iter().all(|(_, it)| it.path.is_none()) && map.objects().all(|it| it.template().is_none()));
    let object = |id| map.object(tilewright::ObjectId(id)).unwrap();
    assert_eq!((&*object(9).class, object(9).properties.get("tp")), ("tt", Some(&"2".into())));
    assert_eq!((&*object(10).class, object(10).properties.get("p")), ("T", Some(&"1".into())));
    assert!(stderr(&run("convert --bake", &[&out, &out])).contains("own file"));
}

#[test]
fn a_folder_becomes_a_csv_for_each_layer_whatever_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let mut map = Map::new(tilewright::Orientation::Orthogonal, (8, 8), (2, 1));
    let tiles = map.tilesets.add(Tileset::default());
    for (id, name) in (0..).zip(["../up", "Ground", "ground"]) {
        map.add_tile_layer(name).set((0, 0), tiles.tile(id));
    }
    map.add_layer(Layer::default());
    fs::create_dir_all(folder.path().join("in/deep")).unwrap();
    map.save(folder.path().join("in/deep/a.tmj")).and_then(|_| map.save(folder.path().join("in/b.tmx"))).unwrap();
    fs::write(folder.path().join("in/bad.tmx"), "<map")
        .and_then(|()| fs::write(folder.path().join("in/other.json"), "{}"))
        .unwrap();
    let result = run("convert --to csv", &[&folder.path().join("in"), &folder.path().join("out")]);
    assert!(
        result.status.code() == Some(1)
            && stderr(&result).contains("bad.tmx")
            && !stderr(&result).contains("other.json")
    );
    let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert_eq!(["deep/a____up.csv", "b_Ground.csv", "b_ground-2.csv"].map(read), ["0,-1\n", "1,-1\n", "2,-1\n"]);
}

//! Finding what is wrong with a map.

mod common;

use common::{folder, workspace};
use tilewright::conventions::Role;
use tilewright::{Asset, CellRect, Loader, Map};

fn problems(map: &Map) -> Vec<String> {
    Loader::default().check(&Asset::Map(map.clone())).iter().map(ToString::to_string).collect()
}

fn sample(name: &str) -> Map {
    Map::open(workspace().join(format!("crates/tilewright-play/samples/{name}.tmx"))).unwrap()
}

#[test]
fn each_kind_of_fault_is_named() {
    let project = r#"{"folders":[],"propertyTypes":[{"id":1,"name":"Mood","type":"enum","storageType":"string","values":["calm"]},
        {"id":2,"name":"Chest","type":"class","members":[{"name":"gold","type":"int","value":0}]}]}"#;
    let head = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">"#;
    let files = folder(&[("game.tiled-project", project), ("Far.tmx", &format!("{head}</map>")), ("notes.txt", "")]);
    let text = format!(
        r#"{head}<properties><property name="a" type="file" value="gone.ogg"/><property name="b" type="file" value="NOTES.txt"/>
        <property name="c" type="file" value="{}"/><property name="d" propertytype="Mood" value="angry"/></properties>
        <layer id="1" name="Ground"><data encoding="csv">0,7</data></layer>
        <objectgroup id="1"><properties><property name="tilewright.one-per-cell" value="true"/></properties>
        <object id="1" type="Chest"><properties><property name="gold" value="lots"/><property name="key" type="object" value="9"/></properties></object>
        <object id="1" name="Gate"><properties><property name="tilewright.to-map" type="file" value="Far.tmx"/>
        <property name="tilewright.to-object" type="int" value="5"/></properties></object></objectgroup></map>"#,
        files.path().join("notes.txt").display()
    );
    std::fs::write(files.path().join("map.tmx"), text).unwrap();
    let found = problems(&Map::open(files.path().join("map.tmx")).unwrap());
    let expected = [
        "cell 1,0 holds a tile that is in no tileset",
        "more than one object has the id 1",
        "more than one layer has the id 1",
        "Chest 1 and Gate 1 share cell 0,0",
        "Gate 1 is a door, but it leads to object 5, which is not in Far.tmx",
        "\"angry\" is no value of Mood",
        "Chest 1: property \"gold\": it is of type string, but its class says int",
        "property \"key\" refers to object 9",
        "wrong letter case",
        "there is no file",
        "absolute path",
    ];
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(found, part)| found.contains(part)),
        "{found:#?}"
    );
}

#[test]
fn the_samples_are_sound_until_a_goal_is_walled_in_or_rules_are_not_run() {
    ["platformer", "maze", "island", "hex-world", "bricks"]
        .into_iter()
        .for_each(|name| assert_eq!(problems(&sample(name)), [""; 0], "{name}"));
    for (name, layer) in [("maze", "Tiles"), ("island", "Walls and trees")] {
        let mut map = sample(name);
        let goal = map.grid().cell_at(map.actors(Role::Goal).next().unwrap().spot());
        let is_solid = |tile: &_| map.tile_ref(map.layer(layer).unwrap(), *tile).solid() != tilewright::Solid::No;
        let wall = map.tiles(layer).unwrap().iter().map(|(_, tile)| tile).find(is_solid).unwrap();
        let tiles = map.tiles_mut(layer).unwrap();
        CellRect::from(goal).grown(1).cells().filter(|&cell| cell != goal).for_each(|cell| _ = tiles.set(cell, wall));
        assert!(
            matches!(&problems(&map)[..], [only] if only.contains("cannot be walked to")),
            "{name}: {:?}",
            problems(&map)
        );
    }
    let mut map = sample("platformer");
    map.tiles_mut("Level").unwrap().set((3, 16), None);
    assert_eq!(problems(&map), ["layer \"Ground\": its tiles are out of date with its rules or values"]);
}

#[test]
fn a_walk_squeezes_past_a_thin_wall_that_a_route_cannot() {
    let text = |length: u32| {
        format!(
            r#"<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16"><objectgroup>
            <object id="1" type="start" x="8" y="8"/><object id="2" type="goal" x="72" y="8"/>
            <object id="3" type="collision" x="36" y="0" width="8" height="{length}"/></objectgroup></map>"#
        )
    };
    assert_eq!([9, 16].map(|length| problems(&common::parse("walk.tmx", &text(length)).unwrap()).len()), [0, 1]);
}

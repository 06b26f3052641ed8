//! Opening and converting LDtk's projects. Their pictures are tested with the program.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use common::{Overlay, corpus, workspace};
use tilewright::{Flips, Layer, Ldtk, Loader, Map, ObjectId, Rect, Tile, Value, World};

fn game() -> PathBuf {
    workspace().join("fixtures/ldtk/game.ldtk")
}

fn edited(old: &str, new: &str) -> tilewright::Result<Ldtk> {
    let text = fs::read_to_string(game()).unwrap();
    assert!(text.contains(old), "{old}");
    Loader::new(Overlay(game(), text.replacen(old, new, 1).into())).ldtk(game())
}

/// By the pixel that they are drawn at, from the bottom up, each with its opacity in thousandths.
fn drawn(map: &Map, group: &Layer) -> BTreeMap<(i32, i32), Vec<(Tile, u32)>> {
    let mut drawn = BTreeMap::<_, Vec<_>>::new();
    for (layer, tiles) in group.children().iter().map(|layer| (layer, layer.tiles().unwrap())) {
        for (cell, tile) in tiles.iter() {
            let at = map.grid_of(tiles).bounds(cell.into()).origin() + layer.offset;
            drawn.entry((at.x as i32, at.y as i32)).or_default().push((tile, (layer.opacity * 1000.) as u32));
        }
    }
    drawn
}

#[test]
fn a_project_has_its_levels_values_entities_and_types() {
    let project = Ldtk::open(game()).unwrap();
    let (hall, vault) = (project.level("hall").unwrap(), project.level("Vault").unwrap());
    assert_eq!([hall.bounds, vault.bounds], [Rect::new(0., 0., 40., 32.), Rect::new(72., 0., 88., 16.)]);
    let map = &hall.map;
    assert_eq!([(0, 1), (2, 0), (0, 0)].map(|cell| map.value_at("Cave", cell)), [Some("wall"), Some("2"), None]);
    assert_eq!((map.warnings(), map.properties.get("title")), (vec![], Some(&"The \"hall\"".into())));
    let tagged = &map.tilesets.get(map.tilesets.named("Tiles").unwrap()).unwrap().tile(6).unwrap().properties;
    assert_eq!([tagged.get("Key"), tagged.get("data")], [Some(&true.into()), Some(&"a <b> & c".into())]);

    let chests = Vec::from_iter(map.object_refs());
    assert_eq!(
        (chests[0].class(), chests[0].object.position, chests[0].property("coins")),
        ("Chest", (0., 0.).into(), Some(&10.into()))
    );
    assert_eq!(map.tilesets.art(chests[0].object.tile().unwrap()).unwrap().crop.x, 32);
    let held = chests[0].property("holds").unwrap().as_list().unwrap();
    assert_eq!(
        Vec::from_iter(held.iter().map(|item| (item.custom_type(), item.as_str().unwrap()))),
        [("Item", "Key"), ("Item", "Gem")]
    );
    assert_eq!(chests[0].property("opens"), Some(&Value::Object(chests[1].object.id)));
    let far = chests[1].property("opens").unwrap().as_members().unwrap();
    assert_eq!([far.get("level"), far.get("object")], [Some(&"Vault".into()), Some(&1.into())]);
    assert_eq!(vault.map.object(ObjectId(1)).unwrap().properties.get("ldtk.iid"), Some(&"far".into()));
    assert_eq!(project.left_out, ["the limits on fields, and on how many of an entity there may be"]);
}

#[test]
fn an_enum_gives_up_a_name_that_an_entity_has() {
    let project = edited("\"identifier\": \"Chest\"", "\"identifier\": \"Item\"").unwrap();
    let held = project.levels[0].map.object_refs().next().unwrap().property("holds").unwrap().as_list().unwrap();
    assert!(held[0].custom_type() == "Item enum" && project.types.choices("Item enum").is_some());
}

#[test]
fn its_rules_give_the_stored_tiles_and_follow_an_edit() {
    let stored = Ldtk::open(game()).unwrap().levels.remove(0).map;
    let mut map = stored.clone();
    map.apply_rules();
    assert!(map == stored);
    map.set_value("Cave", (1, 0), Some("wall"));
    let ids = |cell| Vec::from_iter(map.tiles_at("Tiles of Cave", cell).into_iter().map(Tile::id));
    assert_eq!([(0, 1), (1, 1), (1, 0)].map(ids), [vec![1, 5], vec![1], vec![1]]);
}

#[test]
fn a_conversion_opens_alike_and_replaces_no_work() {
    let (project, folder) = (Ldtk::open(game()).unwrap(), tempfile::tempdir().unwrap());
    let out = folder.path().join("new/game.world");
    let written = project.save(&out, false).unwrap();
    let world = World::open(&out).unwrap();
    let (hall, before) = (Map::open(&world.maps[0].path).unwrap(), &project.levels[0].map);
    assert_eq!((&hall.layers, &hall.properties, hall.warnings()), (&before.layers, &before.properties, vec![]));
    assert_eq!((world.maps[1].position.x, &hall.types().types), (72., &project.types.types));

    assert_eq!(project.save(&out, false).unwrap(), written);
    fs::write(&out, "work").unwrap();
    assert_eq!(project.save(&out, false).unwrap_err().path(), out);
    fs::write(&world.maps[1].path, "work").unwrap();
    assert_eq!(project.save(&out, false).unwrap_err().path(), world.maps[1].path);
    assert_eq!(fs::read_to_string(&world.maps[1].path).unwrap(), "work");
    assert_eq!(project.save(&out, true).unwrap(), written);
    let error = project.save(game(), true).unwrap_err();
    assert!(error.path() == game() && !game().with_extension("tiled-project").exists(), "{error}");
}

#[test]
fn a_damaged_project_is_refused_with_its_place_and_cause() {
    for (old, new, message) in [
        ("\"pxWid\": 40", "\"pxWid\": -4", "game.ldtk:31:81: invalid value: integer `-4`, expected u32"),
        (
            "\"pxWid\": 40",
            "\"pxWid\": 4000000000",
            "level \"Hall\": its size of 4000000000x32 pixels is nothing, or over the limit",
        ),
        ("0,0,2, 1,1,0", "0,0,2", "level \"Hall\": layer \"Cave\": it has 3 values for 3x2 cells"),
        ("\"tileGridSize\": 16", "\"tileGridSize\": 0", "\"Tiles\" has a grid of 0 pixels"),
        ("\"__cWid\": 3", "\"__cWid\": 60000", "cells is larger than its level"),
        ("\"layerDefUid\": 4", "\"layerDefUid\": 44", "layer 44 has no definition"),
        ("game/Vault.ldtkl", "gone.ldtkl", "gone.ldtkl: "),
        ("\"1.5.3\"", "\"0.6.2\"", "save it with LDtk 0.9 or later"),
        ("\"jsonVersion\"", "\"version\"", "this is not an LDtk project"),
    ] {
        let error = edited(old, new).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Map::open(game()).unwrap_err().cause().contains("LDtk project"));
    assert_eq!(edited("{", "\u{feff}{").unwrap().levels.len(), 2);
    assert_eq!(
        edited("\"Vault\"", "\"../Hall\"")
            .unwrap()
            .save(tempfile::tempdir().unwrap().path().join("a.world"), false)
            .unwrap()[4]
            .file_name()
            .unwrap(),
        "___Hall.tmx"
    );
}

#[test]
fn no_number_in_a_project_makes_it_panic() {
    let text = fs::read_to_string(game()).unwrap();
    let starts = text.char_indices().filter(|&(at, c)| c.is_ascii_digit() && text[..at].ends_with([' ', '[', ',']));
    let mut opened = 0;
    for (start, _) in starts {
        let end = start + text[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap();
        for number in ["0", "65535", "2147483647", "-2147483648", "4294967295"] {
            let loader = Loader::new(Overlay(game(), [&text[..start], number, &text[end..]].concat().into()));
            for mut level in loader.ldtk(game()).into_iter().flat_map(|project| project.levels) {
                level.map.set_value("Cave", (0, 0), Some("wall"));
                opened += 1;
            }
        }
    }
    assert!(opened > 500, "{opened}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_rules_of_the_corpus_give_its_stored_tiles_wherever_no_noise_reaches() {
    let (mut compared, mut exempt, mut old_luck, mut wrong) = (0, 0, 0, Vec::new());
    for name in fs::read_to_string(corpus().join("ldtk.txt")).unwrap().lines() {
        for level in Ldtk::open(corpus().join(name)).unwrap().levels {
            for (group, ruled) in level.map.all_layers().filter_map(|layer| Some((layer, layer.ruled.as_ref()?))) {
                // With noise, the rules are each tried everywhere or nowhere.
                let rerun = |everywhere: Option<u32>| {
                    let mut map = level.map.clone();
                    for rule in map.rule_set_mut(ruled.rules).unwrap().rules_mut().filter(|rule| rule.noise.is_some()) {
                        (rule.noise, rule.off) = (None, rule.off || everywhere != Some(rule.id));
                    }
                    map.apply_rules();
                    drawn(&map, map.layer(group.id).unwrap())
                };
                let noisy = level.map.rule_set(ruled.rules).unwrap().1.rules().filter(|rule| rule.noise.is_some());
                let (stored, ours, others) =
                    (drawn(&level.map, group), rerun(None), Vec::from_iter(noisy.map(|rule| rerun(Some(rule.id)))));
                for at in BTreeSet::from_iter(stored.keys().chain(ours.keys())) {
                    let is_noisy = others.iter().any(|other| other.get(at) != ours.get(at));
                    // LDtk 0.9 threw another die to choose among flipped tiles.
                    let flips = |tiles: &Vec<(Tile, u32)>| Vec::from_iter(tiles.iter().map(|(tile, _)| tile.flips()));
                    let is_old_luck = name.contains("0.9.3")
                        && stored.get(at) != ours.get(at)
                        && [&stored, &ours].map(|all| all.get(at).map(flips))
                            == [0, 1].map(|_| Some(vec![Flips::HORIZONTAL]));
                    (compared, exempt, old_luck) =
                        (compared + 1, exempt + u32::from(is_noisy), old_luck + u32::from(is_old_luck));
                    if !is_noisy && !is_old_luck && stored.get(at) != ours.get(at) {
                        wrong.push(format!(
                            "{name} {} {} {at:?}: {:?} {:?}",
                            level.name,
                            group.name,
                            stored.get(at),
                            ours.get(at)
                        ));
                    }
                }
            }
        }
    }
    println!("noise reaches {exempt} of {compared} places");
    assert!(old_luck <= 11 && exempt * 4 < compared, "{old_luck}, and {exempt} of {compared}");
    assert!(wrong.is_empty(), "{} differ: {}", wrong.len(), wrong.join("\n"));
}

#[test]
fn aseprite_art_is_read_or_said_to_be_damaged() {
    // One red pixel, in a cel of the layer with that index.
    let file = |layer: u16| {
        let header = [[0, 0, 0xa5e0, 1, 1, 1, 32, 1].as_slice(), &[0; 9], &[0x0101], &[0; 46]].concat();
        let frame = [70, 0, 0xf1fa, 2, 100, 0, 2, 0];
        let layers = [24, 0, 0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0];
        let cel = [30, 0, 0x2005, layer, 0, 0, 255, 0, 0, 0, 0, 1, 1, 0x00ff, 0xff00];
        Vec::from_iter([&header[..], &frame, &layers, &cel].concat().into_iter().flat_map(u16::to_le_bytes))
    };
    let folder = tempfile::tempdir().unwrap();
    let open = |bytes| {
        fs::write(folder.path().join("art.aseprite"), bytes).unwrap();
        tilewright::Image::open(folder.path().join("art.aseprite"))
    };
    assert_eq!(open(file(0)).unwrap().bitmap().unwrap().pixels(), [[255, 0, 0, 255]]);
    assert!(open(file(128)).unwrap_err().to_string().ends_with("art.aseprite: it is damaged"));
}

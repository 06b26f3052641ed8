//! A map that follows its files.

use std::fs;
use std::time::{Duration, Instant};

use tilewright::{LiveMap, Map, Orientation, Result, Tileset};

/// The first answer other than that nothing has changed, if one comes within `seconds`.
fn news(live: &mut LiveMap, seconds: f64) -> Result<bool> {
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < seconds {
        if live.reload()? {
            return Ok(true);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(false)
}

#[test]
fn it_follows_the_map_and_its_tileset_and_outlives_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, tileset_path] = ["map.tmx", "tiles.tsx"].map(|name| folder.path().join(name));
    let (mut map, mut tileset) = (Map::new(Orientation::Orthogonal, (8, 8), (2, 2)), Tileset::default());
    tileset.save(&tileset_path).unwrap();
    let id = map.tilesets.add(Tileset::open(&tileset_path).unwrap());
    map.save(&path).unwrap();
    let mut live = LiveMap::open(&path).unwrap();
    assert!(!news(&mut live, 0.3).unwrap());

    map.add_tile_layer("New");
    map.save(&path).unwrap();
    assert!(news(&mut live, 30.).unwrap() && live.layer("New").is_some());
    tileset.name = "Renamed".into();
    tileset.save(&tileset_path).unwrap();
    assert!(news(&mut live, 30.).unwrap() && live.tilesets.get(id).unwrap().name == "Renamed");

    fs::write(&path, "<map").unwrap();
    assert_eq!(news(&mut live, 30.).unwrap_err().path(), path);
    assert!(!news(&mut live, 0.3).unwrap() && live.layer("New").is_some());
    map.save(&path).unwrap();
    assert!(news(&mut live, 30.).unwrap());
}

//! What Tiled's format lacks: our own properties, and plain grids of numbers.

mod common;

use common::levels::{levels, put, squares, tile, tileset};
use proptest::prelude::*;
use tilewright::{Extent, Flips, Map, NumberGrid};

fn reader() -> NumberGrid {
    NumberGrid::new(tileset(&mut squares(8, (1, 1))).clone())
}

fn ids(map: &Map) -> Vec<Option<u32>> {
    map.area().cells().map(|cell| map.layers[0].tiles()?.get(cell).map(|tile| tile.id())).collect()
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn wrapping_hexagons_cell_sizes_and_footprints_are_saved(mut map in levels(8, 4), name in "map\\.(tmx|tmj)") {
        tileset(&mut map).tile_mut(2).footprint = Extent::new(2, 3);
        let fine = tile(&map, 1);
        map.add_tile_layer_sized("Fine", (8, 9)).set((2, 3), fine);
        let folder = common::folder(&[]);
        map.save(folder.path().join(&name)).unwrap();
        let opened = Map::open(folder.path().join(&name)).unwrap();
        prop_assert_eq!((opened.grid(), opened.wrap, &opened.layers), (map.grid(), map.wrap, &map.layers));
        prop_assert_eq!(opened.tilesets.info(tile(&opened, 2)).map(|info| info.footprint), Some(Extent::new(2, 3)));
        prop_assert!(opened.properties.is_empty());
    }

    #[test]
    fn numbers_come_back_as_they_went(map in levels(40, 12)) {
        let folder = common::folder(&[]);
        map.save_numbers("Walls", folder.path().join("level.csv")).unwrap();
        let opened = reader().open(folder.path().join("level.csv")).unwrap();
        prop_assert_eq!((opened.size(), ids(&opened)), (map.size(), ids(&map)));
    }
}

#[test]
fn numbers_may_be_typed_in_many_ways() {
    for text in [
        "0 1 -1\n11 2 3",
        "00\t01\t-1\t\r\n11\t02\t03\t\r\n",
        "\u{feff}0,1,-1\r\n\r\n11, 2, 3,\r\n,,\r\n",
        "sep=;\n\"0\";\"1\";\"-1\"\r  11;2;3\n\n",
    ] {
        let map = reader().sized((3, 2)).parse("level.map", text).unwrap();
        assert_eq!(ids(&map), [Some(0), Some(1), None, Some(11), Some(2), Some(3)], "{text:?}");
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_line_and_column() {
    for (text, expected) in [
        ("0 1 2\r\n\r\n3 4\r\n", "level.map:3:4: this row has 2 numbers, not 3"),
        ("0 1 2\n3 4 5 6\n", "level.map:2:7: this row is longer than 3 numbers"),
        ("0 1 2\n3 wall 5\n", "level.map:2:3: \"wall\" is not a tile number"),
        ("0 1 2\n3 4 12\n", "level.map:2:5: 12 is not in the tileset"),
        ("0\t1\t2\t\n\t3\t4\t5", "level.map:2:1: the tabs here differ"),
        ("0,1,2\n,,\n3,4,5", "level.map:2:1: this row has no numbers"),
        ("0 -2 2\n", "level.map:1:3: -2 is not in the tileset"),
        ("0,,2\n", "level.map:1:3: a number is missing"),
        ("0 1 2\n\n", "level.map:1:6: there are 1 rows, not 2"),
        ("0 1 2\n0 1 2\n0 1 2", "level.map:3:1: there are more than 2 rows"),
    ] {
        let error = reader().sized((3, 2)).parse("level.map", text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn numbers_never_drop_a_flip() {
    let (mut map, folder) = (squares(8, (3, 3)), common::folder(&[]));
    put(&mut map, (0, 0), 1);
    map.paint("Walls", (2, 1), tile(&map, 1).with_flips(Flips::VERTICAL));
    let error = map.save_numbers("Walls", folder.path().join("level.csv")).unwrap_err();
    assert!(error.to_string().contains("cell 2,1 holds a flipped tile") && !folder.path().join("level.csv").exists());
}

//! The level that the editor opens with.

mod art;
mod palette;
mod props;

use tilewright::{
    Cell, CellRect, Content, Frame, Image, Layer, Map, Object, ObjectLayer, Orientation, Point, Shape, Tileset,
    WangColor, WangKind, WangSet, WangTile,
};

use art::{DETAILS, GRASSES, PATHS, SHORES, TILE, WAVES};
use palette::noise;

pub(crate) const PATH: &str = "crates/tilewright-app/samples/island.tmx";

/// The ground at each corner of the cells: `~` is sea, `.` is grass and `#` is path.
const CORNERS: [&str; 23] = [
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~.......~~~~~~~~~~...~~~~",
    "~~~~~~............~~~~~~~.....~~~",
    "~~~~.................~~~~~...~~~~",
    "~~~....................~~~~~~~~~~",
    "~~~......................~~~~~~~~",
    "~~..........##.............~~~~~~",
    "~~..........##..............~~~~~",
    "~~..........###..............~~~~",
    "~~~......############........~~~~",
    "~~~....####...#########.......~~~",
    "~~~~..###............###......~~~",
    "~~~~..##..............##......~~~",
    "~~~~..##.....~~~~.....##......~~~",
    "~~~...##....~~~~~~....###....~~~~",
    "~~~...###...~~~~~~.....##....~~~~",
    "~~~....##....~~~~...........~~~~~",
    "~~~~.......................~~~~~~",
    "~~~~~~.........~~........~~~~~~~~",
    "~~~~~~~~.....~~~~~~~...~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
];
const OAKS: [(i32, i32); 9] = [(5, 6), (7, 4), (4, 9), (8, 8), (18, 7), (25, 11), (26, 15), (9, 17), (19, 17)];
const PINES: [(i32, i32); 7] = [(15, 4), (17, 5), (20, 6), (22, 7), (24, 8), (26, 3), (27, 12)];
const HOUSE: (i32, i32) = (11, 6);

pub(crate) fn island() -> Map {
    let mut map = Map::new(Orientation::Orthogonal, (TILE, TILE), (32, 22));
    let land = map.tilesets.add(land_tileset());
    let props = map
        .tilesets
        .add(Tileset::from_images("Props", [props::oak(), props::pine(), props::house()].map(Image::embed)));
    let cells = || CellRect::new((0, 0), (32, 22)).cells();
    let luck = |cell: Cell, salt: u32| noise(cell.x as u32, cell.y as u32, salt);

    let ground = map.add_tile_layer("Ground");
    for cell in cells() {
        let id = match corners(cell, "#.") {
            0 if luck(cell, 1) % 5 == 0 => WAVES + luck(cell, 2) % 4,
            15 => GRASSES + luck(cell, 3) % 4,
            corners => SHORES + corners,
        };
        ground.set(cell, land.tile(id));
    }
    let details = map.add_tile_layer("Paths and plants");
    for cell in cells() {
        match corners(cell, "#") {
            0 if corners(cell, ".") == 15 && luck(cell, 4) % 5 == 0 => {
                _ = details.set(cell, land.tile(DETAILS + luck(cell, 5) % 8))
            }
            0 => {}
            corners => _ = details.set(cell, land.tile(PATHS + corners)),
        }
    }
    let tall = map.add_tile_layer("Trees and houses");
    for (id, cells) in (0..).zip([&OAKS[..], &PINES, &[HOUSE]]) {
        cells.iter().for_each(|&cell| _ = tall.set(cell, props.tile(id)));
    }
    let markers = map
        .add_layer(Layer::new(
            "Markers",
            Content::Objects(ObjectLayer { color: Some(palette::BERRY[1]), ..Default::default() }),
        ))
        .id;
    map.add_object(markers, Object::new(Shape::Point, Point::new(120., 264.)).named("Start"));
    map
}

/// A bit for each corner of `cell` that is one of `kinds`: top left, top right, bottom left, bottom right.
fn corners(cell: Cell, kinds: &str) -> u32 {
    let is_set = |corner: Cell| kinds.as_bytes().contains(&CORNERS[corner.y as usize].as_bytes()[corner.x as usize]);
    CellRect::new(cell, (2, 2)).cells().zip(0..).map(|(corner, bit)| u32::from(is_set(corner)) << bit).sum()
}

fn land_tileset() -> Tileset {
    let mut tileset = Tileset::from_sheet("Land", Image::embed(art::sheet()), (TILE, TILE));
    for first in 0..4 {
        let frames = (first..first + 4).map(|frame| Frame { tile: WAVES + frame % 4, milliseconds: 300 });
        tileset.tile_mut(WAVES + first).animation = frames.collect();
    }
    let mut shore = WangSet::new("Shore", WangKind::Corner);
    shore.colors = vec![WangColor::new("Sea", palette::SEA[1]), WangColor::new("Grass", palette::LEAF[2])];
    shore.tiles.extend((0..16).map(|corners| {
        let mark = |bit: u32| 1 + (corners >> bit & 1) as u8;
        WangTile { tile: SHORES + corners, marks: [0, mark(1), 0, mark(3), 0, mark(2), 0, mark(0)] }
    }));
    tileset.wang_sets.push(shore);
    tileset
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_sample_is_what_this_code_draws() {
        let (stored, drawn) = (Map::open(crate::workspace().join(PATH)).unwrap(), island());
        assert_eq!(stored.layers, drawn.layers);
        for ((_, stored), (_, drawn)) in stored.tilesets.iter().zip(drawn.tilesets.iter()) {
            assert!(
                drawn.ids().all(|id| stored.art(id).unwrap().rows().eq(drawn.art(id).unwrap().rows())),
                "run `cargo xtask sample`"
            );
        }
    }
}

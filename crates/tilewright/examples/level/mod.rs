//! The level that the examples share, and a way to show it in a terminal.
#![allow(dead_code, reason = "each example uses some of it")]

use tilewright::{Bitmap, Cell, Color, Image, Map, NumberGrid, Tileset};

pub(crate) const WALL: u32 = 1;
pub(crate) const MUD: u32 = 2;

const NUMBERS: &str = "
    0 0 0 0 0 1 0 0 0 0 0 0
    0 0 0 0 0 1 0 0 2 2 0 0
    0 1 1 0 0 1 0 0 2 2 0 0
    0 0 0 0 0 0 0 2 2 2 0 0
    0 0 0 0 0 1 0 0 0 0 0 0
    0 0 0 0 0 1 0 0 0 0 0 0";

/// Grass, wall and mud, of 32 px.
pub(crate) fn tileset() -> Tileset {
    let colors = [Color::rgb(90, 160, 70), Color::rgb(70, 70, 80), Color::rgb(120, 90, 50)];
    Tileset::from_sheet("Land", Image::embed(Bitmap::from_fn((96, 32), |x, _| colors[x as usize / 32])), (32, 32))
}

/// 12x6 cells in a layer called "Tiles". A game would call `Map::open`.
pub(crate) fn load() -> tilewright::Result<Map> {
    NumberGrid::new(tileset()).parse("level", NUMBERS)
}

pub(crate) fn id_at(map: &Map, cell: Cell) -> Option<u32> {
    Some(map.occupant("Tiles", cell)?.tile.id())
}

/// Prints the level, with a star in each cell that is `marked`.
pub(crate) fn show(title: &str, map: &Map, marked: impl Fn(Cell) -> bool) {
    println!("{title}");
    for cell in map.area().cells() {
        let letter = match id_at(map, cell) {
            Some(WALL) => '#',
            _ if marked(cell) => '*',
            Some(MUD) => '~',
            _ => '.',
        };
        print!(" {letter}{}", if cell.x + 1 == map.area().max.x { "\n" } else { "" });
    }
}

//! Tiles for blocking out a level that has no art yet.

use tilewright::{Bitmap, Cell, Color, Extent, Image, Map, Tileset, Vec2};

const COLUMNS: u32 = 8;
#[rustfmt::skip]
const COLORS: [u32; 16] = [
    0x6aa84f, 0x38703c, 0x4a90d9, 0x27508f, 0xe6cf8b, 0x96693c, 0x8b919c, 0x454a55,
    0xd9483b, 0xee8b33, 0xf5d442, 0x45c4b0, 0x8e63c7, 0xe87fb4, 0xf2f2ee, 0x1c1e24,
];
/// Cells that are larger than this get art that is stretched to them.
const LARGEST: f64 = 512.;

/// Sixteen plain colours in the shape of the cells of `map`, stored inside it.
pub fn plain_colors(map: &Map) -> Tileset {
    let (grid, cell) = (map.grid(), Cell::default());
    let bounds = grid.bounds(cell.into());
    let scale = (LARGEST / bounds.size().max_side()).min(1.);
    let size = Extent::new((bounds.width() * scale).ceil() as u32, (bounds.height() * scale).ceil() as u32);
    // Just off the middle of each pixel, which can lie exactly on an edge.
    let is_inside = |x: f64, y: f64| grid.cell_at(bounds.origin() + Vec2::new(x + 0.5, y + 0.501) / scale) == cell;
    let sheet = Bitmap::from_fn((size.width * COLUMNS, size.height * 2), |x, y| {
        let [_, r, g, b] = COLORS[(y / size.height * COLUMNS + x / size.width) as usize].to_be_bytes();
        let (x, y) = (f64::from(x % size.width), f64::from(y % size.height));
        match (is_inside(x, y), is_inside(x + 1., y) && is_inside(x, y + 1.)) {
            (false, _) => Color::default(),
            // A darker rim on two sides keeps neighbours of one colour apart.
            (true, false) => Color::rgb(r, g, b).multiply(Color::rgb(225, 225, 225)),
            (true, true) => Color::rgb(r, g, b),
        }
    });
    let mut tileset = Tileset::from_sheet("Colours", Image::embed(sheet), size);
    tileset.tile_offset = (tilewright::Point::new(bounds.x0, bounds.y1) - grid.anchor(cell)).round();
    if scale < 1. {
        tileset.render_size = tilewright::RenderSize::Grid;
    }
    tileset
}

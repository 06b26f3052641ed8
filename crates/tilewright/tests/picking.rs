//! What is under the pointer.

mod common;

use std::time::Duration;

use common::levels::{Dice, levels, put, squares, tile, tileset};
use proptest::prelude::*;
use tilewright::{
    Bitmap, Cell, Color, Extent, Image, Map, Object, ScreenPoint, Shape, Thing, Tileset, Vec2, View, Wrap,
};

fn view() -> View {
    View::new((0., 0.), (200, 200))
}

fn home(hit: Option<tilewright::Hit>) -> Option<Cell> {
    if let Thing::Tile(occupant) = hit?.thing { Some(occupant.home) } else { None }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn a_pick_gives_the_normalised_cell_and_its_tile(map in levels(12, 4), seed: u64, zoom in 0.1..5.) {
        let (grid, mut dice) = (map.grid(), Dice(seed));
        let view = view().zoomed(zoom, ScreenPoint::new(33., 44.));
        for _ in 0..30 {
            let cell = Cell::new(dice.below(30) as i32 - 10, dice.below(30) as i32 - 10);
            let corner = grid.outline(cell).nth(dice.below(4) as usize).unwrap();
            let pick = map.pick(&view, view.to_screen(grid.center(cell).lerp(corner, 0.99)));
            prop_assert_eq!(pick.cell, grid.normalize(cell));
            prop_assert_eq!(pick.hit.and_then(|hit| hit.tile()), pick.cell.and_then(|cell| map.tiles("Walls")?.get(cell)));
        }
    }
}

#[test]
fn the_topmost_visible_thing_is_found_through_offsets_and_parallax() {
    let mut map = squares(50, (4, 4));
    put(&mut map, (1, 1), 0);
    let layer = map.add_object_layer("Things");
    let id = map.add_object(layer, Object::new(Shape::Ellipse, (0., 50.)).sized((50., 50.))).unwrap();
    // The middle of the view is at 100, so the layer moves by a quarter of that.
    (map.layers[1].offset, map.layers[1].parallax) = (Vec2::new(25., 0.), Vec2::new(0.75, 1.));
    let thing = |map, x, y| Map::pick(map, &view(), ScreenPoint::new(x, y)).hit.map(|hit| hit.thing);
    assert_eq!(thing(&map, 75., 75.), map.object(id).map(Thing::Object));
    assert!(matches!(thing(&map, 52., 52.), Some(Thing::Tile(_))));
    assert_eq!(thing(&map, 25., 75.), None);
    let mut hidden = map.clone();
    hidden.layers[1].visible = false;
    assert!(matches!(thing(&hidden, 75., 75.), Some(Thing::Tile(_))));
}

#[test]
fn a_crown_is_picked_only_by_its_pixels() {
    let mut map = squares(10, (4, 4));
    let tree = Bitmap::from_fn((10, 30), |x, _| Color { a: if x < 5 { 255 } else { 0 }, ..Color::WHITE });
    let tree = map.tilesets.add(Tileset::from_images("Trees", [Image::embed(tree)])).tile(0);
    map.paint("Walls", (1, 3), tree);
    let by_pixel = |x, y| home(map.picker(&view()).by_pixel(Duration::ZERO).hits(ScreenPoint::new(x, y)).next());
    assert_eq!([by_pixel(12., 15.), by_pixel(18., 15.), by_pixel(18., 35.)], [Some(Cell::new(1, 3)), None, None]);
    assert_eq!(map.pick(&view(), ScreenPoint::new(12., 15.)).hit, None);
}

#[test]
fn a_footprint_is_picked_painted_over_and_erased_as_one_even_across_a_seam() {
    let mut map = squares(10, (6, 6));
    map.wrap = Wrap::BOTH;
    tileset(&mut map).tile_mut(1).footprint = Extent::new(2, 3);
    map.paint("Walls", (5, 1), tile(&map, 1));
    let is_picked =
        |cell: &Cell| home(map.pick(&view(), view().to_screen(map.grid().center(*cell))).hit) == Some((5, 1).into());
    let picked = Vec::from_iter(map.area().cells().filter(is_picked));
    assert_eq!(picked, [(0, 0), (5, 0), (0, 1), (5, 1), (0, 5), (5, 5)].map(Cell::from));

    let mut painted = map.clone();
    painted.paint("Walls", (0, 5), tile(&map, 0));
    assert_eq!(Vec::from_iter(painted.tiles("Walls").unwrap().iter()), [(Cell::new(0, 5), tile(&map, 0))]);
    map.erase("Walls", (0, 0));
    assert_eq!(map.tiles("Walls").unwrap().iter().count(), 0);
}

#[test]
fn a_layer_is_picked_by_its_own_cells() {
    let mut map = squares(10, (8, 8));
    let coarse = tile(&map, 0);
    map.add_tile_layer_sized("Coarse", (40, 20)).set((1, 2), coarse);
    let pick = map.pick(&view(), ScreenPoint::new(75., 45.));
    assert_eq!((pick.cell, home(pick.hit)), (Some(Cell::new(7, 4)), Some(Cell::new(1, 2))));
}

//! Wrapped maps and sprites.

use std::time::Duration;

use tilewright::{
    Bitmap, CellRect, Color, HexTop, Image, Map, Object, Orientation, Point, Scene, ScreenPoint, Shape, Sprite,
    Stagger, Tileset, TilesetId, View, Wrap,
};
use tilewright_raster::{Pixel, Renderer};

const GRIDS: [Orientation; 6] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 },
    Orientation::HexDiamond { top: HexTop::Flat, side: 8 },
    Orientation::Oblique { skew_x: 4, skew_y: 0 },
];

/// Tiles that are three cells high: 0 is red, 1 is green, and 2 is a thin blue post.
fn add_trees(map: &mut Map) -> TilesetId {
    let color = |x: u32, _| match x / 16 {
        0 => Color::rgb(255, 0, 0),
        1 => Color::rgb(0, 255, 0),
        _ => Color { a: if x % 16 < 4 { 255 } else { 0 }, ..Color::rgb(0, 0, 255) },
    };
    map.tilesets.add(Tileset::from_sheet("Trees", Image::embed(Bitmap::from_fn((48, 48), color)), (16, 48)))
}

fn draw(scene: &Scene, center: Point, zoom: f64, side: u32) -> Vec<Pixel> {
    let view = View::new(Point::ZERO, (side, side)).zoomed(zoom, ScreenPoint::default()).centered_on(center);
    let mut pixels = vec![[0; 4]; view.size.area() as usize];
    Renderer::new().draw(scene, &view, &mut pixels);
    pixels
}

#[test]
fn a_wrapped_map_looks_like_its_copies_laid_side_by_side() {
    for orientation in GRIDS {
        let (mut wrapped, mut laid) = (Map::new(orientation, (16, 16), (6, 4)), Map::infinite(orientation, (16, 16)));
        wrapped.wrap = Wrap::BOTH;
        for (map, area) in
            [(&mut wrapped, CellRect::new((0, 0), (6, 4))), (&mut laid, CellRect::new((-90, -90), (180, 180)))]
        {
            let (trees, layer) = (add_trees(map), map.add_tile_layer(""));
            for cell in area.cells() {
                let id = (cell.x.rem_euclid(6) * 3 + cell.y.rem_euclid(4) * 5) as u32 % 7;
                layer.set(cell, (id < 3).then(|| trees.tile(id)));
            }
        }
        for zoom in [2., 1., 0.25] {
            let [ours, expected] = [&wrapped, &laid]
                .map(|map| draw(&Scene::new(map, Duration::ZERO), map.grid().anchor((-6, 0)), zoom, 150));
            let worst = ours.as_flattened().iter().zip(expected.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(if zoom < 1. { 3 } else { 0 }), "{orientation:?} at {zoom}: {worst:?}");
        }
    }
}

#[test]
fn a_sprite_passes_behind_and_before_tiles_and_objects_and_their_copies() {
    for (orientation, is_object, copy) in
        GRIDS.into_iter().flat_map(|grid| [(grid, false, 0), (grid, true, 0), (grid, false, -8), (grid, true, 8)])
    {
        let mut map = Map::new(orientation, (16, 16), (8, 8));
        map.wrap = if copy == 0 { Wrap::NONE } else { Wrap::BOTH };
        let (trees, grid) = (add_trees(&mut map), map.grid());
        if is_object {
            let (layer, at) = (map.add_object_layer(""), grid.object_projection().inverse() * grid.center((4, 4)));
            map.tilesets.get_mut(trees).unwrap().object_alignment = tilewright::Alignment::Bottom;
            map.add_object(layer, Object::new(Shape::Tile(trees.tile(0)), at).sized((16., 48.)));
        } else {
            map.add_tile_layer("").set((4, 4), trees.tile(0));
        }
        for (down, expected) in [(-12., [255, 0, 0, 255]), (12., [0, 255, 0, 255])] {
            let mut scene = Scene::new(&map, Duration::ZERO);
            let hero = Sprite::new(map.tilesets.art(trees.tile(1)).unwrap(), grid.center((4, 4)) + (0., down));
            scene.add_sprite(map.layers[0].id, hero);
            let overlap = grid.center((4 + copy, 4 + copy)) - (0., 24.);
            assert_eq!(draw(&scene, overlap, 1., 2)[0], expected, "{orientation:?}, {is_object}, {copy}, {down}");
        }
    }
}

//! Every way of drawing a view gives the same picture, and far views are true averages.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tilewright::{
    Bitmap, CellRect, Color, Content, Flips, Frame, Image, ImageLayer, Layer, Map, Object, Orientation, Point, Scene,
    ScreenPoint, Shape, Stagger, Text, Tileset, TilesetId, Vec2, View,
};
use tilewright_raster::{Pixel, Renderer, Sampling};

const GREEN: Color = Color::rgb(40, 200, 90);
const GRIDS: [Orientation; 5] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal { stagger: Stagger::OddRows, side: 6 },
    Orientation::Oblique { skew_x: 5, skew_y: 0 },
];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn noise(x: u32, y: u32) -> [u8; 4] {
    let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77)).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 15).to_le_bytes()
}

fn add_sheet(map: &mut Map, sheet: Bitmap, tile: (u32, u32)) -> TilesetId {
    map.tilesets.add(Tileset::from_sheet("", Image::embed(sheet), tile))
}

/// Two layers of tall, flipped tiles that are solid, clear and in between, and some turned objects.
fn busy_map(orientation: Orientation) -> (Map, TilesetId) {
    let sheet = Bitmap::from_fn((96, 30), |x, y| {
        let [r, g, b, a] = noise(x, y);
        Color { r, g, b, a: [255, if a > 99 { 255 } else { 0 }, a, 0][x as usize / 24] }
    });
    let mut map = Map::infinite(orientation, (20, 12));
    let tiles = add_sheet(&mut map, sheet, (24, 30));
    for salt in 0..2 {
        let layer = map.add_tile_layer(salt.to_string());
        for cell in CellRect::new((-40, -40), (80, 80)).cells() {
            let [id, flips, ..] = noise(cell.x as u32 ^ salt << 9, cell.y as u32);
            let flips = [Flips::NONE, Flips::HORIZONTAL, Flips::DIAGONAL][usize::from(flips % 3)];
            layer.set(cell, (id % 7 < 4).then(|| tiles.tile((id % 7).into()).with_flips(flips)));
        }
    }
    let objects = map.add_object_layer("");
    for step in 0..20 {
        let mut object =
            Object::new(Shape::Tile(tiles.tile(step % 3)), (f64::from(step) * 17.5 - 150., f64::from(step % 5) * 31.));
        object.rotation = f64::from(step) * 30.;
        map.add_object(objects, object);
    }
    (map, tiles)
}

fn view(center: (f64, f64), zoom: f64, size: (u32, u32)) -> View {
    View::new(Point::ZERO, size).zoomed(zoom, ScreenPoint::default()).centered_on(center.into())
}

fn draw_with(renderer: &mut Renderer, map: &Map, view: &View, time: u64) -> Vec<Pixel> {
    let mut pixels = vec![[9; 4]; view.size.area() as usize];
    renderer.draw(&Scene::new(map, Duration::from_millis(time)), view, &mut pixels);
    pixels
}

fn draw(map: &Map, view: &View) -> Vec<Pixel> {
    draw_with(&mut Renderer::new(), map, view, 0)
}

fn through_png(map: &Map, view: &View) -> Vec<Pixel> {
    let mut png = Vec::new();
    Renderer::new().write_png(&Scene::new(map, Duration::ZERO), view, &mut png, |_| {}).unwrap();
    let premultiply =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|channel| (f64::from(channel) * f64::from(a) / 255.).round() as u8);
    image::load_from_memory(&png).unwrap().into_rgba8().pixels().map(|pixel| premultiply(pixel.0)).collect()
}

fn worst(a: &[Pixel], b: &[Pixel]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_part_of_a_view_is_that_part_of_the_whole(
        grid in 0..GRIDS.len(),
        zoom in prop::sample::select(&[1., 2., 1.25, 0.75, 0.5, 0.3125, 0.0625][..]),
        (x, y) in (0..80u32, 0..60u32),
    ) {
        let (map, whole) = (busy_map(GRIDS[grid]).0, view((0., 0.), zoom, (160, 120)));
        let part = View { origin: whole.to_world(ScreenPoint::new(x.into(), y.into())), size: (37, 45).into(), ..whole };
        let whole = draw(&map, &whole);
        let cut: Vec<_> = (0..45).flat_map(|row| &whole[((y + row) * 160 + x) as usize..][..37]).copied().collect();
        prop_assert!(worst(&draw(&map, &part), &cut) <= 1);
    }

    #[test]
    fn a_kept_renderer_follows_edits_and_agrees_with_a_png(
        grid in 0..GRIDS.len(),
        steps in prop::collection::vec((prop::sample::select(&[1., 0.4, 0.4, 0.03][..]), -30..30, -30..30, 0..6u32), 1..5),
    ) {
        let ((mut map, tiles), mut renderer) = (busy_map(GRIDS[grid]), Renderer::new());
        for (zoom, x, y, kind) in steps {
            let view = view(map.grid().center((x, y)).into(), zoom, (90, 70));
            draw_with(&mut renderer, &map, &view, 0);
            match kind {
                0 => map.layers[1].offset += Vec2::new(7., 3.),
                1 => map.tilesets.get_mut(tiles).unwrap().tile_offset.x += 9.,
                2 => map.layers[0].tint = Some(GREEN),
                3 => map.layers[2].objects_mut().unwrap().iter_mut().for_each(|object| object.position.x += 40.),
                _ => _ = map.tiles_mut("1").unwrap().fill(CellRect::new((x, y), (40, 3)), (kind == 4).then(|| tiles.tile(0))),
            }
            let kept = draw_with(&mut renderer, &map, &view, 0);
            prop_assert_eq!(worst(&kept, &draw(&map, &view)), 0);
            prop_assert_eq!(worst(&kept, &through_png(&map, &view)), 0);
        }
    }

    /// Pictures of runs, repeats and noise, from one pixel to wider than deflate's window.
    #[test]
    fn any_picture_comes_back_from_its_png(width in prop_oneof![1..40u32, 8150..8250u32], height in 1..20u32, period in 1..300u32, run in 1..200u32) {
        let picture = Bitmap::from_fn((width, height), |x, y| {
            let [r, g, b, _] = noise(x / if y % 3 == 0 { run } else { 1 } % period, y / 2);
            Color::rgb(r, g & b & r, 0)
        });
        let mut map = Map::new(Orientation::Orthogonal, (1, 1), (1, 1));
        map.add_layer(Layer::new("", Content::Image(ImageLayer { image: Some(Image::embed(picture.clone())), ..ImageLayer::default() })));
        prop_assert!(through_png(&map, &View::new(Point::ZERO, (width, height))) == picture.pixels());
    }
}

#[test]
fn tiles_that_fit_together_show_no_seams_at_any_zoom() {
    for orientation in GRIDS {
        let mut map = Map::infinite(orientation, (20, 12));
        let (grid, size) = (map.grid(), (25, 12));
        let top_left = grid.anchor((0, 0)) - Vec2::new(5., 12.);
        let is_in_cell = |x: u32, y: u32| {
            grid.cell_at(top_left + Vec2::new(f64::from(x) + 0.51, f64::from(y) + 0.5)) == (0, 0).into()
        };
        let tiles =
            add_sheet(&mut map, Bitmap::from_fn(size, |x, y| GREEN.with_alpha(255 * u8::from(is_in_cell(x, y)))), size);
        map.tilesets.get_mut(tiles).unwrap().tile_offset.x = -5.;
        map.add_tile_layer("").fill(CellRect::new((999_700, -1_000_300), (600, 600)), tiles.tile(0));
        for zoom in [7.3, 2., 1.37, 1., 0.81, 0.5, 0.27, 0.11, 0.02] {
            let pixels = draw(&map, &view(grid.center((1_000_000, -1_000_000)).into(), zoom, (50, 40)));
            assert!(worst(&pixels, &[GREEN.to_array(); 2000]) <= 3, "{orientation:?} at {zoom}");
        }
    }
}

#[test]
fn objects_and_layers_that_abut_show_no_seams_from_afar() {
    let mut map = Map::new(Orientation::Orthogonal, (15, 15), (60, 60));
    let tile = add_sheet(&mut map, Bitmap::from_fn((15, 15), |_, _| GREEN), (15, 15)).tile(0);
    let (mut layered, objects) = (map.clone(), map.add_object_layer(""));
    for parity in 0..2 {
        let layer = layered.add_tile_layer("");
        map.area().cells().filter(|cell| (cell.x + cell.y) % 2 == parity).for_each(|cell| _ = layer.set(cell, tile));
    }
    map.area()
        .cells()
        .for_each(|cell| _ = map.add_object(objects, Object::new(Shape::Tile(tile), map.grid().anchor(cell))));
    for zoom in [0.5, 0.1, 0.02] {
        for map in [&map, &layered] {
            assert!(worst(&draw(map, &view((450., 450.), zoom, (12, 12))), &[GREEN.to_array(); 144]) <= 4, "at {zoom}");
        }
    }
}

#[test]
fn fine_patterns_average_rather_than_alias() {
    let stripes = Bitmap::from_fn((16, 16), |x, _| if x % 2 == 0 { Color::BLACK } else { Color::WHITE });
    let mut tiled = Map::new(Orientation::Orthogonal, (16, 16), (400, 400));
    let (mut with_object, mut with_image) = (tiled.clone(), tiled.clone());
    let tile = add_sheet(&mut tiled, stripes.clone(), (16, 16)).tile(0);
    tiled.add_tile_layer("").fill(CellRect::EVERYWHERE, tile);
    let layer = ImageLayer { image: Some(Image::embed(stripes.clone())), repeat_x: true, repeat_y: true };
    with_image.add_layer(Layer::new("", Content::Image(layer)));
    let (tile, objects) = (add_sheet(&mut with_object, stripes, (16, 16)).tile(0), with_object.add_object_layer(""));
    with_object.add_object(objects, Object::new(Shape::Tile(tile), (3192., 3208.)));

    for zoom in [0.5, 0.23, 0.031, 0.004] {
        let view = view((3200., 3200.), zoom, (21, 21));
        for map in [&tiled, &with_image] {
            assert!(worst(&draw(map, &view), &[[128, 128, 128, 255]; 441]) <= 1, "at {zoom}");
        }
        let covered: f64 = draw(&with_object, &view).iter().map(|pixel| f64::from(pixel[3]) / 255.).sum();
        assert!((covered - 256. * zoom * zoom).abs() < 0.02 + 0.02 * covered, "{covered} at {zoom}");
    }
}

#[test]
fn a_few_tiles_in_a_vast_world_are_found_at_any_zoom() {
    let mut map = Map::infinite(Orientation::Orthogonal, (16, 16));
    let tile = add_sheet(&mut map, Bitmap::from_fn((16, 16), |_, _| GREEN), (16, 16)).tile(0);
    let layer = map.add_tile_layer("");
    [(-200_000_000, -200_000_000), (200_000_000, 200_000_000)]
        .into_iter()
        .for_each(|corner| _ = layer.fill(CellRect::new(corner, (99, 99)), tile));
    for sampling in [Sampling::Crisp, Sampling::Nearest] {
        let mut renderer = Renderer::new();
        renderer.sampling = sampling;
        // Each island is far less than a pixel here.
        assert_eq!(
            worst(&draw_with(&mut renderer, &map, &View::fitting(map.bounds(), (64, 64)), 0), &[[0; 4]; 4096]),
            0
        );
        let pixels = draw_with(&mut renderer, &map, &view((3.2e9 + 800., 3.2e9 + 800.), 0.01, (64, 64)), 0);
        assert_eq!((pixels[32 * 64 + 32], pixels[0]), (GREEN.to_array(), [0; 4]));
    }
}

#[test]
fn animation_and_parallax_move_near_and_far() {
    let mut map = Map::new(Orientation::Orthogonal, (64, 64), (4, 4));
    let tiles =
        add_sheet(&mut map, Bitmap::from_fn((128, 64), |x, _| if x < 64 { GREEN } else { Color::WHITE }), (64, 64));
    map.tilesets.get_mut(tiles).unwrap().tile_mut(0).animation =
        [0, 1].map(|tile| Frame { tile, milliseconds: 100 }).into();
    map.add_tile_layer("").set((0, 0), tiles.tile(0));
    map.layers[0].parallax = Vec2::ZERO;
    let mut renderer = Renderer::new();
    for zoom in [1., 0.25] {
        for (time, color) in [(0, GREEN), (100, GREEN), (101, Color::WHITE), (201, GREEN)] {
            // With no parallax, the layer's origin stays in the middle of any view.
            let pixels = draw_with(&mut renderer, &map, &view((time as f64 * 40., 0.), zoom, (8, 8)), time);
            assert_eq!((pixels[5 * 8 + 5], pixels[2 * 8 + 2]), (color.to_array(), [0; 4]), "{time} ms at {zoom}");
        }
    }
}

#[test]
fn a_shape_has_a_line_a_shadow_and_a_faint_fill_and_text_stays_in_its_box() {
    let mut map = Map::new(Orientation::Orthogonal, (8, 8), (8, 8));
    let layer = map.add_object_layer("");
    map.add_object(layer, Object::new(Shape::Rectangle, (4., 4.)).sized((20., 10.)));
    map.add_object(layer, Object::new(Shape::Text(Box::new(Text::new("WWWWWWWWWW"))), (10., 30.)).sized((30., 20.)));
    let pixels = draw(&map, &View::new(Point::ZERO, (64, 64)));
    assert_eq!(
        [2, 3, 4, 25, 26].map(|x| pixels[9 * 64 + x]),
        [[0; 4], [160, 160, 164, 255], [160, 160, 164, 255], [0, 0, 0, 255], [0; 4]]
    );
    assert_eq!(pixels[9 * 64 + 12][3], 50);
    let inked = Vec::from_iter((20 * 64..64 * 64).filter(|&at| pixels[at][3] > 0).map(|at| (at % 64, at / 64)));
    assert!(inked.len() > 60 && inked.iter().all(|(x, y)| (10..40).contains(x) && (30..50).contains(y)));
}

#[test]
fn absurd_numbers_neither_panic_nor_hide_the_rest() {
    for number in [1e300, -1e300, 1e18, 1e-300, f64::NAN, f64::INFINITY] {
        let (mut map, tiles) = busy_map(Orientation::Isometric);
        map.layers[1].offset.x = number;
        let layer = map.add_object_layer("");
        for shape in [
            Shape::Ellipse,
            Shape::Capsule,
            Shape::Tile(tiles.tile(0)),
            Shape::Text(Box::new(Text::new("a"))),
            Shape::Polygon(vec![Point::ZERO, (number, 1.).into()]),
        ] {
            map.add_object(layer, Object::new(shape.clone(), (number, 0.)));
            map.add_object(layer, Object::new(shape, (0., 0.)).sized((number, 9.)));
        }
        for zoom in [1., 3., 0.1] {
            assert!(draw(&map, &view((0., 0.), zoom, (40, 40))).iter().any(|pixel| pixel[3] == 255), "{number}");
            draw(&map, &view((number, 0.), zoom, (40, 40)));
        }
    }
}

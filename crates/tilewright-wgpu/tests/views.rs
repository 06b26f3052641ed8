//! Maps that are made here, to try what real ones seldom have.

mod common;

use std::sync::Arc;
use std::time::Duration;

use common::{GPU, compare, difference, on_cpu, on_gpu, read, renderer, texture, view};
use tilewright::{
    Bitmap, BlendMode, CellRect, Color, Content, Flips, Frame, HexTop, Image, ImageLayer, Layer, Map, Object,
    Orientation, Scene, Shape, Sprite, Stagger, Text, Tileset, TilesetId, Vec2, View, Wrap,
};
use tilewright_wgpu::{Renderer, Target};
use wgpu::TextureFormat;

const GREEN: Color = Color::rgb(40, 200, 90);
const GRIDS: [Orientation; 7] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal { stagger: Stagger::OddRows, side: 6 },
    Orientation::HexDiamond { top: HexTop::Flat, side: 8 },
    Orientation::Oblique { skew_x: 5, skew_y: 0 },
    Orientation::Oblique { skew_x: 0, skew_y: 3 },
];

fn noise(x: u32, y: u32) -> [u8; 4] {
    let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77)).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 15).to_le_bytes()
}

fn speckled(size: (u32, u32)) -> Bitmap {
    Bitmap::from_fn(size, |x, y| Color::rgb(noise(x, y)[0], noise(x, y)[1], noise(x, y)[2]))
}

fn add_sheet(map: &mut Map, sheet: Bitmap, tile: (u32, u32)) -> TilesetId {
    map.tilesets.add(Tileset::from_sheet("", Image::embed(sheet), tile))
}

fn still(map: &Map) -> Scene {
    Scene::new(map, Duration::ZERO)
}

/// Two layers of tall, flipped tiles that are solid, cut out and see-through. The last kind is animated.
fn busy_map(orientation: Orientation, wrap: Wrap) -> (Map, TilesetId) {
    let sheet = Bitmap::from_fn((96, 30), |x, y| {
        let [r, g, b, a] = noise(x, y);
        Color { r, g, b, a: [255, if a > 99 { 255 } else { 0 }, a, 0][x as usize / 24] }
    });
    let mut map = Map::new(orientation, (20, 12), (70, 90));
    map.wrap = wrap;
    let tiles = add_sheet(&mut map, sheet, (24, 30));
    map.tilesets.get_mut(tiles).unwrap().tiles.entry(3).or_default().animation =
        [3, 1].map(|tile| Frame { tile, milliseconds: 100 }).into();
    for salt in 0..2 {
        let layer = map.add_tile_layer(salt.to_string());
        for cell in CellRect::new((0, 0), (70, 90)).cells() {
            let [id, flips, ..] = noise(cell.x as u32 ^ salt << 9, cell.y as u32);
            let flips = [Flips::NONE, Flips::HORIZONTAL, Flips::VERTICAL][usize::from(flips % 3)];
            layer.set(cell, (id % 7 < 4).then(|| tiles.tile((id % 7).into()).with_flips(flips)));
        }
    }
    (map, tiles)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_kept_renderer_follows_pans_edits_and_animations_on_every_grid() {
    let mut renderer = renderer();
    for (grid, wrap) in GRIDS.into_iter().flat_map(|grid| [(grid, Wrap::NONE), (grid, Wrap::BOTH)]) {
        let (mut map, tiles) = busy_map(grid, wrap);
        (map.layers[1].opacity, map.layers[1].tint) = (0.7, Some(Color::rgb(255, 200, 120)));
        (map.layers[1].offset, map.layers[1].parallax) = (Vec2::new(3., -5.), Vec2::new(0.5, 1.));
        for step in 0..24 {
            // It comes back to each place, where there has been an edit meanwhile.
            let place = |step: u32| [(2, 3), (8, 5), (60, 80), (35, 40)][step as usize % 4];
            for cell in [place(step), place(step + 2)] {
                map.tiles_mut("0").unwrap().fill(CellRect::new(cell, (3, 3)), tiles.tile(step % 3));
            }
            let view = view(map.grid().anchor(place(step)), [1., 1., 2., 1.25, 0.8][step as usize % 5], (200, 120));
            let found = compare(&mut renderer, &Scene::new(&map, Duration::from_millis(70) * step), &view);
            assert!(found.worst <= 3, "{grid:?} {wrap:?} {step}: {found:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sprites_stand_among_tiles_and_objects() {
    let (mut renderer, art) = (renderer(), Arc::new(speckled((18, 40))));
    for grid in GRIDS {
        let (mut map, tiles) = busy_map(grid, Wrap::EAST_WEST);
        let (things, middle) = (map.add_object_layer("Things"), map.grid().anchor((1, 30)));
        let around =
            |salt, index| middle + Vec2::new(noise(index, salt)[0].into(), noise(index, salt)[1].into()) - (128., 128.);
        for index in 0..30 {
            let position = (map.grid().object_projection().inverse() * around(1, index)).round();
            map.add_object(things, Object::new(Shape::Tile(tiles.tile(index % 3)), position));
        }
        let mut scene = still(&map);
        for index in 0..60 {
            let layer = [Some(map.layers[1].id), Some(things), None][index as usize % 3];
            scene.add_sprite(
                layer,
                Sprite { opacity: 0.9, ..Sprite::new(&art, around(2, index)).mirrored(index % 2 == 0) },
            );
        }
        let found = compare(&mut renderer, &scene, &view(middle, 1., (400, 300)));
        assert!(found.worst <= 3, "{grid:?}: {found:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tiles_that_overlap_are_blended_in_turn() {
    use BlendMode::*;
    let (mut renderer, (mut map, _)) = (renderer(), busy_map(Orientation::Isometric, Wrap::NONE));
    for mode in [
        Add, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference,
        Exclusion,
    ] {
        (map.layers[1].blend, map.layers[1].opacity) = (mode, 0.8);
        let found = compare(&mut renderer, &still(&map), &view(map.grid().anchor((30, 30)), 1., (120, 90)));
        // Dodging and burning divide, and so magnify a difference in rounding.
        assert!(found.off <= if matches!(mode, ColorDodge | ColorBurn) { 0.01 } else { 0. }, "{mode:?}: {found:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_field_has_no_seams_at_any_zoom() {
    let mut renderer = renderer();
    for (grid, opacity) in GRIDS[..4].iter().flat_map(|&grid| [(grid, 1.), (grid, 0.5)]) {
        let mut map = Map::new(grid, (64, 32), (8, 8));
        // The art is the cell's own shape, in a sheet whose other tile would show if it bled.
        let (cells, corner) = (map.grid(), map.grid().anchor((2, 2)) - (0., 32.));
        let sheet =
            Bitmap::from_fn((128, 32), |x, y| match cells.cell_at(corner + (f64::from(x) + 0.5, f64::from(y) + 0.5)) {
                _ if x >= 64 => Color::rgb(255, 0, 255),
                cell => GREEN.with_alpha(if cell == (2, 2).into() { 255 } else { 0 }),
            });
        let tile = add_sheet(&mut map, sheet, (64, 32)).tile(0);
        map.add_tile_layer("").fill(CellRect::new((0, 0), (8, 8)), tile);
        (map.wrap, map.layers[0].opacity) = (Wrap::BOTH, opacity);
        let expected = on_cpu(&still(&map), &view((0., 0.), 1., (1, 1))).repeat(90 * 70);
        for step in 0..60 {
            let view = view((f64::from(step) * 13.37, 0.3), 20. * 0.89f64.powi(step), (90, 70));
            let found = difference(&on_gpu(&mut renderer, &still(&map), &view), &expected);
            assert!(found.worst <= 3, "{grid:?} at {}: {found:?}", view.zoom());
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_million_cells_away_looks_the_same() {
    let mut renderer = renderer();
    for zoom in [8., 1.7, 1., 0.6, 0.3] {
        let [near, far] = [0, 1 << 20].map(|start| {
            let mut map = Map::infinite(Orientation::Isometric, (32, 16));
            let tiles = add_sheet(&mut map, speckled((128, 16)), (32, 16));
            let layer = map.add_tile_layer("");
            for cell in CellRect::new((0, 0), (20, 20)).cells() {
                layer.set(
                    (start + cell.x, cell.y - start),
                    tiles.tile(noise(cell.x as u32, cell.y as u32)[0] as u32 % 4),
                );
            }
            let middle = map.grid().anchor((start + 10, 10 - start));
            let mut scene = still(&map);
            scene.add_sprite(None, Sprite::new(map.tilesets.art(tiles.tile(1)).unwrap(), middle + (0.375, 0.25)));
            [0., 0.0625, 0.1875]
                .map(|pan| on_gpu(&mut renderer, &scene, &view(middle + (pan, pan), zoom, (102, 68))))
                .concat()
        });
        assert!(difference(&near, &far).worst <= 1 && near.iter().any(|pixel| pixel[3] > 0), "{zoom}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn art_and_views_beyond_the_limit_of_a_texture_are_drawn() {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (400, 200));
    let image = Some(Image::embed(speckled((3100, 2900))));
    map.add_layer(Layer::new("", Content::Image(ImageLayer { image, repeat_x: true, repeat_y: false })));
    let long = add_sheet(&mut map, speckled((5000, 20)), (5000, 20)).tile(0);
    map.add_tile_layer("").set((2, 180), long.with_flips(Flips::HORIZONTAL));
    let mut renderer = renderer();
    for view in [view((3100., 2850.), 1., (2048, 200)), view((3000., 2850.), 0.625, (2048, 100))] {
        assert!(compare(&mut renderer, &still(&map), &view).worst <= 1);
    }

    // More cells are in view than a texture can hold.
    let mut map = Map::new(Orientation::Orthogonal, (1, 1), (3000, 4));
    let dots = add_sheet(&mut map, speckled((7, 1)), (1, 1));
    let layer = map.add_tile_layer("");
    (0..3000).for_each(|x| _ = layer.set((x, x % 4), dots.tile(x as u32 % 7)));
    assert_eq!(compare(&mut renderer, &still(&map), &View::new((100., 0.), (2048, 4))).worst, 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shapes_and_text_follow_pans_and_edits() {
    let (mut renderer, mut map) = (renderer(), Map::new(Orientation::Orthogonal, (16, 16), (99, 99)));
    let layer = map.add_object_layer("");
    map.add_object(layer, Object::new(Shape::Rectangle, (20., 30.)).sized((900., 700.)));
    let label = map.add_object(layer, Object::new(Shape::Point, (40., 60.)).sized((90., 20.))).unwrap();
    for step in 0..8 {
        map.object_mut(label).unwrap().shape =
            Shape::Text(Text { text: format!("Score {}", step / 2), ..Text::default() }.into());
        let found = compare(&mut renderer, &still(&map), &View::new((f64::from(step) * -9., 0.), (640, 360)));
        assert!(found.worst <= 3, "{step}: {found:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_what_is_new_is_sent() {
    const CHUNK: u64 = 32 * 32 * 4;
    const PAGE: u64 = 256 * 256 * 4;
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (2000, 2000));
    let tiles = add_sheet(&mut map, speckled((32, 16)), (16, 16));
    let ground = map.add_tile_layer("Ground");
    ground.fill(CellRect::new((0, 0), (2000, 2000)), tiles.tile(0));
    ground.set((1101, 1100), tiles.tile(1));
    for (zoom, cost_of_edit) in [(2., CHUNK), (0.3, CHUNK), (0.04, PAGE)] {
        let (mut renderer, mut map) = (renderer(), map.clone());
        let mut sent = |map: &Map, pan: f64| {
            let (before, view) = (renderer.uploaded_bytes(), view((17_600. + pan, 17_600.), zoom, (300, 200)));
            assert!(compare(&mut renderer, &still(map), &view).mean < 4.);
            renderer.uploaded_bytes() - before
        };
        assert!(sent(&map, 0.) > 0);
        assert_eq!(sent(&map, 5.), 0);
        map.tiles_mut("Ground").unwrap().set((1100, 1100), tiles.tile(1));
        assert_eq!(sent(&map, 5.), cost_of_edit, "{zoom}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn art_that_comes_and_goes_never_spoils_what_stays() {
    let (mut renderer, (map, _)) = (renderer(), busy_map(Orientation::Orthogonal, Wrap::NONE));
    for step in 0..30 {
        let (mut scene, shade) = (still(&map), Color::rgb(8 * step as u8, 0, 0));
        let art = Arc::new(Bitmap::from_fn((700 + 31 * step, 900), |_, _| shade));
        scene.add_sprite(None, Sprite::new(&art, (0., 50.)));
        assert!(compare(&mut renderer, &scene, &View::new((0., 0.), (100, 100))).worst <= 3, "{step}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn it_draws_over_a_part_of_a_pass_with_srgb_depth_and_samples() {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (2, 1));
    let tile = add_sheet(&mut map, speckled((16, 16)), (16, 16)).tile(0);
    map.add_tile_layer("").set((0, 0), tile);
    let (format, depth, size) = (TextureFormat::Rgba8UnormSrgb, TextureFormat::Depth24Plus, (64, 32).into());
    let mut renderer = Renderer::new(&GPU.0, &GPU.1, Target { format, depth_stencil: Some(depth), samples: 4 });
    let mut encoder = GPU.0.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &still(&map), &View::new((0., 0.), (32, 16)));

    let (samples, resolved, depth) = (texture(size, format, 4), texture(size, format, 1), texture(size, depth, 4));
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLUE), store: wgpu::StoreOp::Store };
    let colors =
        wgpu::RenderPassColorAttachment { view: &samples, depth_slice: None, resolve_target: Some(&resolved), ops };
    let depths =
        wgpu::RenderPassDepthStencilAttachment { view: &depth, depth_ops: Some(Default::default()), stencil_ops: None };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colors)],
        depth_stencil_attachment: Some(depths),
        ..Default::default()
    });
    pass.set_viewport(20., 8., 32., 16., 0., 1.);
    renderer.render(&mut pass);
    drop(pass);
    GPU.1.submit([encoder.finish()]);

    let expected = Bitmap::from_fn(size, |x, y| match (x.wrapping_sub(20), y.wrapping_sub(8)) {
        (x @ 0..16, y @ 0..16) => Color::rgb(noise(x, y)[0], noise(x, y)[1], noise(x, y)[2]),
        _ => Color::rgb(0, 0, 255),
    });
    assert!(difference(&read(&resolved), expected.pixels()).worst <= 1);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_view_that_makes_no_sense_is_clear() {
    let (mut renderer, (map, _)) = (renderer(), busy_map(Orientation::Orthogonal, Wrap::NONE));
    renderer.prepare(
        &mut GPU.0.create_command_encoder(&Default::default()),
        &still(&map),
        &View::new((0., 0.), (0, 0)),
    );
    for view in [
        view((f64::NAN, 0.), 1., (8, 8)),
        view((0., 0.), 0., (8, 8)),
        view((1e300, 0.), 1., (8, 8)),
        view((0., 0.), 1e-12, (8, 8)),
    ] {
        assert_eq!(on_gpu(&mut renderer, &still(&map), &view), [[0; 4]; 64]);
    }
}

//! A scene's list of quads makes the picture that the renderer does.

use std::path::Path;
use std::time::Duration;

use tilewright::{Affine, BlendMode, Map, Point, Rect, Scene, ScreenPoint, Sprite, Vec2, View, Wrap};
use tilewright_raster::{Pixel, Renderer};

/// As another engine would: from the corners alone, with the nearest pixel of the sheet.
fn paint(scene: &Scene, view: &View) -> Vec<Pixel> {
    let share = |color: [u8; 4]| color.map(|channel| f64::from(channel) / 255.);
    let mut pixels = vec![scene.background.map_or([0.; 4], |color| share(color.to_array())); view.size.area() as usize];
    for quad in scene.quads(view) {
        let spanned = |[corner, across, _, down]: [[f32; 2]; 4]| {
            let [a, b, c, d] = [across[0] - corner[0], across[1] - corner[1], down[0] - corner[0], down[1] - corner[1]];
            Affine::new([a, b, c, d, corner[0], corner[1]].map(f64::from))
        };
        let (corners, sheet) = (quad.corners(), quad.art.bitmap.size());
        let (to_unit, to_uv) = (spanned(corners.map(|it| it.position)).inverse(), spanned(corners.map(|it| it.uv)));
        let Rect { x0, y0, x1, y1 } = quad.bounds().expand().intersect(view.size.to_size().to_rect());
        for (x, y) in (y0 as u32..y1 as u32).flat_map(|y| (x0 as u32..x1 as u32).map(move |x| (x, y))) {
            let at = to_unit * Point::new(f64::from(x) + 0.499, f64::from(y) + 0.499);
            if Rect::new(0., 0., 1., 1.).contains(at) {
                let [u, v] = [(to_uv * at).x * f64::from(sheet.width), (to_uv * at).y * f64::from(sheet.height)];
                let art = share(quad.art.bitmap.pixels()[v as usize * sheet.width as usize + u as usize]);
                let [r, g, b, a] = [0, 1, 2, 3].map(|channel| art[channel] * share(quad.color.to_array())[channel]);
                let under = &mut pixels[(y * view.size.width + x) as usize];
                *under = std::array::from_fn(|channel| [r, g, b, 1.][channel] * a + under[channel] * (1. - a));
            }
        }
    }
    pixels.into_iter().map(|pixel| pixel.map(|channel| (channel * 255.).round() as u8)).collect()
}

#[test]
fn each_fixture_and_sample_is_drawn_from_its_quads() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let listed = |folder: &str| crates.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths =
        listed("../fixtures/good").map(|folder| folder.join("map.tmx")).chain(listed("tilewright-play/samples"));
    let mut compared = 0;
    for path in paths.filter(|path| path.is_file() && path.extension().unwrap() == "tmx") {
        let mut map = Map::open(&path).unwrap();
        map.hide_markup();
        map.visit_layers_mut(|layer| layer.blend = BlendMode::Normal);
        map.wrap = if compared % 2 == 0 { Wrap::BOTH } else { Wrap::NONE };
        let (mut scene, bounds) = (Scene::new(&map, Duration::from_millis(450)), map.bounds());
        let art = map.tilesets.iter().find_map(|(id, _)| map.tilesets.art(id.tile(1)));
        for (layer, art) in scene.layers.clone().iter().zip(art.into_iter().cycle()) {
            scene.add_sprite(layer.id, Sprite::new(art, bounds.center().round()));
        }
        let view = View::new(Point::ZERO, (240, 160)).zoomed(2., ScreenPoint::default());
        let view = view.centered_on(bounds.center().round() + Vec2::new(10., 6.));
        let mut expected = vec![[0; 4]; 240 * 160];
        Renderer::new().draw(&scene, &view, &mut expected);
        let is_off = |(a, b): &(Pixel, Pixel)| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 3);
        let off = paint(&scene, &view).into_iter().zip(expected).filter(is_off).count();
        // Turned and scaled art is rounded differently along its edges.
        assert!(off < 200, "{}: {off}", path.display());
        compared += 1;
    }
    assert!(compared > 30);
}

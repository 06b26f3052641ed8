//! Loads, edits, saves and draws a sample with no threads, files or clock. `.ci/wasm` runs it.

use std::collections::HashMap;
use std::path::PathBuf;

use tilewright::{Body, Collider, Loader, Object, Scene, ScreenPoint, Shape, Text, View};

const SAMPLE: &str = include_str!("../../../crates/tilewright-play/samples/platformer.tmx");

fn main() {
    let mut map = Loader::new(HashMap::from([(PathBuf::from("level.tmx"), SAMPLE)])).map("level.tmx").unwrap();
    map.set_value("Level", (3, 3), Some("earth"));
    assert!(Collider::by_convention(&map).is_blocked(Body::circle(map.grid().center((3, 3)), 2.)));
    let signs = map.add_object_layer("Signs");
    map.add_object(signs, Object::new(Shape::Text(Text::new("Hello").into()), (20., 20.)));
    assert!(map.to_bytes("level.tmx").unwrap().len() > SAMPLE.len());

    let (scene, mut renderer) = (Scene::new(&map, Default::default()), tilewright_raster::Renderer::new());
    for zoom in [1., 0.2] {
        let (view, mut png) = (View::new((0., 0.), (200, 50)).zoomed(zoom, ScreenPoint::default()), Vec::new());
        let mut pixels = vec![[0; 4]; 200 * 50];
        renderer.draw(&scene, &view, &mut pixels);
        renderer.write_png(&scene, &view, &mut png, |_| {}).unwrap();
        assert!(
            pixels.iter().all(|pixel| pixel[3] == 255)
                && pixels.iter().any(|pixel| *pixel != pixels[0])
                && png.len() > 500
        );
    }
}

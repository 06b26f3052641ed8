//! Objects that a scene leaves out.

use std::collections::BTreeSet;
use std::time::Duration;

use tilewright::{Map, Object, Orientation, Scene, Shape, View};
use tilewright_raster::Renderer;

#[test]
fn hiding_in_the_scene_looks_like_hiding_in_the_map() {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (4, 4));
    let layer = map.add_object_layer("Things");
    let [first, _] =
        [4., 30.].map(|at| map.add_object(layer, Object::new(Shape::Ellipse, (at, at)).sized((20., 20.))).unwrap());
    let mut renderer = Renderer::new();
    let mut draw = |scene: &Scene| {
        let mut pixels = vec![[0; 4]; 64 * 64];
        renderer.draw(scene, &View::new((0., 0.), (64, 64)), &mut pixels);
        pixels
    };
    let mut scene = Scene::new(&map, Duration::ZERO);
    let both = draw(&scene);
    scene.layers[0].hidden = BTreeSet::from([first]).into();
    let one = draw(&scene);
    map.object_mut(first).unwrap().visible = false;
    assert!(one != both && one == draw(&Scene::new(&map, Duration::ZERO)));
}

//! Two heroes, one behind a tree and one before it. It writes sprites.png, in the working folder.

use std::sync::Arc;
use std::time::Duration;

use tilewright::{Bitmap, Color, Image, Map, Orientation, Scene, Sprite, Tileset, View, write_atomically};
use tilewright_raster::Renderer;

fn main() -> tilewright::Result<()> {
    let mut map = Map::new(Orientation::Orthogonal, (32, 32), (5, 4));
    let tree = Image::embed(Bitmap::from_fn((32, 80), |_, _| Color::rgb(40, 120, 60)));
    let tree = map.tilesets.add(Tileset::from_images("Trees", [tree])).tile(0);
    map.add_tile_layer("Trees").set((2, 2), tree);

    let hero = Arc::new(Bitmap::from_fn((20, 40), |_, _| Color::rgb(230, 80, 60)));
    let mut scene = Scene::new(&map, Duration::ZERO);
    for feet in [(64., 60.), (96., 110.)] {
        scene.add_sprite(map.layers[0].id, Sprite::new(&hero, feet));
    }

    let view = View::new((0., 0.), (160, 128));
    write_atomically("sprites.png".as_ref(), |out| Renderer::new().write_png(&scene, &view, out, |_| {}))
}

//! Gather an island's treasure with the arrows, on a plain buffer of pixels. It paints the scene's quads itself.
//!
//! `tilewright-raster` fills such a buffer faster, and draws shapes and text too.

use std::{collections::BTreeSet, error::Error, time::Instant};

use minifb::{Key, Scale, Window, WindowOptions};
use tilewright::conventions::Role;
use tilewright::{Body, Camera, Collider, LiveMap, Point, Rect, Scene, ScreenQuad, Vec2};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/tilewright-play/samples/island.tmx");
const WIDTH: usize = 400;
const HEIGHT: usize = 240;

/// Each pixel of the screen takes the pixel of the art that is under its centre.
fn paint(quad: &ScreenQuad, screen: &mut [u32]) {
    let Rect { x0, y0, x1, y1 } = quad.bounds().expand().intersect(Rect::new(0., 0., WIDTH as f64, HEIGHT as f64));
    let (to_art, rows, tint) = (quad.transform.inverse(), Vec::from_iter(quad.art.rows()), quad.color.to_array());
    for (x, y) in (y0 as usize..y1 as usize).flat_map(|y| (x0 as usize..x1 as usize).map(move |x| (x, y))) {
        let at = to_art * Point::new(x as f64 + 0.5, y as f64 + 0.5);
        if quad.art.crop.size.to_size().to_rect().contains(at) {
            let front = [0, 1, 2, 3]
                .map(|channel| u32::from(rows[at.y as usize][at.x as usize][channel]) * u32::from(tint[channel]) / 255);
            let [_, back @ ..] = screen[y * WIDTH + x].to_be_bytes().map(u32::from);
            let [r, g, b] =
                [0, 1, 2].map(|channel| (front[channel] * front[3] + back[channel] * (255 - front[3])) / 255);
            screen[y * WIDTH + x] = r << 16 | g << 8 | b;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = LiveMap::open(std::env::args().nth(1).unwrap_or(SAMPLE.into()))?;
    let mut walls = Collider::by_convention(&map).with_edge(&map);
    let mut hero = Body::circle(map.actors(Role::Start).next().ok_or("the map has no player start")?.spot(), 3.);
    let mut camera = Camera::new((WIDTH as u32, HEIGHT as u32)).bounded_by(&map);
    let mut window = Window::new("Island", WIDTH, HEIGHT, WindowOptions { scale: Scale::X2, ..Default::default() })?;
    window.set_target_fps(60);
    let (mut screen, mut hidden, began, mut last) =
        (vec![0; WIDTH * HEIGHT], BTreeSet::new(), Instant::now(), Instant::now());
    let mut is_in_door = false;

    while window.is_open() && !window.is_key_down(Key::Escape) {
        if map.reload().inspect_err(|error| eprintln!("{error}")).unwrap_or(false) {
            walls.sync(&map);
            camera.bound_by(&map);
        }
        let (time, seconds) = (began.elapsed(), std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64());
        let held = |key| f64::from(window.is_key_down(key));
        let way = Vec2::new(held(Key::Right) - held(Key::Left), (held(Key::Down) - held(Key::Up)) / 2.);
        hero = walls.slide(hero, way * 90. * seconds).body;
        let door = map.actors(Role::Door).find(|door| door.spot().distance(hero.center) < 8.);
        let exit = door.and_then(|door| {
            map.object_refs().find(|exit| Some(exit.object.id) == door.destination().and_then(|to| to.object))
        });
        if let (false, Some(exit)) = (std::mem::replace(&mut is_in_door, door.is_some()), exit) {
            hero = hero.at(exit.spot());
        }
        camera.follow(hero.center, seconds);
        hidden.extend(
            map.actors(Role::Pickup).filter(|gem| gem.spot().distance(hero.center) < 10.).map(|gem| gem.object.id),
        );
        let left = map.actors(Role::Pickup).filter(|gem| !hidden.contains(&gem.object.id)).count();
        window.set_title(&if left == 0 { "Island: you have won".into() } else { format!("Island: {left} to find") });

        let mut scene = Scene::new(&map, time);
        if let Some(start) = map.actors(Role::Start).next() {
            hidden.insert(start.object.id);
            // Among the tiles of the top layer, so that the hero passes behind trees.
            let trees = map.all_layers().filter(|layer| layer.tiles().is_some()).last().map(|layer| layer.id);
            start.sprite(time, hero.feet()).into_iter().for_each(|hero| scene.add_sprite(trees, hero));
        }
        scene.hide(hidden.clone());
        screen.fill(scene.background.map_or(0, |color| u32::from_be_bytes([0, color.r, color.g, color.b])));
        scene.quads(camera.view()).iter().for_each(|quad| paint(quad, &mut screen));
        window.update_with_buffer(&screen, WIDTH, HEIGHT)?;
    }
    Ok(())
}

//! Run with the arrows and jump with Space, on macroquad. It draws the scene's quads as macroquad's meshes.

use std::{collections::BTreeSet, error::Error, sync::Arc, time::Duration};

use macroquad::prelude as mq;
use tilewright::conventions::{HAZARD, LADDER, Role};
use tilewright::{Bitmap, Body, Camera, Collider, Contact, LiveMap, Response, Scene, Vec2, View};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/tilewright-play/samples/platformer.tmx");

/// A texture for each sheet that has been drawn.
#[derive(Default)]
struct Textures(Vec<(Arc<Bitmap>, mq::Texture2D)>);

impl Textures {
    fn of(&mut self, sheet: &Arc<Bitmap>) -> mq::Texture2D {
        if let Some((_, texture)) = self.0.iter().find(|(known, _)| Arc::ptr_eq(known, sheet)) {
            return texture.clone();
        }
        let (size, pixels) = (sheet.size(), sheet.pixels().as_flattened());
        let texture = mq::Texture2D::from_rgba8(size.width as u16, size.height as u16, pixels);
        texture.set_filter(mq::FilterMode::Nearest);
        self.0.push((sheet.clone(), texture.clone()));
        texture
    }
}

fn draw(scene: &Scene, view: &View, textures: &mut Textures) {
    mq::clear_background(scene.background.map_or(mq::BLACK, |color| color.to_array().into()));
    for quad in scene.quads(view) {
        let vertices = quad.corners().map(|corner| {
            let ([x, y], [u, v]) = (corner.position, corner.uv);
            mq::Vertex::new(x, y, 0., u, v, quad.color.to_array().into())
        });
        let texture = Some(textures.of(quad.art.bitmap));
        mq::draw_mesh(&mq::Mesh { vertices: vertices.into(), indices: vec![0, 1, 2, 0, 2, 3], texture });
    }
}

/// Moves the hero on by `seconds`. `fall` is how fast it is falling.
fn step(hero: &mut Body, fall: &mut f64, run: f64, [walls, _, ladders]: &[Collider; 3], seconds: f64) {
    let is_climbing = mq::is_key_down(mq::KeyCode::Up) && ladders.is_blocked(*hero);
    *fall = if is_climbing { -90. } else { *fall + 900. * seconds };
    let land = |contact: &Contact| if contact.is_ground() { Response::Stop } else { Response::Slide };
    let moved = walls.move_body(walls.slide(*hero, (run * 120. * seconds, 0.)).body, (0., *fall * seconds), land);
    let jumps = moved.is_on_ground() && mq::is_key_down(mq::KeyCode::Space);
    (*hero, *fall) = (moved.body, if jumps { -330. } else { moved.deflect(Vec2::new(0., *fall)).y });
}

async fn play() -> Result<(), Box<dyn Error>> {
    let mut map = LiveMap::open(std::env::args().nth(1).unwrap_or(SAMPLE.into()))?;
    let mut colliders = [
        Collider::by_convention(&map),
        Collider::new(&map, |tile| tile.area(HAZARD)),
        Collider::new(&map, |tile| tile.area(LADDER)),
    ];
    let start = Body::rect(map.actors(Role::Start).next().ok_or("the map has no player start")?.spot(), (8., 14.));
    let (mut hero, mut fall, mut faces_left, mut hidden) = (start, 0., false, BTreeSet::new());
    let (mut camera, mut textures) = (Camera::new((800, 600)).zoomed(3.).bounded_by(&map), Textures::default());
    loop {
        if map.reload().inspect_err(|error| eprintln!("{error}")).unwrap_or(false) {
            colliders.iter_mut().for_each(|collider| collider.sync(&map));
            camera.bound_by(&map);
            textures = Textures::default();
        }
        let (time, seconds) = (Duration::from_secs_f64(mq::get_time()), f64::from(mq::get_frame_time()).min(0.04));
        let run = f64::from(mq::is_key_down(mq::KeyCode::Right)) - f64::from(mq::is_key_down(mq::KeyCode::Left));
        step(&mut hero, &mut fall, run, &colliders, seconds);
        faces_left = run < 0. || (run == 0. && faces_left);
        if colliders[1].is_blocked(hero) || hero.center.y > map.bounds().y1 {
            (hero, fall) = (start, 0.);
        }
        hidden.extend(
            map.actors(Role::Pickup).filter(|gem| gem.bounds().overlaps(hero.bounds())).map(|gem| gem.object.id),
        );
        camera.resize((mq::screen_width() as u32, mq::screen_height() as u32));
        camera.follow(hero.center, seconds);

        let mut scene = Scene::new(&map, time);
        if let Some(start) = map.actors(Role::Start).next() {
            hidden.insert(start.object.id);
            let sprite = start.sprite(if run == 0. { Duration::ZERO } else { time }, hero.feet());
            sprite.into_iter().for_each(|sprite| scene.add_sprite(start.layer.id, sprite.mirrored(faces_left)));
        }
        scene.hide(hidden.clone());
        draw(&scene, camera.view(), &mut textures);
        let left = map.actors(Role::Pickup).filter(|gem| !hidden.contains(&gem.object.id)).count();
        mq::draw_text(
            &if left == 0 { "You have won".into() } else { format!("{left} to find") },
            16.,
            36.,
            36.,
            mq::DARKBLUE,
        );
        mq::next_frame().await;
    }
}

fn main() {
    macroquad::Window::new("Jumper", async { play().await.unwrap_or_else(|error| eprintln!("{error}")) });
}

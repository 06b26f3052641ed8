//! Steer through a maze with the arrows, on winit and wgpu. `tilewright-wgpu` draws into the game's own pass.

use std::{collections::HashSet, error::Error, sync::Arc, time::Instant};

use tilewright::conventions::Role;
use tilewright::{Body, Camera, Collider, LiveMap, Scene, Vec2};
use tilewright_wgpu::Renderer;
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/tilewright-play/samples/maze.tmx");

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: (wgpu::Device, wgpu::Queue),
    renderer: Renderer,
}

impl Screen {
    async fn open(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(events.create_window(Window::default_attributes().with_title("Maze"))?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let adapter = wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface)).await?;
        let gpu = adapter.request_device(&Default::default()).await?;
        let config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw here")?;
        surface.configure(&gpu.0, &config);
        Ok(Self { renderer: Renderer::new(&gpu.0, &gpu.1, config.format), window, surface, config, gpu })
    }

    fn draw(&mut self, scene: &Scene, camera: &Camera) {
        let ((device, queue), size) = (&self.gpu, camera.view().size);
        let fits = size == (self.config.width, self.config.height).into();
        let Some(Success(frame) | Suboptimal(frame)) = fits.then(|| self.surface.get_current_texture()) else {
            (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
            return self.surface.configure(device, &self.config);
        };
        let view = &frame.texture.create_view(&Default::default());
        let colors =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: <_>::default() };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(colors)], ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.prepare(&mut encoder, scene, camera.view());
        self.renderer.render(&mut encoder.begin_render_pass(&pass));
        queue.submit([encoder.finish()]);
        queue.present(frame);
    }
}

struct Game {
    map: LiveMap,
    walls: Collider,
    hero: Body,
    camera: Camera,
    keys: HashSet<PhysicalKey>,
    clock: [Instant; 2],
    screen: Option<Screen>,
}

impl Game {
    fn frame(&mut self) -> Option<()> {
        let (time, screen) = (self.clock[0].elapsed(), self.screen.as_mut()?);
        let seconds = std::mem::replace(&mut self.clock[1], Instant::now()).elapsed().as_secs_f64().min(0.1);
        if self.map.reload().inspect_err(|error| eprintln!("{error}")).unwrap_or(false) {
            self.map.hide_markup();
            self.walls.sync(&self.map);
            self.camera.bound_by(&self.map);
        }
        let held = |key: KeyCode| f64::from(self.keys.contains(&key.into()));
        let way = Vec2::new(held(KeyCode::ArrowRight), held(KeyCode::ArrowDown))
            - Vec2::new(held(KeyCode::ArrowLeft), held(KeyCode::ArrowUp));
        self.hero = self.walls.slide(self.hero, way * 400. * seconds).body;
        self.camera.resize(<(u32, u32)>::from(screen.window.inner_size()));
        self.camera.follow(self.hero.center, seconds);
        if self.map.actors(Role::Goal).any(|goal| goal.bounds().contains(self.hero.center)) {
            screen.window.set_title("Maze: you are out");
        }
        let mut scene = Scene::new(&self.map, time);
        if let Some(start) = self.map.actors(Role::Start).next() {
            scene.hide(std::collections::BTreeSet::from([start.object.id]));
            start.sprite(time, self.hero.feet()).into_iter().for_each(|hero| scene.add_sprite(start.layer.id, hero));
        }
        screen.draw(&scene, &self.camera);
        screen.window.request_redraw();
        Some(())
    }
}

impl winit::application::ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.screen = Some(pollster::block_on(Screen::open(events)).expect("a window and a graphics adapter"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                _ = self.keys.insert(event.physical_key)
            }
            WindowEvent::KeyboardInput { event, .. } => _ = self.keys.remove(&event.physical_key),
            WindowEvent::RedrawRequested => _ = self.frame(),
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = LiveMap::open(std::env::args().nth(1).unwrap_or(SAMPLE.into()))?;
    map.hide_markup();
    let hero = Body::circle(map.actors(Role::Start).next().ok_or("the map has no player start")?.spot(), 18.);
    let (walls, camera) = (Collider::by_convention(&map).with_edge(&map), Camera::new((800, 600)).bounded_by(&map));
    let mut game = Game { map, walls, hero, camera, keys: HashSet::new(), clock: [Instant::now(); 2], screen: None };
    Ok(EventLoop::new()?.run_app(&mut game)?)
}

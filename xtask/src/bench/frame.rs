//! The cost of frames drawn by the library.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilewright::{Map, Scene, ScreenPoint, Vec2, View};
use tilewright_raster::Renderer;

const SIZE: (u32, u32) = (1920, 1080);
pub(super) const FRAMES: u32 = 300;

/// The median seconds to make a scene and draw a frame of it while scrolling on one thread, and to copy that frame.
/// It starts over after `lap` frames.
pub(super) fn scroll(map: &Path, zoom: f64, lap: u32) -> Result<(f64, f64)> {
    let map = Map::open(map)?;
    let start = View::new((0., 0.), SIZE).zoomed(zoom, ScreenPoint::default()).centered_on(map.bounds().center());
    let (mut renderer, mut frame) = (Renderer::new(), vec![[0; 4]; start.size.area() as usize]);
    let mut copy = frame.clone();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    Ok(one_thread.install(|| {
        let drawing = median(|step| {
            let view = View {
                origin: start.origin + Vec2::new(3., 2.) * (f64::from(step % lap) - f64::from(lap / 2)) / zoom,
                ..start
            };
            renderer.draw(&Scene::new(&map, Duration::from_millis(16) * step), &view, &mut frame);
        });
        (drawing, median(|_| black_box(&mut copy).copy_from_slice(black_box(&frame))))
    }))
}

pub(super) fn median(mut work: impl FnMut(u32)) -> f64 {
    let time = |step| {
        let start = Instant::now();
        work(step);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(time).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

//! The cost of frames on the GPU, and the CPU's share of it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use tilewright::{Bitmap, CellRect, Color, Image, Map, Orientation, Region, Scene, ScreenPoint, Tileset, Vec2, View};
use tilewright_wgpu::Renderer;
use wgpu::{Device, DeviceType, PollType, Queue, TextureFormat};

use super::table::{Table, Target};

pub(super) const MAPS: [&str; 3] = ["ortho-4096-zlib", "iso-2048", "sparse-1m"];
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// How far each frame is panned, in pixels of the screen.
const PAN: Vec2 = Vec2::new(8., 5.);

#[derive(Args)]
pub(crate) struct GpuBench {
    /// The folder of the benchmark maps [default: maps of the same sizes are made]
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
    /// How many frames to time at each zoom
    #[arg(long, default_value = "100", value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
}

impl GpuBench {
    pub(crate) fn run(self) -> Result<()> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&fastest)).context("there is no graphics adapter")?;
        let (gpu, info) = (pollster::block_on(adapter.request_device(&Default::default()))?, adapter.get_info());
        println!("On {} ({}, {:?})\n", info.name, info.backend, info.device_type);
        let mut table = Table::begin();
        for name in MAPS {
            let open = |folder: &PathBuf| Map::open(folder.join(format!("{name}.tmx")));
            let map = self.maps.as_ref().map_or_else(|| Ok(stand_in(name)), open)?;
            let whole = View::fitting(map.bounds(), (1920, 1080)).zoom();
            for zoom in [4., 1., 0.6, 0.3, 0.2, 0.05, whole] {
                let job = format!(
                    "{name} at {}",
                    if zoom == whole { "its whole".into() } else { format!("{}%", zoom * 100.) }
                );
                let (mut times, _) = self.pan(&gpu, &map, zoom, (1920, 1080), true)?;
                times.sort_by(f64::total_cmp);
                let (median, mean) = (times[times.len() / 2], times.iter().sum::<f64>() / times.len() as f64);
                table.relative(
                    &format!("The CPU's part of a frame of {job}"),
                    median,
                    ("the budget", 0.3e-3),
                    Target::AtMost(1.),
                );
                table.relative("… on average", mean, ("the budget", 0.3e-3), Target::AtMost(1.));
                if info.device_type != DeviceType::Cpu {
                    let (_, each) =
                        self.pan(&gpu, &map, if zoom == whole { 2. * zoom } else { zoom }, (3840, 2160), false)?;
                    table.relative("… a whole 4K frame", each, ("the budget", 1e-3), Target::AtMost(1.));
                }
            }
        }
        table.end()
    }

    /// This thread's seconds of work to make and submit each frame of a second lap, and its whole time for each frame.
    /// If it `waits` for the GPU after each, a software adapter takes no time from the next.
    fn pan(
        &self,
        (device, queue): &(Device, Queue),
        map: &Map,
        zoom: f64,
        size: (u32, u32),
        waits: bool,
    ) -> Result<(Vec<f64>, f64)> {
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.0, height: size.1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let (target, mut renderer) = (target.create_view(&Default::default()), Renderer::new(device, queue, FORMAT));
        // The middle of a sparse map is empty.
        let filled = map
            .all_layers()
            .filter_map(|layer| layer.tiles())
            .flat_map(|tiles| tiles.cells().occupied(CellRect::EVERYWHERE));
        let center = map.bounds().center();
        let away = |point: &tilewright::Point| point.distance(center);
        let middle = filled.map(|chunk| map.grid().bounds(chunk).center()).min_by(|a, b| away(a).total_cmp(&away(b)));
        let start =
            View::new((0., 0.), size).zoomed(zoom, ScreenPoint::default()).centered_on(middle.context("it is empty")?);
        let mut lap = |is_timed: bool| {
            let (began, mut times) = (Instant::now(), Vec::new());
            for step in 0..self.frames {
                let view = View {
                    origin: start.origin + PAN * (f64::from(step) - f64::from(self.frames / 2)) / zoom,
                    ..start
                };
                let (frame_began, mut encoder) =
                    (cpu_time::ThreadTime::now(), device.create_command_encoder(&Default::default()));
                renderer.draw(&mut encoder, &Scene::new(map, Duration::from_millis(16) * step), &view, &target);
                queue.submit((is_timed || step == 0).then(|| encoder.finish()));
                times.push(frame_began.elapsed().as_secs_f64());
                if waits || step + 1 == self.frames {
                    device.poll(PollType::wait_indefinitely())?;
                }
            }
            Ok((times, began.elapsed().as_secs_f64() / f64::from(self.frames)))
        };
        lap(false).and_then(|_| lap(true))
    }
}

/// A solid ground and two sparser layers, of speckled tiles.
fn stand_in(name: &str) -> Map {
    let noise = |x: i32, y: i32| {
        ((x.wrapping_mul(0x1e37_79b1) ^ y.wrapping_mul(0x05eb_ca77)) as u32).wrapping_mul(0x2c1b_3c6d) >> 16
    };
    let mut map = match name {
        "iso-2048" => Map::new(Orientation::Isometric, (64, 32), (2048, 2048)),
        "sparse-1m" => Map::infinite(Orientation::Orthogonal, (16, 16)),
        _ => Map::new(Orientation::Orthogonal, (16, 16), (4096, 4096)),
    };
    let island = |index| CellRect::new((noise(index, 1) as i32 * 16, noise(index, 2) as i32 * 16), (64, 64));
    let areas = if map.is_infinite() { Vec::from_iter((0..500).map(island)) } else { vec![map.area()] };
    let cell = map.grid().cell_size();
    let sheet =
        Bitmap::from_fn((cell.width * 8, cell.height), |x, y| Color::rgb(x as u8, noise(x as i32, y as i32) as u8, 99));
    let tiles = map.tilesets.add(Tileset::from_sheet("", Image::embed(sheet), cell));
    for (layer, one_in) in [("Ground", 8), ("Plants", 32), ("Things", 128)] {
        map.add_tile_layer(layer);
        for (&area, id) in areas.iter().flat_map(|area| (0..8).map(move |id| (area, id))) {
            let cells = Region::from_fn(area, |cell| noise(cell.x, cell.y + one_in as i32) % one_in == id);
            map.fill_region(layer, &cells, Some(tiles.tile(id)));
        }
    }
    map
}

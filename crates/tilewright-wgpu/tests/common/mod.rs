//! A device with no more than WebGL2's limits, and ways to compare its pictures with the CPU's.
#![allow(dead_code, reason = "each test file uses some of it")]

use std::sync::LazyLock;

use tilewright::{Extent, Point, Scene, ScreenPoint, View};
use tilewright_raster::Pixel;
use tilewright_wgpu::Renderer;
use wgpu::{Device, Queue, TextureFormat, TextureUsages, TextureView};

/// `WGPU_BACKEND` and `WGPU_POWER_PREF` choose the adapter.
pub(crate) static GPU: LazyLock<(Device, Queue)> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(&instance, None)).unwrap();
    println!("on {}", adapter.get_info().name);
    let wanted =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_webgl2_defaults(), ..Default::default() };
    pollster::block_on(adapter.request_device(&wanted)).unwrap()
});

pub(crate) fn renderer() -> Renderer {
    Renderer::new(&GPU.0, &GPU.1, TextureFormat::Rgba8Unorm)
}

pub(crate) fn view(center: impl Into<Point>, zoom: f64, size: (u32, u32)) -> View {
    View::new(Point::ZERO, size).zoomed(zoom, ScreenPoint::default()).centered_on(center.into())
}

pub(crate) fn texture(Extent { width, height }: Extent, format: TextureFormat, sample_count: u32) -> TextureView {
    let copied = if sample_count == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
    let texture = GPU.0.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | copied,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub(crate) fn read(texture: &TextureView) -> Vec<Pixel> {
    let ((device, queue), texture) = (&*GPU, texture.texture());
    let stride = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let (size, usage) =
        ((stride * texture.height()).into(), wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    Vec::from_iter(bytes.chunks(stride as usize).map(|row| &row.as_chunks().0[..texture.width() as usize])).concat()
}

pub(crate) fn on_gpu(renderer: &mut Renderer, scene: &Scene, view: &View) -> Vec<Pixel> {
    let target = texture(view.size, TextureFormat::Rgba8Unorm, 1);
    let mut encoder = GPU.0.create_command_encoder(&Default::default());
    renderer.draw(&mut encoder, scene, view, &target);
    GPU.1.submit([encoder.finish()]);
    read(&target)
}

pub(crate) fn on_cpu(scene: &Scene, view: &View) -> Vec<Pixel> {
    let mut pixels = vec![[0; 4]; view.size.area() as usize];
    tilewright_raster::Renderer::new().draw(scene, view, &mut pixels);
    pixels
}

/// How two pictures differ, in levels of a channel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Difference {
    pub(crate) worst: u8,
    /// The share of pixels that are off by more than 3.
    pub(crate) off: f64,
    /// Of each pixel's worst channel.
    pub(crate) mean: f64,
}

pub(crate) fn difference(a: &[Pixel], b: &[Pixel]) -> Difference {
    assert_eq!(a.len(), b.len());
    let (mut sum, share) = (Difference::default(), (a.len() as f64).recip());
    for (a, b) in a.chunks(64).zip(b.chunks(64)).filter(|(a, b)| a != b).flat_map(|(a, b)| a.iter().zip(b)) {
        let levels = (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap();
        sum.worst = sum.worst.max(levels);
        sum.off += share * f64::from(levels > 3);
        sum.mean += share * f64::from(levels);
    }
    sum
}

pub(crate) fn compare(renderer: &mut Renderer, scene: &Scene, view: &View) -> Difference {
    difference(&on_gpu(renderer, scene, view), &on_cpu(scene, view))
}

//! The device, in the few words that this crate needs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::NoUninit;
use wgpu::{
    BindGroup, BindGroupEntry, BindGroupLayout, BindGroupLayoutEntry, BindingResource, BindingType, Buffer,
    BufferUsages, Device, Extent3d, Origin3d, Queue, ShaderStages, TextureFormat, TextureSampleType, TextureUsages,
    TextureView, TextureViewDimension,
};

pub(crate) const LABEL: Option<&str> = Some("tilewright");
/// Colours are mixed as they are stored, as in Tiled, so it is not sRGB.
pub(crate) const PIXELS: TextureFormat = TextureFormat::Rgba8Unorm;

pub(crate) struct Gpu {
    pub(crate) device: Device,
    pub(crate) queue: Queue,
    /// The longest side of a texture.
    pub(crate) limit: u32,
    pub(crate) heap_layout: BindGroupLayout,
    pub(crate) pane_layout: BindGroupLayout,
    pub(crate) cells_layout: BindGroupLayout,
    /// The bytes that have been written to textures.
    pub(crate) uploaded: AtomicU64,
}

impl Gpu {
    pub(crate) fn new(device: &Device, queue: &Queue) -> Self {
        let layout = |types: &[BindingType]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries = &Vec::from_iter((0..).zip(types).map(entry));
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: LABEL, entries })
        };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let colors = |dimension| texture(TextureSampleType::Float { filterable: false }, dimension);
        let numbers = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limit: device.limits().max_texture_dimension_2d,
            heap_layout: layout(&[colors(TextureViewDimension::D2Array)]),
            pane_layout: layout(&[&[uniform][..], &[colors(TextureViewDimension::D2); 3]].concat()),
            cells_layout: layout(&[uniform, numbers, numbers]),
            uploaded: AtomicU64::new(0),
        }
    }

    /// One that shaders can read and the queue can write, besides `usage`. With several layers, it is an array.
    pub(crate) fn texture(
        &self,
        [width, height, layers]: [u32; 3],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: LABEL,
            size: Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// Writes whole rows of `width` texels, from a column, a row and a layer.
    pub(crate) fn write(&self, texture: &TextureView, [x, y, z]: [u32; 3], width: u32, texels: &[impl NoUninit]) {
        let (bytes, height) = (bytemuck::cast_slice(texels), texels.len() as u32 / width);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: Origin3d { x, y, z }, ..texture.texture().as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / height), ..Default::default() },
            Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.uploaded.fetch_add(bytes.len() as u64, Relaxed);
    }

    pub(crate) fn buffer(&self, size: usize, usage: BufferUsages) -> Buffer {
        let (size, usage) = (size as u64, usage | BufferUsages::COPY_DST);
        self.device.create_buffer(&wgpu::BufferDescriptor { label: LABEL, size, usage, mapped_at_creation: false })
    }

    /// Puts `instances` in `buffer`, which is replaced if it is too small.
    pub(crate) fn fill(&self, buffer: &mut Buffer, instances: &[impl NoUninit]) {
        let bytes = bytemuck::cast_slice(instances);
        if buffer.size() < bytes.len() as u64 {
            *buffer = self.buffer(bytes.len().next_power_of_two(), buffer.usage());
        }
        self.queue.write_buffer(buffer, 0, bytes);
    }

    pub(crate) fn bind(
        &self,
        layout: &BindGroupLayout,
        uniform: Option<&Buffer>,
        textures: &[&TextureView],
    ) -> BindGroup {
        let textures = textures.iter().map(|texture| BindingResource::TextureView(texture));
        let resources = uniform.map(Buffer::as_entire_binding).into_iter().chain(textures);
        let entries =
            &Vec::from_iter((0..).zip(resources).map(|(binding, resource)| BindGroupEntry { binding, resource }));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: LABEL, layout, entries })
    }
}

/// Shaders count in `f32`, so what they are given is first made small.
pub(crate) fn narrow<const N: usize>(numbers: [f64; N]) -> [f32; N] {
    numbers.map(|number| number as f32)
}

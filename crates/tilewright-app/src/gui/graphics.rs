//! Which renderer draws a map, and how its pictures reach the window.

use clap::ValueEnum;
use eframe::egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, CommandBuffer, DeviceType, FilterMode, TextureFormat, TextureUsages, TextureView};
use tilewright::{Extent, Scene, View};

use crate::Drawing;

/// The one that egui shows.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Choice {
    Cpu,
    Gpu,
}

/// Lets the window's large pictures use its device, if that is asked for or is the better choice.
pub(super) fn install(ctx: &Context, state: Option<&RenderState>, drawing: Drawing) {
    // A software adapter imitates a GPU, which is slower than our own drawing on the same cores.
    let suits = |state: &&RenderState| match drawing.renderer {
        Some(choice) => choice == Choice::Gpu,
        None => state.adapter.get_info().device_type != DeviceType::Cpu,
    };
    state
        .filter(suits)
        .into_iter()
        .for_each(|state| _ = ctx.data_mut(|data| data.insert_temp(Id::NULL, state.clone())));
}

/// What draws the map, in words.
pub(super) fn describe(ctx: &Context) -> String {
    gpu_of(ctx)
        .map_or("Drawn on the CPU".into(), |state| format!("Drawn on the GPU: {}", state.adapter.get_info().name))
}

fn gpu_of(ctx: &Context) -> Option<RenderState> {
    ctx.data(|data| data.get_temp(Id::NULL))
}

/// It can be sent to another thread.
pub(super) enum Artist {
    Cpu(Box<tilewright_raster::Renderer>),
    Gpu(Box<GpuArtist>),
}

pub(super) struct GpuArtist {
    state: RenderState,
    /// Its shaders are compiled with the first picture, so that the window does not wait for them.
    renderer: Option<tilewright_wgpu::Renderer>,
    texture: Option<TextureView>,
}

pub(super) enum Painted {
    Pixels(ColorImage),
    /// The window's thread submits them: from another, that could fail a resize.
    Commands(RenderState, CommandBuffer, TextureView),
}

/// A picture that the window can show.
pub(super) enum Picture {
    Uploaded(TextureHandle),
    Native(NativeTexture),
}

pub(super) struct NativeTexture(RenderState, TextureId);

impl Artist {
    pub(super) fn new(ctx: &Context, is_large: bool) -> Self {
        match gpu_of(ctx).filter(|_| is_large) {
            Some(state) => Self::Gpu(GpuArtist { state, renderer: None, texture: None }.into()),
            None => Self::Cpu(Box::default()),
        }
    }

    pub(super) fn paint(&mut self, scene: &Scene, view: &View) -> Painted {
        match self {
            Self::Cpu(renderer) => {
                let mut pixels = vec![Color32::TRANSPARENT; view.size.area() as usize];
                renderer.draw(scene, view, bytemuck::cast_slice_mut(&mut pixels));
                Painted::Pixels(ColorImage::new([view.size.width as usize, view.size.height as usize], pixels))
            }
            Self::Gpu(artist) => artist.paint(scene, view),
        }
    }
}

impl GpuArtist {
    fn paint(&mut self, scene: &Scene, view: &View) -> Painted {
        let RenderState { device, queue, .. } = &self.state;
        self.texture.take_if(|old| Extent::new(old.texture().width(), old.texture().height()) != view.size);
        let texture = self.texture.get_or_insert_with(|| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: view.size.width, height: view.size.height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let renderer = self.renderer.get_or_insert_with(|| tilewright_wgpu::Renderer::new(device, queue, FORMAT));
        renderer.draw(&mut encoder, scene, view, texture);
        Painted::Commands(self.state.clone(), encoder.finish(), texture.clone())
    }
}

impl Picture {
    pub(super) fn new(ctx: &Context, painted: Painted, earlier: Option<Self>) -> Self {
        match (painted, earlier) {
            (Painted::Pixels(image), Some(Self::Uploaded(mut texture))) => {
                texture.set(image, TextureOptions::NEAREST);
                Self::Uploaded(texture)
            }
            (Painted::Pixels(image), _) => Self::Uploaded(ctx.load_texture("map", image, TextureOptions::NEAREST)),
            (Painted::Commands(state, commands, texture), _) => {
                state.queue.submit([commands]);
                let id = state.renderer.write().register_native_texture(&state.device, &texture, FilterMode::Nearest);
                Self::Native(NativeTexture(state, id))
            }
        }
    }

    pub(super) fn id(&self) -> TextureId {
        match self {
            Self::Uploaded(texture) => texture.id(),
            Self::Native(NativeTexture(_, id)) => *id,
        }
    }
}

impl Drop for NativeTexture {
    fn drop(&mut self) {
        self.0.renderer.write().free_texture(&self.1);
    }
}

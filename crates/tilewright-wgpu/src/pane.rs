//! The textures that the canvas is painted on. There is one, unless the canvas is larger than the device allows.

use bytemuck::NoUninit;
use tilewright::{Affine, Extent, Rect};
use tilewright_raster::Pixel;
use tilewright_raster::plan::Plan;
use wgpu::{
    BindGroup, Buffer, BufferUsages, Color, CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureFormat,
    TextureUsages, TextureView,
};

use crate::gpu::{Gpu, LABEL, PIXELS, narrow};

pub(crate) const STENCIL: TextureFormat = TextureFormat::Stencil8;
/// Textures are made in multiples of this, so that a zoom or a resize seldom needs new ones.
const GRAIN: u32 = 256;

/// `Pane` in `pane.wgsl`.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Uniform {
    area: [f32; 4],
    on_screen: [f32; 4],
    room: [f32; 2],
    screen: [f32; 2],
    start: [f32; 2],
    step: [f32; 2],
}

/// A part of the screen, and the part of the canvas that it is the average of.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    screen: Extent,
    on_screen: Rect,
    on_canvas: Rect,
}

impl Part {
    pub(crate) fn all_of(plan: &Plan, screen: Extent, gpu: &Gpu) -> Vec<Self> {
        let window = plan.window;
        let cuts = |length: u32, on_canvas: f64| {
            let step = on_canvas / f64::from(length);
            // A part that begins or ends within a pixel takes in all of that.
            let most = if step == 1. { gpu.limit } else { (f64::from(gpu.limit - 2) / step) as u32 };
            let each = length.div_ceil(length.div_ceil(most.max(1)).max(1)).max(1);
            (0..length).step_by(each as usize).map(move |from| (f64::from(from), f64::from(length.min(from + each))))
        };
        let scale = (window.width() / f64::from(screen.width), window.height() / f64::from(screen.height));
        let to_canvas = Affine::scale_non_uniform(scale.0, scale.1).then_translate(window.origin().to_vec2());
        let parts = cuts(screen.height, window.height())
            .flat_map(|(y0, y1)| cuts(screen.width, window.width()).map(move |(x0, x1)| Rect { x0, y0, x1, y1 }));
        parts.map(|on_screen| Self { screen, on_screen, on_canvas: to_canvas.transform_rect_bbox(on_screen) }).collect()
    }
}

pub(crate) struct Pane {
    canvas: TextureView,
    /// A copy of the canvas, and a count for each pixel. They are tiny until a blend mode needs them.
    backdrop: TextureView,
    stencil: TextureView,
    uniform: Buffer,
    painting: BindGroup,
    pub(crate) showing: BindGroup,
}

impl Pane {
    /// One for `part`, which is `earlier` if that has room.
    pub(crate) fn new(gpu: &Gpu, earlier: Option<Self>, part: Part, blends: bool) -> Self {
        let (Part { screen, on_screen, on_canvas }, area) = (part, part.on_canvas.expand());
        let needed =
            [area.width(), area.height()].map(|side| (side as u32).next_multiple_of(GRAIN).clamp(1, gpu.limit));
        let had = earlier.as_ref().map_or([0; 2], Self::room);
        let room = [needed[0].max(had[0]), needed[1].max(had[1])];
        let serves =
            |pane: &Self| room == had && (!blends || pane.backdrop.texture().size() == pane.canvas.texture().size());
        let mut pane = earlier.filter(serves).unwrap_or_else(|| Self::with_room(gpu, room, blends));
        let uniform = Uniform {
            area: narrow([area.x0, area.y0, area.x1, area.y1]),
            on_screen: narrow([on_screen.x0, on_screen.y0, on_screen.x1, on_screen.y1]),
            room: room.map(|side| side as f32),
            screen: [screen.width as f32, screen.height as f32],
            start: narrow([on_canvas.x0 - area.x0, on_canvas.y0 - area.y0]),
            step: narrow([on_canvas.width() / on_screen.width(), on_canvas.height() / on_screen.height()]),
        };
        gpu.fill(&mut pane.uniform, &[uniform]);
        pane
    }

    /// Begins a pass that first fills the canvas with `background`, if there is one. One that `peels` may read what is there.
    pub(crate) fn paint<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        background: Option<Pixel>,
        peels: bool,
    ) -> RenderPass<'a> {
        if peels {
            let (from, to) = (self.canvas.texture(), self.backdrop.texture());
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        let color = background.map(|pixel| pixel.map(|channel| f64::from(channel) / 255.));
        let load = color.map_or(LoadOp::Load, |[r, g, b, a]| LoadOp::Clear(Color { r, g, b, a }));
        let counts = wgpu::RenderPassDepthStencilAttachment {
            view: &self.stencil,
            depth_ops: None,
            stencil_ops: Some(Operations { load: LoadOp::Clear(0), store: StoreOp::Discard }),
        };
        let mut pass = begin_pass(encoder, &self.canvas, load, peels.then_some(counts));
        pass.set_bind_group(0, &self.painting, &[]);
        pass
    }

    fn with_room(gpu: &Gpu, [width, height]: [u32; 2], blends: bool) -> Self {
        let (size, attached) = ([width, height, 1], TextureUsages::RENDER_ATTACHMENT);
        let canvas = gpu.texture(size, PIXELS, attached | TextureUsages::COPY_SRC);
        let [backdrop, stencil] =
            [PIXELS, STENCIL].map(|format| gpu.texture(if blends { size } else { [1; 3] }, format, attached));
        let uniform = gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM);
        let [painting, showing] = [&backdrop, &canvas].map(|read| gpu.bind(&gpu.pane_layout, Some(&uniform), &[read]));
        Self { canvas, backdrop, stencil, uniform, painting, showing }
    }

    fn room(&self) -> [u32; 2] {
        [self.canvas.texture().width(), self.canvas.texture().height()]
    }
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    load: LoadOp<Color>,
    depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment>,
) -> RenderPass<'a> {
    let ops = Operations { load, store: StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: LABEL,
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment,
        ..Default::default()
    })
}

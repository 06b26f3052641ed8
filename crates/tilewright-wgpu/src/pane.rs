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
use crate::pipelines::Mixing;

pub(crate) const STENCIL: TextureFormat = TextureFormat::Stencil8;
pub(crate) const COVERAGE: TextureFormat = TextureFormat::R8Unorm;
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

/// All but the canvas are a pixel large until some way of mixing needs them.
pub(crate) struct Pane {
    canvas: TextureView,
    backdrop: TextureView,
    stencil: TextureView,
    gathered: [TextureView; 2],
    /// For each way of mixing, whether it has the textures.
    is_ready_for: [bool; 3],
    uniform: Buffer,
    /// For passes that draw on the canvas, and for all others.
    without_canvas: BindGroup,
    pub(crate) with_canvas: BindGroup,
}

impl Pane {
    /// One for `part` and for those ways of mixing. It is `earlier`, if that will do.
    pub(crate) fn new(gpu: &Gpu, earlier: Option<Self>, part: Part, mixings: impl Iterator<Item = Mixing>) -> Self {
        let (Part { screen, on_screen, on_canvas }, area) = (part, part.on_canvas.expand());
        let needed =
            [area.width(), area.height()].map(|side| (side as u32).next_multiple_of(GRAIN).clamp(1, gpu.limit));
        let (had, mut uses) = earlier.as_ref().map(|pane| (pane.room(), pane.is_ready_for)).unwrap_or_default();
        let room = [needed[0].max(had[0]), needed[1].max(had[1])];
        mixings.for_each(|mixing| uses[mixing as usize] = true);
        let earlier = earlier.filter(|pane| room == had && uses == pane.is_ready_for);
        let mut pane = earlier.unwrap_or_else(|| Self::with_room(gpu, room, uses));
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

    /// Begins a pass. A plain one takes the `background`, if that has yet to be filled in.
    pub(crate) fn paint<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        mixing: Mixing,
        background: &mut Option<Pixel>,
    ) -> RenderPass<'a> {
        let mut pass = match mixing {
            Mixing::Plain => begin_pass(encoder, &[&self.canvas], background.take(), None),
            Mixing::Blended => {
                let (from, to) = (self.canvas.texture(), self.backdrop.texture());
                encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
                begin_pass(encoder, &[&self.canvas], None, Some(&self.stencil))
            }
            Mixing::Gathered => begin_pass(encoder, &self.gathered.each_ref(), Some([0; 4]), None),
        };
        pass.set_bind_group(0, if mixing == Mixing::Gathered { &self.with_canvas } else { &self.without_canvas }, &[]);
        pass
    }

    fn with_room(gpu: &Gpu, [width, height]: [u32; 2], is_ready_for: [bool; 3]) -> Self {
        let (size, attached) = ([width, height, 1], TextureUsages::RENDER_ATTACHMENT);
        let extra = |mixing: Mixing, format| {
            gpu.texture(if is_ready_for[mixing as usize] { size } else { [1; 3] }, format, attached)
        };
        let canvas = gpu.texture(size, PIXELS, attached | TextureUsages::COPY_SRC);
        let [backdrop, stencil] = [PIXELS, STENCIL].map(|format| extra(Mixing::Blended, format));
        let gathered = [PIXELS, COVERAGE].map(|format| extra(Mixing::Gathered, format));
        let uniform = gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM);
        let [without_canvas, with_canvas] = [[&backdrop, &gathered[0], &gathered[1]], [&canvas; 3]]
            .map(|read| gpu.bind(&gpu.pane_layout, Some(&uniform), &read));
        Self { canvas, backdrop, stencil, gathered, is_ready_for, uniform, without_canvas, with_canvas }
    }

    fn room(&self) -> [u32; 2] {
        [self.canvas.texture().width(), self.canvas.texture().height()]
    }
}

/// It first fills `targets` with `color`, if there is one, and `stencil` with zero.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    targets: &[&TextureView],
    color: Option<Pixel>,
    stencil: Option<&TextureView>,
) -> RenderPass<'a> {
    let color = color.map(|pixel| pixel.map(|channel| f64::from(channel) / 255.));
    let load = color.map_or(LoadOp::Load, |[r, g, b, a]| LoadOp::Clear(Color { r, g, b, a }));
    let ops = Operations { load, store: StoreOp::Store };
    let attach = |&view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
    let stencil_ops = Some(Operations { load: LoadOp::Clear(0), store: StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: LABEL,
        color_attachments: &Vec::from_iter(targets.iter().map(attach)),
        depth_stencil_attachment: stencil.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: None,
            stencil_ops,
        }),
        ..Default::default()
    })
}

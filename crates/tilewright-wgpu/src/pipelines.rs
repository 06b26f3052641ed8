//! The shaders, and the states that they run in.

use wgpu::{
    BindGroupLayout, BlendState, ColorTargetState, CompareFunction, DepthStencilState, RenderPipeline, ShaderModule,
    StencilOperation, TextureFormat, VertexBufferLayout,
};

use crate::Target;
use crate::cells::Line;
use crate::gpu::{Gpu, LABEL, PIXELS};
use crate::pane::{COVERAGE, STENCIL};
use crate::stamp::Instance;

const CANVAS: &str = concat!(include_str!("pane.wgsl"), include_str!("canvas.wgsl"), include_str!("blend.wgsl"));
const SHOW: &str = concat!(include_str!("pane.wgsl"), include_str!("show.wgsl"));
const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mixing {
    /// One thing over another, by the device.
    Plain,
    /// In a blend mode, which reads a copy of the canvas. So things that overlap take turns, which the stencil counts:
    /// the first pass draws the lowest on every pixel, the next the one over that, and so on.
    Blended,
    /// Apart from the canvas, with the alphas of things that abut added up in a second texture.
    Gathered,
}

/// Those that paint the canvas in one way of mixing.
pub(crate) struct Pipelines {
    pub(crate) stamps: RenderPipeline,
    pub(crate) tiles: RenderPipeline,
}

struct Recipe<'a> {
    module: &'a ShaderModule,
    entry_points: [&'a str; 2],
    groups: &'a [Option<&'a BindGroupLayout>],
    instances: &'a [Option<VertexBufferLayout<'a>>],
    colors: &'a [Option<ColorTargetState>],
    depth_stencil: Option<DepthStencilState>,
    samples: u32,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, mixing: Mixing) -> Self {
        let (module, count) = (&module(gpu, CANVAS), StencilOperation::IncrementClamp);
        let face = wgpu::StencilFaceState {
            compare: CompareFunction::Equal,
            fail_op: count,
            depth_fail_op: count,
            pass_op: count,
        };
        let turns = wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff };
        let groups = [&gpu.pane_layout, &gpu.heap_layout, &gpu.cells_layout].map(Some);
        let over = |format: TextureFormat| Some(ColorTargetState { blend: OVER, ..format.into() });
        let (fragment, colors) = match mixing {
            Mixing::Plain => ("plain", vec![over(PIXELS)]),
            Mixing::Blended => ("blended", vec![Some(PIXELS.into())]),
            Mixing::Gathered => ("gather", vec![over(PIXELS), over(COVERAGE)]),
        };
        let pipeline = |vertex, groups, size: usize, attributes| {
            let instances =
                VertexBufferLayout { array_stride: size as u64, step_mode: wgpu::VertexStepMode::Instance, attributes };
            Recipe {
                module,
                entry_points: [vertex, fragment],
                groups,
                instances: &[Some(instances)],
                colors: &colors,
                depth_stencil: (mixing == Mixing::Blended).then(|| without_depth(STENCIL, turns.clone())),
                samples: 1,
            }
            .build(gpu)
        };
        Self {
            stamps: pipeline("stamp", &groups[..2], size_of::<Instance>(), Instance::ATTRIBUTES),
            tiles: pipeline("tile", &groups[..], size_of::<Line>(), Line::ATTRIBUTES),
        }
    }
}

/// The one that averages the canvas onto the caller's target.
pub(crate) fn show(gpu: &Gpu, target: Target) -> RenderPipeline {
    let is_linear =
        target.format.is_srgb() || matches!(target.format, TextureFormat::Rgba16Float | TextureFormat::Rg11b10Ufloat);
    Recipe {
        module: &module(gpu, SHOW),
        entry_points: ["part", if is_linear { "in_linear_light" } else { "as_stored" }],
        groups: &[Some(&gpu.pane_layout)],
        instances: &[],
        colors: &[Some(ColorTargetState { blend: OVER, ..target.format.into() })],
        depth_stencil: target.depth_stencil.map(|format| without_depth(format, Default::default())),
        samples: target.samples,
    }
    .build(gpu)
}

impl Recipe<'_> {
    fn build(self, gpu: &Gpu) -> RenderPipeline {
        let (module, [vertex, fragment]) = (self.module, self.entry_points.map(Some));
        let layout =
            wgpu::PipelineLayoutDescriptor { label: LABEL, bind_group_layouts: self.groups, immediate_size: 0 };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: LABEL,
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: vertex,
                compilation_options: Default::default(),
                buffers: self.instances,
            },
            primitive: Default::default(),
            depth_stencil: self.depth_stencil,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options: Default::default(),
                targets: self.colors,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn module(gpu: &Gpu, source: &str) -> ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: LABEL,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

/// It neither tests nor writes depth.
fn without_depth(format: TextureFormat, stencil: wgpu::StencilState) -> DepthStencilState {
    let (depth_write_enabled, depth_compare) = (Some(false), Some(CompareFunction::Always));
    DepthStencilState { format, depth_write_enabled, depth_compare, stencil, bias: Default::default() }
}

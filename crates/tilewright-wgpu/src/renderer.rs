//! The renderer, and what it keeps between frames.

use std::sync::atomic::Ordering::Relaxed;

use tilewright::{Scene, View};
use tilewright_raster::Sampling;
use wgpu::{Buffer, CommandEncoder, Device, Queue, RenderPass, RenderPipeline, TextureFormat, TextureView};

use crate::cells::ResidentCells;
use crate::gpu::Gpu;
use crate::heap::Heap;
use crate::pane::{Pane, Part, begin_pass};
use crate::pipelines::{self, Pipelines};
use crate::script::Script;

/// The attachments of the pass that is drawn into. A bare [`TextureFormat`] stands for one with no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// That of its colours. An sRGB or floating-point one is given linear light.
    pub format: TextureFormat,
    /// That of its depth or stencil, which is left as it is.
    pub depth_stencil: Option<TextureFormat>,
    /// Its samples for each pixel.
    pub samples: u32,
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self { format, depth_stencil: None, samples: 1 }
    }
}

/// Draws scenes. It notices by itself what was edited, so use one for many frames, and one for each view of a split screen.
pub struct Renderer {
    /// Whether enlarged and turned pixels are blended. Otherwise they stay square, as pixel art wants.
    pub is_smooth: bool,
    gpu: Gpu,
    planner: tilewright_raster::Renderer,
    heap: Heap,
    layers: Vec<ResidentCells>,
    instances: Buffer,
    panes: Vec<Pane>,
    /// For each way of mixing, made when it is first needed.
    pipelines: [Option<Pipelines>; 3],
    show: RenderPipeline,
}

impl Renderer {
    /// A renderer for passes with those attachments.
    pub fn new(device: &Device, queue: &Queue, target: impl Into<Target>) -> Self {
        let gpu = Gpu::new(device, queue);
        Self {
            is_smooth: false,
            planner: tilewright_raster::Renderer::new(),
            heap: Heap::new(),
            layers: Vec::new(),
            instances: gpu.buffer(0, wgpu::BufferUsages::VERTEX),
            panes: Vec::new(),
            pipelines: Default::default(),
            show: pipelines::show(&gpu, target.into()),
            gpu,
        }
    }

    /// Records the painting of `view` of `scene`, ready for [`render`](Self::render). Submit it before preparing again.
    pub fn prepare(&mut self, encoder: &mut CommandEncoder, scene: &Scene, view: &View) {
        let gpu = &self.gpu;
        self.planner.sampling = if self.is_smooth { Sampling::Smooth } else { Sampling::Crisp };
        let plan = self.planner.plan(scene, view);
        let script = Script::new(&plan, std::mem::take(&mut self.layers), gpu, &mut self.heap);
        let heap = self.heap.upload(gpu);
        gpu.fill(&mut self.instances, &script.instances);

        let mut earlier = std::mem::take(&mut self.panes).into_iter();
        for part in Part::all_of(&plan, view.size, gpu) {
            let pane =
                self.panes.push_mut(Pane::new(gpu, earlier.next(), part, script.acts.iter().map(|act| act.mixing)));
            let mut background = Some(plan.background);
            for act in &script.acts {
                let pipelines =
                    self.pipelines[act.mixing as usize].get_or_insert_with(|| Pipelines::new(gpu, act.mixing));
                for turn in 0..act.turns {
                    let mut pass = pane.paint(encoder, act.mixing, &mut background);
                    pass.set_bind_group(1, heap, &[]);
                    pass.set_stencil_reference(turn);
                    script.perform(act, &mut pass, pipelines, &self.instances);
                }
            }
        }
        self.layers = script.layers;
    }

    /// Lays what was prepared over the pass's viewport, which should be the size of the view.
    ///
    /// Blend modes mix the scene's layers with each other and with its background, and not with what the pass holds.
    pub fn render(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.show);
        for pane in &self.panes {
            pass.set_bind_group(0, &pane.with_canvas, &[]);
            pass.draw(0..6, 0..1);
        }
    }

    /// Replaces all of `texture` with `view` of `scene`, in premultiplied alpha. The [`Target`] must be just its format.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, scene: &Scene, view: &View, texture: &TextureView) {
        self.prepare(encoder, scene, view);
        self.render(&mut begin_pass(encoder, &[texture], Some([0; 4]), None));
    }

    /// The bytes of cells and art that it has sent to the GPU so far.
    pub fn uploaded_bytes(&self) -> u64 {
        self.gpu.uploaded.load(Relaxed)
    }
}

//! The draw calls of one frame.

use std::ops::Range;

use tilewright::{BlendMode, Rect};
use tilewright_raster::plan::{Cells, Finish, Plan, Stamp, Step};
use wgpu::{Buffer, RenderPass};

use crate::cells::ResidentCells;
use crate::gpu::Gpu;
use crate::heap::Heap;
use crate::pipelines::{Mixing, Pipelines};
use crate::stamp::Instance;

/// How many things of one layer are blended in turn where they overlap. Any more are left out there.
const MOST_TURNS: usize = 64;
/// Those of the two triangles of a tile or a stamp.
const VERTICES: u32 = 6;

pub(crate) struct Script {
    pub(crate) acts: Vec<Act>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) layers: Vec<ResidentCells>,
    canvas: Rect,
    /// How the things that are being gathered are to be laid down.
    gathering: Option<Finish>,
}

/// Draws that mix in the same way.
pub(crate) struct Act {
    pub(crate) mixing: Mixing,
    /// How many times they are made.
    pub(crate) turns: u32,
    draws: Vec<Draw>,
}

enum Draw {
    Stamps(Range<u32>),
    /// Those runs of the layer with that index.
    Tiles(usize, Range<u32>),
}

impl Script {
    /// Those of the `earlier` layers that are still in the plan are taken over.
    pub(crate) fn new(plan: &Plan, mut earlier: Vec<ResidentCells>, gpu: &Gpu, heap: &mut Heap) -> Self {
        let (acts, instances, layers, gathering) = Default::default();
        let mut script = Self { acts, instances, layers, canvas: plan.size.to_size().to_rect(), gathering };
        earlier.reverse();
        for step in plan.steps.iter().filter(|step| step.cells.is_some() || !step.stamps.is_empty()) {
            script.begin(step);
            let Some(cells) = &step.cells else {
                script.add_stamps(&step.stamps, heap);
                continue;
            };
            let kept =
                earlier.iter().rposition(|layer| cells.continues(&layer.cells)).map(|index| earlier.remove(index));
            match kept.unwrap_or_else(|| ResidentCells::new(gpu, cells)).follow(cells, gpu, heap, plan) {
                Some(layer) => script.add_layer(layer, &step.stamps, heap),
                None => script.add_stamps(&plan.stamps_of(cells, &step.stamps), heap),
            }
        }
        script.lay_gathered();
        script.acts.retain(|act| !act.draws.is_empty());
        // The background is filled in by the first plain pass, and must be there before a blend mode reads it.
        if script.acts.iter().find(|act| act.mixing != Mixing::Gathered).is_none_or(|act| act.mixing != Mixing::Plain) {
            script.acts.insert(0, Act { mixing: Mixing::Plain, turns: 1, draws: Vec::new() });
        }
        script
    }

    pub(crate) fn perform(&self, act: &Act, pass: &mut RenderPass, pipelines: &Pipelines, instances: &Buffer) {
        for draw in &act.draws {
            match draw {
                Draw::Stamps(stamps) => {
                    pass.set_pipeline(&pipelines.stamps);
                    pass.set_vertex_buffer(0, instances.slice(..));
                    pass.draw(0..VERTICES, stamps.clone());
                }
                Draw::Tiles(index, runs) => {
                    let layer = &self.layers[*index];
                    pass.set_pipeline(&pipelines.tiles);
                    pass.set_bind_group(2, &layer.group, &[]);
                    pass.set_vertex_buffer(0, layer.lines.slice(..));
                    pass.draw(0..layer.longest * VERTICES, runs.clone());
                }
            }
        }
    }

    fn begin(&mut self, step: &Step) {
        let is_plain = |finish: Finish| finish.alpha == u8::MAX && finish.blend == BlendMode::Normal;
        // Tiles of different layers meet too, so layers are gathered together where that changes nothing else.
        if self.gathering.is_some_and(is_plain) && self.gathering == step.gathered {
            return;
        }
        self.lay_gathered();
        self.gathering = step.gathered;
        let mut finishes =
            step.cells.iter().map(|cells| cells.finish).chain(step.stamps.iter().map(|stamp| stamp.finish));
        match step.gathered {
            Some(_) => self.mix(Mixing::Gathered, 1),
            None if finishes.all(|finish| finish.blend == BlendMode::Normal) => self.mix(Mixing::Plain, 1),
            None => self.mix(Mixing::Blended, overlap(step, self.canvas).min(MOST_TURNS) as u32),
        }
    }

    fn lay_gathered(&mut self) {
        if let Some(finish) =
            self.gathering.take().filter(|_| self.acts.last().is_some_and(|act| !act.draws.is_empty()))
        {
            self.mix(if finish.blend == BlendMode::Normal { Mixing::Plain } else { Mixing::Blended }, 1);
            self.add_instances([Instance::of_gathered(self.canvas, finish)]);
        }
    }

    fn mix(&mut self, mixing: Mixing, turns: u32) {
        if mixing != Mixing::Plain || self.acts.last().is_none_or(|act| act.mixing != mixing) {
            self.acts.push(Act { mixing, turns, draws: Vec::new() });
        }
    }

    /// The layer is cut wherever a sprite comes between its runs.
    fn add_layer(&mut self, layer: ResidentCells, sprites: &[Stamp], heap: &mut Heap) {
        let (mut done, is_empty) = (0, layer.is_empty());
        for sprite in sprites.iter().map(Some).chain([None]) {
            let runs = done..layer.first_deeper(sprite.map_or(f64::INFINITY, |sprite| sprite.depth));
            if !runs.is_empty() && !is_empty {
                done = runs.end;
                self.add(Draw::Tiles(self.layers.len(), runs));
            }
            self.add_stamps(sprite.map_or(&[], std::slice::from_ref), heap);
        }
        self.layers.push(layer);
    }

    fn add_stamps(&mut self, stamps: &[Stamp], heap: &mut Heap) {
        let canvas = self.canvas;
        self.add_instances(stamps.iter().filter_map(|stamp| Instance::new(stamp, canvas, heap)));
    }

    fn add_instances(&mut self, instances: impl IntoIterator<Item = Instance>) {
        let first = self.instances.len() as u32;
        self.instances.extend(instances);
        if first < self.instances.len() as u32 {
            self.add(Draw::Stamps(first..self.instances.len() as u32));
        }
    }

    fn add(&mut self, draw: Draw) {
        let Some(Act { draws, .. }) = self.acts.last_mut() else { return };
        match (draws.last_mut(), draw) {
            (Some(Draw::Stamps(earlier)), Draw::Stamps(more)) => earlier.end = more.end,
            (_, draw) => draws.push(draw),
        }
    }
}

/// At least as many as the most things of `step` that lie on one pixel.
fn overlap(step: &Step, canvas: Rect) -> usize {
    const BIN: f64 = 32.;
    let columns = (canvas.width() / BIN).ceil() as usize;
    let mut counts = vec![0; columns * (canvas.height() / BIN).ceil() as usize];
    for stamp in &step.stamps {
        let own = stamp.transform.transform_rect_bbox(stamp.patch.size().to_size().to_rect());
        let bounds = if stamp.repeats == [false; 2] { own.inflate(1., 1.).intersect(canvas) } else { canvas };
        let Rect { x0, y0, x1, y1 } = bounds.scale_from_origin(BIN.recip()).expand();
        for y in (y0 as usize..y1 as usize).filter(|_| !bounds.is_zero_area()) {
            counts[y * columns..][x0 as usize..x1 as usize].iter_mut().for_each(|count| *count += 1);
        }
    }
    step.cells.as_ref().map_or(0, Cells::overlap) + counts.into_iter().max().unwrap_or(0)
}

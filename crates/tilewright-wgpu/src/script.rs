//! The draw calls of one frame.

use std::ops::Range;

use tilewright::{BlendMode, Rect};
use tilewright_raster::plan::{Cells, Plan, Stamp, Step};
use wgpu::{Buffer, RenderPass};

use crate::cells::ResidentCells;
use crate::gpu::Gpu;
use crate::heap::Heap;
use crate::pipelines::Pipelines;
use crate::stamp::Instance;

/// How many things of one layer are blended in turn where they overlap. Any more are left out there.
const MOST_PEELS: usize = 64;
/// Those of the two triangles of a tile or a stamp.
const VERTICES: u32 = 6;

#[derive(Default)]
pub(crate) struct Script {
    pub(crate) acts: Vec<Act>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) layers: Vec<ResidentCells>,
}

/// Draws that mix in the same way.
#[derive(Default)]
pub(crate) struct Act {
    /// 0 if the device mixes them. A blend mode must read a copy of the canvas, so things that overlap take a pass each:
    /// the first draws the lowest on every pixel, the next the one over that, and so on.
    pub(crate) peels: u32,
    draws: Vec<Draw>,
}

enum Draw {
    Stamps(Range<u32>),
    Tiles { layer: usize, runs: Range<u32>, tiles: Range<u32> },
}

impl Script {
    /// Those of the `earlier` layers that are still in the plan are taken over.
    pub(crate) fn new(plan: &Plan, mut earlier: Vec<ResidentCells>, gpu: &Gpu, heap: &mut Heap) -> Self {
        let (mut script, canvas) =
            (Self { acts: vec![Act::default()], ..Self::default() }, plan.size.to_size().to_rect());
        earlier.reverse();
        for step in &plan.steps {
            script.begin(step, canvas);
            let Some(cells) = &step.cells else {
                script.add_stamps(&step.stamps, canvas, heap);
                continue;
            };
            let kept =
                earlier.iter().rposition(|layer| cells.continues(&layer.cells)).map(|index| earlier.remove(index));
            match kept.unwrap_or_else(|| ResidentCells::new(gpu, cells)).follow(cells, gpu, heap, plan) {
                Some(layer) => script.add_layer(layer, &step.stamps, canvas, heap),
                None => script.add_stamps(&plan.stamps_of(cells, &step.stamps), canvas, heap),
            }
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
                Draw::Tiles { layer, runs, tiles } => {
                    pass.set_pipeline(&pipelines.tiles);
                    pass.set_bind_group(2, &self.layers[*layer].group, &[]);
                    pass.set_vertex_buffer(0, self.layers[*layer].lines.slice(..));
                    pass.draw(tiles.start * VERTICES..tiles.end * VERTICES, runs.clone());
                }
            }
        }
    }

    fn begin(&mut self, step: &Step, canvas: Rect) {
        let mut finishes =
            step.cells.iter().map(|cells| cells.finish).chain(step.stamps.iter().map(|stamp| stamp.finish));
        let blends = finishes.any(|finish| finish.blend != BlendMode::Normal);
        if blends || self.acts.last().is_some_and(|act| act.peels > 0) {
            self.acts.push(Act {
                peels: if blends { overlap(step, canvas).min(MOST_PEELS) as u32 } else { 0 },
                draws: Vec::new(),
            });
        }
    }

    /// The layer is cut wherever a sprite comes between its tiles.
    fn add_layer(&mut self, layer: ResidentCells, sprites: &[Stamp], canvas: Rect, heap: &mut Heap) {
        let (index, longest) = (self.layers.len(), if layer.is_empty() { 0 } else { layer.longest });
        let mut from = (0, 0);
        for sprite in sprites.iter().map(Some).chain([None]) {
            let to = layer.first_deeper(sprite.map_or(f64::INFINITY, |sprite| sprite.depth)).max(from);
            let whole_runs = from.0 + u32::from(from.1 > 0);
            let parts = match from.0 == to.0 {
                true => [(from.0..to.0 + 1, from.1..to.1), (0..0, 0..0), (0..0, 0..0)],
                false => {
                    [(from.0..whole_runs, from.1..longest), (whole_runs..to.0, 0..longest), (to.0..to.0 + 1, 0..to.1)]
                }
            };
            for (runs, tiles) in
                parts.into_iter().filter(|(runs, tiles)| longest > 0 && !runs.is_empty() && !tiles.is_empty())
            {
                self.add(Draw::Tiles { layer: index, runs, tiles });
            }
            self.add_stamps(sprite.map_or(&[], std::slice::from_ref), canvas, heap);
            from = to;
        }
        self.layers.push(layer);
    }

    fn add_stamps(&mut self, stamps: &[Stamp], canvas: Rect, heap: &mut Heap) {
        let first = self.instances.len() as u32;
        self.instances.extend(stamps.iter().filter_map(|stamp| Instance::new(stamp, canvas, heap)));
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

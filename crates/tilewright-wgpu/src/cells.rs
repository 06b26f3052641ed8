//! A tile layer on the GPU: the chunks around the view, and the runs that walk them in painting order.
//!
//! Both serve until the view leaves their window, so most frames send only where the view is.

use bytemuck::NoUninit;
use tilewright::{Cell, CellRect, Rect, Run, Vec2};
use tilewright_raster::plan::{Cells, Plan};
use wgpu::{BindGroup, Buffer, BufferUsages, TextureFormat, TextureUsages, TextureView, VertexAttribute};

use crate::gpu::{Gpu, narrow};
use crate::heap::Heap;
use crate::kinds::Kinds;
use crate::stamp::style;

/// The side of the squares that are sent, which is that of the map's own chunks.
const CHUNK: u32 = 32;
/// How many cells the window reaches beyond the view.
const MARGIN: f64 = 8.;
/// The longest side of a texture of cells.
const LONGEST: u32 = 4096;

/// One instance, whose vertices are the tiles of a run.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct Line {
    /// The first cell, and the step to the next.
    cells: [i32; 4],
    /// Likewise for the anchors, from the window's corner.
    anchors: [f32; 4],
    length: u32,
}

impl Line {
    pub(crate) const ATTRIBUTES: &[VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x4, 1 => Float32x4, 2 => Uint32];
}

/// `Layer` in `canvas.wgsl`.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Uniform {
    shift: [f32; 2],
    scale: [f32; 2],
    style: u32,
    snaps: u32,
    padding: [u32; 2],
}

/// The chunk that a place in the texture holds. The texture wraps round, so a pan replaces only those that leave.
#[derive(Clone, Copy, Default)]
struct Slot {
    chunk: Option<Cell>,
    is_filled: bool,
}

pub(crate) struct ResidentCells {
    pub(crate) cells: Cells,
    /// The part of the layer that is ready to draw.
    window: Rect,
    /// The columns and rows of its chunks.
    chunks: CellRect,
    slots: Vec<Slot>,
    texture: TextureView,
    kinds: Kinds,
    /// For each run, the greatest depth of it and those before.
    depths: Vec<f64>,
    uniform: Buffer,
    pub(crate) lines: Buffer,
    /// The tiles in the longest run.
    pub(crate) longest: u32,
    pub(crate) group: BindGroup,
}

impl ResidentCells {
    pub(crate) fn new(gpu: &Gpu, cells: &Cells) -> Self {
        let (texture, kinds) = (texture(gpu, [CHUNK; 2]), Kinds::new(gpu));
        let uniform = gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM);
        Self {
            cells: cells.clone(),
            window: Rect::ZERO,
            chunks: CellRect::default(),
            slots: vec![Slot::default()],
            group: gpu.bind(&gpu.cells_layout, Some(&uniform), &[&texture, &kinds.texture]),
            texture,
            kinds,
            depths: Vec::new(),
            uniform,
            lines: gpu.buffer(0, BufferUsages::VERTEX),
            longest: 0,
        }
    }

    /// Makes ready to draw `now`, which continues the cells that it has; `None` if the device cannot hold the view.
    pub(crate) fn follow(mut self, now: &Cells, gpu: &Gpu, heap: &mut Heap, plan: &Plan) -> Option<Self> {
        let before = std::mem::replace(&mut self.cells, now.clone());
        let bound = [self.texture.clone(), self.kinds.texture.clone()];
        let mut is_stale = false;
        for changed in now.layout().changed_cells([&now.layer, &before.layer], cells_of(self.chunks)) {
            for chunk in chunks_of(changed).cells() {
                self.slot(chunk).chunk = None;
                is_stale = true;
            }
        }
        let cell = now.layout().grid().cell_size().to_size();
        let wanted = now.area.inflate(MARGIN * cell.width, MARGIN * cell.height).expand();
        if !self.window.contains_rect(now.area) || self.window.area() > 2. * wanted.area() {
            self.move_window(gpu, wanted)?;
            is_stale = true;
        }
        if is_stale {
            self.chunks.cells().for_each(|chunk| self.send(gpu, chunk));
        }
        self.kinds.follow(now, &before);
        self.kinds.upload(gpu, heap, plan, now)?;
        if bound.each_ref() != [&self.texture, &self.kinds.texture] {
            self.group = gpu.bind(&gpu.cells_layout, Some(&self.uniform), &[&self.texture, &self.kinds.texture]);
        }
        if !self.is_empty() {
            let Vec2 { x, y } = self.window.origin() - now.origin;
            let (shift, scale) = (narrow([x, y]), narrow([now.scale.x, now.scale.y]));
            let uniform = Uniform { shift, scale, style: style(now.finish), snaps: now.snaps.into(), padding: [0; 2] };
            gpu.fill(&mut self.uniform, &[uniform]);
        }
        Some(self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.depths.is_empty() || !self.slots.iter().any(|slot| slot.is_filled)
    }

    /// The first run that is deeper than `depth`.
    pub(crate) fn first_deeper(&self, depth: f64) -> u32 {
        self.depths.partition_point(|&deepest| deepest <= depth) as u32
    }

    fn move_window(&mut self, gpu: &Gpu, window: Rect) -> Option<()> {
        let layout = self.cells.layout().clone();
        let chunks = chunks_of(layout.cells_near(window));
        let (size, texture_now) = (cells_of(chunks).size(), self.texture.texture());
        let sides = [size.width.max(texture_now.width()), size.height.max(texture_now.height())];
        let sides =
            Some(sides.map(u32::next_power_of_two)).filter(|sides| sides[0].max(sides[1]) <= gpu.limit.min(LONGEST))?;
        if sides != [texture_now.width(), texture_now.height()] {
            self.texture = texture(gpu, sides);
            self.slots = vec![Slot::default(); (sides[0] * sides[1] / (CHUNK * CHUNK)) as usize];
        }
        // Edits outside the window go unseen, so what has left it cannot serve again.
        self.slots.iter_mut().for_each(|slot| slot.chunk = slot.chunk.filter(|&chunk| chunks.contains(chunk)));
        (self.window, self.chunks, self.longest) = (window, chunks, 0);

        let (mut lines, mut deepest) = (Vec::new(), f64::NEG_INFINITY);
        self.depths.clear();
        for run @ Run { start, step, len } in layout.runs(window).filter(|run| run.len > 0) {
            let anchor = layout.grid().anchor(start);
            let (from_corner, stride) = (anchor - window.origin(), layout.grid().anchor(run.cell(1)) - anchor);
            let anchors = narrow([from_corner.x, from_corner.y, stride.x, stride.y]);
            lines.push(Line { cells: [start.x, start.y, step.x, step.y], anchors, length: len });
            deepest = deepest.max(layout.depth_of_tile(anchor));
            self.depths.push(deepest);
            self.longest = self.longest.max(len);
        }
        gpu.fill(&mut self.lines, &lines);
        Some(())
    }

    /// Does nothing if the GPU has it.
    fn send(&mut self, gpu: &Gpu, chunk: Cell) {
        let held = *self.slot(chunk);
        if held.chunk == Some(chunk) {
            return;
        }
        let (area, mut numbers) = (cells_of(chunk.into()), [[0; CHUNK as usize]; CHUNK as usize]);
        let (Cells { layer, .. }, mut is_filled) = (&self.cells, false);
        let mut last = None;
        for (y, row) in (area.min.y..).zip(&mut numbers) {
            self.cells.layout().visit_run(layer, area.row(y), |x, tile| {
                let kind = self.cells.kind_of(tile, || self.cells.layout().grid().anchor(area.row(y).cell(x)));
                let known =
                    last.filter(|&(same, _)| same == kind).unwrap_or_else(|| (kind, self.kinds.number_of(kind)));
                (row[x as usize], is_filled, last) = (known.1, true, Some(known));
            });
        }
        if is_filled || held.is_filled {
            let [x, y] = self.place_of(chunk);
            gpu.write(&self.texture, [x * CHUNK, y * CHUNK, 0], CHUNK, numbers.as_flattened());
        }
        *self.slot(chunk) = Slot { chunk: Some(chunk), is_filled };
    }

    fn place_of(&self, chunk: Cell) -> [u32; 2] {
        let texture = self.texture.texture();
        [chunk.x as u32 % (texture.width() / CHUNK), chunk.y as u32 % (texture.height() / CHUNK)]
    }

    fn slot(&mut self, chunk: Cell) -> &mut Slot {
        let [x, y] = self.place_of(chunk);
        &mut self.slots[(y * self.texture.texture().width() / CHUNK + x) as usize]
    }
}

fn texture(gpu: &Gpu, [width, height]: [u32; 2]) -> TextureView {
    gpu.texture([width, height, 1], TextureFormat::R32Uint, TextureUsages::empty())
}

fn chunks_of(cells: CellRect) -> CellRect {
    cells.in_blocks((CHUNK, CHUNK).into())
}

fn cells_of(chunks: CellRect) -> CellRect {
    CellRect { min: chunks.min * CHUNK as i32, max: chunks.max * CHUNK as i32 }
}

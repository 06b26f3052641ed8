//! The table of a layer's kinds of tile. A cell holds only a number in it, so an animation changes no cell.

use std::sync::Arc;

use bytemuck::NoUninit;
use rustc_hash::FxHashMap;
use tilewright::Rect;
use tilewright_raster::plan::{Cells, Plan, TileArt, TileKind};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Gpu, narrow};
use crate::heap::Heap;
use crate::stamp::matrix;

/// As in `canvas.wgsl`.
const PER_ROW: usize = 256;
const TEXELS: usize = size_of::<Kind>() / 16;

#[derive(Clone, Copy, Default, NoUninit)]
#[repr(C)]
struct Kind {
    /// The box around it, from a cell's anchor.
    bounds: [f32; 4],
    /// With `start`, takes a position from the anchor to the art.
    steps: [f32; 4],
    start: [f32; 2],
    size: [u32; 2],
    address: u32,
    padding: [u32; 3],
}

struct Known {
    kind: TileKind,
    frame: u32,
    /// Holding it keeps it in the heap.
    art: Option<TileArt>,
}

pub(crate) struct Kinds {
    /// They count from 1, since 0 is an empty cell.
    numbers: FxHashMap<TileKind, u32>,
    known: Vec<Known>,
    table: Vec<Kind>,
    pub(crate) texture: TextureView,
}

impl Kinds {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { numbers: FxHashMap::default(), known: Vec::new(), table: Vec::new(), texture: texture(gpu, 1) }
    }

    pub(crate) fn number_of(&mut self, kind: TileKind) -> u32 {
        *self.numbers.entry(kind).or_insert_with(|| {
            self.known.push(Known { kind, frame: 0, art: None });
            self.known.len() as u32
        })
    }

    /// Forgets the art whose animation has moved on.
    pub(crate) fn follow(&mut self, now: &Cells, before: &Cells) {
        if !Arc::ptr_eq(now.layout(), before.layout()) {
            for known in self.known.iter_mut().filter(|it| now.layout().frame_of(it.kind.tile) != it.frame) {
                known.art = None;
                self.table.clear();
            }
        }
    }

    /// Sends the table if it has changed; `None` if the device cannot hold it.
    pub(crate) fn upload(&mut self, gpu: &Gpu, heap: &mut Heap, plan: &Plan, cells: &Cells) -> Option<()> {
        if self.table.len() == self.known.len() {
            return Some(());
        }
        let rows = u32::try_from(self.known.len().div_ceil(PER_ROW).next_power_of_two())
            .ok()
            .filter(|&rows| rows <= gpu.limit)?;
        if rows > self.texture.texture().height() {
            self.texture = texture(gpu, rows);
            self.table.clear();
        }
        let first_row = self.table.len() / PER_ROW;
        for known in &mut self.known[self.table.len()..] {
            known.frame = cells.layout().frame_of(known.kind.tile);
            known.art = known.art.take().or_else(|| plan.art_of(cells, known.kind));
            self.table.push(known.art.as_ref().and_then(|art| Kind::new(art, heap)).unwrap_or_default());
        }
        for (y, row) in (0..).zip(self.table.chunks(PER_ROW)).skip(first_row) {
            let texels: &[[u32; 4]] = bytemuck::cast_slice(row);
            gpu.write(&self.texture, [0, y, 0], texels.len() as u32, texels);
        }
        Some(())
    }
}

impl Kind {
    fn new(TileArt { patch, transform }: &TileArt, heap: &mut Heap) -> Option<Self> {
        let Rect { x0, y0, x1, y1 } = transform.transform_rect_bbox(patch.size().to_size().to_rect());
        let inverse = Some(transform.inverse()).filter(|inverse| inverse.is_finite())?;
        Some(Self {
            bounds: narrow([x0, y0, x1, y1]),
            steps: matrix(inverse),
            start: narrow([inverse.translation().x, inverse.translation().y]),
            size: [patch.size().width, patch.size().height],
            address: heap.address_of(patch)?,
            padding: [0; 3],
        })
    }
}

fn texture(gpu: &Gpu, rows: u32) -> TextureView {
    gpu.texture([(PER_ROW * TEXELS) as u32, rows, 1], TextureFormat::Rgba32Uint, TextureUsages::empty())
}

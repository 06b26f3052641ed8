//! All the pixels that the GPU has, end to end in one array of textures.
//!
//! A patch is a range of addresses, row after row. So nothing needs packing, and art of any size fits.

use std::ops::Range;
use std::sync::{Arc, Weak};

use range_alloc::RangeAllocator;
use rustc_hash::FxHashMap;
use tilewright_raster::Pixel;
use tilewright_raster::plan::Patch;
use wgpu::{BindGroup, TextureUsages, TextureView};

use crate::gpu::{Gpu, PIXELS};

/// As in `canvas.wgsl`. Every device allows it.
const SIDE: u32 = 2048;
const LAYER: u32 = SIDE * SIDE;
/// OpenGL takes a texture of one layer for no array.
const FEWEST_LAYERS: u32 = 2;
/// Every device allows it.
const MOST_LAYERS: u32 = 256;

/// A patch stays for as long as anything holds it, so the CPU renderer's caches decide what the GPU keeps.
pub(crate) struct Heap {
    /// By the patch's place in memory, which the weak pointer keeps from being used again.
    stored: FxHashMap<usize, (Weak<Patch>, Range<u32>)>,
    free: RangeAllocator<u32>,
    unsent: Vec<(u32, Arc<Patch>)>,
    texture: Option<(TextureView, BindGroup)>,
}

impl Heap {
    pub(crate) fn new() -> Self {
        let free = RangeAllocator::new(0..FEWEST_LAYERS * LAYER);
        Self { stored: FxHashMap::default(), free, unsent: Vec::new(), texture: None }
    }

    /// Where `patch` begins; `None` if there is no room for it.
    pub(crate) fn address_of(&mut self, patch: &Arc<Patch>) -> Option<u32> {
        let key = Arc::as_ptr(patch).addr();
        if let Some((_, range)) = self.stored.get(&key) {
            return Some(range.start);
        }
        let length = u32::try_from(patch.size().area()).ok().filter(|&length| length > 0)?;
        let range = self.free.allocate_range(length).ok().or_else(|| self.make_room(length))?;
        self.stored.insert(key, (Arc::downgrade(patch), range.clone()));
        self.unsent.push((range.start, patch.clone()));
        Some(range.start)
    }

    /// Sends what is new, and returns the group for the shaders.
    pub(crate) fn upload(&mut self, gpu: &Gpu) -> &BindGroup {
        let layers = self.capacity() / LAYER;
        self.texture.take_if(|(texture, _)| texture.texture().depth_or_array_layers() != layers);
        let (texture, group) = self.texture.get_or_insert_with(|| {
            self.unsent = self.stored.values().filter_map(|(patch, at)| Some((at.start, patch.upgrade()?))).collect();
            let texture = gpu.texture([SIDE, SIDE, layers], PIXELS, TextureUsages::empty());
            let group = gpu.bind(&gpu.heap_layout, None, &[&texture]);
            (texture, group)
        });
        self.unsent.sort_unstable_by_key(|&(address, _)| address);
        let are_neighbors = |a: &(u32, Arc<Patch>), b: &(u32, Arc<Patch>)| u64::from(b.0 - a.0) == a.1.size().area();
        for row in std::mem::take(&mut self.unsent).chunk_by(are_neighbors) {
            write(gpu, texture, row[0].0, &Vec::from_iter(row.iter().flat_map(|(_, patch)| patch.rows())).concat());
        }
        group
    }

    fn capacity(&self) -> u32 {
        self.free.initial_range().end
    }

    /// Frees what has been dropped. It grows unless that frees plenty, or it would soon be at it again.
    fn make_room(&mut self, length: u32) -> Option<Range<u32>> {
        let dropped = self.stored.extract_if(|_, (patch, _)| patch.strong_count() == 0);
        let mut freed = Vec::from_iter(dropped.map(|(_, (_, range))| range));
        freed.sort_unstable_by_key(|range| range.start);
        freed.into_iter().for_each(|range| self.free.free_range(range));
        let mut is_roomy = self.free.total_available() >= self.capacity() / 4;
        while self.capacity() < MOST_LAYERS * LAYER {
            if is_roomy && let Ok(range) = self.free.allocate_range(length) {
                return Some(range);
            }
            self.free.grow_to(2 * self.capacity());
            is_roomy = true;
        }
        self.free.allocate_range(length).ok()
    }
}

/// In the fewest rectangles: the end of a row, the whole rows of each layer, and the start of a row.
fn write(gpu: &Gpu, texture: &TextureView, mut address: u32, mut pixels: &[Pixel]) {
    while !pixels.is_empty() {
        let (x, y, left) = (address % SIDE, address / SIDE % SIDE, pixels.len() as u32);
        let width = left.min(SIDE - x);
        let count = width * if width == SIDE { (left / SIDE).min(SIDE - y) } else { 1 };
        gpu.write(texture, [x, y, address / LAYER], width, &pixels[..count as usize]);
        (address, pixels) = (address + count, &pixels[count as usize..]);
    }
}

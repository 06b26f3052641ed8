//! A value for every cell of an endless grid.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::chunk::{CHUNK, CHUNK_SIDE, Chunk, slot};
use crate::{Cell, CellRect, Extent, Run};

/// A page is this many chunks across and down.
const PAGE_SIDE: usize = 8;
const PAGE: Extent = Extent::new((PAGE_SIDE * CHUNK_SIDE) as u32, (PAGE_SIDE * CHUNK_SIDE) as u32);

type Page<T> = [Chunk<T>; PAGE_SIDE * PAGE_SIDE];

/// A value for every cell. A cell that holds `T::default()` is *empty*, and empty areas take no memory.
///
/// Cloning is instant. A clone shares its chunks until they are edited, and comparing the two skips what is shared.
///
/// ```
/// # use tilewright::{Cell, CellMap, CellRect};
/// let mut solid = CellMap::new();
/// solid.fill(CellRect::new((-500, -500), (1000, 1000)), true);
/// let before = solid.clone();
/// solid.set((3, 4), false);
/// assert_eq!(solid.changes(&before, CellRect::EVERYWHERE).collect::<Vec<_>>(), [Cell::new(3, 4)]);
/// ```
#[derive(Clone, Default)]
pub struct CellMap<T> {
    /// No page is wholly empty.
    pages: Arc<FxHashMap<Cell, Arc<Page<T>>>>,
}

impl<T: Copy + Default + PartialEq> CellMap<T> {
    /// All cells empty.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of a cell.
    pub fn get(&self, cell: impl Into<Cell>) -> T {
        let cell = cell.into();
        self.chunk(cell).map_or_else(T::default, |chunk| chunk.get(slot(cell)))
    }

    /// Sets a cell, unless it is outside [`CellRect::EVERYWHERE`].
    pub fn set(&mut self, cell: impl Into<Cell>, value: T) {
        let cell = cell.into();
        if CellRect::EVERYWHERE.contains(cell) && self.get(cell) != value {
            self.edit_chunk(cell, |chunk| chunk.set(slot(cell), value));
        }
    }

    /// Sets every cell of `area`.
    pub fn fill(&mut self, area: CellRect, value: T) {
        let area = area.intersect(CellRect::EVERYWHERE);
        let chunks: Vec<_> = if value == T::default() {
            self.chunks_in(area).map(|(whole, _)| whole).collect()
        } else {
            area.in_blocks(CHUNK).cells().map(|place| CellRect::of_block(place, CHUNK)).collect()
        };
        for whole in chunks {
            self.edit_chunk(whole.min, |chunk| match area.covers(whole) {
                true => *chunk = Chunk::Uniform(value),
                false => area.intersect(whole).cells().for_each(|cell| chunk.set(slot(cell), value)),
            });
        }
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// How many cells are filled.
    pub fn count(&self) -> u64 {
        self.pages.values().flat_map(|page| page.iter()).map(|chunk| chunk.count_filled() as u64).sum()
    }

    /// The smallest area that holds every filled cell.
    pub fn bounds(&self) -> CellRect {
        let rough = self.rough_bounds();
        let at_the_rim = |whole: &CellRect| {
            whole.min.x == rough.min.x
                || whole.min.y == rough.min.y
                || whole.max.x == rough.max.x
                || whole.max.y == rough.max.y
        };
        let rim = self.occupied(rough).filter(at_the_rim);
        rim.flat_map(|whole| self.iter_in(whole))
            .fold(CellRect::default(), |bounds, (cell, _)| bounds.union(cell.into()))
    }

    /// The filled cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.iter_in(CellRect::EVERYWHERE)
    }

    /// The filled cells of `area`, in no particular order.
    pub fn iter_in(&self, area: CellRect) -> impl Iterator<Item = (Cell, T)> {
        let cells = self
            .chunks_in(area)
            .flat_map(move |(whole, chunk)| whole.intersect(area).cells().map(|cell| (cell, chunk.get(slot(cell)))));
        cells.filter(|&(_, value)| value != T::default())
    }

    /// Every value that some filled cell holds, with repeats. Much quicker than visiting the cells.
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.palettes().flatten().copied().filter(|&value| value != T::default())
    }

    /// Those of the [small squares](Self::occupied) that touch `area`, the empty value included.
    pub fn values_near(&self, area: CellRect) -> impl Iterator<Item = T> {
        self.chunks_in(area).flat_map(|(_, chunk)| chunk.values()).copied()
    }

    /// The values of each chunk, the empty one included.
    pub(crate) fn palettes(&self) -> impl Iterator<Item = &[T]> {
        self.pages.values().flat_map(|page| page.iter()).map(Chunk::values)
    }

    /// Small squares that together hold every filled cell of `area`.
    pub fn occupied(&self, area: CellRect) -> impl Iterator<Item = CellRect> {
        self.chunks_in(area).map(|(whole, _)| whole)
    }

    /// Small squares that together hold every cell of `area` that differs from `other`. No cell is looked at.
    pub fn changed_areas<'a>(&'a self, other: &'a Self, area: CellRect) -> impl Iterator<Item = CellRect> {
        self.unshared_chunks(other, area).map(|(whole, _)| whole)
    }

    /// The cells of `area` that differ from `other`, in no particular order.
    pub fn changes<'a>(&'a self, other: &'a Self, area: CellRect) -> impl Iterator<Item = Cell> {
        let may_differ =
            |(_, chunks): &(_, [Option<&Chunk<T>>; 2])| !matches!(chunks, [Some(a), Some(b)] if a.is_stored_like(b));
        self.unshared_chunks(other, area).filter(may_differ).flat_map(move |(whole, chunks)| {
            let value = move |side: usize, cell| chunks[side].map_or_else(T::default, |chunk| chunk.get(slot(cell)));
            whole.intersect(area).cells().filter(move |&cell| value(0, cell) != value(1, cell))
        })
    }

    /// Calls `visit` with the index and value of each filled cell of `run`, in order.
    #[inline(always)]
    pub fn along(&self, run: Run, mut visit: impl FnMut(u32, T)) {
        let steps_in_chunk = |position: i32, step: i32| {
            let inside = position as u32 % CHUNK.width;
            let room = if step < 0 { inside } else { CHUNK.width - 1 - inside };
            room.checked_div(step.unsigned_abs()).map_or(CHUNK.width, |steps| steps + 1)
        };
        let stride = run.step.y as isize * CHUNK_SIDE as isize + run.step.x as isize;
        let mut done = 0;
        while done < run.len {
            let cell = run.cell(done);
            let count = steps_in_chunk(cell.x, run.step.x).min(steps_in_chunk(cell.y, run.step.y)).min(run.len - done);
            if let Some(chunk) = self.chunk(cell) {
                chunk.visit(
                    slot(cell),
                    stride,
                    count,
                    #[inline(always)]
                    |step, value| visit(done + step, value),
                );
            }
            done += count;
        }
    }

    /// Those of the chunk that holds `cell`, the empty value included.
    pub(crate) fn values_of_chunk(&self, cell: Cell) -> &[T] {
        self.chunk(cell).map_or(&[], Chunk::values)
    }

    /// Sets every cell of the chunk that holds `cell`.
    pub(crate) fn fill_chunk(&mut self, cell: Cell, value: T) {
        if value != T::default() || self.chunk(cell).is_some() {
            self.edit_chunk(cell, |chunk| *chunk = Chunk::Uniform(value));
        }
    }

    /// The box around the chunks that are not empty.
    pub(crate) fn rough_bounds(&self) -> CellRect {
        self.occupied(CellRect::EVERYWHERE).fold(CellRect::default(), CellRect::union)
    }

    /// Collects chunks, each given with a cell that lies in it.
    pub(crate) fn from_chunks(chunks: impl IntoIterator<Item = (Cell, Chunk<T>)>) -> Self {
        let mut pages = FxHashMap::<Cell, Page<T>>::default();
        for (cell, chunk) in chunks.into_iter().filter(|(_, chunk)| !chunk.is_empty()) {
            pages.entry(page_of(cell)).or_insert_with(empty_page)[slot_in_page(cell)] = chunk;
        }
        Self { pages: Arc::new(pages.into_iter().map(|(place, page)| (place, Arc::new(page))).collect()) }
    }

    #[inline]
    pub(super) fn chunk(&self, cell: Cell) -> Option<&Chunk<T>> {
        Some(&self.pages.get(&page_of(cell))?[slot_in_page(cell)])
    }

    pub(super) fn edit_chunk(&mut self, cell: Cell, edit: impl FnOnce(&mut Chunk<T>)) {
        let pages = Arc::make_mut(&mut self.pages);
        let page = Arc::make_mut(pages.entry(page_of(cell)).or_insert_with(|| Arc::new(empty_page())));
        edit(&mut page[slot_in_page(cell)]);
        if page[slot_in_page(cell)].is_empty() && page.iter().all(Chunk::is_empty) {
            pages.remove(&page_of(cell));
        }
    }

    /// The pages that touch `area`, by asking for each or by sifting all, whichever is less work.
    fn pages_in(&self, area: CellRect) -> impl Iterator<Item = (Cell, &Arc<Page<T>>)> {
        let places = area.intersect(CellRect::EVERYWHERE).in_blocks(PAGE);
        let few = places.size().area() <= self.pages.len() as u64;
        let asked = few.then(|| places.cells().filter_map(|place| self.pages.get_key_value(&place)));
        let sifted = (!few).then(|| self.pages.iter().filter(move |(place, _)| places.contains(**place)));
        asked.into_iter().flatten().chain(sifted.into_iter().flatten()).map(|(place, page)| (*place, page))
    }

    pub(super) fn chunks_in(&self, area: CellRect) -> impl Iterator<Item = (CellRect, &Chunk<T>)> {
        let chunks = self.pages_in(area).flat_map(move |(place, page)| {
            chunks_of_page(place, area).map(|whole| (whole, &page[slot_in_page(whole.min)]))
        });
        chunks.filter(|(_, chunk)| !chunk.is_empty())
    }

    fn unshared_chunks<'a>(
        &'a self,
        other: &'a Self,
        area: CellRect,
    ) -> impl Iterator<Item = (CellRect, [Option<&'a Chunk<T>>; 2])> {
        let area = if Arc::ptr_eq(&self.pages, &other.pages) { CellRect::default() } else { area };
        let is_shared = |place: &Cell, page| other.pages.get(place).is_some_and(|theirs| Arc::ptr_eq(page, theirs));
        let ours = self.pages_in(area).filter(move |(place, page)| !is_shared(place, page));
        let only_theirs = other.pages_in(area).filter(|(place, _)| !self.pages.contains_key(place));
        let areas = ours.chain(only_theirs).flat_map(move |(place, _)| chunks_of_page(place, area));
        areas.map(|whole| (whole, [self.chunk(whole.min), other.chunk(whole.min)])).filter(|(_, chunks)| match chunks {
            [Some(ours), Some(theirs)] => !ours.shares(theirs),
            _ => chunks.iter().flatten().any(|chunk| !chunk.is_empty()),
        })
    }
}

fn empty_page<T: Default>() -> Page<T> {
    std::array::from_fn(|_| Chunk::default())
}

fn page_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> PAGE.width.ilog2(), cell.y >> PAGE.height.ilog2())
}

fn slot_in_page(cell: Cell) -> usize {
    (cell.y as usize / CHUNK_SIDE % PAGE_SIDE) * PAGE_SIDE + cell.x as usize / CHUNK_SIDE % PAGE_SIDE
}

fn chunks_of_page(place: Cell, area: CellRect) -> impl Iterator<Item = CellRect> {
    let places = CellRect::of_block(place, PAGE).intersect(area).in_blocks(CHUNK);
    places.cells().map(|place| CellRect::of_block(place, CHUNK))
}

impl<T: Copy + Default + PartialEq> PartialEq for CellMap<T> {
    fn eq(&self, other: &Self) -> bool {
        self.changes(other, CellRect::EVERYWHERE).next().is_none()
    }
}

impl<T: Copy + Default + PartialEq> fmt::Debug for CellMap<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CellMap").field("filled", &self.count()).field("bounds", &self.bounds()).finish()
    }
}

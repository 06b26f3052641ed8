//! Best-first search, which is A*, Dijkstra's or jump point search by how a node is expanded.

use super::board::Board;
use super::queue::Queue;

/// The middle of the three rows of three.
const NO_HEADING: usize = 4;
const EXPANDED: u32 = 1;

pub(super) struct Search {
    /// For each cell, the ceiling less its cost so far. Each search raises the ceiling so far that what the last one left
    /// is dearer than any way, so nothing needs clearing.
    savings: Vec<u64>,
    ceiling: u64,
    /// More than any cost in this search.
    unreached: u64,
    /// For each cell that is reached: the cell before it in 27 bits, its heading in 4, and whether it is expanded.
    links: Vec<u32>,
    queue: Queue,
}

#[derive(PartialEq)]
pub(super) enum Outcome {
    Found,
    Exhausted,
    Paused,
}

impl Search {
    pub(super) fn new(cells: usize) -> Self {
        Self { savings: vec![0; cells], ceiling: 0, unreached: 0, links: vec![0; cells], queue: Queue::new() }
    }

    /// Forgets the last search. Each start comes with its estimate.
    ///
    /// Nodes within `slack` of each other come in any order, so that one may be expanded again. The result is still optimal.
    pub(super) fn begin(&mut self, board: &Board, starts: impl IntoIterator<Item = (usize, u64)>, slack: u64) {
        // An optimal way, an estimate, the slack and one more jump: none is dearer than a tour of every cell.
        self.unreached = 4 * board.cost_of_a_tour() + 1;
        self.ceiling = self.ceiling.checked_add(self.unreached).unwrap_or_else(|| {
            self.savings.fill(0);
            self.unreached
        });
        self.queue.clear(slack.max(1).ilog2());
        starts.into_iter().for_each(|(start, estimate)| self.relax(start, start, 0, || estimate));
    }

    /// Expands nodes, cheapest first, until none can lead to `goal` more cheaply or it has done `most` of them.
    #[inline(always)]
    pub(super) fn run(&mut self, goal: usize, mut most: usize, mut expand: impl FnMut(&mut Self, usize)) -> Outcome {
        while most > 0 {
            let best = self.ceiling - self.savings.get(goal).unwrap_or(&0);
            let Some((key, index)) = self.queue.pop().filter(|_| self.queue.floor() < best) else {
                return if best < self.unreached { Outcome::Found } else { Outcome::Exhausted };
            };
            let link = &mut self.links[index as usize];
            if (key < best) & (*link & EXPANDED == 0) {
                *link |= EXPANDED;
                expand(self, index as usize);
                most -= 1;
            }
        }
        Outcome::Paused
    }

    pub(super) fn run_all(&mut self, expand: impl FnMut(&mut Self, usize)) {
        self.run(usize::MAX, usize::MAX, expand);
    }

    /// Notes a way to `index` by `parent`, if it is the cheapest yet.
    #[inline(always)]
    pub(super) fn relax(&mut self, index: usize, parent: usize, cost: u64, estimate: impl FnOnce() -> u64) {
        self.relax_heading(index, (parent, NO_HEADING), cost, estimate);
    }

    /// Likewise, with the heading that a jump ended on.
    #[inline(always)]
    pub(super) fn relax_heading(
        &mut self,
        index: usize,
        (parent, heading): (usize, usize),
        cost: u64,
        estimate: impl FnOnce() -> u64,
    ) {
        if cost < self.cost(index) {
            (self.savings[index], self.links[index]) = (self.ceiling - cost, (parent << 5 | heading << 1) as u32);
            self.queue.push(cost + estimate(), index as u32);
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, index: usize) -> u64 {
        self.ceiling - self.savings[index]
    }

    /// A start is its own parent.
    #[inline(always)]
    pub(super) fn parent(&self, index: usize) -> usize {
        self.links[index] as usize >> 5
    }

    #[inline(always)]
    pub(super) fn heading(&self, index: usize) -> usize {
        self.links[index] as usize >> 1 & 15
    }

    /// The nodes from a start to `goal`.
    pub(super) fn trail(&self, goal: usize) -> Vec<usize> {
        let mut trail = Vec::from_iter(std::iter::successors(Some(goal), |&index| {
            Some(self.parent(index)).filter(|&parent| parent != index)
        }));
        trail.reverse();
        trail
    }
}

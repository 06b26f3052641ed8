//! Best-first search, which is A*, Dijkstra's or jump point search by how a node is expanded.

use super::queue::Queue;

/// The middle of the three rows of three.
const NO_HEADING: usize = 4;

/// A cell's cost so far; then the cell before it in 28 bits, its heading in 4 and its mark in 32. It never needs clearing.
type Node = [u64; 2];

pub(super) struct Search {
    nodes: Vec<Node>,
    queue: Queue,
    /// The mark of the cells that this search has reached. One more is that of those that it has expanded.
    reached: u32,
}

#[derive(PartialEq)]
pub(super) enum Outcome {
    Found,
    Exhausted,
    Paused,
}

impl Search {
    pub(super) fn new(cells: usize) -> Self {
        Self { nodes: vec![[0; 2]; cells], queue: Queue::new(), reached: 0 }
    }

    /// Forgets the last search. Each start comes with its estimate.
    ///
    /// Nodes within `slack` of each other come in any order, so that one may be expanded again. The result is still optimal.
    pub(super) fn begin(&mut self, starts: impl IntoIterator<Item = (usize, u64)>, slack: u64) {
        if self.reached > u32::MAX - 4 {
            *self = Self::new(self.nodes.len());
        }
        self.reached += 2;
        self.queue.clear(slack.max(1).ilog2());
        starts.into_iter().for_each(|(start, estimate)| self.relax(start, start, 0, || estimate));
    }

    /// Expands nodes, cheapest first, until none can lead to `goal` more cheaply or it has done `most` of them.
    #[inline(always)]
    pub(super) fn run(&mut self, goal: usize, mut most: usize, mut expand: impl FnMut(&mut Self, usize)) -> Outcome {
        while most > 0 {
            let best = if goal < self.nodes.len() { self.least_cost(goal) } else { u64::MAX };
            let Some((key, index)) = self.queue.pop().filter(|_| self.queue.floor() < best) else {
                return if best < u64::MAX { Outcome::Found } else { Outcome::Exhausted };
            };
            let index = index as usize;
            if (key < best) & (self.mark(index) == self.reached) {
                self.nodes[index][1] += 1;
                expand(self, index);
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
        if cost < self.least_cost(index) {
            self.nodes[index] = [cost, (parent as u64) << 36 | (heading as u64) << 32 | u64::from(self.reached)];
            self.queue.push(cost + estimate(), index as u32);
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, index: usize) -> u64 {
        self.nodes[index][0]
    }

    /// `u64::MAX` until it is reached.
    #[inline(always)]
    fn least_cost(&self, index: usize) -> u64 {
        std::hint::select_unpredictable(self.mark(index) < self.reached, u64::MAX, self.cost(index))
    }

    /// A start is its own parent.
    #[inline(always)]
    pub(super) fn parent(&self, index: usize) -> usize {
        (self.nodes[index][1] >> 36) as usize
    }

    #[inline(always)]
    pub(super) fn heading(&self, index: usize) -> usize {
        (self.nodes[index][1] >> 32) as usize & 15
    }

    /// The nodes from a start to `goal`.
    pub(super) fn trail(&self, goal: usize) -> Vec<usize> {
        let mut trail = Vec::from_iter(std::iter::successors(Some(goal), |&index| {
            Some(self.parent(index)).filter(|&parent| parent != index)
        }));
        trail.reverse();
        trail
    }

    #[inline(always)]
    fn mark(&self, index: usize) -> u32 {
        self.nodes[index][1] as u32
    }
}

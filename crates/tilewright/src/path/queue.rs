//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): a priority queue for keys that never fall below the last one out.

/// Of equal keys, the newest comes out first, which has a search press on rather than fan out.
pub(super) struct Queue {
    /// By the highest bit in which a key differs from `last`; the first is for those that equal it.
    buckets: [Vec<(u64, u32)>; 65],
    /// A bit for each bucket after the first that holds anything.
    filled: u64,
    last: u64,
    /// Keys that differ only in this many low bits count as equal, which saves most of the sorting.
    grain: u32,
}

impl Queue {
    pub(super) fn new() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), filled: 0, last: 0, grain: 0 }
    }

    pub(super) fn clear(&mut self, grain: u32) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.filled, self.last, self.grain) = (0, 0, grain);
    }

    /// No key in it is less than this.
    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.last << self.grain
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        let bucket = 64 - ((key >> self.grain).max(self.last) ^ self.last).leading_zeros();
        self.filled |= ((1u128 << bucket) >> 1) as u64;
        self.buckets[bucket as usize].push((key, item));
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        if self.buckets[0].is_empty() && self.filled != 0 {
            let nearest = self.filled.trailing_zeros() as usize + 1;
            let mut entries = std::mem::take(&mut self.buckets[nearest]);
            self.filled &= self.filled - 1;
            self.last = entries.iter().fold(u64::MAX, |least, &(key, _)| least.min(key)) >> self.grain;
            entries.drain(..).for_each(|(key, item)| self.push(key, item));
            self.buckets[nearest] = entries;
        }
        self.buckets[0].pop()
    }
}

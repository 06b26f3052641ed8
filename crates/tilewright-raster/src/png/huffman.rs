//! Huffman codes of limited length.

/// Bits to write, lowest first.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub(super) bits: u64,
    pub(super) length: u32,
}

impl Code {
    #[inline(always)]
    pub(super) fn new(bits: u64, length: u32) -> Self {
        Self { bits, length }
    }

    #[inline(always)]
    pub(super) fn then(self, next: Self) -> Self {
        Self::new(self.bits | next.bits << self.length, self.length + next.length)
    }
}

/// A complete canonical code for symbols that occur `counts` times, with none longer than `limit`.
pub(super) fn codes<const N: usize>(counts: &[u32; N], limit: u32) -> [Code; N] {
    // The first two always take part, since a code of one symbol is incomplete.
    let mut symbols: Vec<_> = (0..N).filter(|&symbol| counts[symbol] > 0 || symbol < 2).collect();
    symbols.sort_by_key(|&symbol| counts[symbol]);
    // Raising the rarest weights flattens the tree, at next to no cost in size.
    let with_floor =
        |power: u32| depths(symbols.iter().map(|&symbol| u64::from(counts[symbol]).max(1 << power)).collect());
    let depths = (0..).map(with_floor).find(|depths| depths.iter().all(|&depth| depth <= limit)).unwrap_or_default();

    let mut by_length: Vec<_> = depths.into_iter().zip(symbols).collect();
    by_length.sort_unstable();
    let (mut codes, mut next) = ([Code::default(); N], 0u32);
    for (length, symbol) in by_length {
        // `next` is the code as a fraction, and deflate sends its highest bit first.
        codes[symbol] = Code::new(next.reverse_bits().into(), length);
        next = next.wrapping_add(1 << (32 - length));
    }
    codes
}

/// The depth of each leaf in Huffman's tree, by van Leeuwen's two queues. `weights` must ascend.
fn depths(mut weights: Vec<u64>) -> Vec<u32> {
    let leaves = weights.len();
    let (mut parents, mut leaf, mut branch) = (vec![0; 2 * leaves - 1], 0, leaves);
    for parent in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let lightest = if leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]) {
                &mut leaf
            } else {
                &mut branch
            };
            (parents[*lightest], weight) = (parent, weight + weights[*lightest]);
            *lightest += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves);
    depths
}

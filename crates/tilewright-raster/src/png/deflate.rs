//! Matches to a deflate block with its own codes, as in RFC 1951.

use super::huffman::{Code, codes};

/// The furthest back that a match may begin.
pub(super) const WINDOW: usize = 1 << 15;
const LONGEST: usize = 258;
const SHORTEST: usize = 3;
const END_OF_BLOCK: usize = 256;

struct Match {
    at: u32,
    length: u16,
    distance: u16,
}

/// The matches of a block. The bytes between them are literals.
#[derive(Default)]
pub(super) struct Block {
    matches: Vec<Match>,
}

impl Block {
    #[inline(always)]
    pub(super) fn push(&mut self, mut at: usize, mut length: usize, distance: usize) {
        while length > 0 {
            let part = if length <= LONGEST { length } else { LONGEST.min(length - SHORTEST) };
            self.matches.push(Match { at: at as u32, length: part as u16, distance: distance as u16 });
            (at, length) = (at + part, length - part);
        }
    }

    /// Writes the block for `raw` at the start of `out`, padded to a whole byte, and returns its size.
    pub(super) fn write(&self, raw: &[u8], out: &mut Vec<u8>) -> usize {
        let lengths: [_; LONGEST + 1] = std::array::from_fn(|length| length_symbol(length.max(SHORTEST)));
        let (mut symbol_counts, mut distance_counts) = ([0; 286], [0; 30]);
        symbol_counts[END_OF_BLOCK] = 1;
        self.walk(raw, |literals, found| {
            literals.iter().for_each(|&byte| symbol_counts[usize::from(byte)] += 1);
            if let Some(found) = found {
                symbol_counts[lengths[usize::from(found.length)].0] += 1;
                distance_counts[distance_symbol(found.distance.into()).0] += 1;
            }
        });
        let (symbols, distances) = (codes(&symbol_counts, 14), codes(&distance_counts, 14));
        let lengths = lengths.map(|(symbol, extra)| symbols[symbol].then(extra));

        let most = 2 * symbol_counts.iter().sum::<u32>() as usize + 5 * self.matches.len() + 1024;
        out.resize(out.len().max(most), 0);
        let mut bits = Bits { out, at: 0, pending: 0, count: 0 };
        write_header(&mut bits, &symbols, &distances);
        self.walk(raw, |literals, found| {
            let (pixels, rest) = literals.as_chunks::<4>();
            for pixel in pixels {
                let [r, g, b, a] = pixel.map(|byte| symbols[usize::from(byte)]);
                bits.put(r.then(g).then(b.then(a)));
            }
            rest.iter().for_each(|&byte| bits.put(symbols[usize::from(byte)]));
            if let Some(found) = found {
                let (symbol, extra) = distance_symbol(found.distance.into());
                bits.put(lengths[usize::from(found.length)].then(distances[symbol].then(extra)));
            }
        });
        bits.put(symbols[END_OF_BLOCK]);
        // An empty stored block, whose length and its complement begin on a byte.
        bits.put(Code::new(0, 3));
        bits.put(Code::new(0, (8 - bits.count) % 8));
        bits.put(Code::new(0xffff_0000, 32));
        bits.at
    }

    /// Calls `visit` with each match and the literals before it, and then with the last literals.
    #[inline(always)]
    fn walk(&self, raw: &[u8], mut visit: impl FnMut(&[u8], Option<&Match>)) {
        let mut done = 0;
        for found in self.matches.iter().map(Some).chain([None]) {
            let (at, length) = found.map_or((raw.len(), 0), |found| (found.at as usize, found.length.into()));
            visit(&raw[done..at], found);
            done = at + length;
        }
    }
}

fn write_header(bits: &mut Bits, symbols: &[Code; 286], distances: &[Code; 30]) {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let lengths: Vec<_> = symbols.iter().chain(distances).map(|code| code.length as usize).collect();
    let mut runs = Vec::new();
    for run in lengths.chunk_by(|a, b| *a == 0 && *b == 0).flat_map(|run| run.chunks(138)) {
        match run.len() as u64 {
            1..=2 => runs.extend(run.iter().map(|&length| (length, Code::default()))),
            zeros @ 3..=10 => runs.push((17, Code::new(zeros - 3, 3))),
            zeros => runs.push((18, Code::new(zeros - 11, 7))),
        }
    }
    let mut counts = [0; 19];
    runs.iter().for_each(|&(symbol, _)| counts[symbol] += 1);
    let length_codes = codes(&counts, 7);

    // Not the last block, its own codes, and then how many there are of each kind.
    for (value, length) in [(0, 1), (2, 2), (286 - 257, 5), (30 - 1, 5), (19 - 4, 4)] {
        bits.put(Code::new(value, length));
    }
    ORDER.iter().for_each(|&symbol| bits.put(Code::new(length_codes[symbol].length.into(), 3)));
    runs.iter().for_each(|&(symbol, extra)| bits.put(length_codes[symbol].then(extra)));
}

/// The symbol for a length, and its extra bits.
fn length_symbol(length: usize) -> (usize, Code) {
    let (symbol, extra) = bucket(length - SHORTEST, 2);
    if length == LONGEST { (285, Code::default()) } else { (257 + symbol, extra) }
}

#[inline(always)]
fn distance_symbol(distance: usize) -> (usize, Code) {
    bucket(distance - 1, 1)
}

/// Deflate keeps the top bit of a number and `precision` more in a symbol, and the rest as extra bits.
#[inline(always)]
fn bucket(number: usize, precision: u32) -> (usize, Code) {
    let extra = (number | 1 << precision).ilog2() - precision;
    (((extra as usize) << precision) + (number >> extra), Code::new(number as u64 & ((1 << extra) - 1), extra))
}

struct Bits<'a> {
    out: &'a mut [u8],
    at: usize,
    pending: u64,
    count: u32,
}

impl Bits<'_> {
    /// Takes up to 56 bits.
    #[inline(always)]
    fn put(&mut self, code: Code) {
        self.pending |= code.bits << self.count;
        self.count += code.length;
        self.out[self.at..self.at + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.at += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }
}

//! Numbers between commas, as in CSV layers and JSON arrays.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::format::field::Field;
use crate::parallel::*;

/// Text with its commas counted, so that any number can be found without reading those before it.
pub(super) struct Csv<'a> {
    text: &'a [u8],
    /// The commas up to the end of each block.
    commas: Vec<usize>,
}

const BLOCK: usize = 1 << 12;

impl<'a> Csv<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        let text = text.trim_ascii_end();
        let text = text.strip_suffix(b",").unwrap_or(text);
        let count = |block| memchr::memchr_iter(b',', block).count();
        let mut commas: Vec<_> = text.par_chunks(BLOCK).with_min_len(256).map(count).collect();
        (1..commas.len()).for_each(|block| commas[block] += commas[block - 1]);
        Self { text, commas }
    }

    pub(super) fn len(&self) -> usize {
        self.commas.last().map_or(0, |commas| commas + 1)
    }

    /// Where the numbers at those indices lie, with the white space around them but not the outer commas.
    fn span(&self, indices: Range<usize>) -> Range<usize> {
        indices.start.checked_sub(1).map_or(0, |comma| self.comma(comma) + 1)..self.comma(indices.end - 1)
    }

    /// Where each number lies, without white space, from the one at `first` on.
    pub(super) fn digits_from(&self, first: usize) -> impl Iterator<Item = Range<usize>> {
        self.words(self.span(first..self.len()))
    }

    /// The numbers at those indices, or the offset of a bad one and what is wrong.
    pub(super) fn parse(&self, indices: Range<usize>) -> Result<Vec<u32>, (usize, String)> {
        let (span, mut numbers) = (self.span(indices.clone()), vec![0; indices.len()]);
        match dispatch!(Level::new(), simd => parse_plain(simd, &self.text[span.clone()], &mut numbers)) {
            Some(()) => Ok(numbers),
            None => self.parse_any(span).collect(),
        }
    }

    /// The first thing that is not a number, which is the likely cause of a wrong count.
    pub(super) fn first_fault(&self) -> Option<(usize, String)> {
        self.parse_any(0..self.text.len()).take(self.len()).find_map(Result::err)
    }

    fn parse_any(&self, span: Range<usize>) -> impl Iterator<Item = Result<u32, (usize, String)>> {
        self.words(span).map(|word| {
            let text = String::from_utf8_lossy(&self.text[word.clone()]);
            // Languages with no unsigned numbers write a flipped tile as a negative one.
            let signed = || i32::parse(&text).map(i32::cast_unsigned).filter(|gid| gid & 1 << 27 == 0);
            u32::parse(&text)
                .or_else(signed)
                .ok_or_else(|| (word.start, format!("{:?} is not a tile number", format!("{text:.24}"))))
        })
    }

    fn words(&self, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.text[span].split(|&byte| byte == b',').map(<[u8]>::trim_ascii).map(|word| {
            let start = word.as_ptr().addr() - self.text.as_ptr().addr();
            start..start + word.len()
        })
    }

    /// The offset of the comma with that index; past the last, the end of the text.
    fn comma(&self, index: usize) -> usize {
        let block = self.commas.partition_point(|&commas| commas <= index);
        if block == self.commas.len() {
            return self.text.len();
        }
        let skipped = block.checked_sub(1).map_or(0, |previous| self.commas[previous]);
        let mut commas = (block * BLOCK..).zip(&self.text[block * BLOCK..]).filter(|(_, byte)| **byte == b',');
        commas.nth(index - skipped).map_or(self.text.len(), |(offset, _)| offset)
    }
}

/// Fills the zeroed `numbers`, or gives up if `text` is anything but digits, commas and white space in good order.
///
/// Bit masks of 64 bytes at a time check the order and find the numbers, so empty cells cost no work of their own.
#[inline(always)]
fn parse_plain<S: Simd>(simd: S, text: &[u8], numbers: &mut [u32]) -> Option<()> {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [b' '; 64];
    last[..rest.len()].copy_from_slice(rest);
    let (mut commas_before, mut after_digit, mut awaits_comma) = (0, 0, 0);
    for (block, bytes) in blocks.iter().chain([&last]).enumerate() {
        let bytes = u8x64::from_slice(simd, bytes);
        let digits = (bytes - b'0').simd_lt(10).to_bitmask();
        let zeros = bytes.simd_eq(b'0').to_bitmask();
        let commas = bytes.simd_eq(b',').to_bitmask();
        let spaces =
            (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\t')).to_bitmask();
        let starts = digits & !(digits << 1 | after_digit);
        // Numbers and commas alternate if a running parity of the two is odd at each number and even at each comma.
        let parity =
            [1, 2, 4, 8, 16, 32].into_iter().fold(starts | commas, |bits, by| bits ^ bits << by) ^ awaits_comma;
        if !(digits | commas | spaces) | (starts & !parity) | (commas & parity) != 0 {
            return None;
        }
        let lone_zeros = zeros & (!digits >> 1);
        let mut filled = starts & !lone_zeros;
        while filled != 0 {
            let index = commas_before + (commas & (filled - 1) & !filled).count_ones() as usize;
            *numbers.get_mut(index)? = leading_number(&text[block * 64 + filled.trailing_zeros() as usize..])?;
            filled &= filled - 1;
        }
        commas_before += commas.count_ones() as usize;
        (after_digit, awaits_comma) = (digits >> 63, (parity as i64 >> 63) as u64);
    }
    (awaits_comma != 0).then_some(())
}

/// The number that `text` begins with. Up to three digits, as nearly all are, are read without a branch.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<u32> {
    if let Some(&word) = text.first_chunk() {
        let word = u32::from_le_bytes(word);
        // Of the bytes that can follow here, only digits have bit 4 set.
        let others = !word & 0x1010_1010;
        if others != 0 {
            let digits = (word & 0x0f0f_0f0f) << (36 - others.trailing_zeros());
            let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff;
            return Some(pairs.wrapping_mul(100 << 16 | 1) >> 16);
        }
    }
    let mut digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.try_fold(0u32, |number, digit| number.checked_mul(10)?.checked_add((digit - b'0').into()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_fast_parser_agrees_with_the_obvious_one(
            words in prop::collection::vec("[ \n]{0,2}(0|0|[0-9]{1,4}|[0-3][0-9]{4,9})[ \r\t]?", 1..200),
            damage in prop::option::of((any::<prop::sample::Index>(), "|1 2|x|-1|4294967296| ")),
        ) {
            let mut words = words;
            let is_sound = damage.is_none();
            if let Some((index, word)) = damage {
                words.insert(index.index(words.len()), word);
            }
            let text = words.join(",");
            let csv = Csv::new(text.as_bytes());
            let obvious: Result<Vec<u32>, _> = words.iter().map(|word| word.trim().parse()).collect();
            let mut numbers = vec![0; csv.len()];
            let fast = dispatch!(Level::new(), simd => parse_plain(simd, csv.text, &mut numbers));
            prop_assert_eq!(fast.is_some(), is_sound);
            prop_assert_eq!(csv.parse(0..csv.len()).ok(), obvious.ok());
        }
    }
}

//! Guessing how a sheet is cut into tiles.
//!
//! Where tiles meet, the picture changes sharply and art seldom runs on; a gutter is plain, or repeats its neighbour.
//! Each way of cutting is scored by how well its cuts fall on such lines, and by how usual its numbers are.

use std::collections::BTreeSet;

use tilewright::{Bitmap, Extent, Image, Tileset};

/// Longer tiles than this are guessed only if they span the sheet.
const LONGEST_TILE: usize = 520;
/// At most this many rows or columns are looked along.
const MOST_LINES: usize = 1024;
/// The best lengths on each axis that are tried with each other.
const SHORTLIST: usize = 8;

/// One way of cutting a sheet, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    /// The size of a tile.
    pub tile_size: Extent,
    /// Before the first tile.
    pub margin: u32,
    /// Between two tiles.
    pub spacing: u32,
}

impl SheetGrid {
    /// `sheet` cut this way, and named after its file.
    pub fn cut(self, sheet: Image) -> Tileset {
        let name = sheet
            .path()
            .and_then(|path| path.file_stem())
            .map_or("Tiles".into(), |stem| stem.to_string_lossy().into_owned());
        let mut tileset = Tileset::from_sheet(name, sheet, self.tile_size);
        (tileset.margin, tileset.spacing) = (self.margin, self.spacing);
        tileset
    }
}

/// The three likeliest ways to cut `sheet`, best first. A tiny one may have fewer, but never none.
pub fn guess_grids(sheet: &Bitmap) -> Vec<SheetGrid> {
    let [width, height] = [sheet.size().width, sheet.size().height].map(|side| side as usize);
    let (across, down) =
        rayon::join(|| Axis::new(sheet, [width, height], [1, width]), || Axis::new(sheet, [height, width], [width, 1]));
    let small = (0..5).flat_map(|margin| (0..5).map(move |spacing| (margin, spacing)));
    let gutters = Vec::from_iter(
        small.chain([5, 6, 8, 10].into_iter().flat_map(|wide| [(0, wide), (wide, wide)])).chain([(3, 6), (4, 8)]),
    );
    let [widths, heights] = [across, down].map(|axis| axis.scores(&gutters));

    let mut found = Vec::new();
    for (&(margin, spacing), (widths, heights)) in gutters.iter().zip(widths.iter().zip(&heights)) {
        let [best_widths, best_heights] =
            [widths, heights].map(|scores| scores.iter().take(SHORTLIST).map(|&(length, _)| length));
        let squares = best_widths.clone().chain(best_heights.clone()).map(|side| (side, side));
        let sizes = BTreeSet::from_iter(
            best_widths.flat_map(|width| best_heights.clone().map(move |height| (width, height))).chain(squares),
        );
        let is_lopsided = margin > 0 && margin != spacing && 2 * margin != spacing;
        for (width, height) in sizes {
            let score_of =
                |scores: &[(usize, f64)], length| scores.iter().find(|known| known.0 == length).map(|known| known.1);
            let Some((a, b)) = score_of(widths, width).zip(score_of(heights, height)) else { continue };
            let shape = 3. * f64::from(width == height) + 1.2 * f64::from(width == 2 * height || height == 2 * width);
            let score = a + b + shape - 2.5 * f64::from(margin + spacing > 0) - 1.3 * f64::from(is_lopsided);
            found.push((
                score,
                SheetGrid {
                    tile_size: Extent::new(width as u32, height as u32),
                    margin: margin as u32,
                    spacing: spacing as u32,
                },
            ));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().take(3).map(|(_, grid)| grid).collect()
}

/// What shows along one axis. Entry `n` of the first three is about the cut before line `n`.
struct Axis {
    /// How much more sharply the picture changes than just beside, in standard deviations.
    edge: Vec<f64>,
    /// How little art runs on across it, likewise.
    gap: Vec<f64>,
    /// How much does, as a share of the mean.
    crossing: Vec<f64>,
    /// For each line, whether it could be part of a gutter.
    is_filler: Vec<bool>,
}

/// The evidence for one length of tile with one gutter.
struct Cut {
    length: usize,
    edge: f64,
    gap: f64,
    /// The part of its score that does not depend on its rivals.
    rest: f64,
}

impl Axis {
    fn new(sheet: &Bitmap, [length, breadth]: [usize; 2], [step, sidestep]: [usize; 2]) -> Self {
        let pixel = |line: usize, at: usize| {
            let [r, g, b, a] = sheet.pixels()[line * step + at * sidestep].map(i32::from);
            [r * a / 255, g * a / 255, b * a / 255, a]
        };
        let (mut change, mut crossing, mut is_plain) = (vec![0.; length + 1], vec![0.; length + 1], vec![true; length]);
        // An odd stride does not fall in step with the tiles.
        for at in (0..breadth).step_by(breadth.div_ceil(MOST_LINES) | 1) {
            let pixels = Vec::from_iter((0..length).map(|line| pixel(line, at)));
            let steps =
                pixels.windows(2).map(|pair| (0..4).map(|channel| (pair[0][channel] - pair[1][channel]).abs()).sum());
            let steps = Vec::<i32>::from_iter([0; 2].into_iter().chain(steps).chain([0; 2]));
            for (cut, near) in (1..).zip(steps.windows(5)) {
                change[cut] += f64::from(near[2]).sqrt();
                let is_smooth = near[2] <= near[0].max(near[1]).max(near[3]).max(near[4]);
                crossing[cut] += f64::from(is_smooth && pixels[cut - 1][3] > 0 && pixels[cut][3] > 0);
            }
            (0..length).for_each(|line| is_plain[line] &= pixels[line] == pixel(line, 0));
        }
        let beside = |cut: usize, by: isize| change[cut.saturating_add_signed(by).min(length - 1).max(1)];
        let sharpness =
            (0..=length).map(|cut| change[cut] - [-2, -1, 1, 2].map(|by| beside(cut, by)).iter().sum::<f64>() / 4.);
        let is_repeat = |cut: usize| (1..length).contains(&cut) && change[cut] == 0.;
        let mean = crossing.iter().sum::<f64>() / length as f64 + 1e-9;
        Self {
            edge: standardized(sharpness.collect()),
            gap: standardized(crossing.iter().map(|count| -count).collect()),
            crossing: crossing.iter().map(|count| count / mean).collect(),
            is_filler: (0..length).map(|line| is_plain[line] || is_repeat(line) || is_repeat(line + 1)).collect(),
        }
    }

    /// For each gutter, each possible length of tile with its score, best first.
    fn scores(&self, gutters: &[(usize, usize)]) -> Vec<Vec<(usize, f64)>> {
        let whole = self.is_filler.len();
        let lengths = || (4..whole.min(LONGEST_TILE + 1)).chain([whole]);
        let cuts = Vec::from_iter(
            gutters.iter().map(|&gutter| Vec::from_iter(lengths().filter_map(|length| self.cut(length, gutter)))),
        );
        // Evidence counts against the best that there is, unless even that could be chance.
        let best = |of: fn(&Cut) -> f64| cuts.iter().flatten().map(of).fold(4., f64::max);
        let (edge, gap) = (best(|cut| cut.edge), best(|cut| cut.gap));
        let ranked = |cuts: &Vec<Cut>| {
            let mut scores = Vec::from_iter(
                cuts.iter().map(|cut| (cut.length, 2. * cut.edge / edge + 4. * cut.gap / gap + cut.rest)),
            );
            scores.sort_by(|a, b| b.1.total_cmp(&a.1));
            scores
        };
        cuts.iter().map(ranked).collect()
    }

    fn cut(&self, length: usize, (margin, spacing): (usize, usize)) -> Option<Cut> {
        let (whole, period) = (self.is_filler.len(), length + spacing);
        let count = Some((whole + spacing).checked_sub(margin)? / period).filter(|&count| count > 0)?;
        let ends = || (1..count).map(|tile| margin + tile * period - spacing);
        let gutter = Vec::from_iter((0..margin).chain(ends().flat_map(|end| end..end + spacing)));
        let spoilt = gutter.iter().filter(|&&line| !self.is_filler[line]).count() as f64 / gutter.len().max(1) as f64;
        if spoilt >= 0.5 || (count == 1 && spacing > 0 && margin != spacing && 2 * margin != spacing) {
            return None;
        }
        // A gutter shows at its two sides, or, if the tiles are drawn out into it, in its middle.
        let sum = |values: &[f64], better: fn(f64, f64) -> f64| {
            ends().map(|end| better((values[end] + values[end + spacing]) / 2., values[end + spacing / 2])).sum::<f64>()
        };
        let cuts = (count - 1).max(1) as f64;
        let cleanness = if count == 1 { 1. } else { 1. - (sum(&self.crossing, f64::min) / cuts).min(1.) };
        let fits = [0, margin, spacing].contains(&(whole + spacing - margin - count * period));
        let habit = 0.6 * f64::from(length.is_power_of_two()) + f64::from(length.is_multiple_of(8))
            - (length as f64 / 32.).log2().abs();
        let [edge, gap] = [&self.edge, &self.gap].map(|values| sum(values, f64::max).max(0.) / cuts.sqrt());
        Some(Cut { length, edge, gap, rest: 2.5 * cleanness - 6. * spoilt + 3.5 * f64::from(fits) + habit })
    }
}

/// In standard deviations of their roots, so that a few strong lines do not drown the rest. The two ends do not count.
fn standardized(mut values: Vec<f64>) -> Vec<f64> {
    values.iter_mut().for_each(|value| *value = value.abs().sqrt().copysign(*value));
    let inner = &values[1..values.len() - 1];
    let mean = inner.iter().sum::<f64>() / inner.len().max(1) as f64;
    let spread =
        (inner.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / inner.len().max(1) as f64).sqrt() + 1e-9;
    values.iter().map(|value| (value - mean) / spread).collect()
}

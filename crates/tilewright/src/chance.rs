//! Chance that depends only on a seed and a cell, so that no result depends on threads or on the order of strokes.

use crate::Cell;

/// A number from 0 up to 1. Saved maps rest on it, so it must never change.
///
/// The mixing step is that of Steele, Lea and Flood's SplitMix64.
pub(crate) fn roll(seed: u64, salt: u64, cell: Cell) -> f64 {
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let bits = [salt, place].into_iter().fold(seed, |bits, more| mix(bits.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ more));
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// The one of `choices` that `roll` falls on, by their weights; `None` if none weighs anything.
pub(crate) fn choose<T>(choices: impl Iterator<Item = (T, f64)> + Clone, roll: f64) -> Option<T> {
    let choices = choices.filter(|&(_, weight)| weight > 0.);
    let (mut left, mut chosen) = (roll * choices.clone().map(|(_, weight)| weight).sum::<f64>(), None);
    for (choice, weight) in choices {
        (chosen, left) = (Some(choice), left - weight);
        if left < 0. {
            break;
        }
    }
    chosen
}

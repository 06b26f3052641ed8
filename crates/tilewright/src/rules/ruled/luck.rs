//! What a rule leaves to the place of a cell. Saved maps rest on all of it, so none of it may change.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use crate::chance::roll;
use crate::{Cell, Modulo, Noise, Rule};

/// The luck of one rule in one layer.
#[derive(Clone, Copy)]
pub(super) struct Luck<'a> {
    pub(super) rule: &'a Rule,
    pub(super) seed: u32,
}

impl Luck<'_> {
    /// Whether some cells are left out, whatever their values.
    pub(super) fn is_choosy(self) -> bool {
        self.rule.chance < 1. || self.rule.modulo.is_some() || self.rule.noise.is_some()
    }

    pub(super) fn allows(self, cell: Cell) -> bool {
        let Rule { chance, modulo, noise, .. } = *self.rule;
        modulo.is_none_or(|modulo| modulo.holds(cell))
            && f64::from(self.die(0, cell, 100)) < chance * 100.
            && noise.is_none_or(|noise| noise.at(self.seed, cell) >= 0.)
    }

    /// Which of the rule's choices is taken. `mirror` has a bit for each axis that is flipped.
    #[inline]
    pub(super) fn choice(self, cell: Cell, mirror: u32) -> usize {
        match self.rule.choices.len() {
            1 => 0,
            count => self.die(mirror, cell, count as u32) as usize,
        }
    }

    /// How far the tiles are moved, before any flip.
    #[inline]
    pub(super) fn offset(self, cell: Cell, mirror: u32) -> [i32; 2] {
        [(0, mirror), (1, 1)].map(|(axis, salt)| match self.rule.scatter[axis] {
            [least, most] if least == most => self.rule.offset[axis] + least,
            [least, most] => self.rule.offset[axis] + least + self.die(salt, cell, most.abs_diff(least) + 1) as i32,
        })
    }

    /// It falls as LDtk's does, so that an edit to a level from there changes nothing by chance.
    fn die(self, salt: u32, cell: Cell, sides: u32) -> u32 {
        let start = i64::from(self.seed) + i64::from(self.rule.id) + i64::from(salt);
        let sum = (start + i64::from(cell.x) * 374_761_393 + i64::from(cell.y) * 668_265_263) as i32;
        // LDtk runs as JavaScript, where this product is rounded.
        let mixed = (f64::from(sum ^ sum >> 13) * 1_274_126_177.) as i64 as i32;
        (mixed ^ mixed >> 16) as u32 % sides
    }
}

impl Modulo {
    fn holds(self, cell: Cell) -> bool {
        let (lines, every) = ([cell.x, cell.y].map(i64::from), self.every.map(i64::from));
        (0..2).all(|axis| {
            let turn = if self.alternates[axis] { lines[1 - axis].div_euclid(every[1 - axis]) & 1 } else { 0 };
            (lines[axis] - i64::from(self.from[axis]) + turn) % every[axis] == 0
        })
    }
}

impl Noise {
    /// Perlin's gradient noise, which is above zero half of the time.
    fn at(self, seed: u32, cell: Cell) -> f64 {
        let octave = |octave: u8| {
            let fineness = f64::from(1u32 << octave);
            let point =
                ((Vec2::new(cell.x.into(), cell.y.into()) + Vec2::new(0.5, 0.5)) * self.scale * fineness).to_point();
            let slope = |corner: Point| {
                let angle = roll(
                    u64::from(seed) + u64::from(self.seed),
                    octave.into(),
                    Cell::new(corner.x as i32, corner.y as i32),
                );
                Vec2::from_angle(angle * TAU).dot(point - corner)
            };
            let blend = |share: f64, [from, to]: [f64; 2]| from + (to - from) * share * share * (3. - 2. * share);
            let (first, share) = (point.floor(), point - point.floor());
            let rows = [0., 1.].map(|y| blend(share.x, [0., 1.].map(|x| slope(first + Vec2::new(x, y)))));
            blend(share.y, rows) / fineness
        };
        (0..self.octaves).map(octave).sum()
    }
}

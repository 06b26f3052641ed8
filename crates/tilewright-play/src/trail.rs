//! Where the player has been.

use std::collections::VecDeque;

use tilewright::Point;

/// The latest jumps that are kept.
const MOST_JUMPS: usize = 24;

/// The way that the feet went, as far back as is useful.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// With `None` wherever the player was put somewhere else.
    points: VecDeque<Option<Point>>,
    jumps: VecDeque<Jump>,
    flight: Option<Jump>,
}

/// A time in the air that went up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// Where the feet left the ground.
    pub from: Point,
    /// Their highest point.
    pub top: Point,
    /// Where they landed, or have got to.
    pub to: Point,
}

impl Trail {
    /// Its unbroken stretches, the oldest first.
    pub fn lines(&self) -> Vec<Vec<Point>> {
        let points = Vec::from_iter(self.points.iter().copied());
        points.split(Option::is_none).map(|line| line.iter().flatten().copied().collect()).collect()
    }

    /// Its latest jumps, the oldest first.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().chain(self.flight.filter(Jump::rises))
    }

    /// Adds a step, and keeps the `most` latest.
    pub(crate) fn note(&mut self, feet: Point, is_airborne: bool, most: usize) {
        let last = self.points.back().copied().flatten();
        if last != Some(feet) {
            self.points.push_back(Some(feet));
            self.points.drain(..self.points.len().saturating_sub(most));
        }
        let from = last.unwrap_or(feet);
        let flight = self.flight.or(is_airborne.then_some(Jump { from, top: from, to: from }));
        self.flight =
            flight.map(|jump| Jump { top: if feet.y < jump.top.y { feet } else { jump.top }, to: feet, ..jump });
        if !is_airborne {
            self.land();
        }
    }

    pub(crate) fn cut(&mut self) {
        self.land();
        self.points.push_back(None);
    }

    fn land(&mut self) {
        self.jumps.extend(self.flight.take().filter(Jump::rises));
        self.jumps.drain(..self.jumps.len().saturating_sub(MOST_JUMPS));
    }
}

impl Jump {
    fn rises(&self) -> bool {
        self.from.y - self.top.y > 1.
    }
}

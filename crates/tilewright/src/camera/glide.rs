//! How a camera closes in on a point.

use kurbo::Point;

const TICKS_PER_SECOND: f64 = 60.;

/// How a camera moves to where it is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Easing {
    /// At a speed from 0 to 1: each 1/60 s covers `distance * speed / 60`, and at least a pixel. It snaps when within one.
    Glide(f64),
    /// Likewise, but an eighth of the distance each time, which suits following.
    Quick,
    /// It is there at the next update.
    Instant,
}

/// A move whose position is a function of the time since it began, and so cannot depend on the frame rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    from: Point,
    pub(super) to: Point,
    /// The share of the distance that a tick covers.
    rate: f64,
    ticks: f64,
}

impl Glide {
    pub(super) fn new(from: Point, to: Point, easing: Easing) -> Self {
        let rate = match easing {
            Easing::Glide(speed) if speed > 0. => speed.min(1.) / TICKS_PER_SECOND,
            Easing::Glide(_) => 0.,
            Easing::Quick => 0.125,
            Easing::Instant => 1.,
        };
        Self { from, to, rate, ticks: 0. }
    }

    /// Where it is `seconds` later, and whether that is the end. Between ticks it moves evenly.
    pub(super) fn advance(&mut self, seconds: f64) -> (Point, bool) {
        self.ticks += seconds * TICKS_PER_SECOND;
        let whole = (self.ticks + 1e-9).floor();
        let (before, after) = (self.left_after(whole), self.left_after(whole + 1.));
        let left = if self.rate < 1. { before + (after - before) * (self.ticks - whole).max(0.) } else { 0. };
        if left > 0. { (self.to.lerp(self.from, left / self.from.distance(self.to)), false) } else { (self.to, true) }
    }

    /// The distance left after that many whole ticks.
    fn left_after(&self, ticks: f64) -> f64 {
        let (distance, kept) = (self.from.distance(self.to), 1. - self.rate);
        // It shrinks by a share for as long as that is a pixel or more, and then by a pixel.
        let by_share =
            if distance * self.rate >= 1. { (distance * self.rate).recip().log(kept).floor() + 1. } else { 0. };
        let left = |ticks: f64| distance * kept.powf(ticks.min(by_share)) - (ticks - by_share).max(0.);
        if ticks > 0. && left(ticks - 1.) <= 1. { 0. } else { left(ticks) }
    }
}

//! The player, or the ball.

use tilewright::{Body, Point, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hero {
    pub(crate) body: Body,
    /// In pixels a second.
    pub(crate) velocity: Vec2,
    pub(crate) faces_left: bool,
    /// For how many steps it has been on the move.
    pub(crate) stride: u64,
    pub(crate) is_airborne: bool,
}

impl Hero {
    pub(crate) fn at_rest(body: Body) -> Self {
        Self { body, velocity: Vec2::ZERO, faces_left: false, stride: 0, is_airborne: false }
    }

    /// Turns and animates it, after a step that began at `from`.
    pub(crate) fn note_motion(&mut self, from: Point) {
        let motion = self.body.center - from;
        self.stride = if motion.length() > 1e-6 { self.stride + 1 } else { 0 };
        if self.velocity.x.abs() > 1e-6 {
            self.faces_left = self.velocity.x < 0.;
        }
    }
}

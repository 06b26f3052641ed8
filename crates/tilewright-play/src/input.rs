//! What the player does.

use tilewright::{Point, Vec2};

/// The keys that are held, and any click.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    /// Space: it jumps, or serves the ball.
    pub action: bool,
    /// A point of the world.
    pub click: Option<Point>,
}

impl Input {
    /// -1, 0 or 1 on each axis.
    pub(crate) fn direction(self) -> Vec2 {
        let axis = |less: bool, more: bool| f64::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }

    /// The same way, of length 1 or 0.
    pub(crate) fn heading(self) -> Vec2 {
        self.direction() / self.direction().length().max(1.)
    }

    /// What either has.
    pub(crate) fn or(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours || theirs, self.click.or(other.click))
    }

    /// What it has that `last` did not.
    pub(crate) fn since(self, last: Self) -> Self {
        self.combine(last, |now, before| now && !before, self.click)
    }

    fn combine(self, other: Self, key: fn(bool, bool) -> bool, click: Option<Point>) -> Self {
        Self {
            left: key(self.left, other.left),
            right: key(self.right, other.right),
            up: key(self.up, other.up),
            down: key(self.down, other.down),
            action: key(self.action, other.action),
            click,
        }
    }
}

//! What moves, and what it meets.

use kurbo::{Point, Rect, Size, Vec2};

use crate::{Cell, LayerId, ObjectId, Tile};

/// An upright box or a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its middle.
    pub center: Point,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// With half its width and height.
    Box(Vec2),
    Circle(f64),
}

impl Body {
    /// A box of `size` about `center`.
    pub fn rect(center: impl Into<Point>, size: impl Into<Size>) -> Self {
        let Size { width, height } = size.into();
        Self {
            center: center.into(),
            form: Form::Box(Vec2::new(width.max(Self::SMALLEST), height.max(Self::SMALLEST)) / 2.),
        }
    }

    /// A circle about `center`.
    pub fn circle(center: impl Into<Point>, radius: f64) -> Self {
        Self { center: center.into(), form: Form::Circle(radius.max(Self::SMALLEST)) }
    }

    /// No body is thinner than this, or it could slip between two tiles.
    const SMALLEST: f64 = 1e-3;

    /// The same body with its middle at `center`.
    pub fn at(self, center: impl Into<Point>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        let half = self.half();
        Rect::new(self.center.x - half.x, self.center.y - half.y, self.center.x + half.x, self.center.y + half.y)
    }

    /// The middle of its bottom, which is where its [`Sprite`](crate::Sprite) stands.
    pub fn feet(&self) -> Point {
        self.center + Vec2::new(0., self.half().y)
    }

    pub(super) fn half(&self) -> Vec2 {
        match self.form {
            Form::Box(half) => half,
            Form::Circle(radius) => Vec2::splat(radius),
        }
    }
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::rect(rect.center(), rect.abs().size())
    }
}

/// How a tile or an object stands in the way. A rule may also answer with a `bool`, for `Full` or `No`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solid {
    /// It does not.
    #[default]
    No,
    /// A tile fills the true outline of each cell that it takes up. An object fills its own.
    Full,
    /// By the tile's collision shapes, flipped as it is. A tile with none is not solid, and a shape object is `Full`.
    Shapes,
    /// Only to what comes from above: by the tile's shapes if it has any, and otherwise as `Full`.
    OneWay,
}

impl From<bool> for Solid {
    fn from(is_solid: bool) -> Self {
        if is_solid { Self::Full } else { Self::No }
    }
}

/// Something that stands in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Obstacle {
    /// The `tile` whose home is `cell`, normalised, in a tile layer.
    Tile { layer: LayerId, cell: Cell, tile: Tile },
    /// An object of an object layer.
    Object { layer: LayerId, id: ObjectId },
    /// The edge of the map.
    Edge,
}

/// A meeting with an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// What was met.
    pub obstacle: Obstacle,
    /// The direction straight out of it, of length 1. On a floor it is 0, -1.
    pub normal: Vec2,
    /// Where the middle of the body was, or the tip of the ray.
    pub position: Point,
    /// Whether it is [`Solid::OneWay`].
    pub is_one_way: bool,
}

impl Contact {
    /// Whether it is with something underneath that is no steeper than about 50 degrees.
    pub fn is_ground(&self) -> bool {
        self.normal.y < -0.64
    }
}

/// What a body does at a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It goes on along the obstacle.
    Slide,
    /// It goes no further.
    Stop,
    /// It goes on, mirrored.
    Bounce,
    /// It goes through. This is also how to drop through a one-way platform.
    Cross,
}

/// The outcome of a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    /// The body where it ended. Past a seam it is in a copy; see [`Grid::normalize_point`](crate::Grid::normalize_point).
    pub body: Body,
    /// What it met, in order, each with what it did.
    pub contacts: Vec<(Contact, Response)>,
}

impl Motion {
    /// Whether it was held up by [ground](Contact::is_ground).
    pub fn is_on_ground(&self) -> bool {
        self.contacts.iter().any(|(contact, response)| *response != Response::Cross && contact.is_ground())
    }

    /// What is left of `velocity` after the same contacts, to carry into the next frame.
    pub fn deflect(&self, velocity: Vec2) -> Vec2 {
        self.contacts.iter().fold(velocity, |velocity, (contact, response)| response.apply(velocity, contact.normal))
    }
}

impl Response {
    pub(super) fn apply(self, motion: Vec2, normal: Vec2) -> Vec2 {
        let inwards = normal * motion.dot(normal).min(0.);
        match self {
            Self::Slide => motion - inwards,
            Self::Stop => Vec2::ZERO,
            Self::Bounce => motion - 2. * inwards,
            Self::Cross => motion,
        }
    }
}

//! The part of the world that is on screen.

use kurbo::{Point, Rect, Vec2};

use crate::Extent;

/// A position on screen, in pixels from the top left of the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl ScreenPoint {
    /// The point `x` from the left and `y` from the top.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// Maps a rectangle of the world onto a screen.
///
/// ```
/// # use tilewright::{Point, Rect, ScreenPoint, View};
/// let view = View::fitting(Rect::new(0.0, 0.0, 400.0, 100.0), (800, 600));
/// assert_eq!(view.to_world(ScreenPoint::new(400.0, 300.0)), Point::new(200.0, 50.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point of the world at the top-left corner of the screen.
    pub origin: Point,
    /// Screen pixels to a world pixel, on each axis.
    pub scale: Vec2,
    /// The screen, in pixels.
    pub size: Extent,
}

impl View {
    /// A view at 100% with `origin` at its top left.
    pub fn new(origin: impl Into<Point>, size: impl Into<Extent>) -> Self {
        Self { origin: origin.into(), scale: Vec2::new(1., 1.), size: size.into() }
    }

    /// The closest view that shows all of `area`, centred.
    pub fn fitting(area: Rect, size: impl Into<Extent>) -> Self {
        let view = Self::new(Point::ZERO, size);
        let room = view.size.to_size();
        let zoom = f64::min(room.width.max(1.) / area.width().max(1.), room.height.max(1.) / area.height().max(1.));
        view.zoomed(zoom, ScreenPoint::default()).centered_on(area.center())
    }

    /// The same view with `point` in its middle.
    pub fn centered_on(self, point: Point) -> Self {
        Self { origin: self.origin + (point - self.area().center()), ..self }
    }

    /// The view at `zoom`, where 1 is 100%, that has the same point of the world at `pivot`.
    pub fn zoomed(self, zoom: f64, pivot: ScreenPoint) -> Self {
        Self { origin: self.to_world(pivot) - Vec2::new(pivot.x, pivot.y) / zoom, scale: Vec2::new(zoom, zoom), ..self }
    }

    /// The larger of its two scales, which are nearly always equal.
    pub fn zoom(&self) -> f64 {
        self.scale.x.max(self.scale.y)
    }

    /// The part of the world that it shows.
    pub fn area(&self) -> Rect {
        Rect::from_points(self.origin, self.to_world(ScreenPoint::new(self.size.width.into(), self.size.height.into())))
    }

    /// The point of the world that shows at `point`.
    pub fn to_world(&self, point: ScreenPoint) -> Point {
        self.origin + Vec2::new(point.x / self.scale.x, point.y / self.scale.y)
    }

    /// How far a layer with that parallax is moved in this view.
    pub fn parallax_shift(&self, parallax: Vec2, origin: Point) -> Vec2 {
        let from_origin = self.area().center() - origin;
        Vec2::new((1. - parallax.x) * from_origin.x, (1. - parallax.y) * from_origin.y)
    }

    /// Where a point of the world shows.
    pub fn to_screen(&self, point: Point) -> ScreenPoint {
        ScreenPoint::new((point.x - self.origin.x) * self.scale.x, (point.y - self.origin.y) * self.scale.y)
    }
}

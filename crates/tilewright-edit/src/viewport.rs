//! Panning and zooming the canvas.

use tilewright::{Extent, Point, Rect, ScreenPoint, Vec2, View};

/// Far enough out for two tiles at opposite ends of an infinite map, and in for one pixel to be plain to see.
const ZOOMS: (f64, f64) = (1e-9, 64.);
/// The canvas's pixels that are left free on each side of a fitted map.
const MARGIN: u32 = 20;

pub(crate) struct Viewport {
    pub(crate) view: View,
    /// What to keep fitted as the canvas changes size, until the user moves the view.
    fitted: Option<Rect>,
}

impl Viewport {
    pub(crate) fn fitting(area: Rect) -> Self {
        Self { view: View::new(Point::ZERO, (0, 0)), fitted: Some(area) }
    }

    pub(crate) fn resize(&mut self, size: Extent) {
        if size != self.view.size {
            self.view = View { size, ..self.view }.centered_on(self.view.area().center());
            self.fitted.into_iter().for_each(|area| self.fit(area));
        }
    }

    pub(crate) fn fit(&mut self, area: Rect) {
        let Extent { width, height } = self.view.size;
        let zoom = View::fitting(area, (width.saturating_sub(2 * MARGIN), height.saturating_sub(2 * MARGIN))).zoom();
        // At a whole zoom every pixel of the art is the same size, which is worth a little room.
        self.zoom_to(if zoom.floor() >= 0.8 * zoom { zoom.floor() } else { zoom }, self.center());
        (self.view, self.fitted) = (self.view.centered_on(area.center()), Some(area));
    }

    /// Moves the picture by that many of the canvas's pixels.
    pub(crate) fn pan(&mut self, by: Vec2) {
        self.view.origin -= by / self.view.zoom();
        self.fitted = None;
    }

    pub(crate) fn zoom_to(&mut self, zoom: f64, pivot: ScreenPoint) {
        (self.view, self.fitted) = (self.view.zoomed(zoom.clamp(ZOOMS.0, ZOOMS.1), pivot), None);
    }

    /// Goes to the next of ... 50%, 75%, 100%, 150%, 200%, 300% ..., inwards or outwards.
    pub(crate) fn step_zoom(&mut self, inwards: bool, pivot: ScreenPoint) {
        let zoom = self.view.zoom();
        let power = zoom.log2().floor().exp2();
        let mut steps = [0.75, 1., 1.5, 2., 3.].map(|step| step * power).into_iter();
        let next =
            if inwards { steps.find(|&step| step > zoom * 1.01) } else { steps.rfind(|&step| step < zoom * 0.99) };
        self.zoom_to(next.unwrap_or(zoom), pivot);
    }

    pub(crate) fn center(&self) -> ScreenPoint {
        ScreenPoint::new(f64::from(self.view.size.width / 2), f64::from(self.view.size.height / 2))
    }
}

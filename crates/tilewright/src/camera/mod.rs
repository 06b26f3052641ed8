//! A view that moves as a game wants, and stays on the map.

mod glide;

use kurbo::{Point, Rect, Size, Vec2};

pub use glide::Easing;
use glide::Glide;

use crate::{CellRect, Extent, Grid, LayerKey, Map, ScreenPoint, View, Wrap};

/// The zooms that a camera keeps within.
const ZOOMS: (f64, f64) = (1e-9, 1e4);

/// A [`View`] that jumps, glides, follows and zooms.
///
/// ```
/// # use tilewright::{Camera, Map, Orientation, Point};
/// let map = Map::new(Orientation::Orthogonal, (50, 50), (40, 40));
/// let mut camera = Camera::new((800, 600)).bounded_by(&map);
/// camera.jump_to_center((100.0, 1000.0));
/// assert_eq!(camera.view().origin, Point::new(0.0, 700.0)); // It stops at the left edge.
///
/// camera.follow((900.0, 1000.0), 1.0 / 60.0); // Each frame.
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// How it glides and follows. A glide that is under way keeps the easing that it began with.
    pub easing: Easing,
    /// A box in the middle of the screen, in its pixels, within which a followed target moves freely.
    pub dead_zone: Size,
    view: View,
    glide: Option<Glide>,
    /// The map's grid and its box, if there is a map with edges.
    limits: Option<(Grid, Rect)>,
}

impl Camera {
    /// A camera at 100%, with the world's origin at the top left of a screen of that many pixels.
    pub fn new(screen: impl Into<Extent>) -> Self {
        Self {
            easing: Easing::Quick,
            dead_zone: Size::ZERO,
            view: View::new(Point::ZERO, screen),
            glide: None,
            limits: None,
        }
    }

    /// The same camera at `zoom`, where 1 is 100%.
    pub fn zoomed(mut self, zoom: f64) -> Self {
        self.zoom_about(zoom, self.to_screen(self.center()));
        self
    }

    /// The same camera kept on `map`; see [`bound_by`](Self::bound_by).
    pub fn bounded_by(mut self, map: &Map) -> Self {
        self.bound_by(map);
        self
    }

    /// Keeps the view inside `map` on each axis that is finite and does not wrap, and centres a map that is smaller.
    ///
    /// It is cheap, so call it again whenever the map may have changed shape.
    pub fn bound_by(&mut self, map: &Map) {
        let limits = (!map.is_infinite()).then(|| (map.grid(), map.bounds()));
        if std::mem::replace(&mut self.limits, limits) != limits {
            self.reframe(self.view);
        }
    }

    /// What it shows now, for drawing and picking.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The point of the world in the middle of the screen. Past a seam it goes on growing, so that parallax never jumps.
    pub fn center(&self) -> Point {
        self.view.area().center()
    }

    /// Where the middle of the screen is heading.
    pub fn target(&self) -> Point {
        self.glide.map_or(self.center(), |glide| glide.to)
    }

    /// Whether a glide is under way.
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Changes the size of the screen, about its middle.
    pub fn resize(&mut self, screen: impl Into<Extent>) {
        let size = screen.into();
        if size != self.view.size {
            self.reframe(View { size, ..self.view }.centered_on(self.center()));
        }
    }

    /// Sets the zoom, where 1 is 100%, and keeps what is at `pivot` there as far as the map's edges allow.
    pub fn zoom_about(&mut self, zoom: f64, pivot: ScreenPoint) {
        if zoom > 0. {
            self.reframe(self.view.zoomed(zoom.clamp(ZOOMS.0, ZOOMS.1), pivot));
        }
    }

    /// Puts `point` at the top left of the screen at once.
    pub fn jump_to_corner(&mut self, point: impl Into<Point>) {
        self.jump_to_center(point.into() + self.half_view());
    }

    /// Puts `point` in the middle of the screen at once.
    pub fn jump_to_center(&mut self, point: impl Into<Point>) {
        (self.view, self.glide) = (self.view.centered_on(self.confine(point.into())), None);
    }

    /// Begins a glide that ends with `point` at the top left of the screen.
    pub fn glide_to_corner(&mut self, point: impl Into<Point>) {
        self.glide_to_center(point.into() + self.half_view());
    }

    /// Begins a glide, by the short way, that ends with `point` in the middle of the screen.
    pub fn glide_to_center(&mut self, point: impl Into<Point>) {
        let to = self.confine(self.nearest(point.into()));
        if to.distance(self.target()) > 1e-9 {
            self.glide = Some(Glide::new(self.center(), to, self.easing));
        }
    }

    /// Lets `seconds` pass. A glide takes the same path at the same times however the time is divided.
    pub fn update(&mut self, seconds: f64) {
        if let Some(glide) = &mut self.glide {
            let (center, has_arrived) = glide.advance(seconds.max(0.));
            self.view = self.view.centered_on(center);
            self.glide = self.glide.filter(|_| !has_arrived);
        }
    }

    /// Glides for `seconds` towards where `target` is just within the dead zone. Call it each frame in place of `update`.
    pub fn follow(&mut self, target: impl Into<Point>, seconds: f64) {
        let (target, heading) = (self.nearest(target.into()), self.target());
        let free = self.dead_zone.to_vec2() / (2. * self.view.zoom());
        let toward = |now: f64, target: f64, free: f64| now.max(target - free).min(target + free);
        self.glide_to_center((toward(heading.x, target.x, free.x), toward(heading.y, target.y, free.y)));
        self.update(seconds);
    }

    /// The point of the world at `point`. On a wrapped map it may be in a copy; see [`Grid::normalize_point`].
    pub fn to_world(&self, point: ScreenPoint) -> Point {
        self.view.to_world(point)
    }

    /// Where a point of the world shows. On a wrapped map, that is its copy nearest to the middle.
    pub fn to_screen(&self, point: impl Into<Point>) -> ScreenPoint {
        self.view.to_screen(self.nearest(point.into()))
    }

    /// The view as a layer sees it, with its offset and parallax taken out, for converting positions on that layer.
    pub fn on_layer(&self, map: &Map, layer: impl LayerKey) -> Option<Self> {
        let (offset, parallax) = map.placement(layer)?;
        let origin = self.view.origin - offset - self.view.parallax_shift(parallax, map.parallax_origin);
        Some(Self { view: View { origin, ..self.view }, glide: None, ..self.clone() })
    }

    /// The box around the cells of `grid` that show, and how far into its first cell the view begins, in the world's pixels.
    ///
    /// Nothing in it is beyond an edge. Across a seam its cells are copies, for [`Grid::normalize`]. A [`Scene`](crate::Scene)
    /// also draws the tall tiles that lean in from outside it.
    pub fn cells_in_view(&self, grid: &Grid) -> (CellRect, Vec2) {
        let area = self.view.area();
        // A cell that only touches the view is not in it.
        let cells = grid.cells_reaching(area, grid.cell_box().inset(-1e-3)).intersect(grid.unrolled());
        (cells, area.origin() - grid.bounds(cells.min.into()).origin())
    }

    fn half_view(&self) -> Vec2 {
        self.view.area().size().to_vec2() / 2.
    }

    fn nearest(&self, point: Point) -> Point {
        self.limits.map_or(point, |(grid, _)| grid.nearest_copy(point, self.center()))
    }

    fn reframe(&mut self, view: View) {
        let heading = self.glide.map(|glide| glide.to);
        self.view = view;
        self.jump_to_center(self.center());
        heading.into_iter().for_each(|point| self.glide_to_center(point));
    }

    /// The nearest centre to `center` that the map allows.
    fn confine(&self, center: Point) -> Point {
        let center = if center.is_finite() { center } else { self.center() };
        let Some((grid, bounds)) = self.limits else { return center };
        let keep = |at: f64, min: f64, max: f64, half: f64| {
            if max - min <= 2. * half { min.midpoint(max) } else { at.clamp(min + half, max - half) }
        };
        let (wrap, size, half) = (grid.wrap(), grid.area().max, self.half_view());
        if wrap == Wrap::NONE {
            return Point::new(
                keep(center.x, bounds.x0, bounds.x1, half.x),
                keep(center.y, bounds.y0, bounds.y1, half.y),
            );
        }
        let Some(period) = grid.band_period() else { return center };
        // The map is an endless band, so only the distance across it is limited.
        let across = period.normalize().turn_90();
        let rim = |line: i32| [0, 1, line - 2, line - 1].map(|index| index.clamp(0, (line - 1).max(0)));
        let corners =
            rim(size.x).into_iter().flat_map(|x| rim(size.y).map(|y| (x, y))).flat_map(|cell| grid.outline(cell));
        let (min, max) = corners
            .map(|corner| across.dot(corner.to_vec2()))
            .fold((f64::MAX, f64::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let at = across.dot(center.to_vec2());
        // A slanting edge must cut a corner of the view, or what stands beside it could be out of sight.
        let to_rim = (half.x / across.x).abs().min((half.y / across.y).abs());
        center + across * (keep(at, min, max, to_rim) - at)
    }
}

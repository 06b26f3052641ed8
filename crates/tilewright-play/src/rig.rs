//! How the camera is set up and moved in each mode.

use tilewright::{Camera, Extent, Point, ScreenPoint, Size, Vec2, View};

use crate::clock::STEP;
use crate::level::Level;
use crate::{Input, Mode};

/// About how many cells show from top to bottom.
const ROWS: f64 = 16.;
/// In the world's pixels, about the least and the most that do, whatever the size of the cells.
const HEIGHTS: (f64, f64) = (240., 720.);
/// In a tour, the share of the screen that the keys cross in a second.
const PANNING: f64 = 0.9;

pub(crate) struct Rig {
    pub(crate) camera: Camera,
    /// The middle of the view a step ago.
    before: Point,
    /// What the player has multiplied the zoom by.
    pub(crate) magnification: f64,
}

impl Rig {
    pub(crate) fn new(screen: Extent) -> Self {
        Self { camera: Camera::new(screen), before: Point::ZERO, magnification: 1. }
    }

    /// Frames `level` anew on that screen, and jumps to `center`.
    pub(crate) fn cut_to(&mut self, level: &Level, screen: Extent, center: Point) {
        let whole = level.court.as_ref().map_or(level.map.bounds(), |court| court.area.inflate(4., 4.));
        let fitting = View::fitting(whole, screen).zoom();
        let usual = f64::from(screen.height.max(1))
            / (ROWS * level.unit).clamp(HEIGHTS.0, HEIGHTS.1.max(ROWS / 2. * level.unit));
        // At a whole zoom every pixel of the art is the same size.
        let zoom = match level.court {
            Some(_) if fitting.floor() >= 0.8 * fitting => fitting.floor(),
            Some(_) => fitting,
            None if usual < 0.6 => usual,
            None if level.map.is_infinite() => (usual + 0.15).round(),
            None => (usual + 0.15).round().max(fitting.floor()),
        };
        self.camera = Camera::new(screen);
        self.camera.zoom_about(zoom * self.magnification, ScreenPoint::default());
        if level.court.is_none() {
            self.camera.bound_by(&level.map);
        }
        let free = match level.mode {
            Mode::Platformer => Size::new(2., 4.),
            Mode::Click => Size::new(5., 4.),
            _ => Size::new(1.5, 1.5),
        };
        self.camera.dead_zone = free * (level.unit * zoom);
        self.camera.jump_to_center(if level.court.is_some() { whole.center() } else { center });
        self.before = self.camera.center();
    }

    pub(crate) fn step(&mut self, level: &Level, hero: Point, input: Input) {
        self.before = self.camera.center();
        match level.mode {
            Mode::Bricks => {}
            Mode::Tour => {
                let pan = input.heading() * PANNING * self.camera.view().area().height() * STEP;
                if let Some(target) = input.click.or((pan != Vec2::ZERO).then(|| self.camera.target() + pan)) {
                    self.camera.glide_to_center(target);
                }
                self.camera.update(STEP);
            }
            _ => self.camera.follow(hero, STEP),
        }
    }

    /// The view `share` of the way through the last step. It lies on whole pixels, so that still art does not shimmer.
    pub(crate) fn view(&self, share: f64) -> View {
        let view = self.camera.view().centered_on(self.before.lerp(self.camera.center(), share));
        View { origin: ((view.origin.to_vec2() * view.zoom()).round() / view.zoom()).to_point(), ..view }
    }
}

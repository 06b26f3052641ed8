//! One body against one convex piece of an obstacle.
//!
//! The piece is grown by the body, which leaves a point to be moved along a line. A move *meets* a piece only if it would
//! go more than [`SKIN`] into it, but then ends exactly at its surface. So a body that rests on one tile and slides onto
//! the next merely grazes that one's corner, and does not snag.

use kurbo::{Point, Rect, Vec2};

use super::body::{Body, Form};

/// In pixels. It is far above the rounding of positions within a billion pixels of the origin.
pub(super) const SKIN: f64 = 1e-6;

/// A convex polygon, or a line segment.
#[derive(Clone, Debug)]
pub(super) struct Convex {
    pub(super) bounds: Rect,
    /// For a side of a larger polygon, the way out of that; otherwise zero.
    pub(super) facing: Vec2,
    /// Clockwise on screen.
    pub(super) corners: Vec<Point>,
    /// The outward normal, and the distance along it, of each side that is neither level nor upright.
    slants: Vec<(Vec2, f64)>,
}

/// Where a move meets a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    /// The share of the move that is free.
    pub(super) time: f64,
    /// Where the middle of the body is then.
    pub(super) end: Point,
    pub(super) normal: Vec2,
    /// Where it is corner against corner, the normal of the other side that ends there.
    pub(super) other_normal: Option<Vec2>,
    /// How far within the piece the body began, or 0.
    pub(super) depth: f64,
}

impl Convex {
    /// `corners` go round either way.
    pub(super) fn new(mut corners: Vec<Point>) -> Self {
        if !is_clockwise(&corners) {
            corners.reverse();
        }
        let bounds =
            corners.iter().fold(Rect::from_points(corners[0], corners[0]), |bounds, &corner| bounds.union_pt(corner));
        let slanted = sides(&corners).filter(|(a, b)| a.x != b.x && a.y != b.y);
        let slants = slanted.map(|(a, b)| (outward(a, b), outward(a, b).dot(a.to_vec2()))).collect();
        Self { bounds, facing: Vec2::ZERO, corners, slants }
    }

    /// Whether one of its sides, or of the box around it, faces that way.
    pub(super) fn has_side(&self, normal: Vec2) -> bool {
        self.planes(Vec2::ZERO).any(|(own, _)| own.dot(normal) > 1. - SKIN)
    }

    /// How far `body` is within it; negative if it is apart.
    pub(super) fn depth(&self, body: &Body) -> f64 {
        match body.form {
            Form::Box(half) => {
                self.planes(half).map(|(normal, at)| at - normal.dot(body.center.to_vec2())).fold(f64::MAX, f64::min)
            }
            Form::Circle(radius) => radius - self.way_out(body.center).1,
        }
    }

    #[inline]
    pub(super) fn sweep(&self, body: &Body, motion: Vec2) -> Option<Impact> {
        match body.form {
            Form::Box(half) => self.sweep_box(body.center, half, motion),
            Form::Circle(radius) => self.sweep_circle(body.center, radius, motion),
        }
    }

    /// The sides of the piece as grown by a box.
    #[inline]
    fn planes(&self, half: Vec2) -> impl Iterator<Item = (Vec2, f64)> {
        let Rect { x0, y0, x1, y1 } = self.bounds;
        let upright =
            [((0., -1.), half.y - y0), ((0., 1.), y1 + half.y), ((-1., 0.), half.x - x0), ((1., 0.), x1 + half.x)];
        let slants = self
            .slants
            .iter()
            .map(move |&(normal, at)| (normal, at + (normal.x * half.x).abs() + (normal.y * half.y).abs()));
        upright.into_iter().map(|(normal, at)| (normal.into(), at)).chain(slants)
    }

    /// Cyrus and Beck's clipping of a line.
    #[inline]
    fn sweep_box(&self, center: Point, half: Vec2, motion: Vec2) -> Option<Impact> {
        let (mut enters_deep, mut leaves_deep) = (0f64, 1f64);
        let (mut entry, mut runner_up, mut nearest) =
            ((f64::MIN, Vec2::ZERO, 0.), (f64::MIN, Vec2::ZERO, 0.), (f64::MIN, Vec2::ZERO));
        for (normal, at) in self.planes(half) {
            let (gap, closing) = (normal.dot(center.to_vec2()) - at, -normal.dot(motion));
            if gap + SKIN >= closing.max(0.) {
                return None;
            } else if closing < 0. {
                leaves_deep = leaves_deep.min((gap + SKIN) / closing);
            } else if gap > -2. * SKIN && closing > 0. {
                enters_deep = enters_deep.max((gap + SKIN) / closing);
                let time = (gap / closing).max(0.);
                if time > entry.0 {
                    runner_up = std::mem::replace(&mut entry, (time, normal, at));
                } else if time > runner_up.0 {
                    runner_up = (time, normal, at);
                }
            }
            nearest = if gap > nearest.0 { (gap, normal) } else { nearest };
        }
        if entry.0 < 0. {
            return already_inside(center, nearest.1, -nearest.0, motion);
        }
        let is_corner = (entry.0 - runner_up.0) * (motion.x.abs() + motion.y.abs()) <= 2. * SKIN;
        let other_normal = is_corner.then_some(runner_up.1);
        let (time, normal, at) = entry;
        // Against a level or upright side, rounding leaves no gap at all.
        let exactly = |moved: f64, normal: f64| if normal.abs() == 1. { at * normal } else { moved };
        let end =
            Point::new(exactly(center.x + motion.x * time, normal.x), exactly(center.y + motion.y * time, normal.y));
        (enters_deep < leaves_deep).then_some(Impact { time, end, normal, other_normal, depth: 0. })
    }

    fn sweep_circle(&self, center: Point, radius: f64, motion: Vec2) -> Option<Impact> {
        // Most pieces nearby are not even within the box around the move.
        if !Rect::from_points(center, center + motion).inflate(radius, radius).overlaps(self.bounds) {
            return None;
        }
        let (normal, distance) = self.way_out(center);
        if distance < radius - 2. * SKIN {
            return already_inside(center, normal, radius - distance, motion);
        }
        let impact =
            |(time, normal)| Impact { time, end: center + motion * time, normal, other_normal: None, depth: 0. };
        let touching = impact((0., normal));
        if distance <= radius - SKIN {
            return (motion.dot(normal) < -SKIN).then_some(touching);
        }
        // Until it is past that line, it cannot have met the piece.
        let time_to_line = (radius - distance) / motion.dot(normal);
        if distance + motion.dot(normal) >= radius - SKIN {
            return None;
        } else if distance >= radius && self.has_side_at(center + motion * time_to_line, normal) {
            return Some(impact((time_to_line, normal)));
        }
        let (too_late, _) = self.cast(center, radius - SKIN, motion)?;
        // From the very surface, rounding can hide the first meeting and leave a later one.
        let meeting = self.cast(center, radius, motion).filter(|&(time, _)| distance > radius && time <= too_late);
        Some(meeting.map_or(touching, impact))
    }

    /// Whether `point` lies straight out from a side that has that normal.
    fn has_side_at(&self, point: Point, normal: Vec2) -> bool {
        let along = |&corner: &Point| (point - corner).cross(normal);
        let is_beside = |(a, b): (Point, Point)| {
            along(&a) * along(&b) < 0. && (b - a).cross(normal) < 0. && (b - a).dot(normal).abs() < 1e-9
        };
        sides(&self.corners).any(is_beside)
    }

    /// When, from outside, a point first comes within `radius`, and the normal there.
    fn cast(&self, from: Point, radius: f64, motion: Vec2) -> Option<(f64, Vec2)> {
        let at_side = |(a, b): (Point, Point)| {
            let normal = outward(a, b);
            let time = (normal.dot(from - a) - radius) / -normal.dot(motion);
            let is_along = || (0. ..=a.distance_squared(b)).contains(&(from + motion * time - a).dot(b - a));
            (normal.dot(motion) < 0. && time >= 0. && is_along()).then_some((time, normal))
        };
        let at_corner = |&corner: &Point| {
            let (away, speed) = (from - corner, motion.length());
            let (ahead, aside) = (-away.dot(motion) / speed, away.cross(motion) / speed);
            let time = (ahead - (radius * radius - aside * aside).sqrt()) / speed;
            (time >= 0.).then(|| (time, (away + motion * time).normalize()))
        };
        let meetings = sides(&self.corners).filter_map(at_side).chain(self.corners.iter().filter_map(at_corner));
        meetings.filter(|(time, _)| *time <= 1.).reduce(|first, next| if next.0 < first.0 { next } else { first })
    }

    /// The direction straight away from the piece at `point`, and the distance, which is negative inside.
    fn way_out(&self, point: Point) -> (Vec2, f64) {
        let furthest = |a: (Vec2, f64), b: (Vec2, f64)| if b.1 > a.1 { b } else { a };
        let planes = self.planes(Vec2::ZERO).map(|(normal, at)| (normal, normal.dot(point.to_vec2()) - at));
        let by_planes = planes.fold((Vec2::ZERO, f64::MIN), furthest);
        let beyond = |(a, b): (Point, Point), c: Point| (point - b).dot(b - a) > 0. && (point - b).dot(b - c) > 0.;
        let mut corners = sides(&self.corners).zip(self.corners.iter().cycle().skip(2));
        let corner = corners.find(|&(side, &next)| by_planes.1 > 0. && beyond(side, next));
        corner.map_or(by_planes, |((_, corner), _)| ((point - corner).normalize(), point.distance(corner)))
    }
}

/// A body that begins inside may leave, but go no deeper.
fn already_inside(end: Point, way_out: Vec2, depth: f64, motion: Vec2) -> Option<Impact> {
    (motion.dot(way_out) < -SKIN).then_some(Impact { time: 0., end, normal: way_out, other_normal: None, depth })
}

pub(super) fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(super) fn is_clockwise(corners: &[Point]) -> bool {
    sides(corners).map(|(a, b)| (a - corners[0]).cross(b - corners[0])).sum::<f64>() >= 0.
}

pub(super) fn outward(from: Point, to: Point) -> Vec2 {
    Vec2::new(to.y - from.y, from.x - to.x).normalize()
}

//! Telling when a body enters and leaves areas.

use super::{Body, Collider, Obstacle, Response};

/// A body's passing into or out of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// It overlaps this now, and did not before.
    Enter(Obstacle),
    /// It overlapped this, and does not now.
    Leave(Obstacle),
}

/// Remembers which areas one body is in. The areas are whatever a [`Collider`] of their own calls solid.
///
/// ```
/// # use tilewright::{Body, Collider, Map, Object, Orientation, Shape, Trigger, Triggers};
/// # let mut map = Map::new(Orientation::Orthogonal, (16, 16), (8, 8));
/// # let layer = map.add_object_layer("Areas");
/// # map.add_object(layer, Object::new(Shape::Rectangle, (40.0, 0.0)).sized((4.0, 64.0)).named("Trap"));
/// let areas = Collider::new(&map, |_| false).with_objects(&map, |area| area.object.name == "Trap");
/// let mut triggers = Triggers::new();
/// triggers.update(&areas, Body::circle((10.0, 10.0), 2.0));
/// let events = triggers.update(&areas, Body::circle((90.0, 10.0), 2.0));
/// assert!(matches!(events[..], [Trigger::Enter(_), Trigger::Leave(_)])); // However fast it went.
/// ```
#[derive(Clone, Debug, Default)]
pub struct Triggers {
    last: Option<Body>,
    inside: Vec<Obstacle>,
}

impl Triggers {
    /// For a body that is in no area yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has happened since the last update, in order, taking the body to have come straight and by the short way.
    pub fn update(&mut self, areas: &Collider, body: Body) -> Vec<Trigger> {
        let from =
            self.last.replace(body).map_or(body.center, |last| areas.grid.nearest_copy(last.center, body.center));
        let (passed, now) =
            (areas.move_body(body.at(from), body.center - from, |_| Response::Cross).contacts, areas.overlaps(body));
        let mut events =
            Vec::from_iter(self.inside.iter().filter(|area| !now.contains(area)).map(|&area| Trigger::Leave(area)));
        let passed = Vec::from_iter(passed.into_iter().map(|(contact, _)| contact.obstacle));
        for &area in passed
            .iter()
            .chain(now.iter().filter(|area| !passed.contains(area)))
            .filter(|area| !self.inside.contains(area))
        {
            events.push(Trigger::Enter(area));
            events.extend((!now.contains(&area)).then_some(Trigger::Leave(area)));
        }
        self.inside = now;
        events
    }

    /// Has the next update skip what lies between, as after a door or a respawn.
    pub fn teleport(&mut self) {
        self.last = None;
    }

    /// The areas that the body was in at the last update.
    pub fn inside(&self) -> &[Obstacle] {
        &self.inside
    }
}

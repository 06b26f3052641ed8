//! Objects, as far as play needs to know them.

use std::path::PathBuf;

use tilewright::conventions::Role;
use tilewright::{LayerId, Object, ObjectId, ObjectRef, Point, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub(crate) object: Object,
    pub(crate) layer: LayerId,
    pub(crate) role: Option<Role>,
    pub(crate) spot: Spot,
    pub(crate) bounds: Rect,
    /// For a door, its map and its object.
    pub(crate) destination: Option<(Option<PathBuf>, Option<ObjectId>)>,
}

/// Where something stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    /// Seen from above.
    pub(crate) center: Point,
    /// Seen from the side.
    pub(crate) bottom: Point,
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self { center: point, bottom: point }
    }
}

impl Actor {
    pub(crate) fn of(found: ObjectRef) -> Self {
        let bounds = found.bounds();
        Self {
            object: found.object.clone(),
            layer: found.layer.id,
            role: found.role(),
            spot: Spot { center: found.spot(), bottom: Point::new(bounds.center().x, bounds.y1) },
            bounds,
            destination: found.destination().map(|to| (to.map.map(tilewright::locate), to.object)),
        }
    }

    pub(crate) fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }
}

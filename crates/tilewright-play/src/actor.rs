//! Objects, as far as play needs to know them.

use std::path::PathBuf;

use tilewright::conventions::Role;
use tilewright::scene::Layout;
use tilewright::{LayerId, Map, Object, ObjectId, ObjectRef, Point, Rect, Shape};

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
    pub(crate) fn of(map: &Map, layout: &Layout, found: ObjectRef) -> Self {
        let (object, offset) = (found.object, map.placement(found.layer.id).unwrap_or_default().0);
        let position = layout.grid().object_projection() * object.position;
        let bounds =
            if is_sizeless(object) { Rect::from_points(position, position) } else { layout.figure(object).bounds() };
        let center = if object.tile().is_some() { layout.foot(object) } else { bounds.center() };
        Self {
            object: object.clone(),
            layer: found.layer.id,
            role: found.role(),
            spot: Spot { center: center + offset, bottom: Point::new(bounds.center().x, bounds.y1) + offset },
            bounds: bounds + offset,
            destination: found.destination().map(|to| (to.map.map(tilewright::locate), to.object)),
        }
    }

    pub(crate) fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }
}

/// Whether it only marks a place.
pub(crate) fn is_sizeless(object: &Object) -> bool {
    match object.shape {
        Shape::Point => true,
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule => object.size.is_zero_area(),
        _ => false,
    }
}

//! Ready-made collision shapes. They are plain shapes, so any engine that reads Tiled's files gets them.

use tilewright::conventions::ONE_WAY;
use tilewright::{Affine, Grid, Object, Orientation, Point, Rect, Shape, TileInfo, Tileset};

/// What a click can make of a tile's collision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    /// No shapes.
    Clear,
    /// The whole tile, or on a grid that is not of rectangles, the cell that it stands on.
    Solid,
    /// Ground whose heights at the left and the right are those shares of the tile's.
    Slope(f64, f64),
    /// A ledge along the top, and the property `one-way`.
    OneWay,
}

impl Preset {
    /// Each with its name.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Solid, "Solid"),
        (Self::OneWay, "One-way"),
        (Self::Slope(0., 1.), "Slope up"),
        (Self::Slope(1., 0.), "Slope down"),
        (Self::Slope(0., 0.5), "Gentle slope up, low part"),
        (Self::Slope(0.5, 1.), "Gentle slope up, high part"),
        (Self::Slope(1., 0.5), "Gentle slope down, high part"),
        (Self::Slope(0.5, 0.), "Gentle slope down, low part"),
        (Self::Slope(0.5, 0.5), "Lower half"),
        (Self::Clear, "No collision"),
    ];

    /// Its corners in `tile`, clockwise.
    pub fn corners(self, tile: Rect) -> Vec<Point> {
        let band = |[left, right]: [f64; 2], bottom: f64| {
            let y = |share: f64| tile.y1 - share * tile.height();
            let mut corners = vec![(tile.x0, y(bottom)), (tile.x0, y(left)), (tile.x1, y(right)), (tile.x1, y(bottom))];
            corners.dedup();
            corners.into_iter().map(Point::from).collect()
        };
        match self {
            Self::Clear => Vec::new(),
            Self::Solid => band([1., 1.], 0.),
            Self::Slope(left, right) => band([left, right], 0.),
            Self::OneWay => band([1., 1.], 0.75),
        }
    }

    /// Replaces the shapes in `info`, which is of tile `id` of `tileset` and is used on `grid`.
    pub(crate) fn apply(self, info: &mut TileInfo, tileset: &Tileset, id: u32, grid: &Grid) {
        let tile = tileset.size_of(id).unwrap_or(tileset.tile_size).to_size().to_rect();
        let corners = match grid.orientation() {
            Orientation::Orthogonal => self.corners(tile),
            _ if self != Self::Solid => self.corners(tile),
            _ => grid
                .outline((0, 0))
                .map(|corner| Point::new(0., tile.y1) + (corner - grid.anchor((0, 0))) - tileset.tile_offset)
                .collect(),
        };
        info.set_collision_shapes(Vec::new());
        match self {
            Self::OneWay => info.properties.set(ONE_WAY, true),
            _ => _ = info.properties.remove(ONE_WAY),
        }
        if let Some(shape) = shape_through(corners, tileset.shape_projection(id).inverse()) {
            info.add_collision_shape(shape);
        }
    }
}

/// A rectangle if it is one, since more engines take those than polygons.
fn shape_through(corners: Vec<Point>, to_stored: Affine) -> Option<Object> {
    let corners = Vec::from_iter(
        corners
            .into_iter()
            .map(|corner| ((to_stored * corner).to_vec2() * 256.).round() / 256.)
            .map(|at| at.to_point()),
    );
    let first = *corners.first()?;
    let bounds = corners.iter().fold(Rect::from_points(first, first), |bounds, &corner| bounds.union_pt(corner));
    let is_a_corner = |at: &Point| [bounds.x0, bounds.x1].contains(&at.x) && [bounds.y0, bounds.y1].contains(&at.y);
    Some(match corners.len() == 4 && corners.iter().all(is_a_corner) {
        true => Object::new(Shape::Rectangle, bounds.origin()).sized(bounds.size()),
        false => {
            Object::new(Shape::Polygon(corners.iter().map(|&corner| (corner - first).to_point()).collect()), first)
        }
    })
}

//! Where the game of bricks is played, and what is a brick.

use rustc_hash::{FxHashMap, FxHashSet};
use tilewright::conventions::{HIT_POINTS, ONE_WAY, Role, SOLID};
use tilewright::{
    Collider, Content, LayerId, Map, Object, ObjectId, ObjectRef, Obstacle, Point, Rect, Shape, Size, Solid, TileRef,
    Value, Wrap,
};

use crate::actor::Actor;

/// The least room between the lowest brick and a paddle that is not placed, as a share of the width.
const RUN_OUT: f64 = 0.42;
/// Of a map with more cells a side than the first, only the second are played, or the ball could not be seen.
const LARGEST: (f64, f64) = (160., 48.);

pub(crate) struct Court {
    /// Between the walls.
    pub(crate) area: Rect,
    /// Where the paddle begins.
    pub(crate) paddle: Rect,
    /// The line that the paddle moves on.
    pub(crate) rail: Option<ObjectId>,
    pub(crate) bricks: FxHashMap<Obstacle, Brick>,
    /// Those that bricks can be in.
    layers: FxHashSet<LayerId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Brick {
    pub(crate) hit_points: u32,
    pub(crate) bounds: Rect,
    /// Whether it is a shape, which play must draw.
    pub(crate) is_bare: bool,
}

impl Court {
    /// Adds the court's walls to `map`. The court runs on below the map as far as the paddle needs.
    pub(crate) fn build(source: &Map, map: &mut Map, start: Option<&Actor>, layers: FxHashSet<LayerId>) -> Self {
        map.wrap = Wrap::NONE;
        let (whole, cell) = (source.bounds(), source.cell_size.to_size());
        let around = start.map_or(whole.center(), |start| start.spot.center - (0., cell.height * LARGEST.1 * 0.4));
        let is_vast = whole.width() > cell.width * LARGEST.0 || whole.height() > cell.height * LARGEST.0;
        let played = if is_vast { Rect::from_center_size(around, cell * LARGEST.1) } else { whole };
        let bricks = bricks_of(source, &layers, is_vast.then_some(played));
        let bounds = bricks.values().fold(played, |bounds, brick| bounds.union(brick.bounds));
        let lowest = bricks.values().map(|brick| brick.bounds.y1).fold(bounds.y0, f64::max);
        let size = Size::new((bounds.width() / 7.).round().max(4.), (cell.min_side() * 0.5).round().max(3.));
        let usual =
            Point::new(bounds.center().x, (bounds.y1 - cell.height).max(lowest + RUN_OUT * bounds.width()).round());
        let paddle = match start {
            Some(start) if start.object.tile().is_some() => start.bounds,
            _ => Rect::from_center_size(start.map_or(usual, |start| start.spot.center), size),
        };
        let area = Rect { y1: bounds.y1.max(paddle.y1 + 1.5 * cell.height), ..bounds };

        let (layer, to_stored) = (map.add_object_layer("Court"), map.grid().object_projection().inverse());
        let mut add_line = |corners: &[(f64, f64)], property| {
            let corners = corners.iter().map(|&corner| to_stored * Point::from(corner));
            let mut line = Object::new(Shape::Polyline(corners.collect()), Point::ZERO);
            line.visible = false;
            line.properties.set(property, true);
            map.add_object(layer, line)
        };
        let Rect { x0, y0, x1, y1 } = area;
        add_line(&[(x0, y1 + area.height()), (x0, y0), (x1, y0), (x1, y1 + area.height())], SOLID);
        let rail = add_line(&[(x0, paddle.y0), (x1, paddle.y0)], ONE_WAY);
        Self { area, paddle, rail, bricks, layers }
    }

    pub(crate) fn walls(&self, map: &Map) -> Collider {
        let whole = |has_shapes| if has_shapes { Solid::Shapes } else { Solid::Full };
        let (layers, bricks) = (self.layers.clone(), self.bricks.clone());
        let of_tiles = move |tile: &TileRef| match of_tile(tile) {
            Some(_) if layers.contains(&tile.layer.id) => whole(tile.has_shapes()),
            _ => tile.solid(),
        };
        Collider::new(map, of_tiles).with_objects(map, move |found| {
            let is_brick = bricks.contains_key(&Obstacle::Object { layer: found.layer.id, id: found.object.id });
            if is_brick { whole(found.has_shapes()) } else { found.solid() }
        })
    }
}

/// All of them, or those `within` an area.
fn bricks_of(map: &Map, layers: &FxHashSet<LayerId>, within: Option<Rect>) -> FxHashMap<Obstacle, Brick> {
    let objects = map
        .object_refs()
        .filter(|found| found.object.visible && layers.contains(&found.layer.id))
        .filter_map(|found| {
            let (hit_points, Actor { bounds, layer, object, .. }) = (of_object(&found)?, Actor::of(found));
            Some((
                Obstacle::Object { layer, id: object.id },
                Brick { hit_points, bounds, is_bare: object.tile().is_none() },
            ))
        });
    let has_tiles = map.any_tile_has(HIT_POINTS);
    let layers = map
        .all_layers()
        .filter(|layer| has_tiles && layers.contains(&layer.id))
        .filter_map(|layer| Some((layer, layer.tiles()?)));
    let tiles = layers.flat_map(|(layer, tiles)| {
        let grid = map.grid_of(tiles).translate(map.placement(layer.id).unwrap_or_default().0);
        let cells = within.map_or(tiles.area(), |area| grid.cells_around(area));
        tiles.cells().iter_in(cells).filter_map(move |(cell, tile)| {
            let tile = tile?;
            let hit_points = of_tile(&map.tile_ref(layer, tile))?;
            Some((
                Obstacle::Tile { layer: layer.id, cell, tile },
                Brick { hit_points, bounds: grid.bounds(cell.into()), is_bare: false },
            ))
        })
    });
    objects
        .chain(tiles)
        .filter(|(_, brick)| brick.bounds.is_finite() && within.is_none_or(|area| area.contains_rect(brick.bounds)))
        .collect()
}

fn of_tile(tile: &TileRef) -> Option<u32> {
    hit_points(tile.property(HIT_POINTS)?)
}

/// A piece on a board is a brick of one hit point, unless it is something else.
fn of_object(object: &ObjectRef) -> Option<u32> {
    let is_piece = matches!(&object.layer.content, Content::Objects(layer) if layer.one_per_cell);
    let usual = (is_piece && object.role().is_none() && !object.is(SOLID)).then_some(1);
    object.property(HIT_POINTS).map_or(usual, hit_points).filter(|_| object.role() != Some(Role::Start))
}

fn hit_points(value: &Value) -> Option<u32> {
    Some(value.to_number()?.ceil() as u32).filter(|&points| points > 0)
}

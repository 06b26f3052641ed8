//! What is under a point of the screen.

use std::time::Duration;

use kurbo::{Point, Rect, Vec2};

use crate::scene::{Figure, Quad, SceneContent, SceneLayer};
use crate::{
    Cell, DrawOrder, LayerId, Map, Object, ObjectLayer, Occupant, Scene, ScreenPoint, Shape, Tile, TileLayer, View,
};

/// How near a line must be to be picked, in the screen's pixels.
const LINE_REACH: f64 = 4.;

/// What is under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick<'a> {
    /// The cell of the map's grid there, normalised, whatever is or is not in it; `None` beyond an edge.
    pub cell: Option<Cell>,
    /// The topmost thing there that the filter takes.
    pub hit: Option<Hit<'a>>,
}

/// A tile or an object, and its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<'a> {
    /// The layer that it is in.
    pub layer: LayerId,
    /// What it is.
    pub thing: Thing<'a>,
}

/// What can be picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing<'a> {
    /// A tile of a tile layer.
    Tile(Occupant),
    /// An object.
    Object(&'a Object),
}

impl Hit<'_> {
    /// Its tile, if it is one or is a tile object.
    pub fn tile(&self) -> Option<Tile> {
        match self.thing {
            Thing::Tile(occupant) => Some(occupant.tile),
            Thing::Object(object) => object.tile(),
        }
    }
}

/// Finds what is under points of a view, through offsets, parallax and seams. Hidden things are not found.
///
/// ```
/// # use tilewright::{Cell, Map, Orientation, ScreenPoint, Tileset, View};
/// # let mut map = Map::new(Orientation::Orthogonal, (50, 50), (4, 4));
/// # let water = map.tilesets.add(Tileset::default()).tile(0);
/// # map.add_tile_layer("Ground").set((1, 0), water);
/// # let view = View::new((0.0, 0.0), (200, 200));
/// let pick = map.picker(&view).pick_where(ScreenPoint::new(75.0, 20.0), |hit| hit.tile() != Some(water));
/// assert_eq!((pick.cell, pick.hit), (Some(Cell::new(1, 0)), None));
/// ```
#[derive(Clone, Copy)]
pub struct Picker<'a> {
    map: &'a Map,
    view: View,
    /// The moment whose pixels count, if any do.
    by_pixel: Option<Duration>,
}

impl Map {
    /// The cell and the topmost tile or object at a point of `view`. For more choices, see [`picker`](Self::picker).
    pub fn pick(&self, view: &View, point: ScreenPoint) -> Pick<'_> {
        self.picker(view).pick_where(point, |_| true)
    }

    /// A picker that finds a tile by the cells that it takes up, and an object by its outline.
    pub fn picker(&self, view: &View) -> Picker<'_> {
        Picker { map: self, view: *view, by_pixel: None }
    }
}

impl<'a> Picker<'a> {
    /// Finds tiles and tile objects by their pixels that are at least half solid, `time` into their animations.
    pub fn by_pixel(self, time: Duration) -> Self {
        Self { by_pixel: Some(time), ..self }
    }

    /// The cell at `point`, and the topmost thing there that `filter` takes. What it refuses is looked through.
    pub fn pick_where(&self, point: ScreenPoint, filter: impl FnMut(&Hit<'a>) -> bool) -> Pick<'a> {
        let grid = self.map.grid();
        Pick { cell: grid.normalize(grid.cell_at(self.view.to_world(point))), hit: self.hits(point).find(filter) }
    }

    /// Everything at `point`, from the top down.
    pub fn hits(&self, point: ScreenPoint) -> impl Iterator<Item = Hit<'a>> + use<'a> {
        let picker = *self;
        Scene::new(self.map, self.by_pixel.unwrap_or_default()).layers.into_iter().rev().flat_map(move |layer| {
            let at = picker.view.to_world(point) - layer.offset - layer.parallax_shift(&picker.view);
            let things = match &layer.content {
                SceneContent::Tiles(tiles) => picker.tiles_at(&layer, tiles, at),
                SceneContent::Objects(shown) => picker.objects_at(&layer, shown, at),
                SceneContent::Image(_) => Vec::new(),
            };
            things.into_iter().rev().map(move |thing| Hit { layer: layer.id, thing })
        })
    }

    /// From back to front.
    fn tiles_at(&self, layer: &SceneLayer, tiles: &TileLayer, at: Point) -> Vec<Thing<'a>> {
        let (grid, tilesets) = (layer.layout.grid(), &self.map.tilesets);
        if self.by_pixel.is_none() {
            let occupants = grid
                .normalize(grid.cell_at(at))
                .into_iter()
                .flat_map(|cell| tilesets.occupants(tiles, grid, cell.into()));
            return occupants.map(Thing::Tile).collect();
        }
        let mut found = Vec::new();
        layer.layout.visit_tiles(tiles, Rect::from_points(at, at), |anchor, tile| {
            if self.covers(&layer.layout.cell_quad(tile), at - anchor.to_vec2()) {
                let home = grid.fold(grid.cell_at(anchor + grid.center_from_anchor()));
                found.push(Thing::Tile(Occupant { tile, home, cells: tilesets.footprint(tile, home, grid) }));
            }
        });
        found
    }

    /// From back to front.
    fn objects_at(&self, layer: &SceneLayer, shown: &ObjectLayer, at: Point) -> Vec<Thing<'a>> {
        let (grid, reach) = (layer.layout.grid(), LINE_REACH / self.view.zoom());
        let (projection, wraps) = (grid.object_projection(), grid.wrap() != crate::Wrap::NONE);
        let [a, b, c, d, ..] = projection.as_coeffs();
        let stretch = a.abs() + b.abs() + c.abs() + d.abs();
        let is_hit = |object: &&Object| {
            let position = projection * object.position;
            // Boxes are the many, and most are told to be too far by their size alone.
            let is_box = matches!(object.shape, Shape::Rectangle | Shape::Ellipse | Shape::Capsule)
                && !object.size.is_zero_area();
            if is_box
                && !wraps
                && position.distance_squared(at) > (object.size.to_vec2().length() * stretch + reach).powi(2)
            {
                return false;
            }
            let figure = layer.layout.figure(object);
            let mut copies = grid.copies(figure.bounds().inflate(reach, reach), Rect::from_points(at, at));
            copies.any(|copy| self.touches(&figure, at - copy, reach))
        };
        let stored =
            self.map.all_layers().filter_map(|layer| layer.objects()).find(|objects| objects.shares(&shown.objects));
        let mut found: Vec<_> = stored
            .into_iter()
            .flat_map(|objects| objects.iter())
            .filter(|object| object.visible)
            .filter(is_hit)
            .collect();
        if shown.draw_order == DrawOrder::TopDown {
            found.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        found.into_iter().map(Thing::Object).collect()
    }

    fn touches(&self, figure: &Figure, at: Point, reach: f64) -> bool {
        if let Figure::Tile(_, quad) = figure { self.covers(quad, at) } else { figure.touches(at, reach) }
    }

    fn covers(&self, quad: &Quad, at: Point) -> bool {
        let Vec2 { x, y } = (quad.transform.inverse() * at).to_vec2();
        let is_solid = |art: crate::Art| art.rows().nth(y as usize).is_some_and(|row| row[x as usize][3] >= 128);
        quad.size.to_size().to_rect().contains((x, y)) && (self.by_pixel.is_none() || quad.art.is_none_or(is_solid))
    }
}

//! Redoing a layer that has its own cell size on the map's grid.

use std::time::Duration;

use indexmap::IndexMap;
use kurbo::{Affine, Point, Size, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scene::{Figure, Layout};
use crate::{
    Cell, CellMap, Content, DrawOrder, Flips, Layer, Map, Object, ObjectLayer, RenderSize, Shape, Tile, TileLayer,
};

/// With more offsets than this, the tiles become objects.
const MOST_LAYERS: usize = 64;

pub(super) fn cell_sizes(map: &mut Map) {
    let mut source = Map { wrap: crate::Wrap::NONE, ..map.clone() };
    // Tiles are placed as they are, not as their animations begin.
    for (id, _) in
        map.tilesets.iter().filter(|(_, tileset)| tileset.tiles.values().any(|info| !info.animation.is_empty()))
    {
        source
            .tilesets
            .get_mut(id)
            .into_iter()
            .flat_map(|it| it.tiles.values_mut())
            .for_each(|info| info.animation.clear());
    }
    map.visit_layers_mut(|layer| layer.ruled.take_if(|_| layer_has_own_cells(&layer.content)).map_or((), drop));
    for (layer, tiles) in
        source.all_layers().filter_map(|layer| Some((layer, layer.tiles().filter(|tiles| tiles.cell_size.is_some())?)))
    {
        let layout = Layout::new(&source, source.grid_of(tiles), Duration::ZERO);
        let (content, offset) = match as_layers(&source, &layout, tiles) {
            Some(mut parts) if parts.len() == 1 => {
                parts.pop().map(|(tiles, offset)| (Content::Tiles(tiles), offset)).expect("there is one")
            }
            Some(parts) => {
                let part = |(tiles, offset)| {
                    let id = crate::LayerId(crate::model::take_id(&mut map.next_layer_id));
                    Layer { id, offset, blend: layer.blend, ..Layer::new(&layer.name, Content::Tiles(tiles)) }
                };
                (Content::Group(parts.into_iter().map(part).collect()), Vec2::ZERO)
            }
            None => {
                let objects = map.number_objects(as_objects(&source, &layout, tiles)).into_iter().collect();
                (
                    Content::Objects(ObjectLayer { objects, draw_order: DrawOrder::Index, ..ObjectLayer::default() }),
                    Vec2::ZERO,
                )
            }
        };
        if let Some(baked) = map.layer_mut(layer.id) {
            // It is another kind of thing now, so none of its old text serves.
            (baked.content, baked.offset, baked.origin) = (content, layer.offset + offset, Default::default());
        }
    }
}

fn layer_has_own_cells(content: &Content) -> bool {
    matches!(content, Content::Group(layers) if layers.iter().filter_map(Layer::tiles).any(|tiles| tiles.cell_size.is_some()))
}

/// A layer for each offset from the map's cells; `None` if there are too many, or if the order or size of the tiles would change.
fn as_layers(map: &Map, layout: &Layout, tiles: &TileLayer) -> Option<Vec<(TileLayer, Vec2)>> {
    let (own, grid) = (layout.grid(), map.grid());
    let keeps_to_cell = |tile: Tile| {
        map.tilesets.get(tile.tileset()).is_none_or(|tileset| tileset.render_size == RenderSize::Tile)
            && own.cell_box().contains_rect(layout.cell_quad(tile).bounds())
    };
    FxHashSet::from_iter(tiles.cells.values().flatten()).into_iter().all(keeps_to_cell).then_some(())?;
    let mut parts = IndexMap::<_, Vec<_>>::new();
    for (cell, tile) in tiles.iter() {
        let place = grid.area().nearest(grid.cell_at(own.anchor(cell) + grid.center_from_anchor()));
        let Vec2 { x, y } = own.anchor(cell) - grid.anchor(place);
        parts.entry([y, x].map(|offset| (offset * 2.) as i64)).or_default().push((place, Some(tile)));
        (parts.len() <= MOST_LAYERS).then_some(())?;
    }
    parts.sort_unstable_keys();
    let blank = TileLayer::new((!map.is_infinite()).then_some(map.size()), tiles.encoding());
    let layer = |([y, x], cells): ([i64; 2], Vec<(Cell, _)>)| {
        (TileLayer { cells: CellMap::from_iter(cells), ..blank.clone() }, Vec2::new(x as f64, y as f64) / 2.)
    };
    Some(parts.into_iter().map(layer).collect())
}

/// In the order that they are painted.
fn as_objects(map: &Map, layout: &Layout, tiles: &TileLayer) -> Vec<Object> {
    let (of_objects, mut models, mut objects) = (map.layout(), FxHashMap::default(), Vec::new());
    let motion = |motion| of_objects.grid().object_motion(motion);
    layout.visit_tiles(tiles, layout.art_bounds(tiles.cells.bounds()), |anchor, tile| {
        let (model, to_anchor) = &*models.entry(tile).or_insert_with(|| object_like(tile, layout, &of_objects));
        objects.push(Object { position: motion(anchor.to_vec2() + *to_anchor).to_point(), ..model.clone() });
    });
    objects
}

/// An object at the origin that is drawn as `tile` is in a cell, and how far it must move for that cell's anchor to be 0,0.
///
/// An object cannot be transposed, so it is the turn and the mirroring that come to the same.
fn object_like(tile: Tile, of_cells: &Layout, of_objects: &Layout) -> (Object, Vec2) {
    let quad = of_cells.cell_quad(tile);
    let [a, b, c, d, ..] = quad.transform.as_coeffs();
    let size = Size::new(f64::from(quad.size.width) * a.hypot(b), f64::from(quad.size.height) * c.hypot(d));
    let flips = if quad.transform.determinant() < 0. { Flips::HORIZONTAL } else { Flips::NONE };
    let mut object = Object::new(Shape::Tile(tile.with_flips(flips)), Point::ZERO).sized(size);
    object.rotation = (-c).atan2(d).to_degrees().round() + 0.;
    let drawn = if let Figure::Tile(_, own) = of_objects.figure(&object) { own.transform } else { Affine::IDENTITY };
    (object, quad.transform.translation() - drawn.translation())
}

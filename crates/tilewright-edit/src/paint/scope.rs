//! What a selection holds: the tiles and objects of some layers, in some cells.

use std::collections::HashSet;

use tilewright::scene::Layout;
use tilewright::{Cell, CellRect, Grid, Layer, LayerId, Map, Object, ObjectId, Point, Region, Shape, SharedList, Vec2};

use super::stencil::{Stencil, filled_in, grid_of, reroute};

/// The layers that a selection takes in.
pub(crate) struct Scope {
    /// From bottom to top.
    pub(crate) layers: Vec<LayerId>,
    /// The grid that cells are counted in.
    pub(crate) grid: Grid,
    /// How far the layer with that grid is moved.
    pub(crate) offset: Vec2,
}

impl Scope {
    /// The objects of a layer whose middles are in `cells`, each with how far away the copy of it is that is there.
    pub(super) fn objects_in<'a>(&self, map: &'a Map, layer: LayerId, cells: &Region) -> Vec<(&'a Object, Vec2)> {
        let Some(objects) = map.layer(layer).and_then(Layer::objects) else { return Vec::new() };
        let (layout, pieces) = (map.layout(), Vec::from_iter(cells.pieces(&self.grid)));
        let offset = map.placement(layer).map_or(Vec2::ZERO, |(offset, _)| offset) - self.offset;
        let place = |object: &'a Object| {
            let cell = self.grid.cell_at(middle(&layout, object) + offset);
            let own = self.grid.normalize(cell)?;
            let (_, away) = pieces.iter().find(|(piece, _)| piece.contains(own))?;
            Some((object, self.grid.center(own + *away) - self.grid.center(cell)))
        };
        objects.iter().filter_map(place).collect()
    }

    pub(crate) fn object_ids(&self, map: &Map, layer: LayerId, cells: &Region) -> HashSet<ObjectId> {
        self.objects_in(map, layer, cells).iter().map(|(object, _)| object.id).collect()
    }

    /// Carries all that the layers hold, as the first of `way` is to the second.
    pub(crate) fn carry_all(&self, map: &mut Map, way: [Cell; 2]) {
        let (stencil, layout) =
            (Stencil { grid: self.grid, selection: None, window: CellRect::EVERYWHERE }, map.layout());
        let motion = self.grid.center(way[1]) - self.grid.center(way[0]);
        for &layer in &self.layers {
            if let Some(source) = map.tiles(layer).map(|tiles| tiles.cells().clone()) {
                map.tiles_mut(layer).into_iter().for_each(|tiles| tiles.set_cells(Default::default()));
                let way = reroute(way, &self.grid, &grid_of(map, layer));
                stencil.carry(map, layer, &source, &source.select(CellRect::EVERYWHERE, |_| true), way);
            }
            objects_of(map, layer)
                .into_iter()
                .flat_map(SharedList::iter_mut)
                .for_each(|object| *object = moved(&layout, object, motion));
        }
    }

    /// Takes out all that is in `cells`.
    pub(crate) fn clear(&self, map: &mut Map, cells: &Region) {
        for &layer in &self.layers {
            // Any cell of a large tile takes it out.
            let is_alike = grid_of(map, layer).cell_size() == self.grid.cell_size();
            map.fill_region(
                layer,
                &if is_alike { cells.clone() } else { filled_in(map, layer, cells, &self.grid) },
                None,
            );
            let ids = self.object_ids(map, layer, cells);
            objects_of(map, layer).into_iter().for_each(|objects| objects.retain(|object| !ids.contains(&object.id)));
        }
    }

    /// Carries all that is in `cells` as the first of `way` is to the second, or a copy of it. See [`Stencil::window`].
    pub(crate) fn carry(&self, map: &mut Map, cells: &Region, way: [Cell; 2], copies: bool, window: CellRect) {
        let (stencil, mut copied) = (Stencil { grid: self.grid, selection: None, window }, Vec::new());
        for &layer in &self.layers {
            if let Some(source) = map.tiles(layer).map(|tiles| tiles.cells().clone()) {
                let (grid, filled) = (grid_of(map, layer), filled_in(map, layer, cells, &self.grid));
                if !copies {
                    stencil.fill(map, layer, &filled, None);
                }
                stencil.carry(map, layer, &source, &filled, reroute(way, &self.grid, &grid));
                continue;
            }
            let (layout, motion) = (map.layout(), self.grid.center(way[1]) - self.grid.center(way[0]));
            let found = self.objects_in(map, layer, cells).into_iter().map(|(object, _)| object);
            if copies {
                copied.push((layer, found.map(|object| moved(&layout, object, motion)).collect()));
            } else {
                let ids = HashSet::<_>::from_iter(found.map(|object| object.id));
                let carry = |object: &mut Object| *object = moved(&layout, object, motion);
                objects_of(map, layer)
                    .into_iter()
                    .for_each(|objects| objects.update(|object| ids.contains(&object.id), carry));
                map.evict_for(ids);
            }
        }
        add_objects(map, copied);
    }
}

/// Where an object is, to the eye.
pub(super) fn middle(layout: &Layout, object: &Object) -> Point {
    match object.shape {
        Shape::Point | Shape::Tile(_) => layout.foot(object),
        _ => layout.figure(object).bounds().center(),
    }
}

/// `object` moved by `motion` in the world, and brought back across any seam.
pub(crate) fn moved(layout: &Layout, object: &Object, motion: Vec2) -> Object {
    let (there, mut object) = (middle(layout, object) + motion, object.clone());
    object.position += layout.grid().object_motion(motion + (layout.grid().normalize_point(there) - there));
    object
}

/// Adds objects to layers, in place of any that a layer has no room beside, and returns their ids.
///
/// They get ids that are free, and their references to each other follow.
pub(crate) fn add_objects(map: &mut Map, batches: Vec<(LayerId, Vec<Object>)>) -> Vec<ObjectId> {
    let placed =
        batches.into_iter().flat_map(|(layer, objects)| objects.into_iter().map(move |object| (layer, object)));
    let (layers, objects): (Vec<_>, Vec<_>) = placed.unzip();
    if objects.is_empty() {
        return Vec::new();
    }
    let objects = map.number_objects(objects);
    let ids = Vec::from_iter(objects.iter().map(|object| object.id));
    for (layer, object) in layers.into_iter().zip(objects) {
        if let Some(objects) = objects_of(map, layer) {
            objects.push(object);
        }
    }
    map.evict_for(ids.iter().copied());
    ids
}

fn objects_of(map: &mut Map, layer: LayerId) -> Option<&mut SharedList<Object>> {
    map.layer_mut(layer)?.objects_mut()
}

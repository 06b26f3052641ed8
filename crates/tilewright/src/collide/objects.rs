//! The obstacles that are objects, in a tree of boxes for each layer.

use kurbo::{Point, Rect, Vec2};

use super::body::{Obstacle, Solid};
use super::hull::Hull;
use crate::scene::Layout;
use crate::{Grid, Layer, Map, ObjectId, ObjectRef, Tilesets, Wrap};

struct Placed {
    id: ObjectId,
    hull: Hull,
    /// Around this and all that are below it in the tree.
    bounds: Rect,
}

struct Tree {
    /// As it was when the tree was built.
    layer: Layer,
    offset: Vec2,
    /// The middle one of any part is the parent of those on either side.
    objects: Vec<Placed>,
}

#[derive(Default)]
pub(super) struct SolidObjects {
    trees: Vec<Tree>,
    built_for: Option<(Grid, Tilesets)>,
}

impl SolidObjects {
    /// Builds anew the layers that have changed.
    pub(super) fn sync(&mut self, map: &Map, rule: &dyn Fn(&ObjectRef) -> Solid) {
        let grid = map.grid();
        let is_current =
            self.built_for.as_ref().is_some_and(|(old, tilesets)| *old == grid && tilesets.shares(&map.tilesets));
        let mut old = std::mem::take(&mut self.trees);
        old.retain(|_| is_current);
        self.built_for = Some((grid, map.tilesets.clone()));
        let layout = Layout::new(map, grid, Default::default());
        for (layer, offset, objects) in
            map.placed_layers().filter_map(|(layer, offset, _)| Some((layer, offset, layer.objects()?)))
        {
            let kept = old
                .iter()
                .position(|tree| {
                    tree.layer.id == layer.id && Layer { offset: layer.offset, ..tree.layer.clone() } == *layer
                })
                .map(|index| Tree { offset, ..old.swap_remove(index) });
            self.trees.push(kept.unwrap_or_else(|| {
                let solid = objects
                    .iter()
                    .map(|object| (object, rule(&ObjectRef { object, layer, map })))
                    .filter(|(_, solid)| *solid != Solid::No);
                let hulls = solid.map(|(object, solid)| (object.id, Hull::of_object(&layout, object, solid)));
                let mut objects: Vec<_> =
                    hulls.filter_map(|(id, hull)| Some(Placed { id, bounds: hull.bounds()?, hull })).collect();
                arrange(&mut objects, true);
                Tree { layer: layer.clone(), offset, objects }
            }));
        }
    }

    /// Calls `visit` with each hull that may touch `area`, where its origin is, and what it is.
    #[inline]
    pub(super) fn visit(&self, area: Rect, visit: &mut impl FnMut(&Hull, Point, Obstacle)) {
        for (tree, root) in self.trees.iter().filter_map(|tree| Some((tree, tree.objects.get(tree.objects.len() / 2)?)))
        {
            let mut search_at = |origin: Vec2| {
                let found = &mut |placed: &Placed| {
                    visit(&placed.hull, origin.to_point(), Obstacle::Object { layer: tree.layer.id, id: placed.id })
                };
                search(&tree.objects, area - origin, found);
            };
            match &self.built_for {
                Some((grid, _)) if grid.wrap() != Wrap::NONE => {
                    grid.copies(root.bounds + tree.offset, area).for_each(|copy| search_at(tree.offset + copy))
                }
                _ => search_at(tree.offset),
            }
        }
    }
}

/// Splits at the median, across and down in turn, and returns the box around all.
fn arrange(objects: &mut [Placed], across: bool) -> Option<Rect> {
    let place = |placed: &Placed| if across { placed.bounds.center().x } else { placed.bounds.center().y };
    let middle = objects.len().checked_sub(1).map(|_| objects.len() / 2)?;
    let (before, parent, after) = objects.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)));
    parent.bounds =
        [before, after].into_iter().filter_map(|side| arrange(side, !across)).fold(parent.bounds, |a, b| a.union(b));
    Some(parent.bounds)
}

fn search(objects: &[Placed], area: Rect, found: &mut impl FnMut(&Placed)) {
    if let (before, [parent, after @ ..]) = objects.split_at(objects.len() / 2)
        && parent.bounds.overlaps(area)
    {
        found(parent);
        search(before, area, found);
        search(after, area, found);
    }
}

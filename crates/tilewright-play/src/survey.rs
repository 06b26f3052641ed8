//! What the parts of a map mean in play, for overlays.

use std::cell::OnceCell;

use tilewright::conventions::{COST, HAZARD, LADDER};
use tilewright::{Cell, Collider, Map, Moves, Navigator, Passage, Point, Rect};

/// What a shape is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the manual lists them")]
pub enum Meaning {
    Solid,
    OneWay,
    Ladder,
    Hazard,
}

/// The shapes and costs of a map. Each is worked out when it is first asked for, and then follows edits.
#[derive(Default)]
pub struct Survey {
    colliders: OnceCell<[(Meaning, Collider); 3]>,
    navigator: OnceCell<(Navigator, bool)>,
}

impl Survey {
    /// The corners of each convex piece of `map` that touches `area`.
    pub fn shapes(&mut self, map: &Map, area: Rect) -> Vec<(Meaning, Vec<Point>)> {
        self.colliders.get_mut().into_iter().flatten().for_each(|(_, collider)| collider.sync(map));
        let colliders = self.colliders.get_or_init(|| {
            let (ladders, hazards) = (marked(map, LADDER), marked(map, HAZARD));
            [(Meaning::Solid, Collider::by_convention(map)), (Meaning::Ladder, ladders), (Meaning::Hazard, hazards)]
        });
        let pieces = colliders.iter().flat_map(|(meaning, collider)| {
            collider
                .pieces(area)
                .into_iter()
                .map(|piece| (if piece.is_one_way { Meaning::OneWay } else { *meaning }, piece.corners))
        });
        pieces.collect()
    }

    /// What it costs to enter each of `cells`; `None` where one cannot stand.
    pub fn costs(&mut self, map: &Map, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, Option<f64>)> {
        if self.navigator.get().is_some_and(|(_, had_void)| *had_void != map.has_void()) {
            self.navigator.take();
        }
        self.navigator.get_mut().into_iter().for_each(|(navigator, _)| navigator.sync(map));
        let (navigator, _) = self.navigator.get_or_init(|| (navigator(map), map.has_void()));
        cells.map(|cell| (cell, navigator.cost(cell))).collect()
    }
}

/// The areas that have that property.
fn marked(map: &Map, property: &'static str) -> Collider {
    Collider::new(map, move |tile| tile.area(property)).with_objects(map, move |object| object.area(property))
}

/// The same for a map that will not change, which saves looking at its cells if no tile has the property.
pub(crate) fn areas(map: &Map, property: &'static str) -> Collider {
    match map.any_tile_has(property) {
        true => marked(map, property),
        false => Collider::empty(map).with_objects(map, move |object| object.area(property)),
    }
}

pub(crate) fn has_costs(map: &Map) -> bool {
    map.any_tile_has(COST)
}

pub(crate) fn navigator(map: &Map) -> Navigator {
    /// Many screens, and still quick to prepare.
    const HORIZON: u16 = 256;
    let fallback = if map.has_void() { Passage::Blocked } else { Passage::Clear };
    Navigator::by_convention(map, Moves::Eight).with_fallback(fallback).with_horizon(HORIZON)
}

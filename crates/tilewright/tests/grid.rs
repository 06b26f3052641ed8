//! Cells to pixels and back, on every grid.

mod common;

use std::time::Duration;

use common::levels::orientations;
use proptest::prelude::*;
use tilewright::kurbo::{BezPath, Shape};
use tilewright::scene::SceneContent;
use tilewright::{Cell, CellRect, Grid, Map, Orientation, Point, Rect, RenderOrder, Scene, Stagger, Tileset};

fn grids() -> impl Strategy<Value = Grid> {
    (orientations(), 10..70u32, 10..70u32)
        .prop_map(|(orientation, width, height)| Grid::new(orientation, (width, height)))
}

fn views() -> impl Strategy<Value = Rect> {
    (-300.0..300., -300.0..300., 1.0..200., 1.0..200.)
        .prop_map(|(x, y, width, height)| Rect::from_origin_size((x, y), (width, height)))
}

/// The tiles that a view of the map's only layer visits, by their anchors.
fn visited(map: &Map, view: Rect) -> Vec<Point> {
    let scene = Scene::new(map, Duration::ZERO);
    let SceneContent::Tiles(tiles) = &scene.layers[0].content else { unreachable!() };
    let mut anchors = Vec::new();
    scene.layers[0].layout.visit_tiles(tiles, view, |anchor, _| anchors.push(anchor));
    anchors
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_cell_is_at_its_centre(grid in grids(), x in -200_000_000..200_000_000, y in -200_000_000..200_000_000) {
        prop_assert_eq!(grid.cell_at(grid.center((x, y))), Cell::new(x, y));
    }

    #[test]
    fn a_point_is_inside_the_outline_of_its_cell(grid in grids(), x in -900.0..900., y in -900.0..900.) {
        let mut outline = BezPath::new();
        for corner in grid.outline(grid.cell_at((x, y))) {
            if outline.elements().is_empty() { outline.move_to(corner) } else { outline.line_to(corner) }
        }
        outline.close_path();
        prop_assert!(outline.contains(Point::new(x, y)));
    }

    #[test]
    fn the_cells_in_a_view_are_those_that_overlap_it(grid in grids(), view in views()) {
        let within = CellRect::new((-20, -25), (45, 40));
        let mut found: Vec<_> = grid.cells_in(view, within).collect();
        found.sort_by_key(|cell| (cell.y, cell.x));
        let obvious: Vec<_> = within.cells().filter(|&cell| grid.bounds(cell.into()).intersect(view).area() > 0.).collect();
        prop_assert_eq!(found, obvious);
    }

    #[test]
    fn a_vast_view_visits_tiles_in_the_same_order_as_a_small_one(
        orientation in orientations(),
        order in prop::sample::select(&[RenderOrder::RightDown, RenderOrder::RightUp, RenderOrder::LeftDown, RenderOrder::LeftUp][..]),
        cells in prop::collection::hash_set((-6..6, -6..6), 1..40),
    ) {
        let mut map = Map::infinite(orientation, (20, 12));
        map.render_order = order;
        let tile = map.tilesets.add(Tileset::default()).tile(0);
        let layer = map.add_tile_layer("");
        cells.iter().for_each(|&cell| _ = layer.set(cell, tile));
        let near = visited(&map, Rect::new(-400., -400., 400., 400.));
        prop_assert_eq!(near.len(), cells.len());
        prop_assert_eq!(near, visited(&map, Rect::new(-1e9, -1e9, 1e9, 1e9)));
    }
}

#[test]
fn an_edge_belongs_to_the_cell_after_it() {
    let grid = Grid::new(Orientation::Orthogonal, (50, 25));
    let columns = [20., 49., 50., 51., 124., 150., -1., -50.].map(|x| grid.cell_at((x, 25.)));
    assert_eq!(columns, [0, 0, 1, 1, 2, 3, -1, -1].map(|x| Cell::new(x, 1)));
}

#[test]
fn any_point_gives_a_cell() {
    let grid = Grid::new(Orientation::Hexagonal { stagger: Stagger::OddRows, side: 4 }, (10, 10));
    assert!(!CellRect::EVERYWHERE.contains(grid.cell_at((f64::MAX, -1e30))));
    assert_eq!(grid.cells_in(Rect::new(-1e300, -1e300, 1e300, 1e300), CellRect::new((0, 0), (3, 2))).count(), 6);
}

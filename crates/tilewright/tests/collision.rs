//! Nothing tunnels, ends inside a wall or snags, on any grid.

mod common;

use common::levels::{Dice, furnished, levels, orientations, put, squares, tile, tileset};
use proptest::prelude::*;
use tilewright::{
    Body, Cell, CellRect, Collider, Extent, Flips, Map, Object, Obstacle, Orientation, Point, Response, Shape, Solid,
    Trigger, Triggers, Vec2, Wrap,
};

/// Tile 1 becomes a slope that rises to the right, tile 2 a concave bracket, and tile 3 an ellipse.
fn with_shapes(mut map: Map) -> Map {
    let size = map.cell_size.to_size();
    let polygon = |corners: &[(f64, f64)]| {
        Object::new(
            Shape::Polygon(corners.iter().map(|(x, y)| (x * size.width, y * size.height).into()).collect()),
            (0., 0.),
        )
    };
    let shapes = [
        polygon(&[(0., 1.), (1., 0.), (1., 1.)]),
        polygon(&[(0., 0.), (1., 0.), (0.5, 0.5), (1., 1.), (0., 1.)]),
        Object::new(Shape::Ellipse, (0., 0.)).sized(size),
    ];
    (1..).zip(shapes).for_each(|(id, shape)| tileset(&mut map).tile_mut(id).add_collision_shape(shape));
    map
}

fn walls(map: &Map) -> Collider {
    Collider::new(map, |tile| match tile.id() {
        4 => Solid::OneWay,
        _ if tile.has_shapes() => Solid::Shapes,
        _ => Solid::Full,
    })
}

fn bodies() -> impl Strategy<Value = Body> {
    prop_oneof![
        (0.1..30., 0.1..30.).prop_map(|size| Body::rect(Point::ZERO, size)),
        (1..30u32, 1..30u32).prop_map(|size| Body::rect(Point::ZERO, Extent::from(size).to_size())),
        (0.1..15.).prop_map(|radius| Body::circle(Point::ZERO, radius)),
    ]
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn nothing_tunnels_or_ends_inside_a_wall(
        map in levels(12, 4).prop_map(with_shapes),
        body in bodies(),
        response in prop::sample::select(&[Response::Slide, Response::Slide, Response::Stop, Response::Bounce][..]),
        seed: u64,
    ) {
        let (walls, mut dice) = (walls(&map).with_edge(&map), Dice(seed));
        let mut starts = (0..20).map(|_| body.at(map.grid().center(dice.cell(&map))));
        let Some(mut body) = starts.find(|&body| !walls.is_blocked(body)) else { return Ok(()) };
        for _ in 0..12 {
            let speed = [3., 20., 200., 3000.][dice.below(4) as usize];
            let (x, y) = (dice.between(-speed, speed), dice.between(-speed, speed));
            let motion = [(x, y), (x, 0.), (0., y), (x.round(), x.round())][dice.below(4) as usize];
            let moved = walls.move_body(body, motion, |_| response);
            let stops = moved.contacts.iter().map(|(contact, _)| contact.position).chain([moved.body.center]);
            for stop in stops.take(8) {
                let mut on_the_way = (0..=6).map(|step| body.at(body.center.lerp(stop, f64::from(step) / 6.)));
                prop_assert!(!on_the_way.any(|body| walls.is_blocked(body)), "{body:?} by {motion:?}: {moved:?}");
                body = body.at(stop);
            }
            for (contact, _) in moved.contacts.iter().take(3) {
                let nudged = |aside| body.at(contact.position - (contact.normal + contact.normal.turn_90() * aside) * 1e-3);
                prop_assert!([0., 1., -1.].map(nudged).into_iter().any(|body| walls.is_blocked(body)), "{contact:?} does not touch");
            }
            body = moved.body;
            prop_assert!(!walls.is_blocked(body));
        }
    }

    #[test]
    fn free_motion_is_exact(body in bodies(), from in (-1e4..1e4, -1e4..1e4), motion in (-1e3..1e3, -1e3..1e3)) {
        let mut map = furnished(Map::infinite(Orientation::Orthogonal, (16, 16)));
        put(&mut map, (5000, 0), 0);
        let moved = walls(&map).slide(body.at(from), motion);
        prop_assert_eq!((moved.body.center, moved.contacts), (Point::from(from) + Vec2::from(motion), vec![]));
    }

    #[test]
    fn nothing_snags_on_the_joints_of_a_straight_wall(
        orientation in orientations().prop_filter("rows are straight", |it| matches!(it.name(), "orthogonal" | "oblique") || *it == Orientation::Isometric),
        body in bodies(),
        row in -100_000..100_000,
        speed in prop_oneof![-2.0..2., (-2..3).prop_map(f64::from)],
        push in 0.0..50.,
    ) {
        let mut map = furnished(Map::infinite(orientation, (20, 14)));
        (-90..90).for_each(|x| put(&mut map, (x, row), 0));
        let (grid, walls) = (map.grid(), walls(&map));
        let along = grid.center((1, 0)) - grid.center((0, 0));
        let down = along.normalize().turn_90();
        let mut body = walls.slide(body.at(grid.center((0, row)) - down * 80.), down * 500.).body;
        for _ in 0..25 {
            let moved = walls.slide(body, along * speed + down * push).body;
            prop_assert!((moved.center - body.center - along * speed).length() < 1e-4, "{body:?} to {moved:?}");
            body = moved;
        }
    }

    #[test]
    fn a_collider_follows_edits(mut map in levels(12, 1), seed: u64) {
        let (mut walls, mut dice) = (walls(&map), Dice(seed));
        for _ in 0..9 {
            let [opened, closed] = [(); 2].map(|()| dice.cell(&map));
            map.erase("Walls", opened);
            put(&mut map, closed, 0);
            walls.sync(&map);
        }
        for cell in CellRect::new((-3, -3), (18, 18)).cells() {
            let is_wall = map.grid().normalize(cell).and_then(|cell| map.tiles("Walls")?.get(cell)).is_some();
            prop_assert_eq!(walls.is_blocked(Body::circle(map.grid().center(cell), 0.5)), is_wall);
        }
    }
}

#[test]
fn a_box_slides_on_from_the_very_joint_of_two_cells() {
    let skewed = |skew_x, skew_y| Orientation::Oblique { skew_x, skew_y };
    for orientation in
        [Orientation::Orthogonal, Orientation::Isometric, skewed(7, 7), skewed(-7, -7), skewed(7, -7), skewed(7, 0)]
    {
        let mut map = furnished(Map::infinite(orientation, (20, 14)));
        (-9..9).for_each(|x| put(&mut map, (x, 0), 0));
        let (grid, walls) = (map.grid(), walls(&map));
        let along = grid.center((1, 0)) - grid.center((0, 0));
        let (down, joint) = (along.normalize().turn_90(), grid.center((0, 0)).midpoint(grid.center((-1, -1))));
        let body = Body::rect(joint - (4f64.copysign(down.x), 3f64.copysign(down.y)), (8., 6.));
        for (speed, push) in [(-1.5, 2.), (-1.5, 90.), (0., 9.), (1.5, 2.), (1.5, 90.)] {
            let moved = walls.slide(body, along * speed + down * push).body.center - body.center;
            assert!((moved - along * speed).length() < 1e-4, "{orientation:?}, {speed}, {push}: {moved:?}");
        }
    }
}

#[test]
fn a_circle_that_touches_a_slant_cannot_be_pushed_into_it() {
    let mut map = furnished(Map::infinite(Orientation::Isometric, (14, 10)));
    put(&mut map, (0, 0), 0);
    let (walls, top) = (walls(&map), map.grid().center((0, 0)) - (0., 5.));
    for step in 1..400 {
        let touching = top + Vec2::new(7., 5.) * (f64::from(step) / 500.) + Vec2::new(5., -7.).normalize() * 2.;
        let stopped = walls.move_body(Body::circle(touching, 2.), (99., 99.), |_| Response::Stop);
        assert!(stopped.body.center.distance(touching) < 1e-6, "{step}");
    }
}

fn room() -> Map {
    let mut map = with_shapes(squares(10, (20, 10)));
    (0..10).for_each(|y| put(&mut map, (10, y), 0));
    map
}

#[test]
fn each_response_does_what_it_says() {
    let (walls, body) = (walls(&room()), Body::rect((48., 20.), (4., 4.)));
    let ends = [Response::Slide, Response::Stop, Response::Bounce, Response::Cross]
        .map(|response| walls.move_body(body, (100., 20.), |_| response).body.center);
    assert_eq!(ends, [(98., 40.), (98., 30.), (48., 40.), (148., 40.)].map(Point::from));

    let moved = walls.slide(body, (1e12, 0.));
    let (contact, _) = moved.contacts[0];
    assert_eq!((moved.body.center, contact.normal), (Point::new(98., 20.), Vec2::new(-1., 0.)));
    assert!(matches!(contact.obstacle, Obstacle::Tile { cell: Cell { x: 10, .. }, .. }));
    assert_eq!(moved.deflect(Vec2::new(3., 4.)), Vec2::new(0., 4.));
}

#[test]
fn a_body_fits_a_gap_of_its_own_size() {
    let mut map = room();
    map.erase("Walls", (10, 4));
    let moved = walls(&map).slide(Body::rect((50., 45.), (10., 10.)), (100., 0.));
    assert_eq!((moved.body.center, moved.contacts), (Point::new(150., 45.), vec![]));
}

#[test]
fn a_slope_is_flipped_with_its_tile() {
    let mut map = room();
    let slope = tile(&map, 1);
    for (flips, height) in [(Flips::NONE, 58.), (Flips::HORIZONTAL, 52.), (Flips::VERTICAL, 50.)] {
        map.tiles_mut("Walls").unwrap().set((2, 5), slope.with_flips(flips));
        let hit = walls(&map).cast_ray((22., 0.), (22., 99.)).unwrap();
        assert!((hit.position.y - height).abs() < 1e-4, "{flips:?}: {hit:?}");
    }
}

#[test]
fn a_one_way_platform_only_holds_from_above() {
    let mut map = room();
    put(&mut map, (2, 5), 4);
    let (walls, body) = (walls(&map), Body::rect(Point::ZERO, (4., 4.)));
    let landed = walls.slide(body.at((25., 10.)), (0., 80.));
    assert!(landed.is_on_ground() && landed.body.feet().y == 50.);
    for (from, motion) in [((25., 90.), (0., -80.)), ((5., 55.), (40., 0.)), ((25., 52.), (0., 30.))] {
        assert_eq!(walls.slide(body.at(from), motion).contacts, []);
    }
}

#[test]
fn the_edge_is_solid_except_at_a_seam() {
    let mut map = room();
    map.wrap = Wrap::EAST_WEST;
    let moved = walls(&map).with_edge(&map).slide(Body::circle((150., 50.), 5.), (500., -500.));
    assert!(moved.body.center.distance(Point::new(295., 5.)) < 1e-9, "{moved:?}");
    assert_eq!(moved.contacts[0].0.obstacle, Obstacle::Edge);
}

#[test]
fn a_footprint_is_solid_all_over() {
    let mut map = squares(10, (8, 8));
    tileset(&mut map).tile_mut(0).footprint = Extent::new(2, 3);
    put(&mut map, (1, 4), 0);
    let walls = walls(&map);
    let solid = map.area().cells().filter(|&cell| walls.is_blocked(Body::circle(map.grid().center(cell), 5.)));
    assert_eq!(Vec::from_iter(solid), Vec::from_iter(CellRect::new((1, 2), (2, 3)).cells()));
}

#[test]
fn objects_are_solid_and_follow_edits() {
    let mut map = squares(10, (20, 10));
    let layer = map.add_object_layer("Shapes");
    let fence = Object::new(Shape::Polyline(vec![Point::ZERO, Point::new(0., 100.)]), (60., 0.));
    let id = map.add_object(layer, fence).unwrap();
    let (mut walls, body) = (walls(&map).with_objects(&map, |_| true), Body::circle((10., 50.), 5.));
    assert_eq!(walls.slide(body, (1e6, 0.)).body.center.round(), Point::new(55., 50.));
    map.object_mut(id).unwrap().position.x = 90.;
    walls.sync(&map);
    assert_eq!(walls.overlaps(body.at((88., 50.))), [Obstacle::Object { layer, id }]);
    assert_eq!(walls.cast_ray((0., 50.), (80., 50.)), None);
}

#[test]
fn triggers_tell_of_entering_and_leaving_once() {
    let mut map = squares(10, (20, 10));
    let layer = map.add_object_layer("Areas");
    let id = map.add_object(layer, Object::new(Shape::Rectangle, (50., 0.)).sized((30., 100.))).unwrap();
    let (areas, area) = (walls(&map).with_objects(&map, |_| true), Obstacle::Object { layer, id });
    let (mut triggers, (enter, leave)) = (Triggers::new(), (Trigger::Enter(area), Trigger::Leave(area)));
    let events = [10., 45., 55., 70., 100., 10.].map(|x| triggers.update(&areas, Body::rect((x, 50.), (10., 10.))));
    assert_eq!(events, [vec![], vec![], vec![enter], vec![], vec![leave], vec![enter, leave]]);
    triggers.teleport();
    assert_eq!(triggers.update(&areas, Body::circle((150., 50.), 1.)), []);
}

#[test]
fn a_body_that_is_placed_badly_gets_free() {
    let mut map = room();
    put(&mut map, (2, 2), 2);
    let walls = walls(&map);
    let sunk = walls.slide(Body::rect((98.3, 15.), (4., 4.)), (1., 30.));
    assert!(sunk.body.center.distance(Point::new(98., 45.)) < 1e-9, "{sunk:?}");
    assert_eq!(walls.slide(Body::circle((22., 25.), 1.), (-15., 0.)).contacts, []);
}

#[test]
fn a_circle_halfway_through_a_one_way_row_is_not_caught_by_its_joints() {
    let mut map = room();
    (0..9).for_each(|x| put(&mut map, (x, 5), 4));
    assert_eq!(walls(&map).slide(Body::circle((15., 45.), 8.), (50., 0.)).contacts, []);
    assert_eq!(walls(&map).slide(Body::circle((15., 40.), 8.), (50., 9.)).body.center, Point::new(65., 42.));
}

#[test]
fn an_endless_ray_ends_and_layers_carry_their_walls() {
    let mut map = room();
    let layer = map.add_object_layer("");
    map.add_object(layer, Object::new(Shape::Rectangle, (0., 0.)).sized((1., 1.)));
    map.wrap = Wrap::BOTH;
    let mut walls = walls(&map).with_objects(&map, |_| true);
    assert_eq!(walls.cast_ray((50., 50.), (f64::INFINITY, 50.)).unwrap().position.x.round(), 100.);
    assert_eq!(walls.cast_ray((50., 50.), (50., 1e12)), None);
    map.layers.iter_mut().for_each(|layer| layer.offset = Vec2::new(25., 5.));
    walls.sync(&map);
    assert_eq!(walls.blocked_cells(CellRect::new((0, 0), (20, 1))), [(2, 0), (12, 0), (13, 0)].map(Cell::from));
}

#[test]
fn a_one_way_ramp_carries_a_walker_from_the_floor_to_its_platform() {
    let mut map = with_shapes(squares(32, (12, 6)));
    (0..12).for_each(|x| put(&mut map, (x, 5), 0));
    [(3, 4), (4, 3)].into_iter().for_each(|cell| put(&mut map, cell, 1));
    (5..12).for_each(|x| put(&mut map, (x, 3), 4));
    let walls = Collider::new(&map, |tile| if tile.id() == 0 { Solid::Full } else { Solid::OneWay });
    for start in [Body::rect((40., 148.), (12., 24.)), Body::circle((40., 148.), 12.)] {
        for step in [(1., 0.25), (1.5, 0.25), (3.3, 2.)] {
            let end =
                (0..999).fold(start, |body, _| if body.center.x < 300. { walls.slide(body, step).body } else { body });
            assert!(end.center.x >= 300. && (end.feet().y - 96.).abs() < 1e-6, "{step:?}: {end:?}");
        }
    }
}

//! Where the camera goes, and what it shows.

mod common;

use common::levels::{Dice, levels, squares};
use proptest::prelude::*;
use tilewright::{Camera, CellRect, Easing, Point, ScreenPoint, Size, Vec2, Wrap};

fn gliding(speed: f64, to: Point) -> Camera {
    let mut camera = Camera::new((100, 100));
    camera.easing = Easing::Glide(speed);
    camera.glide_to_corner(to);
    camera
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn a_glide_keeps_its_rule(speed in -0.5..1.5f64, x in -900.0..900., y in -900.0..900.) {
        let (to, mut expected) = (Point::new(x, y), Point::ZERO);
        let mut camera = gliding(speed, to);
        while camera.is_gliding() {
            let left = to - expected;
            let step = (left.length() * speed.clamp(0., 1.) / 60.).max(1.);
            expected = if left.length() <= 1. { to } else { expected + left.normalize() * step };
            camera.update(1. / 60.);
            prop_assert!(camera.view().origin.distance(expected) < 1e-6);
        }
        prop_assert_eq!(expected, to);
    }

    #[test]
    fn a_glide_is_the_same_at_any_frame_rate(speed in 0.0..1., rate in 1..300u32, x in -5e3..5e3) {
        let [mut once, mut often] = [(); 2].map(|()| gliding(speed, Point::new(x, 70.)));
        once.update(2.);
        (0..2 * rate).for_each(|_| often.update(1. / f64::from(rate)));
        prop_assert!(once.center().distance(often.center()) < 1e-6);
    }

    #[test]
    fn a_followed_cell_shows(map in levels(30, 1), screen in (20..300u32, 20..300u32), seed: u64) {
        let (target, mut camera) = (map.grid().center(Dice(seed).cell(&map)), Camera::new(screen).bounded_by(&map));
        camera.follow(target, 99.);
        let ScreenPoint { x, y } = camera.to_screen(target);
        prop_assert!(camera.view().size.to_size().to_rect().inset(1e-6).contains((x, y)));
    }

    #[test]
    fn the_view_stays_on_the_map_and_lists_what_it_shows(map in levels(30, 1), at in (-1e4..1e4, -1e4..1e4), zoom in 0.2..4.) {
        let (grid, mut camera) = (map.grid(), Camera::new((120, 90)).bounded_by(&map));
        camera.zoom_about(zoom, ScreenPoint::new(10., 20.));
        camera.jump_to_center(at);
        let (view, bounds) = (camera.view().area(), map.bounds());
        if grid.wrap() == Wrap::NONE {
            let fits = |[a, b, min, max]: [f64; 4]| (a >= min - 1e-6 && b <= max + 1e-6) || (a + b - min - max).abs() < 1e-6;
            prop_assert!(fits([view.x0, view.x1, bounds.x0, bounds.x1]) && fits([view.y0, view.y1, bounds.y0, bounds.y1]));
        }
        let (cells, _) = camera.cells_in_view(&grid);
        prop_assert!(cells.cells().all(|cell| grid.normalize(cell).is_some()));
        prop_assert!(grid.cells_in(view.inset(-0.01), grid.unrolled()).all(|cell| cells.contains(cell)));
    }
}

#[test]
fn a_target_beyond_the_edge_is_brought_inside() {
    let mut camera = Camera::new((100, 100)).bounded_by(&squares(50, (10, 1)));
    camera.glide_to_center((9999., -9999.));
    assert_eq!(camera.target(), Point::new(450., 25.));
}

#[test]
fn the_camera_crosses_the_seam_by_the_short_way() {
    let mut map = squares(50, (10, 10));
    map.wrap = Wrap::EAST_WEST;
    let mut camera = Camera::new((100, 100)).bounded_by(&map);
    camera.glide_to_center((480., 0.));
    camera.update(9.);
    assert_eq!(camera.center(), Point::new(-20., 50.));
    assert_eq!(camera.to_screen((490., 50.)), ScreenPoint::new(60., 50.));
}

#[test]
fn a_target_moves_freely_in_the_dead_zone() {
    let mut camera = Camera::new((100, 100));
    (camera.easing, camera.dead_zone) = (Easing::Instant, Size::new(40., 20.));
    camera.follow((69., 41.), 0.01);
    assert_eq!(camera.center(), Point::new(50., 50.));
    camera.follow((100., 30.), 0.01);
    assert_eq!(camera.center(), Point::new(80., 40.));
}

#[test]
fn zooming_keeps_the_pivot_in_place() {
    let (mut camera, pivot) = (Camera::new((100, 100)), ScreenPoint::new(20., 70.));
    camera.zoom_about(4., pivot);
    assert_eq!((camera.to_world(pivot), camera.view().area().size()), (Point::new(20., 70.), Size::new(25., 25.)));
}

#[test]
fn the_cells_in_view_come_with_the_offset_into_the_first() {
    let (map, mut camera) = (squares(50, (10, 10)), Camera::new((100, 100)));
    camera.jump_to_corner((75., 100.));
    assert_eq!(camera.cells_in_view(&map.grid()), (CellRect::new((1, 2), (3, 2)), Vec2::new(25., 0.)));
}

#[test]
fn a_layer_is_seen_through_its_offset_and_parallax() {
    let (mut map, mut camera) = (squares(50, (10, 10)), Camera::new((100, 100)));
    (map.layers[0].offset, map.layers[0].parallax) = (Vec2::new(7., 0.), Vec2::new(0.5, 1.));
    camera.jump_to_center((200., 200.));
    let layer = camera.on_layer(&map, "Walls").unwrap();
    assert_eq!(layer.to_world(ScreenPoint::new(50., 50.)), Point::new(93., 200.));
    assert_eq!(layer.to_screen((93., 200.)), ScreenPoint::new(50., 50.));
}

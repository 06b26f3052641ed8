//! Finding what is under the pointer, and lighting only the cells where one can stand.

mod level;

use tilewright::{Camera, ScreenPoint};

fn main() -> tilewright::Result<()> {
    let map = level::load()?;
    let mut camera = Camera::new((160, 96)).bounded_by(&map);
    camera.jump_to_corner((100., 0.));

    for pointer in [ScreenPoint::new(10., 10.), ScreenPoint::new(70., 40.)] {
        let is_ground = |hit: &tilewright::Hit| hit.tile().is_some_and(|tile| tile.id() != level::WALL);
        let pick = map.picker(camera.view()).pick_where(pointer, is_ground);
        let snapped = map.grid().snap(camera.to_world(pointer));
        println!("{pointer:?} is in {:?}, which begins at {snapped}; lit: {}", pick.cell, pick.hit.is_some());
    }
    Ok(())
}

//! A camera that glides, follows, zooms and stops at the edges.

mod level;

use tilewright::{Camera, Easing, ScreenPoint, Size};

const FRAME: f64 = 1. / 60.;

fn main() -> tilewright::Result<()> {
    let map = level::load()?;
    let mut camera = Camera::new((160, 96)).bounded_by(&map);

    camera.easing = Easing::Glide(1.);
    camera.glide_to_center((9999., 9999.));
    println!("Gliding to {}, which is as far as the map allows", camera.target());
    while camera.is_gliding() {
        camera.update(0.5);
        println!("  half a second later, at {:.1}", camera.center());
    }

    (camera.easing, camera.dead_zone) = (Easing::Quick, Size::new(40., 20.));
    (0..60).for_each(|_| camera.follow((150., 90.), FRAME));
    println!("The hero shows at {:?}, on the rim of the dead zone", camera.to_screen((150., 90.)));

    camera.zoom_about(2., ScreenPoint::new(80., 48.));
    let (cells, offset) = camera.cells_in_view(&map.grid());
    level::show(&format!("In view at 200%, from {offset} into the first cell:"), &map, |cell| cells.contains(cell));
    Ok(())
}

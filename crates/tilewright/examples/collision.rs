//! Sliding, bouncing, rays and trigger areas.

mod level;

use tilewright::{Body, Collider, Response, Triggers, Vec2};

fn main() -> tilewright::Result<()> {
    let mut map = level::load()?;
    let mut walls = Collider::new(&map, |tile| tile.id() == level::WALL).with_edge(&map);

    let hero = Body::rect((120., 16.), (20., 20.));
    let moved = walls.slide(hero, (100., 30.));
    println!("The hero slides to {}, having met {:?}", moved.body.center, moved.contacts[0].0.obstacle);

    let (ball, velocity) = (Body::circle((120., 16.), 4.), Vec2::new(90., -60.));
    let bounced = walls.move_body(ball, velocity, |_| Response::Bounce);
    println!("The ball ends at {:.1}, going {}", bounced.body.center, bounced.deflect(velocity));

    for _ in 0..2 {
        println!(
            "A shot to the east ends at x = {:.0?}",
            walls.cast_ray(hero.center, (999., 16.)).map(|hit| hit.position.x)
        );
        map.erase("Tiles", (5, 0));
        walls.sync(&map);
    }

    let (bog, mut triggers) = (Collider::new(&map, |tile| tile.id() == level::MUD), Triggers::new());
    for x in [220., 260., 360.] {
        println!("At x = {x}: {:?}", triggers.update(&bog, hero.at((x, 48.))));
    }
    Ok(())
}

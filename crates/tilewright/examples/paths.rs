//! Routes with costs, movement range, and a flow field for a crowd.

mod level;

use tilewright::{Cell, Moves, Navigator, Passage};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = level::load()?;
    let mut navigator = Navigator::new(&map, Moves::Eight, |tile| match tile.id() {
        level::WALL => Passage::Blocked,
        level::MUD => Passage::Cost(4.),
        _ => Passage::Clear,
    });

    let route = navigator.path((0, 0), (11, 2))?;
    level::show(&format!("Round the mud, for {:.2}:", route.cost), &map, |cell| route.cells.contains(&cell));

    let range = navigator.range((6, 3), 3.);
    level::show("Within 3 of 6,3:", &map, |cell| range.iter().any(|&(reached, _)| reached == cell));

    let field = navigator.flow_field([Cell::new(11, 2)]);
    println!("From 0,5 a crowd steps to {:?}", field.next((0, 5)));

    navigator.set((5, 3), Passage::Blocked);
    println!("With a guard in the door: {:?}", navigator.path((0, 0), (11, 2)));
    Ok(())
}

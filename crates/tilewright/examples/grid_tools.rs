//! Lines, rings, fills and sight.

mod level;

use tilewright::Adjacency;

fn main() -> tilewright::Result<()> {
    let map = level::load()?;
    let (grid, is_wall) = (map.grid(), |cell| level::id_at(&map, cell) == Some(level::WALL));

    let line = Vec::from_iter(grid.line((0, 5), (11, 0)));
    level::show("A line:", &map, |cell| line.contains(&cell));

    let ring = Vec::from_iter(grid.ring((9, 2), 2, Adjacency::Edges));
    level::show("A ring:", &map, |cell| ring.contains(&cell));

    let bog = grid.flood((8, 1), Adjacency::Edges, |cell| level::id_at(&map, cell) == Some(level::MUD));
    println!("The bog has {} cells", bog.count());

    let seen = grid.field_of_view((3, 3), 20, is_wall);
    level::show("Seen from 3,3:", &map, |cell| seen.get(cell));
    println!("3,3 sees 11,0: {}", grid.sees((3, 3), (11, 0), is_wall));
    Ok(())
}

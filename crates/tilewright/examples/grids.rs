//! Wrapped maps, hexagons in a diamond, layers with cells of their own, and tiles that take up several.

mod level;

use tilewright::{Adjacency, Extent, HexTop, Map, Orientation, Wrap};

fn main() -> tilewright::Result<()> {
    let mut world = level::load()?;
    world.wrap = Wrap::EAST_WEST;
    let near = Vec::from_iter(world.grid().range((0, 4), 2, Adjacency::Edges));
    level::show("Two steps from 0,4, across the seam:", &world, |cell| near.contains(&cell));

    let mut map = Map::new(Orientation::HexDiamond { top: HexTop::Flat, side: 16 }, (32, 28), (8, 8));
    println!("Around 3,3 on hexagons: {:?}", Vec::from_iter(map.grid().neighbors((3, 3), Adjacency::Edges)));

    let mut tileset = level::tileset();
    tileset.tile_mut(level::WALL).footprint = Extent::new(2, 3);
    let house = map.tilesets.add(tileset).tile(level::WALL);
    map.add_tile_layer("Houses");
    map.paint("Houses", (2, 5), house);
    println!("In 3,4 stands {:?}", map.occupant("Houses", (3, 4)));

    let fine = world.add_tile_layer_sized("Pebbles", (8, 8)).clone();
    println!("On the fine layer, 100,100 is in cell {}", world.grid_of(&fine).cell_at((100., 100.)));
    Ok(())
}

//! Reading a plain grid of numbers, and what a mistake in one gives.

mod level;

use tilewright::NumberGrid;

fn main() -> tilewright::Result<()> {
    let reader = NumberGrid::new(level::tileset()).sized((4, 2));
    level::show("From a spreadsheet:", &reader.parse("level.csv", "1;1;1;1\r\n0;2;-1;0\r\n")?, |_| false);

    if let Err(error) = reader.parse("level.map", "1 1 1 1\n0 7 0 0\n") {
        println!("{error}");
    }
    Ok(())
}

//! The sample levels, and all their art.

mod bricks;
mod cast;
mod hex_world;
mod island;
mod maze;
mod paint;
mod palette;
mod platformer;
mod props;
mod scenery;

use anyhow::Result;
use tilewright::{Cell, Check, Color, Extent, Frame, LayerId, Map, Rule};
use tilewright_play::Mode;

pub(crate) fn save_all() -> Result<()> {
    for (name, map) in all()? {
        map.save(crate::workspace().join(format!("crates/tilewright-play/samples/{name}.tmx")))?;
    }
    Ok(())
}

fn all() -> Result<[(&'static str, Map); 5]> {
    let samples = [
        ("platformer", Mode::Platformer, platformer::level()),
        ("maze", Mode::TopDown, maze::level()?),
        ("island", Mode::Click, island::level()),
        ("hex-world", Mode::Click, hex_world::level()),
        ("bricks", Mode::Bricks, bricks::level()),
    ];
    Ok(samples.map(|(name, mode, mut map)| {
        map.properties.set(Mode::PROPERTY, mode.name());
        (name, map)
    }))
}

/// A level as rows of letters.
#[derive(Clone, Copy)]
struct Plan(&'static [&'static str]);

impl Plan {
    fn size(self) -> Extent {
        Extent::new(self.0[0].len() as u32, self.0.len() as u32)
    }

    /// Beyond an edge is what is at it.
    fn at(self, cell: impl Into<Cell>) -> char {
        let Cell { x, y } = cell.into();
        let row = self.0[y.clamp(0, self.0.len() as i32 - 1) as usize].as_bytes();
        row[x.clamp(0, row.len() as i32 - 1) as usize].into()
    }

    fn cells(self) -> impl Iterator<Item = (Cell, char)> {
        let cells = tilewright::CellRect::new((0, 0), self.size()).cells();
        cells.map(move |cell| (cell, self.at(cell)))
    }

    /// As a hidden layer of those values, each with its letter. They are numbered from 1.
    fn add_values(self, map: &mut Map, name: &str, values: &[(char, &str, Color)]) -> LayerId {
        let layer = map.add_value_layer(name);
        for &(letter, name, color) in values {
            let (value, cells) = (map.add_value(layer, name, color), self.cells().filter(|&(_, own)| own == letter));
            map.fill_region(layer, &cells.map(|(cell, _)| cell).collect(), value);
        }
        map.layer_mut(layer).into_iter().for_each(|layer| layer.visible = false);
        layer
    }
}

/// Where each of those ways leads to one of its values, it puts one of `tiles`.
fn rule(checks: &[([i32; 2], &[u32])], tiles: impl IntoIterator<Item = u32>) -> Rule {
    let checks = checks.iter().map(|&(at, values)| Check { at, not: false, values: values.into() }).collect();
    Rule { checks, choices: tiles.into_iter().map(|tile| vec![tile]).collect(), ..Rule::default() }
}

/// The same random number for the same cell and salt.
fn luck(cell: Cell, salt: u32) -> u32 {
    paint::noise(cell.x as u32, cell.y as u32, salt)
}

fn frames(tiles: impl IntoIterator<Item = u32>, milliseconds: u32) -> Vec<Frame> {
    tiles.into_iter().map(|tile| Frame { tile, milliseconds }).collect()
}

#[cfg(test)]
mod tests {
    use tilewright_play::Sample;

    #[test]
    fn the_stored_samples_are_what_this_code_draws() {
        for (name, drawn) in super::all().unwrap() {
            let stored = Sample::named(name).unwrap().map();
            let is_same = |(a, b): (&tilewright::Image, &tilewright::Image)| a.bitmap() == b.bitmap();
            assert!(stored.images().zip(drawn.images()).all(is_same), "run `cargo xtask samples`");
            assert_eq!(stored.warnings(), []);
            assert_eq!(stored.properties, drawn.properties);
            for (stored, drawn) in stored.all_layers().zip(drawn.all_layers()) {
                assert_eq!((stored.tiles(), stored.objects()), (drawn.tiles(), drawn.objects()), "{name}");
            }
        }
    }
}

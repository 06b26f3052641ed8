//! How soon play begins on a large map, and what its frames cost.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use tilewright::Map;
use tilewright::conventions::{COST, HAZARD, LADDER, SOLID};
use tilewright_play::{Game, Input, Mode, SAMPLES, Setup};
use tilewright_raster::Renderer;

use super::editor::{SCREEN, time};
use super::frame::median;
use super::table::{Table, Target};

pub(super) fn run(table: &mut Table, maps: &Path) -> Result<()> {
    let mut within =
        |job: &str, seconds: f64, budget: f64| table.relative(job, seconds, ("the budget", budget), Target::AtMost(1.));
    let plain = Map::open(maps.join("ortho-4096-zlib.tmx"))?;
    let marked = marked(&plain);
    for mode in Mode::ALL {
        within(&format!("Play starts on ortho-4096-zlib: {}", mode.name()), start(&plain, Some(mode)), 0.1);
        within("… with solids, hazards, ladders and costs", start(&marked, Some(mode)), 0.1);
    }
    for name in ["iso-2048", "hex-512", "sparse-1m", "objects-100k"] {
        within(&format!("Play starts on {name}"), start(&Map::open(maps.join(format!("{name}.tmx")))?, None), 0.1);
    }
    for (name, map) in SAMPLES.iter().map(|sample| (sample.name, sample.map())).chain([("ortho-4096-zlib", marked)]) {
        let mut player = Player::new(&map, None);
        within(&format!("A 1080p frame of playing {name}"), median(|frame| player.frame(frame)), 1. / 120.);
        ensure!(player.game.score().time > Duration::from_secs(1), "{name} was not played");
    }
    Ok(())
}

struct Player {
    game: Game,
    renderer: Renderer,
    pixels: Vec<[u8; 4]>,
}

impl Player {
    fn new(map: &Map, mode: Option<Mode>) -> Self {
        let mut game = Game::new(map, Setup { mode, ..Setup::default() });
        game.resize(SCREEN.into());
        Self { game, renderer: Renderer::new(), pixels: vec![[0; 4]; (SCREEN.0 * SCREEN.1) as usize] }
    }

    fn frame(&mut self, frame: u32) {
        let right = frame % 200 < 100;
        self.game.advance(
            Duration::from_secs(1) / 60,
            Input { right, left: !right, action: frame % 50 < 20, ..Input::default() },
        );
        let (view, grid) = (self.game.view(), self.game.map().grid());
        black_box(self.game.preview(grid.normalize(grid.cell_at(view.area().center() + (90., 40.)))));
        self.renderer.draw(&self.game.scene(&view), &view, &mut self.pixels);
    }
}

/// From the key to the end of the first picture: the best of three.
fn start(map: &Map, mode: Option<Mode>) -> f64 {
    let once = |_| {
        let mut player = None;
        time(|| player.insert(Player::new(map, mode)).frame(0))
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

/// The same map, with a meaning for half of its kinds of tile.
fn marked(map: &Map) -> Map {
    let mut marked = map.clone();
    for (id, tileset) in map.tilesets.iter() {
        let Some(own) = marked.tilesets.get_mut(id) else { continue };
        for tile in tileset.ids() {
            match tile % 8 {
                kind @ 0..3 => own.tile_mut(tile).properties.set([SOLID, HAZARD, LADDER][kind as usize], true),
                3 => own.tile_mut(tile).properties.set(COST, 2),
                _ => {}
            }
        }
    }
    marked
}

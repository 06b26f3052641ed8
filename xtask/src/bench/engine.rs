//! What a game's frame costs: moving bodies, picking and drawing.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Result, ensure};
use tilewright::{Body, Collider, Map, Orientation, Point, ScreenPoint, Stagger, Tileset, Vec2, View};

use super::frame::{self, median};
use super::table::{Table, Target};

const BODIES: u32 = 10_000;
const BUDGET: (&str, f64) = ("the budget", 2e-3);
/// Equal, but for the noise of timing.
const THE_SAME: Target = Target::AtMost(1.25);

pub(super) fn run(table: &mut Table, maps: &Path) -> Result<()> {
    let (square, circle) = (Body::rect(Point::ZERO, (10., 12.)), Body::circle(Point::ZERO, 5.));
    let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 16 };
    for (name, orientation, body, target) in [
        ("boxes", Orientation::Orthogonal, square, Target::AtMost(1.)),
        ("circles", Orientation::Orthogonal, circle, Target::AtMost(1.)),
        ("boxes on hexagons", hexagons, square, Target::None),
    ] {
        let seconds = crowd(&dungeon(orientation, 512), body, 512)?;
        table.relative(&format!("10,000 {name} slide, a third into walls"), seconds, BUDGET, target);
    }
    let costs = |(side, name)| {
        let (map, slides) = (maps.join(name), crowd(&dungeon(Orientation::Orthogonal, side), square, 128)?);
        // A longer scroll would leave the small map.
        anyhow::Ok([frame::scroll(&map, 1., 40)?.0, pick(&Map::open(&map)?), slides / f64::from(BODIES)])
    };
    let (small, large) = (costs((128, "ortho-128.tmx"))?, costs((4096, "ortho-4096-zlib.tmx"))?);
    for (index, job) in ["frame", "pick", "slide"].into_iter().enumerate() {
        table.relative(&format!("A {job} on 4096x4096"), large[index], ("on 128x128", small[index]), THE_SAME);
    }
    Ok(())
}

/// From 0 to 1, and the same for the same `key`.
pub(super) fn noise(key: u32) -> f64 {
    let mixed = (key ^ key >> 15).wrapping_mul(0x2c1b_3c6d);
    f64::from((mixed ^ mixed >> 12).wrapping_mul(0x297a_2d39)) / f64::from(u32::MAX)
}

/// A quarter of its cells are walls.
fn dungeon(orientation: Orientation, side: u32) -> Map {
    let mut map = Map::new(orientation, (32, 32), (side, side));
    let (area, wall, walls) = (map.area(), map.tilesets.add(Tileset::default()).tile(0), map.add_tile_layer("Walls"));
    area.cells().filter(|cell| noise((cell.y << 16 | cell.x) as u32) < 0.25).for_each(|cell| _ = walls.set(cell, wall));
    map
}

/// The seconds to move all the bodies once. They are strewn over that many cells a side, and every third meets a wall.
fn crowd(map: &Map, body: Body, cells: u32) -> Result<f64> {
    let mut walls = Collider::new(map, |_| true).with_edge(map);
    let area = map.grid().bounds(tilewright::CellRect::new((0, 0), (cells, cells)));
    let mut candidates = (0..10_000_000).step_by(3).map(|key| {
        let center = (noise(key) * area.width(), noise(key + 1) * area.height());
        (body.at(center), Vec2::from_angle(noise(key + 2) * std::f64::consts::TAU) * 4.)
    });
    let moves = Vec::from_iter((0..BODIES).filter_map(|index| {
        candidates.find(|&(body, motion)| {
            !walls.is_blocked(body) && walls.slide(body, motion).contacts.is_empty() != (index % 3 == 0)
        })
    }));
    ensure!(moves.len() == BODIES as usize, "too few bodies found a place");
    Ok(median(|_| {
        walls.sync(map);
        moves.iter().for_each(|&(body, motion)| _ = black_box(walls.slide(body, motion)));
    }))
}

fn pick(map: &Map) -> f64 {
    let view = View::new(Point::ZERO, (1920, 1080)).centered_on(map.bounds().center());
    let points =
        Vec::from_iter((0..1000).map(|key| ScreenPoint::new(noise(2 * key) * 1920., noise(2 * key + 1) * 1080.)));
    median(|_| points.iter().for_each(|&point| _ = black_box(map.pick(&view, point)))) / points.len() as f64
}

//! A dot in a maze that is read from a grid of numbers: 0 to 2 are floors, and 3 to 11 are walls.

use anyhow::Result;
use tilewright::conventions::{Role, SOLID};
use tilewright::{Bitmap, Color, Image, Map, NumberGrid, Tileset};

use super::cast;
use super::paint::{ball, cone, enlarged, masonry, outlined, picture, sheet, speck, standing, wave, within};
use super::palette::{BERRY, GOLD, INK, LEAF, NIGHT, SAND, SEA, STONE, WOOD};

/// Each pixel of the art is this many across, and a tile is 80.
const SCALE: u32 = 2;
const WALLS: u32 = 3;
/// From here on, the front of the wall shows.
const FRONTS: u32 = 6;

pub(super) fn level() -> Result<Map> {
    let art = enlarged(&sheet((40, 40), (4, 3), |id, x, y| Some(draw(id, x, y))), SCALE);
    let mut tileset = Tileset::from_sheet("Maze", Image::embed(art), (80, 80));
    (WALLS..12).for_each(|id| tileset.tile_mut(id).properties.set(SOLID, true));
    let mut map = NumberGrid::new(tileset).sized((16, 12)).parse("maze.map", include_str!("maze.map"))?;
    map.background = Some(INK);

    let redraw = |role, picture| {
        enlarged(&if role == Role::Start { dot() } else { picture }, SCALE + u32::from(role == Role::Pickup))
    };
    let actors = [((1, 1), 'S'), ((3, 7), 'o'), ((14, 1), 'o'), ((11, 10), 'o'), ((13, 10), 'G')];
    cast::add(&mut map, actors.into_iter().map(|(cell, letter)| (cell.into(), letter)), true, redraw);
    Ok(map)
}

fn dot() -> Bitmap {
    picture((22, 22), |x, y| {
        standing(|x, y| ball(BERRY, (x, y), (11., 10.), (8.6, 8.6)), (x, y), [(12., 18.), (9., 3.6)])
    })
}

fn draw(id: u32, x: f64, y: f64) -> Color {
    match id {
        ..WALLS => floor(id, x, y),
        FRONTS.. if y > 22. => front(id - FRONTS, x, y - 22.),
        FRONTS.. if y > 20. => STONE[3],
        _ => top(id, x, y),
    }
}

fn floor(kind: u32, x: f64, y: f64) -> Color {
    let is_mossy = kind == 2 && wave(x / 40.) * wave(y / 40.) > 0.25;
    let is_cracked = kind == 1 && (23.0..35.).contains(&x) && (y - x * 0.6 + 9. + 1.5 * wave(x / 7.)).abs() < 0.6;
    match (x % 20., y % 20.) {
        (19.0.., _) | (_, 19.0..) => {
            if is_mossy {
                LEAF[1]
            } else {
                SAND[1]
            }
        }
        _ if is_mossy && speck(x, y, 1, 17) => LEAF[2],
        (..1., _) | (_, ..1.) => SAND[3],
        _ if is_cracked || speck(x, y, kind, 90) => SAND[1],
        _ => SAND[2],
    }
}

fn top(id: u32, x: f64, y: f64) -> Color {
    let moss = [(13., 9.), (19., 12.), (24., 8.)].into_iter().find_map(|center| ball(LEAF, (x, y), center, (5., 3.6)));
    let stone = [STONE[0], STONE[1], STONE[1]][masonry((x, y), (20., 10.), id)];
    moss.filter(|_| [5, 8].contains(&id)).unwrap_or(if speck(x, y, id, 40) || y % 10. < 1. { STONE[2] } else { stone })
}

/// `y` is from the top of the face.
fn front(kind: u32, x: f64, y: f64) -> Color {
    let hung = |x: f64, y: f64| match kind {
        2 => (y < 7. + 4. * wave(x / 7.) && (10.0..29.).contains(&x)).then(|| LEAF[1 + usize::from(speck(x, y, 2, 3))]),
        3 => cone(GOLD, (x, y), (20., 0.), (3., 8.)).or(within(x, y, [19., 8., 21., 14.]).then_some(WOOD[3])),
        4 => within(x, y, [14., 1., 26., 10. + (x - 20.).abs() * 0.8])
            .then(|| if (x - 20.).abs() + (y - 5.5).abs() < 3. { GOLD[2] } else { SEA[1] }),
        5 => within(x, y, [13., 4., 27., 13.]).then(|| if x % 4. < 1. { STONE[2] } else { NIGHT[0] }),
        _ => None,
    };
    let face = if y > 17. { INK } else { [NIGHT[2], STONE[0], STONE[1]][masonry((x, y), (10., 6.), kind)] };
    outlined(hung, x, y).unwrap_or(face)
}

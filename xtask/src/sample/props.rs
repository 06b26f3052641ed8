//! Things that are taller than a cell.

use tilewright::{Bitmap, Color};

use super::palette::{BERRY, GOLD, LEAF, PINE, SAND, SEA, STONE, WOOD, ball, noise, standing};

fn within(x: f64, y: f64, [left, top, right, bottom]: [f64; 4]) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

fn trunk(x: f64, y: f64) -> Option<Color> {
    let half_width = if y > 34. { 3.5 } else { 2.5 };
    within(x, y, [16. - half_width, 20., 16. + half_width, 36.])
        .then(|| WOOD[usize::from(y > 29.) + usize::from(y > 29. && x < 16.)])
}

fn tree(crown: impl Fn(f64, f64) -> Option<Color>) -> Bitmap {
    Bitmap::from_fn((32, 40), |x, y| standing(|x, y| crown(x, y).or(trunk(x, y)), (x, y), [(17., 35.5), (11., 3.8)]))
}

pub(super) fn oak() -> Bitmap {
    let clumps = [
        ((16., 20.), 7.5),
        ((9., 19.), 7.),
        ((23., 19.), 7.),
        ((11.5, 11.5), 7.),
        ((21., 11.5), 7.),
        ((16., 8.5), 6.8),
    ];
    tree(|x, y| {
        let ruffle = f64::from(noise(x as u32 / 2, y as u32 / 2, 3) % 3) * 0.5 - 0.5;
        clumps.into_iter().find_map(|(center, radius)| ball(LEAF, (x, y + ruffle), center, (radius, radius)))
    })
}

pub(super) fn pine() -> Bitmap {
    tree(|x, y| {
        [(1., 14., 7.), (7., 22., 10.), (14., 31., 13.)].into_iter().find_map(|(top, bottom, half_width)| {
            let (down, hem) = ((y - top) / (bottom - top), f64::from(x as u32 / 2 % 2));
            let across = (x - 16.) / (half_width * down);
            let shade = [0.5, -0.1, -0.6].into_iter().filter(|&limit| across < limit).count();
            (down > 0. && y < bottom - hem && across.abs() <= 1.)
                .then(|| PINE[if y > bottom - hem - 1. { 0 } else { shade }])
        })
    })
}

pub(super) fn house() -> Bitmap {
    let shape = |x: f64, y: f64| {
        let (column, row) = (x as u32, y as u32);
        let window = |left: f64| {
            within(x, y, [left, 31., left + 7., 38.]).then(|| {
                match ((x - left) as u32).is_multiple_of(3) || row % 3 == 1 {
                    true => WOOD[1],
                    false => SEA[2],
                }
            })
        };
        let chimney =
            within(x, y, [32., 2., 38., 11.]).then(|| STONE[if row < 4 { 3 } else { 1 + usize::from(x < 35.) }]);
        let roof = ((6.0..27.).contains(&y) && (x - 24.).abs() < 16. + (y - 6.) * 0.33).then(|| match row % 4 {
            _ if row < 8 => BERRY[3],
            _ if row > 24 => BERRY[0],
            3 => BERRY[1],
            _ if (column + row / 4 * 3) % 6 == 0 => BERRY[1],
            _ => BERRY[2],
        });
        let door = within(x, y, [20., 32., 28., 45.])
            .then(|| if (column, row) == (26, 39) { GOLD } else { WOOD[1 + usize::from(column % 3 != 1)] });
        let wall = within(x, y, [5., 27., 43., 45.]).then(|| match () {
            () if y > 42. => STONE[1 + (column / 3 % 2) as usize],
            () if !(7.0..41.).contains(&x) => WOOD[2],
            () if y < 29. => SAND[1],
            () => SAND[3],
        });
        chimney.or(roof).or(door).or(window(10.)).or(window(31.)).or(wall)
    };
    Bitmap::from_fn((48, 48), |x, y| standing(shape, (x, y), [(25., 44.), (23., 4.)]))
}

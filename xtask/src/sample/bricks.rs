//! A wall of 13 by 6 actors, one in each cell, over a court that runs on below the map.

use tilewright::conventions::{HIT_POINTS, ROLE, Role, SOLID};
use tilewright::{Bitmap, Color, Content, Image, ImageLayer, Layer, Map, Object, Orientation, Shape, Tileset};
use tilewright_edit::Actor;

use super::paint::{ball, outlined, picture, within};
use super::palette::{BERRY, GOLD, INK, LEAF, PLUM, Ramp, SEA, SNOW, STONE};
use super::{Plan, cast, scenery};

const PLAN: Plan =
    Plan(&["             ", "   rr   rr   ", " prggr#rggrp ", " bbyyyyyyybb ", " l bbbbbbb l ", "  ll lll ll  "]);

/// What has no hit points never breaks.
const KINDS: [(char, &str, Ramp, Option<i32>); 7] = [
    ('l', "Green", LEAF, Some(1)),
    ('b', "Blue", SEA, Some(1)),
    ('y', "Gold", GOLD, Some(1)),
    ('r', "Red", BERRY, Some(2)),
    ('p', "Plum", PLUM, Some(2)),
    ('g', "Hard", PLUM, Some(3)),
    ('#', "Steel", STONE, None),
];

pub(super) fn level() -> Map {
    let mut map = Map::new(Orientation::Orthogonal, (50, 25), PLAN.size());
    map.background = Some(INK);
    let tiles = map.tilesets.add(pieces());
    let night = ImageLayer { image: Some(Image::embed(scenery::night((650, 402)))), ..ImageLayer::default() };
    map.add_layer(Layer::new("Night", Content::Image(night)));

    let wall = map.add_actor_layer("Bricks");
    for (cell, letter) in PLAN.cells() {
        if let Some(id) = KINDS.iter().position(|kind| kind.0 == letter) {
            cast::put_tile(&mut map, wall, tiles.tile(id as u32), cell);
        }
    }
    let below = map.add_object_layer("Paddle");
    map.add_object(below, Object::new(Shape::Tile(tiles.tile(KINDS.len() as u32)), (277., 364.)).sized((96., 14.)));
    map
}

fn pieces() -> Tileset {
    let pictures = KINDS.into_iter().map(|(_, _, ramp, hit_points)| brick(ramp, hit_points)).chain([paddle()]);
    let mut tileset = Tileset::from_images("Pieces", pictures.map(Image::embed));
    for (index, info) in tileset.tiles.values_mut().enumerate() {
        info.class = KINDS.get(index).map_or("Paddle", |kind| kind.1).into();
        info.properties.set(Actor::MARK, true);
        match KINDS.get(index).map(|kind| kind.3) {
            Some(Some(hit_points)) => info.properties.set(HIT_POINTS, hit_points),
            Some(None) => info.properties.set(SOLID, true),
            None => info.properties.set(ROLE, Role::Start.name()),
        }
    }
    tileset
}

/// With a stud for each hit point, if it has several.
fn brick(ramp: Ramp, hit_points: Option<i32>) -> Bitmap {
    let studs = match hit_points {
        Some(1) => &[][..],
        Some(2) => &[19., 31.],
        Some(_) => &[13., 25., 37.],
        None => &[8., 42.],
    };
    let shape = |x: f64, y: f64| -> Option<Color> {
        let (lit, shaded) = ((x - 1.).min(y - 1.), (49. - x).min(24. - y));
        let is_glint = within(x + y, y, [11., 5., 15., 8.]) || within(x + y, y, [17., 5., 19., 8.]);
        let face = match (lit, shaded) {
            _ if (x.min(50. - x) + y.min(25. - y)) < 4. || lit.min(shaded) < 0. => return None,
            (_, ..3.) if shaded < lit => ramp[0],
            (..2., _) => ramp[3],
            _ if is_glint && hit_points.is_some() => SNOW,
            _ => ramp[if y < 14. + (x as u32 % 2) as f64 { 2 } else { 1 }],
        };
        let stud = |x, y| {
            studs.iter().find_map(|&left| {
                ball(if hit_points.is_some() { GOLD } else { STONE }, (x, y), (left, 12.), (2.6, 2.6))
            })
        };
        Some(outlined(stud, x, y).unwrap_or(face))
    };
    picture((50, 25), |x, y| outlined(shape, x, y))
}

fn paddle() -> Bitmap {
    let shape = |x: f64, y: f64| {
        let ramp = if (x - 48.).abs() > 34. { BERRY } else { STONE };
        let is_band = (33.0..35.).contains(&(x - 48.).abs());
        ball(ramp, (x, y), (x.clamp(7., 89.), 7.), (6., 6.))
            .map(|_| if is_band { INK } else { ramp[[10.5, 8., 5.].into_iter().filter(|&limit| y < limit).count()] })
    };
    picture((96, 14), |x, y| outlined(shape, x, y))
}

//! Small levels from rows of letters, and input from words.
#![allow(dead_code, reason = "each file of tests uses a part")]

use tilewright::conventions::{COST, HAZARD, HIT_POINTS, LADDER, ONE_WAY, ROLE, Role, SOLID};
use tilewright::{Bitmap, Color, Image, Map, Object, ObjectId, Orientation, Point, Shape, Tileset};
use tilewright_play::{Game, Input, Mode, Setup};

/// Cells are 16 pixels. `#` is solid, `=` one-way, `H` a ladder, `^` a hazard, `m` costs 4, `2` has two hit points, and `/`
/// and `\` are slopes. `S`, `o`, `D` and `G` are a start, a pickup, a door and a goal, numbered in reading order.
pub(crate) fn level(mode: Mode, rows: &[&str]) -> Map {
    level_on(Orientation::Orthogonal, mode, rows)
}

pub(crate) fn level_on(orientation: Orientation, mode: Mode, rows: &[&str]) -> Map {
    let mut map = Map::new(orientation, (16, 16), (rows[0].len() as u32, rows.len() as u32));
    map.properties.set(Mode::PROPERTY, mode.name());
    let mut tileset =
        Tileset::from_sheet("Tiles", Image::embed(Bitmap::from_fn((160, 16), |_, _| Color::WHITE)), (16, 16));
    (1..).zip([SOLID, ONE_WAY, LADDER, HAZARD]).for_each(|(id, name)| tileset.tile_mut(id).properties.set(name, true));
    tileset.tile_mut(5).properties.set(COST, 4);
    tileset.tile_mut(6).properties.set(HIT_POINTS, 2);
    for (id, top) in [(7, 16.), (8, 0.)] {
        let corners = [(0., 16.), (top, 0.), (16., 16.)].map(Point::from);
        tileset.tile_mut(id).add_collision_shape(Object::new(Shape::Polygon(corners.into()), (0., 0.)));
    }
    let (tiles, grid) = (map.tilesets.add(tileset), map.grid());
    map.add_tile_layer("Ground");
    let actors = map.add_object_layer("Actors");
    for cell in map.area().cells() {
        let letter = char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]);
        if letter != ' ' {
            map.paint("Ground", cell, tiles.tile(r".#=H^m2/\".find(letter).unwrap_or(0) as u32));
        }
        if let Some(index) = "SoDG".find(letter) {
            let mut actor = Object::new(Shape::Point, grid.object_projection().inverse() * grid.center(cell));
            actor.properties.set(ROLE, Role::ALL[index].name());
            map.add_object(actors, actor);
        }
    }
    map
}

pub(crate) fn start(map: &Map) -> Game {
    Game::new(map, Setup::default())
}

/// Each word is keys and a number of steps, as in `RJ30` or `.12`, where J is Space. `@3,4` is a click on that cell.
pub(crate) fn inputs(map: &Map, words: &str) -> Vec<Input> {
    let read = |word: &str| {
        if let Some(cell) = word.strip_prefix('@') {
            let cell: tilewright::Cell = cell.parse().unwrap();
            return vec![Input { click: Some(map.grid().center(cell)), ..Input::default() }];
        }
        let [left, right, up, down, action] = ['L', 'R', 'U', 'D', 'J'].map(|key| word.contains(key));
        let steps = word.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap();
        vec![Input { left, right, up, down, action, click: None }; steps]
    };
    words.split_whitespace().flat_map(read).collect()
}

/// Returns where the player was after each step, in cells.
pub(crate) fn play(game: &mut Game, words: &str) -> Vec<Point> {
    let all = inputs(game.map(), words);
    let step = |input| {
        game.step(input);
        place(game)
    };
    all.into_iter().map(step).collect()
}

/// In cells.
pub(crate) fn place(game: &Game) -> Point {
    let cell = game.map().cell_size.to_size();
    Point::new(game.position().x / cell.width, game.position().y / cell.height)
}

pub(crate) fn set(map: &mut Map, object: u32, name: &str, value: impl Into<tilewright::Value>) {
    map.object_mut(ObjectId(object)).unwrap().properties.set(name, value);
}

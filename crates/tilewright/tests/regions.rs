//! Sets of cells and edits in bulk, each against the obvious way of doing it a cell at a time.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::levels::{Dice, levels, orientations, put, squares, tile, tileset};
use proptest::prelude::*;
use tilewright::scene::Layout;
use tilewright::{
    Adjacency, Affine, Cell, CellRect, Flips, Grid, Map, Object, Orientation, Region, Shape, Stagger, Turn,
};

fn set(region: &Region) -> HashSet<Cell> {
    region.cells().collect()
}

fn areas() -> impl Strategy<Value = CellRect> {
    ((-40..40, -40..40), (0..70u32, 0..70u32)).prop_map(|(min, size)| CellRect::new(min, size))
}

fn regions() -> impl Strategy<Value = Region> {
    (areas(), 1..5).prop_map(|(area, gaps)| Region::from_fn(area, |cell| (cell.x * cell.x + 3 * cell.y) % gaps == 0))
}

fn turns() -> impl Strategy<Value = Turn> {
    prop::sample::select(&[Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise][..])
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn regions_are_sets(a in regions(), b in regions(), area in areas()) {
        let after = |combine: fn(&mut Region, &Region)| {
            let mut result = a.clone();
            combine(&mut result, &b);
            result
        };
        prop_assert_eq!(after(Region::add), Region::from_iter(&set(&a) | &set(&b)));
        prop_assert_eq!(after(Region::subtract), Region::from_iter(&set(&a) - &set(&b)));
        prop_assert_eq!(after(Region::intersect), Region::from_iter(a.cells().filter(|&cell| b.contains(cell))));
        prop_assert_eq!(a.within(area), Region::from_iter(a.cells().filter(|&cell| area.contains(cell))));
        prop_assert_eq!(a.bounds(), a.cells().fold(CellRect::default(), |bounds, cell| bounds.union(cell.into())));
        prop_assert_eq!(a.count(), set(&a).len() as u64);
    }

    #[test]
    fn a_carried_region_keeps_its_shape_and_crosses_seams(map in levels(40, 1), region in regions(), x in -9..9, y in -9..9) {
        let (grid, from, to) = (map.grid(), Cell::new(1, 2), Cell::new(x, y));
        let motion = grid.center(to) - grid.center(from);
        let carried = region.carried(&grid, from, to);
        prop_assert_eq!(set(&carried), region.cells().map(|cell| grid.cell_at(grid.center(cell) + motion)).collect());
        prop_assert_eq!(set(&region.normalized(&grid)), region.cells().filter_map(|cell| grid.normalize(cell)).collect());
    }

    #[test]
    fn a_flood_agrees_with_walking(map in levels(80, 2), seed: u64, allowed in prop::option::of(regions())) {
        let (grid, walls, start) = (map.grid(), map.tiles("Walls").unwrap(), Dice(seed).cell(&map));
        let is_open = |cell| walls.get(cell) == walls.get(start) && allowed.as_ref().is_none_or(|region| region.contains(cell));
        let walked = grid.flood(start, Adjacency::Edges, is_open);
        let flooded = walls.cells().flood(&grid, start, CellRect::EVERYWHERE, allowed.as_ref()).unwrap();
        prop_assert_eq!(set(&flooded), walked.iter().map(|(cell, _)| cell).collect());
    }

    #[test]
    fn painting_a_region_agrees_with_painting_each_cell(mut map in levels(50, 3), region in regions(), has_large: bool, kinds in 1..600) {
        if has_large {
            tileset(&mut map).tile_mut(11).footprint = (3, 2).into();
            map.paint("Walls", (map.size().width as i32 - 2, 2), tile(&map, 11));
            map.paint("Walls", (0, 5), tile(&map, 11));
        }
        let (first, area) = (tile(&map, 0).tileset(), map.area());
        let tile_for = |cell: Cell| (cell.x != 1).then(|| first.tile(12 + ((cell.x + 32 * cell.y) % kinds) as u32));
        let (mut painted, mut erased, mut one_by_one) = (map.clone(), map.clone(), map.clone());
        painted.paint_region("Walls", &region, tile_for);
        region.within(area).cells().for_each(|cell| _ = tile_for(cell).map(|tile| one_by_one.paint("Walls", cell, tile)));
        prop_assert!(painted == one_by_one);
        erased.fill_region("Walls", &region, None);
        region.within(area).cells().for_each(|cell| _ = map.erase("Walls", cell));
        prop_assert!(erased == map);
    }

    #[test]
    fn resizing_keeps_everything_where_it_was(mut map in levels(50, 3), area in areas()) {
        let (layer, spot) = (map.add_object_layer("Objects"), Cell::new(2, 1));
        let position = map.grid().object_projection().inverse() * map.grid().center(spot);
        map.add_object(layer, Object::new(Shape::Point, position));
        let mut resized = map.clone();
        prop_assert_eq!(resized.resize(area), !area.is_empty());
        prop_assume!(!area.is_empty());
        let (old, new) = (map.grid(), resized.grid());
        let kept = map.tiles("Walls").unwrap().iter().filter(|&(cell, _)| area.contains(cell));
        let tiles: HashSet<_> = resized.tiles("Walls").unwrap().iter().collect();
        prop_assert_eq!(tiles, kept.map(|(cell, tile)| (cell - area.min, tile)).collect());
        let way = |grid: &Grid, first: Cell| grid.center(first + Cell::new(1, 1)) - grid.center(first);
        prop_assert_eq!(way(&old, area.min), way(&new, Cell::default()));
        let object = new.object_projection() * resized.objects().next().unwrap().position;
        prop_assert!(object.distance(new.center(spot - area.min)) < 1e-3);
    }

    #[test]
    fn a_turn_keeps_neighbours_and_its_inverse_takes_it_back(orientation in orientations(), turn in turns(), x in -9..9, y in -9..9) {
        let (grid, cell, about) = (Grid::new(orientation, (32, 24)), Cell::new(x, y), Cell::new(3, -1));
        let turned = grid.turning(turn, about);
        prop_assert_eq!(grid.turning(turn.inverse(), about)(turned(cell)), cell);
        let beside = |cell| grid.neighbors(cell, Adjacency::Edges);
        prop_assert_eq!(HashSet::<Cell>::from_iter(beside(cell).map(&turned)), beside(turned(cell)).collect());
    }

    #[test]
    fn cells_and_art_turn_as_one_picture(is_hexagonal: bool, by_rows: bool, turns in prop::collection::vec(turns(), 1..8)) {
        let mut map = squares(970, (1, 1));
        if is_hexagonal {
            // Regular, to a thousandth of a pixel.
            let (stagger, size) = if by_rows { (Stagger::OddRows, (194, 224)) } else { (Stagger::EvenColumns, (224, 194)) };
            (map.orientation, map.cell_size) = (Orientation::Hexagonal { stagger, side: 112 }, size.into());
        }
        let (grid, about) = (map.grid(), Cell::new(1, 1));
        let (layout, angle) = (Layout::new(&map, grid, Duration::ZERO), if is_hexagonal { 60f64 } else { 90. }.to_radians());
        let (mut cell, mut flips, mut picture) = (Cell::new(4, 2), Flips::NONE, Affine::IDENTITY);
        let first_way = (grid.center(cell) - grid.center(about)).to_point();
        for turn in turns {
            (cell, flips) = (grid.turning(turn, about)(cell), grid.turn_flips(flips, turn));
            picture = match turn {
                Turn::FlipX => Affine::FLIP_X,
                Turn::FlipY => Affine::FLIP_Y,
                Turn::Clockwise => Affine::rotate(angle),
                Turn::Anticlockwise => Affine::rotate(-angle),
            } * picture;
        }
        prop_assert!((picture * first_way).distance((grid.center(cell) - grid.center(about)).to_point()) < 1.);
        let art = layout.cell_quad(tile(&map, 0).with_flips(flips)).transform.as_coeffs();
        prop_assert!(art.iter().zip(picture.as_coeffs()).take(4).all(|(a, b)| (a - b).abs() < 1e-9));
    }
}

#[test]
fn a_flood_with_no_end_gives_up() {
    let grid = Grid::new(Orientation::Orthogonal, (8, 8));
    assert_eq!(tilewright::CellMap::<u8>::new().flood(&grid, Cell::default(), CellRect::EVERYWHERE, None), None);
}

#[test]
fn a_tileset_is_imported_once_and_removed_with_its_tiles() {
    let (mut map, other) = (squares(8, (4, 4)), squares(16, (4, 4)));
    put(&mut map, (0, 0), 3);
    let theirs = tile(&other, 5);
    let ids = [(); 2].map(|()| map.tilesets.import(&other.tilesets, theirs.tileset()));
    assert_eq!((ids[0], map.tilesets.iter().len()), (ids[1], 2));
    map.paint("Walls", (1, 0), theirs.of(ids[0]));

    map.remove_tileset(tile(&map, 0).tileset());
    let left = Vec::from_iter(map.tiles("Walls").unwrap().iter());
    assert_eq!((left, &map.tilesets), (vec![(Cell::new(1, 0), theirs)], &other.tilesets));
}

#[test]
fn a_layer_moves_into_a_group_but_a_group_not_into_itself() {
    let mut map = squares(8, (4, 4));
    let (walls, group) = (map.layers[0].id, map.add_layer(tilewright::Layer::default()).id);
    let before: Map = map.clone();
    assert!(!map.move_layer(group, Some(group), 0) && !map.move_layer(group, Some(walls), 0) && map == before);
    assert!(map.move_layer(walls, None, 2) && map.place_of_layer(walls) == Some((None, 1)));
    assert!(map.move_layer(walls, Some(group), 0) && map.place_of_layer(walls) == Some((Some(group), 0)));
}

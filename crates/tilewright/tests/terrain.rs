//! Painting terrain.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilewright::{
    Adjacency, Cell, CellRect, Color, Flips, HexTop, Map, Orientation, Region, Stagger, Terrain, TerrainLayout,
    Tileset, WangColor, WangKind, WangSet, WangTile, Wrap,
};

const GRIDS: [Orientation; 8] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Oblique { skew_x: 20, skew_y: 0 },
    Orientation::Staggered(Stagger::OddRows),
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 },
    Orientation::Hexagonal { stagger: Stagger::EvenColumns, side: 8 },
    Orientation::HexDiamond { top: HexTop::Flat, side: 8 },
];

/// Each tile's id is its place in the block.
fn set_of(layout: TerrainLayout, has_bare_tile: bool) -> WangSet {
    let is_bare = |cell| layout.cells().any(|(own, marks)| own == cell && marks == [0; 8]);
    layout.wang_set("Grass", Color::WHITE, |cell| {
        (has_bare_tile || !is_bare(cell)).then(|| cell.y as u32 * layout.size.width + cell.x as u32)
    })
}

fn desk(orientation: Orientation, wrap: Wrap, set: WangSet, prepare: impl FnOnce(&mut Tileset)) -> (Map, Terrain) {
    let (mut map, mut tileset) = (Map::new(orientation, (16, 16), (12, 12)), Tileset::default());
    map.wrap = wrap;
    tileset.wang_sets.push(set);
    prepare(&mut tileset);
    let id = map.tilesets.add(tileset);
    map.add_tile_layer("Ground");
    let terrain = Terrain::new(&map.tilesets, id, 0, map.grid()).unwrap();
    (map, terrain)
}

fn plain(set: WangSet) -> (Map, Terrain) {
    desk(Orientation::Orthogonal, Wrap::NONE, set, |_| {})
}

fn cells(cells: &[(i32, i32)]) -> Region {
    cells.iter().map(|&cell| Cell::from(cell)).collect()
}

#[track_caller]
fn assert_tiles_meet(map: &Map, terrain: &Terrain) {
    let (clashes, compared) = clashes(map, terrain);
    assert!(clashes == 0 && compared > 0, "{clashes} of {compared} on {:?}", map.orientation);
}

/// By geometry alone: how often two tiles differ in colour where they have a place at the same point, and of how many.
fn clashes(map: &Map, terrain: &Terrain) -> (u32, u32) {
    let (grid, tiles) = (map.grid(), map.tiles("Ground").unwrap());
    let marked = |cell: Cell| {
        let marks = tiles.get(cell).and_then(|tile| terrain.marks_of(tile))?;
        Some(Vec::from_iter(
            terrain.places().iter().map(|place| (grid.center(cell) + place.position, marks[place.slot])),
        ))
    };
    let (mut clashes, mut compared) = (0, 0);
    for (cell, other) in map
        .area()
        .cells()
        .flat_map(|cell| Vec::from_iter(grid.neighbors(cell, Adjacency::Corners).map(move |other| (cell, other))))
    {
        for (ours, theirs) in marked(cell).zip(marked(other)).into_iter().flat_map(|(ours, theirs)| {
            ours.into_iter().flat_map(move |a| theirs.clone().into_iter().map(move |b| (a, b)))
        }) {
            if grid.nearest_copy(theirs.0, ours.0).distance(ours.0) < 1e-6 {
                clashes += u32::from(ours.1 != theirs.1);
                compared += 1;
            }
        }
    }
    (clashes, compared)
}

#[test]
fn each_layout_has_each_of_its_tiles_once_and_they_fit_together() {
    let layouts = TerrainLayout::all(&Map::new(Orientation::Orthogonal, (8, 8), (1, 1)).grid());
    let counts = layouts
        .iter()
        .map(|layout| [layout.cells().count(), BTreeSet::from_iter(layout.cells().map(|(_, marks)| marks)).len()]);
    assert_eq!(Vec::from_iter(counts), [[16; 2], [16; 2], [47; 2], [47; 2], [13; 2], [13; 2], [13; 2]]);
    let kinds = |layout: TerrainLayout| BTreeSet::from_iter(layout.cells().map(|(_, marks)| marks));
    assert_eq!(kinds(TerrainLayout::BLOB), kinds(TerrainLayout::SQUARE_BLOB));
    for layout in [TerrainLayout::EDGES, TerrainLayout::CORNERS, TerrainLayout::BLOB, TerrainLayout::SQUARE_BLOB] {
        let (mut map, terrain) = plain(set_of(layout, true));
        let tileset = map.tilesets.iter().next().unwrap().0;
        // The wide blob is three pictures side by side, and the corners of the third do not meet.
        for (cell, _) in layout.cells().filter(|(cell, _)| cell.x < 8) {
            let apart = cell + Cell::new(if layout == TerrainLayout::BLOB { cell.x / 4 } else { 0 }, 0);
            map.paint("Ground", apart, tileset.tile(cell.y as u32 * layout.size.width + cell.x as u32));
        }
        assert_tiles_meet(&map, &terrain);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_shape_gets_the_same_tiles_in_any_order_and_they_meet(
        (grid, layout) in (0..GRIDS.len(), 0..4usize),
        (wraps, has_ground) in (any::<bool>(), any::<bool>()),
        strokes in prop::collection::vec((0..12, 0..12, 1..6u32, 1..6u32), 2..8),
    ) {
        let layouts = TerrainLayout::all(&Map::new(GRIDS[grid], (16, 16), (1, 1)).grid());
        let layout = layouts[layout % layouts.len()];
        let mut set = set_of(layout, has_ground || layout.kind != WangKind::Corner);
        // A second tile of each kind, so that chance has a part.
        set.tiles.extend(set.tiles.clone().into_iter().map(|twin| WangTile { tile: twin.tile + 100, ..twin }));
        let (mut empty, terrain) = desk(GRIDS[grid], if wraps { Wrap::BOTH } else { Wrap::NONE }, set, |_| {});
        terrain.paint(&mut empty, "Ground", &CellRect::new((-1, -1), (14, 14)).into(), 2);
        let strokes = Vec::from_iter(strokes.into_iter().map(|(x, y, width, height)| Region::from(CellRect::new((x, y), (width, height)))));
        let painted = |strokes: &mut dyn Iterator<Item = Region>, color, mut map: Map| {
            strokes.for_each(|stroke| assert_eq!(terrain.paint(&mut map, "Ground", &stroke, color), []));
            map
        };
        let whole = Region::from_iter(strokes.iter().flat_map(Region::cells).chain(CellRect::new((5, 5), (2, 2)).cells()));
        let at_once = painted(&mut [whole.clone()].into_iter(), 1, empty.clone());
        let stroke_by_stroke = painted(&mut strokes.iter().rev().cloned().chain([CellRect::new((5, 5), (2, 2)).into()]), 1, empty.clone());
        let dab_by_dab = painted(&mut whole.cells().map(|cell| Region::from_iter([cell])), 1, empty.clone());
        prop_assert!(at_once == stroke_by_stroke && at_once == dab_by_dab);
        assert_tiles_meet(&at_once, &terrain);
        let background = if terrain.set().colors.len() > 1 { 2 } else { 0 };
        prop_assert!(painted(&mut whole.cells().map(|cell| Region::from_iter([cell])), background, at_once) == empty);
    }
}

#[test]
fn a_road_joins_its_own_cells_and_a_lone_one_has_its_tile() {
    let (mut map, road) = plain(set_of(TerrainLayout::EDGES, true));
    road.paint(&mut map, "Ground", &cells(&[(1, 1), (2, 1), (2, 2), (5, 5)]), 1);
    let ids = |map: &Map| {
        [(1, 1), (2, 1), (2, 2), (5, 5)].map(|cell| map.tiles("Ground").unwrap().get(cell).map(|tile| tile.id()))
    };
    assert_eq!((ids(&map), map.tiles("Ground").unwrap().cells().count()), ([13, 3, 8, 12].map(Some), 4));
    road.paint(&mut map, "Ground", &cells(&[(2, 1)]), 0);
    assert_eq!(ids(&map), [Some(12), None, Some(12), Some(12)]);
    assert_eq!(road.flood(&map, "Ground", (0, 0).into(), map.area()).unwrap().count(), 141);
}

#[test]
fn a_missing_tile_is_named_and_a_third_colour_leads_between_two() {
    let mut set = set_of(TerrainLayout::CORNERS, true);
    (set.colors[0].name, set.colors[1].name) = ("Water".into(), "Sand".into());
    set.colors.push(WangColor::new("Grass", Color::WHITE));
    let grassy = |tile: &WangTile| WangTile {
        tile: tile.tile + 16,
        marks: tile.marks.map(|color| if color == 1 { 3 } else { color }),
    };
    set.tiles.extend(Vec::from_iter(set.tiles.iter().map(grassy)));
    let (mut map, terrain) = plain(set);
    let all = terrain.flood(&map, "Ground", (0, 0).into(), map.area()).unwrap();
    assert_eq!((all.count(), terrain.paint(&mut map, "Ground", &all, 3)), (13 * 13, vec![]));
    assert_eq!(terrain.paint(&mut map, "Ground", &cells(&[(6, 6)]), 1), []);
    assert_tiles_meet(&map, &terrain);
    let ground = |x| terrain.ground_of(map.tiles("Ground").unwrap().get((x, 6)).unwrap());
    assert_eq!([4, 5, 6, 7, 8].map(ground), [3, 2, 1, 2, 3]);

    let mut set = set_of(TerrainLayout::EDGES, true);
    set.tiles.retain(|tile| tile.tile != 3);
    let (mut map, road) = plain(set);
    let gaps = road.paint(&mut map, "Ground", &cells(&[(1, 1), (2, 1), (2, 2)]), 1);
    assert_eq!((gaps.len(), gaps[0].cell), (1, Cell::new(2, 1)));
    assert_eq!(road.describe(gaps[0].marks), "Grass at the bottom, left, and nothing elsewhere");
}

#[test]
fn weights_and_allowed_flips_decide_among_tiles() {
    let mut set = set_of(TerrainLayout::CORNERS, false);
    set.tiles.extend([50, 51].map(|tile| WangTile { tile, marks: [0, 1, 0, 1, 0, 1, 0, 1] }));
    let (_, terrain) = desk(Orientation::Orthogonal, Wrap::NONE, set, |tileset| {
        (tileset.tile_mut(50).probability, tileset.tile_mut(51).probability) = (3., 0.);
    });
    let ids = Vec::from_iter(
        CellRect::new((0, 0), (100, 100))
            .cells()
            .map(|cell| terrain.tile_for([0, 1, 0, 1, 0, 1, 0, 1], cell).unwrap().id()),
    );
    assert_eq!([6, 50, 51].map(|id| (ids.iter().filter(|&&own| own == id).count() + 250) / 500), [5, 15, 0]);

    // One tile of each shape is enough where tiles may turn.
    for (orientation, layout, kept) in [(GRIDS[0], 1, 5), (GRIDS[5], 0, 13), (GRIDS[6], 1, 13)] {
        let layout = TerrainLayout::all(&Map::new(orientation, (16, 16), (1, 1)).grid())[layout];
        let turning =
            |set: WangSet| desk(orientation, Wrap::NONE, set, |tileset| tileset.transformations.rotate = true).1;
        let (all, mut few) = (set_of(layout, false), set_of(layout, false));
        few.tiles.clear();
        for tile in &all.tiles {
            if turning(few.clone()).tile_for(tile.marks, Cell::default()).is_none() {
                few.tiles.push(*tile);
            }
        }
        assert_eq!(few.tiles.len(), kept);
    }
    let (_, terrain) = desk(GRIDS[0], Wrap::NONE, set_of(TerrainLayout::EDGES, true), |_| {});
    let north = terrain.tile_for([1, 0, 0, 0, 0, 0, 0, 0], Cell::default()).unwrap();
    assert_eq!(terrain.marks_of(north.with_flips(Flips::DIAGONAL | Flips::HORIZONTAL)), Some([0, 0, 1, 0, 0, 0, 0, 0]));
}

#[test]
#[ignore = "needs ../shared"]
fn tileds_own_terrains_paint_with_no_gaps() {
    let examples =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/mapeditor+tiled/examples");
    for name in ["desert.tmx", "isometric_grass_and_water.tmx", "isometric_staggered_grass_and_water.tmx"] {
        let mut map = Map::open(examples.join(name)).unwrap();
        map.layers[0].name = "Ground".into();
        let terrain = Terrain::new(&map.tilesets, map.tilesets.iter().next().unwrap().0, 0, map.grid()).unwrap();
        // As they come, two of them have a few tiles that do not meet.
        let (before, compared) = clashes(&map, &terrain);
        assert!(before * 20 < compared, "{name}: {before} of {compared}");
        for (color, at) in (1..=terrain.set().colors.len() as u8).cycle().zip((4..20).step_by(2)) {
            assert_eq!(terrain.paint(&mut map, "Ground", &CellRect::new((at, at), (3, 2)).into(), color), [], "{name}");
        }
        assert!(clashes(&map, &terrain).0 <= before, "{name}");
    }
}

//! Making tilesets, and saying what their tiles mean.

mod common;

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use common::*;
use tilewright::{Asset, Bitmap, Collider, Color, Loader, Map, Object, Orientation, Point, Shape, Solid, Tileset};
use tilewright_edit::{Action, Palette, Preset, ShapeEditor, ShapeTool, SheetGrid, guess_grids, plain_colors};

fn grid(width: u32, height: u32, margin: u32, spacing: u32) -> SheetGrid {
    SheetGrid { tile_size: (width, height).into(), margin, spacing }
}

/// Seven by five tiles, each a shaded colour of its own, with `gutter` around them.
fn sheet(SheetGrid { tile_size, margin, spacing }: SheetGrid, gutter: Color) -> Bitmap {
    let side = |count: u32, tile: u32| 2 * margin + count * (tile + spacing) - spacing;
    let within = |at: u32, count: u32, tile: u32| {
        at.checked_sub(margin)
            .map(|at| (at / (tile + spacing), at % (tile + spacing)))
            .filter(|&(index, at)| index < count && at < tile)
    };
    Bitmap::from_fn((side(7, tile_size.width), side(5, tile_size.height)), |x, y| {
        let Some(((column, x), (row, y))) = within(x, 7, tile_size.width).zip(within(y, 5, tile_size.height)) else {
            return gutter;
        };
        let [r, g, b, ..] = foldhash::quality::FixedState::default().hash_one((column, row)).to_le_bytes();
        Color::rgb(r / 2 + x as u8, g / 2 + y as u8, b / 2 + ((x * 7 + y * 13) % 11) as u8)
    })
}

#[test]
fn tile_size_margin_and_spacing_are_detected() {
    for truth in [
        grid(16, 16, 0, 0),
        grid(16, 16, 1, 1),
        grid(32, 32, 1, 2),
        grid(18, 18, 0, 1),
        grid(21, 21, 2, 2),
        grid(48, 24, 0, 2),
        grid(70, 70, 0, 0),
    ] {
        for gutter in [Color::default(), Color::rgb(255, 0, 255)] {
            assert_eq!(guess_grids(&sheet(truth, gutter))[0], truth);
        }
    }
    for size in [(1, 1), (1, 300), (3, 2)] {
        assert!(!guess_grids(&Bitmap::from_fn(size, |_, _| Color::WHITE)).is_empty());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn most_sheets_of_the_corpus_are_guessed() {
    let (mut truths, loader) = (BTreeMap::new(), Loader::default());
    let corpus = repository().parent().unwrap().join("shared/corpus");
    let is_tiled = |path: &std::path::Path| {
        path.extension()
            .is_some_and(|extension| ["tmx", "tmj", "tsx", "tsj", "json"].contains(&&*extension.to_string_lossy()))
    };
    for entry in walkdir::WalkDir::new(corpus).into_iter().flatten().filter(|entry| is_tiled(entry.path())) {
        let tilesets = match loader.asset(entry.path()) {
            Ok(Asset::Map(map)) => map.tilesets.iter().map(|(_, tileset)| Tileset::clone(tileset)).collect(),
            Ok(Asset::Tileset(tileset)) => vec![tileset],
            _ => Vec::new(),
        };
        for Tileset { sheet, tile_size, margin, spacing, .. } in tilesets {
            let Some(path) = sheet.as_ref().and_then(|sheet| sheet.path()).filter(|path| path.exists()) else {
                continue;
            };
            truths.entry(path.to_owned()).or_insert(Vec::new()).push(SheetGrid { tile_size, margin, spacing });
        }
    }
    let rank = |(path, truths): (&std::path::PathBuf, &Vec<SheetGrid>)| {
        guess_grids(tilewright::Image::open(path).ok()?.bitmap()?).iter().position(|guess| truths.contains(guess))
    };
    let ranks = Vec::from_iter(truths.iter().filter_map(rank));
    let (first, all) = (ranks.iter().filter(|&&rank| rank == 0).count(), truths.len());
    println!("of {all} sheets, the first guess is right on {first} and one of three on {}", ranks.len());
    assert!(all >= 190 && 100 * first >= 70 * all && 100 * ranks.len() >= 85 * all);
}

#[test]
fn plain_colours_cover_each_cell_and_nothing_else() {
    for mut map in every_map().step_by(3) {
        let (tile, grid) = (map.tilesets.add(plain_colors(&map)).tile(9), map.grid());
        let layout = tilewright::scene::Layout::new(&map, grid, Default::default());
        let quad = layout.cell_quad(tile);
        for (y, row) in quad.art.unwrap().rows().enumerate() {
            for (x, pixel) in row.iter().enumerate() {
                let point =
                    quad.transform * Point::new(x as f64 + 0.5, y as f64 + 0.501) + grid.anchor((3, 3)).to_vec2();
                assert_eq!(pixel[3] == 255, place(grid.cell_at(point)) == (3, 3), "{grid:?}");
            }
        }
    }
}

#[test]
fn presets_are_shapes_that_bodies_meet() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.click((2, 2));
    let tile = editor.tile(0);
    let tileset = editor.map().tilesets.get(tile.tileset()).unwrap().clone();
    for (preset, landing) in [
        (Preset::Solid, 64.),
        (Preset::Slope(0., 1.), 88.),
        (Preset::Slope(1., 0.5), 68.),
        (Preset::OneWay, 64.),
        (Preset::Clear, 200.),
    ] {
        editor.apply_preset(preset, &[tile]);
        let walls = Collider::new(editor.map(), |_| Solid::Shapes);
        let hit = walls.cast_ray((72., 0.), (72., 200.)).map_or(200., |contact| contact.position.y);
        assert!((hit - landing).abs() < 1e-3, "{preset:?} {hit}");
        let is_one_way = editor.map().tilesets.info(tile).is_some_and(|info| info.properties.get("one-way").is_some());
        assert_eq!(is_one_way, preset == Preset::OneWay);
    }
    assert_eq!(editor.map().tilesets.get(tile.tileset()).unwrap(), &tileset);
}

#[test]
fn shapes_are_drawn_moved_and_reshaped() {
    let (mut tools, mut shapes) = (ShapeEditor::default(), Vec::new());
    let mut drag = |tool, shapes: &mut Vec<Object>, from: (f64, f64), to: (f64, f64)| {
        tools.tool = tool;
        tools.press(shapes, from.into());
        tools.drag(shapes, to.into());
        tools.release(shapes);
    };
    drag(ShapeTool::Ellipse, &mut shapes, (5., 5.), (5.2, 5.));
    assert_eq!(shapes, []);
    drag(ShapeTool::Rectangle, &mut shapes, (20.2, 20.), (10., 12.4));
    drag(ShapeTool::Select, &mut shapes, (15., 15.), (17., 15.));
    drag(ShapeTool::Select, &mut shapes, (12., 12.), (2., 4.));
    assert_eq!((shapes[0].position, shapes[0].size), ((2., 4.).into(), (20., 16.).into()));

    for corner in [(30., 0.), (40., 0.), (40., 10.), (30., 0.)] {
        drag(ShapeTool::Polygon, &mut shapes, corner, corner);
    }
    drag(ShapeTool::Select, &mut shapes, (35., 5.), (30., 10.));
    assert_eq!(shapes[1].shape, Shape::Polygon([(0., 0.), (10., 0.), (10., 10.), (0., 10.)].map(Point::from).into()));
    tools.delete(&mut shapes);
    assert!(matches!(&shapes[1].shape, Shape::Polygon(corners) if corners.len() == 3));
    tools.delete(&mut shapes);
    assert_eq!(shapes.len(), 1);
}

#[test]
fn many_tiles_change_in_one_step_and_stay_in_hand() {
    let mut editor = start(blank(Orientation::Orthogonal));
    let tiles = editor.choose(&[6, 1, 2]).chosen_tiles();
    editor.adjust_tiles("Class", &tiles, |_, info| info.class = "water".into());
    let classes = |map: &Map| {
        Vec::from_iter(tiles.iter().filter_map(|&tile| map.tilesets.info(tile)).map(|info| info.class.clone()))
    };
    assert_eq!((classes(editor.map()), editor.chosen_tiles()), (vec!["water".to_owned(); 3], tiles.clone()));
    editor.act(Action::AddColors);
    for action in [Action::Undo, Action::Undo] {
        editor.act(action);
    }
    editor.click((1, 1));
    assert_eq!((classes(editor.map()).len(), editor.map().tilesets.iter().len()), (0, 1));
}

#[test]
fn the_palette_keeps_a_collection_in_its_order() {
    let map = Map::open(fixture("collection-id-gaps")).unwrap();
    let (id, tileset) = map.tilesets.iter().next().unwrap();
    let palette = Palette::new(id, tileset);
    assert_eq!(
        [0, 1, 2, 3].map(|x| palette.tile_in((x, 0).into()).map(|tile| tile.id())),
        [Some(0), Some(9), Some(4), None]
    );
    assert_eq!(palette.cell_of(id.tile(4)), Some((2, 0).into()));
}

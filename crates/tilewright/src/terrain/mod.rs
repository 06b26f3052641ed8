//! Painting what the ground is, and getting the tiles that show it.

mod layout;
mod painting;
mod places;
mod rules;

use rustc_hash::FxHashMap;

pub use layout::TerrainLayout;
pub use painting::Gap;
pub(crate) use places::top_left;
pub use places::{Marks, Place};

use crate::chance::{choose, roll};
use crate::{Cell, Flips, Grid, Orientation, Tile, Tileset, TilesetId, Tilesets, Transformations, WangKind, WangSet};

/// One of a tileset's [Wang sets](WangSet), ready to paint with on one grid.
///
/// Which tile a cell gets depends only on its marks and its place, so the order of strokes leaves no trace.
///
/// ```
/// # use tilewright::{CellRect, Color, Map, Orientation, Terrain, TerrainLayout, Tileset};
/// # let mut map = Map::new(Orientation::Orthogonal, (16, 16), (8, 8));
/// let mut tileset = Tileset::default();
/// tileset.wang_sets.push(TerrainLayout::EDGES.wang_set("Road", Color::WHITE, |cell| Some((cell.y * 4 + cell.x) as u32)));
/// let tiles = map.tilesets.add(tileset);
/// map.add_tile_layer("Roads");
///
/// let road = Terrain::new(&map.tilesets, tiles, 0, map.grid()).unwrap();
/// let gaps = road.paint(&mut map, "Roads", &CellRect::new((1, 1), (3, 1)).into(), 1);
/// assert!(gaps.is_empty());
/// assert_eq!(map.tiles("Roads").unwrap().get((2, 1)), Some(tiles.tile(14))); // From west to east.
/// ```
#[derive(Clone, Debug)]
pub struct Terrain {
    grid: Grid,
    tileset: TilesetId,
    set: WangSet,
    places: Vec<Place>,
    /// By id, before any flips.
    marks: FxHashMap<u32, Marks>,
    /// Each combination of marks that there is a tile for, in order, with those tiles and their weights.
    kinds: Vec<(Marks, Vec<(Tile, f64)>)>,
    /// Whether no tile has an unmarked place, so that the ground cannot end within a cell.
    is_seamless: bool,
    /// For each colour from 0, whether it [joins](Self::joins).
    joining: Vec<bool>,
    /// For each two colours, through how few tiles one can become the other.
    distances: Vec<Vec<u32>>,
}

impl Terrain {
    /// The Wang set at `index` of that tileset, if there is one.
    pub fn new(tilesets: &Tilesets, tileset: TilesetId, index: usize, grid: Grid) -> Option<Self> {
        let (source, set) = tilesets.get(tileset).and_then(|source| Some((source, source.wang_sets.get(index)?)))?;
        let (places, colors) = (places::of(&grid, set.kind), set.colors.len().min(255));
        let known = |marks: Marks| {
            places::flipped(
                &places,
                &grid,
                marks.map(|color| if usize::from(color) > colors { 0 } else { color }),
                Flips::NONE,
            )
        };
        let marked = set
            .tiles
            .iter()
            .map(|marked| (marked.tile, known(marked.marks)))
            .filter(|(_, marks)| *marks != Marks::default());
        let (set, marks) = (set.clone(), marked.collect());
        let (kinds, is_seamless, joining, distances) = Default::default();
        let mut terrain = Self { grid, tileset, set, places, marks, kinds, is_seamless, joining, distances };
        terrain.kinds = terrain.list_kinds(source);
        terrain.is_seamless = terrain.kinds.iter().all(|(marks, _)| terrain.colors_of(*marks).all(|color| color > 0));
        terrain.joining = (0..=colors as u8).map(|color| terrain.judge_joining(color)).collect();
        terrain.distances = terrain.measure_distances(colors + 1);
        Some(terrain)
    }

    /// Its Wang set.
    pub fn set(&self) -> &WangSet {
        &self.set
    }

    /// The grid that it was made for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The edges and corners that it marks, clockwise.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Those that any terrain of that kind marks on `grid`.
    pub fn places_of(grid: &Grid, kind: WangKind) -> Vec<Place> {
        places::of(grid, kind)
    }

    /// The corner that each painted cell stands for, if it paints single corners. Otherwise it paints whole cells.
    pub fn painted_corner(&self) -> Option<&Place> {
        self.places.last().filter(|_| self.set.kind == WangKind::Corner && self.places.len() == 4)
    }

    /// Whether `color` runs from each painted cell to the neighbours that have it too, as a road does. Otherwise it
    /// covers a cell, and the neighbours show where it ends.
    pub fn joins(&self, color: u8) -> bool {
        self.joining.get(usize::from(color)) == Some(&true)
    }

    /// Those of `tile` as it is flipped, if it is of this terrain.
    pub fn marks_of(&self, tile: Tile) -> Option<Marks> {
        let marks = *self.marks.get(&tile.id()).filter(|_| tile.tileset() == self.tileset)?;
        Some(if tile.flips() == Flips::NONE {
            marks
        } else {
            places::flipped(&self.places, &self.grid, marks, tile.flips())
        })
    }

    /// The tile with just those marks that belongs in `cell`.
    pub fn tile_for(&self, marks: Marks, cell: Cell) -> Option<Tile> {
        let tiles = &self.kinds[self.kinds.binary_search_by_key(&marks, |(marks, _)| *marks).ok()?].1;
        if let [(only, _)] = tiles[..] { Some(only) } else { choose(tiles.iter().copied(), roll(0, 0, cell)) }
    }

    /// A tile that pictures `color`.
    pub fn icon(&self, color: u8) -> Option<Tile> {
        let share = |(marks, _): &&(Marks, _)| self.colors_of(*marks).filter(|&own| own == color).count();
        let stated = self.set.colors.get(usize::from(color).checked_sub(1)?)?.icon.map(|id| self.tileset.tile(id));
        stated.or_else(|| Some(self.kinds.iter().max_by_key(share).filter(|kind| share(kind) > 0)?.1.first()?.0))
    }

    /// Says what a tile with those marks would show, as in "Water at the top left, and Grass elsewhere".
    pub fn describe(&self, marks: Marks) -> String {
        const COMPASS: [&str; 8] =
            ["top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"];
        let name =
            |color: u8| self.set.colors.get(usize::from(color).wrapping_sub(1)).map_or("nothing", |color| &color.name);
        let slots = |color: u8| {
            Vec::from_iter(
                self.places.iter().filter(|place| marks[place.slot] == color).map(|place| COMPASS[place.compass()]),
            )
        };
        let mut colors = Vec::from_iter(self.colors_of(marks));
        colors.sort_by_key(|&color| (color == 0, slots(color).len(), color));
        colors.dedup();
        let rest = colors.pop().unwrap_or(0);
        let named = colors.into_iter().map(|color| format!("{} at the {}", name(color), slots(color).join(", ")));
        match Vec::from_iter(named).join("; ") {
            text if text.is_empty() => format!("{} all round", name(rest)),
            text => format!("{text}, and {} elsewhere", name(rest)),
        }
    }

    /// The tile for a cell of a joining colour that has no neighbour: the colour's icon, if that has no marks.
    fn lone_tile(&self, color: u8) -> Option<Tile> {
        let icon = self.set.colors.get(usize::from(color).checked_sub(1)?)?.icon?;
        (self.joins(color) && !self.marks.contains_key(&icon)).then(|| self.tileset.tile(icon))
    }

    fn colors_of(&self, marks: Marks) -> impl Iterator<Item = u8> + Clone {
        self.places.iter().map(move |place| marks[place.slot])
    }

    fn all_round(&self, color: u8) -> Marks {
        std::array::from_fn(|slot| if self.places.iter().any(|place| place.slot == slot) { color } else { 0 })
    }

    fn list_kinds(&self, source: &Tileset) -> Vec<(Marks, Vec<(Tile, f64)>)> {
        let mut kinds = std::collections::BTreeMap::<Marks, Vec<(Tile, f64)>>::new();
        let (mut ids, flips) =
            (Vec::from_iter(self.marks.keys().copied()), allowed_flips(source.transformations, &self.grid));
        ids.sort_unstable();
        for tile in
            ids.into_iter().flat_map(|id| flips.iter().map(move |&flips| self.tileset.tile(id).with_flips(flips)))
        {
            let marks = self.marks_of(tile).unwrap_or_default();
            let of_colors =
                self.colors_of(marks).filter_map(|color| self.set.colors.get(usize::from(color).wrapping_sub(1)));
            let weight = of_colors.map(|color| color.probability).product::<f64>()
                * source.tile(tile.id()).map_or(1., |info| info.probability);
            // One of no weight is still better than none.
            kinds.entry(marks).or_default().push((tile, if weight.is_finite() { weight.max(1e-100) } else { 1. }));
        }
        for tiles in kinds.values_mut().filter(|_| source.transformations.prefer_untransformed) {
            let has_plain = tiles.iter().any(|(tile, _)| tile.flips() == Flips::NONE);
            tiles.retain(|(tile, _)| !has_plain || tile.flips() == Flips::NONE);
        }
        kinds.into_iter().collect()
    }

    fn judge_joining(&self, color: u8) -> bool {
        let plain_tiles = |color: u8| self.marks.values().filter(|&&marks| marks == self.all_round(color)).count();
        // Whether some tile has the colour on a corner and not beside that, or on an edge and not beside that.
        let stands_out = |is_corner: bool| {
            let pairs = self.places.iter().zip(self.places.iter().cycle().skip(1)).flat_map(|(a, b)| [(a, b), (b, a)]);
            let mut pairs = pairs.filter(|(place, _)| place.is_corner == is_corner);
            pairs.any(|(place, beside)| {
                self.kinds.iter().any(|(marks, _)| marks[place.slot] == color && marks[beside.slot] != color)
            })
        };
        match [false, true].map(|is_corner| self.places.iter().any(|place| place.is_corner == is_corner)) {
            _ if color == 0 => false,
            // The colour with the most plain tiles is the ground that the others run over.
            [true, false] => {
                !self.is_seamless
                    || (1..=self.set.colors.len().min(255) as u8).rev().max_by_key(|&other| plain_tiles(other))
                        != Some(color)
            }
            [true, true] => stands_out(false) && !stands_out(true),
            _ => false,
        }
    }

    fn measure_distances(&self, colors: usize) -> Vec<Vec<u32>> {
        let mut distances = Vec::from_iter(
            (0..colors).map(|from| Vec::from_iter((0..colors).map(|to| if from == to { 0 } else { 1000 }))),
        );
        for (marks, _) in &self.kinds {
            let colors = self.colors_of(*marks).map(usize::from);
            colors
                .clone()
                .for_each(|from| colors.clone().filter(|&to| to != from).for_each(|to| distances[from][to] = 1));
        }
        for (by, from, to) in
            (0..colors).flat_map(|by| (0..colors).flat_map(move |from| (0..colors).map(move |to| (by, from, to))))
        {
            distances[from][to] = distances[from][to].min(distances[from][by] + distances[by][to]);
        }
        distances
    }
}

/// All that can be made of what is allowed. A quarter turn would not fit the art of a diamond.
fn allowed_flips(allowed: Transformations, grid: &Grid) -> Vec<Flips> {
    let (across, down) = (Flips::HORIZONTAL, Flips::VERTICAL);
    let turns = match grid.orientation() {
        _ if !allowed.rotate => vec![Flips::NONE],
        Orientation::Orthogonal => vec![Flips::NONE, Flips::DIAGONAL | across, across | down, Flips::DIAGONAL | down],
        Orientation::Hexagonal { .. } => [Flips::NONE, Flips::HEX_60, Flips::HEX_120]
            .into_iter()
            .flat_map(|turn| [turn, turn | across | down])
            .collect(),
        _ => vec![Flips::NONE, across | down],
    };
    let mirrors = [
        (true, Flips::NONE),
        (allowed.flip_horizontally, across),
        (allowed.flip_vertically, down),
        (allowed.flip_horizontally && allowed.flip_vertically, across | down),
    ];
    let mut all = Vec::from_iter(
        mirrors
            .into_iter()
            .filter(|mirror| mirror.0)
            .flat_map(|(_, mirror)| turns.iter().map(move |&turn| turn ^ mirror)),
    );
    all.sort_by_key(|flips| flips.to_gid());
    all.dedup();
    all
}

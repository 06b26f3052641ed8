//! The rules of one layer as they lie on its grid, and the tiles that they give.

use kurbo::Vec2;

use super::Causes;
use super::luck::Luck;
use super::stack::{Piles, Slot, Stack};
use crate::rules::accepted::Accepted;
use crate::rules::matcher::{Boards, Pattern, Probe, Test};
use crate::{
    Cell, CellMap, CellRect, Check, Flips, Grid, Map, Orientation, Outside, Region, Rule, RuleSet, Tile, Tileset,
    TilesetId, Turn, limits,
};

pub(super) struct Plan<'a> {
    values: &'a CellMap<Option<Tile>>,
    grid: Grid,
    steps: Vec<Step<'a>>,
    /// From the middle of a cell to its top left corner.
    to_corner: Vec2,
    /// How many cells from its own a rule looks, and how many it puts a tile.
    reach: i32,
    spill: i32,
}

struct Step<'a> {
    luck: Luck<'a>,
    band: u32,
    /// For each way that it is tried, with a bit for each axis that is flipped.
    patterns: Vec<(u32, Pattern)>,
    /// One for each choice.
    stamps: Vec<Stamp>,
}

struct Stamp {
    /// Each with how many columns and rows it is from the rule's cell.
    tiles: Vec<(Tile, Vec2)>,
    /// Whether it ends the search in its cell.
    closes: bool,
}

/// Numbers the rules from the bottom up. Neighbours share a number if their tiles can share layers.
pub(crate) fn bands(set: &RuleSet) -> Vec<u32> {
    let is_on_grid =
        |rule: &Rule| !rule.is_moved() && !rule.on_corner && rule.pivot.iter().all(|share| share.fract() == 0.);
    let shares = |below: &Rule, rule: &Rule| {
        below.opacity == rule.opacity
            && [below, rule].map(|it| is_on_grid(it) || (it.on_corner && !it.is_moved())) == [true; 2]
            && below.on_corner == rule.on_corner
    };
    let mut bands = Vec::from_iter(set.rules().rev().scan((None, 0), |(below, band), rule| {
        *band += u32::from(below.replace(rule).is_some_and(|below| !shares(below, rule)));
        Some(*band)
    }));
    bands.reverse();
    bands
}

impl Rule {
    fn is_moved(&self) -> bool {
        self.offset != [0; 2] || self.scatter != [[0; 2]; 2]
    }
}

impl<'a> Plan<'a> {
    pub(super) fn new(map: &'a Map, &Causes { ruled, values, tileset, set }: &Causes<'a>) -> Self {
        let (grid, art) = (map.grid_of(values), map.tilesets.get(tileset));
        let all = set.groups.iter().flat_map(|group| group.rules.iter().map(move |rule| (group, rule))).zip(bands(set));
        let running = all.filter(|((group, rule), _)| {
            !group.off && (!group.optional || ruled.options.contains(&group.id)) && !rule.off && rule.is_sound()
        });
        let mirrors = Mirrors::of(&grid);
        let step = |((_, rule), band): ((_, &'a Rule), u32)| {
            let stamps =
                rule.choices.iter().map(|ids| Stamp::of(rule, ids, tileset, art?)).collect::<Option<Vec<_>>>()?;
            let patterns = mirrors.patterns(rule, &grid);
            // Its tiles would have no end.
            let is_endless = values.area == CellRect::EVERYWHERE && !patterns.iter().all(|(_, it)| it.needs_a_tile());
            (!stamps.is_empty() && !is_endless).then_some(Step {
                luck: Luck { rule, seed: ruled.seed },
                band,
                patterns,
                stamps,
            })
        };
        let steps = Vec::from_iter(running.filter_map(step));
        let boxes = steps.iter().flat_map(|step| &step.patterns).map(|(_, pattern)| pattern.reach());
        let reach = boxes.flat_map(|CellRect { min, max }| [-min.x, -min.y, max.x - 1, max.y - 1]).fold(0, i32::max);
        let spill = steps.iter().map(|step| step.spill(&grid)).fold(0, i32::max);
        Self { values: &values.cells, to_corner: crate::terrain::top_left(&grid), grid, steps, reach, spill }
    }

    /// Whether there may be tiles far from any value.
    pub(super) fn fills_emptiness(&self) -> bool {
        let needs_no_value = |step: &Step| {
            matches!(step.luck.rule.outside, Outside::Value(1..))
                || step.patterns.iter().any(|(_, it)| !it.needs_a_tile())
        };
        self.grid.area() != CellRect::EVERYWHERE && self.steps.iter().any(needs_no_value)
    }

    /// The cells whose tiles depend on the values of `area`.
    pub(super) fn affected_by(&self, area: CellRect) -> impl Iterator<Item = CellRect> {
        self.grid.pieces(area.grown(self.reach + self.spill)).map(|(part, _)| part)
    }

    /// The tiles of `window`, which depend on nothing but the values and their places.
    pub(super) fn run(&self, window: CellRect) -> Stack {
        let (mut boards, mut closed) = (Boards::new(vec![self.values.clone()], self.grid, None), Region::new());
        let matches = Vec::from_iter(self.steps.iter().map(|step| self.find(step, window, &mut boards, &mut closed)));
        let mut piles = Piles::new(window);
        for (step, matches) in self.steps.iter().zip(matches).rev() {
            for (place, mirror) in matches {
                let own = self.grid.fold(place);
                let (stamp, offset) = (&step.stamps[step.luck.choice(own, mirror)], step.luck.offset(own, mirror));
                let flips = [Flips::NONE, Flips::HORIZONTAL, Flips::VERTICAL, Flips::HORIZONTAL | Flips::VERTICAL]
                    [mirror as usize];
                for &(tile, way) in &stamp.tiles {
                    let (cell, offset) = self.settle(step.luck.rule, place, way, offset, mirror);
                    piles.put(
                        Slot::new(step.band, offset, step.luck.rule.opacity),
                        cell,
                        tile.with_flips(tile.flips() ^ flips),
                    );
                }
            }
        }
        piles.into_stack()
    }

    /// The places where `step` matches, and how it is flipped there, in the order that they are drawn.
    fn find(&self, step: &Step, window: CellRect, boards: &mut Boards, closed: &mut Region) -> Vec<(Cell, u32)> {
        let (luck, mut all) = (step.luck, self.grid.unrolled());
        // The corners on the far edges belong to cells beyond them.
        all.max = all.max + Cell::new(1, 1) * luck.rule.on_corner.into();
        let (places, mut matches, mut hidden) = (window.grown(self.spill).intersect(all), Vec::new(), Region::new());
        for &(mirror, ref pattern) in &step.patterns {
            let mut found = boards.find(pattern, places).unwrap_or_default();
            found.subtract(closed);
            if luck.is_choosy() {
                found.retain(|place| luck.allows(self.grid.fold(place)));
            }
            matches.extend(found.cells().map(|place| (place, mirror)));
            if luck.rule.stacks {
                found.retain(|place| step.stamps[luck.choice(self.grid.fold(place), mirror)].closes);
                hidden.add(&found);
            } else {
                closed.add(&found);
            }
        }
        closed.add(&hidden);
        if step.spill(&self.grid) > 0 {
            matches.sort_by_key(|(place, _)| (place.y, place.x));
        }
        matches
    }

    /// The cell that holds a tile which is `way` cells and `offset` pixels from `place`, and how far from that it is drawn.
    #[inline]
    fn settle(&self, rule: &Rule, place: Cell, way: Vec2, offset: [i32; 2], mirror: u32) -> (Cell, [i32; 2]) {
        let sign = [1, 2].map(|bit| if mirror & bit == 0 { 1 } else { -1 });
        let (way, offset) =
            ([way.x * f64::from(sign[0]), way.y * f64::from(sign[1])], [offset[0] * sign[0], offset[1] * sign[1]]);
        let (size, origin) = (self.grid.cell_size(), Cell::default());
        let (cell, offset) = match self.grid.orientation() {
            _ if way == [0.; 2] && offset == [0; 2] => (place, offset),
            Orientation::Orthogonal => {
                let pixels = |axis: usize, side: u32| (way[axis] * f64::from(side)) as i32 + offset[axis];
                Slot::split(place, [pixels(0, size.width), pixels(1, size.height)], size)
            }
            _ => (self.grid.carry(Cell::new(way[0] as i32, way[1] as i32), origin, place), offset),
        };
        if !rule.on_corner {
            return (cell, offset);
        }
        let holder = self.grid.unrolled().nearest(cell);
        let more = (self.grid.center(cell) - self.grid.center(holder) + self.to_corner).round();
        (holder, [offset[0] + more.x as i32, offset[1] + more.y as i32])
    }
}

impl Step<'_> {
    fn spill(&self, grid: &Grid) -> i32 {
        let (rule, size) = (self.luck.rule, grid.cell_size());
        let ways = self
            .stamps
            .iter()
            .flat_map(|stamp| &stamp.tiles)
            .map(|(_, way)| way.x.abs().max(way.y.abs()).ceil() as i32);
        let pixels = (0..2).flat_map(|axis| rule.scatter[axis].map(|end| (end + rule.offset[axis]).unsigned_abs()));
        let cells =
            ways.fold(0, i32::max) + pixels.fold(0, u32::max).div_ceil(size.width.min(size.height).max(1)) as i32;
        // A stamp leans by a cell where lines are shifted.
        cells + i32::from(cells > 0 && grid.orientation().stagger().is_some()) + i32::from(rule.on_corner)
    }
}

impl Stamp {
    /// `None` past [the limit](limits::RULE_STAMP).
    fn of(rule: &Rule, choice: &[u32], tileset: TilesetId, art: &Tileset) -> Option<Self> {
        let ids = choice.iter().map(|id| id & Tile::MAX_ID);
        let block = ids.clone().fold(CellRect::default(), |block, id| block.union(art.cell_of(id).into()));
        let (last, [across, down]) = (block.max - block.min - Cell::new(1, 1), rule.pivot);
        let way = |cell: Cell| {
            Vec2::new(f64::from(cell.x) - across * f64::from(last.x), f64::from(cell.y) - down * f64::from(last.y))
        };
        let is_opaque = |id| art.art(id).is_some_and(|art| art.rows().flatten().all(|pixel| pixel[3] == 255));
        let closes = rule.stacks && !rule.is_moved() && rule.opacity == 1. && ids.clone().any(is_opaque);
        let tiles = choice.iter().map(|&id| tileset.tile(id).with_flips(Flips::from_gid(id)));
        let tiles = tiles.map(|tile| (tile, way(art.cell_of(tile.id()) - block.min))).collect();
        (last.x.max(last.y) < limits::RULE_STAMP as i32).then_some(Self { tiles, closes })
    }
}

/// For each flip, where the two axes of a [way](Grid::way) then point.
struct Mirrors([[Cell; 2]; 4]);

impl Mirrors {
    fn of(grid: &Grid) -> Self {
        let origin = Cell::default();
        let [across, down] = [Turn::FlipX, Turn::FlipY].map(|turn| grid.turning(turn, origin));
        Self([0, 1, 2, 3].map(|mirror| {
            [[1, 0], [0, 1]].map(|axis| {
                let cell = Some(grid.along(origin, axis)).map(|cell| if mirror & 1 == 0 { cell } else { across(cell) });
                let [x, y] =
                    grid.way(origin, cell.map_or(origin, |cell| if mirror & 2 == 0 { cell } else { down(cell) }));
                Cell::new(x, y)
            })
        }))
    }

    fn patterns(&self, rule: &Rule, grid: &Grid) -> Vec<(u32, Pattern)> {
        let allowed = u32::from(rule.flips[0]) | u32::from(rule.flips[1]) << 1;
        let of_mirror = |mirror: u32| {
            let [across, down] = self.0[mirror as usize];
            let probe = move |place: Cell, check: &Check| {
                let way = across * check.at[0] + down * check.at[1];
                Probe { offset: grid.along(place, [way.x, way.y]) - place, test: test(check, rule.outside) }
            };
            Pattern::for_lines(grid, move |place| rule.checks.iter().map(move |check| probe(place, check)))
                .map(move |it| (mirror, it))
        };
        (0..4).filter(|mirror| mirror & !allowed == 0).flat_map(of_mirror).collect()
    }
}

fn test(check: &Check, outside: Outside) -> Test {
    let content = |number: u32| (number > 0).then_some(TilesetId::NONE.tile(number));
    let listed = match check.values.is_empty() {
        true => Accepted::only([None]).inverted(),
        false => Accepted::only(check.values.iter().map(|&number| content(number))),
    };
    let accepts = if check.not { listed.inverted() } else { listed };
    let beyond = match outside {
        Outside::Nearest => None,
        Outside::Value(number) => Some(accepts.contains(content(number))),
        Outside::Fails => Some(false),
    };
    Test { layer: 0, accepts, beyond }
}

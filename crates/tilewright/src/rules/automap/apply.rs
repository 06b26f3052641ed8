//! Runs the rules of one rule map on a map.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::{Rule, RuleMap, Writing};
use super::layers;
use crate::chance::{choose, roll};
use crate::rules::matcher::{Boards, Pattern};
use crate::{Cell, CellRect, Error, Layer, LayerId, Map, Object, Region, Result, Tile, TilesetId, Wrap};

/// How many tiles are put in at a time.
const BATCH: usize = 1024;

pub(super) struct Run<'a> {
    rules: &'a RuleMap,
    map: &'a mut Map,
    /// The seed, and the place of the rule map in its list.
    luck: (u64, u64),
    boards: Boards,
    /// For each target, its layer if the map has it yet, and whether that is locked.
    layers: Vec<(Option<LayerId>, bool)>,
    /// For each tileset of the rules, its id in the map once that has it.
    imported: Vec<Option<TilesetId>>,
    /// For each target, the tiles that have yet to be put in.
    pending: Vec<Vec<(Cell, Option<Tile>)>>,
    /// Around all that has been written.
    written: CellRect,
    /// For each layer that objects are put in, those that it had, by the bits of their positions.
    earlier_objects: FxHashMap<LayerId, FxHashMap<[u64; 2], Vec<Object>>>,
}

/// A rule as it lies on the map's grid.
struct Laid<'a> {
    rule: &'a Rule,
    salt: u64,
    patterns: Vec<Pattern>,
}

impl<'a> Run<'a> {
    pub(super) fn new(rules: &'a RuleMap, map: &'a mut Map, luck: (u64, u64)) -> Self {
        let found = Vec::from_iter(rules.targets.iter().map(|target| {
            let is_of_its_kind = |layer: &Layer| {
                if target.is_of_objects { layer.objects().is_some() } else { layer.tiles().is_some() }
            };
            map.all_layers().find(|layer| layer.name == target.name && is_of_its_kind(layer))
        }));
        let cells = found
            .iter()
            .map(|layer| layer.and_then(|layer| layer.tiles()).map(|tiles| tiles.cells.clone()).unwrap_or_default());
        let known_as =
            map.tilesets.iter().map(|(id, _)| rules.tilesets.find_same(&map.tilesets, id).unwrap_or(TilesetId::NONE));
        let is_finite = !map.is_infinite();
        let grid =
            if is_finite && rules.options.wraps { map.grid().bounded(map.size(), Wrap::BOTH) } else { map.grid() };
        let boards = Boards::new(cells.collect(), grid, Some(known_as.collect()));
        let layers = found
            .iter()
            .map(|layer| (layer.map(|layer| layer.id), layer.is_some_and(|layer| map.is_locked(layer.id))))
            .collect();
        Self {
            rules,
            earlier_objects: FxHashMap::default(),
            imported: vec![None; rules.tilesets.iter().len()],
            map,
            luck,
            boards,
            layers,
            pending: vec![Vec::new(); rules.targets.len()],
            written: CellRect::default(),
        }
    }

    /// Tries each rule wherever its input would touch `area`. Returns the box around what was written.
    pub(super) fn over(mut self, area: CellRect) -> Result<CellRect> {
        if self.rules.options.deletes_tiles {
            self.delete(area);
        }
        let (rules, mut matched) = (self.rules, Vec::new());
        for (index, rule) in rules.rules.iter().enumerate() {
            let patterns =
                rule.patterns(&self.boards.grid, rules.options.overflows, |cell, place| self.carry(rule, cell, place));
            let laid = Laid { rule, salt: self.luck.1 << 32 | (index as u64) << 1, patterns };
            let places = self.places(rule, area);
            let found = self.find(&laid, places)?;
            if rules.options.matches_in_order {
                self.write_all(&laid, found, Some(places));
            } else {
                matched.push((laid, found));
            }
        }
        matched.into_iter().for_each(|(laid, found)| self.write_all(&laid, found, None));
        for &target in &rules.outputs {
            let tiles = self.layers[target].0.and_then(|id| self.map.tiles_mut(id));
            tiles.into_iter().for_each(|tiles| tiles.cells.copy_from(self.boards.layer(target), tiles.area));
        }
        Ok(self.written)
    }

    /// Where a `cell` of the rule map lies when its rule is at `place`. On hexagons, the shape is kept, not the numbers.
    #[inline]
    fn carry(&self, rule: &Rule, cell: Cell, place: Cell) -> Cell {
        let (theirs, ours) = (self.rules.grid, self.boards.grid);
        let axis = |grid: crate::Grid| {
            grid.orientation().stagger().map(|stagger| (stagger.shifts_rows(), grid.is_hexagonal()))
        };
        match axis(ours) {
            Some(own) if axis(theirs) == Some(own) => {
                ours.to_cell(ours.to_axial(place) + theirs.to_axial(cell) - theirs.to_axial(rule.bounds.min))
            }
            _ => place + cell - rule.bounds.min,
        }
    }

    fn places(&self, rule: &Rule, area: CellRect) -> CellRect {
        let (options, grid, rest) =
            (self.rules.options, self.boards.grid, rule.bounds.max - rule.bounds.min - Cell::new(1, 1));
        let is_free = options.overflows || options.wraps || options.matches_outside.unwrap_or(self.map.is_infinite());
        let (touching, all) = (CellRect { min: area.min - rest, ..area }, grid.area());
        let limit = |wraps: bool, [min, max]: [i32; 2], [first, end]: [i32; 2], rest: i32| match wraps {
            true if max - min >= end - first => [first, end],
            true => [min, max],
            false if is_free => [min.max(first - rest), max.min(end)],
            false => [min.max(first), max.min(end - rest)],
        };
        let x = limit(grid.wrap().x, [touching.min.x, touching.max.x], [all.min.x, all.max.x], rest.x);
        let y = limit(grid.wrap().y, [touching.min.y, touching.max.y], [all.min.y, all.max.y], rest.y);
        CellRect { min: Cell::new(x[0], y[0]), max: Cell::new(x[1], y[1]) }
    }

    fn find(&mut self, laid: &Laid, places: CellRect) -> Result<Region> {
        let mut found = Region::new();
        for pattern in &laid.patterns {
            found.add(&self.boards.find(pattern, places).ok_or_else(|| {
                let (rule, size) = (laid.rule.bounds.min, places.size());
                Error::new(
                    &self.rules.path,
                    format!("the rule at {rule} asks for no tile, and {size} places are too many to try"),
                )
            })?);
        }
        Ok(found)
    }

    /// In order, a rule that reads what it writes may unmake matches further on, or make them within `places`.
    fn write_all(&mut self, laid: &Laid, found: Region, places: Option<CellRect>) {
        let (rule, grid, mut taken) = (laid.rule, self.boards.grid, FxHashSet::default());
        let probes = || laid.patterns.iter().flat_map(Pattern::probes);
        let feeds_itself =
            places.is_some() && rule.writings().any(|writing| probes().any(|probe| probe.test.layer == writing.target));
        let (mut waiting, mut made) =
            (found.cells_in_order().map(|place| (place.y, place.x)).peekable(), BTreeSet::new());
        while let Some((y, x)) = [waiting.peek(), made.first()].into_iter().flatten().min().copied() {
            waiting.next_if_eq(&(y, x));
            made.remove(&(y, x));
            let (place, own) = (Cell::new(x, y), grid.fold(Cell::new(x, y)));
            if !rule.options.is_due_at(own)
                || (rule.options.probability < 1. && roll(self.luck.0, laid.salt, own) >= rule.options.probability)
                || (feeds_itself && !laid.patterns.iter().any(|it| self.boards.is_at(it, place)))
            {
                continue;
            }
            let chosen = choose(
                rule.choices.iter().map(|(writings, weight)| (writings, *weight)),
                roll(self.luck.0, laid.salt + 1, own),
            );
            let writings = || rule.always.iter().chain(chosen.into_iter().flatten());
            if rule.options.avoids_overlap {
                let cells = |writing: &'_ Writing| {
                    Vec::from_iter(
                        writing.covered.iter().map(|&cell| (writing.target, grid.fold(self.carry(rule, cell, place)))),
                    )
                };
                let covered = Vec::from_iter(writings().flat_map(cells));
                if covered.iter().any(|cell| taken.contains(cell)) {
                    continue;
                }
                taken.extend(covered);
            }
            for writing in writings() {
                self.write(rule, writing, place);
                if feeds_itself || self.pending[writing.target].len() >= BATCH {
                    self.flush(writing.target);
                }
                if !feeds_itself {
                    continue;
                }
                let reading = probes().filter(|probe| probe.test.layer == writing.target);
                let touched = reading.flat_map(|probe| {
                    writing.tiles.iter().map(|&(cell, _)| self.carry(rule, cell, place) - probe.offset)
                });
                let copies = touched.flat_map(|other| [other, grid.fold(other)]);
                made.extend(
                    copies
                        .filter(|&other| places.is_some_and(|it| it.contains(other)))
                        .map(|it| (it.y, it.x))
                        .filter(|&it| it > (y, x)),
                );
            }
        }
        for writing in rule.writings() {
            self.flush(writing.target);
            self.boards.forget(writing.target);
        }
    }

    fn flush(&mut self, target: usize) {
        self.boards.layer_mut(target).set_all(&self.pending[target]);
        self.pending[target].clear();
    }

    fn write(&mut self, rule: &Rule, writing: &Writing, place: Cell) {
        let (layer, is_locked) = self.layers[writing.target];
        if is_locked && !rule.options.ignores_lock {
            return;
        }
        let (target, grid) = (&self.rules.targets[writing.target], self.boards.grid);
        let layer = layer.unwrap_or_else(|| match target.is_of_objects {
            true => self.map.add_object_layer(&target.name),
            false => {
                self.map.add_tile_layer(&target.name);
                self.map.layers[self.map.layers.len() - 1].id
            }
        });
        self.layers[writing.target].0 = Some(layer);
        for &(cell, tile) in &writing.tiles {
            let (cell, tile) = (self.carry(rule, cell, place), tile.map(|tile| self.import(tile)));
            if let Some(own) = grid.normalize(cell) {
                self.pending[writing.target].push((own, tile));
                self.written = self.written.union(cell.into());
            }
        }
        for object in &writing.objects {
            let (mut copy, theirs) = (object.clone(), self.rules.grid);
            object.tiles().for_each(|tile| _ = self.import(tile));
            copy.replace_tiles(|tile| {
                tile.of(self.imported.get(tile.tileset().index()).copied().flatten().unwrap_or(TilesetId::NONE))
            });
            let stored = |grid: crate::Grid, cell| grid.object_projection().inverse() * grid.center(cell);
            copy.position +=
                ((stored(grid, grid.fold(place)) - stored(theirs, rule.bounds.min)) * 65536.).round() / 65536.;
            if !self.was_there(layer, &copy) {
                self.map.add_object(layer, copy);
            }
        }
        if let Some(layer) = (!writing.properties.is_empty()).then(|| self.map.layer_mut(layer)).flatten() {
            layer.properties.overlay(&writing.properties);
        }
    }

    /// Whether an earlier run left the very same object, which a second one would only hide.
    fn was_there(&mut self, layer: LayerId, object: &Object) -> bool {
        let place = |object: &Object| [object.position.x, object.position.y].map(f64::to_bits);
        let earlier = self.earlier_objects.entry(layer).or_insert_with(|| {
            let mut by_place = FxHashMap::<_, Vec<_>>::default();
            for own in self.map.layer(layer).and_then(Layer::objects).into_iter().flat_map(|objects| objects.iter()) {
                by_place.entry(place(own)).or_default().push(own.clone());
            }
            by_place
        });
        earlier.get(&place(object)).into_iter().flatten().any(|own| *own == Object { id: own.id, ..object.clone() })
    }

    /// A tile of the rules, as the map has it. The map gains its tileset if need be.
    fn import(&mut self, tile: Tile) -> Tile {
        let Some(imported) = self.imported.get_mut(tile.tileset().index()) else { return tile };
        let id = *imported.get_or_insert_with(|| self.map.tilesets.import(&self.rules.tilesets, tile.tileset()));
        if let Some(known) = self.boards.known_as.as_mut().filter(|known| known.len() == id.index()) {
            known.push(tile.tileset());
        }
        tile.of(id)
    }

    /// Clears the output layers wherever an input layer has a tile.
    fn delete(&mut self, area: CellRect) {
        let (mut cells, grid) = (Region::new(), self.boards.grid);
        for (part, _) in grid.pieces(area) {
            self.rules.inputs.iter().for_each(|&input| cells.add(&self.boards.layer(input).select(part, |_| true)));
        }
        let before = self.map.clone();
        for &target in self.rules.outputs.iter().filter(|&&target| !self.layers[target].1) {
            self.boards.layer_mut(target).fill_region(&cells, None);
            let objects = self.layers[target].0.and_then(|id| self.map.layer_mut(id)?.objects_mut());
            objects.into_iter().for_each(|objects| {
                objects.retain(|object| cells.within(layers::cells_of(&before, object)).is_empty())
            });
        }
        self.written = area;
    }
}

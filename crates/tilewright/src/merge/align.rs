//! Making the same id mean the same thing in all three maps.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::merger::Merger;
use crate::model::{Aside, Listing, TilesetEntry, take_id};
use crate::{Content, Layer, LayerId, Map, ObjectId, Tileset, TilesetId, Tilesets};

impl Merger<'_> {
    /// Merges the lists of tilesets, and has all three maps use the result.
    pub(super) fn align_tilesets(&mut self, [base, ours, theirs]: &mut [Map; 3]) {
        let (old, mut all) = (base.tilesets.entries.clone(), Vec::clone(&ours.tilesets.entries));
        let unused = |entry: &TilesetEntry| TilesetEntry { listing: Aside(Listing::Implied), ..entry.clone() };
        // What we have removed is listed again only if they have used it.
        let places = counterparts(&old, &all).into_iter().zip(&*old);
        let of_base = Vec::from_iter(
            places.map(|(place, entry)| place.unwrap_or_else(|| (all.len(), all.push(unused(entry))).0)),
        );
        let (mut of_theirs, mut is_kept) = (Vec::new(), vec![false; old.len()]);

        for (entry, place) in theirs.tilesets.entries.iter().zip(counterparts(&theirs.tilesets.entries, &old)) {
            let (new, is_listed) = (&entry.tileset, entry.listing.0 != Listing::Implied);
            self.about(Subject::Tileset(new.name.clone()), format!("Tileset {}", name_of(new)));
            let Some(place) = place else {
                let is_it = |own: &TilesetEntry| {
                    if new.path.is_some() { own.tileset.path == new.path } else { own.tileset == *new }
                };
                let place = all.iter().position(is_it).unwrap_or_else(|| (all.len(), all.push(unused(entry))).0);
                if is_listed && all[place].listing.0 == Listing::Implied && self.takes("", |_| " added".into()) {
                    all[place].listing.0 = Listing::Added;
                }
                of_theirs.push(place);
                continue;
            };
            let (own, was) = (&mut all[of_base[place]], &old[place].tileset);
            if [was, &own.tileset, new].iter().all(|tileset| tileset.path.is_none()) && was != new {
                self.tileset(was, Arc::make_mut(&mut own.tileset), new);
                own.listing.0 = if own.listing.0 == Listing::Implied { Listing::Added } else { own.listing.0 };
            } else if was.path != new.path || was.path.is_none() {
                let mut link = Link(own.tileset.clone());
                self.value("file", &Link(was.clone()), &mut link, &Link(new.clone()));
                own.tileset = link.0;
            }
            is_kept[place] = true;
            of_theirs.push(of_base[place]);
        }
        for ((entry, &place), _) in old.iter().zip(&of_base).zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            let is_unedited =
                entry.listing.0 != Listing::Implied && Link(all[place].tileset.clone()) == Link(entry.tileset.clone());
            let label = format!("Tileset {}", name_of(&entry.tileset));
            if is_unedited
                && self.about(Subject::Tileset(entry.tileset.name.clone()), label).takes("", |_| " removed".into())
            {
                all[place].listing.0 = Listing::Implied;
            }
        }
        let all = Tilesets::of(all);
        for (map, places) in [(base, of_base), (theirs, of_theirs)] {
            if places.iter().enumerate().any(|(index, &place)| index != place) {
                let id = |old: TilesetId| places.get(old.index()).map_or(old, |&place| TilesetId::at(place));
                map.replace_tiles(|tile| Some(tile.of(id(tile.tileset()))));
            }
            // Theirs is kept as it is for a conflict, which may be in a tileset.
            let own = std::mem::replace(&mut map.tilesets, all.clone());
            own.iter()
                .zip(places)
                .for_each(|((_, tileset), place)| map.tilesets.replace(TilesetId::at(place), tileset.clone()));
        }
        ours.tilesets = all;
    }

    /// Gives other ids to the layers and objects that they have added, where we have added others with the same.
    pub(super) fn align_ids(&mut self, [base, ours, theirs]: &mut [Map; 3]) -> Result<(), String> {
        let mut next = [ours.next_layer_id, ours.next_object_id];
        for map in [&*base, theirs] {
            next = [next[0].max(map.next_layer_id), next[1].max(map.next_object_id)];
        }
        for side in [&mut *ours, theirs].into_iter().filter(|_| self.only.is_none()) {
            if !self.is_diff
                && crate::format::lacks_object_ids(side)
                && side.objects().count() != base.objects().count()
            {
                return Err("its objects have no ids to tell them apart; save both sides in an editor first".into());
            }
            let layers = layers_as_in(base, side, &mut next[0]);
            side.renumber(&layers, &FxHashMap::default());
        }
        let old_layers = FxHashSet::from_iter(base.all_layers().map(|layer| layer.id));
        let old_objects = FxHashSet::from_iter(base.objects().map(|object| object.id));
        let (our_layers, our_objects) = (added(ours, &old_layers), added_objects(ours, &old_objects));

        let (mut layers, mut objects) = (FxHashMap::default(), FxHashMap::default());
        for layer in theirs.all_layers().filter(|layer| our_layers.get(&layer.id).is_some_and(|own| own != layer)) {
            layers.insert(layer.id, LayerId(take_id(&mut next[0])));
        }
        for found in theirs.object_refs() {
            let (object, home) = (found.object, *layers.get(&found.layer.id).unwrap_or(&found.layer.id));
            if our_objects.get(&object.id).is_some_and(|&own| own != (home, object)) {
                let id = *objects.entry(object.id).or_insert_with(|| ObjectId(take_id(&mut next[1])));
                self.notes.push(format!("their {} now has the id {}", theirs.label_of(object), id.0));
            }
        }
        theirs.renumber(&layers, &objects);
        [ours.next_layer_id, ours.next_object_id] = next;
        Ok(())
    }
}

/// What a map knows of a tileset: its file, or all of it.
#[derive(Clone)]
struct Link(Arc<Tileset>);

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.0.path == other.0.path && (self.0.path.is_some() || self.0 == other.0)
    }
}

impl super::words::Words for Link {
    fn words(&self) -> Option<String> {
        self.0.path.as_ref().map_or(Some("inside the map".into()), super::words::Words::words)
    }
}

fn name_of(tileset: &Tileset) -> String {
    tileset
        .path
        .as_ref()
        .and_then(|path| path.file_name())
        .map_or(tileset.name.clone(), |name| name.display().to_string())
}

/// For each of `these`, its place among `those`: by its file, then by its name, and then by its art and first number.
fn counterparts(these: &[TilesetEntry], those: &[TilesetEntry]) -> Vec<Option<usize>> {
    let tests: [fn(&TilesetEntry, &TilesetEntry) -> bool; 4] = [
        |a, b| a.tileset.path.is_some() && a.tileset.path == b.tileset.path,
        |a, b| {
            a.tileset.name == b.tileset.name && a.tileset.path == b.tileset.path && a.tileset.sheet == b.tileset.sheet
        },
        |a, b| a.tileset.name == b.tileset.name && a.tileset.missing().or(b.tileset.missing()).is_none(),
        |a, b| a.listing.0 == b.listing.0 && a.tileset.sheet.is_some() && a.tileset.sheet == b.tileset.sheet,
    ];
    let (mut found, mut is_taken) = (vec![None; these.len()], vec![false; those.len()]);
    for is_same in tests {
        for (this, found) in these.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = (0..those.len()).find(|&place| !is_taken[place] && is_same(this, &those[place]));
            found.iter().for_each(|&place| is_taken[place] = true);
        }
    }
    found
}

/// The ids that layers of `side` need, if one has that of another kind of layer in `base`, or if their file states none.
fn layers_as_in(base: &Map, side: &Map, next: &mut u32) -> FxHashMap<LayerId, LayerId> {
    let is_alike =
        |a: &Layer, b: &Layer| std::mem::discriminant::<Content>(&a.content) == std::mem::discriminant(&b.content);
    let by_name = side.has_made_up_ids.0 && side.all_layers().count() != base.all_layers().count();
    let (mut unclaimed, mut ids) =
        (indexmap::IndexMap::<_, _>::from_iter(base.all_layers().map(|old| (old.id, old))), FxHashMap::default());
    for layer in side.all_layers() {
        let id = match by_name {
            true => unclaimed.values().find(|old| old.name == layer.name && is_alike(old, layer)).map(|old| old.id),
            false => Some(layer.id).filter(|id| unclaimed.get(id).is_none_or(|old| is_alike(old, layer))),
        };
        id.filter(|_| by_name).map(|id| unclaimed.shift_remove(&id));
        ids.extend((id != Some(layer.id)).then(|| (layer.id, id.unwrap_or_else(|| LayerId(take_id(next))))));
    }
    ids
}

fn added<'a>(map: &'a Map, old: &FxHashSet<LayerId>) -> FxHashMap<LayerId, &'a Layer> {
    map.all_layers().filter(|layer| !old.contains(&layer.id)).map(|layer| (layer.id, layer)).collect()
}

fn added_objects<'a>(map: &'a Map, old: &FxHashSet<ObjectId>) -> FxHashMap<ObjectId, (LayerId, &'a crate::Object)> {
    let new = map.object_refs().filter(|found| !old.contains(&found.object.id));
    new.map(|found| (found.object.id, (found.layer.id, found.object))).collect()
}

/// Where both sides have had rules make tiles anew, theirs are dropped, since the rules can make them from the merged values.
pub(super) fn drop_contested_tiles([base, ours, theirs]: &mut [Map; 3]) -> bool {
    let made = |group: &Layer| Vec::from_iter(group.children().iter().filter(|child| group.has_made(child)).cloned());
    let mut has_dropped = false;
    for old in base.all_layers() {
        let Some(ruled) = old.ruled.as_ref().filter(|ruled| ours.rule_set(ruled.rules).is_some()) else { continue };
        let is_remade = |group: &Layer| group.ruled.is_some() && made(group) != made(old);
        if let Some(group) =
            theirs.layer_mut(old.id).filter(|group| is_remade(group) && ours.layer(old.id).is_some_and(is_remade))
        {
            let by_hand = group.children().iter().filter(|child| !group.has_made(child)).cloned();
            group.content = Content::Group(made(old).into_iter().chain(by_hand).collect());
            group.ruled.iter_mut().for_each(|own| own.made_by = ruled.made_by);
            has_dropped = true;
        }
    }
    has_dropped
}

//! Layers and objects: which there are, and where each lies among the others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::conflicts::{Guest, Kind, Side};
use super::merger::Merger;
use crate::{Content, Layer, LayerId, Map, Object, ObjectId};

/// The name of the field that says where a layer or an object lies.
pub(super) const PLACE: &str = "place";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Root,
    Layer(LayerId),
    /// With how many before it have that id, which real maps repeat.
    Object(ObjectId, u32),
}

#[derive(Clone, Copy)]
enum Item<'a> {
    Layer(&'a Layer),
    Object(&'a Object),
}

impl Item<'_> {
    fn subject(self) -> Subject {
        match self {
            Self::Layer(layer) => Subject::Layer(layer.id),
            Self::Object(object) => Subject::Object(object.id.0),
        }
    }
}

struct Tree<'a> {
    map: &'a Map,
    /// Each with its parent, and its place there.
    items: FxHashMap<Key, (Item<'a>, Key, usize)>,
    children: FxHashMap<Key, Vec<Key>>,
    /// Each before what is in it.
    in_order: Vec<Key>,
    referred_to: FxHashSet<ObjectId>,
}

/// The merged tree: ours, less what has gone, and with what they have put somewhere.
struct Outcome<'a> {
    trees: &'a [Tree<'a>; 3],
    /// Of all that is in the result.
    parents: FxHashMap<Key, Key>,
    placed_by_theirs: FxHashSet<Key>,
    layers: FxHashMap<Key, Layer>,
    objects: FxHashMap<Key, Object>,
}

impl Merger<'_> {
    pub(super) fn layers(&mut self, maps: [&Map; 3]) -> Vec<Layer> {
        let trees @ [base, ours, theirs] = &maps.map(Tree::of);
        let mut parents = FxHashMap::from_iter(ours.items.iter().map(|(&key, &(_, parent, _))| (key, parent)));
        let (mut placed, mut layers, mut objects) = (FxHashSet::default(), FxHashMap::default(), FxHashMap::default());
        let ([moved_by_ours, moved_by_theirs], mut kept) =
            ([ours, theirs].map(|side| side.moved_since(base)), FxHashSet::default());

        for &key in &theirs.in_order {
            let ((item, parent, _), old, own) = (theirs.items[&key], base.item(key), ours.item(key));
            let has_parent = parent == Key::Root || parents.contains_key(&parent);
            let is_placed = match (old, own) {
                (None, Some(_)) => false,
                (None, None) => {
                    has_parent && theirs.about(key, self).takes("", |_| format!(" added{}", theirs.destination(parent)))
                }
                (Some(_), None) if kept.contains(&parent) => kept.insert(key),
                (Some(_), None) if has_parent && theirs.has_edited(key, base, ours) => {
                    let kind = Kind::Removed(Side::Ours, theirs.guests(key, base, ours));
                    theirs
                        .about(key, self)
                        .conflict("", kind, |_| " was removed by ours, and changed or used by theirs".into());
                    kept.insert(key)
                }
                (Some(_), None) => false,
                (Some(old), Some(own)) => {
                    match (old, own, item) {
                        (Item::Layer(old), Item::Layer(own), Item::Layer(other)) => {
                            ours.about(key, self).layer(old, layers.entry(key).or_insert(without_children(own)), other)
                        }
                        (Item::Object(old), Item::Object(own), Item::Object(other)) if old != other => {
                            ours.about(key, self).object(old, objects.entry(key).or_insert(own.clone()), other)
                        }
                        _ => {}
                    }
                    let is_cycle =
                        || std::iter::successors(Some(parent), |group| parents.get(group).copied()).any(|it| it == key);
                    if !moved_by_theirs.contains(&key)
                        || (moved_by_ours.contains(&key) && ours.place(key) == theirs.place(key))
                    {
                        false
                    } else if moved_by_ours.contains(&key) || !has_parent || is_cycle() {
                        ours.about(key, self).conflict(PLACE, Kind::Value, |_| " was put in different places".into());
                        false
                    } else {
                        let is_same_list = parent == base.items[&key].1;
                        let words = |_: &str| {
                            if is_same_list {
                                " reordered".into()
                            } else {
                                format!(" moved{}", theirs.destination(parent))
                            }
                        };
                        ours.about(key, self).takes(PLACE, words)
                    }
                }
            };
            if is_placed {
                parents.insert(key, parent);
                placed.insert(key);
            }
        }
        for &key in ours.in_order.iter().filter(|key| base.items.contains_key(key) && !theirs.items.contains_key(key)) {
            let parent = ours.items[&key].1;
            if kept.contains(&parent) && !placed.contains(&parent) {
                kept.insert(key);
            } else if !self.is_diff && self.only.is_none() && ours.has_edited(key, base, theirs) {
                let kind = Kind::Removed(Side::Theirs, ours.guests(key, base, theirs));
                ours.about(key, self)
                    .conflict("", kind, |_| " was changed or used by ours, and removed by theirs".into());
                kept.insert(key);
            } else if (parent != Key::Root && !parents.contains_key(&parent))
                || ours.about(key, self).takes("", |_| " removed".into())
            {
                parents.remove(&key);
            }
        }
        Outcome { trees, parents, placed_by_theirs: placed, layers, objects }.layers_in(Key::Root)
    }
}

impl<'a> Tree<'a> {
    fn of(map: &'a Map) -> Self {
        let (items, children, in_order) = Default::default();
        let mut tree = Self { map, items, children, in_order, referred_to: map.references().into_iter().collect() };
        tree.add_layers(&map.layers, Key::Root, &mut FxHashMap::default());
        tree
    }

    fn add_layers(&mut self, layers: &'a [Layer], parent: Key, repeats: &mut FxHashMap<ObjectId, u32>) {
        for layer in layers {
            let key = Key::Layer(layer.id);
            self.add(key, Item::Layer(layer), parent);
            self.add_layers(layer.children(), key, repeats);
            for object in layer.objects().into_iter().flat_map(|objects| objects.iter()) {
                let earlier = *repeats.entry(object.id).and_modify(|count| *count += 1).or_default();
                self.add(Key::Object(object.id, earlier), Item::Object(object), key);
            }
        }
    }

    fn add(&mut self, key: Key, item: Item<'a>, parent: Key) {
        let siblings = self.children.entry(parent).or_default();
        self.items.insert(key, (item, parent, siblings.len()));
        siblings.push(key);
        self.in_order.push(key);
    }

    fn item(&self, key: Key) -> Option<Item<'a>> {
        self.items.get(&key).map(|entry| entry.0)
    }

    fn children(&self, key: Key) -> &[Key] {
        self.children.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Its parent, and what it comes after.
    fn place(&self, key: Key) -> (Key, Option<Key>) {
        let (_, parent, index) = self.items[&key];
        (parent, self.children(parent)[..index].last().copied())
    }

    /// What has another parent, and the fewest things whose moving explains each new order.
    fn moved_since(&self, base: &Self) -> FxHashSet<Key> {
        let mut moved = FxHashSet::default();
        for (&parent, children) in
            self.children.iter().filter(|(parent, children)| base.children(**parent) != *children)
        {
            let old = children.iter().filter_map(|key| Some((*key, base.items.get(key)?)));
            let (stayed, came): (Vec<_>, Vec<_>) = old.partition(|(_, old)| old.1 == parent);
            moved.extend(came.iter().chain(&stayed).map(|(key, _)| key));
            longest_rising(&Vec::from_iter(stayed.iter().map(|(_, old)| old.2)))
                .for_each(|index| _ = moved.remove(&stayed[index].0));
        }
        moved
    }

    /// Whether it, or anything in it that `other` has removed with it, has changed, come there or been referred to since `base`.
    fn has_edited(&self, key: Key, base: &Self, other: &Self) -> bool {
        let ((item, parent, _), mut diff) = (self.items[&key], Merger::for_diff());
        match (base.items.get(&key).filter(|old| old.1 == parent).map(|old| old.0), item) {
            (Some(Item::Layer(old)), Item::Layer(new)) => diff.layer(old, &mut without_children(old), new),
            (_, Item::Object(new)) if self.referred_to.contains(&new.id) && !base.referred_to.contains(&new.id) => {
                return true;
            }
            (Some(Item::Object(old)), Item::Object(new)) => diff.object(old, &mut old.clone(), new),
            _ => return true,
        }
        let is_saved =
            |child: &Key| other.items.contains_key(child) && base.items.get(child).is_some_and(|old| old.1 == key);
        !diff.changes.is_empty()
            || self.children(key).iter().any(|child| !is_saved(child) && self.has_edited(*child, base, other))
    }

    /// What it has moved into a layer that `other` has removed, and which `other` still has elsewhere.
    fn guests(&self, key: Key, base: &Self, other: &Self) -> Vec<Guest> {
        let of_child = |&child: &Key| match other.items.get(&child) {
            None => self.guests(child, base, other),
            Some(_) if base.items.get(&child).is_some_and(|old| old.1 == key) => Vec::new(),
            Some(&(item, parent, index)) => {
                let home = if let Key::Layer(id) = parent { Some(id) } else { None };
                vec![Guest { subject: item.subject(), home, index }]
            }
        };
        self.children(key).iter().flat_map(of_child).collect()
    }

    fn about<'m, 'c>(&self, key: Key, merger: &'m mut Merger<'c>) -> &'m mut Merger<'c> {
        match self.items[&key].0 {
            item @ Item::Layer(layer) => merger.about(item.subject(), name_of(layer)),
            item @ Item::Object(object) => merger.about(item.subject(), self.map.label_of(object)),
        }
    }

    fn destination(&self, parent: Key) -> String {
        if let Some(Item::Layer(layer)) = self.item(parent) { format!(" to {}", name_of(layer)) } else { String::new() }
    }
}

impl<'a> Outcome<'a> {
    fn layers_in(&mut self, parent: Key) -> Vec<Layer> {
        let order = self.order_in(parent);
        let build = |key| {
            let Some(Item::Layer(layer)) = self.item(key) else { return None };
            let mut layer = self.layers.remove(&key).unwrap_or_else(|| without_children(layer));
            match &mut layer.content {
                Content::Group(layers) => *layers = self.layers_in(key),
                Content::Objects(layer) => {
                    layer.objects = self.order_in(key).into_iter().filter_map(|key| self.object(key)).collect()
                }
                _ => {}
            }
            Some(layer)
        };
        order.into_iter().filter_map(build).collect()
    }

    fn object(&mut self, key: Key) -> Option<Object> {
        let Item::Object(object) = self.item(key)? else { return None };
        Some(self.objects.remove(&key).unwrap_or_else(|| object.clone()))
    }

    /// Each of theirs comes after what it follows in their list, and after what we have added there.
    fn order_in(&self, parent: Key) -> Vec<Key> {
        let [base, ours, theirs] = self.trees;
        let is_here = |key: &Key| self.parents.get(key) == Some(&parent);
        let (mut following, mut anchor) = (FxHashMap::<_, Vec<_>>::default(), None);
        for &key in theirs.children(parent).iter().filter(|key| is_here(key)) {
            match self.placed_by_theirs.contains(&key) {
                true => following.entry(anchor).or_default().push(key),
                false => anchor = Some(key),
            }
        }
        let (mut order, mut waiting) = (Vec::new(), following.remove(&None).unwrap_or_default());
        for &key in ours.children(parent).iter().filter(|key| is_here(key) && !self.placed_by_theirs.contains(key)) {
            if base.items.contains_key(&key) {
                order.append(&mut waiting);
            }
            order.push(key);
            waiting.extend(following.remove(&Some(key)).unwrap_or_default());
        }
        [order, waiting].concat()
    }

    fn item(&self, key: Key) -> Option<Item<'a>> {
        self.trees[1].item(key).or(self.trees[2].item(key))
    }
}

fn name_of(layer: &Layer) -> String {
    if layer.name.is_empty() { format!("Layer {}", layer.id.0) } else { layer.name.clone() }
}

fn without_children(layer: &Layer) -> Layer {
    let content =
        if let Content::Group(_) = layer.content { Content::Group(Vec::new()) } else { layer.content.clone() };
    let Layer { name, class, properties, ruled, .. } = layer;
    Layer {
        content,
        name: name.clone(),
        class: class.clone(),
        properties: properties.clone(),
        ruled: ruled.clone(),
        ..*layer
    }
}

/// The indices of a longest rising subsequence, by patience sorting.
fn longest_rising(numbers: &[usize]) -> impl Iterator<Item = usize> + use<> {
    let (mut tops, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, &number) in numbers.iter().enumerate() {
        let pile = tops.partition_point(|&top| numbers[top] < number);
        before.push(pile.checked_sub(1).map(|lower| tops[lower]));
        if pile == tops.len() { tops.push(index) } else { tops[pile] = index }
    }
    std::iter::successors(tops.last().copied(), move |&index| before[index])
}

//! Decides which children of an edited node stay, change, go or are new.
//!
//! Three lists meet here: the nodes of the *old* text, the draft of the *unedited* model, and the *new* draft.
//! Only what differs between the two drafts is an edit. So an old node that neither has, such as an unknown attribute
//! or a spelled-out default, is never touched.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Draft, Kind, Node, Printer, Syntax};

pub(super) enum Step<'a, 'd> {
    Keep(Node<'a>),
    Drop(Node<'a>),
    Patch { old: Node<'a>, unedited: Option<&'d Draft<'d>>, new: &'d Draft<'d> },
    Insert(&'d Draft<'d>),
}

impl<'a> Step<'a, '_> {
    pub(super) fn old(&self) -> Option<Node<'a>> {
        match self {
            Self::Keep(old) | Self::Drop(old) | Self::Patch { old, .. } => Some(*old),
            Self::Insert(_) => None,
        }
    }

    pub(super) fn kind(&self, syntax: Syntax) -> Kind {
        match self {
            Self::Keep(old) | Self::Drop(old) => old.kind(),
            Self::Patch { new, .. } | Self::Insert(new) => new.kind(syntax),
        }
    }
}

/// What tells a child from its siblings, in all three lists.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Node(u32),
    Nth { name: Cow<'a, str>, is_attribute: bool, ordinal: usize },
}

impl<'a> Printer<'a> {
    /// The steps that turn the children of `node` into `new`, in the order of the text.
    pub(super) fn plan<'d>(
        &self,
        node: Node<'a>,
        unedited: &'d [Draft<'d>],
        new: &'d [Draft<'d>],
    ) -> Vec<Step<'a, 'd>> {
        let old: Vec<_> = node.children().collect();
        let is_modelled = |node: &Node| self.unedited.contains_key(&node.index);
        let old_keys =
            self.keys(old.iter().map(|node| (is_modelled(node).then_some(node.index), node.key(), node.kind())));
        let old_places: FxHashMap<_, _> = old_keys.into_iter().zip(0..).collect();
        let mut unclaimed: FxHashMap<_, _> = self.draft_keys(unedited).into_iter().zip(0..).collect();

        let mut steps: Vec<_> = old.iter().map(|&node| Step::Keep(node)).collect();
        unclaimed.keys().filter_map(|key| old_places.get(key)).for_each(|&place| steps[place] = Step::Drop(old[place]));

        let new_keys = self.draft_keys(new);
        let before: Vec<Option<usize>> = new_keys.iter().map(|key| unclaimed.remove(key)).collect();
        let is_edited = |index: usize| before[index].is_none_or(|place| unedited[place] != new[index]);
        let edits = (0..new.len()).filter(|&index| !new[index].formerly.is_empty() && is_edited(index));
        let edits = edits.map(|index| &new[index]).chain(unclaimed.values().map(|&place| &unedited[place]));
        let outdated: FxHashSet<&str> = edits.flat_map(|edit| edit.formerly).copied().collect();
        let mut retired = FxHashSet::default();
        for (step, node) in steps.iter_mut().zip(&old).filter(|(_, node)| outdated.contains(&node.name())) {
            *step = Step::Drop(*node);
            retired.insert(node.name());
        }

        let mut fates = Vec::with_capacity(new.len());
        let mut furthest = None;
        for (index, (draft, key)) in new.iter().zip(&new_keys).enumerate() {
            let in_order = before[index].is_some() && before[index] > furthest;
            furthest = furthest.max(before[index]);
            // With the old way of saying it gone, it must be said in full.
            let restated = draft.formerly.iter().any(|name| retired.contains(name));
            // An old node may spell out the default that this departs from.
            let has_place = !restated && (in_order || (before[index].is_none() && draft.list.is_empty()));
            fates.push(match old_places.get(key) {
                Some(&place) if has_place => {
                    steps[place] =
                        Step::Patch { old: old[place], unedited: before[index].map(|at| &unedited[at]), new: draft };
                    Fate::Stays(place)
                }
                Some(&place) if restated && draft.list.is_empty() => {
                    steps[place] = Step::Drop(old[place]);
                    Fate::Inserted
                }
                None if has_place && !is_edited(index) => Fate::Implied,
                _ => Fate::Inserted,
            });
        }

        let mut placed: Vec<_> = steps.into_iter().enumerate().map(|(place, step)| ((place, true), step)).collect();
        placed.extend(insertions(new, &fates).map(|(place, draft)| ((place, false), Step::Insert(draft))));
        placed.sort_by_key(|(order, _)| *order);
        placed.into_iter().map(|(_, step)| step).collect()
    }

    fn draft_keys<'d>(&self, drafts: &'d [Draft<'d>]) -> Vec<Key<'d>> {
        let node = |draft| self.source_of(draft).map(|(node, _)| node.index);
        self.keys(drafts.iter().map(|draft| (node(draft), draft.name.into(), draft.kind(self.syntax))))
    }

    fn keys<'k>(&self, children: impl Iterator<Item = (Option<u32>, Cow<'k, str>, Kind)>) -> Vec<Key<'k>> {
        let mut counts = FxHashMap::default();
        let key = |(node, name, kind): (Option<u32>, Cow<'k, str>, Kind)| {
            node.map(Key::Node).unwrap_or_else(|| {
                let is_attribute = self.syntax == Syntax::Xml && kind == Kind::Field;
                let ordinal = *counts.entry((name.clone(), is_attribute)).and_modify(|count| *count += 1).or_insert(0);
                Key::Nth { name, is_attribute, ordinal }
            })
        };
        children.map(key).collect()
    }
}

/// What becomes of a child of the new draft.
enum Fate {
    /// It is the old node at this place.
    Stays(usize),
    /// The old text never said it, and still need not.
    Implied,
    Inserted,
}

/// Each child to insert, with the place of the old node that it goes before: next to a neighbour in its own list.
fn insertions<'d>(new: &'d [Draft<'d>], fates: &[Fate]) -> impl Iterator<Item = (usize, &'d Draft<'d>)> {
    let mut next_place = FxHashMap::default();
    for (draft, fate) in new.iter().zip(fates) {
        if let Fate::Stays(place) = fate {
            next_place.entry(draft.list).or_insert(*place);
        }
    }
    // The first of its list must come before the lists that follow: tilesets before layers.
    let (mut latest, mut after_previous) = (vec![usize::MAX; new.len() + 1], 0);
    for (index, (draft, fate)) in new.iter().zip(fates).enumerate().rev() {
        latest[index] = match fate {
            Fate::Stays(place) if !draft.list.is_empty() => latest[index + 1].min(*place),
            _ => latest[index + 1],
        };
    }
    new.iter().zip(fates).zip(latest).filter_map(move |((draft, fate), latest)| match fate {
        Fate::Stays(place) => {
            after_previous = place + 1;
            next_place.insert(draft.list, place + 1);
            None
        }
        Fate::Implied => None,
        Fate::Inserted => {
            let place = next_place.get(draft.list).copied().unwrap_or(after_previous.min(latest));
            Some((if draft.list.is_empty() { after_previous } else { place }, draft))
        }
    })
}

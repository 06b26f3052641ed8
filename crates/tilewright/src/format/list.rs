//! Lists, which XML and JSON lay out in different ways.

use super::field::When;
use super::syntax::{Body, Draft, Kind, Node, Syntax};
use crate::Result;

/// Where the items of a list are found in each syntax.
pub(crate) struct List {
    /// The XML element around the items, if they do not lie directly in their owner.
    wrapper: Option<&'static str>,
    /// The XML elements that are items.
    tags: &'static [&'static str],
    /// The JSON array.
    key: &'static str,
    /// When JSON has the array though it is empty.
    empty: When,
}

impl List {
    pub(crate) const fn of(tags: &'static [&'static str], key: &'static str) -> Self {
        Self { wrapper: None, tags, key, empty: When::Never }
    }

    pub(crate) const fn inside(self, wrapper: &'static str) -> Self {
        Self { wrapper: Some(wrapper), ..self }
    }

    pub(crate) const fn even_if_empty(self) -> Self {
        Self { empty: When::InJson, ..self }
    }

    pub(crate) fn items<'a>(&self, owner: Node<'a>) -> Result<impl Iterator<Item = Node<'a>> + use<'a>> {
        let (is_json, tags) = (owner.syntax() == Syntax::Json, self.tags);
        let holder =
            if is_json { owner.child(self.key) } else { self.wrapper.map_or(Some(owner), |name| owner.child(name)) };
        if let Some(holder) = holder.filter(|holder| is_json && holder.raw() != "null")
            && (holder.kind() != Kind::List || holder.children().any(|item| item.kind() != Kind::Record))
        {
            return Err(holder.error(format!("{} must be an array of objects", self.key)));
        }
        let is_item = move |item: &Node| is_json || (item.kind() == Kind::Record && tags.contains(&item.name()));
        Ok(holder.into_iter().flat_map(Node::children).filter(is_item).map(Node::mark_read))
    }

    pub(crate) fn read<T>(&self, owner: Node, read: impl FnMut(Node) -> Result<T>) -> Result<Vec<T>> {
        self.items(owner)?.map(read).collect()
    }

    /// Makes `draft` an item of this list.
    pub(crate) fn item<'a>(&self, draft: Draft<'a>, syntax: Syntax) -> Draft<'a> {
        Draft { name: if syntax == Syntax::Json { "" } else { draft.name }, list: self.key, ..draft }
    }

    /// Adds `items`, which are named as XML has them, to `owner`.
    pub(crate) fn put<'a>(&self, owner: &mut Draft<'a>, syntax: Syntax, items: impl IntoIterator<Item = Draft<'a>>) {
        let is_json = syntax == Syntax::Json;
        let items: Vec<_> = items.into_iter().map(|item| self.item(item, syntax)).collect();
        match self.wrapper {
            _ if items.is_empty() && !self.empty.holds(syntax) => {}
            _ if is_json => owner.put(Draft::new(self.key, Body::List(items))),
            Some(wrapper) => owner.put(Draft::new(wrapper, Body::Record(items))),
            None => items.into_iter().for_each(|item| owner.put(item)),
        }
    }
}

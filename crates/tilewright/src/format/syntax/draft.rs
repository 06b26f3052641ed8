//! A file as the model would write it, before it becomes text.

use std::borrow::Cow;

use super::{Kind, Origin, Syntax};
use crate::format::cells::CellBlock;

/// A node to be written.
pub(crate) struct Draft<'a> {
    pub(crate) name: &'a str,
    pub(crate) body: Body<'a>,
    pub(crate) origin: Origin,
    /// The list that it is an item of, or empty. One XML element may hold the items of several lists.
    pub(crate) list: &'static str,
    /// Siblings that said the same in older versions of the format, and must go if this changes.
    pub(crate) formerly: &'static [&'static str],
}

/// The origin counts: two things may draft alike, and still differ in text that the model does not know.
impl PartialEq for Draft<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.origin.0, self.name, self.formerly) == (other.origin.0, other.name, other.formerly)
            && self.body == other.body
    }
}

#[derive(PartialEq)]
pub(crate) enum Body<'a> {
    Field(Scalar<'a>),
    Record(Vec<Draft<'a>>),
    List(Vec<Draft<'a>>),
    Text(Cow<'a, str>),
    Cells(Box<CellBlock<'a>>),
}

#[derive(PartialEq)]
pub(crate) enum Scalar<'a> {
    Text(Cow<'a, str>),
    Int(i64),
    Float(f64),
    /// A float that shows its point even when it is whole, for where no type is written beside it.
    Decimal(f64),
    Bool(bool),
    Numbers(&'a [u8]),
}

impl<'a> Draft<'a> {
    pub(crate) fn new(name: &'a str, body: Body<'a>) -> Self {
        Self { name, body, origin: Origin::default(), list: "", formerly: &[] }
    }

    pub(crate) fn record(name: &'a str) -> Self {
        Self::new(name, Body::Record(Vec::new()))
    }

    pub(crate) fn field(name: &'a str, value: impl Into<Scalar<'a>>) -> Self {
        Self::new(name, Body::Field(value.into()))
    }

    pub(crate) fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    pub(crate) fn children(&self) -> &[Self] {
        if let Body::Record(children) | Body::List(children) = &self.body { children } else { &[] }
    }

    pub(crate) fn put(&mut self, child: Self) {
        self.insert(self.children().len(), child);
    }

    pub(crate) fn put_first(&mut self, child: Self) {
        self.insert(0, child);
    }

    /// Adds a child after the last that has one of those names, or first if there is none.
    pub(crate) fn put_after(&mut self, names: &[&str], child: Self) {
        self.insert(
            self.children().iter().rposition(|child| names.contains(&child.name)).map_or(0, |at| at + 1),
            child,
        );
    }

    fn insert(&mut self, index: usize, child: Self) {
        if let Body::Record(children) | Body::List(children) = &mut self.body {
            children.insert(index, child);
        }
    }

    pub(crate) fn set(&mut self, name: &'a str, value: impl Into<Scalar<'a>>) {
        self.put(Self::field(name, value));
    }

    pub(crate) fn with(mut self, name: &'a str, value: impl Into<Scalar<'a>>) -> Self {
        self.set(name, value);
        self
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if let Body::Record(children) = &mut self.body {
            children.retain(|child| child.name != name);
        }
    }

    /// Tells the children called `name`, if there are any, what they replace.
    pub(crate) fn replaces(&mut self, name: &str, formerly: &'static [&'static str]) {
        if let Body::Record(children) = &mut self.body {
            children.iter_mut().filter(|child| child.name == name).for_each(|child| child.formerly = formerly);
        }
    }

    /// Puts JSON members in Tiled's order, so that its next save changes less. A class's keep the user's order.
    pub(crate) fn sort_members(&mut self) {
        match &mut self.body {
            Body::Record(members) if self.name != "value" => {
                members.sort_by_key(|member| member.name);
                members.iter_mut().for_each(Self::sort_members);
            }
            Body::List(items) => items.iter_mut().for_each(Self::sort_members),
            _ => {}
        }
    }

    pub(super) fn kind(&self, syntax: Syntax) -> Kind {
        match (&self.body, syntax) {
            (Body::Field(_), _) | (Body::Cells(_), Syntax::Json) => Kind::Field,
            (Body::Text(_) | Body::Cells(_), _) => Kind::Text,
            (Body::Record(_), _) => Kind::Record,
            (Body::List(_), _) => Kind::List,
        }
    }
}

macro_rules! scalar_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<$source> for Scalar<'a> {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

scalar_from!(&'a str => Text, String => Text, Cow<'a, str> => Text, i32 => Int, u32 => Int, i64 => Int, f64 => Float, bool => Bool);

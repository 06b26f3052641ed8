//! A parsed file. Nodes are ranges of its text, so nothing is decoded or copied until it is asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::{Syntax, json, xml};
use crate::model::Aside;
use crate::{Error, Result, limits};

/// The node that a part of the model was read from. It lets a save find that text again, wherever the part has moved.
pub(crate) type Origin = Aside<Option<(NonZeroU32, u32)>>;

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) syntax: Syntax,
    pub(crate) text: String,
    pub(crate) comments: usize,
    /// The classes whose members had to be typed by their look, each with whether one looks like a path.
    pub(crate) guessed: Mutex<BTreeMap<String, bool>>,
    id: NonZeroU32,
    /// Each node comes before its children.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// An XML attribute; a JSON string, number, literal or array of numbers.
    Field,
    /// An XML element or a JSON object.
    Record,
    /// Any other JSON array.
    List,
    /// The content of an XML element that holds no elements.
    Text,
}

pub(super) struct Slot {
    pub(super) whole: Range<u32>,
    /// With its quotes or brackets; for an XML element, what lies between its tags.
    pub(super) value: Range<u32>,
    /// The first slot that is not a descendant.
    pub(super) next: u32,
    name_len: u16,
    pub(super) kind: Kind,
    read: AtomicBool,
}

/// An offset in the text, and what is wrong there.
pub(super) type Fault = (usize, String);

impl Slot {
    /// A node with no children yet, to be stored at `index`.
    pub(super) fn new(index: usize, kind: Kind, start: usize, name: &str, value: Range<usize>) -> Result<Self, Fault> {
        let name_len = name.len().try_into().map_err(|_| (start, "the name is too long".to_owned()))?;
        let value = value.start as u32..value.end as u32;
        Ok(Self { whole: start as u32..value.end, value, next: index as u32 + 1, name_len, kind, read: false.into() })
    }
}

pub(super) fn too_deep(offset: usize) -> Fault {
    (offset, format!("the nesting depth is over the limit of {}", limits::NESTING))
}

impl Document {
    pub(crate) fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::new(path, format!("it is over the limit of {} GiB", limits::FILE_BYTES >> 30)));
        }
        let text = String::from_utf8(bytes).map_err(|fault| {
            let before = &fault.as_bytes()[..fault.utf8_error().valid_up_to()];
            Error::after(path, before, "this is not UTF-8 text, as Tiled's files are")
        })?;
        let body = text.trim_start_matches('\u{feff}').trim_ascii_start();
        let start = text.len() - body.len();
        let (syntax, parsed) = match body.bytes().next() {
            Some(b'<') => (Syntax::Xml, xml::parse(&text, start)),
            Some(b'{') => (Syntax::Json, json::parse(&text, start).map(|slots| (slots, 0))),
            Some(_) => {
                return Err(Error::after(
                    path,
                    &text.as_bytes()[..start],
                    "this is not one of Tiled's XML or JSON files",
                ));
            }
            None => return Err(Error::new(path, "the file is empty")),
        };
        let (slots, comments) =
            parsed.map_err(|(offset, cause)| Error::after(path, &text.as_bytes()[..offset.min(text.len())], cause))?;
        let id = NonZeroU32::MIN.saturating_add(COUNT.fetch_add(1, Relaxed));
        Ok(Self { path: path.into(), syntax, text, comments, guessed: Mutex::default(), id, slots })
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }

    /// The node that `origin` names, if it is in this document.
    pub(crate) fn find(&self, origin: Origin) -> Option<Node<'_>> {
        origin.0.filter(|(id, _)| *id == self.id).map(|(_, index)| Node { document: self, index })
    }

    /// Every field called `name`, at any depth.
    pub(crate) fn fields_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Node<'a>> {
        let likely = (0..).zip(&self.slots).filter(|(_, slot)| usize::from(slot.name_len) == name.len());
        likely
            .map(|(index, _)| Node { document: self, index })
            .filter(move |node| node.kind() == Kind::Field && node.name() == name)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) document: &'a Document,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    fn slot(self) -> &'a Slot {
        &self.document.slots[self.index as usize]
    }

    pub(crate) fn kind(self) -> Kind {
        self.slot().kind
    }

    pub(crate) fn syntax(self) -> Syntax {
        self.document.syntax
    }

    pub(crate) fn origin(self) -> Origin {
        Aside(Some((self.document.id, self.index)))
    }

    /// As written, escapes and all. Empty for text, and for the items of a JSON array.
    #[inline]
    pub(crate) fn name(self) -> &'a str {
        let slot = self.slot();
        let is_bare = slot.name_len == 0 || (self.syntax() == Syntax::Xml && slot.kind == Kind::Field);
        &self.document.text[slot.whole.start as usize + usize::from(!is_bare)..][..slot.name_len.into()]
    }

    /// The name with its escapes undone, for where the user chose it.
    pub(crate) fn key(self) -> Cow<'a, str> {
        match self.name() {
            name if name.contains('\\') => json::unquote(&self.source()[..name.len() + 2]).unwrap_or(name.into()),
            name => name.into(),
        }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.slot().whole.start as usize..self.slot().whole.end as usize
    }

    pub(super) fn value_span(self) -> Range<usize> {
        self.slot().value.start as usize..self.slot().value.end as usize
    }

    /// All of its text, with its name.
    pub(super) fn source(self) -> &'a str {
        &self.document.text[self.span()]
    }

    /// Its value as written, with any quotes or brackets.
    pub(crate) fn raw(self) -> &'a str {
        &self.document.text[self.value_span()]
    }

    /// The value of a field or text, with quotes and escapes undone. JSON's `null` is empty.
    #[inline]
    pub(crate) fn text(self) -> Result<Cow<'a, str>> {
        let text = match (self.syntax(), self.kind(), self.raw()) {
            (Syntax::Xml, Kind::Field, quoted) => xml::unquote(quoted),
            (Syntax::Xml, Kind::Text, content) => xml::unescape_content(content),
            (Syntax::Json, Kind::Field, "null") => Ok("".into()),
            (Syntax::Json, Kind::Field, quoted) if quoted.starts_with('"') => json::unquote(quoted),
            (Syntax::Json, Kind::Field, literal) => Ok(literal.into()),
            _ => Err(format!("{} must be a single value", self.name())),
        };
        text.map_err(|cause| self.error(cause))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let (mut index, end) = (self.index + 1, self.slot().next);
        std::iter::from_fn(move || {
            let child = (index < end).then_some(Self { index, ..self })?;
            index = child.slot().next;
            Some(child)
        })
    }

    /// The XML attribute or JSON member called `name`.
    #[inline]
    pub(crate) fn field(self, name: &str) -> Option<Self> {
        self.named(name, true)
    }

    /// The XML element or JSON member called `name`; with an empty name, an XML element's text.
    #[inline]
    pub(crate) fn child(self, name: &str) -> Option<Self> {
        self.named(name, false)
    }

    #[inline]
    fn named(self, name: &str, attribute: bool) -> Option<Self> {
        let fits = |child: &Self| self.syntax() == Syntax::Json || (child.kind() == Kind::Field) == attribute;
        let found = self
            .children()
            .find(|child| usize::from(child.slot().name_len) == name.len() && fits(child) && child.name() == name);
        found.map(Self::mark_read)
    }

    /// Notes that the model accounts for this node, so that a conversion can report the rest.
    pub(crate) fn mark_read(self) -> Self {
        self.slot().read.store(true, Relaxed);
        self
    }

    /// Accounts for children, whole, that say nothing the model does not know.
    pub(crate) fn ignore(self, names: &[&str]) {
        for child in self.children().filter(|child| names.contains(&child.name())) {
            (child.index..child.slot().next).for_each(|index| _ = Self { index, ..self }.mark_read());
        }
    }

    /// Calls `report` with each outermost descendant that the model does not account for, and its parent.
    pub(crate) fn unread(self, report: &mut impl FnMut(Self, Self)) {
        for child in self.children() {
            if child.slot().read.load(Relaxed) { child.unread(report) } else { report(child, self) }
        }
    }

    pub(crate) fn error(self, cause: impl Display) -> Error {
        self.error_at(self.span().start, cause)
    }

    /// An error that many bytes into [`raw`](Self::raw).
    pub(crate) fn error_in_value(self, offset: usize, cause: impl Display) -> Error {
        self.error_at(self.value_span().start + offset, cause)
    }

    #[cold]
    fn error_at(self, offset: usize, cause: impl Display) -> Error {
        Error::after(&self.document.path, &self.document.text.as_bytes()[..offset], cause)
    }
}

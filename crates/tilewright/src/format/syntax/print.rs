//! Drafts to text.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{Body, Document, Draft, Kind, Node, Scalar, Syntax};

pub(crate) struct Printer<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) syntax: Syntax,
    pub(super) newline: &'static str,
    /// Whether the file declares an encoding other than UTF-8, so that only ASCII is safe to add.
    pub(super) is_ascii: bool,
    /// The file being patched, if any.
    pub(super) document: Option<&'a Document>,
    /// By node, the draft that it gave before any edit.
    pub(super) unedited: FxHashMap<u32, &'a Draft<'a>>,
}

impl<'a> Printer<'a> {
    /// Writes a whole new file.
    pub(crate) fn print_file(out: &'a mut dyn Write, syntax: Syntax, root: &Draft) -> io::Result<()> {
        let mut printer =
            Self { out, syntax, newline: "\n", is_ascii: false, document: None, unedited: FxHashMap::default() };
        if syntax == Syntax::Xml {
            printer.put("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
        }
        printer.value(root, "")?;
        printer.put("\n")
    }

    /// Writes a node, from its old text if it has any.
    pub(super) fn print(&mut self, draft: &Draft, indent: &str) -> io::Result<()> {
        match self.source_of(draft) {
            Some((node, unedited)) => self.patch(node, Some(unedited), draft, indent),
            None => self.fresh(draft, indent),
        }
    }

    pub(super) fn source_of(&self, draft: &Draft) -> Option<(Node<'a>, &'a Draft<'a>)> {
        let node = self.document?.find(draft.origin)?;
        self.unedited.get(&node.index).filter(|unedited| unedited.name == draft.name).map(|&unedited| (node, unedited))
    }

    pub(super) fn fresh(&mut self, draft: &Draft, indent: &str) -> io::Result<()> {
        match (self.syntax, draft.kind(self.syntax)) {
            (Syntax::Xml, Kind::Field) => self.put_all(&[draft.name, "="])?,
            (Syntax::Json, _) if draft.list.is_empty() => {
                serde_json::to_writer(&mut self.out, draft.name)?;
                self.put(": ")?;
            }
            _ => {}
        }
        self.value(draft, indent)
    }

    /// Writes a node without its name, unless it is an XML element.
    pub(super) fn value(&mut self, draft: &Draft, indent: &str) -> io::Result<()> {
        match (&draft.body, self.syntax) {
            (Body::Field(value), _) => self.scalar(draft.name, value, "\""),
            (Body::Text(text), _) => self.escaped(text, ""),
            (Body::Cells(cells), _) => cells.write(self.out, self.syntax, self.newline, indent),
            (Body::Record(children) | Body::List(children), Syntax::Xml) => self.element(draft.name, children, indent),
            (Body::Record(members), Syntax::Json) => self.container(["{", "}"], members, indent),
            (Body::List(items), Syntax::Json) => self.container(["[", "]"], items, indent),
        }
    }

    fn element(&mut self, name: &str, children: &[Draft], indent: &str) -> io::Result<()> {
        let is_attribute = |child: &&Draft| matches!(child.body, Body::Field(_));
        self.put_all(&["<", name])?;
        for attribute in children.iter().filter(is_attribute) {
            self.put(" ")?;
            self.fresh(attribute, indent)?;
        }
        let content = children.iter().filter(|child| !is_attribute(child));
        let Some(last) = content.clone().next_back() else { return self.put("/>") };
        let inner = format!("{indent} ");
        self.put(">")?;
        for child in content {
            if child.kind(Syntax::Xml) == Kind::Record {
                self.put_all(&[self.newline, &inner])?;
            }
            self.print(child, &inner)?;
        }
        if last.kind(Syntax::Xml) == Kind::Record {
            self.put_all(&[self.newline, indent])?;
        }
        self.put_all(&["</", name, ">"])
    }

    fn container(&mut self, [open, close]: [&str; 2], children: &[Draft], indent: &str) -> io::Result<()> {
        let one_line = children.len() <= 4 && children.iter().all(|child| matches!(child.body, Body::Field(_)));
        let inner = format!("{indent} ");
        self.put(open)?;
        for (index, child) in children.iter().enumerate() {
            match (one_line, index) {
                (true, 0) => {}
                (true, _) => self.put(", ")?,
                (false, _) => self.put_all(&[if index == 0 { "" } else { "," }, self.newline, &inner])?,
            }
            self.print(child, &inner)?;
        }
        if one_line { self.put(close) } else { self.put_all(&[self.newline, indent, close]) }
    }

    /// Writes the value of the field `name`. XML puts it in `quote`s.
    pub(super) fn scalar(&mut self, name: &str, value: &Scalar, quote: &str) -> io::Result<()> {
        let is_xml = self.syntax == Syntax::Xml;
        let quote = if is_xml { quote } else { "" };
        self.put(quote)?;
        match value {
            Scalar::Text(text) if is_xml => self.escaped(text, quote)?,
            Scalar::Text(text) => serde_json::to_writer(&mut self.out, text)?,
            Scalar::Float(number) | Scalar::Decimal(number) if !number.is_finite() => {
                return Err(io::Error::other(format!("something has {number} for its {name}")));
            }
            Scalar::Int(number) => self.put(itoa::Buffer::new().format(*number))?,
            Scalar::Float(number) => write!(self.out, "{number}")?,
            Scalar::Decimal(number) => write!(self.out, "{number:?}")?,
            Scalar::Bool(truth) => {
                self.put(if is_xml { ["0", "1"] } else { ["false", "true"] }[usize::from(*truth)])?
            }
            Scalar::Numbers(numbers) if is_xml => {
                self.put(&Vec::from_iter(numbers.iter().map(u8::to_string)).join(","))?
            }
            Scalar::Numbers(numbers) => write!(self.out, "{numbers:?}")?,
        }
        self.put(quote)
    }

    /// Writes XML text, for an attribute in `quote`s or, with none, for the content of an element.
    fn escaped(&mut self, text: &str, quote: &str) -> io::Result<()> {
        let mut written = 0;
        for (index, character) in text.char_indices() {
            let escape = match (character, quote) {
                ('&', _) => "&amp;",
                ('<', _) => "&lt;",
                ('>', _) => "&gt;",
                ('"', "\"") => "&quot;",
                ('\'', "'") => "&apos;",
                // A reader would turn these into something else.
                ('\r', _) => "&#13;",
                ('\n' | '\t', "") => continue,
                ('\n', _) => "&#10;",
                ('\t', _) => "&#9;",
                ('\0'..='\x1f' | '\u{fffe}' | '\u{ffff}', _) => {
                    return Err(io::Error::other(format!(
                        "XML cannot hold the {character:?} in {text:?}, but JSON can"
                    )));
                }
                _ if self.is_ascii && !character.is_ascii() => &format!("&#{};", u32::from(character)),
                _ => continue,
            };
            self.put_all(&[&text[written..index], escape])?;
            written = index + character.len_utf8();
        }
        self.put(&text[written..])
    }

    pub(super) fn put(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    pub(super) fn put_all(&mut self, parts: &[&str]) -> io::Result<()> {
        parts.iter().try_for_each(|part| self.put(part))
    }
}

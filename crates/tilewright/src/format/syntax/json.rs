//! JSON text to nodes.
//!
//! A lossless save needs the place of every value, and a fast load needs to leap over arrays of tile numbers.
//! `serde_json` offers neither, so this finds the structure and leaves strings to it.

use std::borrow::Cow;

use super::tree::{Fault, Kind, Slot, too_deep};
use crate::limits;

pub(super) fn parse(text: &str, start: usize) -> Result<Vec<Slot>, Fault> {
    let mut parser = Parser { text, at: start, slots: Vec::new(), names: Vec::new() };
    parser.value(start, "", 0)?;
    match parser.peek() {
        None => Ok(parser.slots),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

pub(super) fn unquote(quoted: &str) -> Result<Cow<'_, str>, String> {
    if !quoted.contains('\\') {
        return Ok(quoted[1..quoted.len() - 1].into());
    }
    serde_json::from_str::<String>(quoted)
        .map(Cow::from)
        .map_err(|_| "this string has a bad escape or a raw line break".into())
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    slots: Vec<Slot>,
    /// The members of the open objects, and where each begins.
    names: Vec<(&'a str, usize)>,
}

impl<'a> Parser<'a> {
    /// Reads the value of the member or item that begins at `start`.
    fn value(&mut self, start: usize, name: &str, depth: usize) -> Result<(), Fault> {
        let (first, value_start, index) = (self.peek(), self.at, self.slots.len());
        let kind = match first {
            Some(b'{') => Kind::Record,
            Some(b'[') if !self.skip_numbers() => Kind::List,
            Some(b'[') => Kind::Field,
            Some(b'"') => self.string().map(|_| Kind::Field)?,
            _ => self.literal().map(|()| Kind::Field)?,
        };
        self.slots.push(Slot::new(index, kind, start, name, value_start..self.at)?);
        if kind != Kind::Field {
            if depth == limits::NESTING {
                return Err(too_deep(self.at));
            }
            self.children(kind, depth + 1)?;
            let next = self.slots.len() as u32;
            let slot = &mut self.slots[index];
            (slot.value.end, slot.whole.end, slot.next) = (self.at as u32, self.at as u32, next);
        }
        Ok(())
    }

    fn children(&mut self, kind: Kind, depth: usize) -> Result<(), Fault> {
        let (close, wanted) = if kind == Kind::Record { (b'}', "a comma or }") } else { (b']', "a comma or ]") };
        let first_name = self.names.len();
        self.at += 1;
        while !self.eat(close) {
            let (start, mut name) = (self.at, "");
            if kind == Kind::Record {
                name = self.string()?;
                self.names.push((name, start));
                if !self.eat(b':') {
                    return Err(self.expected("a colon"));
                }
            }
            self.value(start, name, depth)?;
            if self.peek() != Some(close) {
                if !self.eat(b',') {
                    return Err(self.expected(wanted));
                } else if self.peek() == Some(close) {
                    return Err(self.expected("a value after the comma"));
                }
            }
        }
        let names = &mut self.names[first_name..];
        names.sort_unstable();
        if let Some([_, (name, start)]) = names.array_windows().find(|[a, b]| a.0 == b.0) {
            return Err((*start, format!("{name} is given twice")));
        }
        self.names.truncate(first_name);
        Ok(())
    }

    /// Passes over the array here if it holds only numbers. Whoever reads them checks them.
    fn skip_numbers(&mut self) -> bool {
        let inside = &self.text.as_bytes()[self.at + 1..];
        let begins_well = matches!(inside.trim_ascii_start().first(), Some(b'0'..=b'9' | b'-'));
        let end = begins_well.then(|| memchr::memchr3(b']', b'[', b'"', inside)).flatten();
        end.filter(|&end| inside[end] == b']').inspect(|end| self.at += end + 2).is_some()
    }

    /// Passes over a string, and returns what is between its quotes.
    fn string(&mut self) -> Result<&'a str, Fault> {
        if !self.eat(b'"') {
            return Err(self.expected("a name in double quotes"));
        }
        let (start, bytes) = (self.at, self.text.as_bytes());
        while let Some(found) = bytes.get(self.at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            self.at += found + 1;
            if bytes[self.at - 1] == b'"' {
                return Ok(&self.text[start..self.at - 1]);
            }
            self.at += 1;
        }
        Err((bytes.len(), "the file ends inside a string".into()))
    }

    fn literal(&mut self) -> Result<(), Fault> {
        let rest = &self.text[self.at..];
        let word =
            &rest[..rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count()];
        let is_number = || word.ends_with(|last: char| last.is_ascii_digit()) && word.parse::<f64>().is_ok();
        if !matches!(word, "true" | "false" | "null") && !is_number() {
            return Err(self.expected("a value"));
        }
        self.at += word.len();
        Ok(())
    }

    fn peek(&mut self) -> Option<u8> {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        rest.first().copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, wanted: &str) -> Fault {
        let rest = &self.text[self.at..];
        let cause = match rest.chars().next() {
            _ if rest.starts_with("<<<<<<<") => "there is an unresolved merge conflict".into(),
            Some(found) => format!("expected {wanted}, but found {found:?}"),
            None => format!("the file ends early: expected {wanted}"),
        };
        (self.at, cause)
    }
}

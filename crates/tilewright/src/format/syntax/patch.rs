//! Writes an edited file from its old text, so that only what was edited differs.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::plan::Step;
use super::{Body, Document, Draft, Kind, Node, Printer, Syntax};

impl<'a> Printer<'a> {
    /// Writes `document` with the changes that lead from `unedited` to `new`.
    pub(crate) fn patch_file(
        out: &'a mut dyn Write,
        document: &'a Document,
        unedited: &'a Draft<'a>,
        new: &Draft,
    ) -> io::Result<()> {
        let (text, root) = (&document.text, document.root());
        let newline = if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" };
        let declaration = text[..root.span().start].split("?>").next().unwrap_or_default().to_lowercase();
        let is_ascii = declaration.contains("encoding") && !declaration.contains("utf-8");
        let mut printer = Self {
            out,
            syntax: document.syntax,
            newline,
            is_ascii,
            document: Some(document),
            unedited: FxHashMap::default(),
        };
        printer.index(document, unedited);
        printer.put(&text[..root.span().start])?;
        printer.patch(root, Some(unedited), new, "")?;
        printer.put(&text[root.span().end..])
    }

    fn index(&mut self, document: &Document, draft: &'a Draft<'a>) {
        self.unedited.extend(document.find(draft.origin).map(|node| (node.index, draft)));
        draft.children().iter().for_each(|child| self.index(document, child));
    }

    pub(super) fn patch(
        &mut self,
        old: Node<'a>,
        unedited: Option<&Draft>,
        new: &Draft,
        indent: &str,
    ) -> io::Result<()> {
        if unedited == Some(new) {
            return self.put(old.source());
        } else if old.kind() != new.kind(self.syntax) {
            return self.fresh(new, indent);
        }
        let label = &old.document.text[old.span().start..old.value_span().start];
        match &new.body {
            Body::Field(value) => {
                self.put(label)?;
                self.scalar(new.name, value, if old.raw().starts_with('\'') { "'" } else { "\"" })
            }
            Body::Cells(cells) => {
                self.put(label)?;
                match unedited.map(|draft| &draft.body) {
                    Some(Body::Cells(unedited)) if cells.can_patch(unedited) => cells.patch(self.out, old, unedited),
                    _ => cells.write(self.out, self.syntax, self.newline, indent),
                }
            }
            Body::Record(children) | Body::List(children) => {
                let steps = self.plan(old, unedited.map_or(&[], Draft::children), children);
                match self.syntax {
                    Syntax::Xml => self.patch_element(old, &steps, indent),
                    Syntax::Json if old.children().next().is_none() => {
                        self.put(label).and_then(|()| self.value(new, indent))
                    }
                    Syntax::Json => self.put(label).and_then(|()| self.patch_container(old, &steps, indent)),
                }
            }
            Body::Text(_) => self.fresh(new, indent),
        }
    }

    fn patch_element(&mut self, old: Node<'a>, steps: &[Step<'a, '_>], indent: &str) -> io::Result<()> {
        let (attributes, content): (Vec<_>, Vec<_>) =
            steps.iter().partition(|step| step.kind(Syntax::Xml) == Kind::Field);
        let mut gaps = Gaps { text: &old.document.text, at: old.span().start };
        self.put(gaps.up_to(old.span().start + 1 + old.name().len()))?;
        for step in attributes {
            let gap = step.old().map_or(" ", |node| gaps.before(node));
            if !matches!(step, Step::Drop(_)) {
                self.put(gap)?;
                self.take(step, indent)?;
            }
        }
        let tag_end = gaps.up_to(old.value_span().start);
        let was_empty = tag_end.ends_with("/>");
        if was_empty && content.is_empty() {
            return self.put(tag_end);
        }
        self.put(if was_empty { ">" } else { tag_end })?;

        let first_element = old.children().find(|child| child.kind() == Kind::Record);
        let line_break = match first_element {
            Some(first) => trailing_space(&old.document.text[..first.span().start]).to_owned(),
            None => format!("{}{indent} ", self.newline),
        };
        let line_break = &line_break[line_break.rfind(self.newline).unwrap_or(0)..];
        let mut last_kind = None;
        for step in content {
            let kind = step.kind(Syntax::Xml);
            let gap = step.old().map_or(if kind == Kind::Record { line_break } else { "" }, |node| gaps.before(node));
            if let Step::Drop(_) = step {
                // A comment above it stays.
                self.put(gap.trim_ascii_end())?;
            } else {
                self.put(gap)?;
                self.take(step, last_line(line_break))?;
                last_kind = Some(kind);
            }
        }
        let closing = gaps.up_to(old.span().end);
        match last_kind {
            Some(Kind::Record) if first_element.is_none() && !closing.contains('\n') => {
                self.put_all(&[self.newline, indent, closing])?;
            }
            // White space would become a part of the text.
            Some(Kind::Text) => self.put(closing.trim_ascii_start())?,
            _ => self.put(closing)?,
        }
        if was_empty { self.put_all(&["</", old.name(), ">"]) } else { Ok(()) }
    }

    fn patch_container(&mut self, old: Node<'a>, steps: &[Step<'a, '_>], indent: &str) -> io::Result<()> {
        let mut gaps = Gaps { text: &old.document.text, at: old.value_span().start };
        let before: Vec<_> = steps.iter().map(|step| step.old().map(|node| gaps.before(node))).collect();
        let mut old_gaps = before.iter().flatten();
        let opening = *old_gaps.next().expect("empty containers are written afresh");
        let separator = old_gaps.next().map_or_else(|| format!(",{}", &opening[1..]), |gap| (*gap).to_owned());
        let inner = if separator.contains('\n') { last_line(&separator).to_owned() } else { format!("{indent} ") };
        let kept = steps.iter().zip(before).filter(|(step, _)| !matches!(step, Step::Drop(_)));
        self.put(opening)?;
        for (index, (step, gap)) in kept.enumerate() {
            if index > 0 {
                self.put(gap.filter(|gap| gap.contains(',')).unwrap_or(&separator))?;
            }
            self.take(step, &inner)?;
        }
        self.put(gaps.up_to(old.span().end))
    }

    fn take(&mut self, step: &Step<'a, '_>, indent: &str) -> io::Result<()> {
        match *step {
            Step::Keep(old) => self.put(old.source()),
            Step::Drop(_) => Ok(()),
            Step::Patch { old, unedited, new } => self.patch(old, unedited, new, indent),
            Step::Insert(new) => self.print(new, indent),
        }
    }
}

/// Hands out the text between one old node and the next: white space, commas and comments.
struct Gaps<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Gaps<'a> {
    fn up_to(&mut self, end: usize) -> &'a str {
        &self.text[std::mem::replace(&mut self.at, end)..end]
    }

    fn before(&mut self, node: Node) -> &'a str {
        let gap = self.up_to(node.span().start);
        self.at = node.span().end;
        gap
    }
}

fn trailing_space(text: &str) -> &str {
    &text[text.trim_ascii_end().len()..]
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

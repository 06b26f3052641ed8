//! XML text to nodes.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::events::attributes::{AttrError, Attribute};
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::{Reader, XmlVersion};

use super::tree::{Fault, Kind, Slot, too_deep};
use crate::limits;

/// An element whose end tag is yet to come.
struct Open<'a> {
    slot: usize,
    name: &'a str,
    has_elements: bool,
    has_text: bool,
}

/// The nodes of the document that begins at `start`, and the number of its comments.
pub(super) fn parse(text: &str, start: usize) -> Result<(Vec<Slot>, usize), Fault> {
    let mut reader = Reader::from_str(&text[start..]);
    let (mut slots, mut open, mut comments) = (Vec::<Slot>::new(), Vec::<Open>::new(), 0);
    let mut end = start;
    loop {
        let event =
            reader.read_event().map_err(|fault| (start + reader.error_position() as usize, fault.to_string()))?;
        let span = end..start + reader.buffer_position() as usize;
        end = span.end;
        match (&event, open.last_mut()) {
            // There may be millions of these, so they stay text until the layer is decoded.
            (Event::Start(tag) | Event::Empty(tag), Some(parent))
                if matches!(parent.name, "data" | "chunk") && tag.name().0 == "tile" =>
            {
                parent.has_text = true;
                if let Event::Start(tag) = &event {
                    reader.read_to_end(tag.name()).map_err(|fault| (span.start, fault.to_string()))?;
                    end = start + reader.buffer_position() as usize;
                }
            }
            (Event::Start(_) | Event::Empty(_), None) if !slots.is_empty() => {
                return Err((span.start, "there is a second root element".into()));
            }
            (Event::Start(tag) | Event::Empty(tag), parent) => {
                parent.into_iter().for_each(|parent| parent.has_elements = true);
                let (slot, name) = (slots.len(), &text[span.start + 1..][..tag.name().0.len()]);
                push_element(text, tag, span.clone(), &mut slots)?;
                if open.len() == limits::NESTING {
                    return Err(too_deep(span.start));
                } else if let Event::Start(_) = event {
                    open.push(Open { slot, name, has_elements: false, has_text: false });
                }
            }
            (Event::End(_), _) => {
                let element = open.pop().ok_or((span.start, "nothing is open here".to_owned()))?;
                let content = slots[element.slot].value.start as usize..span.start;
                if !element.has_elements && (element.has_text || (element.name == "text" && !content.is_empty())) {
                    slots.push(Slot::new(slots.len(), Kind::Text, content.start, "", content)?);
                }
                let next = slots.len() as u32;
                let slot = &mut slots[element.slot];
                (slot.value.end, slot.whole.end, slot.next) = (span.start as u32, span.end as u32, next);
            }
            (Event::Text(_), _) if text[span.clone()].trim_ascii_start().is_empty() => {}
            (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_), parent) => {
                parent.ok_or((span.start, "there is text outside the root element".to_owned()))?.has_text = true;
            }
            (Event::Comment(_), _) => comments += 1,
            (Event::Eof, Some(element)) => return Err((end, format!("the file ends before <{}> does", element.name))),
            (Event::Eof, None) if slots.is_empty() => return Err((end, "the file has no element".into())),
            (Event::Eof, None) => return Ok((slots, comments)),
            (Event::Decl(_) | Event::PI(_) | Event::DocType(_), _) => {}
        }
    }
}

fn push_element(text: &str, tag: &BytesStart, span: Range<usize>, slots: &mut Vec<Slot>) -> Result<(), Fault> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let element = slots.len();
    if tag.name().0.starts_with('<') {
        return Err((span.start, "there is an unresolved merge conflict".into()));
    }
    slots.push(Slot::new(element, Kind::Record, span.start, tag.name().0, span.end..span.end)?);
    for attribute in tag.attributes() {
        let Attribute { key, value } = attribute.map_err(|fault| attribute_fault(&fault, span.start + 1))?;
        let quoted = offset(&value) - 1..offset(&value) + value.len() + 1;
        slots.push(Slot::new(slots.len(), Kind::Field, offset(key.0), key.0, quoted)?);
    }
    slots[element].next = slots.len() as u32;
    Ok(())
}

fn attribute_fault(fault: &AttrError, tag_start: usize) -> Fault {
    let (offset, cause) = match *fault {
        AttrError::ExpectedName(offset) => (offset, "an attribute needs a name"),
        AttrError::ExpectedEq(offset) => (offset, "an attribute needs = after its name"),
        AttrError::ExpectedValue(offset) => (offset, "an attribute needs a value after ="),
        AttrError::UnquotedValue(offset) | AttrError::ExpectedQuote(offset, _) => {
            (offset, "an attribute's value needs quotes")
        }
        AttrError::Duplicated(offset, _) => (offset, "this attribute is given twice"),
    };
    (tag_start + offset, cause.into())
}

#[inline]
pub(super) fn unquote(quoted: &str) -> Result<Cow<'_, str>, String> {
    let attribute = Attribute { key: QName(""), value: quoted[1..quoted.len() - 1].into() };
    // Nearly all are short numbers, for which the call would cost more than the parsing.
    if attribute.value.bytes().all(|byte| byte > b'&') {
        return Ok(attribute.value);
    }
    attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|fault| fault.to_string())
}

/// The characters that the content of an element stands for.
pub(super) fn unescape_content(content: &str) -> Result<Cow<'_, str>, String> {
    // The reader would take a leading zero-width space for a byte order mark.
    let rest = content.trim_start_matches('\u{feff}');
    let (mut reader, mut text) = (Reader::from_str(rest), content[..content.len() - rest.len()].to_owned());
    loop {
        match reader.read_event().map_err(|fault| fault.to_string())? {
            Event::Text(part) => text += &part.xml10_content(),
            Event::CData(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(|fault| fault.to_string())?;
            }
            Event::Eof => return Ok(text.into()),
            _ => {}
        }
    }
}

/// `content` with spaces over its comments, CDATA brackets and escaped white space, so that offsets still hold.
pub(crate) fn without_markup(content: &str) -> Cow<'_, [u8]> {
    if memchr::memchr2(b'<', b'&', content.as_bytes()).is_none() {
        return content.as_bytes().into();
    }
    let (mut reader, mut bytes, mut end) = (Reader::from_str(content), content.as_bytes().to_vec(), 0);
    while let Ok(event) = reader.read_event() {
        let span = end..reader.buffer_position() as usize;
        end = span.end;
        match event {
            Event::Comment(_) | Event::PI(_) => bytes[span].fill(b' '),
            Event::GeneralRef(name) if matches!(name.resolve_char_ref(), Ok(Some(' ' | '\t' | '\r' | '\n'))) => {
                bytes[span].fill(b' ');
            }
            Event::CData(_) => {
                bytes[span.start..][.."<![CDATA[".len()].fill(b' ');
                bytes[span.end - "]]>".len()..span.end].fill(b' ');
            }
            Event::Eof => break,
            _ => {}
        }
    }
    bytes.into()
}

/// The place and the gid of each `<tile>` in `content`.
pub(crate) fn xml_cells(content: &str) -> Result<Vec<(Range<usize>, u32)>, Fault> {
    let (mut reader, mut cells) = (Reader::from_str(content), Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        let fault = |cause: &dyn ToString| (start, cause.to_string());
        let event = reader.read_event().map_err(|cause| fault(&cause))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let gid = match tag.try_get_attribute("gid").map_err(|cause| fault(&cause))? {
                    Some(gid) => {
                        gid.value.trim().parse().map_err(|_| fault(&format!("{:?} is not a tile number", gid.value)))?
                    }
                    None => 0,
                };
                if let Event::Start(_) = event {
                    reader.read_to_end(tag.name()).map_err(|cause| fault(&cause))?;
                }
                cells.push((start..reader.buffer_position() as usize, gid));
            }
            Event::Text(text) if !text.trim_ascii().is_empty() => return Err(fault(&"the data states no encoding")),
            Event::Eof => return Ok(cells),
            _ => {}
        }
    }
}

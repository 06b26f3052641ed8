//! `<properties>`.
//!
//! JSON leaves out the types of a class's members. They come from the project if it declares the class, and
//! otherwise from the look of the value.

use std::borrow::Cow;

use crate::format::field::Field;
use crate::format::list::List;
use crate::format::syntax::{Body, Draft, Kind, Node, Scalar, Syntax};
use crate::format::{Origin, Reading, Writing};
use crate::model::Property;
use crate::{Color, ObjectId, Properties, Result, Value, Warning};

const PROPERTIES: List = List::of(&["property"], "properties").inside("properties");
const ITEMS: List = List::of(&["item"], "value").even_if_empty();

pub(super) fn read(owner: Node, cx: &Reading) -> Result<Properties> {
    match owner.child("properties") {
        None => Ok(Properties::new()),
        Some(values) if owner.syntax() == Syntax::Json && values.kind() == Kind::Record => {
            read_old(values, owner.child("propertytypes"), cx)
        }
        Some(_) => read_list(&PROPERTIES, owner, cx),
    }
}

pub(super) fn put<'a>(owner: &mut Draft<'a>, properties: &'a Properties, cx: &Writing) {
    put_with(owner, properties, [], cx);
}

/// Adds the user's properties, and then [our own](super::extras).
pub(super) fn put_with<'a, const N: usize>(
    owner: &mut Draft<'a>,
    properties: &'a Properties,
    extras: [Option<Draft<'a>>; N],
    cx: &Writing,
) {
    if !properties.is_empty() || extras.iter().any(Option::is_some) {
        PROPERTIES.put(owner, cx.syntax, drafts(properties, "propertytype", cx).chain(extras.into_iter().flatten()));
        owner.replaces("properties", &["propertytypes"]);
    }
}

/// Adds `own`, and those of `inherited` that it does not override.
pub(super) fn put_over<'a>(owner: &mut Draft<'a>, own: &'a Properties, inherited: &'a Properties, cx: &Writing) {
    let kept =
        drafts(inherited, "propertytype", cx).zip(inherited.iter()).filter(|(_, (name, _))| own.get(name).is_none());
    PROPERTIES.put(owner, cx.syntax, drafts(own, "propertytype", cx).chain(kept.map(|(draft, _)| draft)));
}

pub(super) fn read_list(list: &List, owner: Node, cx: &Reading) -> Result<Properties> {
    let mut properties = Vec::with_capacity(list.items(owner)?.count());
    for node in list.items(owner)? {
        properties.push(Property {
            name: node.get_or_default("name")?,
            value: read_typed(node, cx)?,
            origin: node.origin(),
        });
    }
    Ok(Properties(properties))
}

/// `type_key` is the field that names a custom type, which a project spells its own way.
pub(super) fn drafts<'a>(
    properties: &'a Properties,
    type_key: &'a str,
    cx: &Writing,
) -> impl Iterator<Item = Draft<'a>> {
    properties.0.iter().map(move |property| {
        let named = Draft::record("property").with_origin(property.origin).with("name", property.name.as_str());
        with_typed(named, &property.value, type_key, cx)
    })
}

/// Before Tiled 1.2, JSON had one object of values and another of their types.
pub(super) fn read_old(values: Node, types: Option<Node>, cx: &Reading) -> Result<Properties> {
    let read = |node: Node| {
        let value = match types.map_or(Ok(None), |types| types.get::<String>(node.name()))? {
            Some(kind) if node.kind() == Kind::Field => parse(&kind, &node.text()?, cx),
            _ => read_untyped(node, None, cx)?,
        };
        Ok(Property { name: node.key().into(), value, origin: Origin::default() })
    };
    values.children().map(Node::mark_read).map(read).collect::<Result<_>>().map(Properties)
}

/// A property or an item of a list.
fn read_typed(node: Node, cx: &Reading) -> Result<Value> {
    let is_json = node.syntax() == Syntax::Json;
    let kind = node.field("type").map(Node::text).transpose()?.unwrap_or_default();
    let name: String = node
        .field("propertytype")
        .or_else(|| node.field("propertyType"))
        .map_or(Ok(None), Node::parse)?
        .unwrap_or_default();
    let stated = node.field("value");
    let value = match (&*kind, stated) {
        ("class", Some(values)) if is_json => {
            return Ok(Value::Class { members: read_members(values, &name, cx)?, name });
        }
        ("class", _) => return Ok(Value::Class { members: read(node, cx)?, name }),
        ("list", _) if !is_json => Value::List(ITEMS.read(node, |item| read_typed(item, cx))?),
        ("list", None) => Value::List(Vec::new()),
        ("list" | "", Some(value)) if is_json => read_untyped(value, None, cx)?,
        (kind, _) => {
            let text = stated.filter(|value| value.raw().len() > 2 || is_json).or_else(|| node.child(""));
            parse(kind, &text.map(Node::text).transpose()?.unwrap_or_default(), cx)
        }
    };
    Ok(as_enum(name, value))
}

fn with_typed<'a>(mut draft: Draft<'a>, value: &'a Value, type_key: &'a str, cx: &Writing) -> Draft<'a> {
    if cx.is_json() || value.type_name() != "string" {
        draft.set("type", value.type_name());
    }
    if !value.custom_type().is_empty() {
        draft.set(type_key, value.custom_type());
    }
    match value.stored() {
        Value::Class { members, .. } if !cx.is_json() => put(&mut draft, members, cx),
        Value::List(items) => ITEMS.put(&mut draft, cx.syntax, draft_items(items, cx)),
        Value::String(text) => return with_text(draft, text.into(), cx),
        value => draft.put(Draft { formerly: &[""], ..Draft::new("value", untyped(value, cx)) }),
    }
    draft
}

pub(super) fn with_text<'a>(mut draft: Draft<'a>, text: Cow<'a, str>, cx: &Writing) -> Draft<'a> {
    // Tiled drops content that is all white space.
    draft.put(match !cx.is_json() && text.contains('\n') && !text.trim().is_empty() {
        true => Draft { formerly: &["value"], ..Draft::new("", Body::Text(text)) },
        false => Draft { formerly: &[""], ..Draft::field("value", text) },
    });
    draft
}

fn draft_items<'a>(items: &'a [Value], cx: &Writing) -> impl Iterator<Item = Draft<'a>> {
    items.iter().map(|item| with_typed(Draft::record("item"), item, "propertytype", cx))
}

fn read_members(values: Node, class: &str, cx: &Reading) -> Result<Properties> {
    let read = |node: Node| {
        let declared = cx.project().members(class).and_then(|members| members.get(&node.key()));
        if declared.is_none() && !class.is_empty() && !matches!(node.raw(), "true" | "false") {
            let mut guessed = node.document.guessed.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            *guessed.entry(class.into()).or_default() |= node.raw().starts_with('"') && node.raw().contains(['.', '/']);
        }
        Ok(Property { name: node.key().into(), value: read_untyped(node, declared, cx)?, origin: Origin::default() })
    };
    values.children().map(Node::mark_read).map(read).collect::<Result<_>>().map(Properties)
}

/// A bare JSON value, which has the type of `declared` if it fits.
fn read_untyped(node: Node, declared: Option<&Value>, cx: &Reading) -> Result<Value> {
    let name = declared.map_or("", Value::custom_type);
    let by_look = |raw: &str| match raw.as_bytes() {
        [b'"', ..] | b"null" => "string",
        b"true" | b"false" => "bool",
        _ if raw.parse::<i64>().is_ok() => "int",
        _ => "float",
    };
    let item = |item: Node| match item.mark_read().field("type").and(item.field("value")) {
        Some(_) => read_typed(item, cx),
        None => read_untyped(item, None, cx),
    };
    Ok(match (node.kind(), node.raw()) {
        (Kind::Record, _) => Value::Class { name: name.into(), members: read_members(node, name, cx)? },
        (Kind::List, _) => Value::List(node.children().map(item).collect::<Result<_>>()?),
        (_, numbers) if numbers.starts_with('[') => {
            let words = numbers.trim_matches(['[', ']']).split(',').map(str::trim);
            Value::List(words.map(|word| parse(by_look(word), word, cx)).collect())
        }
        (_, raw) => match declared.map(|declared| parse(declared.type_name(), &node.text().unwrap_or_default(), cx)) {
            None | Some(Value::Unreadable { .. }) => parse(by_look(raw), &node.text()?, cx),
            Some(value) => as_enum(name.into(), value),
        },
    })
}

fn untyped<'a>(value: &'a Value, cx: &Writing) -> Body<'a> {
    Body::Field(match value {
        Value::String(text) | Value::Unreadable { text, .. } => text.as_str().into(),
        Value::Int(number) => Scalar::Int(*number),
        Value::Float(number) if !number.is_finite() => number.to_string().to_lowercase().into(),
        Value::Float(number) if cx.is_json() => Scalar::Decimal(*number),
        Value::Float(number) => Scalar::Float(*number),
        Value::Bool(truth) if cx.is_json() => Scalar::Bool(*truth),
        Value::Bool(truth) => truth.to_string().into(),
        Value::Color(color) => color.map(|color| format!("{color:#}")).unwrap_or_default().into(),
        Value::File(path) => cx.refer(path).into(),
        Value::Object(id) => id.scalar(),
        Value::Enum { value, .. } => return untyped(value, cx),
        Value::List(items) => {
            return Body::List(draft_items(items, cx).map(|item| ITEMS.item(item, cx.syntax)).collect());
        }
        Value::Class { name, members } => {
            let member = |(member, value)| {
                check_member_type(name, member, value, cx);
                Draft::new(member, untyped(value, cx))
            };
            return Body::Record(members.iter().map(member).collect());
        }
    })
}

/// Warns if reading this member back from JSON would give it another type.
fn check_member_type(class: &str, member: &str, value: &Value, cx: &Writing) {
    let comes_back = match (cx.project().members(class).and_then(|members| members.get(member)), value) {
        (Some(declared), _) => {
            declared.type_name() == value.type_name() && declared.custom_type() == value.custom_type()
        }
        (None, Value::String(_) | Value::Int(_) | Value::Bool(_) | Value::List(_)) => true,
        (None, Value::Float(number)) => number.is_finite(),
        (None, Value::Class { name, .. }) => name.is_empty(),
        (None, _) => false,
    };
    if !comes_back {
        let kind = Some(value.custom_type()).filter(|name| !name.is_empty()).unwrap_or(value.type_name());
        cx.warn(Warning::MemberTypeLost { class: class.into(), member: member.into(), kind: kind.into() });
    }
}

fn as_enum(name: String, value: Value) -> Value {
    if name.is_empty() { value } else { Value::Enum { name, value: Box::new(value) } }
}

fn parse(kind: &str, text: &str, cx: &Reading) -> Value {
    let or_zero = if text.is_empty() { "0" } else { text };
    let value = match kind {
        "" | "string" => Some(Value::String(text.into())),
        "int" => i64::parse(or_zero).map(Value::Int),
        "float" => or_zero.trim().parse().ok().map(Value::Float),
        "bool" => bool::parse(or_zero).map(Value::Bool),
        "color" if text.is_empty() => Some(Value::Color(None)),
        "color" => Color::parse(text).map(Value::from),
        "file" => Some(Value::File(cx.resolve(text))),
        "object" => ObjectId::parse(or_zero).map(Value::Object),
        _ => None,
    };
    value.unwrap_or_else(|| Value::Unreadable { kind: kind.into(), text: text.into() })
}

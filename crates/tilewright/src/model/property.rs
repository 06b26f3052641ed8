//! The designer's own data.

use std::path::{Path, PathBuf};

use crate::format::Origin;
use crate::{Color, ObjectId};

/// Named values, in the order of the file.
///
/// ```
/// let mut properties = tilewright::Properties::new();
/// properties.set("health", 12);
/// assert_eq!(properties.get("health").and_then(|value| value.as_int()), Some(12));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Vec<Property>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Property {
    pub(crate) name: String,
    pub(crate) value: Value,
    pub(crate) origin: Origin,
}

impl Properties {
    /// No properties.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value called `name`. If a file has that name twice, the later one counts, as in Tiled.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().rfind(|property| property.name == name).map(|property| &property.value)
    }

    /// The value called `name`, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.0.iter_mut().rfind(|property| property.name == name).map(|property| &mut property.value)
    }

    /// Replaces the value called `name`, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.get_mut(name) {
            Some(old) => *old = value.into(),
            None => self.0.push(Property { name: name.into(), value: value.into(), origin: Origin::default() }),
        }
    }

    /// Takes out the value called `name`.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.extract_if(.., |property| property.name == name).last().map(|property| property.value)
    }

    /// Each name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|property| (property.name.as_str(), &property.value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a, V: Into<Value>> FromIterator<(&'a str, V)> for Properties {
    fn from_iter<I: IntoIterator<Item = (&'a str, V)>>(pairs: I) -> Self {
        let mut properties = Self::new();
        pairs.into_iter().for_each(|(name, value)| properties.set(name, value));
        properties
    }
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Text, of any number of lines.
    String(String),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Yes or no.
    Bool(bool),
    /// A colour, or none chosen.
    Color(Option<Color>),
    /// A file, joined to the folder of the file that names it; empty if none is chosen.
    File(PathBuf),
    /// Another object of the same map.
    Object(ObjectId),
    /// A choice from a custom enum.
    Enum {
        /// The name of the enum.
        name: String,
        /// A `String`, with commas between flags, or an `Int`, as the enum is set to be stored.
        value: Box<Value>,
    },
    /// A value of a custom class.
    Class {
        /// The name of the class.
        name: String,
        /// The members that are set. The others have the class's defaults.
        members: Properties,
    },
    /// Values in order.
    List(Vec<Value>),
    /// A value whose type is unknown, or that does not fit its type. It is kept as it was written.
    Unreadable {
        /// The stated type.
        kind: String,
        /// The stated value.
        text: String,
    },
}

impl Value {
    /// The text of a string, or of an enum that is stored as one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self.stored() { Some(text) } else { None }
    }

    /// The number of an int, or of an enum that is stored as one.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self.stored() { Some(*number) } else { None }
    }

    /// The number of a float or an int.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = self { Some(*number) } else { self.as_int().map(|number| number as f64) }
    }

    /// The truth of a bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(*truth) } else { None }
    }

    /// The colour, if it is one and is chosen.
    pub fn as_color(&self) -> Option<Color> {
        if let Self::Color(color) = self { *color } else { None }
    }

    /// The path, if it is a file and is chosen.
    pub fn as_file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path.as_path()).filter(|path| *path != "") } else { None }
    }

    /// The object referred to, if it is a reference and is set.
    pub fn as_object(&self) -> Option<ObjectId> {
        if let Self::Object(id @ ObjectId(1..)) = self { Some(*id) } else { None }
    }

    /// The members that are set, if it is of a class.
    pub fn as_members(&self) -> Option<&Properties> {
        if let Self::Class { members, .. } = self { Some(members) } else { None }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The name of its type in Tiled's files, such as `"float"`.
    pub fn type_name(&self) -> &str {
        match self {
            Self::String(_) => "string",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Bool(_) => "bool",
            Self::Color(_) => "color",
            Self::File(_) => "file",
            Self::Object(_) => "object",
            Self::Enum { value, .. } => value.type_name(),
            Self::Class { .. } => "class",
            Self::List(_) => "list",
            Self::Unreadable { kind, .. } => kind,
        }
    }

    /// The name of its custom enum or class, or empty.
    pub fn custom_type(&self) -> &str {
        if let Self::Enum { name, .. } | Self::Class { name, .. } = self { name } else { "" }
    }

    /// Itself, and its members and items at any depth.
    pub(crate) fn with_parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let value = waiting.pop()?;
            waiting.extend(value.as_members().into_iter().flat_map(Properties::iter).map(|(_, member)| member));
            waiting.extend(value.as_list().unwrap_or_default());
            Some(value)
        })
    }

    /// An enum's string or number; any other value itself.
    pub(crate) fn stored(&self) -> &Self {
        if let Self::Enum { value, .. } = self { value.stored() } else { self }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(&str => String, String => String, i32 => Int, i64 => Int, f64 => Float, bool => Bool, Color => Color);
value_from!(&Path => File, PathBuf => File, ObjectId => Object, Vec<Value> => List);

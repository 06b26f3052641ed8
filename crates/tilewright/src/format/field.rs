//! Single values, and tables that map them onto a type once for reading and writing both.

use super::syntax::{Draft, Kind, Node, Scalar, Syntax};
use crate::{Color, LayerId, ObjectId, Result};

/// A value that an attribute or a JSON member can hold.
pub(crate) trait Field: Sized + PartialEq {
    /// Completes "width must be ...".
    fn wanted() -> String;
    fn parse(text: &str) -> Option<Self>;
    fn scalar(&self) -> Scalar<'_>;
}

macro_rules! field {
    ($type:ty, $wanted:literal, |$text:ident| $parse:expr, |$value:ident| $scalar:expr) => {
        impl Field for $type {
            fn wanted() -> String {
                $wanted.into()
            }

            #[inline]
            fn parse($text: &str) -> Option<Self> {
                $parse
            }

            fn scalar(&self) -> Scalar<'_> {
                let $value = self;
                $scalar.into()
            }
        }
    };
}

field!(String, "text", |text| Some(text.into()), |text| text.as_str());
field!(f64, "a finite number", |text| text.trim().parse().ok().filter(|number: &f64| number.is_finite()), |number| {
    *number
});
field!(i64, "a whole number", |text| text.parse().ok().or_else(|| whole(text)), |number| *number);
field!(i32, "a whole number", |text| i64::parse(text)?.try_into().ok(), |number| *number);
field!(u32, "a whole number from 0 up", |text| i64::parse(text)?.try_into().ok(), |number| *number);
field!(Option<u32>, "a whole number", |text| Some(i64::parse(text)?.try_into().ok()), |number| number
    .map_or(-1, i64::from));
field!(LayerId, "a whole number from 0 up", |text| u32::parse(text).map(Self), |id| id.0);
field!(ObjectId, "a whole number from 0 up", |text| u32::parse(text).map(Self), |id| id.0);
field!(bool, "true or false", |text| truth(text), |truth| *truth);
field!(Color, "a colour such as #ff8000", |text| Self::from_hex(text.trim()), |color| color.to_string());
// Tiled takes a tint or background without its # as none.
field!(
    Option<Color>,
    "a colour such as #ff8000",
    |text| Color::parse(text).map(|color| text.contains('#').then_some(color)),
    |color| color.map(|color| color.to_string()).unwrap_or_default()
);

/// Scripts write whole numbers as `32.0`.
fn whole(text: &str) -> Option<i64> {
    f64::parse(text).filter(|number| number.fract() == 0. && number.abs() < 2f64.powi(53)).map(|number| number as i64)
}

fn truth(text: &str) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    is(["1", "true"]).then_some(true).or(is(["0", "false"]).then_some(false))
}

/// Makes a [`Field`] of a type with a few values, each of which has a word.
macro_rules! keywords {
    ($type:ty { $($word:literal => $value:ident),* $(,)? }) => {
        impl $crate::format::field::Field for $type {
            fn wanted() -> String {
                format!("one of {}", [$($word),*].join(", "))
            }

            fn parse(text: &str) -> Option<Self> {
                [$(($word, Self::$value)),*].into_iter().find(|(word, _)| *word == text.trim()).map(|(_, value)| value)
            }

            fn scalar(&self) -> $crate::format::syntax::Scalar<'_> {
                match self { $(Self::$value => $word.into()),* }
            }
        }
    };
}

/// When a field that has its default value is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum When {
    Always,
    /// Tiled spells it out in JSON, and loaders have come to rely on that.
    InJson,
    Never,
}

impl When {
    pub(crate) fn holds(self, syntax: Syntax) -> bool {
        self == Self::Always || (self == Self::InJson && syntax == Syntax::Json)
    }
}

/// A type with a table of fields; see [`fields!`].
pub(crate) trait Fields: Default {
    const NAMES: &[&str];

    /// Takes each value that `node` states.
    fn read_fields(&mut self, node: Node) -> Result<()>;

    /// Adds each field that differs from `default`, or that is `forced`.
    fn put_fields<'a>(&'a self, draft: &mut Draft<'a>, default: &Self, forced: impl Fn(When, &str) -> bool);

    fn from_fields(node: Node) -> Result<Self> {
        let mut value = Self::default();
        value.read_fields(node).map(|()| value)
    }

    fn to_draft<'a>(&'a self, name: &'a str, syntax: Syntax) -> Draft<'a> {
        let mut draft = Draft::record(name);
        self.put_fields(&mut draft, &Self::default(), |when, _| when.holds(syntax));
        draft
    }
}

/// Implements [`Fields`] from lines of `"name in the file" => path.in.the.type, When;` in the order of writing.
macro_rules! fields {
    ($type:ty { $($name:literal => $($path:ident).+ $(, $when:ident)?;)* }) => {
        impl $crate::format::field::Fields for $type {
            const NAMES: &[&str] = &[$($name),*];

            fn read_fields(&mut self, node: $crate::format::syntax::Node) -> $crate::Result<()> {
                for field in node.fields() {
                    match field.name() {
                        $($name => field.mark_read().parse_into(&mut self.$($path).+)?,)*
                        _ => {}
                    }
                }
                Ok(())
            }

            fn put_fields<'a>(
                &'a self,
                draft: &mut $crate::format::syntax::Draft<'a>,
                default: &Self,
                forced: impl Fn($crate::format::field::When, &str) -> bool,
            ) {
                use $crate::format::field::{Field, When};
                $(if self.$($path).+ != default.$($path).+ || forced([$(When::$when,)? When::Never][0], $name) {
                    draft.set($name, self.$($path).+.scalar());
                })*
            }
        }
    };
}

pub(crate) use {fields, keywords};

impl Node<'_> {
    /// The XML attributes or the JSON members.
    pub(crate) fn fields(self) -> impl Iterator<Item = Self> {
        self.children().take_while(move |child| self.syntax() == Syntax::Json || child.kind() == Kind::Field)
    }

    /// The value of this field; `None` if it is empty, which Tiled takes as not stated.
    #[inline]
    pub(crate) fn parse<T: Field>(self) -> Result<Option<T>> {
        let text = self.text()?;
        let fault = || self.error(format!("{} must be {}, not {:?}", self.name(), T::wanted(), format!("{text:.40}")));
        if text.is_empty() { Ok(None) } else { T::parse(&text).map(Some).ok_or_else(fault) }
    }

    #[inline]
    pub(crate) fn parse_into<T: Field>(self, place: &mut T) -> Result<()> {
        self.parse().map(|value| value.into_iter().for_each(|value| *place = value))
    }

    /// The value of the field called `name`, if it is stated.
    #[inline]
    pub(crate) fn get<T: Field>(self, name: &str) -> Result<Option<T>> {
        self.field(name).map_or(Ok(None), Self::parse)
    }

    pub(crate) fn get_or_default<T: Field + Default>(self, name: &str) -> Result<T> {
        self.get(name).map(Option::unwrap_or_default)
    }

    pub(crate) fn require<T: Field>(self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| self.error(format!("{name} is missing")))
    }

    /// The values of a JSON array of numbers, or of an attribute with commas between them. Blanks are `None`.
    pub(crate) fn numbers<T: Field>(self) -> Result<Vec<Option<T>>> {
        let text = self.text()?;
        let parse = |word: &str| match word.trim() {
            "" => Ok(None),
            word => T::parse(word).map(Some).ok_or_else(|| self.error(format!("{word:?} must be {}", T::wanted()))),
        };
        text.trim_matches(['[', ']']).split(',').map(parse).collect()
    }
}

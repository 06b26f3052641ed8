//! XML and JSON as one tree: parsed from a file, drafted from the model, and printed back.

mod draft;
mod json;
mod patch;
mod plan;
mod print;
mod tree;
mod xml;

pub(crate) use draft::{Body, Draft, Scalar};
pub(crate) use print::Printer;
pub(crate) use tree::{Document, Kind, Node, Origin};
pub(crate) use xml::{without_markup, xml_cells};

/// The two ways that Tiled writes the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Xml,
    Json,
}

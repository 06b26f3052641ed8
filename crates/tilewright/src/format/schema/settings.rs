//! `<editorsettings>`.

use crate::format::field::{Fields, fields};
use crate::format::syntax::{Draft, Node};
use crate::format::{Reading, Writing};
use crate::model::Export;
use crate::{Extent, Result};

fields!(Extent {
    "width" => width, Always;
    "height" => height, Always;
});

/// The size of the blocks that an infinite map is stored in, and where the file was last exported.
pub(super) fn read(owner: Node, cx: &Reading) -> Result<(Option<Extent>, Export)> {
    let child = |name| owner.child("editorsettings").and_then(|settings| settings.child(name));
    let export = |node| Ok(Export { target: cx.path_in(node, "target")?, format: node.get_or_default("format")? });
    Ok((
        child("chunksize").map(Extent::from_fields).transpose()?,
        child("export").map_or(Ok(Export::default()), export)?,
    ))
}

pub(super) fn put<'a>(owner: &mut Draft<'a>, chunk_size: Option<Extent>, export: &'a Export, cx: &Writing) {
    let mut settings = Draft::record("editorsettings");
    if let Some(size) = chunk_size {
        settings.put(Draft::record("chunksize").with("width", size.width).with("height", size.height));
    }
    if *export != Export::default() {
        settings.put(
            Draft::record("export").with("target", cx.refer(&export.target)).with("format", export.format.as_str()),
        );
    }
    if !settings.children().is_empty() {
        owner.put(settings);
    }
}

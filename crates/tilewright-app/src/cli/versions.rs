//! Reading several versions of one file, which may lie anywhere.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tilewright::{Asset, Disk, Files, Loader, Warning, locate};

/// Reads `file` as a version of the one at `name`, so that its references mean what that one's do.
///
/// If it `may_differ`, and finds more of what it links from its own folder, it is taken to belong there.
pub(super) fn read(loader: &Loader, file: &Path, name: &Path, may_differ: bool) -> Result<Asset> {
    let bytes = Disk.read(file).with_context(|| file.display().to_string())?;
    let stand_in = if may_differ { name.with_file_name(file.file_name().unwrap_or_default()) } else { name.into() };
    let asset = loader.asset_from(&stand_in, bytes).map_err(|error| match error.path() == locate(&stand_in) {
        true => anyhow!(
            "{}{}: {}",
            file.display(),
            error.place().map_or(String::new(), |(line, column)| format!(":{line}:{column}")),
            error.cause()
        ),
        false => error.into(),
    })?;
    if !may_differ || locate(&stand_in) == locate(file) || missing(&asset) == 0 {
        return Ok(asset);
    }
    Ok(loader.asset(file).ok().filter(|own| missing(own) < missing(&asset)).unwrap_or(asset))
}

fn missing(asset: &Asset) -> usize {
    let warnings = match asset {
        Asset::Map(map) => map.warnings(),
        Asset::Tileset(tileset) => tileset.warnings(),
        Asset::World(world) => return world.maps.iter().filter(|map| !map.path.exists()).count(),
        _ => Vec::new(),
    };
    let is_link = |it: &&Warning| {
        matches!(it, Warning::MissingImage { .. } | Warning::MissingTileset { .. } | Warning::MissingTemplate { .. })
    };
    warnings.iter().filter(is_link).count()
}

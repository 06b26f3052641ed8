//! Finding Tiled's files in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::has_extension;

pub(super) const MAPS: [&str; 2] = ["tmx", "tmj"];
pub(super) const OTHERS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "world"];

/// All files in or under `folder`, in order. Hidden folders and links to folders are passed over.
pub(super) fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut files = Vec::new();
    for entry in entries.with_context(|| format!("{}: cannot be listed", folder.display()))? {
        if !entry.file_type()?.is_dir() {
            files.extend(Some(entry.path()).filter(|path| path.is_file()));
        } else if !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(files_under(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

/// Whether it has one of those extensions, or a general one and Tiled's words. TypeScript has `.tsx` files too.
pub(super) fn is_tileds(path: &Path, extensions: &[&str], words: &[&str]) -> bool {
    let is_general =
        has_extension(path, &["json", "xml"]) || (extensions.contains(&"tsx") && has_extension(path, &["tsx"]));
    if !is_general {
        return has_extension(path, extensions);
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['<', '{'])
        && words.iter().all(|word| text.contains(word))
}

/// A map, a tileset, a template or a world.
pub(super) fn is_asset(path: &Path) -> bool {
    is_tileds(path, &[&MAPS[..], &OTHERS].concat(), &["tilewidth", "tileheight"])
}

pub(super) fn is_map(path: &Path) -> bool {
    is_tileds(path, &MAPS, &["tilewidth", "orientation", "tileset", "layer"])
}

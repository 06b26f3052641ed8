//! `open` and `save` for each kind of file.

use std::path::{Path, PathBuf};

use super::{Stored, save};
use crate::{Asset, Loader, Map, Project, Result, Template, Tileset, Warning, World};

impl Map {
    /// Opens a map in XML (`.tmx`) or JSON (`.tmj`), with its tilesets, templates and images.
    ///
    /// Anything missing is kept, drawn as a placeholder and listed by [`warnings`](Self::warnings).
    /// A damaged file is an error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::default().map(path)
    }

    /// Saves the map: as XML if `path` ends in `.tmx` or `.xml`, and as JSON for `.tmj` or `.json`.
    ///
    /// - In the syntax that it was read in, only what was edited differs from that file.
    /// - References to other files are rewritten to work from the new folder. Those files are not saved.
    /// - The old file stays whole until the new one is.
    ///
    /// Returns what the chosen syntax could not hold.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        save::save(self, path.as_ref())
    }

    /// What [`save`](Self::save) would write to `path`. Images that it would put beside a JSON file are not written.
    pub fn to_bytes(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        save::to_bytes(self, path.as_ref())
    }
}

macro_rules! open_and_save {
    ($($type:ident, $load:ident, $files:literal;)*) => {
        $(impl $type {
            #[doc = concat!("Opens ", $files, ".")]
            pub fn open(path: impl AsRef<Path>) -> Result<Self> {
                Loader::default().$load(path)
            }

            #[doc = concat!("Saves it as ", $files, ", with the same care as [`Map::save`].")]
            pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
                save::save(self, path.as_ref())
            }
        })*

        impl Asset {
            /// Saves it, with the same care as [`Map::save`].
            pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
                self.save_checked(path, || Ok(()))
            }

            /// The same, but the old file stays if `check` fails. That is called last, just before the file is replaced.
            pub fn save_checked(&self, path: impl AsRef<Path>, check: impl Fn() -> std::io::Result<()>) -> Result<Vec<Warning>> {
                match self {
                    Self::Map(map) => save::save_checked(map, path.as_ref(), &check),
                    $(Self::$type(value) => save::save_checked(value, path.as_ref(), &check),)*
                }
            }

            /// The extensions that [`save`](Self::save) takes, besides the one that it was opened with.
            pub fn extensions(&self) -> Vec<&'static str> {
                match self {
                    Self::Map(_) => [Map::XML_EXTENSIONS, Map::JSON_EXTENSIONS].concat(),
                    $(Self::$type(_) => [$type::XML_EXTENSIONS, $type::JSON_EXTENSIONS].concat(),)*
                }
            }

            /// Each file that [`save`](Self::save) would write: `path`, and then any images that JSON cannot hold.
            pub fn to_files(&self, path: impl AsRef<Path>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
                match self {
                    Self::Map(map) => save::to_files(map, path.as_ref()),
                    $(Self::$type(value) => save::to_files(value, path.as_ref()),)*
                }
            }

            /// What [`save`](Self::save) would write to `path`.
            pub fn to_bytes(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
                Ok(self.to_files(path)?.swap_remove(0).1)
            }
        }
    };
}

open_and_save! {
    Tileset, tileset, "a `.tsx` or `.tsj` file";
    Template, template, "a `.tx` or `.tj` file";
    World, world, "a `.world` file";
    Project, project, "a `.tiled-project` file";
}

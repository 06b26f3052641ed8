//! `tilewright convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use tilewright::{Asset, Encoding, Loader, Project};

use super::progress::busy;
use super::{BadCall, has_extension, leave, warn};

/// Save a map, tileset, template, world or project in another format, encoding or folder
#[derive(Args)]
pub(crate) struct Convert {
    /// The file to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: XML for .tmx, .tsx, .tx or .xml, and JSON for .tmj, .tsj, .tj or .json
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// How a map's tile layers are stored [default: as they are]
    #[arg(long)]
    encoding: Option<EncodingName>,
    /// The .tiled-project that declares the custom classes [default: the nearest in or above the file's folder]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EncodingName {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Convert {
    pub(crate) fn run(self) -> Result<()> {
        let loader = match &self.project {
            Some(path) => Loader::default().with_project(Project::open(path)?),
            None => Loader::default(),
        };
        let mut asset = busy("Reading", &self.input, || loader.asset(&self.input))?;
        if !has_extension(&self.output, &asset.extensions()) && self.output.extension() != self.input.extension() {
            let known = asset.extensions().join(", .");
            return Err(BadCall(format!("{}: for this input, OUT must end in .{known}", self.output.display())).into());
        }
        match (&mut asset, self.encoding) {
            (Asset::Map(map), Some(name)) => map.set_encoding(name.into()),
            (_, Some(_)) => return Err(BadCall("--encoding applies only to a map".into()).into()),
            (_, None) => {}
        }
        match &asset {
            Asset::Map(map) => warn(&self.input, &map.warnings()),
            Asset::Tileset(tileset) => warn(&self.input, &tileset.warnings()),
            _ => {}
        }
        warn(&self.output, &busy("Writing", &self.output, || asset.save(&self.output))?);
        leave(asset);
        Ok(())
    }
}

impl From<EncodingName> for Encoding {
    fn from(name: EncodingName) -> Self {
        match name {
            EncodingName::Csv => Self::Csv,
            EncodingName::Base64 => Self::Base64,
            EncodingName::Zlib => Self::Zlib,
            EncodingName::Gzip => Self::Gzip,
            EncodingName::Zstd => Self::Zstd,
        }
    }
}

//! `tilewright convert`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tilewright::{Asset, Encoding, Extent, Image, Ldtk, Loader, Map, NumberGrid, Project, Tileset, limits};

use super::progress::busy;
use super::{BadCall, has_extension, leave, report, warn};

/// Save a map, grid of numbers, tileset, template, world or project in another format, encoding or folder; or an LDtk project as a world
#[derive(Args)]
pub(crate) struct Convert {
    /// The file to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: XML for .tmx, .tsx, .tx or .xml, JSON for .tmj, .tsj, .tj or .json, and numbers for .csv
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// How a map's tile layers are stored [default: as they are]
    #[arg(long)]
    encoding: Option<EncodingName>,
    /// The .tiled-project that declares the custom classes [default: the nearest in or above the file's folder]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Let an LDtk project replace OUT and the files beside it where they differ, such as those of an earlier conversion
    #[arg(long)]
    replace: bool,
    /// IN is a grid of numbers, and these are its tiles: an image, or a .tsx or .tsj file
    #[arg(long, value_name = "FILE", help_heading = "Grids of numbers")]
    tileset: Option<PathBuf>,
    /// The size of a tile in that image, in pixels
    #[arg(long, value_name = "WxH", requires = "tileset", help_heading = "Grids of numbers")]
    tile_size: Option<Extent>,
    /// Refuse a grid that has other than these columns and rows
    #[arg(long, value_name = "WxH", requires = "tileset", help_heading = "Grids of numbers")]
    size: Option<Extent>,
    /// The layer to write to a .csv, if the map has several
    #[arg(long, value_name = "NAME", help_heading = "Grids of numbers")]
    layer: Option<String>,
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
        if Ldtk::is_named(&self.input) {
            return self.convert_ldtk();
        }
        ensure!(!self.replace, BadCall("--replace applies only to an LDtk project".into()));
        let mut asset = busy("Reading", &self.input, || self.read())?;
        if let (Asset::Map(map), true) = (&asset, has_extension(&self.output, &["csv"])) {
            return self.write_numbers(map);
        } else if self.layer.is_some() {
            return Err(BadCall("--layer applies only to a map that is written as .csv".into()).into());
        }
        if !has_extension(&self.output, &asset.extensions())
            && (self.tileset.is_some() || self.output.extension() != self.input.extension())
        {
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

    fn convert_ldtk(&self) -> Result<()> {
        let out = self.output.display();
        ensure!(
            has_extension(&self.output, &["world"]),
            BadCall(format!("{out}: for an LDtk project, OUT must end in .world"))
        );
        let is_plain = self.project.is_none() && self.tileset.is_none() && self.layer.is_none();
        ensure!(is_plain, BadCall("--project, --tileset and --layer do not apply to an LDtk project".into()));
        let mut project = busy("Reading", &self.input, || Ldtk::open(&self.input))?;
        let mut warnings = Vec::new();
        for level in &mut project.levels {
            self.encoding.into_iter().for_each(|name| level.map.set_encoding(name.into()));
            warnings.extend(Vec::from_iter(level.map.warnings().into_iter().filter(|new| !warnings.contains(new))));
        }
        warn(&self.input, &warnings);
        project
            .left_out
            .iter()
            .for_each(|what| report("warning", format_args!("{}: not carried: {what}", self.input.display())));
        busy("Writing", &self.output, || project.save(&self.output, self.replace)).map_err(|error| {
            let hint = if error.to_string().ends_with("another name") { ", or add --replace" } else { "" };
            anyhow::anyhow!("{error}{hint}")
        })?;
        leave(project);
        Ok(())
    }

    fn read(&self) -> Result<Asset> {
        if let Some(tileset) = &self.tileset {
            let reader = self.size.into_iter().fold(NumberGrid::new(self.read_tileset(tileset)?), NumberGrid::sized);
            return Ok(Asset::Map(reader.open(&self.input)?));
        } else if has_extension(&self.input, &["csv", "map", "tsv", "txt"]) {
            return Err(BadCall(
                "a grid of numbers needs its tiles, as in --tileset tiles.png --tile-size 16x16".into(),
            )
            .into());
        }
        let project = self.project.as_ref().map(Project::open).transpose()?;
        Ok(project.into_iter().fold(Loader::default(), Loader::with_project).asset(&self.input)?)
    }

    fn read_tileset(&self, path: &Path) -> Result<Tileset> {
        match (has_extension(path, &["tsx", "tsj", "json", "xml"]), self.tile_size) {
            (true, None) => Ok(Tileset::open(path)?),
            (true, Some(_)) => {
                Err(BadCall("--tile-size applies only to an image, since a tileset has its own".into()).into())
            }
            (false, Some(size)) if !size.is_empty() && size.width.max(size.height) <= limits::TILE_SIDE => {
                let tileset = Tileset::from_sheet(
                    path.file_stem().unwrap_or_default().to_string_lossy(),
                    Image::open(path)?,
                    size,
                );
                ensure!(
                    !tileset.is_empty(),
                    BadCall(format!("{}: the image is smaller than a tile of {size}", path.display()))
                );
                Ok(tileset)
            }
            (false, _) => Err(BadCall("an image needs the size of its tiles, as in --tile-size 16x16".into()).into()),
        }
    }

    fn write_numbers(&self, map: &Map) -> Result<()> {
        let layers = Vec::from_iter(map.all_layers().filter(|layer| layer.tiles().is_some()));
        let chosen =
            Vec::from_iter(layers.iter().filter(|layer| self.layer.as_ref().is_none_or(|name| *name == layer.name)));
        match (&chosen[..], self.encoding) {
            (_, Some(_)) => Err(BadCall("--encoding does not apply to a .csv".into()).into()),
            ([layer], None) => Ok(busy("Writing", &self.output, || map.save_numbers(layer.id, &self.output))?),
            _ => {
                let names = Vec::from_iter(layers.iter().map(|layer| &layer.name));
                Err(BadCall(format!("a .csv holds one tile layer; choose it with --layer from {names:?}")).into())
            }
        }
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

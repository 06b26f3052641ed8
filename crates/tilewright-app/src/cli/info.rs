//! `tilewright info`.

use std::fmt::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tilewright::{Content, HexTop, Image, Layer, Map, Orientation, Tileset};

use super::progress::busy;
use super::{leave, print, printable, warn};

/// Load a map, and print its grid, tilesets and layers
#[derive(Args)]
pub(crate) struct Info {
    /// The map to describe
    map: PathBuf,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(crate) fn run(self) -> Result<()> {
        let map = busy("Reading", &self.map, || Map::open(&self.map))?;
        let warnings = map.warnings();
        warn(&self.map, &warnings);
        let text = if self.json {
            let tilesets = Vec::from_iter(map.tilesets.iter().map(|(_, tileset)| tileset_json(tileset)));
            let layers = Vec::from_iter(map.layers.iter().map(layer_json));
            let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
            format!(
                "{:#}\n",
                json!({"grid": grid_json(&map), "tilesets": tilesets, "layers": layers, "warnings": warnings})
            )
        } else {
            describe(&map)?
        };
        leave(map);
        print(&text)
    }
}

fn describe(map: &Map) -> Result<String> {
    let mut text = format!("Grid: {}", map.orientation.name());
    if let Some(stagger) = map.orientation.stagger() {
        let (parity, lines) = (["even", "odd"], ["columns", "rows"]);
        write!(
            text,
            ", {} {} shifted",
            parity[usize::from(stagger.shifts_odd())],
            lines[usize::from(stagger.shifts_rows())]
        )?;
    }
    match map.orientation {
        Orientation::Hexagonal { side, .. } => write!(text, ", sides of {side} px")?,
        Orientation::HexDiamond { top, side } => {
            write!(text, ", of {}-topped hexagons with sides of {side} px", top_name(top))?
        }
        Orientation::Oblique { skew_x, skew_y } => write!(text, ", skewed by {skew_x},{skew_y} px")?,
        _ => {}
    }
    let wrap = map.grid().wrap();
    for (_, way) in [(wrap.x, "east-west"), (wrap.y, "north-south")].into_iter().filter(|axis| axis.0) {
        write!(text, ", wrapping {way}")?;
    }
    let area = map.area();
    if map.is_infinite() {
        writeln!(text, ", infinite, cells of {} px, with tiles in {} from {}", map.cell_size, area.size(), area.min)?;
    } else {
        writeln!(text, ", {} cells of {} px", area.size(), map.cell_size)?;
    }
    writeln!(text, "Tilesets:{}", if map.tilesets.iter().len() == 0 { " none" } else { "" })?;
    for (_, tileset) in map.tilesets.iter() {
        let tiles = match &tileset.sheet {
            _ if tileset.missing().is_some() => "missing".into(),
            Some(sheet) => format!(
                "{} of {} px from {}",
                counted(tileset.len().into(), "tile"),
                tileset.tile_size,
                describe_image(sheet)
            ),
            None => format!("a collection of {}", counted(tileset.len().into(), "image")),
        };
        writeln!(text, "  {}", printable(&format!("{}: {tiles}", tileset.name)))?;
    }
    writeln!(text, "Layers, from the bottom:{}", if map.layers.is_empty() { " none" } else { "" })?;
    describe_layers(&map.layers, 1, &mut text)?;
    Ok(text)
}

fn describe_layers(layers: &[Layer], depth: usize, text: &mut String) -> Result<()> {
    for layer in layers {
        let content = match &layer.content {
            Content::Tiles(tiles) => counted(tiles.cells().count(), "filled cell"),
            Content::Objects(layer) => counted(layer.objects.len() as u64, "object"),
            Content::Image(layer) => layer.image.as_ref().map_or("no image".into(), describe_image),
            Content::Group(layers) => format!("a group of {}", counted(layers.len() as u64, "layer")),
        };
        let line = format!("{}: {content}{}", layer.name, if layer.visible { "" } else { " (hidden)" });
        writeln!(text, "{}{}", "  ".repeat(depth), printable(&line))?;
        describe_layers(layer.children(), depth + 1, text)?;
    }
    Ok(())
}

fn describe_image(image: &Image) -> String {
    format!("{}{}", image.source(), if image.missing().is_some() { " (missing)" } else { "" })
}

fn top_name(top: HexTop) -> &'static str {
    if top == HexTop::Flat { "flat" } else { "pointy" }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn grid_json(map: &Map) -> Value {
    let area = map.area();
    let mut grid = json!({
        "orientation": map.orientation.name(),
        "infinite": map.is_infinite(),
        "wrap_x": map.grid().wrap().x,
        "wrap_y": map.grid().wrap().y,
        "x": area.min.x,
        "y": area.min.y,
        "width": area.size().width,
        "height": area.size().height,
        "cell_width": map.cell_size.width,
        "cell_height": map.cell_size.height,
    });
    if let Some(stagger) = map.orientation.stagger() {
        grid["stagger_axis"] = json!(if stagger.shifts_rows() { "y" } else { "x" });
        grid["stagger_index"] = json!(if stagger.shifts_odd() { "odd" } else { "even" });
    }
    match map.orientation {
        Orientation::Hexagonal { side, .. } => grid["hex_side"] = json!(side),
        Orientation::HexDiamond { top, side } => {
            (grid["hex_top"], grid["hex_side"]) = (json!(top_name(top)), json!(side))
        }
        Orientation::Oblique { skew_x, skew_y } => (grid["skew_x"], grid["skew_y"]) = (json!(skew_x), json!(skew_y)),
        _ => {}
    }
    grid
}

fn tileset_json(tileset: &Tileset) -> Value {
    json!({
        "name": tileset.name,
        "file": tileset.path.as_ref().map(|path| path.to_string_lossy()),
        "image": tileset.sheet.as_ref().map(|sheet| sheet.source().to_string()),
        "tiles": tileset.len(),
        "tile_width": tileset.tile_size.width,
        "tile_height": tileset.tile_size.height,
    })
}

fn layer_json(layer: &Layer) -> Value {
    let (kind, key, content) = match &layer.content {
        Content::Tiles(tiles) => ("tiles", "cells", json!(tiles.cells().count())),
        Content::Objects(layer) => ("objects", "objects", json!(layer.objects.len())),
        Content::Image(layer) => {
            ("image", "image", json!(layer.image.as_ref().map(|image| image.source().to_string())))
        }
        Content::Group(layers) => ("group", "layers", layers.iter().map(layer_json).collect()),
    };
    json!({"id": layer.id.0, "name": layer.name, "type": kind, "visible": layer.visible, key: content})
}

//! Merging, comparing and checking.

use std::path::Path;

use anyhow::Result;
use tilewright::{CellRect, Map};

use super::process::{measure, measure_answer};
use super::table::{Table, Target};

pub(super) fn merge(table: &mut Table, program: &Path, path: &Path, scratch: &Path, runs: u32) -> Result<()> {
    let [base, ours, theirs, out] = ["base", "ours", "theirs", "out"].map(|name| scratch.join(format!("{name}.tmx")));
    let map = Map::open(path)?;
    map.save(&base)?;
    let load = measure(runs, program, "info", &[&base])?.seconds;
    let layers = Vec::from_iter(map.all_layers().filter(|layer| layer.tiles().is_some()).map(|layer| layer.id));
    for (job, layers) in [("one layer", &layers[..1]), ("every layer", &layers[..])] {
        for (file, corner) in [(&ours, (100, 100)), (&theirs, (3000, 150))] {
            let mut side = map.clone();
            let tile = map.tilesets.iter().next().map(|(id, _)| id.tile(1));
            layers.iter().for_each(|&layer| {
                _ = side.tiles_mut(layer).map(|tiles| tiles.fill(CellRect::new(corner, (200, 200)), tile))
            });
            side.save(file)?;
        }
        let merging = measure(runs, program, "merge -o", &[&out, &base, &ours, &theirs])?.seconds;
        table.relative(
            &format!("`merge` of ortho-4096-zlib, with edits to {job} on both sides"),
            merging,
            ("its load", load),
            Target::AtMost(6.),
        );
    }
    let comparing = measure_answer(runs, program, "diff", &[&base, &ours])?.seconds;
    table.relative("`diff` of the same", comparing, ("its load", load), Target::None);
    Ok(())
}

pub(super) fn check(table: &mut Table, program: &Path, folder: &Path, runs: u32) -> Result<()> {
    let checking = measure_answer(runs, program, "check", &[folder])?.seconds;
    table.relative("`check` of the whole corpus", checking, ("the budget", 2.), Target::AtMost(1.));
    Ok(())
}

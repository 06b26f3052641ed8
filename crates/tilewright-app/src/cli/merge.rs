//! `tilewright merge` and `tilewright settle`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tilewright::parallel::*;
use tilewright::{Asset, Disk, Files, Loader, Merged, Side, locate, write_atomically};

use super::{Verdict, leave, report, versions, warn};

/// Merge two versions of a map, tileset or world. It exits with 0 if that was clean, 1 for conflicts and 2 for trouble
#[derive(Args)]
pub(crate) struct Merge {
    /// The version that both began from
    base: PathBuf,
    /// Our version, which gets the result
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// Write the result here instead
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The file's real name, if these are temporary copies. Its tilesets are found from there
    #[arg(long, value_name = "NAME")]
    path: Option<PathBuf>,
}

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        let (loader, out) = (Loader::default(), self.output.as_ref().unwrap_or(&self.ours));
        let (files, name) = ([&self.base, &self.ours, &self.theirs], self.path.as_ref().unwrap_or(&self.ours));
        ensure!(
            self.base.metadata().map_or(true, |base| base.len() > 0),
            "{}: both sides have added it, so there is no base to merge from; keep one, and rename the other",
            name.display()
        );
        let read = files.par_iter().map(|file| versions::read(&loader, file, name, self.path.is_none()));
        let assets = read.collect::<Result<Vec<_>>>()?;
        let is_same = |a: usize, b: usize| {
            let lengths = [a, b].map(|side| files[side].metadata().map(|file| file.len()).ok());
            lengths[0] == lengths[1] && Disk.read(files[a]).ok() == Disk.read(files[b]).ok()
        };
        let home = self.path.as_ref().unwrap_or(out);
        let whole = |side: usize| Merged { asset: assets[side].clone(), conflicts: Vec::new(), notes: Vec::new() };
        let Merged { asset, conflicts, notes } = match () {
            () if is_same(0, 2) || is_same(1, 2) => whole(1),
            () if is_same(0, 1) => whole(2),
            // Their side of a conflict is stored with references from the result's folder.
            () if locate(home).parent() != locate(name).parent() => {
                let moved = home.with_file_name(name.file_name().unwrap_or_default());
                Asset::merge(&assets[0], &loader.asset_from(&moved, assets[1].to_bytes(&moved)?)?, &assets[2])?
            }
            () => Asset::merge(&assets[0], &assets[1], &assets[2])?,
        };
        match &self.path {
            Some(name) => {
                asset.to_bytes(name).and_then(|bytes| write_atomically(out, |file| file.write_all(&bytes)))?
            }
            None => warn(out, &asset.save(out)?),
        }
        notes.iter().for_each(|note| report("note", format_args!("{}: {note}", home.display())));
        conflicts.iter().for_each(|conflict| report("conflict", format_args!("{}: {conflict}", home.display())));
        if !conflicts.is_empty() {
            report(
                "note",
                format_args!("{} holds both sides; choose in the editor, or with `tilewright settle`", home.display()),
            );
        }
        leave((assets, asset));
        Verdict::unless(conflicts.is_empty())
    }
}

/// Take one side for all the conflicts that a merge has left in a file
#[derive(Args)]
pub(crate) struct Settle {
    /// A map, a tileset or a world
    file: PathBuf,
    side: SideName,
}

#[derive(Clone, Copy, ValueEnum)]
enum SideName {
    Ours,
    Theirs,
}

impl Settle {
    pub(crate) fn run(self) -> Result<()> {
        let mut asset = Loader::default().asset(&self.file)?;
        asset.settle(|_| Some([Side::Ours, Side::Theirs][self.side as usize]))?;
        warn(&self.file, &asset.save(&self.file)?);
        Ok(())
    }
}

//! `tilewright check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tilewright::parallel::*;
use tilewright::{Asset, Loader, locate};

use super::folders::{files_under, is_asset};
use super::{Verdict, leave, print, printable};

/// List what is wrong in maps, tilesets and worlds. It exits with 1 if there is any error
#[derive(Args)]
pub(crate) struct Check {
    /// Files, or folders to search. A world brings its maps
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print a JSON list of {file, severity, message, object}
    #[arg(long)]
    json: bool,
}

struct Problem {
    is_error: bool,
    message: String,
    object: Option<u32>,
}

impl Check {
    pub(crate) fn run(self) -> Result<()> {
        let (loader, mut files) = (Loader::default(), Vec::new());
        for path in self.paths {
            files.extend(if path.is_dir() {
                files_under(&path)?.into_par_iter().filter(|file| is_asset(file)).collect()
            } else {
                vec![path]
            });
        }
        let worlds = files
            .iter()
            .filter(|file| super::has_extension(file, &["world"]))
            .filter_map(|file| loader.world(file).ok());
        let of_worlds =
            Vec::from_iter(worlds.flat_map(|world| Vec::from_iter(world.all_maps().map(|map| map.path.clone()))));
        files.extend(of_worlds.into_iter().filter(|map| map.is_file()));
        let mut seen = BTreeSet::new();
        files.retain(|file| seen.insert(locate(file)));

        let found: Vec<_> = files.par_iter().map(|file| problems(&loader, file)).collect();
        let all = Vec::from_iter(
            files.iter().zip(&found).flat_map(|(file, found)| found.iter().map(move |it| (file.display(), it))),
        );
        let severity = |problem: &Problem| if problem.is_error { "error" } else { "warning" };
        let errors = all.iter().filter(|(_, problem)| problem.is_error).count();
        if self.json {
            let entries = all.iter().map(|(file, it)| {
                json!({ "file": file.to_string(), "severity": severity(it), "message": it.message, "object": it.object })
            });
            print(&format!("{:#}\n", serde_json::Value::from_iter(entries)))?;
        } else {
            let lines =
                all.iter().map(|(file, it)| printable(&format!("{file}: {}: {}", severity(it), it.message)) + "\n");
            let summary = format!("Files: {}. Errors: {errors}. Warnings: {}.\n", files.len(), all.len() - errors);
            print(&String::from_iter(lines.chain([summary])))?;
        }
        leave(loader);
        Verdict::unless(errors == 0)
    }
}

fn problems(loader: &Loader, file: &Path) -> Vec<Problem> {
    let of_asset = |asset: Asset| {
        let warnings = loader.check(&asset).into_iter();
        warnings
            .map(|it| Problem { is_error: it.is_error(), message: it.to_string(), object: it.object().map(|id| id.0) })
            .collect()
    };
    loader.asset(file).map_or_else(
        |error| vec![Problem { is_error: true, message: format!("cannot be opened: {error}"), object: None }],
        of_asset,
    )
}

//! `tilewright automap`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tilewright::Loader;

use super::progress::busy;
use super::{leave, report, warn};

/// Run Tiled's automapping rules on a map
#[derive(Args)]
pub(crate) struct Automap {
    map: PathBuf,
    /// A rules.txt, or one rule map
    rules: PathBuf,
    /// The map to write, which may be MAP itself
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// Another number gives other choices, where the rules leave any to chance
    #[arg(long, default_value = "0")]
    seed: u64,
}

impl Automap {
    pub(crate) fn run(self) -> Result<()> {
        let loader = Loader::default();
        let mut map = busy("Reading", &self.map, || loader.map(&self.map))?;
        let mut rules = busy("Reading", &self.rules, || loader.automap(&self.rules))?;
        if rules.files().contains(&tilewright::locate(&self.out)) {
            return Err(super::BadCall(format!("{}: OUT is one of the rules' own files", self.out.display())).into());
        }
        rules.seed = self.seed;
        warn(&self.map, &map.warnings());
        rules.warnings().iter().for_each(|warning| report("warning", warning));
        busy("Mapping", &self.map, || rules.apply(&mut map))?;
        warn(&self.out, &busy("Writing", &self.out, || map.save(&self.out))?);
        leave(map);
        Ok(())
    }
}

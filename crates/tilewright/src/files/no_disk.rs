//! What stands in for the file system without the `fs` feature.

use std::io::{self, Write};
use std::path::Path;

use crate::{Disk, Error, Files, Result};

const CAUSE: &str = "tilewright was built without its `fs` feature";

impl Files for Disk {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::other(format!("{CAUSE}; give the files to a `Loader`")))
    }
}

/// Fails, since this build has no file system.
pub fn write_atomically(path: &Path, _: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
    Err(Error::new(path, format!("cannot be written: {CAUSE}; use `to_bytes`")))
}

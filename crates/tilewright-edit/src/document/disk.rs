//! Reading maps so that later changes to their files can be noticed.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tilewright::{Bitmap, Disk, Files, Image, Loader, Map};

/// What tells one state of a file from the next. The default is that of a file that is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Version(Option<(i128, u64)>);

pub(crate) type Versions = HashMap<PathBuf, Version>;
/// Files in memory, which stand in for those on disk.
pub(crate) type Contents = HashMap<PathBuf, Vec<u8>>;

impl Version {
    pub(crate) fn of(path: &Path) -> Self {
        let nanoseconds =
            |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos() as i128;
        Self(path.metadata().ok().and_then(|file| Some((nanoseconds(file.modified().ok()?), file.len()))))
    }

    pub(crate) fn exists(self) -> bool {
        self.0.is_some()
    }
}

struct Recorder<'a> {
    contents: &'a Contents,
    versions: &'a Mutex<Versions>,
}

impl Files for Recorder<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.contents.read(path).or_else(|_| {
            // Taken first, so that a change during the reading counts as one after it.
            self.versions.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), Version::of(path));
            Disk.read(path)
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(folder)
    }

    fn locate(&self, path: &Path) -> PathBuf {
        Disk.locate(path)
    }
}

/// What `read` gives, and the version of each file on disk that it asked for.
pub(crate) fn record<T>(contents: &Contents, read: impl FnOnce(&Loader) -> T) -> (T, Versions) {
    let versions = Mutex::default();
    let value = read(&Loader::new(Recorder { contents, versions: &versions }));
    (value, versions.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The map at `path`, as it is with `contents`.
pub(crate) fn load(path: &Path, contents: &Contents) -> tilewright::Result<(Map, Versions)> {
    let (map, versions) = record(contents, |loader| loader.map(path));
    let mut map = map?;
    // These were embedded, and became files only because JSON cannot hold them.
    let embed = |bitmap: &Arc<Bitmap>| Image::embed(Bitmap::clone(bitmap));
    map.update_images(|image| image.path().filter(|path| contents.contains_key(*path)).and(image.bitmap()).map(embed));
    Ok((map, versions))
}

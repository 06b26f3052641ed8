//! A map that follows its files, so that a running game shows what the editor saves.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::{Map, Result, locate};

/// How long it waits between looks at the disk, for each hundred files.
const PAUSE: Duration = Duration::from_millis(100);

/// When a file was last written, and its length; `None` while it is missing.
type Version = Option<(SystemTime, u64)>;

/// A [`Map`] that can be read again when its file, its tilesets, its templates or its art have changed.
///
/// ```no_run
/// # use tilewright::{Collider, LiveMap};
/// let mut map = LiveMap::open("levels/cave.tmx")?;
/// let mut walls = Collider::by_convention(&map).with_edge(&map);
///
/// // Each frame:
/// match map.reload() {
///     Ok(true) => walls.sync(&map),
///     Ok(false) => {}
///     Err(error) => eprintln!("{error}"),
/// }
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveMap {
    map: Map,
    path: PathBuf,
    versions: BTreeMap<PathBuf, Version>,
    looked: Instant,
}

impl LiveMap {
    /// See [`Map::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = locate(path.as_ref());
        let versions = [(path.clone(), version_of(&path))].into();
        let mut live = Self { map: Map::default(), path, versions, looked: Instant::now() };
        live.read().map(|()| live)
    }

    /// Reads the map again if a file has changed, and says whether it did. It is cheap enough to call every frame.
    ///
    /// That drops the game's own edits. A damaged file is an error once, and the map stays as it was.
    pub fn reload(&mut self) -> Result<bool> {
        if self.looked.elapsed() < PAUSE * self.versions.len().div_ceil(100) as u32 {
            return Ok(false);
        }
        self.looked = Instant::now();
        let mut has_changed = false;
        for (path, version) in &mut self.versions {
            has_changed |= std::mem::replace(version, version_of(path)) != *version;
        }
        if has_changed { self.read().map(|()| true) } else { Ok(false) }
    }

    /// The versions from before the read are kept, so that a write during it is seen next time.
    fn read(&mut self) -> Result<()> {
        self.map = Map::open(&self.path)?;
        let known = |path: &Path| self.versions.get(path).copied().unwrap_or_else(|| version_of(path));
        let paths = self.map.linked_files().into_iter().chain([&*self.path]);
        self.versions = paths.map(|path| (path.into(), known(path))).collect();
        Ok(())
    }
}

impl Deref for LiveMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}

impl DerefMut for LiveMap {
    fn deref_mut(&mut self) -> &mut Map {
        &mut self.map
    }
}

fn version_of(path: &Path) -> Version {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

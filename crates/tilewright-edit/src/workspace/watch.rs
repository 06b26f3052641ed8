//! Hearing when anything changes in the folders of the open maps' files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Waker;

/// How long a program gets to finish writing, from its first sign of life.
const SETTLING: Duration = Duration::from_millis(120);
/// How often to look anyway, if the system will not watch some folder.
const POLLING: Duration = Duration::from_millis(600);

pub(super) struct Watch {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    is_deaf: bool,
    has_stirred: Arc<AtomicBool>,
    due: Option<Instant>,
}

impl Watch {
    pub(super) fn new(waker: &Waker) -> Self {
        let has_stirred = Arc::new(AtomicBool::new(false));
        let (flag, wake) = (has_stirred.clone(), waker.clone());
        let hear = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) && !flag.swap(true, Ordering::Relaxed) {
                wake();
            }
        };
        Self {
            watcher: notify::recommended_watcher(hear).ok(),
            folders: HashSet::new(),
            is_deaf: false,
            has_stirred,
            due: None,
        }
    }

    /// Folders are watched, since a careful program saves by renaming a new file. For one that is gone, its parent is.
    ///
    /// Returns whether any is new, and so may have changed unheard.
    pub(super) fn follow<'a>(&mut self, files: impl Iterator<Item = &'a Path>) -> bool {
        let parents = HashSet::<_>::from_iter(files.filter_map(Path::parent));
        let wanted = HashSet::<PathBuf>::from_iter(
            parents.into_iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir())).map(Into::into),
        );
        let old = std::mem::replace(&mut self.folders, wanted);
        let Some(watcher) = &mut self.watcher else {
            self.is_deaf = !self.folders.is_empty();
            return false;
        };
        old.difference(&self.folders).for_each(|folder| _ = watcher.unwatch(folder));
        // Each again, since one that was deleted and made anew is no longer watched.
        self.is_deaf =
            self.folders.iter().filter(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).is_err()).count()
                > 0;
        !self.folders.is_subset(&old)
    }

    /// Whether it is time to look at the files.
    pub(super) fn is_due(&mut self, now: Instant) -> bool {
        let is_due = self.due.take_if(|due| *due <= now).is_some();
        if is_due {
            self.has_stirred.store(false, Ordering::Relaxed);
        }
        let wait = self.has_stirred.load(Ordering::Relaxed).then_some(SETTLING).or(self.is_deaf.then_some(POLLING));
        self.due = self.due.or(wait.map(|wait| now + wait));
        is_due
    }

    pub(super) fn wait(&self, now: Instant) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(now))
    }
}

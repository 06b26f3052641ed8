//! A map that is not edited here, but follows its files.

use std::path::Path;
use std::time::{Duration, Instant};

use super::watch::Watch;
use crate::document::News;
use crate::{Document, Job, Waker};

/// A map that is read again whenever it, a tileset or its art changes on disk.
pub struct Follower {
    document: Option<tilewright::Result<Document>>,
    opening: Job<tilewright::Result<Document>>,
    looking: Job<News>,
    must_look: bool,
    watch: Watch,
    waker: Waker,
}

impl Follower {
    /// Begins to read the map at `path`.
    pub fn open(path: &Path, waker: &Waker) -> Self {
        let (mut follower, path) = (Self::idle(waker), path.to_owned());
        follower.opening.start(waker, move || Document::open(&path));
        follower
    }

    /// For a map that has been read already.
    pub fn of(document: Document, waker: &Waker) -> Self {
        Self { document: Some(Ok(document)), ..Self::idle(waker) }
    }

    /// The map, or why it cannot be read; `None` while it is being read.
    pub fn document(&self) -> Option<Result<&Document, &tilewright::Error>> {
        self.document.as_ref().map(Result::as_ref)
    }

    /// Does the work that is due at `now`, and returns how long it can wait to be called again.
    pub fn tend(&mut self, now: Instant) -> Option<Duration> {
        self.document = self.document.take().or_else(|| self.opening.take(Duration::ZERO));
        let document = self.document.as_mut()?.as_mut().ok()?;
        self.must_look |= self.watch.is_due(now);
        if let Some(news) = self.looking.take(Duration::ZERO) {
            document.take_in(news);
            document.track_files();
            self.must_look |= self.watch.follow(document.files());
        }
        if !self.looking.is_busy() && std::mem::take(&mut self.must_look) {
            self.looking.start(&self.waker, document.look_outside());
        }
        self.watch.wait(now)
    }

    fn idle(waker: &Waker) -> Self {
        let (document, opening, looking) = Default::default();
        Self { document, opening, looking, must_look: true, watch: Watch::new(waker), waker: waker.clone() }
    }
}

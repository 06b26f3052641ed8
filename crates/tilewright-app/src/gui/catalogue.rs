//! Keeps the types and templates of the shown map's project at hand.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tilewright_edit::{Catalogue, Job, Waker, Workspace};

#[derive(Default)]
pub(super) struct Catalogues {
    current: Arc<Catalogue>,
    job: Job<Catalogue>,
    folder: Option<PathBuf>,
    /// Whether it is to be read again.
    pub(super) is_stale: bool,
}

impl Catalogues {
    pub(super) fn around(&mut self, workspace: &Workspace, waker: &Waker) -> Arc<Catalogue> {
        let folder = workspace.editor().and_then(|editor| editor.document().folder());
        if self.folder.as_deref() != folder {
            *self = Self { folder: folder.map(PathBuf::from), is_stale: true, ..Self::default() };
        }
        self.job.take(Duration::ZERO).into_iter().for_each(|new| self.current = new.into());
        if let Some(folder) = self.folder.clone().filter(|_| !self.job.is_busy() && std::mem::take(&mut self.is_stale))
        {
            let opened = workspace.session.project.clone();
            self.job.start_urgently(waker, move || Catalogue::around(&folder, opened.as_deref()));
        }
        self.current.clone()
    }
}

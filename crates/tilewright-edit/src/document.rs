//! A map that is being edited: its file and its history.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tilewright::{Map, Warning};

/// A map with undo. Each step of the history is a whole snapshot, which shares all that the step did not touch.
#[derive(Debug)]
pub struct Document {
    present: State,
    /// The map with an edit under way, such as a stroke.
    draft: Option<Map>,
    past: Vec<State>,
    future: Vec<State>,
    last_revision: u64,
    saved_revision: u64,
    file: Option<File>,
}

#[derive(Debug)]
struct State {
    map: Map,
    revision: u64,
    /// The edit that led here.
    label: &'static str,
}

#[derive(Debug)]
struct File {
    path: PathBuf,
    /// As it was when last read or written.
    stamp: Option<(SystemTime, u64)>,
}

impl File {
    fn at(path: &Path) -> Self {
        let stamp = path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), stamp }
    }
}

/// Why [`Document::save`] did not.
#[derive(Debug, PartialEq)]
pub enum SaveError {
    /// It has no file yet.
    Untitled,
    /// Something else has changed the file, and that work would be lost.
    ChangedOnDisk,
    /// The file could not be written, and is as it was.
    Failed(tilewright::Error),
}

impl Document {
    /// A map that has no file yet.
    pub fn untitled(map: Map) -> Self {
        let present = State { map, revision: 0, label: "" };
        Self {
            present,
            draft: None,
            past: Vec::new(),
            future: Vec::new(),
            last_revision: 0,
            saved_revision: 0,
            file: None,
        }
    }

    /// The map at `path`.
    pub fn open(path: &Path) -> tilewright::Result<Self> {
        // Taken first, so that a change during the reading counts as one after it.
        let file = File::at(path);
        Ok(Self { file: Some(file), ..Self::untitled(Map::open(path)?) })
    }

    /// The map, with any edit that is under way.
    pub fn map(&self) -> &Map {
        self.draft.as_ref().unwrap_or(&self.present.map)
    }

    /// Where it is saved.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Whether there is work that is not in its file.
    pub fn is_modified(&self) -> bool {
        self.present.revision != self.saved_revision || self.draft.is_some()
    }

    /// The map to change. The changes become one step at [`commit`](Self::commit), or go at [`cancel`](Self::cancel).
    pub fn edit(&mut self) -> &mut Map {
        self.draft.get_or_insert_with(|| self.present.map.clone())
    }

    /// Makes the edit under way a step of the history, unless it changed nothing.
    pub fn commit(&mut self, label: &'static str) {
        if let Some(map) = self.draft.take().filter(|map| *map != self.present.map) {
            self.last_revision += 1;
            self.past.push(std::mem::replace(&mut self.present, State { map, revision: self.last_revision, label }));
            self.future.clear();
        }
    }

    /// Drops the edit under way.
    pub fn cancel(&mut self) {
        self.draft = None;
    }

    /// The name of the step that [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&'static str> {
        self.past.last().map(|_| self.present.label)
    }

    /// The name of the step that [`redo`](Self::redo) would take.
    pub fn redo_label(&self) -> Option<&'static str> {
        self.future.last().map(|state| state.label)
    }

    /// Goes back a step, dropping any edit under way. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.cancel();
        self.past.pop().map(|state| self.future.push(std::mem::replace(&mut self.present, state))).is_some()
    }

    /// Goes forward a step, dropping any edit under way. Returns false if there is none.
    pub fn redo(&mut self) -> bool {
        self.cancel();
        self.future.pop().map(|state| self.past.push(std::mem::replace(&mut self.present, state))).is_some()
    }

    /// Saves the committed steps to its file.
    pub fn save(&mut self) -> Result<Vec<Warning>, SaveError> {
        let file = self.file.as_ref().ok_or(SaveError::Untitled)?;
        let now = File::at(&file.path);
        if now.stamp.is_some() && now.stamp != file.stamp {
            return Err(SaveError::ChangedOnDisk);
        }
        self.save_as(&now.path).map_err(SaveError::Failed)
    }

    /// Saves the committed steps to `path`, whatever is there, and makes that its file.
    pub fn save_as(&mut self, path: &Path) -> tilewright::Result<Vec<Warning>> {
        let warnings = self.present.map.save(path)?;
        (self.file, self.saved_revision) = (Some(File::at(path)), self.present.revision);
        Ok(warnings)
    }
}

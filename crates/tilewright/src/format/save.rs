//! Saving: as a patch to the file that was read if the syntax is the same, and afresh if not.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cells::Gids;
use super::syntax::{Document, Draft, Kind, Node, Printer, Syntax};
use super::{Origin, Stored, reference};
use crate::model::without_repeats;
use crate::{Error, Loader, Project, Result, Warning, write_atomically};

pub(super) fn save<T: Stored>(value: &T, path: &Path) -> Result<Vec<Warning>> {
    save_checked(value, path, &|| Ok(()))
}

pub(super) fn save_checked<T: Stored>(
    value: &T,
    path: &Path,
    check: &dyn Fn() -> io::Result<()>,
) -> Result<Vec<Warning>> {
    write(value, path, |cx, content| {
        // These come first, so that the map never refers to a file that is not there.
        for (path, bytes) in cx.extracted.borrow().iter().filter(|(path, _)| !path.exists()) {
            write_atomically(path, |out| out.write_all(bytes))?;
        }
        write_atomically(&cx.path, |out| content(out).and_then(|()| check()))
    })
}

pub(super) fn to_bytes<T: Stored>(value: &T, path: &Path) -> Result<Vec<u8>> {
    Ok(to_files(value, path)?.swap_remove(0).1)
}

pub(super) fn to_files<T: Stored>(value: &T, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = vec![(reference::locate(path), Vec::new())];
    write(value, path, |cx, content| {
        files.extend(cx.extracted.borrow().iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())));
        content(&mut files[0].1).map_err(|cause| cx.error(cause))
    })?;
    Ok(files)
}

type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

fn write<T: Stored>(
    value: &T,
    path: &Path,
    store: impl FnOnce(&Writing, Content) -> Result<()>,
) -> Result<Vec<Warning>> {
    let source = value.source().0.as_deref();
    let syntax = syntax_for::<T>(path, source.map(|(document, _)| document))?;
    let mut cx = Writing::new(value, path, syntax)?;
    match source {
        Some((document, unedited)) if document.syntax == syntax => {
            let mut before = Writing::new(unedited, &document.path, syntax)?;
            (cx.document, before.document) = (Some(document), Some(document));
            before.shows_missing_ids = value.must_state_ids(unedited);
            if !before.shows_missing_ids && cx.folder() == before.folder() && cx.gids.agrees_with(&before.gids) {
                cx.unedited_objects = value.unedited_objects(unedited).into_iter().map(|origin| origin.0).collect();
                before.unedited_objects.clone_from(&cx.unedited_objects);
            }
            let (unedited, new) = (draft(unedited, &before)?, draft(value, &cx)?);
            store(&cx, &|out| Printer::patch_file(out, document, &unedited, &new))?;
        }
        _ => {
            let draft = draft(value, &cx)?;
            store(&cx, &|out| Printer::print_file(out, syntax, &draft))?;
            cx.warnings.borrow_mut().extend(source.into_iter().flat_map(|(document, _)| not_converted(document)));
        }
    }
    if let Some((document, _)) = source {
        let has_moved = reference::locate(&document.path).parent() != Some(cx.folder());
        let guessed = document.guessed.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let at_risk = guessed.iter().filter(|(_, has_path)| syntax == Syntax::Xml || (has_moved && **has_path));
        at_risk.for_each(|(class, _)| cx.warn(Warning::MemberTypesGuessed { class: class.clone() }));
    }
    Ok(without_repeats(cx.warnings.take()))
}

fn draft<'a>(value: &'a impl Stored, cx: &'a Writing) -> Result<Draft<'a>> {
    let mut draft = value.draft(cx)?;
    if cx.is_json() {
        draft.sort_members();
    }
    Ok(draft)
}

fn syntax_for<T: Stored>(path: &Path, source: Option<&Document>) -> Result<Syntax> {
    let extension = path.extension().unwrap_or_default();
    let is_one_of = |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
    match source {
        Some(source) if source.path.extension() == path.extension() => Ok(source.syntax),
        _ if is_one_of(T::XML_EXTENSIONS) => Ok(Syntax::Xml),
        _ if is_one_of(T::JSON_EXTENSIONS) => Ok(Syntax::Json),
        _ => {
            let known = [T::XML_EXTENSIONS, T::JSON_EXTENSIONS].concat().join(" or .");
            Err(Error::new(path, format!("the name of a {} must end in .{known}", T::KIND)))
        }
    }
}

fn not_converted(document: &Document) -> impl Iterator<Item = Warning> {
    let mut counts = BTreeMap::from([("comment".to_owned(), document.comments)]);
    document.root().unread(&mut |node, parent| {
        let name = match (document.syntax, node.kind()) {
            (Syntax::Json, _) => format!("member {:?}", node.key()),
            (Syntax::Xml, Kind::Field) => format!("attribute {} of <{}>", node.name(), parent.name()),
            (Syntax::Xml, Kind::Text) => format!("text in <{}>", parent.name()),
            (Syntax::Xml, _) => format!("element <{}> in <{}>", node.name(), parent.name()),
        };
        *counts.entry(name).or_default() += 1;
    });
    counts.into_iter().filter(|(_, count)| *count > 0).map(|(name, count)| Warning::NotConverted { name, count })
}

/// A name for an embedded image, beside the file at `path`. It depends on its bytes, so it never replaces another picture.
pub(crate) fn image_beside(path: &Path, format: &str, bytes: &Arc<[u8]>) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // The stated format is the map's own text, and must not choose the folder or the kind of file.
    let extension =
        ["png", "jpg", "jpeg", "gif", "bmp", "webp"].into_iter().find(|known| format.eq_ignore_ascii_case(known));
    path.with_file_name(format!("{stem}-{:016x}.{}", FxBuildHasher.hash_one(bytes), extension.unwrap_or("png")))
}

/// What the schema needs to know while it drafts one file.
pub(super) struct Writing<'a> {
    pub(super) syntax: Syntax,
    pub(super) gids: Gids,
    /// The file being patched, if any.
    pub(super) document: Option<&'a Document>,
    /// Whether ids that the old text lacks are left out, so that the patch adds them.
    shows_missing_ids: bool,
    path: PathBuf,
    unedited_objects: FxHashSet<Option<(std::num::NonZeroU32, u32)>>,
    project: OnceCell<Arc<Project>>,
    warnings: RefCell<Vec<Warning>>,
    /// Images that must be written beside the file.
    extracted: RefCell<Vec<(PathBuf, Arc<[u8]>)>>,
}

impl Writing<'_> {
    fn new(value: &impl Stored, path: &Path, syntax: Syntax) -> Result<Self> {
        let gids = value.gids().map_err(|cause| Error::new(path, cause))?;
        let project = value.project().map_or_else(OnceCell::new, OnceCell::from);
        let (unedited_objects, warnings, extracted) = Default::default();
        Ok(Self {
            syntax,
            gids,
            document: None,
            shows_missing_ids: false,
            path: reference::locate(path),
            unedited_objects,
            project,
            warnings,
            extracted,
        })
    }

    pub(super) fn is_json(&self) -> bool {
        self.syntax == Syntax::Json
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// How this file names the file at `path`.
    pub(super) fn refer(&self, path: &Path) -> String {
        reference::refer(self.folder(), path)
    }

    /// The node that `origin` names in the file being patched.
    pub(super) fn node(&self, origin: Origin) -> Option<Node<'_>> {
        self.document?.find(origin)
    }

    /// Takes the id out of the draft of a layer or object, if this is to show that the old text lacks it.
    pub(super) fn hide_missing_id(&self, draft: &mut Draft, id: u32) {
        if self.shows_missing_ids
            && self.node(draft.origin).is_some_and(|node| node.get("id").ok().flatten() != Some(id))
        {
            draft.remove("id");
        }
    }

    /// Whether the object from `origin` is known to need no change.
    pub(super) fn is_unedited(&self, origin: Origin) -> bool {
        self.unedited_objects.contains(&origin.0)
    }

    /// The custom types that a reader of this file will find.
    pub(super) fn project(&self) -> &Project {
        self.project.get_or_init(|| Loader::default().project_for(self.folder()))
    }

    /// Gives an embedded image a file.
    pub(super) fn extract(&self, format: &str, bytes: &Arc<[u8]>) -> PathBuf {
        let path = image_beside(&self.path, format, bytes);
        self.warn(Warning::ImageExtracted { path: path.clone() });
        self.extracted.borrow_mut().push((path.clone(), bytes.clone()));
        path
    }

    pub(super) fn warn(&self, warning: Warning) {
        self.warnings.borrow_mut().push(warning);
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(&self.path, format!("cannot be written: {cause}"))
    }
}

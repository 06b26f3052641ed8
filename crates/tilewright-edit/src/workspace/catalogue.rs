//! What a project offers its maps: custom types and templates.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilewright::{CustomType, Definition, Loader, Project, Properties, Template};

use crate::{Listing, Outcome};

/// The types and templates that go with the maps of a folder.
#[derive(Default)]
pub struct Catalogue {
    /// Holds the classes and enums.
    pub types: Arc<Project>,
    /// Those that can be read.
    pub templates: Vec<Arc<Template>>,
}

impl Catalogue {
    /// Of the project that the user has `opened`, if that lists `folder`; or else of the nearest in or above it; or of `folder`.
    pub fn around(folder: &Path, opened: Option<&Path>) -> Self {
        let (loader, opened) = (Loader::default(), opened.and_then(|path| Some((path, listing(path, folder)?))));
        let paths = opened.as_ref().map_or_else(|| Listing::around(folder), |(path, _)| Listing::of(path)).templates;
        let templates = paths.iter().filter_map(|path| loader.template(path).ok()).map(Arc::new).collect();
        Self { types: opened.map_or_else(|| loader.project_for(folder), |(_, project)| project.into()), templates }
    }
}

/// The project at `path`, if `folder` is in one of its own.
fn listing(path: &Path, folder: &Path) -> Option<Project> {
    Project::open(path).ok().filter(|project| project.folders.iter().any(|own| folder.starts_with(own)))
}

/// A project's file while its types are edited.
pub struct TypeFile {
    /// Where it is, or will be.
    pub path: PathBuf,
    /// What it is to hold.
    pub project: Project,
    /// What it held, if it was there.
    stored: Option<Vec<u8>>,
}

impl TypeFile {
    /// That of the [catalogue](Catalogue::around), or else a new one that is named after `folder`.
    pub fn around(folder: &Path, opened: Option<&Path>) -> Outcome<Self> {
        let opened = opened.filter(|path| listing(path, folder).is_some()).map(PathBuf::from);
        if let Some(path) = opened.or_else(|| Listing::project_around(folder)) {
            let stored = std::fs::read(&path).ok();
            return Ok(Self { project: Project::open(&path).map_err(|error| error.to_string())?, path, stored });
        }
        let (mut project, mut name) = (Project::default(), folder.file_name().unwrap_or("game".as_ref()).to_owned());
        project.folders.push(folder.into());
        name.push(".tiled-project");
        Ok(Self { path: folder.join(name), project, stored: None })
    }

    /// Adds a type whose name starts so, and returns its index.
    pub fn add(&mut self, name: &str, definition: Definition) -> usize {
        let types = &mut self.project.types;
        let mut names = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}{number}") });
        let name = names.find(|name| types.iter().all(|custom| custom.name != *name)).unwrap_or_default();
        let id = types.iter().map(|custom| custom.id).max().unwrap_or(0).saturating_add(1);
        types.push(CustomType::new(id, name, definition));
        types.len() - 1
    }

    /// Refuses types that maps could not tell apart, and a file that someone else has changed.
    pub fn save(&self) -> Outcome {
        let types = &self.project.types;
        check_names("type", &Vec::from_iter(types.iter().map(|custom| custom.name.clone())))?;
        for CustomType { name, definition, .. } in types {
            if self.holds_itself(name) {
                return Err(format!("{name} is a member of itself, which Tiled does not allow."));
            }
            let Definition::Enum(choices) = definition else { continue };
            check_names(&format!("value of {name}"), &choices.values)?;
            if choices.flags && choices.stored_as_int && choices.values.len() > 31 {
                return Err(format!("{name} has more than the 31 flags that fit in a number."));
            } else if choices.flags && !choices.stored_as_int && choices.values.iter().any(|value| value.contains(','))
            {
                return Err(format!("A flag of {name} has a comma, which is what separates flags."));
            }
        }
        if std::fs::read(&self.path).ok() != self.stored {
            return Err(format!("{} has changed on disk. Cancel, and open this again.", self.path.display()));
        }
        self.project.save(&self.path).map(drop).map_err(|error| error.to_string())
    }

    fn holds_itself(&self, class: &str) -> bool {
        let (mut seen, mut open) = (BTreeSet::new(), vec![class]);
        while let Some(name) = open.pop() {
            let members = self.project.members(name).into_iter().flat_map(Properties::iter);
            open.extend(members.map(|(_, value)| value.custom_type()).filter(|&inner| seen.insert(inner)));
        }
        seen.contains(class)
    }
}

fn check_names(kind: &str, names: &[String]) -> Outcome {
    match names.iter().enumerate().find(|&(index, name)| name.is_empty() || names[..index].contains(name)) {
        Some((_, name)) if name.is_empty() => Err(format!("A {kind} has no name.")),
        Some((_, name)) => Err(format!("More than one {kind} is called {name}.")),
        None => Ok(()),
    }
}

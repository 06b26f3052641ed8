//! What the maps of one game have in common.

use std::path::PathBuf;

use crate::format::{Origin, Source};
use crate::{Color, Properties};

/// A `.tiled-project` file: folders, custom types and commands. A save keeps what is not shown here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The folders that hold its files.
    pub folders: Vec<PathBuf>,
    /// The folder of Tiled's scripts, or empty.
    pub extensions: PathBuf,
    /// Its automapping rules, or empty.
    pub automapping_rules: PathBuf,
    /// Its enums and classes.
    pub types: Vec<CustomType>,
    /// The programs that its team runs from an editor.
    pub commands: Vec<ProjectCommand>,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) source: Source<Self>,
}

impl Project {
    /// The members of the class called `name`, with their default values.
    pub fn members(&self, name: &str) -> Option<&Properties> {
        self.class(name).map(|class| &class.members)
    }

    /// The class called `name`.
    pub fn class(&self, name: &str) -> Option<&ClassDefinition> {
        self.types.iter().filter(|custom| custom.name == name).find_map(|custom| match &custom.definition {
            Definition::Class(class) => Some(class),
            Definition::Enum(_) => None,
        })
    }
}

/// A program that a project offers to run. Its texts may hold variables such as `%mapfile`.
#[derive(Clone, Debug, PartialEq)]
pub struct ProjectCommand {
    /// What a menu calls it.
    pub name: String,
    /// A path, or a name to look for in `PATH`.
    pub program: String,
    /// Parted by spaces, except within double quotes.
    pub arguments: String,
    /// The folder to run it in, or empty.
    pub folder: String,
    /// Whether the map is saved before it runs.
    pub saves_first: bool,
    /// Whether it is offered.
    pub enabled: bool,
    pub(crate) origin: Origin,
}

impl Default for ProjectCommand {
    fn default() -> Self {
        let (name, program, arguments, folder, origin) = Default::default();
        Self { name, program, arguments, folder, saves_first: true, enabled: true, origin }
    }
}

/// An enum or class that a project declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomType {
    /// Unique within the project.
    pub id: u32,
    /// What maps refer to it by.
    pub name: String,
    /// What it is.
    pub definition: Definition,
    pub(crate) origin: Origin,
}

impl CustomType {
    /// A type with that id and name.
    pub fn new(id: u32, name: impl Into<String>, definition: Definition) -> Self {
        Self { id, name: name.into(), definition, origin: Origin::default() }
    }
}

/// What a custom type is.
#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    /// A choice of names.
    Enum(EnumDefinition),
    /// A set of members.
    Class(ClassDefinition),
}

impl Default for Definition {
    fn default() -> Self {
        Self::Enum(EnumDefinition::default())
    }
}

/// A choice of names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnumDefinition {
    /// The names.
    pub values: Vec<String>,
    /// Whether several may be chosen at once.
    pub flags: bool,
    /// Whether a choice is stored as a number rather than by name.
    pub stored_as_int: bool,
}

/// A set of members.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassDefinition {
    /// Each member, with its default value.
    pub members: Properties,
    /// The colour of objects of this class in an editor.
    pub color: Color,
    /// Whether those objects are filled.
    pub draw_fill: bool,
    /// What may have this class, in Tiled's words, such as `"object"`, `"tile"` or `"property"`.
    /// Old projects name none, which means `"property"`.
    pub use_as: Vec<String>,
}

impl ClassDefinition {
    /// Whether that kind of thing may have it; see [`use_as`](Self::use_as).
    pub fn is_for(&self, usage: &str) -> bool {
        self.use_as.iter().any(|own| own == usage) || (self.use_as.is_empty() && usage == "property")
    }
}

impl Default for ClassDefinition {
    fn default() -> Self {
        Self { members: Properties::new(), color: Color::rgb(160, 160, 164), draw_fill: true, use_as: Vec::new() }
    }
}

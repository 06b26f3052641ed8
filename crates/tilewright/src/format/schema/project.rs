//! `.tiled-project` files.

use std::sync::{Arc, OnceLock};

use super::property;
use crate::format::field::{Fields, fields};
use crate::format::list::List;
use crate::format::syntax::{Draft, Node};
use crate::format::{Reading, Source, Stored, Writing};
use crate::{ClassDefinition, CustomType, Definition, EnumDefinition, Project, ProjectCommand, Result};

const TYPES: List = List::of(&[], "propertyTypes").even_if_empty();
const MEMBERS: List = List::of(&[], "members").even_if_empty();
const COMMANDS: List = List::of(&[], "commands").even_if_empty();

fields!(ProjectCommand {
    "arguments" => arguments, Always;
    "command" => program, Always;
    "enabled" => enabled, Always;
    "name" => name, Always;
    "saveBeforeExecute" => saves_first, Always;
    "workingDirectory" => folder, Always;
});

fields!(CustomType {
    "id" => id, Always;
    "name" => name, Always;
});

fields!(EnumDefinition {
    "valuesAsFlags" => flags, Always;
});

fields!(ClassDefinition {
    "color" => color, Always;
    "drawFill" => draw_fill, Always;
});

impl Stored for Project {
    const KIND: &str = "project";
    const XML_EXTENSIONS: &[&str] = &[];
    const JSON_EXTENSIONS: &[&str] = &["tiled-project"];

    fn read(root: Node, cx: &mut Reading) -> Result<Self> {
        // The defaults of one class may be of another, so a first reading declares the types for a second.
        let mut project = Self::default();
        for _ in 0..2 {
            cx.project = OnceLock::from(Arc::new(project));
            project = Self { types: TYPES.read(root, |node| read_type(node, cx))?, ..Self::default() };
        }
        project.folders = read_strings(root, "folders")?.iter().map(|folder| cx.resolve(folder)).collect();
        project.extensions = cx.path_in(root, "extensionsPath")?;
        project.automapping_rules = cx.path_in(root, "automappingRulesFile")?;
        let read_command =
            |node: Node| Ok(ProjectCommand { origin: node.origin(), ..ProjectCommand::from_fields(node)? });
        project.commands = COMMANDS.read(root, read_command)?;
        project.properties = property::read(root, cx)?;
        Ok(project)
    }

    fn draft<'a>(&'a self, cx: &'a Writing) -> Result<Draft<'a>> {
        let mut draft = Draft::record("").with("automappingRulesFile", cx.refer(&self.automapping_rules));
        let commands = self.commands.iter().map(|command| command.to_draft("", cx.syntax).with_origin(command.origin));
        COMMANDS.put(&mut draft, cx.syntax, commands);
        draft.set("extensionsPath", cx.refer(&self.extensions));
        put_strings(&mut draft, "folders", self.folders.iter().map(|folder| cx.refer(folder)), cx);
        property::put(&mut draft, &self.properties, cx);
        TYPES.put(&mut draft, cx.syntax, self.types.iter().map(|custom| draft_type(custom, cx)));
        Ok(draft)
    }

    fn source(&self) -> &Source<Self> {
        &self.source
    }

    fn source_mut(&mut self) -> &mut Source<Self> {
        &mut self.source
    }

    fn project(&self) -> Option<Arc<Project>> {
        Some(Arc::new(self.clone()))
    }
}

fn read_type(node: Node, cx: &Reading) -> Result<CustomType> {
    let definition = if node.get_or_default::<String>("type")? == "class" {
        let (members, use_as) = (property::read_list(&MEMBERS, node, cx)?, read_strings(node, "useAs")?);
        Definition::Class(ClassDefinition { members, use_as, ..ClassDefinition::from_fields(node)? })
    } else {
        let (values, stored_as_int) =
            (read_strings(node, "values")?, node.get_or_default::<String>("storageType")? == "int");
        Definition::Enum(EnumDefinition { values, stored_as_int, ..EnumDefinition::from_fields(node)? })
    };
    Ok(CustomType { definition, origin: node.origin(), ..CustomType::from_fields(node)? })
}

fn draft_type<'a>(custom: &'a CustomType, cx: &Writing) -> Draft<'a> {
    let mut draft = custom.to_draft("", cx.syntax).with_origin(custom.origin);
    match &custom.definition {
        Definition::Class(class) => {
            class.put_fields(&mut draft, class, |_, _| true);
            MEMBERS.put(&mut draft, cx.syntax, property::drafts(&class.members, "propertyType", cx));
            put_strings(&mut draft, "useAs", class.use_as.iter().cloned(), cx);
            draft.with("type", "class")
        }
        Definition::Enum(choices) => {
            choices.put_fields(&mut draft, choices, |_, _| true);
            put_strings(&mut draft, "values", choices.values.iter().cloned(), cx);
            draft.with("storageType", if choices.stored_as_int { "int" } else { "string" }).with("type", "enum")
        }
    }
}

fn read_strings(owner: Node, key: &str) -> Result<Vec<String>> {
    owner.child(key).into_iter().flat_map(Node::children).map(|item| Ok(item.text()?.into())).collect()
}

fn put_strings(owner: &mut Draft, key: &'static str, strings: impl Iterator<Item = String>, cx: &Writing) {
    List::of(&[], key).even_if_empty().put(owner, cx.syntax, strings.map(|text| Draft::field("", text)));
}

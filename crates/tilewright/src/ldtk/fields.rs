//! Fields, as properties; enums and the kinds of entity, as a project's types.

use serde_json::Value as Json;

use super::{Import, json};
use crate::{ClassDefinition, Color, CustomType, Definition, EnumDefinition, ObjectId, Project, Properties, Value};

/// The classes for what Tiled has no type for.
const POINT: &str = "LdtkPoint";
const TILE: &str = "LdtkTile";
const REFERENCE: &str = "LdtkReference";

impl Import<'_> {
    /// Of a level called `level`, or of an entity in it. A field that is null is left to its class.
    pub(super) fn properties(&self, fields: &[json::Field], iid: &str, level: &str) -> Properties {
        let set = fields.iter().filter(|field| !field.value.is_null());
        let values = set.map(|field| (field.identifier.as_str(), self.value(&field.kind, &field.value, level)));
        values.chain((!iid.is_empty()).then(|| ("ldtk.iid", iid.into()))).collect()
    }

    pub(super) fn types(&self) -> Project {
        let enums = self.defs.enums.iter().chain(&self.defs.external_enums).map(|def| {
            def.icon_tileset_uid.inspect(|_| self.leave_out("the icons and colours of enums"));
            def.external_rel_path
                .iter()
                .for_each(|path| self.leave_out(format!("the link to {path}, whose enums are copied")));
            let values = def.values.iter().map(|value| value.id.clone()).collect();
            (self.enum_name(&def.identifier), Definition::Enum(EnumDefinition { values, ..EnumDefinition::default() }))
        });
        let class = |members, usage: &str| ClassDefinition {
            members,
            use_as: vec![usage.into()],
            ..ClassDefinition::default()
        };
        let records =
            [self.value("Point", &Json::Null, ""), self.value("Tile", &Json::Null, ""), reference("", ObjectId(0))];
        let records = records.iter().map(|value| {
            (
                value.custom_type().into(),
                Definition::Class(class(value.as_members().cloned().unwrap_or_default(), "property")),
            )
        });
        let entities = self.defs.entities.iter().map(|def| {
            let (color, class) = (Color::from_hex(&def.color), class(self.members(def), "object"));
            (
                def.identifier.clone(),
                Definition::Class(ClassDefinition {
                    color: color.unwrap_or(class.color),
                    draw_fill: !def.hollow,
                    ..class
                }),
            )
        });
        let types = (1..)
            .zip(enums.chain(records).chain(entities))
            .map(|(id, (name, definition))| CustomType::new(id, name, definition));
        Project { types: types.collect(), ..Project::default() }
    }

    fn members(&self, def: &json::EntityDef) -> Properties {
        if def.max_count > 0
            || def.field_defs.iter().any(|field| field.min.or(field.max).is_some() || field.regex.is_some())
        {
            self.leave_out("the limits on fields, and on how many of an entity there may be");
        }
        let member = |field: &'_ json::FieldDef| {
            let stated = field.default_override.as_ref().and_then(|stated| stated.params.first());
            self.value(&field.kind, stated.unwrap_or(&Json::Null), "")
        };
        let tags = (!def.tags.is_empty()).then(|| ("ldtk.tags", def.tags.join(",").into()));
        let pivot = Some([def.pivot_x, def.pivot_y])
            .filter(|&pivot| pivot != [0.; 2])
            .map(|[x, y]| ("ldtk.pivot", format!("{x},{y}").into()));
        def.field_defs.iter().map(|field| (field.identifier.as_str(), member(field))).chain(tags).chain(pivot).collect()
    }

    /// In LDtk an enum and a kind of entity may share a name, and in Tiled they may not.
    fn enum_name(&self, name: &str) -> String {
        let is_taken = self.defs.entities.iter().any(|entity| entity.identifier == name);
        if is_taken { format!("{name} enum") } else { name.into() }
    }

    /// Null gives the type's plainest value.
    fn value(&self, kind: &str, stated: &Json, level: &str) -> Value {
        let text = stated.as_str().unwrap_or_default();
        let numbers = |names: &'static [&'static str]| {
            names.iter().map(|&name| (name, Value::Int(stated[name].as_i64().unwrap_or(0))))
        };
        if let Some(item) = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')) {
            return Value::List(
                stated.as_array().into_iter().flatten().map(|stated| self.value(item, stated, level)).collect(),
            );
        } else if let Some((_, name)) = kind.split_once("Enum.") {
            return Value::Enum { name: self.enum_name(name), value: Box::new(text.into()) };
        }
        match kind {
            "Int" => Value::Int(stated.as_i64().unwrap_or(0)),
            "Float" => Value::Float(stated.as_f64().unwrap_or(0.)),
            "Bool" => Value::Bool(stated.as_bool().unwrap_or(false)),
            "Color" => Value::Color(Color::from_hex(&stated.as_u64().map_or(text.into(), |rgb| format!("#{rgb:06x}")))),
            "FilePath" => Value::File(self.resolve(text)),
            "Point" => Value::Class { name: POINT.into(), members: numbers(&["cx", "cy"]).collect() },
            "Tile" => {
                let sheet = stated["tilesetUid"].as_u64().and_then(|uid| self.defs.tileset(uid.try_into().ok()?));
                let sheet = ("tileset", sheet.map_or("", |def| &def.identifier).into());
                Value::Class { name: TILE.into(), members: numbers(&["x", "y", "w", "h"]).chain([sheet]).collect() }
            }
            "EntityRef" => match stated["entityIid"].as_str().map(|iid| (iid, self.entities.get(iid))) {
                Some((_, Some(&(home, id)))) if home == level => Value::Object(id),
                Some((_, Some(&(home, id)))) => reference(home, id),
                lost => {
                    lost.inspect(|(iid, _)| {
                        self.leave_out(format!("level {level:?}: a reference to {iid}, which is no entity"))
                    });
                    Value::Object(ObjectId(0))
                }
            },
            _ if stated.is_string() || stated.is_null() => text.into(),
            _ => stated.to_string().into(),
        }
    }
}

/// To an entity of another level.
fn reference(level: &str, id: ObjectId) -> Value {
    let members = [("level", level.into()), ("object", Value::Int(id.0.into()))];
    Value::Class { name: REFERENCE.into(), members: members.into_iter().collect() }
}

//! Properties that break their types, or refer to nothing.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::conventions::{TO_MAP, TO_OBJECT};
use crate::{Asset, Loader, Map, Object, ObjectId, Project, Properties, Tileset, Value, Warning};

/// Something that has properties.
struct Owner<'a> {
    name: Box<dyn Fn() -> String + 'a>,
    object: Option<&'a Object>,
    class: &'a str,
    properties: &'a Properties,
}

fn owner<'a>(name: impl Fn() -> String + 'a, class: &'a str, properties: &'a Properties) -> Owner<'a> {
    Owner { name: Box::new(name), object: None, class, properties }
}

fn owners(asset: &Asset) -> Vec<Owner<'_>> {
    let mut all = Vec::new();
    match asset {
        Asset::Map(map) => {
            all.push(owner(|| "the map".into(), &map.class, &map.properties));
            all.extend(
                map.all_layers()
                    .map(|layer| owner(|| format!("layer {:?}", layer.name), &layer.class, &layer.properties)),
            );
            let objects = map.objects().filter(|object| !object.properties.is_empty());
            all.extend(
                objects.map(|it| Owner {
                    object: Some(it),
                    ..owner(|| map.label_of(it), map.class_of(it), &it.properties)
                }),
            );
            all.extend(map.tilesets.iter().flat_map(|(_, tileset)| owners_in(tileset)));
        }
        Asset::Tileset(tileset) => all.extend(owners_in(tileset)),
        Asset::World(world) => all.push(owner(|| "the world".into(), "", &world.properties)),
        _ => {}
    }
    all
}

fn owners_in(tileset: &Tileset) -> impl Iterator<Item = Owner<'_>> {
    let tiles = tileset.tiles.iter().filter(|(_, info)| !info.properties.is_empty());
    let tiles = tiles.map(move |(id, info)| {
        owner(move || format!("tile {id} of {:?}", tileset.name), &info.class, &info.properties)
    });
    tiles.chain([owner(|| format!("tileset {:?}", tileset.name), &tileset.class, &tileset.properties)])
}

/// Those that properties name. That of a door is checked with the door.
pub(super) fn files(asset: &Asset) -> Vec<&Path> {
    let properties =
        owners(asset).into_iter().flat_map(|owner| owner.properties.iter()).filter(|(name, _)| *name != TO_MAP);
    properties.flat_map(|(_, value)| value.with_parts()).filter_map(Value::as_file).collect()
}

pub(super) fn faults(asset: &Asset, loader: &Loader) -> Vec<Warning> {
    let types = loader.project_for(asset.path().and_then(Path::parent).unwrap_or("".as_ref()));
    let map = if let Asset::Map(map) = asset { Some(map) } else { None };
    let (ids, mut found) =
        (FxHashSet::<ObjectId>::from_iter(map.into_iter().flat_map(Map::objects).map(|object| object.id)), Vec::new());
    for Owner { name, object, class, properties } in owners(asset) {
        for (property, value) in properties.iter() {
            let (object, place) = (object.map(|object| object.id), || format!("{}: property {property:?}", name()));
            let declared = types.members(class).and_then(|members| members.get(property));
            found.extend(misfit(value, declared, &types).map(|cause| Warning::WrongType {
                object,
                place: place(),
                cause,
            }));
            let targets =
                value.with_parts().filter_map(Value::as_object).filter(|_| map.is_some() && property != TO_OBJECT);
            found.extend(targets.filter(|id| !ids.contains(id)).map(|target| Warning::DanglingReference {
                object,
                place: place(),
                target,
            }));
        }
    }
    found
}

/// How `value` breaks its own type, or that of the member that it sets.
fn misfit(value: &Value, declared: Option<&Value>, types: &Project) -> Option<String> {
    let type_of = |value: &Value| {
        Some(value.custom_type()).filter(|name| !name.is_empty()).unwrap_or(value.type_name()).to_owned()
    };
    let is_readable = !matches!(value, Value::Unreadable { .. });
    if let Some(declared) = declared.filter(|declared| is_readable && value.type_name() != declared.type_name())
        && (value.as_int().is_none() || declared.type_name() != "float")
    {
        return Some(format!("it is of type {}, but its class says {}", type_of(value), type_of(declared)));
    }
    match value {
        Value::Class { name, members } => {
            let declared = types.members(name)?;
            members.iter().find_map(|(member, value)| match declared.get(member) {
                None => Some(format!("{name} has no member {member:?}")),
                declared => misfit(value, declared, types).map(|cause| format!("member {member:?}: {cause}")),
            })
        }
        Value::List(items) => items.iter().find_map(|item| misfit(item, None, types)),
        _ => {
            let name =
                [Some(value), declared].into_iter().flatten().map(Value::custom_type).find(|name| !name.is_empty())?;
            let choices = types.choices(name)?;
            let count = if choices.flags { 1 << choices.values.len().min(62) } else { choices.values.len() as i64 };
            let is_stray = |it: &&str| !it.is_empty() && !choices.values.iter().any(|own| own == it);
            let stray = match value.as_int() {
                Some(number) => (!(0..count).contains(&number)).then(|| number.to_string()),
                None => value
                    .as_str()?
                    .split(|letter| choices.flags && letter == ',')
                    .find(is_stray)
                    .map(|it| format!("{it:?}")),
            };
            stray.map(|stray| format!("{stray} is no value of {name}"))
        }
    }
}

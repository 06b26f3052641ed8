//! Making actors and templates.

use std::path::Path;
use std::sync::Arc;

use tilewright::{Bitmap, Color, Object, ObjectId, Properties, Template, Value};

use super::Editor;
use super::handling::update_each;
use crate::objects::{colored_actor, mark_as_actor, pictured_actor};
use crate::workspace::free_name;
use crate::{Actor, Notice, Outcome, Tool};

impl Editor {
    /// What the placing tool puts down.
    pub fn actor(&self) -> Option<&Actor> {
        self.actor.as_ref()
    }

    /// Takes an actor in hand, to paint with.
    pub fn choose_actor(&mut self, actor: Actor) {
        self.begin_action();
        (self.actor, self.options.tool) = (Some(actor), Tool::Place);
        self.refresh();
    }

    /// Makes an actor that is a token of `color`, stored inside the map.
    pub fn add_colored_actor(&mut self, color: Color, class: &str) {
        self.change("New actor", |map| Ok(colored_actor(map, color, class)))
            .into_iter()
            .for_each(|tile| self.choose_actor(Actor::Tile(tile)));
    }

    /// Of the selected object, or else of each tile in hand.
    pub(super) fn make_actor(&mut self) -> Outcome {
        let mut object = match &self.chosen[..] {
            [only] if self.options.tool.is_for_objects() => only.object.clone(),
            [_, _, ..] if self.options.tool.is_for_objects() => return Err("Select just one object.".into()),
            _ => {
                let tiles = self.chosen_tiles();
                self.actor = Some(Actor::Tile(*tiles.first().ok_or("Choose a tile or select an object first.")?));
                self.adjust_tiles("New actor", &tiles, |_, info| mark_as_actor(info));
                return Ok(());
            }
        };
        object.detach();
        let tileset = object.tile().and_then(|tile| self.map().tilesets.get(tile.tileset()));
        match (self.document.path().and_then(Path::parent), tileset.is_some_and(|tileset| tileset.path.is_none())) {
            (Some(folder), false) => self.make_template(object, folder.to_owned().as_path()),
            _ if object.tile().is_some() => self.make_pictured(&object),
            _ => Err("Save the map first, so that the template has a folder to go in.".into()),
        }
    }

    /// Writes the selected instance's values to its template's file at once, and has the other instances follow.
    pub(super) fn update_template(&mut self) -> Outcome {
        let [only] = &self.chosen[..] else { return Err("Select just one instance of a template.".into()) };
        let mut object = only.object.clone();
        let old = object.template().ok_or("This object has no template.")?.clone();
        if old.missing().is_some() || Template::open(&old.path).map_err(|error| error.to_string())?.object != old.object
        {
            return Err(format!("{} has changed on disk. Save the map and open it again first.", old.path.display()));
        }
        object.detach();
        let template = write(&old.with_object(without_references(object.clone()), &self.map().tilesets))?;
        // Undo does not take the file back, so it must not take the instances back either.
        self.document.history.rewrite(|map| {
            let (mut tilesets, is_instance) =
                (map.tilesets.clone(), |object: &Object| object.template().is_some_and(|own| own.path == old.path));
            map.visit_layers_mut(|layer| {
                layer.objects_mut().into_iter().for_each(|objects| {
                    objects.update(is_instance, |object| object.follow(template.clone(), &mut tilesets))
                })
            });
            map.tilesets = tilesets;
        });
        self.make_instance("Update template", object, &template);
        if matches!(&self.actor, Some(Actor::Template(held)) if held.path == old.path) {
            self.actor = Some(Actor::Template(template));
        }
        self.say(Notice::Done(format!("Wrote {}.", old.path.display())));
        Ok(())
    }

    /// Replaces the one selected object by `object`, as an instance of `template`.
    fn make_instance(&mut self, label: &str, mut object: Object, template: &Arc<Template>) {
        let chosen = self.chosen.clone();
        self.commit(label, |map| {
            object.follow(template.clone(), &mut map.tilesets);
            update_each(map, &chosen, |old, _| old.clone_from(&object));
        });
    }

    /// In a new file that is named after it.
    fn make_template(&mut self, object: Object, folder: &Path) -> Outcome {
        let name = [&object.name, self.map().class_of(&object), "actor"]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        let stem = String::from_iter(name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }));
        let template = write(&Template::new(
            free_name(&folder.join(stem), "tx"),
            without_references(object.clone()),
            &self.map().tilesets,
        ))?;
        self.make_instance("New actor", object, &template);
        self.say(Notice::Done(format!("Wrote the template {}.", template.path.display())));
        self.actor = Some(Actor::Template(template));
        Ok(())
    }

    /// A template cannot show a tile that is inside a map, so such an object becomes a tile with its class and properties.
    fn make_pictured(&mut self, object: &Object) -> Outcome {
        let map = self.map();
        let art = object.tile().and_then(|tile| map.tilesets.art(tile)).ok_or("The object's picture is missing.")?;
        let rows = Vec::from_iter(art.rows());
        let picture = Bitmap::from_fn(art.crop.size, |x, y| {
            let [r, g, b, a] = rows[y as usize][x as usize];
            Color { r, g, b, a }
        });
        let (class, mut properties) =
            (map.class_of(object).to_owned(), map.inherited_properties(object, &Default::default()));
        properties.overlay(&object.properties);
        let tile = self.try_change("New actor", |map| {
            Ok(pictured_actor(map, picture, |info| (info.class, info.properties) = (class, properties)))
        })?;
        self.actor = Some(Actor::Tile(tile));
        Ok(())
    }
}

/// An id means something only in its own map.
fn without_references(mut object: Object) -> Object {
    fn cleared(value: &Value) -> Value {
        match value {
            Value::Object(_) => ObjectId(0).into(),
            Value::List(items) => Value::List(items.iter().map(cleared).collect()),
            Value::Class { name, members } => Value::Class { name: name.clone(), members: all_cleared(members) },
            other => other.clone(),
        }
    }
    fn all_cleared(properties: &Properties) -> Properties {
        let mut new = properties.clone();
        properties.iter().for_each(|(name, value)| new.set(name, cleared(value)));
        new
    }
    object.properties = all_cleared(&object.properties);
    object
}

fn write(template: &Template) -> Outcome<Arc<Template>> {
    template
        .save(&template.path)
        .and_then(|_| Template::open(&template.path))
        .map(Arc::new)
        .map_err(|error| error.to_string())
}

//! The ids of layers and objects.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::conventions::{TO_MAP, TO_OBJECT};
use crate::{Content, Layer, LayerId, Map, Object, ObjectId, ObjectLayer, Properties, Value};

pub(crate) fn take_id(next: &mut u32) -> u32 {
    let id = (*next).max(1);
    *next = id.saturating_add(1);
    id
}

/// Hands out ids, and lets each thing keep its own if that is free.
struct Numbering {
    taken: FxHashSet<u32>,
    next: u32,
    changed: bool,
}

impl Numbering {
    /// `wanted` are the ids that are about to be asked for, which no new one may be.
    fn new(taken: impl Iterator<Item = u32>, wanted: impl Iterator<Item = u32>, next: u32) -> Self {
        let taken: FxHashSet<_> = taken.chain([0]).collect();
        let next = taken.iter().copied().chain(wanted).fold(next, |next, id| next.max(id.saturating_add(1)));
        Self { taken, next, changed: false }
    }

    fn settle(&mut self, id: &mut u32) {
        if !self.taken.insert(*id) {
            (*id, self.changed) = (take_id(&mut self.next), true);
        }
    }
}

fn objects_in<'a>(layers: impl Iterator<Item = &'a Layer>) -> impl Iterator<Item = u32> {
    layers.filter_map(Layer::objects).flat_map(|objects| objects.iter()).map(|object| object.id.0)
}

impl Map {
    /// Gives `objects` ids that are free in this map, ready to be put in its layers. Their references to each other follow.
    pub fn number_objects(&mut self, objects: Vec<Object>) -> Vec<Object> {
        let content =
            Content::Objects(ObjectLayer { objects: objects.into_iter().collect(), ..ObjectLayer::default() });
        let (mut layer, next_layer_id) = (Layer::new("", content), self.next_layer_id);
        self.make_room_for(&mut layer);
        self.next_layer_id = next_layer_id;
        layer.objects().into_iter().flat_map(|objects| objects.iter()).cloned().collect()
    }

    /// Gives `layer`, and all in it, ids that are free in this map. References within it follow.
    pub(super) fn make_room_for(&mut self, layer: &mut Layer) {
        let inside = || Layer::walk(std::slice::from_ref(layer));
        let mut layers = Numbering::new(
            self.all_layers().map(|layer| layer.id.0),
            inside().map(|layer| layer.id.0),
            self.next_layer_id,
        );
        let rivals =
            objects_in(self.all_layers()).take(if objects_in(inside()).next().is_some() { usize::MAX } else { 0 });
        let (mut objects, mut renamed) =
            (Numbering::new(rivals, objects_in(inside()), self.next_object_id), FxHashMap::default());
        let mut moved = FxHashMap::default();
        layer.visit_mut(&mut |layer| {
            let old = layer.id;
            layers.settle(&mut layer.id.0);
            moved.insert(old, layer.id);
            for object in layer.objects_mut().into_iter().flat_map(|objects| objects.iter_mut()) {
                let old = object.id;
                objects.settle(&mut object.id.0);
                renamed.entry(old).or_insert(object.id);
            }
        });
        renamed.remove(&ObjectId(0));
        layer.visit_mut(&mut |layer| layer.redirect(&moved, &renamed));
        (self.next_layer_id, self.next_object_id) = (layers.next, objects.next);
    }

    /// Numbers, as Tiled does, what a file left without an id, and layers that repeat one. Returns whether there was any.
    ///
    /// Objects that repeat one keep it, since there is no telling which of them a reference means.
    pub(crate) fn fill_in_ids(&mut self) -> bool {
        let mut layers = Numbering::new([].into_iter(), self.all_layers().map(|layer| layer.id.0), self.next_layer_id);
        let mut objects = Numbering::new([].into_iter(), objects_in(self.all_layers()), self.next_object_id);
        self.visit_layers_mut(|layer| layers.settle(&mut layer.id.0));
        self.objects_mut().filter(|object| object.id.0 == 0).for_each(|object| objects.settle(&mut object.id.0));
        (self.next_layer_id, self.next_object_id) = (layers.next, objects.next);
        layers.changed || objects.changed
    }

    /// The objects that the properties of the map, its layers and its objects refer to.
    pub(crate) fn references(&self) -> Vec<ObjectId> {
        let owners =
            self.all_layers().map(|layer| &layer.properties).chain(self.objects().map(|object| &object.properties));
        let local = owners
            .chain([&self.properties])
            .flat_map(|properties| properties.iter().filter(|(name, _)| *name != TO_OBJECT || !leads_away(properties)));
        local.flat_map(|(_, value)| value.with_parts()).filter_map(Value::as_object).collect()
    }

    /// Gives those layers and objects other ids. References follow.
    pub(crate) fn renumber(&mut self, layers: &FxHashMap<LayerId, LayerId>, objects: &FxHashMap<ObjectId, ObjectId>) {
        rename(&mut self.properties, objects);
        self.visit_layers_mut(|layer| {
            layer.id = *layers.get(&layer.id).unwrap_or(&layer.id);
            let is_renamed = |object: &Object| objects.contains_key(&object.id);
            layer
                .objects_mut()
                .into_iter()
                .for_each(|list| list.update(is_renamed, |object| object.id = objects[&object.id]));
            layer.redirect(layers, objects);
        });
    }
}

impl Layer {
    /// Has its references, and those of its objects, follow things that have new ids.
    fn redirect(&mut self, layers: &FxHashMap<LayerId, LayerId>, objects: &FxHashMap<ObjectId, ObjectId>) {
        rename(&mut self.properties, objects);
        if let Some(ruled) = &mut self.ruled {
            ruled.source = *layers.get(&ruled.source).unwrap_or(&ruled.source);
        }
        for list in self.objects_mut().into_iter().filter(|_| !objects.is_empty()) {
            list.update(|object| !object.properties.is_empty(), |object| rename(&mut object.properties, objects));
        }
    }
}

fn rename(properties: &mut Properties, renamed: &FxHashMap<ObjectId, ObjectId>) {
    fn rename_in(value: &mut Value, renamed: &FxHashMap<ObjectId, ObjectId>) {
        match value {
            Value::Object(id) => *id = *renamed.get(id).unwrap_or(id),
            Value::Class { members, .. } => rename(members, renamed),
            Value::List(items) => items.iter_mut().for_each(|item| rename_in(item, renamed)),
            _ => {}
        }
    }
    let leads_away = leads_away(properties);
    for property in &mut properties.0 {
        match (&*property.name == TO_OBJECT, &mut property.value) {
            (true, _) if leads_away => {}
            (true, Value::Int(id)) => {
                *id = u32::try_from(*id).ok().and_then(|id| renamed.get(&ObjectId(id))).map_or(*id, |new| new.0.into())
            }
            (_, value) => rename_in(value, renamed),
        }
    }
}

/// A door to another map names an object of that one.
fn leads_away(door: &Properties) -> bool {
    door.get(TO_MAP).and_then(Value::as_file).is_some()
}

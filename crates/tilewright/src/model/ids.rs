//! The ids of layers and objects.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Content, Layer, Map, Object, ObjectId, ObjectLayer, Properties, Value};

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
        layer.visit_mut(&mut |layer| {
            rename(&mut layer.properties, &renamed);
            if let Some(ruled) = &mut layer.ruled {
                ruled.source = *moved.get(&ruled.source).unwrap_or(&ruled.source);
            }
            layer
                .objects_mut()
                .into_iter()
                .flat_map(|objects| objects.iter_mut())
                .for_each(|object| rename(&mut object.properties, &renamed));
        });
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
        let mut waiting: Vec<_> =
            owners.chain([&self.properties]).flat_map(Properties::iter).map(|(_, value)| value).collect();
        let mut found = Vec::new();
        while let Some(value) = waiting.pop() {
            found.extend(value.as_object());
            waiting.extend(value.as_members().into_iter().flat_map(Properties::iter).map(|(_, value)| value));
            waiting.extend(value.as_list().unwrap_or_default());
        }
        found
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
    properties.0.iter_mut().for_each(|property| rename_in(&mut property.value, renamed));
}

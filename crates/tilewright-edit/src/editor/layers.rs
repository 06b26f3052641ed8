//! Changes to the tree of layers.

use tilewright::{CellRect, Content, Extent, Image, ImageLayer, Layer, LayerId, Map};

use super::Editor;
use super::target::{ancestry, check_open};
use super::values::add_next_value;
use crate::paint::grid_of;
use crate::{Notice, Outcome, Tool};

/// What an empty layer can be made to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum LayerKind {
    Tiles,
    Values,
    Ruled,
    Objects,
    Group,
}

impl Editor {
    /// The layers as a list shows them, from the top down, each with how many groups it lies in.
    pub fn listed_layers(&self) -> Vec<(usize, &Layer)> {
        let mut waiting: Vec<_> = self.map().layers.iter().map(|layer| (0, layer)).collect();
        let next = || {
            waiting.pop().inspect(|&(depth, layer)| {
                waiting.extend(
                    layer.children().iter().filter(|child| !layer.has_made(child)).map(|child| (depth + 1, child)),
                )
            })
        };
        std::iter::from_fn(next).collect()
    }

    /// Has the tools work on that layer.
    pub fn choose_layer(&mut self, id: LayerId) {
        self.begin_action();
        self.layer = self.map().layer(id).map(|layer| layer.id).or(self.layer);
        self.fit_tool();
    }

    /// Takes up a tool of the kind that the chosen layer needs.
    pub(crate) fn fit_tool(&mut self) {
        match self.chosen().map(|layer| &layer.content) {
            Ok(Content::Objects(_)) if !self.options.tool.is_for_objects() => self.options.tool = Tool::Objects,
            Ok(Content::Tiles(_)) if self.options.tool.is_for_objects() => {
                self.options.tool = Tool::Stamp;
                self.select_objects([]);
            }
            _ => {}
        }
        self.refresh();
    }

    /// Shows a hidden layer, or hides a shown one.
    pub fn toggle_visible(&mut self, id: LayerId) {
        self.change("Show or hide", |map| Ok(map.layer_mut(id).map(|layer| layer.visible ^= true)));
    }

    /// Locks or unlocks a layer.
    pub fn toggle_locked(&mut self, id: LayerId) {
        self.change("Lock or unlock", |map| Ok(map.layer_mut(id).map(|layer| layer.locked ^= true)));
    }

    /// Moves a layer to just under the one that is at `index` in `group`, or in no group.
    pub fn move_layer(&mut self, id: LayerId, group: Option<LayerId>, index: usize) {
        self.change("Move layer", |map| put(map, id, (group, index)));
    }

    /// Adds a layer that shows `image`.
    pub fn add_image_layer(&mut self, image: Image) {
        self.begin_action();
        let name = image
            .path()
            .and_then(|path| path.file_stem())
            .map_or("Image".into(), |stem| stem.to_string_lossy().into_owned());
        let content = Content::Image(ImageLayer { image: Some(image), ..ImageLayer::default() });
        let outcome = self.add_above("Add layer", |map| map.add_layer(Layer::new(name, content)).id);
        self.refresh();
        self.report(outcome);
    }

    /// Gives a tile layer cells of its own size. Its tiles keep their columns and rows.
    pub fn set_cell_size(&mut self, id: LayerId, size: Extent) {
        self.adjust("Layer cell size", |map| _ = map.set_cell_size_of(id, size));
    }

    pub(super) fn add_empty_layer(&mut self, kind: LayerKind) -> Outcome {
        let (stem, add): (_, fn(&mut Map, String)) = match kind {
            LayerKind::Ruled => return self.add_ruled_layer(),
            LayerKind::Tiles => ("Layer", |map, name| _ = map.add_tile_layer(name)),
            LayerKind::Values => ("Values", |map, name| {
                let id = map.add_value_layer(&name);
                _ = add_next_value(map, id);
            }),
            LayerKind::Objects => ("Objects", |map, name| _ = map.add_object_layer(name)),
            LayerKind::Group => ("Group", |map, name| _ = map.add_layer(Layer::new(name, Content::Group(Vec::new())))),
        };
        self.add_above("Add layer", |map| {
            add(map, free_name(map, stem));
            map.layers[map.layers.len() - 1].id
        })
    }

    pub(super) fn duplicate_layer(&mut self) -> Outcome {
        let mut copy = self.chosen()?.clone();
        copy.name = free_name(self.map(), copy.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end());
        self.add_above("Duplicate layer", |map| map.add_layer(copy).id)
    }

    pub(super) fn group_layer(&mut self) -> Outcome {
        let (id, place) = (self.chosen()?.id, self.place()?);
        self.try_change("Group layer", |map| {
            let group = map.add_layer(Layer::new(free_name(map, "Group"), Content::Group(Vec::new()))).id;
            put(map, group, place).and_then(|()| put(map, id, (Some(group), 0)))
        })
    }

    /// Dissolves the chosen group, or the one that the chosen layer is in. Its layers look as they did.
    pub(super) fn ungroup_layer(&mut self) -> Outcome {
        let layers = ancestry(&self.map().layers, self.chosen()?.id).unwrap_or_default();
        let group = layers
            .into_iter()
            .find(|layer| matches!(layer.content, Content::Group(_)))
            .ok_or("This layer is in no group.")?
            .clone();
        self.try_change("Ungroup", |map| {
            for child in group.children() {
                put(map, child.id, map.place_of_layer(group.id).unwrap_or_default())?;
                map.layer_mut(child.id).into_iter().for_each(|layer| inherit(layer, &group));
            }
            map.remove_layer(group.id);
            Ok(())
        })
    }

    pub(super) fn merge_down(&mut self) -> Outcome {
        let (upper, (group, index)) = (self.chosen()?.clone(), self.place()?);
        let lower = index
            .checked_sub(1)
            .map(|index| siblings(self.map(), group)[index].clone())
            .ok_or("There is no layer under this one in its group.")?;
        check_open(self.map(), upper.id).and_then(|_| check_open(self.map(), lower.id))?;
        self.try_change("Merge down", |map| {
            match (&upper.content, &lower.content) {
                (Content::Tiles(tiles), Content::Tiles(_)) => {
                    let filled = tiles.cells().select(CellRect::EVERYWHERE, |_| true);
                    let [ours, theirs] = [&upper, &lower].map(|layer| grid_of(map, layer.id).translate(layer.offset));
                    if ours.endless() != theirs.endless() || !theirs.area().covers(filled.bounds()) {
                        return Err(
                            "Their cells do not line up. Give the two layers the same offset and cell size first."
                                .into(),
                        );
                    }
                    map.paint_region(lower.id, &filled, |cell| tiles.get(cell));
                }
                (Content::Objects(source), Content::Objects(_)) => {
                    let motion = map.grid().object_motion(upper.offset - lower.offset);
                    let objects = map.layer_mut(lower.id).and_then(Layer::objects_mut).ok_or("")?;
                    for mut object in source.objects.iter().cloned() {
                        object.position += motion;
                        objects.push(object);
                    }
                }
                _ => return Err("Only two tile layers, or two object layers, can be merged.".into()),
            }
            for (name, value) in upper.properties.iter().filter(|(name, _)| lower.properties.get(name).is_none()) {
                map.layer_mut(lower.id).into_iter().for_each(|layer| layer.properties.set(name, value.clone()));
            }
            map.remove_layer(upper.id);
            let moved = upper.objects().into_iter().flat_map(|objects| objects.iter()).map(|object| object.id);
            map.evict_for(moved).is_empty().then_some(()).ok_or("Two objects would share a cell.".into())
        })?;
        self.layer = Some(lower.id);
        if (upper.opacity, upper.tint, upper.blend, upper.parallax)
            != (lower.opacity, lower.tint, lower.blend, lower.parallax)
        {
            self.say(Notice::Done(format!(
                "Merged. All now has the opacity, tint, blend mode and parallax of \"{}\".",
                lower.name
            )));
        }
        Ok(())
    }

    pub(super) fn remove_layer(&mut self) -> Outcome {
        let (id, (group, index)) = (self.chosen()?.id, self.place()?);
        self.commit("Remove layer", |map| _ = map.remove_layer(id));
        self.layer = siblings(self.map(), group).get(index.saturating_sub(1)).map(|layer| layer.id).or(group);
        Ok(())
    }

    /// Past the next layer, or else out of its group.
    pub(super) fn step_layer(&mut self, upwards: bool) -> Outcome {
        let (id, (group, index)) = (self.chosen()?.id, self.place()?);
        let place = match upwards {
            true if index + 1 < siblings(self.map(), group).len() => (group, index + 2),
            false if index > 0 => (group, index - 1),
            _ => {
                let outer =
                    group.and_then(|group| self.map().place_of_layer(group)).ok_or("The layer can go no further.")?;
                (outer.0, outer.1 + usize::from(upwards))
            }
        };
        self.try_change("Move layer", |map| put(map, id, place))
    }

    pub(super) fn choose_next_layer(&mut self, upwards: bool) -> Outcome {
        let layers = self.listed_layers();
        let index = layers.iter().position(|(_, layer)| Some(layer.id) == self.layer).unwrap_or(0);
        let next = if upwards { index.checked_sub(1) } else { Some(index + 1) }.and_then(|index| layers.get(index));
        self.choose_layer(next.ok_or("There are no more layers that way.")?.1.id);
        Ok(())
    }

    fn place(&self) -> Outcome<(Option<LayerId>, usize)> {
        Ok(self.map().place_of_layer(self.chosen()?.id).unwrap_or_default())
    }

    /// Moves the layer that `add` puts on top to just above the chosen one, and chooses it.
    fn add_above(&mut self, label: &str, add: impl FnOnce(&mut Map) -> LayerId) -> Outcome {
        let (group, index) = self.place().unwrap_or_default();
        let id = self.try_change(label, |map| {
            let id = add(map);
            put(map, id, (group, index + 1)).map(|()| id)
        })?;
        self.choose_layer(id);
        Ok(())
    }
}

pub(super) fn put(map: &mut Map, id: LayerId, (group, index): (Option<LayerId>, usize)) -> Outcome {
    map.move_layer(id, group, index)
        .then_some(())
        .ok_or("A group cannot go inside itself, or more than 64 deep.".into())
}

fn siblings(map: &Map, group: Option<LayerId>) -> &[Layer] {
    group.and_then(|group| map.layer(group)).map_or(&map.layers, Layer::children)
}

pub(super) fn free_name(map: &Map, stem: &str) -> String {
    let taken = std::collections::HashSet::<&str>::from_iter(map.all_layers().map(|layer| layer.name.as_str()));
    let first = if taken.contains(stem) { 2 } else { 1 };
    (first..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

fn inherit(layer: &mut Layer, group: &Layer) {
    layer.locked &= !group.has_made(layer);
    (layer.offset, layer.opacity) = (layer.offset + group.offset, layer.opacity * group.opacity);
    (layer.parallax.x, layer.parallax.y) = (layer.parallax.x * group.parallax.x, layer.parallax.y * group.parallax.y);
    (layer.visible, layer.locked) = (layer.visible && group.visible, layer.locked || group.locked);
    layer.tint = layer.tint.into_iter().chain(group.tint).reduce(tilewright::Color::multiply);
}

//! The options of `render` that choose what is drawn.

use clap::Args;
use tilewright::{Content, Layer, Map, Object};

#[derive(Args)]
#[command(next_help_heading = "What is drawn (names ignore case, and a group's name stands for all in it)")]
pub(super) struct Filter {
    /// Draw hidden layers too
    #[arg(long)]
    ignore_visibility: bool,
    /// Leave out this layer; may be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// Draw only this layer; may be repeated
    #[arg(long, value_name = "NAME")]
    show_layer: Vec<String>,
    /// Leave out tile layers
    #[arg(long)]
    hide_tile_layers: bool,
    /// Leave out object layers
    #[arg(long)]
    hide_object_layers: bool,
    /// Leave out image layers
    #[arg(long)]
    hide_image_layers: bool,
    /// Leave out the objects of this name; may be repeated
    #[arg(long, value_name = "NAME")]
    hide_object: Vec<String>,
    /// Draw only the objects of this name; may be repeated
    #[arg(long, value_name = "NAME")]
    show_object: Vec<String>,
    /// Leave out the objects that are not tiles, and layers of values
    #[arg(long)]
    hide_shapes: bool,
}

impl Filter {
    /// Hides in `map` all that is not to be drawn.
    pub(super) fn apply(&self, map: &mut Map) {
        self.apply_to_layers(&mut map.layers, self.show_layer.is_empty());
    }

    /// The names given that nothing in `maps` has, which are likely typing mistakes.
    pub(super) fn unmatched<'a>(&'a self, maps: &[&Map]) -> Vec<(&'static str, &'a String)> {
        let layers = || maps.iter().flat_map(|map| map.all_layers()).map(|layer| &layer.name);
        let objects = || maps.iter().flat_map(|map| map.objects()).map(|object| &object.name);
        let no_layer =
            self.hide_layer.iter().chain(&self.show_layer).filter(|name| !layers().any(|other| same(name, other)));
        let no_object =
            self.hide_object.iter().chain(&self.show_object).filter(|name| !objects().any(|other| same(name, other)));
        no_layer.map(|name| ("layer", name)).chain(no_object.map(|name| ("object", name))).collect()
    }

    fn apply_to_layers(&self, layers: &mut [Layer], group_is_chosen: bool) {
        for layer in layers {
            let is_chosen = group_is_chosen || lists(&self.show_layer, &layer.name);
            let is_wanted = match layer.content {
                Content::Tiles(ref tiles) => {
                    is_chosen && !self.hide_tile_layers && !(self.hide_shapes && tiles.holds_values())
                }
                Content::Objects(_) => is_chosen && !self.hide_object_layers,
                Content::Image(_) => is_chosen && !self.hide_image_layers,
                Content::Group(_) => true,
            };
            layer.visible =
                is_wanted && (layer.visible || self.ignore_visibility) && !lists(&self.hide_layer, &layer.name);
            self.apply_to_layers(layer.children_mut(), is_chosen);
            // Looking first spares a copy of the objects when none is hidden.
            if let Some(objects) =
                layer.objects_mut().filter(|objects| !objects.iter().all(|object| self.shows(object)))
            {
                objects.iter_mut().for_each(|object| object.visible &= self.shows(object));
            }
        }
    }

    fn shows(&self, object: &Object) -> bool {
        let is_chosen = self.show_object.is_empty() || lists(&self.show_object, &object.name);
        is_chosen && !lists(&self.hide_object, &object.name) && (object.tile().is_some() || !self.hide_shapes)
    }
}

fn lists(names: &[String], name: &str) -> bool {
    names.iter().any(|listed| same(listed, name))
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

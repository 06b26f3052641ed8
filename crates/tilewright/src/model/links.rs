//! The files that a map refers to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Content, Image, ImageSource, Map, Object, Tileset};

impl Tileset {
    /// Its sheet, and the images of its tiles.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.sheet.iter().chain(self.tiles.values().filter_map(|tile| tile.image.as_ref()))
    }

    /// Replaces each of its images for which `update` gives another.
    pub fn update_images(&mut self, update: impl Fn(&Image) -> Option<Image>) {
        for image in self.sheet.iter_mut().chain(self.tiles.values_mut().filter_map(|tile| tile.image.as_mut())) {
            update(image).into_iter().for_each(|new| *image = new);
        }
    }
}

impl Map {
    /// The images of its tilesets and layers.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        let of_layers = self.all_layers().filter_map(|layer| match &layer.content {
            Content::Image(layer) => layer.image.as_ref(),
            _ => None,
        });
        self.tilesets.iter().flat_map(|(_, tileset)| tileset.images()).chain(of_layers)
    }

    /// The files of its tilesets, templates and images, whether or not they exist.
    pub fn linked_files(&self) -> BTreeSet<&Path> {
        let tilesets = self.tilesets.iter().filter_map(|(_, tileset)| tileset.path.as_deref());
        let templates = self.objects().filter_map(|object| Some(&*object.template()?.path));
        tilesets.chain(templates).chain(self.images().filter_map(Image::path)).collect()
    }

    /// Replaces each of its images for which `update` gives another. Tilesets that have none stay shared.
    pub fn update_images(&mut self, update: impl Fn(&Image) -> Option<Image>) {
        for (id, tileset) in self.tilesets.clone().iter() {
            if tileset.images().any(|image| update(image).is_some()) {
                self.tilesets.get_mut(id).into_iter().for_each(|tileset| tileset.update_images(&update));
            }
        }
        self.visit_layers_mut(|layer| {
            if let Content::Image(layer) = &mut layer.content {
                layer.image = layer.image.as_ref().and_then(&update).or(layer.image.take());
            }
        });
    }

    /// Points each missing image, tileset and template at the file that `find` gives for it, if any.
    ///
    /// Only the links change. The files are read when the map is next opened.
    pub fn relink(&mut self, find: impl Fn(&Path) -> Option<PathBuf>) {
        self.update_images(|image| {
            let path = find(image.path().filter(|_| image.missing().is_some())?)?;
            Some(Image { source: ImageSource::File(path), ..image.clone() })
        });
        for (id, tileset) in self.tilesets.clone().iter().filter(|(_, tileset)| tileset.missing().is_some()) {
            if let Some(path) = tileset.path.as_deref().and_then(&find) {
                self.tilesets.replace(id, Tileset { path: Some(path), ..Tileset::clone(tileset) });
            }
        }
        let found = |object: &Object| find(&object.template().filter(|template| template.missing().is_some())?.path);
        let relink = |object: &mut Object| {
            if let (Some(path), Some(instance)) = (found(object), &mut object.instance) {
                Arc::make_mut(&mut instance.template).path = path;
            }
        };
        self.visit_layers_mut(|layer| {
            layer.objects_mut().into_iter().for_each(|objects| objects.update(|object| found(object).is_some(), relink))
        });
    }
}

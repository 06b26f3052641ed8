//! Entities, as objects.

use super::art::Art;
use super::{Import, json};
use crate::{Crop, Extent, Object, ObjectId, Shape};

/// The part of a sheet that an entity shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub(super) sheet: u32,
    pub(super) crop: Crop,
    pub(super) keeps_shape: bool,
}

impl Import<'_> {
    pub(super) fn picture(&self, entity: &json::Entity) -> Option<Picture> {
        let (tile, def) = (entity.tile.as_ref()?, self.defs.entity(entity.def_uid)?);
        let ([x, y, width, height], mode) =
            (tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]), def.tile_render_mode.as_deref());
        let is_of_its_size = [width, height].map(f64::from) == [entity.width, entity.height];
        if self.defs.tileset(tile.tileset_uid)?.rel_path.is_none() {
            self.leave_out("LDtk's own icons, which may not be used outside it; those entities are plain shapes");
        } else if let Some(mode) = mode.filter(|mode| !is_of_its_size && !["FitInside", "Stretch"].contains(mode)) {
            self.leave_out(format!("entity {:?}: its picture is stretched, not drawn as {mode}", def.identifier));
        }
        let crop = Some(Crop { x, y, size: Extent::new(width, height) }).filter(|crop| !crop.size.is_empty())?;
        Some(Picture { sheet: tile.tileset_uid, crop, keeps_shape: mode == Some("FitInside") })
    }

    /// Its position is its top left corner, whatever its pivot.
    pub(super) fn object(&self, entity: &json::Entity, id: u32, level: &str, art: &Art) -> Object {
        let (&json::Entity { px, pivot, width, height, .. }, def) = (entity, self.defs.entity(entity.def_uid));
        let (shape, opacity) = match (self.picture(entity).and_then(|picture| art.pictures.get(&picture)), def) {
            (Some(&tile), Some(def)) => (Shape::Tile(tile), def.tile_opacity.clamp(0., 1.)),
            (_, Some(def)) if def.render_mode == "Ellipse" => (Shape::Ellipse, 1.),
            _ => (Shape::Rectangle, 1.),
        };
        Object {
            id: ObjectId(id),
            class: def.map(|def| def.identifier.clone()).unwrap_or_default(),
            opacity,
            properties: self.properties(&entity.field_instances, &entity.iid, level),
            ..Object::new(shape, (px[0] - pivot[0] * width, px[1] - pivot[1] * height)).sized((width, height))
        }
    }
}

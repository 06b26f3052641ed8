//! What an instance sets for itself, and changing its tie to its template.

use std::sync::Arc;

use crate::{Instance, Object, Template, Tilesets};

/// A field of an object that its template can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the field of that name")]
pub enum Inheritable {
    Name,
    Class,
    Size,
    Rotation,
    Opacity,
    Visible,
    Shape,
}

impl Inheritable {
    /// Every one.
    pub const ALL: [Self; 7] =
        [Self::Name, Self::Class, Self::Size, Self::Rotation, Self::Opacity, Self::Visible, Self::Shape];

    /// What files call it.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name"],
            Self::Class => &["type"],
            Self::Size => &["width", "height"],
            Self::Rotation => &["rotation"],
            Self::Opacity => &["opacity"],
            Self::Visible => &["visible"],
            Self::Shape => &["shape"],
        }
    }

    /// Whether the two have different values there.
    pub fn differs(self, a: &Object, b: &Object) -> bool {
        match self {
            Self::Name => a.name != b.name,
            Self::Class => a.class != b.class,
            Self::Size => a.size != b.size,
            Self::Rotation => a.rotation != b.rotation,
            Self::Opacity => a.opacity != b.opacity,
            Self::Visible => a.visible != b.visible,
            Self::Shape => a.shape != b.shape,
        }
    }

    /// Gives `object` what `source` has there.
    pub fn copy(self, source: &Object, object: &mut Object) {
        match self {
            Self::Name => object.name.clone_from(&source.name),
            Self::Class => object.class.clone_from(&source.class),
            Self::Size => object.size = source.size,
            Self::Rotation => object.rotation = source.rotation,
            Self::Opacity => object.opacity = source.opacity,
            Self::Visible => object.visible = source.visible,
            Self::Shape => object.shape.clone_from(&source.shape),
        }
    }
}

impl Object {
    /// Whether it is an instance whose value there is not its template's.
    pub fn overrides(&self, field: Inheritable) -> bool {
        self.instance.as_ref().is_some_and(|instance| field.differs(self, &instance.to_object()))
    }

    /// A file can also state the same value as the template's, which then stays when the template changes.
    pub(crate) fn inherits(&self, field: Inheritable) -> bool {
        !self.overrides(field)
            && self.instance.as_ref().is_some_and(|instance| !instance.stated.0.contains(&field.names()[0]))
    }

    /// Has an instance take that field from its template again.
    pub fn reset(&mut self, field: Inheritable) {
        let Some(instance) = &mut self.instance else { return };
        instance.stated.0.retain(|name| !field.names().contains(name));
        field.copy(&instance.to_object(), self);
    }

    /// Cuts its tie to its template, and makes all that it inherited from there its own.
    pub fn detach(&mut self) {
        if let Some(instance) = self.instance.take() {
            let own = std::mem::replace(&mut self.properties, instance.template.object.properties.clone());
            self.properties.overlay(&own);
        }
    }

    /// Makes it an instance of `template`, whose tileset `tilesets` gains if need be.
    ///
    /// An instance keeps its overrides and takes the rest anew. Any other object keeps all that differs.
    pub fn follow(&mut self, template: Arc<Template>, tilesets: &mut Tilesets) {
        let inherited = Vec::from_iter(Inheritable::ALL.into_iter().filter(|&field| self.inherits(field)));
        let stated = self.instance.take().map(|old| old.stated);
        if stated.is_none() {
            self.properties.0.retain(|own| template.object.properties.get(&own.name) != Some(&own.value));
        }
        self.instance =
            Some(Box::new(Instance { stated: stated.unwrap_or_default(), ..Instance::new(template, tilesets) }));
        inherited.into_iter().for_each(|field| self.reset(field));
    }
}

impl Template {
    /// The same file with another object, as for [`new`](Self::new). A save keeps the rest of its text.
    pub fn with_object(&self, object: Object, from: &Tilesets) -> Self {
        let mut new = Self { source: self.source.clone(), ..Self::new(&self.path, object, from) };
        new.object.origin = self.object.origin;
        new
    }
}

//! Finding objects by words.

use tilewright::{LayerId, Map, Object, Shape, Value};

/// The layer and index of each object that has every word of `query`, from the top down.
///
/// A word is looked for, in any case, in its name, class, template, text, layer and own properties. `#12` is an id.
pub fn search_objects(map: &Map, query: &str) -> Vec<(LayerId, usize)> {
    let query = query.to_lowercase();
    let words = Vec::from_iter(query.split_whitespace());
    let mut found = Vec::new();
    for (layer, objects) in map.all_layers().filter_map(|layer| Some((layer, layer.objects()?))) {
        let in_layer = layer.name.to_lowercase();
        let fits = |object: &Object| {
            words.iter().all(|word| match word.strip_prefix('#').and_then(|id| id.parse::<u32>().ok()) {
                Some(id) => object.id.0 == id,
                None => in_layer.contains(word) || has_word(map, object, word),
            })
        };
        found.extend(objects.iter().enumerate().filter(|(_, object)| fits(object)).map(|(index, _)| (layer.id, index)));
    }
    found.reverse();
    found
}

/// What a list calls an object.
pub fn object_title<'a>(map: &'a Map, object: &'a Object) -> &'a str {
    let kind = match &object.shape {
        Shape::Rectangle => "Rectangle",
        Shape::Ellipse => "Ellipse",
        Shape::Capsule => "Capsule",
        Shape::Point => "Point",
        Shape::Polygon(_) => "Polygon",
        Shape::Polyline(_) => "Line",
        Shape::Text(_) => "Text",
        Shape::Tile(_) => "Tile",
    };
    [&object.name, map.class_of(object), template_name(object)]
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or(kind)
}

fn template_name(object: &Object) -> &str {
    object.template().and_then(|template| template.path.file_stem()?.to_str()).unwrap_or_default()
}

fn has_word(map: &Map, object: &Object, word: &str) -> bool {
    let words = if let Shape::Text(text) = &object.shape { text.text.as_str() } else { "" };
    let properties =
        object.properties.iter().flat_map(|(name, value)| [name, Value::as_str(value).unwrap_or_default()]);
    let mut texts =
        [object_title(map, object), map.class_of(object), template_name(object), words].into_iter().chain(properties);
    texts.any(|text| !text.is_empty() && text.to_lowercase().contains(word))
}

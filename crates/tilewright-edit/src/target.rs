//! Whether a layer can be painted, and where its cells are on the canvas.

use std::time::Duration;

use tilewright::scene::{SceneContent, SceneLayer};
use tilewright::{Grid, Layer, LayerId, Map, Scene, ScreenPoint, Tile, View};

/// The layer with that id, and then each group that it lies in.
fn ancestry(layers: &[Layer], id: LayerId) -> Option<Vec<&Layer>> {
    layers.iter().find_map(|layer| {
        let mut inner = if layer.id == id { Vec::new() } else { ancestry(layer.children(), id)? };
        inner.push(layer);
        Some(inner)
    })
}

/// Says why the layer cannot be painted, if it cannot.
pub(crate) fn check_paintable(map: &Map, id: Option<LayerId>) -> Result<LayerId, String> {
    let layers = id.and_then(|id| ancestry(&map.layers, id)).ok_or("This map has no layer to paint on.")?;
    let describe =
        |layer: &Layer| format!("{} \"{}\"", if layer.tiles().is_some() { "Layer" } else { "Group" }, layer.name);
    if layers[0].tiles().is_none() {
        Err(format!("\"{}\" holds no tiles. Select a tile layer.", layers[0].name))
    } else if let Some(hidden) = layers.iter().find(|layer| !layer.visible) {
        Err(format!("{} is hidden.", describe(hidden)))
    } else if let Some(locked) = layers.iter().find(|layer| layer.locked) {
        Err(format!("{} is locked.", describe(locked)))
    } else {
        Ok(layers[0].id)
    }
}

/// The topmost visible tile layer; failing that, the topmost tile layer, or the topmost layer.
pub(crate) fn first_choice(map: &Map) -> Option<LayerId> {
    let visible = Scene::new(map, Duration::ZERO)
        .layers
        .into_iter()
        .rfind(|layer| matches!(layer.content, SceneContent::Tiles(_)));
    let hidden =
        || map.all_layers().filter(|layer| layer.tiles().is_some()).last().or(map.layers.last()).map(|layer| layer.id);
    visible.map(|layer| layer.id).or_else(hidden)
}

/// The map's grid, moved to where that layer is drawn in `view`.
pub(crate) fn grid_of(map: &Map, id: Option<LayerId>, view: &View) -> Grid {
    let scene = Scene::new(map, Duration::ZERO);
    scene.layers.iter().find(|layer| Some(layer.id) == id).map_or(map.grid(), |layer| moved_grid(layer, view))
}

/// The tile in the cell at `point`: that of the layer `id` if it has one there, or else the topmost.
pub(crate) fn tile_at(map: &Map, id: Option<LayerId>, view: &View, point: ScreenPoint) -> Option<Tile> {
    let scene = Scene::new(map, Duration::ZERO);
    let tile_in = |layer: &SceneLayer| match &layer.content {
        SceneContent::Tiles(_) => {
            map.occupant(layer.id, moved_grid(layer, view).cell_at(view.to_world(point))).map(|occupant| occupant.tile)
        }
        _ => None,
    };
    scene.layers.iter().filter(|layer| Some(layer.id) == id).chain(scene.layers.iter().rev()).find_map(tile_in)
}

fn moved_grid(layer: &SceneLayer, view: &View) -> Grid {
    layer.layout.grid().translate(layer.offset + layer.parallax_shift(view))
}

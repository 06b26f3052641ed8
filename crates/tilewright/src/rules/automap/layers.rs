//! What each layer of a rule map is for, which its name says.

use super::options::{self, InputOptions, Refusal};
use crate::{CellRect, Layer, Map, Object, Point, Properties, Rect, Region, Shape, TileLayer, Value};

pub(super) struct Input<'a> {
    pub(super) tiles: &'a TileLayer,
    pub(super) target: usize,
    pub(super) index: &'a str,
    pub(super) is_negated: bool,
    pub(super) options: InputOptions,
}

pub(super) struct Output<'a> {
    pub(super) layer: &'a Layer,
    pub(super) target: usize,
    pub(super) index: &'a str,
    pub(super) probability: Option<f64>,
    /// To copy to the target.
    pub(super) properties: Properties,
}

/// A layer of the map that the rules are run on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Target {
    pub(super) name: String,
    pub(super) is_of_objects: bool,
}

#[derive(Default)]
pub(super) struct Layers<'a> {
    pub(super) targets: Vec<Target>,
    pub(super) inputs: Vec<Input<'a>>,
    pub(super) outputs: Vec<Output<'a>>,
    /// What the `regions` layers of the form from before Tiled 1.9 mark, for input and for output.
    pub(super) regions: [Option<Region>; 2],
    /// The rectangles of `rule_options`.
    pub(super) options: Vec<&'a Object>,
    pub(super) faults: Vec<String>,
}

impl<'a> Layers<'a> {
    pub(super) fn of(map: &'a Map) -> Self {
        let mut layers = Self::default();
        for layer in map.all_layers().filter(|layer| !layer.name.starts_with("//")) {
            if (layer.tiles().is_some() || layer.objects().is_some()) && layers.add(layer).is_none() {
                let kinds = "a tile layer input_NAME, a layer output_NAME, nor an object layer rule_options";
                layers.faults.push(format!("layer {:?} is left out, as it is neither {kinds}", layer.name));
            }
        }
        layers
    }

    /// Gives each property to `set`, and notes those that it refuses.
    pub(super) fn take(
        &mut self,
        owner: &str,
        properties: &Properties,
        mut set: impl FnMut(&str, &Value) -> Result<(), Refusal>,
    ) {
        for (name, value) in properties.iter().filter(|(name, _)| !name.starts_with("tilewright.")) {
            self.faults.extend(set(name, value).err().map(|refusal| match refusal {
                Refusal::Unknown => format!("{owner}: there is no option {name:?}"),
                Refusal::NotANumber => format!("{owner}: the option {name:?} must be a number"),
            }));
        }
    }

    fn add(&mut self, layer: &'a Layer) -> Option<()> {
        let (kind, name) = layer.name.split_once('_').unwrap_or((&layer.name, ""));
        let after = |prefix: &str| {
            kind.get(..prefix.len()).filter(|start| start.eq_ignore_ascii_case(prefix)).map(|_| &kind[prefix.len()..])
        };
        let owner = format!("layer {:?}", layer.name);
        if layer.name.eq_ignore_ascii_case("rule_options") {
            self.options.extend(layer.objects()?.iter().filter(|object| object.shape == Shape::Rectangle));
        } else if after("regions").is_some() {
            let sides = ["input", "output"].map(|side| name.is_empty() || name.eq_ignore_ascii_case(side));
            let marked = filled(layer.tiles().filter(|_| sides.contains(&true))?);
            self.regions
                .iter_mut()
                .zip(sides)
                .filter(|(_, is_for)| *is_for)
                .for_each(|(all, _)| all.get_or_insert_default().add(&marked));
        } else if let Some(index) = after("inputnot").or(after("input")).filter(|_| !name.is_empty()) {
            let (tiles, mut options) = (layer.tiles()?, InputOptions::default());
            self.take(&owner, &layer.properties, |name, value| options.set(name, value));
            let (target, is_negated) = (self.target(name, false), after("inputnot").is_some());
            self.inputs.push(Input { tiles, target, index, is_negated, options });
        } else {
            let (index, mut probability, mut properties) =
                (after("output").filter(|_| !name.is_empty())?, None, Properties::new());
            self.take(&owner, &layer.properties, |name, value| match name.eq_ignore_ascii_case("probability") {
                true => options::number(value).map(|number| probability = Some(number)),
                false => {
                    properties.set(name, value.clone());
                    Ok(())
                }
            });
            let target = self.target(name, layer.objects().is_some());
            self.outputs.push(Output { layer, target, index, probability, properties });
        }
        Some(())
    }

    fn target(&mut self, name: &str, is_of_objects: bool) -> usize {
        let target = Target { name: name.into(), is_of_objects };
        self.targets.iter().position(|known| *known == target).unwrap_or_else(|| {
            self.targets.push(target);
            self.targets.len() - 1
        })
    }
}

pub(super) fn filled(tiles: &TileLayer) -> Region {
    tiles.cells().select(CellRect::EVERYWHERE, |_| true)
}

/// The cells that an object counts as being in. Its rotation and its tileset's alignment are not minded.
pub(super) fn cells_of(map: &Map, object: &Object) -> CellRect {
    let (grid, Point { x, y }, size) = (map.grid(), object.position, object.size);
    let area = match object.shape {
        Shape::Tile(_) => Rect::new(x, y - size.height, x + size.width, y),
        Shape::Point | Shape::Polygon(_) | Shape::Polyline(_) => Rect::new(x, y, x, y),
        _ => Rect::from_origin_size(object.position, size),
    };
    // What only touches a cell is not in it.
    let corners = [
        area.origin() + (1e-6, 1e-6),
        Point::new((area.x1 - 1e-6).max(area.x0 + 1e-6), (area.y1 - 1e-6).max(area.y0 + 1e-6)),
    ];
    let [first, last] = corners.map(|corner| CellRect::from(grid.cell_at(grid.object_projection() * corner)));
    first.union(last)
}

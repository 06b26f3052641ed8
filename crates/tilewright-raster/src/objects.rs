//! Object layers.

use std::sync::Arc;

use fearless_simd::Simd;
use tilewright::kurbo::Shape as _;
use tilewright::scene::{Figure, Outline};
use tilewright::{Affine, BlendMode, Color, DrawOrder, ObjectId, ObjectLayer, Rect, Tile, Vec2, Wrap};

use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping};
use crate::images::{Picture, Setting, paint_behind};
use crate::sample::Sampler;
use crate::sprites::{Look, Shelf};
use crate::text::Label;
use crate::vector::{self, Nib, Pen};

/// Tiled's colour for shapes in a layer that has none.
const GREY: Color = Color::rgb(160, 160, 164);

/// The figures of a layer from back to front, kept until the layer is edited.
pub(crate) struct Figures {
    layer: ObjectLayer,
    look: Look,
    figures: Vec<Placed>,
}

struct Placed {
    id: ObjectId,
    bounds: Rect,
    /// How low on the screen it stands.
    depth: f64,
    opacity: f32,
    mark: Mark,
}

enum Mark {
    Tile(Tile, Affine),
    Outline(Box<Outline>),
    Text(Box<Label>),
}

impl Figures {
    pub(crate) fn of(layer: &ObjectLayer, look: Look, earlier: &[Arc<Self>]) -> Arc<Self> {
        let is_same = |figures: &&Arc<Self>| {
            figures.look.is(&look) && figures.layer.objects.shares(&layer.objects) && figures.layer == *layer
        };
        if let Some(figures) = earlier.iter().find(is_same) {
            return figures.clone();
        }
        let projection = look.layout.grid().object_projection();
        let figures = look.layout.figures(layer).map(|(object, figure)| {
            let (bounds, mark) = match figure {
                Figure::Tile(tile, quad) => (quad.bounds(), Mark::Tile(tile, quad.transform)),
                Figure::Outline(outline) => (outline.line.bounding_box().inflate(2., 2.), Mark::Outline(outline)),
                Figure::Text { text, size, transform } => {
                    let label = Label::new(text, size, transform);
                    (label.bounds(), Mark::Text(Box::new(label)))
                }
            };
            Placed {
                id: object.id,
                bounds,
                depth: (projection * object.position).y,
                opacity: object.opacity as f32,
                mark,
            }
        });
        Arc::new(Self { layer: layer.clone(), figures: figures.collect(), look })
    }
}

/// An object layer, ready to paint.
pub(crate) struct Objects {
    pub(crate) figures: Arc<Figures>,
    /// How far each copy of a wrapped map is moved.
    copies: Vec<Vec2>,
    /// For each band, the figures that may touch it, each with its copy.
    bins: Vec<Vec<(u32, u32)>>,
    actors: Vec<Picture>,
    mapping: Mapping,
    opacity: f64,
    mode: BlendMode,
}

impl Objects {
    /// `bands` are the areas of the canvases that it will be painted on, from the top down.
    pub(crate) fn new(figures: Arc<Figures>, actors: Vec<Picture>, setting: &Setting, bands: &[Area]) -> Self {
        let (Setting { layer, mapping, visible, .. }, grid) = (*setting, setting.layer.layout.grid());
        let bands: Vec<_> = bands.iter().map(|&band| mapping.to_world(band)).collect();
        let pixel = mapping.scale.x.min(mapping.scale.y).recip();
        let (mut shown, mut copies) = (Vec::new(), vec![Vec2::ZERO]);
        for (index, figure) in (0..).zip(&figures.figures) {
            let margin = pixel * if let Mark::Outline(_) = figure.mark { vector::OVERHANG } else { 1. };
            let bounds = figure.bounds.inflate(margin, margin);
            if grid.wrap() != Wrap::NONE {
                // Something far larger than the map would otherwise be drawn over itself without end.
                for copy in
                    grid.copies(bounds.intersect(Rect::from_center_size(bounds.center(), visible.size() * 4.)), visible)
                {
                    shown.push((index, copies.len() as u32, bounds + copy));
                    copies.push(copy);
                }
            } else if bounds.overlaps(visible) {
                shown.push((index, 0, bounds));
            }
        }
        shown.retain(|&(index, ..)| !layer.hidden.contains(&figures.figures[index as usize].id));
        if grid.wrap() != Wrap::NONE && figures.layer.draw_order == DrawOrder::TopDown {
            let depth =
                |&(index, copy, _): &(u32, u32, Rect)| figures.figures[index as usize].depth + copies[copy as usize].y;
            shown.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        let mut bins = vec![Vec::new(); bands.len()];
        for (index, copy, bounds) in shown {
            let first = bands.partition_point(|band| band.y1 < bounds.y0);
            let touched = bands[first..].iter().take_while(|band| band.y0 <= bounds.y1);
            bins[first..].iter_mut().zip(touched).for_each(|(bin, _)| bin.push((index, copy)));
        }
        Self { figures, copies, bins, actors, mapping, opacity: layer.opacity, mode: layer.blend }
    }

    #[inline(always)]
    pub(crate) fn paint<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        shelf: &mut Shelf,
        band: usize,
        style: Sampler,
        nib: Nib,
    ) {
        // Shrunk objects that abut must close up among themselves before they hide what is under them.
        let (is_apart, mut apart) = (style.is_far && !self.bins[band].is_empty(), Vec::new());
        let mut own = Canvas::filled(&mut apart, if is_apart { canvas.area } else { Area::default() }, CLEAR);
        let target = if is_apart { &mut own } else { &mut Canvas { pixels: canvas.pixels, area: canvas.area } };
        self.paint_figures(simd, target, shelf, band, style, nib);
        if is_apart {
            Ink { mode: self.mode, abuts: true, ..Ink::PLAIN }.lay(simd, canvas.pixels, &apart);
        }
    }

    #[inline(always)]
    fn paint_figures<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        shelf: &mut Shelf,
        band: usize,
        style: Sampler,
        nib: Nib,
    ) {
        let (Figures { layer, look, figures }, mut actors) = (&*self.figures, &self.actors[..]);
        for &(index, copy) in &self.bins[band] {
            let (figure, copy) = (&figures[index as usize], self.copies[copy as usize]);
            let (mapping, opacity) = (self.mapping.moved(copy), self.opacity * f64::from(figure.opacity));
            paint_behind(simd, canvas, &mut actors, figure.depth + copy.y);
            match &figure.mark {
                &Mark::Tile(tile, transform) => {
                    let sampler = Sampler { transform: mapping.after(transform), ..style };
                    shelf.draw(
                        simd,
                        canvas,
                        look,
                        tile,
                        sampler,
                        Ink {
                            abuts: style.is_far,
                            ..Ink::new(opacity, if style.is_far { BlendMode::Normal } else { self.mode })
                        },
                    );
                }
                Mark::Outline(outline) => {
                    Pen::new(canvas, mapping, opacity).outline(outline, layer.color.unwrap_or(GREY), nib)
                }
                Mark::Text(label) => Pen::new(canvas, mapping, opacity).lettering(label.lettering()),
            }
        }
        paint_behind(simd, canvas, &mut actors, f64::INFINITY);
    }
}

//! Object layers.

use std::sync::Arc;

use fearless_simd::Simd;
use tilewright::kurbo::Shape as _;
use tilewright::scene::{Figure, Outline};
use tilewright::{Affine, BlendMode, Color, ObjectLayer, Rect, Tile};

use crate::blend::Ink;
use crate::canvas::{Area, Canvas, Mapping};
use crate::sample::Sampler;
use crate::sprites::{Look, Shelf};
use crate::text::Lettering;
use crate::vector::{self, Pen};

/// Tiled's colour for shapes in a layer that has none.
const GREY: Color = Color::rgb(160, 160, 164);

/// The figures of a layer from back to front, kept until the layer is edited.
pub(crate) struct Figures {
    layer: ObjectLayer,
    look: Look,
    figures: Vec<Placed>,
}

struct Placed {
    bounds: Rect,
    opacity: f32,
    mark: Mark,
}

enum Mark {
    Tile(Tile, Affine),
    Outline(Box<Outline>),
    Text(Box<Lettering>),
}

impl Figures {
    pub(crate) fn of(layer: &ObjectLayer, look: Look, earlier: &[Arc<Self>]) -> Arc<Self> {
        let is_same = |figures: &&Arc<Self>| {
            figures.look.is(&look) && figures.layer.objects.shares(&layer.objects) && figures.layer == *layer
        };
        if let Some(figures) = earlier.iter().find(is_same) {
            return figures.clone();
        }
        let figures = look.layout.figures(layer).map(|(object, figure)| {
            let (bounds, mark) = match figure {
                Figure::Tile(tile, quad) => (quad.bounds(), Mark::Tile(tile, quad.transform)),
                Figure::Outline(outline) => (outline.line.bounding_box(), Mark::Outline(outline)),
                Figure::Text { text, size, transform } => {
                    let lettering = Lettering::new(text, size, transform);
                    (lettering.bounds(), Mark::Text(Box::new(lettering)))
                }
            };
            Placed { bounds, opacity: object.opacity as f32, mark }
        });
        Arc::new(Self { layer: layer.clone(), figures: figures.collect(), look })
    }
}

/// An object layer, ready to paint.
pub(crate) struct Objects {
    pub(crate) figures: Arc<Figures>,
    /// For each band, the figures that may touch it.
    bins: Vec<Vec<u32>>,
    mapping: Mapping,
    opacity: f64,
    mode: BlendMode,
}

impl Objects {
    /// `bands` are the areas of the canvases that it will be painted on, from the top down.
    pub(crate) fn new(figures: Arc<Figures>, opacity: f64, mode: BlendMode, mapping: Mapping, bands: &[Area]) -> Self {
        let mut bins = vec![Vec::new(); bands.len()];
        let bands: Vec<_> = bands.iter().map(|&band| mapping.to_world(band)).collect();
        let view = bands.iter().copied().reduce(|a, b| a.union(b)).unwrap_or_default();
        let pixel = mapping.scale.x.min(mapping.scale.y).recip();
        for (index, figure) in (0..).zip(&figures.figures) {
            let margin = pixel * if let Mark::Outline(_) = figure.mark { vector::OVERHANG } else { 1. };
            let bounds = figure.bounds.inflate(margin, margin);
            if bounds.overlaps(view) {
                let first = bands.partition_point(|band| band.y1 < bounds.y0);
                let touched = bands[first..].iter().take_while(|band| band.y0 <= bounds.y1);
                bins[first..].iter_mut().zip(touched).for_each(|(bin, _)| bin.push(index));
            }
        }
        Self { figures, bins, mapping, opacity, mode }
    }

    /// `pen_size` is the size of a screen pixel on this canvas.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        shelf: &mut Shelf,
        band: usize,
        style: Sampler,
        pen_size: f64,
    ) {
        let Figures { layer, look, figures } = &*self.figures;
        for figure in self.bins[band].iter().map(|&index| &figures[index as usize]) {
            let opacity = self.opacity * f64::from(figure.opacity);
            match &figure.mark {
                &Mark::Tile(tile, transform) => {
                    let sampler = Sampler { transform: self.mapping.after(transform), ..style };
                    shelf.draw(simd, canvas, look, tile, sampler, Ink::new(opacity, self.mode));
                }
                Mark::Outline(outline) => {
                    Pen::new(canvas, self.mapping, opacity).outline(outline, layer.color.unwrap_or(GREY), pen_size);
                }
                Mark::Text(lettering) => Pen::new(canvas, self.mapping, opacity).lettering(lettering),
            }
        }
    }
}

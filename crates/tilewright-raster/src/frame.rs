//! One view of one scene, cut into bands that can be painted in any order.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use tilewright::{BlendMode, Rect, ScreenPoint, View};

use crate::Pixel;
use crate::blend::Ink;
use crate::canvas::{Area, CLEAR, Canvas, Mapping};
use crate::far::Plane;
use crate::images::{Picture, paint_behind};
use crate::objects::Objects;
use crate::pages::Pages;
use crate::resample::average;
use crate::sample::Sampler;
use crate::sprites::Sprites;
use crate::tiles::Tiles;
use crate::vector::Nib;

/// Where a view is painted.
#[derive(Clone, Copy)]
pub(crate) struct Bands {
    pub(crate) view: View,
    /// When zoomed out, the level that is painted and then averaged down: the smallest with enough detail.
    pub(crate) level: Option<u32>,
    /// The height of every band but the last.
    pub(crate) rows: usize,
}

impl Bands {
    pub(crate) fn count(&self) -> usize {
        (self.view.size.height as usize).div_ceil(self.rows)
    }

    pub(crate) fn mapping(&self) -> Mapping {
        self.level.map_or(Mapping { origin: self.view.origin, scale: self.view.scale }, Mapping::of_level)
    }

    /// The part of the screen that a band is.
    pub(crate) fn on_screen(&self, band: usize) -> Area {
        let Range { start, end } = band * self.rows..((band + 1) * self.rows).min(self.view.size.height as usize);
        Area::new(0, start as i64, self.view.size.width as usize, end - start)
    }

    /// The area of the canvas that a band is painted on.
    pub(crate) fn painted(&self, band: usize) -> Area {
        if self.level.is_some() { Area::around(self.in_level(band)) } else { self.on_screen(band) }
    }

    /// The area of the canvases of all the bands.
    pub(crate) fn whole(&self) -> Area {
        self.painted(0).union(self.painted(self.count() - 1))
    }

    pub(crate) fn in_level(&self, band: usize) -> Rect {
        let Rect { x0, y0, x1, y1 } = self.on_screen(band).to_rect();
        let [from, to] = [(x0, y0), (x1, y1)].map(|(x, y)| self.view.to_world(ScreenPoint::new(x, y)));
        self.mapping().to_canvas(Rect::from_points(from, to))
    }
}

/// A layer, or a run of them, ready to paint.
pub(crate) enum Pass {
    Tiles(Tiles),
    /// Tile layers from afar, moved by whole pixels of the level for parallax.
    Far {
        source: Far,
        shift: (i64, i64),
        mode: BlendMode,
    },
    Objects(Objects),
    Pictures(Vec<Picture>),
}

pub(crate) enum Far {
    Painted(Plane),
    Kept(Pages),
}

pub(crate) struct Frame {
    pub(crate) bands: Bands,
    pub(crate) background: Pixel,
    pub(crate) passes: Vec<Pass>,
    /// How objects and pictures are sampled.
    pub(crate) style: Sampler,
    pub(crate) pen: Nib,
}

impl Frame {
    pub(crate) fn paint(&self, band: usize, pixels: &mut [Pixel], sprites: &Sprites) {
        let mut screen = Canvas { pixels, area: self.bands.on_screen(band) };
        if self.bands.level.is_some() {
            let (area, mut detailed) = (self.bands.painted(band), Vec::new());
            self.paint_passes(band, &mut Canvas::filled(&mut detailed, area, CLEAR), sprites);
            average(&detailed, area, self.bands.in_level(band), &mut screen);
        } else {
            self.paint_passes(band, &mut screen, sprites);
        }
    }

    fn paint_passes(&self, band: usize, canvas: &mut Canvas, sprites: &Sprites) {
        let (mapping, level) = (self.bands.mapping(), self.bands.level.unwrap_or(0));
        let painted = dispatch!(Level::new(), _simd => match self.passes.first() {
            Some(Pass::Tiles(tiles)) if tiles.paint_as_floor(canvas, &mut sprites.shelf(), mapping) => 1,
            _ => {
                canvas.pixels.fill(self.background);
                0
            }
        });
        for pass in &self.passes[painted..] {
            match pass {
                Pass::Tiles(tiles) => {
                    dispatch!(Level::new(), simd => tiles.paint(simd, canvas, &mut sprites.shelf(), mapping, self.style.filter));
                }
                Pass::Objects(objects) => {
                    dispatch!(Level::new(), simd => objects.paint(simd, canvas, &mut sprites.shelf(), band, self.style, self.pen));
                }
                Pass::Pictures(pictures) => {
                    dispatch!(Level::new(), simd => paint_behind(simd, canvas, &mut &pictures[..], f64::INFINITY));
                }
                &Pass::Far { ref source, shift: (x, y), mode } => {
                    let (wanted, ink) = (canvas.area.translate(-x, -y), Ink { mode, abuts: true, ..Ink::PLAIN });
                    dispatch!(Level::new(), simd => match source {
                        Far::Painted(plane) => {
                            if let Some(pixels) = plane.paint(level, wanted, sprites) {
                                ink.lay(simd, canvas.pixels, &pixels);
                            }
                        }
                        Far::Kept(pages) => {
                            for (page, area) in pages.within(level, wanted) {
                                page.blit(simd, canvas, area.left + x, area.top + y, ink);
                            }
                        }
                    });
                }
            }
        }
    }
}

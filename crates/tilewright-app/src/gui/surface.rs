//! A picture from the CPU renderer, shown pixel for pixel.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};
use tilewright::{Extent, Point, Scene, ScreenPoint, View};
use tilewright_raster::Renderer;

/// Where a picture lies in the window. The window counts in points, and the picture in the screen's true pixels.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) rect: Rect,
    pixels_per_point: f32,
}

impl Placement {
    pub(super) fn new(ui: &Ui, rect: Rect) -> Self {
        let pixels_per_point = ui.pixels_per_point();
        let largest = ui.input(|input| input.max_texture_side) as f32 / pixels_per_point;
        let rect =
            Rect::from_min_size(rect.min, rect.size().min(vec2(largest, largest))).round_to_pixels(pixels_per_point);
        Self { rect, pixels_per_point }
    }

    pub(super) fn size(self) -> Extent {
        let size = (self.rect.size() * self.pixels_per_point).round();
        Extent::new(size.x as u32, size.y as u32)
    }

    pub(super) fn to_picture(self, position: Pos2) -> ScreenPoint {
        let offset = (position - self.rect.min) * self.pixels_per_point;
        ScreenPoint::new(offset.x.into(), offset.y.into())
    }

    pub(super) fn to_window(self, view: &View, world: Point) -> Pos2 {
        let ScreenPoint { x, y } = view.to_screen(world);
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    pub(super) fn rect_in_window(self, view: &View, world: tilewright::Rect) -> Rect {
        Rect::from_min_max(self.to_window(view, world.origin()), self.to_window(view, Point::new(world.x1, world.y1)))
    }
}

#[derive(Default)]
pub(super) struct Surface {
    renderer: Renderer,
    /// With the view and the generation that it shows.
    texture: Option<(TextureHandle, View, u64)>,
}

impl Surface {
    /// Shows `view` of the scene, which is asked for and drawn only if the view or its `generation` is new.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        place: Placement,
        view: &View,
        generation: u64,
        scene: impl FnOnce() -> Scene,
    ) {
        if view.size.is_empty() {
            return;
        }
        if self.texture.as_ref().is_none_or(|(_, shown, of)| (shown, *of) != (view, generation)) {
            let mut pixels = vec![Color32::TRANSPARENT; view.size.area() as usize];
            self.renderer.draw(&scene(), view, bytemuck::cast_slice_mut(&mut pixels));
            let image = ColorImage::new([view.size.width as usize, view.size.height as usize], pixels);
            match &mut self.texture {
                Some((texture, shown, of)) => {
                    texture.set(image, TextureOptions::NEAREST);
                    (*shown, *of) = (*view, generation);
                }
                None => {
                    self.texture =
                        Some((ui.ctx().load_texture("map", image, TextureOptions::NEAREST), *view, generation))
                }
            }
        }
        if let Some((texture, ..)) = &self.texture {
            ui.painter().image(texture.id(), place.rect, Rect::from_min_max(Pos2::ZERO, pos2(1., 1.)), Color32::WHITE);
        }
    }
}

//! The collision of tiles: presets to paint onto the palette, and an editor for the shapes of one tile.

use eframe::egui::{
    Color32, Event, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder,
    Vec2, WidgetInfo, vec2,
};
use tilewright::kurbo::{self, BezPath, PathEl};
use tilewright::{Object, Point, Tile};
use tilewright_edit::{Editor, Preset, ShapeEditor, ShapeTool, outline_of};

use crate::gui::panels::Armed;
use crate::gui::theme::{self, MARK};
use crate::gui::thumbnails::Thumbnails;
use crate::gui::{form, icons};

const TOOLS: [(ShapeTool, icons::Icon, &str); 7] = [
    (ShapeTool::Select, icons::POINTER, "Move and reshape"),
    (ShapeTool::Rectangle, icons::RECTANGLE, "Draw a rectangle"),
    (ShapeTool::Ellipse, icons::ELLIPSE, "Draw an ellipse"),
    (ShapeTool::Capsule, icons::CAPSULE, "Draw a capsule"),
    (ShapeTool::Polygon, icons::POLYGON, "Draw a polygon: click each corner, and then the first"),
    (ShapeTool::Polyline, icons::POLYLINE, "Draw a line: click each corner, and the last twice"),
    (ShapeTool::Point, icons::POINT, "Mark a point"),
];

#[derive(Default)]
pub(super) struct Shapes {
    tools: ShapeEditor,
    tile: Option<Tile>,
    is_held: bool,
    pub(super) has_pointer: bool,
}

impl Shapes {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        tiles: &[Tile],
        armed: &mut Option<Armed>,
        thumbnails: &mut Thumbnails,
    ) {
        let tilesets = editor.map().tilesets.clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.;
            for (preset, name) in Preset::ALL {
                let is_on = *armed == Some(Armed::Preset(preset));
                if !preset_button(ui, preset, name, is_on).clicked() {
                    continue;
                } else if tiles.len() > 1 && !is_on {
                    editor.apply_preset(preset, tiles);
                } else {
                    *armed = (!is_on).then_some(Armed::Preset(preset));
                }
            }
        });
        let tile = match tiles {
            _ if armed.is_some() => {
                return theme::hint(
                    ui,
                    "Click or drag over tiles in the palette to give them this shape. Escape stops.",
                );
            }
            &[tile] => tile,
            [] => {
                return theme::hint(ui, "Pick a preset to paint it onto tiles, or choose one tile to draw its shapes.");
            }
            _ => {
                return theme::hint(
                    ui,
                    &format!(
                        "Pick a preset to give it to these {} tiles, or choose one tile to draw its shapes.",
                        tiles.len()
                    ),
                );
            }
        };
        let Some((tileset, size)) =
            tilesets.get(tile.tileset()).and_then(|tileset| Some((tileset, tileset.size_of(tile.id())?)))
        else {
            return;
        };
        if self.tile.replace(tile) != Some(tile) {
            self.tools.cancel();
        }
        let before =
            Vec::from_iter(tileset.tile(tile.id()).into_iter().flat_map(|info| info.collision_shapes()).cloned());
        let mut shapes = before.clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.;
            for (tool, icon, name) in TOOLS {
                if icons::tipped(ui, icon, 27., self.tools.tool == tool, name).clicked() {
                    self.tools.finish(&mut shapes);
                    self.tools.tool = tool;
                }
            }
            let bin = |ui: &mut Ui| icons::tipped(ui, icons::BIN, 27., false, "Delete the shape or corner (Delete)");
            if ui.add_enabled_ui(self.tools.selected().is_some(), bin).inner.clicked() {
                self.tools.delete(&mut shapes);
            }
        });

        let (room, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), (ui.clip_rect().height() - 96.).max(120.)),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Shape editor"));
        let size = vec2(size.width as f32, size.height as f32);
        let zoom = ((room.size() - Vec2::splat(28.)) / size).min_elem();
        let art = Rect::from_center_size(room.center(), size * zoom);
        ui.painter().rect_filled(room, 5, ui.visuals().extreme_bg_color);
        ui.painter().rect_filled(art, 0, ui.visuals().faint_bg_color);
        thumbnails.paint(ui, tileset.art(tile.id()), art);
        (self.tools.projection, self.tools.reach) = (tileset.shape_projection(tile.id()), f64::from(7. / zoom));
        self.listen(ui, &response, &mut shapes, |position| {
            Point::new(((position.x - art.min.x) / zoom).into(), ((position.y - art.min.y) / zoom).into())
        });
        let mut picture = ui.new_child(UiBuilder::new().max_rect(room));
        picture.shrink_clip_rect(room);
        self.draw(&picture, &shapes, response.hover_pos(), |point| {
            art.min + vec2(point.x as f32, point.y as f32) * zoom
        });
        if let Some(shape) = self.tools.selected().and_then(|index| shapes.get_mut(index)) {
            fields(ui, shape);
        }
        if shapes != before {
            editor.adjust_tiles("Collision", &[tile], |_, info| info.set_collision_shapes(shapes.clone()));
        }
    }

    fn listen(&mut self, ui: &Ui, response: &Response, shapes: &mut Vec<Object>, to_tile: impl Fn(Pos2) -> Point) {
        self.has_pointer = response.hovered();
        // Ctrl gives up whole pixels.
        self.tools.step = if ui.input(|input| input.modifiers.command) { 0.125 } else { 1. };
        let is_ours = |position| {
            response.interact_rect.contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if is_ours(pos) => {
                    self.tools.press(shapes, to_tile(pos));
                    self.is_held = true;
                }
                Event::PointerMoved(position) if self.is_held => self.tools.drag(shapes, to_tile(position)),
                Event::PointerButton { pressed: false, .. } if std::mem::take(&mut self.is_held) => {
                    self.tools.release(shapes)
                }
                Event::Key { key, pressed: true, .. } if self.has_pointer && !ui.ctx().text_edit_focused() => match key
                {
                    Key::Delete | Key::Backspace => self.tools.delete(shapes),
                    Key::Enter => self.tools.finish(shapes),
                    Key::Escape => self.tools.cancel(),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn draw(&self, ui: &Ui, shapes: &[Object], pointer: Option<Pos2>, to_window: impl Fn(Point) -> Pos2) {
        for (index, shape) in shapes.iter().enumerate() {
            let color = if self.tools.selected() == Some(index) { Color32::WHITE } else { MARK };
            draw_outline(ui, &outline_of(shape, self.tools.projection), &to_window, color);
        }
        let unfinished = Vec::from_iter(self.tools.unfinished().into_iter().map(&to_window));
        if !unfinished.is_empty() {
            ui.painter().line(unfinished.iter().copied().chain(pointer).collect(), Stroke::new(1.5, Color32::WHITE));
        }
        for handle in self.tools.handles(shapes).into_iter().map(&to_window).chain(unfinished) {
            ui.painter().rect(
                Rect::from_center_size(handle, Vec2::splat(7.)),
                1,
                Color32::WHITE,
                Stroke::new(1., Color32::BLACK),
                StrokeKind::Outside,
            );
        }
    }
}

fn fields(ui: &mut Ui, shape: &mut Object) {
    let (mut form, mut position, mut size) = (form::Form::new(ui), shape.position.to_vec2(), shape.size.to_vec2());
    form.vector("Position", &mut position, 0.25);
    if !shape.size.is_zero_area() {
        form.vector("Size", &mut size, 0.25);
    }
    (shape.position, shape.size) =
        (position.to_point(), if size.to_size().min_side() > 0. { size.to_size() } else { shape.size });
    form.number("Rotation", &mut shape.rotation, -360.0..=360.);
    form.text("Class", &mut shape.class);
}

pub(in crate::gui) fn draw_outline(ui: &Ui, outline: &BezPath, to_window: impl Fn(Point) -> Pos2, color: Color32) {
    let mut points = Vec::new();
    kurbo::flatten(outline, 0.02, |step| match step {
        PathEl::MoveTo(point) | PathEl::LineTo(point) => points.push(to_window(point)),
        _ => points.extend(points.first().copied()),
    });
    points.dedup();
    let turns = Vec::from_iter(points.windows(3).map(|three| (three[1] - three[0]).rot90().dot(three[2] - three[1])));
    let is_convex = turns.iter().all(|&turn| turn >= 0.) || turns.iter().all(|&turn| turn <= 0.);
    if is_convex && points.len() > 3 && points.first() == points.last() {
        ui.painter().add(Shape::convex_polygon(points[1..].into(), color.gamma_multiply(0.3), Stroke::NONE));
    }
    for stroke in [Stroke::new(3., Color32::from_black_alpha(200)), Stroke::new(1.3, color)] {
        ui.painter().extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
    }
}

fn preset_button(ui: &mut Ui, preset: Preset, name: &str, is_on: bool) -> Response {
    let response = icons::tipped(ui, if preset == Preset::Clear { icons::CROSS } else { &[] }, 25., is_on, name);
    let square = response.rect.shrink(5.);
    let corners = preset
        .corners(tilewright::Rect::new(0., 0., 1., 1.))
        .into_iter()
        .map(|corner| square.lerp_inside(vec2(corner.x as f32, corner.y as f32)));
    ui.painter().rect_stroke(
        square,
        0,
        Stroke::new(1., ui.visuals().weak_text_color().gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
    ui.painter().add(Shape::convex_polygon(
        corners.collect(),
        if preset == Preset::OneWay { Color32::LIGHT_GREEN } else { MARK },
        Stroke::NONE,
    ));
    response
}

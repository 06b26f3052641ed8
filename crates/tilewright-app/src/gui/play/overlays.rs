//! What can be laid over a map, in play and in the editor: its shapes and costs, the camera's frame and the trail.

use std::path::Path;

use eframe::egui::{Align2, Color32, FontId, Mesh, Pos2, Shape, Stroke, StrokeKind, Ui, vec2};
use tilewright::{Map, Point, View};
use tilewright_edit::Looks;
use tilewright_play::{Game, Jump, Meaning, Survey, Trail};

use super::hud::plate;
use crate::gui::surface::{Placement, add_convex};
use crate::gui::theme::{ACCENT, MARK};

/// With more cells in view, shapes and costs would be too small to read and slow to draw.
const MOST_CELLS: f64 = 24_000.;
/// The smallest cell, in points, that has room for its cost.
const LEGIBLE: f32 = 17.;
/// The latest jumps that are measured without being pointed at.
const MEASURED: usize = 3;
const DANGER: Color32 = Color32::from_rgb(0xff, 0x55, 0x55);
const GOOD: Color32 = Color32::from_rgb(0x5c, 0xe0, 0x8a);

#[derive(Default)]
pub(in crate::gui) struct Overlays(Survey);

#[derive(Clone, Copy)]
struct Pen<'a> {
    ui: &'a Ui,
    place: Placement,
    view: &'a View,
}

impl Overlays {
    /// `run` is the last game, if there was one, and its name for `map`.
    pub(in crate::gui) fn draw(
        &mut self,
        ui: &Ui,
        place: Placement,
        view: &View,
        map: &Map,
        looks: Looks,
        run: Option<(&Game, &Path)>,
    ) {
        let (pen, here) =
            (Pen { ui, place, view }, run.filter(|(game, path)| game.path() == *path).map(|(game, _)| game));
        let cells = map.all_layers().filter_map(|layer| layer.tiles()?.cell_size()).chain([map.cell_size]);
        let is_near = view.area().area() / cells.map(|cell| cell.area()).min().unwrap_or(0).max(1) as f64 <= MOST_CELLS;
        let mut notes =
            Vec::from_iter(((looks.shapes || looks.costs) && !is_near).then_some("Zoom in to see shapes and costs."));
        if looks.costs && is_near {
            pen.costs(&mut self.0, map);
        }
        if looks.shapes && is_near {
            pen.shapes(&mut self.0, map);
            here.and_then(Game::body).into_iter().for_each(|body| pen.frame(body, Stroke::new(1.5, Color32::WHITE)));
        }
        match here {
            Some(game) if looks.frame => {
                pen.frame(game.view().area(), Stroke::new(2., Color32::WHITE));
                game.dead_zone().into_iter().for_each(|zone| pen.frame(zone, Stroke::new(1., MARK)));
            }
            _ => notes.extend(looks.frame.then_some("Play this map to see the camera's frame.")),
        }
        run.and_then(|(game, path)| game.trail(path))
            .filter(|_| looks.trail)
            .into_iter()
            .for_each(|trail| pen.trail(trail, map));
        if !notes.is_empty() {
            plate(ui, place.rect.center_top() + vec2(0., 12.), Align2::CENTER_TOP, &notes.join(" "), 13.);
        }
    }

    /// Says that a game is paused, and shows its player if that is in this map.
    pub(in crate::gui) fn draw_pause(ui: &Ui, place: Placement, view: &View, (game, path): (&Game, &Path)) {
        plate(
            ui,
            place.rect.left_top() + vec2(12., 12.),
            Align2::LEFT_TOP,
            "The game is paused. Edit, and then resume.",
            13.,
        );
        if let Some(body) = game.body().filter(|_| game.path() == path) {
            Pen { ui, place, view }.frame(body, Stroke::new(2., ACCENT));
            plate(
                ui,
                place.rect_in_window(view, body).center_bottom() + vec2(0., 5.),
                Align2::CENTER_TOP,
                "Player",
                11.,
            );
        }
    }
}

impl Pen<'_> {
    fn at(self, point: Point) -> Pos2 {
        self.place.to_window(self.view, point)
    }

    fn frame(self, area: tilewright::Rect, stroke: Stroke) {
        let (rect, shadow) = (
            self.place.rect_in_window(self.view, area),
            Stroke::new(stroke.width + 2., Color32::from_black_alpha(130)),
        );
        [shadow, stroke]
            .into_iter()
            .for_each(|stroke| _ = self.ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Middle));
    }

    fn shapes(self, survey: &mut Survey, map: &Map) {
        let (mut fills, mut lines) = (Mesh::default(), Vec::new());
        for (meaning, corners) in survey.shapes(map, self.view.area()) {
            let color = match meaning {
                Meaning::Solid => MARK,
                Meaning::OneWay => ACCENT,
                Meaning::Ladder => GOOD,
                Meaning::Hazard => DANGER,
            };
            let corners = Vec::from_iter(corners.into_iter().map(|corner| self.at(corner)));
            add_convex(&mut fills, &corners, color.gamma_multiply(0.3));
            let stroke = Stroke::new(if corners.len() > 2 { 1. } else { 3. }, color);
            lines.extend(
                corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| Shape::line_segment([a, b], stroke)),
            );
        }
        self.ui.painter().extend([fills.into()].into_iter().chain(lines));
    }

    fn costs(self, survey: &mut Survey, map: &Map) {
        let (grid, mut fills) = (map.grid(), Mesh::default());
        let costs = survey.costs(map, grid.cells_in(self.view.area(), grid.unrolled()));
        for &(cell, cost) in &costs {
            let color = match cost {
                None => DANGER.gamma_multiply(0.35),
                Some(cost) if cost < 1. => GOOD.gamma_multiply(0.4),
                Some(cost) => ACCENT.gamma_multiply((1. - cost.recip()) as f32 * 0.7),
            };
            add_convex(&mut fills, &Vec::from_iter(grid.outline(cell).map(|corner| self.at(corner))), color);
        }
        self.ui.painter().add(fills);
        let size = self.place.rect_in_window(self.view, grid.cell_size().to_size().to_rect()).size().min_elem();
        for (cell, cost) in costs.into_iter().filter(|_| size >= LEGIBLE).filter_map(|(cell, cost)| Some((cell, cost?)))
        {
            let font = FontId::proportional((size * 0.4).clamp(11., 18.).round());
            for (shift, color) in [(1., Color32::BLACK), (0., Color32::WHITE)] {
                let at = self.at(grid.center(cell)) + vec2(shift, shift);
                self.ui.painter().text(at, Align2::CENTER_CENTER, (cost * 100.).round() / 100., font.clone(), color);
            }
        }
    }

    fn trail(self, trail: &Trail, map: &Map) {
        for line in trail.lines() {
            let mut points = Vec::from_iter(line.into_iter().map(|point| self.at(point)));
            points.dedup_by(|next, kept| next.distance(*kept) < 2.);
            for stroke in
                [Stroke::new(4., Color32::from_black_alpha(110)), Stroke::new(2., Color32::from_rgb(0xff, 0x6c, 0xd0))]
            {
                self.ui.painter().extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
            }
        }
        let (jumps, pointer) = (Vec::from_iter(trail.jumps()), self.ui.ctx().pointer_hover_pos());
        let is_pointed_at = |jump: &&Jump| pointer.is_some_and(|pointer| pointer.distance(self.at(jump.top)) < 24.);
        let pointed = jumps.iter().rfind(is_pointed_at);
        jumps.iter().for_each(|jump| {
            _ = self.ui.painter().circle(self.at(jump.top), 3., Color32::WHITE, Stroke::new(1., Color32::BLACK))
        });
        for &Jump { from, top, to } in
            jumps.iter().rev().take(if pointed.is_some() { 0 } else { MEASURED }).chain(pointed)
        {
            let cell = map.cell_size.to_size();
            let text =
                format!("{:.1} across, {:.1} up", (to.x - from.x).abs() / cell.width, (from.y - top.y) / cell.height);
            plate(self.ui, self.at(top) - vec2(0., 6.), Align2::CENTER_BOTTOM, &text, 11.);
        }
    }
}

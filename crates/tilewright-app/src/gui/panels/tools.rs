//! The strip of tools, and the bar of the options of the one in hand.

use eframe::egui::{Align, Button, Layout, Ui, vec2};
use tilewright::Turn;
use tilewright_edit::{Action, Edge, Figure, Options, Order, ShapeTool, Switch, Tool, Workspace};

use super::menus;
use crate::gui::keyboard::key_of;
use crate::gui::window::{Desk, Want};
use crate::gui::{form, icons};

pub(in crate::gui) fn strip(ui: &mut Ui, workspace: &Workspace, desk: &mut Desk) {
    use Action::Use;
    let for_tiles: [&[_]; 3] = [
        &[
            (Use(Tool::Stamp), icons::BRUSH),
            (Action::TakeTerrain, icons::TERRAIN),
            (Use(Tool::Bucket), icons::BUCKET),
            (Use(Tool::Shape), icons::SHAPE),
            (Use(Tool::Eraser), icons::ERASER),
            (Use(Tool::Replace), icons::REPLACE),
        ],
        &[
            (Use(Tool::Select), icons::SELECT),
            (Use(Tool::Wand), icons::WAND),
            (Use(Tool::SameTile), icons::SAME_TILE),
            (Use(Tool::Offset), icons::MOVE),
        ],
        &[(Use(Tool::Objects), icons::POINTER)],
    ];
    let for_objects: [&[_]; 3] = [
        &[(Use(Tool::Objects), icons::POINTER), (Use(Tool::Corners), icons::CORNERS), (Use(Tool::Place), icons::PAWN)],
        &[
            (Use(Tool::Draw(ShapeTool::Rectangle)), icons::RECTANGLE),
            (Use(Tool::Draw(ShapeTool::Ellipse)), icons::ELLIPSE),
            (Use(Tool::Draw(ShapeTool::Capsule)), icons::CAPSULE),
            (Use(Tool::Draw(ShapeTool::Point)), icons::POINT),
            (Use(Tool::Draw(ShapeTool::Polygon)), icons::POLYGON),
            (Use(Tool::Draw(ShapeTool::Polyline)), icons::POLYLINE),
            (Use(Tool::Text), icons::TEXT),
        ],
        &[(Use(Tool::Stamp), icons::BRUSH)],
    ];
    let for_both: [&[_]; 2] = [
        &[(Action::Undo, icons::UNDO), (Action::Redo, icons::REDO)],
        &[(Action::Toggle(Switch::Grid), icons::GRID), (Action::Fit, icons::FIT)],
    ];
    let groups = if workspace.options().tool.is_for_objects() { for_objects } else { for_tiles };
    ui.spacing_mut().item_spacing.y = 2.;
    for (index, group) in groups.into_iter().chain(for_both).enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|&(action, icon)| menus::icon(ui, action, icon, 32., workspace.editor(), desk));
    }
}

pub(in crate::gui) fn options(ui: &mut Ui, workspace: &mut Workspace, desk: &mut Desk) {
    let before = workspace.options();
    let mut options = before;
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.;
        ui.strong(Action::Use(options.tool).command().label);
        ui.separator();
        own_options(ui, &mut options, desk);
        let ground = workspace
            .editor()
            .and_then(|editor| editor.terrain()?.set().colors.get(usize::from(editor.ground()?.color) - 1));
        let paints = options.tool.uses_stamp() && options.tool != Tool::Replace;
        if let Some(ground) = ground.filter(|_| paints || options.tool == Tool::Eraser) {
            ui.label(format!("Terrain: {}", ground.name));
            return;
        }
        if paints || options.tool == Tool::Objects {
            let turns = [
                (Turn::FlipX, icons::FLIP_X),
                (Turn::FlipY, icons::FLIP_Y),
                (Turn::Anticlockwise, icons::TURN_LEFT),
                (Turn::Clockwise, icons::TURN_RIGHT),
            ];
            turns
                .into_iter()
                .for_each(|(turn, icon)| menus::icon(ui, Action::Turn(turn), icon, 26., workspace.editor(), desk));
        }
        if options.tool == Tool::Objects {
            ui.separator();
            let edges =
                [Edge::Left, Edge::Center, Edge::Right, Edge::Top, Edge::Middle, Edge::Bottom].map(Action::Align);
            let orders = [Order::Front, Order::Forward, Order::Backward, Order::Back].map(Action::Reorder);
            for (title, actions) in [("Align", &edges[..]), ("Order", &orders)] {
                ui.menu_button(title, |ui| {
                    actions.iter().for_each(|&action| menus::item(ui, action, workspace.editor(), desk))
                });
            }
        } else if paints {
            menus::icon(ui, Action::Toggle(Switch::Random), icons::DICE, 26., workspace.editor(), desk);
            ui.separator();
            stored_stamps(ui, workspace, desk);
        }
    });
    if let Some(editor) = workspace.editor_mut().filter(|_| options != before) {
        editor.set_options(options);
    }
}

fn own_options(ui: &mut Ui, options: &mut Options, desk: &Desk) {
    let tool = options.tool;
    if tool == Tool::Shape {
        for (figure, icon, name) in [
            (Figure::Line, icons::LINE, "Line"),
            (Figure::Rectangle, icons::RECTANGLE, "Rectangle"),
            (Figure::Ellipse, icons::ELLIPSE, "Ellipse"),
        ] {
            if icons::tipped(ui, icon, 26., options.figure == figure, name).clicked() {
                options.figure = figure;
            }
        }
        if options.figure != Figure::Line {
            form::tick(ui, &mut options.filled, "Filled");
        }
    }
    if matches!(tool, Tool::Stamp | Tool::Eraser)
        || (tool == Tool::Shape && (options.figure == Figure::Line || !options.filled))
    {
        let keys =
            [Action::SmallerBrush, Action::LargerBrush].map(|action| key_of(ui, &desk.keys, action)).join(" and ");
        let label = ui.weak("Size");
        let field =
            form::number(&mut options.size, 1..=Options::LARGEST_BRUSH).speed(0.1).min_size(vec2(34., form::ROW));
        ui.add(field)
            .labelled_by(label.id)
            .on_hover_text(format!("For one tile, random tiles and the eraser ({keys})"));
    }
    let key = key_of(ui, &desk.keys, Action::Toggle(Switch::AllLayers));
    match tool {
        Tool::Eraser => _ = form::tick(ui, &mut options.erases_all_layers, "All layers"),
        Tool::Stamp => {
            _ = form::tick(ui, &mut options.all_layers, "Capture all layers")
                .on_hover_text(format!("With the right button ({key})"))
        }
        Tool::Replace => _ = ui.weak("Click a tile to change it everywhere to the one in hand."),
        Tool::Offset => _ = ui.weak("Drag to move the whole layer by pixels."),
        _ if tool.selects() => {
            _ = form::tick(ui, &mut options.all_layers, "All layers")
                .on_hover_text(format!("With their objects ({key})"))
        }
        _ => {}
    }
    if matches!(tool, Tool::Stamp | Tool::Shape) {
        ui.separator();
    }
}

/// A button for each that is stored, and one that stores the stamp under the next digit.
fn stored_stamps(ui: &mut Ui, workspace: &Workspace, desk: &mut Desk) {
    let (stored, free): (Vec<_>, Vec<_>) = (1..=9).partition(|&slot| workspace.has_stamp(slot));
    ui.spacing_mut().item_spacing.x = 2.;
    for slot in stored {
        let [recall, store] = [Action::Recall(slot), Action::Store(slot)].map(|action| key_of(ui, &desk.keys, action));
        let button = Button::new(slot.to_string()).min_size(vec2(22., 22.));
        if ui.add(button).on_hover_text(format!("Recall this stamp ({recall}). {store} stores another here.")).clicked()
        {
            desk.wants.push(Want::Act(Action::Recall(slot)));
        }
    }
    free.first()
        .into_iter()
        .for_each(|&slot| menus::icon(ui, Action::Store(slot), icons::PLUS, 24., workspace.editor(), desk));
}

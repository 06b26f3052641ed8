//! The menus, the tool strip and the keys: three ways to the table of actions.

use eframe::egui::{self, Button, Key, KeyboardShortcut, MenuBar, Modifiers, RichText, Ui};
use tilewright_edit::{Action, Command, Editor, Input, Menu, Shortcut, Tool};

use super::icons;

pub(super) fn bar(ui: &mut Ui, editor: &Editor, inputs: &mut Vec<Input>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(8., 5.);
        for menu in [Menu::File, Menu::Edit, Menu::View, Menu::Layer] {
            ui.menu_button(format!("{menu:?}"), |ui| {
                ui.spacing_mut().button_padding = egui::vec2(8., 4.);
                ui.set_min_width(220.);
                for command in Command::ALL.iter().filter(|command| command.menu == Some(menu)) {
                    let item = Button::new(label(command.action, editor))
                        .shortcut_text(keys(ui, command))
                        .selected(is_on(command.action, editor));
                    if ui.add_enabled(is_possible(command.action, editor), item).clicked() {
                        inputs.push(Input::Act(command.action));
                    }
                }
            });
        }
        ui.separator();
        let path = editor.document().path().map_or("Not saved yet".into(), |path| path.display().to_string());
        let name =
            RichText::new(super::dialogs::name_of(editor.document().path())).color(ui.visuals().selection.stroke.color);
        ui.add(egui::Label::new(name).truncate()).on_hover_text(path);
        if editor.document().is_modified() {
            ui.weak("unsaved");
        }
    });
}

pub(super) fn tool_strip(ui: &mut Ui, editor: &Editor, inputs: &mut Vec<Input>) {
    let groups = [
        [(Action::Use(Tool::Brush), icons::BRUSH), (Action::Use(Tool::Eraser), icons::ERASER)],
        [(Action::Undo, icons::UNDO), (Action::Redo, icons::REDO)],
        [(Action::ToggleGrid, icons::GRID), (Action::Fit, icons::FIT)],
    ];
    ui.spacing_mut().item_spacing.y = 4.;
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for (action, icon) in group {
            let tip = format!("{} ({})", label(action, editor), keys(ui, action.command()));
            let add = |ui: &mut Ui| icons::button(ui, icon, 32., is_on(action, editor), action.command().label);
            if ui.add_enabled_ui(is_possible(action, editor), add).inner.on_hover_text(tip).clicked() {
                inputs.push(Input::Act(action));
            }
        }
    }
}

/// The action that a key is bound to.
pub(super) fn bound_to(key: Key, held: Modifiers) -> Option<Action> {
    let bindings =
        Command::ALL.iter().flat_map(|command| command.shortcuts.iter().map(|shortcut| (command.action, shortcut)));
    // Some keyboards need Shift to type a sign, so it may be held unasked unless that means something else.
    let fits = |shortcut: &Shortcut| {
        to_egui(shortcut).is_some_and(|bound| bound.logical_key == key && held.matches_logically(bound.modifiers))
    };
    bindings.filter(|(_, shortcut)| fits(shortcut)).max_by_key(|(_, shortcut)| shortcut.shift).map(|(action, _)| action)
}

pub(super) fn to_egui(shortcut: &Shortcut) -> Option<KeyboardShortcut> {
    let modifiers = Modifiers { command: shortcut.command, shift: shortcut.shift, ..Modifiers::NONE };
    Some(KeyboardShortcut::new(modifiers, Key::from_name(shortcut.key)?))
}

/// Its first shortcut, as this system writes it.
pub(super) fn keys(ui: &Ui, command: &Command) -> String {
    let text = command.shortcuts.first().map(Shortcut::to_string).unwrap_or_default();
    if ui.ctx().os().is_mac() { text.replace("Ctrl", "Cmd") } else { text }
}

fn label(action: Action, editor: &Editor) -> String {
    let step = match action {
        Action::Undo => editor.document().undo_label(),
        Action::Redo => editor.document().redo_label(),
        _ => None,
    };
    step.map_or(action.command().label.into(), |step| format!("{} {step}", action.command().label))
}

fn is_on(action: Action, editor: &Editor) -> bool {
    action == Action::Use(editor.tool()) || (action == Action::ToggleGrid && editor.shows_grid())
}

fn is_possible(action: Action, editor: &Editor) -> bool {
    match action {
        Action::Undo => editor.document().undo_label().is_some(),
        Action::Redo => editor.document().redo_label().is_some(),
        _ => true,
    }
}

//! The menus and the tabs, and buttons for any action of the table.

use eframe::egui::{
    Align, Button, Layout, MenuBar, PointerButton, RichText, ScrollArea, Ui, scroll_area::ScrollBarVisibility, vec2,
};
use tilewright_edit::{Action, Editor, MENUS, Menu, Workspace};

use crate::gui::icons::{self, Icon};
use crate::gui::keyboard::key_of;
use crate::gui::play::play_button;
use crate::gui::theme;
use crate::gui::window::{Desk, Want};

pub(in crate::gui) fn bar(ui: &mut Ui, workspace: &mut Workspace, is_paused: bool, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) = (vec2(8., 5.), 2.);
        for menu in MENUS.iter().filter(|menu| !menu.title.is_empty()) {
            ui.menu_button(menu.title, |ui| {
                items(ui, menu, workspace.editor(), desk);
                if menu.title == "File" && !workspace.session.recent.is_empty() {
                    ui.separator();
                    ui.menu_button("Recent files", |ui| recent_files(ui, workspace, desk));
                }
            });
        }
        ui.separator();
        let strip = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            workspace.editor_mut().into_iter().for_each(|editor| play_button(ui, editor, is_paused, desk));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| strip.show(ui, |ui| tabs(ui, workspace)));
        });
    });
}

pub(super) fn items(ui: &mut Ui, menu: &Menu, editor: Option<&Editor>, desk: &mut Desk) {
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.y) = (vec2(8., 4.), 1.);
    ui.set_min_width(250.);
    for (index, group) in menu.groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| item(ui, command.action, editor, desk));
    }
}

pub(in crate::gui) fn item(ui: &mut Ui, action: Action, editor: Option<&Editor>, desk: &mut Desk) {
    let button = Button::new(label(action, editor))
        .shortcut_text(key_of(ui, &desk.keys, action))
        .selected(is_on(action, editor));
    if ui.add_enabled(is_possible(action, editor), button).clicked() {
        desk.wants.push(Want::Act(action));
    }
}

/// Its tooltip has the action's name and key.
pub(super) fn icon(ui: &mut Ui, action: Action, icon: Icon, side: f32, editor: Option<&Editor>, desk: &mut Desk) {
    let tip = match key_of(ui, &desk.keys, action) {
        key if key.is_empty() => label(action, editor),
        key => format!("{} ({key})", label(action, editor)),
    };
    let add = |ui: &mut Ui| icons::button(ui, icon, side, is_on(action, editor), action.command().label);
    if ui.add_enabled_ui(is_possible(action, editor), add).inner.on_hover_text(tip).clicked() {
        desk.wants.push(Want::Act(action));
    }
}

pub(super) fn recent_files(ui: &mut Ui, workspace: &Workspace, desk: &mut Desk) {
    ui.set_width(ui.available_width().clamp(300., 420.));
    ui.spacing_mut().item_spacing.y = 1.;
    for path in &workspace.session.recent {
        let [name, folder] = [Some(path.as_path()), path.parent()]
            .map(|path| path.and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy());
        if theme::item(ui, false, name, &folder).on_hover_text(path.display().to_string()).clicked() {
            desk.wants.push(Want::Take(vec![path.clone()]));
        }
    }
}

fn tabs(ui: &mut Ui, workspace: &mut Workspace) {
    let current = workspace.tab().map(|tab| tab.id);
    // A narrower window may have hidden it.
    let state = (current, ui.ctx().content_rect().width() as u32);
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), state)) != state;
    let (mut chosen, mut closed) = (None, None);
    for (index, tab) in workspace.tabs().iter().enumerate() {
        let (document, is_current) = (tab.editor.document(), Some(tab.id) == current);
        let title = document.name() + if document.is_modified() { " •" } else { "" };
        let path = document.path().map_or("Not saved yet".into(), |path| path.display().to_string());
        let response = ui.selectable_label(is_current, title).on_hover_text(path);
        if is_current && is_new {
            // With its button to close it.
            ui.scroll_to_rect(response.rect.expand2(vec2(30., 0.)), None);
        }
        let is_closed =
            is_current && icons::tipped(ui, icons::CROSS, 20., false, &format!("Close {}", document.name())).clicked();
        chosen = chosen.or(response.clicked().then_some(index));
        closed = closed.or((is_closed || response.clicked_by(PointerButton::Middle)).then_some(index));
    }
    if let Some(name) = workspace.opening() {
        ui.spinner();
        ui.label(RichText::new(format!("Opening {name}…")).weak());
    }
    chosen.into_iter().for_each(|index| workspace.switch_to(index));
    closed.into_iter().for_each(|index| workspace.close(index));
}

fn label(action: Action, editor: Option<&Editor>) -> String {
    let step = editor.map(|editor| editor.document().history()).and_then(|history| match action {
        Action::Undo => history.undo_label(),
        Action::Redo => history.redo_label(),
        _ => None,
    });
    step.map_or(action.command().label.into(), |step| format!("{} {}", action.command().label, step.to_lowercase()))
}

fn is_on(action: Action, editor: Option<&Editor>) -> bool {
    editor.map(Editor::options).is_some_and(|mut options| match action {
        Action::Use(tool) => tool == options.tool,
        Action::Toggle(switch) => *options.switch(switch),
        Action::TakeTerrain => editor.and_then(Editor::ground).is_some(),
        _ => false,
    })
}

pub(in crate::gui) fn is_possible(action: Action, editor: Option<&Editor>) -> bool {
    use Action::*;
    match (action, editor.map(|editor| editor.document().history())) {
        (Undo, Some(history)) => history.undo_label().is_some(),
        (Redo, Some(history)) => history.redo_label().is_some(),
        (_, Some(_)) => true,
        (_, None) => matches!(
            action,
            New | Open | OpenProject | FindFile | Quit | ShowFiles | SwitchTheme | FindCommand | EditKeys | AddTileset
        ),
    }
}

//! A widget for each type of property.

use std::path::PathBuf;

use eframe::egui::{Button, Label, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextWrapMode, Ui};
use tilewright::{Color, Definition, EnumDefinition, ObjectId, Project, Properties, Value};

use crate::gui::dialogs::Purpose;
use crate::gui::window::{Desk, Want};
use crate::gui::{form, icons};

pub(super) fn widget(ui: &mut Ui, value: &mut Value, desk: &mut Desk) -> Response {
    match value {
        Value::String(text) => ui.add(form::lines(text)),
        // Tiled's are of 32 bits.
        Value::Int(number) => ui.add(form::number(number, i32::MIN.into()..=i32::MAX.into())),
        Value::Float(number) => ui.add(form::number(number, -1e15..=1e15).speed(0.05)),
        Value::Bool(truth) => form::tick(ui, truth, ""),
        Value::Color(color) => form::color(ui, color),
        Value::Object(id) => {
            let field = ui.add(form::number(&mut id.0, 0..=i32::MAX as u32).prefix("#"));
            let button = icons::tipped(ui, icons::POINTER, 22., false, "Click the object on the map");
            desk.wants.extend(button.clicked().then_some(Want::Object(button.id)));
            field | answered(ui, button, id)
        }
        Value::Enum { name, value } => match desk.catalogue.types.choices(name) {
            Some(choices) => choose(ui, choices, value),
            None => widget(ui, value, desk),
        },
        Value::File(path) => {
            let name = path.file_name().map_or("Choose…".into(), |name| name.to_string_lossy());
            let button = ui.add(Button::new(name).truncate()).on_hover_text(path.display().to_string());
            desk.wants.extend(button.clicked().then_some(Want::Pick(Purpose::Field(button.id))));
            answered(ui, button, path)
        }
        Value::Class { name, .. } => ui.add(Label::new(RichText::new(name.as_str()).weak()).truncate()),
        Value::List(items) => {
            let mut button = ui.button("Add an item");
            if let Some(item) = type_menu(&button, &desk.catalogue.types) {
                items.push(item);
                button.mark_changed();
            }
            button
        }
        Value::Unreadable { text, .. } => ui.colored_label(ui.visuals().warn_fg_color, text.as_str()),
    }
}

/// Takes what the window has left for a button that asked for it.
fn answered<T: Clone + Default + Send + Sync + 'static>(ui: &Ui, mut button: Response, value: &mut T) -> Response {
    if let Some(answer) = ui.data_mut(|data| data.remove_temp(button.id)) {
        *value = answer;
        button.mark_changed();
    }
    button
}

fn choose(ui: &mut Ui, choices: &EnumDefinition, stored: &mut Value) -> Response {
    let mut chosen = choices.chosen(stored);
    let mut button = ui.add(Button::new(if chosen.is_empty() { "None".into() } else { chosen.join(", ") }).truncate());
    let entry = |ui: &mut Ui, name: &String| match chosen.contains(name) {
        mut is_on if choices.flags => form::tick(ui, &mut is_on, name).changed(),
        is_on => ui.selectable_label(is_on, name).clicked(),
    };
    let closing =
        if choices.flags { PopupCloseBehavior::CloseOnClickOutside } else { PopupCloseBehavior::CloseOnClick };
    let list = |ui: &mut Ui| {
        ScrollArea::vertical().show(ui, |ui| choices.values.iter().filter(|name| entry(ui, name)).last()).inner
    };
    if let Some(name) = Popup::menu(&button).close_behavior(closing).show(list).and_then(|list| list.inner) {
        let is_unticked = choices.flags && chosen.contains(name);
        chosen.retain(|other| choices.flags && other != name);
        chosen.extend((!is_unticked).then(|| name.clone()));
        *stored = choices.stored(&chosen);
        button.mark_changed();
    }
    button
}

/// A blank value of the type that is chosen from a menu under `button`.
pub(super) fn type_menu(button: &Response, project: &Project) -> Option<Value> {
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        let plain = [
            false.into(),
            0.into(),
            0.0.into(),
            "".into(),
            Color::WHITE.into(),
            PathBuf::new().into(),
            ObjectId(0).into(),
            Value::List(Vec::new()),
        ];
        let custom = project.types.iter().filter_map(|custom| match (&custom.definition, custom.name.clone()) {
            (Definition::Enum(choices), name) => {
                let first = &choices.values[..choices.values.len().min(usize::from(!choices.flags))];
                Some(Value::Enum { name, value: choices.stored(first).into() })
            }
            (Definition::Class(class), name) => {
                class.is_for("property").then(|| Value::Class { name, members: Properties::new() })
            }
        });
        let is_clicked = |blank: &Value| {
            ui.button(Some(blank.custom_type()).filter(|name| !name.is_empty()).unwrap_or(blank.type_name())).clicked()
        };
        plain.into_iter().chain(custom).filter(is_clicked).last()
    };
    Popup::menu(button).show(|ui| ScrollArea::vertical().show(ui, list).inner)?.inner
}

/// A class's name to type, and a menu of the project's classes for `usage`.
pub(super) fn class_field(ui: &mut Ui, class: &mut String, hint: &str, usage: &str, project: &Project) -> Response {
    let mut field = ui.add(form::line(class).hint_text(hint).desired_width(ui.available_width() - 56.));
    let fitting = project
        .types
        .iter()
        .filter(|custom| matches!(&custom.definition, Definition::Class(class) if class.is_for(usage)));
    if fitting.clone().next().is_some() {
        let list = |ui: &mut Ui| {
            ScrollArea::vertical()
                .show(ui, |ui| fitting.filter(|custom| ui.button(&custom.name).clicked()).last())
                .inner
        };
        if let Some(custom) = Popup::menu(&icons::tipped(ui, icons::DOWN, 20., false, "Choose a class"))
            .show(list)
            .and_then(|list| list.inner)
        {
            class.clone_from(&custom.name);
            field.mark_changed();
        }
    }
    field
}

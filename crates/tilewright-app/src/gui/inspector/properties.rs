//! The custom properties of one thing or of many, with a widget for each type.

use std::path::PathBuf;

use eframe::egui::{
    Align, Button, Key, KeyboardShortcut, Layout, Modifiers, Popup, PopupCloseBehavior, Response, Role, TextEdit, Ui,
    WidgetInfo, vec2,
};
use tilewright::{Color, ObjectId, Properties, Value};

use crate::gui::dialogs::Purpose;
use crate::gui::window::{Desk, Want};
use crate::gui::{form, icons, theme};

pub(super) enum Change {
    Set(String, Value),
    /// Only where there is none of that name.
    Add(String, Value),
    Rename(String, String),
    Remove(String),
}

impl Change {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Set(..) => "Set property",
            Self::Add(..) => "Add property",
            Self::Rename(..) => "Rename property",
            Self::Remove(_) => "Remove property",
        }
    }

    pub(super) fn apply(&self, properties: &mut Properties) {
        match self {
            Self::Add(name, _) | Self::Rename(_, name) if properties.get(name).is_some() => {}
            Self::Set(name, value) | Self::Add(name, value) => properties.set(name, value.clone()),
            Self::Rename(old, new) => properties.remove(old).into_iter().for_each(|value| properties.set(new, value)),
            Self::Remove(name) => _ = properties.remove(name),
        }
    }
}

/// For one owner. Returns the name of the change, if there was one.
pub(super) fn edit(ui: &mut Ui, properties: &mut Properties, desk: &mut Desk) -> Option<&'static str> {
    show(ui, &[properties], desk).inspect(|change| change.apply(properties)).map(|change| change.label())
}

/// Every property that any of `owners` has. Setting one sets it for all.
pub(super) fn show(ui: &mut Ui, owners: &[&Properties], desk: &mut Desk) -> Option<Change> {
    ui.add_space(4.);
    theme::heading(ui, "Properties");
    let mut all = Properties::new();
    owners
        .iter()
        .flat_map(|owner| owner.iter())
        .for_each(|(name, value)| _ = all.get(name).is_none().then(|| all.set(name, value.clone())));
    let mut change = None;
    for (name, value) in all.iter() {
        let is_mixed = owners.iter().any(|owner| owner.get(name) != Some(value));
        change = ui.push_id(name, |ui| row(ui, name, value, is_mixed, desk)).inner.or(change);
    }
    adder(ui).or(change)
}

fn row(ui: &mut Ui, name: &str, value: &Value, is_mixed: bool, desk: &mut Desk) -> Option<Change> {
    let (mut edited, mut change) = (value.clone(), None);
    let (title, field) = form::labelled(ui, name, |ui| {
        let end = |ui: &mut Ui| {
            if icons::tipped(ui, icons::CROSS, 20., false, &format!("Remove {name}")).clicked() {
                change = Some(Change::Remove(name.into()));
            }
            if is_mixed {
                ui.weak("mixed");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| widget(ui, &mut edited, desk)).inner
        };
        ui.with_layout(Layout::right_to_left(Align::Center), end).inner
    });
    let title = title.on_hover_text(format!("{name}: {} {}\nClick to rename.", value.type_name(), value.custom_type()));
    let id = title.id.with("name");
    if title.clicked() {
        ui.data_mut(|data| data.insert_temp(id, name.to_owned()));
    }
    Popup::menu(&title).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(180.).show(|ui| {
        let mut new: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        ui.add(form::line(&mut new)).request_focus();
        if ui.input(|input| input.key_pressed(Key::Enter)) && !new.is_empty() {
            change = Some(Change::Rename(name.into(), new.clone()));
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(id, new));
    });
    let has_changed = inner_rows(ui, &mut edited, desk) | field.changed();
    change.or(has_changed.then(|| Change::Set(name.into(), edited)))
}

/// The members of a class or the items of a list, under its own row.
fn inner_rows(ui: &mut Ui, value: &mut Value, desk: &mut Desk) -> bool {
    let inner = match &*value {
        Value::Class { members, .. } => {
            Vec::from_iter(members.iter().map(|(name, member)| (name.to_owned(), member.clone())))
        }
        Value::List(items) => {
            Vec::from_iter(items.iter().enumerate().map(|(index, item)| ((index + 1).to_string(), item.clone())))
        }
        _ => return false,
    };
    let mut rows = |ui: &mut Ui| {
        let changes = inner.iter().enumerate().filter_map(|(index, (name, item))| {
            Some((index, ui.push_id(index, |ui| row(ui, name, item, false, desk)).inner?))
        });
        changes.last()
    };
    match (ui.indent("inner", |ui| rows(ui)).inner, value) {
        (Some((_, change)), Value::Class { members, .. }) => change.apply(members),
        (Some((index, Change::Set(_, item))), Value::List(items)) => items[index] = item,
        (Some((index, Change::Remove(_))), Value::List(items)) => _ = items.remove(index),
        _ => return false,
    }
    true
}

fn widget(ui: &mut Ui, value: &mut Value, desk: &mut Desk) -> Response {
    match value {
        Value::String(text) => {
            let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
            ui.add(
                TextEdit::multiline(text)
                    .desired_rows(1)
                    .desired_width(f32::INFINITY)
                    .margin(vec2(6., 3.))
                    .return_key(new_line),
            )
        }
        // Tiled's are of 32 bits.
        Value::Int(number) => ui.add(form::number(number, i32::MIN.into()..=i32::MAX.into())),
        Value::Float(number) => ui.add(form::number(number, -1e15..=1e15).speed(0.05)),
        Value::Bool(truth) => form::tick(ui, truth, ""),
        Value::Color(color) => form::color(ui, color),
        Value::Object(id) => ui.add(form::number(&mut id.0, 0..=i32::MAX as u32).prefix("object ")),
        Value::Enum { value, .. } => widget(ui, value, desk),
        Value::File(path) => {
            let name = path.file_name().map_or("Choose…".into(), |name| name.to_string_lossy());
            let mut button = ui.add(Button::new(name).truncate()).on_hover_text(path.display().to_string());
            desk.wants.extend(button.clicked().then_some(Want::Pick(Purpose::Field(button.id))));
            if let Some(picked) = ui.data_mut(|data| data.remove_temp::<PathBuf>(button.id)) {
                *path = picked;
                button.mark_changed();
            }
            button
        }
        Value::Class { name, .. } => ui.weak(name.as_str()),
        Value::List(items) => {
            let mut button = ui.button("Add an item");
            if let Some(item) = type_menu(&button) {
                items.push(item);
                button.mark_changed();
            }
            button
        }
        Value::Unreadable { text, .. } => ui.colored_label(ui.visuals().warn_fg_color, text.as_str()),
    }
}

/// A name, and then a type to make it of.
fn adder(ui: &mut Ui) -> Option<Change> {
    let id = ui.scope_id().with("new property");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let line = |ui: &mut Ui| {
        let button = ui.add_enabled(!name.trim().is_empty(), Button::new("Add as…"));
        let field = ui.add(form::line(&mut name).hint_text("New property"));
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "New property"));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !name.trim().is_empty() {
            Popup::open_id(ui.ctx(), Popup::default_response_id(&button));
        }
        type_menu(&button)
    };
    let value = ui
        .allocate_ui_with_layout(vec2(ui.available_width(), form::ROW), Layout::right_to_left(Align::Center), line)
        .inner;
    let change = value.map(|value| Change::Add(std::mem::take(&mut name).trim().into(), value));
    ui.data_mut(|data| data.insert_temp(id, name));
    change
}

fn type_menu(button: &Response) -> Option<Value> {
    let blanks = [
        false.into(),
        0.into(),
        0.0.into(),
        "".into(),
        Color::WHITE.into(),
        PathBuf::new().into(),
        ObjectId(0).into(),
        Value::List(Vec::new()),
    ];
    Popup::menu(button)
        .show(|ui| blanks.into_iter().filter(|blank: &Value| ui.button(blank.type_name()).clicked()).last())?
        .inner
}

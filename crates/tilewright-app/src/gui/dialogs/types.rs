//! The project's classes and enums.

use std::sync::Arc;

use eframe::egui::{Context, ScrollArea, Ui};
use tilewright::{ClassDefinition, Definition, EnumDefinition};
use tilewright_edit::{Catalogue, ProjectFile};

use super::{buttons, modal};
use crate::gui::form::{self, Form};
use crate::gui::inspector::properties;
use crate::gui::window::{Desk, Want};
use crate::gui::{icons, theme};

/// What can have a class, in Tiled's words.
const USES: [&str; 9] = ["property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset", "project"];
const HEIGHT: f32 = 380.;

pub(in crate::gui) struct TypeEditor {
    file: ProjectFile,
    chosen: usize,
    fault: Option<String>,
}

impl TypeEditor {
    pub(in crate::gui) fn new(file: ProjectFile) -> Box<Self> {
        Box::new(Self { file, chosen: 0, fault: None })
    }

    /// Returns whether it is done.
    pub(super) fn show(&mut self, ctx: &Context, desk: &mut Desk) -> bool {
        // A member may be of a type that is not saved yet.
        desk.catalogue = Arc::new(Catalogue { types: self.file.project.clone().into(), templates: Vec::new() });
        // Escape may be meant for a field, and must not take the work with it.
        let answer = modal(ctx, "Classes and enums", 640., None, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| self.list(ui));
                ui.vertical(|ui| {
                    ScrollArea::vertical().id_salt(self.chosen).max_height(HEIGHT).show(ui, |ui| self.details(ui, desk))
                });
            });
            match &self.fault {
                Some(fault) => _ = ui.colored_label(ui.visuals().warn_fg_color, fault),
                None => theme::hint(
                    ui,
                    &format!("Kept in {}. Maps that use an old name keep it.", self.file.path.display()),
                ),
            }
            buttons(ui, &["Save", "Cancel"], true).map(Some)
        });
        match answer.flatten() {
            Some(0) => self.fault = self.file.save().err(),
            other => return other.is_some(),
        }
        desk.wants.push(Want::Catalogue);
        self.fault.is_none()
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.set_width(190.);
        ui.set_height(HEIGHT);
        ui.horizontal(|ui| {
            if ui.button("New class").clicked() {
                let class = ClassDefinition { use_as: USES.map(String::from).into(), ..ClassDefinition::default() };
                self.chosen = self.file.add("Class", Definition::Class(class));
            }
            if ui.button("New enum").clicked() {
                self.chosen = self.file.add("Enum", Definition::default());
            }
        });
        ui.spacing_mut().item_spacing.y = 0.;
        ScrollArea::vertical().id_salt("types").max_height(HEIGHT - 34.).show(ui, |ui| {
            for (index, custom) in self.file.project.types.iter().enumerate() {
                let kind = if matches!(custom.definition, Definition::Class(_)) { "class" } else { "enum" };
                if theme::item(ui, index == self.chosen, &custom.name, kind).clicked() {
                    self.chosen = index;
                }
            }
        });
    }

    fn details(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(custom) = self.file.project.types.get_mut(self.chosen) else {
            return theme::hint(ui, "A class is a set of properties with defaults. An enum is a choice of names.");
        };
        let mut form = Form::new(ui);
        form.text("Type name", &mut custom.name);
        match &mut custom.definition {
            Definition::Class(class) => class_fields(&mut form, class, desk),
            Definition::Enum(choices) => enum_fields(&mut form, choices),
        }
        ui.add_space(8.);
        if ui.button("Remove this type").clicked() {
            self.file.project.types.remove(self.chosen);
        }
    }
}

fn class_fields(form: &mut Form, class: &mut ClassDefinition, desk: &mut Desk) {
    form.row("Colour", |ui| form::swatch(ui, &mut class.color) | form::tick(ui, &mut class.draw_fill, "Filled"));
    form.ui.horizontal_wrapped(|ui| {
        ui.weak("For");
        for usage in USES {
            let is_on = class.is_for(usage);
            if ui.selectable_label(is_on, usage).clicked() {
                class.use_as = USES
                    .into_iter()
                    .filter(|&other| class.is_for(other) != (other == usage))
                    .map(String::from)
                    .collect();
            }
        }
    });
    properties::edit(form.ui, "", &mut class.members, desk);
}

fn enum_fields(form: &mut Form, choices: &mut EnumDefinition) {
    form.check("Flags", &mut choices.flags, "Several can be chosen");
    form.choice("Stored as", &mut choices.stored_as_int, &[(false, "Names"), (true, "A number")]);
    theme::heading(form.ui, "Values");
    choices.values.retain_mut(|value| {
        let line = |ui: &mut Ui| {
            (icons::tipped(ui, icons::CROSS, 20., false, &format!("Remove {value}")), ui.add(form::line(value)))
        };
        !form.ui.horizontal(line).inner.0.clicked()
    });
    if form.ui.button("Add a value").clicked() {
        choices.values.push(format!("Value{}", choices.values.len() + 1));
    }
}

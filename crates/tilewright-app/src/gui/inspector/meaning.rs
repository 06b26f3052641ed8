//! What tiles or objects mean in play. These are plain properties, so they are listed among those too.

use eframe::egui::Ui;
use tilewright::Value;
use tilewright::conventions::{COST, HAZARD, HIT_POINTS, LADDER, ONE_WAY, ROLE, Role, SOLID};

use super::properties::{Change, Owner};
use crate::gui::form::{self, Form};
use crate::gui::theme;

const TRAITS: [(&str, &str); 4] = [(SOLID, "Solid"), (ONE_WAY, "One-way"), (LADDER, "Ladder"), (HAZARD, "Hazard")];
const ROLES: [(Option<Role>, &str); 5] = [
    (None, "None"),
    (Some(Role::Start), "Player start"),
    (Some(Role::Pickup), "Pickup"),
    (Some(Role::Door), "Door"),
    (Some(Role::Goal), "Goal"),
];

/// What the first of them is by its shapes, class or name.
pub(super) struct Implied {
    pub(super) is_solid: bool,
    pub(super) role: Option<Role>,
    pub(super) has_cost: bool,
}

/// Shows the first of `owners`, and returns a change for them all.
pub(super) fn show(ui: &mut Ui, owners: &[Owner], implied: &Implied) -> Option<Change> {
    let (first, mut change) = (owners.first()?, None);
    ui.add_space(4.);
    theme::heading(ui, "In play");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.;
        for (name, label) in TRAITS {
            let is_implied = name == SOLID && implied.is_solid;
            let mut is_on = first.get(name).map_or(is_implied, Value::is_true);
            if form::tick(ui, &mut is_on, label).changed() {
                let must_say = is_on || name == SOLID || owners.iter().any(|owner| owner.inherited.get(name).is_some());
                change =
                    Some(if must_say { Change::Set(name.into(), is_on.into()) } else { Change::Remove(name.into()) });
            }
        }
    });
    let (mut form, number) = (Form::new(ui), |name| first.get(name).and_then(Value::to_number));
    let (mut role, mut cost, mut hit_points) =
        (implied.role, number(COST).unwrap_or(1.), number(HIT_POINTS).unwrap_or(0.) as i32);
    if form.choice("Role", &mut role, &ROLES) {
        change = Some(Change::Set(ROLE.into(), role.map_or("none", Role::name).into()));
    }
    if implied.has_cost && form.row("Cost", |ui| ui.add(form::number(&mut cost, 0.1..=1e4).speed(0.05).max_decimals(2)))
    {
        change = Some(Change::Set(COST.into(), cost.into()));
    }
    if form.number("Hit points", &mut hit_points, 0..=999) {
        change = Some(Change::Set(HIT_POINTS.into(), hit_points.into()));
    }
    change
}

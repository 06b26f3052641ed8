//! The properties that steer rules. Their names ignore case.

use crate::{Cell, Flips, Properties, Value};

/// Of a whole rule map.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MapOptions {
    pub(super) deletes_tiles: bool,
    pub(super) radius: i32,
    /// Unless it is stated, an infinite map is matched outside and a finite one is not.
    pub(super) matches_outside: Option<bool>,
    pub(super) overflows: bool,
    pub(super) wraps: bool,
    pub(super) matches_in_order: bool,
}

/// Of one rule. The rule map's are the defaults.
#[derive(Clone, Copy, Debug)]
pub(super) struct RuleOptions {
    pub(super) modulo: Cell,
    pub(super) offset: Cell,
    pub(super) probability: f64,
    pub(super) is_disabled: bool,
    pub(super) avoids_overlap: bool,
    pub(super) ignores_lock: bool,
}

/// Of an input layer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InputOptions {
    pub(super) is_auto_empty: bool,
    pub(super) ignored_flips: Flips,
}

/// Why a property was not taken.
pub(super) enum Refusal {
    Unknown,
    NotANumber,
}

impl MapOptions {
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Refusal> {
        match &*name.to_ascii_lowercase() {
            "deletetiles" => self.deletes_tiles = truth(value),
            "automappingradius" => self.radius = whole(value)?.max(0),
            "matchoutsidemap" => self.matches_outside = Some(truth(value)),
            "overflowborder" => self.overflows = truth(value),
            "wrapborder" => self.wraps = truth(value),
            "matchinorder" => self.matches_in_order = truth(value),
            _ => return Err(Refusal::Unknown),
        }
        Ok(())
    }
}

impl RuleOptions {
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Refusal> {
        match &*name.to_ascii_lowercase() {
            "modx" => self.modulo.x = whole(value)?.max(1),
            "mody" => self.modulo.y = whole(value)?.max(1),
            "offsetx" => self.offset.x = whole(value)?,
            "offsety" => self.offset.y = whole(value)?,
            "probability" => self.probability = number(value)?,
            "disabled" => self.is_disabled = truth(value),
            "nooverlappingoutput" | "nooverlappingrules" => self.avoids_overlap = truth(value),
            "ignorelock" => self.ignores_lock = truth(value),
            _ => return Err(Refusal::Unknown),
        }
        Ok(())
    }

    pub(super) fn is_due_at(&self, place: Cell) -> bool {
        (place.x + self.offset.x) % self.modulo.x == 0 && (place.y + self.offset.y) % self.modulo.y == 0
    }
}

impl Default for RuleOptions {
    fn default() -> Self {
        let (offset, is_disabled, avoids_overlap, ignores_lock) = Default::default();
        Self { modulo: Cell::new(1, 1), offset, probability: 1., is_disabled, avoids_overlap, ignores_lock }
    }
}

impl InputOptions {
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Refusal> {
        let flip = match &*name.to_ascii_lowercase() {
            "autoempty" | "strictempty" => {
                self.is_auto_empty = truth(value);
                Flips::NONE
            }
            "ignorehorizontalflip" => Flips::HORIZONTAL,
            "ignoreverticalflip" => Flips::VERTICAL,
            "ignorediagonalflip" => Flips::DIAGONAL,
            "ignorehexrotate120" => Flips::HEX_120,
            _ => return Err(Refusal::Unknown),
        };
        self.ignored_flips = self.ignored_flips | if truth(value) { flip } else { Flips::NONE };
        Ok(())
    }
}

pub(super) fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    properties.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name)).last().map(|(_, value)| value)
}

pub(super) fn number(value: &Value) -> Result<f64, Refusal> {
    value.to_number().filter(|number| number.is_finite()).ok_or(Refusal::NotANumber)
}

fn whole(value: &Value) -> Result<i32, Refusal> {
    number(value).map(|number| number.clamp(-1e6, 1e6) as i32)
}

/// Old rule maps have only text, such as `yes`.
fn truth(value: &Value) -> bool {
    value.as_str().map_or(value.is_true(), |text| !["", "0", "false", "no"].contains(&&*text.trim().to_lowercase()))
}

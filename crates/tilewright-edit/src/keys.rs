//! Which keys do what: the defaults, and the user's changes to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Action, Command, Modifiers};

/// The keys of every action. A key is written as in `"Ctrl+Alt+Shift+S"`, where Ctrl is Cmd on macOS.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    /// By the id of each command whose keys are not its defaults.
    changed: BTreeMap<String, Vec<String>>,
}

impl Keys {
    /// How `key`, as it is printed on the keyboard, is written with those modifiers.
    pub fn name(held: Modifiers, key: &str) -> String {
        let prefixes = [(held.command, "Ctrl+"), (held.alt, "Alt+"), (held.shift, "Shift+"), (true, key)];
        prefixes.into_iter().filter_map(|(is_held, text)| is_held.then_some(text)).collect()
    }

    /// The keys of a command. A menu shows the first.
    pub fn of(&self, command: &Command) -> Vec<&str> {
        self.changed
            .get(command.id)
            .map_or_else(|| command.keys.into(), |keys| keys.iter().map(String::as_str).collect())
    }

    /// The action of a key press, while the chosen layer is one of objects or is not.
    pub fn action(&self, held: Modifiers, key: &str, on_objects: bool) -> Option<Action> {
        // Some keyboards need Shift to type a sign or a digit.
        let needs_shift = !key.starts_with(char::is_alphabetic);
        let unshifted =
            || self.owner(&Self::name(Modifiers { shift: false, ..held }, key), on_objects).filter(|_| needs_shift);
        self.owner(&Self::name(held, key), on_objects).or_else(unshifted).map(|command| command.action)
    }

    /// Makes `keys` those of `command`, and takes them from any others, which it returns.
    pub fn bind(&mut self, command: &Command, keys: &[&str]) -> Vec<&'static Command> {
        let freed = Vec::from_iter(self.of(command).into_iter().map(String::from));
        let losers = self.rivals(command, keys);
        for loser in &losers {
            let left = self.of(loser).into_iter().filter(|key| !keys.contains(key)).map(String::from).collect();
            self.changed.insert(loser.id.into(), left);
        }
        match keys == command.keys {
            true => self.changed.remove(command.id),
            false => self.changed.insert(command.id.into(), keys.iter().copied().map(String::from).collect()),
        };
        // One that lost its default key gets it back once that is free.
        for other in Command::all()
            .filter(|other| other.id != command.id && other.keys.iter().any(|key| freed.contains(&key.to_string())))
        {
            if self.of(other).is_empty() && self.rivals(other, other.keys).is_empty() {
                self.changed.remove(other.id);
            }
        }
        losers
    }

    /// The other commands that have any of `keys` when `command` would.
    fn rivals(&self, command: &Command, keys: &[&str]) -> Vec<&'static Command> {
        let can_clash = |other: &Command| {
            command.action.is_for_objects().zip(other.action.is_for_objects()).is_none_or(|(a, b)| a == b)
        };
        Command::all()
            .filter(|other| {
                other.id != command.id && can_clash(other) && self.of(other).iter().any(|key| keys.contains(key))
            })
            .collect()
    }

    /// The user's choice wins over a default, which a later version may have added.
    fn owner(&self, key: &str, on_objects: bool) -> Option<&'static Command> {
        let owners = Command::all().filter(|command| self.of(command).contains(&key));
        owners.max_by_key(|command| {
            (command.action.is_for_objects() != Some(!on_objects), self.changed.contains_key(command.id))
        })
    }
}

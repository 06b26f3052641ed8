//! The keys, while a level is played.

use eframe::egui::{Context, Event, FocusDirection, Key};
use tilewright::Point;
use tilewright_edit::{Action, Keys};
use tilewright_play::Input;

use crate::gui::keyboard::{is_repeat, pressed};

/// Arrows or WASD, and Space. A key that went down and up within the frame counts as held.
pub(super) fn input(ctx: &Context, click: Option<Point>) -> Input {
    if ctx.text_edit_focused() {
        return Input { click, ..Input::default() };
    }
    ctx.input(|input| {
        let is_held = |keys: &[Key]| {
            !input.modifiers.command && keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key))
        };
        Input {
            left: is_held(&[Key::ArrowLeft, Key::A]),
            right: is_held(&[Key::ArrowRight, Key::D]),
            up: is_held(&[Key::ArrowUp, Key::W]),
            down: is_held(&[Key::ArrowDown, Key::S]),
            action: is_held(&[Key::Space]),
            click,
        }
    })
}

/// The action that `event` is the key of.
pub(super) fn action(event: &Event, keys: &Keys) -> Option<Action> {
    let (held, key) = pressed(event).filter(|_| !is_repeat(event))?;
    keys.action(held, key, false)
}

/// The arrows and Space are the game's, so no slider or button may have them.
pub(super) fn keep_focus(ctx: &Context) {
    if !ctx.text_edit_focused() {
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.focused().into_iter().for_each(|id| memory.surrender_focus(id));
        });
    }
}

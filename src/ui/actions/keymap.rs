//! Which keys do what: the table's own, unless the designer has chosen others.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

use super::table::{Action, TABLE};

/// The actions that were rebound, keyed by their names in the code, so that rewording a label keeps its keys.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<String, Vec<KeyboardShortcut>>);

/// The keys that an event stands for. The system turns Ctrl+C, X and V into clipboard events.
pub fn keys_of(event: &Event) -> Option<KeyboardShortcut> {
    let command = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } if !is_modifier(key) => Some(KeyboardShortcut::new(
            Modifiers { ctrl: modifiers.ctrl && !modifiers.command, mac_cmd: false, ..modifiers },
            key,
        )),
        Event::Copy => command(Key::C),
        Event::Cut => command(Key::X),
        Event::Paste(_) => command(Key::V),
        _ => None,
    }
}

fn is_modifier(key: Key) -> bool {
    use Key::*;
    matches!(key, ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight)
}

impl Keymap {
    /// Stores this keymap in the context, where menus and tooltips read it.
    pub fn install(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(self.clone())));
    }

    pub fn of(context: &Context) -> Arc<Self> {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn shortcuts(&self, action: Action) -> &[KeyboardShortcut] {
        self.0.get(&format!("{action:?}")).unwrap_or(&action.entry().shortcuts)
    }

    /// The action that some keys run, other than steering.
    pub fn action(&self, keys: KeyboardShortcut) -> Option<Action> {
        self.holder(keys, false)
    }

    /// Whether a key steers, with or without Shift.
    pub fn steers(&self, key: Key) -> bool {
        self.holder(KeyboardShortcut::new(Modifiers::NONE, key), true).is_some()
    }

    /// A user's own choice wins over a default that a later version gave to the same keys.
    fn holder(&self, keys: KeyboardShortcut, steers: bool) -> Option<Action> {
        let actions = TABLE.iter().map(|entry| entry.action).filter(|action| action.steers() == steers);
        let holders = actions.filter(|&action| self.shortcuts(action).contains(&keys));
        holders.min_by_key(|action| !self.0.contains_key(&format!("{action:?}")))
    }

    /// Gives an action some keys, or none, and returns the action that they were taken from.
    pub fn bind(&mut self, action: Action, keys: Option<KeyboardShortcut>) -> Option<Action> {
        // Shift makes steering faster, so a flight key stands alone.
        let keys = keys
            .map(|keys| if action.steers() { KeyboardShortcut::new(Modifiers::NONE, keys.logical_key) } else { keys });
        let rival = keys.and_then(|keys| self.holder(keys, action.steers())).filter(|&rival| rival != action);
        if let Some(rival) = rival {
            let left = self.shortcuts(rival).iter().copied().filter(|&held| Some(held) != keys).collect();
            self.0.insert(format!("{rival:?}"), left);
        }
        self.0.insert(format!("{action:?}"), keys.into_iter().collect());
        rival
    }
}

/// Replaces "Ctrl" with "Cmd" on macOS.
pub fn for_platform(text: &str) -> String {
    text.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}

impl Action {
    pub fn shortcut_text(self, context: &egui::Context) -> String {
        let keymap = Keymap::of(context);
        let Some(shortcut @ KeyboardShortcut { logical_key: key, .. }) = keymap.shortcuts(self).first() else {
            return String::new();
        };
        // Punctuation reads better as itself than as its name.
        let symbol = Some(key.symbol_or_name()).filter(|symbol| symbol.is_ascii());
        context.format_shortcut(shortcut).replace(key.name(), symbol.unwrap_or(key.name()))
    }

    pub fn tooltip(self, context: &egui::Context) -> String {
        match self.shortcut_text(context) {
            keys if keys.is_empty() => self.entry().name.into(),
            keys => format!("{} ({keys})", self.entry().name),
        }
    }
}

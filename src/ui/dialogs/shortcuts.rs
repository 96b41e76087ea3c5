//! The sheet of keys, where any of them can be changed.

use egui::{Key, ScrollArea, Ui};

use super::form::buttons;
use crate::ui::actions::keymap::{self, Keymap};
use crate::ui::actions::{self, Action};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{Dialog, Workspace};

const FIXED_CONTROLS: [(&str, &str); 4] = [
    ("Pan the canvas", "Middle drag, Space and drag, or two fingers"),
    ("Pick what is under the pointer", "Alt and click"),
    ("Add to a selection, or subtract", if cfg!(target_os = "macos") { "Shift, or Cmd" } else { "Shift, or Ctrl" }),
    ("Fly or walk faster", "Shift"),
];

#[derive(Default)]
pub struct Shortcuts {
    search: String,
    /// The action that takes the next keys pressed.
    rebinding: Option<Action>,
    note: Option<String>,
}

impl Shortcuts {
    /// Takes the key events away from everything else, Escape and Enter included.
    fn listen(&mut self, ui: &Ui, keymap: &mut Keymap, action: Action) {
        let pressed = ui.input_mut(|input| {
            let pressed = input.events.iter().find_map(keymap::keys_of);
            input.events.retain(|event| keymap::keys_of(event).is_none() && !matches!(event, egui::Event::Text(_)));
            pressed
        });
        let Some(keys) = pressed else { return };
        self.rebinding = None;
        if keys.logical_key != Key::Escape {
            let rival = keymap.bind(action, Some(keys).filter(|keys| keys.logical_key != Key::Backspace));
            self.note = rival.map(|rival| format!("Those keys were taken from {}.", rival.entry().name));
        }
    }
}

impl Dialog for Shortcuts {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let preferences = &mut workspace.preferences;
        self.rebinding.into_iter().for_each(|action| self.listen(ui, &mut preferences.keymap, action));
        preferences.keymap.install(ui.ctx());
        ui.heading("Keyboard shortcuts");
        fields::search(ui, "Search shortcuts", &mut self.search);
        let height = ui.ctx().content_rect().height() * 0.55;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for entry in actions::TABLE.iter() {
                let is_listening = self.rebinding == Some(entry.action);
                let keys =
                    if is_listening { "Press the new keys".into() } else { entry.action.shortcut_text(ui.ctx()) };
                if fields::matches(&self.search, &format!("{} {keys}", entry.name))
                    && widgets::plain_row(ui, entry.name, &keys, is_listening).clicked()
                {
                    self.rebinding = Some(entry.action);
                    self.note = None;
                }
            }
            ui.add_space(theme::GAP);
            for (name, keys) in FIXED_CONTROLS.into_iter().filter(|(name, _)| fields::matches(&self.search, name)) {
                widgets::list_row(ui, (name, keys), false, (0.0, theme::ROW), egui::Sense::hover());
            }
        });
        widgets::advice(
            ui,
            self.note.as_deref().unwrap_or("Click an action and press new keys for it. Backspace leaves it with none."),
        );
        widgets::property(ui, "Right-click", |ui| {
            fields::choice(ui, "Right-click", &mut preferences.right_click_erases, [(false, "Picks"), (true, "Erases")])
        });
        let pressed = buttons(ui, &["Close", "Reset keys"]);
        if pressed == Some(1) {
            preferences.keymap = Keymap::default();
            self.note = None;
        }
        pressed == Some(0)
    }

    fn changes_preferences(&self) -> bool {
        true
    }
}

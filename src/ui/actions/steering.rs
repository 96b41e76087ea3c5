//! Reading the flight keys, which are held down where other keys are pressed.

use std::collections::HashSet;

use egui::{Context, Event, Id, Key};

use super::keymap::Keymap;
use super::table::{Action, Way};

/// What the flight keys ask for in this frame.
#[derive(Default)]
pub struct Steering {
    /// East and south, each from −1 to 1.
    pub way: glam::Vec2,
    /// Up, from −1 to 1.
    pub climb: f32,
    /// Presses of up, less those of down.
    pub steps: i32,
    pub is_fast: bool,
}

/// The keys that were last pressed as part of a shortcut. The S of Ctrl+S is often let go after the Ctrl.
fn keys_of_shortcuts(context: &Context) -> HashSet<Key> {
    // A shortcut has by now been taken out of the frame's events, but not out of the raw ones.
    let events = context.input(|input| input.raw.events.clone());
    context.data_mut(|data| {
        let keys: &mut HashSet<Key> = data.get_temp_mut_or_default(Id::unique("keys of shortcuts"));
        for event in events {
            if let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event {
                _ = if modifiers.command || modifiers.alt { keys.insert(key) } else { keys.remove(&key) };
            }
        }
        keys.clone()
    })
}

impl Steering {
    pub fn read(context: &Context) -> Self {
        let keymap = Keymap::of(context);
        let taken = keys_of_shortcuts(context);
        let keys = |way| {
            keymap.shortcuts(Action::Steer(way)).iter().map(|keys| keys.logical_key).filter(|key| !taken.contains(key))
        };
        context.input(|input| {
            if input.modifiers.command || input.modifiers.alt {
                return Self::default();
            }
            // A tap that is over within one frame still counts for that frame.
            let is_held = |key: Key| input.key_down(key) || input.key_pressed(key);
            let axis = |more, less| f32::from(keys(more).any(is_held)) - f32::from(keys(less).any(is_held));
            let presses = |way| keys(way).map(|key| input.num_presses(key) as i32).sum::<i32>();
            Self {
                way: glam::vec2(axis(Way::East, Way::West), axis(Way::South, Way::North)),
                climb: axis(Way::Up, Way::Down),
                steps: presses(Way::Up) - presses(Way::Down),
                is_fast: input.modifiers.shift,
            }
        })
    }
}

/// The keys that move, and those that climb, as a hint names them: `W A S D` and `Q and E`.
pub fn key_names(context: &Context) -> (String, String) {
    let name = |way| Action::Steer(way).shortcut_text(context);
    ([Way::North, Way::West, Way::South, Way::East].map(name).join(" "), [Way::Down, Way::Up].map(name).join(" and "))
}

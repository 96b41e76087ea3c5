//! Reading the flight keys, which are held down where other keys are pressed.

use egui::{Context, Key};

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

impl Steering {
    pub fn read(context: &Context) -> Self {
        let keymap = Keymap::of(context);
        let keys = |way| keymap.shortcuts(Action::Steer(way)).iter().map(|keys| keys.logical_key);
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

//! What a designer does in the window, frame by frame, and how long those frames take.

use anyhow::Result;
use egui::{Event, Modifiers, PointerButton, Pos2};
use glam::DVec2;

use super::materials::MATERIALS;
use super::measure::quantile;
use crate::edit::editor::brush::Ink;
use crate::edit::tools::{BrushTool, EntityTool};
use crate::ui::Headless;

/// How many frames of each activity are timed.
pub const FRAMES: usize = 600;
/// The canvas's zoom while painting, in points per tile.
pub const CLOSE: f64 = 16.0;
/// Tiles a second, about what holding Shift gives at the ceiling.
const FAST: f64 = 60.0;

fn button(pos: Pos2, pressed: bool) -> Vec<Event> {
    vec![
        Event::PointerMoved(pos),
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE },
    ]
}

fn click(pos: Pos2) -> Vec<Event> {
    [button(pos, true), button(pos, false)].concat()
}

fn press(key: egui::Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE })
        .into()
}

pub fn take_brush(window: &mut Headless, turn: usize) {
    let editor = window.editor();
    editor.choose_tool(BrushTool::ID);
    editor.choose_ink(Ink::Tile(MATERIALS.brushes[turn % 3].clone()));
    editor.brush.size = 3;
}

/// Moves the camera along a circle that starts and ends at a point, and passes through every LOD tier.
pub fn fly(window: &mut Headless, start: DVec2, seconds: f64, radius: f64) {
    let point = start + (DVec2::from_angle(seconds * FAST / radius) - DVec2::X) * radius;
    window.fly_to(point, 5.5 - 4.5 * (seconds / 1.5).cos() as f32);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Pointing,
    Painting,
    Zooming,
    Flying,
    Saving,
    Checking,
    Placing,
    Searching,
}

/// Milliseconds that frames held the window's thread.
pub struct FrameTimes {
    pub median: f64,
    /// The 99th percentile.
    pub tail: f64,
}

impl Activity {
    /// Searching comes last, because it leaves the Outline and the Library open.
    pub const ALL: [Self; 8] = [
        Self::Pointing,
        Self::Painting,
        Self::Zooming,
        Self::Flying,
        Self::Saving,
        Self::Checking,
        Self::Placing,
        Self::Searching,
    ];

    /// The key of its figure, and the words that follow "while".
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Pointing => ("pointing_ms", "only pointing"),
            Self::Painting => ("painting_ms", "painting"),
            Self::Zooming => ("zooming_ms", "zooming between the world and a tile"),
            Self::Flying => ("flying_ms", "flying fast"),
            Self::Saving => ("saving_ms", "saving twice a second"),
            Self::Checking => ("checking_ms", "checking"),
            Self::Placing => ("placing_ms", "placing entities"),
            Self::Searching => ("searching_ms", "typing a search in the Outline"),
        }
    }

    /// Does one frame's worth of it near a point of the world, and returns that frame's input.
    fn step(self, window: &mut Headless, start: DVec2, frame: usize) -> Vec<Event> {
        let pointer = window.canvas_point(start + DVec2::from_angle(frame as f64 / 20.0) * (6.0 + frame as f64 / 50.0));
        match self {
            Self::Painting if frame.is_multiple_of(60) => {
                take_brush(window, frame / 60);
                button(pointer, true)
            }
            Self::Painting if frame % 60 == 59 => button(pointer, false),
            Self::Zooming => {
                window.show(start, 0.12 * (9.0 * (1.0 - (frame % 300) as f64 / 150.0).abs()).exp2());
                Vec::new()
            }
            Self::Flying => {
                fly(window, start, frame as f64 * Headless::FRAME.as_secs_f64(), 96.0);
                Vec::new()
            }
            Self::Saving | Self::Checking if frame.is_multiple_of(30) => {
                take_brush(window, frame / 30 + usize::from(self == Self::Checking));
                click(pointer)
            }
            Self::Saving if frame % 30 == 2 => {
                window.save();
                vec![Event::PointerMoved(pointer)]
            }
            Self::Placing if frame.is_multiple_of(30) => {
                window.editor().choose_tool(EntityTool::ID);
                window.editor().options_mut::<EntityTool>().type_key = Some(MATERIALS.person.clone());
                click(pointer)
            }
            // Six keys a second type the word and delete it again.
            Self::Searching if frame.is_multiple_of(10) => {
                // It finds most entities, and its first letter nearly everything.
                let sought = MATERIALS.person.as_str();
                let letter = sought.chars().nth(frame / 10 % (2 * sought.len()));
                letter.map_or_else(|| press(egui::Key::Backspace), |letter| vec![Event::Text(letter.into())])
            }
            Self::Searching => Vec::new(),
            _ => vec![Event::PointerMoved(pointer)],
        }
    }

    /// Runs its frames from a window at rest. `after_frame` is not timed.
    pub fn time(
        self,
        window: &mut Headless,
        start: DVec2,
        mut after_frame: impl FnMut() -> Result<()>,
    ) -> Result<FrameTimes> {
        window.show(start, CLOSE);
        window.fly_to(start, 2.5);
        if self == Self::Searching {
            window.open_lists();
            window.settle()?;
            let field = window.find("Search the world")?;
            window.frame(click(field))?;
        }
        window.settle()?;
        let mut times = Vec::new();
        for frame in 0..FRAMES {
            let events = self.step(window, start, frame);
            times.push(window.paced_frame(events)?.as_secs_f64() * 1000.0);
            after_frame()?;
        }
        if self == Self::Searching {
            // Leaves the field, whose blinking cursor would keep the window from idling.
            window.frame(press(egui::Key::Escape))?;
        }
        Ok(FrameTimes { median: quantile(&mut times, 0.5), tail: quantile(&mut times, 0.99) })
    }
}

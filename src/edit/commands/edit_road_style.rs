//! Changing a road style. Every road that has it changes too.

use crate::edit::command::style_editing::style_editing;
use crate::world::{Key, RoadLine, RoadMiddle, RoadProfile, RoadPurpose, RoadRow, RoadSide};

style_editing! {
    pub struct EditRoadStyle sets RoadProfile {
        name: String,
        usual: bool,
        purpose: RoadPurpose,
        width: i32,
        surface: Option<Key>,
        sides: Vec<RoadSide>,
        middle: Option<RoadMiddle>,
        rounding: f64,
        lines: Vec<RoadLine>,
        crossing: Option<Key>,
        stop_line: Option<Key>,
        rows: Vec<RoadRow>,
        deck: Option<Key>,
        rail: Option<Key>,
        island: Option<Key>,
        tree: Option<Key>,
        graded: bool,
    }
}

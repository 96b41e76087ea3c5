//! Changing a district style.

use crate::edit::command::style_editing::style_editing;
use crate::world::{Court, DistrictStyle, DistrictTheme, Key, Park, Planting};

style_editing! {
    pub struct EditDistrictStyle sets DistrictTheme {
        name: String,
        stands_for: Option<DistrictStyle>,
        street: Option<Key>,
        main_street: Option<Key>,
        block: (i32, i32),
        buildings: Vec<(Key, f64)>,
        prefabs: Vec<(String, f64)>,
        storeys: (i32, i32),
        frontage: (i32, i32),
        depth: (i32, i32),
        setback: i32,
        ground: Vec<Key>,
        path: Option<Key>,
        alley: Option<Key>,
        front: Planting,
        yard: Planting,
        fences: Vec<Key>,
        green: Planting,
        courts: Vec<Court>,
        squares: f64,
        parks: f64,
        park: Park,
        furniture: Vec<Key>,
        walkers: Vec<Key>,
        vehicles: Vec<Key>,
    }
}

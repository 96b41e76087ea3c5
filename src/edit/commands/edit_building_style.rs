//! Changing a building style.

use crate::edit::command::style_editing::style_editing;
use crate::world::{BuildingStyle, Footprint, Key, RoomPlan, VesselParts};

style_editing! {
    pub struct EditBuildingStyle sets BuildingStyle {
        name: String,
        tags: Vec<String>,
        storeys: (i32, i32),
        width: (i32, i32),
        depth: (i32, i32),
        footprints: Vec<Footprint>,
        setbacks: f64,
        balconies: f64,
        walls: Vec<Key>,
        door: Option<Key>,
        window: Option<Key>,
        window_spacing: i32,
        floors: Vec<Key>,
        upper_floors: Vec<Key>,
        partition: Option<Key>,
        inner_door: Option<Key>,
        stairs: Option<Key>,
        lift: Option<Key>,
        roofs: Vec<Key>,
        rooftop: Vec<Key>,
        roof_panel: Option<Key>,
        roof_pad: Option<Key>,
        awning: Option<Key>,
        porch: Vec<Key>,
        decking: Vec<Key>,
        railing: Option<Key>,
        plants: Vec<Key>,
        rooms: Vec<RoomPlan>,
        upper_rooms: Vec<RoomPlan>,
        occupants: Vec<Key>,
        vessel: Option<VesselParts>,
    }
}

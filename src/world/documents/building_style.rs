//! Building styles: what generated buildings are made of.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::district::DistrictPlan;
use super::style::{Named, References, Style};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// The materials, shapes and rooms of one sort of building.
///
/// Each building picks one entry from a list of materials or footprints, so repeating an entry makes it likelier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildingStyle {
    /// The name that the editor shows. Its buildings are named after it.
    pub name: String,
    /// Its buildings get these tags.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// The fewest and the most storeys that it is picked for, where there is a choice of styles.
    pub storeys: (i32, i32),
    /// The narrowest and the widest that a district builds it, along the street.
    pub width: (i32, i32),
    /// The same, from the street back.
    pub depth: (i32, i32),
    /// The shapes of its buildings. Without any, they are blocks.
    #[serde(skip_serializing_if = "is_default")]
    pub footprints: Vec<Footprint>,
    /// The chance that a tall building steps back, at each of two heights.
    #[serde(skip_serializing_if = "is_default")]
    pub setbacks: f64,
    /// The chance that a building has balconies.
    #[serde(skip_serializing_if = "is_default")]
    pub balconies: f64,

    /// Outer walls.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Vec<Key>,
    /// Outer doors. Without one, the door that goes with the wall.
    #[serde(skip_serializing_if = "is_default")]
    pub door: Option<Key>,
    /// Without one, the window that goes with the wall.
    #[serde(skip_serializing_if = "is_default")]
    pub window: Option<Key>,
    /// Tiles from one window to the next, or 0 for no windows.
    pub window_spacing: i32,
    /// The ground indoors, at street level.
    #[serde(skip_serializing_if = "is_default")]
    pub floors: Vec<Key>,
    /// The ground upstairs, if that differs.
    #[serde(skip_serializing_if = "is_default")]
    pub upper_floors: Vec<Key>,
    /// Inner walls. Without one, the outer wall.
    #[serde(skip_serializing_if = "is_default")]
    pub partition: Option<Key>,
    /// Without one, the door that goes with the inner wall.
    #[serde(skip_serializing_if = "is_default")]
    pub inner_door: Option<Key>,
    /// Without one, the project's first tile with that feature.
    #[serde(skip_serializing_if = "is_default")]
    pub stairs: Option<Key>,
    /// It stands beside the stairs of tall buildings.
    #[serde(skip_serializing_if = "is_default")]
    pub lift: Option<Key>,

    /// Without any, the world's default roof.
    #[serde(skip_serializing_if = "is_default")]
    pub roofs: Vec<Key>,
    /// Things that are scattered on the roof.
    #[serde(skip_serializing_if = "is_default")]
    pub rooftop: Vec<Key>,
    /// Some roofs get a patch of this.
    #[serde(skip_serializing_if = "is_default")]
    pub roof_panel: Option<Key>,
    /// Some tall buildings get one in the middle of the roof.
    #[serde(skip_serializing_if = "is_default")]
    pub roof_pad: Option<Key>,

    /// It runs along the front.
    #[serde(skip_serializing_if = "is_default")]
    pub awning: Option<Key>,
    /// What stands at each end of the front.
    #[serde(skip_serializing_if = "is_default")]
    pub porch: Vec<Key>,
    /// The ground of balconies, roof terraces and courtyards.
    #[serde(skip_serializing_if = "is_default")]
    pub decking: Vec<Key>,
    /// It runs round balconies and roof terraces.
    #[serde(skip_serializing_if = "is_default")]
    pub railing: Option<Key>,
    /// What stands on roof terraces and in courtyards.
    #[serde(skip_serializing_if = "is_default")]
    pub plants: Vec<Key>,

    /// The rooms at street level, from the front door in. A small building has fewer.
    #[serde(skip_serializing_if = "is_default")]
    pub rooms: Vec<RoomPlan>,
    /// The rooms of each upper storey, if they differ.
    #[serde(skip_serializing_if = "is_default")]
    pub upper_rooms: Vec<RoomPlan>,
    /// The entity types of those who are indoors.
    #[serde(skip_serializing_if = "is_default")]
    pub occupants: Vec<Key>,
    /// With this, it is the style of new airships and not of buildings.
    #[serde(skip_serializing_if = "is_default")]
    pub vessel: Option<VesselParts>,
}

/// The shape of a building, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Footprint {
    /// A rectangle.
    Block,
    /// One wing, beside a yard that opens to the front.
    L,
    /// Two wings, with a yard between them.
    U,
    /// A ring round a yard.
    Courtyard,
    /// A row of narrow houses, each with its own door.
    Terrace,
}

/// How one sort of room is furnished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomPlan {
    /// The name that the editor shows.
    pub name: String,
    /// Its ground, if that is not the storey's.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: Option<Key>,
    /// It lies in the middle.
    #[serde(skip_serializing_if = "is_default")]
    pub rug: Option<Key>,
    /// What stands against the walls, in order. Its art should have its back to the north.
    #[serde(skip_serializing_if = "is_default")]
    pub by_walls: Vec<Key>,
    /// How those pieces stand.
    #[serde(skip_serializing_if = "is_default")]
    pub arrangement: Arrangement,
    /// What stands in the open, every few tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub in_the_open: Option<Key>,
    /// What stands at each of those: up to four seats.
    #[serde(skip_serializing_if = "is_default")]
    pub seats: Vec<Key>,
}

/// How furniture stands along a room's walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    /// With gaps, and repeated in a large room.
    #[default]
    Spread,
    /// Side by side, and repeated in a large room.
    Row,
    /// Each piece once.
    Once,
}

/// What an airship has and a building lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VesselParts {
    /// It stands in the bow.
    #[serde(skip_serializing_if = "is_default")]
    pub helm: Option<Key>,
    /// The roof over the pilot.
    #[serde(skip_serializing_if = "is_default")]
    pub canopy: Option<Key>,
}

impl Footprint {
    /// Every footprint.
    pub const ALL: [Self; 5] = [Self::Block, Self::L, Self::U, Self::Courtyard, Self::Terrace];

    /// The name that the editor shows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::L => "L",
            Self::U => "U",
            Self::Courtyard => "Courtyard",
            Self::Terrace => "Terrace",
        }
    }
}

impl Default for BuildingStyle {
    fn default() -> Self {
        Self {
            name: String::new(),
            tags: Vec::new(),
            storeys: (1, 3),
            width: (8, 14),
            depth: (8, 12),
            footprints: Vec::new(),
            setbacks: 0.0,
            balconies: 0.0,
            walls: Vec::new(),
            door: None,
            window: None,
            window_spacing: 2,
            floors: Vec::new(),
            upper_floors: Vec::new(),
            partition: None,
            inner_door: None,
            stairs: None,
            lift: None,
            roofs: Vec::new(),
            rooftop: Vec::new(),
            roof_panel: None,
            roof_pad: None,
            awning: None,
            porch: Vec::new(),
            decking: Vec::new(),
            railing: None,
            plants: Vec::new(),
            rooms: Vec::new(),
            upper_rooms: Vec::new(),
            occupants: Vec::new(),
            vessel: None,
        }
    }
}

impl BuildingStyle {
    /// The widths that a building can have. The least has space for a room and stairs.
    pub const WIDTHS: RangeInclusive<i32> = 6..=64;
    /// The depths that a building can have, with the row in front of it.
    pub const DEPTHS: RangeInclusive<i32> = 7..=64;
    /// The most rooms that a storey can list.
    pub const MAX_ROOMS: usize = 16;
    /// The furthest apart that windows can be.
    pub const MAX_WINDOW_SPACING: i32 = 16;
}

impl Style for BuildingStyle {
    fn references(&mut self, visit: &mut References) {
        let Self { walls, floors, upper_floors, roofs, rooftop, porch, decking, plants, .. } = self;
        for tiles in [walls, floors, upper_floors, roofs, rooftop, porch, decking, plants] {
            visit.list(Named::Tile, tiles);
        }
        let Self { door, window, partition, inner_door, stairs, lift, roof_panel, roof_pad, awning, railing, .. } =
            self;
        for tile in [door, window, partition, inner_door, stairs, lift, roof_panel, roof_pad, awning, railing] {
            visit.optional(Named::Tile, tile);
        }
        for RoomPlan { floor, rug, by_walls, in_the_open, seats, .. } in
            self.rooms.iter_mut().chain(&mut self.upper_rooms)
        {
            [floor, rug, in_the_open].into_iter().for_each(|tile| visit.optional(Named::Tile, tile));
            [by_walls, seats].into_iter().for_each(|tiles| visit.list(Named::Tile, tiles));
        }
        if let Some(VesselParts { helm, canopy }) = &mut self.vessel {
            [helm, canopy].into_iter().for_each(|tile| visit.optional(Named::Tile, tile));
        }
        visit.list(Named::EntityType, &mut self.occupants);
    }
}

impl DocumentKind for BuildingStyle {
    type Id = Key;

    const PATH: &str = "styles/buildings/{}.ron";
    const TYPE_NAME: &str = "BuildingStyle";
    const USED_BY: UsedBy = UsedBy::Designers;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Building style {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("the fewest storeys", self.storeys.0, DistrictPlan::STOREYS)?;
        in_range("the most storeys", self.storeys.1, self.storeys.0..=*DistrictPlan::STOREYS.end())?;
        for (name, (least, most), range) in [("width", self.width, Self::WIDTHS), ("depth", self.depth, Self::DEPTHS)] {
            in_range(&format!("the least {name}"), least, range.clone())?;
            in_range(&format!("the greatest {name}"), most, least..=*range.end())?;
        }
        in_range("the chance of setbacks", self.setbacks, 0.0..=1.0)?;
        in_range("the chance of balconies", self.balconies, 0.0..=1.0)?;
        in_range("the window spacing", self.window_spacing, 0..=Self::MAX_WINDOW_SPACING)?;
        for rooms in [&self.rooms, &self.upper_rooms] {
            in_range("the number of rooms", rooms.len(), 0..=Self::MAX_ROOMS)?;
            for room in rooms {
                in_range("the number of pieces by a room's walls", room.by_walls.len(), 0..=64)?;
                in_range("the number of seats", room.seats.len(), 0..=4)?;
            }
        }
        Ok(())
    }
}

merge_fields!(BuildingStyle {
    name,
    tags,
    storeys,
    width,
    depth,
    footprints,
    setbacks,
    balconies,
    walls,
    door,
    window,
    window_spacing,
    floors,
    upper_floors,
    partition,
    inner_door,
    stairs,
    lift,
    roofs,
    rooftop,
    roof_panel,
    roof_pad,
    awning,
    porch,
    decking,
    railing,
    plants,
    rooms,
    upper_rooms,
    occupants,
    vessel,
});

//! Choosing a building's materials, rooms and shape from its style and height.

use fastrand::Rng;

use super::brief::Brief;
use super::furnishing::Purpose::{self, *};
use crate::edit::generators::random::pick;
use crate::world::DistrictStyle;

pub struct Recipe {
    pub noun: &'static str,
    pub wall: &'static str,
    pub roof: &'static str,
    pub flooring: &'static str,
    pub upper_flooring: &'static str,
    /// Rooms, from the front door in. A small building has fewer.
    pub street: &'static [Purpose],
    pub upstairs: &'static [Purpose],
    /// Tiles of wall from one window to the next.
    pub window_spacing: i32,
    pub has_awning: bool,
    pub has_balconies: bool,
    /// The floors on which it steps back from the one below.
    pub setbacks: Vec<i32>,
    pub rooftop: &'static [&'static str],
    pub has_pad: bool,
    pub occupant: &'static str,
}

const PITCHED: &[&str] = &["roof_terracotta", "roof_terracotta", "roof_slate", "roof_metal"];
const FLAT: &[&str] = &["roof_gravel", "roof_concrete", "roof_green", "roof_metal", "roof_terracotta"];
const HOME: &[Purpose] = &[Lounge, Bedroom, Kitchen, Bathroom];
const PLANT: &[&str] = &["roof_aircon", "roof_fan", "roof_vent", "roof_hatch", "roof_antenna", "roof_tank"];

impl Recipe {
    pub fn choose(brief: Brief, rng: &mut Rng) -> Self {
        let storeys = brief.storeys;
        let house = Self {
            noun: if storeys == 1 { "cottage" } else { "house" },
            wall: pick(rng, &["wall_brick", "wall_plaster", "wall_wood"]),
            roof: pick(rng, PITCHED),
            flooring: "floor_wood",
            upper_flooring: pick(rng, &["floor_wood", "floor_carpet_red", "floor_carpet_blue"]),
            street: if storeys == 1 { HOME } else { &[Lounge, Kitchen, Bathroom] },
            upstairs: &[Bedroom, Bedroom, Bathroom],
            window_spacing: 2,
            has_awning: false,
            has_balconies: storeys > 1 && rng.f32() < 0.4,
            setbacks: Vec::new(),
            rooftop: &["roof_skylight"],
            has_pad: false,
            occupant: "person",
        };
        let steps = |rng: &mut Rng| {
            let floors = [storeys * 2 / 5 + 1, storeys * 3 / 4].into_iter();
            floors.filter(|&floor| floor >= 2 && rng.f32() < 0.6).collect()
        };
        let block = Self {
            wall: pick(rng, &["wall_brick", "wall_plaster", "wall_concrete"]),
            roof: pick(rng, FLAT),
            rooftop: PLANT,
            setbacks: Vec::new(),
            ..house
        };
        match (brief.style, storeys) {
            (DistrictStyle::Residential, ..=2) => house,
            (DistrictStyle::Residential, _) => Self {
                noun: "flats",
                flooring: "floor_tile",
                street: &[Lobby, Lounge, Bedroom, Bathroom],
                upstairs: HOME,
                has_balconies: true,
                setbacks: steps(rng),
                ..block
            },
            (DistrictStyle::Commercial, ..=3) => {
                let (noun, street): (_, &[_]) = pick(rng, &[("shop", &[Shop, Store]), ("cafe", &[Cafe, Kitchen])]);
                Self {
                    noun,
                    street,
                    flooring: "floor_tile",
                    upstairs: HOME,
                    has_awning: true,
                    roof: pick(rng, &[house.roof, block.roof]),
                    ..block
                }
            }
            (DistrictStyle::Commercial, _) if rng.f32() < 0.25 => Self {
                noun: "hotel",
                flooring: "floor_marble",
                street: &[Lobby, Cafe, Kitchen],
                upstairs: &[Bedroom, Bedroom, Bedroom, Bathroom],
                has_awning: true,
                has_balconies: true,
                setbacks: steps(rng),
                ..block
            },
            (DistrictStyle::Commercial, _) => Self {
                noun: if storeys > 7 { "tower" } else { "offices" },
                wall: pick(rng, &["wall_glass", "wall_glass", "wall_concrete", block.wall]),
                roof: pick(rng, &["roof_concrete", "roof_gravel", "roof_green", "roof_glass", "roof_metal"]),
                flooring: "floor_marble",
                upper_flooring: "floor_carpet_blue",
                street: &[Lobby, Shop],
                upstairs: &[Office, Office, Bathroom],
                window_spacing: pick(rng, &[1, 2]),
                has_balconies: false,
                has_pad: storeys > 6 && rng.bool(),
                setbacks: steps(rng),
                ..block
            },
            (DistrictStyle::Industrial, _) => {
                let (noun, street): (_, &[_]) =
                    pick(rng, &[("warehouse", &[Store, Office]), ("works", &[Workshop, Store])]);
                Self {
                    noun,
                    street,
                    wall: pick(rng, &["wall_metal", "wall_metal", "wall_concrete", "wall_brick"]),
                    roof: pick(rng, &["roof_metal", "roof_concrete", "roof_slate", "roof_gravel"]),
                    flooring: "floor_concrete",
                    upper_flooring: "floor_metal",
                    upstairs: &[Workshop, Office],
                    window_spacing: 4,
                    has_balconies: false,
                    rooftop: &["roof_fan", "roof_vent", "roof_skylight", "roof_tank"],
                    occupant: "worker",
                    ..block
                }
            }
            (DistrictStyle::Park, _) => Self {
                noun: "pavilion",
                flooring: "floor_tile",
                street: &[Cafe],
                upstairs: &[Cafe],
                window_spacing: 1,
                has_awning: true,
                ..house
            },
        }
    }

    pub fn name(&self) -> String {
        let material = match self.wall {
            "wall_brick" => "Brick",
            "wall_plaster" => "Stucco",
            "wall_wood" => "Timber",
            "wall_glass" => "Glass",
            "wall_metal" => "Steel",
            _ => "Concrete",
        };
        format!("{material} {}", self.noun)
    }
}

//! The rules of the depth view. `distance` is always the camera's altitude less a floor's number.

use super::names::named;
use super::tier::Tier;
use super::view::View;
use crate::world::{Floor, Settings};

/// The drawing order of things on the camera's own floor. Each floor below subtracts 100.
pub mod z_index {
    /// The floor's tiles.
    pub const TILES: i32 = 0;
    /// Objects that lie flat on the floor.
    pub const FLOOR_OBJECTS: i32 = 10;
    /// Objects and people, which are sorted from north to south.
    pub const Y_SORTED: i32 = 100;
    /// Things that fly low.
    pub const AIRBORNE: i32 = 200;
    /// Overhead tiles.
    pub const OVERHEAD: i32 = 300;
    /// Things that fly above the overhead tiles.
    pub const HIGH_AIRBORNE: i32 = 350;
    /// Fog, which covers everything else.
    pub const FOG: i32 = 900;

    /// The z-index of the tiles of a floor that is `distance` floors below the camera.
    pub fn of_floor(distance: f32) -> i32 {
        TILES - 100 * distance.ceil() as i32
    }
}

/// Floors that a walker sees below, through holes.
pub const FLOORS_SEEN_ON_FOOT: i32 = 2;
/// How many z-levels of sky map mode covers.
const MAP_BANDS: f32 = 3.0;
/// What the map's scale is multiplied by for each floor climbed.
const MAP_WIDENING: f32 = 0.84;
/// Floors above the ceiling over which buildings sink flat.
const FLATTENING: f32 = 2.5;
/// The distance over which a tier fades out before its boundary.
const TIER_FADE: f32 = 0.5;
/// Floors below the top of map mode over which the map fades into the sky.
const SKY_FADE: f32 = 3.0;

/// What kind of picture the camera shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// On foot: the walker's floor, with its rooms.
    Ground,
    /// In the air, up to the ceiling: the floors below, each smaller and dimmer.
    Flight,
    /// Above the ceiling: a flat map.
    Map,
    /// Too high to see the ground.
    Sky,
}

named!(Mode { Ground = "ground", Flight = "flight", Map = "map", Sky = "sky" });

/// How one floor below the camera is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorPlan {
    /// Which floor it is.
    pub floor: Floor,
    /// How many floors below the camera it is.
    pub distance: f32,
    /// The factor by which it is shrunk toward the camera's position.
    pub scale: f32,
    /// How far its colours are mixed toward the dim colour, from 0 to 1.
    pub dimming: f32,
    /// Its place in the drawing order.
    pub z_index: i32,
    /// Its level of detail.
    pub tier: Tier,
}

/// Which floors a [`View`] shows, how each is drawn, and what that is estimated to cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewPlan {
    /// What kind of picture it is.
    pub mode: Mode,
    /// The camera's altitude in floors. On foot, it is the walker's floor.
    pub altitude: f32,
    /// The camera's zoom.
    pub zoom: f32,
    /// The visible floors below the camera, nearest first, occupied or not.
    pub floors: Vec<FloorPlan>,
    /// The estimated cost of this view to a game, in milliseconds.
    pub budget_ms: f32,
    /// Whether that cost, with the rest of the game's rendering, reaches the project's limit.
    pub over_budget: bool,
}

/// The depth view's rules under a project's settings.
///
/// Altitudes are in floors, and a `distance` is the camera's altitude minus a floor's number.
#[derive(Clone, Copy)]
pub struct DepthRules<'a>(pub &'a Settings);

impl DepthRules<'_> {
    /// The highest altitude of flight mode.
    pub fn ceiling(self) -> f32 {
        self.0.depth.ceiling as f32
    }

    /// The altitude above which only sky is left.
    pub fn sky_from(self) -> f32 {
        (MAP_BANDS * self.0.band_metres / Floor::METRES).max(self.ceiling())
    }

    /// The altitude from which the map fades into the sky.
    pub(crate) fn fades_from(self) -> f32 {
        self.sky_from() - SKY_FADE.min(self.sky_from() / 2.0)
    }

    /// The mode of an airborne camera.
    pub fn airborne_mode(self, altitude: f32) -> Mode {
        if altitude <= self.ceiling() {
            Mode::Flight
        } else if altitude <= self.sky_from() {
            Mode::Map
        } else {
            Mode::Sky
        }
    }

    /// The z-level of an altitude: 1 on the ground, and one more for each band of sky entered.
    pub fn z_level(self, altitude: f32) -> i32 {
        1 + (altitude.max(0.0) * Floor::METRES / self.0.band_metres).ceil() as i32
    }

    /// The factor by which a floor is shrunk toward the camera's position. This is what gives parallax.
    pub fn scale(self, distance: f32) -> f32 {
        self.0.depth.scale.powf(distance)
    }

    /// How far a floor's colours are mixed toward the dim colour, from 0 to 1.
    pub fn dimming(self, distance: f32) -> f32 {
        1.0 - self.0.depth.clarity.powf(distance.max(0.0))
    }

    /// An airborne camera's zoom. Above the ceiling it is the map's, which has no floors to scale.
    pub fn zoom(self, altitude: f32) -> f32 {
        let depth = &self.0.depth;
        if altitude <= self.ceiling() {
            depth.ground_zoom + (depth.ceiling_zoom - depth.ground_zoom) * altitude.max(0.0) / self.ceiling()
        } else {
            depth.ceiling_zoom
                * self.scale(self.ceiling())
                * MAP_WIDENING.powf(altitude.min(self.sky_from()) - self.ceiling())
        }
    }

    /// Eases [`View::zoom_altitude`] toward the real altitude over some seconds, and returns its new value.
    pub fn ease_zoom(self, zoom_altitude: f32, altitude: f32, seconds: f32) -> f32 {
        let left = (zoom_altitude - altitude) * (-3.0 * seconds / self.0.depth.zoom_ease_seconds.max(1e-4)).exp();
        if left.abs() < 0.002 { altitude } else { altitude + left }
    }

    /// The share of their height that buildings keep. Above the ceiling they sink into the map.
    pub(crate) fn standing(self, altitude: f32) -> f32 {
        let sunk = ((altitude - self.ceiling()) / FLATTENING).clamp(0.0, 1.0);
        1.0 - sunk * sunk * (3.0 - 2.0 * sunk)
    }

    /// The size of a tile on screen at a level, which may lie between floors. It never jumps when the mode changes.
    pub fn pixels_per_tile(self, view: &View, level: f32) -> f32 {
        let flight_zoom = self.zoom(view.zoom_altitude)
            / if view.zoom_altitude > self.ceiling() { self.scale(self.ceiling()) } else { 1.0 };
        let standing = self.standing(view.altitude);
        let airborne = flight_zoom * self.scale(view.altitude.min(self.ceiling()) - level * standing);
        let on_foot = self.0.depth.ground_zoom * self.scale(view.floor().number() as f32 - level);
        (airborne + (on_foot - airborne) * view.footing) * self.0.tile_size as f32 * view.pixel_scale
    }

    /// The level of detail of a floor.
    pub fn tier(self, distance: f32) -> Tier {
        if distance < self.0.depth.reduced_from {
            Tier::Full
        } else if distance < self.0.depth.minimal_from {
            Tier::Reduced
        } else {
            Tier::Minimal
        }
    }

    /// The opacity of the details that a tier draws and the next tier does not. It fades to 0 where the tier ends.
    pub fn presence(self, tier: Tier, distance: f32) -> f32 {
        let boundary = match tier {
            Tier::Full => self.0.depth.reduced_from,
            Tier::Reduced => self.0.depth.minimal_from,
            Tier::Minimal => return 1.0,
        };
        ((boundary - distance) / TIER_FADE).clamp(0.0, 1.0)
    }

    /// The estimated cost of drawing these floors in flight, in milliseconds.
    pub fn budget_ms(self, floors: &[FloorPlan]) -> f32 {
        let budget = &self.0.budget;
        let cost = |floor: &FloorPlan| floor.tier.budget_ms(budget);
        floors.iter().map(cost).sum::<f32>()
            + budget.compositing_ms
            + budget.compositing_per_floor_ms * floors.len() as f32
    }

    /// How one floor is drawn. `forced_tier` overrides the tier that its distance gives.
    pub fn floor_plan(self, floor: Floor, distance: f32, forced_tier: Option<Tier>) -> FloorPlan {
        let tier = forced_tier.unwrap_or(self.tier(distance));
        FloorPlan {
            floor,
            distance,
            scale: self.scale(distance),
            dimming: self.dimming(distance),
            z_index: z_index::of_floor(distance),
            tier,
        }
    }

    /// Applies the rules to a view.
    pub fn plan(self, view: &View) -> ViewPlan {
        let mode = if view.is_on_foot() { Mode::Ground } else { self.airborne_mode(view.altitude) };
        let own = view.floor().number();
        let (altitude, below) = match mode {
            Mode::Ground => (own as f32, (own - FLOORS_SEEN_ON_FOOT).max(Floor::LOWEST.number())..own),
            Mode::Flight => (view.altitude, 0..view.altitude.ceil() as i32),
            Mode::Map | Mode::Sky => (view.altitude, 0..0),
        };
        let floor_plan =
            |number: i32| self.floor_plan(Floor::level(number), altitude - number as f32, view.forced_tier);
        let floors: Vec<_> = below.rev().map(floor_plan).collect();
        let on_ground = mode == Mode::Ground || altitude <= 0.0;
        let budget_ms = if on_ground { 0.0 } else { self.budget_ms(&floors) };
        ViewPlan {
            mode,
            altitude,
            zoom: if mode == Mode::Ground { self.0.depth.ground_zoom } else { self.zoom(view.zoom_altitude) },
            floors,
            budget_ms,
            over_budget: budget_ms + self.0.budget.other_ms >= self.0.budget.limit_ms,
        }
    }
}

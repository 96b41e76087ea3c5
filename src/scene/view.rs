//! Where the camera is, and how it looks at the world.

use glam::DVec2;

use super::daylight::TimeOfDay;
use super::motion::VesselPose;
use super::names::named;
use super::tier::Tier;
use crate::world::Floor;

/// What hides distant things, on top of the dimming that depth always brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fog {
    /// No fog.
    #[default]
    Off,
    /// Lower floors pale with distance.
    Haze,
    /// Whatever the camera has no line of sight to is dark, floor by floor.
    Visibility,
}

named!(Fog { Off = "off", Haze = "haze", Visibility = "visibility" });

/// Aids drawn over the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlays {
    /// Tints each floor by its tier.
    pub lod: bool,
    /// Draws the chunk grid.
    pub chunks: bool,
    /// Marks blocked tiles and cliffs.
    pub walkability: bool,
    /// Marks what the camera would hit at its altitude.
    pub obstacles: bool,
}

/// Everything that decides one frame of the depth view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The camera's position in tiles. It wraps.
    pub position: DVec2,
    /// The camera's altitude in floors.
    pub altitude: f32,
    /// The altitude that the zoom follows, which lags behind while the zoom eases.
    pub zoom_altitude: f32,
    /// 1 on foot and 0 in the air. Values between cross-fade.
    pub footing: f32,
    /// Degrees clockwise from north that the taxi or the walker faces.
    pub heading: f32,
    /// The time of day, which sets the light.
    pub time: TimeOfDay,
    /// Seconds for which entities have followed their routes, and animated tiles have played.
    pub clock: f64,
    /// What hides distant things.
    pub fog: Fog,
    /// Draws every floor in one tier.
    pub forced_tier: Option<Tier>,
    /// Draws one floor only.
    pub solo: Option<Floor>,
    /// The aids that are drawn over the world.
    pub overlays: Overlays,
    /// Shows the ground even in sky mode, as if through a telescope.
    pub ground_scope: bool,
    /// Frames the picture with the cabin's window.
    pub passenger_frame: bool,
    /// Draws the taxi, or the walker.
    pub avatar: bool,
    /// Pixels of the target to one pixel of the view, for dense screens and thumbnails.
    pub pixel_scale: f32,
    /// The vessels' positions, from a running game. With none, vessels follow their routes by `clock`.
    pub vessels: Option<Vec<VesselPose>>,
}

impl View {
    /// The highest altitude, in floors.
    pub const MAX_ALTITUDE: f32 = 400.0;

    /// A view at noon. Altitude 0 and below is on foot, and anything higher is airborne.
    pub fn new(position: DVec2, altitude: f32) -> Self {
        Self {
            position,
            altitude,
            zoom_altitude: altitude,
            footing: if altitude <= 0.0 { 1.0 } else { 0.0 },
            heading: 0.0,
            time: TimeOfDay::NOON,
            clock: 0.0,
            fog: Fog::Off,
            forced_tier: None,
            solo: None,
            overlays: Overlays::default(),
            ground_scope: false,
            passenger_frame: false,
            avatar: true,
            pixel_scale: 1.0,
            vessels: None,
        }
    }

    /// Whether the camera is more on foot than in the air.
    pub fn is_on_foot(&self) -> bool {
        self.footing >= 0.5
    }

    /// The floor that a walker at this altitude stands on.
    pub fn floor(&self) -> Floor {
        Floor::level(self.altitude.round() as i32)
    }
}

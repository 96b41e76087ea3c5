//! What a camera sees, in plain data: the depth and LOD rules, daylight, and the art that each cell shows.

mod animation;
mod auto_tiles;
pub(crate) mod aviation;
pub(crate) mod clearance;
mod daylight;
mod depth;
mod flight;
mod lamps;
mod massing;
mod motion;
mod names;
#[cfg(feature = "frames")]
mod no_fly;
mod piece;
mod pieces;
#[cfg(feature = "frames")]
mod roads;
mod sight;
mod sunlight;
mod tier;
mod traffic;
mod view;

#[cfg(feature = "editor")]
pub(crate) use auto_tiles::{AROUND, Surroundings, possible_pieces};
pub use aviation::routes::vessels_at;
pub use daylight::TimeOfDay;
pub use depth::{DepthRules, FLOORS_SEEN_ON_FOOT, FloorPlan, Mode, ViewPlan, z_index};
pub use flight::Flight;
pub use lamps::LightMap;
pub(crate) use lamps::is_opaque;
pub use massing::{Massing, Side, WallRun};
pub use motion::{Pose, VesselPose, pose_at};
#[cfg(feature = "frames")]
pub(crate) use no_fly::no_fly_altitudes;
pub use piece::{Piece, Quarter};
#[cfg(feature = "frames")]
pub(crate) use pieces::may_have_art;
pub use pieces::{pieces, roof_pieces};
#[cfg(feature = "frames")]
pub(crate) use roads::{Field, Laid, Patch, Patches, RoadPatches, Run, SQUARES};
pub use sight::Sight;
pub use sunlight::Sunlight;
pub use tier::Tier;
pub use traffic::pose_in;
pub use view::{Fog, Overlays, View};

// Only the editor uses these.
pub(crate) use {
    flight::Profile,
    motion::{ROUTE_REACH, heading_of, range_of, turn_between},
    pieces::Roofs,
};

//! The documents that stand alone, beside the definitions and the content.

mod bookmark;
mod district;
mod export_format;
mod flight_path;
mod object;
mod preset;
mod stamp;
mod type_paths;
mod waiver;

pub use bookmark::Bookmark;
pub use district::{District, DistrictPlan, DistrictStyle};
pub use export_format::Format;
pub use flight_path::{FlightPath, PathPoint};
pub use object::{Lift, OvermapObject, SkyPoint};
pub use preset::Preset;
pub use stamp::{Extent, Stamp};
pub use type_paths::TypePaths;
pub use waiver::Waiver;

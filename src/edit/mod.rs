//! Changing a world, without any user interface.

mod clipboard;
mod editor;
pub mod generators;
mod gesture;
mod ghost;
pub mod history;
mod ink;
mod object_tool;
pub mod outcome;
mod placing;
mod pointing;
pub mod primitives;
mod selection;

pub use editor::{BuildingStamp, Editor, Selection, Tool};
pub use generators::{design, district, roads};
pub use gesture::Pointer;
pub use ghost::{Ghost, GhostFill};
pub use history::{History, Lock};
pub use ink::{Ink, Medium};
pub use object_tool::NewVessel;
pub use outcome::{Outcome, Refusal, refuse};
pub use primitives::area::{Area, Combine};
pub use primitives::locate::{Located, locate};
pub use primitives::relief::Sculpt;
pub use primitives::store::{change_header, change_prefab, loaded_prefabs};
pub use primitives::{
    buildings, construction, definitions, districts, entities, floors, library, objects, paint, paths, pois, rooms,
    shapes, sheets, stamps, store, uses, work_area,
};

//! What the tools and the panels share while a designer works.

pub mod annotations;
pub mod arranging;
pub mod brush;
pub mod clipboard;
pub mod duplicate;
pub mod hidden_paint;
mod in_hand;
pub mod large_art;
pub mod layers;
pub mod members;
mod opened;
pub mod picking;
mod picture_cache;
pub mod pointer;
pub mod polygons;
pub mod road_points;
pub mod road_snapping;
mod running;
pub mod scratch;
mod selected;
pub mod selection;
pub mod snapping;
pub mod state;
pub mod tool_info;

//! The modal dialogs, one to a file. Each implements `Dialog`, and `Workspace::open_dialog` opens it.

pub mod clash;
pub mod export;
pub mod failure;
mod form;
pub mod import;
pub mod modal;
pub mod new_world;
pub mod paste_view;
pub mod path;
mod path_field;
pub mod recover;
mod region_drag;
pub mod repeat_floor;
pub mod reseed;
pub mod search;
pub mod sheet;
pub mod shortcuts;
mod type_paths;
pub mod unsaved;
pub mod uses;

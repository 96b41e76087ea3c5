//! What panels, dialogs and menus share.

pub mod action_buttons;
pub mod camera;
pub mod disk;
pub mod exporting;
pub mod files;
pub mod game;
pub mod preferences;
pub mod safety;
mod state;

pub use state::{Dialog, Workspace};

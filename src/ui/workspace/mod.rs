//! What panels, dialogs and menus share.

pub mod action_buttons;
pub mod annotations;
mod auditing;
pub mod availability;
pub mod bookmarks;
pub mod camera;
pub mod canvas_view;
mod checks;
pub mod disk;
pub mod districts;
pub mod exporting;
pub mod files;
mod focus;
pub mod game;
pub mod helmsman;
pub mod navigation;
pub mod no_art;
mod notices;
pub mod places;
pub mod preferences;
pub mod preview_camera;
pub mod preview_walls;
mod requests;
pub mod rules;
pub mod safety;
mod slow_edits;
mod state;
pub mod totals;

pub use focus::Focus;
pub use requests::{Departure, LayoutRequest, PanelEvent, PanelId};
pub use state::{Dialog, Workspace};

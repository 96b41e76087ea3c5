//! The frame round the panels: the frame loop, the menus, the dock, the status bar, and running actions.

mod app;
mod art_watch;
pub mod dock;
mod headless;
mod menu;
mod perform;
mod status_bar;

pub use app::{App, Startup};
pub use headless::Headless;

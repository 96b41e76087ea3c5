//! The frame round the panels: the frame loop, the menus, the dock, the status bar, and running actions.

mod app;
mod arrangement;
mod art_watch;
mod background;
mod closing;
mod dock;
mod headless;
mod menu;
mod perform;
mod status_bar;
mod welcome;

pub use app::{App, Startup};
pub use headless::Headless;

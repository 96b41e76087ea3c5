//! What the window and the command line share for QA: views as text, headless shots, and their reports.

mod camera;
mod legend;
pub mod parse;
pub mod png;
mod view_arguments;

pub use camera::{Camera, Shot, in_words};
pub use legend::add_legend;
pub use view_arguments::ViewArguments;

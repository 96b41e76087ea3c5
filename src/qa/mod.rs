//! What the window and the command line share for QA: views as text, their estimates, headless shots, and their reports.

mod animation;
mod before_and_after;
mod camera;
pub mod change_list;
pub mod changes;
mod compare;
mod contact_sheet;
pub mod estimate;
pub mod junit;
mod legend;
pub mod markup;
pub mod names;
pub mod page;
pub mod parse;
pub mod png;
mod provenance;
mod rounding;
mod view_arguments;

pub use animation::Animation;
pub use before_and_after::before_and_after;
pub use camera::{Camera, Shot};
pub use compare::Tolerance;
pub use contact_sheet::ContactSheet;
pub use legend::{add_legend, in_words};
pub use provenance::Provenance;
pub use rounding::{thousandths, tidy};
pub use view_arguments::{Conditions, ViewArguments};

//! Sweeping a world at every altitude, for what is wrong with it from the air.
//!
//! Each chunk is composed once, into a `Survey`. The `Sweep` then works out a grid of views from the surveys alone. Only a
//! view that is about to be reported is looked at closely, and only a suspected pop is drawn. The `Auditor` keeps all of
//! that, and after an edit redoes what the edit touched.

// From the bottom up.
mod finding;
mod groups;

mod gaps;
mod search;
mod swatches;
mod top_view;

mod survey;
mod sweep;

mod budget;
mod flaws;
mod heat;
mod pops;

mod auditor;
pub mod report;

pub use auditor::{Audit, Auditor};
pub use finding::Finding;
pub use heat::heat_colour;

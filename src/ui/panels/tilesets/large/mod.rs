//! Large art: making it from a rectangle of the sheet, and setting its pivot and footprint on its picture.

mod making;
mod marking;

pub use making::Making;
pub use marking::Marking;

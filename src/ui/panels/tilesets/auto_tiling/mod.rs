//! Making a tile follow its neighbours: templates, marks painted on the sheet, and a sample of the result.

mod diagram;
mod gaps;
mod marking;
mod page;
mod placing;
mod sample;
mod state;

pub use page::{page, use_sheet};
pub use state::AutoTilingState;

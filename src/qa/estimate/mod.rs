//! The estimate: what a view would cost a game, from counts of what it draws.
//!
//! A chunk's cells are walked once, into `Counts`. A `Lens` then adds up the counts that each floor has on screen.

mod bill;
mod blame;
mod counts;
mod estimator;
mod lens;
mod sums;
mod targets;

pub use bill::{Cause, Estimate};
pub use blame::{Blame, blame};
pub use counts::{Counts, Figure};
pub use estimator::Estimator;
pub use lens::Lens;
pub use sums::{Blocks, Sums};
pub use targets::{target_named, targets};

//! Designing a furnished building from a building style, a size and a seed.

mod airship;
mod brief;
mod building;
mod choice;
mod draft;
mod exterior;
mod furnishing;
mod layout;
mod massing;
mod materials;

pub use airship::{airship, draw_airship};
pub use brief::{Brief, Front, check_size};
pub use building::Design;
pub use choice::{choose, for_district, styles};
pub use massing::least_size;

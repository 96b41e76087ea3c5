//! How overmap objects move. The preview, the checks and a game all fly them with this code.

pub mod airframe;
pub mod craft;
pub mod routes;
pub mod sky;

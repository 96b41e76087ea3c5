//! The JSON that the command line, the exports and the npm package all give.

pub mod entities;
pub mod routes;
pub mod tiles;
pub mod values;

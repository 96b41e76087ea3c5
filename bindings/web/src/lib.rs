//! Skywright's runtime and renderer for JavaScript. The classes in `ts/` call it, and pass arguments and results as JSON.

mod arguments;
mod composer;
mod entities;
mod error;
mod game;
mod host;
mod painter;
mod players;
mod queries;
mod vessels;

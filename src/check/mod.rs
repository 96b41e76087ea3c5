//! Finding what is wrong with a project. Each check is a file in `rules`, with its quick fixes.

pub mod commands;
mod interior;
mod problem;
mod repair;
mod rules;
mod run;
mod survey;

pub use problem::{Fix, Problem, Severity};
pub use rules::conflicts;
pub use run::{errors, run};

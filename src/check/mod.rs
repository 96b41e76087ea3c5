//! Finding what is wrong with a project. Each check is a file in `rules`, with its quick fixes.
//!
//! A check is split into small tasks: one for each document, prefab, building or chunk. A task reads the world through
//! a `Survey`, which records its inputs. After an edit, `changes` lists the inputs that differ, and the `Checker` runs
//! again only the tasks that read them.

mod airspace;
pub mod audited;
mod changes;
mod checker;
mod cluster;
pub mod commands;
mod ground;
mod input;
mod interface;
mod interior;
mod listing;
mod memory;
mod problem;
mod repair;
mod rules;
mod run;
mod survey;
mod waivers;
mod walkways;

pub use checker::Checker;
pub use listing::{Problems, joined};
pub use problem::{Fix, Problem, Rule, Severity};
pub use rules::conflicts;
pub use run::{errors, fix_again, run};

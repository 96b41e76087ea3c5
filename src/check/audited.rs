//! The rules that an audit reports. They are listed here so that `Waive` knows them all.

use super::problem::Rule;
use super::rules::{no_fly, pads, water};

pub const OVER_BUDGET: Rule = Rule::warning("over-budget");
pub const POP: Rule = Rule::warning("pop");
pub const EXPOSED_ROOM: Rule = Rule::warning("exposed-room");
pub const HOLE: Rule = Rule::warning("hole");

/// Those that only an audit's sweep finds.
pub const SWEPT: [Rule; 4] = [OVER_BUDGET, POP, EXPOSED_ROOM, HOLE];
/// Those that it takes from the checks.
pub const CHECKED: [Rule; 3] = [water::UNEVEN_WATER, pads::UNREACHABLE_PAD, no_fly::NO_FLY_ZONE];
/// Those of them that are about where a flyer can go.
pub const OF_FLYING: [Rule; 2] = [pads::UNREACHABLE_PAD, no_fly::NO_FLY_ZONE];

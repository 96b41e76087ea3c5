//! The checks, one to a file.

use super::interface::Check;
use super::problem::Rule;

macro_rules! checks {
    ($($file:ident,)+) => {
        $(pub mod $file;)+

        /// Problems of one severity are listed in this order.
        pub const CHECKS: &[Check] = &[$($file::CHECK),+];
    };
}

checks! {
    files,
    conflicts,
    poi_overlaps,
    links,
    references,
    art,
    decoration_rules,
    strays,
    building_overlaps,
    duplicates,
    cut_off,
    interiors,
    siting,
    water,
    towers,
    flights,
    no_fly,
    pads,
    hulls,
    routes,
    networks,
    reach,
}

/// Every rule, in the order that problems are listed.
pub fn all_rules() -> impl Iterator<Item = Rule> {
    CHECKS.iter().flat_map(|check| check.rules).copied()
}

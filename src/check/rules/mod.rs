//! The checks, one to a file.

use super::survey::Check;

macro_rules! checks {
    ($($file:ident,)+) => {
        $(pub mod $file;)+

        /// Problems of one severity are listed in this order.
        pub const CHECKS: &[Check] = &[$($file::CHECK),+];
    };
}

checks! {
    vessel_sizes,
    conflicts,
    poi_overlaps,
    links,
    references,
    art,
    building_overlaps,
    interiors,
    siting,
    towers,
    flights,
    hulls,
    routes,
    networks,
    reach,
}

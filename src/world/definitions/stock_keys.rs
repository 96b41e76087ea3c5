//! The keys that a `world.ron` means when it leaves them out. Format 1 knew these stock tiles by their keys, and no other
//! code may.

use super::parts::{Part, Parts};
use crate::world::ids::Key;

pub(super) fn roof() -> Key {
    Key::built_in("roof_concrete")
}

pub(super) fn parts() -> Parts {
    [
        (Part::Taxi, "taxi"),
        (Part::Walker, "person"),
        (Part::Spawn, "spawn"),
        (Part::Pad, "pad"),
        (Part::Wall, "wall_brick"),
        (Part::Flooring, "floor_wood"),
        (Part::Decking, "deck"),
        (Part::Railing, "railing"),
    ]
    .map(|(part, key)| (part, Key::built_in(key)))
    .into()
}

pub(super) fn are_stock_parts(held: &Parts) -> bool {
    *held == parts()
}

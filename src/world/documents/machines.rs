//! The chunks that hold a running machine. Only a bundle has this list, so that a game need not search for them.

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::geometry::ChunkPos;

/// The chunks, in order.
pub type Machines = [ChunkPos];

impl DocumentKind for Machines {
    type Id = ();

    const PATH: &str = "machines.ron";
    const TYPE_NAME: &str = "";
    const USED_BY: UsedBy = UsedBy::Games;
    const EXPANDED_DEPTH: usize = 1;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        Self::PATH.into()
    }
}

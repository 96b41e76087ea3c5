//! What every exporter reads.

use anyhow::{Result, ensure};

use crate::check::Problems;
use crate::progress::Progress;
use crate::world::{TileRect, World};

/// A world without errors, and the part of it to write.
///
/// A format of plain tile maps passes it to `tile_map::write_all`, and only has to print each map.
pub struct Scene<'a> {
    pub world: &'a World,
    /// The part of each chunk whose tiles are to be written, row by row. Positions may lie past the world's edge.
    pub areas: &'a [TileRect],
    /// Long work goes through its `map`, so that it runs in parallel, shows progress and can be cancelled.
    pub progress: &'a Progress,
}

/// Refuses a world that a game could not load whole, and lists why.
pub(super) fn refuse_errors(errors: &Problems) -> Result<()> {
    let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
    ensure!(errors.is_empty(), "nothing was exported, because of these errors:\n{}", errors.join("\n"));
    Ok(())
}

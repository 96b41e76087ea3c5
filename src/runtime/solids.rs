//! What stops a walker, as boxes for a physics engine that has nothing else.

use glam::DVec2;

use super::tiles::Tiles;
use crate::world::{Chunk, Feature, Floor, LoadError, Role, TileDef, TilePos, TileRect};

/// The thickness of a cliff or a barrier, in tiles.
pub(crate) const EDGE: f64 = 0.125;

/// Whether a whole cell is in a walker's way. One that only tiles with collision shapes block is not: those stand in for it.
pub(crate) fn is_blocked(chunk: &Chunk, floor: Floor, local: TilePos) -> bool {
    if chunk.is_walkable(floor, local) {
        return false;
    }
    let catalog = chunk.catalog();
    let Some(tiles) = chunk.floor(floor) else { return true };
    let layers = catalog.layers().iter().enumerate().filter(|(_, layer)| layer.role != Role::Overhead);
    let mut on_cell = layers.filter_map(|(index, _)| Some(catalog.tile(tiles.tile(index, local)?.id)));
    let fills_cell = |tile: &TileDef| {
        tile.feature == Some(Feature::Sky) || tile.solid && tile.footprint.is_empty() && tile.collision.is_empty()
    };
    let has_ground = chunk.top_tile(tiles, Role::Ground, local).is_some() || chunk.is_pad(floor, local);
    !has_ground
        || on_cell.any(fills_cell)
        || chunk.blocker(floor, local).is_some_and(|large| catalog.tile(large.tile.id).collision.is_empty())
}

impl Tiles {
    /// The top-left and bottom-right corners, in tiles, of boxes round all that stops a walker in an area of a floor.
    ///
    /// Cells that nobody can stand on are joined into few boxes, and cliffs and barriers are thin ones. A tile with
    /// collision shapes gives their bounds in place of its cells. Like the area, the positions are not wrapped.
    pub fn solids_in(&mut self, floor: Floor, area: TileRect) -> Result<Vec<[DVec2; 2]>, LoadError> {
        let mut solids = Vec::from_iter(self.colliders_in(floor, area)?.iter().map(|collider| collider.shape.bounds()));
        let mut cells = Vec::new();
        for at in area.tiles() {
            let chunk = self.chunk_at(at)?;
            let local = at.local();
            let is_solid = is_blocked(chunk, floor, local);
            cells.push(is_solid.then_some(()));
            for step in [TilePos::new(1, 0), TilePos::new(0, 1)].into_iter().filter(|_| !is_solid) {
                if chunk.is_cliff(floor, local, local + step) || chunk.is_barred(floor, local, local + step) {
                    let half = step.corner() * EDGE / 2.0;
                    solids.push([(at + step).corner() - half, at.offset(1, 1).corner() + half]);
                }
            }
        }
        solids.extend(area.joined(&cells).into_iter().map(|(rect, ())| [rect.min.corner(), rect.max.corner()]));
        Ok(solids)
    }
}

//! Finding the zones that a designer drew, as the game has left them.

use glam::DVec2;

use super::error::{GameError, refuse};
use super::place::Space;
use super::session::Session;
use crate::world::{Floor, PlacedEntity, Prefab, TilePos, TileRect};

/// The longest side of an area that is searched, in tiles.
const MAX_SIDE: i32 = 1024;

impl Session {
    /// The zones of any floor whose rectangles touch or adjoin an area, which need not be loaded. It is at most 1024
    /// tiles a side.
    ///
    /// Their positions lie near the area, even past the world's edge, so [`Entity::contains`](crate::world::Entity::contains) takes its points as they are.
    /// This reads every building within 512 tiles. To test many points, call it once for a chunk and keep the result.
    pub fn zones_in(&self, space: Space, area: TileRect) -> Result<Vec<PlacedEntity>, GameError> {
        let is_near = |corner: TilePos| corner.corner().abs().max_element() <= 1e9;
        if !is_near(area.min) || !is_near(area.max) || area.size().longest_side() > MAX_SIDE {
            return refuse(format!("zones are found in an area of at most {MAX_SIDE} tiles a side, near the world"));
        }
        let world = self.world(space)?;
        // An offset takes a zone up to half a tile beyond its rectangle.
        let area = area.grown(1);
        let mut zones = world.entities_where(area.grown(Prefab::MAX_SIDE / 2), |rect| rect.intersects(area))?;
        zones.retain(|placed| placed.entity.size.is_some());
        Ok(self.entities.applied_to(zones, (space, world.size()), area, |entity| entity.size.map(|_| entity.rect())))
    }

    /// The zones on a floor that hold a point, which is in tiles and wraps. A polygon is tested by its own edges.
    pub fn zones_at(&self, space: Space, floor: Floor, point: DVec2) -> Result<Vec<PlacedEntity>, GameError> {
        let point = self.planet.size().wrap_point(point);
        let mut zones = self.zones_in(space, TileRect::single(TilePos::under(point)))?;
        zones.retain(|placed| placed.floor == floor && placed.entity.contains(point));
        Ok(zones)
    }
}

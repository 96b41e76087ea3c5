//! Laying roads. Junctions and markings follow from the tiles, so the order in which roads are drawn does not matter.

mod markings;
mod network;
mod plan;
mod works;

use self::works::DISTURBED;
use super::land::Land;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::roads;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{TilePos, TileRect, World};

pub use network::{Materials, Network, Part};
pub use plan::{Leg, RoadPlan, legs};
pub use works::Works;

/// For a tile of a painted or overmap road, the nearest tile of that road's centre line.
pub fn centre_near(world: &World, pos: TilePos) -> Outcome<Option<TilePos>> {
    let materials = Materials::of(world)?;
    // Each move of a drag asks, and a survey composes whole chunks.
    if !materials.is_road(Some(world.catalog().tile(world.site(TileRect::single(pos))?.ground(pos)?))) {
        return Ok(None);
    }
    let land = Land::survey(world, &[TileRect::single(pos).grown(Network::SIGHT)])?;
    let work_area = WorkArea::new(world.catalog());
    Ok(Network { land: &land, work_area: &work_area, materials: &materials }.centre_near(pos))
}

/// Paints a road on the world and the POIs under it. It passes under road objects, which may be moved later.
pub fn build(world: &mut World, corners: &[TilePos], plan: RoadPlan) -> Outcome {
    let areas = |margin| {
        Ok::<Vec<_>, Refusal>(legs(corners, plan, |_| false)?.iter().map(|leg| leg.carriageway.grown(margin)).collect())
    };
    let land = Land::survey(&world.without_roads(), &areas(DISTURBED + Network::SIGHT)?)?;
    let materials = Materials::of(world)?;
    let legs = legs(corners, plan, |end| materials.is_road(land.old_ground(end)))?;
    let before = world.clone();
    Surface::STREET.rework(world, &areas(DISTURBED)?, |work_area| {
        Works { land: &land, materials: &materials, plan }.lay(work_area, &legs);
        Ok(())
    })?;
    roads::cover_again(world, &before, &areas(DISTURBED)?)
}

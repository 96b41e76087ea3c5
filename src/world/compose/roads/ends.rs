//! How a road ends: in a half circle, or straight across its last point.

use super::land::{Land, cell_at};
use crate::world::documents::{RoadId, RoadProfile, RoadPurpose};
use crate::world::error::LoadError;
use crate::world::geometry::ribbon::End;
use crate::world::geometry::{CentreLine, TilePos, TileRect};
use crate::world::roads::PlacedRoad;
use crate::world::state::World;

/// The tiles straight ahead of a road's first or last point that a round end would lie on, the nearest first.
pub fn tiles_ahead(road: &PlacedRoad, index: usize) -> impl Iterator<Item = TilePos> + use<> {
    let end = road.line.ends()[index];
    let onward = [-road.line.direction_at(0.0), road.line.direction_at(road.line.length())][index];
    (1..=road.outer_half_width().ceil() as i32).map(move |step| cell_at(end + onward * f64::from(step)))
}

/// Whether a round end would cut into something that was made: paving, a path, or paint that was there first.
fn has_no_room(world: &World, land: &Land, road: &PlacedRoad, index: usize) -> Result<bool, LoadError> {
    let Some(next) = tiles_ahead(road, index).next() else { return Ok(false) };
    let ground = land.site.ground(next)?;
    // A painted road may turn off at any angle, and only a round end leaves no notch.
    if land.is_carriageway(ground) {
        return Ok(false);
    }
    let key = &world.catalog().tile(ground).key;
    let is_made_of_it = |style: &RoadProfile| {
        let mut tiles = style.surface.iter().chain(style.sides.iter().map(|side| &side.tile));
        style.purpose >= RoadPurpose::Walking && tiles.any(|tile| tile == key)
    };
    let is_path_ahead = |other: &PlacedRoad| {
        other.style.purpose == RoadPurpose::Walking
            && road.style.purpose == RoadPurpose::Traffic
            && other.line.nearest(next.centre()).distance <= other.outer_half_width()
    };
    Ok(world.all::<RoadProfile>().any(|(_, style)| is_made_of_it(style))
        || world.roads_in(TileRect::single(next)).iter().any(is_path_ahead)
        || tiles_ahead(road, index).any(|pos| road.has_older_paint(pos)))
}

/// The shape of a road's first or last end, and the road that carries it on, if one does and no third meets them.
pub fn end_of(world: &World, land: &Land, road: &PlacedRoad, index: usize) -> Result<(End, Option<RoadId>), LoadError> {
    let end = road.line.ends()[index];
    let mut met = world.roads_in(TileRect::single(cell_at(end)));
    met.retain(|other| {
        other.id != road.id
            && other.style.purpose == road.style.purpose
            && other.line.nearest(end).distance <= CentreLine::TOUCHING
    });
    let is_square = match met.is_empty() {
        true => road.style.purpose >= RoadPurpose::Walking && has_no_room(world, land, road, index)?,
        // A round end would stick out on the far side of a narrower road.
        false => met.iter().all(|other| other.width() < road.width()),
    };
    let ends_here = |other: &&PlacedRoad| {
        !other.line.is_closed() && other.line.ends().iter().any(|theirs| theirs.distance(end) <= CentreLine::TOUCHING)
    };
    let next = met.first().filter(|_| met.len() == 1).filter(ends_here);
    Ok((if is_square { End::Square } else { End::Round }, next.map(|other| other.id)))
}

//! How a road ends: in a half circle, or straight across its last point.

use glam::DVec2;

use super::land::{Land, cell_at};
use crate::world::documents::{RoadId, RoadProfile, RoadPurpose};
use crate::world::error::LoadError;
use crate::world::geometry::ribbon::End;
use crate::world::geometry::{CentreLine, TilePos, TileRect};
use crate::world::roads::PlacedRoad;
use crate::world::state::World;

/// How a road ends at its first or its last point.
#[derive(Clone, Copy)]
pub struct Ending {
    pub shape: End,
    /// If it is cut off along the centre line of a narrower road, the way across that.
    pub cut: Option<DVec2>,
    /// The road that carries it on, if one does and no third meets them.
    pub next: Option<RoadId>,
}

impl Ending {
    pub const fn plain(shape: End) -> Self {
        Self { shape, cut: None, next: None }
    }
}

fn onward(road: &PlacedRoad, index: usize) -> DVec2 {
    [-road.line.direction_at(0.0), road.line.direction_at(road.line.length())][index]
}

/// The tiles straight ahead of a road's first or last point that a round end would lie on, the nearest first.
pub fn tiles_ahead(road: &PlacedRoad, index: usize) -> impl Iterator<Item = TilePos> + use<> {
    let end = road.line.ends()[index];
    let onward = onward(road, index);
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

pub fn end_of(world: &World, land: &Land, road: &PlacedRoad, index: usize) -> Result<Ending, LoadError> {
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
    // So would the corner of a square end that comes in at a slant.
    let through = Vec::from_iter(met.iter().filter(|other| !ends_here(other)));
    let cut = through.first().filter(|_| is_square && through.len() == 1).and_then(|other| {
        let across = other.line.direction_at(other.line.nearest(end).along).perp();
        let sine = across.dot(onward(road, index));
        (sine.abs() > 0.2).then(|| across * sine.signum())
    });
    let shape = if is_square && cut.is_none() { End::Square } else { End::Round };
    Ok(Ending { shape, cut, next: next.map(|other| other.id) })
}

//! Where the taxi can go among buildings, in the preview and in a game alike.
//!
//! A point is a position in tiles, with an altitude in floors.

use std::borrow::Borrow;

use glam::{DVec2, DVec3};

use super::massing::Massing;
use crate::world::{ChunkPos, Floor, TilePos};

/// Tiles that the taxi keeps from a wall. It is under a half, so that it can rise from any tile that is outdoors.
const MARGIN: f64 = 0.4;
/// Tiles or floors between the points that are tried.
const SPACING: f64 = 0.25;

/// Whether the straight way between two points runs into a building, or through a balcony or a walkway. A taxi that
/// starts inside a building may leave it. The points are not wrapped.
pub fn hits_a_building<M: Borrow<Massing>, E>(
    from: DVec3,
    to: DVec3,
    mut massing_of: impl FnMut(ChunkPos) -> Result<M, E>,
) -> Result<bool, E> {
    let steps = (from.distance(to) / SPACING).ceil().max(1.0);
    let mut last_storey = Massing::storey_at(from.z as f32);
    let mut is_outside = false;
    for step in 0..=steps as u32 {
        let point = from.lerp(to, f64::from(step) / steps);
        let storey = Massing::storey_at(point.z as f32);
        let (lower, upper) = (storey.min(last_storey), storey.max(last_storey));
        let mut is_hit = false;
        for corner in [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)] {
            let tile = TilePos::under(point.truncate() + corner * MARGIN);
            let massing = massing_of(tile.chunk())?;
            let massing: &Massing = massing.borrow();
            is_hit |=
                massing.is_solid(storey, tile.local()) || lower < upper && massing.is_surface(upper, tile.local());
        }
        if is_hit && is_outside {
            return Ok(true);
        }
        is_outside |= !is_hit;
        last_storey = storey;
    }
    Ok(false)
}

/// A step, and then what is left of it along each wall or roof that could stop it, in the order to try them.
pub fn slides(step: DVec3) -> impl Iterator<Item = DVec3> {
    let kept = [(1.0, 1.0, 1.0), (1.0, 1.0, 0.0), (1.0, 0.0, 1.0), (0.0, 1.0, 1.0), (0.0, 0.0, 1.0)];
    let parts = kept.into_iter().map(move |axes| step * DVec3::from(axes)).enumerate();
    parts.filter(move |&(index, part)| part != DVec3::ZERO && (index == 0 || part != step)).map(|(_, part)| part)
}

/// The roof, the terrace or the street that lies under a flyer.
pub fn surface_below(massing: &Massing, local: TilePos, altitude: f32) -> Floor {
    let mut floors = (0..=Massing::storey_at(altitude).number()).rev().map(Floor::level);
    floors.find(|&floor| massing.is_surface(floor, local)).unwrap_or(Floor::STREET)
}

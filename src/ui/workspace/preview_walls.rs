//! What stops the preview's walker and taxi, and what the walker lands on.
//!
//! Moves are tried against the chunks that the renderer holds, so only what can be seen is in the way.

use glam::{DVec2, DVec3};

use crate::render::Renderer;
use crate::scene::Massing;
use crate::scene::clearance::{hits_a_building, slides, surface_below};
use crate::world::{APRON, Chunk, ChunkFloor, Floor, LoadError, Role, TilePos, TileRect, World};

/// Tiles that the walker keeps from a wall.
const GIRTH: f64 = 0.35;
/// The longest part of a step, which cannot pass over a tile.
const STRIDE: f64 = 0.125;

/// Unlike a player, a designer may walk on any roof.
fn can_stand(chunk: &Chunk, floor: Floor, local: TilePos) -> bool {
    let is_roof =
        |tiles: &ChunkFloor| tiles.roofing(local).is_some() && chunk.top_tile(tiles, Role::Wall, local).is_none();
    chunk.is_walkable(floor, local) || chunk.floor(floor).is_some_and(is_roof)
}

/// What is left of a step on foot. It slides along walls. A walker who was put inside one may walk out.
pub fn walked(renderer: &Renderer, from: DVec2, floor: Floor, step: DVec2) -> DVec2 {
    let is_stopped = |at: DVec2, part: DVec2| {
        let [here, ahead] = [at, at + part + part.normalize() * GIRTH].map(TilePos::under);
        let (from, to) = (here.local(), here.local() + ahead - here);
        renderer.cached_chunk(here.chunk()).is_some_and(|(chunk, _)| {
            here != ahead
                && can_stand(chunk, floor, from)
                && (!can_stand(chunk, floor, to) || chunk.is_cliff(floor, from, to) || chunk.bars_step(floor, from, to))
        })
    };
    let strides = (step.length() / STRIDE).ceil();
    let parts = (0..strides as u32).flat_map(|_| [DVec2::X, DVec2::Y]).map(|axis| step * axis / strides);
    let (mut made, mut lost) = (DVec2::ZERO, DVec2::ZERO);
    for part in parts.filter(|part| part.length() > 1e-9) {
        *if is_stopped(from + made, part) { &mut lost } else { &mut made } += part;
    }
    step - lost
}

/// What is left of a step in the taxi, with its altitude in floors. It slides along walls and roofs.
pub fn flown(renderer: &Renderer, from: DVec3, step: DVec3) -> DVec3 {
    let open_ground = Massing::default();
    let is_clear = |part: &DVec3| {
        let massing_of = |pos| Ok::<_, ()>(renderer.cached_chunk(pos).map_or(&open_ground, |(_, massing)| massing));
        hits_a_building(from, from + *part, massing_of) == Ok(false)
    };
    // A long step, as the wheel makes, still ends near what stops it.
    [1.0, 0.5, 0.25, 0.125].into_iter().flat_map(|share| slides(step * share)).find(is_clear).unwrap_or_default()
}

/// Whether a floor is neither inside a building nor on top of one, at a point.
pub fn is_mid_air(renderer: &Renderer, position: DVec2, floor: Floor) -> bool {
    let at = TilePos::under(position);
    let is_empty =
        |(_, massing): (_, &Massing)| !massing.is_solid(floor, at.local()) && !massing.is_surface(floor, at.local());
    floor > Floor::STREET && renderer.cached_chunk(at.chunk()).is_some_and(is_empty)
}

/// Where somebody who got out at a point would stand: on the storey that the point is in, or else on what is below.
/// Over open water there is nowhere.
pub fn footing_under(world: &World, position: DVec2, altitude: f32) -> Result<Option<DVec3>, LoadError> {
    let at = TilePos::under(position);
    let (chunk, local) = (world.chunk_with_dynamic_pois(at.chunk())?, at.local());
    let massing = Massing::of(&chunk);
    let floor = match massing.is_obstacle(altitude, local) {
        true => {
            let mut down = (0..=altitude.round() as i32).rev().map(Floor::level);
            let has_ground = |&floor: &Floor| {
                massing.is_surface(floor, local) || chunk.floor(floor).is_some_and(|tiles| tiles.is_interior(local))
            };
            down.find(has_ground).unwrap_or_default()
        }
        false => surface_below(&massing, local, altitude),
    };
    let steps = TileRect::single(TilePos::ZERO).grown(APRON - 1).tiles();
    let free = steps.filter(|&step| can_stand(&chunk, floor, local + step));
    let nearest = free.min_by_key(|step| step.x * step.x + step.y * step.y);
    let point = nearest.map(|step| if step == TilePos::ZERO { position } else { (at + step).centre() });
    Ok(point.map(|point| point.extend(floor.number().into())))
}

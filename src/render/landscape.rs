//! The whole world's terrain as a small picture, which the map shows from too far up for chunks.

use glam::IVec2;
use rayon::prelude::*;

use super::picture::{Picture, Pixel, opaque, tinted, translucent};
use crate::world::{CHUNK, ChunkPos, Colour, Height, World};

/// The most pixels to a chunk, and about the most across the world.
const FINEST: (i32, i32) = (4, 1024);
/// The share of a pixel that a tree or a rock on its sample takes.
const LANDMARK: f32 = 0.2;

/// A chunk's pixels, row by row.
fn samples(world: &World, pos: ChunkPos, side: i32) -> Vec<Pixel> {
    let Ok(near) = world.terrain().neighbourhood(pos, |pos| world.kind_at(pos)) else {
        return vec![opaque(Colour::MISSING); (side * side) as usize];
    };
    let catalog = world.catalog();
    let sample = |index: i32| {
        let [x, y] = [index % side, index / side].map(|step| (2 * step + 1) * CHUNK / (2 * side));
        let generated = world.terrain().generate(&near, pos.origin().offset(x, y));
        let ground = catalog.tile(generated.ground).colour.to_vec3();
        let landmark = generated.object.filter(|&id| catalog.is_landmark(id));
        let colour = landmark.map_or(ground, |id| ground.lerp(catalog.tile(id).colour.to_vec3(), LANDMARK));
        // Hills are about as wide as two samples, so their full shade would be a speckle.
        let relief = &world.settings().relief;
        let middling = relief.tint(Height::default()).midpoint(relief.tint(Height::MAX));
        tinted(translucent(colour * 0.93, 1.0), relief.tint(generated.height).midpoint(middling))
    };
    (0..side * side).map(sample).collect()
}

/// It has a border of one pixel from the far side of the world, so that filtering joins its edges.
pub fn paint(world: &World) -> Picture {
    let chunks = IVec2::new(world.size().width(), world.size().height());
    let side = (FINEST.1 / chunks.max_element()).clamp(1, FINEST.0);
    let of_row = |y| Vec::from_iter((0..chunks.x).flat_map(|x| samples(world, ChunkPos::new(x, y), side)));
    let rows: Vec<_> = (0..chunks.y).into_par_iter().map(of_row).collect();
    Picture::from_fn(chunks * side + 2, |at| {
        let at = (at - 1).rem_euclid(chunks * side);
        rows[(at.y / side) as usize][((at.x / side * side + at.y % side) * side + at.x % side) as usize]
    })
}

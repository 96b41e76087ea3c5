//! A chunk's outer walls, cut into stretches that are one quad each.

use glam::{Vec2, Vec3};

use super::composed::Composed;
use super::facades::Facades;
use crate::scene::Side;
use crate::world::{Floor, Role, Settings, TilePos, hash};

/// Up to eight tiles of one storey's outer wall.
pub struct Wall {
    pub side: Side,
    /// Its two ends, from the chunk's corner, lifted with its ground.
    pub ends: [Vec2; 2],
    /// Each tile's cell in the atlas of facades.
    pub cells: [u16; 8],
    /// What those cells are multiplied by.
    pub paint: Vec3,
    /// Its one colour in the minimal tier.
    pub colour: Vec3,
    /// The number of the straight run that it is part of.
    pub run: usize,
}

fn storey(
    facades: &Facades,
    settings: &Settings,
    Composed { chunk, massing, .. }: &Composed,
    floor: Floor,
) -> Vec<Wall> {
    let catalog = chunk.catalog();
    let tiles = chunk.floor(floor);
    let mut walls = Vec::new();
    for (number, run) in massing.outer_walls(chunk, floor).into_iter().enumerate() {
        let along = run.side.along();
        let cells = Vec::from_iter((0..run.length).map(|step| {
            let local = run.start.offset(along.x * step, along.y * step);
            (local, tiles.and_then(|tiles| chunk.top_tile(tiles, Role::Wall, local)).map(|tile| tile.id))
        }));
        let drawn = || cells.iter().filter_map(|&(_, tile)| Some(catalog.tile(tile?)));
        let colour = drawn().find(|tile| tile.feature.is_none()).or_else(|| drawn().next());
        let colour = colour.map_or(Vec3::splat(0.45), |tile| tile.colour.to_vec3());
        let has_art = |&(_, tile): &(TilePos, Option<_>)| tile.is_some_and(|tile| facades.has_art(tile));
        let shift = run.side.outward().corner().as_vec2().max(Vec2::ZERO) - Vec2::Y * settings.lift(run.ground);
        for stretch in cells.chunk_by(|a, b| has_art(a) == has_art(b)).flat_map(|alike| alike.chunks(8)) {
            let start = stretch[0].0.corner().as_vec2() + shift;
            let cell = |index: usize| {
                let (local, tile) = stretch[index.min(stretch.len() - 1)];
                facades.cell_of(catalog, tile, hash::at(floor.number() as u64, chunk.world_pos(local)))
            };
            walls.push(Wall {
                side: run.side,
                ends: [start, start + along.corner().as_vec2() * stretch.len() as f32],
                cells: std::array::from_fn(cell),
                paint: if has_art(&stretch[0]) { Vec3::ONE } else { colour },
                colour,
                run: number,
            });
        }
    }
    walls
}

/// The walls of each storey from the street up.
pub(super) fn storeys(facades: &Facades, settings: &Settings, composed: &Composed) -> Vec<Vec<Wall>> {
    (0..composed.massing.highest().number())
        .map(|number| storey(facades, settings, composed, Floor::level(number)))
        .collect()
}

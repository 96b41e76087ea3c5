//! Spreading daylight and lamplight over the tiles of one floor of a chunk.

use std::collections::VecDeque;

use super::air::{Air, air_at};
use crate::world::{CELLS, Chunk, Floor, Light, Role, TilePos, cell_index};

/// Tiles over which daylight fades once it is indoors. A chunk's apron holds every opening that can reach it.
const DAYLIGHT_REACH: f32 = 4.0;

/// The light of every tile of one floor of a chunk, from 0 to 1.
#[derive(Clone)]
pub(super) struct TileLight(pub Box<[f32]>);

/// The lamps of a floor of a chunk and its apron, each with its radius.
pub(super) type Lamps = Vec<(TilePos, u8)>;

impl TileLight {
    /// Light spreads from tile to tile, losing some at each, and falls on walls without passing them.
    fn spread(
        &mut self,
        chunk: &Chunk,
        floor: Floor,
        sources: impl Iterator<Item = TilePos>,
        (strength, loss): (f32, f32),
    ) {
        let mut reached = [false; CELLS];
        let mut waiting: VecDeque<_> = sources.map(|local| (local, strength)).collect();
        while let Some((local, light)) = waiting.pop_front() {
            let Some(cell) =
                cell_index(local).filter(|&cell| light > 1e-4 && !std::mem::replace(&mut reached[cell], true))
            else {
                continue;
            };
            self.0[cell] = self.0[cell].max(light);
            if chunk.floor(floor).is_none_or(|tiles| !crate::scene::is_opaque(chunk, tiles, local)) {
                waiting.extend(local.neighbours().map(|near| (near, light - loss)));
            }
        }
    }

    pub fn of(chunk: &Chunk, floor: Floor, ambient: f32, lamps: &Lamps) -> Self {
        let mut glow = Self(vec![0.0; CELLS].into());
        let outdoors = Chunk::WITH_APRON.tiles().filter(|&local| is_outdoors(chunk, floor, local));
        glow.spread(chunk, floor, outdoors, (ambient, ambient / (DAYLIGHT_REACH + 1.0)));
        for &(local, radius) in lamps {
            glow.spread(chunk, floor, [local].into_iter(), (1.0, 1.0 / f32::from(radius.clamp(1, Light::MAX_RADIUS))));
        }
        glow
    }
}

pub(super) fn is_outdoors(chunk: &Chunk, floor: Floor, local: TilePos) -> bool {
    let is_under_the_sky = || {
        chunk.floors().all(|(upper, tiles)| {
            upper <= floor || tiles.roofing(local).is_none() && chunk.top_tile(tiles, Role::Ground, local).is_none()
        })
    };
    let is_interior = chunk.floor(floor).is_some_and(|tiles| tiles.is_interior(local));
    floor >= Floor::STREET
        && if is_interior { is_under_the_sky() } else { air_at(chunk, floor, local) != Air::Enclosed }
}

//! The pools of light that lamps cast on one floor of a chunk.

use glam::{Vec2, Vec3};

use crate::world::{CHUNK, Chunk, ChunkFloor, Role, TilePos, TileRect};

/// Rooms are never pitch dark, with or without a lamp.
const ROOM_LIGHT: Vec3 = Vec3::new(0.5, 0.4, 0.18);

/// The most lamplight on a point. Added to the night's ambient light, it is about white.
const BRIGHTEST: Vec3 = Vec3::new(0.85, 0.7, 0.42);

/// Lamplight over a chunk and one tile round it.
#[derive(Clone, Debug)]
pub struct LightMap {
    samples: Vec<Vec3>,
}

/// Whether a wall at a cell stops light and sight. Windows, doors and fences do not.
pub(crate) fn is_opaque(chunk: &Chunk, tiles: &ChunkFloor, local: TilePos) -> bool {
    let wall = chunk.top_tile(tiles, Role::Wall, local).map(|tile| chunk.catalog().tile(tile.id));
    wall.is_some_and(|wall| wall.solid && !wall.low && wall.feature.is_none())
}

impl LightMap {
    /// Samples along one side of a tile.
    pub const SAMPLES_PER_TILE: i32 = 2;
    /// Samples along one side of the map.
    pub const SIDE: i32 = (CHUNK + 2) * Self::SAMPLES_PER_TILE;

    /// The lamplight of one floor of a chunk, or none if it has none. Unless `indoors` is set, rooms and their lamps
    /// are left out.
    pub fn of(chunk: &Chunk, tiles: &ChunkFloor, indoors: bool) -> Option<Self> {
        let mut samples = Vec::new();
        let mut add = |area: TileRect, light: &dyn Fn(Vec2) -> Vec3| {
            samples.resize((Self::SIDE * Self::SIDE) as usize, Vec3::ZERO);
            let area = area.intersection(Chunk::TILES.grown(1)).moved(TilePos::new(1, 1));
            let scaled = |pos: TilePos| TilePos::new(pos.x * Self::SAMPLES_PER_TILE, pos.y * Self::SAMPLES_PER_TILE);
            for sample in (TileRect { min: scaled(area.min), max: scaled(area.max) }).tiles() {
                let point = sample.centre().as_vec2() / Self::SAMPLES_PER_TILE as f32 - 1.0;
                samples[(sample.y * Self::SIDE + sample.x) as usize] += light(point);
            }
        };
        let layers: Vec<_> = (0..chunk.catalog().layers().len()).filter(|&layer| tiles.uses(layer)).collect();
        for local in Chunk::WITH_APRON.tiles().filter(|&local| indoors || !tiles.is_interior(local)) {
            let cell = TileRect::single(local);
            if tiles.is_interior(local) {
                add(cell, &|_| ROOM_LIGHT);
            }
            for light in layers.iter().filter_map(|&layer| chunk.catalog().tile(tiles.tile(layer, local)?.id).light) {
                let lamp = local.centre().as_vec2();
                let reach = f32::from(light.radius) - 0.5;
                add(cell.grown(light.radius.into()), &|point| {
                    let falloff = (1.0 - point.distance_squared(lamp) / (reach * reach)).max(0.0);
                    let target = TilePos::under(point.as_dvec2());
                    let crossed = (1..10).map(|step| TilePos::under(lamp.lerp(point, step as f32 / 10.0).as_dvec2()));
                    let blocked = falloff > 0.0
                        && crossed
                            .filter(|&cell| cell != target && cell != local)
                            .any(|cell| is_opaque(chunk, tiles, cell));
                    if blocked { Vec3::ZERO } else { light.colour.to_vec3().powf(1.6) * falloff * falloff * 1.1 }
                });
            }
        }
        samples.iter_mut().for_each(|sample| *sample = sample.min(BRIGHTEST));
        (!samples.is_empty()).then_some(Self { samples })
    }

    /// The red, green and blue of every sample, row by row, starting one tile north-west of the chunk.
    pub fn samples(&self) -> &[Vec3] {
        &self.samples
    }

    /// The light at a point relative to the chunk's corner.
    pub fn at(&self, point: Vec2) -> Vec3 {
        let sample = ((point + 1.0) * Self::SAMPLES_PER_TILE as f32)
            .as_ivec2()
            .clamp(glam::IVec2::ZERO, glam::IVec2::splat(Self::SIDE - 1));
        self.samples[(sample.y * Self::SIDE + sample.x) as usize]
    }
}

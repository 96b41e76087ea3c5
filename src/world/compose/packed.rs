//! A composed chunk as plain data, to hand to a copy of the world that shares no memory with this one.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::chunk::{Chunk, ChunkFloor, Decoration, LargeTile, PlacedEntity, Plane, Tile};
use super::instance::Instance;
use crate::world::content::{Entity, Prefab};
use crate::world::definitions::{KindId, RuleId, TileId, Value};
use crate::world::geometry::{ChunkPos, Floor, Height, Orientation, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::{EntityId, Key, PlacementId, PrefabId};
use crate::world::state::World;

/// What a cell of a plane holds, as one number.
trait Bits: Copy + PartialEq {
    fn to_bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;
}

impl Bits for bool {
    fn to_bits(self) -> u32 {
        self.into()
    }

    fn from_bits(bits: u32) -> Self {
        bits != 0
    }
}

impl Bits for u16 {
    fn to_bits(self) -> u32 {
        self.into()
    }

    fn from_bits(bits: u32) -> Self {
        bits as u16
    }
}

impl Bits for Height {
    fn to_bits(self) -> u32 {
        self.steps() as u32
    }

    fn from_bits(bits: u32) -> Self {
        Self::clamped(bits as i32)
    }
}

impl Bits for TileId {
    fn to_bits(self) -> u32 {
        self.0.into()
    }

    fn from_bits(bits: u32) -> Self {
        Self(bits as u16)
    }
}

/// From the lowest bit: 16 of id, 2 of turns, 1 for mirrored, and 9 for one more than the pin.
impl Bits for Tile {
    fn to_bits(self) -> u32 {
        let Self { id, orientation, pin } = self;
        let pin = pin.map_or(0, |pin| u32::from(pin) + 1);
        id.to_bits() | (u32::from(orientation.turns()) << 16) | (u32::from(orientation.mirrored()) << 18) | (pin << 19)
    }

    fn from_bits(bits: u32) -> Self {
        Self {
            id: TileId::from_bits(bits),
            orientation: Orientation::new((bits >> 16) as u8, bits & (1 << 18) != 0),
            pin: (bits >> 19).checked_sub(1).map(|pin| pin as u8),
        }
    }
}

/// A plane, as the length and the value of each run of equal cells.
#[derive(Serialize, Deserialize)]
struct Runs(Vec<(u16, u32)>);

impl Runs {
    fn of<T: Bits>(Plane(cells): &Plane<T>) -> Self {
        Self(cells.chunk_by(T::eq).map(|run| (run.len() as u16, run[0].to_bits())).collect())
    }

    fn unpack<T: Bits>(self) -> Plane<T> {
        let mut cells = Vec::with_capacity(self.0.iter().map(|&(length, _)| usize::from(length)).sum());
        for (length, bits) in self.0 {
            cells.resize(cells.len() + usize::from(length), T::from_bits(bits));
        }
        Plane(cells)
    }
}

#[derive(Serialize, Deserialize)]
struct PackedLargeTile(TilePos, usize, u32, TileRect, Height, bool);

#[derive(Serialize, Deserialize)]
struct PackedFloor {
    layers: Vec<Runs>,
    owner: Runs,
    interior: Runs,
    roofing: Runs,
    decorations: Vec<(usize, TilePos, RuleId)>,
    large: Vec<PackedLargeTile>,
    blocked: Runs,
    pads: Runs,
}

impl PackedFloor {
    fn of(tiles: &ChunkFloor) -> Self {
        let large = tiles.large.iter().map(|&LargeTile { pivot, layer, tile, extent, height, is_indoors }| {
            PackedLargeTile(pivot, layer, tile.to_bits(), extent, height, is_indoors)
        });
        Self {
            layers: tiles.layers.iter().map(Runs::of).collect(),
            owner: Runs::of(&tiles.owner),
            interior: Runs::of(&tiles.interior),
            roofing: Runs::of(&tiles.roofing),
            decorations: tiles.decorations.iter().map(|held| (held.layer, held.local, held.rule)).collect(),
            large: large.collect(),
            blocked: Runs::of(&tiles.blocked),
            pads: Runs::of(&tiles.pads),
        }
    }

    fn unpack(self) -> ChunkFloor {
        let decorations = self.decorations.into_iter().map(|(layer, local, rule)| Decoration { layer, local, rule });
        let large = self.large.into_iter().map(|PackedLargeTile(pivot, layer, tile, extent, height, is_indoors)| {
            LargeTile { pivot, layer, tile: Tile::from_bits(tile), extent, height, is_indoors }
        });
        ChunkFloor {
            layers: self.layers.into_iter().map(Runs::unpack).collect(),
            owner: self.owner.unpack(),
            interior: self.interior.unpack(),
            roofing: self.roofing.unpack(),
            decorations: decorations.collect(),
            large: large.collect(),
            blocked: self.blocked.unpack(),
            pads: self.pads.unpack(),
        }
    }
}

/// A prefab without its content, which would take longer to read than the chunk takes to compose.
#[derive(Serialize, Deserialize)]
struct PackedPrefab {
    name: String,
    size: TileSize,
    roof: Option<Key>,
    tags: Vec<String>,
    properties: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct PackedInstance {
    path: Vec<PlacementId>,
    prefab_id: PrefabId,
    prefab: PackedPrefab,
    /// How it is turned, and where the north-west tile of its whole prefab then lies.
    placed: (Orientation, TilePos),
    rect: TileRect,
    floor: Floor,
    base: Option<Height>,
    is_poi: bool,
    roof: u16,
    name: Option<String>,
    properties: BTreeMap<String, Value>,
}

impl PackedInstance {
    fn of(instance: Instance) -> Self {
        let Instance { path, prefab_id, prefab, transform, rect, floor, base, is_poi, roof, name, properties } =
            instance;
        let placed = (transform.orientation, transform.rect(prefab.size.rect()).min);
        let prefab = PackedPrefab {
            name: prefab.name.clone(),
            size: prefab.size,
            roof: prefab.roof.clone(),
            tags: prefab.tags.clone(),
            properties: prefab.properties.clone(),
        };
        Self { path, prefab_id, prefab, placed, rect, floor, base, is_poi, roof: roof.0, name, properties }
    }

    fn unpack(self) -> Instance {
        let PackedPrefab { name, size, roof, tags, properties } = self.prefab;
        let prefab = Prefab { roof, tags, properties, ..Prefab::new(&name, size) }.into();
        let Self { path, prefab_id, placed: (orientation, at), rect, floor, base, is_poi, name, properties, .. } = self;
        let transform = Transform::placing(size, orientation, at);
        let roof = TileId(self.roof);
        Instance { path, prefab_id, prefab, transform, rect, floor, base, is_poi, roof, name, properties }
    }
}

/// An entity's stored form leaves its defaults out, which a format that names no fields cannot do.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Entity")]
struct WholeEntity {
    type_key: Key,
    name: String,
    at: TilePos,
    offset: DVec2,
    heading: f32,
    size: Option<TileSize>,
    polygon: Vec<DVec2>,
    sprite: Option<Key>,
    flipped: bool,
    scale: Vec2,
    opacity: f32,
    order: i32,
    layer: String,
    properties: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct PackedEntity(Vec<PlacementId>, EntityId, Floor, #[serde(with = "WholeEntity")] Entity);

/// All that a session reads of a chunk. It lacks what only a renderer needs: the shapes of roads, and the content of prefabs.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedChunk {
    pos: ChunkPos,
    kind: usize,
    heights: Runs,
    floors: Vec<(Floor, PackedFloor)>,
    instances: Vec<PackedInstance>,
    far_instances: Vec<PackedInstance>,
    entities: Vec<PackedEntity>,
}

impl PackedChunk {
    pub fn of(chunk: Chunk) -> Self {
        let entities = chunk.entities.into_iter();
        Self {
            pos: chunk.pos,
            kind: chunk.kind.0,
            heights: Runs::of(&chunk.heights),
            floors: chunk.floors.iter().map(|(&floor, tiles)| (floor, PackedFloor::of(tiles))).collect(),
            instances: chunk.instances.into_iter().map(PackedInstance::of).collect(),
            far_instances: chunk.far_instances.into_iter().map(PackedInstance::of).collect(),
            entities: entities.map(|held| PackedEntity(held.path, held.id, held.floor, held.entity)).collect(),
        }
    }

    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// The world must equal the one that composed it. None of its documents is read.
    pub fn unpack(self, world: &World) -> Chunk {
        let placed = |PackedEntity(path, id, floor, entity)| PlacedEntity { path, id, floor, entity };
        let mut chunk = Chunk {
            kind: KindId(self.kind),
            heights: self.heights.unpack(),
            instances: self.instances.into_iter().map(PackedInstance::unpack).collect(),
            far_instances: self.far_instances.into_iter().map(PackedInstance::unpack).collect(),
            entities: self.entities.into_iter().map(placed).collect(),
            ..world.blank_chunk(self.pos)
        };
        chunk.floors.extend(self.floors.into_iter().map(|(floor, tiles)| (floor, tiles.unpack().into())));
        chunk
    }
}

//! A world's definitions, numbered so that look-ups are fast. The numbers are never stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::auto_tile::{Behind, Matches};
use super::entity_type::EntityType;
use super::extent::reach_of;
use super::header::{Header, Layer, Role};
use super::kind::Kind;
use super::parts::{Part, Parts};
use super::piece_table::PieceTable;
use super::tileset::{TileDef, Tileset};
use crate::world::geometry::TileRect;
use crate::world::ids::Key;

/// A tile's number in one [`Catalog`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId(pub(crate) u16);

impl TileId {
    pub(crate) const NONE: Self = Self(0);
    /// A key that no tileset defines.
    pub const UNKNOWN: Self = Self(1);
    /// Marks a cell that the designer left without a roof or a decoration. It exists only while a chunk is composed.
    pub(crate) const OPEN: Self = Self(2);
    const RESERVED: usize = 3;
}

/// An overmap kind's number in one [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(pub(crate) usize);

/// A tile's [`AutoTile`](super::auto_tile::AutoTile), ready to draw with.
#[derive(Debug)]
pub(crate) struct AutoTiling {
    pub table: PieceTable,
    pub meets: Vec<TileId>,
    pub behind: Behind,
    pub rank: u8,
}

/// Looks up the tiles, kinds, entity types and layers of a world.
#[derive(Debug)]
pub struct Catalog {
    layers: Vec<Layer>,
    ground_layer: usize,
    roof_layer: usize,
    tilesets: Vec<Arc<Tileset>>,
    /// Each tile with the index of its tileset.
    tiles: Vec<(TileDef, usize)>,
    tile_ids: FxHashMap<Key, TileId>,
    /// In the order of `tiles`.
    auto_tilings: Vec<Option<Box<AutoTiling>>>,
    has_corner_sets: bool,
    has_barriers: bool,
    /// The extent of each tile that is large art, by its number. The list ends with the last such tile.
    large_extents: Vec<Option<TileRect>>,
    large_reach: i32,
    /// In the order of `tiles`.
    landmarks: Vec<bool>,
    kinds: Vec<(Key, Arc<Kind>)>,
    entity_types: BTreeMap<Key, Arc<EntityType>>,
    parts: Parts,
}

impl Catalog {
    pub(crate) const MAX_TILES: usize = 65_000;

    pub(crate) fn new<'a>(
        header: &Header,
        tilesets: impl Iterator<Item = &'a Arc<Tileset>>,
        kinds: impl Iterator<Item = (Key, Arc<Kind>)>,
        entity_types: impl Iterator<Item = (Key, Arc<EntityType>)>,
    ) -> Self {
        let layer = |role| header.layers.iter().position(|layer| layer.role == role).unwrap_or_default();
        let mut catalog = Self {
            layers: header.layers.clone(),
            ground_layer: layer(Role::Ground),
            roof_layer: layer(Role::Roof),
            tilesets: Vec::new(),
            tiles: vec![(TileDef::unknown(), usize::MAX); TileId::RESERVED],
            tile_ids: FxHashMap::default(),
            auto_tilings: Vec::new(),
            has_corner_sets: false,
            has_barriers: false,
            large_extents: Vec::new(),
            large_reach: 0,
            landmarks: Vec::new(),
            kinds: kinds.collect(),
            entity_types: entity_types.collect(),
            parts: header.parts.clone(),
        };
        tilesets.for_each(|tileset| catalog.add_tileset(tileset));
        catalog.auto_tilings = catalog.tiles.iter().map(|(tile, _)| catalog.prepare_auto_tile(tile)).collect();
        catalog.has_corner_sets =
            catalog.auto_tilings.iter().flatten().any(|tiling| tiling.table.matches == Matches::Corners);
        catalog.kinds.sort_by_key(|(_, kind)| kind.order);
        catalog.landmarks = catalog.find_landmarks();
        catalog
    }

    /// What the project has chosen for a part, if it still has that. Otherwise, for a part of a room, the first tile that suits.
    pub(crate) fn part(&self, part: Part) -> Option<&Key> {
        let is_defined = |key: &&Key| match part.is_entity_type() {
            true => self.entity_types.contains_key(*key),
            false => self.tile_ids.contains_key(*key),
        };
        let first = || self.tiles().map(|(_, tile)| tile).find(|tile| self.suits(part, tile)).map(|tile| &tile.key);
        let is_of_a_room = !matches!(part, Part::Taxi | Part::Walker | Part::Spawn | Part::Pad);
        self.parts.get(&part).filter(is_defined).or_else(|| is_of_a_room.then(first)?)
    }

    /// Whether a tile has the settings that a part needs.
    pub(crate) fn suits(&self, part: Part, tile: &TileDef) -> bool {
        let layer = self.layer_index(tile.layer.as_str());
        let is_wall = layer.is_some_and(|layer| self.layers[layer].role == Role::Wall) && tile.feature.is_none();
        match part {
            Part::Taxi | Part::Walker => true,
            Part::Spawn | Part::Pad => false,
            Part::Wall => is_wall && !tile.low,
            Part::Railing => is_wall && tile.low,
            Part::Flooring => tile.indoor,
            Part::Decking => layer == Some(self.ground_layer) && !tile.indoor && !tile.solid && tile.feature.is_none(),
        }
    }

    fn add_tileset(&mut self, tileset: &Arc<Tileset>) {
        for tile in &tileset.tiles {
            self.tile_ids.entry(tile.key.clone()).or_insert(TileId(self.tiles.len() as u16));
            if tile.is_large(tileset.tile_size) {
                let extent = tile.extent(tileset.tile_size);
                self.large_extents.resize(self.tiles.len(), None);
                self.large_extents.push(Some(extent));
                self.large_reach = self.large_reach.max(reach_of(extent));
            }
            self.has_barriers |= tile.closes_sides();
            self.tiles.push((tile.clone(), self.tilesets.len()));
        }
        self.tilesets.push(tileset.clone());
    }

    fn find_landmarks(&self) -> Vec<bool> {
        let scattered = Vec::from_iter(self.kinds.iter().flat_map(|(_, kind)| &kind.scatter).map(|(key, _)| key));
        let is_landmark = |(tile, sheet): &(TileDef, usize)| {
            let is_big = |(width, height): (u32, u32)| width.max(height) > self.tilesets[*sheet].tile_size;
            tile.landmark
                .unwrap_or_else(|| tile.solid && (tile.size.is_some_and(is_big) || scattered.contains(&&tile.key)))
        };
        self.tiles.iter().map(is_landmark).collect()
    }

    fn prepare_auto_tile(&self, tile: &TileDef) -> Option<Box<AutoTiling>> {
        let auto_tile = tile.auto_tile.as_ref().filter(|auto_tile| !auto_tile.pieces.is_empty())?;
        let meets = auto_tile.meets.iter().map(|key| self.tile_id(key.as_str())).collect();
        let table = PieceTable::new(tile, auto_tile);
        Some(Box::new(AutoTiling { table, meets, behind: auto_tile.behind, rank: auto_tile.rank }))
    }

    pub(crate) fn auto_tiling(&self, id: TileId) -> Option<&AutoTiling> {
        self.auto_tilings.get(usize::from(id.0))?.as_deref()
    }

    /// Whether any auto-tile draws on the cells beside its own, even empty ones.
    pub(crate) fn has_corner_sets(&self) -> bool {
        self.has_corner_sets
    }

    pub(crate) fn has_barriers(&self) -> bool {
        self.has_barriers
    }

    /// The layers of every floor, from the bottom up. Chunks index their layers the same way.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The index in [`Self::layers`] of the layer with an id, if there is one.
    pub fn layer_index(&self, id: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.id.as_str() == id)
    }

    /// The indices of the layers with a role.
    pub fn layers_with(&self, role: Role) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.layers.len()).filter(move |&index| self.layers[index].role == role)
    }

    /// The index of the layer that holds the ground itself, under any markings.
    pub fn ground_layer(&self) -> usize {
        self.ground_layer
    }

    /// The index of the layer that holds roofs.
    pub fn roof_layer(&self) -> usize {
        self.roof_layer
    }

    /// Every tileset, in order of key.
    pub fn tilesets(&self) -> &[Arc<Tileset>] {
        &self.tilesets
    }

    /// The number of a key, or [`TileId::UNKNOWN`]. The key `-`, unless a tile has it, gives the number of an empty cell.
    pub fn tile_id(&self, key: &str) -> TileId {
        self.tile_ids.get(key).copied().unwrap_or(if key == Key::NO_TILE { TileId::NONE } else { TileId::UNKNOWN })
    }

    /// The tile with a key, if any.
    pub fn tile_by_key(&self, key: &str) -> Option<&TileDef> {
        self.tile_ids.get(key).map(|&id| self.tile(id))
    }

    /// The definition of a tile. An unknown tile has a placeholder in magenta.
    pub fn tile(&self, id: TileId) -> &TileDef {
        &self.tiles.get(usize::from(id.0)).unwrap_or(&self.tiles[0]).0
    }

    /// The index in [`Self::tilesets`] of the sheet that holds a tile's art.
    pub fn tileset_of(&self, id: TileId) -> Option<usize> {
        self.tiles.get(usize::from(id.0)).map(|&(_, tileset)| tileset).filter(|&tileset| tileset != usize::MAX)
    }

    /// The side of a tile in the sheet that holds its art, in pixels. For an unknown tile it is 32.
    pub fn tile_size_of(&self, id: TileId) -> u32 {
        self.tileset_of(id).map_or(32, |sheet| self.tilesets[sheet].tile_size)
    }

    /// For [large art](TileDef::is_large): the cells that it takes up, counted from its pivot, before it is turned.
    pub fn large_extent(&self, id: TileId) -> Option<TileRect> {
        *self.large_extents.get(usize::from(id.0))?
    }

    /// Whether an object stays in every LOD tier. Unless [its definition](TileDef::landmark) says, it does if it is solid,
    /// and either its art is larger than a tile or a kind scatters it.
    pub fn is_landmark(&self, id: TileId) -> bool {
        self.landmarks.get(usize::from(id.0)).is_some_and(|&is_landmark| is_landmark)
    }

    /// How tall a landmark is for its shadow, in metres. Unless its definition says, it is a little taller than it is wide.
    pub fn shadow_height(&self, id: TileId) -> f32 {
        let tile = self.tile(id);
        let width = tile.size.map_or(0.75, |(width, height)| width.min(height) as f32 / self.tile_size_of(id) as f32);
        tile.shadow_height.unwrap_or((1.5 * width).min(TileDef::MAX_SHADOW_HEIGHT))
    }

    pub(crate) fn has_large_art(&self) -> bool {
        !self.large_extents.is_empty()
    }

    /// How far the largest art reaches, if that is further than [`TileDef::MAX_OVERHANG`].
    pub(crate) fn far_reach(&self) -> Option<i32> {
        Some(self.large_reach).filter(|&reach| reach > TileDef::MAX_OVERHANG)
    }

    /// Every tile in palette order.
    pub fn tiles(&self) -> impl Iterator<Item = (TileId, &TileDef)> {
        self.tiles.iter().enumerate().skip(TileId::RESERVED).map(|(index, (tile, _))| (TileId(index as u16), tile))
    }

    /// Every kind in palette order.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Key, &Kind)> {
        self.kinds.iter().enumerate().map(|(index, (key, kind))| (KindId(index), key, &**kind))
    }

    /// The number of the overmap kind with a key, if there is one.
    pub fn kind_id(&self, key: &str) -> Option<KindId> {
        self.kinds.iter().position(|(held, _)| held.as_str() == key).map(KindId)
    }

    /// The definition of an overmap kind. It may panic if the id is from another catalog.
    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[id.0].1
    }

    /// The key of an overmap kind. It may panic if the id is from another catalog.
    pub fn kind_key(&self, id: KindId) -> &Key {
        &self.kinds[id.0].0
    }

    /// Every entity type, in order of key.
    pub fn entity_types(&self) -> impl Iterator<Item = (&Key, &EntityType)> {
        self.entity_types.iter().map(|(key, entity_type)| (key, &**entity_type))
    }

    /// The entity type with a key, if there is one.
    pub fn entity_type(&self, key: &str) -> Option<&EntityType> {
        self.entity_types.get(key).map(|entity_type| &**entity_type)
    }
}

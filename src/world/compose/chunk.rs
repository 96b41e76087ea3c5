//! A composed chunk: what the canvas, the preview, the exports and a game all read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::instance::Instance;
use super::road_art::RoadArt;
use crate::world::content::{Cell, Entity};
use crate::world::definitions::{Catalog, KindId, PatternCell, Role, RuleId, TileDef, TileId};
use crate::world::geometry::{CHUNK, ChunkPos, Floor, Height, Orientation, TilePos, TileRect, WorldSize};
use crate::world::ids::{EntityId, Key, PlacementId};
use crate::world::rule_book::RuleBook;

/// The width of the border of neighbouring tiles that a chunk also holds, so that drawing its edges, large art and
/// shadows needs no other chunk.
pub const APRON: i32 = 4;
const SIDE: i32 = CHUNK + 2 * APRON;
pub(crate) const CELLS: usize = (SIDE * SIDE) as usize;

/// The index of a tile given relative to the chunk's corner, if the chunk or its apron holds it.
#[inline]
pub(crate) fn index(local: TilePos) -> Option<usize> {
    Chunk::WITH_APRON.contains(local).then(|| ((local.y + APRON) * SIDE + local.x + APRON) as usize)
}

/// The widest border round the apron that is composed too, so that decoration rules can match all over the apron. It is
/// dropped once they have run.
pub(super) const MARGIN: i32 = PatternCell::MAX_REACH;
const MARGIN_SIDE: i32 = SIDE + 2 * MARGIN;

/// Like [`index`], with the tiles of the margin after all the others.
pub(super) fn index_with_margin(local: TilePos) -> Option<usize> {
    const ALL: TileRect = Chunk::WITH_APRON.grown(MARGIN);
    let within = local - ALL.min;
    index(local).or_else(|| ALL.contains(local).then(|| CELLS + (within.y * MARGIN_SIDE + within.x) as usize))
}

/// A tile on one layer of a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// Which tile it is. [`Catalog::tile`] gives its definition.
    pub id: TileId,
    /// How it is turned and mirrored, including by the instances that hold it.
    pub orientation: Orientation,
    /// A fixed variant or auto-tile frame, if the designer chose one.
    pub pin: Option<u8>,
}

impl Tile {
    /// The tile as a stored cell, which names it by key.
    pub fn to_cell(self, catalog: &Catalog) -> Cell {
        Cell::Tile { key: catalog.tile(self.id).key.clone(), orientation: self.orientation, pin: self.pin }
    }

    pub(crate) fn plain(id: TileId) -> Self {
        Self { id, ..Self::default() }
    }
}

/// Large art where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LargeTile {
    /// The cell that it is painted on, relative to the chunk's corner. It may lie in a neighbouring chunk.
    pub pivot: TilePos,
    /// An index into [`Catalog::layers`].
    pub layer: usize,
    /// Which tile it is, and how it is turned.
    pub tile: Tile,
    /// The cells that hold its art, footprint and collision shapes, relative to the chunk's corner.
    pub extent: TileRect,
    /// The height of the ground at its pivot.
    pub height: Height,
    /// Whether its pivot is indoors.
    pub is_indoors: bool,
}

/// A value for every cell, allocated when the first is set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Plane<T>(pub Vec<T>);

impl<T: Copy + Default + PartialEq> Plane<T> {
    pub fn get(&self, index: usize) -> T {
        self.0.get(index).copied().unwrap_or_default()
    }

    pub fn at(&self, local: TilePos) -> T {
        index(local).map(|index| self.get(index)).unwrap_or_default()
    }

    pub fn set(&mut self, index: usize, value: T) {
        if index >= self.0.len() {
            if value == T::default() {
                return;
            }
            let margin = if index < CELLS { 0 } else { MARGIN_SIDE * MARGIN_SIDE };
            self.0.resize(CELLS + margin as usize, T::default());
        }
        self.0[index] = value;
    }

    #[cfg(feature = "frames")]
    fn differences(&self, other: &Self) -> Vec<TilePos> {
        if self == other {
            return Vec::new();
        }
        let cells = (0..CELLS).filter(|&cell| self.get(cell) != other.get(cell));
        cells.map(|cell| TilePos::new(cell as i32 % SIDE - APRON, cell as i32 / SIDE - APRON)).collect()
    }

    fn drop_margin(&mut self) {
        self.0.truncate(CELLS);
        if self.is_blank() {
            self.0.clear();
        }
        self.0.shrink_to_fit();
    }

    pub fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|value| *value == T::default())
    }
}

/// A cell whose tile a rule put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decoration {
    pub layer: usize,
    pub local: TilePos,
    pub rule: RuleId,
}

/// One floor of a chunk. Positions are relative to the chunk's corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkFloor {
    pub(super) layers: Vec<Plane<Tile>>,
    /// One more than the index of the instance that placed the ground, wall or roof, or 0 for the world itself.
    pub(super) owner: Plane<u16>,
    pub(super) interior: Plane<bool>,
    /// The building's own roof, which shows round an override such as a vent.
    pub(super) roofing: Plane<TileId>,
    /// In order of layer and position.
    pub(super) decorations: Vec<Decoration>,
    pub(super) large: Vec<LargeTile>,
    /// The cells that large art blocks.
    pub(super) blocked: Plane<bool>,
    /// The cells of roof that a landing pad covers.
    pub(super) pads: Plane<bool>,
}

impl ChunkFloor {
    /// The tile on a layer, which is an index into [`Catalog::layers`]. Beyond the apron, only the pivots of
    /// [`Self::large_tiles`] have one.
    #[inline]
    pub fn tile(&self, layer: usize, local: TilePos) -> Option<Tile> {
        match index(local) {
            Some(cell) => Some(self.layers.get(layer)?.get(cell)).filter(|tile| tile.id != TileId::NONE),
            None => self.distant_tile(layer, local),
        }
    }

    #[cold]
    fn distant_tile(&self, layer: usize, pivot: TilePos) -> Option<Tile> {
        self.large_at(pivot).find(|large| large.layer == layer).map(|large| large.tile)
    }

    /// The large art that reaches the chunk or its apron, in order of row, column and layer.
    pub fn large_tiles(&self) -> &[LargeTile] {
        &self.large
    }

    pub(crate) fn large_at(&self, pivot: TilePos) -> impl Iterator<Item = &LargeTile> {
        let first = self.large.partition_point(|large| (large.pivot.y, large.pivot.x) < (pivot.y, pivot.x));
        self.large[first..].iter().take_while(move |large| large.pivot == pivot)
    }

    /// Whether the tile on a layer was put there by a decoration rule, and not generated, painted or placed.
    pub fn is_decoration(&self, layer: usize, local: TilePos) -> bool {
        self.rule_at(layer, local).is_some()
    }

    /// The rule that put the tile on a layer there, if one did.
    pub(crate) fn rule_at(&self, layer: usize, local: TilePos) -> Option<RuleId> {
        let found = self.decorations.binary_search_by_key(&(layer, local), |held| (held.layer, held.local));
        Some(self.decorations[found.ok()?].rule)
    }

    /// The cells that rules decorated, those of the apron included.
    pub(crate) fn decorations(&self) -> &[Decoration] {
        &self.decorations
    }

    pub(super) fn drop_margin(&mut self) {
        self.layers.iter_mut().for_each(Plane::drop_margin);
        self.owner.drop_margin();
    }

    /// Whether a layer may hold any tile.
    pub fn uses(&self, layer: usize) -> bool {
        self.layers.get(layer).is_some_and(|plane| !plane.is_unused())
            || self.large.iter().any(|large| large.layer == layer)
    }

    /// The cells, those of the apron included, whose tile on a layer is not that of another version of the floor.
    #[cfg(feature = "frames")]
    pub(crate) fn differences(&self, other: &Self, layer: usize) -> Vec<TilePos> {
        let no_tiles = Plane::default();
        let [ours, theirs] = [self, other].map(|tiles| tiles.layers.get(layer).unwrap_or(&no_tiles));
        ours.differences(theirs)
    }

    /// The same, for whether they are indoors, their roofing, and which building a room or a roof belongs to. After those
    /// come all the cells that another instance has placed.
    #[cfg(feature = "frames")]
    pub(crate) fn differences_in_shape_and_owner(&self, other: &Self) -> [Vec<TilePos>; 2] {
        let Self { interior, roofing, owner, .. } = self;
        let owners = owner.differences(&other.owner);
        let mut shape = [interior.differences(&other.interior), roofing.differences(&other.roofing)].concat();
        shape.extend(owners.iter().filter(|&&local| interior.at(local) || roofing.at(local) != TileId::NONE));
        [shape, owners]
    }

    /// Whether a cell is indoor ground or one of its walls.
    pub fn is_interior(&self, local: TilePos) -> bool {
        self.interior.at(local)
    }

    /// Whether any cell is indoors.
    pub fn has_interior(&self) -> bool {
        !self.interior.is_unused()
    }

    /// The roof tile that lies on this floor at a cell, under any override such as a vent.
    pub fn roofing(&self, local: TilePos) -> Option<TileId> {
        Some(self.roofing.at(local)).filter(|&id| id != TileId::NONE)
    }

    /// The index in [`Chunk::instances`] of the instance that placed a cell's ground, wall or roof.
    pub fn owner(&self, local: TilePos) -> Option<usize> {
        self.owner.at(local).checked_sub(1).map(usize::from)
    }
}

/// An entity where it stands in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedEntity {
    /// The placements that lead to the prefab that holds it. With `id`, it is unique in the world.
    pub path: Vec<PlacementId>,
    /// Its id within the prefab or region that holds it.
    pub id: EntityId,
    /// The world's floor that it stands on.
    pub floor: Floor,
    /// The entity in world coordinates, turned and mirrored by the instances that hold it.
    pub entity: Entity,
}

/// The 32×32 tiles of one overmap tile, on every floor, with terrain, paint and prefabs combined.
///
/// Positions are relative to its north-west corner. It also holds the 4 nearest tiles of each neighbour, so they may
/// run from −4 to 35.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub(super) pos: ChunkPos,
    /// That of the world that it was composed from.
    #[cfg(feature = "frames")]
    pub(super) land: crate::world::state::Version,
    pub(super) world_size: WorldSize,
    pub(super) catalog: Arc<Catalog>,
    pub(super) rules: Arc<RuleBook>,
    pub(super) kind: KindId,
    pub(super) default_roof: TileId,
    pub(super) heights: Plane<Height>,
    /// Versions of a chunk share the floors that an edit cannot have changed.
    pub(super) floors: BTreeMap<Floor, Arc<ChunkFloor>>,
    pub(super) instances: Vec<Instance>,
    /// The instances from which large art could reach it.
    pub(super) far_instances: Vec<Instance>,
    pub(super) entities: Vec<PlacedEntity>,
    pub(super) road_art: Option<Arc<RoadArt>>,
    /// The north-west tile of each vessel that a game has placed.
    pub(super) vessels: Vec<(PlacementId, TilePos)>,
}

impl Chunk {
    /// The chunk's own tiles.
    pub const TILES: TileRect = ChunkPos::new(0, 0).rect();
    pub(crate) const WITH_APRON: TileRect = Self::TILES.grown(APRON);

    /// The world's tiles that its own depend on, not wrapped: its apron, and what the rules see from there.
    pub(super) fn composed_area(&self) -> TileRect {
        self.pos.rect().grown(APRON + self.rules.reach)
    }

    /// Its wrapped position.
    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// The definitions that its tile ids and layer indices refer to.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The wrapped world position of one of its tiles.
    pub fn world_pos(&self, local: TilePos) -> TilePos {
        self.world_size.wrap(self.pos.origin() + local)
    }

    /// What is taken from a cell's position before that picks its variant. A vessel's cells count from its own corner, so
    /// that they look the same wherever it lands.
    pub(crate) fn variant_origin(&self, tiles: &ChunkFloor, local: TilePos) -> TilePos {
        let is_owner = |id| tiles.owner(local).is_some_and(|owner| self.instances[owner].path[0] == id);
        self.vessels.iter().find(|&&(id, _)| is_owner(id)).map_or(TilePos::ZERO, |&(_, corner)| corner)
    }

    /// The kind of its overmap tile.
    pub fn kind(&self) -> &Key {
        self.catalog.kind_key(self.kind)
    }

    /// The height of the ground at a tile.
    #[inline]
    pub fn height(&self, local: TilePos) -> Height {
        index(local).map_or_else(|| self.distant_height(local), |cell| self.heights.get(cell))
    }

    #[cold]
    fn distant_height(&self, pivot: TilePos) -> Height {
        self.floors
            .values()
            .find_map(|tiles| tiles.large_at(pivot).next())
            .map(|large| large.height)
            .unwrap_or_default()
    }

    /// The floors that hold anything, from the bottom up.
    pub fn floors(&self) -> impl DoubleEndedIterator<Item = (Floor, &ChunkFloor)> {
        self.floors.iter().map(|(&floor, tiles)| (floor, &**tiles))
    }

    /// One floor, if it holds anything.
    pub fn floor(&self, floor: Floor) -> Option<&ChunkFloor> {
        self.floors.get(&floor).map(|tiles| &**tiles)
    }

    /// A floor to change, which is added if it is not there.
    pub(super) fn floor_mut(&mut self, floor: Floor) -> &mut ChunkFloor {
        let layers = self.catalog.layers().len();
        Arc::make_mut(self.floors.entry(floor).or_insert_with(|| ChunkFloor::blank(layers).into()))
    }

    /// What lies on a layer, given by its id.
    pub fn tile(&self, floor: Floor, layer: &str, local: TilePos) -> Option<&TileDef> {
        Some(self.catalog.tile(self.floor(floor)?.tile(self.catalog.layer_index(layer)?, local)?.id))
    }

    /// The uppermost tile among the layers with a role.
    pub fn top_tile(&self, tiles: &ChunkFloor, role: Role, local: TilePos) -> Option<Tile> {
        self.catalog.layers_with(role).rev().find_map(|layer| tiles.tile(layer, local))
    }

    /// The roof tile of the building that a cell belongs to, or else the world's default.
    pub fn roof_of(&self, tiles: &ChunkFloor, local: TilePos) -> TileId {
        tiles.owner(local).map_or(self.default_roof, |index| self.instances[index].roof)
    }

    /// Given an index in [`Self::instances`], the index of the outermost building that contains that instance. A POI
    /// does not count as a building.
    pub fn building_of(&self, instance: usize) -> usize {
        let is_outermost = |&index: &usize| {
            let depth = self.instances[index].path.len();
            depth == 1
                || depth == 2
                    && self.instances[..index]
                        .iter()
                        .rfind(|outer| outer.path.len() == 1)
                        .is_some_and(|outer| outer.is_poi)
        };
        (0..=instance).rfind(is_outermost).unwrap_or(instance)
    }

    /// The prefab instances in or near the chunk, from the bottom up.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The chunk without its cells and entities. That is enough to tell whether an edit touches it.
    #[cfg(feature = "frames")]
    pub(crate) fn without_cells(&self) -> Self {
        Self {
            catalog: self.catalog.clone(),
            rules: self.rules.clone(),
            heights: Plane::default(),
            floors: BTreeMap::new(),
            instances: self.instances.clone(),
            far_instances: self.far_instances.clone(),
            entities: Vec::new(),
            road_art: None,
            vessels: Vec::new(),
            ..*self
        }
    }

    /// The shapes of the roads that reach it, if any do.
    #[cfg(feature = "frames")]
    pub(crate) fn road_art(&self) -> Option<&RoadArt> {
        self.road_art.as_deref()
    }

    /// The entities that stand in it.
    pub fn entities(&self) -> &[PlacedEntity] {
        &self.entities
    }
}

//! A loaded chunk, and the reasons for which it is loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::entities::EntityKey;
use super::networks::crossings;
use super::stance::PlayerId;
use super::tile_light::TileLight;
use crate::scene::Massing;
use crate::world::{Chunk, ChunkPos, ObjectId, PlacementId, Spot, TilePos};

/// Identifies a ground scope: an area of the planet that a game keeps loaded, such as the view of a telescope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub(super) u64);

/// Why a chunk is loaded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// It is in the 3×3 round a player.
    Player(PlayerId),
    /// It holds an entity whose property `running` is true.
    Machine(EntityKey),
    /// It is in the area of this ground scope.
    Scope(ScopeId),
    /// A pipe or a cable crosses into it from this loaded chunk.
    Network(ChunkPos),
    /// Another chunk of this static POI is loaded.
    Poi(PlacementId),
    /// Another chunk of this vessel is loaded.
    Vessel(ObjectId),
}

#[derive(Clone)]
pub(super) struct Loaded {
    pub chunk: Arc<Chunk>,
    pub reasons: BTreeSet<Reason>,
    pub crossings: BTreeSet<TilePos>,
    massing: OnceLock<Arc<Massing>>,
    /// Per-tile light and air, which exist only where they were needed.
    pub light: BTreeMap<crate::world::Floor, TileLight>,
    pub air: BTreeMap<Spot, f32>,
}

impl Loaded {
    pub fn new(chunk: impl Into<Arc<Chunk>>) -> Self {
        let chunk = chunk.into();
        Self {
            crossings: crossings(&chunk),
            chunk,
            massing: OnceLock::new(),
            reasons: BTreeSet::new(),
            light: BTreeMap::new(),
            air: BTreeMap::new(),
        }
    }

    /// A taxi asks for it in every frame.
    pub fn massing(&self) -> &Arc<Massing> {
        self.massing.get_or_init(|| Massing::of(&self.chunk).into())
    }

    /// Takes a later version of its chunk. It keeps its reasons and its air.
    pub fn replace(&mut self, chunk: Chunk) {
        *self =
            Self { reasons: std::mem::take(&mut self.reasons), air: std::mem::take(&mut self.air), ..Self::new(chunk) };
    }
}

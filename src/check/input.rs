//! Names for the pieces of work that checking is split into, and for what they read.

use std::any::TypeId;

use crate::world::{ChunkPos, DocumentKey, EntityId, PlacementId, PrefabId, TileRect};

/// What a task looks at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Project,
    Document(DocumentKey),
    /// Its position is wrapped.
    Chunk(ChunkPos),
}

/// One pass of one check, over one subject.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Task {
    /// An index into the list of checks.
    pub check: usize,
    /// An index into that check's passes.
    pub pass: usize,
    pub subject: Subject,
}

/// What a fact is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Project,
    Prefab(PrefabId),
    Chunk(ChunkPos),
    Area(TileRect),
}

impl From<()> for Topic {
    fn from((): ()) -> Self {
        Self::Project
    }
}

impl From<PrefabId> for Topic {
    fn from(id: PrefabId) -> Self {
        Self::Prefab(id)
    }
}

impl From<ChunkPos> for Topic {
    fn from(pos: ChunkPos) -> Self {
        Self::Chunk(pos)
    }
}

impl From<TileRect> for Topic {
    fn from(area: TileRect) -> Self {
        Self::Area(area)
    }
}

/// The type of a fact, and what it is about.
pub type FactKey = (TypeId, Topic);

/// Something that a task or a fact can read, and an edit can change. Chunk positions are wrapped.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Input {
    /// Every edit changes it.
    Everything,
    Document(DocumentKey),
    /// Whether a document exists.
    Presence(DocumentKey),
    /// A composed chunk, and the parts of the instances that lie in it.
    Chunk(ChunkPos),
    /// The POIs that cover a chunk, but not what they hold.
    PoisIn(ChunkPos),
    AllPois,
    AllObjects,
    AllFlightPaths,
    /// Where a prefab's instances stand.
    Instances(PrefabId),
    /// The placement with an id, in whichever document.
    Placement(PlacementId),
    /// The entity with an id, in whichever document.
    Entity(EntityId),
    /// The waivers that name an object.
    Waivers(String),
    Fact(FactKey),
}

impl Subject {
    /// The input whose change always runs its tasks again, whatever they read.
    pub fn input(&self) -> Option<Input> {
        match self {
            Self::Project => None,
            Self::Document(key) => Some(Input::Document(key.clone())),
            Self::Chunk(pos) => Some(Input::Chunk(*pos)),
        }
    }
}

impl Input {
    /// The reverse of [`Subject::input`].
    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Document(key) => Some(Subject::Document(key.clone())),
            Self::Chunk(pos) => Some(Subject::Chunk(*pos)),
            _ => None,
        }
    }
}

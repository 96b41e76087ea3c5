//! Finding a placed instance again from its chain of placement ids.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::store::Holder;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{
    ChunkPos, Content, Document, DocumentKey, Floor, Placement, PlacementId, Prefab, PrefabId, TilePos, TileRect,
    Transform, World,
};

/// A placed instance, and where it is stored.
#[derive(Clone)]
pub struct Located {
    pub path: Vec<PlacementId>,
    pub placement: Placement,
    pub prefab: Arc<Prefab>,
    /// What holds it and on which of its floors, or none for a POI.
    pub holder: Option<(Holder, Floor)>,
    /// Converts the prefab's tiles to world tiles. The result is not wrapped at the seam.
    pub transform: Transform,
    pub rect: TileRect,
    /// The world's floor that its floor 0 lies on.
    pub floor: Floor,
}

impl Located {
    /// A prefab by itself, with its corner on the origin, for changing one that is not placed.
    pub fn alone(world: &World, id: PrefabId) -> Outcome<Self> {
        let prefab = world.prefab(id)?.clone();
        Ok(Self {
            path: vec![PlacementId::default()],
            placement: prefab.at_origin(id),
            holder: Some((Holder::Prefab(id), Floor::STREET)),
            transform: Transform::default(),
            rect: prefab.size.rect(),
            floor: Floor::STREET,
            prefab,
        })
    }

    pub fn is_alone(&self) -> bool {
        self.path == [PlacementId::default()]
    }

    /// Finds the same instance again, in a world that has been edited.
    pub fn again(&self, world: &World) -> Outcome<Self> {
        if self.is_alone() {
            return Self::alone(world, self.placement.prefab);
        }
        locate(world, &self.path).ok_or_else(|| Refusal(format!("{} no longer exists", self.name())))
    }

    pub fn id(&self) -> PlacementId {
        self.path[self.path.len() - 1]
    }

    pub fn is_poi(&self) -> bool {
        self.holder.is_none()
    }

    pub fn name(&self) -> &str {
        self.placement.name.as_deref().unwrap_or(&self.prefab.name)
    }

    /// The offset, in whole world sizes, that makes it cover a tile. None if it does not cover that tile.
    pub fn shift_to(&self, world: &World, pos: TilePos) -> Option<TilePos> {
        world.size().shifts(self.rect, TileRect::single(pos)).next()
    }

    /// Its footprint, on the same side of the seam as a tile.
    pub fn rect_near(&self, world: &World, pos: TilePos) -> TileRect {
        world.size().near(self.rect, pos)
    }

    /// Moves a nearby area to the side of the seam that this instance is stored on.
    pub fn on_own_lap(&self, world: &World, area: TileRect) -> TileRect {
        area.moved(self.rect.min - self.rect_near(world, area.centre()).min)
    }

    /// Converts a world tile to a tile of the prefab.
    pub fn local(&self, world: &World, pos: TilePos) -> Option<TilePos> {
        Some(self.transform.inverse().tile(pos - self.shift_to(world, pos)?))
    }

    /// Converts a world floor to a floor of the prefab.
    pub fn local_floor(&self, floor: Floor) -> Option<Floor> {
        floor.offset(-self.floor.number())
    }
}

fn placement_in(content: &Content, id: PlacementId) -> Option<(Floor, &Placement)> {
    content.floors.iter().find_map(|(&floor, storey)| Some((floor, storey.placements.get(&id)?)))
}

/// Finds the instance at a path. None if it no longer exists, for example after an undo.
pub fn locate(world: &World, path: &[PlacementId]) -> Option<Located> {
    let (&id, outer) = path.split_last()?;
    if path == [PlacementId::default()] {
        return Located::alone(world, world.shown_vessel()?).ok();
    }
    let (placement, holder, outer_transform, floor) = if !outer.is_empty() {
        let parent = locate(world, outer)?;
        let (floor, placement) = placement_in(&parent.prefab.content, id)?;
        (
            placement.clone(),
            Some((Holder::Prefab(parent.placement.prefab), floor)),
            parent.transform,
            floor.offset(parent.floor.number())?,
        )
    } else if let Some(poi) = world.poi(id) {
        (poi.placement.clone(), None, Transform::default(), Floor::STREET)
    } else {
        // The id came from an instance that was read earlier, so only loaded regions need searching.
        world.region_positions().find_map(|pos| {
            let Document::Region(region) = world.slot(&DocumentKey::Region(pos))?.peek()? else { return None };
            let (floor, placement) = placement_in(&region.content, id)?;
            Some((placement.clone(), Some((Holder::Region(pos), floor)), Transform::shifting(pos.rect().min), floor))
        })?
    };
    let prefab = world.prefab_or_placeholder(placement.prefab).ok()?.clone();
    let transform = prefab.transform(&placement).then(outer_transform);
    Some(Located {
        path: path.into(),
        rect: transform.rect(prefab.size.rect()),
        placement,
        prefab,
        holder,
        transform,
        floor,
    })
}

/// Finds the POIs under many tiles of one world, with one search for each chunk.
#[derive(Default)]
pub struct PoisByChunk(FxHashMap<ChunkPos, Vec<Located>>);

impl PoisByChunk {
    /// The POIs on a tile's chunk. It is an error if the prefab of one cannot be read.
    pub fn near(&mut self, world: &World, pos: TilePos) -> Outcome<&[Located]> {
        let unknown = match self.0.entry(pos.chunk()) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        let mut found = Vec::new();
        for (id, poi) in world.pois_in(pos.chunk().rect()) {
            world.prefab(poi.placement.prefab)?;
            found.extend(locate(world, &[id]));
        }
        Ok(unknown.insert(found))
    }
}

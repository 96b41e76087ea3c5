//! Finding a placed copy again from its chain of placement ids.

use std::sync::Arc;

use super::store::Holder;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{
    Document, DocumentKey, Floor, Placement, PlacementId, Prefab, PrefabId, TilePos, TileRect, Transform, World,
};

/// A placed copy, and where it is stored.
#[derive(Clone)]
pub struct Located {
    pub path: Vec<PlacementId>,
    pub placement: Placement,
    pub prefab: Arc<Prefab>,
    /// What holds it and on which of its floors, or none for a POI.
    pub holder: Option<(Holder, Floor)>,
    /// From its tiles to the world's. They may lie across the seam.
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
            placement: Placement::new(id, TilePos::ZERO),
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

    /// The same copy as it is after an edit.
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

    /// The shift that brings it to a tile, if it covers that tile on some lap of the world.
    pub fn shift_to(&self, world: &World, pos: TilePos) -> Option<TilePos> {
        world.size().shifts(self.rect, TileRect::single(pos)).next()
    }

    /// Its footprint on the lap of the world nearest to a tile.
    pub fn rect_near(&self, world: &World, pos: TilePos) -> TileRect {
        world.size().near(self.rect, pos)
    }

    /// An area beside it, moved to the lap of the world that it is stored on.
    pub fn on_own_lap(&self, world: &World, area: TileRect) -> TileRect {
        area.moved(self.rect.min - self.rect_near(world, area.centre()).min)
    }

    /// Its own tile under a tile of the world.
    pub fn local(&self, world: &World, pos: TilePos) -> Option<TilePos> {
        Some(self.transform.inverse().tile(pos - self.shift_to(world, pos)?))
    }

    /// Its own number for a floor of the world.
    pub fn local_floor(&self, floor: Floor) -> Option<Floor> {
        floor.offset(-self.floor.number())
    }
}

/// None once the copy is gone, as after an undo.
pub fn locate(world: &World, path: &[PlacementId]) -> Option<Located> {
    let (&id, outer) = path.split_last()?;
    if path == [PlacementId::default()] {
        return Located::alone(world, world.shown_vessel()?).ok();
    }
    let (placement, holder, outer_transform, floor) = if !outer.is_empty() {
        let parent = locate(world, outer)?;
        let (floor, _, placement) = parent.prefab.content.placements().find(|&(_, held, _)| held == id)?;
        (
            placement.clone(),
            Some((Holder::Prefab(parent.placement.prefab), floor)),
            parent.transform,
            floor.offset(parent.floor.number())?,
        )
    } else if let Some((_, poi)) = world.pois().find(|&(held, _)| held == id) {
        (poi.placement.clone(), None, Transform::default(), Floor::STREET)
    } else {
        // Whoever holds an id has seen the copy, so its region has been read.
        world.region_positions().find_map(|pos| {
            let Document::Region(region) = world.slot(&DocumentKey::Region(pos))?.peek()? else { return None };
            let (floor, _, placement) = region.content.placements().find(|&(_, held, _)| held == id)?;
            Some((placement.clone(), Some((Holder::Region(pos), floor)), Transform::shifting(pos.rect().min), floor))
        })?
    };
    let prefab = world.prefab_or_placeholder(placement.prefab).ok()?.clone();
    let transform = placement.transform(prefab.size).then(outer_transform);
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

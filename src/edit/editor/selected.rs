//! What is selected. Each answer is empty if the selection is of another sort, or no longer exists.

use std::sync::Arc;

use super::state::{Editor, Selection};
use crate::edit::primitives::area::Area;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::group::Member;
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::{districts, objects};
use crate::world::{DistrictId, ObjectId, OvermapObject, PlacedEntity, PlacedRoad, PlacementId};

impl Editor {
    pub fn selected(&self) -> Option<Located> {
        let Some(Selection::Instance(path)) = &self.selection else { return None };
        locate(self.world(), path)
    }

    pub fn area(&self) -> Option<&Area> {
        if let Some(Selection::Tiles(area)) = &self.selection { Some(area) } else { None }
    }

    pub fn selected_refs(&self) -> &[EntityRef] {
        match &self.selection {
            Some(Selection::Entities(entities) | Selection::Group { entities, .. }) => entities,
            _ => &[],
        }
    }

    /// The paths of the selected instance, or of a group's buildings.
    pub fn selected_paths(&self) -> &[Vec<PlacementId>] {
        match &self.selection {
            Some(Selection::Instance(path)) => std::slice::from_ref(path),
            Some(Selection::Group { buildings, .. }) => buildings,
            _ => &[],
        }
    }

    pub fn has_group(&self) -> bool {
        matches!(self.selection, Some(Selection::Group { .. }))
    }

    /// The selected buildings and entities, or the POIs of a group. A POI that is selected alone is not among them.
    pub fn selected_members(&self) -> Vec<Member> {
        let buildings = self.selected_paths().iter().filter_map(|path| locate(self.world(), path));
        let buildings = buildings.filter(|instance| self.has_group() || !instance.is_poi()).map(Member::Building);
        buildings.chain(self.selected_entities().into_iter().map(Member::Entity)).collect()
    }

    pub fn selected_entities(&self) -> Vec<PlacedEntity> {
        self.selected_refs().iter().filter_map(|entity| entities::get(self.world(), entity)).collect()
    }

    pub fn selected_object(&self) -> Option<(ObjectId, &Arc<OvermapObject>)> {
        let Some(Selection::Object(id)) = self.selection else { return None };
        Some((id, objects::get(self.world(), id)?))
    }

    pub fn selected_road(&self) -> Option<&PlacedRoad> {
        let Some(Selection::Road(id)) = self.selection else { return None };
        self.world().road(id)
    }

    pub fn selected_district(&self) -> Option<DistrictId> {
        let Some(Selection::District(id)) = self.selection else { return None };
        districts::get(self.world(), id).map(|_| id)
    }
}

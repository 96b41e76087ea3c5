//! A drop-down list of the prefabs that can stand as buildings.

use egui::Ui;

use crate::ui::query::{Change, Query, QueryCache};
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::fields;
use crate::ui::workspace::Workspace;
use crate::world::{PrefabId, World};

#[derive(Clone, PartialEq)]
pub struct Placeable;

impl Query for Placeable {
    type Answer = Vec<(String, Option<PrefabId>)>;
    const IGNORES: Change = Change::Entities;

    fn answer(&self, world: &World) -> Self::Answer {
        let ids = world.prefab_ids().filter(|&id| world.pois_of(id).is_empty());
        let mut named = Vec::from_iter(ids.filter_map(|id| Some((world.prefab(id).ok()?.name.clone(), Some(id)))));
        named.sort_by_cached_key(|(name, _)| fields::sort_key(name));
        named
    }
}

pub type PrefabChoices = QueryCache<Placeable>;

impl PrefabChoices {
    /// Its response is marked as changed when another prefab is chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        name: &str,
        chosen: &mut Option<PrefabId>,
    ) -> egui::Response {
        let world = workspace.editor.history.committed();
        let options = self.get(ui.ctx(), world, &Placeable).unwrap_or_default();
        let current = options.iter().position(|(_, id)| id == chosen);
        let mut picker = TilePicker { catalog: world.catalog(), graphics: &mut workspace.graphics };
        let (response, picked) = picker.prefab(ui, name, world, current, &options);
        *chosen = picked.map_or(*chosen, |index| options[index].1);
        response
    }
}

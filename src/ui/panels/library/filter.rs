//! Which prefabs the Library lists.

use std::collections::BTreeSet;

use crate::ui::query::{Change, Query};
use crate::ui::widgets::fields;
use crate::world::{Prefab, PrefabId, World};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub search: String,
    pub tag: Option<String>,
    /// Whether it lists the generated buildings, in place of the designer's own.
    pub is_generated: bool,
}

pub struct Listed {
    /// Those that pass the filter, in order of name.
    pub prefabs: Vec<PrefabId>,
    /// The tags of all that could be listed.
    pub tags: BTreeSet<String>,
    /// Whether an empty filter would list any.
    pub has_any: bool,
    /// How many of the designer's own and how many generated ones match, if the project has any that are generated.
    pub counts: Option<[usize; 2]>,
}

impl Query for Filter {
    type Answer = Listed;
    const IGNORES: Change = Change::Entities;

    /// A POI's own prefab cannot be placed, so it is left out.
    fn answer(&self, world: &World) -> Listed {
        let of_pois = BTreeSet::from_iter(world.pois().map(|(_, poi)| poi.placement.prefab));
        let placeable = world.prefab_ids().filter(|id| !of_pois.contains(id));
        let mut found: Vec<(_, &Prefab)> = placeable.filter_map(|id| Some((id, &**world.prefab(id).ok()?))).collect();
        let tags = found.iter().flat_map(|(_, prefab)| prefab.tags.clone()).collect();
        let has_any = !found.is_empty();
        let has_generated = found.iter().any(|(_, prefab)| prefab.generated);
        found.retain(|(_, prefab)| {
            fields::matches(&self.search, &format!("{} {}", prefab.name, prefab.tags.join(" ")))
                && self.tag.iter().all(|tag| prefab.tags.contains(tag))
        });
        let counts = [false, true].map(|side| found.iter().filter(|(_, prefab)| prefab.generated == side).count());
        found.retain(|(_, prefab)| prefab.generated == (self.is_generated && has_generated));
        found.sort_by_cached_key(|(_, prefab)| fields::sort_key(&prefab.name));
        Listed {
            prefabs: found.into_iter().map(|(id, _)| id).collect(),
            tags,
            has_any,
            counts: has_generated.then_some(counts),
        }
    }
}

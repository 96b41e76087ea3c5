//! Prefabs: buildings, POIs and vessels that are designed once and placed by reference.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::merge_floors::merge_prefab_content;
use super::storey::Content;
use crate::world::definitions::{Catalog, Feature, Value};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Floor, Grid, MAX_GRID_SIDE, TileSize};
use crate::world::ids::{Key, PrefabId};
use crate::world::merging::{Merge, Step, Versions, Walk, merge_fields};
use crate::world::text::is_default;

/// A reusable rectangle with a stack of floors, such as a building. Editing it changes every instance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prefab {
    /// The name that the editor shows.
    pub name: String,
    /// Its width and height, before any instance is turned.
    pub size: TileSize,
    /// The roof tile of its rooms. With none, it uses the roof of whatever it is placed in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
    /// Free labels, for finding and grouping prefabs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Its custom properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Its tiles, heights, entities and nested instances.
    #[serde(default)]
    pub content: Content,
}

impl Prefab {
    /// How deeply instances may be nested.
    pub(crate) const MAX_DEPTH: usize = 12;
    /// The longest side of any prefab, in tiles.
    pub(crate) const MAX_SIDE: i32 = MAX_GRID_SIDE;
    /// The longest side of a building that stands outside a POI. It bounds the regions that a chunk needs.
    pub(crate) const MAX_LOOSE_SIDE: i32 = 256;

    pub(crate) fn new(name: &str, size: TileSize) -> Self {
        Self {
            name: name.into(),
            size,
            roof: None,
            tags: Vec::new(),
            properties: BTreeMap::new(),
            content: Content::default(),
        }
    }

    pub(crate) fn placeholder() -> Self {
        let mut prefab = Self::new("Missing prefab", TileSize::new(6, 6));
        let mut grid = Grid::default();
        prefab.size.rect().tiles().for_each(|pos| grid.set(pos, Some(Cell::tile(Key::built_in("missing-prefab")))));
        prefab.content.floors.entry(Floor::STREET).or_default().layers.insert(Key::built_in("ground"), grid);
        prefab
    }

    /// The prefab without its sky tiles, so that the ground shows round a vessel that has landed or is seen from
    /// outside.
    pub(crate) fn without_sky(&self, catalog: &Catalog) -> Self {
        let mut prefab = self.clone();
        for grid in prefab.content.floors.values_mut().flat_map(|storey| storey.layers.values_mut()) {
            let is_sky = |cell: &Cell| {
                cell.key()
                    .and_then(|key| catalog.tile_by_key(key.as_str()))
                    .is_some_and(|tile| tile.feature == Some(Feature::Sky))
            };
            *grid = grid.mapped(|pos, cell| (!is_sky(cell)).then(|| (pos, cell.clone())));
        }
        prefab
    }
}

impl DocumentKind for Prefab {
    type Id = PrefabId;

    const PATH: &str = "prefabs/{}.ron";
    const TYPE_NAME: &str = "Prefab";
    const USED_BY: UsedBy = UsedBy::Chunks;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Prefab {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("the width", self.size.width, 1..=Self::MAX_SIDE)?;
        in_range("the height", self.size.height, 1..=Self::MAX_SIDE)?;
        self.content.validate()
    }
}

impl Merge for Prefab {
    /// Growing a prefab to the north or west shifts all its content, so the other side's edits would land in the wrong
    /// place. When the sizes differ and both sides edited the content, size and content therefore conflict as a whole.
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let both_edited = || versions.map(|prefab| &prefab.content).uncontested_side().is_none();
        if versions.ours.size == versions.theirs.size || !both_edited() {
            return merge_by_field(walk, versions);
        }
        let body = |prefab: &Self| (prefab.size, prefab.content.clone());
        let step = Step::named("size and contents");
        let (size, content) = versions.with(body, |bodies| walk.part(step, bodies, Walk::whole));
        let with_body = |prefab: &Self| Self { size, content: content.clone(), ..prefab.clone() };
        versions.with(with_body, |versions| merge_by_field(walk, versions))
    }
}

fn merge_by_field(walk: &mut Walk, versions: Versions<Prefab>) -> Prefab {
    merge_fields!(walk, versions, Prefab {
        name, size, roof, tags, properties: Walk::values, content: merge_prefab_content => unnamed,
    })
}

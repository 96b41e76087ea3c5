//! Prefabs: buildings, POIs and vessels that are designed once and placed by reference.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::growth::Growth;
use super::merge_floors::merge_prefab_content;
use super::placement::Placement;
use super::storey::Content;
use crate::world::definitions::{Catalog, Feature, Value};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Floor, Grid, MAX_GRID_SIDE, Orientation, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::{Key, PrefabId};
use crate::world::merging::{Merge, Step, Versions, Walk, merge_fields};

/// A reusable rectangle with a stack of floors, such as a building. Editing it changes every instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prefab {
    /// The name that the editor shows.
    pub name: String,
    /// Its width and height, before any instance is turned.
    pub size: TileSize,
    /// How much of that size was added after it was made.
    pub(crate) grown: Growth,
    /// The roof tile of its rooms. With none, it uses the roof of whatever it is placed in.
    pub roof: Option<Key>,
    /// Free labels, for finding and grouping prefabs.
    pub tags: Vec<String>,
    /// Whether a generator made it and named it, which keeps it apart from the designer's own in the Library.
    pub(crate) generated: bool,
    /// Its custom properties.
    pub properties: BTreeMap<String, Value>,
    /// Its tiles, heights, entities and nested instances, counted from its north-west corner.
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
            grown: Growth::default(),
            roof: None,
            tags: Vec::new(),
            generated: false,
            properties: BTreeMap::new(),
            content: Content::default(),
        }
    }

    /// Moves its edges to an area of its own tiles. Its content stays where it is in every instance, and none is dropped.
    pub(crate) fn set_bounds(&mut self, bounds: TileRect) {
        self.grown = Growth::between(self.grown.undo(self.size.rect()), bounds);
        self.size = bounds.size();
        self.content = std::mem::take(&mut self.content).shifted(TilePos::ZERO - bounds.min);
    }

    /// The parent's tiles that an instance of it covers.
    pub(crate) fn footprint(&self, placement: &Placement) -> TileRect {
        let origin = |grown: Growth| grown.turned(placement.orientation).origin();
        placement.rect(self.size).moved(origin(placement.grown) - origin(self.grown))
    }

    /// Converts its tiles to those of an instance's parent.
    pub(crate) fn transform(&self, placement: &Placement) -> Transform {
        Transform::placing(self.size, placement.orientation, self.footprint(placement).min)
    }

    /// An instance of it, moved and turned so that its north-west tile is `at`.
    pub(crate) fn placed(&self, placement: Placement, at: TilePos, orientation: Orientation) -> Placement {
        Placement { at, grown: self.grown, orientation, ..placement }
    }

    /// An upright instance of it whose tiles are its parent's, given its id.
    pub(crate) fn at_origin(&self, id: PrefabId) -> Placement {
        Placement { grown: self.grown, ..Placement::new(id, TilePos::ZERO) }
    }

    pub(crate) fn placeholder() -> Self {
        let mut prefab = Self::new("Missing prefab", TileSize::new(6, 6));
        let mut grid = Grid::default();
        prefab.size.rect().tiles().for_each(|pos| grid.set(pos, Some(Cell::tile(Key::built_in("missing-prefab")))));
        prefab.content.floors.entry(Floor::STREET).or_default().layers.insert(Key::built_in("ground"), grid);
        prefab
    }

    /// The floors from the street to the top of its highest storey.
    #[cfg(feature = "frames")]
    pub(crate) fn floors_tall(&self) -> f32 {
        self.content.floors.keys().next_back().map_or(0, |highest| highest.number() + 1).max(0) as f32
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
        Value::validate_all(&self.properties)?;
        let original = self.grown.original_size(self.size);
        in_range("the original size", original.width.min(original.height), 1..=Self::MAX_SIDE)?;
        self.grown.validate().and(self.content.validate())
    }
}

impl Merge for Prefab {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let Versions { ours, theirs, .. } = versions;
        let is_one_shape = |other: &Self| (ours.size, ours.grown) == (other.size, other.grown);
        if is_one_shape(theirs) && versions.base.is_none_or(is_one_shape) {
            return merge_by_field(walk, versions);
        }
        merge_grown(walk, versions).unwrap_or_else(|| merge_body_whole(walk, versions))
    }
}

/// Merges the edges, and then the content within them. It gives none if the versions do not count from the same corner,
/// as after a growth in format 1, or if one side cut off an area in which the other built.
fn merge_grown(walk: &mut Walk, versions: Versions<Prefab>) -> Option<Prefab> {
    let original = |prefab: &Prefab| prefab.grown.undo(prefab.size.rect());
    let size = original(versions.base?).size();
    if [versions.ours, versions.theirs].iter().any(|side| original(side).size() != size) {
        return None;
    }
    let grown = Growth::merged(versions.map(|prefab| &prefab.grown));
    let aligned = |prefab: &Prefab| {
        let mut prefab = prefab.clone();
        prefab.set_bounds(grown.apply(original(&prefab)));
        prefab
    };
    let merged = versions.with(aligned, |versions| merge_by_field(walk, versions));
    let is_cut = |side: &Prefab| !grown.apply(original(side)).encloses(side.size.rect());
    let loses_work = [versions.ours, versions.theirs].into_iter().any(is_cut)
        && merged.content.positions().any(|pos| !merged.size.rect().contains(pos));
    (!loses_work).then_some(merged)
}

fn merge_body_whole(walk: &mut Walk, versions: Versions<Prefab>) -> Prefab {
    let body = |prefab: &Prefab| (prefab.size, prefab.grown, prefab.content.clone());
    let step = Step::named("size and contents");
    let (size, grown, content) = versions.with(body, |bodies| walk.part(step, bodies, Walk::whole));
    let with_body = |prefab: &Prefab| Prefab { size, grown, content: content.clone(), ..prefab.clone() };
    versions.with(with_body, |versions| merge_by_field(walk, versions))
}

fn merge_by_field(walk: &mut Walk, versions: Versions<Prefab>) -> Prefab {
    merge_fields!(walk, versions, Prefab {
        name, size, grown, roof, tags, generated, properties: Walk::values, content: merge_prefab_content => unnamed,
    })
}

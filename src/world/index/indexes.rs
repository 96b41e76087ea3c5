//! What a world can be searched by.

use super::term_index::TermIndex;
use crate::world::content::{Content, Placement};
use crate::world::definitions::Value;
use crate::world::documents::{Document, DocumentKey};
use crate::world::ids::PrefabId;

/// A name, split so that "House 9" sorts just before "House 10".
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NumberedName {
    pub stem: String,
    pub number: Option<u32>,
}

impl From<&str> for NumberedName {
    fn from(name: &str) -> Self {
        let split = name.rsplit_once(' ').and_then(|(stem, digits)| {
            let number: u32 = digits.parse().ok()?;
            // "House 07" is another name than "House 7".
            (number.to_string() == digits).then_some((stem, Some(number)))
        });
        let (stem, number) = split.unwrap_or((name, None));
        Self { stem: stem.into(), number }
    }
}

/// They are kept apart so that a search reads and indexes only the kinds of document that it needs.
pub(crate) struct Indexes {
    pub prefab_names: TermIndex<NumberedName>,
    /// POIs, by the names of their own that some have.
    pub poi_names: TermIndex<String>,
    /// POIs, by their prefabs.
    pub poi_prefabs: TermIndex<PrefabId>,
    /// Prefabs and regions, by the prefabs that are placed in them.
    pub placed_prefabs: TermIndex<PrefabId>,
    /// Prefabs and regions, by the names of their placements and entities.
    pub names: TermIndex<String>,
    /// Prefabs and regions, by the ids of their placements and entities.
    pub ids: TermIndex<u64>,
    /// Prefabs and regions, by the ids that the links of their entities lead to or through.
    pub linked_ids: TermIndex<u64>,
}

fn is_prefab(key: &DocumentKey) -> bool {
    matches!(key, DocumentKey::Prefab(_))
}

fn is_poi(key: &DocumentKey) -> bool {
    matches!(key, DocumentKey::Poi(_))
}

fn is_holder(key: &DocumentKey) -> bool {
    matches!(key, DocumentKey::Prefab(_) | DocumentKey::Region(_))
}

fn prefab_name(document: &Document) -> Vec<NumberedName> {
    if let Document::Prefab(prefab) = document { vec![prefab.name.as_str().into()] } else { Vec::new() }
}

fn poi_placement(document: &Document) -> Option<&Placement> {
    if let Document::Poi(poi) = document { Some(&poi.placement) } else { None }
}

fn in_content<T>(document: &Document, terms: fn(&Content) -> Vec<T>) -> Vec<T> {
    match document {
        Document::Prefab(prefab) => terms(&prefab.content),
        Document::Region(region) => terms(&region.content),
        _ => Vec::new(),
    }
}

fn placed_prefabs(content: &Content) -> Vec<PrefabId> {
    content.placements().map(|(_, _, placement)| placement.prefab).collect()
}

fn names(content: &Content) -> Vec<String> {
    let placements = content.placements().filter_map(|(_, _, placement)| placement.name.as_ref());
    let entities = content.entities().map(|(_, _, entity)| &entity.name);
    placements.chain(entities).filter(|name| !name.is_empty()).cloned().collect()
}

fn ids(content: &Content) -> Vec<u64> {
    content.placements().map(|(_, id, _)| id.bits()).chain(content.entities().map(|(_, id, _)| id.bits())).collect()
}

fn linked_ids(content: &Content) -> Vec<u64> {
    let mut ids = Vec::new();
    for value in content.entities().flat_map(|(_, _, entity)| entity.properties.values()).flat_map(Value::items) {
        if let Value::Link(path, target) = value {
            ids.extend(path.iter().map(|instance| instance.bits()).chain([target.bits()]));
        }
    }
    ids
}

impl Default for Indexes {
    fn default() -> Self {
        Self {
            prefab_names: TermIndex::new(is_prefab, prefab_name),
            poi_names: TermIndex::new(is_poi, |poi| {
                Vec::from_iter(poi_placement(poi).and_then(|its| its.name.clone()))
            }),
            poi_prefabs: TermIndex::new(is_poi, |poi| Vec::from_iter(poi_placement(poi).map(|its| its.prefab))),
            placed_prefabs: TermIndex::new(is_holder, |holder| in_content(holder, placed_prefabs)),
            names: TermIndex::new(is_holder, |holder| in_content(holder, names)),
            ids: TermIndex::new(is_holder, |holder| in_content(holder, ids)),
            linked_ids: TermIndex::new(is_holder, |holder| in_content(holder, linked_ids)),
        }
    }
}

//! A whole map as a prefab, or as ground.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::art::Art;
use super::draft::Draft;
use super::{ground, layers, objects, properties};
use crate::edit::primitives::store;
use crate::import::model::Map;
use crate::import::options::Assignment;
use crate::import::report::{Notes, Report};
use crate::world::{Content, Document, DocumentKey, Floor, Prefab, PrefabId, TilePos, TileRect, Value, World};

/// A map in the project's terms.
struct Converted {
    content: Content,
    properties: BTreeMap<String, Value>,
    /// What it holds, for the summary.
    counts: String,
    notes: Notes,
}

/// Adds to the project the tiles, layers and entity types that the map needs.
fn convert(world: &mut World, map: &Map, assignments: &[Assignment]) -> Result<Converted> {
    let mut notes = map.notes.clone();
    if map.cell.x != map.cell.y {
        notes.add("Tiles are stretched to be square", format!("{}×{} pixels", map.cell.x, map.cell.y));
    }
    let art = Art::new(world, map, &mut notes)?;
    let assigned = assignments.iter().filter_map(|assignment| Some((map.layers.get(assignment.index?)?, assignment)));
    let mut draft = Draft { map, layers: assigned.collect(), art, content: Content::default(), notes };
    layers::add(world, &mut draft)?;
    objects::add(world, &mut draft)?;
    let Draft { art, content, mut notes, .. } = draft;
    let new_tiles = art.store(world)?;
    let counts = format!(
        "{} tiles; floors: {}; entities: {}; new tiles: {new_tiles}",
        map.bounds.size(),
        content.floors.len(),
        content.entities().count()
    );
    let properties = properties::converted(&map.properties, &|_| None, "the map", &mut notes);
    Ok(Converted { content, properties, counts, notes })
}

pub fn to_ground(world: &mut World, map: &Map, assignments: &[Assignment], at: TilePos) -> Result<Report> {
    let Converted { content, properties, counts, mut notes } = convert(world, map, assignments)?;
    for name in properties.keys() {
        notes.add("The ground has no properties, so the map's are left out", name);
    }
    let area = ground::paint(world, &content, TileRect::new(at, map.bounds.size()), &mut notes)?;
    let summary = format!("Imported onto the ground at {} ({counts})", area.min);
    Ok(Report { summary, notes, prefab: None, area: Some(area) })
}

/// A name that is taken gets a number.
pub fn to_prefab(world: &mut World, map: &Map, assignments: &[Assignment], name: &str) -> Result<Report> {
    let size = map.bounds.size();
    let name = name.trim();
    ensure!(
        size.longest_side() <= Prefab::MAX_SIDE,
        "it is {size} tiles, and a prefab is at most {} on a side: import it as ground",
        Prefab::MAX_SIDE
    );
    ensure!(!name.is_empty(), "the prefab needs a name");
    let Converted { mut content, properties, counts, notes } = convert(world, map, assignments)?;
    let taken = world.prefab_ids().map(|id| Ok(world.prefab(id)?.name.as_str())).collect::<Result<Vec<_>>>()?;
    let name = if taken.contains(&name) { store::unused_name(name, taken.into_iter()) } else { name.into() };
    content.floors.entry(Floor::STREET).or_default();
    content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
    let id = PrefabId::from_bits(store::random_bits());
    let prefab = Prefab { content, properties, ..Prefab::new(&name, size) };
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(Report { summary: format!("Imported the prefab {name:?} ({counts})"), notes, prefab: Some(id), area: None })
}

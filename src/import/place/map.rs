//! A whole map as a prefab, or as ground.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::convert::{self, Converted};
use super::ground;
use super::identities::Identities;
use super::stack::Stack;
use super::tilesets::Tilesets;
use crate::edit::primitives::store;
use crate::import::collision_source::CollisionSource;
use crate::import::model::Map;
use crate::import::options::Assignment;
use crate::import::report::Report;
use crate::world::{Document, DocumentKey, Floor, Prefab, PrefabId, TilePos, TileRect, World};

/// Where each layer goes, and what blocks walking if that was chosen.
type Choices<'a> = (&'a [Assignment], Option<&'a [CollisionSource]>);

/// Adds to the project the tiles, layers and entity types that the map needs. It also says what the map holds.
fn convert(world: &mut World, map: &Map, choices: Choices) -> Result<(Converted, String)> {
    let (mut tilesets, mut stack) = (Tilesets::new(false), Stack::new(world));
    tilesets.begin_map(String::new(), BTreeSet::new());
    stack.begin_map(Default::default());
    let outside = HashMap::new();
    let identities = Identities::new(map, store::random_bits() >> 1, &outside);
    let mut converted = convert::convert(world, (&mut tilesets, &mut stack), map, choices.0, choices.1, identities)?;
    stack.store(world)?;
    let learned = tilesets.store(world, &tilesets.layer_cells.keys().cloned().collect(), &mut converted.notes)?;
    learned.drop_gone_tiles(world, &mut converted.notes)?;
    let sources = Vec::from_iter(converted.collision.iter().map(ToString::to_string)).join(", ");
    let collision = if sources.is_empty() { sources } else { format!("; collision: {sources}") };
    let counts = format!(
        "{} tiles; floors: {}; entities: {}; new tiles: {}{collision}",
        map.bounds.size(),
        converted.content.floors.len(),
        converted.content.entities().count(),
        learned.new_tiles
    );
    Ok((converted, counts))
}

pub fn to_ground(world: &mut World, map: &Map, choices: Choices, at: TilePos) -> Result<Report> {
    let (Converted { content, properties, mut notes, .. }, counts) = convert(world, map, choices)?;
    for name in properties.keys() {
        notes.add("The ground has no properties, so the map's are left out", name);
    }
    let area = ground::paint(world, &content, TileRect::new(at, map.bounds.size()), &mut notes)?;
    let summary = format!("Imported onto the ground at {} ({counts})", area.min);
    Ok(Report { summary, notes, prefab: None, area: Some(area) })
}

/// A name that is taken gets a number.
pub fn to_prefab(world: &mut World, map: &Map, choices: Choices, name: &str) -> Result<Report> {
    let size = map.bounds.size();
    let name = name.trim();
    ensure!(
        size.longest_side() <= Prefab::MAX_SIDE,
        "it is {size} tiles, and a prefab is at most {} on a side: import it as ground",
        Prefab::MAX_SIDE
    );
    ensure!(!name.is_empty(), "the prefab needs a name");
    let (Converted { mut content, properties, notes, .. }, counts) = convert(world, map, choices)?;
    let taken = world.prefab_ids().map(|id| Ok(world.prefab(id)?.name.as_str())).collect::<Result<Vec<_>>>()?;
    let name = if taken.contains(&name) { store::unused_name(name, taken.into_iter()) } else { name.into() };
    content.floors.entry(Floor::STREET).or_default();
    content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
    let id = PrefabId::from_bits(store::random_bits());
    let prefab = Prefab { content, properties, ..Prefab::new(&name, size) };
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(Report { summary: format!("Imported the prefab {name:?} ({counts})"), notes, prefab: Some(id), area: None })
}

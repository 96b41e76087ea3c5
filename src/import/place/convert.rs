//! One map in the project's terms.

use std::collections::BTreeMap;

use anyhow::Result;

use super::art::Art;
use super::blockers::Blockers;
use super::collision::Collision;
use super::draft::Draft;
use super::identities::Identities;
use super::stack::Stack;
use super::tilesets::Tilesets;
use super::{layers, objects, properties, rules, twins};
use crate::import::collision_source::CollisionSource;
use crate::import::model::Map;
use crate::import::options::{Assignment, Choices};
use crate::import::report::Notes;
use crate::world::{Content, Value, World};

pub struct Converted {
    pub content: Content,
    pub properties: BTreeMap<String, Value>,
    pub rules: rules::Rules,
    pub notes: Notes,
    /// What was taken to block walking.
    pub collision: Vec<CollisionSource>,
    /// Its tilesets among the batch's.
    pub targets: Vec<usize>,
}

/// Adds to the project the entity types that the map needs. Its tiles and layers wait in `tilesets` and `stack`.
pub(super) fn convert<'m>(
    world: &mut World,
    (tilesets, stack): (&'m mut Tilesets, &'m mut Stack),
    map: &'m Map,
    (assignments, choices): (&'m [Assignment], &Choices),
    identities: Identities<'m>,
) -> Result<Converted> {
    let mut notes = map.notes.clone();
    if map.cell.x != map.cell.y {
        notes.add("Tiles are stretched to be square", format!("{}×{} pixels", map.cell.x, map.cell.y));
    }
    let art = Art::new(world, tilesets, map, Collision::new(map, choices.collision.as_deref()), &mut notes)?;
    let assigned = assignments.iter().filter_map(|assignment| Some((map.layers.get(assignment.index?)?, assignment)));
    let (content, filled) = Default::default();
    let mut draft = Draft { map, layers: assigned.collect(), art, stack, identities, content, filled, notes };
    layers::add(world, &mut draft)?;
    let mut blockers = Blockers::of_tiles(&draft);
    let rules = rules::add(world, &mut draft, choices.reroll)?;
    objects::add(world, &mut draft, &mut blockers)?;
    twins::open_covered(world, &mut draft, &blockers)?;
    blockers.put(world, &mut draft)?;
    let Draft { art, content, identities, mut notes, .. } = draft;
    let link = |id: &str| identities.link(id);
    let properties = properties::converted(&map.properties, &link, "the map", &mut notes);
    Ok(Converted { content, properties, rules, notes, targets: art.targets(), collision: art.collision.0 })
}

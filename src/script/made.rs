//! Listing what an operation made, so that a program can go on to name those things.

use std::any::Any;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::edit::command::context::Context;
use crate::edit::command::interface::AnyCommand;
use crate::edit::command::things::{self, Thing};
use crate::edit::commands::AddEntity;
use crate::edit::primitives::ids::{self, Drawn};
use crate::world::{Content, Document, DocumentKey, Placement, Slot, World};

#[derive(Serialize)]
pub struct Made {
    /// The operation's place in the script, from 1.
    pub operation: usize,
    pub kind: &'static str,
    /// Its id, or for a definition its key.
    pub id: String,
    pub name: String,
}

/// What is noted before an operation runs, to tell afterwards what it made.
pub enum Watch {
    /// The world, to compare with.
    World(World),
    /// The name of the entities that it adds. A script may add a great many to one file, one at a time, and keeping the
    /// world would copy that file's entities for each.
    Entities(String),
}

impl Watch {
    pub fn before(command: &dyn AnyCommand, world: &World) -> Self {
        match (command as &dyn Any).downcast_ref::<AddEntity>() {
            Some(add) => Self::Entities(add.name.clone()),
            None => Self::World(world.clone()),
        }
    }

    pub fn made(self, operation: usize, drawn: Drawn, after: &Context) -> Vec<Made> {
        match self {
            Self::World(before) => by_comparing(operation, drawn, &before, &after.world),
            Self::Entities(name) => {
                let made = |thing: &Thing| {
                    let Thing::Entity(entity) = thing else { return None };
                    Some(Made { operation, kind: "entity", id: entity.id.to_string(), name: name.clone() })
                };
                after.effects.things.iter().filter_map(made).collect()
            }
        }
    }
}

/// Each thing in a document that has an id or a key, as its kind, that id and its name.
fn things_in(world: &World, key: &DocumentKey) -> Vec<(&'static str, String, String)> {
    let Some(document) = world.slot(key).and_then(Slot::peek) else { return Vec::new() };
    let prefab_name =
        |placement: &Placement| world.prefab(placement.prefab).map(|prefab| prefab.name.clone()).unwrap_or_default();
    let instance_name = |placement: &Placement| placement.name.clone().unwrap_or_else(|| prefab_name(placement));
    let own = |kind, id: &dyn ToString| vec![(kind, id.to_string(), things::document_name(document).to_owned())];
    let contents = |content: &Content| {
        let instances =
            content.placements().map(|(_, id, placement)| ("building", id.to_string(), instance_name(placement)));
        let placed = content.entities().map(|(_, id, entity)| ("entity", id.to_string(), entity.name.clone()));
        instances.chain(placed).collect::<Vec<_>>()
    };
    if let Some(((kind, key), name)) = key.style().zip(document.style_name()) {
        return vec![(kind.noun(), key.to_string(), name.into())];
    }
    match (key, document) {
        (_, Document::Header(header)) => {
            header.layers.iter().map(|layer| ("layer", layer.id.to_string(), layer.name.clone())).collect()
        }
        (DocumentKey::Tileset(key), Document::Tileset(tileset)) => {
            let tiles = tileset.tiles.iter().map(|tile| ("tile", tile.key.to_string(), tile.name.clone()));
            [("tileset", key.to_string(), tileset.name.clone())].into_iter().chain(tiles).collect()
        }
        (DocumentKey::Kind(key), Document::Kind(kind)) => vec![("kind", key.to_string(), kind.name.clone())],
        (DocumentKey::EntityType(key), Document::EntityType(known)) => {
            vec![("type", key.to_string(), known.name.clone())]
        }
        (DocumentKey::Poi(id), Document::Poi(poi)) => vec![("poi", id.to_string(), instance_name(&poi.placement))],
        (DocumentKey::Prefab(id), Document::Prefab(prefab)) => [own("prefab", id), contents(&prefab.content)].concat(),
        (_, Document::Region(region)) => contents(&region.content),
        (DocumentKey::District(id), _) => own("district", id),
        (DocumentKey::Road(id), _) => own("road", id),
        (DocumentKey::Object(id), _) => own("object", id),
        (DocumentKey::FlightPath(id), _) => own("path", id),
        (DocumentKey::Bookmark(id), _) => own("bookmark", id),
        (DocumentKey::Stamp(id), _) => own("stamp", id),
        (DocumentKey::Preset(id), _) => own("preset", id),
        (DocumentKey::Waiver(id), _) => own("waiver", id),
        (DocumentKey::Note(id), _) => own("note", id),
        (DocumentKey::Reference(id), _) => own("reference", id),
        (DocumentKey::Rule(id), _) => own("rule", id),
        _ => Vec::new(),
    }
}

/// What one operation made, in the order that it made them. Things that it only moved to another file are left out.
fn by_comparing(operation: usize, drawn: Drawn, before: &World, after: &World) -> Vec<Made> {
    let changed = after.changes_since(before);
    if changed.is_empty() {
        return Vec::new();
    }
    let all = |world| changed.iter().flat_map(move |key| things_in(world, key));
    let old: HashSet<_> = all(before).map(|(kind, id, _)| (kind, id)).collect();
    let order: HashMap<_, _> = drawn.ids().zip(0..).collect();
    // An import works its ids out from the source's, and draws none.
    let is_import = changed.iter().any(|key| matches!(key, DocumentKey::Import(_)));
    let mut made = Vec::new();
    for (kind, id, name) in all(after) {
        let rank: Option<usize> = ids::in_text(&id).next().and_then(|bits| order.get(&bits).copied());
        // A prefab that is made unique has copies of its entities under their old ids.
        let is_copy = matches!(kind, "building" | "entity") && rank.is_none() && !is_import;
        if !is_copy && !old.contains(&(kind, id.clone())) {
            made.push((rank, Made { operation, kind, id, name }));
        }
    }
    made.sort_by_key(|&(rank, _)| rank);
    made.into_iter().map(|(_, made)| made).collect()
}

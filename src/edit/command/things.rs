//! Finding the thing that a command names.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::{library, whereabouts};
use crate::qa::names;
use crate::world::{
    BookmarkId, DistrictId, Document, DocumentKey, EntityId, Instance, NoteId, ObjectId, PathId, PlacedEntity,
    PlacementId, PrefabId, PresetId, ReferenceId, RoadId, RuleId, Stamp, StampId, TileRect, WaiverId, World,
};

/// Something in a project that has an id.
#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    /// A POI or a building, with the instances round it, outermost first.
    Instance(Vec<PlacementId>),
    Entity(EntityRef),
    District(DistrictId),
    Road(RoadId),
    Object(ObjectId),
    FlightPath(PathId),
    Bookmark(BookmarkId),
    Stamp(StampId),
    Preset(PresetId),
    Waiver(WaiverId),
    Note(NoteId),
    Reference(ReferenceId),
    Rule(RuleId),
    Prefab(PrefabId),
}

/// Its id. For a thing inside instances, their ids come first, with slashes between.
impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (outer, id): (&[PlacementId], &dyn fmt::Display) = match self {
            Self::Instance(path) => path.split_last().map_or((&[], &""), |(id, outer)| (outer, id)),
            Self::Entity(entity) => (&entity.path, &entity.id),
            Self::District(id) => (&[], id),
            Self::Road(id) => (&[], id),
            Self::Object(id) => (&[], id),
            Self::FlightPath(id) => (&[], id),
            Self::Bookmark(id) => (&[], id),
            Self::Stamp(id) => (&[], id),
            Self::Preset(id) => (&[], id),
            Self::Waiver(id) => (&[], id),
            Self::Note(id) => (&[], id),
            Self::Reference(id) => (&[], id),
            Self::Rule(id) => (&[], id),
            Self::Prefab(id) => (&[], id),
        };
        outer.iter().try_for_each(|instance| write!(f, "{instance}/"))?;
        id.fmt(f)
    }
}

impl Thing {
    /// The thing that a document is, for the kinds of document that have an id.
    pub fn of_document(key: &DocumentKey) -> Option<Self> {
        Some(match *key {
            DocumentKey::Poi(id) => Self::Instance(vec![id]),
            DocumentKey::District(id) => Self::District(id),
            DocumentKey::Road(id) => Self::Road(id),
            DocumentKey::Object(id) => Self::Object(id),
            DocumentKey::FlightPath(id) => Self::FlightPath(id),
            DocumentKey::Bookmark(id) => Self::Bookmark(id),
            DocumentKey::Stamp(id) => Self::Stamp(id),
            DocumentKey::Preset(id) => Self::Preset(id),
            DocumentKey::Waiver(id) => Self::Waiver(id),
            DocumentKey::Note(id) => Self::Note(id),
            DocumentKey::Reference(id) => Self::Reference(id),
            DocumentKey::Rule(id) => Self::Rule(id),
            DocumentKey::Prefab(id) => Self::Prefab(id),
            _ => return None,
        })
    }

    /// What sort of thing it is, for messages.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Instance(_) => "POI or building",
            Self::Entity(_) => "entity",
            Self::District(_) => "district",
            Self::Road(_) => "road",
            Self::Object(_) => "overmap object",
            Self::FlightPath(_) => "flight path",
            Self::Bookmark(_) => "bookmark",
            Self::Stamp(_) => "stamp",
            Self::Preset(_) => "export preset",
            Self::Waiver(_) => "waiver",
            Self::Note(_) => "note",
            Self::Reference(_) => "reference picture",
            Self::Rule(_) => "rule",
            Self::Prefab(_) => "prefab",
        }
    }

    /// Refuses to do something that this sort of thing does not allow.
    pub fn cannot_be(&self, done: &str) -> Outcome {
        refuse(format!("that {} cannot be {done}", self.noun()))
    }
}

/// The name that a document gives its thing.
pub fn document_name(document: &Document) -> &str {
    match document {
        Document::District(district) => &district.name,
        Document::Road(road) => &road.name,
        Document::Object(object) => &object.name,
        Document::FlightPath(path) => &path.name,
        Document::Bookmark(bookmark) => &bookmark.name,
        Document::Note(note) => &note.text,
        Document::Reference(reference) => &reference.name,
        Document::Stamp(stamp) => &stamp.picture.name,
        Document::Preset(preset) => &preset.name,
        Document::Rule(rule) => &rule.name,
        Document::Prefab(prefab) => &prefab.name,
        _ => "",
    }
}

/// How a command names a thing: by its name, its id, or the ids that lead to it with slashes between.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(pub String);

impl From<Thing> for Name {
    fn from(thing: Thing) -> Self {
        Self(thing.to_string())
    }
}

impl From<&Located> for Name {
    fn from(instance: &Located) -> Self {
        Thing::Instance(instance.path.clone()).into()
    }
}

impl From<&EntityRef> for Name {
    fn from(entity: &EntityRef) -> Self {
        Thing::Entity(entity.clone()).into()
    }
}

macro_rules! named_by_id {
    ($($id:ty),+) => {
        $(impl From<$id> for Name {
            fn from(id: $id) -> Self {
                Self(id.to_string())
            }
        })+
    };
}
named_by_id!(DistrictId, RoadId, ObjectId, PathId, BookmarkId, StampId, PresetId, WaiverId, RuleId, PrefabId);
named_by_id!(NoteId, ReferenceId);

/// A thing that a name might mean.
struct Candidate {
    thing: Thing,
    name: String,
}

fn documents(world: &World, is_wanted: impl Fn(&Thing) -> bool) -> Outcome<Vec<Candidate>> {
    let is_wanted_kind = |first: &DocumentKey| {
        !matches!(first, DocumentKey::Poi(_)) && Thing::of_document(first).is_some_and(|thing| is_wanted(&thing))
    };
    let mut found = Vec::new();
    for key in DocumentKey::one_of_each_kind().filter(is_wanted_kind).flat_map(|first| world.document_keys_from(first))
    {
        if let Some(thing) = Thing::of_document(key) {
            found.push(Candidate { thing, name: world.document(key)?.map_or("", document_name).into() });
        }
    }
    Ok(found)
}

fn instances(world: &World, areas: &[TileRect]) -> Outcome<Vec<Candidate>> {
    let candidate =
        |instance: Instance| Candidate { name: instance.name().into(), thing: Thing::Instance(instance.path) };
    Ok(library::instances_in_areas(world, areas)?.into_iter().map(candidate).collect())
}

fn placed_entities(world: &World, areas: &[TileRect]) -> Outcome<Vec<Candidate>> {
    let candidate =
        |placed: PlacedEntity| Candidate { thing: Thing::Entity(EntityRef::of(&placed)), name: placed.entity.name };
    Ok(entities::in_areas(world, areas)?.into_iter().map(candidate).collect())
}

/// The document that has an id, given its bits. POIs are left out, because they are found as instances.
fn document_with_id(world: &World, bits: u64) -> Option<DocumentKey> {
    let keys = [
        DocumentKey::District(DistrictId::from_bits(bits)),
        DocumentKey::Road(RoadId::from_bits(bits)),
        DocumentKey::Object(ObjectId::from_bits(bits)),
        DocumentKey::FlightPath(PathId::from_bits(bits)),
        DocumentKey::Bookmark(BookmarkId::from_bits(bits)),
        DocumentKey::Stamp(StampId::from_bits(bits)),
        DocumentKey::Preset(PresetId::from_bits(bits)),
        DocumentKey::Waiver(WaiverId::from_bits(bits)),
        DocumentKey::Note(NoteId::from_bits(bits)),
        DocumentKey::Reference(ReferenceId::from_bits(bits)),
        DocumentKey::Rule(RuleId::from_bits(bits)),
        DocumentKey::Prefab(PrefabId::from_bits(bits)),
    ];
    keys.into_iter().find(|key| world.slot(key).is_some())
}

/// Whether any document, instance or entity has an id, given its bits.
pub fn is_id_taken(world: &World, bits: u64) -> Outcome<bool> {
    Ok(document_with_id(world, bits).is_some()
        || world.poi(PlacementId::from_bits(bits)).is_some()
        || !world.holders_of_id(bits)?.is_empty())
}

/// The prefab that stores an instance or an entity, with its own id. Every instance of that prefab shows the same one.
fn stored_as(world: &World, thing: &Thing) -> Option<(PrefabId, u64)> {
    let (outer, id) = match thing {
        Thing::Instance(path) => path.split_last().map(|(id, outer)| (outer, id.bits()))?,
        Thing::Entity(entity) => (&entity.path[..], entity.id.bits()),
        _ => return None,
    };
    Some((locate(world, outer)?.placement.prefab, id))
}

impl Name {
    /// Follows the name as ids, which needs no search. The window always names things this way.
    fn by_id(&self, world: &World) -> Option<Thing> {
        let path: Vec<PlacementId> = self.0.split('/').map(str::parse).collect::<Result<_, _>>().ok()?;
        let (last, outer) = path.split_last()?;
        let bits = last.bits();
        if let Some(key) = document_with_id(world, bits).filter(|_| outer.is_empty()) {
            return Thing::of_document(&key);
        }
        if locate(world, &path).is_some() {
            return Some(Thing::Instance(path));
        }
        let entity = EntityRef { path: outer.into(), id: EntityId::from_bits(bits) };
        entities::get(world, &entity).map(|_| Thing::Entity(entity))
    }

    fn matches(&self, candidate: &Candidate) -> bool {
        let is_id = |id: String| id == self.0 || id.rsplit('/').next() == Some(&self.0);
        !self.0.is_empty() && (candidate.name == self.0 || self.0.len() >= 12 && is_id(candidate.thing.to_string()))
    }

    fn choose(&self, noun: &str, candidates: &[Candidate]) -> Outcome<Thing> {
        let listed = candidates.iter().filter_map(|candidate| {
            let name = if self.matches(candidate) { &self.0 } else { &candidate.name };
            (!name.is_empty()).then_some((&candidate.thing, name.as_str(), &candidate.thing))
        });
        names::find(noun, &self.0, listed.collect()).cloned().map_err(Refusal)
    }

    /// The candidates that `list` finds where the indexes place this name. If it is not there, or a file cannot be
    /// read, they come from everywhere, so that the refusal can suggest other names or name that file.
    fn placed_candidates(
        &self,
        world: &World,
        list: impl Fn(&World, &[TileRect]) -> Outcome<Vec<Candidate>>,
    ) -> Outcome<Vec<Candidate>> {
        match whereabouts::of_name(world, &self.0).and_then(|areas| list(world, &areas)) {
            Ok(near) if near.iter().any(|candidate| self.matches(candidate)) => Ok(near),
            _ => list(world, &whereabouts::everywhere(world)),
        }
    }

    /// The one thing of some sort that it names. `pick` tells that sort from the others.
    fn find<T>(
        &self,
        world: &World,
        noun: &str,
        candidates: impl FnOnce() -> Outcome<Vec<Candidate>>,
        pick: impl Fn(Thing) -> Option<T>,
    ) -> Outcome<T> {
        if let Some(found) = self.by_id(world).and_then(&pick) {
            return Ok(found);
        }
        pick(self.choose(noun, &candidates()?)?).ok_or_else(|| Refusal(format!("{:?} is not a {noun}", self.0)))
    }

    fn document<T>(&self, world: &World, noun: &str, pick: impl Fn(Thing) -> Option<T>) -> Outcome<T> {
        self.find(world, noun, || documents(world, |thing| pick(thing.clone()).is_some()), &pick)
    }

    pub fn prefab(&self, world: &World) -> Outcome<PrefabId> {
        let candidates = || {
            world.read_prefabs()?;
            let candidate = |id| Candidate { thing: Thing::Prefab(id), name: self.0.clone() };
            let named = Vec::from_iter(world.loaded_prefabs_named(&self.0).into_iter().map(candidate));
            if named.is_empty() { documents(world, |thing| matches!(thing, Thing::Prefab(_))) } else { Ok(named) }
        };
        self.find(world, "prefab", candidates, |thing| if let Thing::Prefab(id) = thing { Some(id) } else { None })
    }

    pub fn district(&self, world: &World) -> Outcome<DistrictId> {
        self.document(world, "district", |thing| if let Thing::District(id) = thing { Some(id) } else { None })
    }

    pub fn road(&self, world: &World) -> Outcome<RoadId> {
        self.document(world, "road", |thing| if let Thing::Road(id) = thing { Some(id) } else { None })
    }

    pub fn object(&self, world: &World) -> Outcome<ObjectId> {
        self.document(world, "overmap object", |thing| if let Thing::Object(id) = thing { Some(id) } else { None })
    }

    pub fn flight_path(&self, world: &World) -> Outcome<PathId> {
        self.document(world, "flight path", |thing| if let Thing::FlightPath(id) = thing { Some(id) } else { None })
    }

    pub fn rule(&self, world: &World) -> Outcome<RuleId> {
        self.document(world, "rule", |thing| if let Thing::Rule(id) = thing { Some(id) } else { None })
    }

    pub fn bookmark(&self, world: &World) -> Outcome<BookmarkId> {
        self.document(world, "bookmark", |thing| if let Thing::Bookmark(id) = thing { Some(id) } else { None })
    }

    pub fn note(&self, world: &World) -> Outcome<NoteId> {
        self.document(world, "note", |thing| if let Thing::Note(id) = thing { Some(id) } else { None })
    }

    pub fn reference(&self, world: &World) -> Outcome<ReferenceId> {
        let pick = |thing| if let Thing::Reference(id) = thing { Some(id) } else { None };
        self.document(world, "reference picture", pick)
    }

    pub fn stamp(&self, world: &World) -> Outcome<(StampId, Arc<Stamp>)> {
        let id = self.document(world, "stamp", |thing| if let Thing::Stamp(id) = thing { Some(id) } else { None })?;
        let stamp = world.get::<Stamp>(id)?.ok_or_else(|| Refusal("That stamp no longer exists".into()))?;
        Ok((id, stamp.clone()))
    }

    pub fn entity(&self, world: &World) -> Outcome<EntityRef> {
        let pick = |thing| if let Thing::Entity(entity) = thing { Some(entity) } else { None };
        self.find(world, "entity", || self.placed_candidates(world, placed_entities), pick)
    }

    pub fn instance(&self, world: &World) -> Outcome<Located> {
        let pick = |thing| if let Thing::Instance(path) = thing { locate(world, &path) } else { None };
        self.find(world, "POI or building", || self.placed_candidates(world, instances), pick)
    }

    /// A thing of any sort. A prefab is found only by its id, because its instances share its name.
    pub fn anything(&self, world: &World) -> Outcome<Thing> {
        self.search(world, false)
    }

    /// The same, for a change that needs no position. Something inside a prefab is then one thing, however many instances show it.
    pub fn stored_thing(&self, world: &World) -> Outcome<Thing> {
        self.search(world, true)
    }

    fn search(&self, world: &World, merges_instances: bool) -> Outcome<Thing> {
        if let Some(thing) = self.by_id(world) {
            return Ok(thing);
        }
        let mut candidates = self.placed_candidates(world, |world, areas| {
            let mut found = instances(world, areas)?;
            found.extend(placed_entities(world, areas)?);
            found.extend(documents(world, |thing| !matches!(thing, Thing::Prefab(_)))?);
            Ok(found)
        })?;
        let mut seen = BTreeSet::new();
        candidates.retain(|candidate| {
            !merges_instances
                || !self.matches(candidate)
                || stored_as(world, &candidate.thing).is_none_or(|stored| seen.insert(stored))
        });
        if !candidates.iter().any(|candidate| self.matches(candidate)) {
            let prefabs = documents(world, |thing| matches!(thing, Thing::Prefab(_)))?;
            if let Some(prefab) = prefabs.iter().find(|prefab| self.matches(prefab)) {
                return refuse(format!(
                    "{:?} is a prefab, and nothing placed has that name. For the prefab itself, give its id, {}",
                    self.0, prefab.thing
                ));
            }
        }
        self.choose("thing", &candidates)
    }
}

/// Refuses a name for a new prefab or POI that another one has.
pub fn require_unused_prefab_name(world: &World, name: Option<&str>) -> Outcome {
    let Some(name) = name else { return Ok(()) };
    // A prefab that cannot be read is no reason to refuse a new one.
    _ = world.read_prefabs();
    let is_taken = !world.loaded_prefabs_named(name).is_empty();
    if is_taken { refuse(format!("a prefab or a POI is named {name:?} already")) } else { Ok(()) }
}

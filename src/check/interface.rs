//! The interface that every check has.

use super::input::Subject;
use super::problem::{Problem, Rule};
use super::survey::Survey;
use crate::edit::outcome::Outcome;
use crate::world::{ChunkPos, Document, DocumentKey, Instance, Prefab, PrefabId};

/// What a pass finds. A refusal is listed as an `unreadable` error.
pub type Found = Outcome<Vec<Problem>>;

pub struct Check {
    /// The rules that it reports. They are all errors, or all warnings.
    pub rules: &'static [Rule],
    pub passes: &'static [Each],
}

/// A function, and what it is called for. Choose the smallest that fits, because an edit repeats whole calls.
pub enum Each {
    /// Once.
    Project(fn(&Survey) -> Found),
    Document(fn(&Survey, &DocumentKey, &Document) -> Found),
    /// Each prefab, placed or not.
    Prefab(fn(&Survey, PrefabId, &Prefab) -> Found),
    /// Each instance on the world or directly in a POI.
    Building(fn(&Survey, &Instance) -> Found),
    /// Each chunk in which anything is painted, sculpted or placed. It must find nothing in any other.
    Chunk(fn(&Survey, ChunkPos) -> Found),
}

impl Each {
    pub(super) fn looks_at(&self, subject: &Subject) -> bool {
        matches!(
            (self, subject),
            (Self::Project(_), Subject::Project)
                | (Self::Document(_), Subject::Document(_))
                | (Self::Prefab(_), Subject::Document(DocumentKey::Prefab(_)))
                | (Self::Building(_) | Self::Chunk(_), Subject::Chunk(_))
        )
    }

    /// It finds nothing in a document that is gone.
    pub(super) fn run(&self, survey: &Survey, subject: &Subject) -> Found {
        let world = survey.reading(subject.input());
        match (self, subject) {
            (Self::Project(check), _) => check(survey),
            (Self::Document(check), Subject::Document(key)) => {
                world.document(key)?.map_or(Ok(Vec::new()), |document| check(survey, key, document))
            }
            (Self::Prefab(check), &Subject::Document(DocumentKey::Prefab(id))) => {
                world.get::<Prefab>(id)?.map_or(Ok(Vec::new()), |prefab| check(survey, id, prefab))
            }
            (Self::Building(check), &Subject::Chunk(pos)) => buildings(survey, pos, *check),
            (Self::Chunk(check), &Subject::Chunk(pos)) => check(survey, pos),
            _ => Ok(Vec::new()),
        }
    }
}

/// Checks the buildings whose north-west corners lie in a chunk.
fn buildings(survey: &Survey, pos: ChunkPos, check: fn(&Survey, &Instance) -> Found) -> Found {
    let mut problems = Vec::new();
    for instance in survey.instances_in(pos.rect())? {
        if pos.rect().contains(instance.rect.min) && survey.is_building(&instance) {
            survey.world_in(instance.rect);
            let in_order = |problem| Problem { precedence: instance.path.clone(), ..problem };
            problems.extend(check(survey, &instance)?.into_iter().map(in_order));
        }
    }
    Ok(problems)
}

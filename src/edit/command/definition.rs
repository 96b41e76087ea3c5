//! How a command names something that the rest of a project refers to.

use serde::{Deserialize, Serialize};

use super::keys;
use super::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::uses::Subject;
use crate::world::{Key, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Definition {
    Tile(Key),
    Layer(Key),
    Kind(Key),
    EntityType(Key),
    /// An entity type, and one of its properties.
    Property(Key, String),
    /// An entity type, one of its properties, and one option of that property.
    Choice(Key, String, String),
    Prefab(Name),
    /// A prefab, and one of its properties.
    PrefabProperty(Name, String),
}

impl Definition {
    /// What it refers to, which may be missing from the project.
    pub fn subject(&self, world: &World) -> Outcome<Subject> {
        let prefab = |name: &Name| name.prefab(world).or_else(|refusal| name.0.parse().map_err(|_| refusal));
        Ok(match self.clone() {
            Self::Tile(key) => Subject::Tile(key),
            Self::Layer(key) => Subject::Layer(key),
            Self::Kind(key) => Subject::Kind(key),
            Self::EntityType(key) => Subject::EntityType(key),
            Self::Property(owner, name) => Subject::Property(owner, name),
            Self::Choice(owner, name, option) => Subject::Choice(owner, name, option),
            Self::Prefab(name) => Subject::Prefab(prefab(&name)?),
            Self::PrefabProperty(owner, name) => Subject::PrefabProperty(prefab(&owner)?, name),
        })
    }

    /// The same, refusing one that the project does not define.
    pub fn existing(&self, world: &World) -> Outcome<Subject> {
        let exists = match self {
            Self::Tile(key) => keys::tile(world, key).map(|_| true)?,
            Self::Layer(key) => keys::layer(world, key).map(|_| true)?,
            Self::Kind(key) => keys::kind(world, key).map(|_| true)?,
            Self::EntityType(key) => keys::entity_type(world, key).map(|_| true)?,
            Self::Property(owner, name) => keys::entity_type(world, owner)?.properties.contains_key(name),
            Self::Choice(owner, name, option) => {
                keys::entity_type(world, owner)?.choices.get(name).is_some_and(|options| options.contains(option))
            }
            Self::Prefab(name) => name.prefab(world).map(|_| true)?,
            Self::PrefabProperty(owner, name) => world.prefab(owner.prefab(world)?)?.properties.contains_key(name),
        };
        let subject = self.subject(world)?;
        let (sort, name) = subject.in_words();
        if exists { Ok(subject) } else { refuse(format!("there is no such {sort} as {name:?}")) }
    }
}

impl From<Subject> for Definition {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Tile(key) => Self::Tile(key),
            Subject::Layer(key) => Self::Layer(key),
            Subject::Kind(key) => Self::Kind(key),
            Subject::EntityType(key) => Self::EntityType(key),
            Subject::Property(owner, name) => Self::Property(owner, name),
            Subject::Choice(owner, name, option) => Self::Choice(owner, name, option),
            Subject::Prefab(id) => Self::Prefab(id.into()),
            Subject::PrefabProperty(id, name) => Self::PrefabProperty(id.into(), name),
        }
    }
}

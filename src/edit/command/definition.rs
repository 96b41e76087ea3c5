//! How a command names something that the rest of a project refers to.

use serde::{Deserialize, Serialize};

use super::keys;
use super::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::uses::Subject;
use crate::qa::names::suggest;
use crate::world::{Key, StyleKind, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Definition {
    Tile(Key),
    Tileset(Key),
    Layer(Key),
    Kind(Key),
    EntityType(Key),
    Style(StyleKind, Key),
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
            Self::Tileset(key) => Subject::Tileset(key),
            Self::Layer(key) => Subject::Layer(key),
            Self::Kind(key) => Subject::Kind(key),
            Self::EntityType(key) => Subject::EntityType(key),
            Self::Style(kind, key) => Subject::Style(kind, key),
            Self::Property(owner, name) => Subject::Property(owner, name),
            Self::Choice(owner, name, option) => Subject::Choice(owner, name, option),
            Self::Prefab(name) => Subject::Prefab(prefab(&name)?),
            Self::PrefabProperty(owner, name) => Subject::PrefabProperty(prefab(&owner)?, name),
        })
    }

    /// The same, refusing one that the project does not define.
    pub fn existing(&self, world: &World) -> Outcome<Subject> {
        // For what belongs to a type or a prefab, the names that its owner has.
        let siblings: Option<Vec<&String>> = match self {
            Self::Tile(key) => keys::tile(world, key).map(|_| None)?,
            Self::Tileset(key) => keys::tileset(world, key).map(|_| None)?,
            Self::Layer(key) => keys::layer(world, key).map(|_| None)?,
            Self::Kind(key) => keys::kind(world, key).map(|_| None)?,
            Self::EntityType(key) => keys::entity_type(world, key).map(|_| None)?,
            Self::Style(kind, key) => keys::any_style(world, *kind, key).map(|_| None)?,
            Self::Property(owner, _) => Some(keys::entity_type(world, owner)?.properties.keys().collect()),
            Self::Choice(owner, name, _) => {
                Some(keys::entity_type(world, owner)?.choices.get(name).into_iter().flatten().collect())
            }
            Self::Prefab(name) => name.prefab(world).map(|_| None)?,
            Self::PrefabProperty(owner, _) => Some(world.prefab(owner.prefab(world)?)?.properties.keys().collect()),
        };
        let subject = self.subject(world)?;
        if let Self::Property(_, name) | Self::Choice(_, _, name) | Self::PrefabProperty(_, name) = self
            && let Some(siblings) = siblings.filter(|siblings| !siblings.contains(&name))
        {
            return refuse(format!("there is no such {} as {name:?}{}", subject.in_words().0, suggest(name, siblings)));
        }
        Ok(subject)
    }
}

impl From<Subject> for Definition {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Tile(key) => Self::Tile(key),
            Subject::Tileset(key) => Self::Tileset(key),
            Subject::Layer(key) => Self::Layer(key),
            Subject::Kind(key) => Self::Kind(key),
            Subject::EntityType(key) => Self::EntityType(key),
            Subject::Style(kind, key) => Self::Style(kind, key),
            Subject::Property(owner, name) => Self::Property(owner, name),
            Subject::Choice(owner, name, option) => Self::Choice(owner, name, option),
            Subject::Prefab(id) => Self::Prefab(id.into()),
            Subject::PrefabProperty(id, name) => Self::PrefabProperty(id.into(), name),
        }
    }
}

//! The world that samples are built on.

use std::collections::BTreeMap;

use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::project::template::{Choices, Template};
use crate::world::{ChunkPos, Document, DocumentKey, Key, Kind, Part, UsedBy, World, WorldSize};

/// Overmap tiles along its side.
const SIDE: i32 = 8;
/// The seed's terrain is looked at in so many places along each side of the project.
const LOOKS: i32 = 12;

/// The dry ground that is commonest in a project's terrain, or else any outdoor ground.
fn usual_ground(project: &World) -> Option<Key> {
    let (catalog, size) = (project.catalog(), project.size());
    let mut counts = BTreeMap::<_, usize>::new();
    for look in 0..LOOKS * LOOKS {
        let pos = ChunkPos::new(look % LOOKS * size.width() / LOOKS, look / LOOKS * size.height() / LOOKS);
        *counts.entry(&catalog.kind(project.terrain().seed_kind(pos)).ground[0].0).or_default() += 1;
    }
    let is_dry = |key: &&Key| catalog.tile_by_key(key.as_str()).is_some_and(|tile| catalog.suits(Part::Decking, tile));
    let commonest = counts.into_iter().filter(|(key, _)| is_dry(key)).max_by_key(|&(_, count)| count);
    commonest.map(|(key, _)| key).or_else(|| catalog.part(Part::Decking)).cloned()
}

/// A small, level and empty world with a project's art, rules, styles and prefabs.
pub fn of(project: &World) -> Outcome<World> {
    let mut stage = project.keeping(|key| match key {
        DocumentKey::Image(_) | DocumentKey::Prefab(_) => true,
        _ => key.used_by() == UsedBy::Catalog || key.style().is_some(),
    });
    let blank = Template::Blank.make(Choices::default())?;
    for (key, kind) in blank.all::<Kind>() {
        let ground = usual_ground(project).map_or(kind.ground.clone(), |ground| vec![(ground, kind.ground[0].1)]);
        stage.put(DocumentKey::Kind(key.clone()), Document::Kind(Kind { ground, ..Kind::clone(kind) }.into()));
        project
            .ids::<Kind>()
            .filter(|other| *other != key)
            .for_each(|other| _ = stage.swap(DocumentKey::Kind(other), None));
    }
    store::change_header(&mut stage, |header| header.size = WorldSize::try_from((SIDE, SIDE)).unwrap_or(header.size))?;
    Ok(stage)
}

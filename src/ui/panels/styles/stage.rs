//! The world that samples are built on.

use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::project::template::{Choices, Template};
use crate::world::{Document, DocumentKey, Key, Kind, Part, UsedBy, World, WorldSize};

/// Overmap tiles along its side.
const SIDE: i32 = 8;

/// The middling ground of the kind that the seed falls back on, or of the first that is dry, or else any outdoor ground.
fn usual_ground(project: &World) -> Option<Key> {
    let catalog = project.catalog();
    let fallback = catalog.kinds().filter(|(_, _, kind)| kind.climate.is_some()).last()?;
    let kinds = [fallback].into_iter().chain(catalog.kinds());
    let mut middling =
        kinds.filter_map(|(_, _, kind)| kind.ground.iter().find(|(_, limit)| *limit > 0.0).map(|(key, _)| key));
    let is_dry = |key: &&Key| catalog.tile_by_key(key.as_str()).is_some_and(|tile| catalog.suits(Part::Decking, tile));
    middling.find(is_dry).or_else(|| catalog.part(Part::Decking)).cloned()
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

//! Picking the tiles of one house from its style, and saying what they cannot do.

use super::draft::Draft;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::rooms::{matching, with_feature};
use crate::world::{BuildingStyle, Catalog, Feature, Key, TileDef};

pub struct Materials {
    pub wall: Key,
    pub door: Key,
    pub window: Option<Key>,
    pub partition: Key,
    pub inner_door: Key,
    pub flooring: Key,
    pub upper_flooring: Key,
    pub roof: Option<Key>,
}

fn tile<'a>(catalog: &'a Catalog, key: &Key) -> &'a TileDef {
    catalog.tile(catalog.tile_id(key.as_str()))
}

impl Materials {
    pub fn pick(draft: &mut Draft, style: &BuildingStyle) -> Outcome<Self> {
        let catalog = draft.catalog();
        let lacks =
            |what| Refusal(format!("The building style {} has no {what} yet. Choose one in Styles", style.name));
        let opening = |wall: &Key, feature| {
            matching(&catalog, tile(&catalog, wall), Some(feature)).map(|opening| opening.key.clone())
        };
        let wall = draft.pick(&style.walls).ok_or_else(|| lacks("wall"))?.clone();
        let flooring = draft.pick(&style.floors).ok_or_else(|| lacks("floor"))?.clone();
        let door = style.door.clone().or_else(|| opening(&wall, Feature::Door)).ok_or_else(|| lacks("door"))?;
        let inner_door = style.inner_door.clone().or_else(|| opening(style.partition.as_ref()?, Feature::Door));
        let window = style.window.clone().or_else(|| opening(&wall, Feature::Window));
        if window.is_none() && style.window_spacing > 0 {
            draft.note("It has no windows: choose a window, or set their spacing to 0");
        }
        let materials = Self {
            window: window.filter(|_| style.window_spacing > 0),
            partition: style.partition.clone().unwrap_or(wall.clone()),
            inner_door: inner_door.unwrap_or(door.clone()),
            upper_flooring: draft.pick(&style.upper_floors).unwrap_or(&flooring).clone(),
            roof: draft.pick(&style.roofs).cloned(),
            wall,
            door,
            flooring,
        };
        materials.note_faults(draft);
        Ok(materials)
    }

    /// A tile that was just cut from a sheet has none of the settings that make a building work.
    fn note_faults(&self, draft: &mut Draft) {
        let catalog = draft.catalog();
        let mut note = |keys: [&Key; 2], is_wrong: fn(&TileDef) -> bool, result: &str| {
            for tile in keys.map(|key| tile(&catalog, key)).into_iter().filter(|tile| is_wrong(tile)) {
                draft.note(format!("{} {result}. Change that in Tilesets", tile.name));
            }
        };
        note([&self.flooring, &self.upper_flooring], |tile| !tile.indoor, "is not indoor ground, so it gets no roof");
        note([&self.flooring, &self.upper_flooring], |tile| tile.solid, "is solid, so nobody can stand on it");
        note([&self.wall, &self.partition], |tile| !tile.solid, "is not solid, so people walk through it");
        note([&self.wall; 2], |tile| tile.low, "is low, so it encloses no room");
        note([&self.door, &self.inner_door], |tile| tile.solid, "is solid, so nobody can go through it");
    }
}

/// The style's stairs or lift, or else the project's first. One without the feature would lead nowhere.
pub fn shaft(draft: &mut Draft, chosen: Option<&Key>, feature: Feature) -> Option<Key> {
    let catalog = draft.catalog();
    let Some(chosen) = chosen.map(|key| tile(&catalog, key)) else { return with_feature(&catalog, feature).ok() };
    if chosen.feature != Some(feature) {
        draft.note(format!(
            "{} is left out, because it lacks the feature {feature:?}. Give it that in Tilesets",
            chosen.name
        ));
        return None;
    }
    Some(chosen.key.clone())
}

/// "Brick house" for a style that has several walls, one of which is named "Brick wall".
pub fn name(catalog: &Catalog, style: &BuildingStyle, wall: &Key) -> String {
    let has_choice = style.walls.iter().any(|other| other != wall);
    match tile(catalog, wall).name.strip_suffix(" wall").filter(|_| has_choice) {
        Some(material) => format!("{material} {}", style.name.to_lowercase()),
        None => style.name.clone(),
    }
}

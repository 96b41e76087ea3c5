//! Giving the tiles of a building style the settings that their parts need, which a tile fresh from a sheet lacks.

use std::collections::BTreeMap;

use crate::edit::commands::EditTile;
use crate::world::{BuildingStyle, Catalog, Feature, Key, Role, TileDef};

struct Setup<'a> {
    catalog: &'a Catalog,
    changed: BTreeMap<&'a Key, TileDef>,
}

impl<'a> Setup<'a> {
    /// A tile that plays two parts is set up for the first.
    fn set(&mut self, keys: impl IntoIterator<Item = &'a Key>, role: Role, change: impl Fn(&mut TileDef)) {
        let catalog = self.catalog;
        for (key, old) in keys.into_iter().filter_map(|key| Some((key, catalog.tile_by_key(key.as_str())?))) {
            let mut tile = old.clone();
            change(&mut tile);
            let layers = || catalog.layers_with(role).map(|layer| &catalog.layers()[layer].id);
            if layers().all(|layer| *layer != tile.layer) {
                tile.layer = layers().next().unwrap_or(&old.layer).clone();
            }
            self.changed.entry(key).or_insert(tile);
        }
    }
}

/// The changes that its tiles need, each with the tile's name.
pub fn needed(catalog: &Catalog, style: &BuildingStyle) -> Vec<(String, EditTile)> {
    let mut setup = Setup { catalog, changed: BTreeMap::new() };
    setup.set(&style.walls, Role::Wall, |tile| (tile.solid, tile.low) = (true, false));
    setup.set(&style.partition, Role::Wall, |tile| tile.solid = true);
    setup.set(style.door.iter().chain(&style.inner_door), Role::Wall, |tile| {
        (tile.solid, tile.feature) = (false, tile.feature.or(Some(Feature::Door)))
    });
    setup.set(&style.window, Role::Wall, |tile| (tile.solid, tile.feature) = (true, Some(Feature::Window)));
    setup.set(&style.railing, Role::Wall, |tile| (tile.solid, tile.low) = (true, true));
    let of_rooms = style.rooms.iter().chain(&style.upper_rooms).flat_map(|room| &room.floor);
    let floors = style.floors.iter().chain(&style.upper_floors).chain(of_rooms);
    setup.set(floors, Role::Ground, |tile| (tile.solid, tile.indoor) = (false, true));
    for (key, feature) in [(&style.stairs, Feature::Stairs), (&style.lift, Feature::Lift)] {
        setup.set(key, Role::Object, |tile| (tile.solid, tile.feature) = (false, Some(feature)));
    }
    setup.set(&style.roofs, Role::Roof, |_| {});
    let command = |(key, new): (&Key, TileDef)| {
        let old = catalog.tile_by_key(key.as_str()).filter(|&old| *old != new)?;
        Some((old.name.clone(), EditTile::between(key.clone(), None, old, &new)))
    };
    setup.changed.into_iter().filter_map(command).collect()
}

//! What each tile and entity is in a BYOND game: the project's own choice, or else a default.

use std::sync::{Arc, LazyLock};

use crate::world::{Catalog, Feature, Key, Role, TileDef, TypePaths, World, text};

static BUILT_IN: LazyLock<TypePaths> = LazyLock::new(|| {
    text::parse("byond.ron", include_str!("../../../../assets/byond.ron")).expect("the built-in type paths are valid")
});

pub fn default_for_tile(world: &World, tile: &TileDef) -> &'static str {
    let catalog = world.catalog();
    let layer = catalog.layer_index(tile.layer.as_str()).unwrap_or(catalog.ground_layer());
    default_on_layer(catalog, tile, layer, tile.has_rim())
}

/// The path of a tile that the project has chosen none for, where it lies on a layer.
pub(super) fn default_on_layer(catalog: &Catalog, tile: &TileDef, layer: usize, is_roofing: bool) -> &'static str {
    let by_meaning = match (tile.feature, catalog.layers()[layer].role) {
        (Some(Feature::Water), _) => "/turf/open/water",
        (Some(Feature::Sky), _) => "/turf/open/openspace",
        (Some(Feature::Door), _) => "/obj/machinery/door/airlock",
        (Some(Feature::Airlock), _) => "/obj/machinery/door/airlock/external",
        (Some(Feature::Window), _) => "/obj/structure/window/fulltile",
        (Some(Feature::Stairs), _) => "/obj/structure/stairs",
        (Some(Feature::Lift), _) => "/obj/structure/ladder",
        (_, Role::Ground) if layer == catalog.ground_layer() => "/turf/open/floor",
        (_, Role::Ground) => "/obj/effect/turf_decal",
        (_, Role::Wall) if !tile.low => "/turf/closed/wall",
        (_, Role::Roof) if is_roofing => "/turf/open/floor/plating",
        (_, Role::Pipe) => "/obj/machinery/atmospherics/pipe",
        (_, Role::Cable) => "/obj/structure/cable",
        _ => "/obj/structure",
    };
    BUILT_IN.tiles.get(&tile.key).map_or(by_meaning, String::as_str)
}

pub fn default_for_entity(key: &Key) -> &'static str {
    BUILT_IN.entities.get(key).map_or("/obj/effect/landmark", String::as_str)
}

pub fn default_area(is_indoor: bool) -> &'static str {
    if is_indoor { &BUILT_IN.indoor_area } else { &BUILT_IN.outdoor_area }.as_deref().unwrap_or_default()
}

/// The path of every tile, entity type and area of a world.
pub(super) fn resolved(world: &World) -> TypePaths {
    let mut paths = Arc::unwrap_or_clone(world.type_paths());
    for (_, tile) in world.catalog().tiles() {
        paths.tiles.entry(tile.key.clone()).or_insert_with(|| default_for_tile(world, tile).into());
    }
    for (key, _) in world.catalog().entity_types() {
        paths.entities.entry(key.clone()).or_insert_with(|| default_for_entity(key).into());
    }
    paths.indoor_area.get_or_insert_with(|| default_area(true).into());
    paths.outdoor_area.get_or_insert_with(|| default_area(false).into());
    paths
}

//! What follows from a change to a tile, and what History calls it.

use super::animation;
use crate::world::{Catalog, Feature, Role, TileDef};

/// The role of the layers on which a feature works.
fn role_for(feature: Feature) -> Role {
    match feature {
        Feature::Door | Feature::Window | Feature::Airlock => Role::Wall,
        Feature::Stairs | Feature::Lift | Feature::Debris => Role::Object,
        Feature::Water | Feature::Sky | Feature::Scorch => Role::Ground,
        Feature::Pad => Role::Roof,
    }
}

fn has_role(catalog: &Catalog, tile: &TileDef, role: Role) -> bool {
    catalog.layers_with(role).any(|layer| catalog.layers()[layer].id == tile.layer)
}

/// Sets whatever else a tile needs for a new feature or layer to work. The form shows it, and it can be changed back.
pub fn complete(catalog: &Catalog, before: &TileDef, tile: &mut TileDef) {
    if let Some(feature) = tile.feature.filter(|_| tile.feature != before.feature) {
        tile.solid = matches!(feature, Feature::Water | Feature::Window);
        let role = Some(role_for(feature)).filter(|&role| !has_role(catalog, tile, role));
        if let Some(layer) = role.and_then(|role| catalog.layers_with(role).next()) {
            tile.layer = catalog.layers()[layer].id.clone();
        }
    } else if tile.feature.is_none() && has_role(catalog, tile, Role::Wall) && !has_role(catalog, before, Role::Wall) {
        tile.solid = true;
    }
}

/// Why a tile's settings will not do what they seem to.
pub fn caution(catalog: &Catalog, tile: &TileDef) -> Option<String> {
    let feature = tile.feature?;
    match (feature, tile.solid, Some(role_for(feature)).filter(|&role| !has_role(catalog, tile, role))) {
        (Feature::Water, false, _) => Some("People can walk on this water. Tick Solid to stop them.".into()),
        (Feature::Door | Feature::Airlock | Feature::Stairs | Feature::Lift | Feature::Pad, true, _) => {
            Some("Nobody can use it while it is Solid.".into())
        }
        (.., Some(role)) => Some(format!("This feature works only on a layer with the role {role:?}.")),
        _ => None,
    }
}

/// A change to one tile, or to `count` tiles alike, in words. It names no number or colour, because a drag keeps its
/// label.
pub fn in_words(catalog: &Catalog, old: &TileDef, new: &TileDef, count: usize) -> String {
    let what = if count == 1 { old.name.clone() } else { format!("{count} tiles") };
    let layer =
        catalog.layer_index(new.layer.as_str()).map_or(new.layer.as_str(), |layer| &catalog.layers()[layer].name);
    let made = |is_now: bool, quality: &str| format!("Make {what} {}{quality}", if is_now { "" } else { "not " });
    let part = |had: bool, has: bool, part: &str| match (had, has) {
        (false, _) => format!("Add a {part} to {what}"),
        (_, false) => format!("Remove the {part} of {what}"),
        _ => format!("Change the {part} of {what}"),
    };
    let feature =
        new.feature.map_or(format!("Remove the feature of {what}"), |new| format!("Give {what} the feature {new:?}"));
    let changes = [
        (old.name != new.name, format!("Rename {what} to {}", new.name)),
        (old.group != new.group, format!("Put {what} in the group {}", new.group)),
        (old.feature != new.feature, feature),
        (old.layer != new.layer, format!("Put {what} on the layer {layer}")),
        (old.colour != new.colour, format!("Change the map colour of {what}")),
        (old.size != new.size, format!("Resize the art of {what}")),
        (old.offset != new.offset, format!("Move the pivot of {what}")),
        (old.footprint != new.footprint, format!("Change the footprint of {what}")),
        (old.solid != new.solid, made(new.solid, "solid")),
        (old.closed_sides() != new.closed_sides(), format!("Change the barriers of {what}")),
        (old.indoor != new.indoor, made(new.indoor, "indoor")),
        (old.low != new.low, made(new.low, "low")),
        (old.pitched != new.pitched, made(new.pitched, "pitched")),
        (old.landmark != new.landmark, made(new.landmark == Some(true), "a landmark")),
        (old.shadow_height != new.shadow_height, format!("Change the shadow of {what}")),
        (old.upright != new.upright, made(new.upright, "upright")),
        (old.animation != new.animation, animation::in_words(old.animation.as_ref(), new.animation.as_ref(), &what)),
        (old.light != new.light, part(old.light.is_some(), new.light.is_some(), "light")),
        (old.auto_tile != new.auto_tile || old.joins != new.joins, format!("Change the auto-tiling of {what}")),
        (old.facade != new.facade, part(old.facade.is_some(), new.facade.is_some(), "facade")),
        (old.art.len() > new.art.len(), format!("Remove a variant of {what}")),
        (old.weights != new.weights, format!("Change the weights of {what}")),
    ];
    changes.into_iter().find(|(is_changed, _)| *is_changed).map_or(format!("Change {what}"), |(_, words)| words)
}

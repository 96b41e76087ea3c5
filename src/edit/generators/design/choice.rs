//! Picking one building style among several.

use fastrand::Rng;

use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{BuildingStyle, DistrictStyle, Key, StyleKind, World};

/// The styles of buildings, and not of vessels. They are in order of name, so that renaming a key changes no choice.
pub fn styles(world: &World) -> impl Iterator<Item = (&Key, &BuildingStyle)> {
    let keys = world.style_names(StyleKind::Building).into_iter().map(|(key, _)| key);
    keys.filter_map(|key| Some((key, &**world.get::<BuildingStyle>(key.clone()).ok()??)))
        .filter(|(_, style)| style.vessel.is_none())
}

/// The styles that have a tag, each with the same weight.
pub fn tagged(world: &World, tag: &str) -> Vec<(Key, f64)> {
    let found = styles(world).filter(|(_, style)| style.tags.iter().any(|held| held.eq_ignore_ascii_case(tag)));
    found.map(|(key, _)| (key.clone(), 1.0)).collect()
}

/// Picks by weight among the styles that suit a number of storeys, or else among those that come nearest.
pub fn choose(world: &World, options: &[(Key, f64)], storeys: i32, rng: &mut Rng) -> Option<Key> {
    let misfit = |key: &Key| {
        let (least, most) = world.get::<BuildingStyle>(key.clone()).ok()??.storeys;
        Some((least - storeys).max(storeys - most).max(0))
    };
    let usable = || options.iter().filter(|(_, weight)| *weight > 0.0);
    let nearest = usable().filter_map(|(key, _)| misfit(key)).min()?;
    let suited: Vec<_> = usable().filter(|(key, _)| misfit(key) == Some(nearest)).collect();
    let mut left = rng.f64() * suited.iter().map(|(_, weight)| weight).sum::<f64>();
    let found = suited.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    found.or(suited.last()).map(|(key, _)| key.clone())
}

/// A style that has the tag of a sort of district, such as "residential", or any style if none has it.
pub fn for_district(world: &World, district: DistrictStyle, storeys: i32, seed: u64) -> Outcome<Key> {
    let mut options = tagged(world, district.name());
    if options.is_empty() {
        options.extend(styles(world).map(|(key, _)| (key.clone(), 1.0)));
    }
    // Another sequence than the building's own, whose first choices would otherwise follow this one.
    choose(world, &options, storeys, &mut Rng::with_seed(!seed)).ok_or_else(|| {
        Refusal("This project has no building styles yet: make one in the Styles panel, or with AddStyle".into())
    })
}

//! Where the maps of a batch go on the world, and putting their instances there.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::entries::Entry;
use super::room::{self, GAP};
use crate::edit::primitives::buildings::{self, Site};
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::{pois, store};
use crate::import::maps::{Arrangement, Maps, Position};
use crate::import::options::Target;
use crate::world::{
    Floor, Height, ImportedSite, Orientation, Placement, PlacementId, Prefab, PrefabId, TilePos, TileRect, TileSize,
    World,
};

/// Lays rectangles out from a corner, in rows.
struct Rows {
    corner: TilePos,
    next: TilePos,
    bottom: i32,
    /// A row is made no wider than this, unless by its first rectangle.
    width: i32,
}

impl Rows {
    fn new(maps: &Maps, arrangements: &[Arrangement], corner: TilePos, world: TileSize) -> Self {
        let sizes = arrangements.iter().map(|arrangement| bounds(maps, arrangement).size());
        let area: f64 = sizes.map(|size| f64::from(size.width) * f64::from(size.height)).sum();
        let width = ((2.0 * area.sqrt()) as i32).max(128).min(world.width);
        Self { corner, next: TilePos::ZERO, bottom: 0, width }
    }

    fn put(&mut self, size: TileSize, gap: i32, world: TileSize) -> Result<TilePos> {
        ensure!(
            size.width <= world.width && size.height <= world.height,
            "it is {size} tiles, and the world only {world}"
        );
        if self.next.x > 0 && self.next.x + size.width > self.width {
            self.next = TilePos::new(0, self.bottom);
        }
        let at = self.next;
        ensure!(at.y + size.height <= world.height, "the maps do not fit side by side in a world of {world} tiles");
        self.next.x += size.width + gap;
        self.bottom = self.bottom.max(at.y + size.height + gap);
        Ok(self.corner + at)
    }
}

fn bounds(maps: &Maps, arrangement: &Arrangement) -> TileRect {
    let rect = |position: &Position| TileRect::new(position.offset, maps.maps[position.map].map.bounds.size());
    arrangement.positions.iter().map(rect).reduce(TileRect::union).unwrap_or_default()
}

/// The source's worlds, and each new map that is in none if it is to go on the world too.
fn arrangements(maps: &Maps, is_new: impl Fn(usize) -> bool, target: Target) -> Vec<Arrangement> {
    let mut is_loose = vec![target == Target::Ground || maps.arrangements.is_empty(); maps.maps.len()];
    maps.arrangements.iter().flat_map(|world| &world.positions).for_each(|position| is_loose[position.map] = false);
    let loose = (0..maps.maps.len()).filter(|&map| is_loose[map] && is_new(map));
    let alone = |map| Arrangement {
        name: String::new(),
        positions: vec![Position { map, offset: TilePos::ZERO, floor: Floor::STREET }],
    };
    maps.arrangements.iter().cloned().chain(loose.map(alone)).collect()
}

fn gap(arrangement: &Arrangement) -> i32 {
    if arrangement.name.is_empty() { 0 } else { GAP }
}

/// The corner nearest to `wanted` from which the arrangements that need a place are clear of what is built.
fn clear_corner(
    world: &World,
    (maps, arrangements): (&Maps, &[Arrangement]),
    needs_place: impl Fn(&Arrangement) -> bool,
    wanted: TilePos,
) -> Result<TilePos> {
    let whole = world.size().tiles();
    let mut rows = Rows::new(maps, arrangements, TilePos::ZERO, whole);
    let rects = arrangements.iter().filter_map(|arrangement| {
        let size = bounds(maps, arrangement).size();
        let at = rows.put(size, gap(arrangement), whole).ok()?;
        needs_place(arrangement).then(|| TileRect::new(at, size))
    });
    rects.reduce(TileRect::union).map_or(Ok(wanted), |extent| room::clear_corner(world, extent, wanted))
}

/// A corner near a tile, from which all the maps would be clear of what is built.
pub fn proposed_corner(world: &World, maps: &Maps, near: TilePos) -> Result<TilePos> {
    clear_corner(world, (maps, &arrangements(maps, |_| true, Target::Placed)[..]), |_| true, near)
}

/// Gives each entry its sites, and each new one its prefab unless it is painted. `at` is the corner of them all.
pub(super) fn plan(
    world: &World,
    maps: &Maps,
    entries: &mut [Entry],
    target: Target,
    at: Option<TilePos>,
) -> Result<()> {
    let is_new = |map: usize| entries[map].earlier.is_none();
    let arrangements = if target == Target::Prefab { Vec::new() } else { arrangements(maps, is_new, target) };
    let whole = world.size().tiles();
    let needs_place = |Arrangement { name, positions }: &Arrangement| {
        let mut sites = positions.iter().flat_map(|position| &entries[position.map].sites);
        let is_exported = positions.first().is_some_and(|first| maps.maps[first.map].map.world_position.is_some());
        !is_exported && !sites.any(|site| site.layout == *name)
    };
    let corner = match at {
        Some(at) => at,
        None => clear_corner(world, (maps, &arrangements[..]), needs_place, world.header().start)?,
    };
    let mut rows = Rows::new(maps, &arrangements, corner, whole);
    // Exported maps keep their places among each other.
    let shift = at.zip(maps.exported_corner()).map_or(TilePos::ZERO, |(at, corner)| at - corner);
    for arrangement in &arrangements {
        let Arrangement { name, positions } = arrangement;
        let bounds = bounds(maps, arrangement);
        let is_own = |site: &ImportedSite| site.layout == *name;
        let held = positions.iter().flat_map(|position| &entries[position.map].sites).find(|site| is_own(site));
        let exported =
            positions.first().and_then(|first| Some(maps.maps[first.map].map.world_position? - first.offset));
        let free = rows.put(bounds.size(), gap(arrangement), whole);
        let origin = match held.map(|site| site.origin).or(exported.map(|origin| origin + shift)) {
            Some(origin) => origin,
            None => world.size().wrap(free?) - bounds.min,
        };
        for &Position { map, offset, floor } in positions {
            let entry = &mut entries[map];
            let (at, size) = (origin + offset, entry.source.map.bounds.size());
            match entry.sites.iter_mut().find(|site| is_own(site)) {
                Some(site) if entry.earlier.is_none() || entry.prefab.is_none() => {
                    if (site.at, site.floor) != (at, floor) {
                        entry.notes.add(
                            "Maps that are painted on the ground, or are in a world twice, keep their first place",
                            &entry.source.name,
                        );
                    }
                }
                Some(site) => (site.at, site.floor) = (at, floor),
                None => entry.sites.push(ImportedSite {
                    layout: name.clone(),
                    origin,
                    at,
                    size,
                    floor,
                    instance: Vec::new(),
                }),
            }
        }
    }
    for entry in entries {
        let size = entry.source.map.bounds.size();
        entry.sites.iter_mut().for_each(|site| site.size = size);
        if entry.earlier.is_none() && target != Target::Ground {
            if size.longest_side() > Prefab::MAX_LOOSE_SIDE && !entry.sites.is_empty() {
                entry
                    .notes
                    .add("Maps that are too large for an instance are painted on the ground", &entry.source.name);
            } else {
                entry.prefab = Some(PrefabId::from_bits(store::random_bits()));
            }
        }
        for site in entry.sites.iter_mut().filter(|site| entry.prefab.is_some() && site.instance.is_empty()) {
            let poi = buildings::enclosing_poi(world, rect(world, site)).map(|poi| poi.id());
            site.instance = poi.into_iter().chain([PlacementId::from_bits(store::random_bits())]).collect();
        }
    }
    Ok(())
}

fn rect(world: &World, site: &ImportedSite) -> TileRect {
    TileRect::new(world.size().wrap(site.at), site.size)
}

/// The height of the ground at the first map of a world. All its maps are levelled to it, or cliffs would part them.
fn level(world: &World, entries: &[Entry], layout: &str) -> Result<Option<Height>> {
    let mut sites = entries
        .iter()
        .flat_map(|entry| &entry.sites)
        .filter(|site| site.layout == layout && site.floor == Floor::STREET);
    let held = sites.clone().find_map(|site| locate(world, &site.instance)?.placement.base);
    Ok(if held.is_some() {
        held
    } else {
        sites.next().map(|site| pois::ground_height(world, rect(world, site))).transpose()?
    })
}

/// Places the new instances, and moves those that the source has moved. One that was moved or deleted here stays so.
pub(super) fn place(world: &mut World, entries: &mut [Entry], progress: impl Fn() -> Result<()>) -> Result<()> {
    let mut levels = BTreeMap::new();
    for site in entries.iter().flat_map(|entry| &entry.sites).filter(|site| !site.instance.is_empty()) {
        if !levels.contains_key(&site.layout) {
            levels.insert(site.layout.clone(), level(world, entries, &site.layout)?);
        }
    }
    for entry in entries {
        progress()?;
        let Some(prefab) = entry.prefab else { continue };
        for site in &mut entry.sites {
            let Some(&id) = site.instance.last() else { continue };
            let before =
                entry.earlier.iter().flat_map(|earlier| &earlier.sites).find(|old| old.instance == site.instance);
            let mut placement = Placement::new(prefab, TilePos::ZERO);
            if let Some(before) = before {
                let is_moved = (before.at, before.floor) != (site.at, site.floor);
                let Some(instance) = locate(world, &site.instance).filter(|_| is_moved) else { continue };
                let corner = world.size().wrap(instance.transform.tile(instance.prefab.grown.origin()));
                if (corner, instance.floor) != (world.size().wrap(before.at), before.floor) {
                    entry.notes.add("Maps that were moved here too stay where they are", &entry.source.name);
                    continue;
                }
                buildings::remove(world, &instance)?;
                placement = instance.placement;
            }
            let held = world.prefab(prefab)?;
            let rect = TileRect::new(world.size().wrap(site.at - held.grown.origin()), held.size);
            let place = Site { rect, floor: site.floor, orientation: Orientation::UPRIGHT };
            site.instance = buildings::insert(world, None, id, placement, place)?;
            if let Some(instance) = locate(world, &site.instance).filter(|placed| placed.placement.base.is_some()) {
                buildings::change(world, &instance, |placement| {
                    placement.base = levels[&site.layout].or(placement.base)
                })?;
            }
        }
    }
    Ok(())
}

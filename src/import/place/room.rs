//! What is already built where maps are to go, and finding a place that is clear of it.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::edit::primitives::{library, store};
use crate::import::report::Notes;
use crate::world::{CHUNK, Content, Prefab, TilePos, TileRect, World};

pub const STILL_COVER: &str = "Buildings that stood here still cover the ground";
/// The tiles between two worlds.
pub const GAP: i32 = 8;
/// How many steps from the wanted corner a clear place is looked for.
const MOST_STEPS: i32 = 64;

fn is_painted(content: &Content, area: TileRect) -> bool {
    let mut grids = content.floors.values().flat_map(|storey| storey.layers.values());
    grids.any(|grid| grid.any_in(area, |cell| cell.key().is_some()))
}

/// Whether the ground of an area has been painted outside the POIs.
fn has_paint(world: &World, area: TileRect) -> Result<bool> {
    for pos in area.chunks() {
        let (region, local) = store::in_region(world, pos.origin());
        let part = area.intersection(pos.rect()).moved(local - pos.origin());
        if store::content(world, region)?.is_some_and(|content| is_painted(content, part)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The names of the buildings in an area, and whether anything is painted there.
fn built_in(world: &World, area: TileRect) -> Result<(BTreeSet<String>, bool)> {
    let area = TileRect::new(world.size().wrap(area.min), area.size());
    let (mut buildings, mut has_tiles) = (BTreeSet::new(), has_paint(world, area)?);
    // One search can hold only so many instances.
    let side = Prefab::MAX_SIDE;
    for y in (area.min.y..area.max.y).step_by(side as usize) {
        for x in (area.min.x..area.max.x).step_by(side as usize) {
            let part = area.intersection(TileRect::new(TilePos::new(x, y), (side, side).into()));
            for instance in world.instances_in(part)? {
                if instance.is_poi {
                    let own = instance.transform.inverse().rect(part.intersection(instance.rect));
                    has_tiles |= is_painted(&instance.prefab.content, own);
                } else if library::is_building(world, &instance.path) {
                    buildings.insert(instance.name().to_owned());
                }
            }
        }
    }
    Ok((buildings, has_tiles))
}

/// Names what a map would lie over, or under if it is painted on the ground.
pub fn note_overlap(world: &World, (map, area): (&str, TileRect), is_ground: bool, notes: &mut Notes) -> Result<()> {
    const COVERS: &str = "Maps cover what is already built";
    let (buildings, has_tiles) = built_in(world, area)?;
    if has_tiles {
        notes.add(COVERS, format!("{map} over painted tiles"));
    }
    for building in buildings {
        if is_ground {
            notes.add(STILL_COVER, building);
        } else {
            notes.add(COVERS, format!("{map} over {building}"));
        }
    }
    Ok(())
}

fn is_clear(world: &World, area: TileRect) -> Result<bool> {
    let area = TileRect::new(world.size().wrap(area.min), area.size());
    if world.pois_in(area).next().is_some() || !world.roads_in(area).is_empty() {
        return Ok(false);
    }
    let (buildings, has_tiles) = built_in(world, area)?;
    Ok(buildings.is_empty() && !has_tiles)
}

/// The corner nearest to `wanted` from which `extent` is clear, east and south first. It is `wanted` if there is none.
pub fn clear_corner(world: &World, extent: TileRect, wanted: TilePos) -> Result<TilePos> {
    let (size, whole) = (extent.size(), world.size().tiles());
    let step = TilePos::new((size.width + GAP).max(CHUNK), (size.height + GAP).max(CHUNK));
    let [across, down] = [whole.width / step.x, whole.height / step.y].map(|steps| ((steps + 1) / 2).min(MOST_STEPS));
    let mut steps =
        Vec::from_iter(TileRect::spanning(TilePos::new(-across, -down), TilePos::new(across, down)).tiles());
    steps.sort_by_key(|at| (at.x.abs().max(at.y.abs()), at.x < 0 || at.y < 0, at.y.abs(), at.x.abs()));
    for at in steps {
        let corner = wanted.offset(at.x * step.x, at.y * step.y);
        if is_clear(world, extent.moved(corner))? {
            return Ok(world.size().wrap(corner));
        }
    }
    Ok(wanted)
}

//! Which parts of a world an export covers.

use std::collections::BTreeSet;

use anyhow::Result;

use super::request::Request;
use crate::world::{CHUNK, ChunkPos, Grid, PrefabId, TileRect, World};

/// The chunks that hold anything authored: paint, heights, entities, buildings or a static POI.
fn authored(world: &World) -> Result<BTreeSet<ChunkPos>> {
    let mut areas: Vec<_> = world.pois().filter(|(_, poi)| !poi.dynamic).map(|(_, poi)| poi.rect()).collect();
    for pos in world.region_positions() {
        let Some(region) = world.region(pos)? else { continue };
        let content = &region.content;
        let cells = content.floors.values().flat_map(|storey| storey.layers.values()).flat_map(Grid::blocks);
        let kinds = region.overmap.iter().map(|(cell, _)| ChunkPos::new(cell.x, cell.y));
        let mut local: Vec<_> = cells.chain(content.heights.blocks()).chain(kinds).map(ChunkPos::rect).collect();
        local.extend(content.entities().map(|(_, _, entity)| TileRect::single(entity.at)));
        for (_, _, placement) in content.placements() {
            local.push(world.prefab(placement.prefab)?.footprint(placement));
        }
        areas.extend(local.into_iter().map(|area| area.moved(pos.rect().min)));
    }
    Ok(areas.into_iter().flat_map(TileRect::chunks).map(|pos| world.size().wrap_chunk(pos)).collect())
}

/// The covered part of each chunk, row by row. A region that crosses the seam stays in one piece, so these are not wrapped.
pub fn areas(world: &World, request: &Request) -> Result<Vec<TileRect>> {
    let whole = world.size().tiles().rect();
    let Some(region) = request.region.or(request.bake.then_some(whole)) else {
        let mut areas: Vec<_> = authored(world)?.into_iter().map(ChunkPos::rect).collect();
        areas.sort_by_key(|area| (area.min.y, area.min.x));
        return Ok(areas);
    };
    let mut region = TileRect::new(world.size().wrap(region.min), region.size());
    // A region that wraps round into its own first chunk would write that file twice, so it becomes the whole axis.
    for (min, max, side) in
        [(&mut region.min.x, &mut region.max.x, whole.max.x), (&mut region.min.y, &mut region.max.y, whole.max.y)]
    {
        if *max - *min + *min % CHUNK > side {
            (*min, *max) = (0, side);
        }
    }
    Ok(region.chunks().map(|pos| pos.rect().intersection(region)).collect())
}

/// The prefabs that are on no chunk until a game spawns them: dynamic POIs and vessels.
pub fn spawned_prefabs(world: &World) -> Vec<PrefabId> {
    let pois = world.pois().filter(|(_, poi)| poi.dynamic).map(|(_, poi)| poi.placement.prefab);
    BTreeSet::from_iter(pois.chain(world.objects().filter_map(|(_, object)| object.vessel))).into_iter().collect()
}

/// What the file of a chunk's area is called, without its extension.
pub fn stem(world: &World, area: TileRect) -> String {
    let pos = world.size().wrap_chunk(area.min.chunk());
    format!("chunks/{}_{}", pos.x, pos.y)
}

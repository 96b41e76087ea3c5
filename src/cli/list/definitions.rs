//! Lists of what a project defines. These have no place, so with a region they are those that are used in it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::item::Item;
use crate::cli::output;
use crate::edit::primitives::{definitions, entities, library, rules};
use crate::export::entities::{decimal, to_json_object};
use crate::world::{ChunkPos, StyleKind, TileId, TileRect, World};

/// Keeps the items whose key is among those that `used_in` finds in the region, or all of them without a region.
fn used<K: Ord>(
    items: impl Iterator<Item = (K, Item)>,
    region: Option<TileRect>,
    used_in: impl FnOnce(TileRect) -> Result<BTreeSet<K>>,
) -> Result<Vec<Item>> {
    let used = region.map(used_in).transpose()?;
    Ok(items.filter(|(key, _)| used.as_ref().is_none_or(|used| used.contains(key))).map(|(_, item)| item).collect())
}

/// Each chunk that a region touches, with its tiles that lie in the region. A region can reach round the world to it twice.
fn chunks_in(world: &World, region: TileRect) -> BTreeMap<ChunkPos, Vec<TileRect>> {
    let mut chunks = BTreeMap::<_, Vec<_>>::new();
    for pos in region.chunks() {
        let part = pos.rect().intersection(region);
        let part = TileRect::new(part.min.local(), part.size());
        let parts = chunks.entry(world.size().wrap_chunk(pos)).or_default();
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    chunks
}

/// The tiles on any floor of a region, generated ones included, each with the index of the layer that it is on.
fn tiles_in(world: &World, region: TileRect) -> Result<impl Iterator<Item = (usize, TileId)>> {
    let chunks = chunks_in(world, region);
    let bar = output::progress(chunks.len());
    let found = chunks.into_par_iter().map(|(pos, parts)| {
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let mut found = BTreeSet::new();
        for (_, tiles) in chunk.floors() {
            for layer in (0..world.catalog().layers().len()).filter(|&layer| tiles.uses(layer)) {
                let cells = parts.iter().flat_map(|part| part.tiles());
                found.extend(cells.filter_map(|local| Some((layer, tiles.tile(layer, local)?.id))));
            }
        }
        bar.inc(1);
        anyhow::Ok(found)
    });
    Ok(found.try_reduce(BTreeSet::new, |some, more| Ok(&some | &more))?.into_iter())
}

pub fn prefabs(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let counts = library::instance_counts(world)?;
    let items = world.prefab_ids().map(|id| {
        let prefab = world.prefab(id)?;
        let keys = json!({
            "width": prefab.size.width, "height": prefab.size.height, "storeys": library::storeys(prefab),
            "floors": Vec::from_iter(prefab.content.floors.keys()), "roof": prefab.roof, "tags": prefab.tags,
            "generated": prefab.generated,
            "properties": to_json_object(&prefab.properties), "instances": counts.get(&id).unwrap_or(&0),
        });
        Ok((id, Item::new(id, &prefab.name).with(keys)))
    });
    let items = used(items.collect::<Result<Vec<_>>>()?.into_iter(), region, |region| {
        let there =
            library::all_instances(world)?.into_iter().filter(|placed| world.size().overlaps(placed.rect, region));
        Ok(there.map(|placed| placed.prefab_id).collect())
    });
    items.map(Item::sorted)
}

pub fn tiles(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let catalog = world.catalog();
    let tileset_keys: Vec<_> = definitions::tilesets(world).map(|(key, _)| key).collect();
    let items = catalog.tiles().map(|(id, tile)| {
        let keys = json!({
            "key": tile.key, "solid": tile.solid, "properties": to_json_object(&tile.properties),
            "layer": tile.layer, "group": tile.group,
            "tileset": catalog.tileset_of(id).and_then(|index| tileset_keys.get(index)), "colour": tile.colour,
            "indoor": tile.indoor, "low": tile.low, "feature": tile.feature, "variants": tile.art.len(),
        });
        (id, Item::new(&tile.key, &tile.name).with(keys))
    });
    used(items, region, |region| Ok(tiles_in(world, region)?.map(|(_, tile)| tile).collect()))
}

pub fn layers(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let items = world.catalog().layers().iter().map(|layer| {
        let keys = json!({
            "role": layer.role.name(), "hidden": layer.hidden, "opacity": decimal(layer.opacity),
            "tint": layer.tint, "parallax": layer.parallax.to_array().map(decimal),
            "properties": to_json_object(&layer.properties),
        });
        Item::new(&layer.id, &layer.name).with(keys)
    });
    used(items.enumerate(), region, |region| Ok(tiles_in(world, region)?.map(|(layer, _)| layer).collect()))
}

pub fn tilesets(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let items = definitions::tilesets(world).map(|(key, tileset)| {
        let keys = json!({"image": tileset.image, "tile_size": tileset.tile_size, "tiles": tileset.tiles.len()});
        Item::new(key, &tileset.name).with(keys)
    });
    used(items.enumerate(), region, |region| {
        Ok(tiles_in(world, region)?.filter_map(|(_, tile)| world.catalog().tileset_of(tile)).collect())
    })
}

pub fn rules(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let items = rules::in_order(world).into_iter().map(|(id, rule)| {
        let keys = json!({
            "group": rule.group, "off": rule.off, "source": rule.source, "pattern": rule.pattern, "layer": rule.layer,
            "tiles": rule.tiles, "chance": rule.chance, "seed": rule.seed, "noise": rule.noise, "spacing": rule.spacing,
            "flip_x": rule.flip_x, "flip_y": rule.flip_y, "rotate": rule.rotate, "avoids_objects": rule.avoids_objects,
            "stops": rule.stops, "fault": rule.fault(world.catalog()),
        });
        (id, Item::new(id, &rule.name).with(keys))
    });
    used(items, region, |region| {
        let mut found = BTreeSet::new();
        for (pos, parts) in chunks_in(world, region) {
            let chunk = world.chunk_with_dynamic_pois(pos)?;
            let decorations = chunk.floors().flat_map(|(_, tiles)| tiles.decorations());
            let inside = decorations.filter(|decoration| parts.iter().any(|part| part.contains(decoration.local)));
            found.extend(inside.map(|decoration| decoration.rule));
        }
        Ok(found)
    })
}

pub fn kinds(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let catalog = world.catalog();
    let items =
        catalog.kinds().map(|(_, key, kind)| (key, Item::new(key, &kind.name).with(json!({"colour": kind.colour}))));
    used(items, region, |region| region.chunks().map(|pos| Ok(catalog.kind_key(world.kind_at(pos)?))).collect())
}

pub fn types(world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
    let items = world.catalog().entity_types().map(|(key, entity_type)| {
        let keys = json!({
            "sprite": entity_type.sprite, "colour": entity_type.colour, "zone": entity_type.zone,
            "flies": entity_type.flies, "properties": to_json_object(&entity_type.properties),
            "choices": entity_type.choices,
        });
        (key.clone(), Item::new(key, &entity_type.name).with(keys))
    });
    used(items, region, |region| {
        let there =
            entities::all(world)?.into_iter().filter(|placed| world.size().overlaps(placed.entity.rect(), region));
        Ok(there.map(|placed| placed.entity.type_key).collect())
    })
}

/// Each has the fields of its file.
pub fn styles(world: &World) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for &kind in StyleKind::ALL {
        for (key, style) in world.styles(kind) {
            let own = json!({"id": key, "key": key, "kind": kind.word()});
            let name = style.style_name().unwrap_or_default();
            items.push(Item::new(key, name).with(serde_json::to_value(style)?).with(own));
        }
    }
    Ok(items)
}

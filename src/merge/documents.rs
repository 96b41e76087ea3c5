//! How each kind of document merges.

use std::sync::Arc;

use super::floors;
use super::walk::{Absent, Step, Trio, Walk};
use crate::world::{
    Aviation, Bookmark, Budget, CHUNK, Content, Depth, District, Document, Entity, EntityType, FlightPath, Grid,
    Header, Kind, Layer, OvermapObject, Placement, Poi, Prefab, Preset, Region, Relief, Settings, Stamp, Storey,
    TileDef, TileRect, Tileset, TypePaths, Waiver,
};

/// Merges a struct field by field. A plain field is one value, and one that is `inside` adds no word to a difference.
macro_rules! fields {
    ($name:ident: $type:ident { $($plain:ident),* $(; $($field:ident: $how:expr),* $(; inside $($inner:ident: $inner_how:expr),*)?)? }) => {
        pub(super) fn $name(walk: &mut Walk, trio: Trio<$type>) -> $type {
            let step = |field: &str| Step::named(field.replace('_', " "));
            $type {
                $($plain: walk.part(step(stringify!($plain)), trio.map(|held| &held.$plain), Walk::value),)*
                $($($field: walk.part(step(stringify!($field)), trio.map(|held| &held.$field), $how),)*
                $($($inner: walk.part(Step { words: String::new(), ..step(stringify!($inner)) }, trio.map(|held| &held.$inner), $inner_how),)*)?)?
            }
        }
    };
}

fields!(header: Header {
    format, generator, name, seed, size, start, roof;
    layers: |walk, layers| walk.list(layers, |layer| &layer.id, layer), settings: settings
});
fields!(layer: Layer { id, name, role, hidden, opacity });
fields!(settings: Settings {
    tile_size, height_frequency, band_metres, lamp_threshold, breathable_air, fall_damage, network_limit;
    aviation: aviation, relief: relief, depth: depth, budget: budget
});
fields!(aviation: Aviation { crash_speed, boost, repulsor_climb, gas_climb, sink });
fields!(relief: Relief { lift, growth, shade });
fields!(depth: Depth {
    scale, ceiling, ground_zoom, ceiling_zoom, zoom_ease_seconds, clarity, dim_colour, reduced_from, minimal_from
});
fields!(budget: Budget {
    full_ms, reduced_ms, minimal_ms, compositing_ms, compositing_per_floor_ms, other_ms, limit_ms, frame_ms
});
fields!(tileset: Tileset {
    name, image, tile_size, margin, spacing; tiles: |walk, tiles| walk.list(tiles, |tile| &tile.key, tile)
});
fields!(tile: TileDef {
    key, name, group, layer, colour, art, size, offset, upright, solid, low, indoor, feature, light, joins, spill, rim,
    facade, glow
});
fields!(kind: Kind { name, order, colour, shape, heights, ground, edge, shore, scatter, climate });
fields!(entity_type: EntityType { name, sprite, colour, flies, zone; choices: Walk::values, properties: Walk::values });
fields!(flight_path: FlightPath { name, speed, points });
fields!(bookmark: Bookmark { name, view });
fields!(preset: Preset { name, format, out, region, bake });
fields!(type_paths: TypePaths { indoor_area, outdoor_area; tiles: Walk::values, entities: Walk::values });
fields!(waiver: Waiver { rule, object, reason });
fields!(object: OvermapObject { name, at, radius, vessel, route, speed, lift, charge, gas });
fields!(stamp: Stamp { digit, extent; picture: |walk, picture| shared(walk, picture, prefab) });
fields!(district: District {
    name, poi, at, size, plan, street_seed; designs: Walk::values, beneath: Walk::whole, laid: Walk::whole
});
fields!(poi: Poi { size, dynamic;; inside placement: placement });
fields!(placement: Placement { prefab, at, orientation, base, order, name;; inside properties: Walk::values });
fields!(entity: Entity { type_key, name, at, heading, size;; inside properties: Walk::values });
fields!(region: Region { ; overmap: |walk, kinds| walk.grid(kinds, CHUNK); inside content: ground });
fields!(ground: Content { ; heights: |walk, heights| walk.grid(heights, 1); inside floors: floors::of_region });
fields!(stack: Content { ; heights: |walk, heights| walk.grid(heights, 1); inside floors: floors::of_prefab });
fields!(prefab_parts: Prefab { name, size, roof, tags; properties: Walk::values; inside content: stack });

fn shared<T>(walk: &mut Walk, trio: Trio<Arc<T>>, blend: impl FnOnce(&mut Walk, Trio<T>) -> T) -> Arc<T> {
    blend(walk, trio.map(|held| &**held)).into()
}

/// Growing a prefab to the north or west moves all that it holds, and the other side's edits would land in the wrong place.
fn prefab(walk: &mut Walk, trio: Trio<Prefab>) -> Prefab {
    let is_resized = trio.ours.size != trio.theirs.size && trio.map(|prefab| &prefab.content).plain_choice().is_none();
    if !is_resized {
        return prefab_parts(walk, trio);
    }
    let body = |prefab: &Prefab| (prefab.size, prefab.content.clone());
    let step = Step::named("size and contents");
    let (size, content) = trio.with(body, |bodies| walk.part(step, bodies, Walk::whole));
    trio.with(|prefab| Prefab { size, content: content.clone(), ..prefab.clone() }, |trio| prefab_parts(walk, trio))
}

pub(super) fn storey(walk: &mut Walk, trio: Trio<Storey>) -> Storey {
    let name_of = walk.name_of;
    let at = |id: String, words, area| Step { id, words, area: Some(area), floor: None };
    let layer = |key: &_, _: &_| Step { words: format!("{key}"), ..Step::default() };
    let copy = |id: &_, copy: &Placement| {
        let name = copy.name.clone().unwrap_or_else(|| name_of(copy.prefab));
        at(format!("{id}"), format!("copy of {name:?}"), TileRect::single(copy.at))
    };
    let thing = |id: &_, entity: &Entity| {
        let name = if entity.name.is_empty() { String::new() } else { format!(" {:?}", entity.name) };
        at(format!("{id}"), format!("{}{name}", entity.type_key), entity.rect())
    };
    Storey {
        // Two that were added on one floor become one.
        id: trio.ours.id.min(trio.theirs.id),
        name: walk.part(Step::named("name"), trio.map(|storey| &storey.name), Walk::value),
        layers: walk.entries(
            trio.map(|storey| &storey.layers),
            Absent::Empty(&Grid::default()),
            layer,
            |walk, cells| walk.grid(cells, 1),
        ),
        placements: walk.entries(trio.map(|storey| &*storey.placements), Absent::Nothing, copy, placement).into(),
        entities: walk.entries(trio.map(|storey| &*storey.entities), Absent::Nothing, thing, entity).into(),
    }
}

pub(super) fn document(walk: &mut Walk, trio: Trio<Document>) -> Document {
    macro_rules! by_kind {
        ($($kind:ident: $blend:ident),+) => {
            match (trio.ours, trio.theirs) {
                $((Document::$kind(ours), Document::$kind(theirs)) => {
                    let base = if let Some(Document::$kind(base)) = trio.base { Some(base) } else { None };
                    Document::$kind(shared(walk, Trio { base, ours, theirs }, $blend))
                })+
                _ => walk.part(Step::default(), trio, Walk::whole),
            }
        };
    }
    by_kind!(
        Header: header, Tileset: tileset, Kind: kind, EntityType: entity_type, Poi: poi, FlightPath: flight_path,
        Bookmark: bookmark, Object: object, Stamp: stamp, Waiver: waiver, District: district, Prefab: prefab,
        Region: region, Preset: preset, TypePaths: type_paths
    )
}

//! A map's objects as entities and zones, with the types that they need.

use std::collections::{BTreeMap, HashMap};
use std::mem::discriminant;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use super::art::Art;
use super::draft::Draft;
use super::identities::Identities;
use super::properties;
use crate::edit::primitives::properties::fitted;
use crate::edit::primitives::store;
use crate::import::model::{LayerContent, Map, Object, Shape, TileRef};
use crate::import::report::Notes;
use crate::world::{
    Colour, Document, DocumentKey, Entity, EntityId, EntityType, Key, Orientation, Prefab, TilePos, TileRect, Value,
    Waypoint, World,
};

/// The points of an object's outline, in the map's tiles. `offset` is its layer's.
fn outline(map: &Map, object: &Object, offset: Vec2) -> Vec<Vec2> {
    let points = match &object.shape {
        Shape::Polyline(points) | Shape::Polygon(points) if !points.is_empty() => points.clone(),
        Shape::Polyline(_) | Shape::Polygon(_) | Shape::Point => vec![Vec2::ZERO],
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule | Shape::Text(_) => {
            let tileset = object.tile.and_then(|tile| map.tilesets.get(tile.tileset));
            let anchor = tileset.map_or(Vec2::ZERO, |tileset| tileset.object_anchor);
            let size = if tileset.is_some() && object.size == Vec2::ZERO { map.cell.as_vec2() } else { object.size };
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| (corner - anchor) * size).into()
        }
    };
    let turn = Vec2::from_angle(object.rotation.to_radians());
    let origin = object.position + offset;
    let in_tiles = |point| (origin + turn.rotate(point)) / map.cell.as_vec2() - map.bounds.min.corner().as_vec2();
    points.into_iter().map(|point| in_tiles(point).max(Vec2::splat(-32768.0)).min(Vec2::splat(32768.0))).collect()
}

/// An empty value of the same type, to be the default of a new property.
fn blank(value: &Value) -> Value {
    match value {
        Value::Bool(_) => Value::Bool(false),
        Value::Int(_) => Value::Int(0),
        Value::Number(_) => Value::Number(0.0),
        Value::List(_) => Value::List(Vec::new()),
        Value::Colour(_) => Value::Colour(Colour([255; 3])),
        Value::Link(..) => Value::NO_LINK,
        Value::Route(_) => Value::Route(Vec::new()),
        Value::Text(_) | Value::Choice(_) => Value::Text(String::new()),
    }
}

/// The items of a list that an export wrote as JSON.
fn list(text: &str) -> Option<Vec<Value>> {
    let item = |item: serde_json::Value| match item {
        serde_json::Value::Bool(is_on) => Some(Value::Bool(is_on)),
        serde_json::Value::Number(number) => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Number)),
        serde_json::Value::String(text) => Some(Value::Text(text)),
        _ => None,
    };
    serde_json::from_str::<Vec<_>>(text).ok()?.into_iter().map(item).collect()
}

struct Converter<'a, 'm> {
    world: &'a World,
    map: &'a Map,
    art: &'a mut Art<'m>,
    notes: &'a mut Notes,
    types: BTreeMap<Key, EntityType>,
    identities: &'a Identities<'m>,
    by_exported_id: HashMap<&'a str, EntityId>,
}

impl Converter<'_, '_> {
    /// The type with this key or name. If there is none, `new` adjusts the one that is added.
    fn type_key(&mut self, name: &str, new: impl FnOnce(EntityType) -> EntityType) -> Key {
        let held = self.types.iter().find(|(key, held)| key.as_str() == name || held.name.eq_ignore_ascii_case(name));
        held.map(|(key, _)| key.clone()).unwrap_or_else(|| {
            let key = Key::unused(name, |key| self.types.contains_key(key));
            self.types.insert(key.clone(), new(EntityType::new(name, Colour([0x5c, 0xd6, 0xc0]))));
            key
        })
    }

    /// Fits a property to an entity's type, and declares it there. Returns none if the value is the type's default.
    ///
    /// A Skywright export writes choices, links, lists and routes as text, and only the type says which is which.
    fn fitted(&mut self, key: &Key, mut name: String, value: Value, label: &str) -> Option<(String, Value)> {
        let owner = self.types.get_mut(key)?;
        let value = match (owner.properties.get(&name), value) {
            (Some(Value::Choice(_)), Value::Text(option)) => {
                let options = owner.choices.entry(name.clone()).or_default();
                options.extend((!options.contains(&option)).then(|| option.clone()));
                Value::Choice(option)
            }
            (Some(Value::Link(..)), Value::Text(id)) => {
                self.by_exported_id.get(id.as_str()).map(|&id| Value::Link(Vec::new(), id)).unwrap_or_else(|| {
                    (!id.is_empty()).then(|| {
                        self.notes
                            .add("Links that lead to no entity of this map are cleared", format!("{name} of {label}"))
                    });
                    Value::NO_LINK
                })
            }
            (Some(Value::Route(_)), Value::Text(text)) => {
                serde_json::from_str(&text).map_or(Value::Text(text), Value::Route)
            }
            (Some(Value::List(_)), Value::Text(text)) => list(&text).map_or(Value::Text(text), Value::List),
            (Some(default), value) => fitted(&value, default),
            (None, value) => value,
        };
        // Tiled lets one object have a whole number where the next has a fraction.
        let known = self.world.catalog().entity_type(key.as_str());
        if let (Some(default @ Value::Int(_)), Value::Number(_)) = (owner.properties.get_mut(&name), &value)
            && known.is_none_or(|known| !known.properties.contains_key(&name))
        {
            *default = fitted(default, &value);
        }
        let wanted = name.clone();
        let mut number = 1;
        while owner.properties.get(&name).is_some_and(|default| discriminant(default) != discriminant(&value)) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        (number > 1).then(|| {
            self.notes.add(
                "Properties are renamed where their type has one of another kind",
                format!("{wanted} of {label} to {name}"),
            )
        });
        (*owner.properties.entry(name.clone()).or_insert_with(|| blank(&value)) != value).then_some((name, value))
    }

    fn entity(&mut self, object: &Object, offset: Vec2) -> Result<Entity> {
        let label = if object.name.is_empty() { format!("object {}", object.id) } else { object.name.clone() };
        let points = outline(self.map, object, offset);
        let low = points.iter().copied().fold(points[0], Vec2::min);
        let high = points.iter().copied().fold(points[0], Vec2::max);
        let tile_at = |point: Vec2| TilePos::under(point.as_dvec2());
        let area = TileRect { min: tile_at(low + 0.5), max: tile_at(high + 0.5) };
        let has_area =
            object.tile.is_none() && !area.is_empty() && !matches!(object.shape, Shape::Polyline(_) | Shape::Text(_));
        let is_zone = has_area && area.size().longest_side() > 1;

        let source = object.tile.and_then(|tile| self.map.tile(tile));
        let mut own = source.map(|tile| tile.properties.clone()).unwrap_or_default();
        own.extend(object.properties.clone());
        let mut sprite = None;
        let mut default_class = if is_zone { "Area" } else { "Marker" }.to_owned();
        if let Some(tile) = object.tile {
            let upright = TileRef { orientation: Orientation::UPRIGHT, ..tile };
            let parts = self.art.parts(self.world, upright, Vec2::ZERO, self.notes)?;
            sprite = parts.first().and_then(|part| part.cell.key().cloned());
            default_class = self.map.tilesets[tile.tileset].label(tile.id);
            self.notes.add("Tile objects become entities, drawn on a whole tile at their art's own size", &label);
        }
        let classes = [Some(&object.class), source.map(|tile| &tile.class)];
        let class = classes.into_iter().flatten().find(|class| !class.is_empty()).unwrap_or(&default_class);
        let key = self.type_key(class, |new| EntityType { sprite, zone: is_zone, ..new });

        let mut values = properties::converted(&own, &|id| self.identities.link(id), &label, self.notes);
        let mut entity = Entity { name: object.name.clone(), ..Entity::new(key.clone(), tile_at((low + high) / 2.0)) };
        let heading = object.heading.unwrap_or(object.rotation);
        entity.heading = if heading.is_finite() { heading.rem_euclid(360.0) } else { 0.0 };
        let mut note = |reason| self.notes.add(reason, &label);
        let is_ours = object.exported_id.is_some();
        if is_ours {
            let sprite = values.get("skywright_sprite").and_then(|sprite| match sprite {
                Value::Text(key) => self.world.catalog().tile_by_key(key),
                _ => None,
            });
            entity.sprite = sprite.map(|tile| tile.key.clone());
            values.retain(|name, _| name != "skywright_sprite" || sprite.is_none());
            entity.flipped = values.remove("skywright_flipped") == Some(Value::Bool(true));
        }
        let exact = Vec::from_iter(points.iter().map(|point| point.as_dvec2()));
        let fits = (3..=Entity::MAX_POINTS).contains(&points.len())
            && (high - low).max_element() < Prefab::MAX_SIDE as f32 - 1.0;
        if is_ours && matches!(object.shape, Shape::Polygon(_)) && fits {
            entity.set_polygon(&exact);
        } else if is_ours && object.shape == Shape::Point {
            entity.set_position(exact[0]);
        } else if is_zone || has_area && self.types[&key].zone {
            let size = (area.size().width.min(Prefab::MAX_SIDE), area.size().height.min(Prefab::MAX_SIDE));
            entity.at = area.centre();
            entity.size = Some(size.into());
            let is_exact = object.shape == Shape::Rectangle && object.rotation % 90.0 == 0.0 && entity.rect() == area;
            (!is_exact).then(|| note("Shapes become the rectangle round them"));
        }
        match &object.shape {
            Shape::Polyline(_) => {
                entity.at = tile_at(points[0]);
                let stops = points[1..]
                    .iter()
                    .map(|&point| tile_at(point) - entity.at)
                    .map(|step| Waypoint(step.x, step.y, 0.0));
                values.insert(
                    if values.contains_key("route") { "line" } else { "route" }.into(),
                    Value::Route(stops.collect()),
                );
            }
            Shape::Text(text) => {
                values.insert(
                    if values.contains_key("text") { "caption" } else { "text" }.into(),
                    Value::Text(text.clone()),
                );
                note("Text becomes a property, without its font");
            }
            _ => {}
        }
        (object.hidden || object.transparency != 0.0).then(|| note("Objects that were hidden or faint are shown"));
        let last = self.map.bounds.size().rect().last();
        let inside = TilePos::new(entity.at.x.clamp(0, last.x), entity.at.y.clamp(0, last.y));
        (std::mem::replace(&mut entity.at, inside) != inside)
            .then(|| note("Objects beyond the map's edge are moved onto it"));
        entity.properties =
            values.into_iter().filter_map(|(name, value)| self.fitted(&key, name, value, &label)).collect();
        Ok(entity)
    }
}

/// Fills the draft with entities, and adds to the project the types and properties that it lacks.
pub(super) fn add(
    world: &mut World,
    Draft { map, layers, art, identities, content, notes, .. }: &mut Draft,
) -> Result<()> {
    let mut objects = Vec::new();
    for &(layer, assignment) in &*layers {
        let LayerContent::Objects(held) = &layer.content else { continue };
        if layer.hidden || layer.opacity < 1.0 {
            notes.add("Objects that were hidden or faint are shown", format!("the layer {}", layer.name));
        }
        for object in held {
            objects.push((identities.entity(&object.id), object, layer.offset, assignment.floor));
        }
    }
    let mut converter = Converter {
        types: world.catalog().entity_types().map(|(key, held)| (key.clone(), held.clone())).collect(),
        identities,
        by_exported_id: objects
            .iter()
            .filter_map(|&(id, object, ..)| Some((object.exported_id.as_deref()?, id)))
            .collect(),
        world,
        map,
        art,
        notes,
    };
    for (id, object, offset, floor) in objects {
        let entity = converter.entity(object, offset)?;
        Arc::make_mut(&mut content.floors.entry(floor).or_default().entities).insert(id, entity);
    }
    for (key, entity_type) in converter.types {
        if world.catalog().entity_type(key.as_str()) != Some(&entity_type) {
            store::put(world, DocumentKey::EntityType(key), Document::EntityType(entity_type.into()))?;
        }
    }
    Ok(())
}

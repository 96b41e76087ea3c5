//! Reading a world, as it was designed or as a game has left it.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::json::values::to_json_object;
use skywright::json::{routes, tiles};
use skywright::runtime::{Bundle, GameError, Router, Space, Tiles};
use skywright::world::{Chunk, Floor, Instance, ObjectId, Role, Spot, TileDef, TileRect, World};

use crate::arguments::{Area, At, area_json, space, spot_json};
use crate::entities::entity_json;
use crate::error::{Error, Result};
use crate::game::Game;

pub enum Source {
    Designed(World, Box<Router>),
    Played(Box<Game>),
}

type Vessel = Option<ObjectId>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    About,
    Definitions,
    Verify,
    Inspect(Area, Vessel),
    Chunk(At),
    Cell(At),
    Route(At, At, Option<usize>),
    Entities(Area, Vessel),
    Pois,
    Instances(Area, Vessel),
    Colliders(Area, Floor, Vessel),
    Solids(Area, Floor, Vessel),
    Nearest(At, Kind, u8),
    Network(At, Role),
    AirZone(At),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Walkable,
    Indoors,
    Outdoors,
}

fn tile_json(tile: &TileDef) -> Json {
    json!({
        "key": tile.key, "name": tile.name, "layer": tile.layer, "solid": tile.solid, "feature": tile.feature,
        "colour": tile.colour, "properties": to_json_object(&tile.properties),
    })
}

fn definitions(world: &World) -> Json {
    let catalog = world.catalog();
    let layers = catalog.layers().iter().map(|layer| {
        json!({"id": layer.id, "name": layer.name, "role": layer.role.name(), "properties": to_json_object(&layer.properties)})
    });
    let types = catalog.entity_types().map(|(key, known)| {
        json!({
            "key": key, "name": known.name, "flies": known.flies, "zone": known.zone, "choices": known.choices,
            "properties": to_json_object(&known.properties),
        })
    });
    let tiles = catalog.tiles().map(|(_, tile)| tile_json(tile));
    json!({"layers": Json::from_iter(layers), "tiles": Json::from_iter(tiles), "entityTypes": Json::from_iter(types)})
}

/// Each layer is indexes into a palette of tile keys, row by row. The first is no tile.
fn chunk_json(chunk: &Chunk) -> Json {
    let catalog = chunk.catalog();
    let mut palette = Vec::new();
    let mut floors = Vec::new();
    for (floor, tiles) in chunk.floors() {
        let mut layers = serde_json::Map::new();
        for (index, layer) in catalog.layers().iter().enumerate().filter(|&(index, _)| tiles.uses(index)) {
            let cells = Chunk::TILES.tiles().map(|local| {
                let Some(tile) = tiles.tile(index, local) else { return 0 };
                1 + palette.iter().position(|&known| known == tile.id).unwrap_or_else(|| {
                    palette.push(tile.id);
                    palette.len() - 1
                })
            });
            layers.insert(layer.id.to_string(), cells.collect());
        }
        floors.push(json!({"floor": floor, "layers": layers}));
    }
    let keys = [Json::Null].into_iter().chain(palette.into_iter().map(|id| json!(catalog.tile(id).key)));
    let heights = Vec::from_iter(Chunk::TILES.tiles().map(|local| chunk.height(local).steps()));
    json!({
        "x": chunk.pos().x, "y": chunk.pos().y, "overmap": chunk.kind(), "palette": Json::from_iter(keys),
        "heights": heights, "floors": floors,
    })
}

fn cell_json(chunk: &Chunk, Spot { at, floor }: Spot) -> Json {
    let local = at.local();
    let layers = chunk.catalog().layers().iter();
    let tiles =
        layers.filter_map(|layer| Some((layer.id.as_str(), tile_json(chunk.tile(floor, layer.id.as_str(), local)?))));
    let leads = |floors| floor.offset(floors).is_some_and(|to| chunk.can_climb(floor, local, to));
    json!({
        "tiles": Json::from_iter(tiles), "height": chunk.height(local), "walkable": chunk.is_walkable(floor, local),
        "indoors": chunk.floor(floor).is_some_and(|tiles| tiles.is_interior(local)), "pad": chunk.is_pad(floor, local),
        "leadsUp": leads(1), "leadsDown": leads(-1),
    })
}

fn instance_json(instance: &Instance) -> Json {
    json!({
        "path": instance.path, "name": instance.name(), "prefab": instance.prefab.name, "area": area_json(instance.rect),
        "floor": instance.floor, "floors": Vec::from_iter(instance.prefab.content.floors.keys()), "isPoi": instance.is_poi,
        "tags": instance.prefab.tags, "properties": to_json_object(&instance.values()),
    })
}

fn spots_json(spots: &BTreeSet<Spot>) -> Json {
    spots.iter().copied().map(spot_json).collect()
}

impl Source {
    fn world(&self, space: Space) -> Result<World> {
        match (self, space) {
            (Self::Played(game), _) => Ok(game.session.world(space)?),
            (Self::Designed(world, _), Space::Planet) => Ok(world.clone()),
            (Self::Designed(..), _) => Err(GameError::NoSuch("vessel outside a session").into()),
        }
    }

    fn tiles(&self, space: Space) -> Result<Tiles> {
        if let Self::Played(game) = self { Ok(game.session.tiles(space)?) } else { Ok(Tiles::new(&self.world(space)?)) }
    }

    fn route(&mut self, from: At, to: At, limit: usize) -> Result<Json> {
        let (space, from, to) = match (from.place, to.place) {
            (from, to) if from.space == to.space => (from.space, from.spot, to.spot),
            _ => return Err(Error::argument("both ends of a route are on the planet, or on one vessel")),
        };
        self.world(space)?;
        Ok(routes::route(&match self {
            Self::Designed(_, router) => {
                router.limit = limit;
                router.route(from, to)?
            }
            Self::Played(game) => {
                game.session.set_route_limit(limit);
                game.session.route(space, from, to)?
            }
        }))
    }

    fn entities(&self, space: Space, area: TileRect) -> Result<Json> {
        let world = self.world(space)?;
        let found = if let Self::Played(game) = self {
            game.session.entities_in(space, area)?
        } else {
            world.entities_in(area)?
        };
        Ok(found.iter().map(|placed| entity_json(&world, space, placed)).collect())
    }

    pub fn answer(&mut self, query: Query, bundle: &Bundle) -> Result<String> {
        let planet = self.world(Space::Planet)?;
        let answer = match query {
            Query::About => {
                let header = planet.header();
                json!({
                    "name": header.name, "seed": header.seed.to_string(), "size": planet.size().tiles(), "start": header.start,
                    "tileSize": header.settings.tile_size, "ceiling": header.settings.depth.ceiling,
                })
            }
            Query::Definitions => definitions(&planet),
            Query::Verify => json!(bundle.verify()?),
            Query::Inspect(area, vessel) => {
                return Ok(serde_json::to_string(&tiles::tiles(&self.world(space(vessel))?, area.of_tiles()?)?)?);
            }
            Query::Chunk(At { place, .. }) => chunk_json(self.tiles(place.space)?.chunk_at(place.spot.at)?),
            Query::Cell(At { place, .. }) => cell_json(self.tiles(place.space)?.chunk_at(place.spot.at)?, place.spot),
            Query::Route(from, to, limit) => self.route(from, to, limit.unwrap_or(Router::DEFAULT_LIMIT))?,
            Query::Entities(area, vessel) => self.entities(space(vessel), area.of_things(planet.size())?)?,
            Query::Pois => {
                let pois = planet.pois().map(|(id, poi)| {
                    Ok(json!({"id": id, "name": planet.poi_name(poi)?, "area": area_json(poi.rect()), "dynamic": poi.dynamic}))
                });
                pois.collect::<Result<_>>()?
            }
            Query::Instances(area, vessel) => {
                self.world(space(vessel))?.instances_in(area.of_things(planet.size())?)?.iter().map(instance_json).collect()
            }
            Query::Colliders(area, floor, vessel) => {
                let found = self.tiles(space(vessel))?.colliders_in(floor, area.of_tiles()?)?.into_iter();
                Json::from_iter(found.map(|collider| {
                    json!({"at": collider.at, "tile": planet.catalog().tile(collider.tile).key, "outline": collider.shape.outline()})
                }))
            }
            Query::Solids(area, floor, vessel) => {
                let solids = self.tiles(space(vessel))?.solids_in(floor, area.of_tiles()?)?.into_iter();
                solids.map(|[min, max]| json!([min.x, min.y, max.x - min.x, max.y - min.y])).collect()
            }
            Query::Nearest(At { place, .. }, kind, reach) => {
                let mut tiles = self.tiles(place.space)?;
                let found = match kind {
                    Kind::Walkable => tiles.nearest_walkable(place.spot, reach.into()),
                    Kind::Indoors => tiles.nearest_indoors(place.spot, reach.into()),
                    Kind::Outdoors => tiles.nearest_outdoors(place.spot.at, reach.into()),
                };
                json!(found?.map(spot_json))
            }
            Query::Network(At { place, .. }, role) => {
                let found = self.tiles(place.space)?.network(place.spot, role)?;
                json!(found.map(|network| json!({"cells": spots_json(&network.cells), "complete": network.is_complete})))
            }
            Query::AirZone(At { place, .. }) => json!(self.tiles(place.space)?.air_zone(place.spot)?.map(|zone| {
                json!({
                    "cells": spots_json(&zone.cells), "airlocks": spots_json(&zone.airlocks), "leaks": spots_json(&zone.leaks),
                    "sealed": zone.is_sealed(), "complete": zone.is_complete,
                })
            })),
        };
        Ok(answer.to_string())
    }
}

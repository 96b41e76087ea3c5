//! What a game server sends an observer.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::entities::EntityKey;
use super::error::GameError;
use super::footprint::{Footprint, flat_top, rectangles};
use super::place::Space;
use super::session::Session;
use super::stance::{PlayerId, Stance};
use super::tiles::Tiles;
use crate::scene::{DepthRules, FLOORS_SEEN_ON_FOOT, Massing, Mode, Tier, View, pose_in};
use crate::world::{CHUNK, Cell, Chunk, ChunkPos, Colour, Floor, Height, Key, ObjectId, Role, TilePos, TileRect};

/// Tiles that a snapshot may reach each way.
const LONGEST_REACH: i32 = 128;
/// How many overmap tiles a snapshot lists in each direction, with the objects over them.
const OVERMAP_REACH: i32 = 12;

/// What an observer can see. It follows the same rules as the depth view.
///
/// Positions are not wrapped, so they stay near the observer's even across the world's edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The planet, or the vessel that the observer is on.
    pub space: Space,
    /// The observer's position in tiles.
    pub position: DVec2,
    /// The observer's altitude in floors.
    pub altitude: f32,
    /// Whether the observer is flying or falling.
    pub is_airborne: bool,
    /// What kind of picture the observer sees.
    pub mode: Mode,
    /// The outdoor light, from 0 to 1.
    pub ambient: f32,
    /// The visible floors, from the bottom up. On foot they reach two floors up and two down.
    pub floors: Vec<FloorSnapshot>,
    /// In flight, every building: what the minimal tier draws, and what can be flown into.
    pub footprints: Vec<Footprint>,
    /// In map mode, the kind of each overmap tile nearby.
    pub overmap: Vec<(ChunkPos, Key)>,
    /// The overmap objects nearby.
    pub objects: Vec<SeenObject>,
}

/// What an observer can see of one floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FloorSnapshot {
    /// Which floor it is.
    pub floor: Floor,
    /// Its level of detail.
    pub tier: Tier,
    /// The visible tiles. From the air they include roofs and outer walls, but no interior. The reduced tier has no
    /// objects, and the minimal tier has no tiles at all.
    pub tiles: Vec<SeenTile>,
    /// The visible entities.
    pub entities: Vec<SeenEntity>,
}

/// A tile in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeenTile {
    /// Its position.
    pub at: TilePos,
    /// The height of the ground there.
    pub height: Height,
    /// Each layer's id and tile, from the bottom up.
    pub layers: Vec<(Key, Cell)>,
}

/// An entity in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeenEntity {
    /// Identifies it from one snapshot to the next.
    pub key: EntityKey,
    /// The key of its type.
    pub type_key: Key,
    /// Where it is on its route, in tiles.
    pub position: DVec2,
    /// Its altitude in floors.
    pub altitude: f32,
    /// Degrees clockwise from north.
    pub heading: f32,
    /// The tile whose art it is drawn with, if that is not its type's.
    #[serde(default)]
    pub sprite: Option<Key>,
    /// Whether its art is mirrored left to right.
    #[serde(default)]
    pub flipped: bool,
    /// How far its art is stretched across and down.
    #[serde(default = "crate::world::text::unscaled")]
    pub scale: glam::Vec2,
    /// How its art shows, from 0, invisible, to 1, opaque.
    #[serde(default = "crate::world::text::opaque")]
    pub opacity: f32,
    /// The colour of its dot in the reduced tier.
    pub colour: Colour,
}

/// An overmap object in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeenObject {
    /// Which object it is.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    /// Its position over the planet, in tiles.
    pub position: DVec2,
    /// Its height above the ground.
    pub metres: f64,
    /// Degrees clockwise from north.
    pub heading: f32,
}

/// Whether a layer of a cell shows from the air.
fn shows_from_above(massing: &Massing, floor: Floor, local: TilePos, role: Role, tier: Tier) -> bool {
    match (role, massing.is_solid(floor, local)) {
        _ if tier == Tier::Minimal => false,
        (Role::Wall, true) => local.neighbours().into_iter().any(|near| !massing.is_solid(floor, near)),
        (_, is_inside) => !is_inside && (role != Role::Object || tier == Tier::Full),
    }
}

/// Whether a cell on `floor` can be seen from the floor `own`, with no ground or roof in between.
fn shows_on_foot(chunk: &Chunk, own: Floor, floor: Floor, local: TilePos) -> bool {
    let between = chunk
        .floors()
        .filter(|&(other, _)| if floor < own { floor < other && other <= own } else { own < other && other < floor });
    between
        .into_iter()
        .all(|(_, tiles)| tiles.roofing(local).is_none() && chunk.top_tile(tiles, Role::Ground, local).is_none())
}

impl Session {
    /// The depth view's camera for a player, with the session's time, clock and vessels.
    pub fn view(&self, player: PlayerId) -> Result<View, GameError> {
        let (position, metres) = self.whereabouts(player)?;
        let mut view = match self.stance(player)? {
            Stance::OnFoot(place) => {
                View { footing: 1.0, ..View::new(place.spot.at.centre(), place.spot.floor.number() as f32) }
            }
            _ => View { footing: 0.0, ..View::new(position, metres as f32 / Floor::METRES) },
        };
        (view.time, view.clock, view.vessels) = (self.time, self.clock, Some(self.sky.poses()));
        Ok(view)
    }

    /// What a player sees within some tiles each way, up to 128. Entities come only from loaded chunks.
    pub fn snapshot(&self, player: PlayerId, reach: i32) -> Result<Snapshot, GameError> {
        let view = self.view(player)?;
        let space = self.stance(player)?.chunk().0;
        let size = self.planet.size();
        let plan = DepthRules(self.planet.settings()).plan(&view);
        let own = view.floor();
        let above = (0..=FLOORS_SEEN_ON_FOOT).filter_map(|step| own.offset(step)).filter(|_| plan.mode == Mode::Ground);
        let tiers =
            plan.floors.iter().rev().map(|seen| (seen.floor, seen.tier)).chain(above.map(|floor| (floor, Tier::Full)));
        let (below, _) = self.whereabouts(player)?;
        let near =
            self.sky.iter().map(|(id, object, craft)| (id, object, craft, size.point_delta(below, craft.position)));
        let mut snapshot = Snapshot {
            space,
            position: view.position,
            altitude: plan.altitude,
            is_airborne: plan.mode != Mode::Ground,
            mode: plan.mode,
            ambient: self.ambient(),
            floors: tiers
                .map(|(floor, tier)| FloorSnapshot { floor, tier, tiles: Vec::new(), entities: Vec::new() })
                .collect(),
            footprints: Vec::new(),
            overmap: Vec::new(),
            objects: (near.filter(|(.., way)| way.abs().max_element() <= f64::from(OVERMAP_REACH * CHUNK)))
                .map(|(id, object, craft, way)| SeenObject {
                    id,
                    name: object.name.clone(),
                    position: below + way,
                    metres: craft.metres,
                    heading: craft.heading,
                })
                .collect(),
        };
        let centre = TileRect::single(TilePos::under(view.position));
        match plan.mode {
            Mode::Ground | Mode::Flight => {
                self.see(&mut snapshot, centre.grown(reach.clamp(0, LONGEST_REACH)), &mut self.tiles(space)?)?
            }
            Mode::Map => {
                let kind = |pos| Ok((pos, self.planet.catalog().kind_key(self.planet.kind_at(pos)?).clone()));
                snapshot.overmap =
                    centre.grown(OVERMAP_REACH * CHUNK).chunks().map(kind).collect::<Result<_, GameError>>()?;
            }
            Mode::Sky => {}
        }
        Ok(snapshot)
    }

    fn see(&self, snapshot: &mut Snapshot, area: TileRect, tiles: &mut Tiles) -> Result<(), GameError> {
        let catalog = self.planet.catalog();
        let is_airborne = snapshot.is_airborne;
        let own = Floor::level(snapshot.altitude.round() as i32);
        let has_minimal_tier = snapshot.floors.iter().any(|seen| seen.tier == Tier::Minimal);
        let (mut tops, mut shapes) =
            (vec![None; (area.size().width * area.size().height) as usize], std::collections::BTreeMap::new());
        for pos in area.chunks() {
            let chunk = tiles.chunk_at(pos.origin())?.clone();
            let massing = if is_airborne { Massing::of(&chunk) } else { Massing::default() };
            for at in area.intersection(pos.rect()).tiles() {
                let local = at.local();
                tops[((at.y - area.min.y) * area.size().width + at.x - area.min.x) as usize] = is_airborne
                    .then(|| flat_top(&chunk, &massing, local))
                    .flatten()
                    .filter(|&(level, _)| has_minimal_tier || level > Floor::STREET);
                for seen in snapshot
                    .floors
                    .iter_mut()
                    .filter(|seen| is_airborne || shows_on_foot(&chunk, own, seen.floor, local))
                {
                    let Some(floor) = chunk.floor(seen.floor) else { continue };
                    let layers = catalog.layers().iter().enumerate().filter_map(|(index, layer)| {
                        let tile = floor.tile(index, local).filter(|_| {
                            !is_airborne || shows_from_above(&massing, seen.floor, local, layer.role, seen.tier)
                        })?;
                        Some((layer.id.clone(), tile.to_cell(catalog)))
                    });
                    let tile = SeenTile { at, height: chunk.height(local), layers: layers.collect() };
                    seen.tiles.extend(Some(tile).filter(|tile| !tile.layers.is_empty()));
                }
            }
            shapes.insert(pos, (chunk, massing));
        }
        snapshot.footprints = rectangles(area, &tops);

        for placed in self
            .loaded()
            .filter(|&(space, _)| space == snapshot.space)
            .flat_map(|(space, pos)| self.entities(space, pos))
        {
            let Some(entity_type) = catalog.entity_type(placed.entity.type_key.as_str()) else { continue };
            let pose = pose_in(&tiles.world, &placed, entity_type, self.clock);
            let position = snapshot.position + self.planet.size().point_delta(snapshot.position, pose.position);
            let at = TilePos::under(position);
            let floor = Floor::level(pose.altitude.floor() as i32);
            let Some((chunk, massing)) = shapes.get(&at.chunk()).filter(|_| area.contains(at)) else { continue };
            let is_seen = if is_airborne {
                !massing.is_solid(floor, at.local())
            } else {
                shows_on_foot(chunk, own, floor, at.local()) || entity_type.flies
            };
            // A flyer above every visible floor is listed with the highest of them.
            let seen =
                snapshot.floors.iter_mut().rfind(|seen| seen.floor == floor || entity_type.flies && seen.floor < floor);
            if let Some(seen) = seen.filter(|seen| is_seen && seen.tier != Tier::Minimal) {
                let key = EntityKey::of(&placed);
                let type_key = placed.entity.type_key.clone();
                seen.entities.push(SeenEntity {
                    key,
                    type_key,
                    position,
                    altitude: pose.altitude,
                    heading: pose.heading,
                    sprite: placed.entity.sprite.clone(),
                    flipped: placed.entity.flipped,
                    scale: placed.entity.scale,
                    opacity: placed.entity.opacity,
                    colour: entity_type.colour,
                });
            }
        }
        Ok(())
    }
}

//! What a game changes: tiles, and entities. It is kept whether or not its chunk is loaded.

use std::collections::BTreeMap;

use super::entities::{Changed, EntityKey};
use super::error::{GameError, refuse};
use super::place::{Place, Space};
use super::session::Session;
use crate::world::{Cell, ChunkPos, Content, Entity, EntityId, Key, PlacedEntity, PlacementId, Spot, TileRect};

fn store(changes: &mut Content, spot: Spot, layer: &Key, cell: Option<Cell>) {
    let layers = &mut changes.floors.entry(spot.floor).or_default().layers;
    layers.entry(layer.clone()).or_default().set(spot.at, cell);
    layers.retain(|_, grid| !grid.is_empty());
    changes.floors.retain(|_, storey| !storey.layers.is_empty());
}

impl Session {
    /// Puts a tile on a layer, or with [`Cell::Clear`] empties it. No other layer changes, and the chunk need not be
    /// loaded.
    ///
    /// Roofs, networks and air zones follow. A cell of a landed vessel's hull goes with it when it takes off.
    pub fn set_tile(&mut self, place: Place, layer: &str, cell: Cell) -> Result<(), GameError> {
        self.set_tiles(place.space, layer, [(place.spot, Some(cell))])
    }

    /// Changes many cells of a layer at once, which is much faster than one at a time. `None` restores what the
    /// designer put there.
    pub fn set_tiles(
        &mut self,
        space: Space,
        layer: &str,
        cells: impl IntoIterator<Item = (Spot, Option<Cell>)>,
    ) -> Result<(), GameError> {
        let catalog = self.world(space)?.catalog().clone();
        let cells = Vec::from_iter(cells);
        let layer = &catalog.layers()[catalog.layer_index(layer).ok_or(GameError::NoSuch("layer"))?].id;
        for (spot, cell) in &cells {
            if let Some(key) = cell.iter().filter_map(Cell::key).find(|key| catalog.tile_by_key(key.as_str()).is_none())
            {
                return Err(GameError::Undefined(key.clone()));
            }
            self.check_within(Place { space, spot: *spot })?;
        }
        let mut touched = BTreeMap::<_, TileRect>::new();
        for &(spot, _) in &cells {
            let place = self.wrap(Place { space, spot });
            let tile = TileRect::single(place.spot.at);
            touched.entry(place.chunk()).and_modify(|area| *area = area.union(tile)).or_insert(tile);
        }
        self.alter(space, &Vec::from_iter(touched.into_values()), |session| {
            for (spot, cell) in cells {
                match session.aboard(session.wrap(Place { space, spot })) {
                    Place { space: Space::Aboard(id), spot } => {
                        session.change_decks(id, |changes| store(changes, spot, layer, cell))?
                    }
                    Place { spot, .. } => store(&mut session.planet.overlay_mut().changes, spot, layer, cell),
                }
            }
            Ok(())
        })
    }

    pub(super) fn check_within(&self, place: Place) -> Result<(), GameError> {
        self.world(place.space)?;
        if self.hull(place.space).is_some_and(|hull| !hull.contains(place.spot.at)) {
            return refuse(format!("{} is outside the vessel", place.spot.at));
        }
        Ok(())
    }

    /// The entities that stand in a loaded chunk, as the game has left them.
    pub fn entities(&self, space: Space, pos: ChunkPos) -> Vec<PlacedEntity> {
        self.chunk(space, pos).map(|chunk| self.entities.in_chunk((space, chunk.pos()), chunk)).unwrap_or_default()
    }

    /// The entities that start in an area, as the game has left them. Its chunks need not be loaded. Their positions lie
    /// in the area, even past the world's edge.
    pub fn entities_in(&self, space: Space, area: TileRect) -> Result<Vec<PlacedEntity>, GameError> {
        let found = self.world(space)?.entities_in(area)?;
        Ok(self
            .entities
            .applied_to(found, (space, self.planet.size()), area, |entity| Some(TileRect::single(entity.at))))
    }

    /// An entity that is in a loaded chunk or has been changed, with where it is.
    pub fn entity(&self, key: &EntityKey) -> Option<(Place, Entity)> {
        self.find_entity(key).map(|found| (found.place(), found.entity))
    }

    /// Like [`Self::entity`], in the form that [`Self::entities`] gives.
    pub fn placed_entity(&self, key: &EntityKey) -> Option<(Space, PlacedEntity)> {
        self.find_entity(key).map(|found| (found.space, found.placed(key)))
    }

    fn find_entity(&self, key: &EntityKey) -> Option<Changed> {
        let original = || {
            let mut all = self
                .loaded
                .iter()
                .flat_map(|(&(space, _), loaded)| loaded.chunk.entities().iter().map(move |placed| (space, placed)));
            let (space, placed) = all.find(|(_, placed)| placed.id == key.id && placed.path == key.path)?;
            Some(Changed { space, floor: placed.floor, entity: placed.entity.clone() })
        };
        self.entities.changed.get(key).cloned().unwrap_or_else(original)
    }

    fn put_entity(&mut self, key: &EntityKey, new: Option<(Place, Entity)>) -> Result<(), GameError> {
        let catalog = self.planet.catalog().clone();
        if let Some((place, entity)) = &new {
            catalog
                .entity_type(entity.type_key.as_str())
                .ok_or_else(|| GameError::Undefined(entity.type_key.clone()))?;
            if let Some(sprite) = entity.sprite.as_ref().filter(|key| catalog.tile_by_key(key.as_str()).is_none()) {
                return Err(GameError::Undefined(sprite.clone()));
            }
            entity.validate().map_err(GameError::Refused)?;
            self.check_within(*place)?;
        }
        let new = new.map(|(place, entity)| (self.wrap(place), entity));
        let old = self.entities.changed.get(key).cloned();
        let machine_chunks = self.machine_chunks.clone();
        for (place, entity) in self.entity(key).iter().chain(&new) {
            if entity.is_running(&catalog) {
                self.note_machines(place.space, TileRect::single(place.spot.at));
            }
            if entity.lamp(&catalog).is_some() {
                self.free_light();
            }
        }
        self.entities.put(
            key,
            new.map(|(Place { space, spot }, entity)| Changed {
                space,
                floor: spot.floor,
                entity: Entity { at: spot.at, ..entity },
            }),
        );
        self.stream().inspect_err(|_| {
            self.entities.restore(key, old);
            self.machine_chunks = machine_chunks;
        })
    }

    /// Adds an entity at a place, whatever its own `at` says.
    pub fn add_entity(&mut self, place: Place, entity: Entity) -> Result<EntityKey, GameError> {
        let key = EntityKey { path: vec![PlacementId::default()], id: EntityId::from_bits(self.entities.added + 1) };
        self.put_entity(&key, Some((place, entity)))?;
        self.entities.added += 1;
        Ok(key)
    }

    /// Moves an entity to another place, which need not be loaded. It keeps its `offset` within the tile.
    pub fn move_entity(&mut self, key: &EntityKey, to: Place) -> Result<(), GameError> {
        let (_, entity) = self.entity(key).ok_or(GameError::NoSuch("entity"))?;
        self.put_entity(key, Some((to, entity)))
    }

    /// Changes anything about an entity but its tile and floor. Setting its property `running` starts or stops a machine.
    pub fn change_entity(&mut self, key: &EntityKey, change: impl FnOnce(&mut Entity)) -> Result<(), GameError> {
        let (place, mut entity) = self.entity(key).ok_or(GameError::NoSuch("entity"))?;
        change(&mut entity);
        self.put_entity(key, Some((place, entity)))
    }

    /// Removes an entity. It stays removed when its chunk is loaded again.
    pub fn remove_entity(&mut self, key: &EntityKey) -> Result<(), GameError> {
        self.entity(key).ok_or(GameError::NoSuch("entity"))?;
        self.put_entity(key, None)
    }
}

//! What the selecting tools take hold of: a copy, some entities, or some tiles.

use std::cell::Cell;
use std::sync::Arc;

use super::gesture::{Gesture, footprint};
use super::outcome::Outcome;
use super::primitives::area::{Area, Combine};
use super::primitives::districts;
use super::primitives::entities::{self, EntityRef};
use super::primitives::locate::Located;
use super::primitives::paint::Reader;
use super::{Editor, Pointer, Selection};
use crate::world::{ChunkPos, Floor, PlacedEntity, TilePos, TileRect, World};

/// With a longer reach than this, in tiles, the canvas is too far out to show entities or to select tiles.
const CLOSE_UP: f64 = 1.7;
const FAR_OUT: f64 = 4.0;
/// Outside a prefab, Same tile looks this far round the click.
const SAME_TILE_REACH: i32 = 128;
/// Tiles from the pointer within which a zone's middle is looked for.
const ZONE_REACH: i32 = 128;

/// The entities that reach into the chunk last pointed at. Finding them walks every building within [`ZONE_REACH`].
#[derive(Default)]
pub(super) struct UnderPointer(Cell<Option<(World, ChunkPos, Vec<PlacedEntity>)>>);

impl UnderPointer {
    /// The entities and zones that cover a tile, or whose art may.
    fn beside(&self, world: &World, pos: TilePos) -> Outcome<Vec<PlacedEntity>> {
        let (chunk, with_art) = (pos.chunk(), |rect: TileRect| rect.grown(2));
        let all = match self.0.take() {
            Some((known, held, all)) if held == chunk && known.is_same(world) => all,
            _ => {
                world.entities_where(chunk.rect().grown(ZONE_REACH), |rect| with_art(rect).intersects(chunk.rect()))?
            }
        };
        let beside = all.iter().filter(|placed| with_art(placed.entity.rect()).contains(pos)).cloned().collect();
        self.0.set(Some((world.clone(), chunk, all)));
        Ok(beside)
    }
}

impl Pointer {
    pub(super) fn combine(self) -> Combine {
        match (self.ctrl, self.shift) {
            (true, _) => Combine::Subtract,
            (_, true) => Combine::Add,
            _ => Combine::Replace,
        }
    }

    /// Whether it has gone further from where the button went down than a click slips.
    pub(super) fn has_left(self, from: Self) -> bool {
        self.at.distance(from.at) >= self.reach / 2.0
    }

    pub(super) fn step_from(self, from: Self) -> TilePos {
        if self.has_left(from) { TilePos::under((self.at - from.at).round()) } else { TilePos::ZERO }
    }
}

impl Editor {
    /// Whether the canvas shows an entity.
    pub fn shows(&self, placed: &PlacedEntity) -> bool {
        let is_outdoors = || self.surface(None).owns(self.world(), &placed.path) && placed.floor >= Floor::STREET;
        !self.hidden_floors().contains(placed.floor)
            && if self.from_above { is_outdoors() } else { placed.floor == self.floor }
    }

    /// The shown entity under the pointer. A zone is caught by its edge or its middle.
    pub fn entity_at(&self, pointer: Pointer) -> Option<PlacedEntity> {
        let (pos, catalog) = (pointer.tile(), self.world().catalog());
        let near = (pointer.reach <= CLOSE_UP).then(|| self.under_pointer.beside(self.world(), pos))?.ok()?;
        let is_caught = |placed: &PlacedEntity| {
            let (entity, rect) = (&placed.entity, placed.entity.rect());
            let sprite = catalog
                .entity_type(entity.type_key.as_str())
                .and_then(|known| catalog.tile_by_key(known.sprite.as_ref()?.as_str()));
            let radius = if sprite.is_some_and(|sprite| sprite.size.is_some()) { 1.6 } else { 0.75 };
            entity.at.centre().distance(pointer.at) <= radius || rect.contains(pos) && !rect.grown(-1).contains(pos)
        };
        let caught = near.into_iter().filter(|placed| is_caught(placed) && self.shows(placed));
        caught.min_by(|a, b| {
            a.entity.at.centre().distance(pointer.at).total_cmp(&b.entity.at.centre().distance(pointer.at))
        })
    }

    /// The same, among those that belong to what is open.
    pub fn own_entity_at(&self, pointer: Pointer) -> Option<PlacedEntity> {
        self.entity_at(pointer).filter(|placed| self.surface(self.scope().as_ref()).owns(self.world(), &placed.path))
    }

    pub(super) fn grab(&mut self, pointer: Pointer) {
        let (combine, pos) = (pointer.combine(), pointer.tile());
        let is_plain = combine == Combine::Replace;
        let marquee = Gesture::Marquee { from: pointer };
        self.gesture =
            Some(if let Some((poi, handle)) = self.selected().zip(self.handle_at(pointer.at, pointer.reach)) {
                Gesture::Resize { poi, handle }
            } else if let Some(handle) = self.handle_at(pointer.at, pointer.reach).filter(|_| is_plain) {
                Gesture::ResizeZone { handle }
            } else if is_plain && self.area().is_some_and(|area| area.contains(self.world().size(), pos)) {
                let picture = self.with_cutting(|cutting, world| cutting.copy(world)).ok();
                Gesture::MoveTiles { from: pointer, picture: picture.map(Arc::new) }
            } else if let Some(placed) = self.own_entity_at(pointer).filter(|_| is_plain || self.area().is_none()) {
                self.select_entity(EntityRef::of(&placed), combine);
                Gesture::MoveEntities { from: pointer }
            } else {
                // A POI lies under most of a city, so it is dragged only once it is selected, or from far out.
                let is_held = |copy: &Located| {
                    !copy.is_poi()
                        || pointer.reach >= FAR_OUT
                        || self.selection == Some(Selection::Copy(copy.path.clone()))
                };
                match self.copy_at(pos).filter(|copy| is_plain && is_held(copy)) {
                    Some(copy) => {
                        self.selection = Some(Selection::Copy(copy.path.clone()));
                        Gesture::Move { copy, from: pointer.at }
                    }
                    None => marquee,
                }
            });
    }

    /// Selects what is under the pointer, unless that is among the selected tiles.
    pub fn select_for_menu(&mut self, pointer: Pointer) {
        match self.own_entity_at(pointer) {
            _ if self.area().is_some_and(|area| area.contains(self.world().size(), pointer.tile())) => {}
            Some(placed) => self.select_entity(EntityRef::of(&placed), Combine::Replace),
            None => self.selection = self.copy_at(pointer.tile()).map(|copy| Selection::Copy(copy.path)),
        }
    }

    pub fn select_entity(&mut self, entity: EntityRef, combine: Combine) {
        let mut chosen = self.selected_refs().to_vec();
        match (combine, chosen.contains(&entity)) {
            (Combine::Replace, true) | (Combine::Subtract, false) => {}
            (Combine::Replace, false) => chosen = vec![entity],
            (Combine::Add, false) => chosen.push(entity),
            (_, true) => chosen.retain(|other| *other != entity),
        }
        self.selection = (!chosen.is_empty()).then_some(Selection::Entities(chosen));
    }

    /// A click selects the zone, the copy or the district under it, and a drag selects tiles.
    pub(super) fn end_marquee(&mut self, from: Pointer, to: Pointer) -> Outcome {
        if to.has_left(from) || from.combine() != Combine::Replace {
            return self.select_tiles(&[footprint(from, to, 1)], from.combine());
        }
        let district = || districts::at(self.world(), from.tile()).map(Selection::District);
        let near = self.under_pointer.beside(self.world(), from.tile())?;
        let is_round = |placed: &&PlacedEntity| {
            placed.entity.rect().contains(from.tile())
                && self.shows(placed)
                && self.surface(self.scope().as_ref()).owns(self.world(), &placed.path)
        };
        let zone = near
            .iter()
            .filter(is_round)
            .min_by_key(|placed| placed.entity.rect().size().longest_side())
            .filter(|_| from.reach <= CLOSE_UP);
        let zone = zone.map(|placed| Selection::Entities(vec![EntityRef::of(placed)]));
        self.selection = zone.or(self.copy_at(from.tile()).map(|copy| Selection::Copy(copy.path))).or_else(district);
        Ok(())
    }

    pub fn select_tiles(&mut self, runs: &[TileRect], combine: Combine) -> Outcome {
        let scope = self.scope();
        let within = |run: &TileRect| {
            scope.as_ref().map_or(*run, |scope| run.intersection(scope.rect_near(self.world(), run.centre())))
        };
        let runs: Vec<_> = runs.iter().map(within).filter(|run| !run.is_empty()).collect();
        self.selection = Area::combined(self.world().size(), self.area(), &runs, combine)?.map(Selection::Tiles);
        Ok(())
    }

    /// The layer that the wand compares: the chosen one, or else the uppermost that holds a tile.
    fn layer_at(&self, reader: &mut Reader, pos: TilePos) -> Outcome<usize> {
        let catalog = self.world().catalog();
        if let Some(layer) =
            catalog.layer_index(self.extent_layer.as_str()).filter(|_| self.extent == crate::world::Extent::Layer)
        {
            return Ok(layer);
        }
        for layer in (0..catalog.layers().len()).rev().filter(|&layer| layer != catalog.roof_layer()) {
            if reader.tile(self.floor, layer, pos)?.is_some() {
                return Ok(layer);
            }
        }
        Ok(catalog.ground_layer())
    }

    /// The tiles that are like one: those joined to it, or else all of them near it.
    pub(super) fn alike(&self, start: TilePos, must_join: bool) -> Outcome<Vec<TileRect>> {
        let (world, scope) = (self.world(), self.scope());
        let mut reader = Reader::new(world);
        let layer = self.layer_at(&mut reader, start)?;
        if must_join {
            let found = self.surface(scope.as_ref()).fill(world, Some(layer), start)?;
            return Ok(found.into_iter().map(|run| world.size().near(run, start)).collect());
        }
        let mut held = |pos| Ok::<_, super::Refusal>(reader.tile(self.floor, layer, pos)?.map(|tile| tile.id));
        let searched =
            scope.map_or(TileRect::single(start).grown(SAME_TILE_REACH), |scope| scope.rect_near(world, start));
        let wanted = held(start)?;
        searched
            .tiles()
            .filter_map(|pos| held(pos).map(|found| (found == wanted).then(|| TileRect::single(pos))).transpose())
            .collect()
    }

    pub fn selected_refs(&self) -> &[EntityRef] {
        if let Some(Selection::Entities(chosen)) = &self.selection { chosen } else { &[] }
    }

    pub fn selected_entities(&self) -> Vec<PlacedEntity> {
        self.selected_refs().iter().filter_map(|entity| entities::get(self.world(), entity)).collect()
    }
}

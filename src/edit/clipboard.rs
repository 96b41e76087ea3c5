//! What can be done with selected tiles or entities: move, turn, cut, copy, paste, and keep.

use std::sync::Arc;

use super::outcome::{Outcome, refuse};
use super::primitives::area::{Area, Combine};
use super::primitives::entities::{self, EntityRef};
use super::primitives::stamps::{self, Cutting};
use super::primitives::{paint, pois};
use super::{Editor, Selection, Tool};
use crate::world::{Extent, Floor, Orientation, Placement, Prefab, Stamp, TilePos, TileRect, Transform, World};

impl Editor {
    pub fn area(&self) -> Option<&Area> {
        if let Some(Selection::Tiles(area)) = &self.selection { Some(area) } else { None }
    }

    /// Reads the selected tiles.
    pub fn with_cutting<T>(&self, read: impl FnOnce(Cutting, &World) -> Outcome<T>) -> Outcome<T> {
        let (Some(area), scope) = (self.area(), self.scope()) else {
            return refuse("Select some tiles first: drag with Select");
        };
        read(
            Cutting { surface: self.surface(scope.as_ref()), area, extent: self.extent, layer: &self.extent_layer },
            self.world(),
        )
    }

    fn change_cutting<T>(&mut self, label: &str, change: impl FnOnce(Cutting, &mut World) -> Outcome<T>) -> Outcome<T> {
        self.cancel_gesture();
        let (value, changed) = self.with_cutting(|cutting, world| {
            let mut changed = world.clone();
            Ok((change(cutting, &mut changed)?, changed))
        })?;
        self.replace_world(label, changed).map(|()| value)
    }

    pub(super) fn shift_tiles(&mut self, step: TilePos, turn: Orientation) -> Outcome {
        let label = match (turn, turn.mirrored()) {
            (Orientation::UPRIGHT, _) => "Move the selection",
            (_, true) => "Flip the selection",
            (_, false) => "Rotate the selection",
        };
        self.cancel_gesture();
        let (lifted, moved) = self.with_cutting(|cutting, world| {
            let bounds = cutting.area.bounds();
            let to = pois::turned(bounds, turn, 1).moved(step);
            if let Some(scope) = cutting.surface.scope.filter(|scope| !scope.rect_near(world, to.min).encloses(to)) {
                return refuse(format!("It must stay inside {}. Cut and paste it to take it out", scope.name()));
            }
            let is_afloat = |(_, area, of, taken): &&(_, Area, World, _)| {
                area == cutting.area && of.is_same(world) && *taken == (self.extent, self.floor)
            };
            let mut lifted = self
                .afloat
                .as_ref()
                .filter(is_afloat)
                .map_or_else(|| cutting.lift(world), |(lifted, ..)| Ok(lifted.clone()))?;
            let movement =
                Transform::shifting(TilePos::ZERO - bounds.min).then(Transform::placing(bounds.size(), turn, to.min));
            lifted.transform = lifted.transform.then(movement);
            Ok((lifted, cutting.area.transformed(movement)?))
        })?;
        let changed = lifted.laid(self.surface(self.scope().as_ref()))?;
        self.replace_world(label, changed)?;
        self.afloat = moved.clone().map(|area| (lifted, area, self.world().clone(), (self.extent, self.floor)));
        self.selection = moved.map(Selection::Tiles);
        Ok(())
    }

    fn replace_world(&mut self, label: &str, changed: World) -> Outcome {
        self.history.apply(label, |world| {
            *world = changed;
            Ok(())
        })
    }

    pub(super) fn delete_tiles(&mut self) -> Outcome {
        self.change_cutting("Delete the selection", |cutting, world| cutting.delete(world))
    }

    pub fn make_prefab(&mut self) -> Outcome {
        let path =
            self.change_cutting("Make a prefab of the selection", |cutting, world| cutting.make_prefab(world, None))?;
        let shown = (self.floor, self.from_above);
        self.choose_tool(Tool::Select);
        self.reveal(&path);
        (self.floor, self.from_above) = shown;
        Ok(())
    }

    /// Selects every tile of what is open.
    pub fn select_all(&mut self) -> Outcome {
        let Some(scope) = self.scope() else { return refuse("Open a building or a POI to select all of it") };
        self.select_tiles(&[scope.rect], Combine::Replace)
    }

    /// Selects the entities among the selected tiles.
    pub fn select_entities_within(&mut self) -> Outcome {
        let found = self.with_cutting(|cutting, world| cutting.entities(world))?;
        self.selection = Some(Selection::Entities(found.iter().map(EntityRef::of).collect()));
        Ok(())
    }

    pub fn shift_entities(&mut self, step: TilePos, floors: i32) -> Outcome {
        let chosen = self.selected_refs().to_vec();
        let moved =
            self.history.apply(&self.entity_label("Move"), |world| entities::shift(world, &chosen, step, floors))?;
        self.selection = Some(Selection::Entities(moved));
        Ok(())
    }

    pub fn entity_label(&self, verb: &str) -> String {
        match &self.selected_entities()[..] {
            [only] => format!("{verb} {}", entities::name(self.world(), &only.entity)),
            several => format!("{verb} {} entities", several.len()),
        }
    }

    /// The selection as a stamp, whatever sort it is.
    fn selection_as_stamp(&self) -> Outcome<Stamp> {
        let (building, placed) = (self.selected().filter(|copy| !copy.is_poi()), self.selected_entities());
        let near = |rect| placed.first().map_or(rect, |first| self.world().size().near(rect, first.entity.at));
        let rects = placed
            .iter()
            .map(|placed| near(TileRect::single(placed.entity.at)))
            .chain(building.iter().map(|copy| copy.rect));
        let Some(bounds) = rects.reduce(TileRect::union) else {
            return self.with_cutting(|cutting, world| cutting.copy(world));
        };
        Area::check(&[], bounds)?;
        let mut picture = Prefab::new("", bounds.size());
        let storey = picture.content.floors.entry(Floor::STREET).or_default();
        if let Some(copy) = building {
            let placement =
                Placement { at: TilePos::ZERO, orientation: copy.transform.orientation, ..copy.placement.clone() };
            Arc::make_mut(&mut storey.placements).insert(copy.id(), placement);
        }
        for placed in &placed {
            let mut entity = placed.entity.clone();
            entity.at = near(TileRect::single(entity.at)).min - bounds.min;
            Arc::make_mut(&mut storey.entities).insert(placed.id, entity);
        }
        Ok(Stamp { digit: None, extent: Extent::Floor, picture: picture.into() })
    }

    pub fn can_copy(&self) -> bool {
        matches!(self.selection, Some(Selection::Tiles(_) | Selection::Entities(_)))
            || self.selected().is_some_and(|copy| !copy.is_poi())
    }

    pub fn copy(&mut self) -> Outcome<Arc<Stamp>> {
        Ok(self.clipboard.insert(self.selection_as_stamp()?.into()).clone())
    }

    /// Takes a stamp in hand, for the next click to put down.
    pub fn take_stamp(&mut self, stamp: Arc<Stamp>) {
        self.choose_tool(Tool::Stamp);
        (self.in_hand, self.orientation, self.selection) = (Some(stamp), Orientation::UPRIGHT, None);
    }

    pub fn holds_stamp(&self, stamp: &Stamp) -> bool {
        self.tool == Tool::Stamp && self.in_hand.as_ref().is_some_and(|held| held.picture == stamp.picture)
    }

    /// Keeps the selection, or else the stamp in hand, in the project. It returns the name.
    pub fn keep_stamp(&mut self, digit: Option<u8>) -> Outcome<String> {
        let in_hand = self.in_hand.clone().filter(|_| self.tool == Tool::Stamp && self.selection.is_none());
        let known =
            self.world().stamps().find(|(_, kept)| in_hand.is_some() && self.holds_stamp(kept)).map(|(id, _)| id);
        let stamp = in_hand.map_or_else(|| self.selection_as_stamp(), |held| Ok(Stamp::clone(&held)))?;
        let id = self.history.apply("Keep a stamp", |world| stamps::keep(world, known, Stamp { digit, ..stamp }))?;
        Ok(self
            .world()
            .stamps()
            .find(|&(kept, _)| kept == id)
            .map(|(_, stamp)| stamp.picture.name.clone())
            .unwrap_or_default())
    }

    pub fn recall_stamp(&mut self, digit: u8) -> Outcome {
        let Some(stamp) =
            self.world().stamps().map(|(_, stamp)| stamp).find(|stamp| stamp.digit == Some(digit)).cloned()
        else {
            return refuse(format!("No stamp is stored under {digit}. Select something and store it first"));
        };
        self.take_stamp(stamp);
        Ok(())
    }

    /// Where the stamp in hand would go. Along a drag it keeps to a grid of its own size.
    pub(super) fn stamp_rect(&self, origin: TilePos, pos: TilePos) -> Option<TileRect> {
        let size = self.orientation.size(self.in_hand.as_ref()?.picture.size);
        let first = TileRect::new(origin - size.rect().centre(), size);
        let within = pos - first.min;
        Some(first.moved(TilePos::new(
            within.x.div_euclid(size.width) * size.width,
            within.y.div_euclid(size.height) * size.height,
        )))
    }

    pub(super) fn put_stamp(&mut self, at: TilePos) -> Outcome {
        let (Some(stamp), scope) = (self.in_hand.clone(), self.scope()) else { return Ok(()) };
        let surface = paint::Surface { floor: self.working_floor(), ..self.surface(scope.as_ref()) };
        let label =
            if stamp.picture.name.is_empty() { "Paste".into() } else { format!("Stamp {}", stamp.picture.name) };
        self.history.draft(&label, |world| surface.stamp(world, &stamp, at, self.orientation))
    }
}

//! What the painting tools lay down, and the laying of it on any shape.

use super::outcome::{Outcome, refuse};
use super::primitives::locate::locate;
use super::primitives::paint::{self, Reader};
use super::primitives::relief::Sculpt;
use super::{Editor, Pointer, Tool};
use crate::world::{CHUNK, Key, Orientation, TilePos, TileRect, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Kind(Key),
    Tile(Key),
    /// The roof override that leaves a room open to the sky.
    OpenRoof,
    Relief(Sculpt),
}

/// The three sides of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Overmap,
    Tiles,
    Relief,
}

impl Ink {
    pub fn medium(&self) -> Medium {
        match self {
            Self::Kind(_) => Medium::Overmap,
            Self::Tile(_) | Self::OpenRoof => Medium::Tiles,
            Self::Relief(_) => Medium::Relief,
        }
    }

    /// Tiles along one side of a cell.
    pub fn cell_side(&self) -> i32 {
        if self.medium() == Medium::Overmap { CHUNK } else { 1 }
    }

    pub fn name(&self, world: &World) -> String {
        let catalog = world.catalog();
        match self {
            Self::Kind(key) => format!(
                "{} on the overmap",
                catalog.kind_id(key.as_str()).map_or(key.as_str(), |id| &catalog.kind(id).name)
            ),
            Self::Tile(key) => catalog.tile(catalog.tile_id(key.as_str())).name.clone(),
            Self::OpenRoof => "No roof".into(),
            Self::Relief(sculpt) => sculpt.name().into(),
        }
    }
}

impl Editor {
    pub fn ink(&self) -> &Ink {
        &self.ink
    }

    /// Takes up an ink, and a tool that can use it.
    pub fn choose_ink(&mut self, ink: Ink) {
        if ink == Ink::Relief(Sculpt::Ramp) {
            self.choose_tool(Tool::Line);
        } else if !self.tool.paints() || self.ink == Ink::Relief(Sculpt::Ramp) {
            self.choose_tool(Tool::Brush);
        }
        self.switch_medium(ink.medium());
        (self.ink, self.orientation) = (ink, Orientation::UPRIGHT);
        self.mix.clear();
        self.show_ink_surface();
    }

    /// Follows a tile or a kind whose key has changed.
    pub fn replace_ink(&mut self, old: &Ink, new: Ink) {
        let inks = self.resting_inks.iter_mut().map(|(ink, _)| ink).chain([&mut self.ink]);
        inks.filter(|ink| *ink == old).for_each(|ink| *ink = new.clone());
        self.mix.clear();
    }

    /// Adds a tile to those painted at random, or takes it out again.
    pub fn toggle_in_mix(&mut self, key: Key) {
        let Ink::Tile(current) = self.ink.clone() else { return };
        if self.mix.is_empty() {
            self.mix.push((current, 1));
        }
        match self.mix.iter().position(|(held, _)| *held == key) {
            Some(index) if self.mix.len() > 1 => _ = self.mix.remove(index),
            Some(_) => {}
            None => self.mix.push((key, 1)),
        }
        self.ink = Ink::Tile(self.mix[0].0.clone());
        if self.mix.len() == 1 {
            self.mix.clear();
        }
    }

    /// Goes to another side of the palette, with the ink and the brush size last used there.
    pub fn switch_medium(&mut self, medium: Medium) {
        self.cancel_gesture();
        if medium != self.ink.medium() {
            self.take_up(medium);
            self.show_ink_surface();
        }
    }

    pub(super) fn take_up(&mut self, medium: Medium) {
        self.resting_inks[self.ink.medium() as usize] = (self.ink.clone(), self.brush_size);
        (self.ink, self.brush_size) = self.resting_inks[medium as usize].clone();
        (self.last_cell, self.orientation) = (None, Orientation::UPRIGHT);
    }

    /// Shows the side of the world that the ink goes on.
    fn show_ink_surface(&mut self) {
        match self.ink.medium() {
            Medium::Overmap => self.open(&[]),
            Medium::Tiles => self.from_above = self.ink_layer() == Some(self.world().catalog().roof_layer()),
            Medium::Relief => self.floor = crate::world::Floor::STREET,
        }
    }

    /// The layer of the ink's tile.
    pub fn ink_layer(&self) -> Option<usize> {
        let catalog = self.world().catalog();
        let Ink::Tile(key) = &self.ink else { return (self.ink == Ink::OpenRoof).then(|| catalog.roof_layer()) };
        catalog.layer_index(catalog.tile(catalog.tile_id(key.as_str())).layer.as_str())
    }

    /// Names the step, and with it the POI or prefab that the paint goes into.
    pub(super) fn paint_label(&self, pointer: Pointer) -> String {
        let (world, name) = (self.world(), self.ink.name(self.world()));
        let what = match (self.ink.medium(), if self.is_erasing { Tool::Eraser } else { self.tool }) {
            (Medium::Overmap, Tool::Eraser) => "Erase overmap paint".into(),
            (Medium::Tiles, Tool::Eraser) => "Erase tiles".into(),
            (Medium::Relief, Tool::Eraser) => Sculpt::Revert.name().into(),
            (Medium::Relief, _) => name,
            (_, Tool::Line) => format!("Line of {name}"),
            (_, Tool::Rectangle) => format!("Rectangle of {name}"),
            (_, Tool::Ellipse) => format!("Ellipse of {name}"),
            (_, Tool::Fill) => format!("Fill with {name}"),
            _ => format!("Paint {name}"),
        };
        let holder = self.scope().or_else(|| locate(world, &[world.poi_at(pointer.tile())?.0]));
        holder
            .filter(|_| self.ink.medium() != Medium::Overmap)
            .map_or(what.clone(), |holder| format!("{what} in {}", holder.name()))
    }

    /// Those of some cells that held what the cell where the stroke began did.
    fn like_origin(&self, before: &World, runs: &[TileRect]) -> Outcome<Vec<TileRect>> {
        let mut reader = Reader::new(before);
        let mut held = |cell: TilePos| -> Outcome<_> {
            Ok(match (self.ink.medium(), self.ink_layer()) {
                (Medium::Overmap, _) => (Some(before.kind_at(<(i32, i32)>::from(cell).into())?), None, None),
                (_, Some(layer)) => (None, reader.tile(self.floor, layer, cell)?.map(|tile| tile.id), None),
                _ => (None, None, Some(reader.height(cell)?)),
            })
        };
        let wanted = held(self.origin)?;
        let alike = paint::cells(runs)?
            .filter_map(|cell| held(cell).map(|found| (found == wanted).then(|| TileRect::single(cell))).transpose());
        alike.collect()
    }

    /// Puts the ink, or the eraser, on some cells of the draft. `end` is the cell where the pointer is.
    pub(super) fn lay(&mut self, label: &str, runs: &[TileRect], end: TilePos) -> Outcome {
        let (scope, before, is_erasing) =
            (self.scope(), self.history.committed().clone(), self.tool == Tool::Eraser || self.is_erasing);
        let runs = if self.replaces && self.tool.paints() { &self.like_origin(&before, runs)? } else { runs };
        let runs = match self.area().filter(|_| self.ink.medium() != Medium::Overmap) {
            Some(area) => &paint::cells(runs)?
                .filter(|&pos| area.contains(before.size(), pos))
                .map(TileRect::single)
                .collect::<Vec<_>>(),
            None => runs,
        };
        let surface = self.surface(scope.as_ref());
        let is_on_roofs = self.from_above && self.ink_layer() == Some(before.catalog().roof_layer());
        let only = if is_on_roofs { self.ink_layer() } else { self.erased_layer };
        self.history.draft(label, |world| match self.ink {
            Ink::Kind(ref kind) => paint::overmap(world, runs, Some(kind).filter(|_| !is_erasing)),
            Ink::Relief(sculpt) => surface.sculpt(
                world,
                &before,
                runs,
                if is_erasing { Sculpt::Revert } else { sculpt },
                (self.origin, end),
            ),
            Ink::Tile(_) | Ink::OpenRoof if is_erasing => surface.erase(world, &before, runs, only),
            Ink::OpenRoof => surface.open_roof(world, runs),
            Ink::Tile(ref key) if self.mix.is_empty() => surface.paint(world, runs, key, self.orientation),
            Ink::Tile(_) => surface.paint_mix(world, runs, &self.mix, self.orientation),
        })
    }

    pub(super) fn fill(&mut self, pointer: Pointer) -> Outcome {
        let runs = match self.ink.medium() {
            Medium::Overmap => paint::overmap_fill(self.world(), self.origin)?,
            _ => self.surface(self.scope().as_ref()).fill(self.world(), self.ink_layer(), self.origin)?,
        };
        self.lay(&self.paint_label(pointer), &runs, self.origin)?;
        self.history.commit();
        Ok(())
    }

    /// Takes the kind, or the uppermost tile, under the pointer as the ink.
    pub fn pick(&mut self, pointer: Pointer) -> Outcome {
        let (world, pos) = (self.world().clone(), pointer.tile());
        let mut reader = Reader::new(&world);
        let (chunk, catalog) = (reader.chunk(pos)?, world.catalog());
        if self.ink.medium() == Medium::Overmap {
            self.choose_ink(Ink::Kind(chunk.kind().clone()));
            return Ok(());
        }
        let floors = chunk.floors().rev().filter(|&(floor, _)| self.from_above || floor == self.floor);
        let layers =
            || (0..catalog.layers().len()).rev().filter(|&layer| self.from_above || layer != catalog.roof_layer());
        let Some(tile) =
            floors.flat_map(|(_, tiles)| layers().filter_map(move |layer| tiles.tile(layer, pos.local()))).next()
        else {
            return refuse(format!("There is nothing on floor {} here to pick", self.floor));
        };
        self.choose_ink(Ink::Tile(catalog.tile(tile.id).key.clone()));
        self.orientation = tile.orientation;
        Ok(())
    }
}

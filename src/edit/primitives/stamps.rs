//! Copying or cutting tiles, buildings and entities into a stamp, and pasting one.

use std::sync::Arc;

use super::area::Area;
use super::buildings::{self, Site};
use super::contents;
use super::entities::{self, EntityRef};
use super::locate::{Located, locate};
use super::paint::Surface;
use super::store::{self, random_bits};
use super::work_area::WorkArea;
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{
    Cell, Content, Document, DocumentKey, Extent, Floor, Key, Orientation, PlacedEntity, PlacementId, Prefab, Role,
    Stamp, StampId, TilePos, TileRect, Transform, World,
};

/// An area of a surface, and which of its layers and floors to take.
#[derive(Clone, Copy)]
pub struct Cutting<'a> {
    pub surface: Surface<'a>,
    pub area: &'a Area,
    pub extent: Extent,
    /// The layer of [`Extent::Layer`].
    pub layer: &'a Key,
}

/// A floating selection, with the world that it was cut from. Moving it again restores whatever it covered.
#[derive(Clone)]
pub struct Lifted {
    content: Content,
    extent: Extent,
    /// Converts the stamp's tiles to its current position.
    pub transform: Transform,
    beneath: World,
    before: World,
}

impl Lifted {
    /// The world with the selection pasted at its current position. Buildings and entities keep their ids.
    pub fn laid(&self, surface: Surface) -> Outcome<World> {
        let mut world = self.beneath.clone();
        surface.put_down(&mut world, &self.content, self.extent, self.transform)?;
        entities::mend_links(&mut world, &self.before)?;
        super::notes::follow_buildings(&mut world, &self.before)?;
        Ok(world)
    }
}

impl Surface<'_> {
    /// Whether this surface edits the instance at a path. The world's surface also edits its POIs.
    pub fn owns(self, world: &World, path: &[PlacementId]) -> bool {
        match self.scope {
            Some(scope) => scope.path == path,
            None => path.len() <= 1 && path.iter().all(|&id| world.slot(&DocumentKey::Poi(id)).is_some()),
        }
    }

    /// The floor that a stamp's floor 0 goes on.
    fn anchor(self, extent: Extent) -> Floor {
        if extent == Extent::Stack { self.base_floor() } else { self.floor }
    }

    /// Stores placements and entities that are given in the world's tiles and floors, and keeps their ids.
    pub fn add(self, world: &mut World, content: &Content) -> Outcome {
        let mut placements: Vec<_> = content.placements().collect();
        placements.sort_by_key(|&(_, id, placement)| (placement.order, id));
        for (floor, id, placement) in placements {
            let rect = world.prefab_or_placeholder(placement.prefab)?.footprint(placement);
            let site = Site { rect, floor, orientation: placement.orientation };
            buildings::insert(world, self.scope, id, placement.clone(), site)?;
        }
        for (floor, id, entity) in content.entities() {
            entities::insert(world, Self { floor, ..self }, id, entity)?;
        }
        Ok(())
    }

    /// Puts a stamp down with its north-west tile on `at`.
    pub fn stamp(self, world: &mut World, stamp: &Stamp, at: TilePos, orientation: Orientation) -> Outcome {
        let mut content = stamp.picture.content.clone();
        contents::renew(content.floors.values_mut());
        self.put_down(world, &content, stamp.extent, Transform::placing(stamp.picture.size, orientation, at))
    }

    fn put_down(self, world: &mut World, content: &Content, extent: Extent, transform: Transform) -> Outcome {
        let content = contents::raised(contents::transformed(world, content, transform)?, self.anchor(extent).number());
        let cells = || {
            let layers = content
                .floors
                .iter()
                .flat_map(|(&floor, storey)| storey.layers.iter().map(move |layer| (floor, layer)));
            layers.flat_map(|(floor, (layer, grid))| grid.iter().map(move |(pos, cell)| (floor, layer, pos, cell)))
        };
        let bounds = cells().map(|(_, _, pos, _)| TileRect::single(pos)).reduce(TileRect::union);
        self.rework(world, bounds.as_slice(), |work_area| {
            let ground = work_area.catalog.layers()[work_area.catalog.ground_layer()].id.clone();
            // A whole cell replaces the one beneath, so that no old wall stands on the new floor.
            for (floor, _, pos, _) in cells().filter(|&(_, layer, ..)| extent != Extent::Layer && *layer == ground) {
                work_area.clear(floor, pos);
            }
            cells().for_each(|(floor, layer, pos, cell)| work_area.set(floor, layer, pos, Some(cell.clone())));
            Ok(())
        })?;
        self.add(world, &content)
    }
}

impl Cutting<'_> {
    fn takes_floor(self, floor: Floor) -> bool {
        self.extent == Extent::Stack || floor == self.surface.floor
    }

    fn takes_layer(self, layer: &Key) -> bool {
        self.extent != Extent::Layer || layer == self.layer
    }

    /// The buildings that lie wholly inside the area, each with its footprint on the area's side of the seam.
    pub fn buildings(self, world: &World) -> Outcome<Vec<(Located, TileRect)>> {
        let mut found = world.instances_in(self.area.bounds())?;
        found.retain(|instance| {
            !instance.is_poi
                && self.extent != Extent::Layer
                && self.takes_floor(instance.floor)
                && self.surface.owns(world, &instance.path[..instance.path.len() - 1])
                && instance.rect.border().all(|pos| self.area.contains(world.size(), pos))
        });
        Ok(found.iter().filter_map(|instance| Some((locate(world, &instance.path)?, instance.rect))).collect())
    }

    pub fn entities(self, world: &World) -> Outcome<Vec<PlacedEntity>> {
        let mut found = world.entities_in(self.area.bounds())?;
        found.retain(|placed| {
            self.extent != Extent::Layer
                && self.takes_floor(placed.floor)
                && self.surface.owns(world, &placed.path)
                && self.area.contains(world.size(), placed.entity.at)
        });
        Ok(found)
    }

    /// Adds the generated ground under the stored cells, so that the copy looks like its original.
    fn add_generated(self, world: &World, work_area: &mut WorkArea) -> Outcome {
        let catalog = world.catalog();
        for chunk_pos in self.area.bounds().chunks() {
            let chunk = world.chunk_without_buildings(chunk_pos)?;
            let Some(street) = chunk.floor(Floor::STREET) else { continue };
            for pos in self.area.runs().iter().flat_map(|run| run.intersection(chunk_pos.rect()).tiles()) {
                for (index, layer) in catalog.layers().iter().enumerate().filter(|(_, layer)| layer.role != Role::Roof)
                {
                    if let Some(tile) = street
                        .tile(index, pos.local())
                        .filter(|_| work_area.cell(Floor::STREET, &layer.id, pos).is_none())
                    {
                        let cell = Cell::tile(catalog.tile(tile.id).key.clone()).oriented(tile.orientation);
                        work_area.set(Floor::STREET, &layer.id, pos, Some(cell));
                    }
                }
            }
        }
        Ok(())
    }

    /// The contents of the area, relative to its north-west corner and to the floor that a stamp would go on.
    fn content(self, world: &World, with_generated: bool) -> Outcome<Content> {
        let mut work_area = self.surface.read(world, self.area.runs())?;
        if with_generated && self.surface.scope.is_none_or(Located::is_poi) {
            self.add_generated(world, &mut work_area)?;
        }
        let mut content = Content { heights: Default::default(), ..work_area.content };
        content.floors.retain(|&floor, storey| {
            storey.layers.retain(|layer, _| self.takes_layer(layer));
            self.takes_floor(floor)
        });
        for (instance, rect) in self.buildings(world)? {
            let placement =
                instance.prefab.placed(instance.placement.clone(), rect.min, instance.transform.orientation);
            Arc::make_mut(&mut content.floors.entry(instance.floor).or_default().placements)
                .insert(instance.id(), placement);
        }
        for placed in self.entities(world)? {
            Arc::make_mut(&mut content.floors.entry(placed.floor).or_default().entities)
                .insert(placed.id, placed.entity);
        }
        if contents::is_empty(&content) {
            return refuse(match (self.extent, with_generated) {
                (Extent::Layer, _) => format!("The selection holds nothing on the layer {}", self.layer),
                (_, true) => "The selection holds nothing on this floor".into(),
                (_, false) => "The selection holds nothing that was painted or placed".into(),
            });
        }
        let from_corner = Transform::shifting(TilePos::ZERO - self.area.bounds().min);
        Ok(contents::raised(
            contents::transformed(world, &content, from_corner)?,
            -self.surface.anchor(self.extent).number(),
        ))
    }

    pub fn copy(self, world: &World) -> Outcome<Stamp> {
        let picture = Prefab { content: self.content(world, true)?, ..Prefab::new("", self.area.bounds().size()) };
        Ok(Stamp { digit: None, extent: self.extent, picture: picture.into() })
    }

    pub fn delete(self, world: &mut World) -> Outcome {
        for placed in self.entities(world)? {
            entities::remove(world, &EntityRef::of(&placed))?;
        }
        for (instance, _) in self.buildings(world)? {
            buildings::remove(world, &instance)?;
        }
        let before = world.clone();
        let mut floors: Vec<_> = self.surface.read(world, self.area.runs())?.content.floors.into_keys().collect();
        floors.extend(Some(Floor::STREET).filter(|street| !floors.contains(street)));
        let only = world.catalog().layer_index(self.layer.as_str()).filter(|_| self.extent == Extent::Layer);
        floors.into_iter().filter(|&floor| self.takes_floor(floor)).try_for_each(|floor| {
            Surface { floor, from_above: false, ..self.surface }.erase(world, &before, self.area.runs(), only)
        })
    }

    /// Cuts the contents out as a floating selection.
    pub fn lift(self, world: &World) -> Outcome<Lifted> {
        let content = self.content(world, true)?;
        let mut beneath = world.clone();
        self.delete(&mut beneath)?;
        Ok(Lifted {
            content,
            extent: self.extent,
            transform: Transform::shifting(self.area.bounds().min),
            beneath,
            before: world.clone(),
        })
    }

    /// Replaces what was painted or placed in it with one instance of a new prefab.
    pub fn make_prefab(self, world: &mut World, name: Option<&str>) -> Outcome<Vec<PlacementId>> {
        let mut content = self.content(world, false)?;
        let rect = self.area.bounds();
        let before = world.clone();
        for storey in content.floors.values_mut() {
            storey.id = store::new_storey().id;
            Arc::make_mut(&mut storey.placements).values_mut().for_each(|placement| placement.base = None);
        }
        self.delete(world)?;
        let id = store::add_prefab(world, "Prefab", rect.size())?;
        store::change_prefab(world, id, |prefab| {
            (prefab.content, prefab.name) = (content, name.unwrap_or(&prefab.name).into());
            Ok(())
        })?;
        let site = Site { rect, floor: self.surface.anchor(self.extent), orientation: Orientation::UPRIGHT };
        let path = buildings::place(world, self.surface.scope, id, site)?;
        entities::mend_links(world, &before)?;
        Ok(path)
    }
}

/// Saves a stamp in the project. If another stamp has the same number key, that stamp loses it.
pub fn keep(world: &mut World, id: Option<StampId>, mut stamp: Stamp) -> Outcome<StampId> {
    let id = id.unwrap_or_else(|| StampId::from_bits(random_bits()));
    let rival = world.stamps().find(|&(other, held)| other != id && held.digit.is_some() && held.digit == stamp.digit);
    if let Some((other, held)) = rival {
        let freed = Stamp { digit: None, ..Stamp::clone(held) };
        store::put(world, DocumentKey::Stamp(other), Document::Stamp(freed.into()))?;
    }
    if stamp.picture.name.is_empty() && world.slot(&DocumentKey::Stamp(id)).is_none() {
        Arc::make_mut(&mut stamp.picture).name =
            store::unused_name("Stamp", world.stamps().map(|(_, stamp)| stamp.picture.name.as_str()));
    }
    store::put(world, DocumentKey::Stamp(id), Document::Stamp(stamp.into()))?;
    Ok(id)
}

/// A stamp as the system's clipboard holds it, so that it can be pasted into another project.
pub fn to_text(stamp: &Arc<Stamp>) -> String {
    String::from_utf8_lossy(&Document::Stamp(stamp.clone()).to_bytes()).into_owned()
}

/// Reads a stamp from clipboard text. None if the text is something else.
pub fn from_text(text: &str) -> Option<Outcome<Arc<Stamp>>> {
    let parse = || match Document::parse(&DocumentKey::Stamp(StampId::default()), "The clipboard", text.as_bytes())? {
        Document::Stamp(stamp) => Ok(stamp),
        _ => refuse("The clipboard holds no stamp"),
    };
    text.trim_start().starts_with("Stamp(").then(parse)
}

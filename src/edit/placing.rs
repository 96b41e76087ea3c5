//! What the tools that build do when the button is let go.

use super::generators::design::Brief;
use super::generators::{district, roads};
use super::gesture::footprint;
use super::outcome::{Outcome, refuse};
use super::primitives::buildings::{self, Site};
use super::primitives::entities::{self, EntityRef};
use super::primitives::locate::Located;
use super::primitives::paint::Surface;
use super::primitives::{construction, districts, pois, store};
use super::{BuildingStamp, Editor, Pointer, Selection, Tool};
use crate::world::{CHUNK, DistrictId, DistrictPlan, Entity, Feature, Orientation, TilePos, TileRect, Value, Waypoint};

impl Tool {
    /// The feature of the tile that it puts into a building.
    pub(super) fn feature(self) -> Option<Feature> {
        Some(match self {
            Self::Door => Feature::Door,
            Self::Window => Feature::Window,
            Self::Stairs => Feature::Stairs,
            Self::Lift => Feature::Lift,
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn place(&mut self, from: Pointer, to: Pointer) -> Outcome {
        match self.tool {
            Tool::Poi => self.place_poi(footprint(from, to, CHUNK)),
            Tool::Building => self.place_building(from, to),
            Tool::Room => self.place_room(footprint(from, to, 1)),
            Tool::Road => {
                let corners = self.road_corners(from, to)?;
                self.history.apply("Lay a road", |world| roads::build(world, &corners, self.road))
            }
            Tool::District => self.place_district(from, to),
            Tool::Entity => self.place_entity(from, to),
            Tool::Route => self.add_stop(to.tile()),
            Tool::Link => self.link_to(to),
            _ => self.fit(from, to),
        }
    }

    fn place_poi(&mut self, rect: TileRect) -> Outcome {
        let id = self.history.apply(&format!("Place POI, {}", rect.size()), |world| pois::place(world, rect))?;
        self.tool = Tool::Select;
        self.reveal(&[id]);
        Ok(())
    }

    /// The footprint of the building tool: what is dragged, or the stamp's own round the pointer.
    pub(super) fn building_footprint(&self, from: Pointer, to: Pointer) -> Outcome<TileRect> {
        let BuildingStamp::Copy(prefab) = self.stamp else { return Ok(footprint(from, to, 1)) };
        let size = self.orientation.size(self.world().prefab(prefab)?.size);
        Ok(TileRect::new(to.tile() - size.rect().centre(), size))
    }

    fn brief(&self, rect: TileRect) -> Option<Brief> {
        let style = self.furnishing.filter(|_| self.stamp == BuildingStamp::New)?;
        Some(Brief {
            style,
            size: self.orientation.size(rect.size()),
            storeys: self.shell_storeys,
            seed: store::random_bits(),
        })
    }

    /// Says why a building cannot go on a footprint.
    pub(super) fn check_building(&self, rect: TileRect) -> Outcome {
        let (size, least) = (rect.size(), buildings::SMALLEST_SIDE);
        self.brief(rect).map_or(Ok(()), Brief::check)?;
        if let Some(scope) = self.scope().filter(|scope| self.stamp == BuildingStamp::Copy(scope.placement.prefab)) {
            return refuse(format!("{} cannot contain itself", scope.prefab.name));
        }
        if self.stamp == BuildingStamp::New && size.width.min(size.height) < least {
            return refuse(format!("Drag out at least {least}×{least} tiles"));
        }
        buildings::parent_for(self.world(), self.scope().as_ref(), rect).map(drop)
    }

    fn place_building(&mut self, from: Pointer, to: Pointer) -> Outcome {
        let (rect, scope, floor) = (self.building_footprint(from, to)?, self.scope(), self.working_floor());
        self.check_building(rect)?;
        let brief = self.brief(rect);
        let (label, orientation) = match self.stamp {
            BuildingStamp::New => {
                (format!("New building, {}", rect.size()), brief.map_or(Orientation::UPRIGHT, |_| self.orientation))
            }
            BuildingStamp::Copy(prefab) => (format!("Place {}", self.world().prefab(prefab)?.name), self.orientation),
        };
        let path = self.history.apply(&label, |world| {
            let prefab = match (self.stamp, brief) {
                (BuildingStamp::Copy(prefab), _) => prefab,
                (_, Some(brief)) => brief.make(world, None)?,
                (_, None) => buildings::make_shell(world, rect.size(), &self.room.wall, self.shell_storeys)?,
            };
            buildings::place(world, scope.as_ref(), prefab, Site { rect, floor, orientation })
        })?;
        self.reveal(&path);
        Ok(())
    }

    pub(super) fn host(&self, rect: TileRect) -> Option<Located> {
        construction::host(self.world(), self.scope().as_ref(), rect)
    }

    /// Opens the building that has just been worked on, and stays on the same floor.
    fn enter(&mut self, host: Option<&Located>) {
        let floor = self.working_floor();
        host.into_iter().for_each(|host| self.open(&host.path));
        self.show_floor(floor);
    }

    fn place_room(&mut self, rect: TileRect) -> Outcome {
        let (host, floor) = (self.host(rect), self.working_floor());
        let within = host.as_ref().map(|host| format!(" in {}", host.name())).unwrap_or_default();
        let label = format!("{}{within}", self.room.kind.name());
        let built =
            self.history.apply(&label, |world| construction::room(world, host.as_ref(), floor, rect, &self.room))?;
        self.enter(built.as_ref());
        Ok(())
    }

    /// The straight run that a drag of the window tool means.
    pub(super) fn window_run(&self, from: Pointer, to: Pointer) -> Option<(TilePos, TilePos)> {
        let (first, span) = (from.tile(), to.tile() - from.tile());
        let last = if span.x.abs() >= span.y.abs() { first.offset(span.x, 0) } else { first.offset(0, span.y) };
        (self.tool == Tool::Window && span.x.abs().max(span.y.abs()) >= 2).then_some((first, last))
    }

    /// Puts in a door, windows, stairs or a lift.
    fn fit(&mut self, from: Pointer, to: Pointer) -> Outcome {
        let (Some(feature), run) = (self.tool.feature(), self.window_run(from, to)) else { return Ok(()) };
        let pos = run.map_or(to.tile(), |(first, _)| first);
        let host = self.host(TileRect::single(pos));
        let surface = Surface::on(host.as_ref(), self.working_floor());
        let within = host.as_ref().map(|host| format!(" in {}", host.name())).unwrap_or_default();
        self.history.apply(&format!("{feature:?}{within}"), |world| match (feature, run) {
            (_, Some((first, last))) => surface.windows(world, first, last),
            (Feature::Door | Feature::Window, _) => surface.opening(world, pos, feature),
            _ => surface.link(world, pos, feature, self.reach, self.orientation),
        })?;
        self.enter(host.as_ref());
        Ok(())
    }

    /// A drag's corners, with each end that is on a road moved to its middle.
    pub(super) fn road_corners(&self, from: Pointer, to: Pointer) -> Outcome<Vec<TilePos>> {
        let start = roads::snapped(self.world(), from.tile())?;
        let mut corners = roads::corners(start, roads::snapped(self.world(), to.tile())?, self.road, to.shift);
        if !to.has_left(from) {
            corners = vec![start];
        }
        Ok(corners)
    }

    fn place_district(&mut self, from: Pointer, to: Pointer) -> Outcome {
        if let Some(id) = districts::at(self.world(), from.tile()).filter(|_| !to.has_left(from)) {
            self.select_district(id);
            return Ok(());
        }
        let label = format!("{} district", self.district.style.name());
        let id =
            self.history.apply(&label, |world| district::lay(world, footprint(from, to, 1), self.district, None))?;
        self.selection = Some(Selection::District(id));
        Ok(())
    }

    /// The tool's options become the district's own, ready to be changed and laid again.
    pub fn select_district(&mut self, id: DistrictId) {
        self.open(&[]);
        self.district = districts::get(self.world(), id).map_or(self.district, |district| district.plan);
        self.selection = Some(Selection::District(id));
    }

    pub fn selected_district(&self) -> Option<DistrictId> {
        let Some(Selection::District(id)) = self.selection else { return None };
        districts::get(self.world(), id).map(|_| id)
    }

    /// Lays the selected district again from the tool's options, and says how many edited buildings it kept.
    pub fn reroll(&mut self, seed: u64) -> Outcome<usize> {
        let Some(id) = self.selected_district() else {
            return refuse("Select a district first: click it with the district tool");
        };
        let plan = DistrictPlan { seed, ..self.district };
        let kept = self.history.apply("Re-roll a district", |world| district::reroll(world, id, plan))?;
        self.district = plan;
        Ok(kept)
    }

    /// What the entity tool would place. A zone is as large as the drag, and anything else faces along it.
    pub(super) fn new_entity(&self, from: Pointer, to: Pointer) -> Option<Entity> {
        let key = self.entity_type.clone()?;
        let is_zone = self.world().catalog().entity_type(key.as_str())?.zone;
        let rect = if to.has_left(from) { footprint(from, to, 1) } else { TileRect::single(from.tile()).grown(2) };
        let dragged = (crate::scene::heading_of(to.at - from.at) / 45.0).round() * 45.0 % 360.0;
        let heading = if to.tile() == from.tile() { self.orientation.heading(0.0) } else { dragged };
        Some(match is_zone {
            true => Entity { size: Some(rect.size()), ..Entity::new(key, rect.centre()) },
            false => Entity { heading, ..Entity::new(key, from.tile()) },
        })
    }

    fn place_entity(&mut self, from: Pointer, to: Pointer) -> Outcome {
        let Some(entity) = self.new_entity(from, to) else {
            return refuse("Choose a type in the Entities panel first");
        };
        // Indoors, it belongs to the building, so that it moves and is copied with it.
        let host = self
            .host(TileRect::single(entity.at))
            .filter(|host| !self.from_above && host.shift_to(self.world(), entity.at).is_some());
        let (scope, label) =
            (host.clone().or(self.scope()), format!("Place {}", entities::name(self.world(), &entity)));
        let surface = Surface::on(scope.as_ref(), self.working_floor());
        let placed = self.history.apply(&label, |world| entities::add(world, surface, &entity))?;
        if host.is_some() {
            self.enter(host.as_ref());
        }
        self.selection = Some(Selection::Entities(vec![placed]));
        Ok(())
    }

    /// Takes up the tool that draws a route or picks a link, for one property of the selected entities.
    pub fn point_for(&mut self, tool: Tool, property: &str) {
        self.choose_tool(tool);
        self.property = property.into();
    }

    /// Changes the route being drawn, in each selected entity, given where that starts.
    pub fn change_route(&mut self, label: &str, change: impl Fn(&mut Vec<Waypoint>, TilePos)) -> Outcome {
        let (chosen, name) = (self.selected_entities(), &self.property);
        self.history.apply(label, |world| {
            chosen.iter().try_for_each(|placed| {
                let mut route = if let Some(Value::Route(stops)) = placed.entity.value(world.catalog(), name) {
                    stops.clone()
                } else {
                    Vec::new()
                };
                change(&mut route, placed.entity.at);
                entities::change(world, &EntityRef::of(placed), |entity| {
                    _ = entity.properties.insert(name.clone(), Value::Route(route))
                })
            })
        })
    }

    fn add_stop(&mut self, pos: TilePos) -> Outcome {
        let size = self.world().size();
        self.change_route("Add a stop to a route", |route, start| {
            let step = size.delta(start, pos);
            route.push(Waypoint(step.x, step.y, route.last().map_or(0.0, |last| last.2)));
        })
    }

    fn link_to(&mut self, pointer: Pointer) -> Outcome {
        let Some(target) = self.entity_at(pointer) else { return refuse("Click the entity to link to, or press Esc") };
        self.link_selection(&EntityRef::of(&target))
    }

    pub fn link_selection(&mut self, target: &EntityRef) -> Outcome {
        let (chosen, name) = (self.selected_refs().to_vec(), self.property.clone());
        self.history.apply(&self.entity_label("Link"), |world| {
            chosen.iter().try_for_each(|source| {
                entities::change(world, source, |entity| {
                    _ = entity.properties.insert(name.clone(), target.link_from(&source.path))
                })
            })
        })?;
        self.tool = Tool::Select;
        Ok(())
    }
}

//! What each operation does, which is what the window's tool of that name does.

use std::collections::BTreeMap;

use super::operation::{Area, At, Operation};
use crate::check;
use crate::edit::buildings::{self, Site};
use crate::edit::design::Brief;
use crate::edit::entities::{self, EntityRef};
use crate::edit::objects;
use crate::edit::paint::{self, Surface};
use crate::edit::rooms::{RoomKind, RoomStyle};
use crate::edit::stamps::{self, Cutting};
use crate::edit::{
    self, Combine, Located, Outcome, Refusal, construction, district, floors, locate, paths, pois, refuse, roads, store,
};
use crate::qa::names;
use crate::world::{
    DistrictPlan, Entity, Feature, Floor, Key, Orientation, Prefab, PrefabId, Role, TilePos, TileRect, Transform,
    Value, World, hash,
};

pub struct Runner {
    pub world: World,
    scope: Option<Located>,
    /// In the numbering of what is open.
    floor: Floor,
}

impl Runner {
    pub fn new(world: World) -> Self {
        Self { world, scope: None, floor: Floor::STREET }
    }

    fn tile(&self, key: Key) -> Outcome<Key> {
        let catalog = self.world.catalog();
        let alike = catalog
            .tiles()
            .map(|(_, tile)| tile.key.as_str())
            .filter(|other| other.contains(key.as_str()) || key.as_str().contains(other));
        match (catalog.tile_by_key(key.as_str()), alike.take(6).collect::<Vec<_>>().join(", ")) {
            (Some(_), _) => Ok(key),
            (None, alike) if alike.is_empty() => refuse(format!("this project has no tile {key}")),
            (None, alike) => refuse(format!("this project has no tile {key}. It has {alike}")),
        }
    }

    fn tile_with(&self, role: Role, key: Key) -> Outcome<Key> {
        let (catalog, key) = (self.world.catalog(), self.tile(key)?);
        let layer = catalog.layer_index(catalog.tile(catalog.tile_id(key.as_str())).layer.as_str());
        if layer.is_some_and(|layer| catalog.layers()[layer].role == role) {
            Ok(key)
        } else {
            refuse(format!("{key} does not have the role {role:?}"))
        }
    }

    fn prefab(&self, name: &str) -> Outcome<PrefabId> {
        let all = self
            .world
            .prefab_ids()
            .map(|id| Ok((id, self.world.prefab(id)?.name.as_str(), id)))
            .collect::<Outcome<_>>()?;
        names::find("prefab", name, all).map_err(Refusal)
    }

    fn unused_prefab_name(&self, name: &str) -> Outcome {
        let is_taken = self.world.prefab_ids().any(|id| self.world.prefab(id).is_ok_and(|prefab| prefab.name == name));
        if is_taken { refuse(format!("a prefab or a POI is named {name:?} already")) } else { Ok(()) }
    }

    fn entity(&self, name: &str) -> Outcome<EntityRef> {
        let all = entities::all(&self.world)?;
        let named = all.iter().filter(|placed| !placed.entity.name.is_empty());
        names::find(
            "entity",
            name,
            named.map(|placed| (placed.id, placed.entity.name.as_str(), EntityRef::of(placed))).collect(),
        )
        .map_err(Refusal)
    }

    fn change_prefab(&mut self, id: PrefabId, change: impl FnOnce(&mut Prefab)) -> Outcome {
        store::change_prefab(&mut self.world, id, |prefab| {
            change(prefab);
            Ok(())
        })
    }

    /// A POI opens where it stands, so that roads and districts can read the land under it. Any other prefab opens alone.
    fn open(&mut self, name: &str) -> Outcome {
        let poi = self
            .world
            .pois()
            .find(|(_, poi)| self.world.poi_name(poi) == Ok(name))
            .and_then(|(id, _)| locate(&self.world, &[id]));
        self.scope = Some(poi.map_or_else(|| Located::alone(&self.world, self.prefab(name)?), Ok)?);
        self.floor = Floor::STREET;
        Ok(())
    }

    fn outdoors(&self) -> Outcome {
        match self.scope.as_ref().filter(|scope| !scope.is_poi()) {
            Some(scope) => refuse(format!(
                "this works on the world or in a POI, and the prefab {} is open: Close it first",
                scope.name()
            )),
            None => Ok(()),
        }
    }

    /// Refuses what would be dropped in silence for lying outside the open prefab.
    fn inside(&self, runs: Vec<TileRect>) -> Outcome<Vec<TileRect>> {
        let Some(scope) = &self.scope else { return Ok(runs) };
        match runs.iter().all(|&run| scope.prefab.size.rect().encloses(run)) {
            true => Ok(runs.into_iter().map(|run| scope.transform.rect(run)).collect()),
            false => refuse(format!("it reaches outside {}, which is {} tiles", scope.name(), scope.prefab.size)),
        }
    }

    fn check_properties(&self, type_key: &Key, properties: &BTreeMap<String, Value>) -> Outcome {
        let Some(entity_type) = self.world.catalog().entity_type(type_key.as_str()) else { return Ok(()) };
        properties.iter().try_for_each(|(name, value)| match (entity_type.properties.get(name), value) {
            (None, _) => refuse(format!("the type {type_key} has no property {name:?}")),
            (Some(default), _) if std::mem::discriminant(default) != std::mem::discriminant(value) => {
                refuse(format!("the property {name:?} takes a value like {default:?}"))
            }
            (_, Value::Choice(option))
                if entity_type.choices.get(name).is_none_or(|options| !options.contains(option)) =>
            {
                refuse(format!("{option:?} is not an option of the property {name:?}"))
            }
            _ => Ok(()),
        })
    }

    pub fn run(&mut self, operation: Operation) -> Outcome {
        self.scope = self.scope.as_ref().map(|scope| scope.again(&self.world)).transpose()?;
        let (scope, before) = (self.scope.clone(), self.world.clone());
        let (surface, frame) = (
            Surface::on(scope.as_ref(), self.floor),
            scope.as_ref().map_or(Transform::default(), |scope| scope.transform),
        );
        let turned = |turn: Orientation| turn.then(frame.orientation);
        // Doors and stairs go into whichever building is there, as in the window.
        let host = |at: TilePos| {
            scope.clone().filter(Located::is_alone).or_else(|| construction::host(&before, None, TileRect::single(at)))
        };
        match operation {
            Operation::World { name, start } => store::change_header(&mut self.world, |header| {
                header.name = name.unwrap_or(header.name.clone());
                header.start = start.map_or(header.start, |At(start)| frame.tile(start));
            }),
            Operation::Overmap { kind: Some(kind), .. } if before.catalog().kind_id(kind.as_str()).is_none() => {
                refuse(format!("this project has no kind {kind}"))
            }
            Operation::Overmap { kind, shape } => paint::overmap(&mut self.world, &shape.runs()?, kind.as_ref()),
            Operation::Open(name) => self.open(&name),
            Operation::Close => {
                (self.scope, self.floor) = (None, Floor::STREET);
                Ok(())
            }
            Operation::Floor(floor) => {
                self.floor = floor;
                Ok(())
            }
            Operation::Paint { tile, shape, turn, variant: Some(variant) } => {
                let (runs, tile) = (self.inside(shape.runs()?)?, self.tile(tile)?);
                surface.rework(&mut self.world, &runs, |plot| {
                    runs.iter().for_each(|&run| {
                        plot.fill_with_variant(surface.floor, run, (tile.as_str(), variant), turned(turn))
                    });
                    Ok(())
                })
            }
            Operation::Paint { tile, shape, turn, variant: None } => {
                let (runs, tile) = (self.inside(shape.runs()?)?, self.tile(tile)?);
                Surface { from_above: true, ..surface }.paint(&mut self.world, &runs, &tile, turned(turn))
            }
            Operation::Scatter { tiles, shape, share } => {
                let tiles: Vec<_> =
                    tiles.into_iter().map(|(tile, weight)| Ok((self.tile(tile)?, weight))).collect::<Outcome<_>>()?;
                let is_picked =
                    |&pos: &TilePos| hash::unit(hash::at(tiles.len() as u64 + 77, pos)) < share.unwrap_or(1.0);
                let runs: Vec<_> =
                    paint::cells(&self.inside(shape.runs()?)?)?.filter(is_picked).map(TileRect::single).collect();
                Surface { from_above: true, ..surface }.paint_mix(
                    &mut self.world,
                    &runs,
                    &tiles,
                    turned(Orientation::UPRIGHT),
                )
            }
            Operation::Erase { shape, layer } => {
                let index = |layer: Key| {
                    before
                        .catalog()
                        .layer_index(layer.as_str())
                        .ok_or(Refusal(format!("this project has no layer {layer}")))
                };
                let runs = self.inside(shape.runs()?)?;
                surface.erase(&mut self.world, &before, &runs, layer.map(index).transpose()?)
            }
            Operation::NoRoof(shape) => {
                let runs = self.inside(shape.runs()?)?;
                Surface { from_above: true, ..surface }.open_roof(&mut self.world, &runs)
            }
            Operation::Sculpt { how, shape, times } => {
                self.outdoors()?;
                let (from, to) = shape.ends(&shape.runs()?);
                let runs = self.inside(shape.runs()?)?;
                (0..times.clamp(1, 32)).try_for_each(|_| {
                    let before = self.world.clone();
                    surface.sculpt(&mut self.world, &before, &runs, how, (frame.tile(from), frame.tile(to)))
                })
            }
            Operation::Level { height, shape } => {
                let runs = self.inside(shape.runs()?)?;
                surface.rework(&mut self.world, &runs, |plot| {
                    paint::cells(&runs)?.for_each(|pos| plot.content.heights.set(pos, Some(height)));
                    Ok(())
                })
            }
            Operation::Road { through, plan } => {
                self.outdoors()?;
                roads::build(&mut self.world, &through.iter().map(|at| frame.tile(at.0)).collect::<Vec<_>>(), plan)
            }
            Operation::District { name, area, style, density, storeys, seed } => {
                self.outdoors()?;
                district::lay(
                    &mut self.world,
                    frame.rect(area.0),
                    DistrictPlan { style, density, storeys, seed },
                    name.as_deref(),
                )
                .map(drop)
            }
            Operation::Reroll { district: name, seed } => {
                let all = before.districts().map(|(id, district)| (id, district.name.as_str(), (id, district.plan)));
                let (id, plan) = names::find("district", &name, all.collect()).map_err(Refusal)?;
                district::reroll(&mut self.world, id, DistrictPlan { seed, ..plan }).map(drop)
            }
            Operation::Poi { name, area: Area(area), height, uneven, dynamic } => {
                self.unused_prefab_name(&name)?;
                let id = pois::place(&mut self.world, area)?;
                pois::change(&mut self.world, id, |poi| {
                    (poi.dynamic, poi.placement.base) = (dynamic, height.or(poi.placement.base).filter(|_| !uneven))
                })?;
                self.change_prefab(pois::get(&self.world, id)?.placement.prefab, |prefab| {
                    prefab.name.clone_from(&name)
                })?;
                self.open(&name)
            }
            Operation::Prefab { name, size, roof, tags } => {
                self.unused_prefab_name(&name)?;
                let (roof, id) = (
                    roof.map(|roof| self.tile(roof)).transpose()?,
                    store::add_prefab(&mut self.world, "Prefab", size)?,
                );
                self.change_prefab(id, |prefab| (prefab.name, prefab.roof, prefab.tags) = (name.clone(), roof, tags))?;
                self.open(&name)
            }
            Operation::Design { name, size, style, storeys, seed, roof } => {
                self.unused_prefab_name(&name)?;
                let roof = roof.map(|roof| self.tile(roof)).transpose()?;
                let id = Brief { style, size, storeys, seed }.make(&mut self.world, Some(&name))?;
                self.change_prefab(id, |prefab| prefab.roof = roof.or(prefab.roof.take()))
            }
            Operation::Room { area, kind, wall, flooring } => {
                let (usual, rect) = (RoomStyle::default(), self.inside(vec![area.0])?[0]);
                let flooring = self.tile_with(
                    Role::Ground,
                    flooring.unwrap_or(if kind == RoomKind::Balcony { usual.decking } else { usual.flooring }),
                )?;
                let style = RoomStyle {
                    kind,
                    wall: self.tile_with(Role::Wall, wall.unwrap_or(usual.wall))?,
                    decking: flooring.clone(),
                    flooring,
                };
                let host = scope.clone().filter(Located::is_alone).or_else(|| construction::host(&before, None, rect));
                construction::room(&mut self.world, host.as_ref(), self.floor, rect, &style).map(drop)
            }
            Operation::Door(At(at)) => Surface::on(host(frame.tile(at)).as_ref(), self.floor).opening(
                &mut self.world,
                frame.tile(at),
                Feature::Door,
            ),
            Operation::Window(At(at)) => Surface::on(host(frame.tile(at)).as_ref(), self.floor).opening(
                &mut self.world,
                frame.tile(at),
                Feature::Window,
            ),
            Operation::Windows(At(from), At(to)) => Surface::on(host(frame.tile(from)).as_ref(), self.floor).windows(
                &mut self.world,
                frame.tile(from),
                frame.tile(to),
            ),
            Operation::Stairs { at: At(at), reach } | Operation::Lift { at: At(at), reach } => {
                let (at, feature) = (
                    frame.tile(at),
                    if matches!(operation, Operation::Lift { .. }) { Feature::Lift } else { Feature::Stairs },
                );
                Surface::on(host(at).as_ref(), self.floor).link(&mut self.world, at, feature, reach, frame.orientation)
            }
            Operation::Repeat(times) => {
                let Some(scope) = &scope else { return refuse("open a prefab first") };
                self.floor = floors::repeat(&mut self.world, scope.placement.prefab, self.floor, times)?;
                Ok(())
            }
            Operation::Place { prefab, at: At(at), turn, name, properties } => {
                let id = self.prefab(&prefab)?;
                let rect = frame.rect(TileRect::new(at, turn.size(before.prefab(id)?.size)));
                let site = Site { rect, floor: self.floor, orientation: turned(turn) };
                let placement = crate::world::Placement { name, properties, ..crate::world::Placement::new(id, at) };
                buildings::place_as(&mut self.world, scope.as_ref(), placement, site).map(drop)
            }
            Operation::KeepStamp { name, area, extent, layer } => {
                let area = edit::Area::combined(before.size(), None, &self.inside(vec![area.0])?, Combine::Replace)?;
                let layer = layer.unwrap_or(before.catalog().layers()[before.catalog().ground_layer()].id.clone());
                let Some(area) = &area else { return Ok(()) };
                let mut stamp = Cutting { surface, area, extent, layer: &layer }.copy(&before)?;
                std::sync::Arc::make_mut(&mut stamp.picture).name = name;
                stamps::keep(&mut self.world, None, stamp).map(drop)
            }
            Operation::Stamp { stamp, at: At(at), turn } => {
                let all = before.stamps().map(|(id, stamp)| (id, stamp.picture.name.as_str(), stamp));
                let stamp = names::find("stamp", &stamp, all.collect()).map_err(Refusal)?;
                let rect = self.inside(vec![TileRect::new(at, turn.size(stamp.picture.size))])?[0];
                surface.stamp(&mut self.world, stamp, rect.min, turned(turn))
            }
            Operation::Entity { type_key, at, name, heading, size, properties } => {
                self.check_properties(&type_key, &properties)?;
                let entity = Entity { name, heading, size, properties, ..Entity::new(type_key, TilePos::ZERO) };
                paint::cells(&at.runs()?)?.try_for_each(|at| {
                    entities::add(&mut self.world, surface, &Entity { at, ..entity.clone() }.transformed(frame))
                        .map(drop)
                })
            }
            Operation::Link { from, property, to } => {
                let (from, to) = (self.entity(&from)?, self.entity(&to)?);
                let link = BTreeMap::from([(property, to.link_from(&from.path))]);
                entities::get(&before, &from)
                    .iter()
                    .try_for_each(|placed| self.check_properties(&placed.entity.type_key, &link))?;
                entities::change(&mut self.world, &from, |entity| entity.properties.extend(link))
            }
            Operation::FlightPath { name, speed, points } => {
                let id = paths::add(&mut self.world)?;
                paths::change(&mut self.world, id, |path| {
                    (path.name, path.speed, path.points) = (name, speed.unwrap_or(path.speed), points)
                })
            }
            Operation::Airship(name) => self
                .unused_prefab_name(&name)
                .and_then(|()| edit::design::airship(&mut self.world, Some(&name)))
                .map(drop),
            Operation::Object { name, at, vessel, radius, route, speed, lifted_by } => {
                let vessel = vessel.map(|name| self.prefab(&name)).transpose()?;
                let id = objects::add(&mut self.world, at, vessel)?;
                objects::change(&mut self.world, id, |object| {
                    (object.name, object.radius, object.route) = (name, radius, route);
                    (object.speed, object.lift) = (speed.unwrap_or(object.speed), lifted_by);
                })
            }
            Operation::Waive { rule, about, reason } => {
                let rules: Vec<_> = check::Rule::ALL.iter().map(|rule| rule.name()).collect();
                if !rules.contains(&rule.as_str()) {
                    return refuse(format!("there is no rule {rule}. The rules are {}", rules.join(", ")));
                }
                let mut found = check::run(&before);
                found.retain(|problem| problem.rule.name() == rule && problem.message.contains(&about));
                if found.is_empty() {
                    return refuse(format!("no problem of the rule {rule} mentions {about:?}"));
                }
                found.iter().try_for_each(|problem| check::waive(&mut self.world, problem, &reason))
            }
        }
    }
}

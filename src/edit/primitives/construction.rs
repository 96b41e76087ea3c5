//! Which building a room, a door or stairs go into, and starting or enlarging it for them.

use super::buildings::{self, Site};
use super::locate::{Located, locate};
use super::paint::Surface;
use super::rooms::{Reach, RoomStyle};
use super::{library, store};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Feature, Floor, Key, Orientation, PlacementId, Role, TilePos, TileRect, World};

/// The open building if an area touches it, or else the building that the area overlaps.
pub fn host(world: &World, scope: Option<&Located>, rect: TileRect) -> Option<Located> {
    let open = scope.filter(|scope| !scope.is_poi() && world.size().overlaps(scope.rect, rect.grown(1)));
    open.cloned().or_else(|| {
        let under = world.instances_in(rect).ok()?;
        let is_outermost =
            |path: &[PlacementId]| under.iter().all(|outer| outer.is_poi || outer.path != path[..path.len() - 1]);
        locate(world, &under.iter().rfind(|instance| !instance.is_poi && is_outermost(&instance.path))?.path)
    })
}

/// The tiles that a room would take once it has snapped to the walls beside it.
pub fn room_rect(
    world: &World,
    host: Option<&Located>,
    floor: Floor,
    rect: TileRect,
    style: &RoomStyle,
) -> Outcome<TileRect> {
    buildings::check_loose(rect)?;
    Surface::on(host, floor).read(world, &[rect.grown(2)])?.room_rect(floor, rect, style.kind)
}

/// Builds a room and returns its building. An existing building grows to hold it; otherwise a new one is started.
pub fn room(
    world: &mut World,
    host: Option<&Located>,
    floor: Floor,
    rect: TileRect,
    style: &RoomStyle,
) -> Outcome<Option<Located>> {
    let taken = room_rect(world, host, floor, rect, style)?;
    let host = match host {
        _ if !style.kind.adds() => host.cloned(),
        Some(host) if host.is_poi() => Some(host.clone()),
        Some(host) => {
            let own = host.transform.inverse().rect(host.on_own_lap(world, taken));
            library::grow(world, host.placement.prefab, own)?;
            world.shown_vessel().map(|vessel| world.only_vessel(Default::default(), vessel)).transpose()?;
            Some(host.again(world)?)
        }
        None if world.is_vessel_only() => return refuse("It must touch the vessel"),
        None => {
            let prefab = store::add_prefab(world, "Building", taken.size())?;
            let site = Site { rect: taken, floor: Floor::STREET, orientation: Orientation::UPRIGHT };
            let path = buildings::place(world, None, prefab, site)?;
            locate(world, &path)
        }
    };
    Surface::on(host.as_ref(), floor)
        .rework(world, &[taken.grown(2)], |work_area| work_area.build(floor, taken, style))?;
    Ok(host)
}

impl Surface<'_> {
    /// Makes the wall on or beside a tile a door or a window, or a wall again.
    pub fn opening(self, world: &mut World, near: TilePos, feature: Feature) -> Outcome {
        self.rework(world, &[TileRect::single(near).grown(2)], |work_area| {
            let (pos, key) = work_area.opening(self.floor, near, feature)?;
            work_area.put_as(Role::Wall, self.floor, pos, key.as_str(), Orientation::UPRIGHT);
            Ok(())
        })
    }

    /// The tiles of a run of wall that take a row of windows: every other one, and none where walls meet.
    pub fn window_row(self, world: &World, from: TilePos, to: TilePos) -> Outcome<Vec<(TilePos, Key)>> {
        let run = TileRect::spanning(from, to);
        buildings::check_loose(run)?;
        let work_area = self.read(world, &[run.grown(2)])?;
        let is_outer = |pos: TilePos| {
            let indoors = pos.neighbours().map(|near| work_area.is_indoor(self.floor, near));
            work_area.is_walled(self.floor, pos) && indoors.contains(&true) && indoors.contains(&false)
        };
        let is_plain = |pos| {
            work_area
                .tile(self.floor, Role::Wall, pos)
                .is_some_and(|wall| wall.feature.is_none() && (wall.facade.is_some() || is_outer(pos)))
        };
        let spots = run.tiles().filter(|&pos| (pos.x - from.x + pos.y - from.y) % 2 == 0 && is_plain(pos));
        Ok(spots.filter_map(|pos| work_area.opening(self.floor, pos, Feature::Window).ok()).collect())
    }

    pub fn windows(self, world: &mut World, from: TilePos, to: TilePos) -> Outcome {
        let row = self.window_row(world, from, to)?;
        if row.is_empty() {
            return refuse(format!("Floor {} has no outer wall there to put windows in", self.floor));
        }
        self.rework(world, &[TileRect::spanning(from, to).grown(1)], |work_area| {
            for (pos, key) in row {
                work_area.put_as(Role::Wall, self.floor, pos, key.as_str(), Orientation::UPRIGHT);
            }
            Ok(())
        })
    }

    /// Joins floors with stairs or a lift.
    pub fn link(self, world: &mut World, pos: TilePos, key: &Key, reach: Reach, orientation: Orientation) -> Outcome {
        self.rework(world, &[TileRect::single(pos).grown(1)], |work_area| {
            work_area.link_with(&work_area.shaft(self.floor, pos, reach)?, pos, key, orientation);
            Ok(())
        })
    }
}

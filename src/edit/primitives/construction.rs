//! Which building a room, a door or stairs go into, and starting or enlarging it for them.

use super::buildings::{self, Site};
use super::locate::{Located, locate};
use super::paint::Surface;
use super::rooms::{Reach, RoomStyle};
use super::{library, store};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Floor, Key, Orientation, PlacementId, TilePos, TileRect, World};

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
    /// Joins floors with stairs or a lift.
    pub fn link(self, world: &mut World, pos: TilePos, key: &Key, reach: Reach, orientation: Orientation) -> Outcome {
        self.rework(world, &[TileRect::single(pos).grown(1)], |work_area| {
            work_area.link_with(&work_area.shaft(self.floor, pos, reach)?, pos, key, orientation);
            Ok(())
        })
    }
}

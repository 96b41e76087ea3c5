//! Where the overmap's vessels are, when no game is moving them.

use glam::DVec2;

use crate::scene::flight::Flight;
use crate::scene::motion::VesselPose;
use crate::scene::view::View;
use crate::world::{FlightPath, Floor, PathPoint, World};

/// Where each vessel is on its route after `clock` seconds, ignoring collisions and fuel.
pub fn vessels_at(world: &World, clock: f64) -> Vec<VesselPose> {
    let poses = world.objects().filter_map(|(_, object)| {
        let stops = [&object.at].into_iter().chain(&object.route).chain([&object.at]);
        let points =
            stops.map(|stop| PathPoint(stop.position().x, stop.position().y, stop.2 as f32 / Floor::METRES)).collect();
        let round =
            Flight::new(&FlightPath { speed: object.speed.max(1e-3), points, ..FlightPath::new("") }, world.size())?;
        let mut view = View::new(DVec2::ZERO, 0.0);
        round.steer(&mut view, clock % round.seconds().max(1e-3));
        Some(VesselPose {
            prefab: object.vessel?,
            position: view.position,
            altitude: view.altitude,
            heading: view.heading,
        })
    });
    poses.collect()
}

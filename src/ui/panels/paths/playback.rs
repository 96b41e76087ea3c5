//! Playing a flight path in the preview, recording one from it, and measuring one against the world.

use std::sync::Arc;

use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::primitives::paths;
use crate::scene::{Flight, Profile};
use crate::ui::job::Job;
use crate::ui::workspace::Workspace;
use crate::world::{FlightPath, Floor, LoadError, PathId, World};

/// Metres by which a recording may stray from what was flown, so that straight legs need no points.
const RECORDING_TOLERANCE: f64 = 0.25;

#[derive(Default)]
pub struct Playback {
    pub seconds: f64,
    pub is_playing: bool,
    /// Where the camera has been, and the seconds that it has spent moving.
    pub recording: Option<(Vec<glam::DVec3>, f64)>,
    pub selected_point: Option<usize>,
    /// The world and the path that were last sent to be measured.
    measured: Option<(World, PathId)>,
    profile: Option<(PathId, Result<Profile, LoadError>)>,
    job: Option<Job<(PathId, Result<Profile, LoadError>)>>,
}

impl Playback {
    pub fn is_settled(&self) -> bool {
        self.job.is_none()
    }

    /// The path's latest profile. A changed world is measured again in the background.
    pub fn profile(
        &mut self,
        context: &egui::Context,
        world: &World,
        id: PathId,
        flight: &Flight,
    ) -> Option<&Result<Profile, LoadError>> {
        if self.job.is_none() && self.measured.as_ref().is_none_or(|(of, path)| !of.is_same(world) || *path != id) {
            self.measured = Some((world.clone(), id));
            let world = world.clone();
            let flight = flight.clone();
            self.job = Some(Job::start(context, move || (id, flight.profile(&world))));
        }
        self.profile.as_ref().filter(|(of, _)| *of == id).map(|(_, profile)| profile)
    }
}

/// Simplifies a track by Ramer–Douglas–Peucker, keeping the points that a straight line would miss by too much.
fn simplified(track: &[glam::DVec3]) -> Vec<glam::DVec3> {
    let first = track[0];
    let last = track[track.len() - 1];
    let miss = |point: glam::DVec3| {
        let along = ((point - first).dot(last - first) / (last - first).length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance(first.lerp(last, along))
    };
    match (0..track.len())
        .max_by(|&a, &b| miss(track[a]).total_cmp(&miss(track[b])))
        .filter(|&worst| miss(track[worst]) > RECORDING_TOLERANCE)
    {
        Some(worst) => [simplified(&track[..=worst]), simplified(&track[worst..]).split_off(1)].concat(),
        None => vec![first, last],
    }
}

impl Playback {
    /// Puts the preview where the current path is at a moment.
    pub(super) fn seek(&mut self, workspace: &mut Workspace, seconds: f64) {
        let Some(flight) =
            current_path(workspace).and_then(|(_, path)| Flight::new(&path, workspace.editor.world().size()))
        else {
            return self.is_playing = false;
        };

        self.is_playing &= seconds < flight.seconds();
        self.seconds = seconds.clamp(0.0, flight.seconds());
        workspace.preview.is_walking = false;
        flight.steer(&mut workspace.preview.view, self.seconds);
        workspace.context.request_repaint();
    }

    pub fn advance_flight(&mut self, workspace: &mut Workspace, seconds: f32) {
        let view = &workspace.preview.view;
        self.profile = Job::finish(&mut self.job).or(self.profile.take());
        self.is_playing &= !workspace.preview.was_steered;
        if let Some((track, moving)) = &mut self.recording {
            let last = track.last().map_or(view.position, |last| last.truncate());
            let here = (last + workspace.editor.world().size().point_delta(last, view.position))
                .extend((view.altitude.max(0.0) * Floor::METRES).into());
            if track.last().is_none_or(|last| last.distance(here) > 1e-3) {
                track.push(here);
                *moving += f64::from(seconds);
            }
        }
        if self.is_playing {
            self.seek(workspace, self.seconds + f64::from(seconds));
        }
    }

    /// Keeps what was flown as a new path, at the speed that it was flown on average.
    pub(super) fn finish_recording(&mut self, workspace: &mut Workspace) {
        let Some((track, moving)) = self.recording.take().filter(|(track, _)| track.len() > 1) else {
            return workspace.notices.announce("Nothing was recorded, because the camera did not move");
        };
        let length: f64 = track.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let world = workspace.editor.world();
        let points = simplified(&track)
            .into_iter()
            .map(|point| paths::point(world, point.truncate(), point.z as f32 / Floor::METRES));
        let speed =
            ((length / moving * 10.0).round() / 10.0).clamp(*FlightPath::SPEEDS.start(), *FlightPath::SPEEDS.end());
        let command = commands::AddFlightPath { name: None, speed: Some(speed), points: points.collect() };
        let outcome = workspace.editor.run("Record flight path", command);
        workspace.editor.path = match outcome.as_ref().map(|effects| &effects.things[..]) {
            Ok(&[Thing::FlightPath(id)]) => Some(id),
            _ => None,
        };
        self.seconds = 0.0;
        workspace.notices.report(outcome);
    }
}

pub(super) fn current_path(workspace: &Workspace) -> Option<(PathId, Arc<FlightPath>)> {
    workspace
        .editor
        .world()
        .flight_paths()
        .find(|&(id, _)| Some(id) == workspace.editor.path)
        .map(|(id, path)| (id, path.clone()))
}

//! Remembering where the cameras were, for a project that is reopened and for leaving a vessel.

use std::collections::BTreeMap;

use super::preferences::Place;
use super::state::Workspace;

fn place(workspace: &Workspace) -> Place {
    let canvas = &workspace.canvas.camera;
    let view = &workspace.preview.view;
    Place {
        canvas_centre: canvas.centre,
        canvas_scale: canvas.scale(),
        camera: view.position,
        altitude: view.altitude,
        art_sources: BTreeMap::new(),
    }
}

pub fn go_back_to(workspace: &mut Workspace, place: &Place) {
    workspace.canvas.camera.jump_to(place.canvas_centre, place.canvas_scale);
    workspace.preview.go_over(place.camera);
    workspace.preview.set_altitude(place.altitude);
}

pub fn remember_place(workspace: &mut Workspace) {
    let place = Place {
        art_sources: workspace.art_sources.clone(),
        ..workspace.planet_place.clone().unwrap_or_else(|| place(workspace))
    };
    let folder = workspace.project_folder();
    workspace.preferences.places.extend(folder.map(|folder| (folder, place)));
}

/// Moves the cameras to a vessel's decks when they are opened, and back to the planet when they are closed.
pub fn follow_boarding(workspace: &mut Workspace) {
    let decks = workspace.editor.breadcrumb().into_iter().next().filter(|_| workspace.editor.world().is_vessel_only());
    match (decks, workspace.planet_place.take()) {
        (Some(decks), None) => {
            workspace.planet_place = Some(place(workspace));
            workspace.canvas.camera.open_on(decks.rect.grown(3));
            workspace.preview.go_over(decks.rect.centre().centre());
            workspace.preview.set_altitude(0.0);
        }
        (None, Some(planet_place)) if workspace.canvas.camera.is_moving() => {
            workspace.preview.go_over(planet_place.camera)
        }
        (None, Some(planet_place)) => go_back_to(workspace, &planet_place),
        (_, planet_place) => workspace.planet_place = planet_place,
    }
}

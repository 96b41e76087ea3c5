//! Remembering where the cameras were, for a project that is reopened and for leaving a vessel.

use super::preferences::Place;
use super::state::Workspace;
use crate::edit::editor::brush::Ink;

fn place(workspace: &Workspace) -> Place {
    let canvas = &workspace.canvas.camera;
    let view = &workspace.preview.view;
    let editor = &workspace.editor;
    let tile = |ink: &Ink| if let Ink::Tile(key) = ink { Some(key.clone()) } else { None };
    Place {
        canvas_centre: canvas.centre,
        canvas_scale: canvas.scale(),
        camera: view.position,
        altitude: view.altitude,
        art_sources: workspace.art_sources.clone(),
        layers: editor.layers.clone(),
        locks: editor.history.locks.clone(),
        recent_tiles: editor.brush.recent().iter().filter_map(tile).collect(),
        palette: Some(editor.ink().medium()),
    }
}

fn go_back_to(workspace: &mut Workspace, place: &Place) {
    workspace.canvas.camera.jump_to(place.canvas_centre, place.canvas_scale);
    workspace.preview.go_over(place.camera);
    workspace.preview.set_altitude(place.altitude);
}

/// Sets the editor as it was when the project was last open.
pub fn restore_place(workspace: &mut Workspace) {
    let stored = workspace.project_folder().and_then(|folder| workspace.preferences.places.get(&folder));
    let Some(place) = stored.cloned() else { return };
    go_back_to(workspace, &place);
    workspace.art_sources = place.art_sources;
    let editor = &mut workspace.editor;
    editor.layers = place.layers;
    editor.history.locks = place.locks;
    editor.brush.set_recent(place.recent_tiles);
    place.palette.into_iter().for_each(|medium| editor.switch_medium(medium));
    editor.forget_missing();
}

pub fn remember_place(workspace: &mut Workspace) {
    let mut place = place(workspace);
    if let Some(&Place { canvas_centre, canvas_scale, camera, altitude, .. }) = workspace.planet_place.as_ref() {
        place = Place { canvas_centre, canvas_scale, camera, altitude, ..place };
    }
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

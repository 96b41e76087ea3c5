//! Bringing things into view.

use super::requests::PanelId;
use super::state::Workspace;
use crate::edit::editor::selection;
use crate::edit::history::History;
use crate::edit::{Outcome, Refusal};
use crate::qa::ViewArguments;
use crate::scene::View;
use crate::world::{DirtyRegions, Floor, TilePos, TileRect};

/// Moves through the history, and brings what changed into view if none of it is.
pub fn travel(workspace: &mut Workspace, step: impl FnOnce(&mut History)) {
    let before = workspace.editor.history.committed().clone();
    workspace.editor.travel(step);
    let world = workspace.editor.world();
    let camera = &mut workspace.canvas.camera;
    let dirty = DirtyRegions::between(&before, world);
    let areas = dirty.areas(world, camera.visible());
    if let Some(area) =
        areas.first().filter(|_| !areas.iter().any(|&area| world.size().overlaps(area, camera.visible())))
    {
        camera.look_at(area.centre().centre());
    }
    if !areas.is_empty() {
        workspace.requests.show_panel(PanelId::CANVAS);
    }
    if dirty.is_on_roofs(world) {
        return workspace.editor.from_above = true;
    }
    let floor =
        dirty.floor().and_then(|floor| floor.offset(workspace.editor.scope().map_or(0, |scope| scope.floor.number())));
    // From above, the street's outdoors and every roof are in view already.
    if let Some(floor) = floor.filter(|&floor| !workspace.editor.from_above || floor < Floor::STREET) {
        workspace.editor.show_floor(floor);
    }
}

pub fn show_area(workspace: &mut Workspace, area: TileRect) {
    let camera = &mut workspace.canvas.camera;
    camera.frame(workspace.editor.world().size().near(area, TilePos::under(camera.centre)), 0.9);
    workspace.requests.show_panel(PanelId::CANVAS);
}

/// Frames the selection, or else what is open, or else the start.
pub fn zoom_to_selection(workspace: &mut Workspace) {
    let start = TileRect::single(workspace.editor.world().header().start).grown(38);
    let rect =
        selection::bounds(&workspace.editor).or(workspace.editor.scope().map(|scope| scope.rect)).unwrap_or(start);
    show_area(workspace, rect.grown(2).union(TileRect::single(rect.centre()).grown(7)));
}

/// Goes to the view that a `skywright render` command, or its flags, would draw.
pub fn go_to_view(workspace: &mut Workspace, command: &str) -> Outcome {
    let view = ViewArguments::read(command).map_err(|cause| Refusal(format!("That is not a view: {cause}")))?;
    let preview = &mut workspace.preview;
    preview.is_walking = view.is_on_foot() && view.altitude != 0.0;
    preview.is_playing = false;
    preview.view = View { pixel_scale: preview.view.pixel_scale, ..view };
    preview.go_over(view.position);
    workspace.canvas.camera.look_at(view.position);
    Ok(())
}

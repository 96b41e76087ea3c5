//! Opening a project, and bringing the window up to date when it has been saved or has changed on disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::canvas_view::CanvasView;
use super::places;
use super::preview_camera::PreviewCamera;
use super::requests::{Departure, PanelEvent, PanelId};
use super::state::Workspace;
use crate::check::conflicts;
use crate::edit::Editor;
use crate::edit::editor::brush::Medium;
use crate::merge::Side;
use crate::priority::lower_priority;
use crate::project::Project;
use crate::project::template::Template;
use crate::ui::job::Job;
use crate::ui::widgets;
use crate::world::{DocumentKey, TileRect, World};

/// How many tiles of the harbour show on each side of its start.
const HARBOUR_VIEW: i32 = 32;

pub fn open(workspace: &mut Workspace, path: &Path) -> Result<()> {
    let project = Project::open(path)?;
    switch_to(workspace, project.world().clone(), Some(project));
    Ok(())
}

/// Records a finished save. Edits made while it ran are still unsaved, so `then` may ask about them again.
pub fn saved(workspace: &mut Workspace, project: Project, then: Option<Departure>) {
    workspace.editor.history.mark_saved(Some(project.world()));
    workspace.preferences.opened(Some(project.folder()));
    if !conflicts::disputed(project.world()).is_empty() {
        workspace.notices.warn("Saved, with conflicts that are not settled: take a side in Problems before you commit");
    } else if workspace.project.as_ref().is_some_and(Project::is_outdated) {
        workspace.notices.warn(format!("Saved. {}", crate::project::upgrade::notice()));
    } else if workspace.notices.current().is_none_or(|notice| !notice.is_warning) {
        workspace.notices.announce(format!("Saved {}", project.folder().display()));
    }
    let saved = workspace.project.insert(project).world().clone();
    export_after_saving(workspace, &saved);
    workspace.requests.departure = then;
}

pub fn save_picture(workspace: &mut Workspace, target: &Path) -> Result<()> {
    let view = workspace.shown_view();
    let image = workspace
        .preview
        .picture(&mut workspace.graphics, workspace.editor.world(), &view)
        .context("the preview could not be drawn")?;
    crate::qa::png::save(&image, target)?;
    workspace.notices.announce(format!("Saved {}", target.display()));
    Ok(())
}

/// A path beside the project, named after the world, at which nothing exists yet.
pub fn unused_path(workspace: &Workspace, ending: &str) -> PathBuf {
    unused_path_for(workspace, workspace.name(), ending)
}

/// The same, named after something else.
pub fn unused_path_for(workspace: &Workspace, name: &str, ending: &str) -> PathBuf {
    let documents =
        || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_path_buf());
    let last = workspace.project_folder().or(workspace.preferences.recent.first().cloned());
    let beside = last.and_then(|folder| Some(folder.parent()?.to_path_buf())).or_else(documents).unwrap_or_default();
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "world".into() } else { words.join("-").to_lowercase() };
    let names = [format!("{stem}{ending}")].into_iter().chain((2..).map(|number| format!("{stem}-{number}{ending}")));
    names.map(|name| beside.join(name)).find(|path| !path.exists()).unwrap_or_default()
}

pub fn switch_to(workspace: &mut Workspace, world: World, project: Option<Project>) {
    workspace.graphics.start_over(&world);
    places::remember_place(workspace);
    workspace.canvas = CanvasView::new(&world);
    workspace.preview = PreviewCamera::new(&world);
    workspace.editor = Editor::new(world);
    workspace.project = project;
    workspace.shows_welcome = false;
    workspace.notices.dismiss();
    workspace.art_sources.clear();
    workspace.planet_place = None;
    workspace.playtest = Default::default();
    workspace.checks = Default::default();
    workspace.auditing = Default::default();
    workspace.totals = Default::default();
    workspace.disk = Default::default();
    workspace.requests.tell_panels(PanelEvent::WorldOpened);
    resume(workspace);
}

/// Puts the cameras back where the project was left, and starts reading its prefabs.
pub fn resume(workspace: &mut Workspace) {
    places::restore_place(workspace);
    workspace.preferences.opened(workspace.project.as_ref().map(Project::folder));
    let world = workspace.editor.world().clone();
    workspace.preload = Some(Job::start(&workspace.context, move || {
        lower_priority();
        Ok(world.prefab_ids().map(|id| world.prefab(id).map(drop)).fold(Ok(()), Result::and)?)
    }));
}

/// Rebuilds the views after a change on disk that the renderer cannot follow as an edit: the world was resized,
/// prefabs were added or removed, or a document that had not been read yet changed.
fn start_views_over(workspace: &mut Workspace, before: &World) {
    let world = workspace.editor.world();
    if world.size() != before.size() {
        workspace.canvas = CanvasView::new(world);
        workspace.preview = PreviewCamera::new(world);
        workspace.requests.tell_panels(PanelEvent::WorldResized);
    }
    let was_unread = |key| before.slot(&key).is_some_and(|slot| slot.peek().is_none());
    if world.size() != before.size()
        || !world.prefab_ids().eq(before.prefab_ids())
        || world.changes_since(before).into_iter().any(was_unread)
    {
        workspace.graphics.start_over(world);
    }
}

/// Merges the project as it is on disk into the window. Without `on_clash`, it fails with the files that need one.
pub fn take_in(workspace: &mut Workspace, project: &Project, on_clash: Option<Side>) -> Result<(), Vec<DocumentKey>> {
    let before = workspace.editor.world().clone();
    let was_saved = workspace.editor.history.is_saved();
    let changed = workspace.project.as_ref().map_or(0, |known| project.world().changes_since(known.world()).len());
    if changed == 0 {
        workspace.project = Some(project.clone());
        return Ok(());
    }
    let mut result = Ok(());
    workspace.editor.travel(|history| result = history.take_in(project.world(), on_clash));
    result?;
    workspace.project = Some(project.clone());
    start_views_over(workspace, &before);
    let files = widgets::counted(changed, "file");
    let disputed = conflicts::disputed(workspace.editor.world());
    if disputed.iter().any(|key| !conflicts::disputed(&before).contains(key)) {
        workspace.disk.cancel_departure();
        workspace.requests.show_panel(PanelId::PROBLEMS);
        workspace.notices.warn(format!("{files} changed on disk, with conflicts: settle them in Problems"));
    } else if was_saved {
        workspace.notices.announce(format!("Reloaded {files} that changed on disk"));
    } else {
        workspace.notices.announce(format!("Merged {files} that changed on disk with your unsaved edits"));
    }
    Ok(())
}

fn export_after_saving(workspace: &mut Workspace, saved: &World) {
    match workspace.last_export().cloned() {
        _ if !workspace.preferences.exports_on_save => {}
        Some(request) => {
            workspace.exporting.start(&workspace.context, saved.clone(), request, workspace.checks.error_checker());
            workspace.notices.append("Exporting…");
        }
        None => workspace.notices.append("Export once, and every save will repeat that"),
    }
}

/// Shows a sample that has just been opened. The harbour's art is small, so the canvas starts closer to it.
pub fn frame_sample(workspace: &mut Workspace, sample: Template) {
    if sample == Template::Harbour {
        workspace.canvas.camera.open_on(TileRect::single(workspace.editor.world().header().start).grown(HARBOUR_VIEW));
        workspace.editor.switch_medium(Medium::Tiles);
    }
}

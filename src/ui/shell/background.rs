//! Starting the window's background work, and showing its results.

use crate::export::Cancelled;
use crate::ui::dialogs::clash::merge_or_ask;
use crate::ui::dialogs::failure::{show_bug, show_failure};
use crate::ui::dialogs::recover::Offer;
use crate::ui::job::{self, Job};
use crate::ui::workspace::disk::DiskResult;
use crate::ui::workspace::{Dialog, Workspace, files};

/// Reports an export that no dialog is waiting for.
fn finish_export(workspace: &mut Workspace) {
    if workspace.has_dialog_that(Dialog::awaits_export) {
        return;
    }
    match workspace.exporting.finish(&workspace.context) {
        Some(Ok(summary)) => workspace.notices.announce(summary),
        Some(Err(error)) if error.is::<Cancelled>() => workspace.notices.announce(error),
        Some(Err(error)) if workspace.dialog.is_some() => {
            workspace.notices.warn(format!("The export failed: {error:#}"))
        }
        Some(Err(error)) => show_failure(workspace, "The export failed", Err(error)),
        None => {}
    }
}

pub fn finish_jobs(workspace: &mut Workspace) {
    finish_export(workspace);
    if let Some(result) = Job::finish(&mut workspace.preload) {
        show_failure(workspace, "A prefab could not be read. It will not be changed or overwritten", result);
    }
    if workspace.dialog.is_none()
        && let Some(bug) = job::take_bug(&workspace.context)
    {
        show_bug(workspace, bug);
    }
}

/// Saves, and merges changes on disk, but never in the middle of a drag.
pub fn follow_disk(workspace: &mut Workspace) {
    let is_paused =
        |workspace: &Workspace| workspace.editor.is_dragging() || workspace.has_dialog_that(Dialog::pauses_disk);
    if is_paused(workspace) {
        return;
    }
    match workspace.disk.finish_job(&mut workspace.notices) {
        Some(DiskResult::Read(project)) => merge_or_ask(workspace, project, None),
        Some(DiskResult::Saved(project, then)) => files::saved(workspace, project, then),
        Some(DiskResult::ReadPanicked(bug)) => job::report(&workspace.context, bug),
        Some(DiskResult::SaveFailed(error)) => {
            show_failure(workspace, "The project was not saved, and your work is still here", Err(error))
        }
        None => {}
    }
    if let Some(project) = workspace.project.as_ref().filter(|_| !is_paused(workspace)) {
        workspace.disk.start_job(&workspace.context, project, workspace.editor.history.committed());
    }
}

/// Keeps the recovery snapshots up to date, and offers any that a crash left. It runs after a frame's edits.
pub fn keep_work_safe(workspace: &mut Workspace) {
    let folder = workspace.project_folder();
    let Some(safety) = &mut workspace.safety else { return };
    if workspace.may_quit || workspace.editor.history.is_saved() {
        safety.clear();
    } else {
        let saved = workspace.project.as_ref().map(|project| project.world().clone());
        safety.keep(workspace.editor.world(), folder.zip(saved));
    }
    if let Some(error) = safety.take_failure() {
        log::error!("no recovery snapshot was written: {error:#}");
        workspace.notices.warn(format!("Your unsaved work has no recovery snapshot: {error:#}"));
    }
    if workspace.dialog.is_some() {
        return;
    }
    match safety.finish_search() {
        Some((orphans, _)) if !orphans.is_empty() => {
            workspace.open_dialog(Offer::new(orphans));
            workspace.context.request_repaint();
        }
        Some((_, true)) => workspace.notices.announce("There is no unsaved work to recover"),
        _ => {}
    }
}

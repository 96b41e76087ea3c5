//! Reloading a sheet of art when an artist saves the file that it was added from.

use std::collections::BTreeSet;

use crate::edit::commands;
use crate::edit::primitives::definitions;
use crate::project::watch::Watch;
use crate::ui::workspace::Workspace;

#[derive(Default)]
pub struct ArtWatch {
    watch: Option<Watch>,
}

impl ArtWatch {
    pub fn follow(&mut self, workspace: &mut Workspace) {
        let folders: BTreeSet<_> =
            workspace.art_sources.values().filter_map(|file| Some(file.parent()?.to_path_buf())).collect();
        if self.watch.as_ref().is_none_or(|watch| *watch.folders() != folders) {
            let context = workspace.context.clone();
            let (watch, failure) = Watch::new(folders, move || context.request_repaint());
            self.watch = Some(watch);
            failure
                .into_iter()
                .for_each(|error| workspace.notices.warn(format!("Art will not reload by itself: {error}")));
        }
        let Some(watch) = self.watch.as_mut().filter(|_| !workspace.editor.is_dragging()) else { return };
        let changed = watch.changes();
        if watch.is_waiting() {
            workspace.context.request_repaint_after(Watch::QUIET);
        }
        if changed.is_empty() {
            return;
        }
        let has_changed = |file: &&std::path::PathBuf| file.canonicalize().is_ok_and(|file| changed.contains(&file));
        let sheets = definitions::tilesets(workspace.editor.world()).filter_map(|(key, tileset)| {
            Some((key.clone(), tileset.name.clone(), workspace.art_sources.get(key).filter(has_changed)?.clone()))
        });
        for (tileset, name, file) in sheets.collect::<Vec<_>>() {
            match workspace.editor.run(&format!("Reload {name}"), commands::ReplaceImage { tileset, file }) {
                Ok(_) => workspace.notices.announce(format!("Reloaded the art of {name}")),
                Err(refusal) => workspace.notices.warn(refusal),
            }
        }
    }
}

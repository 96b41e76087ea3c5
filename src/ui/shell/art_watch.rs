//! Reloading a sheet of art when an artist saves the file that it was added from.

use std::collections::BTreeSet;
use std::path::Path;

use crate::edit::sheets::{self, Sheet};
use crate::edit::{Outcome, definitions};
use crate::project::watch::Watch;
use crate::ui::workspace::Workspace;
use crate::world::Tileset;

impl Workspace {
    pub fn watch_art(&mut self) {
        let folders: BTreeSet<_> =
            self.art_sources.values().filter_map(|file| Some(file.parent()?.to_path_buf())).collect();
        if self.art_watch.as_ref().is_none_or(|watch| *watch.folders() != folders) {
            let context = self.context.clone();
            let (watch, failure) = Watch::new(folders, move || context.request_repaint());
            self.art_watch = Some(watch);
            failure.into_iter().for_each(|error| self.warn(format!("Art will not reload by itself: {error}")));
        }
        let Some(watch) = self.art_watch.as_mut().filter(|_| !self.editor.is_dragging()) else { return };
        let changed = watch.changes();
        if watch.is_waiting() {
            self.context.request_repaint_after(Watch::QUIET);
        }
        if changed.is_empty() {
            return;
        }
        let has_changed = |file: &&std::path::PathBuf| file.canonicalize().is_ok_and(|file| changed.contains(&file));
        let sheets = definitions::tilesets(self.editor.world()).filter_map(|(key, tileset)| {
            Some((tileset.clone(), self.art_sources.get(key).filter(has_changed)?.clone()))
        });
        for (tileset, file) in sheets.collect::<Vec<_>>() {
            let outcome = self.copy_art(&tileset, &file);
            self.report(outcome);
        }
    }

    fn copy_art(&mut self, tileset: &Tileset, source: &Path) -> Outcome {
        let sheet = Sheet::read(source)?;
        self.editor
            .history
            .apply(&format!("Reload {}", tileset.name), |world| sheets::replace_image(world, tileset, &sheet))?;
        self.announce(format!("Reloaded the art of {}", tileset.name));
        Ok(())
    }
}

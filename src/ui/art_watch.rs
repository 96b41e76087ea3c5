//! Reloading a sheet of art when an artist saves it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::workspace::Workspace;
use crate::edit::sheets::{self, Sheet};
use crate::edit::{Outcome, definitions};
use crate::project::watch::Watch;
use crate::world::{DocumentKey, Tileset};

/// Seconds for which a file must be left alone before it is read, so that half of one never is.
const QUIET: f64 = 0.25;

#[derive(Default)]
pub struct ArtWatch {
    watch: Option<Watch>,
    changed: BTreeSet<PathBuf>,
    quiet_from: f64,
}

impl Workspace {
    /// Each sheet's file in the project, and the file that it was added from, with whether it is the latter.
    fn art_files(&self) -> Vec<(PathBuf, Arc<Tileset>, bool)> {
        let (folder, mut files) = (self.project_folder(), Vec::new());
        for (key, tileset) in definitions::tilesets(self.editor.world()) {
            files.extend(
                folder.iter().map(|folder| (folder.join("tilesets").join(&tileset.image), tileset.clone(), false)),
            );
            files.extend(self.art_sources.get(key).map(|source| (source.clone(), tileset.clone(), true)));
        }
        files
    }

    pub fn watch_art(&mut self) {
        let (files, context, now) = (self.art_files(), self.context.clone(), self.context.input(|input| input.time));
        let folders: BTreeSet<_> = files.iter().filter_map(|(file, ..)| Some(file.parent()?.to_path_buf())).collect();
        let art = &mut self.art_watch;
        if art.watch.as_ref().is_none_or(|watch| *watch.folders() != folders) {
            let (watch, failure) = Watch::new(folders, move || context.request_repaint());
            art.watch = Some(watch);
            if let Some(error) = failure {
                return self.warn(format!("Art will not reload by itself: {error}"));
            }
        }
        for path in art.watch.iter().flat_map(Watch::changes) {
            art.changed.insert(path);
            art.quiet_from = now + QUIET;
        }
        if art.changed.is_empty() {
            return;
        }
        if now < art.quiet_from || self.editor.is_dragging() {
            return self.context.request_repaint_after_secs(QUIET as f32);
        }
        let changed = std::mem::take(&mut art.changed);
        for (file, tileset, is_source) in
            files.into_iter().filter(|(file, ..)| file.canonicalize().is_ok_and(|file| changed.contains(&file)))
        {
            let outcome = if is_source { self.copy_art(&tileset, &file) } else { self.reread_art(&tileset) };
            self.report(outcome);
        }
    }

    /// The project's own file is taken as it is, damaged or not, so that the window and `skywright check` agree.
    fn reread_art(&mut self, tileset: &Tileset) -> Outcome {
        let (Some(project), Ok(key)) = (&mut self.project, tileset.image_key().map(DocumentKey::Image)) else {
            return Ok(());
        };
        let before = project.world().clone();
        project.reread(&key)?;
        if !project.world().changes_since(&before).is_empty() {
            self.editor.history.absorb(&key, project.world().slot(&key));
            self.announce(format!("Reloaded the art of {}", tileset.name));
        }
        Ok(())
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

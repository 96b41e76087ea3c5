//! Writing a world for a game, one file to a format.

mod atlas;
pub mod bundle;
mod coverage;
mod dmm;
pub mod entities;
mod folder;
mod godot;
mod manifest;
mod summary;
mod tile_map;
pub(crate) mod tiled;
pub mod type_paths;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use summary::Summary;

use crate::world::{Format, Preset, TileRect, World};

/// One export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub format: Format,
    pub out: PathBuf,
    pub region: Option<TileRect>,
    /// It covers generated chunks too.
    pub bake: bool,
}

impl Request {
    pub fn of(preset: &Preset, project: &Path) -> Self {
        // It undoes what `to_preset` did, whatever links lie on the way.
        let (mut out, mut way) = (std::path::absolute(project).unwrap_or(project.into()), preset.out.as_str());
        while let Some(rest) = way.strip_prefix("../").filter(|_| out.file_name().is_some()) {
            out.pop();
            way = rest;
        }
        Self { format: preset.format, out: out.join(way), region: preset.area(), bake: preset.bake }
    }

    /// Its path leads from the project, so that it holds in every checkout.
    pub fn to_preset(&self, name: &str, project: &Path) -> Preset {
        let [out, project] = [&*self.out, project].map(|path| std::path::absolute(path).unwrap_or(path.into()));
        let way = project.ancestors().enumerate().find_map(|(up, shared)| Some((up, out.strip_prefix(shared).ok()?)));
        let out = way.map_or(out.display().to_string(), |(up, down)| {
            let down = down.iter().map(|name| name.to_string_lossy());
            std::iter::repeat_n("..".into(), up).chain(down).collect::<Vec<_>>().join("/")
        });
        let region = self.region.map(|area| (area.min.x, area.min.y, area.size().width, area.size().height));
        Preset { name: name.into(), format: self.format, out, region, bake: self.bake }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("The export was cancelled, and nothing was changed")]
pub struct Cancelled;

/// How far an export has come. Its copies share that, and any of them can cancel it.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::shown_by(ProgressBar::hidden())
    }
}

impl Progress {
    pub fn shown_by(bar: ProgressBar) -> Self {
        Self { bar, is_cancelled: Arc::default() }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Steps done, and steps in all.
    pub fn steps(&self) -> (u64, u64) {
        (self.bar.position(), self.bar.length().unwrap_or(0))
    }

    fn go_on(&self) -> Result<()> {
        ensure!(!self.is_cancelled.load(Ordering::Relaxed), Cancelled);
        Ok(())
    }

    /// Works through some steps on every core.
    fn map<T: Sync, R: Send>(&self, steps: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        self.bar.set_length(self.steps().1 + steps.len() as u64);
        steps.par_iter().map(|step| self.go_on().and_then(|()| work(step)).inspect(|_| self.bar.inc(1))).collect()
    }
}

/// Refuses a world that a game could not load whole, and lists why.
fn refuse_errors(world: &World) -> Result<()> {
    let errors: Vec<_> = crate::check::errors(world).iter().map(ToString::to_string).collect();
    ensure!(errors.is_empty(), "nothing was exported, because of these errors:\n{}", errors.join("\n"));
    Ok(())
}

pub fn run(world: &World, request: &Request, progress: &Progress) -> Result<Summary> {
    let (world, out) = (&world.planet(), request.out.clone());
    refuse_errors(world)?;
    let write = match request.format {
        Format::World => return Ok(Summary { out, is_bundle: true, tally: bundle::write(world, request, progress)? }),
        Format::Tiled => tiled::write,
        Format::Godot => godot::write,
        Format::Dmm => dmm::write,
    };
    let folder = folder::Folder::open(&request.out, request.format)?;
    write(world, &coverage::areas(world, request)?, &folder, progress)?;
    progress.go_on()?;
    Ok(Summary { out, is_bundle: false, tally: folder.commit()? })
}

//! Writing a world for a game. Each format in [`formats`] is an [`Exporter`] that reads a [`Scene`].

mod animation;
pub(crate) mod atlas;
mod collision;
mod coverage;
mod curves;
mod definitions;
pub mod entities;
mod exporter;
mod folder;
pub mod formats;
pub(crate) mod large_art;
mod manifest;
mod meaning;
mod numbers;
mod request;
mod scene;
mod summary;
mod tile_map;

use anyhow::{Result, ensure};

pub use crate::progress::{Cancelled, Progress};
pub use exporter::{Covers, Exporter, Output};
pub use formats::bundle;
pub use request::Request;
pub use scene::Scene;
pub use summary::Summary;

use self::folder::Folder;
use self::summary::Tally;
use crate::check::{self, Problems};
use crate::project::staging;
use crate::world::World;

/// The world's errors are listed instead, if it has any. An export that fails or is cancelled changes no file.
pub fn run(world: &World, request: &Request, progress: &Progress) -> Result<Summary> {
    run_checked(world, &check::errors(world), request, progress)
}

/// The same, for a world whose errors are known.
pub fn run_checked(world: &World, errors: &Problems, request: &Request, progress: &Progress) -> Result<Summary> {
    let exporter = formats::find(request.format)?;
    let world = &world.planet();
    scene::refuse_errors(errors)?;
    let areas = match exporter.covers {
        Covers::Chunks => coverage::areas(world, request)?,
        Covers::World if request.bake => coverage::areas(world, request)?,
        Covers::World => {
            let reason = "a bundle always holds the whole world: a region only limits what is baked into it";
            ensure!(request.region.is_none(), reason);
            Vec::new()
        }
        Covers::Definitions => {
            let reason = "this format holds no tiles, so it takes no region and bakes nothing";
            ensure!(request.region.is_none() && !request.bake, reason);
            Vec::new()
        }
    };
    let scene = Scene { world, areas: &areas, progress };
    let tally = match &exporter.output {
        Output::File(file) => {
            let bytes = (file.write)(&scene)?;
            progress.check_not_cancelled()?;
            let is_new = !staging::holds(&request.out, &bytes);
            if is_new {
                staging::replace_own(&request.out, &bytes, file.signature, &format!("a Skywright {}", file.noun))?;
            }
            Tally { files: 1, bytes: bytes.len(), written: is_new.into(), removed: 0 }
        }
        Output::Folder { write, .. } => {
            let folder = Folder::open(&request.out, exporter.format)?;
            write(&scene, &folder)?;
            progress.check_not_cancelled()?;
            folder.commit()?
        }
    };
    Ok(Summary { out: request.out.clone(), file_noun: exporter.file().map(|file| file.noun), tally })
}

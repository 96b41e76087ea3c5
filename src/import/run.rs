//! Reading a file with its importer, and putting the result into a world.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::formats;
use super::importer::Source;
use super::options::{Assignment, Options, Target};
use super::place::{collision, map, picture, roles, tileset};
use super::report::Report;
use crate::aseprite;
use crate::qa::names::suggest;
use crate::world::{TilePos, TileSize, World};

/// A file that has been read, so that a dialog can offer choices about it before it is imported.
pub struct Import {
    path: PathBuf,
    source: Source,
}

impl Import {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let source = (formats::find(path)?.read)(path)?;
            if let Source::Map(map) = &source {
                map.validate()?;
            }
            anyhow::Ok(source)
        };
        Ok(Self { source: read().with_context(|| path.display().to_string())?, path: path.into() })
    }

    /// What it can become, the likelier first.
    pub fn targets(&self) -> [Target; 2] {
        match &self.source {
            Source::Map(_) => [Target::Prefab, Target::Ground],
            Source::Picture(pixels) if picture::is_grey(pixels) => [Target::Heights, Target::Overmap],
            Source::Picture(_) => [Target::Overmap, Target::Heights],
        }
    }

    /// What it becomes with some options.
    pub fn target(&self, options: &Options) -> Target {
        options.target.unwrap_or_else(|| match self.targets()[0] {
            Target::Prefab if options.at.is_some() => Target::Ground,
            _ if options.at.is_none() && aseprite::is_named(&self.path) => Target::Tileset,
            likelier => likelier,
        })
    }

    /// In tiles, or for a picture in pixels.
    pub fn size(&self) -> TileSize {
        match &self.source {
            Source::Map(map) => map.bounds.size(),
            Source::Picture(pixels) => picture::size(pixels),
        }
    }

    pub fn default_name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// A map goes back where it was exported from, and any other to `near`. A picture starts at the world's corner.
    pub fn default_corner(&self, near: TilePos) -> TilePos {
        match &self.source {
            Source::Map(map) => map.world_position.unwrap_or(near),
            Source::Picture(_) => TilePos::ZERO,
        }
    }

    /// The floor and role that are guessed for each layer, from the bottom up.
    pub fn default_layers(&self, world: &World) -> Vec<Assignment> {
        match &self.source {
            Source::Map(map) => roles::guess(world, map),
            Source::Picture(_) => Vec::new(),
        }
    }

    fn layers(&self, world: &World, changes: &[Assignment]) -> Result<Vec<Assignment>> {
        let mut layers = self.default_layers(world);
        for change in changes {
            ensure!(
                layers.iter().any(|layer| change.matches(layer)),
                "{} has no layer named {:?}{}{}",
                self.path.display(),
                change.name,
                change.index.map(|index| format!(" at index {index}")).unwrap_or_default(),
                suggest(&change.name, layers.iter().map(|layer| &layer.name))
            );
            for layer in layers.iter_mut().filter(|layer| change.matches(layer)) {
                layer.floor = change.floor;
                layer.role = layer.role.map(|guessed| change.role.unwrap_or(guessed));
            }
        }
        Ok(layers)
    }

    /// On an error the world is as it was.
    pub fn apply(&self, world: &mut World, options: &Options) -> Result<Report> {
        let layers = self.layers(world, &options.layers)?;
        let at = options.at.map(|at| world.size().wrap(at)).unwrap_or(self.default_corner(world.header().start));
        let name = options.name.clone().unwrap_or_else(|| self.default_name());
        let collision = options.collision.as_deref();
        if let Source::Map(map) = &self.source
            && let Some(unknown) = collision.into_iter().flatten().find(|source| !collision::is_in(map, source))
        {
            let known = collision::candidates(map).into_iter().map(|(source, _)| source.to_string());
            bail!("{} has no {unknown}{}", self.path.display(), suggest(&unknown.to_string(), known));
        }
        let mut draft = world.clone();
        let result = match (&self.source, self.target(options)) {
            (_, Target::Prefab) if options.at.is_some() => {
                Err(anyhow!("a prefab goes into the library, and has no place"))
            }
            (_, Target::Tileset) if options.at.is_some() => Err(anyhow!("a tileset has no place")),
            (Source::Picture(_), Target::Tileset) => return tileset::add(world, &self.path, &name),
            (_, target) if target != Target::Prefab && options.name.is_some() => {
                Err(anyhow!("only a prefab or a tileset has a name"))
            }
            (Source::Map(map), Target::Prefab) => map::to_prefab(&mut draft, map, (&layers, collision), &name),
            (Source::Map(map), Target::Ground) => map::to_ground(&mut draft, map, (&layers, collision), at),
            (Source::Picture(pixels), Target::Heights) => picture::to_heights(&mut draft, pixels, at),
            (Source::Picture(pixels), Target::Overmap) => picture::to_overmap(&mut draft, pixels, at.chunk()),
            (Source::Map(_), _) => Err(anyhow!(
                "a map can become a prefab or ground; a tileset, heights and an overmap come from a picture"
            )),
            (Source::Picture(_), _) => Err(anyhow!(
                "a picture can become a tileset, heights or an overmap; a prefab and ground come from a Tiled map"
            )),
        };
        let report = result.with_context(|| self.path.display().to_string())?;
        *world = draft;
        Ok(report)
    }
}

//! Reading files with their importers, and putting the result into a world.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::DynamicImage;

use super::collision_source::CollisionSource;
use super::gather::{Gathered, gather, stem};
use super::maps::{Maps, SourceMap};
use super::options::{Assignment, Options, Target};
use super::place::{batch, collision, entries, picture, roles, sites, tileset};
use super::report::Report;
use crate::aseprite;
use crate::progress::Progress;
use crate::qa::names::suggest;
use crate::world::{TilePos, TileSize, World};

/// Files that have been read, so that a dialog can offer choices about them before they are imported.
pub struct Import {
    maps: Maps,
    /// There are maps or pictures, and never both.
    pictures: Vec<(PathBuf, DynamicImage)>,
}

impl Import {
    /// A path may be a folder. An error names every file that cannot be read.
    pub fn read_all(paths: &[PathBuf], progress: &Progress) -> Result<Self> {
        let Gathered { maps, pictures } = gather(paths, progress)?;
        match (maps.maps.first(), pictures.first()) {
            (None, None) => bail!("name a file to import"),
            (Some(_), Some((picture, _))) => {
                bail!(
                    "{} is a picture: import pictures apart from maps, which bring their own sheets",
                    picture.display()
                )
            }
            _ => Ok(Self { maps, pictures }),
        }
    }

    #[cfg(test)]
    pub fn read(path: &std::path::Path) -> Result<Self> {
        Self::read_all(&[path.into()], &Progress::default())
    }

    /// How many maps or pictures it holds.
    pub fn count(&self) -> usize {
        self.maps.maps.len() + self.pictures.len()
    }

    /// The first picture, if it holds pictures.
    pub fn picture(&self) -> Option<&DynamicImage> {
        Some(&self.pictures.first()?.1)
    }

    pub fn has_rules(&self) -> bool {
        self.maps.maps.iter().any(|source| !source.map.rules.is_empty())
    }

    /// What it can become, the likeliest first.
    pub fn targets(&self) -> Vec<Target> {
        let is_world = !self.maps.arrangements.is_empty();
        match self.picture() {
            Some(pixels) if picture::is_grey(pixels) => vec![Target::Heights, Target::Overmap],
            Some(_) => vec![Target::Overmap, Target::Heights],
            None if is_world && self.maps.maps.iter().all(|source| source.map.world_position.is_some()) => {
                vec![Target::Ground, Target::Placed, Target::Prefab]
            }
            None if is_world => vec![Target::Placed, Target::Prefab, Target::Ground],
            None => vec![Target::Prefab, Target::Placed, Target::Ground],
        }
    }

    /// What it becomes with some options.
    pub fn target(&self, options: &Options) -> Target {
        let is_sheet = |(path, _): &(PathBuf, _)| options.update || aseprite::is_named(path);
        options.target.unwrap_or_else(|| match self.targets()[0] {
            Target::Prefab if options.at.is_some() => Target::Ground,
            _ if options.at.is_none() && self.pictures.first().is_some_and(is_sheet) => Target::Tileset,
            likeliest => likeliest,
        })
    }

    /// Of its only map in tiles, or of its only picture in pixels.
    pub fn size(&self) -> Option<TileSize> {
        let size = self.picture().map(picture::size).or_else(|| Some(self.maps.maps.first()?.map.bounds.size()));
        size.filter(|_| self.count() == 1)
    }

    /// That of its only map or picture.
    pub fn default_name(&self) -> Option<String> {
        let name =
            self.pictures.first().map(|(path, _)| stem(path)).or_else(|| Some(self.maps.maps.first()?.name.clone()));
        name.filter(|_| self.count() == 1)
    }

    /// Maps go back where they were exported from, and any others to a clear place by `near`. A picture starts at the
    /// world's corner.
    pub fn default_corner(&self, world: &World, near: TilePos) -> TilePos {
        // A file that cannot be read is named by the import itself.
        let clear = || sites::proposed_corner(world, &self.maps, near).unwrap_or(near);
        if self.pictures.is_empty() { self.maps.exported_corner().unwrap_or_else(clear) } else { TilePos::ZERO }
    }

    /// The floor and role that are guessed for each layer, from the bottom up. A name that several maps have is listed once.
    pub fn default_layers(&self, world: &World) -> Vec<Assignment> {
        let mut all = Vec::<Assignment>::new();
        for SourceMap { map, .. } in &self.maps.maps {
            let mut next = 0;
            for layer in roles::assigned(world, map, &[]) {
                let has_twin =
                    self.count() == 1 && map.layers.iter().filter(|other| other.name == layer.name).count() > 1;
                let layer = Assignment { index: layer.index.filter(|_| has_twin), ..layer };
                match all.iter().position(|held| (&held.name, held.index) == (&layer.name, layer.index)) {
                    Some(index) => next = next.max(index + 1),
                    None => {
                        all.insert(next, layer);
                        next += 1;
                    }
                }
            }
        }
        all
    }

    /// Whatever could block walking in any of the maps, each with whether it is proposed.
    pub fn collision(&self) -> Vec<(CollisionSource, bool)> {
        let mut all = BTreeMap::<_, bool>::new();
        for (source, is_proposed) in self.maps.maps.iter().flat_map(|source| collision::candidates(&source.map)) {
            *all.entry(source).or_default() |= is_proposed;
        }
        all.into_iter().collect()
    }

    /// How many of its maps an update would find, and whether any was imported from a folder of the same name.
    pub fn imported_before(&self, world: &World) -> Result<(usize, bool)> {
        let found =
            self.maps.maps.iter().map(|source| entries::candidates(world, source)).collect::<Result<Vec<_>>>()?;
        Ok((found.iter().filter(|found| !found.is_empty()).count(), found.iter().flatten().any(|found| found.is_exact)))
    }

    /// Why some options make no sense for it, whatever the project holds.
    pub fn misuse(&self, options: &Options) -> Option<&'static str> {
        Some(match self.target(options) {
            Target::Prefab if options.at.is_some() => "a prefab goes into the library, and has no place",
            Target::Tileset if options.at.is_some() => "a tileset has no place",
            Target::Ground | Target::Heights | Target::Overmap if options.name.is_some() => {
                "only a prefab or a tileset has a name"
            }
            _ if options.name.is_some() && self.count() > 1 => "several maps or pictures cannot share one name",
            Target::Heights | Target::Overmap if self.pictures.len() > 1 => {
                "heights and an overmap come from one picture"
            }
            _ => return None,
        })
    }

    /// Refuses options that name what no map has.
    fn check_names(&self, world: &World, options: &Options) -> Result<()> {
        let maps = || self.maps.maps.iter().map(|source| &source.map);
        let owner = match &self.maps.maps[..] {
            [only] => format!("{} has", only.file.display()),
            [] => "a picture has".into(),
            _ => "these maps have".into(),
        };
        let layers = maps().filter(|_| !options.layers.is_empty()).flat_map(|map| roles::assigned(world, map, &[]));
        let layers = Vec::from_iter(layers);
        for change in &options.layers {
            ensure!(
                layers.iter().any(|layer| change.matches(layer)),
                "{owner} no layer named {:?}{}{}",
                change.name,
                change.index.map(|index| format!(" at index {index}")).unwrap_or_default(),
                suggest(&change.name, layers.iter().map(|layer| &layer.name))
            );
        }
        for source in options.collision.iter().flatten() {
            ensure!(
                maps().any(|map| collision::is_in(map, source)),
                "{owner} no {source}{}",
                suggest(&source.to_string(), self.collision().into_iter().map(|(known, _)| known.to_string()))
            );
        }
        Ok(())
    }

    fn apply_pictures(&self, world: &mut World, options: &Options) -> Result<Report> {
        let at = options.at.map_or(TilePos::ZERO, |at| world.size().wrap(at));
        let mut all = Report::default();
        let mut summaries = Vec::new();
        for (path, pixels) in &self.pictures {
            let name = options.name.clone().unwrap_or_else(|| stem(path));
            let in_file = |result: Result<picture::Imported>| result.with_context(|| path.display().to_string());
            let imported = match self.target(options) {
                Target::Tileset if options.update => tileset::update(world, path, &name),
                Target::Tileset => tileset::add(world, path, &name),
                Target::Heights => in_file(picture::to_heights(world, pixels, at)),
                Target::Overmap => in_file(picture::to_overmap(world, pixels, at.chunk())),
                _ => in_file(Err(anyhow!(
                    "a picture can become a tileset, heights or an overmap; a prefab and ground come from a map"
                ))),
            }?;
            all.add_notes(path, imported.notes);
            all.area = imported.area;
            all.updated += usize::from(imported.is_update);
            summaries.push(imported.summary);
        }
        Ok(Report { summary: summaries.join("\n"), ..all })
    }

    /// On an error the world is as it was.
    pub fn apply_with(&self, world: &mut World, options: &Options, progress: &Progress) -> Result<Report> {
        let first = self.pictures.first().map(|(path, _)| path).or(self.maps.maps.first().map(|source| &source.file));
        let in_file = || first.map(|path| path.display().to_string()).unwrap_or_default();
        self.misuse(options).map_or(Ok(()), |misuse| Err(anyhow!(misuse))).with_context(in_file)?;
        self.check_names(world, options)?;
        let mut draft = world.clone();
        let report = match self.target(options) {
            _ if !self.pictures.is_empty() => self.apply_pictures(&mut draft, options),
            target @ (Target::Prefab | Target::Placed | Target::Ground) => {
                batch::import(&mut draft, &self.maps, target, options, progress)
            }
            _ => Err(anyhow!(
                "a map can become a prefab or ground; a tileset, heights and an overmap come from a picture"
            ))
            .with_context(in_file),
        }?;
        *world = draft;
        Ok(report)
    }

    #[cfg(test)]
    pub fn apply(&self, world: &mut World, options: &Options) -> Result<Report> {
        self.apply_with(world, options, &Progress::default())
    }
}

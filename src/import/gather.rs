//! Finding and reading all the files of an import: those named, those in a folder, and the maps of a world.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::IVec2;
use image::DynamicImage;

use super::folders::{find_game_sheets, identity, maps_in};
use super::formats;
use super::importer::{Game, Layout, MemberMap, Source};
use super::maps::{Arrangement, Maps, Position, SourceMap};
use super::model::{Map, Tileset};
use super::place::sheet::Sheet;
use super::report::{Notes, all_or_none};
use crate::progress::Progress;
use crate::world::TilePos;

/// Everything that was read.
#[derive(Default)]
pub struct Gathered {
    pub maps: Maps,
    pub pictures: Vec<(PathBuf, DynamicImage)>,
}

fn read(path: &Path) -> Result<Source> {
    let read = || {
        let source = (formats::find(path)?.read)(path)?;
        source.maps().into_iter().try_for_each(Map::validate)?;
        anyhow::Ok(source)
    };
    read().with_context(|| path.display().to_string())
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The files that a world names.
fn members(source: &Source) -> Vec<PathBuf> {
    let Source::Game(game) = source else { return Vec::new() };
    let members = game.layouts.iter().flat_map(|layout| &layout.members);
    members
        .filter_map(|member| if let MemberMap::File(path) = &member.map { Some(path.clone()) } else { None })
        .collect()
}

/// Takes out of a world the maps that do not exist, and names them.
fn drop_missing(source: &mut Source) -> Notes {
    let mut notes = Notes::default();
    let Source::Game(game) = source else { return notes };
    for layout in &mut game.layouts {
        layout.members.retain(|member| match &member.map {
            MemberMap::File(path) if !path.exists() => {
                notes.add("Maps that a world lists and that do not exist are left out", stem(path));
                false
            }
            _ => true,
        });
    }
    game.layouts.retain(|layout| !layout.members.is_empty());
    notes
}

/// A layout in tiles. `first` is the index of its file's first level.
fn arrange(
    file: &Path,
    layout: Layout,
    first: usize,
    by_file: &HashMap<PathBuf, usize>,
    maps: &mut [SourceMap],
) -> Result<Arrangement> {
    let mut positions = Vec::new();
    let mut grid = None;
    for member in layout.members {
        let index = match &member.map {
            MemberMap::Level(level) => first + level,
            MemberMap::File(path) => *by_file
                .get(&identity(path))
                .with_context(|| format!("{}: {} is not a map", file.display(), path.display()))?,
        };
        let SourceMap { name, map, .. } = &mut maps[index];
        let cell = *grid.get_or_insert(map.cell);
        let pixel = member.position.clamp(IVec2::splat(-1 << 24), IVec2::splat(1 << 24));
        if map.cell != cell {
            map.notes
                .add("Maps whose tiles have another size than the rest of their world may overlap or leave gaps", name);
        } else if pixel % cell != IVec2::ZERO {
            map.notes.add("Maps that lie off the grid of their world move to the nearest tile", name);
        }
        let tile = (pixel + cell / 2).div_euclid(cell);
        positions.push(Position {
            map: index,
            offset: TilePos::new(tile.x, tile.y) + map.bounds.min,
            floor: member.floor,
        });
    }
    let name = format!("{} {}", file.file_name().unwrap_or_default().display(), layout.name);
    Ok(Arrangement { name: name.trim_end().into(), positions })
}

/// Refuses a source whose maps use art that cannot be read. `sound` are the tilesets that have been found whole.
fn check_art(source: &Source, sound: &mut Vec<Tileset>) -> Result<()> {
    for map in source.maps() {
        let mut used = BTreeMap::<usize, Vec<u32>>::new();
        for tile in map.used_tiles().filter(|&tile| map.tile(tile).is_none_or(|held| held.exported.is_none())) {
            used.entry(tile.tileset).or_default().push(tile.id);
        }
        for (index, ids) in used {
            let Some(tileset) = map.tilesets.get(index).filter(|tileset| !sound.contains(tileset)) else { continue };
            let sheet = Sheet::of(tileset, map.cell).with_context(|| format!("the tileset {:?}", tileset.name))?;
            if let Some(cause) = ids.iter().find_map(|id| sheet.unreadable.get(id)) {
                bail!("the tileset {:?}: {cause}", tileset.name);
            }
            sound.extend(sheet.unreadable.is_empty().then(|| tileset.clone()));
        }
    }
    Ok(())
}

/// An error names every file that cannot be read.
pub fn gather(paths: &[PathBuf], progress: &Progress) -> Result<Gathered> {
    let mut waiting = Vec::new();
    for path in paths {
        let found = if path.is_dir() { maps_in(path)? } else { vec![path.clone()] };
        ensure!(!found.is_empty(), "{} holds no Tiled map or world, and no LDtk project", path.display());
        waiting.extend(found);
    }
    let mut gathered = Gathered::default();
    let mut seen = HashSet::new();
    let mut sources = Vec::new();
    let mut cells = 0;
    while !waiting.is_empty() {
        waiting.retain(|path| seen.insert(identity(path)));
        let files = std::mem::take(&mut waiting);
        progress.expect(files.len());
        // A few at a time, so that the limit on cells stops a batch before it fills the memory.
        for files in files.chunks(2 * rayon::current_num_threads()) {
            for (path, mut source) in files.iter().zip(progress.run(files, |path| Ok(read(path)))?) {
                // A folder is imported for what it holds, so only a world that was asked for must be complete.
                if let Ok(source) = &mut source
                    && !paths.contains(path)
                {
                    gathered.maps.notes.push((path.clone(), drop_missing(source)));
                }
                waiting.extend(source.iter().flat_map(members));
                cells += source.iter().flat_map(Source::maps).map(Map::cell_count).sum::<i64>();
                sources.push(source.map(|source| (path.clone(), source)));
            }
            Map::check_cell_count(cells).context("these maps are too large together: import fewer at a time")?;
        }
    }

    // Art is otherwise read when the maps are put into the project, which this batch will not reach.
    if sources.iter().any(Result::is_err) {
        let mut sound = Vec::new();
        for read in &mut sources {
            let Ok((path, source)) = &*read else { continue };
            if let Err(error) = check_art(source, &mut sound).with_context(|| path.display().to_string()) {
                *read = Err(error);
            }
        }
    }

    let maps = &mut gathered.maps.maps;
    let mut by_file = HashMap::new();
    let mut layouts = Vec::new();
    for (file, source) in all_or_none(sources)? {
        match source {
            Source::Picture(pixels) => gathered.pictures.push((file, pixels)),
            Source::Map(map) => {
                by_file.insert(identity(&file), maps.len());
                maps.push(SourceMap {
                    name: stem(&file),
                    level: String::new(),
                    file,
                    map: *map,
                    game_sheets: Arc::default(),
                });
            }
            Source::Game(Game { levels, layouts: own }) => {
                layouts.extend(own.into_iter().map(|layout| (file.clone(), layout, maps.len())));
                maps.extend(levels.into_iter().map(|level| SourceMap {
                    file: file.clone(),
                    name: level.name,
                    level: level.id,
                    map: level.map,
                    game_sheets: Arc::default(),
                }));
            }
        }
    }
    find_game_sheets(maps, progress)?;
    let arranged = layouts.into_iter().map(|(file, layout, first)| arrange(&file, layout, first, &by_file, maps));
    gathered.maps.arrangements = arranged.collect::<Result<_>>()?;
    Ok(gathered)
}

//! A picture as a tileset.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::picture::Imported;
use super::records;
use crate::edit::outcome::Refusal;
use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::definitions;
use crate::edit::primitives::sheets::{self, Layout};
use crate::render::decode_sheet;
use crate::world::{Key, World};

fn read(path: &Path, layout: Layout) -> Result<ArtFile> {
    ArtFile::read(path, layout).map_err(|refusal| anyhow!(refusal.0))
}

fn in_file(path: &Path) -> impl Fn(Refusal) -> anyhow::Error {
    move |refusal| anyhow!("{}: {}", path.display(), refusal.0)
}

/// Cuts it into tiles of the project's size. Its errors name the file.
pub fn add(world: &mut World, path: &Path, name: &str) -> Result<Imported> {
    let layout = Layout::usual(world);
    let key = read(path, layout)?.add(world, name, layout).map_err(in_file(path))?;
    let tiles = definitions::tilesets(world).filter(|(held, _)| **held == key).flat_map(|(_, tileset)| &tileset.tiles);
    let (all, animated) =
        tiles.fold((0, 0), |(all, animated), tile| (all + 1, animated + usize::from(tile.animation.is_some())));
    let summary = format!("Added the tileset {key}. Tiles: {all}, of which animated: {animated}");
    Ok(Imported { summary, ..Imported::default() })
}

/// The tileset with a name, or else the one that a map brought from a file of this name.
fn earlier(world: &World, path: &Path, name: &str) -> Result<Option<Key>> {
    let file = records::short_name(path);
    let mut found = Vec::new();
    for (key, tileset) in definitions::tilesets(world) {
        let record = records::sheet(world, key)?;
        let recorded = record.map_or("", |(recorded, _)| recorded);
        let is_packed = record.is_some_and(|(_, sheet)| sheet.tiles.keys().any(|place| place.starts_with('#')));
        let rank = [recorded == file, tileset.name == name, records::file_name(recorded) == records::file_name(&file)];
        found.extend(rank.contains(&true).then_some((rank, key, is_packed)));
    }
    let Some((_, key, is_packed)) = found.into_iter().max() else { return Ok(None) };
    ensure!(
        !is_packed,
        "{}: its tiles were packed anew for the tileset {key}, so update a map that uses it",
        path.display()
    );
    Ok(Some(key.clone()))
}

/// Replaces the picture of the tileset that it became before, or else adds it. Cells that were blank become tiles.
pub fn update(world: &mut World, path: &Path, name: &str) -> Result<Imported> {
    let held = earlier(world, path, name)?.and_then(|key| definitions::tilesets(world).find(|(held, _)| **held == key));
    let Some((key, old)) = held.map(|(key, old)| (key.clone(), old.clone())) else { return add(world, path, name) };
    let layout = Layout::of(&old);
    let file = read(path, layout)?;
    let before = world.image(&old).ok().and_then(|png| decode_sheet(png).ok()).unwrap_or_default();
    let count = world.catalog().tiles().count();
    file.replace(world, &key, &old).map_err(in_file(path))?;
    if !file.is_animated() {
        let pixels = &file.sheet.pixels;
        let side = (layout.tile_size, layout.tile_size);
        let taken = HashSet::<_>::from_iter(old.tiles.iter().map(|tile| tile.art[0]));
        let is_new = |&cell: &_| !taken.contains(&cell) && sheets::appearance(&before, cell, side).is_none();
        let cells = layout.cells(pixels.dimensions()).zip(1..).filter(|(cell, _)| is_new(cell));
        let new =
            Vec::from_iter(cells.filter_map(|(cell, number)| sheets::tile_for(world, &old, pixels, cell, number)));
        definitions::change_tileset(world, &key, |tileset| tileset.tiles.extend(new)).map_err(in_file(path))?;
    }
    let summary = format!("Updated the tileset {key}. New tiles: {}", world.catalog().tiles().count() - count);
    Ok(Imported { summary, is_update: true, ..Imported::default() })
}

//! A picture as a tileset.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::definitions;
use crate::edit::primitives::sheets::Layout;
use crate::import::report::{Notes, Report};
use crate::world::World;

/// Cuts it into tiles of the project's size. Its errors name the file.
pub fn add(world: &mut World, path: &Path, name: &str) -> Result<Report> {
    let layout = Layout::usual(world);
    let file = ArtFile::read(path, layout).map_err(|refusal| anyhow!(refusal.0))?;
    let mut draft = world.clone();
    let key = file.add(&mut draft, name, layout).map_err(|refusal| anyhow!("{}: {}", path.display(), refusal.0))?;
    *world = draft;
    let tiles = definitions::tilesets(world).filter(|(held, _)| **held == key).flat_map(|(_, tileset)| &tileset.tiles);
    let (all, animated) =
        tiles.fold((0, 0), |(all, animated), tile| (all + 1, animated + usize::from(tile.animation.is_some())));
    let summary = format!("Added the tileset {key}. Tiles: {all}, of which animated: {animated}");
    Ok(Report { summary, notes: Notes::default(), prefab: None, area: None })
}

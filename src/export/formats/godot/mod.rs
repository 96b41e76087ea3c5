//! A TileSet and a scene for each chunk, as text resources of Godot 4.3. Paths are relative, so the folder can lie anywhere.

mod floors;
mod large;
mod looks;
mod markers;
mod scene;
mod survey;
mod tile_set;
mod values;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};

use self::scene::Printer;
use super::gdscript;
use crate::export::atlas::Atlas;
use crate::export::exporter::{Covers, Exporter, Output};
use crate::export::folder::Folder;
use crate::export::numbers::SLOTS;
use crate::export::scene::Scene;
use crate::export::tile_map;
use crate::world::Format;

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("Godot"),
    help: "A folder of scenes for Godot 4.3 and later",
    label: "Godot 4",
    about: "A TileSet, a scene for each chunk, world.tscn, which streams them, and a demo. Choose a folder inside the Godot project.",
    covers: Covers::Chunks,
    output: Output::Folder { suffix: "-godot", write },
};

/// The scripts and the scenes that are the same in every export.
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/godot");

fn copy(source: &Dir, folder: &Folder) -> Result<()> {
    source.files().try_for_each(|file| folder.put(&file.path().to_string_lossy(), file.contents()))?;
    source.dirs().try_for_each(|inner| copy(inner, folder))
}

fn write(scene: &Scene, folder: &Folder) -> Result<()> {
    let world = scene.world;
    let atlas = Atlas::of(scene, folder)?;
    let printer = Printer::new(world, &atlas);
    let avatars = looks::avatars(world).map(|(_, picture)| picture).collect();
    let manifest = tile_map::write_all(scene, &atlas, folder, ("tscn", avatars), |map| printer.print(map))?;
    let large = Vec::from_iter(manifest.pictures.iter().filter(|picture| !picture.is_sprite()));
    let mut sources = atlas.pages().map(|page| tile_set::source_id(&page)).chain(large.iter().map(|own| own.number));
    ensure!(sources.all(|id| id < 8 * SLOTS), "Godot cannot number so many variants of large tiles");
    folder.put("tileset.tres", tile_set::print(world, &atlas, &large))?;
    folder.put("definitions.gd", gdscript::print(world)?)?;
    looks::write(world, folder)?;
    copy(&SCRIPTS, folder)?;
    manifest.write(world, folder)
}

//! Finding the maps in a folder, and the sheets of the game that a map belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::files::{extension, read_text};
use super::formats;
use super::maps::{GameSheets, SourceMap};
use super::model::Map;
use super::place::naming;
use crate::progress::Progress;

/// A file that was not asked for is looked at only up to this size.
const MAX_SKIMMED_BYTES: u64 = 32 << 20;

/// In a folder, pictures are the maps' sheets, and most JSON and XML is something else.
fn holds_maps(path: &Path) -> bool {
    let says = |word: &str| read_text(path).is_ok_and(|text| text.contains("tilewidth") && text.contains(word));
    match extension(path).as_str() {
        "json" => says("\"layers\""),
        "xml" => says("<map"),
        _ => formats::find(path).is_ok_and(|importer| importer.holds_maps),
    }
}

/// LDtk keeps a project's backups and exports in a folder that is named after it.
fn is_ldtks_own(folder: &Path) -> bool {
    folder.with_added_extension("ldtk").is_file()
}

/// The files of a folder in order of name, and with `is_deep` those of the folders in it. Links to folders are not followed.
fn files_in(folder: &Path, is_deep: bool) -> Result<Vec<PathBuf>> {
    let list = || folder.read_dir()?.collect::<std::io::Result<Vec<_>>>();
    let mut entries = list().with_context(|| folder.display().to_string())?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.push(path);
        } else if is_deep && !is_ldtks_own(&path) {
            found.extend(files_in(&path, true)?);
        }
    }
    Ok(found)
}

/// What tells whether two paths are one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

/// The maps of a folder and of those inside it, in order of name.
pub fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(files_in(folder, true)?.into_iter().filter(|path| holds_maps(path)).collect())
}

/// The folder of the game that the maps in one belong to, and whether the folders inside it count.
fn game_of(folder: &Path) -> (PathBuf, bool) {
    for outer in folder.ancestors() {
        let mut files = outer.read_dir().into_iter().flatten().flatten();
        if files.any(|file| extension(&file.path()) == "tiled-project") {
            return (outer.into(), true);
        }
        if outer.join(".git").exists() {
            break;
        }
    }
    (folder.into(), false)
}

fn add_sheets(sheets: &mut GameSheets, map: &Map) {
    for tileset in &map.tilesets {
        let namesakes = sheets.entry(naming::stem(&tileset.name)).or_default();
        let sheet = (tileset.art(), map.cell);
        if !namesakes.contains(&sheet) {
            namesakes.push(sheet);
        }
    }
}

/// The sheets of a file that is not being imported. One that cannot be read has none.
fn skim(path: &Path, sheets: &mut GameSheets) {
    let is_small = path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_SKIMMED_BYTES);
    let skim = formats::find(path).ok().and_then(|importer| importer.skim).filter(|_| is_small && holds_maps(path));
    if let Some(Ok(source)) = skim.map(|skim| skim(path)) {
        source.maps().into_iter().filter(|map| map.validate().is_ok()).for_each(|map| add_sheets(sheets, map));
    }
}

/// Tells each map the sheets of its game, as far as its own.
pub fn find_game_sheets(maps: &mut [SourceMap], progress: &Progress) -> Result<()> {
    let mut folders = BTreeMap::new();
    let mut games = BTreeMap::<_, BTreeMap<PathBuf, Vec<usize>>>::new();
    for (index, source) in maps.iter().enumerate() {
        let file = identity(&source.file);
        let folder = file.parent().unwrap_or(&file).to_path_buf();
        let game = folders.entry(folder).or_insert_with_key(|folder| game_of(folder));
        games.entry(game.clone()).or_default().entry(file).or_default().push(index);
    }
    for ((folder, is_deep), own) in games {
        let mut sheets = GameSheets::new();
        let files = files_in(&folder, is_deep).unwrap_or_default();
        let needed = files.iter().rposition(|file| own.contains_key(file)).map_or(0, |last| last + 1);
        for file in &files[..needed] {
            progress.check_not_cancelled()?;
            match own.get(file) {
                Some(indices) => indices.iter().for_each(|&index| add_sheets(&mut sheets, &maps[index].map)),
                None => skim(file, &mut sheets),
            }
        }
        let sheets = Arc::new(sheets);
        own.values().flatten().for_each(|&index| maps[index].game_sheets = sheets.clone());
    }
    Ok(())
}

//! What a format must say and do to be imported.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::IVec2;
use image::DynamicImage;

use super::model::Map;
use crate::world::Floor;

pub type Read = fn(&Path) -> Result<Source>;

/// One import format. The command line, the file chooser and drag and drop know nothing else about it.
pub struct Importer {
    /// What to call one of its files in a sentence, such as `a Tiled map`.
    pub name: &'static str,
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
    /// The extensions of its files that cannot be imported by themselves, each group with what to do instead.
    pub related: &'static [(&'static [&'static str], &'static str)],
    /// Whether importing a folder takes its files.
    pub holds_maps: bool,
    /// Its errors need not name the file.
    pub read: Read,
    /// Reads a file that lies beside those being imported, for the names and the art of its tilesets. It may skip all else.
    pub skim: Option<Read>,
}

/// What a file holds.
pub enum Source {
    Map(Box<Map>),
    Game(Game),
    /// Pixels that stand for heights or for overmap tiles.
    Picture(DynamicImage),
}

/// Several maps, and how they lie to each other.
pub struct Game {
    /// The maps that the file itself holds.
    pub levels: Vec<Level>,
    pub layouts: Vec<Layout>,
}

pub struct Level {
    pub name: String,
    /// It stays the same in later versions of the file.
    pub id: String,
    pub map: Map,
}

/// One of a game's worlds.
pub struct Layout {
    /// It is empty if the file has only one.
    pub name: String,
    pub members: Vec<Member>,
}

/// A map in a layout.
pub struct Member {
    pub map: MemberMap,
    /// That of its cell 0, 0, in pixels.
    pub position: IVec2,
    pub floor: Floor,
}

pub enum MemberMap {
    /// An index into [`Game::levels`].
    Level(usize),
    File(PathBuf),
}

impl Source {
    pub fn maps(&self) -> Vec<&Map> {
        match self {
            Self::Map(map) => vec![&**map],
            Self::Game(game) => game.levels.iter().map(|level| &level.map).collect(),
            Self::Picture(_) => Vec::new(),
        }
    }
}

//! The maps of one import, and how they lie to each other.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use super::model::{Map, Tileset};
use super::report::Notes;
use crate::world::{Floor, TilePos};

#[derive(Default)]
pub struct Maps {
    pub maps: Vec<SourceMap>,
    /// One for each world of the source. A map can be in several, or in none.
    pub arrangements: Vec<Arrangement>,
    /// What was lost from the files that only list maps.
    pub notes: Vec<(PathBuf, Notes)>,
}

impl Maps {
    /// The north-west corner of the places that its maps were exported from, if any were.
    pub fn exported_corner(&self) -> Option<TilePos> {
        let corners = self.maps.iter().filter_map(|source| source.map.world_position);
        corners.reduce(|a, b| TilePos::new(a.x.min(b.x), a.y.min(b.y)))
    }
}

/// The art of a game's tilesets, each with its map's cell. Namesakes are listed together, in the order of the game's files.
pub type GameSheets = HashMap<String, Vec<(Tileset, IVec2)>>;

/// A map, and where it came from.
pub struct SourceMap {
    pub file: PathBuf,
    pub name: String,
    /// Its id, if it is one of the levels of its file.
    pub level: String,
    pub map: Map,
    pub game_sheets: Arc<GameSheets>,
}

#[derive(Clone)]
pub struct Arrangement {
    /// An update knows it by this.
    pub name: String,
    pub positions: Vec<Position>,
}

#[derive(Clone, Copy)]
pub struct Position {
    /// An index into [`Maps::maps`].
    pub map: usize,
    /// Its north-west tile, from the origin of the arrangement.
    pub offset: TilePos,
    pub floor: Floor,
}

//! What the painting tools paint with. They share it, so that changing tool keeps it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::primitives::pattern::Pattern;
use crate::edit::primitives::relief::Sculpt;
use crate::edit::primitives::shapes;
use crate::world::{CHUNK, Catalog, Feature, Key, Kind, Part, TilePos, TileRect, World};

/// How many inks are remembered as recently used.
const MAX_RECENT: usize = 16;

/// What is painted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Kind(Key),
    Tile(Key),
    /// Several tiles, picked from a sheet or from the canvas.
    Pattern(Arc<Pattern>),
    /// The roof override that leaves a room open to the sky.
    OpenRoof,
    Relief(Sculpt),
}

/// The three tabs of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Overmap,
    Tiles,
    Relief,
}

impl Medium {
    /// What its cells are called.
    pub fn cells(self) -> &'static str {
        match self {
            Self::Overmap => "overmap tiles",
            Self::Tiles => "tiles",
            Self::Relief => "heights",
        }
    }
}

impl Ink {
    pub fn medium(&self) -> Medium {
        match self {
            Self::Kind(_) => Medium::Overmap,
            Self::Tile(_) | Self::Pattern(_) | Self::OpenRoof => Medium::Tiles,
            Self::Relief(_) => Medium::Relief,
        }
    }

    /// Tiles along one side of a cell.
    pub fn cell_side(&self) -> i32 {
        if self.medium() == Medium::Overmap { CHUNK } else { 1 }
    }

    pub fn name(&self, world: &World) -> String {
        let catalog = world.catalog();
        match self {
            Self::Kind(key) => format!(
                "{} on the overmap",
                catalog.kind_id(key.as_str()).map_or(key.as_str(), |id| &catalog.kind(id).name)
            ),
            Self::Tile(key) => catalog.tile(catalog.tile_id(key.as_str())).name.clone(),
            Self::Pattern(pattern) => format!("{} tiles", pattern.size()),
            Self::OpenRoof => "No roof".into(),
            Self::Relief(sculpt) => sculpt.name().into(),
        }
    }

    /// The tiles that it paints. Those of a pattern may repeat.
    pub fn tiles(&self) -> Vec<&Key> {
        match self {
            Self::Tile(key) => vec![key],
            Self::Pattern(pattern) => pattern.tiles().collect(),
            Self::Kind(_) | Self::OpenRoof | Self::Relief(_) => Vec::new(),
        }
    }

    /// The layers that it goes on when none is chosen.
    pub fn layers(&self, catalog: &Catalog) -> BTreeSet<usize> {
        match self {
            Self::Tile(key) => {
                catalog.layer_index(catalog.tile(catalog.tile_id(key.as_str())).layer.as_str()).into_iter().collect()
            }
            Self::Pattern(pattern) => pattern.layers(catalog),
            Self::OpenRoof => [catalog.roof_layer()].into(),
            Self::Kind(_) | Self::Relief(_) => BTreeSet::new(),
        }
    }
}

pub struct Brush {
    pub(super) ink: Ink,
    /// The ink and the size last used with each [`Medium`].
    remembered: [(Ink, i32); 3],
    /// Tiles with their weights, to paint at random in place of the ink's one tile.
    pub mix: Vec<(Key, u32)>,
    /// The tiles and patterns that were last painted with, the latest first.
    recent: Vec<Ink>,
    /// The tiles with a feature, such as stairs, that have been chosen, the latest last.
    featured: Vec<Key>,
    pub size: i32,
    pub is_square: bool,
    /// Paint only goes on cells that are like the one where the stroke began.
    pub replaces: bool,
    /// Rectangles and ellipses are filled, not outlined.
    pub fills_shapes: bool,
    /// Where the last stroke ended, for Shift to draw a line from.
    pub last_cell: Option<TilePos>,
}

impl Brush {
    pub fn new(world: &World) -> Self {
        let catalog = world.catalog();
        // The kind with the most scenery shows best what painting one does.
        let scenery = |kind: &Kind| kind.scatter.iter().map(|(_, chance)| chance).sum::<f64>();
        let kind = catalog.kinds().min_by(|(.., a), (.., b)| scenery(b).total_cmp(&scenery(a))).map(|(_, key, _)| key);
        let or_none = |key: Option<&Key>| key.cloned().unwrap_or(Key::built_in(Key::NO_TILE));
        let ink = Ink::Kind(or_none(kind));
        let tile = Ink::Tile(or_none(catalog.part(Part::Flooring)));
        Self {
            remembered: [(ink.clone(), 1), (tile, 1), (Ink::Relief(Sculpt::Raise), 5)],
            ink,
            mix: Vec::new(),
            recent: Vec::new(),
            featured: Vec::new(),
            size: 1,
            is_square: false,
            replaces: false,
            fills_shapes: true,
            last_cell: None,
        }
    }

    /// Goes back to the ink and the size last used with a medium.
    pub(super) fn switch_to(&mut self, medium: Medium) {
        self.remembered[self.ink.medium() as usize] = (self.ink.clone(), self.size);
        (self.ink, self.size) = self.remembered[medium as usize].clone();
        self.last_cell = None;
    }

    /// Follows a tile or a kind whose key has changed.
    pub fn replace_ink(&mut self, old: &Ink, new: Ink) {
        let inks = self.remembered.iter_mut().map(|(ink, _)| ink).chain([&mut self.ink]).chain(&mut self.recent);
        inks.filter(|ink| *ink == old).for_each(|ink| *ink = new.clone());
        self.mix.clear();
    }

    /// The tiles and patterns that were last painted with, the latest first.
    pub fn recent(&self) -> &[Ink] {
        &self.recent
    }

    /// Starts the list of recent inks with some tiles, the latest first.
    pub fn set_recent(&mut self, tiles: impl IntoIterator<Item = Key>) {
        self.recent = tiles.into_iter().map(Ink::Tile).take(MAX_RECENT).collect();
    }

    /// Notes that the ink has been painted with. Merely choosing one does not count, so that the list holds still
    /// while the user clicks along it.
    pub fn note_use(&mut self) {
        if matches!(self.ink, Ink::Tile(_) | Ink::Pattern(_)) && self.recent.first() != Some(&self.ink) {
            self.recent.retain(|ink| *ink != self.ink);
            self.recent.insert(0, self.ink.clone());
            self.recent.truncate(MAX_RECENT);
        }
    }

    /// Makes a tile the one that the tool for its feature places.
    pub fn prefer(&mut self, key: &Key) {
        self.featured.retain(|other| other != key);
        self.featured.push(key.clone());
    }

    /// The tile with a feature that was last chosen.
    pub fn preferred(&self, catalog: &Catalog, feature: Feature) -> Option<&Key> {
        self.featured
            .iter()
            .rfind(|key| catalog.tile_by_key(key.as_str()).is_some_and(|tile| tile.feature == Some(feature)))
    }

    /// Whether a tile is the ink, or one of those painted at random.
    pub fn has_tile(&self, key: &Key) -> bool {
        matches!(&self.ink, Ink::Tile(own) if own == key) || self.mix.iter().any(|(mixed, _)| mixed == key)
    }

    /// Adds a tile to those painted at random, or takes it out again. Tiles that have a weight of their own, as
    /// imported ones may, are mixed by that.
    pub fn toggle_in_mix(&mut self, key: Key, catalog: &Catalog) {
        let Ink::Tile(current) = self.ink.clone() else { return };
        if self.mix.is_empty() {
            self.mix.push((current, 1));
        }
        match self.mix.iter().position(|(held, _)| *held == key) {
            Some(index) if self.mix.len() > 1 => _ = self.mix.remove(index),
            Some(_) => {}
            None => self.mix.push((key, 1)),
        }
        let own = |key: &Key| {
            catalog.tile_by_key(key.as_str()).filter(|tile| tile.art.len() == 1).map_or(1.0, |tile| tile.weight(0))
        };
        if self.mix.iter().any(|(key, _)| own(key) != 1.0) {
            let most = self.mix.iter().map(|(key, _)| own(key)).fold(f32::MIN_POSITIVE, f32::max);
            self.mix.iter_mut().for_each(|(key, weight)| *weight = (100.0 * own(key) / most).round().max(1.0) as _);
        }
        self.ink = Ink::Tile(self.mix[0].0.clone());
        if self.mix.len() == 1 {
            self.mix.clear();
        }
    }

    /// The cells that it covers on its way from one cell to another.
    pub fn stroke(&self, from: TilePos, to: TilePos) -> Vec<TileRect> {
        shapes::stroke(from, to, self.size, self.is_square)
    }
}

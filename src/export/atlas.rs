//! All of a project's art as cells of one size, which is all that other engines' tile maps can draw.
//!
//! It holds unused tiles too, so that painting with one for the first time changes no tile's number. The pictures
//! that are made for the cells of roads come last, for the same reason.

use std::collections::HashMap;

use anyhow::{Context, Result};
use glam::DVec2;
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::curves::{self, Level, Place};
use super::entities::beside;
use super::folder::Folder;
use super::large_art::LargePicture;
use super::scene::Scene;
use super::{animation, collision};
use crate::render::{Art, encode_png};
use crate::scene::{Piece, possible_pieces};
use crate::world::{Animation, Catalog, CollisionShape, Height, Orientation, TileDef, TileId, TilePos, Value, World};

/// Every graphics device takes a texture this large.
const PAGE_PIXELS: u32 = 2048;
/// Each cell's edge is repeated outward, so that a scaled map shows no seams.
pub const BLEED: u32 = 1;

/// What a cell of the atlas stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A tile's own cell, with its variant if it has several.
    Tile(TileId, Option<u8>),
    /// A terrain transition, a roof edge, or the part of a tile's art that lies over a neighbour.
    Art,
    /// A later frame of the animated cell before it, or a gap before such frames. No map uses it.
    Frame,
    Height(Height),
    /// A clear cell, which marks where the footprint of large art blocks walking.
    Blocked,
}

impl Meaning {
    /// The names that [`Self::properties`] gives.
    const RESERVED: [&str; 6] = ["key", "solid", "indoor", "feature", "variant", "height"];

    /// The properties that the designer gave its tile.
    pub fn custom_properties(self, world: &World) -> Vec<(String, &Value)> {
        let Self::Tile(id, _) = self else { return Vec::new() };
        beside(&Self::RESERVED, &world.catalog().tile(id).properties)
    }

    /// Its collision shapes in pixels, from a point given in tiles from its top-left. Large art keeps its own.
    pub fn shapes(self, world: &World, origin: DVec2) -> Vec<CollisionShape> {
        match self {
            Self::Tile(id, _) if world.catalog().large_extent(id).is_none() => {
                collision::in_pixels(world.catalog(), id, Orientation::UPRIGHT, origin, world.settings().tile_size)
            }
            _ => Vec::new(),
        }
    }

    /// What a game reads from a tile, by name.
    pub fn properties(self, world: &World) -> Vec<(&'static str, Json)> {
        match self {
            Self::Art | Self::Frame => Vec::new(),
            Self::Blocked => vec![("solid", json!(true))],
            Self::Height(height) => vec![("height", json!(height))],
            Self::Tile(id, variant) => {
                let tile = world.catalog().tile(id);
                let is_solid = tile.blocked_cells().contains(&TilePos::ZERO);
                let always = [("key", json!(tile.key)), ("solid", json!(is_solid)), ("indoor", json!(tile.indoor))];
                let feature = tile.feature.map(|feature| ("feature", json!(format!("{feature:?}").to_lowercase())));
                always.into_iter().chain(feature).chain(variant.map(|variant| ("variant", json!(variant)))).collect()
            }
        }
    }
}

/// A cell's number, counted through every page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub u32);

pub struct Atlas {
    /// Pixels along a cell.
    pub side: u32,
    pub columns: u32,
    cells: Vec<(Meaning, RgbaImage)>,
    /// For each upright piece, the cells that show it, each with its offset in tiles from the piece's cell.
    slices: HashMap<Piece, Vec<(TilePos, Index)>>,
    /// By the cell of its first frame.
    pub animations: HashMap<Index, Animation>,
    /// The upright pieces of large art, each with its rank among them. Here each has one clear cell, for its pivot.
    large: HashMap<Piece, u32>,
    /// The cell that marks footprints, if there is large art.
    pub blocked: Option<Index>,
    /// What each cell that a road crosses shows, from the bottom up.
    curved: HashMap<Place, Vec<(Index, Orientation)>>,
}

fn pieces_of(id: TileId, tile: &TileDef) -> Vec<(Piece, Meaning)> {
    let variants = tile.art.iter().zip(0..=u8::MAX).map(|(&origin, variant)| {
        (Piece { is_main: true, ..Piece::cell(id, origin) }, Meaning::Tile(id, (tile.art.len() > 1).then_some(variant)))
    });
    let joined = tile.joins.iter().flat_map(|joins| &joins.frames).map(|origin| (origin, Meaning::Tile(id, None)));
    let transitions = tile.spill.iter().flat_map(|spill| spill.sides.iter().chain(&spill.corners));
    let rims = tile.rim.iter().flat_map(|rim| rim.sides.iter().chain(&rim.corners));
    let cells = joined.chain(transitions.chain(rims).map(|origin| (origin, Meaning::Art)));
    variants.chain(cells.map(|(&origin, meaning)| (Piece::cell(id, origin), meaning))).collect()
}

impl Atlas {
    pub fn of(scene: &Scene) -> Result<Self> {
        let world = scene.world;
        let art = Art::load(world);
        let side = world.settings().tile_size;
        art.verify()?;
        let heights = (0..=Height::MAX.steps()).map(|steps| {
            let grey = (steps * 255 / Height::MAX.steps()) as u8;
            (Meaning::Height(Height::clamped(steps)), RgbaImage::from_pixel(side, side, Rgba([grey, grey, grey, 255])))
        });
        let mut atlas = Self {
            side,
            columns: PAGE_PIXELS / (side + 2 * BLEED),
            cells: heights.collect(),
            slices: HashMap::new(),
            animations: HashMap::new(),
            large: HashMap::new(),
            blocked: None,
            curved: HashMap::new(),
        };
        let auto_tiles = possible_pieces(world.catalog())
            .map(|piece| (piece, if piece.is_border { Meaning::Art } else { Meaning::Tile(piece.tile, None) }));
        for (piece, meaning) in world.catalog().tiles().flat_map(|(id, tile)| pieces_of(id, tile)).chain(auto_tiles) {
            if !atlas.slices.contains_key(&piece) {
                atlas.add(&art, world.catalog(), piece, meaning)?;
            }
        }
        atlas.blocked = world.catalog().has_large_art().then(|| atlas.add_clear(Meaning::Blocked));
        atlas.add_curves(scene, &art)?;
        Ok(atlas)
    }

    fn add_curves(&mut self, scene: &Scene, art: &Art) -> Result<()> {
        let (drawings, stacks) = curves::draw_all(scene, art)?;
        let mut indices = Vec::new();
        for drawing in drawings {
            let meaning = drawing.tile.map_or(Meaning::Art, |tile| Meaning::Tile(tile, None));
            indices.push(self.add_frames(scene.world.catalog(), meaning, drawing.frames, drawing.moves_with)?);
        }
        for (place, levels) in stacks {
            let cell = |level| match level {
                Level::Drawn(number) => Some((indices[number], Orientation::UPRIGHT)),
                Level::Piece(piece) => self.slices(piece).next().map(|(_, index)| (index, piece.orientation)),
            };
            let cells = levels.into_iter().filter_map(cell).collect();
            self.curved.insert(place, cells);
        }
        Ok(())
    }

    /// What a cell of the street shows, if a road crosses it. The first stands for the cell's tile, if it has one.
    pub fn curved(&self, place: Place) -> Option<&[(Index, Orientation)]> {
        self.curved.get(&place).map(Vec::as_slice)
    }

    /// Adds one cell, followed by the later frames of the piece that it moves with.
    fn add_frames(
        &mut self,
        catalog: &Catalog,
        meaning: Meaning,
        frames: Vec<RgbaImage>,
        moves_with: Option<Piece>,
    ) -> Result<Index> {
        let first = animation::first_cell(self.cells.len(), frames.len(), self.columns as usize);
        let name = moves_with.map_or("", |piece| &catalog.tile(piece.tile).name);
        let first = first.with_context(|| format!("the tile {name} has too many frames for art of this size"))?;
        self.cells.resize_with(first, || (Meaning::Frame, RgbaImage::new(self.side, self.side)));
        let index = Index(first as u32);
        let moving = moves_with.and_then(|piece| piece.animation(catalog)).filter(|_| frames.len() > 1);
        self.animations.extend(moving.map(|animation| (index, animation.clone())));
        self.cells.extend([meaning].into_iter().chain(std::iter::repeat(Meaning::Frame)).zip(frames));
        Ok(index)
    }

    fn add_clear(&mut self, meaning: Meaning) -> Index {
        self.cells.push((meaning, RgbaImage::new(self.side, self.side)));
        Index(self.cells.len() as u32 - 1)
    }

    /// The picture that shows a piece, if it is large art.
    pub fn large_picture(&self, catalog: &Catalog, piece: Piece) -> Option<LargePicture> {
        let &rank = self.large.get(&Piece { orientation: Orientation::UPRIGHT, ..piece })?;
        Some(LargePicture::new(catalog, piece, rank, self.side))
    }

    /// The upright picture of every piece of large art, in no order.
    pub fn large_pictures(&self, catalog: &Catalog) -> impl Iterator<Item = LargePicture> {
        self.large.iter().map(|(&piece, &rank)| LargePicture::new(catalog, piece, rank, self.side))
    }

    fn add(&mut self, art: &Art, catalog: &Catalog, piece: Piece, meaning: Meaning) -> Result<()> {
        if piece.is_main && catalog.large_extent(piece.tile).is_some() {
            let pivot = self.add_clear(meaning);
            self.slices.insert(piece, vec![(TilePos::ZERO, pivot)]);
            self.large.insert(piece, self.large.len() as u32);
            return Ok(());
        }
        let mut slices = Vec::new();
        for (step, frames) in animation::slices(art, catalog, piece, self.side) {
            let own = if step == TilePos::ZERO { meaning } else { Meaning::Art };
            slices.push((step, self.add_frames(catalog, own, frames, Some(piece))?));
        }
        self.slices.insert(piece, slices);
        Ok(())
    }

    pub fn height(height: Height) -> Index {
        Index(height.steps() as u32)
    }

    /// The cells that show a piece, each with its offset in tiles from the piece's cell. They are drawn in its orientation.
    pub fn slices(&self, piece: Piece) -> impl Iterator<Item = (TilePos, Index)> {
        let upright = self.slices.get(&Piece { orientation: Orientation::UPRIGHT, ..piece });
        upright.into_iter().flatten().map(move |&(step, index)| (piece.orientation.apply(step), index))
    }

    pub fn meaning(&self, index: Index) -> Meaning {
        self.cells[index.0 as usize].0
    }

    /// A cell's page, column and row.
    pub fn place(&self, Index(index): Index) -> [u32; 3] {
        [index / self.columns.pow(2), index % self.columns, index / self.columns % self.columns]
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        let count = self.cells.len() as u32;
        let most = self.columns.pow(2);
        (0..count.div_ceil(most)).map(move |number| {
            let cells = number * most..count.min((number + 1) * most);
            let rows = (cells.len() as u32).div_ceil(self.columns);
            let pixels = [self.columns, rows].map(|count| count * (self.side + 2 * BLEED));
            Page { number, file: format!("tiles_{number}.png"), cells, rows, pixels }
        })
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        self.pages().collect::<Vec<_>>().into_par_iter().try_for_each(|page| {
            let pitch = self.side + 2 * BLEED;
            let within = |at: u32| (at % pitch).saturating_sub(BLEED).min(self.side - 1);
            let picture = RgbaImage::from_fn(page.pixels[0], page.pixels[1], |x, y| {
                let cell = self.cells.get((page.cells.start + y / pitch * self.columns + x / pitch) as usize);
                cell.map_or(Rgba([0; 4]), |(_, picture)| picture[(within(x), within(y))])
            });
            folder.put(&page.file, encode_png(&picture)?)
        })
    }
}

/// One picture of the atlas.
pub struct Page {
    pub number: u32,
    pub file: String,
    pub cells: std::ops::Range<u32>,
    pub rows: u32,
    pub pixels: [u32; 2],
}

//! All of a project's art as cells of one size, which is all that other engines' tile maps can draw.
//!
//! It holds unused tiles too, so that painting with one for the first time changes no tile's number. Each
//! tileset that the terrain does not use has pages of its own, so that adding one changes no other's. So do the
//! pictures that are made for the cells of roads.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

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
use crate::edit::primitives::definitions;
use crate::render::{Art, encode_png};
use crate::scene::{Piece, possible_pieces};
use crate::world::{Animation, Catalog, CollisionShape, Height, Orientation, TileDef, TileId, TilePos, Value, World};

/// Every graphics device takes a texture this large.
const PAGE_PIXELS: u32 = 2048;
/// Each cell's edge is repeated outward, so that a scaled map shows no seams.
pub const BLEED: u32 = 1;

/// The cells along a side of a full page.
pub fn columns(side: u32) -> u32 {
    PAGE_PIXELS / side.saturating_add(2 * BLEED)
}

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
    const RESERVED: [&str; 7] = ["key", "solid", "barriers", "indoor", "feature", "variant", "height"];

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
                let sides = TilePos::STEPS.iter().zip(["north", "east", "south", "west"]);
                let barred =
                    Vec::from_iter(sides.filter(|(side, _)| tile.barriers.contains(side)).map(|(_, name)| name));
                let barriers = (!barred.is_empty()).then(|| ("barriers", json!(barred.join(","))));
                let variant = variant.map(|variant| ("variant", json!(variant)));
                always.into_iter().chain(barriers).chain(feature).chain(variant).collect()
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
    /// Those after the end of a sheet's last page have no pixels.
    cells: Vec<(Meaning, RgbaImage)>,
    /// The cells of each sheet, with what its files' names start with. The first holds the terrain's art.
    sheets: Vec<(String, Range<u32>)>,
    /// For each upright piece, the cells that show it, each with its offset in tiles from the piece's cell.
    slices: HashMap<Piece, Vec<(TilePos, Index)>>,
    /// By the cell of its first frame.
    pub animations: HashMap<Index, Animation>,
    /// The upright pieces of large art, each with its rank among them. Here each has one clear cell, for its pivot.
    large: HashMap<Piece, u32>,
    /// The cell that marks footprints.
    pub blocked: Index,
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

/// What goes before the numbers of each tileset's pages. It is nothing for those that the terrain or the roofs use.
fn sheet_names(world: &World) -> Vec<String> {
    let catalog = world.catalog();
    let grounds = catalog.kinds().flat_map(|(.., kind)| kind.ground.iter().map(|(tile, _)| tile));
    let usual =
        grounds.chain([&world.header().roof]).filter_map(|tile| catalog.tileset_of(catalog.tile_id(tile.as_str())));
    let usual = BTreeSet::from_iter(usual);
    let name = |(sheet, (key, _))| if usual.contains(&sheet) { String::new() } else { format!("{key}_") };
    definitions::tilesets(world).enumerate().map(name).collect()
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
            columns: columns(side),
            cells: heights.collect(),
            sheets: Vec::new(),
            slices: HashMap::new(),
            animations: HashMap::new(),
            large: HashMap::new(),
            blocked: Index(0),
            curved: HashMap::new(),
        };
        let auto_tiles = possible_pieces(world.catalog())
            .map(|piece| (piece, if piece.is_border { Meaning::Art } else { Meaning::Tile(piece.tile, None) }));
        let catalog = world.catalog();
        let names = sheet_names(world);
        let name_of = |piece: &Piece| {
            catalog.tileset_of(piece.tile).and_then(|sheet| names.get(sheet)).map_or("", String::as_str)
        };
        let mut sheets = BTreeMap::from([(String::new(), Vec::new())]);
        for (piece, meaning) in catalog.tiles().flat_map(|(id, tile)| pieces_of(id, tile)) {
            sheets.entry(name_of(&piece).into()).or_default().push((piece, meaning));
        }
        for (piece, meaning) in auto_tiles {
            // Plain ground needs pieces only once some other tileset has see-through edges.
            let behind = if catalog.auto_tiling(piece.tile).is_some() { "" } else { "behind." };
            sheets.entry(format!("{}{behind}", name_of(&piece))).or_default().push((piece, meaning));
        }
        for (name, pieces) in sheets {
            atlas.add_sheet(&name, |atlas| {
                for (piece, meaning) in pieces {
                    if !atlas.slices.contains_key(&piece) {
                        atlas.add(&art, catalog, piece, meaning)?;
                    }
                }
                if name.is_empty() {
                    atlas.blocked = atlas.add_clear(Meaning::Blocked);
                }
                Ok(())
            })?;
        }
        atlas.add_sheet("curves.", |atlas| atlas.add_curves(scene, &art))?;
        Ok(atlas)
    }

    /// Starts a page, and makes a sheet of the cells that `fill` adds. The first sheet also has the heights.
    fn add_sheet(&mut self, name: &str, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.sheets.last().map_or(0, |(_, cells)| cells.end.next_multiple_of(self.columns.pow(2)));
        self.cells.resize_with(self.cells.len().max(start as usize), || (Meaning::Frame, RgbaImage::default()));
        fill(self)?;
        self.sheets.push((format!("tiles_{name}"), start..self.cells.len() as u32));
        Ok(())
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
        let most = self.columns.pow(2);
        self.sheets.iter().enumerate().flat_map(move |(sheet, (stem, all))| {
            all.clone().step_by(most as usize).zip(0..).map(move |(start, count): (u32, u32)| {
                let cells = start..all.end.min(start + most);
                let rows = (cells.len() as u32).div_ceil(self.columns);
                let pixels = [self.columns, rows].map(|count| count * (self.side + 2 * BLEED));
                let name = format!("{stem}{count}");
                Page { number: start / most, sheet, file: format!("{name}.png"), name, cells, rows, pixels }
            })
        })
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        self.pages().collect::<Vec<_>>().into_par_iter().try_for_each(|page| {
            let pitch = self.side + 2 * BLEED;
            let within = |at: u32| (at % pitch).saturating_sub(BLEED).min(self.side - 1);
            let picture = RgbaImage::from_fn(page.pixels[0], page.pixels[1], |x, y| {
                let cell = self.cells.get((page.cells.start + y / pitch * self.columns + x / pitch) as usize);
                cell.and_then(|(_, picture)| picture.get_pixel_checked(within(x), within(y)))
                    .copied()
                    .unwrap_or(Rgba([0; 4]))
            });
            folder.put(&page.file, encode_png(&picture)?)
        })
    }
}

/// One picture of the atlas.
pub struct Page {
    pub number: u32,
    /// Which sheet it is a page of. Sheet 0 holds the terrain's art.
    pub sheet: usize,
    pub name: String,
    pub file: String,
    pub cells: Range<u32>,
    pub rows: u32,
    pub pixels: [u32; 2],
}

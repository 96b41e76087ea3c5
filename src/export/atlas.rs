//! All of a project's art as cells of one size, which is all that other engines' tile maps can draw.
//!
//! It holds unused tiles too, so that painting with one for the first time changes no tile's number. Each tileset has
//! pages of its own, with its tiles in order, so that new art comes after the old. So do the pictures that are made
//! for the cells of roads. [`Numbers`] covers the rest, such as a new variant of an early tile.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use anyhow::{Context, Result};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::animation;
use super::curves::{self, Level, Place};
use super::folder::Folder;
use super::large_art::LargePicture;
use super::meaning::Meaning;
use super::numbers::Numbers;
use super::scene::Scene;
use crate::edit::primitives::definitions;
use crate::render::{Art, encode_png};
use crate::scene::{Piece, possible_pieces};
use crate::world::{Animation, Catalog, Height, Orientation, TileDef, TileId, TilePos, World};

/// Every graphics device takes a texture this large.
const PAGE_PIXELS: u32 = 2048;
/// Each cell's edge is repeated outward, so that a scaled map shows no seams.
pub const BLEED: u32 = 1;
const FIRST_SHEET: &str = "tiles_";

/// The cells along a side of a full page.
pub fn columns(side: u32) -> u32 {
    PAGE_PIXELS / side.saturating_add(2 * BLEED)
}

/// A cell's number, counted through every page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub u32);

pub struct Atlas {
    /// Pixels along a cell.
    pub side: u32,
    pub columns: u32,
    /// Gaps have no pixels.
    cells: Vec<(Meaning, RgbaImage)>,
    /// The cells of each sheet, with what its files' names start with. The first holds the heights.
    sheets: Vec<(String, Range<u32>)>,
    numbers: Numbers,
    /// The slot of each page but the first, by its name.
    page_slots: HashMap<String, u32>,
    /// The cells that show a landmark, or a part of one, each with its tile.
    landmarks: HashMap<Index, TileId>,
    /// For each upright piece, the cells that show it, each with its offset in tiles from the piece's cell.
    slices: HashMap<Piece, Vec<(TilePos, Index)>>,
    /// By the cell of its first frame.
    pub animations: HashMap<Index, Animation>,
    /// The upright pieces of large art, each with its slot. Here each has one clear cell, for its pivot.
    large: HashMap<Piece, u32>,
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

/// What a piece is called in [`Numbers`]. A variant goes by its place among its tile's, so its art can move in the sheet.
fn name_of(catalog: &Catalog, piece: Piece) -> String {
    let tile = catalog.tile(piece.tile);
    let variant = tile.art.iter().position(|&origin| origin == piece.origin).filter(|_| piece.is_main);
    let place =
        variant.map_or_else(|| format!("at {},{}", piece.origin.0, piece.origin.1), |variant| variant.to_string());
    let quarter = |shift: &Option<(i16, i16)>| shift.map_or(" -".into(), |(x, y)| format!(" {x},{y}"));
    let quarters = String::from_iter(piece.cut.iter().flatten().map(quarter));
    format!("{} {place}{quarters}{}", tile.key, if piece.is_border { " border" } else { "" })
}

/// What the files of each tileset's pages start with. The tileset of the first ground shares its pages with the heights.
fn sheet_names(world: &World) -> Vec<String> {
    let catalog = world.catalog();
    let grounds = catalog.kinds().flat_map(|(.., kind)| kind.ground.iter().map(|(tile, _)| tile));
    let first =
        grounds.chain([&world.header().roof]).find_map(|tile| catalog.tileset_of(catalog.tile_id(tile.as_str())));
    let name = |(sheet, (key, _))| if first == Some(sheet) { FIRST_SHEET.into() } else { format!("tiles_{key}_") };
    definitions::tilesets(world).enumerate().map(name).collect()
}

/// The pieces of each sheet, by its name. Those of one tile are together.
fn sheets(world: &World) -> BTreeMap<String, Vec<(Piece, Meaning)>> {
    let catalog = world.catalog();
    let names = sheet_names(world);
    let sheet_of = |piece: &Piece| {
        catalog.tileset_of(piece.tile).and_then(|sheet| names.get(sheet)).map_or(FIRST_SHEET, |name| name)
    };
    let mut sheets = BTreeMap::from([(FIRST_SHEET.to_owned(), Vec::new())]);
    for (piece, meaning) in catalog.tiles().flat_map(|(id, tile)| pieces_of(id, tile)) {
        sheets.entry(sheet_of(&piece).into()).or_default().push((piece, meaning));
    }
    for piece in possible_pieces(catalog) {
        let meaning = if piece.is_border { Meaning::Art } else { Meaning::Tile(piece.tile, None) };
        // Plain ground needs pieces only once some other tileset has see-through edges.
        let behind = if catalog.auto_tiling(piece.tile).is_some() { "" } else { "behind." };
        sheets.entry(format!("{}{behind}", sheet_of(&piece))).or_default().push((piece, meaning));
    }
    sheets.values_mut().for_each(|pieces| pieces.sort_by_key(|(piece, _)| piece.tile));
    sheets
}

impl Atlas {
    /// The cell that marks footprints. It follows the heights.
    pub const BLOCKED: Index = Index(Height::MAX.steps() as u32 + 1);

    /// `folder` is where it will be written.
    pub fn of(scene: &Scene, folder: &Folder) -> Result<Self> {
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
            cells: heights.chain([(Meaning::Blocked, RgbaImage::default())]).collect(),
            sheets: Vec::new(),
            numbers: Numbers::read(folder, side)?,
            page_slots: HashMap::new(),
            landmarks: HashMap::new(),
            slices: HashMap::new(),
            animations: HashMap::new(),
            large: HashMap::new(),
            curved: HashMap::new(),
        };
        for (name, pieces) in sheets(world) {
            atlas.start_sheet(name);
            for (piece, meaning) in pieces {
                if !atlas.slices.contains_key(&piece) {
                    atlas.add(&art, world.catalog(), piece, meaning)?;
                }
            }
        }
        atlas.start_sheet("tiles_curves.".into());
        atlas.add_curves(scene, &art)?;
        let names = Vec::from_iter(atlas.pages().skip(1).map(|page| page.name));
        atlas.page_slots = names.into_iter().map(|name| (name.clone(), atlas.numbers.slot(&name))).collect();
        Ok(atlas)
    }

    /// Starts a page, and leaves room for the cells that earlier exports gave out.
    fn start_sheet(&mut self, name: String) {
        let start = self.sheets.last().map_or(0, |(_, cells)| cells.end.next_multiple_of(self.columns.pow(2)));
        let end = start + self.numbers.end_of(&name);
        self.sheets.push((name, start..start));
        self.grow_to(end);
    }

    /// Makes the last sheet reach at least as far as a cell.
    fn grow_to(&mut self, end: u32) {
        self.cells.resize_with(self.cells.len().max(end as usize), || (Meaning::Frame, RgbaImage::default()));
        if let Some((_, cells)) = self.sheets.last_mut() {
            cells.end = self.cells.len() as u32;
        }
    }

    fn add_curves(&mut self, scene: &Scene, art: &Art) -> Result<()> {
        let (drawings, stacks) = curves::draw_all(scene, art)?;
        let mut indices = Vec::new();
        for drawing in drawings {
            let meaning = drawing.tile.map_or(Meaning::Art, |tile| Meaning::Tile(tile, None));
            indices.push(self.add_frames(
                scene.world.catalog(),
                (None, meaning),
                drawing.frames,
                drawing.moves_with,
            )?);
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

    /// The first of some cells of the last sheet. Art that has a name gets those that it had before, if they are enough.
    fn find_room(&mut self, name: Option<String>, count: usize) -> Option<u32> {
        let (sheet, Range { start, .. }) = self.sheets.last()?.clone();
        let columns = self.columns as usize;
        let held = name.as_ref().and_then(|name| self.numbers.cells_of(&sheet, name));
        let held = held.filter(|cells| cells.len() >= count).map(|cells| start + cells.start);
        let fits = |&first: &u32| {
            first > Self::BLOCKED.0 && animation::first_cell(first as usize, count, columns) == Some(first as usize)
        };
        if let Some(first) = held.filter(fits) {
            return Some(first);
        }
        let first = animation::first_cell(self.cells.len(), count, columns)? as u32;
        self.grow_to(first + count as u32);
        if let Some(name) = name {
            self.numbers.give(&sheet, name, first - start..first - start + count as u32);
        }
        Some(first)
    }

    /// Adds one cell, followed by the later frames of the piece that it moves with.
    fn add_frames(
        &mut self,
        catalog: &Catalog,
        (name, meaning): (Option<String>, Meaning),
        frames: Vec<RgbaImage>,
        moves_with: Option<Piece>,
    ) -> Result<Index> {
        let first = self.find_room(name, frames.len()).with_context(|| {
            let name = moves_with.map_or("", |piece| &catalog.tile(piece.tile).name);
            format!("the tile {name} has too many frames for art of this size")
        })?;
        let moving = moves_with.and_then(|piece| piece.animation(catalog)).filter(|_| frames.len() > 1);
        self.animations.extend(moving.map(|animation| (Index(first), animation.clone())));
        let meanings = [meaning].into_iter().chain(std::iter::repeat(Meaning::Frame));
        self.cells[first as usize..].iter_mut().zip(meanings.zip(frames)).for_each(|(cell, new)| *cell = new);
        Ok(Index(first))
    }

    /// The picture that shows a piece, if it is large art.
    pub fn large_picture(&self, catalog: &Catalog, piece: Piece) -> Option<LargePicture> {
        let &slot = self.large.get(&Piece { orientation: Orientation::UPRIGHT, ..piece })?;
        Some(LargePicture::new(catalog, piece, slot, self.side))
    }

    /// The upright picture of every piece of large art, in no order.
    pub fn large_pictures(&self, catalog: &Catalog) -> impl Iterator<Item = LargePicture> {
        self.large.iter().map(|(&piece, &slot)| LargePicture::new(catalog, piece, slot, self.side))
    }

    fn add(&mut self, art: &Art, catalog: &Catalog, piece: Piece, meaning: Meaning) -> Result<()> {
        let name = name_of(catalog, piece);
        let cells = if piece.is_main && catalog.large_extent(piece.tile).is_some() {
            self.large.insert(piece, self.numbers.slot(&name));
            vec![(TilePos::ZERO, vec![RgbaImage::default()])]
        } else {
            animation::slices(art, catalog, piece, self.side)
        };
        let mut slices = Vec::new();
        for (step, frames) in cells {
            let cell = match step {
                TilePos::ZERO => (Some(name.clone()), meaning),
                _ => (Some(format!("{name} over {},{}", step.x, step.y)), Meaning::Art),
            };
            let index = self.add_frames(catalog, cell, frames, Some(piece))?;
            self.landmarks.extend(catalog.is_landmark(piece.tile).then_some((index, piece.tile)));
            slices.push((step, index));
        }
        self.slices.insert(piece, slices);
        Ok(())
    }

    /// The landmark that a cell shows some of, if it does.
    pub fn landmark(&self, index: Index) -> Option<TileId> {
        self.landmarks.get(&index).copied()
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
        self.sheets.iter().flat_map(move |(stem, all)| {
            all.clone().step_by(most as usize).zip(0..).map(move |(start, count): (u32, u32)| {
                let cells = start..all.end.min(start + most);
                let rows = (cells.len() as u32).div_ceil(self.columns);
                let pixels = [self.columns, rows].map(|count| count * (self.side + 2 * BLEED));
                let name = format!("{stem}{count}");
                let slot = self.page_slots.get(&name).copied().unwrap_or(0);
                Page { number: start / most, slot, file: format!("{name}.png"), name, cells, rows, pixels }
            })
        })
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        self.numbers.write(folder)?;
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
    /// Unlike its number, this stays the same when art is added. No picture of large art has it.
    pub slot: u32,
    pub name: String,
    pub file: String,
    pub cells: Range<u32>,
    pub rows: u32,
    pub pixels: [u32; 2],
}

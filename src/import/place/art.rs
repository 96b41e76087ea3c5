//! A map's tiles as the project's.
//!
//! A map flips art within the art's own box, and stands that box on the cell's bottom-left corner. Skywright turns art
//! about its cell. So art that is not exactly one cell needs a tile of its own for each way that it is flipped or moved.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use glam::{IVec2, Vec2};

use super::collision::Collision;
use super::sheet::Sheet;
use super::terrain::{self, Interiors};
use super::tiles::{self, Piece};
use super::tilesets::Tilesets;
use super::{animations, exported};
use crate::import::model::{Map, TileRef};
use crate::import::report::Notes;
use crate::world::{Cell, Key, Orientation, TileDef, TilePos, TileRect, TileSize, Transform, World};

/// All of a piece of art, or as much of it as one tile can show. It counts from the cell that the map has the art in.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The cell that it is best painted on.
    pub pivot: TilePos,
    /// The cells that it touches.
    pub cells: TileRect,
    /// The pixels that it covers.
    pub shown: TileRect,
    /// Where those are in the sheet.
    pixels: TileRect,
}

pub struct Art<'a> {
    map: &'a Map,
    /// See [`exported::is_native`].
    pub is_native: bool,
    pub tilesets: &'a mut Tilesets,
    pub collision: Collision,
    pub interiors: Interiors,
    /// The target of each of the map's tilesets that has been opened.
    targets: BTreeMap<usize, usize>,
    /// For each of those, the joining group of each tile that shows only one terrain.
    groups: HashMap<usize, HashMap<u32, Key>>,
}

impl<'a> Art<'a> {
    /// Every tile of the map's tilesets joins the palette, used or not, unless the project exported it.
    pub fn new(
        world: &World,
        tilesets: &'a mut Tilesets,
        map: &'a Map,
        collision: Collision,
        notes: &mut Notes,
    ) -> Result<Self> {
        let is_native = exported::is_native(world, map);
        let (interiors, targets, groups) = Default::default();
        let mut art = Self { map, is_native, tilesets, collision, interiors, targets, groups };
        let used = BTreeSet::from_iter(map.used_tiles().map(|tile| tile.tileset));
        for &index in &map.palette {
            let source = map.tilesets.get(index).context("a tileset is missing")?;
            if is_native && source.tiles.values().any(|tile| tile.exported.is_some()) {
                continue;
            }
            let (target, is_new) = match art.target(world, index, notes) {
                Err(error) if !used.contains(&index) => {
                    notes.add("Tilesets that cannot be read and are not used are left out", format!("{error:#}"));
                    continue;
                }
                opened => opened?,
            };
            if is_new {
                art.fill_palette(world, index, notes)?;
                terrain::add(world, art.tilesets, target, source, notes)?;
            }
            art.interiors.learn(art.tilesets, target, source);
        }
        Ok(art)
    }

    fn fill_palette(&mut self, world: &World, tileset: usize, notes: &mut Notes) -> Result<()> {
        for id in Vec::from_iter(self.sheet(tileset).tiles.keys().copied()) {
            let tile = TileRef { tileset, id, orientation: Orientation::UPRIGHT };
            for cut in self.cuts(world, tile, Vec2::ZERO, notes)? {
                self.cell(world, tile, (cut, cut.pivot), false, notes)?;
            }
        }
        Ok(())
    }

    /// The side of a cell in pixels, once it is square.
    pub fn side(&self) -> i32 {
        self.map.cell.max_element()
    }

    /// The targets of the tilesets that have been opened.
    pub fn targets(&self) -> Vec<usize> {
        self.targets.values().copied().collect()
    }

    /// The sheet of a tileset that has been opened.
    fn sheet(&self, tileset: usize) -> &Sheet {
        &self.tilesets.target(self.targets[&tileset]).sheet
    }

    /// The index of the target for one of the map's tilesets, and whether the batch has not met it before.
    fn target(&mut self, world: &World, index: usize, notes: &mut Notes) -> Result<(usize, bool)> {
        if let Some(&target) = self.targets.get(&index) {
            return Ok((target, false));
        }
        let source = self.map.tilesets.get(index).context("a tileset is missing")?;
        let (target, is_new) = self.tilesets.open(world, source, self.map.cell, notes)?;
        if is_new {
            tiles::note_losses(source, &self.tilesets.target(target).sheet, notes);
        }
        self.targets.insert(index, target);
        self.groups.insert(index, terrain::groups(source));
        Ok((target, is_new))
    }

    /// The size that a tile's art has in the source, in the map's pixels.
    pub fn natural_size(&mut self, world: &World, tile: TileRef, notes: &mut Notes) -> Result<Vec2> {
        if self.is_native && self.map.tile(tile).is_some_and(|tile| tile.exported.is_some()) {
            return Ok(self.map.tilesets[tile.tileset].tile_size.as_vec2());
        }
        self.target(world, tile.tileset, notes)?;
        Ok(self.sheet(tile.tileset).natural_size(tile.id).unwrap_or(self.map.cell.as_vec2()))
    }

    /// Cuts one of the map's tiles, flipped and moved by `shift` of the map's pixels, into as many as the project needs.
    pub fn cuts(&mut self, world: &World, tile: TileRef, shift: Vec2, notes: &mut Notes) -> Result<Vec<Cut>> {
        let TileRef { tileset, id, orientation } = tile;
        let side = self.side();
        let cell = TileSize::new(side, side).rect();
        if self.own_cell(tile).is_some() {
            return Ok(vec![Cut {
                pivot: TilePos::ZERO,
                cells: TileRect::single(TilePos::ZERO),
                shown: cell,
                pixels: cell,
            }]);
        }
        self.target(world, tileset, notes)?;
        let source = &self.map.tilesets[tileset];
        let sheet = self.sheet(tileset);
        if let Some(cause) = sheet.unreadable.get(&id) {
            bail!("the tileset {:?}: {cause}", source.name);
        }
        let Some(art) = animations::art_of(source.tiles.get(&id), id, sheet) else {
            notes.add("Tiles that their tileset does not have are left out", source.label(id));
            return Ok(Vec::new());
        };
        let own = source.offset.clamp(IVec2::splat(-8192), IVec2::splat(8192)).as_vec2();
        let moved = ((own + shift) * side as f32 / self.map.cell.as_vec2()).round().as_ivec2();
        let corner = TilePos::new(moved.x, moved.y + side - orientation.size(art.size()).height);
        let to_shown = Transform::placing(art.size(), orientation, corner);
        let whole = to_shown.rect(art.size().rect());
        let cut = |pivot, shown: TileRect| {
            let [first, last] =
                [shown.min, shown.last()].map(|at| TilePos::new(at.x.div_euclid(side), at.y.div_euclid(side)));
            Cut {
                pivot,
                cells: TileRect::spanning(first, last),
                shown,
                pixels: to_shown.inverse().rect(shown).moved(art.min),
            }
        };
        let most = TileDef::MAX_SIDE * side;
        if whole.size().longest_side() <= most && cell.grown(most).encloses(whole) {
            return Ok(vec![cut(TilePos::ZERO, whole)]);
        }
        // Squares as large as a tile can be, each painted on its bottom-left cell.
        let first = TileRect::new(TilePos::new(0, side - most), TileSize::new(most, most));
        let square_at = |at: TilePos| TilePos::new(at.x.div_euclid(most), (at.y - first.min.y).div_euclid(most));
        let squares = TileRect::spanning(square_at(whole.min), square_at(whole.last())).tiles();
        let part = |square: TilePos| {
            cut(square.scaled(TileDef::MAX_SIDE), first.moved(square.scaled(most)).intersection(whole))
        };
        Ok(squares.map(part).collect())
    }

    /// The project's own tile, for one that the project exported.
    fn own_cell(&self, tile: TileRef) -> Option<Cell> {
        exported::cell(self.map, tile).filter(|_| self.is_native)
    }

    /// The cell that shows a cut when it is painted on a pivot. There is none for blank art that means nothing.
    ///
    /// `blocks` asks for a solid tile. One that is not solid elsewhere gets a solid twin.
    pub fn cell(
        &mut self,
        world: &World,
        tile: TileRef,
        (cut, pivot): (Cut, TilePos),
        blocks: bool,
        notes: &mut Notes,
    ) -> Result<Option<Cell>> {
        if let Some(cell) = self.own_cell(tile) {
            return Ok(Some(cell));
        }
        let TileRef { tileset, id, orientation } = tile;
        let side = self.side();
        let target = self.targets[&tileset];
        let source = &self.map.tilesets[tileset];
        let sheet = self.sheet(tileset);
        let whole = animations::art_of(source.tiles.get(&id), id, sheet).unwrap_or(cut.pixels);
        let to_pivot = Transform::placing(TileSize::new(side, side), orientation, pivot.scaled(side)).inverse();
        let piece = Piece { id, side, whole, pixels: cut.pixels, offset: to_pivot.rect(cut.shown).min };
        let mut suffix = piece.suffix();
        let painted = |key| Some(Cell::Tile { key, orientation, pin: None });
        let is_enough = |tile: &TileDef| !blocks || tile.blocked_cells().contains(&TilePos::ZERO);
        if let Some(known) = self.tilesets.get(target, id, &suffix).filter(|known| is_enough(known)) {
            return Ok(painted(known.key.clone()));
        }

        let group = self.groups[&tileset].get(&id).filter(|_| suffix.is_empty());
        let names = (self.tilesets.name(target), group);
        let (mut made, is_opaque) = tiles::made(world, (source, sheet), piece, names, &self.collision, notes);
        if !is_enough(&made) {
            suffix = format!("{suffix} solid").trim_start().into();
            if let Some(twin) = self.tilesets.get(target, id, &suffix) {
                return Ok(painted(twin.key.clone()));
            }
            made.footprint.extend((!made.footprint.is_empty()).then_some(TilePos::ZERO));
            made = TileDef { name: format!("{} (solid)", made.name), solid: true, auto_tile: None, ..made };
        }
        if is_opaque.is_none() && !made.has_meaning() {
            return Ok(None);
        }
        self.tilesets.put(world, target, id, &suffix, made, is_opaque == Some(true)).map(painted)
    }
}

//! Giving tiles their auto-tile pieces, from a template or from marks painted on the sheet.

use std::collections::BTreeSet;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::sheets::{self, Layout};
use super::templates::Template;
use super::{animated_sets, definitions, used_tiles};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::text::is_default;
use crate::world::{
    AutoTile, Behind, Key, Mark, MarkedPiece, Marks, Matches, Origin, Role, TileDef, Tileset, World, marks_of,
};

/// A cell of a sheet with its terrains. As in a Wang set, 0 is no terrain, and the other marks count a list from 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkedCell {
    pub at: Origin,
    pub marks: Marks,
    /// The terrain in its middle. Only a lone piece needs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub middle: Mark,
    #[serde(default = "usual_weight")]
    pub weight: f32,
}

fn usual_weight() -> f32 {
    1.0
}

/// A tileset with its picture.
pub struct Source<'a> {
    pub key: &'a Key,
    pub tileset: &'a Tileset,
    pub pixels: &'a RgbaImage,
}

impl Source<'_> {
    /// Whether a cell is opaque, or none if it is blank.
    fn is_opaque(&self, cell: Origin) -> Option<bool> {
        let side = self.tileset.tile_size;
        sheets::appearance(self.pixels, cell, (side, side)).map(|(_, is_opaque)| is_opaque)
    }

    fn require_cell(&self, cell: Origin) -> Outcome {
        let side = self.tileset.tile_size;
        if cell.0.saturating_add(side) > self.pixels.width() || cell.1.saturating_add(side) > self.pixels.height() {
            return refuse(format!("The cell at {}, {} lies outside {}", cell.0, cell.1, self.tileset.image));
        }
        Ok(())
    }

    /// Gives a tile other plain art. A colour and a layer that came from the old art follow it.
    fn set_art(&self, world: &World, tile: &mut TileDef, cell: Origin, keeps_layer: bool) {
        let as_cut = |cell| sheets::tile_for(world, self.tileset, self.pixels, cell, 0);
        if let Some((old, new)) = as_cut(tile.art[0]).zip(as_cut(cell)) {
            if tile.colour == old.colour {
                tile.colour = new.colour;
            }
            if tile.layer == old.layer && !keeps_layer {
                tile.layer = new.layer;
            }
        }
        tile.art = vec![cell];
        tile.weights.clear();
    }

    /// Sets what shows behind a tile's pieces from whether they are opaque.
    fn set_behind(&self, auto_tile: &mut AutoTile) {
        let is_opaque = auto_tile.pieces.iter().all(|piece| self.is_opaque(piece.at) == Some(true));
        auto_tile.behind = if is_opaque { Behind::Nothing } else { Behind::Neighbour };
    }
}

/// The cell at a column and a row from another.
pub fn cell_from(layout: Layout, (left, top): Origin, (column, row): (u32, u32)) -> Origin {
    let pitch = layout.tile_size + layout.spacing;
    (left.saturating_add(column * pitch), top.saturating_add(row * pitch))
}

/// Takes a tile's auto-tile to change it. It replaces the older kinds, and keeps their group.
fn take_auto_tile(tile: &mut TileDef) -> AutoTile {
    let group = tile.joins.take().map(|joins| joins.group);
    (tile.spill, tile.rim) = (None, None);
    tile.auto_tile.take().unwrap_or(AutoTile { group, ..AutoTile::default() })
}

/// Stores changed tiles, and deletes those that were only one of `cells`, unless they hold any of the designer's work.
fn store(world: &mut World, source: &Source, mut tiles: Vec<TileDef>, cells: &BTreeSet<Origin>) -> Outcome {
    let mut kept = BTreeSet::new();
    for tile in &mut tiles {
        animated_sets::adopt_animation(source.tileset, tile);
        kept.insert(tile.key.clone());
        definitions::change_tile(world, &tile.key, |held| held.clone_from(tile))?;
    }
    let is_spare = |tile: &TileDef| {
        let plays_along = |set| animated_sets::only_plays_along(source.tileset, tile, set);
        cells.contains(&tile.art[0])
            && !kept.contains(&tile.key)
            && (sheets::is_untouched(source.tileset, tile) || tiles.iter().any(plays_along))
    };
    if !source.tileset.tiles.iter().any(is_spare) {
        return Ok(());
    }
    let used = used_tiles::tiles_in_use(world)?;
    definitions::change_tileset(world, source.key, |tileset| {
        tileset.tiles.retain(|tile| !is_spare(tile) || used.contains(&tile.key))
    })
}

/// Gives a tile the pieces of a template whose top left cell is `at`. They replace those that it had for the same border.
pub fn drop_template(
    world: &mut World,
    source: &Source,
    mut tile: TileDef,
    (template, at): (Template, Origin),
    meets: Option<&Key>,
) -> Outcome {
    let layout = Layout::of(source.tileset);
    let (columns, rows) = template.size();
    if source.require_cell(cell_from(layout, at, (columns - 1, rows - 1))).is_err() {
        return refuse(format!("The template is {columns}×{rows} cells, and there it reaches beyond the sheet"));
    }
    if tile.size.is_some() {
        return refuse(format!("{} is large art, and an auto-tile is one cell", tile.name));
    }
    let cells = template.cells().map(|(place, bits)| (cell_from(layout, at, place), bits));
    let cells: Vec<_> = cells.filter(|&(cell, _)| source.is_opaque(cell).is_some()).collect();
    if cells.is_empty() {
        return refuse("The sheet is blank under the template");
    }
    let mut auto_tile = take_auto_tile(&mut tile);
    let adds_to_set = template == Template::InnerCorners;
    if auto_tile.matches != template.matches() && !adds_to_set {
        auto_tile = AutoTile { matches: template.matches(), meets: Vec::new(), pieces: Vec::new(), ..auto_tile };
    }
    let outside = meets.map_or(Mark::OTHER, |key| auto_tile.meet(key.clone()));
    auto_tile.pieces.retain(|piece| {
        let is_same_border = piece.marks.iter().all(|&mark| mark == outside || mark == Mark::OWN);
        (adds_to_set || !is_same_border) && cells.iter().all(|&(cell, _)| cell != piece.at)
    });
    let edges = cells.iter().filter(|&&(_, bits)| bits != Template::FULL);
    auto_tile.pieces.extend(edges.map(|&(at, bits)| {
        let marks = auto_tile.matches.reduce(marks_of(bits, outside));
        MarkedPiece { at, marks, weight: 1.0 }
    }));
    let icon = cells.iter().find(|&&(_, bits)| bits == template.icon()).map(|&(cell, _)| cell);
    let is_piece = |cell: &Origin| auto_tile.pieces.iter().any(|piece| piece.at == *cell);
    let has_own_variants = tile.art.len() > 1 && template.icon() == Template::FULL && !tile.art.iter().any(is_piece);
    let is_rim = icon.is_none() && template.icon() == Template::FULL && !adds_to_set && !is_piece(&tile.art[0]);
    if let Some(icon) = icon.filter(|_| !has_own_variants) {
        let layer = world.catalog().layer_index(tile.layer.as_str()).map(|layer| world.catalog().layers()[layer].role);
        source.set_art(world, &mut tile, icon, layer == Some(Role::Ground));
    }
    if is_rim {
        auto_tile.behind = Behind::Itself;
    } else if !adds_to_set {
        source.set_behind(&mut auto_tile);
    }
    forget_unmarked(&tile.key, &mut auto_tile);
    tile.auto_tile = Some(auto_tile);
    store(world, source, vec![tile], &cells.iter().map(|&(cell, _)| cell).collect())
}

/// Forgets the terrains that no piece shows. Otherwise they would leave their border to a tile that cannot draw it.
fn forget_unmarked(own: &Key, auto_tile: &mut AutoTile) {
    let marks = auto_tile.pieces.iter().flat_map(|piece| piece.marks);
    let shown: BTreeSet<_> = marks.filter_map(|mark| auto_tile.meets.get(mark.met()?).cloned()).collect();
    auto_tile.change_meets(own, |key| shown.contains(key).then(|| key.clone()));
}

/// The `terrains`, which are listed from the lowest up, once some cells are marked with them.
///
/// A cell goes to the highest terrain that it shows. If it shows nothing else, it is a variant of that tile.
pub fn marked(
    world: &World,
    source: &Source,
    mut terrains: Vec<TileDef>,
    matches: Matches,
    pieces: &[MarkedCell],
) -> Outcome<Vec<TileDef>> {
    let keys: Vec<_> = terrains.iter().map(|tile| tile.key.clone()).collect();
    let before = terrains.clone();
    let is_here: Vec<_> = keys.iter().map(|key| source.tileset.tiles.iter().any(|tile| tile.key == *key)).collect();
    for piece in pieces {
        source.require_cell(piece.at)?;
        let counted = || (0..8).filter(|&index| matches.reads(index)).map(|index| usize::from(piece.marks[index].0));
        let middle = if matches == Matches::Corners { 0 } else { usize::from(piece.middle.0) };
        let highest = counted().fold(middle, usize::max);
        if highest > keys.len() {
            return refuse(format!("The mark {highest} stands for no terrain, because {} are listed", keys.len()));
        }
        let owner = highest.checked_sub(1);
        let is_plain = counted().all(|mark| mark == highest);
        for (index, tile) in terrains.iter_mut().enumerate().filter(|&(index, _)| is_here[index]) {
            let variant = tile.art.iter().position(|&art| art == piece.at).filter(|_| tile.art.len() > 1);
            if let Some(variant) = variant.filter(|_| !(is_plain && owner == Some(index))) {
                tile.remove_variant(variant);
            }
            tile.auto_tile.iter_mut().for_each(|auto_tile| auto_tile.pieces.retain(|held| held.at != piece.at));
        }
        let Some(owner) = owner else { continue };
        let tile = &mut terrains[owner];
        if !is_here[owner] {
            return refuse(format!("{} is a tile of another sheet, so it cannot have art from this one", tile.name));
        }
        if is_plain && tile.fills_with_variants() {
            tile.put_variant(piece.at, piece.weight);
        } else if is_plain && matches != Matches::Sides {
            source.set_art(world, tile, piece.at, false);
            tile.put_variant(piece.at, piece.weight);
        } else {
            let mut auto_tile = take_auto_tile(tile);
            auto_tile.matches = matches;
            let marks = std::array::from_fn(|index| match usize::from(piece.marks[index].0) {
                _ if !matches.reads(index) => Mark::OWN,
                0 => Mark::OTHER,
                mark if mark == highest => Mark::OWN,
                mark => auto_tile.meet(keys[mark - 1].clone()),
            });
            auto_tile.pieces.push(MarkedPiece { at: piece.at, marks, weight: piece.weight });
            tile.auto_tile = Some(auto_tile);
        }
    }
    for tile in terrains.iter_mut().filter(|tile| !before.contains(tile)) {
        let Some(auto_tile) = &mut tile.auto_tile else { continue };
        forget_unmarked(&tile.key, auto_tile);
        sort_meets(auto_tile, &keys);
        if auto_tile.behind != Behind::Itself {
            source.set_behind(auto_tile);
        }
        tile.auto_tile.take_if(|auto_tile| auto_tile.pieces.is_empty());
    }
    Ok(terrains)
}

/// Stores what [`marked`] gives.
pub fn mark(
    world: &mut World,
    source: &Source,
    before: Vec<TileDef>,
    matches: Matches,
    pieces: &[MarkedCell],
) -> Outcome {
    let mut changed = marked(world, source, before.clone(), matches, pieces)?;
    changed.retain(|tile| !before.contains(tile));
    let is_here = |tile: &&TileDef| source.tileset.tiles.iter().any(|held| held.key == tile.key);
    let is_marked = |piece: &&MarkedCell| piece.marks != [Mark::OTHER; 8] || piece.middle != Mark::OTHER;
    let plain_art = || before.iter().filter(is_here).map(|tile| tile.art[0]);
    let taken = pieces.iter().filter(is_marked).map(|piece| piece.at).filter(|&at| plain_art().all(|art| art != at));
    store(world, source, changed, &taken.collect())
}

/// Puts the terrains that a tile meets in the order of `keys`.
fn sort_meets(auto_tile: &mut AutoTile, keys: &[Key]) {
    let old = auto_tile.meets.clone();
    auto_tile.meets.sort_by_key(|met| keys.iter().position(|key| key == met));
    let new: Vec<_> = old.into_iter().map(|key| auto_tile.meet(key)).collect();
    for mark in auto_tile.pieces.iter_mut().flat_map(|piece| &mut piece.marks) {
        *mark = mark.met().map_or(*mark, |index| new[index]);
    }
}

//! A tileset's terrain sets as auto-tiles.
//!
//! Each terrain becomes a tile of its own, beside the pieces that it is made of. The map keeps the pieces that were
//! chosen for its borders, so it looks as it did. A piece that shows only one terrain joins that terrain's group, so
//! paint meets it with the right border.

use std::collections::HashMap;

use anyhow::Result;

use super::properties;
use super::tilesets::Tilesets;
use crate::edit::primitives::auto_tiles::{self, MarkedCell, Source};
use crate::import::model::{self, TerrainSet};
use crate::import::report::Notes;
use crate::world::{AutoTile, Cell, Grid, Key, Mark, Matches, Orientation, TileDef, TilePos, Tileset, Value, World};

const MAX_VARIANTS: usize = 256;

/// One terrain of a set.
struct Member<'a> {
    mark: u8,
    terrain: &'a model::Terrain,
    /// The tiles that show nothing else.
    plain: Vec<u32>,
    /// The tile whose art stands for it.
    icon: u32,
    /// What tells its tile from that one.
    suffix: String,
}

fn counted(set: &TerrainSet, marks: &[u8; 8]) -> impl Iterator<Item = u8> + use<> {
    let (matches, marks) = (set.matches, *marks);
    (0..8).filter(move |&index| matches.reads(index)).map(move |index| marks[index])
}

/// The terrains that some tile shows, from the lowest up.
fn members<'a>(source: &'a model::Tileset, index: usize) -> Vec<Member<'a>> {
    let set = &source.terrain_sets[index];
    let member = |(terrain, mark): (&'a model::Terrain, u8)| {
        let model::Terrain { name, icon, .. } = terrain;
        let shown = |marks| counted(set, marks).filter(|&held| held == mark).count();
        let is_plain = |marks| counted(set, marks).all(|held| held == mark);
        let plain = set.marks.iter().filter(|(_, marks)| is_plain(marks)).map(|(&id, _)| id).take(MAX_VARIANTS);
        let plain = Vec::from_iter(plain);
        let fullest = set.marks.iter().filter(|(_, marks)| shown(marks) > 0).min_by_key(|(_, marks)| 8 - shown(marks));
        let icon = icon.filter(|icon| plain.contains(icon)).or(plain.first().copied()).or(fullest.map(|(&id, _)| id))?;
        let earlier = source.terrain_sets[..index].iter().flat_map(|set| &set.terrains);
        let is_repeated = earlier.chain(&set.terrains[..usize::from(mark) - 1]).any(|other| other.name == *name);
        let suffix = if is_repeated { format!("{name} terrain {index} {mark}") } else { format!("{name} terrain") };
        Some(Member { mark, terrain, plain, icon, suffix: suffix.trim_start().into() })
    };
    set.terrains.iter().zip(1..=AutoTile::MAX_MEETS as u8).filter_map(member).collect()
}

/// The joining group of each tile that is all one terrain. Terrains that share such a tile share the group.
pub fn groups(source: &model::Tileset) -> HashMap<u32, Key> {
    let mut groups = HashMap::<u32, Key>::new();
    let areas = (0..source.terrain_sets.len()).filter(|&index| source.terrain_sets[index].matches != Matches::Sides);
    for member in areas.flat_map(|index| members(source, index)) {
        let shared = member.plain.iter().find_map(|id| groups.get(id)).cloned();
        let group = shared.unwrap_or_else(|| Key::unused(&format!("{:.32} {}", source.name, member.icon), |_| false));
        member.plain.into_iter().for_each(|id| _ = groups.entry(id).or_insert_with(|| group.clone()));
    }
    groups
}

/// A terrain's tile has one animation for all its pieces, or for its middle alone.
fn share_animation(tile: &mut TileDef, pieces: &HashMap<(u32, u32), &TileDef>, notes: &mut Notes) {
    let own = tile.animation.clone();
    let is_alike = |at: &(u32, u32)| pieces.get(at).and_then(|piece| piece.animation.as_ref()) == own.as_ref();
    let middles_agree = tile.art.iter().all(is_alike);
    let mut edges = tile.auto_tile.iter().flat_map(|auto_tile| &auto_tile.pieces);
    if !middles_agree || !edges.all(|edge| is_alike(&edge.at)) {
        notes.add("Terrains whose tiles have different animations are painted with some of them still", &tile.name);
        tile.animation = own.filter(|_| middles_agree);
        tile.animation.iter_mut().for_each(|animation| animation.still_edges = true);
    }
}

/// The tiles for the terrains of a set. Until they are put, each has its mark for a key. None if its art does not suit.
fn marked(
    world: &World,
    tilesets: &Tilesets,
    target: usize,
    set: &TerrainSet,
    members: &[Member],
    notes: &mut Notes,
) -> Option<Vec<TileDef>> {
    let sheet = &tilesets.target(target).sheet;
    let piece = |id: u32| tilesets.get(target, id, "");
    let origin = |id: u32| {
        piece(id).map(|tile| tile.art[0]).or(sheet.tiles.get(&id).map(|art| (art.min.x as u32, art.min.y as u32)))
    };
    let like = set.marks.keys().find_map(|&id| piece(id))?;
    let side = sheet.tiles.get(set.marks.keys().find(|&&id| piece(id).is_some())?)?.size().width as u32;
    if set.marks.keys().filter_map(|&id| piece(id)).any(|tile| tile.size.is_some()) {
        return None;
    }
    let terrain = |member: &Member| {
        let blank =
            TileDef { group: like.group.clone(), layer: like.layer.clone(), upright: false, ..TileDef::unknown() };
        let own = piece(member.icon).cloned().unwrap_or(blank);
        let key = Key::unused(&member.mark.to_string(), |_| false);
        Some(TileDef { key, art: vec![origin(member.icon)?], weights: Vec::new(), auto_tile: None, ..own })
    };
    let terrains = members.iter().map(terrain).collect::<Option<Vec<_>>>()?;
    let rank = |mark: u8| Mark(members.iter().position(|member| member.mark == mark).map_or(0, |rank| rank as u8 + 1));
    let cells = set.marks.iter().filter_map(|(&id, marks)| {
        let first = counted(set, marks).next()?;
        let is_plain = counted(set, marks).all(|mark| mark == first);
        let is_kept = !is_plain || members.iter().any(|member| member.plain.contains(&id));
        let weight = piece(id).map_or(1.0, |tile| tile.weight(0));
        Some(MarkedCell { at: origin(id)?, marks: marks.map(rank), middle: Mark::OTHER, weight }).filter(|_| is_kept)
    });
    let key = Key::built_in("new");
    let tileset = Tileset {
        name: String::new(),
        image: String::new(),
        tile_size: side,
        margin: 0,
        spacing: 0,
        tiles: terrains.clone(),
    };
    let source = Source { key: &key, tileset: &tileset, pixels: &sheet.pixels };
    let mut tiles = auto_tiles::marked(world, &source, terrains, set.matches, &Vec::from_iter(cells)).ok()?;
    let pieces = set.marks.keys().filter_map(|&id| piece(id)).map(|tile| (tile.art[0], tile)).collect();
    for (tile, member) in tiles.iter_mut().zip(members) {
        let name = &member.terrain.name;
        tile.name = if name.is_empty() { format!("{} {}", set.name, member.mark) } else { name.clone() };
        tile.group = format!("{} terrains", like.group);
        tile.properties.extend(properties::plain(&member.terrain.properties, &tile.name, notes));
        if piece(member.icon).is_none() {
            // A terrain may be blank, and the checks allow that only of a tile that means something.
            tile.properties.entry("terrain".into()).or_insert(Value::Text(tile.name.clone()));
        }
        share_animation(tile, &pieces, notes);
    }
    tiles.iter().all(|tile| tile.validate(side).is_ok()).then_some(tiles)
}

/// Adds a tile for each terrain of a tileset whose own tiles have been put.
pub fn add(
    world: &World,
    tilesets: &mut Tilesets,
    target: usize,
    source: &model::Tileset,
    notes: &mut Notes,
) -> Result<()> {
    let groups = groups(source);
    for (index, set) in source.terrain_sets.iter().enumerate() {
        let members = members(source, index);
        let label = format!("{} in {}", set.name, source.name);
        if members.len() < set.terrains.len() || members.is_empty() {
            notes.add("Terrains that no tile is marked with are left out", &label);
        }
        let Some(tiles) = marked(world, tilesets, target, set, &members, notes) else {
            (!members.is_empty())
                .then(|| notes.add("Terrain sets whose tiles are not exactly one cell are left out", label));
            continue;
        };
        let mut keys = HashMap::<Key, Key>::new();
        for (mut tile, member) in tiles.into_iter().zip(&members) {
            let group = groups.get(&member.icon).filter(|_| set.matches != Matches::Sides && !member.plain.is_empty());
            if let Some(group) = group {
                tile.auto_tile.get_or_insert_default().group = Some(group.clone());
            }
            // A terrain meets only lower ones, and those have their keys by now.
            let met = tile.auto_tile.iter_mut().flat_map(|auto_tile| &mut auto_tile.meets);
            met.for_each(|met| *met = keys.get(met).unwrap_or(met).clone());
            let is_opaque = tile.layer == world.catalog().layers()[world.catalog().ground_layer()].id;
            let mark = tile.key.clone();
            keys.insert(mark, tilesets.put(world, target, member.icon, &member.suffix, tile, is_opaque)?);
        }
    }
    Ok(())
}

/// Makes the inside of each area of a terrain that terrain's own tile, so that it grows a border round what is painted there.
#[derive(Default)]
pub struct Interiors {
    groups: HashMap<Key, Key>,
    /// For a piece, the terrain's variant that looks and means the same.
    variants: HashMap<Key, Cell>,
}

impl Interiors {
    pub fn learn(&mut self, tilesets: &Tilesets, target: usize, source: &model::Tileset) {
        for member in (0..source.terrain_sets.len()).flat_map(|index| members(source, index)) {
            let Some(terrain) = tilesets.get(target, member.icon, &member.suffix) else { continue };
            let Some(group) = terrain.joining_group() else { continue };
            let pieces = member.plain.iter().filter_map(|&id| tilesets.get(target, id, ""));
            for piece in pieces.filter(|piece| piece.joining_group() == Some(group)) {
                self.groups.insert(piece.key.clone(), group.clone());
                let means_the_same = (piece.solid, piece.closed_sides(), &piece.collision, &piece.animation)
                    == (terrain.solid, terrain.closed_sides(), &terrain.collision, &terrain.animation)
                    && piece.properties == terrain.properties;
                if let Some(variant) =
                    terrain.art.iter().position(|&art| art == piece.art[0]).filter(|_| means_the_same)
                {
                    let pin = (terrain.art.len() > 1).then_some(variant as u8);
                    let cell = Cell::Tile { key: terrain.key.clone(), orientation: Orientation::UPRIGHT, pin };
                    self.variants.entry(piece.key.clone()).or_insert(cell);
                }
            }
        }
    }

    pub fn applied(&self, grid: Grid<Cell>) -> Grid<Cell> {
        let variant = |cell: &Cell| match cell {
            Cell::Tile { key, orientation: Orientation::UPRIGHT, .. } => self.variants.get(key),
            _ => None,
        };
        if !grid.samples().any(|(_, cell)| variant(cell).is_some()) {
            return grid;
        }
        let group_at = |at: TilePos| self.groups.get(grid.get(at)?.key()?);
        grid.mapped(|at, cell| {
            let is_inside =
                || crate::world::TileRect::single(at).grown(1).tiles().all(|near| group_at(near) == group_at(at));
            Some((at, variant(cell).filter(|_| is_inside()).unwrap_or(cell).clone()))
        })
    }
}

//! A tileset's terrain sets: those of Tiled 1.5, the Wang sets of 1.1, and the terrain types before them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::element::{Child, Element};
use super::types::Types;
use crate::import::model::{Terrain, TerrainSet};
use crate::import::report::Notes;
use crate::world::Matches;

const KINDS: [(&str, Matches); 3] = [("corner", Matches::Corners), ("edge", Matches::Sides), ("mixed", Matches::Mixed)];
/// An old terrain lists a tile's top-left, top-right, bottom-left and bottom-right. These are their marks.
const OLD_CORNERS: [usize; 4] = [7, 1, 5, 3];

fn terrains(entries: &[Child], types: &Types) -> Result<Vec<Terrain>> {
    let terrain = |entry: &Child| {
        let icon = entry.integer::<i64>("tile")?.and_then(|id| id.try_into().ok());
        Ok(Terrain { name: entry.name().unwrap_or_default(), icon, properties: entry.all_properties(types)? })
    };
    entries.iter().map(terrain).collect()
}

/// Eight numbers, or in old files one number with a hexadecimal digit for each, the lowest first.
fn wang_id(text: &str) -> Option<[u8; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|index| (packed >> (4 * index) & 15) as u8));
    }
    text.split(',').map(|mark| mark.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn wang_set(set: &dyn Element, types: &Types, notes: &mut Notes) -> Result<TerrainSet> {
    let name = set.name().unwrap_or_default();
    let mut all = terrains(&set.list("colors", "wangcolor")?, types)?;
    // Old files count the terrains of sides and those of corners apart.
    all.extend(terrains(&set.list("edgecolors", "wangedgecolor")?, types)?);
    let corners = terrains(&set.list("cornercolors", "wangcornercolor")?, types)?;
    let before_corners = if corners.is_empty() { 0 } else { all.len().min(15) as u8 };
    all.extend(corners);
    let mut marks = BTreeMap::new();
    for tile in set.list("wangtiles", "wangtile")? {
        let text = tile.numbers("wangid").unwrap_or_default();
        let mut found = wang_id(&text).with_context(|| format!("{text:?} is not the wangid of a tile"))?;
        let stated_corners = found.iter_mut().skip(1).step_by(2).filter(|mark| **mark != 0);
        stated_corners.for_each(|mark| *mark = mark.saturating_add(before_corners));
        let is_set = |flag: &&str| tile.attribute(flag).is_some_and(|value| matches!(&*value, "1" | "true"));
        if ["hflip", "vflip", "dflip"].iter().any(is_set) {
            notes.add("Terrains do not flip or turn their tiles", &name);
        } else {
            marks.insert(tile.required("tileid")?, found);
        }
    }
    if !set.all_properties(types)?.is_empty() {
        notes.add("Properties of terrain sets are left out", &name);
    }
    let is_marked = |first| marks.values().any(|marks| marks.iter().skip(first).step_by(2).any(|&mark| mark != 0));
    let shown = match (is_marked(0), is_marked(1)) {
        (true, true) => Matches::Mixed,
        (true, false) => Matches::Sides,
        (false, _) => Matches::Corners,
    };
    // A set that is called mixed may mark only its corners, or only its sides.
    let matches = set.choice("type", &KINDS)?.filter(|&kind| kind != Matches::Mixed).unwrap_or(shown);
    Ok(TerrainSet { name, matches, terrains: all, marks })
}

fn terrain_types(tileset: &dyn Element, tiles: &[Child], types: &Types) -> Result<Option<TerrainSet>> {
    let mut entries = tileset.list("terraintypes", "terrain")?;
    if entries.is_empty() {
        entries = tileset.list("terrains", "terrain")?;
    }
    let mut marks = BTreeMap::new();
    for (tile, text) in tiles.iter().filter_map(|tile| Some((tile, tile.numbers("terrain")?))) {
        let mut found = [0; 8];
        for (index, terrain) in OLD_CORNERS.into_iter().zip(text.split(',')) {
            // No terrain is -1 in JSON, and nothing in XML.
            found[index] = terrain.trim().parse::<u8>().map_or(0, |terrain| terrain.saturating_add(1));
        }
        marks.insert(tile.required("id")?, found);
    }
    let terrains = terrains(&entries, types)?;
    Ok((!terrains.is_empty()).then(|| TerrainSet {
        name: "Terrains".into(),
        matches: Matches::Corners,
        terrains,
        marks,
    }))
}

pub fn read(tileset: &dyn Element, tiles: &[Child], types: &Types, notes: &mut Notes) -> Result<Vec<TerrainSet>> {
    let mut sets = Vec::from_iter(terrain_types(tileset, tiles, types)?);
    for set in tileset.list("wangsets", "wangset")? {
        let cause = || format!("the terrain set {:?}", set.name().unwrap_or_default());
        sets.push(wang_set(&*set, types, notes).with_context(cause)?);
    }
    if let Some(allowed) = tileset.child("transformations")?
        && ["hflip", "vflip", "rotate"].iter().any(|flag| allowed.attribute(flag).is_some_and(|value| value == "1"))
    {
        sets.iter().for_each(|set| notes.add("Terrains do not flip or turn their tiles", &set.name));
    }
    Ok(sets)
}

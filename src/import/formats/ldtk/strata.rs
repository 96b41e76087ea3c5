//! An auto-layer as several layers, because LDtk stacks tiles in a cell and a decoration rule cannot.
//!
//! A live stratum has rules, and at most one tile in each cell. A fixed one holds the tiles of the other rules. All the
//! levels share one list of strata, in which each tile lies beneath those that LDtk draws over it.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;

use super::rules::{self, Live};
use super::schema::{LayerDef, Level, Tile};
use super::sheets::Sheets;
use crate::import::model::Rule;
use crate::import::report::Notes;
use crate::world::{TilePos, TileRect};

/// For one auto-layer. Further rules come as tiles, because every layer costs time and room.
const MAX_LIVE_STRATA: usize = 6;

/// One of the layers that an auto-layer becomes.
pub struct Stratum<'p> {
    pub name: String,
    pub is_live: bool,
    /// For each level, from the bottom up.
    pub tiles: Vec<Vec<&'p Tile>>,
}

pub struct Strata<'p> {
    /// From the top down.
    pub strata: Vec<Stratum<'p>>,
    /// In the order that they run, each with the index of its stratum.
    live: Vec<(Live, usize)>,
    /// The IntGrid layer that the live rules read.
    source: Option<&'p LayerDef>,
    /// For each level and cell, the highest stratum that is beneath the tiles there so far.
    beneath: Vec<HashMap<TilePos, usize>>,
    cell: i32,
}

fn cells_under(tile: &Tile, cell: i32) -> TileRect {
    let corner = IVec2::from(tile.px).clamp(IVec2::splat(-1 << 24), IVec2::splat(1 << 24));
    let [first, last] =
        [corner, corner + cell - 1].map(|pixel| TilePos::new(pixel.x.div_euclid(cell), pixel.y.div_euclid(cell)));
    TileRect::spanning(first, last)
}

/// Such as `Walls`, `Walls B` and `Walls C`. Numbers are for the layers that a fixed stratum is split into.
fn lettered(stem: &str, index: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    match index {
        0 => stem.into(),
        1..26 => format!("{stem} {}", letter(index)),
        _ => format!("{stem} {}{}", letter(index / 26 - 1), letter(index)),
    }
}

impl<'p> Strata<'p> {
    pub fn new(
        (layer, all): (&'p LayerDef, &'p [LayerDef]),
        name: &str,
        levels: &'p [Level],
        sheets: &Sheets<'p>,
        cell: i32,
        notes: &mut Notes,
    ) -> Self {
        let tiles = Vec::from_iter(
            levels.iter().map(|level| level.layer(layer.uid).map_or(&[][..], |own| &own.auto_layer_tiles)),
        );
        let rules = Vec::from_iter(
            layer.auto_rule_groups.iter().flat_map(|group| group.rules.iter().zip(1..).map(move |rule| (group, rule))),
        );
        let turns: HashMap<_, _> = rules.iter().enumerate().map(|(turn, (_, (rule, _)))| (rule.uid, turn)).collect();
        let turn = |tile: &Tile| turns.get(tile.d.first()?).copied();
        // LDtk draws the tiles of the first rule last.
        let is_in_order = tiles
            .iter()
            .all(|tiles| tiles.iter().all(|tile| turn(tile).is_some()) && tiles.iter().rev().is_sorted_by_key(turn));
        let inputs = rules::inputs(layer, all, levels, sheets, cell).filter(|_| is_in_order);
        let beneath = vec![HashMap::new(); levels.len()];
        let mut strata =
            Self { strata: Vec::new(), live: Vec::new(), source: inputs.map(|(source, _)| source), beneath, cell };
        let Some((source, sheet)) = inputs else {
            (!rules.is_empty()).then(|| {
                notes.add(
                    "Auto-layers with their own grid or offset, or that differ between levels, come as tiles",
                    &layer.identifier,
                )
            });
            let tiles = tiles.iter().map(|tiles| tiles.iter().collect()).collect();
            strata.strata.push(Stratum { name: name.into(), is_live: false, tiles });
            return strata;
        };

        let mut by_rule = vec![Vec::new(); rules.len()];
        for (level, tiles) in tiles.iter().enumerate() {
            tiles.iter().rev().for_each(|tile| by_rule[turn(tile).unwrap_or_default()].push((level, tile)));
        }
        for (&(group, (rule, number)), tiles) in rules.iter().zip(by_rule) {
            let mut note = |reason| notes.add(reason, format!("{} in {}", group.name, layer.identifier));
            let runs = rule.active && rules::runs_everywhere(group, layer, levels);
            let mut live = Live::of(rule, source, sheet, sheets).filter(|_| runs);
            if let Some(live) = &mut live {
                (live.rule.name, live.rule.group) = (format!("{} {number}", group.name), layer.identifier.clone());
            }
            match live.map(|live| strata.add_live(live, &tiles)) {
                Some(true) => continue,
                Some(false) => note("Rules that would need too many layers come as tiles"),
                None if runs => {
                    note("Rules with stamps, offsets, opacity or a pattern wider than 5 cells come as tiles")
                }
                None if tiles.is_empty() => note("Rules that no level uses are left out"),
                None => note("Rules that only some levels use come as tiles"),
            }
            tiles.into_iter().for_each(|(level, tile)| strata.add_fixed(level, tile));
        }
        for (index, stratum) in strata.strata.iter_mut().rev().enumerate() {
            stratum.name = lettered(name, index);
            stratum.tiles.iter_mut().for_each(|tiles| tiles.reverse());
        }
        strata
    }

    /// The index of the highest stratum of a kind from `highest` down. It may be one past the last.
    fn find(&self, highest: usize, is_live: bool) -> usize {
        (highest..self.strata.len()).find(|&index| self.strata[index].is_live == is_live).unwrap_or(self.strata.len())
    }

    fn room(&self, level: usize, tile: &Tile) -> usize {
        cells_under(tile, self.cell).tiles().filter_map(|at| self.beneath[level].get(&at).copied()).max().unwrap_or(0)
    }

    fn open(&mut self, index: usize, is_live: bool) {
        if index == self.strata.len() {
            self.strata.push(Stratum { name: String::new(), is_live, tiles: vec![Vec::new(); self.beneath.len()] });
        }
    }

    fn put(&mut self, index: usize, level: usize, tile: &'p Tile) {
        let stratum = &mut self.strata[index];
        stratum.tiles[level].push(tile);
        let next = index + usize::from(stratum.is_live);
        self.beneath[level].extend(cells_under(tile, self.cell).tiles().map(|at| (at, next)));
    }

    fn add_fixed(&mut self, level: usize, tile: &'p Tile) {
        let index = self.find(self.room(level, tile), false);
        self.open(index, false);
        self.put(index, level, tile);
    }

    /// Says whether there was room for it. `tiles` are those that LDtk has made with it, from the top down.
    fn add_live(&mut self, live: Live, tiles: &[(usize, &'p Tile)]) -> bool {
        // A rule that matches a cell both flipped and not puts two tiles there. Ours puts only the lower.
        let is_plain = |tile: &Tile| tile.a >= 1.0 && cells_under(tile, self.cell).size().longest_side() == 1;
        let lowest: BTreeMap<_, _> =
            tiles.iter().enumerate().map(|(index, (level, tile))| ((*level, tile.px), index)).collect();
        let (own, extra): (Vec<_>, Vec<_>) = tiles
            .iter()
            .enumerate()
            .partition(|(index, (level, tile))| lowest[&(*level, tile.px)] == *index && is_plain(tile));

        // A cell that keeps LDtk's dice is closed to every rule of its stratum, so sure rules need another.
        let is_above = |(earlier, _): &&(Live, usize)| {
            (!earlier.rule.stops || earlier.is_random && !live.is_random) && earlier.can_meet(&live)
        };
        let by_rules = self.live.iter().filter(is_above).map(|(_, index)| index + 1);
        let by_tiles = own.iter().map(|&(_, &(level, tile))| self.room(level, tile));
        let by_extra = extra.iter().map(|&(_, &(level, tile))| self.find(self.room(level, tile), false) + 1);
        let highest = by_rules.chain(by_tiles).chain(by_extra).max().unwrap_or(0);
        let is_full = self.strata.iter().filter(|stratum| stratum.is_live).count() >= MAX_LIVE_STRATA;
        if is_full && self.find(highest, true) == self.strata.len() {
            return false;
        }
        extra.into_iter().for_each(|(_, &(level, tile))| self.add_fixed(level, tile));
        let index = self.find(highest, true);
        self.open(index, true);
        own.into_iter().for_each(|(_, &(level, tile))| self.put(index, level, tile));
        self.live.push((live, index));
        true
    }

    /// The uid of the IntGrid layer whose empty cells its rules decorate, if they do.
    pub fn needs_empty_cells_of(&self) -> Option<i64> {
        self.source.map(|source| source.uid).filter(|_| self.live.iter().any(|(live, _)| live.decorates_empty_cells()))
    }

    /// `project` makes their ids differ from those of other projects.
    pub fn rules(&self, project: &str) -> impl Iterator<Item = Rule> {
        self.live.iter().map(move |(live, index)| Rule {
            id: format!("{project} {}", live.rule.id),
            source: self.source.map(|source| source.identifier.clone()).unwrap_or_default(),
            layer: self.strata[*index].name.clone(),
            ..live.rule.clone()
        })
    }
}

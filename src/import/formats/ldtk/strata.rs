//! An auto-layer as several layers, because LDtk stacks tiles in a cell and a decoration rule cannot.
//!
//! A live stratum has rules, and at most one tile in each cell. A fixed one holds the tiles of the other rules. All the
//! levels share one list of strata, in which each tile lies beneath those that LDtk draws over it.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;

use super::rules::{self, Inputs, Live};
use super::schema::{self, LayerDef, Level, RuleGroup, Tile};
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
    /// How many of the live rules are no extras.
    plain: usize,
    cell: i32,
}

/// One of a layer's rules.
struct Turn<'p> {
    group: &'p RuleGroup,
    rule: &'p schema::Rule,
    /// In its group, from 1.
    number: usize,
    /// Those that LDtk has made with it, from the top down, each with its level.
    tiles: Vec<(usize, &'p Tile)>,
}

/// Which rules are made live besides the plain ones. They may take strata that later plain ones need.
#[derive(Clone, Copy)]
struct Extras {
    /// Those with stamps or offsets.
    kept: bool,
    /// Those of groups that no level has.
    unused: bool,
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
        let Some(inputs) = inputs else {
            (!rules.is_empty()).then(|| {
                notes.add(
                    "Auto-layers that are off the finest grid, or that differ between levels, come as tiles",
                    &layer.identifier,
                )
            });
            let tiles = tiles.iter().map(|tiles| tiles.iter().collect()).collect();
            let strata = vec![Stratum { name: name.into(), is_live: false, tiles }];
            return Self { strata, ..Self::empty(None, levels.len(), cell) };
        };

        let mut in_turn = Vec::from_iter(rules.iter().map(|&(group, (rule, number))| Turn {
            group,
            rule,
            number,
            tiles: Vec::new(),
        }));
        for (level, tiles) in tiles.iter().enumerate() {
            tiles.iter().rev().for_each(|tile| in_turn[turn(tile).unwrap_or_default()].tiles.push((level, tile)));
        }
        let deal = |kept, unused| {
            let mut strata = Self::empty(Some(inputs.source), levels.len(), cell);
            let mut notes = Notes::default();
            in_turn.iter().for_each(|turn| strata.add(turn, Extras { kept, unused }, (&inputs, sheets), &mut notes));
            (strata, notes)
        };
        let mut best = deal(true, true);
        // Extras can have been in the way only if the strata have run out.
        let is_full = best.0.live_count() >= MAX_LIVE_STRATA;
        for (kept, unused) in [(true, false), (false, true), (false, false)].into_iter().filter(|_| is_full) {
            let other = deal(kept, unused);
            if (other.0.plain, other.0.live.len()) > (best.0.plain, best.0.live.len()) {
                best = other;
            }
        }
        let (mut strata, own) = best;
        notes.extend(own);
        for (index, stratum) in strata.strata.iter_mut().rev().enumerate() {
            stratum.name = lettered(name, index);
            stratum.tiles.iter_mut().for_each(|tiles| tiles.reverse());
        }
        strata
    }

    fn empty(source: Option<&'p LayerDef>, levels: usize, cell: i32) -> Self {
        Self { strata: Vec::new(), live: Vec::new(), source, beneath: vec![HashMap::new(); levels], plain: 0, cell }
    }

    /// How many of the strata have rules.
    pub fn live_count(&self) -> usize {
        self.strata.iter().filter(|stratum| stratum.is_live).count()
    }

    /// Puts a rule beneath those so far, or else only its tiles.
    fn add(&mut self, turn: &Turn<'p>, extras: Extras, (inputs, sheets): (&Inputs, &Sheets), notes: &mut Notes) {
        let Turn { group, rule, number, tiles } = turn;
        let layer = &inputs.layer.identifier;
        let all = &sheets.mixes[&inputs.source.uid];
        let mixes = all.with(group);
        let is_unused = !all.of_levels.iter().any(|mix| mixes.contains(mix));
        let runs = rule.active && !mixes.is_empty();
        let reason = match Live::of(rule, &mixes, inputs, sheets).filter(|_| runs) {
            Some(mut live) => {
                (live.rule.name, live.rule.group) = (format!("{} {number}", group.name), layer.clone());
                let is_kept = live.rule.is_kept;
                if (extras.kept || !is_kept) && (extras.unused || !is_unused) && self.add_live(live, tiles) {
                    self.plain += usize::from(!is_kept && !is_unused);
                    let reason = "Rules with stamps or offsets are live wherever you paint, and what they had already put comes as tiles";
                    (is_kept && !tiles.is_empty()).then(|| notes.add(reason, format!("{} in {layer}", group.name)));
                    return;
                }
                "Rules that would need too many layers come as tiles"
            }
            None if runs => "Rules with opacity, or that look or draw more than two cells away, come as tiles",
            None if tiles.is_empty() => "Rules that are switched off are left out",
            None => "Rules that only some levels use come as tiles",
        };
        notes.add(reason, format!("{} in {layer}", group.name));
        tiles.iter().for_each(|&(level, tile)| self.add_fixed(level, tile));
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
        let is_kept = live.rule.is_kept;
        let is_plain =
            |tile: &Tile| !is_kept && tile.a >= 1.0 && cells_under(tile, self.cell).size().longest_side() == 1;
        let lowest: BTreeMap<_, _> =
            tiles.iter().enumerate().map(|(index, (level, tile))| ((*level, tile.px), index)).collect();
        let (own, extra): (Vec<_>, Vec<_>) = tiles
            .iter()
            .enumerate()
            .partition(|(index, (level, tile))| lowest[&(*level, tile.px)] == *index && is_plain(tile));

        // A cell that keeps LDtk's dice is closed to every rule of its stratum, so sure rules need another.
        let is_above = |(earlier, _): &&(Live, usize)| {
            (!earlier.rule.stops || earlier.has_stamps || earlier.is_random && !live.is_random)
                && earlier.can_meet(&live)
        };
        let by_rules = self.live.iter().filter(is_above).map(|(_, index)| index + 1);
        let by_tiles = own.iter().map(|&(_, &(level, tile))| self.room(level, tile));
        let by_extra = extra.iter().map(|&(_, &(level, tile))| match self.room(level, tile) {
            room if is_kept => room,
            room => self.find(room, false) + 1,
        });
        let highest = by_rules.chain(by_tiles).chain(by_extra).max().unwrap_or(0);
        if self.live_count() >= MAX_LIVE_STRATA && self.find(highest, true) == self.strata.len() {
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

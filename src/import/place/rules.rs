//! A map's rules as decoration rules.
//!
//! A map holds every tile that its rules made. Those that our rules make alike are taken out, so that they follow what
//! is painted. The others stay, and a cell that our rules would fill differently is closed to them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use glam::IVec2;

use super::draft::Draft;
use super::identities::hashed;
use super::records;
use super::update::KEPT;
use crate::edit::primitives::{rules, store};
use crate::import::model::{Rule, RuleTest, TileRef};
use crate::import::report::Notes;
use crate::world::merging::Walk;
use crate::world::{
    Cell, CellTest, DecorationRule, DocumentKey, Grid, ImportId, ImportRecord, Imported, Key, Orientation, PatternCell,
    RuleId, Storey, TilePos, TileRect, World,
};

/// The gap between the orders of neighbours.
const ORDER_STEP: i32 = 1024;

/// In the order that they run.
pub type Rules = Vec<(RuleId, DecorationRule)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    No,
    /// It depends on what lies beside the map.
    Maybe,
    Yes,
}

/// A rule as it is tried on a map.
struct Trial<'r> {
    rule: &'r DecorationRule,
    source: Grid<Cell>,
    orientations: Vec<Orientation>,
    is_random: bool,
    is_kept: bool,
}

impl<'r> Trial<'r> {
    fn new(rule: &'r DecorationRule, storey: &Storey) -> Self {
        let (across, down) = (Orientation::FLIP_X, Orientation::FLIP_Y);
        let all = [
            (true, Orientation::UPRIGHT),
            (rule.flip_x, across),
            (rule.flip_y, down),
            (rule.flip_x && rule.flip_y, across.then(down)),
        ];
        let orientations =
            Vec::from_iter(all.into_iter().filter_map(|(is_tried, orientation)| is_tried.then_some(orientation)));
        // A symmetric pattern turns its tile at random.
        let is_symmetric = orientations[1..].iter().any(|orientation| {
            rule.pattern
                .iter()
                .all(|(cell, test)| rule.pattern.get(&PatternCell(orientation.apply(cell.0))) == Some(test))
        });
        let is_random = rule.chance < 1.0
            || rule.noise.is_some()
            || rule.spacing.modulo != (1, 1)
            || rule.tiles.len() > 1
            || is_symmetric;
        let source = storey.layers.get(&rule.source).cloned().unwrap_or_default();
        Self { rule, source, orientations, is_random, is_kept: false }
    }

    /// The first way in which its pattern may match a cell.
    fn at(&self, at: TilePos, inside: TileRect) -> Option<(Orientation, Match)> {
        let matches = |orientation: Orientation| {
            self.rule.pattern.iter().try_fold(Match::Yes, |so_far, (cell, test)| {
                let at = at + orientation.apply(cell.0);
                let is_listed = self.source.get(at).and_then(Cell::key).is_some_and(|key| test.tiles().contains(key));
                let found = match inside.contains(at) {
                    true if is_listed == test.needs_a_tile() => Match::Yes,
                    true => Match::No,
                    false => Match::Maybe,
                };
                Some(so_far.min(found)).filter(|&found| found != Match::No)
            })
        };
        self.orientations.iter().find_map(|&orientation| Some((orientation, matches(orientation)?)))
    }
}

/// Leaves to the rules what they are sure to make alike. With `reroll`, they may also roll their own dice.
///
/// The tiles of the `kept` rules lie on other layers, so those rules never get a cell that matches now.
fn hand_over((rules, kept): (&Rules, &BTreeSet<RuleId>), storey: &mut Storey, inside: TileRect, reroll: bool) {
    let trials = rules.iter().map(|(id, rule)| Trial { is_kept: kept.contains(id), ..Trial::new(rule, storey) });
    let trials = Vec::from_iter(trials);
    for trials in trials.chunk_by(|a, b| a.rule.group == b.rule.group).filter(|trials| !trials[0].source.is_empty()) {
        for at in inside.tiles() {
            let found = Vec::from_iter(trials.iter().filter_map(|trial| Some((trial, trial.at(at, inside)?))));
            let is_free = reroll && found.iter().all(|(_, (_, found))| *found == Match::Yes);
            let mut settled = BTreeSet::new();
            for (Trial { rule, is_random, is_kept, .. }, (orientation, found)) in found {
                if !settled.insert(&rule.layer) {
                    continue;
                }
                let grid = storey.layers.entry(rule.layer.clone()).or_default();
                let made = Cell::Tile { key: rule.tiles[0].clone(), orientation, pin: None };
                if is_free && !is_kept {
                    grid.set(at, None);
                } else if found == Match::Yes && !is_random && grid.get(at) == Some(&made) {
                    grid.set(at, None);
                    if rule.stops {
                        break;
                    }
                } else if grid.get(at).is_none() {
                    grid.set(at, Some(Cell::Clear));
                }
            }
        }
    }
    storey.layers.retain(|_, grid| !grid.is_empty());
}

fn keys(world: &World, draft: &mut Draft, tiles: impl Iterator<Item = (TileRef, IVec2)>) -> Result<Vec<Key>> {
    let mut keys = Vec::new();
    for (tile, shift) in tiles {
        let Some(cut) = draft.art.cuts(world, tile, shift.as_vec2(), &mut draft.notes)?.pop() else { continue };
        let cell = draft.art.cell(world, tile, (cut, cut.pivot), false, &mut draft.notes)?;
        keys.extend(cell.as_ref().and_then(Cell::key).cloned());
    }
    Ok(keys)
}

/// None if it can only put blank tiles.
fn converted(world: &World, draft: &mut Draft, rule: &Rule) -> Result<Option<DecorationRule>> {
    let mut pattern = BTreeMap::new();
    for (step, test) in &rule.pattern {
        let (RuleTest::Is(tiles) | RuleTest::Not(tiles)) = test;
        let tiles = keys(world, draft, tiles.iter().map(|&tile| (tile, IVec2::ZERO)))?;
        let test = if matches!(test, RuleTest::Is(_)) { CellTest::Is(tiles) } else { CellTest::Not(tiles) };
        pattern.insert(PatternCell(*step), test);
    }
    let tiles = keys(world, draft, rule.tiles.iter().copied())?;
    let layers = draft.stack.chosen.get(&rule.source).zip(draft.stack.chosen.get(&rule.layer));
    Ok(layers.filter(|_| !tiles.is_empty()).map(|(source, layer)| DecorationRule {
        name: rule.name.clone(),
        group: rule.group.clone(),
        order: 0,
        off: false,
        source: source.clone(),
        pattern,
        layer: layer.clone(),
        tiles,
        chance: rule.chance,
        seed: (hashed(0, &rule.id) % 10_000) as u32,
        noise: rule.noise,
        spacing: rule.spacing,
        flip_x: rule.flip_x,
        flip_y: rule.flip_y,
        rotate: false,
        avoids_objects: false,
        stops: rule.stops,
    }))
}

/// Turns the map's rules into the project's, and takes their tiles out of the draft.
pub fn add(world: &World, draft: &mut Draft, reroll: bool) -> Result<Rules> {
    let mut rules = Rules::new();
    let mut kept = BTreeSet::new();
    let map = draft.map;
    for rule in map.rules.iter() {
        let id = RuleId::from_bits(hashed(0, &rule.id));
        kept.extend(rule.is_kept.then_some(id));
        rules.extend(converted(world, draft, rule)?.map(|rule| (id, rule)));
    }
    for (_, rule) in
        rules.iter().filter(|(id, rule)| !kept.contains(id) && Trial::new(rule, &Storey::default()).is_random)
    {
        let reason = if reroll {
            "Random rules roll their dice again, so their tiles differ from the source's"
        } else {
            "Random rules are live wherever you paint, and what they had already rolled comes as tiles"
        };
        draft.notes.add(reason, &rule.group);
    }
    // A value that no level has used yet must still be painted where the rules look for it.
    for (tileset, source) in map.tilesets.iter().enumerate() {
        let Some(layer) = source.layer.as_ref().and_then(|name| draft.stack.chosen.get(name)).cloned() else {
            continue;
        };
        let tiles = source.tiles.keys().map(|&id| TileRef { tileset, id, orientation: Orientation::UPRIGHT });
        for key in keys(world, draft, tiles.map(|tile| (tile, IVec2::ZERO)))? {
            draft.art.tilesets.count(&key, &layer, 1);
        }
    }
    for storey in draft.content.floors.values_mut().filter(|_| !rules.is_empty()) {
        hand_over((&rules, &kept), storey, map.bounds.size().rect(), reroll);
    }
    Ok(rules)
}

/// Puts the rules of one file into the project. Those that it had from that file before keep what was changed here.
pub fn store(world: &mut World, file: &str, owner: &str, mut rules: Rules, notes: &mut Notes) -> Result<()> {
    let record = ImportId::from_bits(hashed(0, &format!("rules {owner}")));
    let earlier = match world.get::<ImportRecord>(record)?.map(|record| &record.what) {
        Some(Imported::Rules(earlier)) => earlier.clone(),
        _ if rules.is_empty() => return Ok(()),
        _ => BTreeMap::new(),
    };
    let last = || rules::in_order(world).last().map_or(0, |(_, rule)| rule.order.saturating_add(ORDER_STEP));
    let first = earlier.values().map(|rule| rule.order).min().unwrap_or_else(last);
    for ((id, rule), step) in rules.iter_mut().zip(0..) {
        rule.order = first.saturating_add(step * ORDER_STEP);
        let held = world.get::<DecorationRule>(*id)?.cloned();
        let merged = match (earlier.get(id), &held) {
            (Some(old), Some(held)) => {
                let (merged, conflicts) = Walk::favouring_ours(old, &**held, rule);
                (!conflicts.is_empty()).then(|| notes.add(KEPT, format!("the rule {}", held.name)));
                merged
            }
            (Some(_), None) => continue,
            (None, _) => rule.clone(),
        };
        if held.as_deref() != Some(&merged) {
            rules::put(world, *id, merged)?;
        }
    }
    let rules = BTreeMap::from_iter(rules);
    for (&id, old) in earlier.iter().filter(|(id, _)| !rules.contains_key(id)) {
        match world.get::<DecorationRule>(id)? {
            Some(held) if **held == *old => store::put_or_remove(world, DocumentKey::Rule(id), None)?,
            Some(held) => notes.add(KEPT, format!("the rule {}", held.name)),
            None => {}
        }
    }
    records::put(world, record, file, Imported::Rules(rules))
}

//! A world's decoration rules, compiled to tests on sets of cells, so that a whole row is matched in one step.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::definitions::{Catalog, CellTest, DecorationRule, PatternCell, Role, RuleId, Spacing, TileId};
use super::geometry::{Orientation, TilePos, WorldSize, hash};
use super::ids::Key;
use super::terrain::Octaves;

/// The number of a set of cells on one floor, such as those that hold grass on the ground layer.
pub(super) type SetIndex = usize;

/// Asks that the cell some steps away is in a set, or is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    /// It comes first so that the other terms, which rule out the most cells, sort before these.
    pub is_negated: bool,
    pub set: SetIndex,
    pub step: TilePos,
}

/// A rule's pattern, flipped or turned one way.
#[derive(Debug)]
pub(super) struct Arrangement {
    pub terms: Vec<Term>,
    /// The orientations that give these terms. A symmetric pattern has several.
    orientations: Vec<Orientation>,
}

#[derive(Debug)]
pub(super) struct CompiledRule {
    pub id: RuleId,
    pub layer: usize,
    pub group: usize,
    pub stops: bool,
    /// The first that matches a cell is used.
    pub arrangements: Vec<Arrangement>,
    pub tiles: Vec<TileId>,
    seed: u64,
    chance: f64,
    noise: Option<(Octaves, f64)>,
    spacing: Option<Spacing>,
    /// The steps to the other cells on which its art would overlap this one's.
    rivals: Vec<TilePos>,
    world: WorldSize,
}

impl CompiledRule {
    /// A wrapped tile's random number, unless the spacing, the chance or the noise rules that tile out.
    fn roll(&self, pos: TilePos) -> Option<u64> {
        let roll = hash::at(self.seed, pos);
        let is_chosen = hash::unit(roll) < self.chance
            && self.spacing.is_none_or(|spacing| spacing.holds(pos, self.world.tiles()))
            && self.noise.as_ref().is_none_or(|(noise, threshold)| noise.at(pos) >= *threshold);
        is_chosen.then_some(roll)
    }

    /// What it puts on a wrapped tile that matches, if anything.
    pub fn pick(&self, arrangement: &Arrangement, pos: TilePos) -> Option<(TileId, Orientation)> {
        let roll = self.roll(pos)?;
        // Rolls need no tiles, so every chunk agrees on which of two rivals gives way.
        let beats = |&step: &TilePos| self.roll(self.world.wrap(pos + step)).is_none_or(|other| other > roll);
        let is_chosen = self.rivals.iter().all(beats);
        is_chosen.then(|| {
            let roll = hash::mix(roll);
            let orientations = &arrangement.orientations;
            let tile = self.tiles[(roll % self.tiles.len() as u64) as usize];
            (tile, orientations[((roll >> 32) % orientations.len() as u64) as usize])
        })
    }
}

/// The sets that the cells of one layer go into.
#[derive(Debug)]
pub(super) struct LayerSets {
    /// The cells that hold any tile.
    pub filled: SetIndex,
    /// The cells that no rule may put a tile on: those that hold one, and those that were erased.
    pub taken: SetIndex,
    pub by_tile: FxHashMap<TileId, Vec<SetIndex>>,
}

/// The rules that are switched on and can work, in the order that they run.
#[derive(Debug, Default)]
pub(super) struct RuleBook {
    pub rules: Vec<CompiledRule>,
    /// The layers that the rules read or put tiles on.
    pub layers: BTreeMap<usize, LayerSets>,
    pub set_count: usize,
    pub group_count: usize,
    /// How far the widest pattern reaches from its centre.
    pub reach: i32,
}

impl RuleBook {
    pub fn new<'a>(
        catalog: &Catalog,
        world: WorldSize,
        rules: impl Iterator<Item = (RuleId, &'a Arc<DecorationRule>)>,
    ) -> Self {
        let mut rules = Vec::from_iter(rules.filter(|(_, rule)| !rule.off && rule.fault(catalog).is_none()));
        rules.sort_by_key(|&(id, rule)| (rule.order, id));
        let mut compiler =
            Compiler { catalog, world, book: Self::default(), sets: BTreeMap::new(), groups: BTreeMap::new() };
        let rules = rules.into_iter().filter_map(|(id, rule)| compiler.rule(id, rule)).collect();
        Self { rules, group_count: compiler.groups.len(), ..compiler.book }
    }

    /// Whether any rule puts tiles on a layer.
    pub fn decorates(&self, layer: usize) -> bool {
        self.rules.iter().any(|rule| rule.layer == layer)
    }
}

struct Compiler<'a> {
    catalog: &'a Catalog,
    world: WorldSize,
    book: RuleBook,
    /// Rules that ask for the same tiles on the same layer share a set.
    sets: BTreeMap<(usize, Vec<TileId>), SetIndex>,
    groups: BTreeMap<String, usize>,
}

impl Compiler<'_> {
    fn layer(&mut self, layer: usize) -> &mut LayerSets {
        let count = &mut self.book.set_count;
        self.book.layers.entry(layer).or_insert_with(|| {
            *count += 2;
            LayerSets { filled: *count - 2, taken: *count - 1, by_tile: FxHashMap::default() }
        })
    }

    fn known(&self, keys: &[Key]) -> Vec<TileId> {
        let known = keys.iter().filter(|key| self.catalog.tile_by_key(key.as_str()).is_some());
        known.map(|key| self.catalog.tile_id(key.as_str())).collect()
    }

    fn set_of(&mut self, layer: usize, keys: &[Key]) -> SetIndex {
        let mut tiles = self.known(keys);
        tiles.sort();
        tiles.dedup();
        let wanted = (layer, tiles);
        if let Some(&set) = self.sets.get(&wanted) {
            return set;
        }
        let set = self.book.set_count;
        self.book.set_count += 1;
        wanted.1.iter().for_each(|&tile| self.layer(layer).by_tile.entry(tile).or_default().push(set));
        self.sets.insert(wanted, set);
        set
    }

    fn terms(&mut self, rule: &DecorationRule, source: usize) -> Vec<Term> {
        let catalog = self.catalog;
        let mut terms = Vec::new();
        for (cell, test) in &rule.pattern {
            let set = match test {
                CellTest::Is(tiles) | CellTest::Not(tiles) => self.set_of(source, tiles),
                CellTest::Anything | CellTest::Empty => self.layer(source).filled,
            };
            terms.push(Term { is_negated: !test.needs_a_tile(), set, step: cell.0 });
            self.book.reach = self.book.reach.max(cell.reach());
        }
        // Such a pattern would match all the empty air of a floor, but only in the chunks that have that floor.
        if terms.iter().all(|term| term.is_negated) {
            terms.push(Term { is_negated: false, set: self.layer(catalog.ground_layer()).filled, step: TilePos::ZERO });
        }
        let obstacles = catalog.layers_with(Role::Wall).chain(catalog.layers_with(Role::Object));
        for layer in obstacles.filter(|&layer| rule.avoids_objects && layer != source) {
            terms.push(Term { is_negated: true, set: self.layer(layer).filled, step: TilePos::ZERO });
        }
        terms
    }

    /// The cells that any of a rule's tiles blocks, counted from its pivot.
    fn footprint(&self, rule: &DecorationRule) -> BTreeSet<TilePos> {
        let tiles = self.known(&rule.tiles).into_iter().map(|id| self.catalog.tile(id));
        tiles.flat_map(|tile| tile.blocked_cells().iter().copied()).collect()
    }

    /// Keeps the rest of a footprint off walls, objects and solid ground, as far as a pattern can reach.
    fn footprint_terms(&mut self, footprint: &BTreeSet<TilePos>) -> Vec<Term> {
        let catalog = self.catalog;
        let steps = footprint.iter().map(|&step| PatternCell(step));
        let cells = Vec::from_iter(steps.filter(|cell| (1..=PatternCell::MAX_REACH).contains(&cell.reach())));
        let Some(reach) = cells.iter().map(|cell| cell.reach()).max() else { return Vec::new() };
        self.book.reach = self.book.reach.max(reach);
        let solid = Vec::from_iter(catalog.tiles().filter(|(_, tile)| tile.solid).map(|(_, tile)| tile.key.clone()));
        let mut sets = vec![self.set_of(catalog.ground_layer(), &solid)];
        let obstacles = catalog.layers_with(Role::Wall).chain(catalog.layers_with(Role::Object));
        sets.extend(obstacles.map(|layer| self.layer(layer).filled));
        cells.iter().flat_map(|cell| sets.iter().map(|&set| Term { is_negated: true, set, step: cell.0 })).collect()
    }

    fn rule(&mut self, id: RuleId, rule: &DecorationRule) -> Option<CompiledRule> {
        let layer = self.catalog.layer_index(rule.layer.as_str())?;
        let mut terms = self.terms(rule, self.catalog.layer_index(rule.source.as_str())?);
        let footprint = if rule.avoids_objects { self.footprint(rule) } else { BTreeSet::new() };
        terms.extend(self.footprint_terms(&footprint));
        // A rule without a chance is meant for every cell that matches.
        let scattered = footprint.iter().filter(|_| rule.chance < 1.0);
        let mut rivals = BTreeSet::from_iter(scattered.flat_map(|&a| footprint.iter().map(move |&b| a - b)));
        rivals.remove(&TilePos::ZERO);
        self.layer(layer);
        let mut arrangements = Vec::<Arrangement>::new();
        for orientation in orientations(rule) {
            let mut terms =
                Vec::from_iter(terms.iter().map(|&term| Term { step: orientation.apply(term.step), ..term }));
            terms.sort();
            match arrangements.iter_mut().find(|held| held.terms == terms) {
                Some(same) => same.orientations.push(orientation),
                None => arrangements.push(Arrangement { terms, orientations: vec![orientation] }),
            }
        }
        let next_group = self.groups.len();
        Some(CompiledRule {
            id,
            layer,
            group: *self.groups.entry(rule.group.clone()).or_insert(next_group),
            stops: rule.stops,
            arrangements,
            tiles: self.known(&rule.tiles),
            // Unmixed, a seed of 0 would pick the same cells as a tile's first variants do.
            seed: hash::mix(u64::from(rule.seed) + 1),
            chance: rule.chance,
            noise: rule.noise.map(|noise| {
                // One cycle of the noise is a patch and a gap.
                let frequency = 0.5 / noise.scale;
                (
                    Octaves::new(noise.seed.into(), 0, frequency, noise.octaves.into(), self.world.tiles()),
                    noise.threshold,
                )
            }),
            spacing: Some(rule.spacing).filter(|spacing| spacing.modulo != (1, 1)),
            rivals: rivals.into_iter().collect(),
            world: self.world,
        })
    }
}

/// The ways in which a rule's pattern is tried, upright first.
fn orientations(rule: &DecorationRule) -> Vec<Orientation> {
    let mut found = vec![Orientation::UPRIGHT];
    let steps = [
        (rule.flip_x, Orientation::FLIP_X),
        (rule.flip_y, Orientation::FLIP_Y),
        (rule.rotate, Orientation::CLOCKWISE),
        (rule.rotate, Orientation::new(2, false)),
    ];
    for (_, step) in steps.into_iter().filter(|&(is_allowed, _)| is_allowed) {
        let further = Vec::from_iter(found.iter().map(|held| held.then(step)).filter(|next| !found.contains(next)));
        found.extend(further);
    }
    found
}

//! Making a decoration rule from tiles that were painted as an example.

use std::collections::{BTreeMap, BTreeSet};

use super::paint::{self, Reader};
use super::rules;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{
    Catalog, CellTest, DecorationRule, Floor, Orientation, PatternCell, Role, Tile, TileId, TilePos, TileRect, World,
};

const MAX_CELLS: usize = 64 * 64;
/// The chance for an example that does not show how sparse it should be. All of its ground would be covered otherwise.
const SPARSE: f64 = 0.1;

/// What a pattern found at each step from its centre.
type Surroundings = BTreeMap<TilePos, BTreeSet<Option<TileId>>>;

/// The cells of an example, each with its tile on every layer.
struct Example(BTreeMap<TilePos, Vec<Option<Tile>>>);

impl Example {
    fn read(world: &World, floor: Floor, runs: &[TileRect]) -> Outcome<Self> {
        if paint::cells(runs)?.nth(MAX_CELLS).is_some() {
            return refuse("An example is at most 64×64 tiles. Select a decoration and the ground just round it");
        }
        let mut reader = Reader::new(world);
        let layers = world.catalog().layers().len();
        let stack = |pos| Ok((pos, (0..layers).map(|layer| reader.tile(floor, layer, pos)).collect::<Outcome<_>>()?));
        Ok(Self(paint::cells(runs)?.map(stack).collect::<Outcome<_>>()?))
    }

    fn tiles_on(&self, layer: usize) -> impl Iterator<Item = (TilePos, Tile)> {
        self.0.iter().filter_map(move |(&pos, stack)| Some((pos, stack[layer]?)))
    }

    fn uses(&self, layer: usize) -> bool {
        self.tiles_on(layer).next().is_some()
    }

    /// What lies a step from a tile that is turned some way. None if that is outside the example.
    fn beside(&self, layer: usize, (pos, turn): (TilePos, Orientation), step: TilePos) -> Option<Option<TileId>> {
        Some(self.0.get(&(pos + turn.apply(step)))?[layer].map(|tile| tile.id))
    }

    /// What all the decorations have round them on a layer, and whatever any of them stands on.
    fn in_common(&self, layer: usize, decorations: &[(TilePos, Tile)]) -> Surroundings {
        let at_step = |step: TilePos| {
            let found = decorations.iter().map(|&(pos, tile)| self.beside(layer, (pos, tile.orientation), step));
            let found: BTreeSet<_> = found.collect::<Option<_>>()?;
            (found.len() == 1 || step == TilePos::ZERO && !found.contains(&None)).then_some((step, found))
        };
        let mut common: Surroundings = PatternCell::ALL.tiles().filter_map(at_step).collect();
        // On plain ground, the size of the example says how sparse the decorations are, and not what they need.
        if BTreeSet::from_iter(common.values()).len() == 1 {
            common.retain(|&step, _| step == TilePos::ZERO);
        }
        common
    }

    /// How many of its cells have some surroundings, turned in any of some ways.
    fn count_like(&self, layer: usize, surroundings: &Surroundings, turns: &BTreeSet<Orientation>) -> usize {
        let is_like = |pos, turn| {
            let mut steps = surroundings.iter();
            steps.all(|(&step, tiles)| self.beside(layer, (pos, turn), step).is_some_and(|tile| tiles.contains(&tile)))
        };
        self.0.keys().filter(|&&pos| turns.iter().any(|&turn| is_like(pos, turn))).count()
    }
}

fn name(catalog: &Catalog, decoration: TileId, surroundings: &Surroundings) -> String {
    let under = surroundings.get(&TilePos::ZERO).and_then(|tiles| *tiles.first()?);
    let near =
        surroundings.iter().filter(|(step, _)| **step != TilePos::ZERO).filter_map(|(_, tiles)| *tiles.first()?);
    let place = near.into_iter().find(|&tile| Some(tile) != under).map(|tile| ("by", tile));
    let decoration = &catalog.tile(decoration).name;
    match place.or(under.map(|tile| ("on", tile))) {
        Some((word, tile)) => format!("{decoration} {word} {}", catalog.tile(tile).name),
        None => decoration.clone(),
    }
}

/// A rule that puts the tiles of one layer of an area wherever they would have the same surroundings. Without a layer,
/// it takes the uppermost that holds anything, and walls last.
pub fn rule(world: &World, floor: Floor, runs: &[TileRect], layer: Option<usize>) -> Outcome<DecorationRule> {
    let catalog = world.catalog();
    let example = Example::read(world, floor, runs)?;
    let is_wall = |layer: usize| catalog.layers()[layer].role == Role::Wall;
    let usable = rules::decorated_layers(catalog).filter(|&other| layer.is_none_or(|only| only == other));
    let layer = usable.filter(|&layer| example.uses(layer)).max_by_key(|&layer| (!is_wall(layer), layer));
    let layer = layer.ok_or_else(|| {
        Refusal(
            "There is no decoration here. Paint one on a layer above the ground, and select it with its ground".into(),
        )
    })?;
    let decorations = Vec::from_iter(example.tiles_on(layer));

    // What the decorations lean against says more about them than what they stand on.
    let walls = catalog.layers_with(Role::Wall).filter(|&wall| wall != layer);
    let sources = walls.chain([catalog.ground_layer()]).map(|source| (source, example.in_common(source, &decorations)));
    let mut telling = sources.filter(|(_, common)| common.values().flatten().any(Option::is_some));
    let Some((source, surroundings)) = telling.next() else {
        return refuse(
            "The decorations here have no ground or wall in common. Select fewer, with the ground under them",
        );
    };

    let key = |tile: TileId| catalog.tile(tile).key.clone();
    let test = |tiles: &BTreeSet<Option<TileId>>| match Vec::from_iter(tiles.iter().flatten().copied().map(key)) {
        keys if keys.is_empty() => CellTest::Empty,
        keys => CellTest::Is(keys),
    };
    let turns = BTreeSet::from_iter(decorations.iter().map(|(_, tile)| tile.orientation));
    let share = decorations.len() as f64 / example.count_like(source, &surroundings, &turns).max(1) as f64;
    Ok(DecorationRule {
        source: catalog.layers()[source].id.clone(),
        pattern: surroundings.iter().map(|(&step, tiles)| (PatternCell(step), test(tiles))).collect(),
        layer: catalog.layers()[layer].id.clone(),
        tiles: BTreeSet::from_iter(decorations.iter().map(|(_, tile)| tile.id)).into_iter().map(key).collect(),
        chance: if example.0.len() == 1 { SPARSE } else { ((share * 100.0).round() / 100.0).clamp(0.01, 1.0) },
        flip_x: turns.iter().any(|turn| turn.mirrored()),
        rotate: turns.iter().any(|turn| turn.turns() != 0),
        avoids_objects: true,
        ..rules::blank(world, Some(&name(catalog, decorations[0].1.id, &surroundings)))
    })
}

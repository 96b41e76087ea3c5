//! Adding and ordering decoration rules.

use std::sync::Arc;

use super::store::{self, random_bits};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{Catalog, DecorationRule, Document, DocumentKey, Key, Role, RuleId, Spacing, World};

/// The gap between the orders of neighbours. It leaves room to move a rule without changing the others' files.
const ORDER_STEP: i32 = 1024;
const SEEDS: u32 = 10_000;

/// Every rule, in the order that they run.
pub fn in_order(world: &World) -> Vec<(RuleId, Arc<DecorationRule>)> {
    let mut rules = Vec::from_iter(world.all::<DecorationRule>().map(|(id, rule)| (id, rule.clone())));
    rules.sort_by_key(|(id, rule)| (rule.order, *id));
    rules
}

pub fn get(world: &World, id: RuleId) -> Outcome<DecorationRule> {
    let rule = world.get::<DecorationRule>(id)?.ok_or_else(|| Refusal("That rule no longer exists".into()))?;
    Ok(DecorationRule::clone(rule))
}

pub fn put(world: &mut World, id: RuleId, rule: DecorationRule) -> Outcome {
    store::put(world, DocumentKey::Rule(id), Document::Rule(rule.into()))
}

/// The layers that a rule can put tiles on.
pub fn decorated_layers(catalog: &Catalog) -> impl Iterator<Item = usize> {
    (0..catalog.layers().len()).filter(|&layer| layer != catalog.ground_layer() && layer != catalog.roof_layer())
}

/// The layer for a rule's tile: the tile's own if a rule can use that, or else one for markings on the ground.
pub fn layer_for(catalog: &Catalog, tile: Option<&Key>) -> Key {
    let own = tile.and_then(|key| catalog.layer_index(catalog.tile_by_key(key.as_str())?.layer.as_str()));
    let mut preferred = own.into_iter().chain(catalog.layers_with(Role::Ground)).chain(decorated_layers(catalog));
    let layer = preferred.find(|&layer| decorated_layers(catalog).any(|usable| usable == layer));
    catalog.layers()[layer.unwrap_or_default()].id.clone()
}

/// The layer on which a pattern's tiles lie unless they were painted on another: that of the one nearest its centre.
pub fn source_for(catalog: &Catalog, rule: &DecorationRule) -> Option<Key> {
    let named = rule.pattern.iter().filter_map(|(cell, test)| Some((cell.reach(), test.tiles().first()?)));
    Some(catalog.tile_by_key(named.min()?.1.as_str())?.layer.clone())
}

/// A rule with no pattern and no tiles, which would come after all the others.
pub fn blank(world: &World, name: Option<&str>) -> DecorationRule {
    let catalog = world.catalog();
    let others = in_order(world);
    let names = || others.iter().map(|(_, rule)| rule.name.as_str());
    let name = match name {
        Some(name) if names().all(|taken| taken != name) => name.into(),
        _ => store::unused_name(name.unwrap_or("Rule"), names()),
    };
    DecorationRule {
        seed: unused_seed(world, crc32fast::hash(name.as_bytes()) % SEEDS),
        name,
        group: String::new(),
        order: others.last().map_or(0, |(_, last)| last.order.saturating_add(ORDER_STEP)),
        off: false,
        source: catalog.layers()[catalog.ground_layer()].id.clone(),
        pattern: Default::default(),
        layer: layer_for(catalog, None),
        tiles: Vec::new(),
        chance: 1.0,
        noise: None,
        spacing: Spacing::default(),
        flip_x: false,
        flip_y: false,
        rotate: false,
        avoids_objects: false,
        stops: false,
    }
}

/// The first seed from `first` on that no rule has. Rules with one seed would compete for the same cells.
pub fn unused_seed(world: &World, first: u32) -> u32 {
    let is_unused = |seed: &u32| world.all::<DecorationRule>().all(|(_, rule)| rule.seed != *seed);
    (first..=u32::MAX).find(is_unused).unwrap_or_default()
}

pub fn add(world: &mut World, rule: DecorationRule) -> Outcome<RuleId> {
    let id = RuleId::from_bits(random_bits());
    put(world, id, rule).map(|()| id)
}

/// Moves a rule to a place in the order. Only its own file changes, unless its new neighbours leave no room.
pub fn move_to(world: &mut World, id: RuleId, index: usize) -> Outcome {
    let mut rules = in_order(world);
    if index >= rules.len() {
        return refuse(format!("a rule's index is 0 to {}", rules.len().saturating_sub(1)));
    }
    let Some(from) = rules.iter().position(|(held, _)| *held == id).filter(|&from| from != index) else {
        return Ok(());
    };
    let moved = rules.remove(from);
    let order_at = |index: Option<usize>| Some(rules.get(index?)?.1.order);
    let order = match (order_at(index.checked_sub(1)), order_at(Some(index))) {
        (Some(before), Some(after)) => Some(before.midpoint(after)).filter(|&order| before < order && order < after),
        (Some(before), None) => before.checked_add(ORDER_STEP),
        (None, after) => after.and_then(|after| after.checked_sub(ORDER_STEP)),
    };
    if let Some(order) = order {
        return put(world, id, DecorationRule { order, ..Arc::unwrap_or_clone(moved.1) });
    }
    rules.insert(index, moved);
    let mut renumbered = rules.into_iter().zip((0..).step_by(ORDER_STEP as usize));
    renumbered
        .try_for_each(|((id, rule), order)| put(world, id, DecorationRule { order, ..Arc::unwrap_or_clone(rule) }))
}

//! A building that stands on water, on a road, or across a cliff.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::generators::roads::Materials;
use crate::edit::outcome::Outcome;
use crate::world::{Chunk, Feature, Floor, Instance, TilePos, World};

const ON_WATER: Rule = Rule::warning("building-on-water");
const ON_ROAD: Rule = Rule::warning("building-on-road");
const ACROSS_CLIFF: Rule = Rule::warning("building-across-cliff");

pub const CHECK: Check = Check { rules: &[ON_WATER, ON_ROAD, ACROSS_CLIFF], run: check };

/// The tiles of the world on which an instance has ground of its own.
fn footing<'a>(world: &'a World, instance: &'a Instance) -> impl Iterator<Item = TilePos> + 'a {
    let ground = &world.catalog().layers()[world.catalog().ground_layer()].id;
    let grid = instance.prefab.content.floors.get(&Floor::STREET).and_then(|storey| storey.layers.get(ground));
    let indoor = grid.into_iter().flat_map(|grid| grid.iter()).filter(|(_, cell)| {
        cell.key().and_then(|key| world.catalog().tile_by_key(key.as_str())).is_some_and(|tile| tile.indoor)
    });
    indoor.map(|(pos, _)| instance.transform.tile(pos)).filter(|&pos| instance.rect.contains(pos))
}

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let grounded: Vec<_> = survey.buildings().filter(|instance| instance.floor == Floor::STREET).collect();
    let positions: BTreeSet<_> = grounded.iter().flat_map(|instance| instance.rect.chunks()).collect();
    let bare: HashMap<_, Chunk> =
        positions.into_par_iter().map(|pos| Ok((pos, world.chunk_without_buildings(pos)?))).collect::<Outcome<_>>()?;
    let ground = world.catalog().layers()[world.catalog().ground_layer()].id.as_str();
    let is_water = |pos: &TilePos| {
        bare[&pos.chunk()]
            .tile(Floor::STREET, ground, pos.local())
            .is_some_and(|tile| tile.feature == Some(Feature::Water))
    };
    let roads = Materials::of(world.catalog()).ok();
    let is_road = |pos: &TilePos| {
        roads.as_ref().is_some_and(|roads| roads.is_road(bare[&pos.chunk()].tile(Floor::STREET, ground, pos.local())))
    };
    let height = |pos: TilePos| bare[&pos.chunk()].height(pos.local());
    let mut problems = Vec::new();
    for instance in grounded {
        let problem = |rule, what: &str, at| {
            let object = format!("placement:{}", instance.path[instance.path.len() - 1]);
            Problem::new(rule, object, format!("{} stands {what}", instance.name()))
                .at(at, Floor::STREET)
                .about(&instance.path)
        };
        problems.extend(footing(world, instance).find(is_water).map(|at| problem(ON_WATER, "on water", at)));
        problems.extend(footing(world, instance).find(is_road).map(|at| problem(ON_ROAD, "on a road", at)));
        let is_cliff = |&pos: &TilePos| {
            pos.neighbours()
                .into_iter()
                .any(|near| instance.rect.contains(near) && height(near).steps().abs_diff(height(pos).steps()) > 1)
        };
        if let Some(at) = footing(world, instance).find(is_cliff).filter(|_| instance.base.is_none()) {
            let path = instance.path.clone();
            let base = height(instance.rect.centre());
            problems.push(problem(ACROSS_CLIFF, "across a cliff", at).with_fix("Level the ground", move |_| {
                let instance = Thing::Instance(path.clone()).into();
                Ok(commands::EditInstance { instance, ground: Some(Some(base)), ..Default::default() })
            }));
        }
    }
    Ok(problems)
}

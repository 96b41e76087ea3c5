//! A pipe or cable network that would keep too many chunks loaded.

use std::collections::BTreeSet;

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::outcome::Outcome;
use crate::runtime::{Network, Tiles};
use crate::world::{Content, Role, Transform};

const LARGE_NETWORK: Rule = Rule::warning("large-network");

pub const CHECK: Check = Check { rules: &[LARGE_NETWORK], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut chunks = BTreeSet::new();
    let layers: Vec<_> = world.catalog().layers().iter().filter(|layer| Network::ROLES.contains(&layer.role)).collect();
    let mut add = |content: &Content, transform: Transform| {
        let grids =
            content.floors.values().flat_map(|storey| layers.iter().filter_map(|layer| storey.layers.get(&layer.id)));
        chunks
            .extend(grids.flat_map(|grid| grid.iter()).map(|(pos, _)| world.size().wrap(transform.tile(pos)).chunk()));
    };
    for pos in world.region_positions() {
        world.region(pos)?.into_iter().for_each(|region| add(&region.content, Transform::shifting(pos.rect().min)));
    }
    survey.instances.iter().for_each(|instance| add(&instance.prefab.content, instance.transform));
    let limit = world.settings().network_limit as usize;
    let mut problems = Vec::new();
    for network in Tiles::new(world).networks_in(chunks)? {
        // A static POI loads whole as soon as the network enters it.
        let with_pois = network.chunks().into_iter().flat_map(|pos| {
            world
                .poi_at(pos.origin())
                .filter(|(_, poi)| !poi.dynamic)
                .map_or(pos.rect(), |(_, poi)| poi.rect())
                .chunks()
        });
        let count = with_pois.map(|pos| world.size().wrap_chunk(pos)).collect::<BTreeSet<_>>().len();
        if let Some(first) = network.cells.first().filter(|_| count > limit) {
            let what = if network.role == Role::Pipe { "pipe" } else { "cable" };
            let at_least = if network.is_complete { "" } else { "at least " };
            let message =
                format!("A {what} network would load {at_least}{count} chunks, and the limit in Settings is {limit}");
            problems.push(
                Problem::new(LARGE_NETWORK, format!("{what}:{},{}", first.at.x, first.at.y), message)
                    .at(first.at, first.floor),
            );
        }
    }
    Ok(problems)
}
